"""Drawing helpers: curves, arcs and arrows, and groups that move, turn and mirror.

Points are written as in SVG, "x,y x,y". Angles are degrees, clockwise from three o'clock.
"""

from collections.abc import Iterable, Iterator
from math import atan2, cos, degrees, radians, sin, tau
from typing import assert_never

from pi_app.model.art.drawing import (
    Badge,
    Block,
    Colour,
    Label,
    Oval,
    Picture,
    Point,
    Polygon,
    Shape,
    Stroke,
)

# A shape, or any nesting of shapes.
Art = Shape | Iterable["Art"]

_CURVE_STEPS = 8
_ARC_STEP = 8


def picture(*art: Art) -> Picture:
    return Picture(tuple(_flat(art)))


def square(*art: Art) -> Picture:
    return Picture(tuple(_flat(art)), 100, 100)


def dot(x: float, y: float, radius: float, colour: Colour) -> Oval:
    return Oval(x, y, radius, radius, colour)


def line(points: str, width: float, colour: Colour) -> Stroke:
    return Stroke(_points(points), width, colour)


def curve(points: str, width: float, colour: Colour) -> Stroke:
    """A smooth line through the points."""
    given = _points(points)
    return Stroke((*_spline((given[0], *given, given[-1])), given[-1]), width, colour)


def patch(points: str, colour: Colour, rounding: float = 0) -> Art:
    """A polygon; `rounding` grows it by that much and softens its corners."""
    corners = _points(points)
    edge = [Stroke((*corners, corners[0]), 2 * rounding, colour)] if rounding else []
    return [Polygon(corners, colour), edge]


def blob(points: str, colour: Colour) -> Polygon:
    """A smooth patch through the points."""
    given = _points(points)
    return Polygon(tuple(_spline((given[-1], *given, *given[:2]))), colour)


def arc(x: float, y: float, radius: float, start: float, end: float) -> tuple[Point, ...]:
    steps = int(abs(end - start) / _ARC_STEP) + 1
    angles = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return tuple((x + radius * cos(angle), y + radius * sin(angle)) for angle in angles)


def oval_arc(
    x: float, y: float, across: float, down: float, start: float, turn: float
) -> list[Point]:
    """Points along an oval, clockwise from three o'clock; angles are in whole turns."""
    steps = max(3, round(abs(turn) * (8 + 5 * max(across, down, 0) ** 0.5)))
    angles = (tau * (start + turn * i / steps) for i in range(steps + 1))
    return [(x + across * cos(a), y + down * sin(a)) for a in angles]


def ring(x: float, y: float, radius: float, width: float, colour: Colour) -> Stroke:
    return Stroke(arc(x, y, radius, 0, 360), width, colour)


def star(
    x: float, y: float, radius: float, colour: Colour, tips: int = 5, waist: float = 0.48
) -> Polygon:
    corners = []
    for step in range(2 * tips):
        reach, angle = radius * (waist if step % 2 else 1), radians(180 * step / tips)
        corners.append((x + reach * sin(angle), y - reach * cos(angle)))
    return Polygon(tuple(corners), colour)


def arrow(shaft: Stroke) -> Art:
    """The line, with a head on its last point."""
    (from_x, from_y), (x, y) = shaft.points[-2:]
    head = patch("1.1,0 -1,1.3 -1,-1.3", shaft.colour, 0.3)
    return [shaft, place(head, x, y, shaft.width, degrees(atan2(y - from_y, x - from_x)))]


def both(*art: Art) -> Art:
    """The art and its mirror image about x = 0."""
    shapes = tuple(_flat(art))
    return [shapes, place(shapes, 0, 0, flip=True)]


def place(
    art: Art, x: float, y: float, scale: float = 1, turn: float = 0, flip: bool = False
) -> Art:
    """Art drawn around the origin, put at x, y. Labels and badges stay upright."""
    along, across = scale * cos(radians(turn)), scale * sin(radians(turn))

    def move(px: float, py: float) -> Point:
        px = -px if flip else px
        return x + px * along - py * across, y + px * across + py * along

    placed: list[Shape] = []
    for shape in _flat(art):
        match _turnable(shape) if turn else shape:
            case Stroke(points, width, colour):
                placed.append(Stroke(tuple(move(*p) for p in points), width * scale, colour))
            case Polygon(points, colour):
                placed.append(Polygon(tuple(move(*p) for p in points), colour))
            case Oval(cx, cy, wide, tall, colour):
                placed.append(Oval(*move(cx, cy), wide * scale, tall * scale, colour))
            case Block(left, top, wide, tall, colour, rounding):
                corner = move(left + wide if flip else left, top)
                placed.append(Block(*corner, wide * scale, tall * scale, colour, rounding * scale))
            case Label(cx, cy, text, height, colour):
                placed.append(Label(*move(cx, cy), text, height * scale, colour))
            case Badge(cx, cy, radius, seat):
                placed.append(Badge(*move(cx, cy), radius * scale, seat))
            case _ as unknown:
                assert_never(unknown)
    return placed


def _turnable(shape: Shape) -> Shape:
    """Ovals and blocks are always level, so a turned one becomes its outline."""
    match shape:
        case Oval(x, y, wide, tall, colour) if wide != tall:
            unit = arc(0, 0, 1, 0, 360)[:-1]
            return Polygon(tuple((x + px * wide, y + py * tall) for px, py in unit), colour)
        case Block(x, y, wide, tall, colour, r):
            left, top, right, bottom = x + r, y + r, x + wide - r, y + tall - r
            centres = ((right, bottom), (left, bottom), (left, top), (right, top))
            corners = (arc(*c, r, 90 * n, 90 * n + 90) for n, c in enumerate(centres))
            return Polygon(tuple(point for corner in corners for point in corner), colour)
        case Oval() | Stroke() | Polygon() | Label() | Badge():
            return shape
        case _:
            assert_never(shape)


def _flat(art: Art) -> Iterator[Shape]:
    if isinstance(art, Shape):
        yield art
    else:
        for part in art:
            yield from _flat(part)


def _points(text: str) -> tuple[Point, ...]:
    pairs = (pair.split(",") for pair in text.split())
    return tuple((float(x), float(y)) for x, y in pairs)


def _spline(points: tuple[Point, ...]) -> Iterator[Point]:
    """Catmull-Rom, from the second point up to the last but one."""
    for start in range(len(points) - 3):
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = points[start : start + 4]
        for step in range(_CURVE_STEPS):
            t = step / _CURVE_STEPS
            a, d = -t * (1 - t) ** 2 / 2, -t * t * (1 - t) / 2
            c = t * (1 + 4 * t - 3 * t * t) / 2
            b = 1 - a - c - d
            yield a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy

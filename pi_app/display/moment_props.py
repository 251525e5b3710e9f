"""The small pictures that move in a moment."""

from pygame import Rect, Vector2

from pi_app.display.marks import Rays, area_of
from pi_app.model.art.colours import SEATS, mix
from pi_app.model.art.drawing import (
    NIGHT,
    WHITE,
    Block,
    Colour,
    Label,
    Oval,
    Picture,
    Polygon,
    Stroke,
)
from pi_app.model.art.sketch import oval_arc, star


def chip(colour: Colour) -> Picture:
    stripes = (Polygon(((50, 50), *oval_arc(50, 50, 49, 49, n / 6, 0.07)), WHITE) for n in range(6))
    face = Oval(50, 50, 36, 36, mix(colour, NIGHT, 0.35)), Oval(50, 50, 32, 32, colour)
    return Picture((Oval(50, 50, 49, 49, colour), *stripes, *face, star(50, 51, 23, WHITE)), 100)


def badge(number: int, colour: Colour) -> Picture:
    return Picture((Oval(50, 50, 49, 49, colour), Label(50, 50, str(number), 75, NIGHT)), 100)


def spark(colour: Colour) -> Picture:
    return Picture((star(50, 53, 50, colour),), 100)


def question(colour: Colour) -> Picture:
    hook = Stroke((*oval_arc(50, 30, 22, 21, 0.5, 0.66), (50, 56), (50, 63)), 16, colour)
    return Picture((hook, Oval(50, 89, 10, 10, colour)), 100)


def scraps() -> tuple[Picture, ...]:
    strips = [Picture((Block(5, 28, 90, 44, colour, 6),), 100) for colour in SEATS]
    return (*strips, *map(spark, SEATS[1:6:2]), spark(WHITE))


def rays(box: Rect, colour: Colour) -> Rays:
    """Rays from the middle of the box. None ends in a corner, so they fit a rounded panel."""
    inner = Rect(box.topleft, (box.width - 1, box.height - 1))
    corners = [Vector2(p) for p in (inner.topleft, inner.topright)]
    corners += [Vector2(p) for p in (inner.bottomright, inner.bottomleft)]
    wedges = []
    for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
        steps = 2 * max(1, round(6 * a.distance_to(b) / (box.width + box.height))) + 1
        for step in range(1, steps, 2):
            ends = a.lerp(b, step / steps), a.lerp(b, (step + 1) / steps)
            wedges.append((box.center, *((round(x), round(y)) for x, y in ends)))
    return Rays(area_of(box), tuple(wedges), colour)

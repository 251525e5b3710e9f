"""The wombat and its moods. The origin is the middle of the face, which is 70 wide."""

from typing import Literal

from pi_app.api import GOLD, RED, WHITE, Block, Colour, Oval, Polygon, Stroke, CHERRY, Art, arc
from pi_app.api import blob, both, curve, dot, line, patch, place

FUR = 0xB98F6B
COAT = 0x9E7555
PAW = 0x7F5A40
CREAM = 0xE6CBA8
BLUSH = 0xE59A86
INK = 0x2E2226
MASK = 0x57408F

Eyes = Literal["open", "shut", "happy", "wide", "left", "right", "none"]
Mouth = Literal["smile", "laugh", "grin", "worry", "oh"]


def head(eyes: Eyes = "open", mouth: Mouth = "smile") -> Art:
    """A broad flat skull, small far-set ears and a great bare nose: a wombat and not a bear."""
    return [
        both(
            blob("14,-22 19,-30 27,-33 32,-27 29,-14", COAT),
            blob("19,-22 22,-27 26.5,-28.8 28,-25 26,-18", BLUSH),
        ),
        blob(
            "0,-25 17,-23.5 29,-14 35,4 32,18 18,26 0,28 -18,26 -32,18 -35,4 -29,-14 -17,-23.5", FUR
        ),
        patch("-5,-24 -4,-28 0,-25 3,-29 5,-24", FUR, 0.8),
        blob("0,-2 12,3 18,15 12,24.5 0,27 -12,24.5 -18,15 -12,3", CREAM),
        both(Oval(25.5, 9, 5, 3.6, BLUSH)),
        _eyes(eyes),
        _mouth(mouth),
        blob("0,-4.5 8,-3 11.5,4 8,10.5 0,13 -8,10.5 -11.5,4 -8,-3", INK),
        curve("-6.5,1 -4,-1 0,-1.5", 1.8, 0x7C6A70),
    ]


def _eyes(eyes: Eyes) -> Art:
    match eyes:
        case "open":
            return [[dot(x, -6, 3.9, INK), dot(x - 1.1, -7.4, 1.4, WHITE)] for x in (-19, 19)]
        case "shut":
            return both(Stroke(arc(19, -8, 4.8, 20, 160), 2.2, INK))
        case "happy":
            return both(Stroke(arc(19, -3, 4.8, 200, 340), 2.4, INK))
        case "wide":
            return [_eye(-19, 6.6, 0.6), _eye(19, 6.6, -0.6)]
        case "left" | "right":
            side = -1.6 if eyes == "left" else 1.6
            return [_eye(x, 5.6, side) for x in (-19, 19)]
    return []


def _eye(x: float, radius: float, side: float) -> Art:
    return [
        dot(x, -6, radius, WHITE),
        dot(x + side, -6, 4, INK),
        dot(x + side - 1.2, -7.4, 1.3, WHITE),
    ]


def _mouth(mouth: Mouth) -> Art:
    lip = both(curve("0,12 1.5,16 6,17.6 11,15", 1.5, INK))
    match mouth:
        case "smile":
            return [Block(-4.2, 15, 8.4, 8, INK, 2.4), both(Block(0.3, 16, 3, 6, WHITE, 1.2)), lip]
        case "laugh":
            jaw = Polygon(arc(0, 16, 9, 0, 180), INK)
            return [jaw, Oval(0, 22.4, 4, 2, RED), both(Block(0.3, 16, 3, 3.8, WHITE, 1)), lip]
        case "grin":
            smirk = curve("-11,16 -2,18.5 8,17 14,12.5", 1.8, INK)
            return [
                Block(-4.2, 17.5, 8.4, 6.4, INK, 2.4),
                both(Block(0.3, 18, 3, 5, WHITE, 1.2)),
                smirk,
            ]
        case "worry":
            return curve("-6,20.5 -3,18.4 0,18 3,18.4 6,20.5", 1.8, INK)
    return Oval(0, 19.5, 3.6, 4.2, INK)


def body() -> Art:
    """Sitting, down to y = 62."""
    return [
        blob("0,5 27,14 37,38 31,57 0,61 -31,57 -37,38 -27,14", COAT),
        Oval(0, 43, 19, 15, CREAM),
        both(
            Oval(26, 55, 10, 7.5, PAW),
            Oval(26, 57, 4.4, 3, BLUSH),
            [dot(26 + x, y, 1.4, BLUSH) for x, y in ((-4.6, 52.4), (0, 51), (4.6, 52.4))],
        ),
    ]


def shoulders() -> Art:
    """A bust, down to y = 44."""
    return [Oval(0, 28, 33, 16, COAT), Block(-33, 27, 66, 17, COAT, 5)]


def paw(x: float, y: float, turn: float = 0, scale: float = 1) -> Art:
    """Claws up, unless turned."""
    claws = [
        line(f"{at},{-6 + abs(at) / 3} {at * 1.1},{-8.4 + abs(at) / 3}", 1.9, WHITE)
        for at in (-3.6, 0, 3.6)
    ]
    return place([dot(0, 0, 7.4, PAW), claws], x, y, scale, turn)


def arm(points: str, turn: float, colour: Colour = PAW) -> Art:
    """From the shoulder to the paw."""
    limb = curve(points, 13, colour)
    return [limb, paw(*limb.points[-1], turn)]


def pointer(points: str, turn: float) -> Art:
    """An arm with one claw stretched out."""
    limb = curve(points, 12, COAT)
    hand: Art = [
        line("-2,0 -2,-14", 5.4, FUR),
        dot(0, 0, 7.6, FUR),
        line("-2,-15 -2,-17.5", 2.6, CREAM),
    ]
    return [limb, place(hand, *limb.points[-1], turn=turn)]


def blind() -> Art:
    """Eyes shut and one paw over them; the other is free to build."""
    return [head("shut"), curve("-27,34 -36,20 -32,6 -22,-4", 13, PAW), paw(-20, -6, 50, 1.3)]


def mask(half: bool = False) -> Art:
    side: Art = [
        blob("-2,-12 12,-15.5 28,-16 33,-6 27,2 15,1 8,-5 -2,-6", MASK),
        blob("12,-5 18,-8 26,-10.5 25,-3.5 18,-2", WHITE),
        dot(20.5, -5.2, 2.6, INK),
    ]
    return side if half else both(side)


def horn() -> Art:
    return blob("6,-23 9,-30 9,-38 16,-31 16,-22 11,-21", CHERRY)


def wicked_head(mouth: Mouth = "grin") -> Art:
    return [head("none", mouth), mask(), both(horn())]


def crown() -> Art:
    return patch("-11,-24 -13,-37 -6,-31 0,-40 6,-31 13,-37 11,-24", GOLD, 1.2)

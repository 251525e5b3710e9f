"""Bricks, spindles, the lid and the cards' backs."""

from collections.abc import Sequence

from pi_app.api import BLUE, GOLD, GREEN, GREY, RED, VIOLET, WHITE, Block, Colour, DUSK, card, Art
from pi_app.api import dot, line, patch, place

# Bricks go by size, largest first.
COMPLETE = (6, 5, 4, 3, 2, 1)
_COLOURS = {6: VIOLET, 5: BLUE, 4: GREEN, 3: GOLD, 2: 0xFFA55E, 1: RED}
_COURSE = 9
_LID = 0x5F6FA0
_LID_FLOOR = 0x394670


def brick(size: int, dots: bool = False) -> Art:
    """Around the origin."""
    width = 8 + 6 * size
    marks = [dot(4.6 * (n - (size - 1) / 2), 0, 1.4, DUSK) for n in range(size) if dots]
    return [Block(-width / 2, -4.1, width, 8.2, _COLOURS[size], 2.6), marks]


def tower(sizes: Sequence[int] = COMPLETE, dots: bool = False) -> Art:
    """A spindle standing on the origin, 48 wide and 68 tall, with bricks from the bottom up."""
    return [
        line("0,-4 0,-66", 4, WHITE),
        Block(-24, -5, 48, 5, GREY, 2),
        [place(brick(size, dots), 0, -9.8 - _COURSE * n) for n, size in enumerate(sizes)],
    ]


def lid() -> Art:
    """Seen from the front and above, filling most of a wide picture."""
    return [
        patch("20,30 140,30 155,87 155,95 5,95 5,87", _LID, 2.5),
        patch("22,35 138,35 151,86 9,86", _LID_FLOOR, 1),
    ]


def paw_print(colour: Colour) -> Art:
    toes = ((-10.5, -2), (-4.4, -9), (4.4, -9), (10.5, -2))
    return [patch("-5,7 0,1.5 5,7", colour, 3.6), [dot(x, y, 3.3, colour) for x, y in toes]]


def face_down() -> Art:
    return [card(DUSK), place(paw_print(GOLD), 0, 0, 0.68)]

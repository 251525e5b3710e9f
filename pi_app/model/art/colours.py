"""The screen's own colours, and the rule that keeps every word readable."""

from functools import lru_cache

from pi_app.model.art.drawing import BLUE, GREEN, NIGHT, RED, VIOLET, Colour

PANEL = 0x1C243D
TILE = 0x283252
FOOTER = 0x0A0E1C
QUIET = 0xC3CADB
UNLIT = 0x3A4568
AMBER = 0xE09A2B
DOME = 0xF0483E
# The ground at time-up. Not a saturated red, which is the worst colour to flash.
FLASH = 0xFFA494
SEATS = (RED, BLUE, GREEN, 0xFFE270, VIOLET, 0xFFAB5E, 0xFFA3DC, 0x66E0E0)

MIN_CONTRAST = 7


def seat_colour(number: int) -> Colour:
    return SEATS[(number - 1) % len(SEATS)]


def rgb(colour: Colour) -> tuple[int, int, int]:
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255


def mix(start: Colour, end: Colour, part: float) -> Colour:
    red, green, blue = (
        round(a + (b - a) * part) for a, b in zip(rgb(start), rgb(end), strict=True)
    )
    return red << 16 | green << 8 | blue


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: Colour, other: Colour) -> float:
    """The WCAG ratio, from 1 to 21."""
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


@lru_cache(256)
def legible(colour: Colour, ground: Colour) -> Colour:
    """The colour itself, or the nearest lighter or darker one that can be read on the ground."""
    if contrast(colour, ground) >= MIN_CONTRAST:
        return colour
    if contrast(NIGHT, ground) >= MIN_CONTRAST:
        return NIGHT
    extreme = max(0xFFFFFF, 0, key=lambda end: contrast(end, ground))
    steps = (mix(colour, extreme, tenth / 10) for tenth in range(1, 10))
    return next((step for step in steps if contrast(step, ground) >= MIN_CONTRAST), extreme)

"""The pictures on the game's own screens."""

from functools import cache

from pi_app.api import BLUE, GOLD, GREEN, NIGHT, VIOLET, Label, Picture, bubble, card, hourglass
from pi_app.api import sparkle, picture, place, square

from .pieces import INK, board, fish, player, word_pile


@cache
def cover() -> Picture:
    return picture(
        place([board(), fish()], 60, 51, 0.98, -6),
        bubble(132, 19, 42, 30, -14, GOLD),
        Label(132, 19, "!?", 24, INK),
        place(hourglass(), 136, 71, 0.88),
    )


@cache
def look_away() -> Picture:
    return picture(
        place(player(0, "blind"), 32, 54, 1.15),
        place(player(2, "blind"), 128, 54, 1.15),
        place(word_pile(), 79, 52, 1.1, 6),
        sparkle(66, 14, 5),
        sparkle(96, 12, 3.5),
    )


@cache
def stumped() -> Picture:
    marks = ((30, 40, 34, BLUE), (130, 34, 42, GOLD), (118, 78, 24, VIOLET), (44, 80, 22, GREEN))
    return picture(
        place(hourglass(run_out=True), 80, 50, 1.3),
        [Label(x, y, "?", size, ink) for x, y, size, ink in marks],
    )


@cache
def new_word() -> Picture:
    return square(
        place(card(GOLD), 62, 48, 1.2, 14),
        place(card(), 40, 52, 1.2, -10),
        Label(40, 52, "?", 30, NIGHT),
    )

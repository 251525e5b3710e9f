"""The pictures on the game's own screens."""

from functools import cache

from pi_app.api import GOLD, Label, Picture, bubble, hourglass, sparkle, picture, place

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

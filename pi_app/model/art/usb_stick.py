"""A USB stick whose body is a progress bar."""

from pi_app.model.art.drawing import GOLD, GREEN, GREY, NIGHT, RED, SLATE, WHITE, Block, Picture
from pi_app.model.art.sketch import Art, line, square


def usb_stick(percent: int | None) -> Picture:
    """It is ticked at 100, and crossed out at None."""
    inside: Art
    if percent is None:
        inside = [line("33,12 45,24", 4, RED), line("33,24 45,12", 4, RED)]
    elif percent == 100:
        inside = line("30,18 36,24 48,12", 4, GREEN)
    else:
        inside = Block(8, 9, 6 + percent * 0.56, 18, GOLD, 3)
    shapes = square(
        Block(74, 6, 25, 24, GREY, 2),
        [Block(87, y, 6, 5, SLATE) for y in (10.5, 20.5)],
        Block(1, 1, 76, 34, WHITE, 8),
        Block(5, 6, 68, 24, NIGHT, 5),
        inside,
    ).shapes
    return Picture(shapes, 100, 36)

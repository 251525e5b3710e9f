"""A player on screen: a number on their colour, and a name."""

from collections.abc import Sequence

from pygame import Rect

from pi_app.core.drawing import NIGHT, WHITE, Colour
from pi_app.core.views import Seat
from pi_app.display.boxes import centred, grid, inset, rows_for, take_left
from pi_app.display.canvas import Canvas
from pi_app.display.colours import QUIET, UNLIT, contrast, mix, seat_colour
from pi_app.display.fonts import clean, drawable
from pi_app.display.lettering import LINE
from pi_app.display.wrapping import width_of

# The digit's share of a badge.
BADGE_DIGIT = 0.6


def name_of(seat: Seat) -> str:
    return clean(seat.name if drawable(seat.name) else seat.label)


def badge(canvas: Canvas, seat: Seat, box: Rect, out: bool = False, role: str = "") -> None:
    """A seat that is out is hollow, which shows without colour."""
    colour, ground = seat_colour(seat.number), canvas.ground_at(box)
    across = min(box.size)
    if out or contrast(colour, ground) < 3:
        ring = canvas.disc(box, mix(UNLIT, WHITE, 0.15) if out else NIGHT)
        canvas.disc(inset(ring, max(1, across * 0.05)), ground if out else colour)
    else:
        canvas.disc(box, colour)
    inside = centred(box, across * 0.66, across * 0.8)
    canvas.number(
        str(seat.number), inside, across * BADGE_DIGIT, QUIET if out else NIGHT, role=role
    )


def name_tags(
    canvas: Canvas,
    seats: Sequence[Seat],
    box: Rect,
    largest: float,
    least: float = 0,
    colour: Colour = WHITE,
    role: str = "",
) -> None:
    """Badges with names, side by side or stacked, whichever gives the names more room.

    `largest` and `least` bound a badge's height.
    """
    if not seats:
        return
    names = [name_of(seat) for seat in seats]
    longest, gap = max(map(width_of, names)), canvas.gap

    def plan(columns: int) -> tuple[bool, int, float, int]:
        cell = grid(box, len(seats), columns, gap)[0]
        roomy = cell.width / (1.3 + longest * 0.56)
        tall = int(min(cell.height, largest, max(least, roomy, cell.width * 0.2)))
        room = Rect(0, 0, cell.width - tall * 1.3, min(cell.height, tall * 1.2))
        capital = min(canvas.fit(name, room, tall * 0.56, 2).capital for name in names)
        return tall >= int(least), capital, tall, columns

    _, capital, tall, columns = max(map(plan, range(1, len(seats) + 1)))
    rows = rows_for(len(seats), columns)
    block = centred(box, box.width, rows * (tall * 1.2 + gap) - gap)
    block = centred(block, columns * (tall * 1.9 + longest * capital + gap), block.height)
    for seat, name, cell in zip(seats, names, grid(block, len(seats), columns, gap), strict=True):
        if rows == 1:
            cell = centred(cell, tall * 1.3 + width_of(name) * capital + 2, cell.height)
        else:
            cell = centred(cell, tall * 1.3 + longest * capital + 2, cell.height)
        badge(canvas, seat, take_left(cell, tall, tall * 0.25), role=role)
        if cell.width > canvas.smallest * LINE:
            canvas.text(name, cell, capital, colour, "left", 2, "name")

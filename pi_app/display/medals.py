"""The awards beside the winners."""

from collections.abc import Sequence

from pygame import Rect

from pi_app.display.boxes import centred, grid, inset, take_bottom, take_left, take_right, take_top
from pi_app.display.canvas import Canvas
from pi_app.display.seats import fit_names, name_of
from pi_app.display.text.fonts import clean
from pi_app.display.text.lettering import LINE
from pi_app.display.text.wrapping import width_of
from pi_app.model.art import signs
from pi_app.model.art.colours import PANEL, QUIET
from pi_app.model.art.drawing import GOLD, WHITE
from pi_app.model.views import Medal

# The width of the picture, in units.
_PICTURE = 6


def _names(medal: Medal) -> str:
    return (", " if medal.seats[2:] else " & ").join(map(name_of, medal.seats))


def draw_medals(canvas: Canvas, medals: Sequence[Medal], box: Rect, share: float) -> None:
    """Draws as many medals as fit.

    Their room is taken from the side of `box`, or in portrait from a `share` of its foot.
    """
    gap, line = max(2, canvas.gap // 2), int(canvas.smallest * 1.1 * LINE)
    wide = box.width if canvas.portrait else box.width * 0.39
    high = box.height * share if canvas.portrait else box.height
    room = (wide - canvas.unit * _PICTURE - 5 * canvas.gap) / canvas.smallest
    # The detail stands beside the title where it can, which leaves room for more medals.
    beside = [width_of(clean(f"{medal.title} {medal.detail}")) <= room for medal in medals]
    count, lines = 1, 2 if beside[0] else 3
    for more in range(2, len(medals) + 1):
        need = 2 if all(beside[:more]) else 3
        if more * (need * line + 2 + gap) - gap <= high:
            count, lines = more, need
    least = count * (lines * line + 2 + gap) - gap
    if canvas.portrait:
        place = take_bottom(box, min(max(least, high), least * 1.25), canvas.gap)
    else:
        place = centred(take_right(box, wide, canvas.gap * 2), wide, least * 1.4)
    for medal, cell in zip(medals, grid(place, count, 1, gap), strict=False):
        _medal(canvas, medal, cell, lines)


def _medal(canvas: Canvas, medal: Medal, cell: Rect, lines: int) -> None:
    canvas.panel(cell, PANEL)
    inner = inset(cell, canvas.gap, 1)
    canvas.picture(signs.MEDAL, inset(take_left(inner, canvas.unit * _PICTURE, canvas.gap), 0, 1))
    tall = max(inner.height * 0.88 // lines, min(inner.height // lines, canvas.smallest * LINE + 1))
    top, size = take_top(inner, tall), canvas.unit * 2.8
    if lines == 3:
        detail_box = take_bottom(inner, tall)
    else:
        detail, title = width_of(clean(medal.detail)), width_of(clean(medal.title))
        size = min(size, (top.width - canvas.gap - 2) / max(1, detail + title))
        detail_box = take_right(top, detail * size + 1, canvas.gap)
    canvas.text(medal.title, top, size, GOLD, "left", 1)
    canvas.text(medal.detail, detail_box, size, QUIET, "left" if lines == 3 else "right", 1)
    names = fit_names(canvas, _names(medal), inner, canvas.unit * 3.6, 1)
    canvas.lines(names, inner, WHITE, "left", "name")

"""All the values of a choice that cycles. They keep their places as the present one changes."""

from collections.abc import Sequence

from pygame import Rect

from pi_app.display.boxes import centred, inset, take_left, take_top
from pi_app.display.canvas import Canvas
from pi_app.display.text.fonts import clean
from pi_app.display.text.lettering import LINE
from pi_app.display.text.wrapping import Fit, width_of
from pi_app.model.art.colours import QUIET, TILE, mix
from pi_app.model.art.drawing import GOLD, NIGHT, WHITE
from pi_app.model.views import Choice

# In capitals: the margin inside a value's plate, both sides together, and the space after it.
_MARGIN, _SPACE = 0.9, 0.3


def _width(values: Sequence[str]) -> float:
    return sum(width_of(clean(value)) + _MARGIN + _SPACE for value in values) - _SPACE


def _rows(values: Sequence[str], room: float) -> list[list[str]]:
    rows: list[list[str]] = []
    for value in values:
        if rows and _width([*rows[-1], value]) <= room:
            rows[-1].append(value)
        else:
            rows.append([value])
    return rows


def fit_values(canvas: Canvas, values: Sequence[str], box: Rect, largest: float) -> Fit:
    """It is `cut` if they do not fit even at the smallest size."""
    for capital in range(int(largest), canvas.smallest - 1, -1):
        rows = _rows(values, box.width / capital)
        found = Fit(tuple(map(" ".join, rows)), capital)
        if found.height <= box.height and max(map(_width, rows)) * capital <= box.width:
            return found
    return Fit(tuple(values), canvas.smallest, cut=True)


def draw_values(
    canvas: Canvas, choice: Choice, box: Rect, capital: int, *, lit: bool, left: bool
) -> None:
    """The present value has its light and dark reversed, so it differs by more than its colour."""
    present, other = (NIGHT, mix(GOLD, WHITE, 0.45)) if lit else (WHITE, mix(TILE, NIGHT, 0.6))
    for row in _rows(choice.values, box.width / capital):
        line = take_top(box, int(capital * LINE))
        if not left:
            line = centred(line, _width(row) * capital + 1, line.height)
        for value in row:
            place = take_left(line, _width([value]) * capital, _SPACE * capital)
            if value == choice.detail:
                canvas.panel(place, present, capital * 0.4)
            else:
                canvas.panel(inset(place, 0, 1), other, capital * 0.4)
            ink = WHITE if value == choice.detail else QUIET
            canvas.lines(Fit((clean(value),), capital), place, ink)

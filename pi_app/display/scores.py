"""Everyone's chips: a strip along the foot of the screen, or the standings."""

from math import ceil

from pygame import Rect

from pi_app.display.boxes import centred, grid, inset, take_bottom, take_left, take_right, take_top
from pi_app.display.canvas import Canvas, number_room
from pi_app.display.seats import badge, draw_name, name_of
from pi_app.display.text.lettering import DIGIT_HEIGHT, DIGIT_WIDTH
from pi_app.display.text.wrapping import width_of
from pi_app.model.art import signs
from pi_app.model.art.colours import PANEL, QUIET, mix, seat_colour
from pi_app.model.art.drawing import GOLD, NIGHT, WHITE
from pi_app.model.views import Chips, Score


def _columns(canvas: Canvas, count: int) -> int:
    return max(1, ceil(count / 2) if canvas.portrait and count > 3 else count)


def _is_narrow(canvas: Canvas, chips: Chips, columns: int) -> bool:
    """Whether names need a line of their own. It does not depend on who leads or has just won."""
    longest = max((width_of(name_of(score.seat)) for score in chips.scores), default=0)
    return (canvas.box.width / canvas.unit - 5) / columns < 24 + min(longest, 10) * 2.3


def _head_height(canvas: Canvas, narrow: bool) -> int:
    return round(canvas.unit * (8.2 if narrow else 5.6))


def _pad(canvas: Canvas) -> int:
    return max(2, round(canvas.unit * (0.7 if canvas.portrait else 0.9)))


def board_height(canvas: Canvas, chips: Chips, scale: float = 1) -> int:
    narrow = _is_narrow(canvas, chips, _columns(canvas, len(chips.scores)))
    cell = number_room(canvas.score_height * scale) + _head_height(canvas, narrow)
    cell += (2 if narrow else 3) * _pad(canvas)
    rows = ceil(len(chips.scores) / _columns(canvas, len(chips.scores)))
    return max(0, rows * (cell + _pad(canvas)) - _pad(canvas))


def draw_board(canvas: Canvas, chips: Chips, box: Rect) -> None:
    _cells(canvas, chips, box, _columns(canvas, len(chips.scores)))


def _cells(canvas: Canvas, chips: Chips, box: Rect, columns: int) -> None:
    cells = grid(box, len(chips.scores), columns, _pad(canvas))
    digits = max((len(str(score.chips)) for score in chips.scores), default=1)
    narrow = _is_narrow(canvas, chips, columns)
    for score, cell in zip(chips.scores, cells, strict=True):
        room = (cell.height - _head_height(canvas, narrow) - 3 * _pad(canvas) - 2) / DIGIT_HEIGHT
        height = min(room, cell.width * 0.66 / (digits * DIGIT_WIDTH), canvas.unit * 20)
        _cell(canvas, score, cell, max(canvas.score_height, int(height)), narrow)


def draw_standings(canvas: Canvas, chips: Chips, box: Rect) -> None:
    count, pad = len(chips.scores), _pad(canvas)
    least = number_room(canvas.score_height) + 2 * pad
    for columns in (1,) if canvas.portrait else (1, 2):
        rows = ceil(count / columns)
        if count and rows * (least + pad) - pad <= box.height:
            whole = centred(box, canvas.unit * 125 * columns, rows * (least * 1.7 + pad))
            cells = grid(whole, rows * columns, columns, pad)
            # Ranks run down the first column, then the second.
            cells.sort(key=lambda cell: (cell.x, cell.y))
            for score, cell in zip(chips.scores, cells, strict=False):
                _row(canvas, score, cell, chips)
            return
    roomy = board_height(canvas, chips) * 2 + pad <= box.height
    columns = max(1, ceil(_columns(canvas, count) / (2 if roomy else 1)))
    _cells(canvas, chips, box, columns)


def _ground(canvas: Canvas, score: Score, cell: Rect) -> Rect:
    if score.leading:
        canvas.framed(cell, GOLD, max(1, canvas.unit * 0.4), mix(PANEL, GOLD, 0.06))
    else:
        canvas.panel(cell, PANEL)
    return inset(cell, _pad(canvas) * 1.5, _pad(canvas))


def _extras(canvas: Canvas, score: Score, line: Rect, tall: float) -> None:
    """Draws the chips just won and the leader's crown at the right end of `line`."""
    if score.gained:
        pill = centred(take_right(line, tall * 1.35, 2), tall * 1.35, tall)
        canvas.panel(pill, WHITE, tall / 4)
        canvas.text(f"{score.gained:+}", inset(pill, tall * 0.12, 0), tall * 0.56, NIGHT, most=1)
    if score.leading and line.width >= tall * 0.5:
        canvas.picture(signs.CROWN, take_right(line, tall * 0.8, 2))


def _cell(canvas: Canvas, score: Score, cell: Rect, height: int, narrow: bool) -> None:
    inner = _ground(canvas, score, cell)
    tall = _head_height(canvas, narrow)
    under = 0 if narrow else _pad(canvas) // 2
    inner = centred(inner, inner.width, tall + under + number_room(height))
    line = take_top(inner, tall, under)
    inner.height = number_room(height)
    name = take_bottom(line, tall * 0.52) if narrow else line
    tall = line.height
    badge(canvas, score.seat, take_left(line, tall, _pad(canvas)), score.away)
    _extras(canvas, score, line, tall)
    colour = QUIET if score.away else WHITE
    draw_name(canvas, score.seat, name, canvas.unit * 3.1, colour)
    digits = len(str(score.chips)) * height * DIGIT_WIDTH
    stack = min(inner.height * 0.64, max(inner.width * 0.26, inner.width - digits - _pad(canvas)))
    pile = centred(inner, stack + _pad(canvas) * 2 + digits, inner.height)
    picture = signs.chips(min(score.chips, signs.STACK), seat_colour(score.seat.number))
    place = take_left(pile, stack, _pad(canvas) // 2)
    canvas.piles[score.seat.number] = canvas.picture(picture, place)
    canvas.number(str(score.chips), pile, height, colour, role="score")


def _row(canvas: Canvas, score: Score, cell: Rect, chips: Chips) -> None:
    inner = _ground(canvas, score, cell)
    height = max(canvas.score_height, inner.height * 0.72)
    tall = min(inner.height * 0.9, inner.width * 0.13)
    colour = QUIET if score.away else WHITE
    badge(canvas, score.seat, take_left(inner, tall, canvas.gap), score.away)
    digits = min(max(2, len(str(score.chips))) * height * DIGIT_WIDTH, inner.width * 0.4)
    place = take_right(inner, digits, canvas.gap)
    canvas.number(str(score.chips), place, height, colour, "right", "score")
    stack = min(inner.height * 0.66, inner.width * 0.2)
    # The piles only repeat the number, so they shrink to leave room for the longest name.
    size = min(tall * 0.52, canvas.unit * 3)
    spare = inner.width - max(
        min(width_of(name_of(s.seat)), 8) * size
        + tall * ((0.9 if s.gained else 0) + (0.55 if s.leading else 0))
        for s in chips.scores
    )
    stacks = max(0, min(5, int(min(inner.width * 0.36, spare) / max(1, stack))))
    shown = min(score.chips, stacks * signs.STACK)
    used = min(stacks, max(1, ceil(shown / signs.STACK)))
    piles = take_right(inner, int(stack) * used, canvas.gap)
    for index, place in enumerate(grid(piles, used, used, 0)):
        count = min(signs.STACK, shown - index * signs.STACK)
        canvas.picture(signs.chips(count, seat_colour(score.seat.number)), place)
    _extras(canvas, score, inner, tall * 0.62)
    take_right(inner, canvas.gap / 2)
    draw_name(canvas, score.seat, inner, tall * 0.52, colour, most=2)

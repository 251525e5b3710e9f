"""Arranges the choices: tiles by the page, a keyboard, or a rising scale."""

from collections.abc import Sequence
from itertools import takewhile

from pygame import Rect

from pi_app.art.colours import AMBER, QUIET, TILE
from pi_app.art.drawing import GOLD, WHITE
from pi_app.core.views import Choice, Screen
from pi_app.display.boxes import centred, grid, inset, rows_for, take_bottom, take_left
from pi_app.display.canvas import Canvas
from pi_app.display.tiles import draw_tiles, is_featured, key_cap, line_height

_PAGE = 12


def _strip_height(canvas: Canvas, choices: Sequence[Choice]) -> int:
    rows = rows_for(len(choices), 2 if canvas.portrait else 4)
    return rows * (line_height(canvas, choices) + canvas.gap) - canvas.gap


def height_under_stage(canvas: Canvas, screen: Screen, room: int) -> int:
    if screen.arrange == "keys":
        return int(room * 0.76)
    if screen.arrange == "scale":
        return int(room * 0.6)
    if screen.arrange == "tabs":
        rows = rows_for(len(screen.choices), 3 if canvas.portrait else 7)
        return int(rows * canvas.unit * 10)
    return min(_strip_height(canvas, screen.choices), int(room * 0.6))


def is_question(screen: Screen) -> bool:
    """Two or three plain answers, which look best close to what is asked."""
    plain = not any(choice.picture or choice.seat for choice in screen.choices)
    return plain and not screen.board and 0 < len(screen.choices) <= 3


def draw_choices(canvas: Canvas, screen: Screen, box: Rect) -> None:
    if screen.arrange == "keys":
        _keys(canvas, screen, box)
    elif screen.arrange == "scale":
        _scale(canvas, screen, box)
    elif screen.arrange == "list":
        _pages(canvas, screen, box, canvas.unit * 4.6, max(1, int(box.height / canvas.unit / 22)))
    elif screen.stage:
        box = centred(box, len(screen.choices) * canvas.unit * 60, box.height)
        _pages(canvas, screen, box, canvas.unit * 4.4)
    else:
        _tiles(canvas, screen, box)


def _tiles(canvas: Canvas, screen: Screen, box: Rect) -> None:
    """Players and games get large tiles, and the few other choices a strip below them."""
    first = list(takewhile(is_featured, screen.choices))
    rest = screen.choices[len(first) :]
    if 0 < len(first) <= 8 and 0 < len(rest) <= 5:
        tall = min(_strip_height(canvas, rest[:4]) * 1.15, box.height * 0.4)
        strip = take_bottom(box, tall, canvas.gap)
        draw_tiles(
            canvas,
            first,
            screen.highlight,
            box,
            canvas.unit * (8.5 if first[0].seat and len(first) < 3 else 6.5),
        )
        strip = centred(
            strip, max(2, len(rest)) * canvas.unit * 60 if rest[1:] else canvas.unit * 70, tall
        )
        draw_tiles(canvas, rest, screen.highlight, strip, canvas.unit * 4.2)
    else:
        numbers = all(choice.label.isdigit() for choice in screen.choices)
        _pages(canvas, screen, box, canvas.unit * (13 if numbers else 6))


def _pages(canvas: Canvas, screen: Screen, box: Rect, largest: float, most: int = _PAGE) -> None:
    choices = screen.choices
    if len(choices) > most:
        ids = [choice.id for choice in choices]
        page = ids.index(screen.highlight) // most if screen.highlight in ids else 0
        pages = rows_for(len(choices), most)
        foot = take_bottom(box, canvas.unit * 7, canvas.gap / 2)
        foot = centred(foot, pages * canvas.unit * 9, foot.height)
        for index, place in enumerate(grid(foot, pages, pages, 0)):
            # Touching a page's dot would choose; so the dots only show where the highlight is.
            size = canvas.unit * (3.6 if index == page else 1.8)
            canvas.disc(centred(place, size, size), GOLD if index == page else QUIET)
        choices = choices[page * most : (page + 1) * most]
    draw_tiles(canvas, choices, screen.highlight, box, largest, screen.arrange == "list")


def _keys(canvas: Canvas, screen: Screen, box: Rect) -> None:
    widths = [1 if len(choice.label) <= 2 else 3 for choice in screen.choices]

    def rows_of(columns: int) -> list[list[int]]:
        rows: list[list[int]] = [[]]
        for index, width in enumerate(widths):
            if sum(widths[i] for i in rows[-1]) + width > columns:
                rows.append([])
            rows[-1].append(index)
        return rows

    columns = max(range(6, 17), key=lambda n: min(box.width / n, box.height / len(rows_of(n))))
    rows, gap = rows_of(columns), max(2, canvas.gap // 2)
    step = (box.width + gap) // columns
    box = centred(box, box.width, len(rows) * step * 1.15)
    for row, line in zip(rows, grid(box, len(rows), 1, gap), strict=True):
        line = centred(line, sum(widths[i] for i in row) * step - gap, line.height)
        for index in row:
            choice = screen.choices[index]
            place = take_left(line, widths[index] * step - gap, gap)
            face = key_cap(canvas, choice, place, choice.id == screen.highlight)
            size = face.height * (0.48 if widths[index] == 1 else 0.36)
            canvas.text(choice.label, inset(face, gap, 0), size, most=1)


def _scale(canvas: Canvas, screen: Screen, box: Rect) -> None:
    steps = [choice for choice in screen.choices if choice.label.isdigit()]
    others = [choice for choice in screen.choices if not choice.label.isdigit()]
    if others:
        strip = take_bottom(box, _strip_height(canvas, others), canvas.gap)
        draw_tiles(canvas, others, screen.highlight, strip, canvas.unit * 4.2)
    ids = [choice.id for choice in steps]
    level = ids.index(screen.highlight) if screen.highlight in ids else -1
    box = centred(box, canvas.unit * 140, canvas.unit * 70)
    for index, column in enumerate(grid(box, len(steps), len(steps), canvas.gap)):
        canvas.targets.append((column.copy(), steps[index]))
        foot = take_bottom(column, canvas.unit * 10, canvas.gap)
        bar = take_bottom(column, column.height * (index + 1.5) / (len(steps) + 0.5))
        colour = GOLD if index == level else AMBER if index < level else TILE
        canvas.panel(bar, colour, canvas.unit * 1.4)
        if index == level:
            canvas.panel(foot, GOLD, canvas.unit * 1.4)
        canvas.text(steps[index].label, inset(foot, 1, 0), canvas.unit * 4.6, WHITE, most=1)

"""A ranking on a podium. Where a name would have to be cut short there, it is a list."""

from itertools import groupby
from math import ceil
from typing import NamedTuple

from pygame import Rect

from pi_app.display.boxes import centred, grid, inset, take_bottom, take_left, take_right, take_top
from pi_app.display.canvas import Canvas
from pi_app.display.text.lettering import LINE
from pi_app.display.text.wrapping import Fit
from pi_app.model.art.colours import PANEL, QUIET, TILE
from pi_app.model.art.drawing import GOLD, NIGHT, WHITE
from pi_app.model.views import Place, Podium

_METALS = {1: GOLD, 2: 0xCFD8E8, 3: 0xE8AB7C}
# As parts of the podium's height.
_HEIGHTS = {1: 0.36, 2: 0.28, 3: 0.21}
_PICTURE = 0.22
_LEFT_TO_RIGHT = (2, 1, 3)


class _Step(NamedTuple):
    rank: int
    value: str
    block: Rect
    # The room over the block, and the names that stand in it.
    above: Rect
    names: list[Fit]
    columns: int


def draw_podium(canvas: Canvas, podium: Podium, box: Rect) -> None:
    box = centred(box, canvas.unit * 170, canvas.unit * 105)
    if podium.more:
        line = take_bottom(box, canvas.unit * 5, canvas.gap / 2)
        canvas.text(podium.more, line, canvas.unit * 3, QUIET)
    else:
        take_bottom(box, canvas.gap)
    top = [place for place in podium.places if place.rank in _METALS]
    rest = podium.places[len(top) :]
    stand, beside = box.copy(), Rect()
    if rest and canvas.portrait:
        beside = take_bottom(stand, len(rest) * canvas.unit * 9, canvas.gap * 2)
    elif rest:
        beside = take_right(stand, box.width * 0.34, canvas.gap * 2)
    steps, rows = _steps(canvas, top, stand), _rows(canvas, rest, beside)
    names = [name for step in steps for name in step.names] + [row[-1] for row in rows]
    if any(name.cut for name in names):
        rest, steps, rows = podium.places, [], _rows(canvas, podium.places, box)
    for step in steps:
        _draw_step(canvas, step, podium)
    for place, (row, lead, value, room, name) in zip(rest, rows, strict=True):
        canvas.panel(row, PANEL)
        disc = canvas.disc(inset(lead, 1), _METALS.get(place.rank, TILE))
        canvas.number(str(place.rank), inset(disc, disc.width * 0.16), disc.height * 0.5)
        canvas.text(place.value, value, min(name.capital, canvas.unit * 3), QUIET, "right", 1)
        canvas.lines(name, room, WHITE, "left", "name")


def _steps(canvas: Canvas, places: list[Place], box: Rect) -> list[_Step]:
    ranks = {rank: list(level) for rank, level in groupby(places, lambda place: place.rank)}
    # A step that several players share is wider.
    shares = {rank: (1.2 if rank == 1 else 1) + 0.25 * (len(ranks[rank]) - 1) for rank in ranks}
    box = centred(box, canvas.unit * 48 * max(1.6, sum(shares.values())), box.height)
    share = (box.width - canvas.gap * (len(ranks) - 1)) / (sum(shares.values()) or 1)
    order = (rank for rank in _LEFT_TO_RIGHT if rank in ranks)
    lanes = {rank: take_left(box, share * shares[rank], canvas.gap) for rank in order}
    steps, largest = [], canvas.unit * 6.5
    for rank, above in sorted(lanes.items()):
        block = take_bottom(above, min(box.height, canvas.unit * 70) * _HEIGHTS[rank], 2)
        value = ranks[rank][0].value if len({place.value for place in ranks[rank]}) == 1 else ""
        names = [p.name if value else f"{p.name} ({p.value})" for p in ranks[rank]]
        room = above.copy()
        if rank == 1:
            take_top(room, box.height * _PICTURE)
        ways = {
            columns: _alike(canvas, names, _cells(canvas, room, len(names), columns)[0], largest)
            for columns in range(1, min(4, len(names)) + 1)
        }
        columns = max(ways, key=lambda n: (not any(f.cut for f in ways[n]), ways[n][0].capital))
        steps.append(_Step(rank, value, block, above, ways[columns], columns))
        # Nobody is written larger than someone who did better.
        largest = min(ways[columns][0].capital, canvas.unit * 4.6)
    return steps


def _cells(canvas: Canvas, box: Rect, count: int, columns: int) -> list[Rect]:
    """Cells for names. Those side by side get a wider margin, so they do not read as one name."""
    margin = canvas.gap * (1.5 if columns > 1 else 0.5)
    return [inset(cell, margin, 0) for cell in grid(box, count, columns, 0)]


def _alike(canvas: Canvas, names: list[str], cell: Rect, largest: float) -> list[Fit]:
    """Fits all the names at one size, since they share a rank."""
    capital = min(canvas.fit(name, cell, largest).capital for name in names)
    return [canvas.fit(name, cell, capital) for name in names]


def _draw_step(canvas: Canvas, step: _Step, podium: Podium) -> None:
    canvas.panel(step.block, _METALS[step.rank], canvas.unit * 1.2)
    face = inset(step.block, canvas.gap, step.block.height * 0.06)
    if step.value:
        least = canvas.smallest * LINE + 1
        line = take_bottom(face, max(least, min(face.height * 0.42, canvas.unit * 6)))
        canvas.text(step.value, line, canvas.unit * 3.4, NIGHT, most=1)
    canvas.number(str(step.rank), face, face.height * 0.72, NIGHT)
    rows = ceil(len(step.names) / step.columns)
    tall = rows * max(name.height for name in step.names)
    room = take_bottom(step.above, tall, canvas.gap / 2)
    cells = _cells(canvas, room, len(step.names), step.columns)
    for name, cell in zip(step.names, cells, strict=True):
        canvas.lines(name, cell, GOLD if step.rank == 1 else WHITE, role="name")
    if step.rank == 1 and podium.picture:
        canvas.picture(podium.picture, take_bottom(step.above, canvas.unit * 34))


def _rows(
    canvas: Canvas, places: tuple[Place, ...], box: Rect
) -> list[tuple[Rect, Rect, Rect, Rect, Fit]]:
    """For each place: its row, the boxes for its rank, value and name, and the fitted name."""
    box = take_bottom(box.copy(), len(places) * canvas.unit * 11)
    rows = []
    for place, row in zip(places, grid(box, len(places), 1, canvas.gap / 2), strict=True):
        room = inset(row, canvas.gap, 0)
        lead = take_left(room, min(row.height, canvas.unit * 6.5), canvas.gap / 2)
        wide = canvas.fit(place.value, room, canvas.unit * 2.6, 1).width + 2
        value = take_right(room, wide, canvas.gap / 2)
        rows.append((row, lead, value, room, canvas.fit(place.name, room, canvas.unit * 3.4)))
    return rows

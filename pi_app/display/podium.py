"""A ranking on a podium. Where anything would have to be cut short there, it is a list.

The value is what stands large. A rank is told by its step's height and a small ordinal.
"""

from itertools import groupby
from math import ceil
from typing import NamedTuple

from pygame import Rect

from pi_app.display.boxes import centred, grid, inset, take_bottom, take_left, take_right, take_top
from pi_app.display.canvas import Canvas
from pi_app.display.text.wrapping import Fit
from pi_app.model.art.colours import PANEL, QUIET
from pi_app.model.art.drawing import GOLD, NIGHT, WHITE
from pi_app.model.views import Place, Podium

_METALS = {1: GOLD, 2: 0xCFD8E8, 3: 0xE8AB7C}
# As parts of the podium's height: how much higher each step is than the next, and the picture.
_RISE = 0.08
_PICTURE = 0.22
_LEFT_TO_RIGHT = (2, 1, 3)


class _Step(NamedTuple):
    rank: int
    block: Rect
    # The ordinal, the value's main part, and its other parts.
    face: list[Fit]
    # The room over the block, and the names that stand in it.
    above: Rect
    names: list[Fit]
    columns: int


class _Row(NamedTuple):
    box: Rect
    ordinal_box: Rect
    name_box: Rect
    value_box: Rect
    name: Fit
    value: Fit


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
    fits = [found for step in steps for found in step.names + step.face]
    if any(found.cut for found in fits) or any(row.name.cut or row.value.cut for row in rows):
        rest, steps, rows = podium.places, [], _rows(canvas, podium.places, box)
    for step in steps:
        _draw_step(canvas, step, podium)
    for place, row in zip(rest, rows, strict=True):
        canvas.panel(row.box, PANEL)
        colour = _METALS.get(place.rank, QUIET)
        canvas.text(place.ordinal, row.ordinal_box, canvas.smallest * 1.1, colour, "left", 1)
        canvas.lines(row.name, row.name_box, WHITE, "left", "name")
        canvas.lines(row.value, row.value_box, GOLD, "right")


def _steps(canvas: Canvas, places: list[Place], box: Rect) -> list[_Step]:
    ranks = {rank: list(level) for rank, level in groupby(places, lambda place: place.rank)}
    # A step that several players share is wider.
    shares = {rank: (1.2 if rank == 1 else 1) + 0.25 * (len(ranks[rank]) - 1) for rank in ranks}
    box = centred(box, canvas.unit * 48 * max(1.6, sum(shares.values())), box.height)
    share = (box.width - canvas.gap * (len(ranks) - 1)) / (sum(shares.values()) or 1)
    order = (rank for rank in _LEFT_TO_RIGHT if rank in ranks)
    lanes = {rank: take_left(box, share * shares[rank], canvas.gap) for rank in order}
    values = {
        rank: level[0].value if len({place.value for place in level}) == 1 else ""
        for rank, level in ranks.items()
    }
    size = min(canvas.unit * 6, box.height * 0.1)
    faces = {
        rank: _face(canvas, ranks[rank][0].ordinal, values[rank], lane.width - canvas.gap * 2, size)
        for rank, lane in lanes.items()
    }
    lowest = max((sum(found.height for found in face) for face in faces.values()), default=0)
    steps, largest = [], canvas.unit * 6.5
    for rank, above in sorted(lanes.items()):
        rise = min(box.height, canvas.unit * 70) * _RISE * (3 - rank)
        block = take_bottom(above, lowest + canvas.gap + rise, 2)
        names = [p.name if values[rank] else f"{p.name} ({p.value})" for p in ranks[rank]]
        room = above.copy()
        if rank == 1:
            take_top(room, box.height * _PICTURE)
        ways = {
            columns: _alike(canvas, names, _cells(canvas, room, len(names), columns)[0], largest)
            for columns in range(1, min(4, len(names)) + 1)
        }
        columns = max(ways, key=lambda n: (not any(f.cut for f in ways[n]), ways[n][0].capital))
        steps.append(_Step(rank, block, faces[rank], above, ways[columns], columns))
        # Nobody is written larger than someone who did better.
        largest = min(ways[columns][0].capital, canvas.unit * 4.6)
    return steps


def _face(canvas: Canvas, ordinal: str, value: str, width: int, size: float) -> list[Fit]:
    main, _, others = value.partition(" · ")
    box, small = Rect(0, 0, width, canvas.box.height), max(canvas.smallest, size * 0.5)
    more = canvas.fit(others, box, small, 1)
    if more.cut:
        more = canvas.fit(others.replace(" · ", "\n"), box, canvas.smallest, 2)
    large = canvas.fit(main, box, max(canvas.smallest, size), 1)
    return [canvas.fit(ordinal, box, max(canvas.smallest, large.capital * 0.5), 1), large, more]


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
    face = centred(step.block, step.block.width, sum(found.height for found in step.face))
    for found in step.face:
        canvas.lines(found, take_top(face, found.height), NIGHT)
    rows = ceil(len(step.names) / step.columns)
    tall = rows * max(name.height for name in step.names)
    room = take_bottom(step.above, tall, canvas.gap / 2)
    cells = _cells(canvas, room, len(step.names), step.columns)
    for name, cell in zip(step.names, cells, strict=True):
        canvas.lines(name, cell, GOLD if step.rank == 1 else WHITE, role="name")
    if step.rank == 1 and podium.picture:
        canvas.picture(podium.picture, take_bottom(step.above, canvas.unit * 34))


def _rows(canvas: Canvas, places: tuple[Place, ...], box: Rect) -> list[_Row]:
    box = take_bottom(box.copy(), len(places) * canvas.unit * 11)
    rows = []
    for place, row in zip(places, grid(box, len(places), 1, canvas.gap / 2), strict=True):
        room = inset(row, canvas.gap, 0)
        ordinal = take_left(room, canvas.smallest * 2.8, canvas.gap / 2)
        # A line may break between the parts of a value, but not inside one.
        text = "\xa0· ".join(part.replace(" ", "\xa0") for part in place.value.split(" · "))
        value = canvas.fit(text, Rect(0, 0, room.w * 0.55, room.h), canvas.unit * 3, 2)
        value_box = take_right(room, min(value.width + 2, room.width * 0.55), canvas.gap)
        name = canvas.fit(place.name, room, canvas.unit * 3.4)
        rows.append(_Row(row, ordinal, room, value_box, name, value))
    return rows

"""Two teams' race: a mark for each point, and who is still in."""

from math import ceil

from pygame import Rect

from pi_app.display.boxes import centred, grid, inset, take_bottom, take_left, take_right, take_top
from pi_app.display.canvas import Canvas, number_room
from pi_app.display.seats import badge
from pi_app.model.art import signs
from pi_app.model.art.colours import PANEL
from pi_app.model.art.drawing import GREEN, RED, Colour
from pi_app.model.views import Team, Track

_SEAT_ROW = 8


def _team_height(canvas: Canvas) -> int:
    return number_room(canvas.score_height) + round(canvas.unit * 5.4) + canvas.gap


def board_height(canvas: Canvas, track: Track) -> int:
    below = canvas.portrait and (track.still_in or track.out)
    return _team_height(canvas) + (int(canvas.unit * _SEAT_ROW) + canvas.gap if below else 0)


def draw_track(canvas: Canvas, track: Track, box: Rect) -> None:
    """Draws the track small as a board or large as a stage, depending on the size of `box`."""
    seats = sorted(track.still_in + track.out, key=lambda seat: seat.number)
    large = box.height > board_height(canvas, track) + canvas.unit * 12
    box = centred(box, box.width, canvas.unit * (120 if canvas.portrait else 62))
    between = bool(seats) and not large and not canvas.portrait
    if between:
        columns = len(seats) if len(seats) < 4 else ceil(len(seats) / 2)
        wide = columns * canvas.unit * 8.6
        side = (box.width - wide) / 2 - canvas.gap
        good, bad = take_left(box, side, canvas.gap), take_right(box, side, canvas.gap)
        places = grid(box, len(seats), columns, canvas.gap / 2)
    else:
        tall = canvas.unit * (11 if large else _SEAT_ROW)
        row = take_bottom(box, tall, canvas.gap) if seats else box
        row = centred(row, len(seats) * tall * 1.25, tall)
        places = grid(row, len(seats), len(seats), 0)
        stacked = canvas.portrait and box.height > 2 * _team_height(canvas) + canvas.gap
        good, bad = grid(box, 2, 1 if stacked else 2, canvas.gap)
    _team(canvas, track.good, track.goal, good, GREEN)
    _team(canvas, track.bad, track.goal, bad, RED)
    for seat, place in zip(seats, places, strict=True):
        badge(canvas, seat, place, out=seat in track.out)


def _team(canvas: Canvas, team: Team, goal: int, box: Rect, colour: Colour) -> None:
    canvas.panel(box, PANEL)
    spare = max(0, box.height - _team_height(canvas))
    inner = inset(
        box, canvas.gap + min(spare * 0.12, box.width * 0.05), canvas.gap // 2 + spare * 0.08
    )
    if box.width > box.height * 3.2:
        inner = inset(box, canvas.gap * 1.5, canvas.gap * 0.8)
        inner = centred(inner, inner.height * (goal + 3.2), inner.height)
        name = take_left(inner, inner.width * 0.3, canvas.gap)
        canvas.text(team.name, name, canvas.unit * 4.6, colour, most=2)
    else:
        name = take_top(inner, round(canvas.unit * 5.4) + spare * 0.2)
        canvas.text(team.name, name, canvas.unit * 6.5, colour, most=1)
    mark = min(inner.height * 0.9, inner.width / (goal + 1.5))
    height = max(canvas.score_height, min(inner.height * 0.88, mark * 1.3))
    inner = centred(inner, mark * (goal + 0.4) + height, inner.height)
    canvas.number(
        str(team.points), take_right(inner, height * 0.9, mark * 0.1), height, colour, role="score"
    )
    for index, place in enumerate(grid(inner, goal, goal, mark * 0.08)):
        won = 1 if index < team.points else 0
        canvas.picture(team.marks[won] if team.marks else signs.chips(won, colour), place)

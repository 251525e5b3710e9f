"""Lays out a `Moment`. Its words can be read in full from the first frame."""

import textwrap
from collections.abc import Iterator

from pygame import Rect, Surface, Vector2
from pygame.transform import rotozoom

from pi_app.display import moment_motion as motion
from pi_app.display import moment_props as props
from pi_app.display.boxes import centred, grid, inset, take_bottom, take_left, take_right, take_top
from pi_app.display.canvas import Canvas, clear_sprite
from pi_app.display.marks import Mark, Plate, area_of
from pi_app.display.moment_motion import (
    Act,
    Animation,
    Flight,
    arch,
    bounce,
    clipped,
    part,
    smooth,
    spring,
    text_areas,
)
from pi_app.display.pictures import cut_out
from pi_app.display.seats import badge, colour_of, fit_name, name_of, worth_showing
from pi_app.display.text.wrapping import Fit, balanced, width_of
from pi_app.model.art import signs
from pi_app.model.art.colours import SEATS, mix
from pi_app.model.art.drawing import BLUE, BROWN, GOLD, NIGHT, WHITE, WOOD, Colour, Picture
from pi_app.model.countdown import Millis
from pi_app.model.views import Moment, Seat

WIN = "win"
# Dark enough for gold letters, even on a ray.
_GROUNDS = {"guess": 0x08362E, "miss": 0x321A5E, "vote": 0x4A1530}
_OTHER_GROUND = 0x122A5C
_MOST_CHIPS = 8
# A long word's letters may be this much too wide, and are then narrowed.
_SQUEEZE = 1.3


def draw_confetti(canvas: Canvas, moment: Moment) -> None:
    flight = motion.confetti(props.scraps(), int(canvas.unit * 4.4), canvas.box)
    canvas.movers.append(Animation(moment.since, [], [flight], text_areas(canvas.marks)))


def draw_moment(canvas: Canvas, moment: Moment, box: Rect) -> None:
    if min(box.size) < 1:
        return
    ground = _GROUNDS.get(moment.name, _OTHER_GROUND)
    canvas.panel(box, ground)
    canvas.marks.append(props.rays(box, mix(ground, WHITE, 0.05)))
    room = inset(box, canvas.gap * 2, canvas.gap / 2)
    builder = _ActBuilder(canvas, moment, box, ground)
    if moment.seats and moment.chips:
        builder.pay_out(room)
    elif moment.seats and moment.name == "vote":
        builder.send_off(room)
    elif moment.picture:
        builder.raise_picture(moment.picture, room)
    else:
        builder.drop_text(room)
    twinkle_area = inset(box, canvas.gap / 2)
    shape = props.question if moment.name == "miss" else props.spark
    shapes = [shape(colour) for colour in (GOLD, WHITE, BLUE, SEATS[6])]
    twinkles = motion.twinkling(shapes, int(canvas.unit * 10), twinkle_area, builder.taken)
    acts = [twinkles, *builder.acts]
    canvas.movers.append(Animation(moment.since, acts, builder.flights, text_areas(canvas.marks)))


class _ActBuilder:
    def __init__(self, canvas: Canvas, moment: Moment, panel: Rect, ground: Colour) -> None:
        self._canvas, self._moment, self._panel, self._ground = canvas, moment, panel, ground
        self.acts: list[Act] = []
        self.flights: list[Flight] = []
        # Every area that words or pictures cover at some time, which the twinkles avoid.
        self.taken: list[Rect] = []

    def drop_text(self, room: Rect, sink: float = 0) -> None:
        """Drops the words in with a bounce.

        Then they hop a little, or with `sink` they move that far down into the room that the chips
        have left.
        """
        fall = min(room.height * 0.1, self._canvas.unit * 7)
        marks = self._text(inset(room, 0, fall / 2).move(0, fall / 2))

        def down(at: Millis) -> float:
            hop = 0 if sink else arch(part(at, 1200, 1000) * 3 % 1) * 0.3
            return sink * smooth(part(at, 1300, 700)) - fall * (bounce(part(at, 0, 900)) + hop)

        self.acts.append(motion.moved(marks, down))
        for box in (Rect(mark.area) for mark in marks):
            self.taken.append(box.move(0, -fall).union(box.move(0, sink)))

    def pay_out(self, room: Rect) -> None:
        canvas, unit = self._canvas, self._canvas.unit
        won = list(zip(self._moment.seats, self._moment.chips, strict=False))
        piles = canvas.piles
        if any(seat.number not in piles for seat, _ in won):
            piles = self._tags(won, room)
        # The chips are lined up in the order of their piles, so that no two paths cross.
        owners = [seat for seat, count in won for _ in range(min(count, _MOST_CHIPS))]
        owners.sort(key=lambda seat: piles[seat.number].x)
        size = int(min(unit * 13, room.height * 0.22, room.width / (len(owners) + 1) / 1.2))
        row = centred(take_bottom(room, size * 1.15), len(owners) * size * 1.2, size)
        self.drop_text(room, sink=size * 0.45)
        self.taken.append(row)
        spark = cut_out(props.spark(GOLD), int(unit * 3.6))
        for index, home in enumerate(grid(row, len(owners), len(owners), 0)):
            chip = cut_out(props.chip(colour_of(owners[index])), size)
            start = 350 + 900 * index // len(owners)
            pile = piles[owners[index].number]
            self.flights.append(motion.flying(chip, spark, home, pile, start, canvas.box))

    def raise_picture(self, picture: Picture, room: Rect) -> None:
        unit, panel, shape = self._canvas.unit, self._panel, picture.width / picture.height
        if room.height > room.width * 0.7:
            place = take_bottom(room, min(room.width / shape, room.height * 0.5, unit * 50))
        else:
            wide = min(min(room.height * 0.9, unit * 42) * shape, room.width * 0.46)
            room = centred(room, wide + unit * 80, room.height)
            place = take_left(room, wide, self._canvas.gap * 3)
        self.drop_text(room)
        tall = min(place.height * 0.9, place.width / shape)
        if not (place := centred(place, tall * shape, tall)):
            return
        image = clear_sprite(picture, *place.size, self._ground)

        def rise(at: Millis) -> Iterator[Mark]:
            down = place.height * 0.4 * spring(part(at, 0, 1300))
            return clipped(image, place.center + Vector2(0, down), panel)

        self.acts.append(rise)
        self.taken.append(place)

    def send_off(self, room: Rect) -> None:
        """The seat's badge bounces out through a door, which shuts behind it."""
        canvas, panel, seats = self._canvas, self._panel, self._moment.seats
        tall = min(room.height * 0.55, canvas.unit * 44, room.width * 0.45)
        floor = centred(take_bottom(room, tall, canvas.gap), tall * 3.4, tall)
        self.drop_text(room)
        self.taken.append(floor.copy())
        frame = take_right(floor, tall * 0.76)
        door = inset(frame, tall * 0.05)
        door.height = frame.bottom - door.top
        canvas.panel(frame, WOOD, tall * 0.03)
        canvas.panel(door, NIGHT, 0)
        size, knob = int(tall * 0.6), int(tall * 0.04)
        badges = [cut_out(props.badge(seat.number, colour_of(seat)), size) for seat in seats]

        def leave(at: Millis) -> Iterator[Mark]:
            for index, image in enumerate(badges):
                done, left = part(at, 400, 1500), floor.left + size * (index + 0.5)
                x = left + (door.centerx - left) * smooth(done)
                y = floor.bottom - size / 2 - arch(done * 3 % 1) * tall * 0.4 * (1 - done * 0.7)
                yield from clipped(_rolled(image, smooth(done)), Vector2(x, y), panel)
            leaf = take_right(door.copy(), door.width * (0.04 + 0.96 * part(at, 2150, 350) ** 2))
            yield Plate(area_of(leaf), BROWN)
            if leaf.width > knob * 4:
                yield Plate((leaf.x + knob, leaf.centery, knob * 2, knob * 2), GOLD, knob)

        self.acts.append(leave)

    def _text(self, room: Rect) -> list[Mark]:
        """The large words in gold under the headline, or else the headline in their place."""
        canvas, moment, unit = self._canvas, self._moment, self._canvas.unit
        small, large = (moment.headline, moment.large) if moment.large else ("", moment.headline)
        strip = Rect(0, 0, room.width, max(room.height * 0.36, min(unit * 5, room.height / 2)))
        above = canvas.fit(small, strip, unit * 7.5, 2)
        strip.height = room.height - above.height
        below = _large(canvas, large, strip, unit * (20 if moment.large else 14))
        room, first = centred(room, room.width, above.height + below.height), len(canvas.marks)
        canvas.lines(above, take_top(room, above.height))
        canvas.lines(below, room, GOLD, role="moment")
        marks, canvas.marks[first:] = canvas.marks[first:], []
        return marks

    def _tags(self, won: list[tuple[Seat, int]], room: Rect) -> dict[int, Rect]:
        """Draws name tags on a screen without a board. Returns where each seat's chips land."""
        canvas, gap = self._canvas, self._canvas.gap
        rows = len(won) if room.height > room.width * 0.7 else 1
        tall = min(canvas.unit * 12, room.height * (0.25 if rows == 1 else 0.36 / rows))
        strip = take_bottom(room, tall * rows + gap / 2, gap / 2)
        take_bottom(strip, gap / 2)
        self.taken.append(strip)
        piles = {}
        cells = grid(strip, len(won), len(won) // rows, gap / 2)
        for (seat, count), cell in zip(won, cells, strict=True):
            cell = centred(cell, tall * (3.2 + width_of(name_of(seat)) * 0.4), tall)
            canvas.panel(cell, NIGHT, tall / 2)
            line = inset(cell, tall * 0.1)
            across = min(line.height, line.width * 0.22)
            badge(canvas, seat, take_left(line, across, gap / 2))
            canvas.text(f"{count:+}", take_right(line, across * 1.2), across * 0.55, GOLD, most=1)
            pile = signs.chips(min(count, signs.STACK), colour_of(seat))
            piles[seat.number] = canvas.picture(pile, take_right(line, across * 0.7))
            found = fit_name(canvas, name_of(seat), line, tall * 0.4)
            if worth_showing(found, seat):
                canvas.lines(found, line, WHITE, "left", "name")
        return piles


def _rolled(image: Surface, turns: float) -> Surface:
    return rotozoom(image, -360 * turns, 1) if turns % 1 else image


def _large(canvas: Canvas, text: str, box: Rect, largest: float) -> Fit:
    """A word too long to be large is narrowed, and then broken into even parts."""
    found = canvas.fit(text, box, largest, 3)
    wide = Rect(0, 0, box.width * _SQUEEZE, box.height)
    if found.capital < canvas.unit * 9:
        found = canvas.fit(text, wide, canvas.unit * 9, 3)
    longest = max(map(len, text.split()), default=0)
    if found.capital < canvas.unit * 6.5 and longest > 12:
        parts = ("-\n".join(textwrap.wrap(word, -(-longest // 2))) for word in text.split())
        broken = canvas.fit(" ".join(parts).replace("--\n", "-\n"), wide, canvas.unit * 9, 4)
        if broken.capital > found.capital * 1.3:
            return broken
    return balanced(found, text)

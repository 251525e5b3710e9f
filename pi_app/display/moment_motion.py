"""How things move in a moment. An act gives its marks for the milliseconds since the start."""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from pygame import Rect, Surface, Vector2
from pygame.transform import rotozoom, smoothscale

from pi_app.display.marks import Mark, Sprite, Text, area_of
from pi_app.display.pictures import cut_out
from pi_app.model.art.drawing import Picture
from pi_app.model.countdown import Millis
from pi_app.model.views import MOMENT

Act = Callable[[Millis], Iterable[Mark]]
# An act that crosses the screen. It is also given the areas of all text, and shrinks to pass them.
Flight = Callable[[Millis, Sequence[Rect]], Iterable[Mark]]

FRAME: Millis = 25
FLIGHT: Millis = 750
_SPARKS: Millis = 450
_TWINKLE: Millis = 1400
# When twinkles and confetti first show.
_APPEAR: Millis = 50
# There are few twinkles, because each is scaled and drawn in every frame, which slows a Pi.
_TWINKLES = 5


class Animation(NamedTuple):
    """The mover that plays the acts. Later acts are drawn over earlier ones."""

    since: Millis
    acts: Sequence[Act]
    flights: Sequence[Flight]
    still_text: list[Rect]

    def marks(self, now: Millis) -> list[Mark]:
        at = min(MOMENT, self._frame(now))
        marks = [mark for act in self.acts for mark in act(at)]
        if not self.flights:
            return marks
        text = self.still_text + text_areas(marks)
        return marks + [mark for flight in self.flights for mark in flight(at, text)]

    def next_due(self, now: Millis) -> Millis | None:
        at = self._frame(now)
        return self.since + at + FRAME if at < MOMENT else None

    def _frame(self, now: Millis) -> Millis:
        return max(0, now - self.since) // FRAME * FRAME


def text_areas(marks: Iterable[Mark]) -> list[Rect]:
    return [Rect(mark.area) for mark in marks if isinstance(mark, Text)]


def _clear_of(text: Sequence[Rect], centre: Vector2, size: float) -> float:
    """The side of the largest square around `centre` that touches no text, up to `size`."""
    x, y = centre
    for index in Rect(x - size / 2 - 2, y - size / 2 - 2, size + 5, size + 5).collidelistall(text):
        left, top, width, height = text[index]
        away = max(left - x, x - left - width, top - y, y - top - height)
        size = min(size, 2 * (away - 1))
    return size if size > 0 else 0


def part(at: float, start: float, length: float) -> float:
    """How much of a stretch of time is over, from 0 to 1."""
    return min(1, max(0, (at - start) / length))


def smooth(done: float) -> float:
    return done * done * (3 - 2 * done)


def arch(done: float) -> float:
    """From 0 up to 1 and down again, as a thrown thing goes."""
    return 4 * done * (1 - done)


def bounce(done: float) -> float:
    """The height of a dropped ball, from 1 to rest."""
    return abs(math.cos(done * math.pi * 3.5)) * (1 - done) ** 2


def spring(done: float) -> float:
    """From 1 to rest, swinging a little past it."""
    return math.cos(done * math.pi * 2.5) * (1 - done) ** 3


def clipped(image: Surface, centre: Vector2, within: Rect) -> Iterator[Mark]:
    """The part of the image that lies inside `within`, as a mark."""
    place = image.get_rect(center=round(centre))
    if seen := place.clip(within):
        shown = image if seen == place else image.subsurface(seen.move(-place.x, -place.y))
        yield Sprite(area_of(seen), shown)


def sized(image: Surface, across: float, down: float) -> Surface:
    return smoothscale(image, (max(0, round(across)), max(0, round(down))))


def moved(marks: Sequence[Mark], down: Callable[[Millis], float]) -> Act:
    def act(at: Millis) -> Iterator[Mark]:
        for mark in marks:
            yield mark._replace(area=area_of(Rect(mark.area).move(0, round(down(at)))))

    return act


def twinkling(shapes: Sequence[Picture], size: int, panel: Rect, taken: Sequence[Rect]) -> Act:
    """Shapes that swell, drift up and fade, in places where they cover nothing else."""
    chance, images = random.Random(1), [cut_out(shape, size) for shape in shapes]
    spots: list[Rect] = []
    for _ in range(150):
        across = size * chance.uniform(0.5, 1)
        x, y = chance.uniform(panel.left, panel.right), chance.uniform(panel.top, panel.bottom)
        spot = Rect(x, y, across, across * 1.7)
        crowded = (
            spot.collidelist(taken) >= 0 or spot.inflate(size, size / 2).collidelist(spots) >= 0
        )
        if len(spots) < _TWINKLES and panel.contains(spot) and not crowded:
            spots.append(spot)

    def act(at: Millis) -> Iterator[Mark]:
        fade = part(at, _APPEAR, 200) - part(at, MOMENT - 200, 200)
        for index, spot in enumerate(spots):
            done = (at / _TWINKLE + index * 0.382) % 1
            across = spot.width * arch(done) * fade
            centre = Vector2(spot.centerx, spot.bottom - spot.width * (0.5 + 0.7 * done))
            yield from clipped(sized(images[index % len(images)], across, across), centre, spot)

    return act


def flying(
    chip: Surface, spark: Surface, home: Rect, pile: Rect, start: Millis, box: Rect
) -> Flight:
    """A chip hops on the spot, spins through the air to a pile, and lands with sparks."""
    first, last = Vector2(home.center), Vector2(pile.center)
    spun = cache(partial(sized, chip))

    def act(at: Millis, text: Sequence[Rect]) -> Iterator[Mark]:
        done = part(at, start, FLIGHT)
        if done < 1:
            hop = arch(part(at, start - 400, 400)) * 0.2 + arch(done) * 0.5
            centre = Vector2(first.lerp(last, smooth(done)).x, first.lerp(last, done**2).y)
            centre.y -= hop * chip.height
            down = chip.height + (min(chip.height, pile.width) - chip.height) * done**2
            down = _clear_of(text, centre, down)
            across = down * max(0.15, abs(math.cos(smooth(done) * math.pi)))
            yield from clipped(spun(round(across), round(down)), centre, box)
        elif (done := part(at, start + FLIGHT, _SPARKS)) < 1:
            image = sized(spark, *Vector2(spark.size) * (1 - done**2))
            reach = Vector2(0, -spark.height * (0.8 + 2 * (1 - (1 - done) ** 3)))
            for angle in (-70, -35, 0, 35, 70):
                centre = last + reach.rotate(angle)
                if _clear_of(text, centre, image.width) == image.width:
                    yield from clipped(image, centre, box)

    return act


def confetti(shapes: Sequence[Picture], size: int, box: Rect) -> Flight:
    """Confetti that is shot from both lower corners, slows, and falls before the moment ends."""
    chance, images = random.Random(2), [cut_out(shape, size) for shape in shapes]
    pieces = [
        (
            images[index % len(images)],
            Vector2(box.bottomleft if chance.random() < 0.5 else box.bottomright),
            Vector2(chance.uniform(0.03, 0.97) * box.w, chance.uniform(-0.2, 0.4) * box.h),
            chance.uniform(0, 600),
            chance.uniform(-700, 700),
        )
        for index in range(48)
    ]

    # The side of the square that holds a piece at any angle.
    widest = size * 1.4 + 4

    # Turning each piece anew in every frame would make the confetti stutter on a Pi.
    @cache
    def turned(image: Surface, degrees: float) -> Surface:
        return rotozoom(image, degrees, 1)

    @cache
    def shrunk(image: Surface, across: float) -> Surface:
        return sized(image, across, across)

    def act(at: Millis, text: Sequence[Rect]) -> Iterator[Mark]:
        for image, corner, peak, start, spin in pieces:
            done = part(at, start, MOMENT - start)
            if at >= _APPEAR and 0 < done < 1:
                centre = corner.lerp(peak, 1 - (1 - done) ** 8)
                centre.x += math.sin(done * 9 + spin) * image.width * done
                centre.y += (box.bottom + image.height - peak.y) * done**2
                # A piece that is near text is not turned, which would make it wider.
                if (room := _clear_of(text, centre, widest)) == widest:
                    piece = turned(image, spin * (done + 1) % 180 // 18 * 18)
                elif room >= size / 4:
                    piece = shrunk(image, min(4, room // (size / 4)) * size / 4)
                else:
                    continue
                yield from clipped(piece, centre, box)

    return act

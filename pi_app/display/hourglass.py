"""The hourglass: flat sand behind a pane whose opening has the shape of the glass.

Only the sand's two surfaces and the falling grains move, so a frame changes few pixels.
"""

import math
from bisect import bisect_left
from itertools import accumulate

import pygame
from pygame import Rect

from pi_app.display.marks import Mark, Plate, Sprite, area_of
from pi_app.display.pictures import mirrored
from pi_app.display.sprites import cached_sprite
from pi_app.model.art.colours import AMBER, mix, rgb
from pi_app.model.art.drawing import BROWN, GOLD, WHITE, WOOD, Colour
from pi_app.model.countdown import Countdown, Millis

# Width over height.
SHAPE = 0.62
FRAME_MS = 50
_AIR = 0x1F2B4D
_GLASS = 0xA9C4E8
# As parts of the height: a wooden end, and the slope of the sand from its middle to the glass.
_END, _HEAP, _DIP = 0.065, 0.085, 0.035
# The glass's greatest radius as a part of the width, and how much of a bulb the sand fills.
_BULGE, _FILL = 0.365, 0.74
_STEPS = 64
_BANDS = 10
_GRAIN_PITCH = 5


def _radius(along: float) -> float:
    """A bulb's radius as a fraction of its greatest.

    `along` is 0 at the neck and 1 at the wooden end.
    """
    if along > 0.72:
        return 1 - 0.13 * ((along - 0.72) / 0.28) ** 2
    return 0.055 + 0.945 * float(((1 - math.cos(math.pi * along / 0.72)) / 2) ** 0.72)


_AREA_UP_TO_STEP = [0.0, *accumulate(_radius((i + 0.5) / _STEPS) for i in range(_STEPS))]


def _level(part: float) -> float:
    """How far from the neck the sand reaches when it covers this fraction of a bulb's area."""
    amount = part * _AREA_UP_TO_STEP[-1]
    step = min(_STEPS, max(1, bisect_left(_AREA_UP_TO_STEP, amount)))
    below, above = _AREA_UP_TO_STEP[step - 1 : step + 1]
    return (step - (above - amount) / (above - below)) / _STEPS


@cached_sprite
def _pane(width: int, height: int, ground: Colour) -> pygame.Surface:
    times = 2 if height > 360 else 4
    w, h = width * times, height * times
    sheet = pygame.Surface((w // 2, h // 2), pygame.SRCALPHA)
    sheet.fill(rgb(ground))
    end, wall = h * _END, h * 0.009
    edge = [
        pygame.Vector2(w / 2 - w * _BULGE * _radius(i / 48), h / 2 - (h / 2 - end) * i / 48)
        for i in range(49)
    ]

    def within(depth: float) -> list[pygame.Vector2]:
        sides = zip(
            edge, [edge[0] + pygame.Vector2(0, 1), *edge], [*edge[1:], edge[-1]], strict=False
        )
        return [p + (after - before).normalize().rotate(90) * depth for p, before, after in sides]

    middle = [pygame.Vector2(w / 2, end), pygame.Vector2(w / 2, h / 2)]
    pygame.draw.polygon(sheet, rgb(_GLASS), within(-wall) + middle)
    pygame.draw.polygon(sheet, (*rgb(_GLASS), 0), edge + middle)
    pygame.draw.rect(sheet, rgb(BROWN), (w * 0.04, end / 2, w * 0.036, h))
    for y in (end * 1.25, h / 2):
        knob = Rect(0, 0, w * 0.066, end * 0.5).move_to(center=(w * 0.058, y))
        pygame.draw.rect(sheet, rgb(mix(BROWN, WOOD, 0.4)), knob, border_radius=int(end))
    pygame.draw.rect(sheet, rgb(BROWN), (w * 0.02, end * 0.4, w, end * 0.66), 0, int(end * 0.25))
    pygame.draw.rect(sheet, rgb(WOOD), (0, 0, w, end * 0.72), 0, int(end * 0.36))
    size = width // 2, height // 2
    pane = mirrored(pygame.transform.smoothscale(sheet, size))
    # The light comes from the left, so only that side gleams.
    outer, inner = within(wall * 2)[18:45], within(wall * 3.8)[18:45]
    swell = [
        a.lerp(b, math.sin(math.pi * i / len(outer)))
        for i, (a, b) in enumerate(zip(outer, inner, strict=True))
    ]
    gleam = pygame.Surface((w // 2, h // 2), pygame.SRCALPHA)
    gleam.fill((*rgb(WHITE), 0))
    pygame.draw.polygon(gleam, (*rgb(WHITE), 130), outer + swell[::-1])
    gleam = pygame.transform.smoothscale(gleam, size)
    pane.blit(gleam)
    pane.blit(pygame.transform.flip(gleam, False, True), (0, height // 2))
    return pane


@cached_sprite
def _slope(width: int, height: int, heap: bool) -> pygame.Surface:
    """The sand's surface: a heap below, a hollow above."""
    w, h = width * 2, height * 4
    sheet = pygame.Surface((w, h), depth=32)
    sheet.fill(rgb(_AIR))
    drops = [(math.hypot(i / 20 - 1, 0.12) - 0.12) / 0.89 for i in range(41)]
    line = [(w * i / 40, h * (drop if heap else 1 - drop)) for i, drop in enumerate(drops)]
    pygame.draw.polygon(sheet, rgb(GOLD), [*line, (w, h), (0, h)])
    return pygame.transform.smoothscale(sheet, (width, height))


@cached_sprite
def _grains(width: int, height: int) -> pygame.Surface:
    strip = pygame.Surface((width, height + width * _GRAIN_PITCH), depth=32)
    strip.fill(rgb(mix(_AIR, AMBER, 0.6)))
    for y in range(0, strip.get_height(), width * _GRAIN_PITCH):
        strip.fill(rgb(GOLD), (0, y, width, width * 3))
    return strip


class Hourglass:
    """The glass and the sand at rest, which moves a pixel or so at a time."""

    def __init__(self, clock: Countdown, box: Rect, ground: Colour) -> None:
        self.clock = clock
        self.box = box = Rect(box.x, box.y, box.width // 2 * 2, box.height // 2 * 2)
        self._glass = box.inflate(
            -int(box.width * (1 - 2 * _BULGE)) + 4, -int(box.height * _END) * 2
        )
        self._pane = Sprite(area_of(box), _pane(box.width, box.height, ground))
        self._step = max(1, clock.total * 2 // self._glass.height // FRAME_MS) * FRAME_MS
        # The top of the heap as last drawn, where the stream ends.
        self.peak = self._glass.bottom

    def _step_at(self, left: Millis) -> Millis:
        # The last of the sand sinks quickly through the narrow neck.
        return self._step if left > self._step * 12 else FRAME_MS

    def next_due(self, now: Millis) -> Millis | None:
        left = self.clock.left_at(now)
        step = self._step_at(left)
        return now + (left % step or step) if self.clock.running and left else None

    def marks(self, now: Millis) -> list[Mark]:
        left = self.clock.left_at(now)
        part = min(1, (left + -left % self._step_at(left)) / max(1, self.clock.total))
        glass, neck = self._glass, self.box.centery
        bulb = glass.height / 2
        dip, heap = (max(1, int(self.box.height * slope)) for slope in (_DIP, _HEAP))
        marks: list[Mark] = [Plate(area_of(glass), _AIR)]
        if part:
            top = round(neck - bulb * _level(part * _FILL)) - dip
            marks += self._sand(top, dip, neck, is_heap=False)
        # The heap starts as a point under the floor, and its foot rises once it has spread.
        fallen = bulb * (1 - _level(1 - (1 - part) * _FILL))
        self.peak = round(glass.bottom - fallen - min(heap * 0.55, fallen * 2))
        return [*marks, *self._sand(self.peak, heap, glass.bottom, is_heap=True), self._pane]

    def _sand(self, top: int, slope: int, floor: int, is_heap: bool) -> list[Mark]:
        glass = self._glass
        shown = min(slope, floor - top)
        if shown <= 0:
            return []
        image = _slope(glass.width, slope, is_heap)
        marks: list[Mark] = [Sprite((glass.x, top, glass.width, shown), image)]
        # The sand is drawn in bands, so that a change of level repaints only one of them.
        band = max(1, glass.height // 2 // _BANDS)
        for bottom in range(floor, top + slope, -band):
            tall = min(band, bottom - top - slope)
            marks.append(Plate((glass.x, bottom - tall, glass.width, tall), GOLD))
        return marks


class Stream:
    """The falling grains.

    Among the movers it must come after its hourglass, which works out where the stream ends.
    """

    def __init__(self, glass: Hourglass) -> None:
        self._glass, box = glass, glass.box
        self._width = max(2, box.width // 120 * 2)
        self._x, self._neck = box.centerx - self._width // 2, box.centery
        self._floor = int(box.bottom - box.height * _END * 1.06)
        self._image = _grains(self._width, box.height // 2)

    def next_due(self, now: Millis) -> Millis | None:
        left = self._glass.clock.left_at(now)
        return now + (left % FRAME_MS or FRAME_MS) if left else None

    def marks(self, now: Millis) -> list[Mark]:
        frames_left = -(-self._glass.clock.left_at(now) // FRAME_MS)
        if not frames_left:
            return []
        length = min(self._glass.peak + self._width // 2, self._floor) - self._neck
        area = self._x, self._neck, self._width, length
        return [Sprite(area, self._image, frames_left % _GRAIN_PITCH * self._width)]

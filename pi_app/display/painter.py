"""Paints a `Screen`, touching only the pixels that differ from the frame before.

A Pi cannot paint a whole large screen for each frame, so the sand and the moments would stutter.
"""

from typing import NamedTuple

import pygame
from pygame import Rect

from pi_app.display.canvas import Canvas
from pi_app.display.layout import lay_out
from pi_app.display.marks import Mark, Mover
from pi_app.model.art.colours import FLASH
from pi_app.model.art.drawing import NIGHT, Colour
from pi_app.model.countdown import Millis
from pi_app.model.views import Choice, Hint, Screen

# The ground is light for this long and dark for as long, which is well under three flashes a
# second.
FLASH_MS = 400
_DIMMED = (56, 56, 56)
# With more than _MOST_RECTS separate changes, one rectangle round them all is cheaper to paint,
# unless it has more than _PIXELS_A_RECT pixels for each change. Without this, a frame of
# confetti takes twice as long to show, and stutters on a Pi.
_MOST_RECTS, _PIXELS_A_RECT = 12, 20_000
# On a screen of up to this many pixels, a moment is painted over a saved copy of all that stands
# still. Without that copy, a moment on a slow Pi loses frames.
_BACKDROP_PIXELS = 620_000


class Frame(NamedTuple):
    # Empty when the surface is as it was.
    dirty: list[Rect]
    # When to paint the same screen again; None when nothing on it moves.
    next_due: Millis | None


class _Layer:
    """A mover's marks, which stay the same until it is next due."""

    def __init__(self, mover: Mover, now: Millis) -> None:
        self._mover = mover
        self.move(now)

    def move(self, now: Millis) -> None:
        self.marks = self._mover.marks(now)
        self.due = self._mover.next_due(now)


class Painter:
    def __init__(self) -> None:
        self._surface: pygame.Surface | None = None
        self._screen = Screen()
        self._lit = False
        self._now: Millis = 0
        self._canvas = Canvas((0, 0))
        self._still_areas: list[Rect] = []
        self._layers: list[_Layer] = []
        self._backdrop: pygame.Surface | None = None

    @property
    def marks(self) -> list[Mark]:
        """What is on the surface, from the bottom up."""
        return self._canvas.marks + [mark for layer in self._layers for mark in layer.marks]

    @property
    def targets(self) -> list[tuple[Rect, Choice | Hint]]:
        return self._canvas.targets

    def forget(self) -> None:
        """Paint everything next time, for when something else has touched the surface."""
        self._surface = None

    def target_at(self, pos: tuple[float, float]) -> Choice | Hint | None:
        return next((what for box, what in self._canvas.targets if box.collidepoint(pos)), None)

    def paint(self, surface: pygame.Surface, screen: Screen, now: Millis) -> Frame:
        lit, due = _flash(screen, now)
        same_surface = surface is self._surface and surface.size == self._canvas.box.size
        if same_surface and (screen, lit) == (self._screen, self._lit) and now >= self._now:
            changed = self._move(surface, now)
        else:
            before = self.marks
            self._lay_out(screen, surface.size, FLASH if lit else NIGHT, now)
            comparable = same_surface and screen.dimmed == self._screen.dimmed
            changed = _differences(before, self.marks) if comparable else [surface.get_rect()]
        self._surface, self._screen, self._lit, self._now = surface, screen, lit, now
        dues = [at for at in (due, *(layer.due for layer in self._layers)) if at is not None]
        return Frame(self._repaint(surface, changed), min(dues, default=None))

    def _lay_out(self, screen: Screen, size: tuple[int, int], ground: Colour, now: Millis) -> None:
        self._canvas, self._backdrop = lay_out(screen, size, ground), None
        self._still_areas = [Rect(mark.area) for mark in self._canvas.marks]
        self._layers = [_Layer(mover, now) for mover in self._canvas.movers]

    def _move(self, surface: pygame.Surface, now: Millis) -> list[Rect]:
        """Moves whatever is due, and returns the areas that change."""
        small = surface.width * surface.height <= _BACKDROP_PIXELS
        if self._screen.moment and small and not self._backdrop:
            self._backdrop = surface.copy()
            for mark in self._canvas.marks:
                mark.draw(self._backdrop)
        changed: list[Rect] = []
        for layer in self._layers:
            if layer.due is not None and now >= layer.due:
                before = layer.marks
                layer.move(now)
                changed += _differences(before, layer.marks)
        return changed

    def _repaint(self, surface: pygame.Surface, changed: list[Rect]) -> list[Rect]:
        if self._backdrop and len(changed) > 4 * _MOST_RECTS:
            changed = [changed[0].unionall(changed)]
        dirty = _merged([box.clip(surface.get_rect()) for box in changed])
        moving = [mark for layer in self._layers for mark in layer.marks]
        moving_areas = [mark.area for mark in moving]
        for box in dirty:
            surface.set_clip(box)
            if self._backdrop:
                surface.blit(self._backdrop, box, box)
            else:
                for index in box.collidelistall(self._still_areas):
                    self._canvas.marks[index].draw(surface)
            for index in box.collidelistall(moving_areas):
                moving[index].draw(surface)
            if self._screen.dimmed:
                surface.fill(_DIMMED, box, pygame.BLEND_RGB_MULT)
        surface.set_clip(None)
        return dirty


def _differences(before: list[Mark], after: list[Mark]) -> list[Rect]:
    return [Rect(mark.area) for mark in set(before).symmetric_difference(after)]


def _flash(screen: Screen, now: Millis) -> tuple[bool, Millis | None]:
    """Whether the ground is light now, and when that changes."""
    if screen.flashing_since is None:
        return False, None
    beat = max(0, now - screen.flashing_since) // FLASH_MS
    return beat % 2 == 1, screen.flashing_since + (beat + 1) * FLASH_MS


def _merged(boxes: list[Rect]) -> list[Rect]:
    """Rectangles that cover the boxes and do not overlap."""
    merged: list[Rect] = []
    for box in sorted(filter(None, boxes), key=tuple):
        while (index := box.collidelist(merged)) >= 0:
            box = box.union(merged.pop(index))
        merged.append(box)
    if len(merged) <= _MOST_RECTS:
        return merged
    whole = merged[0].unionall(merged)
    return merged if whole.width * whole.height > len(merged) * _PIXELS_A_RECT else [whole]

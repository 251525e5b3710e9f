"""Paints a `Screen`, touching only the pixels that differ from the frame before."""

from typing import NamedTuple

import pygame
from pygame import Rect

from pi_app.core.drawing import NIGHT
from pi_app.core.events import Millis
from pi_app.core.views import Choice, Hint, Screen
from pi_app.display.canvas import Canvas
from pi_app.display.colours import FLASH
from pi_app.display.layout import lay_out
from pi_app.display.marks import Mark

# Light for this long, then dark for as long: well under three flashes a second.
FLASH_MS = 400
_DIMMED = (56, 56, 56)
# Past this many separate changes, one rectangle round them all is cheaper.
_MOST_RECTS = 12


class Frame(NamedTuple):
    # Empty when the surface is as it was.
    dirty: list[Rect]
    # When to paint the same screen again; None when nothing on it moves.
    next_due: Millis | None


class Painter:
    def __init__(self) -> None:
        # What is on the surface, from the bottom up.
        self.marks: list[Mark] = []
        self._surface: pygame.Surface | None = None
        self._laid_out: tuple[Screen, tuple[int, int], bool] | None = None
        self._canvas = Canvas((0, 0))
        self._dimmed = False

    def forget(self) -> None:
        """Paint everything next time, for when something else has touched the surface."""
        self._surface = None

    def target_at(self, pos: tuple[float, float]) -> Choice | Hint | None:
        return next((what for box, what in self._canvas.targets if box.collidepoint(pos)), None)

    def paint(self, surface: pygame.Surface, screen: Screen, now: Millis) -> Frame:
        lit, flash_due = _flash(screen, now)
        wanted = screen, surface.get_size(), lit
        if wanted != self._laid_out:
            self._canvas = lay_out(screen, surface.get_size(), FLASH if lit else NIGHT)
            self._laid_out = wanted
        movers = self._canvas.movers
        marks = self._canvas.marks + [mark for mover in movers for mark in mover.marks(now)]
        if surface is not self._surface or screen.dimmed != self._dimmed:
            dirty = [surface.get_rect()]
        else:
            changed = set(marks).symmetric_difference(self.marks)
            dirty = _merged([Rect(mark.area).clip(surface.get_rect()) for mark in changed])
        self._surface, self._dimmed, self.marks = surface, screen.dimmed, marks
        for box in dirty:
            self._repaint(surface, box)
        dues = [flash_due, *(mover.next_due(now) for mover in movers)]
        return Frame(dirty, min((due for due in dues if due is not None), default=None))

    def _repaint(self, surface: pygame.Surface, box: Rect) -> None:
        surface.set_clip(box)
        for index in box.collidelistall([mark.area for mark in self.marks]):
            self.marks[index].draw(surface)
        if self._dimmed:
            surface.fill(_DIMMED, box, pygame.BLEND_RGB_MULT)
        surface.set_clip(None)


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
    return merged if len(merged) <= _MOST_RECTS else [merged[0].unionall(merged)]

"""One store for everything drawn ahead, bounded by bytes since sprites differ so much in size."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

import pygame

BUDGET = 5_000_000
# A surface's own structures, and the palette of a piece of text.
_OVERHEAD = 2500

P = ParamSpec("P")


def _weight(sprite: pygame.Surface) -> int:
    return sprite.get_pitch() * sprite.get_height() + _OVERHEAD


class Store:
    def __init__(self) -> None:
        self.sprites: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._bytes = 0

    def keep(self, draw: Callable[P, pygame.Surface]) -> Callable[P, pygame.Surface]:
        """Remember what a function draws. Callers share the result and must not change it."""

        @wraps(draw)
        def kept(*args: P.args, **kwargs: P.kwargs) -> pygame.Surface:
            key = (draw, args, *kwargs.items())
            sprite = self.sprites.get(key)
            if sprite is not None:
                self.sprites.move_to_end(key)
                return sprite
            sprite = self.sprites[key] = draw(*args, **kwargs)
            self._bytes += _weight(sprite)
            while self._bytes > BUDGET and len(self.sprites) > 1:
                self._bytes -= _weight(self.sprites.popitem(last=False)[1])
            return sprite

        return kept


STORE = Store()
kept = STORE.keep

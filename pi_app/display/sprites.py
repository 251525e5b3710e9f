"""One store for everything drawn ahead, bounded by bytes since sprites differ so much in size."""

import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec
from weakref import WeakValueDictionary

import pygame

BUDGET = 4_500_000
PACKED_BUDGET = 1_000_000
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


class Attic:
    """Pictures are slow to draw and too large to keep, but their flat colours pack very small."""

    def __init__(self) -> None:
        self.packed: OrderedDict[Hashable, bytes] = OrderedDict()
        self._new: WeakValueDictionary[Hashable, pygame.Surface] = WeakValueDictionary()

    def note(self, key: Hashable, sprite: pygame.Surface) -> pygame.Surface:
        self._new[key] = sprite
        return sprite

    def unpack(self, key: Hashable, size: tuple[int, int]) -> pygame.Surface | None:
        if key not in self.packed:
            return None
        self.packed.move_to_end(key)
        sprite = pygame.Surface(size, depth=32)
        sprite.get_buffer().write(zlib.decompress(self.packed[key]))
        return sprite

    def pack_one(self) -> bool:
        """For a moment with nothing else to do. Whether there was anything to pack."""
        try:
            key, sprite = self._new.popitem()
        except KeyError:
            return False
        self.packed[key] = zlib.compress(sprite.get_buffer().raw, 1)
        while sum(map(len, self.packed.values())) > PACKED_BUDGET:
            self.packed.popitem(last=False)
        return True


STORE, ATTIC = Store(), Attic()
kept = STORE.keep

"""One store for everything drawn ahead, bounded by bytes since sprites differ so much in size."""

import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from itertools import chain
from typing import ParamSpec, cast
from weakref import WeakValueDictionary

import pygame

BUDGET = 3_500_000
PACKED_BUDGET = 700_000
# Packed in strips, so that no second copy of a whole picture is ever needed.
_STRIP = 100_000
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
        self.packed: OrderedDict[Hashable, list[bytes]] = OrderedDict()
        self._new: WeakValueDictionary[Hashable, pygame.Surface] = WeakValueDictionary()

    def note(self, key: Hashable, sprite: pygame.Surface) -> pygame.Surface:
        self._new[key] = sprite
        return sprite

    def unpack(self, key: Hashable, size: tuple[int, int]) -> pygame.Surface | None:
        if key not in self.packed:
            return None
        self.packed.move_to_end(key)
        sprite = pygame.Surface(size, depth=32)
        pixels = sprite.get_buffer()
        for index, strip in enumerate(self.packed[key]):
            pixels.write(zlib.decompress(strip, bufsize=_STRIP), index * _STRIP)
        return sprite

    def pack_one(self) -> bool:
        """For a moment with nothing else to do. Whether there was anything to pack."""
        try:
            key, sprite = self._new.popitem()
        except KeyError:
            return False
        with memoryview(cast("bytes", sprite.get_buffer())) as pixels:
            starts = range(0, len(pixels), _STRIP)
            self.packed[key] = [zlib.compress(pixels[at : at + _STRIP], 1) for at in starts]
        while sum(map(len, chain(*self.packed.values()))) > PACKED_BUDGET:
            self.packed.popitem(last=False)
        return True


STORE, ATTIC = Store(), Attic()
kept = STORE.keep

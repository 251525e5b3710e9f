"""The caches for everything drawn ahead, bounded by bytes since sprites differ so much in size."""

import zlib
from collections.abc import Callable, Hashable
from typing import ParamSpec, cast
from weakref import WeakValueDictionary

import pygame
from cachetools import LRUCache, cached

BUDGET = 2_500_000
PACKED_BUDGET = 700_000
# Pictures are packed in strips of this many bytes, so that no second copy of a whole one is needed.
_STRIP = 100_000
# The bytes that a sprite takes beside its pixels: SDL's structures, and a text's palette.
_OVERHEAD = 2500

P = ParamSpec("P")


def _weight(sprite: pygame.Surface) -> int:
    """A sprite larger than the budget is still kept, alone, or every frame would draw it again."""
    return min(BUDGET, sprite.get_pitch() * sprite.get_height() + _OVERHEAD)


def _packed_weight(strips: list[bytes]) -> int:
    return min(PACKED_BUDGET, sum(map(len, strips)))


class KeptSprites:
    def __init__(self) -> None:
        self.sprites: LRUCache[Hashable, pygame.Surface] = LRUCache(BUDGET, _weight)
        # Sprites on the screen are in memory anyway, so they are found here even after the cache
        # has dropped them.
        self.in_use: WeakValueDictionary[Hashable, pygame.Surface] = WeakValueDictionary()

    def make_room(self, weight: int) -> None:
        """Drops old sprites before a large one is made, so that it can reuse their memory."""
        while self.sprites and self.sprites.currsize + weight > BUDGET:
            self.sprites.popitem()

    def keep(self, draw: Callable[P, pygame.Surface]) -> Callable[P, pygame.Surface]:
        """Remember what a function draws. Callers share the result and must not change it."""

        def key(*args: Hashable, **named: Hashable) -> Hashable:
            return draw, args, *named.items()

        return cached(self.sprites, key)(cached(self.in_use, key)(draw))


class SpriteCache:
    """Pictures are slow to draw and too large to keep, but their flat colours pack very small."""

    def __init__(self) -> None:
        self.packed: LRUCache[Hashable, list[bytes]] = LRUCache(PACKED_BUDGET, _packed_weight)
        self.to_draw: list[Callable[[], object]] = []
        self._new: WeakValueDictionary[Hashable, pygame.Surface] = WeakValueDictionary()

    def note(self, key: Hashable, sprite: pygame.Surface) -> pygame.Surface:
        self._new[key] = sprite
        return sprite

    def unpack(self, key: Hashable, size: tuple[int, int]) -> pygame.Surface | None:
        if key not in self.packed:
            return None
        sprite = pygame.Surface(size, depth=32)
        pixels = sprite.get_buffer()
        for index, strip in enumerate(self.packed[key]):
            pixels.write(zlib.decompress(strip, bufsize=_STRIP), index * _STRIP)
        return sprite

    def pack_one(self) -> bool:
        """Packs one new picture, and returns whether there was any. Call it when idle."""
        try:
            key, sprite = self._new.popitem()
        except KeyError:
            return False
        self.pack(key, sprite)
        return True

    def work_ahead(self) -> bool:
        """Packs or draws one picture, and returns whether there was any."""
        if self.pack_one():
            return True
        if any_left := bool(self.to_draw):
            self.to_draw.pop(0)()
        return any_left

    def pack(self, key: Hashable, sprite: pygame.Surface) -> None:
        with memoryview(cast("bytes", sprite.get_buffer())) as pixels:
            starts = range(0, len(pixels), _STRIP)
            self.packed[key] = [zlib.compress(pixels[at : at + _STRIP], 1) for at in starts]


KEPT, PACKED = KeptSprites(), SpriteCache()
kept = KEPT.keep

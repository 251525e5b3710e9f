"""One cache for all sprites. It is bounded by bytes, since sprites differ so much in size."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import ParamSpec

import pygame
from cachetools import LRUCache, cached
from cachetools.keys import hashkey

P = ParamSpec("P")

# The bytes that a sprite takes beside its pixels: SDL's structures, and a text's palette.
_OVERHEAD = 2500

CACHE: LRUCache[Hashable, pygame.Surface] = LRUCache(
    12_000_000, lambda sprite: sprite.get_pitch() * sprite.get_height() + _OVERHEAD
)


def cached_sprite(draw: Callable[P, pygame.Surface]) -> Callable[P, pygame.Surface]:
    """Remembers what a function draws. Callers share the result and must not change it."""
    return cached(CACHE, partial(hashkey, draw))(draw)

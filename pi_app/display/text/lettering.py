"""Text as sprites. Sizes are the height of a capital letter, in pixels.

A sprite has one byte a pixel and a palette from its ground to its ink: a quarter of the memory of
a transparent one, and three times as quick to draw.
"""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from pi_app.display.sprites import cached_sprite
from pi_app.display.text.fonts import BOLD, RULER_SIZE, Face, font_at, runs
from pi_app.model.art.colours import rgb
from pi_app.model.art.drawing import Colour

# Fira Sans, as parts of its em.
_CAPITAL, _ASCENT, _DESCENT = 0.69, 0.935, 0.265
_SHORTEST_DIGIT = 0.665
# The height of a line with room for accents and tails, as a multiple of a capital's height.
LINE = (_ASCENT + _DESCENT) / _CAPITAL
# The width of a digit's cell and the height of its sprite, as multiples of the digit's height.
DIGIT_WIDTH, DIGIT_HEIGHT = 0.86, 1.1
_INK, _PAPER = 0xFFFFFF, 0


@lru_cache(2048)
def span(text: str) -> float:
    """The width of clean text, as a multiple of a capital's height."""
    width = sum(font_at(face, RULER_SIZE).size(part)[0] for face, part in runs(text))
    return width / (RULER_SIZE * _CAPITAL)


def _render(
    face: Face, size: int, text: str, colour: Colour = _INK, ground: Colour = _PAPER
) -> pygame.Surface:
    font = font_at(face, size)
    try:
        return font.render(text, True, rgb(colour), rgb(ground))
    except pygame.error:
        # The library refuses to draw text of no width, such as an accent by itself.
        return _tinted(pygame.Surface((1, font.get_height()), depth=8), colour, ground)


@lru_cache(32)
def _palette(colour: Colour, ground: Colour) -> list[tuple[int, int, int]]:
    (r, g, b), (to_r, to_g, to_b) = rgb(ground), rgb(colour)
    return [
        (r + (to_r - r) * i // 255, g + (to_g - g) * i // 255, b + (to_b - b) * i // 255)
        for i in range(256)
    ]


def _tinted(sprite: pygame.Surface, colour: Colour, ground: Colour) -> pygame.Surface:
    sprite.set_palette(_palette(colour, ground))
    return sprite


def _resized(sprite: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """Scale text smoothly, and return it at one byte a pixel, without its colours."""
    if sprite.get_bitsize() == 8:
        _tinted(sprite, _INK, _PAPER)
    deep = pygame.Surface(sprite.get_size(), depth=32)
    deep.blit(sprite, (0, 0))
    if size != deep.get_size():
        deep = pygame.transform.smoothscale(deep, size)
    # Whatever the byte order, the second byte of a pixel is a colour.
    return pygame.image.frombytes(deep.get_buffer().raw[1::4], size, "P")


def _mixed(stretches: Sequence[tuple[Face, str]], size: int, height: int) -> pygame.Surface:
    """Several fonts on one baseline. Letters taller than the line are moved or shrunk into it."""
    parts = [
        (_render(face, size, part), font_at(face, size).get_ascent()) for face, part in stretches
    ]
    sheet = pygame.Surface((sum(part.get_width() for part, _ in parts), height * 3), depth=32)
    x = 0
    for part, ascent in parts:
        sheet.blit(part, (x, height + round(size * _ASCENT) - ascent))
        x += part.get_width()
    sheet.set_colorkey(_PAPER)
    ink = sheet.get_bounding_rect()
    sheet.set_colorkey(None)
    top = min(max(height, ink.bottom - height), ink.top) if ink else height
    return sheet.subsurface(0, top, x, max(height, ink.height))


def _trimmed(sprite: pygame.Surface, height: int) -> pygame.Surface | None:
    """Rounding can make a line a little too tall. None if trimming it would lose ink."""
    spare, width = sprite.get_height() - height, sprite.get_width()
    if spare <= 0:
        return sprite
    sprite.set_colorkey(0)
    if spare > 2 or sprite.subsurface(0, height, width, spare).get_bounding_rect():
        return None
    return sprite.subsurface(0, 0, width, height).copy()


@cached_sprite
def text_sprite(
    text: str, capital: int, widest: int, colour: Colour, ground: Colour
) -> pygame.Surface:
    """A line of clean text, narrowed if it is wider than `widest`."""
    size = max(1, int(capital / _CAPITAL))
    height = max(1, int(capital * LINE))
    parts = runs(text) or ((BOLD, " "),)
    sprite = None
    if [face for face, _ in parts] == [BOLD]:
        sprite = _trimmed(_render(BOLD, size, parts[0][1], colour, ground), height)
    if sprite is None:
        sprite = _mixed(parts, size, height)
    if sprite.get_width() > widest or sprite.get_bitsize() != 8:
        narrowed = _resized(sprite, (max(1, min(widest, sprite.get_width())), height))
        sprite = _tinted(narrowed, colour, ground)
    sprite.set_colorkey(0)
    return sprite


@cached_sprite
def digits_sprite(
    text: str, height: int, widest: int, colour: Colour, ground: Colour
) -> pygame.Surface:
    """Digits whose ink is at least `height` tall, without a line's room above and below."""
    size = int(height / _SHORTEST_DIGIT) + 1
    sprite = _render(BOLD, size, text, colour, ground)
    tall = min(sprite.get_height(), int(height * DIGIT_HEIGHT) + 1)
    bottom = font_at(BOLD, size).get_ascent() + round(size * 0.02)
    area = pygame.Rect(0, bottom - tall, sprite.get_width(), tall).clamp(sprite.get_rect())
    sprite = sprite.subsurface(area).copy()
    if area.width > widest:
        sprite = _tinted(_resized(sprite, (max(1, widest), tall)), colour, ground)
    sprite.set_colorkey(0)
    return sprite

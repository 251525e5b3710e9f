"""Draws a `Picture` with smooth edges."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise, zip_longest
from typing import assert_never

import pygame
from pygame import Vector2
from pygame.typing import RectLike

from pi_app.display.sprites import cached_sprite
from pi_app.display.text.fonts import clean
from pi_app.display.text.lettering import text_sprite
from pi_app.model.art.colours import legible, rgb, seat_colour
from pi_app.model.art.drawing import (
    NIGHT,
    Badge,
    Block,
    Colour,
    Label,
    Oval,
    Picture,
    Point,
    Polygon,
    Shape,
    Stroke,
)
from pi_app.model.art.sketch import oval_arc
from pi_app.paths import ASSETS

# Pictures up to these areas are drawn four times or twice as large and scaled down (other factors
# shift the colours). That would take too long for larger ones, so each of their shapes gets an
# antialiased outline instead.
_TINY, _SMALL = 70 * 70, 160_000
# The cosine of the sharpest bend that needs no round joint.
_GENTLE = 0.85
# The height of a capital letter, as a share of its line.
_CAP_HEIGHT = 0.72
# The share of a picture's shorter side that its emoji takes.
_EMOJI_SHARE = 0.94


def fill(surface: pygame.Surface, colour: Colour, area: RectLike) -> None:
    """Fills a rectangle as a polygon.

    SDL's own fill bypasses the processor's cache, and so takes three times as long for a tile.
    With it a player would wait longer for each new screen, and moments would stutter on a Pi.
    """
    if box := surface.get_clip().clip(area):
        left, top, right, bottom = box.left, box.top, box.right - 1, box.bottom - 1
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        pygame.draw.polygon(surface, rgb(colour), corners)


class _Pen:
    def __init__(self, sheet: pygame.Surface, scale: float, antialias: bool) -> None:
        self._sheet = sheet
        self._scale = scale
        self._antialias = antialias

    def draw(self, picture: Picture) -> None:
        for shape in picture.shapes:
            self._shape(shape)
        if picture.emoji:
            self._emoji(picture)

    def _emoji(self, picture: Picture) -> None:
        size = Vector2(picture.width, picture.height) * self._scale
        side = max(1, round(min(size) * _EMOJI_SHARE))
        # A damaged file leaves the card empty, and the word beside it can still be read out.
        with suppress(OSError, pygame.error):
            image = pygame.image.load_sized_svg(ASSETS / f"emoji/{picture.emoji}.svg", (side, side))
            self._sheet.blit(image, image.get_rect(center=size / 2))

    def _shape(self, shape: Shape) -> None:
        k = self._scale
        match shape:
            case Polygon(points, colour):
                self._fill([(x * k, y * k) for x, y in points], colour)
            case Oval(x, y, across, down, colour):
                self._oval(x * k, y * k, across * k, down * k, colour)
            case Block(x, y, width, height, colour, rounding):
                box = pygame.Rect(round(x * k), round(y * k), round(width * k), round(height * k))
                self._block(box, round(min(rounding, width / 2, height / 2) * k), colour)
            case Stroke(points, width, colour):
                self._stroke([(x * k, y * k) for x, y in points], width * k / 2, colour)
            case Label(x, y, text, height, colour):
                self._label(x * k, y * k, text, height * k * _CAP_HEIGHT, colour)
            case Badge(x, y, radius, seat):
                self._oval(x * k, y * k, radius * k, radius * k, seat_colour(seat))
                self._label(x * k, y * k, str(seat), radius * k * 1.1, NIGHT)
            case _:
                assert_never(shape)

    def _fill(self, points: Sequence[Point], colour: Colour) -> None:
        if len(points) < 3:
            return
        if self._antialias:
            points = [(round(x), round(y)) for x, y in points]
            pygame.draw.aalines(self._sheet, rgb(colour), True, points)
        pygame.draw.polygon(self._sheet, rgb(colour), points)

    def _oval(self, x: float, y: float, across: float, down: float, colour: Colour) -> None:
        if not self._antialias:
            box = round(x - across), round(y - down), round(2 * across), round(2 * down)
            pygame.draw.ellipse(self._sheet, rgb(colour), box)
        elif across == down:
            pygame.draw.aacircle(self._sheet, rgb(colour), (round(x), round(y)), round(across))
        else:
            self._fill(oval_arc(x, y, across, down, 0, 1), colour)

    def _block(self, box: pygame.Rect, radius: int, colour: Colour) -> None:
        if self._antialias and radius > 1:
            # A smooth disc is one pixel more than twice its radius across.
            radius = min(radius, (min(box.size) - 1) // 2)
            for x in (box.left + radius, box.right - radius - 1):
                for y in (box.top + radius, box.bottom - radius - 1):
                    pygame.draw.aacircle(self._sheet, rgb(colour), (x, y), radius)
            fill(self._sheet, colour, box.inflate(-2 * radius, 0))
            fill(self._sheet, colour, box.inflate(0, -2 * radius))
        else:
            pygame.draw.rect(self._sheet, rgb(colour), box, border_radius=radius)

    def _stroke(self, points: Sequence[Point], radius: float, colour: Colour) -> None:
        """Draws gentle curves as one band, with a disc only at the ends and at sharp corners."""
        path = [
            Vector2(p) for i, p in enumerate(points) if not i or math.dist(p, points[i - 1]) > 0.01
        ]
        if not path:
            return
        normals = [(b - a).normalize().rotate(90) for a, b in pairwise(path)]
        self._oval(path[0].x, path[0].y, radius, radius, colour)
        band = [(path[0], normal) for normal in normals[:1]]
        for point, normal, after in zip_longest(path[1:], normals, normals[1:]):
            if after is not None and normal.dot(after) > _GENTLE:
                mitre = (normal + after) / (1 + normal.dot(after))
                band.append((point, mitre))
                continue
            self._band([*band, (point, normal)], radius, colour)
            self._oval(point.x, point.y, radius, radius, colour)
            band = [] if after is None else [(point, after)]

    def _band(self, band: list[tuple[Vector2, Vector2]], radius: float, colour: Colour) -> None:
        left = [round(point + normal * radius) for point, normal in band]
        right = [round(point - normal * radius) for point, normal in band]
        ink = rgb(colour)
        if self._antialias:
            pygame.draw.aalines(self._sheet, ink, False, left)
            pygame.draw.aalines(self._sheet, ink, False, right)
        for (a, b), (c, d) in zip(pairwise(left), pairwise(right), strict=True):
            pygame.draw.polygon(self._sheet, ink, (a, b, d, c))

    def _label(self, x: float, y: float, text: str, height: float, colour: Colour) -> None:
        centre = round(x), round(y)
        if not clean(text) or not self._sheet.get_rect().collidepoint(centre):
            return
        # The colour under the label. The shift drops the alpha of RGBA.
        ground = int(self._sheet.get_at(centre)) >> 8
        size, widest = max(1, round(height)), self._sheet.get_width()
        sprite = text_sprite(clean(text), size, widest, legible(colour, ground), ground)
        self._sheet.blit(sprite, sprite.get_rect(center=centre))


@cached_sprite
def picture_sprite(picture: Picture, width: int, height: int, ground: Colour) -> pygame.Surface:
    oversampling = 4 if width * height <= _TINY else 2 if width * height <= _SMALL else 1
    sheet = pygame.Surface((width * oversampling, height * oversampling), depth=32)
    fill(sheet, ground, sheet.get_rect())
    scale = min(width / picture.width, height / picture.height) * oversampling
    _Pen(sheet, scale, antialias=oversampling == 1).draw(picture)
    return sheet if oversampling == 1 else pygame.transform.smoothscale(sheet, (width, height))


@cached_sprite
def cut_out(picture: Picture, size: int) -> pygame.Surface:
    """A small square picture on a clear ground, for moving over other things."""
    size = max(1, size)
    sheet = pygame.Surface((size * 2, size * 2), pygame.SRCALPHA)
    _Pen(sheet, size * 2 / picture.width, antialias=False).draw(picture)
    return pygame.transform.smoothscale(sheet, (size, size))


@cached_sprite
def disc_sprite(radius: int, colour: Colour) -> pygame.Surface:
    """A disc on a clear ground. Its quarters are also the corners of every panel."""
    times = 4 if radius < 64 else 2
    quarter = pygame.Surface((radius * times,) * 2, pygame.SRCALPHA)
    quarter.fill((*rgb(colour), 0))
    pygame.draw.circle(quarter, rgb(colour), quarter.get_size(), radius * times)
    return mirrored(pygame.transform.smoothscale(quarter, (radius, radius)))


def mirrored(quarter: pygame.Surface) -> pygame.Surface:
    """The symmetric image whose top left quarter is given."""
    width, height = quarter.get_size()
    whole = pygame.Surface((width * 2, height * 2), pygame.SRCALPHA)
    # On a clear surface, "the greater of both" is a plain copy that keeps the transparency.
    copy = partial(whole.blit, special_flags=pygame.BLEND_RGBA_MAX)
    copy(quarter, (0, 0))
    copy(pygame.transform.flip(quarter, True, False), (width, 0))
    copy(pygame.transform.flip(whole.subsurface(0, 0, width * 2, height), False, True), (0, height))
    return whole

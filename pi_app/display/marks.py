"""What a laid-out screen is made of. Marks compare by value, so two frames can be told apart.

Each is drawn with fills, polygons and blits, which give the same pixels under any clip.
"""

from typing import NamedTuple, Protocol

import pygame

from pi_app.display.pictures import disc_sprite, fill
from pi_app.model.art.colours import rgb
from pi_app.model.art.drawing import Colour
from pi_app.model.countdown import Millis

Area = tuple[int, int, int, int]


def area_of(box: pygame.Rect) -> Area:
    return box.x, box.y, box.width, box.height


class Plate(NamedTuple):
    area: Area
    colour: Colour
    radius: int = 0

    def draw(self, surface: pygame.Surface) -> None:
        x, y, width, height = self.area
        r = self.radius
        fill(surface, self.colour, (x, y + r, width, height - 2 * r))
        if r:
            disc = disc_sprite(r, self.colour)
            for top, from_y in ((y, 0), (y + height - r, r)):
                fill(surface, self.colour, (x + r, top, width - 2 * r, r))
                surface.blit(disc, (x, top), (0, from_y, r, r))
                surface.blit(disc, (x + width - r, top), (r, from_y, r, r))


class Rays(NamedTuple):
    area: Area
    wedges: tuple[tuple[tuple[int, int], ...], ...]
    colour: Colour

    def draw(self, surface: pygame.Surface) -> None:
        for wedge in self.wedges:
            pygame.draw.polygon(surface, rgb(self.colour), wedge)


class Sprite(NamedTuple):
    area: Area
    image: pygame.Surface
    # The first row of the image that is shown.
    top: int = 0

    def draw(self, surface: pygame.Surface) -> None:
        surface.blit(self.image, self.area, (0, self.top, *self.area[2:]))


class Text(NamedTuple):
    area: Area
    image: pygame.Surface
    text: str
    # "seconds", "score" and "pair" have a least size; a "name" may be cut short.
    role: str = ""
    cut: bool = False

    def draw(self, surface: pygame.Surface) -> None:
        surface.blit(self.image, self.area, (0, 0, *self.area[2:]))


Mark = Plate | Rays | Sprite | Text


class Mover(Protocol):
    """A part of the screen that changes with time. It is drawn over the rest.

    Its marks must stay the same until it is next due, since it is not asked before then.
    """

    def marks(self, now: Millis) -> list[Mark]: ...

    def next_due(self, now: Millis) -> Millis | None: ...

"""Draws the boot picture, in each size and depth that root/.../splash.py may need."""

from pathlib import Path

import numpy
import pygame
from numpy.typing import NDArray

from pi_app.display.pictures import picture_sprite
from pi_app.display.text.lettering import text_sprite
from pi_app.model.art.drawing import NIGHT, WHITE
from pi_app.model.art.props import hourglass
from pi_app.model.art.sketch import place, square

SIDES = (320, 480, 720)


def draw(side: int) -> NDArray[numpy.uint8]:
    sheet = picture_sprite(square(place(hourglass(), 50, 39, 0.95)), side, side, NIGHT).copy()
    name = text_sprite("Tablemate", side // 10, side, WHITE, NIGHT)
    sheet.blit(name, name.get_rect(center=(side // 2, side * 0.8)))
    return pygame.surfarray.array3d(sheet)


def write_pictures(folder: Path) -> None:
    folder.mkdir(parents=True)
    for side in SIDES:
        red, green, blue = draw(side).T.astype(numpy.uint32)
        deep = (0xFF << 24 | red << 16 | green << 8 | blue).astype("<u4")
        shallow = (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).astype("<u2")
        (folder / f"{side}-32").write_bytes(deep.tobytes())
        (folder / f"{side}-16").write_bytes(shallow.tobytes())

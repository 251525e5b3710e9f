import random

import pygame
import pytest

from pi_app.app import UserFiles
from pi_app.core import script
from pi_app.core.records import Setup
from pi_app.display import painter, pictures, sprites
from pi_app.simulate.simulator import Simulator
from pi_app.storage.store import SqliteStore


@pytest.fixture
def box(tmp_path):
    setup = Setup("watndat", 5)
    box = Simulator(UserFiles(), lambda post: SqliteStore(tmp_path, post), lambda _: None, setup)
    yield box
    box.close()


def test_the_menu_opens_without_drawing_an_icon(box, monkeypatch):
    packed = sprites.SpriteCache()
    for module in (painter, pictures):
        monkeypatch.setattr(module, "PACKED", packed)
    sprites.KEPT.sprites.clear()
    brush, surface = painter.Painter(), pygame.Surface((800, 480), depth=32)
    brush.paint(surface, box.screen, 0)
    for screen in box.controller.box.screens_ahead():
        brush.expect(screen)
    while packed.work_ahead():
        pass
    box.press("menu")
    icons, drawn, draw = {choice.picture for choice in box.screen.choices}, set(), pictures._draw
    monkeypatch.setattr(pictures, "_draw", lambda it, *more: drawn.add(it) or draw(it, *more))
    assert brush.paint(surface, box.screen, 0).dirty
    assert len(icons) > 5 and not icons & drawn


def test_the_controller_leaves_listing_the_script_to_the_speaker(box, monkeypatch):
    listed, prepared, lines = [], [], script.lines
    monkeypatch.setattr(script, "lines", lambda *given: listed.append(1) or lines(*given))
    table = box.controller.box._table
    monkeypatch.setattr(table.host.speaker, "prepare", prepared.append)
    table.seat_names(("Ada", "Ben", "Cy", "Di", "Ed"))
    box.press("menu")
    box.wait(1)
    assert prepared and not listed
    assert any("Ada" in line.text for line in prepared[-1])
    assert listed == [1]


def test_our_fill_paints_the_pixels_that_sdls_does():
    dice = random.Random(1)
    for _ in range(300):
        clip, area = (pygame.Rect(dice.choices(range(24), k=4)) for _ in range(2))
        ours, theirs = (pygame.Surface((30, 30), depth=32) for _ in range(2))
        ours.set_clip(clip)
        theirs.set_clip(clip)
        pictures.fill(ours, 0x123456, area)
        theirs.fill((0x12, 0x34, 0x56), area)
        assert pygame.image.tobytes(ours, "RGB") == pygame.image.tobytes(theirs, "RGB")

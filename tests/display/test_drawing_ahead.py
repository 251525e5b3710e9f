import random

import pygame
import pytest

from pi_app.commands.simulate.simulator import Simulator
from pi_app.core.speech import script
from pi_app.display import painter, pictures, sprites
from pi_app.display.text import lettering
from pi_app.files.user_files import UserFiles
from pi_app.model.records import Setup
from pi_app.model.views import Winners
from pi_app.storage.store import SqliteStore
from tests.play.mash import Masher
from tests.play.table import Table


@pytest.fixture
def box(tmp_path):
    setup = Setup("watndat", 5)
    box = Simulator(UserFiles(), lambda post: SqliteStore(tmp_path, post), lambda _: None, setup)
    yield box
    box.close()


def drawn_by(press, box, monkeypatch):
    """The pictures that are still to draw after a press, on a box that had time to spare."""
    packed = sprites.SpriteCache()
    for module in (painter, pictures):
        monkeypatch.setattr(module, "PACKED", packed)
    sprites.KEPT.sprites.clear()
    sprites.KEPT.in_use.clear()
    brush, surface = painter.Painter(), pygame.Surface((800, 480), depth=32)
    brush.paint(surface, box.screen, 0)
    for screen in box.controller.box.screens_ahead():
        brush.expect(screen)
    while packed.work_ahead():
        pass
    box.press(press)
    drawn, draw = set(), pictures._draw
    with monkeypatch.context() as patch:
        patch.setattr(pictures, "_draw", lambda it, *more: drawn.add(it) or draw(it, *more))
        assert brush.paint(surface, box.screen, 0).dirty
    return drawn


def test_the_menu_opens_without_drawing_an_icon(box, monkeypatch):
    drawn = drawn_by("menu", box, monkeypatch)
    icons = {choice.picture for choice in box.screen.choices}
    assert len(icons) > 5 and not icons & drawn


def test_the_picture_that_big_leads_to_is_drawn_ahead(monkeypatch):
    table = Table()
    table.pick("en", "volume-5", "wombat", "players-5")
    table.press("right")
    for page in ["lesson"] * 3:
        table.wait(1)
        drawn = drawn_by("big", table, monkeypatch)
        table.expect(page=page)
        assert table.screen.stage.picture not in drawn
    table.press("back")
    for phase in ("deal", "ready"):
        table.wait(1)
        drawn = drawn_by("big", table, monkeypatch)
        table.expect(phase=phase)
        # The hints' buttons are small, and differ from screen to screen.
        assert all(picture.width == picture.height for picture in drawn)


def test_a_screen_that_is_ready_letters_nothing_and_nor_does_the_one_in_view(box, monkeypatch):
    brush, surface = painter.Painter(), pygame.Surface((1920, 1080), depth=32)
    ready = box.screen
    box.press("menu")
    brush.paint(surface, ready, 0)
    sprites.KEPT.sprites.clear()
    brush.have_ready(box.screen)
    lettered, render = [], lettering._render
    monkeypatch.setattr(lettering, "_render", lambda *it: lettered.append(it) or render(*it))
    assert brush.paint(surface, box.screen, 0).dirty
    sprites.KEPT.sprites.clear()
    brush.have_ready(box.screen)
    assert not lettered
    sprites.KEPT.in_use.clear()
    sprites.KEPT.sprites.clear()
    brush.have_ready(box.screen)
    assert lettered


@pytest.mark.parametrize("seed", range(6))
def test_looking_ahead_changes_nothing_and_never_shows_a_role(seed):
    masher, seen = Masher(seed), 0
    for _ in range(250):
        masher.anything()
        box = masher.table.controller.box
        if box.deadline is None:
            before = box.report(), box.screen()
            coming = box._pages.top.ahead(box.buttons.highlight)
            assert (box.report(), box.screen()) == before
            assert not (coming and isinstance(coming.stage, Winners))
            seen += bool(coming)
    assert seen


def test_the_controller_leaves_listing_the_script_to_the_speaker(box, monkeypatch):
    listed, prepared, lines = [], [], script.lines
    monkeypatch.setattr(script, "lines", lambda *given: listed.append(1) or lines(*given))
    evening = box.controller.box.evening
    monkeypatch.setattr(evening.voice.host.speaker, "prepare", prepared.append)
    evening.roster.reseat(
        tuple(evening.remembered.people.add(it) for it in ("Ada", "Ben", "Cy", "Di", "Ed"))
    )
    box.press("menu")
    box.wait(1)
    assert prepared and not listed
    assert any("Ada" in line.text for line in prepared[-1])
    assert listed == [1]


def test_nothing_is_got_ready_until_the_sentence_being_fetched_has_begun(box, monkeypatch):
    controller, speaker, done = box.controller, box.speaker, []
    box.wait(1)
    monkeypatch.setattr(controller.box, "prepare_speech", lambda: done.append("speech"))
    monkeypatch.setattr(controller, "_expect", lambda _: done.append("screens"))
    monkeypatch.setattr(speaker, "tend", lambda *_: done.append("speaker"))
    controller._is_fetching = lambda: True
    box.press("menu")
    box.wait(1)
    assert set(done) == {"speaker"}
    done.clear()
    controller._is_fetching = bool
    box.wait(1)
    assert done[:3] == ["speaker", "speech", "screens"]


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

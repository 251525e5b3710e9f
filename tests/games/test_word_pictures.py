"""The easy words come with pictures, for a child who cannot read."""

import shutil
import zipfile

import pygame
import pytest
from msgspec.structs import replace

from pi_app.content.words import built_in_words
from pi_app.display.pictures import picture_sprite
from pi_app.display.shot import save_shot
from pi_app.display.sprites import CACHE
from pi_app.model.art.drawing import NIGHT, WHITE
from pi_app.model.decks import DECKS, PICTURE_DECK
from pi_app.paths import ASSETS
from tests.display.rules import faults
from tests.games.test_box_words import OWN, peek, with_words
from tests.play.table import Table, at_home
from tests.test_install import wheel

LANGUAGES = ("en", "de", "fr", "es")


def held_screen(table):
    table.wait(2)
    table.down("big")
    table.wait(1)
    screen = table.look()
    table.up("big")
    return screen


def drawn_share(picture):
    """How much of the middle of the card is covered."""
    middle = picture_sprite(picture, 80, 80, NIGHT).subsurface(8, 8, 64, 64)
    return 1 - pygame.mask.from_threshold(middle, f"#{WHITE:06x}", (9, 9, 9)).count() / 64**2


@pytest.fixture
def assets(tmp_path, monkeypatch):
    """A copy of the words and their pictures, which the box reads in place of its own."""
    for folder in ("words", "emoji"):
        shutil.copytree(ASSETS / folder, tmp_path / folder)
    monkeypatch.setattr("pi_app.content.words.ASSETS", tmp_path)
    monkeypatch.setattr("pi_app.display.pictures.ASSETS", tmp_path)
    CACHE.clear()
    yield tmp_path
    CACHE.clear()


@pytest.mark.parametrize("language", LANGUAGES)
def test_at_least_120_easy_words_have_a_picture_of_their_own(language):
    decks = built_in_words(language)
    lines = (ASSETS / f"words/{language}-pictures.txt").read_text("utf-8").splitlines()
    assert len(set(decks.pictures.values())) == len(lines) >= 120
    assert set(decks.deck(PICTURE_DECK)) == set(decks.pictures) <= set(decks.easy)


def test_every_picture_that_ships_is_used_and_can_be_drawn():
    used = {it for language in LANGUAGES for it in built_in_words(language).pictures.values()}
    assert {it.emoji for it in used} == {path.stem for path in ASSETS.glob("emoji/*.svg")}
    assert [it.emoji for it in used if drawn_share(it) < 0.04] == []


@pytest.mark.slow
def test_the_wheel_has_the_pictures_and_their_licence(tmp_path):
    with zipfile.ZipFile(wheel(tmp_path)) as built:
        shipped = set(built.namelist())
    assert {f"pi_app/assets/emoji/{path.name}" for path in (ASSETS / "emoji").iterdir()} <= shipped


@pytest.mark.parametrize(("own", "presses"), [((), 3), (OWN, 4)])
def test_the_choice_comes_after_the_other_decks(own, presses):
    table = at_home(own=own)
    table.pick("watndat", "players-4", *["words"] * presses)
    words = next(choice for choice in table.look().choices if choice.id == "words")
    assert words.detail == words.values[-1] == "With pictures"
    table.pick("start")
    assert held_screen(table).stage.picture


@pytest.mark.parametrize("deck", ["all", "easy", PICTURE_DECK])
def test_a_held_word_comes_with_its_picture_from_any_deck(deck):
    table, pictures = with_words(deck, language="de"), built_in_words("de").pictures
    posters = []
    for _ in range(17):
        posters.append(held_screen(table).stage)
        table.menu("skip")
    assert all(poster.picture == pictures.get(poster.large) for poster in posters)
    assert any(poster.picture for poster in posters)
    assert all(poster.picture for poster in posters) == (deck == PICTURE_DECK)


def test_a_word_that_nobody_guessed_is_shown_with_its_picture():
    table = with_words(PICTURE_DECK)
    word = peek(table)
    table.turn("nobody")
    moment = table.look().moment
    assert (moment.large, moment.picture) == (word, built_in_words("en").pictures[word])


def test_a_language_without_pictures_has_no_such_choice_and_plays_on_with_easy_words(assets):
    (assets / "words/fr-pictures.txt").unlink()
    decks = built_in_words("fr")
    assert decks.offered(("cards", *DECKS, PICTURE_DECK)) == ("cards", "all", "easy")
    assert decks.deck(PICTURE_DECK) == decks.easy


def test_a_word_whose_picture_is_missing_leaves_only_the_picture_deck(assets):
    (assets / f"emoji/{built_in_words('en').pictures['cat'].emoji}.svg").unlink()
    decks = built_in_words("en")
    assert "cat" in decks.deck("easy") and "cat" not in decks.deck(PICTURE_DECK)


@pytest.mark.parametrize("damage", [None, b"", b"\xff\0" * 99, b'<svg viewBox="0 0 72'])
def test_a_picture_that_breaks_leaves_an_empty_card(assets, damage):
    screen = held_screen(Table("watndat", options={"words": PICTURE_DECK}))
    file = assets / f"emoji/{screen.stage.picture.emoji}.svg"
    file.unlink()
    if damage is not None:
        file.write_bytes(damage)
    save_shot(screen, 0, (480, 320), assets / "shot.png")
    assert drawn_share(screen.stage.picture) == 0


@pytest.mark.parametrize("size", [(480, 320), (800, 480), (1920, 1080), (480, 800)])
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_word_fits_beside_its_picture(language, size):
    table = with_words(PICTURE_DECK, language=language)
    screen, longest = held_screen(table), max(built_in_words(language).pictures, key=len)
    assert not faults(replace(screen, stage=replace(screen.stage, large=longest)), size, table.now)

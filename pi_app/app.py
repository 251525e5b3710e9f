"""Puts the box together. `run` hands it real parts, and `simulate` mock ones."""

from collections.abc import Callable, Collection
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pi_app import catalogue
from pi_app.config.reader import load_settings
from pi_app.config.settings import Settings
from pi_app.config.word_lists import built_in_words, read_word_lists
from pi_app.core.box import Box, Build
from pi_app.core.controller import Controller, Queue
from pi_app.core.events import Now, Trouble
from pi_app.core.phrases import LANGUAGES
from pi_app.core.ports import Signals, Speaker, Store
from pi_app.core.records import Saved, Setup
from pi_app.core.table import Shelf
from pi_app.core.views import Screen
from pi_app.errors import BadInputError
from pi_app.preferences import adopt

_MINUTE = 60_000


class Wishes(Struct, frozen=True):
    """What the user wrote, read and checked."""

    settings: Settings = Settings()
    own_words: tuple[str, ...] = ()
    # Files that were passed over so that the box could still play.
    troubles: tuple[Trouble, ...] = ()
    # With a settings trouble: the keys of the wrong lines, or None if they could be any.
    dropped: frozenset[str] | None = None


class Parts(Struct, frozen=True):
    queue: Queue
    now: Now
    speaker: Speaker
    signals: Signals
    store: Store
    saved: Saved
    show: Callable[[Screen], None]
    # Called on the controller's thread, so it must not wait.
    shut_down: Callable[[], None]


def read_wishes(config: Path | None, *, forgiving: bool = False) -> Wishes:
    """A box that boots has nobody at a terminal, so it is `forgiving` and tells the screen."""
    try:
        settings = load_settings(config, catalogue.game_ids())
    except BadInputError as error:
        if not forgiving:
            raise
        return Wishes(troubles=(Trouble("settings", detail=str(error)),))
    try:
        return Wishes(settings, read_word_lists(settings.word_lists))
    except BadInputError as error:
        if not forgiving:
            raise
        return Wishes(settings, troubles=(Trouble("word_list", detail=str(error)),))


def stock_shelf(wishes: Wishes) -> Shelf:
    words = {
        language: replace(built_in_words(language), own=wishes.own_words) for language in LANGUAGES
    }
    return Shelf(catalogue.games(), catalogue.phrasebooks(), words)


def assemble(
    wishes: Wishes, shelf: Shelf, parts: Parts, game: Setup | None, seed: int
) -> Controller:
    settings, saved = wishes.settings, parts.saved
    for trouble in wishes.troubles:
        parts.queue.put(trouble)
    dropped: Collection[str] = ()
    if any(trouble.problem == "settings" for trouble in wishes.troubles):
        dropped = saved.memory.from_file if wishes.dropped is None else wishes.dropped
    saved = replace(saved, memory=adopt(saved.memory, settings, dropped))
    if saved.memory != parts.saved.memory:
        parts.store.remember(saved.memory)
    dim_after = settings.display.dim_minutes * _MINUTE or None
    build = Build(settings.pins.one_button, dim_after, game, seed)
    box = Box(shelf, saved, build, parts.speaker, parts.signals, parts.store)
    return Controller(
        box, parts.queue, parts.now, parts.speaker, parts.signals, parts.show, parts.shut_down
    )

"""Puts the box together. `run` hands it real parts, and `simulate` mock ones."""

from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pi_app import catalogue, languages
from pi_app.config.entries import one_line
from pi_app.config.reader import SettingsFile, load_settings, salvage_settings
from pi_app.config.settings import Settings
from pi_app.config.word_lists import built_in_words, salvage_word_lists
from pi_app.core.box import Box, BoxOptions
from pi_app.core.controller import Controller, Queue
from pi_app.core.events import Now, Problem, Trouble
from pi_app.core.names import MAX_NAME
from pi_app.core.phrases import ENGLISH
from pi_app.core.ports import Signals, Speaker, Store
from pi_app.core.records import Saved, Setup
from pi_app.core.table import Shelf
from pi_app.core.views import Screen
from pi_app.errors import BadInputError
from pi_app.paths import ASSETS
from pi_app.preferences import adopt, left_out, names_in_play

_MINUTE = 60_000


class UserFiles(Struct, frozen=True):
    """What the user wrote, read and checked."""

    settings: Settings = Settings()
    own_words: tuple[str, ...] = ()
    # Files and lines that were passed over so that the box could still play.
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
    # Whether the screen or the voice has yet to deliver what it was given.
    is_behind: Callable[[], bool] = bool
    keeps_crashing: bool = False
    # Told of the screens that may come next.
    expect: Callable[[list[Screen]], None] | None = None


def read_user_files(config: Path | None, *, forgiving: bool = False) -> UserFiles:
    """A box that boots has nobody at a terminal, so it is `forgiving` and tells the screen."""
    if forgiving:
        file = salvage_settings(config, catalogue.game_ids())
    else:
        file = SettingsFile(load_settings(config, catalogue.game_ids()))
    lists = salvage_word_lists(file.settings.word_lists)
    if lists.refusals and not forgiving:
        raise BadInputError(lists.refusals[0])
    told: dict[Problem, tuple[str, ...]] = {
        "settings": file.mistakes,
        "word_list": (*lists.refusals, *(str(each) for each in lists.remarks if each.doubtful)),
    }
    troubles = tuple(Trouble(kind, detail=_first_of(said)) for kind, said in told.items() if said)
    return UserFiles(file.settings, lists.words, troubles, file.dropped if file.mistakes else None)


def _first_of(sentences: tuple[str, ...]) -> str:
    """The screen has room for one, and `tablemate doctor` lists them all."""
    first = one_line(sentences[0])
    return f"{first[:-1]} (and {len(sentences) - 1:,} more){first[-1]}" if sentences[1:] else first


def first_names(language: str) -> tuple[str, ...]:
    """Commonest first. A language without a list has the English one."""
    for code in (language, ENGLISH):
        with suppress(OSError, UnicodeError):
            lines = (ASSETS / "names" / f"{code}.txt").read_text("utf-8-sig").splitlines()
            return tuple(name for line in lines if (name := line.strip()[:MAX_NAME]))
    return ()


def stock_shelf(files: UserFiles) -> Shelf:
    words = {
        language: replace(built_in_words(language), own=files.own_words)
        for language in languages.NAMES
    }
    names = {language: first_names(language) for language in languages.NAMES}
    return Shelf(catalogue.games(), catalogue.phrasebooks(), words, languages.NAMES, names)


def assemble(
    files: UserFiles, shelf: Shelf, parts: Parts, game: Setup | None, seed: int
) -> Controller:
    settings, saved = files.settings, parts.saved
    for trouble in files.troubles:
        parts.queue.put(trouble)
    if broken := [*catalogue.broken_games(), *languages.BROKEN]:
        parts.queue.put(Trouble("broken", detail=", ".join(broken)))
    dropped: Collection[str] = ()
    if any(trouble.problem == "settings" for trouble in files.troubles):
        dropped = saved.memory.from_file if files.dropped is None else files.dropped
    saved = replace(saved, memory=adopt(saved.memory, settings, dropped))
    if saved.progress:
        progress = names_in_play(saved.progress, parts.saved.memory, saved.memory)
        if progress != saved.progress:
            parts.store.save(progress, {})
            saved = replace(saved, progress=progress)
    if names := left_out(saved.memory, settings):
        parts.queue.put(Trouble("regulars", detail=", ".join(names[:3]) + "…" * (len(names) > 3)))
    if saved.memory != parts.saved.memory:
        parts.store.remember(saved.memory)
    dim_after = settings.display.dim_minutes * _MINUTE or None
    build = BoxOptions(
        settings.pins.one_button, dim_after, game, seed, parts.keeps_crashing, parts.is_behind
    )
    box = Box(shelf, saved, build, parts.speaker, parts.signals, parts.store)
    return Controller(
        box,
        parts.queue,
        parts.now,
        parts.speaker,
        parts.signals,
        parts.show,
        parts.shut_down,
        parts.expect,
    )

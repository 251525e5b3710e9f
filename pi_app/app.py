"""Puts the box together. `run` hands it real parts, and `simulate` mock ones."""

from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import chain
from pathlib import Path

from msgspec import Struct
from msgspec.structs import astuple, replace

from pi_app import catalogue, languages
from pi_app.config.house_games import salvage_games
from pi_app.config.reader import SettingsFile, read_strictly, salvage_settings
from pi_app.config.remarks import MistakeError, Remark
from pi_app.config.settings import Settings
from pi_app.config.text import NOT_UNICODE
from pi_app.config.word_lists import built_in_words, salvage_word_lists
from pi_app.core.box import Box, BoxOptions
from pi_app.core.controller import Controller, Queue
from pi_app.core.events import Now, Problem, Trouble
from pi_app.core.names import MAX_NAME
from pi_app.core.people import left_out
from pi_app.core.phrases import ENGLISH
from pi_app.core.ports import Copier, Signals, Speaker, Store
from pi_app.core.records import HouseRules, Memory, Saved, Setup
from pi_app.core.table import Shelf, Table
from pi_app.core.views import Screen
from pi_app.core.words import ListOrGame, OwnGame, WordList, each_once, playable
from pi_app.errors import BadInputError, UserError
from pi_app.paths import ASSETS
from pi_app.preferences import adopt
from pi_app.taken import TakenFiles, load_taken

_MINUTE = 60_000


class UserFiles(Struct, frozen=True):
    """What the user wrote, read and checked."""

    settings: Settings = Settings()
    own_words: tuple[str, ...] = ()
    # Files and lines that were passed over so that the box could still play.
    troubles: tuple[Trouble, ...] = ()
    # With a settings trouble: the keys of the wrong lines, or None if they could be any.
    dropped: frozenset[str] | None = None
    # Where `own_words` come from.
    lists: tuple[WordList, ...] = ()
    taken: TakenFiles = TakenFiles()
    own_games: tuple[OwnGame, ...] = ()
    # A sentence for each game's file that is wrong.
    game_mistakes: tuple[str, ...] = ()

    @property
    def games(self) -> dict[str, HouseRules]:
        """Made only when asked for, since a game with several lists costs memory."""
        return playable(self.own_games)

    @property
    def items(self) -> tuple[ListOrGame, ...]:
        return (*self.lists, *self.own_games)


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
    is_behind: Callable[[], bool]
    # Whether a sentence that is waiting to be said has yet to be looked for on the disk.
    is_fetching: Callable[[], bool]
    keeps_crashing: bool
    # The same after a restart of the box's own, and another after a pulled plug.
    power_on: str
    # Told of the screens that may come next.
    expect: Callable[[list[Screen]], None] | None = None
    copier: Copier | None = None


def read_user_files(
    config: Path | None, *, forgiving: bool = False, state_dir: Path | None = None
) -> UserFiles:
    """A box that boots has nobody at a terminal, so it is `forgiving` and tells the screen."""
    if forgiving:
        file = salvage_settings(config, catalogue.game_ids())
    else:
        file = read_strictly(config, catalogue.game_ids())
    try:
        return user_files(config, file, load_taken(state_dir), forgiving)
    except BadInputError:
        raise
    except UserError:
        files = user_files(config, file, TakenFiles(), forgiving)
        return replace(files, troubles=(*files.troubles, Trouble("taken")))


def user_files(
    config: Path | None, file: SettingsFile, taken: TakenFiles, forgiving: bool = True
) -> UserFiles:
    file = taken.over(config, file)
    lists = salvage_word_lists(file.settings.word_lists)
    if lists.refusals and not forgiving:
        raise MistakeError(lists.refusals[0])
    games, mistakes, doubts = astuple(salvage_games(file.settings.house_games))
    accents = (it for it in (*lists.remarks, *taken.card_remarks) if it.key == NOT_UNICODE)
    told: dict[Problem, tuple[Remark, ...]] = {
        "settings": file.mistakes,
        "word_list": (*lists.refusals, *(each for each in lists.remarks if each.doubtful)),
        "house_game": mistakes,
        "card": tuple(it for it in taken.card_remarks if it.key != NOT_UNICODE),
        "encoding": (*file.doubts, *accents, *doubts),
    }
    troubles = tuple(Trouble(kind, detail=_first_of(said)) for kind, said in told.items() if said)
    every, dropped = taken.beside(lists.lists), file.dropped if file.mistakes else None
    words = each_once(chain.from_iterable(it.words for it in every))
    games, wrong = taken.games_beside(games), tuple(map(str, mistakes))
    return UserFiles(file.settings, words, troubles, dropped, every, taken, games, wrong)


def adopted(memory: Memory, files: UserFiles) -> Memory:
    dropped: Collection[str] = ()
    if any(trouble.problem == "settings" for trouble in files.troubles):
        dropped = memory.from_file if files.dropped is None else files.dropped
    return adopt(files.taken.applied_to(memory), files.settings, dropped)


def needs_restart(old: Settings, new: Settings) -> bool:
    """Pins, screen and sound card are opened once."""
    audio = replace(new.audio, volume=old.audio.volume, purist=old.audio.purist)
    return (old.pins, old.display, old.audio) != (new.pins, new.display, audio)


def restock(files: UserFiles, shelf: Shelf, table: Table) -> None:
    """Give a running box what it has just taken."""
    table.shelf, before = shelf, table.memory
    table.remember(adopted(before, files))
    table.troubles.append(Trouble("taken", present=False))
    table.chairs.follow_file()


def _first_of(remarks: tuple[Remark, ...]) -> Remark:
    """The screen has room for one, and `tablemate doctor` lists them all."""
    return Remark("and_more", remarks[0], n=len(remarks) - 1) if remarks[1:] else remarks[0]


def first_names(language: str) -> tuple[str, ...]:
    """Commonest first. A language without a list has the English one."""
    for code in (language, ENGLISH):
        with suppress(OSError, UnicodeError):
            lines = (ASSETS / "names" / f"{code}.txt").read_text("utf-8-sig").splitlines()
            return tuple(name for line in lines if (name := line.strip()[:MAX_NAME]))
    return ()


def stock_shelf(files: UserFiles) -> Shelf:
    words = {
        language: replace(built_in_words(language), own=files.own_words, lists=files.lists)
        for language in languages.NAMES
    }
    names = {language: first_names(language) for language in languages.NAMES}
    shelf = Shelf(catalogue.games(), catalogue.phrasebooks(), words, languages.NAMES, names)
    family = catalogue.family()
    own = {f"{family.id}-{it.name}": it for it in files.own_games} if family else {}
    return replace(shelf, more=catalogue.more(files.games), family=family, own_games=own)


def assemble(
    files: UserFiles, shelf: Shelf, parts: Parts, game: Setup | None, seed: int
) -> Controller:
    settings, saved = files.settings, parts.saved
    for trouble in files.troubles:
        parts.queue.put(trouble)
    if broken := [*catalogue.broken_games(), *languages.BROKEN]:
        parts.queue.put(Trouble("broken", detail=", ".join(broken)))
    saved = replace(saved, memory=adopted(saved.memory, files))
    if names := left_out(saved.memory, settings.names or ()):
        parts.queue.put(Trouble("regulars", detail=", ".join(names[:3]) + "…" * (len(names) > 3)))
    if saved.memory != parts.saved.memory:
        parts.store.remember(saved.memory)
    dim_after = settings.display.dim_minutes * _MINUTE or None
    one_button, crashing = settings.pins.one_button, parts.keeps_crashing
    options = BoxOptions(
        one_button, dim_after, game, seed, crashing, parts.is_behind, parts.copier, parts.power_on
    )
    box = Box(shelf, saved, options, parts.speaker, parts.signals, parts.store)
    return Controller(
        box,
        parts.queue,
        parts.now,
        parts.speaker,
        parts.signals,
        parts.show,
        parts.shut_down,
        parts.expect,
        parts.is_fetching,
    )

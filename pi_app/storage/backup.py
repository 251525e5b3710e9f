"""A backup's file: a freshly written journal, with the box's other files attached to it."""

import re
from contextlib import closing
from filecmp import cmp
from functools import cache
from itertools import islice
from pathlib import Path
from sys import intern

from msgspec.structs import replace

from pi_app.disk import draft_for, install
from pi_app.model.records import Finished, Saved
from pi_app.storage import journal
from pi_app.storage.changes import Change
from pi_app.storage.copies import Copies
from pi_app.storage.folder import Lock
from pi_app.storage.reading import FIRST_REVISION, Contents, read

SUFFIX = ".tablemate"
# The name of the folder of backups, both on a stick and in the state folder.
BACKUPS = "backups"
# A change is one line of the journal, and a start reads the last line whole.
_GAMES_AT_ONCE = 2000


def everything(contents: Contents) -> Change:
    games = {game.number: _compact(game) for game in contents.games()}
    return replace(Change.of(contents.saved()), games=games)


def _compact(game: Finished) -> Finished:
    """With one copy of each word and pair, a long history needs less than half the memory."""
    turns = (
        replace(it, outcome=intern(it.outcome), word=intern(it.word), pair=_shared(it.pair))
        for it in game.result.turns
    )
    return replace(game, result=replace(game.result, turns=tuple(turns)))


@cache
def _shared(pair: tuple[int, ...]) -> tuple[int, ...]:
    return pair


def read_backup(path: Path) -> Change:
    """Raises DamagedError unless it is whole, or NewerDataError."""
    contents = Change()
    for change in journal.replay(path):
        change.games = {number: it and _compact(it) for number, it in change.games.items()}
        contents.merge(change)
        contents.attached = change.attached or contents.attached
    games = {game.number: game for game in contents.finished()}
    return replace(Change.of(contents.saved()), games=games, attached=contents.attached)


def write_backup(path: Path, contents: Change, unless_same_as: Path | None = None) -> Path:
    """After a power cut there is the old file or the whole new one. Returns where it is."""
    with draft_for(path) as draft:
        journal.write(draft, replace(contents, revision=FIRST_REVISION), contents.finished())
        if unless_same_as and cmp(draft, unless_same_as, shallow=False):
            return unless_same_as
        install(draft, path)
        return path


def add_backup(folder: Path, contents: Change) -> Path:
    """Writes it under the next number, unless the last backup is the same. Returns its path."""
    last = max((it for it in folder.iterdir() if number(it)), key=number, default=None)
    path = folder / f"backup-{number(last) + 1 if last else 1:03}{SUFFIX}"
    return write_backup(path, contents, None if not last or last.is_symlink() else last)


def number(path: Path) -> int:
    """0 for a backup that has been given another name."""
    found = re.match(rf"backup-(\d+).*{SUFFIX}$", path.name.casefold())
    return int(found[1]) if found else 0


def replace_store(state_dir: Path, lock: Lock, new: Change) -> None:
    """Writes one change, or several for a very long history. After a power cut, call it again."""

    def outline(old: Contents) -> tuple[Saved, list[int]]:
        return old.saved(), [game.number for game in old.games()]

    (saved, numbers), harmed = read(state_dir, outline)
    change = Change.of(new.saved())
    games = iter(new.games.items())
    change.games = dict.fromkeys(numbers) | dict(islice(games, _GAMES_AT_ONCE))
    change.put_away = dict.fromkeys(saved.put_away) | change.put_away
    with closing(Copies(state_dir, lock, saved, lambda cause: None)) as copies:
        if harmed:
            copies.suspect()
        copies.write(change)
        while more := dict(islice(games, _GAMES_AT_ONCE)):
            copies.write(Change(games=more))

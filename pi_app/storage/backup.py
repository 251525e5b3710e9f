"""A backup's file: a freshly written journal, with the box's other files attached to it."""

import re
from contextlib import closing
from filecmp import cmp
from pathlib import Path

from msgspec.structs import replace

from pi_app.core.records import Saved
from pi_app.storage import journal
from pi_app.storage.changes import Change
from pi_app.storage.copies import Copies
from pi_app.storage.folder import Lock, install
from pi_app.storage.reading import FIRST_REVISION, Contents, read

SUFFIX = ".tablemate"
# The folder of backups on a stick, and in the state folder that of the boxes they replaced.
BACKUPS = "backups"


def everything(contents: Contents) -> Change:
    return replace(Change.of(contents.saved()), games={g.number: g for g in contents.games()})


def stored(state_dir: Path) -> Change:
    return read(state_dir, everything)[0]


def read_backup(path: Path) -> Change:
    """Raises DamagedError unless it is whole, or NewerDataError."""
    contents = Change()
    for change in journal.replay(path):
        contents.merge(change)
        contents.attached = change.attached or contents.attached
    return replace(everything(Contents(None, contents)), attached=contents.attached)


def write_backup(path: Path, contents: Change, unless_same_as: Path | None = None) -> Path:
    """After a power cut there is the old file or the whole new one. Returns where it is."""
    draft = path.with_name(".new-backup")
    draft.unlink(missing_ok=True)
    try:
        journal.write(draft, replace(contents, revision=FIRST_REVISION), contents.finished())
        if unless_same_as and cmp(draft, unless_same_as, shallow=False):
            return unless_same_as
        install(draft, path)
        return path
    finally:
        draft.unlink(missing_ok=True)


def add_backup(folder: Path, contents: Change) -> Path:
    """Under the next number, unless the one with the highest is the very same."""
    last = max((it for it in folder.iterdir() if number(it)), key=number, default=None)
    path = folder / f"backup-{number(last) + 1 if last else 1:03}{SUFFIX}"
    return write_backup(path, contents, None if not last or last.is_symlink() else last)


def number(path: Path) -> int:
    """0 for a backup that has been given another name."""
    found = re.match(rf"backup-(\d+).*{SUFFIX}$", path.name.casefold())
    return int(found[1]) if found else 0


def replace_store(state_dir: Path, lock: Lock, new: Change) -> None:
    """As one change, so a power cut leaves the old contents or the new."""

    def outline(old: Contents) -> tuple[Saved, list[int]]:
        return old.saved(), [game.number for game in old.games()]

    (saved, numbers), harmed = read(state_dir, outline)
    change = Change.of(new.saved())
    change.games = dict.fromkeys(numbers) | new.games
    change.put_away = dict.fromkeys(saved.put_away) | change.put_away
    with closing(Copies(state_dir, lock, saved, lambda cause: None)) as copies:
        if harmed:
            copies.suspect()
        copies.write(change)

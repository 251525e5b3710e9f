"""A backup is one file with all that the store holds: a freshly written journal."""

import re
from collections.abc import Iterable
from contextlib import ExitStack
from filecmp import cmp
from pathlib import Path

from msgspec.structs import replace

from pi_app.core.records import Memory
from pi_app.storage import journal
from pi_app.storage.changes import Change
from pi_app.storage.copies import Copies
from pi_app.storage.folder import AWAITED_BACKUP, Lock, install
from pi_app.storage.reading import FIRST_REVISION, Contents, read, survey

SUFFIX = ".tablemate"
# The folder of backups on a stick, and in the state folder that of the stores they replaced.
BACKUPS = "backups"


def stored(state_dir: Path) -> Change:
    def everything(contents: Contents) -> Change:
        return replace(Change.of(contents.saved()), games={g.number: g for g in contents.games()})

    return read(state_dir, everything)[0]


def read_backup(path: Path) -> Change:
    """Raises DamagedError unless it is whole, or NewerDataError."""
    contents = Change()
    for change in journal.replay(path):
        contents.merge(change)
    return contents


def add_backup(folder: Path, contents: Change) -> Path:
    """Under the next free number, unless the very same backup is there already."""
    draft = folder / ".new-backup"
    draft.unlink(missing_ok=True)
    try:
        journal.write(draft, replace(contents, revision=FIRST_REVISION), contents.finished())
        there = list(folder.iterdir())
        for path in there:
            if path != draft and not path.is_symlink() and cmp(draft, path, shallow=False):
                return path
        target = folder / f"backup-{_highest(there) + 1:03}{SUFFIX}"
        install(draft, target)
        return target
    finally:
        draft.unlink(missing_ok=True)


def _highest(paths: Iterable[Path]) -> int:
    numbers = (re.match(r"backup-(\d+)", path.name.casefold()) for path in paths)
    return max((int(found[1]) for found in numbers if found), default=0)


def restore_awaited(state_dir: Path) -> Path | None:
    """Put the awaited backup in the store's place, and return where what it replaced is kept.

    A power cut at any point leaves the old store or the new, and the next start tries again.
    Raises BlockingIOError if a box is running. After any other failure the backup is given up.
    """
    awaited, lock = state_dir / AWAITED_BACKUP, Lock(state_dir)
    lock.take()
    with ExitStack() as stack:
        stack.callback(lock.release)
        stack.callback(awaited.unlink, missing_ok=True)
        new, found = read_backup(awaited), survey(state_dir)
        old, kept = found.contents, None
        if old.memory or old.games or old.table:
            (state_dir / BACKUPS).mkdir(exist_ok=True)
            kept = add_backup(state_dir / BACKUPS, old)
        change = Change.of(new.saved())
        change.memory = _on_this_box(new.memory or Memory(), old.memory or Memory())
        change.games = dict.fromkeys(old.games) | new.games
        change.put_away = dict.fromkeys(old.put_away) | change.put_away
        copies = Copies(state_dir, lock, old.saved(), lambda cause: None)
        stack.callback(copies.close)
        if found.harmed():
            copies.suspect()
        copies.write(change)
    return kept


def _on_this_box(new: Memory, old: Memory) -> Memory:
    """What the box knows about its own files and hardware stays."""
    return replace(
        new,
        from_file=old.from_file,
        takes=old.takes,
        removed_lists=old.removed_lists,
        stick=old.stick or new.stick,
        output=old.output or new.output,
    )

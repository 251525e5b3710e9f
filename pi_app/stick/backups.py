"""The backups that a take can offer, and the question that it asks about them."""

import time
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path

from msgspec import Struct

from pi_app.stick.folder import File
from pi_app.stick.talk import Owned, Talk, Three
from pi_app.storage import backup
from pi_app.storage.changes import Change, DamagedError, NewerDataError


class _Backup(Struct, frozen=True):
    path: Path
    games: int
    # Of its last game.
    date: int
    # What else it holds, in words.
    holds: tuple[str, ...]
    # It has games, and not the very ones of the box; or the box is new, and the backup is not.
    differs: bool
    # It holds what an earlier restore replaced.
    on_box: bool


def kept_backups(state_dir: Path) -> list[Path]:
    return sorted((state_dir / backup.BACKUPS).glob(f"*{backup.SUFFIX}"))


class Backups:
    def __init__(self, box: Owned, talk: Talk, files: Iterable[File]) -> None:
        self._box, self._talk = box, talk
        self.faults: list[Three] = []
        # An empty one is what a stick that was pulled too soon leaves.
        given = [file.path for file in files if file.kind == "backup" and file.size]
        kept = kept_backups(box.state_dir)
        self._own = backup.stored(box.state_dir) if given or kept else Change()
        found = []
        for done, path in enumerate([*given, *kept]):
            talk.busy("reading", path.name, done, len(given) + len(kept))
            try:
                found.append(self._describe(path, on_box=path not in given))
            except (DamagedError, NewerDataError) as error:
                path.stat()
                why = "damaged" if isinstance(error, DamagedError) else "newer"
                self.faults.append((path.name, talk.words(why), talk.words("skipped")))
        # Of equals, the later one comes first.
        found.reverse()
        found.sort(key=lambda it: (it.on_box, -it.games))
        self._offered = [it for it in found if it.differs]
        # Older ones are offered only to an owner who asks.
        self.worth_asking = bool(found) and found[0].differs and not found[0].on_box

    def __bool__(self) -> bool:
        return bool(self._offered)

    def _describe(self, path: Path, on_box: bool) -> _Backup:
        its, own = backup.read_backup(path), self._own
        games, table = list(its.finished()), its.saved().progress
        other = (games, table) != (list(own.finished()), own.saved().progress)
        settled = bool(its.memory and its.memory.welcomed) and not self._box.memory.welcomed
        differs = (other and bool(games or table)) or settled
        date = (games[-1].date or 0) if games else 0
        return _Backup(path, len(games), date, self._holds(its), differs, on_box)

    def _holds(self, store: Change) -> tuple[str, ...]:
        saved, words = store.saved(), self._talk.words
        names, unfinished = len(saved.memory.regulars), saved.progress and not saved.progress.result
        return *[words("regulars", n=names)] * bool(names), *[words("unfinished")] * bool(
            unfinished
        )

    def ask(self, own_first: bool = False) -> bytes | None:
        """The one to restore. It is read before the question, so the stick may be out by then."""
        talk, words = self._talk, self._talk.words
        holds = " · ".join((*self._holds(self._own), words("is_kept")))
        own = words("box"), holds, words("games", n=len(self._own.games))
        kept = (it for it in self._offered if own_first and it.on_box)
        latest_kept = sorted(kept, key=lambda it: it.path, reverse=True)
        choices = ["keep", "restore", *["other"] * (len(self._offered) > 1)]
        for it in cycle(dict.fromkeys((*latest_kept, *self._offered))):
            data, day = it.path.read_bytes(), time.strftime("%Y-%m-%d", time.localtime(it.date))
            about = [words("replaced") if it.on_box else it.path.stem]
            about += [words("last_game", text=day)] * bool(it.games)
            about += it.holds
            rows = [(words("backup"), " · ".join(about), words("games", n=it.games)), own]
            rows += self.faults
            answer = talk.ask(talk.step("stick-backup", words("restore"), "", rows, choices))
            if answer != "other":
                return data if answer == "restore" else None
        return None

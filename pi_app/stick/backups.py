"""The backups that a take can offer, and the questions that it asks about them."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from pi_app.errors import UserError
from pi_app.stick import fingerprints, restore
from pi_app.stick.findings import first_few
from pi_app.stick.folder import BACKUP_BYTES
from pi_app.stick.in_force import names_of
from pi_app.stick.settings import keeps_own_hardware
from pi_app.stick.talk import BoxData, Talk, TextRow
from pi_app.stick.whole_box import WholeBox
from pi_app.storage import backup
from pi_app.storage.changes import DamagedError, NewerDataError


def _highest_first(paths: Iterable[Path]) -> list[Path]:
    # An empty one is what a stick that was pulled too soon leaves.
    written = (it for it in paths if it.stat().st_size)
    return sorted(written, key=lambda it: (backup.number(it), it.name), reverse=True)


class Backups:
    """A small board has room for only one long history, so each is dropped before the next."""

    def __init__(self, box: BoxData, talk: Talk, given: Iterable[Path]) -> None:
        self._box, self._talk = box, talk
        self._given = _highest_first(given)
        # They hold what earlier restores replaced.
        self._kept = _highest_first((box.state_dir / backup.BACKUPS).glob(f"*{backup.SUFFIX}"))
        self._unreadable: dict[Path, str] = {}

    @property
    def faults(self) -> list[TextRow]:
        words = self._talk.words
        return [(it.name, words(why), words("skipped")) for it, why in self._unreadable.items()]

    @property
    def readable(self) -> list[Path]:
        return [it for it in (*self._given, *self._kept) if it not in self._unreadable]

    def newest_has_news(self) -> bool:
        """Whether the one with the highest number holds something that the box never had."""
        _, newest = next(self._read(self._given), (None, None))
        if not newest:
            return False
        # Version 1 recorded nothing, so a name or a setting in its backups may be an old one.
        games_only = newest.settings is None and self._box.memory.welcomed
        news = newest.game_fingerprints() if games_only else newest.fingerprints()
        del newest
        own = WholeBox.of(self._box)
        news -= own.ever_had()
        news.difference_update(fingerprints.passed_through(own.store.saved(), own.store.finished()))
        return bool(news)

    def ask(self, *, kept_first: bool = False) -> tuple[BoxData, bool] | None:
        """If one is restored: the box as it will be, and whether that was more than a journal."""
        talk, words = self._talk, self._talk.words
        finished, own_row = self._about_the_box()
        while self.readable:
            order = [*self._kept, *self._given] if kept_first else self.readable
            for path, it in self._read(order):
                lost = len(finished - set(map(fingerprints.fingerprint, it.store.finished())))
                # The first is highlighted, and is what `y` means in a terminal.
                choices = ["keep", "restore"] if lost else ["restore", "keep"]
                choices += ["other"] if self.readable[1:] else []
                rows = [self._about(path, it), own_row, *self.faults]
                detail = words("displaces", n=lost) if lost else ""
                answer = talk.ask(
                    talk.step("stick-backup", words("restore"), detail, rows, choices)
                )
                if answer == "restore":
                    return self._restore(it), it.settings is not None
                if answer != "other":
                    return None
                del it
        return None

    def _restore(self, new: WholeBox) -> BoxData:
        box, talk = self._box, self._talk
        if box.unsaved:
            # The copy that is kept of the box would lack what is only in its memory.
            raise UserError(talk.words("unsaved"))
        own_hardware = new.settings is None or keeps_own_hardware(box, new.settings, talk)
        new = restore.fitted(new, box, own_hardware=own_hardware)
        box = restore.awaiting(box, new)
        restore.keep(box, new.files, talk)
        return box

    def _read(self, paths: list[Path]) -> Iterator[tuple[Path, WholeBox]]:
        for path in (it for it in paths if it not in self._unreadable):
            self._talk.busy("reading", path.name, 0, 1)
            try:
                if path.stat().st_size > BACKUP_BYTES:
                    self._unreadable[path] = "too_large"
                else:
                    yield path, WholeBox.read(path)
            except (DamagedError, NewerDataError) as error:
                # A stick that has gone is no fault of this file.
                path.stat()
                self._unreadable[path] = "damaged" if isinstance(error, DamagedError) else "newer"

    def _about_the_box(self) -> tuple[set[str], TextRow]:
        """The fingerprints of its finished games, and its row."""
        own, words = WholeBox.of(self._box), self._talk.words
        holds = " · ".join((*self._holds(own), words("is_kept")))
        row = words("box"), holds, words("games", n=len(own.store.games))
        return set(map(fingerprints.fingerprint, own.store.finished())), row

    def _about(self, path: Path, it: WholeBox) -> TextRow:
        words, games = self._talk.words, list(it.store.finished())
        about = [words("replaced") if path in self._kept else path.stem]
        if games and games[-1].date:
            day = time.strftime("%Y-%m-%d", time.localtime(games[-1].date))
            about.append(words("last_game", text=day))
        return words("backup"), " · ".join((*about, *self._holds(it))), words("games", n=len(games))

    def _holds(self, it: WholeBox) -> Iterator[str]:
        if names := names_of(it.memory):
            # By these an owner can tell a friend's backup from their own.
            yield first_few(names, 3)
        if it.store.table and not it.store.table.result:
            yield self._talk.words("unfinished")

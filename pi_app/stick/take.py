"""Offers a backup, and then takes the owner's files after showing what they would change."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from pi_app.core.events import CopyStep
from pi_app.errors import BadInputError, UserError
from pi_app.files.user_files import needs_restart
from pi_app.stick.backups import Backups
from pi_app.stick.folder import FOLDER, backups_in, inside, is_folder, refuse_too_large, scan
from pi_app.stick.origin import Origin
from pi_app.stick.reading import Reading
from pi_app.stick.restore import after_next_start, keep, keep_copy
from pi_app.stick.source import Source
from pi_app.stick.talk import BoxData, Talk
from pi_app.stick.whole_box import WholeBox


def _places(paths: Sequence[Path], loose: bool) -> list[Path]:
    places = []
    for path in paths:
        folder = path if loose and not path.is_dir() else inside(path, FOLDER)
        if is_folder(folder) or loose:
            places.append(folder if is_folder(folder) else path)
    return places


def take(
    paths: Sequence[Path], box: BoxData, talk: Talk, *, loose: bool, offers_older: bool = True
) -> CopyStep | None:
    """Returns the last page, or None if the owner has left at an earlier one."""
    box, places = after_next_start(box), _places(paths, loose)
    given = backups_in(places)
    backups = Backups(box, talk, given)
    if not (places or (offers_older and backups.readable)):
        raise BadInputError(talk.words("no_folder"))
    # One that is named by itself is what the owner came for.
    asks = (len(given) == 1 and given == places) or backups.newest_has_news()
    restored = backups.ask() if asks else None
    if not restored:
        dialogue = _Files(places, box, talk, backups, loose=loose, restored=False)
        step = dialogue.page("unchanged" if asks else "nothing")
        if offers_older and backups.readable and not (asks and loose):
            more = "backups", talk.words("choice.backups"), ""
            step = replace(step, choices=(*step.choices, more))
        while not restored:
            if len(step.choices) == 1:
                return step
            answer = talk.ask(step)
            if answer != "backups":
                return dialogue.accept() if answer == "accept" else None
            restored = backups.ask(kept_first=True)
    box, was_whole = restored
    dialogue = _Files(places, box, talk, backups, loose=loose, restored=was_whole)
    if dialogue.changes and talk.ask(dialogue.page("")) == "accept":
        return dialogue.accept()
    return talk.done("taken", loose, talk.words("restart"), rows=dialogue.faults)


class _Files:
    """The part of a take that is about the files beside the backups."""

    def __init__(
        self,
        places: list[Path],
        box: BoxData,
        talk: Talk,
        backups: Backups,
        *,
        loose: bool,
        restored: bool,
    ) -> None:
        self._box, self._talk, self._loose = box, talk, loose
        self._faults = backups.faults
        folder = places and (places[0] if places[0].is_dir() else places[0].parent)
        source = Source(box, Origin.read(folder) if folder else None, restored=restored)
        try:
            files = scan(places)
            refuse_too_large(files)
            self._found = Reading(box, talk, files, source)
        except BadInputError as error:
            if not (backups.readable or box.awaited):
                raise
            # A limit on the files must not keep the owner from a backup.
            self._faults.append((FOLDER, talk.why(error), talk.words("skipped")))
            self._found = Reading(box, talk, [], source)
        self.changes, self.faults = self._found.changes, self._faults + self._found.faults
        if not self.changes and self._found.taken.seen != box.files.taken.seen:
            # Or a name in these files would come back after it has been removed on the box.
            with suppress(UserError):
                keep(box, replace(box.files.taken, seen=self._found.taken.seen), talk)

    def page(self, if_nothing: str) -> CopyStep:
        talk, rows = self._talk, [*self._faults, *self._found.rows]
        if self.changes:
            detail = talk.words("faults", n=len(self.faults)) if self.faults else ""
            return talk.step("stick-found", talk.words("found"), detail, rows, ("accept", "cancel"))
        if self.faults:
            return replace(talk.done("failed.take", self._loose, rows=rows), page="stick-failed")
        where = "" if self._loose else talk.words("where")
        return talk.done(if_nothing, self._loose, where, rows=self._found.hints)

    def accept(self) -> CopyStep:
        box, talk, found = self._box, self._talk, self._found
        if found.drops_removed:
            keep_copy(box.state_dir, WholeBox.of(box))
        keep(box, found.taken, talk)
        restarts = box.awaited or needs_restart(box.files.settings, found.files.settings)
        return talk.done("taken", self._loose, talk.words("restart") if restarts else "")

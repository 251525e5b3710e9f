"""Writes a backup and the box's files into `tablemate/`, around all that is not this box's own."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from pi_app.core.events import CopyStep
from pi_app.disk import sync, write_whole
from pi_app.files.remarks import MistakeError, Remark
from pi_app.files.taken import UNMARKED, Seen, TakenFiles, save_taken
from pi_app.reports import history
from pi_app.stick.folder import BACKUP_BYTES, FOLDER, checksum, inside, is_folder
from pi_app.stick.given_files import GivenFiles, place
from pi_app.stick.origin import NOTE, Origin, Written, box_id, keep_box_id, new_id
from pi_app.stick.report import report
from pi_app.stick.talk import BoxData, Talk
from pi_app.stick.whole_box import WholeBox
from pi_app.storage import backup
from pi_app.storage.reading import Contents


def give(stick: Path, box: BoxData, talk: Talk, *, loose: bool, blank: bool = False) -> CopyStep:
    """`blank` leaves out the backup, the history and the report."""
    folder = stick if loose and stick.name.casefold() == FOLDER else _folder(stick, FOLDER)
    for name in ("words", "games", backup.BACKUPS):
        _folder(folder, name)
    origin, own_id, taken = Origin.read(folder), box_id(box.state_dir) or new_id(), box.files.taken
    # What the box took from here before it marked this stick stays known.
    plan = GivenFiles(folder, origin, own_id, box, talk, taken.seen.get(origin.note.stick, Seen()))
    if origin.note.stick == UNMARKED:
        origin.note.stick = new_id()
    taken = replace(taken, seen=taken.seen | {origin.note.stick: plan.seen})

    steps, total = count(), len(plan.files) + 6
    if not blank:
        # First, since it matters most.
        talk.busy("giving", backup.BACKUPS, next(steps), total)
        taken, table, path = _back_up(inside(folder, backup.BACKUPS), box, taken)
        if path and path.stat().st_size > BACKUP_BYTES:
            plan.rows.insert(0, (path.name, talk.words("too_large"), ""))
    # The folder that an image ships with comes from no box.
    is_box = not blank or box.state_dir.exists()
    # A full disk must not stop a rescue, and a box has not had what it could not save.
    if is_box and not box.unsaved:
        with suppress(OSError):
            box.state_dir.mkdir(parents=True, exist_ok=True)
            if not box_id(box.state_dir):
                keep_box_id(box.state_dir, own_id)
            if taken != box.files.taken and not box.has_lost_taken:
                save_taken(box.state_dir, taken)

    def write(files: dict[str, bytes]) -> None:
        if is_box:
            _note(folder, origin, own_id, files, with_earlier=True)
        for name, data in files.items():
            talk.busy("giving", name, next(steps), total)
            write_whole(place(folder, name), data)
        if is_box:
            _note(folder, origin, own_id, files, with_earlier=False)

    write(plan.files)
    if not blank:
        write({plan.free_name("history", ".csv"): table})
        # The doctor takes a while, and the screen should say what it is waiting for.
        talk.busy("giving", "report.txt", next(steps), total)
        write({plan.free_name("report", ".txt"): report(box.config, box.state_dir)})
    return talk.done("given", loose, talk.words("edit"), rows=plan.rows)


def _back_up(
    backups: Path, box: BoxData, taken: TakenFiles
) -> tuple[TakenFiles, bytes, Path | None]:
    """Returns `taken` with the record of what the box has had, history.csv, and the backup."""
    whole = WholeBox.of(replace(box, files=replace(box.files, taken=taken)))
    had, until = tuple(sorted(whole.ever_had())), whole.store.last_number
    path = None
    # An empty backup would only hide the one that a new card is meant to get.
    if whole.fingerprints():
        files = replace(whole.files, had=had, had_until=until)
        path = backup.add_backup(backups, replace(whole, files=files).as_journal())
    table = history.as_csv(Contents(None, whole.store))
    return replace(taken, had=had, had_until=until), table, path


def _folder(parent: Path, name: str) -> Path:
    path = inside(parent, name)
    with suppress(FileExistsError):
        path.mkdir()
        sync(parent)
    if not is_folder(path):
        raise MistakeError(Remark("not_a_folder").about(path.name))
    return path


def _note(
    folder: Path, origin: Origin, own_id: str, files: dict[str, bytes], *, with_earlier: bool
) -> None:
    """Before and after files are written, so that after a pull none looks like the owner's."""
    for name, data in files.items():
        path = place(folder, name)
        before = path.read_bytes() if with_earlier and path.exists() else data
        earlier = (checksum(before),) if with_earlier else ()
        origin.note.files[name.casefold()] = Written(own_id, (checksum(data), *earlier))
    write_whole(folder / NOTE, json.encode(origin.note))

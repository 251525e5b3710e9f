"""Takes the owner's files, after showing what they would change."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from pi_app.app import needs_restart
from pi_app.core.events import CopyStep
from pi_app.errors import BadInputError, UserError
from pi_app.stick.backups import Backups, kept_backups
from pi_app.stick.folder import FOLDER, File, inside, is_folder, refuse_too_large, scan
from pi_app.stick.reading import Reading
from pi_app.stick.talk import Owned, Talk
from pi_app.storage.folder import AWAITED_BACKUP, install
from pi_app.taken import TakenFiles, save_taken


def files_in(paths: Sequence[Path], talk: Talk, loose: bool) -> list[File]:
    places = []
    for path in paths:
        folder = path if loose and not path.is_dir() else inside(path, FOLDER)
        if not (loose or is_folder(folder)):
            raise BadInputError(talk.words("no_folder"))
        places.append(folder if is_folder(folder) else path)
    files = scan(places)
    refuse_too_large(files)
    return files


def take(paths: Sequence[Path], box: Owned, talk: Talk, *, loose: bool) -> CopyStep | None:
    """Returns the last page, or None if the owner has left at an earlier one."""
    # What a restore replaced can be had back with any stick.
    empty = not loose and not is_folder(inside(paths[0], FOLDER))
    files = [] if empty and kept_backups(box.state_dir) else files_in(paths, talk, loose)
    found, backups = Reading(box, talk, files), Backups(box, talk, files)
    rows, restore = [*backups.faults, *found.rows], None
    if found.changes:
        faults = len(found.faults) + len(backups.faults)
        detail = talk.words("faults", n=faults) if faults else ""
        step = talk.step("stick-found", talk.words("found"), detail, rows, ("accept", "cancel"))
        if talk.ask(step) != "accept":
            return None
        keep(box.state_dir, found.taken, None, talk)
    if backups.worth_asking:
        restore = backups.ask()
    if not (found.changes or restore):
        headline, where = "unchanged" if backups.worth_asking else "nothing", talk.words("where")
        step = talk.done(headline, loose, "" if loose else where, rows=found.hints)
        if found.faults or backups.faults:
            step = replace(talk.done("failed.take", loose, rows=rows), page="stick-failed")
        if not backups or backups.worth_asking:
            return step
        more = "backups", talk.words("choice.backups"), ""
        if talk.ask(replace(step, choices=(*step.choices, more))) != "backups":
            return None
        if not (restore := backups.ask(own_first=True)):
            return talk.done("unchanged", loose)
    keep(box.state_dir, None, restore, talk)
    restarts = restore or needs_restart(box.files.settings, found.files.settings)
    unseen = () if found.changes else found.faults
    return talk.done("taken", loose, talk.words("restart") if restarts else "", rows=unseen)


def keep(state_dir: Path, taken: TakenFiles | None, restore: bytes | None, talk: Talk) -> None:
    """A backup waits in the state folder for the next start, when nothing is using the store."""
    draft = state_dir / f"new-{AWAITED_BACKUP}"
    try:
        state_dir.mkdir(parents=True, exist_ok=True)
        try:
            if taken:
                save_taken(state_dir, taken)
            if restore:
                draft.write_bytes(restore)
                install(draft, state_dir / AWAITED_BACKUP)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(talk.words("not_kept", text=error.strerror or "")) from None

"""At the start, takes what the owner has changed in `tablemate/` on the SD card."""

from pathlib import Path

from msgspec.structs import replace

from pi_app.core.events import Event, Plugged, Trouble
from pi_app.errors import UserError
from pi_app.files import word_lists
from pi_app.files.remarks import MistakeError
from pi_app.files.taken import CARD, TakenFiles, load_taken
from pi_app.files.text import failure
from pi_app.stick.backups import Backups
from pi_app.stick.folder import FOLDER, File, checksum, inside, is_folder, refuse_too_large, scan
from pi_app.stick.origin import Note, Origin
from pi_app.stick.reading import Reading
from pi_app.stick.restore import keep, keep_copy
from pi_app.stick.source import Source
from pi_app.stick.talk import BoxData, Talk
from pi_app.stick.whole_box import WholeBox


def take_from_card(card: Path, config: Path | None, state_dir: Path) -> list[Event]:
    """Returns what the box should hear of. Whatever goes wrong here, the box starts."""
    try:
        if not card.is_dir() or not is_folder(inside(card, FOLDER)):
            return []
        return _take(inside(card, FOLDER), config, state_dir)
    except Exception as error:
        return [Trouble("card", detail=failure(error, card / FOLDER))]


def _take(folder: Path, config: Path | None, state_dir: Path) -> list[Event]:
    # Nobody is there to answer a question about a list.
    talk = Talk(lambda step: None, lambda: "")
    files = [file for file in scan([folder]) if file.kind != "ours"]
    sums = {file.name: _mark(file) for file in files}
    try:
        taken = load_taken(state_dir)
    except UserError:
        taken = TakenFiles()
    if sums == taken.card:
        return []
    box = BoxData.read(config, state_dir)
    changed = [file for file in files if sums[file.name] != taken.card.get(file.name)]
    if any(file.kind.endswith("list") or file.kind == "game" for file in changed):
        # A game holds the words of its lists.
        changed += (it for it in files if it.kind.startswith("game") and it not in changed)
    faults = {name: it for name, it in taken.faults_on_card.items() if name in sums}
    source, events = Source(box, Origin(Note(CARD))), list[Event]()
    backups = [file.path for file in files if file.kind == "backup"]
    if any(it.kind == "backup" for it in changed) and Backups(box, talk, backups).newest_has_news():
        events.append(Plugged(tuple(map(str, backups)), ("take",), loose=True))
    try:
        refuse_too_large(files)
        found = Reading(box, talk, changed, source, among=files)
    except MistakeError as error:
        # Nothing else counts as seen, so this is told at every start, and the backup asked once.
        sums = taken.card | {it.name: it.size for it in files if it.kind == "backup"}
        if sums != taken.card:
            keep(box, replace(taken, card=sums), talk)
        return [*events, Trouble("card", detail=error.remark)]
    faults |= {it.name: tuple(found.to_notice.get(it.name, ())) for it in changed}
    if found.drops_removed:
        keep_copy(state_dir, WholeBox.of(box))
    keep(box, replace(found.taken, card=sums, faults_on_card=faults), talk)
    return events


def _mark(file: File) -> int:
    """Backups are large and never edited, and a file past the limit is never read."""
    is_unread = file.kind in ("backup", "other") or file.size > word_lists.LIMIT_BYTES
    return file.size if is_unread else checksum(file.path.read_bytes())

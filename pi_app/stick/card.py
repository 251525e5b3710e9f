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
from pi_app.stick.box_data import BoxData
from pi_app.stick.dialogue import Dialogue
from pi_app.stick.folder import FOLDER, File, find_entry, is_folder, refuse_too_large, scan
from pi_app.stick.origin import Note, Origin
from pi_app.stick.restore import save_take
from pi_app.stick.source import Source
from pi_app.stick.take_plan import TakePlan


def take_from_card(card: Path, config: Path | None, state_dir: Path) -> list[Event]:
    """Returns the events for the box. Whatever goes wrong here, the box starts."""
    try:
        if not card.is_dir() or not is_folder(find_entry(card, FOLDER)):
            return []
        return _take(find_entry(card, FOLDER), config, state_dir)
    except Exception as error:
        return [Trouble("card", detail=failure(error, card / FOLDER))]


def _take(folder: Path, config: Path | None, state_dir: Path) -> list[Event]:
    # Nobody is there to answer a question about a list.
    dialogue = Dialogue(lambda step: None, lambda: "")
    files = [file for file in scan([folder]) if file.kind != "ours"]
    signatures = {file.name: _signature(file) for file in files}
    try:
        taken = load_taken(state_dir)
    except UserError:
        taken = TakenFiles()
    if signatures == taken.card:
        return []
    box = BoxData.read(config, state_dir)
    changed = [file for file in files if signatures[file.name] != taken.card.get(file.name)]
    if any(file.is_list or file.kind == "game" for file in changed):
        # A game has its own copy of its lists' words, so every game is read again.
        changed += (it for it in files if it.kind.startswith("game") and it not in changed)
    faults = {name: it for name, it in taken.faults_on_card.items() if name in signatures}
    source, events = Source(box, Origin(Note(CARD))), list[Event]()
    backups = [file.path for file in files if file.kind == "backup"]
    has_new_backup = any(it.kind == "backup" for it in changed)
    if has_new_backup and Backups(box, dialogue, backups).newest_has_unknown_data():
        events.append(Plugged(tuple(map(str, backups)), ("take",), loose=True))
    try:
        refuse_too_large(files)
        plan = TakePlan(box, dialogue, changed, source, among=files)
    except MistakeError as error:
        # Only the backups are noted as seen: they are offered once, and the fault is shown at every
        # start until it is mended.
        signatures = taken.card | {it.name: it.size for it in files if it.kind == "backup"}
        if signatures != taken.card:
            save_take(box, replace(taken, card=signatures), dialogue)
        return [*events, Trouble("card", detail=error.remark)]
    faults |= {it.name: tuple(plan.findings.by_file.get(it.name, ())) for it in changed}
    plan.taken = replace(plan.taken, card=signatures, faults_on_card=faults)
    plan.save()
    return events


def _signature(file: File) -> int:
    """Changes when the file does. The size serves for files that are large or are never used."""
    is_unread = file.kind in ("backup", "other") or file.size > word_lists.LIMIT_BYTES
    return file.size if is_unread else file.checksum()

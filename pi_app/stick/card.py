"""At the start, takes what the owner has changed in `tablemate/` on the SD card."""

from pathlib import Path

from msgspec.structs import replace

from pi_app.core.events import Event, Plugged, Trouble
from pi_app.errors import UserError
from pi_app.stick.folder import FOLDER, File, checksum, inside, is_folder
from pi_app.stick.reading import Reading
from pi_app.stick.take import files_in, keep
from pi_app.stick.talk import Owned, Talk
from pi_app.taken import TakenFiles, load_taken


def take_from_card(card: Path, config: Path | None, state_dir: Path) -> list[Event]:
    """Returns what the box should hear of. Whatever goes wrong here, the box starts."""
    try:
        if not card.is_dir() or not is_folder(inside(card, FOLDER)):
            return []
        return _take(card, config, state_dir)
    except Exception as error:
        return [Trouble("card", detail=str(error))]


def _take(card: Path, config: Path | None, state_dir: Path) -> list[Event]:
    # Nobody is there to say which column holds the words.
    talk = Talk(lambda step: None, lambda: "")
    files = [file for file in files_in([card], talk, loose=False) if file.kind != "ours"]
    sums = {file.name: _mark(file) for file in files}
    try:
        taken = load_taken(state_dir)
    except UserError:
        taken = TakenFiles()
    changed = [file for file in files if sums[file.name] != taken.card.get(file.name)]
    if sums != taken.card:
        box = Owned.read(config, state_dir)
        if any(file.kind.endswith("list") or file.kind == "game" for file in changed):
            # A game holds the words of its lists.
            changed += (it for it in files if it.kind.startswith("game") and it not in changed)
        found = Reading(box, talk, changed, card=True, among=files)
        faults = {name: it for name, it in taken.faults_on_card.items() if name in sums}
        faults |= {it.name: tuple(found.to_notice.get(it.name, ())) for it in changed}
        keep(state_dir, replace(found.taken, card=sums, faults_on_card=faults), None, talk)
    backups = tuple(str(file.path) for file in files if file.kind == "backup")
    is_new = any(file.kind == "backup" for file in changed)
    return [Plugged(backups, ("take",), loose=True)] if is_new else []


def _mark(file: File) -> int:
    """Backups are large, and are never edited."""
    return file.size if file.kind in ("backup", "other") else checksum(file.path.read_bytes())

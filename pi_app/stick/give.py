"""Writes the box's files into `tablemate/`, around whatever the owner has changed there."""

import csv
import io
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from pi_app import history, paths
from pi_app.config.plain import filled_in
from pi_app.config.settings import Settings
from pi_app.config.word_lists import list_name
from pi_app.config.word_table import words_in
from pi_app.core.events import CopyStep
from pi_app.core.records import Memory
from pi_app.core.words import WordList
from pi_app.errors import BadInputError, UserError
from pi_app.stick.folder import FOLDER, WRITTEN, checksum, inside, is_folder, scan, written
from pi_app.stick.in_force import in_force, names_of
from pi_app.stick.report import report
from pi_app.stick.talk import Owned, Talk
from pi_app.storage import backup
from pi_app.storage.folder import install, sync
from pi_app.storage.reading import Contents

# No file of ours is longer, so a longer one need not be read to know that it is the owner's.
_LONGEST = 50_000_000
# Room for the next give's, within what `written` reads.
_MOST_CHECKSUMS = 4000


def give(stick: Path, box: Owned, talk: Talk, *, loose: bool, blank: bool = False) -> CopyStep:
    """`blank` leaves out the backup, the history and the report."""
    named = loose and stick.name.casefold() == FOLDER
    writer = _Writer(stick if named else _folder(stick, FOLDER))
    theirs = writer.owners_lists()
    texts = {
        "README.txt": _readme(talk.words.book.language),
        "settings.toml": _settings(box),
        "names.txt": _names(box.memory, talk),
        **{
            f"words/{it.name}.txt": _list_text(it)
            for it in box.files.lists
            if not it.is_removed(box.memory) and (it.file or it.name).casefold() not in theirs
        },
    }
    steps, total = count(), len(texts) + 6
    for name in ("words", "games"):
        _folder(writer.folder, name)
    if not blank:
        # First, since it matters most.
        talk.busy("giving", backup.BACKUPS, next(steps), total)
        contents = backup.stored(box.state_dir)
        backup.add_backup(_folder(writer.folder, backup.BACKUPS), contents)
    # With the mark, Notepad and Excel know that it is UTF-8. TOML does not allow one.
    files = {k: text.encode("utf-8" if "toml" in k else "utf-8-sig") for k, text in texts.items()}
    writer.note(*files.values())
    for name, data in files.items():
        talk.busy("giving", name, next(steps), total)
        writer.write(name, data)
    if not blank:
        talk.busy("giving", "history.csv", next(steps), total)
        writer.write_beside("history.csv", history.as_csv(Contents(None, contents)))
        talk.busy("giving", "report.txt", next(steps), total)
        writer.write_beside("report.txt", report(box.config, box.state_dir))
    kept = ((name, talk.words("kept"), "") for name in writer.kept)
    return talk.done("given", loose, talk.words("edit"), rows=kept)


def _folder(parent: Path, name: str) -> Path:
    path = inside(parent, name)
    with suppress(FileExistsError):
        path.mkdir()
        sync(parent)
    if not is_folder(path):
        raise UserError(f"{path.name} is a file or a link, and not a folder; rename it.")
    return path


class _Writer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.kept: list[str] = []
        self._written = written(folder)
        self._new: set[int] = set()

    def owners_lists(self) -> set[str]:
        """Their names, so that no list gets a second file."""
        lists = [it for it in scan([self.folder]) if it.kind == "list"]
        return {list_name(it.path.stem).casefold() for it in lists if not self._is_ours(it.path)}

    def note(self, *files: bytes) -> None:
        """Before they are written, so that after a pull ours never look like the owner's."""
        self._new |= set(map(checksum, files))
        sums = [*self._new, *self._written - self._new][:_MOST_CHECKSUMS]
        self._put(self.folder / WRITTEN, " ".join(map(str, sums)).encode())

    def write(self, name: str, data: bytes) -> bool:
        path = self.folder
        for part in name.split("/"):
            path = inside(path, part)
        if path.is_symlink() or (path.exists() and not self._is_ours(path)):
            self.kept.append(name)
            return False
        self._put(path, data)
        return True

    def write_beside(self, name: str, data: bytes) -> None:
        """For a file that is only of use if it is new."""
        self.note(data)
        stem, suffix = name.split(".")
        numbers = count(2)
        while not self.write(name, data):
            name = f"{stem}-{next(numbers)}.{suffix}"

    def _is_ours(self, path: Path) -> bool:
        small = path.is_file() and path.stat().st_size <= _LONGEST
        return small and checksum(path.read_bytes()) in self._written | self._new

    def _put(self, path: Path, data: bytes) -> None:
        draft = path.with_name(".new")
        draft.unlink(missing_ok=True)
        try:
            draft.write_bytes(data)
            install(draft, path)
        finally:
            draft.unlink(missing_ok=True)


def _readme(language: str) -> str:
    texts = (paths.ASSETS / "stick" / f"README.{code}.txt" for code in (language, "en"))
    return next(path for path in texts if path.exists()).read_text("utf-8")


def _settings(box: Owned) -> str:
    usual, now = in_force(Settings(), Memory()), in_force(box.files.settings, box.memory)
    changed = {key: value for key, value in now.items() if value != usual.get(key)}
    return filled_in(paths.SETTINGS_TEMPLATE.read_text("utf-8"), changed)


def _names(memory: Memory, talk: Talk) -> str:
    text = io.StringIO()
    for name in names_of(memory):
        plain = name.replace(" ", "").replace("-", "").isalnum()
        csv.writer(text, quoting=csv.QUOTE_MINIMAL if plain else csv.QUOTE_ALL).writerow([name])
    return f"# {talk.words('names.comment')}\n" + text.getvalue().replace("\r", "")


def _list_text(words: WordList) -> str:
    """One word to a line, in the first form that is read back as it is."""

    def forms() -> Iterator[str]:
        yield "\n".join([*words.words, ""])
        yield json.dumps(words.words, ensure_ascii=False, indent=0) + "\n"

    for text in forms():
        with suppress(BadInputError):
            if tuple(words_in(text, "", spreadsheet=False)) == words.words:
                break
    return text

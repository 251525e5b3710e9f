"""Writes the box's files into `tablemate/`, around whatever the owner has changed there."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from pi_app import history, paths
from pi_app.config import house_games
from pi_app.config.word_lists import as_text, list_name
from pi_app.core.events import CopyStep
from pi_app.core.records import Memory
from pi_app.errors import UserError
from pi_app.stick import settings
from pi_app.stick.folder import (
    BOX_SETTINGS,
    FOLDER,
    WRITTEN,
    checksum,
    inside,
    is_folder,
    scan,
    written,
)
from pi_app.stick.in_force import names_of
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
    theirs, their_games = writer.owners_lists(), writer.owners_games()
    language = talk.words.book.language
    lists = {
        it: theirs.get((it.file or it.name).casefold())
        for it in box.files.lists
        if not it.is_removed(box.memory)
    }
    # The owner has changed the file since the box took it. Take passes over the box's version.
    outdone = [it for it, there in lists.items() if there not in (None, it.checksum)]
    texts = {
        "README.txt": _asset("README.{}.txt", language),
        "games/example.toml": _asset("game.{}.toml", language),
        "settings.toml": settings.file_of(box),
        "names.txt": _names(box.memory, talk),
        **{
            f"words/{it.name}.txt": as_text(it.words)
            for it, there in lists.items()
            if there is None
        },
        **{f"{backup.BACKUPS}/{it.name}.txt": as_text(it.words) for it in outdone},
    }
    for name, rules in box.files.games.items():
        if name not in their_games | box.hidden_games:
            texts[f"games/{name}.toml"] = house_games.as_file(rules, f"{name}-words.txt")
            texts |= {f"games/{name}-words.txt": as_text(rules.words)} if rules.words else {}
    steps, total = count(), len(texts) + 6
    for name in ("words", "games", backup.BACKUPS):
        _folder(writer.folder, name)
    if not blank:
        # First, since it matters most.
        talk.busy("giving", backup.BACKUPS, next(steps), total)
        contents = backup.stored(box.state_dir)
        backup.add_backup(_folder(writer.folder, backup.BACKUPS), contents)
    # With the mark, Notepad and Excel know that it is UTF-8. TOML does not allow one.
    files = {
        k: text.encode("utf-8" if k.endswith(".toml") else "utf-8-sig") for k, text in texts.items()
    }
    writer.note(*files.values())
    for name, data in files.items():
        talk.busy("giving", name, next(steps), total)
        writer.write(name, data)
    note = settings.note_of(box) if "settings.toml" in writer.kept else b""
    writer.put(writer.folder / BOX_SETTINGS, note)
    if not blank:
        talk.busy("giving", "history.csv", next(steps), total)
        writer.write_beside("history.csv", history.as_csv(Contents(None, contents)))
        talk.busy("giving", "report.txt", next(steps), total)
        writer.write_beside("report.txt", report(box.config, box.state_dir))
    kept = [(name, talk.words("kept"), "") for name in writer.kept]
    kept += [(it.name, talk.words("kept_list"), "") for it in outdone]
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

    def owners_lists(self) -> dict[str, int]:
        """Their checksums by name, so that no list gets a second file."""
        lists = (it for it in scan([self.folder]) if it.kind == "list" and it.size <= _LONGEST)
        sums = {list_name(it.path.stem).casefold(): checksum(it.path.read_bytes()) for it in lists}
        return {name: it for name, it in sums.items() if it and it not in self._written}

    def owners_games(self) -> set[str]:
        games = (it.path for it in scan([self.folder]) if it.kind == "game")
        return {house_games.short_name(path) for path in games if not self._is_ours(path)}

    def note(self, *files: bytes) -> None:
        """Before they are written, so that after a pull ours never look like the owner's."""
        self._new |= set(map(checksum, files))
        sums = [*self._new, *self._written - self._new][:_MOST_CHECKSUMS]
        self.put(self.folder / WRITTEN, " ".join(map(str, sums)).encode())

    def write(self, name: str, data: bytes) -> bool:
        path = self.folder
        for part in name.split("/"):
            path = inside(path, part)
        if path.is_symlink() or (path.exists() and not self._is_ours(path)):
            self.kept.append(name)
            return False
        self.put(path, data)
        return True

    def write_beside(self, name: str, data: bytes) -> None:
        """For a file that is only of use if it is new."""
        self.note(data)
        stem, suffix = name.split(".")
        numbers = count(2)
        while not self.write(name, data):
            name = f"{stem}-{next(numbers)}.{suffix}"

    def _is_ours(self, path: Path) -> bool:
        """A pulled stick can leave an empty file, whose checksum is 0."""
        small = path.is_file() and path.stat().st_size <= _LONGEST
        return small and checksum(path.read_bytes()) in {0, *self._written, *self._new}

    def put(self, path: Path, data: bytes) -> None:
        draft = path.with_name(".new")
        draft.unlink(missing_ok=True)
        try:
            draft.write_bytes(data)
            install(draft, path)
        finally:
            draft.unlink(missing_ok=True)


def _asset(name: str, language: str) -> str:
    texts = (paths.ASSETS / "stick" / name.format(code) for code in (language, "en"))
    return next(path for path in texts if path.exists()).read_text("utf-8")


def _names(memory: Memory, talk: Talk) -> str:
    return f"# {talk.words('names.comment')}\n" + as_text(names_of(memory))

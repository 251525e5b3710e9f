"""Finds the files in a `tablemate/` folder without following a link, and sorts them by kind."""

import os
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pi_app.files import list_labels, reader, sheets, word_lists
from pi_app.files.remarks import MistakeError, Remark
from pi_app.files.text import size
from pi_app.storage import backup

FOLDER = "tablemate"
MOST_ENTRIES = word_lists.MOST_FILES
# With the backups and the files that Give always writes.
_MOST_LISTED = 10_000
DEEPEST = 3
BACKUP_BYTES = 50_000_000

Kind = Literal["settings", "names", "backup", "ours", "list", "game", "game-list", "other"]
_ENDING = "|".join(map(re.escape, (*word_lists.TEXT_SUFFIXES, *sheets.SUFFIXES)))
_LIST = rf".*({_ENDING})"
# By the path in the folder, in small letters; the first match counts. Notepad adds `.txt`.
_KINDS: dict[Kind, str] = {
    "settings": r"settings(\.toml|\.txt)+",
    "names": rf"({list_labels.names_pattern()})( \(\d+\))?({_ENDING})+",
    "backup": rf".*({re.escape(backup.SUFFIX)}|\.journal)",
    "ours": r"((readme|report)([ -].*)?|games/readme|backups/.*)\.txt|history([ -].*)?\.csv",
    "game": r"(?!settings).*\.toml|(?!settings|words/).*\.toml\.txt",
    "game-list": rf"games/{_LIST}",
    "list": _LIST,
    "other": r".*",
}
_LIMITS = {
    "settings": reader.LIMIT_BYTES,
    "names": reader.LIMIT_BYTES,
    "game": reader.LIMIT_BYTES,
    "list": word_lists.LIMIT_BYTES,
    "game-list": word_lists.LIMIT_BYTES,
}
# Windows hides these by an attribute, and not by a dot.
_HIDDEN = re.compile(r"\..*|~\$.*|thumbs\.db|desktop\.ini|system volume information|__macosx")


class File(Struct, frozen=True):
    path: Path
    # Its path in the folder.
    name: str
    kind: Kind
    size: int
    # It was named or dropped by itself.
    alone: bool = False


def inside(folder: Path, name: str) -> Path:
    """The entry of that name in any letter case, or else where it would be."""
    exact = folder / name
    if os.path.lexists(exact):
        return exact
    with os.scandir(folder) as entries:
        return next((Path(it) for it in entries if it.name.casefold() == name.casefold()), exact)


def is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def checksum(data: bytes) -> int:
    return zlib.crc32(data)


def hidden(path: Path) -> bytes:
    """One of the box's own notes, or nothing."""
    if path.is_symlink() or not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(word_lists.LIMIT_BYTES)


def scan(paths: Iterable[Path]) -> list[File]:
    """These files, and those in these folders. Past a limit, all is refused before any is read."""
    found: list[File] = []
    seen = 0
    too_many = MistakeError(Remark("many_files", n=MOST_ENTRIES))

    def walk(folder: Path, above: tuple[str, ...]) -> Iterator[File]:
        nonlocal seen
        if len(above) > DEEPEST:
            raise MistakeError(Remark("too_deep", n=DEEPEST).about("/".join(above)))
        entries = _entries(folder)
        if (seen := seen + len(entries)) >= _MOST_LISTED:
            raise too_many
        for entry in entries:
            if entry.is_dir():
                yield from walk(entry, (*above, entry.name))
            else:
                yield _file(entry, "/".join((*above, entry.name)))

    for path in paths:
        found += walk(path, ()) if path.is_dir() else [replace(_file(path, path.name), alone=True)]
    if sum(map(counts, found)) > MOST_ENTRIES:
        raise too_many
    return found


def _entries(folder: Path) -> list[Path]:
    with os.scandir(folder) as listing:
        plain = (it for it in listing if not _HIDDEN.fullmatch(it.name.casefold()))
        return sorted(Path(it) for it in islice(plain, _MOST_LISTED) if not it.is_symlink())


def counts(file: File) -> bool:
    """Whether it counts towards the limit on files. What Give always writes does not."""
    return file.kind in ("list", "game-list", "other")


def backups_in(paths: Sequence[Path]) -> list[Path]:
    """Where the folder is past a limit, those at its top and in `backups/` are still found."""
    try:
        files = scan(paths)
    except MistakeError:
        tops = [it for it in paths if it.is_dir()]
        folders = [*tops, *filter(is_folder, (inside(it, backup.BACKUPS) for it in tops))]
        files = [_file(it, it.name) for folder in folders for it in _entries(folder)]
    return [it.path for it in files if it.kind == "backup"]


def refuse_too_large(files: Sequence[File]) -> None:
    for file in files:
        if file.size > (limit := _LIMITS.get(file.kind, file.size)):
            raise MistakeError(Remark("too_large", size(limit)).about(file.name))
    # Copies of one list for several games are read once.
    copies = {checksum(it.path.read_bytes()): it for it in files if it.kind == "game-list"}
    lists = (*copies.values(), *(it for it in files if it.kind == "list"))
    if sum(it.size for it in lists) > word_lists.TOTAL_BYTES:
        raise MistakeError(Remark("lists_too_large", size(word_lists.TOTAL_BYTES)))


def _file(path: Path, name: str) -> File:
    # macOS writes an accent apart from its letter.
    spelled = unicodedata.normalize("NFC", name.casefold())
    kinds = (kind for kind, it in _KINDS.items() if re.fullmatch(it, spelled, re.DOTALL))
    # Opening a pipe or a device may wait for ever.
    return File(path, name, next(kinds) if path.is_file() else "other", path.stat().st_size)

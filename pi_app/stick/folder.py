"""Finds the files in a `tablemate/` folder without following a link, and sorts them by kind."""

import os
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pi_app.config import list_labels, reader, sheets, word_lists
from pi_app.errors import BadInputError
from pi_app.storage import backup
from pi_app.storage.folder import JOURNAL

FOLDER = "tablemate"
# The checksums of all that a box has written, by which the owner's changes are known.
WRITTEN = ".written"
# The box's settings, where Give had to keep the owner's file.
BOX_SETTINGS = ".settings"
MOST_ENTRIES = word_lists.MOST_FILES
DEEPEST = 3
BACKUP_BYTES = 50_000_000

Kind = Literal["settings", "names", "backup", "ours", "list", "game", "game-list", "other"]
_ENDING = "|".join(map(re.escape, (*word_lists.TEXT_SUFFIXES, *sheets.SUFFIXES)))
_LIST = rf".*({_ENDING})"
# By the path in the folder, in small letters; the first match counts. Notepad adds `.txt`.
_KINDS: dict[Kind, str] = {
    "settings": r"settings(\.toml|\.txt)+",
    "names": rf"({list_labels.names_pattern()})( \(\d+\))?({_ENDING})+",
    "backup": rf".*({re.escape(backup.SUFFIX)}|{re.escape(JOURNAL)})",
    "ours": r"(games/)?(readme|report)([ -].*)?\.txt|history([ -].*)?\.csv|backups/.*\.txt",
    "game": r"(?!settings).*\.toml(\.txt)?",
    "game-list": rf"games/{_LIST}",
    "list": _LIST,
    "other": r".*",
}
_LIMITS = {
    "settings": reader.LIMIT_BYTES,
    "names": reader.LIMIT_BYTES,
    "backup": BACKUP_BYTES,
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
        return file.read(reader.LIMIT_BYTES)


def written(folder: Path) -> set[int]:
    return set(map(int, re.findall(rb"\d{1,10}", hidden(folder / WRITTEN))))


def scan(paths: Iterable[Path]) -> list[File]:
    """These files, and those in these folders. Past a limit, all is refused before any is read."""
    found: list[File] = []
    seen = 0

    def walk(folder: Path, above: tuple[str, ...]) -> Iterator[File]:
        nonlocal seen
        if len(above) > DEEPEST:
            raise BadInputError(
                f"{'/'.join(above)} lies more than {DEEPEST} folders deep; move its files up."
            )
        with os.scandir(folder) as listing:
            entries = sorted(islice(listing, MOST_ENTRIES + 1), key=lambda it: it.name)
        if (seen := seen + len(entries)) > MOST_ENTRIES:
            raise BadInputError(f"There are more than {MOST_ENTRIES:,} files; move some away.")
        for entry in entries:
            if entry.is_symlink() or _HIDDEN.fullmatch(entry.name.casefold()):
                continue
            if entry.is_dir():
                yield from walk(Path(entry), (*above, entry.name))
            else:
                yield _file(Path(entry), "/".join((*above, entry.name)))

    for path in paths:
        found += walk(path, ()) if path.is_dir() else [replace(_file(path, path.name), alone=True)]
    return found


def refuse_too_large(files: Iterable[File]) -> None:
    lists = 0
    for file in files:
        lists += file.size if file.kind.endswith("list") else 0
        if file.size > (limit := _LIMITS.get(file.kind, file.size)):
            size = f"{limit / 1e6:g} MB" if limit >= 1e6 else f"{limit / 1e3:g} kB"
            raise BadInputError(f"{file.name} is past the limit of {size}; shorten or remove it.")
    if lists > word_lists.TOTAL_BYTES:
        raise too_many_words()


def too_many_words() -> BadInputError:
    limit = word_lists.TOTAL_BYTES // 10**6
    return BadInputError(f"All word lists together are past the limit of {limit} MB; use fewer.")


def _file(path: Path, name: str) -> File:
    size = path.stat().st_size
    # macOS writes an accent apart from its letter.
    spelled = unicodedata.normalize("NFC", name.casefold())
    kinds = (kind for kind, it in _KINDS.items() if re.fullmatch(it, spelled, re.DOTALL))
    # Opening a pipe or a device may wait for ever.
    return File(path, name, next(kinds) if path.is_file() else "other", size)

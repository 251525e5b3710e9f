"""Who wrote the files in a folder. Give records that in a hidden note beside them."""

import re
import secrets
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from msgspec import DecodeError, Struct, json

from pi_app.disk import write_whole
from pi_app.files.taken import UNMARKED
from pi_app.stick.folder import read_note

NOTE = ".given"
# A file in the state folder. No backup carries it, so no two SD cards have the same ID.
BOX_ID = "box-id"
# The writer of files from version 1, which noted their checksums in `.written` but had no ID.
VERSION_1_BOX = "old"
# Give writes no larger file, so a larger one is the owner's and need not be read.
_LARGEST_BYTES = 50_000_000


class Written(Struct, frozen=True, array_like=True):
    box: str
    # Two while the file is being written, since the stick may be pulled at any moment.
    checksums: tuple[int, ...]


class Note(Struct):
    stick: str = UNMARKED
    # By the path in the folder, in lower case.
    files: dict[str, Written] = {}


class Origin(Struct):
    note: Note
    old_checksums: frozenset[int] = frozenset()

    @classmethod
    def read(cls, folder: Path) -> "Origin":
        note = Note()
        with suppress(DecodeError, UnicodeError):
            note = json.decode(read_note(folder / NOTE), type=Note)
        old_checksums = re.findall(rb"\d{1,10}", read_note(folder / ".written"))
        return cls(note, frozenset(map(int, old_checksums)))

    def writer(self, name: str, path: Path) -> str | None:
        """The ID of the box that wrote this file, or None if anybody else wrote or changed it."""
        if path.is_symlink() or not path.is_file() or path.stat().st_size > _LARGEST_BYTES:
            return None
        written, found = self.note.files.get(name.casefold()), crc32(path.read_bytes())
        if written:
            return written.box if found in written.checksums else None
        return VERSION_1_BOX if found in self.old_checksums else None


def new_id() -> str:
    return secrets.token_hex(8)


def box_id(state_dir: Path) -> str:
    """Empty before the box's first give."""
    with suppress(OSError):
        return (state_dir / BOX_ID).read_text("ascii", "replace").strip()
    return ""


def save_box_id(state_dir: Path, id_: str) -> None:
    write_whole(state_dir / BOX_ID, f"{id_}\n".encode())

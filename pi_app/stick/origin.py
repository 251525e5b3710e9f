"""Who wrote the files in a folder. Give records that in a hidden note beside them."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from pi_app.disk import write_whole
from pi_app.files.taken import UNMARKED
from pi_app.stick.folder import File, checksum, hidden

NOTE = ".given"
# In the state folder. No backup carries it, so no two cards have the same.
BOX_ID = "box-id"
# Version 1 noted the checksums of its files in `.written`, and not which box it was.
SOME_OLD_BOX = "old"
# No file of ours is longer, so a longer one need not be read to know that it is the owner's.
_LONGEST = 50_000_000


class Written(Struct, frozen=True, array_like=True):
    box: str
    # Two while the file is being written, since the stick may be pulled at any moment.
    checksums: tuple[int, ...]


class Note(Struct):
    stick: str = UNMARKED
    # By the path in the folder, in small letters.
    files: dict[str, Written] = {}


class Origin(Struct):
    note: Note
    old_checksums: frozenset[int] = frozenset()

    @classmethod
    def read(cls, folder: Path) -> "Origin":
        note = Note()
        with suppress(DecodeError, UnicodeError):
            note = json.decode(hidden(folder / NOTE), type=Note)
        return cls(note, frozenset(map(int, re.findall(rb"\d{1,10}", hidden(folder / ".written")))))

    def was_given(self, file: File) -> bool:
        """A box wrote it once, whatever has been done to it since."""
        return file.name.casefold() in self.note.files

    def given_as(self, file: File) -> int | None:
        """Its checksum when a box wrote it, 0 if none did, and None if that Give broke off."""
        written = self.note.files.get(file.name.casefold())
        if not written:
            return 0
        return written.checksums[0] if len(written.checksums) == 1 else None

    def writer(self, name: str, path: Path) -> str | None:
        """The ID of the box that wrote this file, or None if anybody else wrote or changed it."""
        if path.is_symlink() or not path.is_file() or path.stat().st_size > _LONGEST:
            return None
        written, found = self.note.files.get(name.casefold()), checksum(path.read_bytes())
        if written:
            return written.box if found in written.checksums else None
        return SOME_OLD_BOX if found in self.old_checksums else None


def new_id() -> str:
    return secrets.token_hex(8)


def box_id(state_dir: Path) -> str:
    """Empty before the box's first give."""
    with suppress(OSError):
        return (state_dir / BOX_ID).read_text("ascii", "replace").strip()
    return ""


def keep_box_id(state_dir: Path, id_: str) -> None:
    write_whole(state_dir / BOX_ID, f"{id_}\n".encode())

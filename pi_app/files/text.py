"""The one place that reads text as people save it."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct

from pi_app.files.remarks import MistakeError, Remark

# Files that a spreadsheet program writes.
TABLE_SUFFIXES = (".csv", ".tsv")
NOT_UNICODE = "not_unicode"

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Excel also saves tables for MS-DOS and Macintosh. A short file is often taken for the wrong one.
_TABLE_ENCODINGS = (*_ENCODINGS, "cp850", "mac-roman")
# How an Office file, an older one, rich text and a PDF begin.
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")
_CONTROLS = "[\x00-\x08\x0e-\x1f]"
_MOST_SHOWN = 8


class Decoded(Struct, frozen=True):
    # With LF line ends.
    text: str
    is_unicode: bool = True

    def doubts(self, entries: Iterable[str]) -> list[Remark]:
        """Shows the accents among these entries of the text, if they may have come out wrong."""
        accented = [] if self.is_unicode else [it for it in entries if not it.isascii()]
        # One entry for each accented letter comes first, since a wrong letter is wrong in all.
        by_letter = {c: it for it in reversed(accented) for c in it if not c.isascii()}
        telling = set(by_letter.values())
        ordered = sorted(dict.fromkeys(accented), key=lambda it: it not in telling)
        more = ", …" if len(ordered) > _MOST_SHOWN else ""
        sample = ", ".join(it[:40] for it in ordered[:_MOST_SHOWN]) + more
        return [Remark(NOT_UNICODE, sample)] if accented else []


@contextmanager
def mistakes_in(file: object) -> Iterator[None]:
    """Names the file in a mistake that is raised inside."""
    try:
        yield
    except MistakeError as mistake:
        raise MistakeError(mistake.remark.about(file)) from None


def read_text(path: Path, limit_bytes: int) -> Decoded:
    with mistakes_in(path):
        try:
            with path.open("rb") as file:
                data = file.read(limit_bytes + 1)
        except OSError as error:
            raise MistakeError(failure(error, path)) from None
        # A big workbook needs exporting, not shortening.
        if len(data) > limit_bytes and not data.startswith(_DOCUMENTS):
            raise MistakeError(Remark("too_large", size(limit_bytes)))
        return decode(data, is_table=path.suffix.lower() in TABLE_SUFFIXES)


def decode(data: bytes, *, is_table: bool = False) -> Decoded:
    # Imported late: it is large, and most boxes have no file to read.
    import chardet

    if data.startswith(_DOCUMENTS):
        raise MistakeError(Remark("document"))
    candidates = _TABLE_ENCODINGS if is_table else _ENCODINGS
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=candidates)
    if not (encoding := found["encoding"]):
        raise MistakeError(Remark("not_text"))
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise MistakeError(Remark("unknown_encoding")) from None
    # Joined files carry marks in the middle, and DOS tools end a file with Ctrl+Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    if re.search(_CONTROLS, text):
        raise MistakeError(Remark("not_text"))
    # Not re.sub(), which holds every line apart in memory.
    text = text.replace("\r\n", "\n").replace("\r\n", "\n")
    for line_end in "\r\u2028\u2029":
        text = text.replace(line_end, "\n")
    return Decoded(text, encoding.lower().startswith("utf"))


def refuse_special(path: Path) -> None:
    """Opening a pipe or a device may wait for ever. `read_text` explains whatever else is wrong."""
    try:
        special = path.is_fifo() or path.is_char_device() or path.is_block_device()
    except OSError:
        return
    if special and not path.samefile(os.devnull):
        raise MistakeError(Remark("special").about(path))


def failure(error: Exception, path: Path) -> Remark:
    """One sentence for whatever a reader raised, foreseen or not."""
    match error:
        case MistakeError():
            return error.remark.about(error.remark.file or path)
        case FileNotFoundError() | NotADirectoryError():
            near = _lookalike(path)
            remark = Remark("missing_near", near) if near else Remark("missing")
        case IsADirectoryError():
            remark = Remark("is_folder")
        case PermissionError():
            remark = Remark("forbidden")
        case OSError():
            remark = Remark("unreadable", error.strerror or "")
        case _:
            remark = Remark("unforeseen", type(error).__name__)
    return remark.about(path)


def size(count: int) -> Remark:
    return (
        Remark("megabytes", n=count // 10**6)
        if count >= 10**6
        else Remark("kilobytes", n=count // 1000)
    )


def _lookalike(path: Path) -> str:
    """Notepad adds .txt to a name, and only Linux minds the letter case."""
    wanted = path.name.casefold()
    with suppress(OSError), os.scandir(path.parent) as folder:
        for other in sorted(Path(each) for each in islice(folder, 1000)):
            if other != path and wanted in (other.name.casefold(), other.stem.casefold()):
                return other.name
    return ""

"""The one place that reads text as people save it."""

import os
import re
from itertools import islice
from pathlib import Path

from pi_app.errors import BadInputError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Excel saves CSV in these too: for Windows, MS-DOS and Macintosh.
_ENCODINGS = (*_UNICODE, "cp1252", "cp850", "mac-roman")
_DOCUMENTS = {
    b"PK\x03\x04": "a spreadsheet or document",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or document",
    b"{\\rtf": "rich text",
    b"%PDF-": "a PDF",
}
_CONTROLS = "[\x00-\x08\x0e-\x1f]"
# chardet judges by language, so it is shown the words with spaces between them, and without what
# would drown a few accents: long runs of ASCII lines, and ASCII comments and settings.
_ASCII_LINE = rb"(?:[\t -~]+[\r\n]+)"
_FILLER = rb"(?<![^\r\n])(?:%b{30,200}|(?=[^\r\n]*[#=\[])%b)" % (_ASCII_LINE, _ASCII_LINE)
_SPACED = bytes.maketrans(b"\r\n\x1a", b"   ")
_SAVE_AS_TEXT = "save or export it as plain text or CSV, in UTF-8"


def read_text(path: Path, limit_bytes: int, what: str) -> str:
    """The file's text, with LF line ends. `what` names it in messages, as in "word list"."""
    name = f"The {what} {path}"
    try:
        with path.open("rb") as file:
            data = file.read(limit_bytes + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise BadInputError(f"{name} does not exist; {_lookalike(path)}") from None
    except IsADirectoryError:
        raise BadInputError(f"{name} is a folder; name a file in it.") from None
    except PermissionError:
        raise BadInputError(
            f"{name} may not be read by this user; allow it (chmod a+r) or move it."
        ) from None
    except OSError as error:
        raise BadInputError(f"{name} cannot be read: {error.strerror}.") from None
    if len(data) > limit_bytes:
        # A big workbook needs exporting, not shortening.
        _refuse_documents(data, name)
        raise BadInputError(f"{name} is past the limit of {_size(limit_bytes)}; shorten it.")
    return decode(data, name)


def refuse_special(path: Path, what: str) -> None:
    """Opening a pipe or a device may wait for ever. `read_text` explains whatever else is wrong."""
    try:
        special = path.is_fifo() or path.is_char_device() or path.is_block_device()
    except OSError:
        return
    if special and not path.samefile(os.devnull):
        raise BadInputError(f"The {what} {path} is a pipe or a device; name an ordinary file.")


def failure(error: Exception, path: Path, what: str) -> str:
    """One sentence for whatever a reader raised, foreseen or not."""
    if isinstance(error, BadInputError):
        return str(error)
    return f"The {what} {path} cannot be read ({type(error).__name__}); write it afresh."


def decode(data: bytes, name: str = "The input") -> str:
    """Text with LF line ends. `name` opens the message if the bytes are not text."""
    # Imported late: it is large, and most boxes have no file to read.
    import chardet

    _refuse_documents(data, name)
    sample = re.sub(_FILLER, b"", data).translate(_SPACED)
    found = chardet.detect(sample, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    try:
        # chardet names none for what begins like a picture, as "BMW" does.
        text = data.decode(found["encoding"] or "utf-8")
    except UnicodeError:
        raise BadInputError(
            f"{name} is not a text file, or is in an unknown encoding; {_SAVE_AS_TEXT}."
        ) from None
    # Joined files carry marks in the middle, and DOS tools end a file with Ctrl+Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    if re.search(_CONTROLS, text):
        raise BadInputError(f"{name} is not a text file; {_SAVE_AS_TEXT}.")
    # Not re.sub(), which holds every line apart in memory.
    text = text.replace("\r\n", "\n").replace("\r\n", "\n")
    for line_end in "\r\u2028\u2029":
        text = text.replace(line_end, "\n")
    return text


def _refuse_documents(data: bytes, name: str) -> None:
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise BadInputError(f"{name} is {kind}, not a text file; {_SAVE_AS_TEXT}.")


def _lookalike(path: Path) -> str:
    """Notepad adds .txt to a name, and only Linux minds the letter case."""
    wanted = path.name.casefold()
    try:
        with os.scandir(path.parent) as folder:
            near = sorted(Path(each) for each in islice(folder, 1000))
        for other in near:
            if other != path and wanted in (other.name.casefold(), other.stem.casefold()):
                return f"did you mean {other.name}?"
    except OSError:
        pass
    return "check its name and folder."


def _size(count: int) -> str:
    return f"{count / 1e6:g} MB" if count >= 1e6 else f"{count / 1e3:g} kB"

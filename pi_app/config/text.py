"""The one place that reads text as people save it."""

import codecs
import os
import re
from itertools import islice
from pathlib import Path

from pi_app.errors import BadInputError

# UTF-32 comes first, because its mark begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = {
    b"PK\x03\x04": "a spreadsheet or document",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or document",
    b"{\\rtf": "rich text",
    b"%PDF-": "a PDF",
}
_CONTROLS = "[\x00-\x08\x0e-\x1f]"
# What MS-DOS and Macintosh letters look like in Windows-1252: K„se, L”we, KŠse, Fu§, €pfel.
_GARBLED = "\ufffd|[A-Za-z][„‚§]|[A-Za-z][”ŠŸŽÕ][a-z]|[a-z][ŠŸŽ]|[€™][a-z]"
_FAMILIAR = r"[A-Za-z][äöüßé]|\b[ÄÖÜ][a-z]|[a-z]’[a-z]"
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
    _refuse_documents(data, name)
    try:
        text = _characters(data)
    except UnicodeError:
        raise BadInputError(f"{name} is in an unknown encoding; {_SAVE_AS_TEXT}.") from None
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


def _characters(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if encoding := _unmarked_utf16(data):
        return data.decode(encoding)
    try:
        return data.decode()
    except UnicodeDecodeError:
        if b"\0" in data:
            # Binary, which the caller refuses for its control characters.
            return data.decode("latin-1")
        return _legacy(data.removeprefix(codecs.BOM_UTF8))


def _unmarked_utf16(data: bytes) -> str:
    """Latin letters leave their zero bytes on one side. Stray zeros and binary files do not."""
    even, odd = data[::2].count(0), data[1::2].count(0)
    if len(data) % 2 or max(even, odd) * 4 <= len(data) or min(even, odd) * 4 > max(even, odd):
        return ""
    return "utf-16-be" if even > odd else "utf-16-le"


def _legacy(data: bytes) -> str:
    # Line by line, since a UTF-8 file may have been added to with another editor.
    lines = data.splitlines(keepends=True)
    encoding = _code_page(b"".join(line for line in lines if not _is_utf8(line)))
    texts = []
    for line in lines:
        if _is_utf8(line):
            texts.append(line.decode())
            continue
        texts.append(line.decode(encoding))
        # No western word looks like this; Cyrillic or Greek in its own code page does.
        if re.search("[¡-ÿ]{4}", texts[-1]):
            raise UnicodeError
    return "".join(texts)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _code_page(data: bytes) -> str:
    """Windows-1252, unless its letters or line ends show that it is from MS-DOS or a Macintosh."""
    old_mac = b"\r" in data and b"\n" not in data
    if not old_mac and not re.search(_GARBLED, data.decode("cp1252", "replace")):
        return "cp1252"
    return max(
        ("cp1252", "cp850", "mac-roman"),
        key=lambda each: len(re.findall(_FAMILIAR, data.decode(each, "replace"))),
    )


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

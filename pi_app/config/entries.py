"""What a settings file says, key by key, before any of it is given a meaning."""

import unicodedata
from collections.abc import Iterator

from msgspec import Struct


class MistakeError(Exception):
    """The end of a sentence that the reader opens with the file and the line."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class Entry(Struct, frozen=True):
    # The tables, then the key, as typed.
    path: tuple[str, ...]
    # An empty dict for a table's heading.
    value: object
    # 0 where only the key is known.
    line: int = 0


def flatten(path: tuple[str, ...], value: object, line: int = 0) -> Iterator[Entry]:
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from flatten((*path, key), inner, line)
    elif path:
        yield Entry(path, value, line)


def fold(word: str) -> str:
    """Without case, spaces and punctuation, so that "Wat'n dat" is watndat."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", word).casefold()))


def shown(value: object) -> str:
    """A value as a message quotes it: on one line, and short."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = "".join(char if char.isprintable() else " " for char in text[:41])
    text = text[:40] + "…" if len(text) > 40 else text
    return f'"{text}"' if isinstance(value, str) else text

"""What a settings file says, key by key, before any of it is given a meaning."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from msgspec import Struct

# No key or value needs more, and Unicode's normal forms take quadratic time on a run of accents.
LONGEST_TEXT = 1000

# tomllib needs quadratic memory for a key's parts, and makes numbers too long for str().
_TOO_MUCH = (
    r"""(?:\.\s*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')\s*+){32}"""
    r"|0[xob][0-9a-fA-F_]{100}"
)
# ["Anna”, “Ben"] is valid TOML, but not for two names.
_CURLY_LIST = r"[“”‘’]\s*,\s*[“”„‘’‚]"


class MistakeError(Exception):
    """The end of a sentence that the reader opens with the file and the line."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class Assignment(Struct, frozen=True):
    # The tables, then the key, as typed.
    path: tuple[str, ...]
    # An empty dict for a table's heading.
    value: object
    # 0 where only the key is known.
    line: int = 0


def flatten(path: tuple[str, ...], value: object, line: int = 0) -> Iterator[Assignment]:
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from flatten((*path, key), inner, line)
    elif path:
        yield Assignment(path, value, line)


def exact_entries(text: str) -> list[Assignment] | None:
    """What the text means as TOML, or None if it needs the lenient reader."""
    import tomllib

    if re.search(_TOO_MUCH, text) or (not text.isascii() and re.search(_CURLY_LIST, text)):
        return None
    try:
        return list(flatten((), tomllib.loads(text)))
    except (ValueError, RecursionError):
        return None


def fold(word: str) -> str:
    """Without case, spaces and punctuation, so that "Wat'n dat" is watndat."""
    normal = unicodedata.normalize("NFKC", word[:LONGEST_TEXT])
    return "".join(filter(str.isalnum, normal.casefold()))


def listed(words: Iterable[str], joiner: str) -> str:
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last


def one_line(text: str) -> str:
    """A file's name may hold line ends, or bytes that are no letters at all."""
    return "".join(char if char.isprintable() else " " for char in text)


def shown(value: object) -> str:
    """A value as a message quotes it: on one line, and short."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = one_line(text[:41])
    text = text[:40] + "…" if len(text) > 40 else text
    return f'"{text}"' if isinstance(value, str) else text

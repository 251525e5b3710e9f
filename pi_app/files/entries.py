"""What a settings file says, key by key, before any of it is given a meaning."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator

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

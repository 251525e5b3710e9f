"""What a TOML file assigns to each key, before any of it is given a meaning."""

import re
import tomllib
from collections.abc import Iterator

from msgspec import Struct

# Text that tomllib must not be given.
_NOT_FOR_TOMLLIB = (
    # A key of very many parts, for which it needs quadratic memory.
    r"""(?:\.\s*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')\s*+){32}"""
    # A number that is too long for str().
    r"|0[xob][0-9a-fA-F_]{100}"
    # ["Anna”, “Ben"], which it would read as one name.
    r"|[“”‘’]\s*,\s*[“”„‘’‚]"
)


class Assignment(Struct, frozen=True):
    # The headings and then the key, as they were typed.
    path: tuple[str, ...]
    # An empty dict for a heading, and a MistakeError for a line that cannot be read.
    value: object
    # 0 if it is not known.
    line: int = 0


def strict_assignments(text: str) -> list[Assignment] | None:
    """What the text means as TOML, or None if it must be read loosely."""
    if re.search(_NOT_FOR_TOMLLIB, text):
        return None
    try:
        return list(_flatten((), tomllib.loads(text)))
    except (ValueError, RecursionError):
        return None


def _flatten(path: tuple[str, ...], value: object) -> Iterator[Assignment]:
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from _flatten((*path, key), inner)
    elif path:
        yield Assignment(path, value)

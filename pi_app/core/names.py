"""Players' names: tidy, short enough to show, and never two alike."""

import unicodedata
from collections.abc import Iterable

MAX_NAME = 24
MAX_REGULARS = 100

# Persian, Indic scripts and emoji need these joiners; other invisible characters only do harm.
_JOINERS = "\u200c\u200d"


def tidy(text: str) -> str:
    """One spelling for each accent, single spaces, and no control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split())


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name itself, or with a number if somebody has it already."""
    known = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate and candidate.casefold() in known:
        number += 1
        suffix = f" {number}"
        candidate = name[: MAX_NAME - len(suffix)].rstrip() + suffix
    return candidate

"""Players' names: tidy, short enough to show, and never two alike."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

MAX_NAME = 24
MAX_REGULARS = 100

# Persian, Indic scripts and emoji need these joiners; other invisible characters only do harm.
_JOINERS = "\u200c\u200d"


def tidy(text: str) -> str:
    """One spelling for each accent, single spaces, and no control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split())


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """Without case and accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def by_seat(names: tuple[str, ...], seats: int) -> tuple[str, ...]:
    """One for each seat, empty where nobody gave a name."""
    return (names + ("",) * seats)[:seats]


def starting_with(text: str, names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    start, left_out = folded(text), set(map(folded, taken))
    return [n for n in names if folded(n).startswith(start) and folded(n) not in left_out]


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name itself, or with a number if somebody has it already."""
    known = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate and candidate.casefold() in known:
        number += 1
        suffix = f" {number}"
        candidate = name[: MAX_NAME - len(suffix)].rstrip() + suffix
    return candidate

"""Cutting a name short, so that it cannot be taken for another."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pi_app.display.text.lettering import span

# A letter with its accents.
_LETTER = re.compile(r".[\u0300-\u036f]*")


def _forms(letters: list[str], kept: int) -> Iterator[list[str]]:
    """Ways to keep `kept` letters, the most recognisable first.

    Each is a list of the parts between which an ellipsis will stand.
    """
    yield ["".join(letters[:kept]), ""]
    for tail in sorted(range(1, kept), key=lambda tail: abs(tail - kept // 2)):
        yield ["".join(letters[: kept - tail]), "".join(letters[-tail:])]
    head = kept // 2
    for start in range(head + 1, len(letters) - kept + head):
        yield ["".join(letters[:head]), "".join(letters[start : start + kept - head]), ""]


@lru_cache(256)
def shortened(name: str, others: frozenset[str], room: float) -> str:
    """Such as "Chris…", or "Chr…ane" if that could be Christopher. `room` is in capitals."""
    letters = _LETTER.findall(name)
    rivals = [other for other in others if other != name and other[:1] == name[:1]]
    longest = ""
    for kept in range(len(letters) - 1, 1, -1):
        for parts in _forms(letters, kept):
            text = "…".join(parts)
            if sum(map(span, text)) > room:
                if longest:
                    continue
                break
            longest = longest or text
            if not any(_could_be(parts, rival) for rival in rivals):
                return text
    # Names such as Annna and Annnna differ only in their length, so they are narrowed instead.
    return name if rivals or not longest else longest


def _could_be(parts: list[str], name: str) -> bool:
    head, *middle, tail = parts
    between = name[len(head) : len(name) - len(tail)]
    return name.startswith(head) and name.endswith(tail) and "".join(middle) in between

"""Breaking text into lines, and finding the largest size at which it fits a box."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from pi_app.display.text.fonts import clean
from pi_app.display.text.lettering import LINE, span


class Fit(NamedTuple):
    lines: tuple[str, ...]
    capital: int
    # Some of the text did not fit, and was left out.
    cut: bool = False

    @property
    def height(self) -> int:
        return len(self.lines) * int(self.capital * LINE)

    @property
    def width(self) -> float:
        return max(map(width_of, self.lines), default=0) * self.capital


def width_of(line: str) -> float:
    """The width, as a multiple of a capital's height.

    It is measured word by word, because words repeat and so are found in the cache.
    """
    parts = line.split(" ")
    return sum(map(span, parts)) + span(" ") * (len(parts) - 1)


def _head(text: str, room: float) -> str:
    """As many characters as fit, and at least one; an accent stays with its letter."""
    used = 0.0
    for count, character in enumerate(text):
        if unicodedata.category(character)[0] != "M":
            used += span(character)
            if used > room and count:
                return text[:count]
    return text


def _wrap(text: str, room: float, split_words: bool) -> list[str] | None:
    """None if a word is too long and may not be split."""
    lines: list[str] = []
    space = span(" ")
    for paragraph in text.split("\n"):
        left = -1.0
        for word in clean(paragraph).split(" "):
            for index, piece in enumerate(_pieces(word)):
                joint = "" if index else " "
                need = span(piece) + space * len(joint)
                if need <= left:
                    lines[-1] += joint + piece
                    left -= need
                    continue
                if span(piece) > room and not split_words:
                    return None
                while span(piece) > room and (head := _head(piece, room)) != piece:
                    lines.append(head)
                    piece = piece[len(head) :]
                lines.append(piece)
                left = room - span(piece)
    return lines


def _pieces(word: str) -> list[str]:
    """A long word may break after a hyphen."""
    if "-" not in word[3:-3]:
        return [word] if word else []
    *heads, tail = word.split("-")
    return [head + "-" for head in heads] + ([tail] if tail else [])


@lru_cache(1024)
def fit(text: str, width: int, height: int, largest: int, smallest: int, most: int = 99) -> Fit:
    """The largest lettering in at most `most` lines.

    Text that is too long even at the smallest size is cut, and ends in "…".
    """
    largest = max(1, min(largest, int(height / LINE)))
    smallest = max(1, min(smallest, largest))

    def attempt(capital: int) -> Fit | None:
        lines = _wrap(text, width / capital, split_words=False)
        if lines is None or len(lines) > min(most, height // int(capital * LINE)):
            return None
        return Fit(tuple(lines), capital)

    best = attempt(largest)
    low, high = (largest + 1 if best else smallest), largest - 1
    while low <= high:
        middle = (low + high) // 2
        if found := attempt(middle):
            best, low = found, middle + 1
        else:
            high = middle - 1
    return best or _cut(text, width / smallest, smallest, min(most, height // int(smallest * LINE)))


def _cut(text: str, room: float, capital: int, most: int) -> Fit:
    most = max(1, most)
    # A slightly narrowed word reads better than a broken one.
    lines = _wrap(text, room * 1.2, split_words=False)
    if lines is None or len(lines) > most:
        lines = _wrap(text, room, split_words=True) or []
    if len(lines) <= most:
        return Fit(tuple(lines), capital)
    rest = clean(text) if most == 1 else " ".join(lines[most - 1 :])
    last = _head(rest, room * 1.15 - span("…")).rstrip() + "…"
    return Fit((*lines[: most - 1], last), capital, cut=True)


def balanced(found: Fit, text: str) -> Fit:
    """The same number of lines, as even as they can be, so that no word is left by itself.

    Lines that were broken anywhere but at the spaces of `text` stay as they are.
    """
    if not 1 < len(found.lines) < 4 or " ".join(found.lines) != text:
        return found
    best = found
    for part in (0.9, 0.8, 0.7, 0.6):
        lines = _wrap(text, found.width / found.capital * part, split_words=False)
        if lines is None or len(lines) != len(found.lines):
            break
        best = Fit(tuple(lines), found.capital)
    return best

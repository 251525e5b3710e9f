"""Knows the titles, headers and levels in a list, by the `[lists]` of every language's file."""

import re
from functools import cache
from typing import Literal, get_args

from pi_app.content.languages import languages
from pi_app.files.entries import fold

# What a list holds.
Kind = Literal["words", "names"]

_LONGEST = 200


@cache
def known(group: str) -> frozenset[str]:
    """The folded words of one group of `ListLabels`. A list need not be in the box's language."""
    return frozenset(fold(word) for it in languages().values() for word in getattr(it.lists, group))


def label(cell: str) -> str:
    """Folded, and without its number or brackets, so that "Word 2 (English)" is "word"."""
    return fold(cell[:_LONGEST].split("(")[0]).rstrip("0123456789")


def heads(kind: Kind, cell: str) -> bool:
    """As "Word", "Our words" and "Word list" do for words."""
    parts = _parts(cell.split("(")[0])
    return label(cell) in known(kind) or (
        len(parts) == 2 and bool(set(parts) & known(kind) and set(parts) & known("in_titles"))
    )


def heads_something_else(cell: str) -> bool:
    """As "Level" does. "No" may be an answer as well as a header."""
    return cell == "#" or fold(cell.split("(")[0]) in known("other_headers") - known("ticks")


def heads_anything(cell: str) -> bool:
    """As "Item", "Column 1" and "English" do."""
    return label(cell) in known("any_headers") | _language_names() or is_placeholder(cell)


def is_placeholder(cell: str) -> bool:
    return cell[-1:].isdigit() and label(cell) in known("numbered")


def is_level(cell: str) -> bool:
    """As "Easy", "Easy words" and "Level 2" are."""
    if len(parts := _parts(cell)) == 1:
        return parts[0] in known("levels")
    rest = [part for part in parts if part not in known("words") | known("level_names")]
    if len(parts) != 2 or len(rest) != 1:
        return False
    return rest[0] in known("levels") or (rest[0].isdigit() and parts[0] in known("level_names"))


def reads_like_title(kind: Kind, cell: str) -> bool:
    """ "Our holiday words" and "Words from Spain" do, and "Magic words" does not."""
    parts = _parts(cell)
    if any(title in "".join(parts) for title in known("titles")):
        return True
    opens = len(parts) > 2 and parts[0] in known(kind)
    return opens or bool(set(parts) & known(kind) and set(parts) & known("in_titles"))


def is_label(cell: str) -> bool:
    """Whether a line of a text file with only this may be skipped, wherever it stands."""
    is_title = any(heads(it, cell) or reads_like_title(it, cell) for it in get_args(Kind))
    return is_title or is_level(cell) or is_placeholder(cell)


@cache
def joiner() -> re.Pattern[str]:
    """The "and" of "Ada and Bo"."""
    words = (re.escape(word) for it in languages().values() for word in it.lists.joiners)
    return re.compile(rf"(?:^| )(?:{'|'.join(('&', *words))}) ")


def names_pattern() -> str:
    """What a file of names is called, in small letters and without its ending."""
    names = (name.casefold().split() for it in languages().values() for name in it.lists.names)
    return "|".join("[ _-]?".join(map(re.escape, parts)) for parts in names)


def _parts(cell: str) -> list[str]:
    return [fold(part) for part in re.findall(r"\w+", cell[:_LONGEST])]


@cache
def _language_names() -> frozenset[str]:
    return frozenset(
        fold(name) for it in languages().values() for name in (it.name, *it.also_called)
    )

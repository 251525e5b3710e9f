"""Reads the phrase files of the box or of one game. What is wrong with them is listed."""

import os
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pi_app.model.phrases import plain

# By part, which is "show" or "say", and key: the wordings.
Templates = dict[tuple[str, str], tuple[str, ...]]
Texts = tuple[tuple[Path, bytes], ...]


class Phrases(NamedTuple):
    templates: Templates
    faults: list[str]


def read(folder: Path, language: str) -> Texts:
    return read_each(folder, [language])[language]


def read_each(folder: Path, codes: Iterable[str]) -> dict[str, Texts]:
    """By language, in one walk: rglob takes longer, and this holds up the start."""
    walk = os.walk(folder)
    paths = sorted(Path(at, it) for at, _, names in walk for it in names if it.endswith(".toml"))
    return {
        code: tuple((it, it.read_bytes()) for it in paths if it.name.endswith(f".{code}.toml"))
        for code in codes
    }


@cache
def parse(prefix: str, texts: Texts) -> Phrases:
    found = Phrases({}, [])
    for path, data in texts:
        try:
            entries = list(_flat("", tomllib.loads(data.decode("utf-8-sig"))))
        except ValueError as error:
            found.faults.append(f"{path}: {error}.")
            continue
        for name, given in entries:
            part, _, key = name.partition(".")
            wordings = tuple(given) if isinstance(given, list) else (given,)
            if part in ("show", "say") and wordings and all(map(_can_fill, wordings)):
                found.templates[part, prefix + key] = wordings
            else:
                found.faults.append(
                    f"{path}: {name} must be text under [show] or [say], "
                    "with no blanks but {a}, {b}, {n}, {m} and {text}."
                )
    return found


def untranslated(own: Templates, english: Templates) -> Templates:
    """A phrase and its plural forms come from one language."""
    keys = {key for _, key in english}
    return {at: text for at, text in english.items() if (at[0], plain(at[1], keys)) not in own}


def _can_fill(template: Any) -> bool:
    try:
        template.format(a="", b="", n=0, m=0, text="")
    except (AttributeError, LookupError, TypeError, ValueError):
        return False
    return True


def _flat(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(f"{prefix}{key}.", value)
        else:
            yield prefix + key, value

"""Reads the phrase files of the box or of one game. What is wrong with them is listed."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from pi_app.core.phrases import plain

# By part, which is "show" or "say", and key: the wordings.
Templates = dict[tuple[str, str], tuple[str, ...]]
Texts = tuple[tuple[Path, bytes], ...]


class Phrases(NamedTuple):
    templates: Templates
    faults: list[str]


def read(folder: Path, language: str) -> Texts:
    # rglob takes longer, and this holds up the start.
    ending = f".{language}.toml"
    paths = (
        Path(at, it) for at, _, names in os.walk(folder) for it in names if it.endswith(ending)
    )
    return tuple((path, path.read_bytes()) for path in sorted(paths))


@cache
def parse(prefix: str, texts: Texts) -> Phrases:
    found = Phrases({}, [])
    for path, data in texts:
        try:
            entries = list(_flat("", tomli.loads(data.decode("utf-8-sig"))))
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

"""The settings that Give writes, and what a settings file on a stick or the card changes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from pi_app import paths
from pi_app.config.plain import Plain, filled_in
from pi_app.config.settings import Settings
from pi_app.core.records import Memory
from pi_app.stick.folder import BOX_SETTINGS, hidden
from pi_app.stick.in_force import in_force
from pi_app.stick.talk import Owned

Values = dict[str, Plain]


class _Note(Struct):
    """Lets a new box get this box's settings, although the owner's file does not have them."""

    box: Values = {}
    # What the box had already taken from a stick, and may have changed since.
    taken: Values = {}


def _template() -> str:
    return paths.SETTINGS_TEMPLATE.read_text("utf-8")


def _unusual(box: Owned, also: Values) -> Values:
    usual, now = in_force(Settings(), Memory()), in_force(box.files.settings, box.memory)
    return {key: it for key, it in now.items() if it != usual.get(key) or key in also}


def file_of(box: Owned) -> str:
    return filled_in(_template(), _unusual(box, {}))


def note_of(box: Owned) -> bytes:
    taken = box.files.taken.settings_on_stick
    return json.encode(_Note(_unusual(box, taken), taken))


def with_note(values: Values, folder: Path) -> Values:
    """The giving box's settings, under the lines that the owner has changed or deleted since."""
    note = _Note()
    with suppress(DecodeError, UnicodeError):
        note = json.decode(hidden(folder / BOX_SETTINGS), type=_Note)
    kept = {key: it for key, it in note.box.items() if key in values or key not in note.taken}
    return values | kept | {key: it for key, it in values.items() if it != note.taken.get(key)}


def edited_comments(text: str) -> Iterator[int]:
    """The lines on which a value was changed, but the # before it left standing."""
    usual = {line.replace(" ", "") for line in _template().splitlines()}
    for number, line in enumerate(text.splitlines(), 1):
        if re.match(r"#\w+ *=", line) and line.replace(" ", "") not in usual:
            yield number

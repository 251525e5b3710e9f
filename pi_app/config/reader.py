"""Reads the settings file. What has one clear meaning works; the rest is refused in a sentence.

Whatever only a missing, odd or wrong file needs is imported late, to keep start-up quick.
"""

import re
from collections.abc import Callable, Collection, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from pi_app.config import values
from pi_app.config.entries import Entry, MistakeError, flatten, fold
from pi_app.config.settings import Audio, Display, Pins, Settings
from pi_app.config.text import read_text
from pi_app.core.events import BUTTONS
from pi_app.errors import BadInputError

LIMIT_BYTES = 64_000

# Table ("" for the top of the file), then key.
Readers = dict[str, dict[str, Callable[[object], object]]]
Found = dict[str, dict[str, Any]]


def load_settings(path: Path | None, game_ids: Collection[str]) -> Settings:
    """The file's settings over the defaults, or a BadInputError."""
    if path is None:
        return Settings()
    text = read_text(path, LIMIT_BYTES, "settings file")
    try:
        found = _read(_entries(text), _readers(path.absolute().parent, game_ids))
        return Settings(
            **found[""],
            seconds={game: found[game]["seconds"] for game in game_ids if found[game]},
            pins=_pins(found["pins"]),
            display=Display(**found["display"]),
            audio=Audio(**found["audio"]),
        )
    except MistakeError as mistake:
        line = f", line {mistake.line}" if mistake.line else ""
        raise BadInputError(f"{path}{line}: {mistake}") from None


def _readers(folder: Path, game_ids: Collection[str]) -> Readers:
    return {
        "": {
            "language": values.language,
            "names": values.names,
            "word_lists": partial(values.paths, folder),
            "child_lock": values.switch,
        },
        **{game: {"seconds": values.seconds} for game in game_ids},
        "pins": {
            **dict.fromkeys((*BUTTONS, "lamp", "buzzer"), values.pin),
            "backend": values.backend,
            "chip": values.chip,
            "one_button": values.switch,
        },
        "display": {
            "fullscreen": values.switch,
            "rotate": values.rotation,
            "touch_rotate": values.rotation,
            "dim_minutes": values.dim_minutes,
        },
        "audio": {
            "device": values.device,
            "buffer": values.buffer,
            "volume": values.volume,
            "hardware_level": values.percent,
            "purist": values.switch,
            "voices": partial(values.path, folder),
        },
    }


def _entries(text: str) -> Iterable[Entry]:
    import tomllib

    # ["Anna”, “Ben"] is valid TOML, but not for two names.
    if text.isascii() or not re.search(r"[“”‘’]\s*,\s*[“”„‘’‚]", text):
        try:
            return list(flatten((), tomllib.loads(text)))
        except (ValueError, RecursionError):
            pass
    from pi_app.config.loose import loose_entries

    return loose_entries(text)


def _read(entries: Iterable[Entry], readers: Readers) -> Found:
    found: Found = {table: {} for table in readers}
    for entry in entries:
        table, key = _locate(entry, readers)
        if not key:
            continue
        name = f"[{table}] {key}" if table else key
        try:
            value = readers[table][key](entry.value)
        except MistakeError as mistake:
            raise MistakeError(f"{name} {mistake}", entry.line) from None
        if found[table].setdefault(key, value) != value:
            raise MistakeError(f"{name} is set twice, to different values; keep one.", entry.line)
    return found


def _locate(entry: Entry, readers: Readers) -> tuple[str, str]:
    """The table and key that an entry means. A heading has no key."""
    typed_table, typed_key = "", entry.path[0]
    if len(entry.path) > 1 or entry.value == {}:
        typed_table, typed_key = entry.path[0], ".".join(entry.path[1:])
    table = {fold(name): name for name in readers}.get(fold(typed_table))
    if table is None:
        from pi_app.config.hints import unknown_table

        raise MistakeError(unknown_table(typed_table, readers), entry.line)
    keys = {fold(name): name for name in readers[table]}
    word = fold(typed_key)
    if table == "pins" and word not in keys:
        # As in seat1 and big_button. [pins.buttons] and [pins.seats] only group keys.
        word = re.sub(r"^(buttons?|seats?|players?|platz|spieler)+|(button|pin)+$", "", word)
    if not word and entry.value == {}:
        return table, ""
    key = keys.get(word)
    if key is None:
        from pi_app.config.hints import unknown_key

        raise MistakeError(unknown_key(table, typed_key, readers), entry.line)
    return table, key


def _pins(given: dict[str, Any]) -> Pins:
    defaults = Pins()
    wiring = {**defaults.buttons, "lamp": defaults.lamp}
    wiring |= {key: given[key] for key in (*BUTTONS, "lamp", "buzzer") if key in given}
    users: dict[int, str] = {}
    for key, number in wiring.items():
        if number is not None and users.setdefault(number, key) != key:
            first, second = (
                (f"seat {user}" if user.isdigit() else user)
                + ("" if user in given else " (by default)")
                for user in (users[number], key)
            )
            raise MistakeError(
                f"[pins] uses GPIO {number} twice, for {first} and for {second}; "
                'give one of them another pin, or "none".'
            )
    buttons = {key: number for number, key in users.items() if key in BUTTONS}
    # With no big button either, the buttons are on a keyboard or a USB encoder.
    alone = "big" in buttons and "left" not in buttons and "right" not in buttons
    return Pins(
        buttons=buttons,
        lamp=wiring["lamp"],
        buzzer=wiring.get("buzzer"),
        backend=given.get("backend", defaults.backend),
        chip=given.get("chip"),
        one_button=given.get("one_button", alone),
    )

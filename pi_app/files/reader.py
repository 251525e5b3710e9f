"""Reads the settings file. What has one clear meaning works; the rest is refused in a sentence."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pi_app.core.events import BUTTONS
from pi_app.files import values
from pi_app.files.entries import Assignment, exact_entries, fold
from pi_app.files.hints import unknown_key, unknown_table
from pi_app.files.loose import loose_entries
from pi_app.files.preferences import remembered_as
from pi_app.files.remarks import MistakeError, Remark, shown
from pi_app.files.settings import Audio, Display, Pins, Settings
from pi_app.files.settings_table import IN_MENU, PATHS, SETTINGS
from pi_app.files.text import Decoded, failure, read_text, refuse_special

LIMIT_BYTES = 64_000
# Past this many it is not a settings file, and the rest is left unread.
MOST_MISTAKES = 50
_LONGEST_KEY = 100
_OUTPUTS = ("lamp", "buzzer")

# Table ("" for the top of the file), then key.
Readers = dict[str, dict[str, Callable[[object], object]]]
Found = dict[str, dict[str, Any]]

# For a file that cannot be read. The default lamp's pin may have a button on it.
UNREAD = Settings(pins=Pins(lamp=None))


class SettingsFile(Struct, frozen=True):
    """What the right lines say, and a sentence for each wrong one."""

    settings: Settings = Settings()
    mistakes: tuple[Remark, ...] = ()
    # The wrong lines' keys, as in "volume" and "seconds.wombat"; None if they could be any.
    dropped: frozenset[str] | None = frozenset()
    # The right lines' keys, as in "language" and "audio.volume".
    given: frozenset[str] = frozenset()
    # Whether no wrong line may be about pins, and no pin is used twice.
    sure_of_pins: bool = True
    # That the file is not Unicode, so its accents may be wrong.
    doubts: tuple[Remark, ...] = ()


class _Wrong(Struct, frozen=True):
    mistake: Remark
    # Empty if the line does not tell.
    key: str
    about_pins: bool


def load_settings(path: Path | None, game_ids: Collection[str]) -> Settings:
    return read_strictly(path, game_ids).settings


def read_strictly(path: Path | None, game_ids: Collection[str]) -> SettingsFile:
    """The file's settings over the defaults, or a MistakeError."""
    file = _parse(read_text(path, LIMIT_BYTES), path, game_ids, {}) if path else SettingsFile()
    if file.mistakes:
        raise MistakeError(file.mistakes[0])
    return file


def salvage_settings(
    path: Path | None, game_ids: Collection[str], over: Mapping[str, object] = {}
) -> SettingsFile:
    """As much of the file as can be read, under the values in `over`. Neither raises nor waits."""
    if path is None:
        no_file = Path("settings.toml")
        return _parse(Decoded(""), no_file, game_ids, over) if over else SettingsFile()
    try:
        refuse_special(path)
        return _parse(read_text(path, LIMIT_BYTES), path, game_ids, over)
    except Exception as error:
        unlit = {**over, "pins.lamp": "none", "pins.buzzer": "none"}
        settings = salvage_settings(None, game_ids, unlit).settings if over else UNREAD
        return SettingsFile(settings, (failure(error, path),), None, sure_of_pins=False)


def doubts_in(decoded: Decoded, path: Path) -> tuple[Remark, ...]:
    """Accents in a comment do no harm."""
    lines = re.sub(r"(?m)^[ \t]*#.*", "", decoded.text)
    return tuple(it.about(path) for it in decoded.doubts(re.findall(r'[^\s"“”„,;=\[\]]+', lines)))


def _parse(
    file: Decoded, path: Path, game_ids: Collection[str], over: Mapping[str, object]
) -> SettingsFile:
    readers = _readers(path.absolute().parent, game_ids)
    found, wrong = _read(_entries(file.text), readers)
    # What another version took and this one does not know is passed over.
    above, _ = _read((Assignment(tuple(k.split(".")), v) for k, v in over.items()), readers)
    found = {table: found[table] | above[table] for table in found}
    given = frozenset(f"{table}.{key}".lstrip(".") for table in found for key in found[table])
    menu = {it.name: found[it.heading].pop(it.name, None) for it in IN_MENU.values()}
    sure = not any(each.about_pins for each in wrong)
    pins, clashes = _pins(found["pins"], sure)
    settings = Settings(
        **found[""],
        menu={name: value for name, value in menu.items() if value is not None},
        seconds={game: found[game]["seconds"] for game in game_ids if found[game]},
        pins=pins,
        display=Display(**found["display"]),
        audio=Audio(**found["audio"]),
    )
    sentences = tuple(it.about(path) for it in (*(each.mistake for each in wrong), *clashes))
    keys = frozenset(each.key for each in wrong)
    dropped = None if "" in keys else keys
    doubts = doubts_in(file, path)
    return SettingsFile(settings, sentences, dropped, given, sure and not clashes, doubts)


def read_keys(text: str, readers: Readers) -> tuple[Found, list[Remark]]:
    """For another kind of file, which may be written in all the ways that the settings may."""
    found, wrong = _read(_entries(text), readers)
    return found, [each.mistake for each in wrong]


def _readers(folder: Path, game_ids: Collection[str]) -> Readers:
    readers: Readers = {"": {}, **{game: {"seconds": values.seconds} for game in game_ids}}
    for it in SETTINGS:
        read = partial(it.read, folder) if it.key in PATHS else it.read
        readers.setdefault(it.heading, {})[it.name] = read
    return readers


def _entries(text: str) -> Iterable[Assignment]:
    exact = exact_entries(text)
    return loose_entries(text) if exact is None else exact


def _read(entries: Iterable[Assignment], readers: Readers) -> tuple[Found, list[_Wrong]]:
    found: Found = {table: {} for table in readers}
    wrong: list[_Wrong] = []
    for entry in entries:
        if len(wrong) == MOST_MISTAKES:
            return found, [*wrong, _Wrong(Remark("many_mistakes"), "", about_pins=True)]
        table = key = ""
        try:
            table, key = _locate(entry, readers)
            if isinstance(entry.value, MistakeError):
                raise entry.value
            if key:
                _take(entry, table, key, readers, found)
        except MistakeError as error:
            mistake = entry.value if isinstance(entry.value, MistakeError) else error
            name = remembered_as(f"{table}.{key}")
            wrong.append(_Wrong(mistake.remark, name, _may_be_about_pins(entry, readers)))
    return found, wrong


def _take(entry: Assignment, table: str, key: str, readers: Readers, found: Found) -> None:
    name = f"[{table}] {key}" if table else key
    try:
        value = readers[table][key](entry.value)
    except MistakeError as mistake:
        raise MistakeError(Remark("joined", mistake.remark, name, line=entry.line)) from None
    if found[table].setdefault(key, value) != value:
        raise MistakeError(Remark("set_twice", name, line=entry.line))


def _locate(entry: Assignment, readers: Readers) -> tuple[str, str]:
    """The table and key that an entry means. A heading has no key."""
    if len(typed := ".".join(entry.path)) > _LONGEST_KEY:
        raise MistakeError(Remark("long_key", shown(typed), line=entry.line))
    typed_table, typed_key = _split(entry)
    table = {fold(name): name for name in readers}.get(fold(typed_table))
    if table is None:
        raise MistakeError(replace(unknown_table(typed_table, readers), line=entry.line))
    keys = {fold(name): name for name in readers[table]}
    word = fold(typed_key)
    if table == "pins" and word not in keys:
        word = _pin_key(word)
    if not word and entry.value == {}:
        return table, ""
    if word not in keys:
        raise MistakeError(replace(unknown_key(table, typed_key, readers), line=entry.line))
    return table, keys[word]


def _split(entry: Assignment) -> tuple[str, str]:
    if len(entry.path) > 1 or entry.value == {}:
        return entry.path[0], ".".join(entry.path[1:])
    return "", entry.path[0]


def _pin_key(word: str) -> str:
    """As in seat1 and big_button. [pins.buttons] and [pins.seats] only group keys."""
    return re.sub(r"^(buttons?|seats?|players?|platz|spieler)+|(button|pin)+$", "", word)


def _may_be_about_pins(entry: Assignment, readers: Readers) -> bool:
    """It stands under [pins] or an unknown heading, or looks as if it belonged there."""
    table, key = (fold(typed[:_LONGEST_KEY]) for typed in _split(entry))
    elsewhere = {fold(name) for name in readers} - {"pins"}
    is_pin = _pin_key(key) in map(fold, readers.get("pins", ()))
    return table not in elsewhere or is_pin or key.startswith(("pin", "gpio"))


def _pins(given: dict[str, Any], sure: bool) -> tuple[Pins, list[Remark]]:
    """Outputs need every pin to be sure: driving one that has a button on it is a short circuit."""
    wiring = {**Pins().buttons, "lamp": Pins().lamp}
    wiring |= {key: given[key] for key in (*BUTTONS, *_OUTPUTS) if key in given}
    users: dict[int, str] = {}
    clashes = []
    for key, number in wiring.items():
        if number is None or (other := users.setdefault(number, key)) == key:
            continue
        clashes.append(Remark("pin_twice", a=_user(other, given), b=_user(key, given), n=number))
        # A button that was written down beats a default and an output.
        if key in BUTTONS and (other in _OUTPUTS or other not in given):
            users[number] = key
    buttons = {key: number for number, key in users.items() if key in BUTTONS}
    outputs = wiring if sure and not clashes else {}
    # With no big button either, the buttons are on a keyboard or a USB encoder.
    alone = "big" in buttons and "left" not in buttons and "right" not in buttons
    pins = Pins(buttons, outputs.get("lamp"), outputs.get("buzzer"), one_button=alone)
    return replace(pins, **{key: it for key, it in given.items() if key not in wiring}), clashes


def _user(key: str, given: Collection[str]) -> str | Remark:
    """What a pin is used for."""
    user = Remark("seat", key) if key.isdigit() else key
    return user if key in given else Remark("by_default", user)

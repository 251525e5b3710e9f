"""One reader for each kind of value. A mistake's message follows the key's name."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from pi_app.config.entries import LONGEST_TEXT, MistakeError, fold, listed, shown
from pi_app.core.names import MAX_NAME, MAX_REGULARS, tidy
from pi_app.core.records import MAX_VOLUME
from pi_app.languages import languages

T = TypeVar("T")

_YES = ("true", "yes", "on", "y", "1", "ja", "an", "wahr", "enabled")
_NO = ("false", "no", "off", "n", "0", "nein", "aus", "falsch", "disabled")
_UNWIRED = ("none", "no", "off", "false", "null", "unused", "unwired", "keiner", "keine", "aus")
_SECONDS = "s|secs?|seconds?|sek|sekunden"
_MINUTES = "m|mins?|minutes?|minuten?"
# Position on the 40-pin header: BCM number.
_HEADER = {
    3: 2, 5: 3, 7: 4, 8: 14, 10: 15, 11: 17, 12: 18, 13: 27, 15: 22, 16: 23, 18: 24, 19: 10, 21: 9,
    22: 25, 23: 11, 24: 8, 26: 7, 29: 5, 31: 6, 32: 12, 33: 13, 35: 19, 36: 16, 37: 26, 38: 20,
    40: 21,
}  # fmt: skip


def _wrong(value: object, allowed: str) -> MistakeError:
    return MistakeError(f"is {shown(value)}, but must be {allowed}.")


def _tidy(text: str) -> str:
    return text if len(text) > LONGEST_TEXT else tidy(text)


def _plain(value: object) -> str:
    """Lower-case text, so that 90 and "90", or true and "True", read alike."""
    return _tidy(str(value)).casefold().strip("\"'“”„‘’")


def _whole(value: object, unit: str = "", prefix: str = "") -> int | None:
    # "1.000" is not taken for 1: it is a thousand in German.
    pattern = rf"(?:{prefix})?\s*([+-]?\d{{1,9}})(?:[.,]00?)?\s*(?:{unit})?\.?"
    match = re.fullmatch(pattern, _plain(value))
    return int(match[1]) if match else None


def _within(number: int | None, low: int, high: int, value: object, allowed: str) -> int:
    if number is None or not low <= number <= high:
        raise _wrong(value, allowed)
    return number


def _one_of(value: object, spellings: Mapping[str, T], allowed: str) -> T:
    if isinstance(value, list | dict) or fold(str(value)) not in spellings:
        raise _wrong(value, allowed)
    return spellings[fold(str(value))]


def _automatic(value: object) -> bool:
    return _plain(value) in ("", "auto", "default")


def switch(value: object) -> bool:
    if _plain(value) not in _YES + _NO:
        raise _wrong(value, "true or false")
    return _plain(value) in _YES


def language(value: object) -> str | None:
    if _automatic(value):
        return None
    known = languages().items()
    spellings = {
        fold(name): code for code, it in known for name in (*it.also_called, it.name, code)
    }
    locale = re.fullmatch(r"(([a-z]{2,3})[-_][a-z]{2})(\.utf-?8)?", _plain(value))
    for name in locale.group(1, 2) if locale else ():
        if fold(name) in spellings:
            return spellings[fold(name)]
    return _one_of(value, spellings, listed((f'"{code}" ({it.name})' for code, it in known), "or"))


def seconds(value: object, most: int = 600) -> int:
    number = _whole(value, _SECONDS)
    text = _plain(value)
    if clock := re.fullmatch(rf"(\d\d?)(?::| ?(?:{_MINUTES}) ?)([0-5]\d) ?(?:{_SECONDS})?", text):
        number = int(clock[1]) * 60 + int(clock[2])
    elif minutes := re.fullmatch(rf"(\d\d?(?:[.,]\d\d?)?) ?(?:{_MINUTES})\.?", text):
        number = round(float(minutes[1].replace(",", ".")) * 60)
    return _within(number, 5, most, value, f"a whole number from 5 to {most}")


def whole(low: int, high: int, value: object) -> int:
    return _within(_whole(value), low, high, value, f"a whole number from {low} to {high}")


def word(words: tuple[str, ...], value: object) -> str:
    return _one_of(value, {it: it for it in words}, listed((f'"{it}"' for it in words), "or"))


def text(longest: int, value: object) -> str:
    if type(value) not in (str, int) or not 0 < len(tidied := _tidy(str(value))) <= longest:
        raise _wrong(value, f"text in quotes, of 1 to {longest} characters")
    return tidied


def dim_minutes(value: object) -> int:
    number = 0 if _plain(value) in (*_NO, "never", "none", "nie") else _whole(value, _MINUTES)
    return _within(number, 0, 1440, value, "a whole number from 1 to 1440, or 0 for never")


def volume(value: object) -> int:
    return whole(1, MAX_VOLUME, value)


def percent(value: object) -> int:
    return _within(_whole(value, "%"), 1, 100, value, "a whole number from 1 to 100")


def buffer(value: object) -> int:
    number = _whole(value, "samples")
    if number is None or number not in (256, 512, 1024, 2048, 4096, 8192):
        raise _wrong(value, "256, 512, 1024, 2048, 4096 or 8192")
    return number


def rotation(value: object) -> int:
    number = _whole(value, "°|deg|degrees|grad")
    if number is None or number % 90 or abs(number) > 360:
        raise _wrong(value, "0, 90, 180 or 270")
    return number % 360


def pin(value: object) -> int | None:
    if _plain(value) in _UNWIRED:
        return None
    number = _whole(value, prefix="(?:gpio|bcm|gp)[-_]?")
    if number is None and (position := _whole(value, prefix="board|j8:|physical(?: pin)?")):
        number = _HEADER.get(position)
    if number is not None and 2 <= number <= 27:
        return number
    allowed = 'a GPIO (BCM) number from 2 to 27, or "none"'
    # "Pin 11" may be either numbering, and a number past 27 can only be a position.
    if (position := _whole(value, prefix="pin")) in _HEADER:
        allowed += f"; for position {position} on the header, write {_HEADER[position]}"
    raise _wrong(value, allowed)


def talk(value: object) -> str:
    return _one_of(value, {"full": "full", "brief": "brief"}, '"full" or "brief"')


def backend(value: object) -> str:
    spellings = {"lgpio": "lgpio", "rpigpio": "rpi-gpio", "rpilgpio": "rpi-gpio"}
    return _one_of(value, spellings, '"lgpio" or "rpi-gpio"')


def chip(value: object) -> int | None:
    if _automatic(value):
        return None
    number = _whole(value, prefix="(?:/dev/)?gpiochip")
    return _within(number, 0, 999, value, 'the number of a /dev/gpiochip, or "auto"')


def device(value: object) -> str:
    # Card numbers change between boots, and "1" would match any name with a 1 in it.
    if not isinstance(value, str) or _whole(value) is not None:
        raise _wrong(value, 'part of a sound card\'s name, such as "USB"')
    return "" if _automatic(value) else _tidy(value)


def _listed(text: str) -> list[str]:
    """The names in "Anna, Ben and Cem"."""
    *items, last = re.split("[,;\n]", text.strip())
    if not items:
        return [last]
    return items + [name for name in re.split(" (?:and|und) ", last, maxsplit=1) if name]


def names(value: object) -> tuple[str, ...] | None:
    example = 'a list with each name in its own quotes, such as ["Anna", "Ben"]'
    items = _listed(value) if isinstance(value, str) else value
    if not isinstance(items, list):
        raise _wrong(value, example)
    for item in items:
        if type(item) not in (str, int):
            raise MistakeError(f"holds {shown(item)}, but must be {example}.")
    found = [_tidy(str(item)) for item in items]
    # One name or several? Only the writer knows.
    if len(found) == 1 and re.search(" " if isinstance(value, str) else "[,;]", found[0]):
        raise _wrong(found[0], example)
    # A blank keeps its seat unnamed, which means nothing at the end.
    while found and not found[-1]:
        found.pop()
    if len(found) > MAX_REGULARS:
        raise MistakeError(f"holds {len(found)} names, but at most {MAX_REGULARS} are allowed.")
    for name in found:
        if len(name) > MAX_NAME:
            raise MistakeError(
                f"holds {shown(name)}, which has {len(name)} characters; "
                f"shorten it to {MAX_NAME} or fewer."
            )
    return tuple(found) or None


def path(folder: Path, value: object) -> Path | None:
    if not isinstance(value, str):
        raise _wrong(value, "a path in quotes")
    # In double quotes, the \t of "lists\tiere.txt" has become a tab.
    if re.search("[\x00-\x1f]", value.strip(" ")):
        raise _wrong(value, "a path with / in place of \\")
    if not value.strip():
        return None
    typed = os.path.expanduser(value.strip().replace("\\", "/"))  # noqa: PTH111 (never raises)
    return folder / typed


def paths(folder: Path, value: object) -> tuple[Path, ...]:
    items = value if isinstance(value, list) else [value]
    return tuple(found for item in items if (found := path(folder, item)))

"""One reader for each kind of value. A mistake's message follows the key's name."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from pi_app.content.languages import languages
from pi_app.files.entries import LONGEST_TEXT, fold
from pi_app.files.list_labels import joiner
from pi_app.files.remarks import MistakeError, Remark, listed, shown
from pi_app.model.names import MAX_NAME, MAX_REGULARS, tidy

T = TypeVar("T")

_YES = ("true", "yes", "on", "y", "1", "ja", "an", "wahr", "enabled")
_NO = ("false", "no", "off", "n", "0", "nein", "aus", "falsch", "disabled")
_UNWIRED = ("none", "no", "off", "false", "null", "unused", "unwired", "keiner", "keine", "aus")
_BUFFERS = (256, 512, 1024, 2048, 4096, 8192)
_SECONDS = "s|secs?|seconds?|sek|sekunden"
_MINUTES = "m|mins?|minutes?|minuten?"
# Position on the 40-pin header: BCM number.
_HEADER = {
    3: 2, 5: 3, 7: 4, 8: 14, 10: 15, 11: 17, 12: 18, 13: 27, 15: 22, 16: 23, 18: 24, 19: 10, 21: 9,
    22: 25, 23: 11, 24: 8, 26: 7, 29: 5, 31: 6, 32: 12, 33: 13, 35: 19, 36: 16, 37: 26, 38: 20,
    40: 21,
}  # fmt: skip


def wrong(value: object, allowed: str | Remark) -> MistakeError:
    return MistakeError(Remark("must_be", shown(value), allowed))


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


def _within(number: int | None, low: int, high: int, value: object, allowed: str | Remark) -> int:
    if number is None or not low <= number <= high:
        raise wrong(value, allowed)
    return number


def _one_of(value: object, spellings: Mapping[str, T], allowed: str | Remark) -> T:
    if isinstance(value, list | dict) or fold(str(value)) not in spellings:
        raise wrong(value, allowed)
    return spellings[fold(str(value))]


def _automatic(value: object) -> bool:
    return _plain(value) in ("", "auto", "default")


def switch(value: object) -> bool:
    if _plain(value) not in _YES + _NO:
        raise wrong(value, listed(("true", "false"), "or"))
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
    return _within(number, 5, most, value, Remark("a.number", n=5, m=most))


def whole(low: int, high: int, value: object, unit: str = "") -> int:
    return _within(_whole(value, unit), low, high, value, Remark("a.number", n=low, m=high))


def word(words: tuple[str, ...], value: object) -> str:
    return _one_of(value, {it: it for it in words}, listed((f'"{it}"' for it in words), "or"))


def text(longest: int, value: object) -> str:
    if type(value) not in (str, int) or not 0 < len(tidied := _tidy(str(value))) <= longest:
        raise wrong(value, Remark("a.text", n=longest))
    return tidied


def dim_minutes(value: object) -> int:
    number = 0 if _plain(value) in (*_NO, "never", "none", "nie") else _whole(value, _MINUTES)
    return _within(number, 0, 1440, value, Remark("a.minutes", n=1440))


def buffer(value: object) -> int:
    number = _whole(value, "samples")
    if number is None or number not in _BUFFERS:
        raise wrong(value, listed(map(str, _BUFFERS), "or"))
    return number


def rotation(value: object) -> int:
    number = _whole(value, "°|deg|degrees|grad")
    if number is None or number % 90 or abs(number) > 360:
        raise wrong(value, listed(("0", "90", "180", "270"), "or"))
    return number % 360


def pin(value: object) -> int | None:
    if _plain(value) in _UNWIRED:
        return None
    number = _whole(value, prefix="(?:gpio|bcm|gp)[-_]?")
    if number is None and (position := _whole(value, prefix="board|j8:|physical(?: pin)?")):
        number = _HEADER.get(position)
    if number is not None and 2 <= number <= 27:
        return number
    allowed = Remark("a.pin")
    # "Pin 11" may be either numbering, and a number past 27 can only be a position.
    if (position := _whole(value, prefix="pin")) in _HEADER:
        allowed = Remark("a.pin_at", allowed, n=position, m=_HEADER[position])
    raise wrong(value, allowed)


def backend(value: object) -> str:
    spellings = {"lgpio": "lgpio", "rpigpio": "rpi-gpio", "rpilgpio": "rpi-gpio"}
    return _one_of(value, spellings, listed(('"lgpio"', '"rpi-gpio"'), "or"))


def chip(value: object) -> int | None:
    if _automatic(value):
        return None
    number = _whole(value, prefix="(?:/dev/)?gpiochip")
    return _within(number, 0, 999, value, Remark("a.chip"))


def device(value: object) -> str:
    # Card numbers change between boots, and "1" would match any name with a 1 in it.
    if not isinstance(value, str) or _whole(value) is not None:
        raise wrong(value, Remark("a.device"))
    return "" if _automatic(value) else _tidy(value)


def _listed(text: str) -> list[str]:
    """The names in "Anna, Ben and Cem"."""
    *items, last = re.split("[,;\n]", text.strip())
    if not items:
        return [last]
    return items + [name for name in joiner().split(last, maxsplit=1) if name]


def names(value: object) -> tuple[str, ...] | None:
    example = Remark("a.names")
    items = _listed(value) if isinstance(value, str) else value
    if not isinstance(items, list):
        raise wrong(value, example)
    for item in items:
        if type(item) not in (str, int):
            raise MistakeError(Remark("holds", shown(item), example))
    found = [_tidy(str(item)) for item in items]
    # One name or several? Only the writer knows.
    if len(found) == 1 and re.search(" " if isinstance(value, str) else "[,;]", found[0]):
        raise wrong(found[0], example)
    # A blank keeps its seat unnamed, which means nothing at the end.
    while found and not found[-1]:
        found.pop()
    if len(found) > MAX_REGULARS:
        raise MistakeError(Remark("many_names", n=len(found), m=MAX_REGULARS))
    for name in found:
        if len(name) > MAX_NAME:
            raise MistakeError(Remark("long_name", shown(name), n=len(name), m=MAX_NAME))
    return tuple(found) or None


def path(folder: Path, value: object) -> Path | None:
    if not isinstance(value, str):
        raise wrong(value, Remark("a.path"))
    # In double quotes, the \t of "lists\tiere.txt" has become a tab.
    if re.search("[\x00-\x1f]", value.strip(" ")):
        raise wrong(value, Remark("a.slashes"))
    if not value.strip():
        return None
    typed = os.path.expanduser(value.strip().replace("\\", "/"))  # noqa: PTH111 (never raises)
    return folder / typed


def paths(folder: Path, value: object) -> tuple[Path, ...]:
    items = value if isinstance(value, list) else [value]
    return tuple(found for item in items if (found := path(folder, item)))

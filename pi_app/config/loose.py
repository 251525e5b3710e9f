"""Reads a settings file that is not quite TOML: curly or missing quotes, `True`, a table twice.

Whatever is valid TOML keeps its TOML meaning. The rest is passed on as text.
"""

import re
import tomllib
from collections.abc import Iterator

from pi_app.config.entries import Entry, MistakeError, flatten, shown

Lines = Iterator[tuple[int, str]]

_DOUBLE = '"“”„‟«»″'
_SINGLE = "'‘’‚‛`´"
_TABLE = re.compile(r"\[([^\[\]=#]+)\]\s*(?:(?:#|;|//).*)?")
_PAIR = re.compile(r"([^=:#\[]+)[=:](.*)")
_QUOTED = re.compile(
    # A straight pair may hold curly quotes, unless they plainly end one item and begin the next.
    rf'"((?:\\.|(?![“”]\s*,\s*[“”„])[^"\\])*)"(?=\s*(?:[,;\]#"]|$))'
    rf"|[{_DOUBLE}]([^{_DOUBLE}]*)[{_DOUBLE}]"
    # An apostrophe inside a name does not end it.
    rf"|[{_SINGLE}](.*?)[{_SINGLE}](?=[,;\]#]|$|\s+(?:[,;\]#{_SINGLE}]|$))"
)
_BARE_ITEM = re.compile(rf"[^,;\[\]#={_DOUBLE}]+")
_QUOTES = 'a quotation mark is missing or left over; put one at each end, as in "text".'


def loose_entries(text: str) -> Iterator[Entry]:
    table: tuple[str, ...] = ()
    lines = ((n, line.replace("\u200b", "").strip()) for n, line in enumerate(text.split("\n"), 1))
    for number, line in lines:
        if not line or line.startswith(("#", ";", "//", "```")):
            continue
        if heading := _TABLE.fullmatch(line):
            table = _key(heading[1])
            yield Entry(table, {}, number)
        elif pair := _PAIR.fullmatch(line):
            value = _value(pair[2].strip(), number, lines)
            yield from flatten((*table, *_key(pair[1])), value, number)
        elif line.startswith("[") or line.endswith("]"):
            raise MistakeError(
                f"{shown(line)} is not a heading; write one alone on its line, as in [pins].",
                number,
            )
        else:
            raise MistakeError(
                f"{shown(line)} is not a setting; write key = value, or put # before a comment.",
                number,
            )


def _key(text: str) -> tuple[str, ...]:
    return tuple(part.strip().strip(_DOUBLE + _SINGLE) for part in text.split("."))


def _toml(text: str) -> object | None:
    try:
        value: object = tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return None
    return value


def _value(text: str, number: int, lines: Lines) -> object:
    if not text or text.startswith("#"):
        raise MistakeError("the value is missing; write one after =, or delete the line.", number)
    if text.startswith("["):
        return _items(text[1:], number, lines)
    if text.startswith(('"""', "'''")):
        while text.count(text[:3]) < 2 and (more := next(lines, None)):
            text += "\n" + more[1]
    if (value := _toml(text)) is not None:
        return value
    if text.startswith("{"):
        raise MistakeError("use a [heading] and one key = value a line in place of { }.", number)
    if text[0] in _DOUBLE + _SINGLE:
        items = _items(text, number, None)
        return items[0] if len(items) == 1 else items
    bare = re.split(r"\s#", text)[0].strip().rstrip(",;")
    if re.search(r"\s(;|//)|=", bare):
        raise MistakeError("write one key = value a line, and put # before a comment.", number)
    if re.search(rf"[{_DOUBLE}\]]", bare):
        raise MistakeError(_QUOTES if "]" not in bare else "the list lacks its opening [.", number)
    return bare


def _items(text: str, first: int, lines: Lines | None) -> list[object]:
    """The items up to the closing bracket; without `lines`, up to the end of this line."""
    items: list[object] = []
    number = first
    unclosed = MistakeError("the list is not closed; put ] after its last item.", first)
    while True:
        text = re.sub(r"^[\s,;]+", "", text)
        if not text or text.startswith("#"):
            if lines is None:
                return items
            number, text = next(lines, (0, ""))
            if not number or _TABLE.fullmatch(text):
                raise unclosed
        elif text.startswith("]") and lines is not None:
            if text[1:].lstrip(" \t\xa0,;")[:1] not in ("", "#"):
                raise MistakeError("text follows the list's ]; put # before a comment.", number)
            return items
        elif quoted := _QUOTED.match(text):
            # Backslashes that are not TOML's escapes belong to a Windows path.
            exact = _toml(quoted[0])
            items.append(quoted[quoted.lastindex or 0] if exact is None else exact)
            text = text[quoted.end() :]
            if text.lstrip()[:1] not in ",;]#" + _DOUBLE + _SINGLE:
                raise MistakeError(_QUOTES, number)
        elif lines is not None and text[0] not in _SINGLE and (bare := _BARE_ITEM.match(text)):
            items.append(bare[0].strip())
            text = text[bare.end() :]
            if text.startswith("="):
                raise unclosed
            if text[:1] not in ",;]#":
                raise MistakeError(_QUOTES, number)
        elif text[0] in _DOUBLE + _SINGLE:
            raise MistakeError(_QUOTES, number)
        else:
            raise MistakeError(
                f'{shown(text)} does not belong here; write a list as ["one", "two"], '
                "and put # before a comment.",
                number,
            )

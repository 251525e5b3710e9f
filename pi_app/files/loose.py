"""Reads a settings file that is not quite TOML: curly or missing quotes, `True`, a table twice.

Whatever is valid TOML keeps its TOML meaning. The rest is passed on as text.
"""

import re
from collections.abc import Iterator
from itertools import accumulate

from pi_app.files.entries import Assignment, exact_entries
from pi_app.files.remarks import MistakeError, Remark, shown

Lines = Iterator[tuple[int, str]]

_DOUBLE = '"“”„‟«»″'
_SINGLE = "'‘’‚‛`´"
_TABLE = re.compile(r"\[([^\[\]=#]+)\]\s*(?:(?:#|;|//).*)?")
_PAIR = re.compile(r"([^=:#\[]+)[=:](.*)")
_LONG_STRING = r'"""(?:\\[\s\S]|[^\\])*?"{3,5}' + r"|'''[\s\S]*?'{3,5}"
# How far a TOML value would reach: only a list or a long string goes past its line.
_EXTENT = re.compile(
    rf"""(?:{_LONG_STRING}|\[(?>{_LONG_STRING}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*|[^"'#=\[\]])*+\])?.*"""
)
_QUOTED = re.compile(
    rf"({_LONG_STRING})|"
    # A straight pair may hold curly quotes, unless they plainly end one item and begin the next.
    rf'"((?:\\.|(?![“”]\s*,\s*[“”„])[^"\\])*)"(?=\s*(?:[,;\]#"]|$))'
    rf"|[{_DOUBLE}]([^{_DOUBLE}]*)[{_DOUBLE}]"
    # An apostrophe inside a name does not end it.
    rf"|[{_SINGLE}](.*?)[{_SINGLE}](?=[,;\]#]|$|\s+(?:[,;\]#{_SINGLE}]|$))"
)
_BARE_ITEM = re.compile(rf"[^,;\[\]#={_DOUBLE}]+")


def loose_entries(text: str) -> Iterator[Assignment]:
    """A wrong line is an entry whose value is the mistake."""
    text = text.replace("\u200b", "")
    table: tuple[str, ...] = ()
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    last_read = 0

    def lines_after(first: int) -> Lines:
        nonlocal last_read
        for last_read in range(first + 1, len(lines) + 1):
            yield last_read, lines[last_read - 1].strip()

    for number, line in enumerate(map(str.strip, lines), 1):
        if number <= last_read or not line or line.startswith(("#", ";", "//", "```")):
            continue
        if heading := _TABLE.fullmatch(line):
            table = _key(heading[1])
            yield Assignment(table, {}, number)
        elif pair := _PAIR.fullmatch(line):
            path, typed = (*table, *_key(pair[1])), pair[2].strip()
            start = starts[number - 1] + len(lines[number - 1].rstrip()) - len(typed)
            extent = _EXTENT.match(text, start)
            if extent and (exact := exact_entries(f"value = {extent[0]}")):
                last_read = number + extent[0].count("\n")
                yield from (
                    Assignment((*path, *each.path[1:]), each.value, number) for each in exact
                )
                continue
            try:
                yield Assignment(path, _value(typed, number, lines_after(number)), number)
            except MistakeError as mistake:
                # A list that is not closed must not take the next settings with it.
                last_read = number
                yield Assignment(path, mistake, number)
        elif line.startswith("[") or line.endswith("]"):
            # What follows a broken heading does not belong to the one before it.
            if re.fullmatch(r"\[.*|\w+\]", line):
                table = (line,)
            wrong = _mistake("not_a_heading", number, line)
            yield Assignment((*table, ""), wrong, number)
        else:
            wrong = _mistake("not_a_setting", number, line)
            yield Assignment((*table, *_key(line.split()[0])), wrong, number)


def _key(text: str) -> tuple[str, ...]:
    return tuple(part.strip().strip(_DOUBLE + _SINGLE) for part in text.split("."))


def _value(text: str, number: int, lines: Lines) -> object:
    if not text or text.startswith("#"):
        raise _mistake("no_value", number)
    if text.startswith("["):
        return _items(text[1:], number, lines)
    if text.startswith("{"):
        raise _mistake("braces", number)
    if text[0] in _DOUBLE + _SINGLE:
        items = _items(text, number, None)
        return items[0] if len(items) == 1 else items
    bare = re.split(r"\s#", text)[0].strip().rstrip(",;")
    if re.search(r"\s(;|//)|=", bare):
        raise _mistake("two_on_a_line", number)
    if re.search(rf"[{_DOUBLE}\]]", bare):
        raise _mistake("quotes" if "]" not in bare else "unopened_list", number)
    return bare


def _items(text: str, first: int, lines: Lines | None) -> list[object]:
    """The items up to the closing bracket; without `lines`, up to the end of this line."""
    items: list[object] = []
    number = first
    unclosed = _mistake("open_list", first)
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
                raise _mistake("after_list", number)
            return items
        elif text.startswith(('"""', "'''")) and not re.match(_LONG_STRING, text):
            raise _mistake("quotes", number)
        elif quoted := _QUOTED.match(text):
            # Backslashes that are not TOML's escapes belong to a Windows path.
            exact = exact_entries(f"value = {quoted[0]}")
            if quoted[1] and not exact:
                raise _mistake("quotes", number)
            items.append(exact[0].value if exact else quoted[quoted.lastindex or 0])
            text = text[quoted.end() :]
            if text.lstrip()[:1] not in ",;]#" + _DOUBLE + _SINGLE:
                raise _mistake("quotes", number)
        elif lines is not None and text[0] not in _SINGLE and (bare := _BARE_ITEM.match(text)):
            items.append(bare[0].strip())
            text = text[bare.end() :]
            if text.startswith("="):
                raise unclosed
            if text[:1] not in ",;]#":
                raise _mistake("quotes", number)
        elif text[0] in _DOUBLE + _SINGLE:
            raise _mistake("quotes", number)
        else:
            raise _mistake("not_in_list", number, text)


def _mistake(key: str, line: int, text: str = "") -> MistakeError:
    return MistakeError(Remark(key, shown(text), line=line))

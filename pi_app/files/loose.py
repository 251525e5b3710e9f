"""Reads a file that is not quite TOML: it has curly or no quotes, `True`, or a heading twice.

A value that is valid TOML keeps its TOML meaning. Any other is passed on as text.
"""

import re
from collections.abc import Iterator

from pi_app.files.assignments import Assignment, strict_assignments
from pi_app.files.remarks import MistakeError, Remark, shown

_DOUBLE = '"“”„‟«»″'
_SINGLE = "'‘’‚‛`´"
_QUOTES = _DOUBLE + _SINGLE
_HEADING = re.compile(r"\[([^\[\]=#]+)\]\s*(?:(?:#|;|//).*)?")
_KEY_AND_VALUE = re.compile(r"([^=:#\[]+)[=:]\s*(.*)")
_LONG_STRING = r'"""(?:\\[\s\S]|[^\\])*?"{3,5}' + r"|'''[\s\S]*?'{3,5}"
_TOML_LIST = rf"""\[(?>{_LONG_STRING}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*|[^"'#=\[\]])*+\]"""
# The lines that a TOML value would take up. Only a list or a long string has more than one.
_TOML_VALUE = re.compile(rf"(?:{_LONG_STRING}|{_TOML_LIST})?.*")
_QUOTED_ITEM = re.compile(
    rf"({_LONG_STRING})|"
    # Straight quotes may hold curly ones, unless those end one item and begin the next.
    rf'"((?:\\.|(?![“”]\s*,\s*[“”„])[^"\\])*)"(?=\s*(?:[,;\]#"]|$))'
    rf"|[{_DOUBLE}]([^{_DOUBLE}]*)[{_DOUBLE}]"
    # An apostrophe inside a name does not end it.
    rf"|[{_SINGLE}](.*?)[{_SINGLE}](?=[,;\]#]|$|\s+(?:[,;\]#{_SINGLE}]|$))"
)
# Text before = is a key, and not an item.
_BARE_ITEM = re.compile(rf"[^,;\[\]#={_DOUBLE}]++(?!=)")


def loose_assignments(text: str) -> Iterator[Assignment]:
    unread = text.replace("\u200b", "") + "\n"
    line_count = unread.count("\n")
    heading: tuple[str, ...] = ()
    while unread:
        line, unread = _next_line(unread)
        if not line or line.startswith(("#", ";", "//", "```")):
            continue
        number = line_count - unread.count("\n")
        if found := _HEADING.fullmatch(line):
            heading = _path(found[1])
            yield Assignment(heading, {}, number)
        elif found := _KEY_AND_VALUE.fullmatch(line):
            path, typed = heading + _path(found[1]), found[2]
            as_toml = next(_TOML_VALUE.finditer(f"{typed}\n{unread}"))[0]
            if strict := strict_assignments(f"value = {as_toml}"):
                unread = unread[len(as_toml) - len(typed) :]
                yield from (Assignment(path + it.path[1:], it.value, number) for it in strict)
                continue
            try:
                value, unread = _value(typed, number, unread)
            except MistakeError as mistake:
                # `unread` stays, so a list that is not closed does not swallow the next settings.
                value = mistake
            yield Assignment(path, value, number)
        elif line.startswith("[") or line.endswith("]"):
            # What follows a broken heading does not belong to the heading before it.
            if re.fullmatch(r"\[.*|\w+\]", line):
                heading = (line,)
            yield Assignment((*heading, ""), _mistake("not_a_heading", number, line), number)
        else:
            path = heading + _path(line.split()[0])
            yield Assignment(path, _mistake("not_a_setting", number, line), number)


def _next_line(unread: str) -> tuple[str, str]:
    line, _, rest = unread.partition("\n")
    return line.strip(), rest


def _path(key: str) -> tuple[str, ...]:
    return tuple(part.strip().strip(_QUOTES) for part in key.split("."))


def _value(typed: str, number: int, unread: str) -> tuple[object, str]:
    """The value that begins on line `number`, and what is still unread after it."""
    if not typed or typed.startswith("#"):
        raise _mistake("no_value", number)
    if typed.startswith("{"):
        raise _mistake("braces", number)
    if typed.startswith("["):
        return _list(typed[1:], number, unread)
    if typed[0] in _QUOTES:
        items, rest = _items(typed, number, may_be_bare=False)
        if rest:
            raise _mistake("not_in_list", number, rest)
        return items[0] if len(items) == 1 else items, unread
    bare = re.split(r"\s#", typed)[0].strip().rstrip(",;")
    if re.search(r"\s(;|//)|=", bare):
        raise _mistake("two_on_a_line", number)
    if re.search(rf"[{_DOUBLE}\]]", bare):
        raise _mistake("unopened_list" if "]" in bare else "quotes", number)
    return bare, unread


def _list(line: str, first: int, unread: str) -> tuple[list[object], str]:
    """The items up to the closing bracket, and what is still unread after its line."""
    number = first
    items, rest = _items(line, number)
    while not rest and unread and not _HEADING.fullmatch(_next_line(unread)[0]):
        number += 1
        line, unread = _next_line(unread)
        more, rest = _items(line, number)
        items += more
    # A heading or a key has come before any closing bracket.
    if not rest or re.match(r"[^=\[\]]+=", rest):
        raise _mistake("open_list", first)
    if not rest.startswith("]"):
        raise _mistake("not_in_list", number, rest)
    if not re.match(r"\][ \t\xa0,;]*(#|$)", rest):
        raise _mistake("after_list", number)
    return items, unread


def _items(line: str, number: int, may_be_bare: bool = True) -> tuple[list[object], str]:
    """The items that a line begins with, and the rest of it, unless that is a comment."""
    items: list[object] = []
    while (line := re.sub(r"^[\s,;]+", "", line)) and not line.startswith("#"):
        if line[0] in _QUOTES:
            found = _QUOTED_ITEM.match(line)
            strict = found and strict_assignments(f"value = {found[0]}")
            if not found or (line.startswith(('"""', "'''")) and not (found[1] and strict)):
                raise _mistake("quotes", number)
            # Backslashes that are not TOML's escapes belong to a Windows path.
            items.append(strict[0].value if strict else found[found.lastindex or 0])
            may_follow = ",;]#" + _QUOTES
        elif may_be_bare and (found := _BARE_ITEM.match(line)):
            items.append(found[0].strip())
            may_follow = ",;]#"
        else:
            return items, line
        line = line[found.end() :].lstrip()
        if line and line[0] not in may_follow:
            raise _mistake("quotes", number)
    return items, ""


def _mistake(key: str, line: int, text: str = "") -> MistakeError:
    return MistakeError(Remark(key, shown(text), line=line))

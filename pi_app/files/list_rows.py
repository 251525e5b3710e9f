"""Cuts a list into rows of tidy cells."""

import csv
import json
import re
import unicodedata
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from pi_app.files.list_questions import Notes
from pi_app.files.remarks import MistakeError, Remark
from pi_app.model.names import tidy

_SEPARATORS = "\t;,|"
# A longer cell is not a word, and is not tidied, which takes quadratic time on a run of accents.
_LONGEST_CELL = 200
# After each quotation mark that is not closed, the rest of the file has to be read again.
_MOST_OPEN_QUOTES = 20
# "#," does not begin a comment, but a header whose first column is the row's number.
_COMMENT = re.compile(r'["\s]*+(#(?!"?[,;\t])|//|```)')
_HEADING = re.compile(r"\[[^\[\]\"',]+\]|(==|--)\W*+\w[^,;]*\1")
_BULLET = re.compile(r"^(?:[–*•·]|-(?!.*-$))\s*")
_NUMBER = re.compile(r"(\d{1,4})[.)](?!\d)\s*")
_QUOTED = re.compile(r"""=?["“„«»'‘‚](.*)["”“«»'’‘]""")
_EXACT = re.compile(r'\s*+"((?:[^"]|"")++)"\s*')


class Row(Struct, frozen=True):
    # 0 in JSON.
    line: int
    cells: list[str]
    # It was in quotation marks or in JSON, so its cells are entries, whatever they look like.
    is_verbatim: bool = False
    # The "Animals" of "Animals: cat, dog".
    prefix: str = ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def is_entry(cell: str) -> bool:
    """Not a blank, a number, a rule, a heading such as "Animals:", or an error such as #N/A."""
    return has_letters(cell) and not cell.endswith(":") and not cell.startswith("#")


def json_rows(text: str) -> list[Row] | None:
    """A JSON list of strings, or several under their keys. None if the text is not JSON."""
    if not text.lstrip().startswith(("[", "{")):
        return None
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    lists = data if isinstance(data, dict) else {"": data}
    for items in lists.values():
        if not isinstance(items, list) or not all(type(it) in (str, int) for it in items):
            raise MistakeError(Remark("nested_json"))
    return [
        Row(0, [_tidy(str(it)) for it in items], True, _tidy(key)) for key, items in lists.items()
    ]


def text_rows(text: str, is_table: bool, notes: Notes) -> tuple[list[Row], str]:
    """The rows that are not blank, and the separator."""
    lines = [line.rstrip(" ") for line in text.split("\n")]
    rows: list[Row] = []
    for index, line in enumerate(lines):
        # Quotation marks count only if a person typed them, and not a spreadsheet program.
        if not is_table and (exact := _EXACT.fullmatch(line)):
            rows.append(Row(index + 1, [_tidy(exact[1].replace('""', '"'))], is_verbatim=True))
        elif (comment := _COMMENT.match(line)) or _HEADING.fullmatch(line):
            notes.skip(index + 1, line, "comment" if comment else "heading")
        else:
            continue
        lines[index] = ""
    # A list that was copied from a program loses its brackets.
    if copied := re.fullmatch(r"""(\s*+)\[(\s*+(?:["'].*)?)\](\s*)""", "\n".join(lines), re.DOTALL):
        lines = "".join(copied.groups()).split("\n")
    # Excel may name the separator on the first line.
    if declared := re.fullmatch(r'(?i)"?sep=([^"])"?\W*', lines[0]):
        separator, lines[0] = declared[1], ""
    else:
        separator = _separator(lines)
    start = 0
    for _ in range(_MOST_OPEN_QUOTES):
        if not (start := _add_rows(lines, start, separator, rows)):
            rows = sorted((row for row in rows if any(row.cells)), key=lambda row: row.line)
            return _without_numbering(rows), separator
        notes.skip(start, lines[start - 1], "open_quote", doubtful=True)
    raise MistakeError(Remark("open_quotes", line=start))


def _separator(lines: list[str]) -> str:
    """The one on most lines. csv.Sniffer fails on titles, and takes letters for separators."""
    bare = re.sub(r'"[^"\n]*"', "", "\n".join(lines))
    found = bare.split("\n")
    counts = {mark: sum(mark in line for line in found) for mark in _SEPARATORS if mark in bare}
    return max(counts, key=counts.__getitem__, default=",")


def _add_rows(lines: list[str], start: int, separator: str, rows: list[Row]) -> int:
    """Adds the rows below line `start`. Returns the number of a broken line, or 0 at the end."""
    source = (f"{line}\n" for line in [*lines[start:], ""])
    reader = csv.reader(source, delimiter=separator, skipinitialspace=separator != " ")
    closing = re.compile(rf'(?:[^"]|"")*+"({re.escape(separator)}.*)?')
    line = start + 1
    try:
        for cells in reader:
            last = start + reader.line_num
            # A quote that is never closed swallows the lines after it.
            if last > line and (last > len(lines) or not closing.fullmatch(lines[last - 1])):
                return line
            if cells:
                rows.append(Row(line, [clean(cell) for cell in cells]))
            line = last + 1
    except csv.Error:
        return line
    return 0


def clean(cell: str) -> str:
    """Without a bullet, quotation marks or Markdown's stars."""
    # Lists are read at every start, and a long one takes 40% longer without this shortcut.
    if not cell or (cell.isalnum() and unicodedata.is_normalized("NFC", cell)):
        return cell
    return _unquoted(_BULLET.sub("", _tidy(cell)))


def _tidy(cell: str) -> str:
    return " ".join(cell.split()) if len(cell) > _LONGEST_CELL else tidy(cell)


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell := cell.strip("*"))
    return (quoted[1] if quoted else cell).strip()


def _without_numbering(rows: list[Row]) -> list[Row]:
    """Drops the numbers of a numbered list. A single one, as in "4. Juli", is part of its word."""
    plain = [row for row in rows if not row.is_verbatim]
    numbers = [int(found[1]) for row in plain for found in map(_NUMBER.match, row.cells) if found]
    # Markdown numbers every line with 1.
    steps = sum(after == before + 1 or after == before == 1 for before, after in pairwise(numbers))
    counting = steps > 1 or (steps and len(numbers) * 2 >= len(rows))
    # If nearly every line has a number, they need not count up: the list may have been sorted.
    throughout = len(numbers) >= max(3, len(rows) - 1)
    if not counting and not throughout:
        return rows
    return [
        row if row.is_verbatim else replace(row, cells=list(map(_unnumbered, row.cells)))
        for row in rows
    ]


def _unnumbered(cell: str) -> str:
    return _unquoted(cell[found.end() :]) if (found := _NUMBER.match(cell)) else cell

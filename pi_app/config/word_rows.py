"""Cuts a word list into rows of tidy cells."""

import csv
import json
import re
import unicodedata
from itertools import pairwise

from pi_app.config.remarks import Skip
from pi_app.core.names import tidy
from pi_app.errors import BadInputError

# A line's number and its cells.
NumberedRow = tuple[int, list[str]]

_SEPARATORS = "\t;,|"
# Far past any word, so not worth tidying, which takes quadratic time on a run of accents.
_LONGEST_CELL = 200
# Each one has the rest of the file read again.
_MOST_BROKEN = 20
# A row that opens with "#," is a header, whose first column is a number.
_COMMENT = re.compile(r'["\s]*+(#(?!"?[,;\t])|//|```)')
_HEADING = re.compile(r"\[[^\[\]\"',]+\]|(==|--)\W*+\w[^,;]*\1")
_BULLET = re.compile(r"^[-–*•·]\s*")
_NUMBER = re.compile(r"(\d{1,4})[.)](?!\d)\s*")
_QUOTED = re.compile(r"""=?["“„«»'‘‚](.*)["”“«»'’‘]""")
_JSON_STRING = re.compile(r'("(?:\\.|[^"\\])*+")(\s*+:)?')
_BROKEN = "has a quotation mark that is not closed, or is far too long; write one word on each line"


def quoted_lines(text: str) -> tuple[list[tuple[int, str]], str]:
    """The entries that stand alone in quotation marks, and the text with their lines blank."""
    lines, quoted = text.split("\n"), []
    for index, line in enumerate(lines):
        if found := re.fullmatch(r'"((?:[^"]|""){1,32})"', line.strip()):
            quoted.append((index + 1, tidy(found[1].replace('""', '"'))))
            lines[index] = ""
    return [it for it in quoted if it[1]], "\n".join(lines)


def json_rows(text: str, name: str, skips: list[Skip]) -> list[NumberedRow] | None:
    """The strings of a JSON list, or of several under headings. None if it is not JSON."""
    if not text.lstrip().startswith(("[", "{")):
        return None
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    for part in data.values() if isinstance(data, dict) else [data]:
        if not isinstance(part, list) or not all(isinstance(each, str) for each in part):
            raise BadInputError(
                f"{name} is JSON with more than words in it; write one word on each line."
            )
    # json.loads() does not tell the lines.
    rows, line, done = [], 1, 0
    for string in _JSON_STRING.finditer(text):
        line, done = line + text.count("\n", done, string.start()), string.start()
        if string[2]:
            skips.append((line, json.loads(string[1]), "is a heading", False))
        else:
            rows.append((line, [_clean(json.loads(string[1]))]))
    return rows


def table_rows(text: str, name: str, skips: list[Skip]) -> tuple[list[NumberedRow], str]:
    """The rows that are not blank, and the separator."""
    # A list copied from a program.
    if re.match(r"""\s*+\[\s*+["']""", text) and text.rstrip().endswith("]"):
        text = text.replace("[", "", 1).rstrip().removesuffix("]")
    lines = [line.rstrip(" ") for line in text.split("\n")]
    for index, line in enumerate(lines):
        if (comment := _COMMENT.match(line)) or _HEADING.fullmatch(line):
            skips.append((index + 1, line, "is a comment" if comment else "is a heading", False))
            lines[index] = ""
    if declared := re.fullmatch(r'(?i)"?sep=([^"])"?\W*', lines[0]):
        separator, lines[0] = declared[1], ""
    else:
        separator = _separator(lines)
    rows: list[NumberedRow] = []
    start = 0
    for _ in range(_MOST_BROKEN):
        if not (start := _read_on(lines, start, separator, rows)):
            return _without_numbering(rows), separator
        skips.append((start, lines[start - 1], _BROKEN, True))
    raise BadInputError(
        f"{name}, line {start}: too many quotation marks are not closed; "
        "write one word on each line."
    )


def _separator(lines: list[str]) -> str:
    """The one on most lines. csv.Sniffer fails on titles, and takes letters for separators."""
    bare = re.sub(r'"[^"\n]*"', "", "\n".join(lines))
    found = bare.split("\n")
    counts = {mark: sum(mark in line for line in found) for mark in _SEPARATORS if mark in bare}
    return max(counts, key=counts.__getitem__, default=",")


def _read_on(lines: list[str], start: int, separator: str, rows: list[NumberedRow]) -> int:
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
            if any(cleaned := [_clean(cell) for cell in cells]):
                rows.append((line, cleaned))
            line = last + 1
    except csv.Error:
        return line
    return 0


def _clean(cell: str) -> str:
    if len(cell) > _LONGEST_CELL:
        return " ".join(cell.split())
    # Most cells need nothing, and lists are read at every start.
    if not cell or (cell.isalnum() and unicodedata.is_normalized("NFC", cell)):
        return cell
    return _unquoted(_BULLET.sub("", tidy(cell)))


def _unquoted(word: str) -> str:
    quoted = _QUOTED.fullmatch(word := word.strip("*"))
    return (quoted[1] if quoted else word).strip()


def _without_numbering(rows: list[NumberedRow]) -> list[NumberedRow]:
    """Numbers that count are not part of a word, as that of "4. Juli" is."""
    cells = [cell for _, row in rows for cell in row]
    numbers = [int(found[1]) for found in map(_NUMBER.match, cells) if found]
    # Markdown numbers every line with 1.
    steps = sum(after == before + 1 or after == before == 1 for before, after in pairwise(numbers))
    counting = steps > 1 or (steps and len(numbers) * 2 >= len(rows))
    # Lines may have been deleted or sorted since.
    throughout = len(numbers) >= max(3, len(rows) - 1)
    if not counting and not throughout:
        return rows
    return [(line, [_unnumbered(cell) for cell in row]) for line, row in rows]


def _unnumbered(cell: str) -> str:
    return _unquoted(cell[found.end() :]) if (found := _NUMBER.match(cell)) else cell

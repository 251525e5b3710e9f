"""Finds the words in a list or table, among its titles, headers, numbers and notes."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection

from pi_app.config.entries import fold, shown
from pi_app.core.names import tidy
from pi_app.errors import BadInputError

MAX_WORD = 32

# A line's number and its cells.
Row = tuple[int, list[str]]
# The rows that hold words, and the columns that do.
Body = tuple[list[Row], set[int]]

_SEPARATORS = "\t;,|"
# How far down a header is looked for, in rows that are not blank.
_TOP = 12
# A row that opens with "#," is a header, whose first column is a number.
_COMMENT = re.compile(r'["\s]*(#(?!"?[,;\t])|```)')
_WORD_HEADER = re.compile(
    r"(my|our|own|meine|unsere|eigene)?"
    r"(words?|terms?|wort|worte|wörter|woerter|begriffe?|suchbegriffe?)(list|liste)?\d*"
)
_OTHER_HEADER = re.compile(
    r"id|nr|no|number|nummer|level|stufe|difficulty|schwierigkeit|category|kategorie|topic|thema"
    r"|notes?|notiz(en)?|comments?|kommentar|bemerkung|hint|hinweis|points|punkte|date|datum"
    r"|language|sprache|translation|übersetzung"
)
_PLACEHOLDER = re.compile(r"(table|tabelle|sheet|blatt|column|spalte)\d+|name|item")
_TITLE = re.compile(r"(?i)\b(words|word list|wörter|(wort|wörter)liste|begriffe)\b|wat.?n dat")
_TOTAL = re.compile(r"(grand)?total|sum|summe|gesamt|ergebnis")
_LEVEL = re.compile(r"(?i)easy|medium|hard(er)?|leicht|einfach|mittel|schwer")
_TICK = re.compile(r"yes|no|ja|nein|x")
_BULLET = re.compile(r"^(?:[-–*•·]|\d{1,4}[.)](?!\d))\s*")
_QUOTED = re.compile(r"""=?["“„«»'‘‚](.*)["”“«»'’‘]""")
_LOST_LETTER = re.compile(r"\ufffd|\w\?+\w|^\?\w")


def words_in(text: str, name: str, *, spreadsheet: bool) -> list[str]:
    """The words in reading order. `name` opens a message."""
    lines = ["" if _COMMENT.match(line) else line.rstrip(" ") for line in text.split("\n")]
    if declared := re.fullmatch(r'(?i)"?sep=([^"])"?\W*', lines[0]):
        separator, lines[0] = declared[1], ""
    else:
        separator = _separator(lines)
    rows = _rows(lines, separator, name)
    # "Cat, dog" typed into a text file is two words. In a table the second may be a note.
    typed = not spreadsheet and separator != "\t"
    body = _under_header(rows, typed)
    if not body and typed:
        rows = [(line, _typed_words(cells, separator)) for line, cells in rows]
    rows, columns = body or _without_header(rows, typed, name)
    return [
        _checked(cell, f"{name}, line {line}")
        for line, cells in rows
        for column, cell in enumerate(cells)
        if column in columns and _is_word(cell) and not _LEVEL.fullmatch(cell)
    ]


def _checked(word: str, place: str) -> str:
    if len(word) > MAX_WORD:
        raise BadInputError(
            f"{place}: {shown(word)} has {len(word)} characters, but at most {MAX_WORD} fit; "
            "shorten it, or put # before a comment."
        )
    if not word.isalnum() and _LOST_LETTER.search(word):
        raise BadInputError(
            f"{place}: {shown(word)} lost a letter when it was saved; retype it and save as UTF-8."
        )
    return word


def _separator(lines: list[str]) -> str:
    """The one on most lines. csv.Sniffer fails on titles, and takes letters for separators."""
    bare = re.sub(r'"[^"\n]*"', "", "\n".join(lines)).split("\n")
    counts = {mark: sum(mark in line for line in bare) for mark in _SEPARATORS}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else ","


def _rows(lines: list[str], separator: str, name: str) -> list[Row]:
    """The rows that are not blank."""
    source = io.StringIO("\n".join(lines) + "\n")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=separator != " ")
    rows, line = [], 1
    try:
        for cells in reader:
            # A quote that is never closed swallows the lines after it.
            if reader.line_num > line and not re.fullmatch(
                rf'([^"]|"")*"({re.escape(separator)}.*)?', lines[reader.line_num - 1]
            ):
                raise csv.Error
            if any(cleaned := [_clean(cell) for cell in cells]):
                rows.append((line, cleaned))
            line = reader.line_num + 1
    except csv.Error:
        raise BadInputError(
            f"{name}, line {line}: a quotation mark is not closed, or the line is far too long; "
            "write one word on each line."
        ) from None
    return rows


def _clean(cell: str) -> str:
    # Most cells need nothing, and lists are read at every start.
    if not cell or (cell.isalnum() and unicodedata.is_normalized("NFC", cell)):
        return cell
    word = _BULLET.sub("", tidy(cell)).strip("*")
    quoted = _QUOTED.fullmatch(word)
    return quoted[1].strip() if quoted else word


def _typed_words(cells: list[str], separator: str) -> list[str]:
    """People mix commas and semicolons, and write "Animals: cat, dog. # ours"."""
    if all(map(str.isalnum, cells)):
        return cells
    line = "\n".join(cells).split(" # ")[0]
    if len(cells) > 1:
        line = re.sub(r"^.*: |(?<=\w\w\w)\.$", "", line)
    return [word.strip() for word in re.split("[\n;]" if separator == "," else "[\n,]", line)]


def _is_word(cell: str) -> bool:
    """Not a blank, a number, a rule, a heading such as "Animals:", or an error such as #N/A."""
    return any(map(str.isalpha, cell)) and not cell.endswith(":") and not cell.startswith("#")


def _under_header(rows: list[Row], typed: bool) -> Body | None:
    """What lies below a header of several columns, if there is one."""
    for index, (_, header) in enumerate(rows[:_TOP]):
        # "Word (English)" heads words too.
        labels = {column: fold(cell.split("(")[0]) for column, cell in enumerate(header) if cell}
        words = {column for column, label in labels.items() if _WORD_HEADER.fullmatch(label)}
        others = {column for column, label in labels.items() if _OTHER_HEADER.fullmatch(label)}
        rest = {column for column, label in labels.items() if label} - others
        # In a typed list, "word" among other words is one of them.
        if typed and not others and rest != words:
            continue
        if not words and not typed and others and len(rest) == 1 and index == _title_rows(rows):
            words = rest
        if words and len(labels) > 1:
            below = [row for row in rows[index + 1 :] if row[1] != header]
            if below and _TOTAL.fullmatch(fold(below[-1][1][0])):
                below.pop()
            return below, words
    return None


def _without_header(rows: list[Row], typed: bool, name: str) -> Body:
    rows = rows[_title_rows(rows) :]
    # By column, then by line.
    table: dict[int, dict[int, str]] = {}
    for line, cells in rows:
        for column, cell in enumerate(cells):
            if _is_word(cell):
                table.setdefault(column, {})[line] = cell
    columns = set(table)
    if len(columns) > 1:
        columns = {c for c in columns if not _are_labels(table[c].values())} or columns
    if not typed and len(columns) > 1 and len(rows) > 1:
        line, cell = min(table[sorted(columns)[1]].items())
        raise BadInputError(
            f"{name}, line {line}: {shown(cell)} may be a word or a note; "
            'add a first row with "word" above each column that holds words.'
        )
    return rows, columns


def _title_rows(rows: list[Row]) -> int:
    """How many rows at the top are titles: alone in their row, they read or sit like one."""
    count = 0
    for index, (line, cells) in enumerate(rows[:5]):
        first, *more = filter(None, cells)
        if more:
            break
        below = [number for number, _ in rows[index + 1 : index + 4]]
        # A gap under it, in a list that is not double-spaced.
        apart = len(below) > 1 and below[0] > line + 1 and below[1] == below[0] + 1
        heading = _WORD_HEADER.fullmatch(fold(first)) or _PLACEHOLDER.fullmatch(fold(first))
        if heading or _TITLE.search(first) or (apart and " " in first):
            count = index + 1
        elif " " not in first and _is_word(first):
            break
    return count


def _are_labels(column: Collection[str]) -> bool:
    """Levels, ticks and categories repeat; words do not."""
    distinct = set(map(fold, column))
    marks = all(_LEVEL.fullmatch(label) or _TICK.fullmatch(label) for label in distinct)
    return (marks and len(column) > 1) or len(distinct) * 2 <= len(column)

"""Finds the words in a list or table, among its titles, headers, numbers and notes."""

import csv
import io
import re
from collections import Counter

from pi_app.config.entries import fold, shown
from pi_app.core.names import tidy
from pi_app.errors import BadInputError

MAX_WORD = 32

# A line's number and its cells.
Row = tuple[int, list[str]]

_SEPARATORS = "\t;,|"
# How far down a header or a title is looked for, in rows that are not blank.
_TOP = 12
_WORD_HEADER = re.compile(
    r"(my|our|own|meine|unsere|eigene)?"
    r"(words?|terms?|wort|worte|wörter|woerter|begriffe?|suchbegriffe?)(list|liste)?\d*"
)
_OTHER_HEADER = re.compile(
    r"id|nr|no|number|nummer|level|stufe|difficulty|schwierigkeit|category|kategorie|topic|thema"
    r"|notes?|notiz(en)?|comments?|kommentar|bemerkung|hint|hinweis|points|punkte|date|datum"
    r"|language|sprache|translation|übersetzung|(column|spalte)\d+"
)
_LEVEL = re.compile(r"easy|medium|hard(er)?|leicht|einfach|mittel|schwer|yes|no|ja|nein|x")
_TITLE = re.compile(
    r"(?i)\b(words|word ?list|wörter|\w*liste|begriffe|(table|tabelle|sheet|blatt) ?\d)\b"
    r"|wat.?n dat"
)
_BULLET = re.compile(r"^(?:[-–*]\s|[•·]|\d{1,4}[.)]\s)\s*")
_QUOTED = re.compile(r"""["“„«»'‘‚](.*)["”“«»'’‘]""")


def words_in(text: str, name: str, *, spreadsheet: bool) -> list[str]:
    """The words in reading order. `name` opens a message."""
    rows = _rows(text, name)
    rows, columns = _under_header(rows) or _without_header(rows, name, spreadsheet)
    words = []
    for line, cells in rows:
        for column, word in enumerate(cells):
            if (columns is not None and column not in columns) or not _is_word(word):
                continue
            if len(word) > MAX_WORD:
                raise BadInputError(
                    f"{name}, line {line}: {shown(word)} has {len(word)} characters, but at most "
                    f"{MAX_WORD} fit; shorten it, or put # before a comment."
                )
            if "\ufffd" in word or re.search(r"\w\?+\w|^\?\?", word):
                raise BadInputError(
                    f"{name}, line {line}: {shown(word)} lost a letter when it was saved; "
                    "retype it and save as UTF-8."
                )
            words.append(word)
    return words


def _rows(text: str, name: str) -> list[Row]:
    """Without blank rows and comments."""
    lines = [
        "" if line.lstrip('" \t').startswith("#") and not re.match(r'"?#"?[,;\t]', line) else line
        for line in text.split("\n")
    ]
    if declared := re.fullmatch(r'(?i)"?sep=(.)"?\W*', lines[0]):
        separator, lines[0] = declared[1], ""
    else:
        separator = _separator(lines)
    source = io.StringIO("\n".join(line.rstrip(" ") for line in lines) + "\n")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=separator != " ")
    rows, line = [], 1
    try:
        for cells in reader:
            # A quote that is never closed swallows the lines after it.
            if reader.line_num > line and not lines[reader.line_num - 1].count('"') % 2:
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


def _separator(lines: list[str]) -> str:
    """The one on most lines. csv.Sniffer fails on titles, and takes letters for separators."""
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]
    return max(_SEPARATORS, key=lambda mark: sum(mark in line for line in bare))


def _clean(cell: str) -> str:
    word = _BULLET.sub("", tidy(cell))
    quoted = _QUOTED.fullmatch(word.removeprefix("="))
    return quoted[1].strip() if quoted else word


def _is_word(cell: str) -> bool:
    """Not a blank, a number, a rule, or a heading such as "Animals:"."""
    return any(char.isalpha() for char in cell) and not cell.endswith(":")


def _under_header(rows: list[Row]) -> tuple[list[Row], set[int] | None] | None:
    """The rows below the header and its columns of words, if there is a header."""
    best: tuple[int, int, set[int]] | None = None
    for index, (line, cells) in enumerate(rows[:_TOP]):
        folded = {column: fold(cell) for column, cell in enumerate(cells) if cell}
        columns = {column for column, cell in folded.items() if _WORD_HEADER.fullmatch(cell)}
        others = {column for column, cell in folded.items() if _OTHER_HEADER.fullmatch(cell)}
        if index == 0 and others and not columns:
            columns = set(sorted(c for c in folded.keys() - others if folded[c])[:1])
        # Alone in its row and straight after other words, "word" is itself one of them.
        among_words = index > 2 and len(folded) == 1 and rows[index - 1][0] == line - 1
        # A title may read "Words" too; the header proper is the wider row.
        if columns and not among_words and (not best or len(folded) > best[0]):
            best = len(folded), index, columns
            if len(folded) > 1:
                break
    if best is None:
        return None
    _, index, columns = best
    header = rows[index][1]
    below = [row for row in rows[index + 1 :] if row[1] != header]
    # "Words" above a typed list says nothing about columns.
    return below, None if len(header) == 1 else columns


def _without_header(
    rows: list[Row], name: str, spreadsheet: bool
) -> tuple[list[Row], set[int] | None]:
    rows = rows[_title_rows(rows) :]
    table: dict[int, list[str]] = {}
    for _, cells in rows:
        for column, cell in enumerate(cells):
            if _is_word(cell):
                table.setdefault(column, []).append(cell)
    columns = {column for column, cells in table.items() if not _are_labels(cells)} or set(table)
    if spreadsheet and len(columns) > 1 and len(rows) > 1:
        line, cells = next(
            row for row in rows if max(columns) < len(row[1]) and row[1][max(columns)]
        )
        raise BadInputError(
            f"{name}, line {line}: {shown(cells[max(columns)])} may be a word or a note; "
            'add a first row with "word" above each column that holds words.'
        )
    return rows, columns


def _title_rows(rows: list[Row]) -> int:
    """How many rows at the top are a title: they stand alone, and read or sit like one."""
    widths = [sum(map(bool, cells)) for _, cells in rows[:_TOP]]
    count = 0
    for index, (line, cells) in enumerate(rows[: min(3, len(rows) - 1)]):
        if widths[index] > 1:
            break
        apart = rows[index + 1][0] > line + 1
        above_table = min(widths[index + 1 :]) > 1
        if _TITLE.search(" ".join(cells)) or (
            apart and (count or above_table) and " " in "".join(cells)
        ):
            count = index + 1
    return count


def _are_labels(cells: list[str]) -> bool:
    """Levels and categories repeat; words do not."""
    counts = Counter(fold(cell) for cell in cells)
    return all(_LEVEL.fullmatch(cell) for cell in counts) or len(counts) * 2 <= len(cells)

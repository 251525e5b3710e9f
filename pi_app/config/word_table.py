"""Finds the words in a list or table, among its titles, headers, numbers and notes.

Whatever is not taken for a word is noted with its line. In a plain list, when in doubt, a line is
a word.
"""

import re
from itertools import islice, pairwise

from pi_app.config.entries import fold, shown
from pi_app.config.remarks import Skip
from pi_app.config.word_columns import (
    LEVEL,
    Header,
    Pick,
    find_header,
    has_letters,
    heads_words,
    is_word,
    picked,
    side_by_side,
    title_rows,
    word_columns,
)
from pi_app.config.word_rows import NumberedRow, json_rows, quoted_lines, table_rows
from pi_app.errors import BadInputError

MAX_WORD = 32
# Lines or cells. Each takes time and memory at every start, however short it is.
MOST_ENTRIES = 200_000

# The rows that hold words, and the columns that do.
Body = tuple[list[NumberedRow], set[int]]

_TOTAL = re.compile(r"(grand)?total|sum|summe|gesamt|ergebnis")
_LOST_LETTER = re.compile(r"\ufffd|\w\?+\w|^\?+\w|^\?\?+$")
_TITLE = "is taken for a title; put # before it, or move it to the end if it is a word"
_ASTRAY = "has nothing in a column of words; move its word there, or delete the line"


def words_in(text: str, name: str, *, spreadsheet: bool) -> list[str]:
    """The words in reading order. `name` opens a message."""
    return [word for _, word in find_words(text, name, spreadsheet=spreadsheet)[0]]


def find_words(
    text: str, name: str, *, spreadsheet: bool, pick: Pick | None = None
) -> tuple[list[tuple[int, str]], list[Skip]]:
    """The words with their lines, and all that was skipped.

    Without `pick`, a table in which several columns may hold the words is refused.
    """
    if next(islice(re.finditer(r"[^\n\t,;|]+", text), MOST_ENTRIES, None), None):
        raise BadInputError(f"{name} is past the limit of {MOST_ENTRIES:,} entries; shorten it.")
    skips: list[Skip] = []
    words: list[tuple[int, str]] = []
    if (rows := json_rows(text, name, skips)) is not None:
        columns = {0}
    else:
        if not spreadsheet:
            words, text = quoted_lines(text)
        rows, columns = _body(text, name, spreadsheet, skips, pick)
    for line, cells in rows:
        for column, cell in enumerate(cells):
            if not cell or column not in columns:
                continue
            if objection := _objection(cell, alone=len(cells) == 1):
                skips.append((line, cell, *objection))
            else:
                words.append((line, cell))
    return sorted(words, key=lambda it: it[0]), skips


def _objection(cell: str, alone: bool) -> tuple[str, bool] | None:
    """Why this is no word, and whether a word may be lost with it."""
    if len(cell) > MAX_WORD and has_letters(cell) and not cell.endswith(":"):
        fix = "shorten it, or put # before a comment"
        return f"has {len(cell)} characters, but at most {MAX_WORD} fit; {fix}", True
    if not cell.isalnum() and _LOST_LETTER.search(cell[:MAX_WORD]):
        return "lost a letter when it was saved; retype it and save as UTF-8", True
    # A film may be called 1917.
    if is_word(cell) or (alone and cell.isdigit() and len(cell) <= 4):
        return None
    if has_letters(cell):
        return ("is a heading" if cell.endswith(":") else "is a comment or an error"), False
    if cell.isascii() and not any(map(str.isdigit, cell)):
        return "has no letters", False
    return "has no letters; spell it out, or delete it", True


def _body(text: str, name: str, spreadsheet: bool, skips: list[Skip], pick: Pick | None) -> Body:
    rows, separator = table_rows(text, name, skips)
    # "Cat, dog" typed into a text file is two words. In a table the second may be a note.
    typed = not spreadsheet and separator != "\t"
    if header := find_header(rows, typed, name, pick):
        return _under_header(rows, header, skips)
    if separator == ",":
        rows = _with_commas_kept(rows, text, skips)
    if typed:
        rows = [(line, _typed_words(line, cells, separator, skips)) for line, cells in rows]
        rows = [row for row in rows if any(row[1])]
    titles = title_rows(rows, typed)
    for line, cells in rows[:titles]:
        title = _joined(cells)
        sure = heads_words(title) or not is_word(title)
        skips.append((line, title, "is a heading" if sure else _TITLE, not sure))
    return _without_header(_without_levels(rows[titles:], skips), typed, name, skips, pick)


def _joined(cells: list[str]) -> str:
    return ", ".join(filter(None, cells))


def _with_commas_kept(rows: list[NumberedRow], text: str, skips: list[Skip]) -> list[NumberedRow]:
    """Where nearly every line is one word, so is "Monsters, Inc."."""
    several = [row for row in rows if len(row[1]) > 1]
    if not several or len(several) * 5 > len(rows):
        return rows
    lines = text.split("\n")
    whole = {}
    for line, cells in several:
        word = _joined(cells)
        if len(cells) == 2 and all(cells) and len(word) <= MAX_WORD and word in lines[line - 1]:
            whole[line] = [word]
            skips.append((line, word, "is one word; give each a line if it is two", False))
    return [(line, whole.get(line, cells)) for line, cells in rows]


def _typed_words(line: int, cells: list[str], separator: str, skips: list[Skip]) -> list[str]:
    """People mix commas and semicolons, and write "Animals: cat, dog. # ours"."""
    if all(map(str.isalnum, cells)):
        return cells
    text, _, comment = "\n".join(cells).partition(" # ")
    if comment:
        skips.append((line, f"# {comment}", "is a comment", False))
    if sum(map(bool, cells)) > 1:
        if ": " in text.split("\n")[0]:
            heading, text = text.split(": ", 1)
            skips.append((line, f"{heading}:", "is a heading", False))
        text = re.sub(r"(?<=\w\w\w)\.$", "", text)
    return [word.strip() for word in re.split("[\n;]" if separator == "," else "[\n,]", text)]


def _without_levels(rows: list[NumberedRow], skips: list[Skip]) -> list[NumberedRow]:
    """Levels are headings if they divide the whole list, and else words like any other."""
    at = [index for index, (_, cells) in enumerate(rows) if LEVEL.fullmatch(_joined(cells))]
    gaps = all(not index or rows[index][0] > rows[index - 1][0] + 1 for index in at)
    filled = all(end - start > 1 for start, end in pairwise([*at, len(rows)]))
    spaced = all(below[0] > above[0] + 1 for above, below in pairwise(rows))
    if len(at) < 2 or not filled or (at[0] and (spaced or not gaps)):
        return rows
    skips += [(rows[index][0], _joined(rows[index][1]), "is a heading", False) for index in at]
    headings = set(at)
    return [row for index, row in enumerate(rows) if index not in headings]


def _under_header(rows: list[NumberedRow], header: Header, skips: list[Skip]) -> Body:
    for line, cells in rows[: header.index]:
        why = "stands above the header; put # before it, or move it down if it is a word"
        skips.append((line, _joined(cells), why, len(word_columns([(line, cells)])) > 1))
    line, labels = rows[header.index]
    why = "is the header"
    if header.guessed:
        why = f'is taken for the header; rename {shown(labels[min(header.words)])} to "word"'
    skips.append((line, _joined(labels), why, header.guessed))
    below = []
    for line, cells in rows[header.index + 1 :]:
        total = line == rows[-1][0] and _TOTAL.fullmatch(fold(cells[0]))
        if cells == labels:
            skips.append((line, _joined(cells), "is the header again", False))
        elif total and not any(map(has_letters, cells[1:])):
            skips.append((line, _joined(cells), "is a total", False))
        elif not any(cell for column, cell in enumerate(cells) if column in header.words):
            skips.append((line, _joined(cells), _ASTRAY, any(map(is_word, cells))))
        else:
            below.append((line, cells))
    _note_other_columns(below, header.words, len(labels), skips)
    return below, header.words


def _without_header(
    rows: list[NumberedRow], typed: bool, name: str, skips: list[Skip], pick: Pick | None
) -> Body:
    if all(len(cells) == 1 for _, cells in rows):
        return rows, {0}
    table = word_columns(rows)
    if not typed and side_by_side(table):
        # A note beside a few words does not make it a table.
        table = {c: cells for c, cells in table.items() if len(cells) * 5 > len(rows)} or table
    if not typed and len(rows) > 1 and side_by_side(table):
        if pick:
            columns, headed = picked(rows, table, pick)
            return _under_header(rows, Header(0, columns), skips) if headed else (rows, columns)
        first, second = (min(table[column].items()) for column in sorted(table)[:2])
        raise BadInputError(
            f"{name}, line {second[0]}: {shown(second[1])} may be a word or a note; "
            'add a first row with "word" above each column that holds words, '
            f'or rename {shown(first[1])} to "word" if it is a header.'
        )
    # In a typed list, a column is labels only if nearly every line has it.
    columns = set(table)
    if typed:
        widths = sorted(len(cells) for _, cells in rows)
        columns |= set(range(widths[len(widths) // 4], widths[-1]))
    _note_other_columns(rows, columns, 0, skips)
    for line, cells in rows:
        if not any(cell for column, cell in enumerate(cells) if column in columns):
            skips.append((line, _joined(cells), _ASTRAY, any(map(is_word, cells))))
    return rows, columns


def _note_other_columns(
    rows: list[NumberedRow], columns: set[int], labelled: int, skips: list[Skip]
) -> None:
    """Once for each column. `labelled` is how many of them a header covers."""
    seen = set(columns)
    for line, cells in rows:
        for column, cell in enumerate(cells):
            if cell and column not in seen:
                seen.add(column)
                why = f"is skipped, with the rest of column {column + 1}"
                doubtful = column >= labelled and is_word(cell) and not LEVEL.fullmatch(cell)
                fix = '; give each column a header, "word" or "note"' if doubtful else ""
                skips.append((line, cell, why + fix, doubtful))

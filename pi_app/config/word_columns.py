"""Finds a table's titles, its header, and the columns that hold words."""

import re
from collections.abc import Callable, Collection

from msgspec import Struct

from pi_app.config.entries import fold, listed, shown
from pi_app.config.word_rows import NumberedRow
from pi_app.errors import BadInputError
from pi_app.languages import languages

# By column, then by line.
Columns = dict[int, dict[int, str]]

# Is shown the columns that may hold words, each from its top, and returns those that do.
Pick = Callable[[dict[int, list[str]]], set[int]]

LEVEL = re.compile(
    r"(?i)easy|medium|hard(er)?|leicht|einfach|mittel|schwer"
    r"|facile|moyen|difficile|fácil|difícil"
)

# How far down a header is looked for, in rows that are not blank.
_TOP = 12
_WORD_HEADER = re.compile(
    r"(my|our|own|meine|unsere|eigene|mes|nos|mis|nuestras)?"
    r"(words?|terms?|wort|worte|wörter|woerter|begriffe?|suchbegriffe?|mots?|palabras?)(list|liste)?\d*"
)
_OTHER_HEADER = re.compile(
    r"id|nr|no|number|nummer|level|stufe|difficulty|schwierigkeit|category|kategorie|topic|thema"
    r"|notes?|notiz(en)?|comments?|kommentar|bemerkung|hint|hinweis|points|punkte|date|datum"
    r"|language|sprache|translation|übersetzung|type|genre|tags"
    r"|numéro|niveau|difficulté|catégorie|thème|commentaire|número|nivel|dificultad|categoría|tema"
)
_PLACEHOLDER = re.compile(
    r"(table|tabelle|sheet|blatt|column|spalte|feuille|colonne|hoja|columna)\d+"
)
_COLUMN_NAME = re.compile(r"name|item|text|prompt")
# "Magic words" is no title.
_TITLE = re.compile(
    r"(?i)^(my|our|meine|unsere)\b.*\b(words|wörter|begriffe)\b"
    r"|^(words for|(wörter|begriffe) für)\b"
    r"|\b(word ?list|(wort|wörter)liste)\b|wat.?n dat"
)
_TICK = re.compile(r"yes|no|ja|nein|oui|non|sí|x")


class Header(Struct, frozen=True):
    # Among the rows.
    index: int
    # The columns that hold words.
    words: set[int]
    # None of its labels is known.
    guessed: bool = False


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def is_word(cell: str) -> bool:
    """Not a blank, a number, a rule, a heading such as "Animals:", or an error such as #N/A."""
    return has_letters(cell) and not cell.endswith(":") and not cell.startswith("#")


def heads_words(cell: str) -> bool:
    return bool(_WORD_HEADER.fullmatch(_label(cell)))


def title_rows(rows: list[NumberedRow], typed: bool) -> int:
    """How many rows at the top are titles: alone in their row, they read or sit like one."""
    # "Word 1" heads a column, unless "Word 2" is below it.
    if len(rows) > 1 and all(heads_words(c[0]) and c[0][-1].isdigit() for _, c in rows[:2]):
        return 0
    count = 0
    for index, (line, cells) in enumerate(rows[:5]):
        first, *more = [cell for cell in cells if cell] or [""]
        if more:
            break
        below = [number for number, _ in rows[index + 1 : index + 4]]
        # A gap under it, in a list that is not double-spaced.
        apart = len(below) > 1 and below[0] > line + 1 and below[1] == below[0] + 1
        heading = heads_words(first) or _PLACEHOLDER.fullmatch(fold(first))
        named = not typed and _COLUMN_NAME.fullmatch(fold(first))
        if heading or named or _TITLE.search(first[:200]) or (apart and " " in first):
            count = index + 1
        # In a plain list, a first line that is no title has none below it.
        elif is_word(first) and (" " not in first or (typed and not count)):
            break
    return count


def word_columns(rows: list[NumberedRow]) -> Columns:
    """The columns that are not numbers, levels, ticks or categories."""
    table: Columns = {}
    for line, cells in rows:
        for column, cell in enumerate(cells):
            if is_word(cell):
                table.setdefault(column, {})[line] = cell
    # Words may be indented, or scattered over a sheet.
    if len(table) > 1 and not side_by_side(table):
        return table
    return {c: cells for c, cells in table.items() if not _are_labels(cells.values())} or table


def side_by_side(table: Columns) -> bool:
    lines = [line for cells in table.values() for line in cells]
    return len(set(lines)) < len(lines)


def find_header(
    rows: list[NumberedRow], typed: bool, name: str, pick: Pick | None = None
) -> Header | None:
    """The header of a table with several columns."""
    if all(len(cells) == 1 for _, cells in rows):
        return None
    if named := _named_header(rows, typed):
        return named
    titles = title_rows(rows, typed)
    columns = _under_unknown_header(rows[titles:], typed)
    if len(columns) > 1:
        columns = {c for c in columns if heads_words(rows[titles][1][c])} or columns
    if len(columns) == 1:
        labels = rows[titles][1]
        known = any(heads_words(each) or _OTHER_HEADER.fullmatch(_label(each)) for each in labels)
        return Header(titles, columns, guessed=not known)
    if columns and pick:
        return Header(titles, pick(_from_top(rows[titles:], columns)))
    if columns:
        line, cells = rows[titles]
        labels = [shown(cells[column]) for column in sorted(columns)]
        raise BadInputError(
            f"{name}, line {line}: the columns {listed(labels[:6], 'and')} may each hold words; "
            f'rename the header of the right one, such as {labels[0]}, to "word".'
        )
    # "word" above one column, and nothing above the others.
    if titles and not typed:
        labelled = {c for c, cell in enumerate(rows[titles - 1][1]) if heads_words(cell)}
        table = word_columns(rows[titles:])
        if len(table) > 1 and labelled & set(table):
            return Header(titles - 1, labelled)
    return None


def picked(rows: list[NumberedRow], columns: Collection[int], pick: Pick) -> tuple[set[int], bool]:
    """The columns that the owner names, and whether the first row is their header."""
    shown = _from_top(rows, columns)
    known = {fold(name) for it in languages().values() for name in (it.name, *it.also_called)}

    def has_header(top: str, *below: str) -> bool:
        stands_out = top[0].isupper() and sum(cell[0].islower() for cell in below) * 2 > len(below)
        return stands_out or _label(top) in known or bool(_OTHER_HEADER.fullmatch(_label(top)))

    return pick(shown), any(has_header(*cells) for cells in shown.values())


def _from_top(rows: list[NumberedRow], columns: Collection[int]) -> dict[int, list[str]]:
    return {c: [it[c] for _, it in rows if c < len(it) and it[c]] for c in sorted(columns)}


def _label(cell: str) -> str:
    """Without what is in brackets, so that "Word (English)" heads words too."""
    return fold(cell[:200].split("(")[0])


def _named_header(rows: list[NumberedRow], typed: bool) -> Header | None:
    for index, (_, header) in enumerate(rows[:_TOP]):
        labels = {column: _label(cell) for column, cell in enumerate(header) if cell}
        words = {column for column, label in labels.items() if _WORD_HEADER.fullmatch(label)}
        others = {column for column, label in labels.items() if _OTHER_HEADER.fullmatch(label)}
        rest = {column for column, label in labels.items() if label} - others
        # In a typed list, "word" among other words is one of them. So it is in "word,easy".
        if typed and not others and rest != words:
            continue
        # A column for each level.
        levels = {label for label in labels.values() if LEVEL.fullmatch(label)}
        if not typed and len(levels) == len(labels) > 1:
            return Header(index, set(labels))
        if index and any(LEVEL.fullmatch(label) or label.isdigit() for label in labels.values()):
            continue
        if not words and not typed and others and len(rest) == 1:
            words = rest if index == title_rows(rows, typed) else words
        if words and len(labels) > 1:
            return Header(index, words)
    return None


def _under_unknown_header(rows: list[NumberedRow], typed: bool) -> set[int]:
    """The columns of words, if the first row has text above a column of numbers or levels."""
    if len(rows) < (3 if typed else 2):
        return set()
    header = rows[0][1]
    below: dict[int, list[str]] = {}
    for _, cells in rows[1:]:
        for column, cell in enumerate(cells[: len(header)]):
            if cell and is_word(header[column]) and not LEVEL.search(header[column]):
                below.setdefault(column, []).append(cell)
    marks = {
        column
        for column, cells in below.items()
        if len(cells) * 2 >= len(rows)
        # A few may be "n/a".
        and sum(has_letters(cell) and not LEVEL.fullmatch(cell) for cell in cells) * 4 <= len(cells)
    }
    if not marks:
        return set()
    columns = (set(word_columns(rows[1:])) & set(below)) - marks
    return {c for c in columns if not _OTHER_HEADER.fullmatch(_label(header[c]))} or columns


def _are_labels(column: Collection[str]) -> bool:
    """Levels, ticks and categories repeat; words do not."""
    distinct = set(map(fold, set(column)))
    marks = all(LEVEL.fullmatch(label) or _TICK.fullmatch(label) for label in distinct)
    return (marks and len(column) > 1) or len(distinct) * 2 <= len(column)

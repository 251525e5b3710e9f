"""Finds the entries on the lines of a list that is not a table. In doubt, a line is one entry."""

import re
from itertools import pairwise

from msgspec.structs import replace

from pi_app.files import list_labels as labels
from pi_app.files.list_questions import Answer, Notes, Question
from pi_app.files.list_rows import Row, clean, is_entry
from pi_app.files.remarks import MistakeError, Remark, shown

# What ends the "Beach" of "Beach: sand, towel".
PREFIX_END = re.compile(r": | [-–=] ")
# A bracket with a separator inside, as in "owl (night, wise)", or one that opens a list.
_BRACKET = re.compile(r"[(\[{][^()\[\]{}\n]*+\n|[=:]\s*+[\[{]|[\[{]$")
_MOST_TITLES = 5


def without_titles(
    rows: list[Row], lines: list[str], is_hand_written: bool, notes: Notes
) -> list[Row]:
    """A title is alone on one of the first lines, and reads like one or has a gap below."""
    # "Word 1" heads a column, unless "Word 2" is below it.
    if len({labels.label(row.text) for row in rows[:2]}) < len(rows[:2]):
        return rows
    count = 0
    for index, row in enumerate(rows[:_MOST_TITLES]):
        if row.is_verbatim or len(row.filled) > 1:
            break
        below = [it.line for it in rows[index + 1 : index + 3]]
        # A list may be double-spaced throughout.
        has_gap = len(below) == 2 and _is_blank(lines, row.line + 1) and below[1] == below[0] + 1
        is_phrase = " " in row.text
        if (
            _is_header(row, is_hand_written, notes)
            or labels.reads_like_title(notes.kind, row.text)
            or (has_gap and is_phrase)
        ):
            count = index + 1
        # In a plain list, a first line that is no title has none below it.
        elif is_entry(row.text) and (not is_phrase or (is_hand_written and not count)):
            break
    for row in rows[:count]:
        is_sure = _is_header(row, is_hand_written, notes) or not is_entry(row.text)
        notes.skip(row.line, row.text, "heading" if is_sure else "title", not is_sure)
    return rows[count:]


def _is_header(row: Row, is_hand_written: bool, notes: Notes) -> bool:
    is_generic = labels.is_placeholder if is_hand_written else labels.is_generic_header
    return labels.is_header_for(notes.kind, row.text) or is_generic(row.text)


def _is_blank(lines: list[str], line: int) -> bool:
    return not lines[line - 1].strip(" \xa0\t,;")


def without_levels(rows: list[Row], notes: Notes) -> list[Row]:
    """Skips lines such as "Easy" if they divide the whole list. Otherwise they are words."""
    at = [i for i, row in enumerate(rows) if not row.is_verbatim and labels.is_level(row.text)]
    each_has_words = all(end - start > 1 for start, end in pairwise([*at, len(rows)]))
    if len(at) < 2 or not each_has_words:
        return rows
    # If words come before the first level, only blank lines can mark the levels as headings.
    if at[0] > 0:
        after_gap = {i for i in range(1, len(rows)) if rows[i].line > rows[i - 1].line + 1}
        if not after_gap.issuperset(at) or len(after_gap) == len(rows) - 1:
            return rows
    for index in at:
        notes.skip(rows[index].line, rows[index].text, "level")
    headings = set(at)
    return [row for index, row in enumerate(rows) if index not in headings]


def with_commas_kept(rows: list[Row], lines: list[str], notes: Notes) -> list[Row]:
    """If at most a fifth of the lines have a comma, "Monsters, Inc." is one entry."""
    if sum(len(row.cells) > 1 for row in rows) * 5 > len(rows):
        return rows
    kept = []
    for row in rows:
        is_pair = len(row.cells) == len(row.filled) == 2 and row.text in lines[row.line - 1]
        is_one = is_pair and not PREFIX_END.search(row.cells[0])
        if is_one:
            notes.remarks.append(Remark("comma_kept", shown(row.text), line=row.line))
        kept.append(replace(row, cells=[row.text]) if is_one else row)
    return kept


def split_hand_written(row: Row, lines: list[str], separator: str, notes: Notes) -> Row:
    """Splits at both commas and semicolons, and drops a final full stop and a comment."""
    # Cells of letters and digits alone have nothing to split or drop.
    if row.is_verbatim or all(map(str.isalnum, row.cells)):
        return row
    text, _, comment = "\n".join(row.filled).partition(" # ")
    if comment:
        notes.skip(row.line, f"# {comment}", "comment")
    text = text.replace(";" if separator == "," else ",", "\n")
    if _BRACKET.search(text):
        raise MistakeError(Remark("brackets", shown(lines[row.line - 1]), line=row.line))
    if "\n" in text:
        text = re.sub(r"(?<=\w\w\w)\.$", "", text)
    return replace(row, cells=[cell.strip() for cell in text.split("\n")])


def split_off_prefixes(rows: list[Row]) -> list[Row]:
    """Splits off the "Animals" of "Animals: cat, dog".

    A line such as "Alien: Romulus" stays whole, unless most lines are like it.
    """
    found = [None if row.is_verbatim else PREFIX_END.search(row.cells[0]) for row in rows]
    count = len(list(filter(None, found)))
    is_usual = count > 1 and count * 2 > len(rows)
    parted = []
    for row, end in zip(rows, found, strict=True):
        if end and (is_usual or len(row.filled) > 1):
            prefix, first = end.string[: end.start()], end.string[end.end() :]
            parted.append(replace(row, prefix=clean(prefix), cells=[clean(first), *row.cells[1:]]))
        else:
            parted.append(row)
    return parted


def ask_about_prefixes(rows: list[Row], whole: list[Row], notes: Notes) -> list[Row]:
    """Asks which part counts, since "Beach: sand, towel" may be a word and what not to say."""
    prefixed = [row for row in rows if row.prefix]
    answer = "after"
    if len(prefixed) > 1 and not all(labels.is_level(row.prefix) for row in prefixed):
        first = prefixed[0]
        answers = [
            Answer("before", Remark("answer.before"), [row.prefix for row in prefixed]),
            Answer("after", Remark("answer.after"), [it for row in prefixed for it in row.filled]),
        ]
        if first.line and all(len(row.filled) == 1 for row in prefixed):
            answers.insert(0, Answer("whole", Remark("answer.whole"), [row.text for row in whole]))
        refusal = Remark("two_parts", shown(first.prefix), shown(first.text), line=first.line)
        question = Question(Remark("ask.part"), answers, refusal, answers[0].id == "whole")
        answer = question.settled(notes.ask)
    if answer == "whole":
        return whole
    for row in prefixed:
        if answer == "before":
            notes.skip(row.line, row.text, "not_chosen")
        else:
            notes.skip(row.line, row.prefix, "heading")
    return [
        replace(it, cells=[it.prefix]) if it.prefix and answer == "before" else it for it in rows
    ]


def ask_about_spaces(rows: list[Row], notes: Notes) -> list[Row]:
    """Asks whether spaces separate entries, if every line has as many, and at least two."""
    fewest = 3 if notes.kind == "words" else 1
    if len(rows) < fewest or any(row.is_verbatim or len(row.cells) > 1 for row in rows):
        return rows
    counts = {row.text.count(" ") for row in rows}
    if len(counts) > 1 or min(counts) < 2 or labels.JOINER.search(rows[0].text):
        return rows
    apart = [replace(row, cells=row.text.split()) for row in rows]
    return _whole_or_apart(rows, apart, notes, has_default=True)


def ask_about_pairs(rows: list[Row], notes: Notes) -> list[Row]:
    """Asks whether "Bo and Cy" on a line share a seat. "Ada, Bo and Cy" are always three."""

    def parted(row: Row) -> Row:
        if row.is_verbatim:
            return row
        return replace(
            row, cells=[it for cell in row.cells for it in labels.JOINER.split(cell) if it]
        )

    rows = [parted(row) if len(row.filled) > 1 else row for row in rows]
    return _whole_or_apart(rows, list(map(parted, rows)), notes, has_default=False)


def _whole_or_apart(
    whole: list[Row], apart: list[Row], notes: Notes, has_default: bool
) -> list[Row]:
    differing = (it for it in zip(whole, apart, strict=True) if it[0].filled != it[1].filled)
    if not (first := next(differing, None)):
        return whole
    one, several = first
    answers = [
        Answer("whole", Remark(f"answer.entry.{notes.kind}"), one.cells),
        Answer("apart", Remark("answer.apart"), several.cells),
    ]
    refusal = Remark("one_or_several", shown(one.text), line=one.line)
    headline = Remark("ask.apart", shown(one.text))
    question = Question(headline, answers if has_default else answers[::-1], refusal, has_default)
    return apart if question.settled(notes.ask) == "apart" else whole

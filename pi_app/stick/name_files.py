"""Reads the people in a names file."""

import re
from functools import partial
from itertools import islice

from pi_app.files.list_questions import Answer, Question
from pi_app.files.remarks import MistakeError, Remark, listed, shown
from pi_app.files.text import Decoded
from pi_app.model.names import MAX_REGULARS
from pi_app.stick.findings import Findings
from pi_app.stick.folder import File
from pi_app.stick.list_files import ask, entries_in, texts_in
from pi_app.stick.talk import Talk

_MOST_SHEETS = 12


def names_in(file: File, talk: Talk, found: Findings) -> tuple[str, ...]:
    """In the file's order, or a MistakeError. What was skipped is added to `found`."""
    name, texts = file.path.name, texts_in(file, found)
    if not texts:
        raise MistakeError(Remark("empty.names"))
    text = _sheet(dict(islice(texts.items(), _MOST_SHEETS)), name, talk)
    entries = entries_in(file, text, "names", name, talk)
    # Give opens the file with a comment of its own.
    opens_with_comment = text.text.startswith("# ")
    found.tell(file, name, (it for it in entries.remarks if it.line != 1 or not opens_with_comment))
    if not (entries.found or opens_with_comment):
        raise MistakeError(Remark("empty.names"))
    if len(entries.found) > MAX_REGULARS:
        too_many = Remark("many_names", n=len(entries.found), m=MAX_REGULARS)
        raise MistakeError(Remark("joined", too_many, name))
    return entries.found


def _sheet(sheets: dict[str, Decoded], name: str, talk: Talk) -> Decoded:
    by_id = {f"sheet-{number}": sheet for number, sheet in enumerate(sheets, 1)}
    if len(sheets) == 1:
        return sheets[by_id["sheet-1"]]
    answers = [
        Answer(id_, sheet, re.findall(r'"([^",\n]+)"', sheets[sheet].text[:1000]))
        for id_, sheet in by_id.items()
    ]
    refusal = Remark("several_sheets", listed(map(shown, sheets), "and"))
    question = Question(Remark("ask.sheet"), answers, refusal)
    return sheets[by_id[question.settled(partial(ask, talk, name))]]

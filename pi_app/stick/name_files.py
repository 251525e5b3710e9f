"""Reads the people in a names file."""

import re
from functools import partial
from itertools import islice

from pi_app.files.list_questions import Answer, Question
from pi_app.files.remarks import MistakeError, Remark, listed, shown
from pi_app.files.text import Decoded
from pi_app.model.names import MAX_REGULARS
from pi_app.stick.dialogue import Dialogue
from pi_app.stick.findings import Findings
from pi_app.stick.folder import File
from pi_app.stick.list_files import ask, entries_in, texts_in

_MOST_SHEETS = 12


def names_in(file: File, dialogue: Dialogue, found: Findings) -> tuple[str, ...]:
    """Keeps the file's order, and adds what was skipped to `found`. Raises MistakeError."""
    name, texts = file.path.name, texts_in(file, found)
    if not texts:
        raise MistakeError(Remark("empty.names"))
    text = _choose_sheet(dict(islice(texts.items(), _MOST_SHEETS)), name, dialogue)
    entries = entries_in(file, text, "names", name, dialogue)
    # Give starts the file with a comment, which is not worth a remark.
    opens_with_comment = text.text.startswith("# ")
    found.add(file, name, (it for it in entries.remarks if it.line != 1 or not opens_with_comment))
    if not (entries.found or opens_with_comment):
        raise MistakeError(Remark("empty.names"))
    if len(entries.found) > MAX_REGULARS:
        too_many = Remark("many_names", n=len(entries.found), m=MAX_REGULARS)
        raise MistakeError(Remark("joined", too_many, name))
    return entries.found


def _choose_sheet(sheets: dict[str, Decoded], name: str, dialogue: Dialogue) -> Decoded:
    by_id = {f"sheet-{number}": sheet for number, sheet in enumerate(sheets, 1)}
    if len(sheets) == 1:
        return sheets[by_id["sheet-1"]]
    answers = [
        Answer(id_, sheet, re.findall(r'"([^",\n]+)"', sheets[sheet].text[:1000]))
        for id_, sheet in by_id.items()
    ]
    refusal = Remark("several_sheets", listed(map(shown, sheets), "and"))
    question = Question(Remark("ask.sheet"), answers, refusal)
    return sheets[by_id[question.settled(partial(ask, dialogue, name))]]

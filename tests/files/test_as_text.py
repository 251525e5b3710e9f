import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_app.files.list_reader import MAX_WORD, read_entries
from pi_app.files.text import decode
from pi_app.files.word_lists import as_text
from pi_app.model.decks import each_once
from pi_app.model.names import MAX_NAME, tidy

ODD = ["#1 Dad", "Name", "-Jo-", "Ben, Jr", "=1+1", "Easy", "Hard", "Animals: cat", "Our words"]
PIECES = [
    *ODD,
    "Game night",
    "Mots",
    "Table",
    " 1",
    "1. ",
    "2. ",
    " and ",
    "Ada",
    "K?se",
    *'"[];, ',
]
pieces = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=3).map("".join)


def no_question(question):
    pytest.fail(str(question.headline))


@pytest.mark.parametrize(("kind", "longest"), [("words", MAX_WORD), ("names", MAX_NAME)])
@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(pieces, max_size=6), st.sampled_from(["", "# Ours\n"]), st.booleans())
def test_what_is_written_is_read_back(kind, longest, texts, comment, is_edited):
    entries = tuple(filter(None, (tidy(tidy(text)[:longest]) for text in texts)))
    entries = each_once(entries) if kind == "words" else entries
    added = ("Zoë Maier",) if is_edited else ()
    text = comment + as_text(entries) + "".join(added)
    saved = text.replace("\n", "\r\n").encode("utf-8-sig")
    read = read_entries(decode(saved), kind, ask=no_question)
    assert read.found == (*entries, *added)
    assert [it.line for it in read.remarks] == ([1] if comment else [])


def test_only_what_could_be_misread_is_quoted():
    entries = ["Ada", "ice cream", "Sam 2", "Name", 'The "Boss"']
    assert as_text(entries) == 'Ada\nice cream\nSam 2\n"Name"\n"The ""Boss"""\n'

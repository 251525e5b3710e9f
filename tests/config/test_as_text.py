from hypothesis import given, settings
from hypothesis import strategies as st

from pi_app.config.word_lists import as_text
from pi_app.config.word_table import words_in
from pi_app.core.names import MAX_NAME, tidy

PIECES = ["#1 Dad", "Name", "-Jo-", "Ben, Jr", "=1+1", "Easy", "Animals: cat", *'"[];, ']
entry = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=3).map("".join)
entries = st.lists(entry.map(lambda it: tidy(tidy(it)[:MAX_NAME])).filter(bool), max_size=8)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(entries)
def test_what_is_written_is_read_back(entries):
    text = f"# Ours\n{as_text(entries)}Zoe\n"
    assert words_in(text, "", spreadsheet=False) == [*entries, "Zoe"]

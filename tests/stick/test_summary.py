"""The first screen of `stick-found` says all that accepting would do."""

from collections import Counter
from types import SimpleNamespace

import pytest

from pi_app.core.pages.stick import PAGE_BREAK
from pi_app.model.views import Choice, Row, Rows, Screen
from pi_app.stick.dialogue import Dialogue
from pi_app.stick.findings import Findings
from pi_app.stick.summary import found_page
from tests.display.rules import faults, painted, texts
from tests.stick.test_commands import tablemate


def rows(table):
    return [(it.lead, it.text, it.value) for it in table.screen.stage.rows]


def test_a_large_take_leads_with_the_summary_and_one_press_accepts_it(home):
    home.write("names.txt", "Anna\nBen\n")
    home.write("words/Pets.txt", "Cat\n")
    home.write("settings.toml", "[audio]\nvolume = 4\n")
    home.take("accept")
    home.write("names.txt", "Ben\nAnna\nCem\n")
    home.write("words/Pets.txt", "Cat\nDog\n")
    home.write("words/Food.txt", "Käse\nBrot\n".encode("cp1252"))
    home.write("words/Tools.txt", "Saw\n")
    home.write("games/quiz.toml", 'name = "Quiz"\nkind = "count"\n')
    home.write("settings.toml", "[wombat]\nseconds = 20\n")
    home.write("notes.pdf", "?")
    with home.table() as table:
        table.plug(home.stick, "take")
        assert rows(table) == [
            ("Check!", "The accents may be wrong: Käse", "1 file"),
            ("New", "1 name, 2 word lists, 1 game", ""),
            ("Changed", "1 word list, 1 setting, 1 setting taken back, the seat order", ""),
        ]
        assert table.screen.detail == "One thing is left out."
        table.expect(page="stick-found", highlight="accept")
        table.pick("accept")
        table.expect(page="stick-done")
    assert set(home.lists) == {"Pets", "Food", "Tools"}


def test_the_details_start_on_the_second_screen_and_in_a_terminal_after_the_summary(home):
    for name in "ABCD":
        home.write(f"words/{name}.txt", "Cat\n")
    with home.table() as table:
        table.plug(home.stick, "take")
        screens = []
        for _ in range(4):
            screens.append([lead for lead, _, _ in rows(table)])
            table.pick("next-page")
    assert screens == [["New"], ["A", "B", "C"], ["D"], ["New"]]
    printed = tablemate(home, "import", home.stick).stdout.splitlines()
    assert printed[1:4] == ["  New  4 word lists", "", "  A    Cat  (1 word)"]


def test_a_small_take_is_one_screen(home):
    home.write("words/Pets.txt", "Cat\n")
    with home.table() as table:
        table.plug(home.stick, "take")
        table.expect(choices=["accept", "cancel"])
        assert (table.screen.detail, rows(table)) == (
            "New: 1 word list.",
            [("Pets", "Cat", "1 word")],
        )


def test_skipped_lines_count_even_where_they_have_no_row(home):
    home.write("words/Pets.txt", "Cat\n" + "".join(f"{'x' * 200}{n}\n" for n in range(40)))
    home.take("accept")
    assert home.shown[-2].detail == "40 things are left out."


def test_a_removed_list_that_returns_is_named(home):
    home.write("words/Pets.txt", "Cat\n")
    home.take("accept")
    with home.table("watndat", words="own") as table:
        table.set_up("lists", "remove", "list-1")
    home.write("words/Pets.txt", "Cat\nDog\n")
    home.take("accept")
    assert home.shown[-2].detail == "Changed: 1 list or game brought back."
    assert home.lists == {"Pets": ("Cat", "Dog")}


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_the_longest_summary_fits_the_smallest_screen(language):
    dialogue = Dialogue(None, None)
    dialogue.set_language(language)
    found = Findings(dialogue.wording)
    kinds = "lists", "games", "settings", "undone", "back", "seats"
    keys = "new.names", "new.lists", "new.games", "dropped", *(f"changed.{it}" for it in kinds)
    found.counts, found.accents, found.unlisted = Counter(dict.fromkeys(keys, 12)), ["Käse"], 12
    step = found_page(SimpleNamespace(findings=found, rows=[("a", "b", "")] * 4), [], dialogue)
    stage = Rows(tuple(Row(*it) for it in step.rows[: step.rows.index(PAGE_BREAK)]))
    choices = tuple(Choice(*it) for it in step.choices)
    screen = Screen(
        "Tablemate",
        headline=step.headline,
        detail=step.detail,
        stage=stage,
        choices=choices,
        arrange="tabs",
    )
    assert faults(screen, (480, 320)) == []
    assert [it.text for it in texts(painted(screen, (480, 320))[0]) if it.cut] == []

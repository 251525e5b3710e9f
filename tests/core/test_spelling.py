"""Suggested names, and the held arrow."""

import pytest

from pi_app.content.words import first_names
from pi_app.model.names import tidy
from tests.bench.names import TARGET, presses
from tests.play.table import Table, at_home


def spelling(**settings):
    table = at_home(**settings)
    table.pick("players", "new-name")
    return table


@pytest.mark.parametrize(
    ("language", "least", "family"),
    [
        ("en", 1000, "Mama Papa Oma Opa"),
        ("de", 1000, "Mama Papa Oma Opa"),
        ("es", 700, "Mamá Papá Abuela Abuelo"),
        ("fr", 700, "Maman Papa Mamie Papi"),
    ],
)
def test_a_language_has_many_tidy_names_with_the_family_first(language, least, family):
    names = first_names(language)
    assert len(set(map(tidy, names)) & set(names)) == len(names) > least
    assert set(family.split()) <= set(names[:12])


def test_a_language_without_names_has_the_english_ones():
    assert first_names("xx") == first_names("en")


def test_the_six_commonest_are_offered_and_one_press_takes_one():
    table = spelling()
    table.pick("key-j", "key-o")
    wanted = [name for name in first_names("en") if name.startswith("Jo")][:6]
    table.expect(suggestions=wanted)
    table.pick("suggest-2")
    table.expect(page="regulars", suggestions=[])
    assert table.look().choices[0].label == wanted[1]


@pytest.mark.parametrize("typed", ["jur", "JÜR", "Júr"])
def test_case_and_accents_do_not_matter(typed):
    table = spelling(language="de")
    table.type(typed)
    assert table["suggestions"][0] == "Jürgen"


@pytest.mark.parametrize("way", ["table name-1", "players-3 names seat-2", "players-3 start"])
def test_who_has_a_place_is_not_suggested(way):
    table = at_home(names=("michael", "Bo", "Cy"))
    table.pick("watndat", *way.split())
    if table["game"]:
        table.menu("players", "join")
    table.pick("new-name")
    table.type("Mich")
    assert "Michelle" in table["suggestions"]
    assert "Michael" not in table["suggestions"]


def test_a_held_arrow_repeats_on_the_letters_until_it_is_let_go():
    table = spelling()
    table.type("Qq")
    table.hold("right", 0.3)
    table.expect(highlight="key-a")
    table.hold("right", 1)
    table.wait(5)
    table.expect(highlight="key-f")


def test_the_accent_key_keeps_the_highlight_to_step_through_the_family():
    table = spelling()
    table.pick("key-e", "accent")
    table.big()
    assert table.look().stage.text == "È"


def test_a_jammed_arrow_comes_to_rest():
    table = spelling()
    table.down("left")
    table.wait(20)
    table.listen()
    table.wait(20)
    assert not table.listen()


def test_a_held_arrow_is_one_step_elsewhere():
    table = Table("watndat")
    table.press("menu")
    table.hold("right", 1)
    assert table["highlight"] == table["choices"][1]


@pytest.mark.parametrize("language", ["en", "de"])
def test_five_names_take_few_presses(language):
    assert max(presses(language, None, holds=True, draws=2)) <= TARGET

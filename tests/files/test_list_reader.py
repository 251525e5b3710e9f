"""Titles, questions and names. What is plain in a list is in test_word_lists.py."""

import pytest

from pi_app.files.list_reader import read_entries
from pi_app.files.remarks import MistakeError
from pi_app.files.text import Decoded


def read(name, text, *answers, kind="words"):
    """Every answer must be asked for."""
    left = list(answers)
    is_table = name == "csv"
    entries = read_entries(Decoded(text), kind, is_table=is_table, ask=lambda _: left.pop(0))
    assert left == []
    return entries


CARDS, TABOOS = ("owl", "bus"), ("night", "wise", "stop", "red")
OWL_AND_BUS = [
    ("csv", "term,word 1,word 2\nowl,night,wise\nbus,stop,red", "column-1"),
    ("csv", "Karte;Wort 1;Wort 2\nowl;night;wise\nbus;stop;red", "column-1"),
    ("csv", "mot 1,carte\nnight,owl\nstop,bus", "column-2"),
    ("csv", "Word (de),Word (en)\nEule,owl\nBus,bus", "column-2"),
    ("txt", "card,word 1,word 2\nowl,night,wise\nbus,stop,red", "column-1"),
    ("txt", "owl: night, wise\nbus: stop, red", "before"),
    ("txt", "owl - night; wise\nbus - stop; red", "before"),
    ("txt", "owl = Eule\nbus = Bus", "before"),
    ("csv", "owl: night, wise\nbus: stop, red", "before"),
    ("txt", '{"owl": ["night", "wise"], "bus": ["stop", "red"]}', "before"),
]


@pytest.mark.parametrize(("name", "text", "answer"), OWL_AND_BUS)
def test_what_may_be_cards_with_other_words_is_asked_about(name, text, answer):
    assert read(name, text, answer).found == CARDS
    with pytest.raises(MistakeError):
        read(name, text, "skip")


def test_the_other_answers():
    assert read("txt", "owl: night, wise\nbus: stop, red", "after").found == TABOOS
    assert read("txt", "Alien: Romulus\nDune: Two", "whole").found == (
        "Alien: Romulus",
        "Dune: Two",
    )
    assert read("txt", "a b c\nd e f\ng h i", "apart").found == tuple("abcdefghi")
    assert read("txt", "a, b\nc, d\ne, f", "all-columns").found == tuple("abcdef")


def test_an_unknown_first_row_is_asked_about():
    table = "aim;not\nowl;night\nbus;stop"
    assert read("csv", table, "column-1", "header").found == CARDS
    assert read("csv", table, "column-1", "entry").found == ("aim", *CARDS)


def test_with_nobody_to_ask_only_an_answer_that_loses_nothing_holds():
    assert read_entries(Decoded("a, b\nc, d\ne, f"), "words").found == tuple("abcdef")
    assert read_entries(Decoded("a b c\nd e f\ng h i"), "words").found[0] == "a b c"
    with pytest.raises(MistakeError, match=r'Line 1: "owl" may be a heading'):
        read_entries(Decoded("owl: night, wise\nbus: stop, red"), "words")


@pytest.mark.parametrize(
    "line", ['"owl" = ["night", "wise"]', "owl (night, wise)", "owl: {night}", "owl ["]
)
def test_a_list_in_brackets_is_refused(line):
    with pytest.raises(MistakeError, match="in brackets") as caught:
        read("txt", f"{line}\n{line}")
    assert f'Line 1: "{line}"' in str(caught.value)


@pytest.mark.parametrize(
    ("title", "easy", "hard"),
    [
        ("Words from the zoo", "Easy words", "Hard words"),
        ("Begriffe für Silvester", "Stufe 1", "Stufe 2"),
        ("Liste de mots", "Moyen", "Difficile"),
        ("Palabras para la fiesta", "MEDIO", "Difícil"),
    ],
)
def test_titles_and_levels_are_skipped_and_told_in_each_language(title, easy, hard):
    entries = read("txt", f"{title}\n{easy}\nowl\n{hard}\nbus")
    assert entries.found == CARDS
    assert [it.line for it in entries.remarks] == [1, 2, 4]


@pytest.mark.parametrize("first", ["Magic words", "Jeu de mots", "Medium", "Alien: Romulus", ":)x"])
def test_a_first_line_that_is_a_word(first):
    assert read("txt", f"{first}\nowl\nbus").found == (first, *CARDS)


@pytest.mark.parametrize(
    ("name", "text", "answers"),
    [
        ("txt", "Jugadores\nAda\nBo\nCy", ()),
        ("txt", "Liste des joueurs\nAda\nBo\nCy", ()),
        ("txt", "Friday at ours\n\n1. Ada\n2. Bo\n3. Cy", ()),
        ("txt", "Ada, Bo, and Cy", ()),
        ("txt", "Spieler: Ada, Bo und Cy", ()),
        ("txt", "Ada; Bo y Cy", ()),
        ("txt", '["Ada", "Bo", "Cy"]', ()),
        ("csv", "Ada;Bo;Cy", ()),
        ("csv", "1;Ada\n2;Bo\n3;Cy", ()),
        ("csv", "N°\tPrénom\tÉquipe\n1\tAda\trouge\n2\tBo\tbleu\n3\tCy\tvert", ()),
        ("csv", "Name;Vorname\nLind;Ada\nRoth;Bo\nWolf;Cy", ("column-2",)),
        ("txt", "Lind, Ada\nRoth, Bo\nWolf, Cy", ("column-2", "entry")),
        ("txt", "Ada\nBo & Cy", ("apart",)),
        ("txt", "Red: Ada, Bo\nBlue: Cy, ", ("after",)),
    ],
)
def test_a_list_of_names_gives_only_the_people(name, text, answers):
    assert read(name, text, *answers, kind="names").found == ("Ada", "Bo", "Cy")


def test_two_people_may_have_one_name_and_a_long_name_or_a_number_is_told():
    entries = read("csv", f"Ada\nAda\n{'x' * 25}\n31", kind="names")
    assert entries.found == ("Ada", "Ada")
    assert [(it.line, it.doubtful) for it in entries.remarks] == [(3, True), (4, True)]

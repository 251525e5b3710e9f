"""The lesson teaches the game that the table is about to play, and the index finds a rule."""

import pytest

from pi_app.content.catalogue import games
from tests.play.table import Table, at_home


def taught(table):
    """The keys of the slides and their texts, from an open lesson to its end."""
    texts = []
    while table["page"] == "lesson":
        texts.append(table.look().stage.text)
        table.big()
    keys = {line["key"].split(".", 1)[-1] for line in table.heard if "say" in line}
    return keys, " ".join(texts)


@pytest.mark.parametrize(
    ("set_up", "wanted", "unwanted"),
    [
        ("watndat players-4", "lesson.word lesson.chips", "lesson.box_word lesson.chips_three"),
        ("watndat players-3 words", "lesson.box_word lesson.chips_three", "lesson.word"),
        ("wombat players-4", "lesson.teams lesson.setup_easy", "lesson.setup lesson.special"),
        ("wombat players-4 easy roles", "lesson.teams_dealt lesson.setup", "lesson.teams"),
        ("wombat players-4 advanced", "lesson.special rules.needy", "rules.confused"),
        ("wombat players-5 advanced", "rules.confused", "lesson.teams_dealt"),
    ],
)
@pytest.mark.parametrize("from_the_menu", [False, True])
def test_the_lesson_follows_the_set_up(set_up, wanted, unwanted, from_the_menu):
    table = at_home()
    table.pick(*set_up.split())
    if from_the_menu:
        table.pick("start")
        table.menu("rules")
    table.listen()
    table.pick("lesson")
    keys, _ = taught(table)
    assert set(wanted.split()) <= keys
    assert not set(unwanted.split()) & keys


@pytest.mark.parametrize("game", ["watndat", "wombat"])
def test_the_seconds_are_shown_and_said_as_they_are_set(game):
    table = Table(game, seconds={game: 45})
    table.menu("rules", "lesson")
    _, text = taught(table)
    assert "45 seconds" in text
    assert "You get 45 seconds." in table.said()


def test_named_players_take_no_number_cards():
    table = Table("watndat", 3, names=("Ann", "Bob", "Cy"))
    table.menu("rules", "lesson")
    keys, _ = taught(table)
    assert "lesson.pieces" in keys
    assert "lesson.numbers" not in keys


def test_a_game_without_rules_says_so(monkeypatch):
    for part in ("lesson", "reference"):
        monkeypatch.setattr(type(games()["watndat"]), part, ())
    table = Table("watndat")
    table.menu("rules")
    assert "no rules for this game" in table.look().detail
    table.pick("done")
    table.expect(page="menu")


def test_the_lesson_is_still_offered_after_a_game():
    table = Table("watndat")
    table.menu("abandon", "yes", "watndat", "players-4")
    assert "lesson" in table["choices"]


@pytest.mark.parametrize("game", ["watndat", "wombat"])
def test_each_heading_of_the_index_opens_its_page(game):
    table = Table(game)
    table.menu("rules", "index")
    headings = table.look().choices
    assert len(headings) > 10
    for heading in headings:
        table.pick(heading.id)
        assert table.look().headline == heading.label
        table.press("back")
        table.expect(page="index", highlight=heading.id)

"""The big button leads through a whole game. The arrows only tell the box what happened."""

from itertools import permutations

import pytest

from pi_app.games.wombat import GAME
from pi_app.model.records import Setup
from tests.play.table import Table, at_home

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")


def tell(table, choice):
    """Something that only the table can know."""
    table.pick(choice)


def seated(game, **options):
    """A table that has played before, at the set-up of this game."""
    table = Table(game, len(NAMES), names=NAMES, options=options)
    table.menu("abandon", "yes")
    table.listen()
    for page, highlight in (("home", game), ("player-count", "table"), ("table", "done")):
        table.expect(page=page, highlight=highlight)
        table.big()
    table.big()
    table.expect(page="game", names=list(NAMES))
    return table


def awards_shown(table):
    """Each is on the screen, alone and large, from the moment at which it is said."""
    shown = []
    for _ in range(60):
        table.listen()
        table.wait(1)
        if (award := table["award"]) and award not in shown:
            shown.append(award)
            assert table.heard[0]["key"].endswith(f"award.{award}")
            medal = table.look().stage
            assert [seat.number for seat in medal.seats] == table["awards"][award]
    return shown


@pytest.mark.parametrize("words", ["cards", "easy"])
def test_a_whole_game_of_watn_dat(words):
    table = seated("watndat", words=words)
    for _ in range(10):
        if words == "easy":
            table.wait(2)
            table.hold("big", 1)
        table.big()
        table.wait(10)
        table.press("big")
        tell(table, table["choices"][0])
    table.expect(phase="round-end", highlight="finish")
    table.big()
    table.expect(phase="over", moment="win", award=None)
    assert [seat.number for seat in table.look().stage.seats] == table["winners"]
    assert awards_shown(table) == list(table["awards"]) and len(table["awards"]) >= 3
    table.expect(award=None, highlight="rematch")


@pytest.mark.parametrize("roles", ["on", "off"])
def test_a_whole_game_of_wombat(roles):
    table = seated("wombat", roles=roles)
    table.big()
    table.wait(90)
    for _ in range(2):
        table.big()
        table.wait(97)
        tell(table, "towers-0")
        if table["phase"] == "first-vote":
            for _vote in range(2):
                table.big()
                table.wait(4)
            tell(table, "nobody")
    table.expect(phase="over", highlight="reveal", awards={})
    table.big()
    if roles == "on":
        for _ in NAMES:
            table.big()
    else:
        tell(table, "seat-2")
    assert len(table.times("wombat.wicked_was")) == 1
    assert awards_shown(table) == list(table["awards"]) and "saboteur" in table["awards"]
    table.expect(highlight="rematch")


def test_a_wrong_count_that_ends_wombat_can_be_undone_unseen():
    table = Table("wombat", options={"roles": "on"})
    table.choose("start")
    table.wait(90)
    table.build(0)
    table.vote()
    table.build(0)
    assert table.said()[-2] == "The bad team wins!"
    table.wait(1)
    table.press("big")
    table.press("back")
    table.expect(phase="towers", notices=[])
    assert not table.times("flip")


def test_the_order_of_the_cards_does_not_point_at_the_wicked_wombat():
    """Whichever card comes first, anybody else may still be the Wicked Wombat."""
    seen = set()
    for seed in range(200):
        state = GAME.begin(Setup("wombat", 4, {"roles": "on"}), seed).state
        seen.add((state.turning_order[0], state.turning_order[-1]))
    assert seen == set(permutations(range(1, 5), 2))


def test_a_press_ends_the_awards_and_does_what_it_always_does():
    table = Table("watndat")
    table.guess()
    table.menu("finish", "yes")
    table.wait(8)
    table.expect(award="guesser")
    table.listen()
    table.press("right")
    table.expect(award=None, highlight="home")
    table.wait(60)
    assert not table.said()


def round_ends(table, rounds):
    """The highlight at each of so many ends of a round."""
    highlights = []
    while len(highlights) < rounds:
        table.turn("nobody", 1)
        if table["phase"] == "round-end":
            highlights.append(table["highlight"])
            table.pick("continue")
    return highlights


@pytest.mark.parametrize(
    ("players", "before"), [(3, 0), (4, 0), (5, 0), (6, 1), (7, 2), (8, 6)], ids=str
)
def test_finish_is_highlighted_once_everybody_has_built_with_everybody(players, before):
    table = Table("watndat", players)
    assert round_ends(table, before + 2) == ["continue"] * before + ["finish"] * 2


def test_a_latecomer_has_not_built_with_everybody():
    table = Table("watndat", 5)
    while table["phase"] != "round-end":
        table.turn("nobody", 1)
    table.menu("players", "join", "no-name")
    table.expect(phase="round-end", highlight="continue")


def test_a_hold_shows_the_word_however_often_and_a_tap_starts_the_clock():
    table = Table("watndat", options={"words": "easy"})
    seen = set()
    for _ in range(3):
        table.wait(1)
        table.down("big")
        table.wait(1.5)
        seen.add(table.look().stage.large)
        table.up("big")
        table.expect(phase="ready")
    assert len(seen) == 1 and all(seen) and not table.times("watndat.look_back")
    table.big()
    table.expect(phase="running")


def test_the_guessers_are_told_to_look_away_and_back_in_every_turn():
    table = Table("watndat", 5, options={"words": "easy"})
    for _ in range(6):
        table.wait(2)
        table.hold("big", 1)
        table.turn("nobody", 1)
    keys = ("watndat.how_to_peek", "watndat.look_away", "watndat.look_back")
    told = [line["key"] == keys[2] for line in table.heard if line.get("key") in keys]
    assert told == [False, True] * 6 + [False]


def steer(table, choice):
    """Taps the shorter way round, presses big, and returns the number of presses."""
    choices = table["choices"]
    steps = (choices.index(choice) - choices.index(table["highlight"])) % len(choices)
    button, steps = min(("right", steps), ("left", len(choices) - steps), key=lambda it: it[1])
    for _ in range(steps):
        table.wait(0.3)
        table.press(button)
    table.big()
    return steps + 1


def test_a_german_family_is_named_in_fifty_presses():
    family = ["Mama", "Papa", "Oma", "Jonas", "Frieda"]
    table = at_home(language="de")
    table.pick("watndat", "table")
    presses = 0
    for name in family:
        table.expect(highlight="new-name")
        presses += steer(table, "new-name")
        table.expect(highlight="suggest-1")
        letters = iter(name.lower())
        while name not in table["suggestions"]:
            presses += steer(table, f"key-{next(letters)}")
        presses += steer(table, f"suggest-{table['suggestions'].index(name) + 1}")
    presses += steer(table, "done")
    table.big()
    table.expect(page="game", names=family)
    assert presses <= 50


@pytest.mark.parametrize(
    "way",
    [
        ("players",),
        ("watndat", "table"),
        ("watndat", "players-3", "names"),
        ("watndat", "players-3", "names", "seat-1"),
    ],
    ids=" ".join,
)
def test_typing_starts_a_name_wherever_one_can_be_added(way):
    table = at_home()
    assert not table.look().letters_type
    table.pick(*way)
    assert table.look().letters_type
    table.type("Z")
    table.type("oë")
    table.big()
    people = table.controller.box.evening.remembered.people
    assert people.names(people.regulars) == ("Zoë",)


def test_names_can_be_typed_quickly_one_after_another():
    table = at_home()
    table.pick("players")
    for name in ("Al", "Bo"):
        table.type(name)
        table.press("big")
    assert [it.label for it in table.look().choices[:2]] == ["Al", "Bo"]


def test_a_newcomer_sees_which_names_are_playing_already():
    table = Table("watndat", 3, names=NAMES)
    table.menu("players", "join")
    marked = {it.label: it.detail for it in table.look().choices if it.detail}
    assert marked == {name: f"Playing. Adds {name} 2" for name in NAMES[:3]}
    table.expect(highlight="name-4")


def test_leave_stands_beside_join_and_asks_who():
    table = Table("watndat", 5)
    table.menu("players", "leave")
    table.expect(page="leave", highlight=None)
    table.pick("seat-2")
    table.expect(page="game", present=[1, 3, 4, 5])


def test_a_choice_that_cycles_has_all_its_values():
    table = at_home()
    table.pick("watndat", "players-4")
    seen = []
    while (words := next(it for it in table.look().choices if it.id == "words")).detail not in seen:
        seen.append(words.detail)
        table.pick("words")
    assert list(words.values) == seen and len(seen) >= 3


def test_the_standings_skip_those_with_no_chips():
    table = Table("watndat", 5, names=NAMES)
    table.guess()
    table.menu("read-score")
    assert " ".join(table.said()[-5:]).count("chip") == 1
    assert not {"Di", "Ed"} & {word.strip(".,!") for it in table.said()[-5:] for word in it.split()}

import random
from itertools import combinations, pairwise

import pytest

from tests.play.table import Table


def skip(table):
    """The pair that was up."""
    if table["phase"] == "round-end":
        table.pick("continue")
    pair = frozenset(table["pair"])
    table.menu("skip")
    return pair


def join(table):
    table.menu("players", "join", "no-name")


def leave(table, seat):
    table.menu("players", f"seat-{seat}", "leave")


def test_chips_and_numbers_stay_when_somebody_leaves_and_returns():
    table = Table("watndat", 4)
    table.turn("seat-3")
    leave(table, 2)
    table.expect(present=[1, 3, 4], chips=[1, 1, 1, 0], pair=[3, 4])
    table.turn("seat-1")
    table.expect(chips=[3, 1, 2, 1])
    table.menu("players", "seat-2", "return")
    join(table)
    table.expect(present=[1, 2, 3, 4, 5], chips=[3, 1, 2, 1, 0])
    for _ in range(2):
        table.press("back")
    table.expect(present=[1, 3, 4], chips=[3, 1, 2, 1])


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.slow
def test_a_pass_brings_everybody_together_once_whoever_comes_or_goes(seed):
    dice = random.Random(seed)
    players = dice.randint(4, 7)
    table = Table("watndat", players)
    played = [skip(table) for _ in range(dice.randrange(1, players * (players - 1) // 2))]
    join(table) if seed % 2 else leave(table, dice.randint(1, players))
    everyone = {frozenset(pair) for pair in combinations(table["present"], 2)}
    owed = everyone - set(played)
    assert {skip(table) for _ in owed} == owed
    assert {skip(table) for _ in everyone} == everyone


def test_a_newcomer_builds_soon_and_nobody_builds_twice_running_without_need():
    table = Table("watndat", 5)
    skip(table)
    skip(table)
    join(table)
    pairs = [skip(table) for _ in range(4)]
    assert 6 in pairs[1]
    assert not any(first & second for first, second in pairwise(pairs))


def test_a_pass_that_ends_because_somebody_left_begins_the_next_round():
    table = Table("watndat", 4)
    for _ in range(5):
        skip(table)
    leave(table, 1)
    table.expect(phase="ready", round=2, pair=[2, 3])


def test_a_newcomer_joins_with_a_name_or_not_at_all_and_the_pair_is_called_again():
    table = Table("watndat", 4)
    table.menu("players", "join")
    table.press("back")
    table.expect(present=[1, 2, 3, 4])
    table.pick("join", "new-name")
    table.type("Ada")
    table.big()
    table.expect(page="game", present=[1, 2, 3, 4, 5])
    assert "Ada" in table.said()[-2]
    leave(table, 1)
    assert "Player 2 and Player 3" in table.said()[-1]


def test_nobody_comes_or_goes_in_mid_turn_or_past_the_limits():
    table = Table("watndat", 4)
    table.big()
    table.menu("players")
    assert "join" not in table["choices"]
    table = Table("watndat", 8)
    table.menu("players")
    assert "join" not in table["choices"]
    table = Table("watndat", 3)
    table.menu("players", "seat-1")
    assert "leave" not in table["choices"]


def test_a_rematch_keeps_the_players_who_are_still_there_under_their_numbers():
    table = Table("watndat", 6)
    leave(table, 6)
    leave(table, 2)
    table.menu("finish", "yes")
    table.pick("rematch")
    table.expect(present=[1, 3, 4, 5], pair=[1, 3])


def turns_left_in_the_round(table):
    this_round, turns = table["round"], 0
    while (table["phase"], table["round"]) == ("ready", this_round):
        skip(table)
        turns += 1
    return turns


@pytest.mark.parametrize(("players", "length"), [(5, 10), (6, 9), (7, 7), (8, 4)])
@pytest.mark.slow
def test_a_leaver_never_lengthens_the_round_and_it_ends_with_the_question(players, length):
    for played in range(1, length):
        for seat in (1, players):
            table = Table("watndat", players)
            for _ in range(played):
                skip(table)
            leave(table, seat)
            assert turns_left_in_the_round(table) <= length - played
            table.expect(phase="round-end", round=1)


@pytest.mark.parametrize("players", range(3, 8))
@pytest.mark.slow
def test_a_newcomer_builds_within_two_turns(players):
    for played in range(players * (players - 1) // 2 + 1):
        table = Table("watndat", players)
        for _ in range(played):
            skip(table)
        join(table)
        assert players + 1 in skip(table) | skip(table)

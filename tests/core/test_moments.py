"""Results get a moment, and games end with the roles and the awards."""

import random
from collections import Counter
from contextlib import closing
from itertools import permutations

import pytest

from pi_app.games.watn_dat.awards import awards
from pi_app.games.watn_dat.pairings import full_pass
from pi_app.model.records import Turn
from tests.games.test_box_words import peek, with_words
from tests.play.table import Table, history, on_disk, wombat

NAMES = ("Ada", "Bo", "Mia", "Di", "Ed")


def test_a_guess_plays_over_the_next_turn_for_under_three_seconds():
    table = Table("watndat", names=NAMES)
    table.turn("seat-3", 9)
    moment = table.look().moment
    assert (moment.headline, moment.chips) == ("Mia, in 9 seconds!", (1, 1, 1))
    assert [seat.name for seat in moment.seats] == ["Mia", "Ada", "Bo"]
    assert table.said()[-3:-1] == ["Mia got it!", "In 9 seconds!"]
    table.press("big")
    table.wait(2.7)
    table.expect(moment="guess", phase="ready", pair=[3, 4])
    table.wait(0.3)
    table.expect(moment=None)


@pytest.mark.parametrize(
    ("button", "after"),
    [("big", {"phase": "running"}), ("back", {"phase": "who"}), ("menu", {"page": "menu"})],
)
def test_a_press_ends_a_moment_and_does_what_it_always_did(button, after):
    table = Table("watndat")
    table.turn("nobody")
    table.wait(1.5)
    table.expect(moment="miss")
    table.press(button)
    table.expect(moment=None, **after)


@pytest.mark.parametrize("result", ["seat-3", "nobody", "disqualified"])
def test_the_word_is_large_and_spoken_once_the_turn_is_decided(result):
    table = with_words()
    word = peek(table)
    table.turn(result)
    assert table.look().moment.large == word
    assert table.times("word") == [table.now / 1000] and f"{word}!" in table.said()


def test_wombat_has_moments_for_towers_votes_and_the_win():
    table = wombat()
    table.build(3)
    assert (table["moment"], table.look().moment.large) == ("towers", "Good +2")
    table.vote("seat-2")
    assert (table["moment"], table.look().moment.headline) == ("vote", "Player 2 is out!")
    table.build(2)
    table.expect(moment="win", awards={})
    table.power_cut()
    table.expect(moment=None)


@pytest.mark.parametrize("seed", range(6))
def test_reveal_turns_one_card_a_press_with_the_wicked_wombat_last(seed):
    table = wombat(5, seed=seed, roles="on", advanced="on")
    table.build(1)
    table.vote("seat-2")
    table.build(0)
    table.pick("reveal")
    labels = []
    for turned in range(1, 6):
        cards = table.look().stage.hands[0].cards
        assert sum(card.label != "?" for card in cards) == turned
        assert not any(card.won for card in cards) and not table["awards"]
        labels += [(card.label, card.seat.number) for card in cards if card.fresh]
        table.big()
    assert [label for label, _ in labels[-2:]] == ["Confused", "Wicked"]
    assert bool(table.times("wombat.innocent")) == (labels[-1][1] != 2)
    assert table["awards"]["saboteur"] == [labels[-1][1]]


@pytest.mark.parametrize(
    ("answers", "winners"),
    [(("seat-2", "seat-4"), (2, 4)), (("seat-2", "skip"), ()), (("skip",), ())],
)
def test_real_cards_count_for_people_once_the_table_has_said_who_had_them(
    tmp_path, answers, winners
):
    with closing(on_disk(tmp_path, "wombat", 5, options={"advanced": "on"})) as table:
        table.pick("start")
        for towers in (3, 0):
            table.build(towers)
            table.vote()
        table.build(0)
        table.pick("reveal", "seat-1")
        table.press("back")
        table.pick(*answers)
        (result,) = history(table, tmp_path)
        assert (result.team, result.winners, bool(table["awards"])) == (
            "bad",
            winners,
            bool(winners),
        )
        assert "rematch" in table["choices"]


@pytest.mark.parametrize("players", range(3, 9))
def test_awards_are_true_and_reach_nearly_everybody(players):
    reached = []
    for seed in range(40):
        dice, seats = random.Random(seed), range(1, players + 1)
        turns = []
        for pair in [pair for row in full_pass(tuple(seats)) * 3 for pair in row][:28]:
            guesser = dice.choice([seat for seat in seats if seat not in pair])
            guessed = Turn(1, "guessed", pair, guesser, dice.randrange(60_000))
            turns.append(guessed if dice.random() < 0.7 else Turn(1, "nobody", pair))
        given = {award.key.rpartition(".")[2]: award for award in awards(turns)}
        guesses = Counter(turn.seat for turn in turns if turn.seat)
        fastest = min((turn for turn in turns if turn.seat), key=lambda turn: turn.millis)
        assert given["fastest"].seats == (fastest.seat,)
        assert given["team"].n == sum(
            set(t.pair) == set(given["team"].seats) for t in turns if t.seat
        )
        if "guesser" in given:
            assert {guesses[seat] for seat in given["guesser"].seats} == {max(guesses.values())}
        reached.append(len({seat for award in given.values() for seat in award.seats}))
    assert sum(reached) / len(reached) >= 0.99 * players


def awarded(*guesses):
    """Each guess is a pair, a guesser and the seconds taken. No order of them may matter."""
    found = []
    for order in permutations(guesses):
        turns = [Turn(1, "guessed", pair, seat, 1000 * seconds) for pair, seat, seconds in order]
        found.append({award.key.rpartition(".")[2]: award.seats for award in awards(turns)})
    by_merit = ("team", "fastest", "clearest", "patient")
    first, *others = ({key: it[key] for key in by_merit if key in it} for it in found)
    assert all(other == first for other in others)
    return first


def test_of_pairs_with_as_many_words_the_quickest_is_the_dream_team():
    assert awarded(((1, 2), 7, 50), ((3, 4), 7, 9), ((5, 6), 7, 30))["team"] == (3, 4)
    assert awarded(((1, 2), 7, 50), ((3, 4), 7, 9), ((2, 1), 7, 30))["team"] == (1, 2)


def test_a_dead_heat_is_shared_by_guessers_and_won_by_no_pair():
    given = awarded(((1, 2), 5, 9), ((3, 4), 6, 9), ((1, 3), 7, 60), ((2, 4), 8, 60))
    assert given == {"fastest": (5, 6), "patient": (7, 8)}


def test_the_awards_are_called_out_and_can_be_seen_again():
    table = Table("watndat", names=NAMES)
    table.turn("seat-3")
    table.menu("finish", "yes")
    table.expect(moment="win", awards={"guesser": [3], "team": [1, 2], "fastest": [3]})
    table.wait(30)
    assert table.said()[-4:-2] == ["The dream team:", "Ada and Bo!"]
    table.pick("awards")
    table.big()
    assert table.look().stage.title == "Dream team"

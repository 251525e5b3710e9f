from collections import Counter

import pytest

from tests.play.table import Table

# The game's own table of pairings, one list to a printed round.
PAIRINGS = {
    3: [[(1, 2), (2, 3), (3, 1)]],
    4: [[(1, 2), (3, 4), (2, 3), (1, 4), (2, 4), (1, 3)]],
    5: [[(1, 2), (3, 4), (1, 5), (2, 3), (4, 5), (1, 3), (2, 4), (3, 5), (1, 4), (2, 5)]],
    6: [
        [(1, 2), (3, 4), (5, 6), (2, 4), (3, 5), (4, 6), (1, 5), (2, 6), (1, 3)],
        [(2, 5), (3, 6), (1, 4), (2, 3), (4, 5), (1, 6)],
    ],
    7: [
        [(1, 2), (3, 4), (5, 6), (1, 7), (2, 3), (4, 5), (6, 7)],
        [(1, 4), (3, 6), (5, 7), (2, 4), (1, 6), (3, 5), (2, 7)],
        [(1, 3), (4, 7), (2, 5), (4, 6), (3, 7), (1, 5), (2, 6)],
    ],
    8: [
        [(1, 2), (3, 4), (5, 6), (7, 8)],
        [(2, 3), (4, 5), (6, 7), (1, 8)],
        [(2, 5), (4, 7), (1, 6), (3, 8)],
        [(1, 4), (3, 6), (5, 8), (2, 7)],
        [(1, 5), (2, 4), (6, 8), (3, 7)],
        [(2, 8), (5, 7), (4, 6), (1, 3)],
        [(4, 8), (3, 5), (2, 6), (1, 7)],
    ],
}


@pytest.mark.parametrize("players", PAIRINGS)
def test_a_whole_game_follows_the_printed_table_and_scores_every_turn(players):
    table = Table("watndat", players)
    rounds = PAIRINGS[players] * (4 if players <= 4 else 2)
    chips, builds = [0] * players, Counter()
    for number, pairs in enumerate(rounds, 1):
        for pair in pairs:
            table.expect(phase="ready", round=number, pair=list(pair), winners=[], lamp="on")
            guesser = table.guess()
            chips[guesser - 1] += 2 if players == 3 else 1
            for builder in pair:
                chips[builder - 1] += 1
            builds.update(pair)
            table.expect(chips=chips)
        if players <= 4 and number < 3:
            continue
        table.expect(phase="round-end", round=number)
        assert len(set(builds.values())) == 1
        table.pick("continue" if number < len(rounds) else "finish")
    winners = [seat for seat, won in enumerate(chips, 1) if won == max(chips)]
    table.expect(phase="over", winners=winners, highlight="rematch")
    table.pick("rematch")
    table.expect(phase="ready", round=1, pair=[1, 2], chips=[0] * players)


def test_ready_shows_this_pair_and_the_next_across_the_end_of_the_table():
    table = Table("watndat", 3)
    shown = []
    for _ in range(3):
        stage = table.look().stage
        shown.append([seat.number for seat in stage.seats + stage.after])
        table.turn("nobody")
    assert shown == [[1, 2, 2, 3], [2, 3, 3, 1], [3, 1, 1, 2]]


def test_the_hourglass_runs_sixty_seconds_with_a_cue_and_ten_ticks():
    table = Table("watndat")
    table.expect(seconds_left=None)
    table.press("big")
    table.wait(59.999)
    table.expect(phase="running", seconds_left=1, lamp="pulse")
    table.wait(0.001)
    table.expect(phase="time-up", seconds_left=0, lamp="flash", highlight="nobody")
    assert table.times("start") == [0]
    assert table.times("half") == [30]
    assert table.times("tick") == list(range(50, 60))
    assert table.times("alarm") == table.times("watndat.time_up") == [60]


def test_many_small_waits_add_up_exactly():
    table = Table("watndat")
    table.press("big")
    for _ in range(600):
        table.wait(0.1)
    assert table.times("alarm") == [60]


def test_only_guessers_can_be_named_and_their_seat_button_awards_at_once():
    table = Table("watndat", 5)
    table.press("big")
    table.wait(7)
    table.press("4")
    table.expect(phase="running")
    table.press("big")
    table.wait(30)
    offered = ["seat-3", "seat-4", "seat-5", "resume", "disqualified", "nobody"]
    table.expect(phase="who", seconds_left=53, choices=offered, highlight=None, lamp="off")
    table.listen()
    for ignored in ("big", "1", "8"):
        table.press(ignored)
    assert table.listen() == []
    table.press("4")
    table.expect(phase="ready", chips=[1, 1, 0, 1, 0])


def test_the_only_guesser_of_three_is_highlighted():
    table = Table("watndat", 3)
    table.big()
    table.big()
    table.expect(highlight="seat-3")
    table.big()
    table.expect(chips=[1, 1, 2])


def test_a_wrong_call_resumes_with_the_time_that_was_left():
    table = Table("watndat")
    table.press("big")
    table.wait(20.5)
    table.press("big")
    table.wait(100)
    table.choose("resume")
    table.wait(60)
    assert table.times("alarm")[0] == 160


@pytest.mark.parametrize("choice", ["nobody", "disqualified"])
def test_a_turn_without_chips_moves_to_the_next_pair(choice):
    table = Table("watndat")
    table.turn(choice)
    table.expect(phase="ready", chips=[0, 0, 0, 0], pair=[3, 4])


def test_a_word_called_just_in_time_still_scores():
    table = Table("watndat")
    table.press("big")
    table.wait(60)
    table.expect(choices=["seat-3", "seat-4", "nobody"])
    table.pick("seat-4")
    table.expect(chips=[1, 1, 0, 1])


@pytest.mark.parametrize(
    ("after", "phase", "paused"), [(5, "ready", False), (5.01, "running", True)]
)
def test_back_is_a_false_start_for_five_seconds_and_then_a_pause(after, phase, paused):
    table = Table("watndat")
    table.press("big")
    table.wait(after)
    table.press("back")
    table.expect(phase=phase, paused=paused, pair=[1, 2])


def test_a_false_start_reaches_ready_even_after_a_wrong_call():
    table = Table("watndat")
    table.turn("resume", seconds=1)
    table.press("back")
    table.expect(phase="ready")


def test_chips_have_no_cap():
    table = Table("watndat", 3)
    for _ in range(78):
        if table["phase"] == "round-end":
            table.pick("continue")
        table.guess()
    table.pick("finish")
    table.expect(chips=[104] * 3, winners=[1, 2, 3])


def test_the_menu_skips_corrects_and_finishes():
    table = Table("watndat")
    table.big()
    table.menu("skip")
    table.expect(phase="ready", pair=[3, 4], paused=False, chips=[0] * 4)
    table.menu("fix-score", "seat-2", "minus", "plus", "plus", "done")
    table.expect(chips=[0, 2, 0, 0], page="game")
    table.menu("finish", "no")
    table.expect(phase="ready", page="menu")
    table.pick("finish", "yes")
    table.expect(phase="over", winners=[2])
    table.menu("fix-score", "seat-4", "plus", "plus", "plus", "done")
    table.expect(phase="over", winners=[4])
    assert table.said()[-2:] == ["Player 4 wins the game!", "With 3 chips."]


def test_the_recap_tells_each_turn_that_still_stands():
    table = Table("watndat", names=("Ada", "Bo", "Cy", "Di"))
    table.turn("seat-4", seconds=12.34)
    table.turn("seat-1")
    table.press("back")
    table.pick("disqualified")
    table.menu("finish", "yes", "recap")
    rows = [(r.text, r.value, [s.name for s in r.seats]) for r in table.look().stage.rows]
    assert rows == [("Di guessed it", "12.3 s", ["Ada", "Bo"]), ("Given away", "", ["Cy", "Di"])]

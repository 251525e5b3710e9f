from itertools import product

import pytest

from pi_app.core.events import BUTTONS
from tests.play.table import Table, wombat

POINTS = {3: (2, 0), 2: (1, 0), 1: (0, 1), 0: (0, 2)}
MODES = [
    (players, advanced, easy)
    for players, advanced, easy in product(range(3, 7), ("off", "on"), ("on", "off"))
    if players > 3 or advanced == "off"
]


def every_game(good=0, bad=0):
    """Each sequence of tower counts that ends a game."""
    if max(good, bad) >= 3:
        yield ()
        return
    for towers, (to_good, to_bad) in POINTS.items():
        for rest in every_game(good + to_good, bad + to_bad):
            yield (towers, *rest)


@pytest.mark.parametrize(("players", "advanced", "easy"), MODES)
def test_a_whole_game_in_every_mode(players, advanced, easy):
    table = wombat(players, advanced=advanced, easy=easy)
    for number, (towers, good, bad) in enumerate([(2, 1, 0), (0, 1, 2), (2, 2, 2)], 1):
        table.expect(phase="ready", round=number)
        assert ("Easy mode" in table.look().stage.text) == (easy == "on")
        table.build(towers)
        table.expect(phase="first-vote", good=good, bad=bad, winner=None, highlight="count")
        table.big()
        table.wait(3)
        table.expect(phase="discuss")
        table.big()
        table.wait(3)
        table.expect(phase="final-vote", highlight=None)
        table.pick("nobody")
    table.build(3)
    table.expect(phase="over", good=4, bad=2, winner="good")
    assert ("rematch-normal" in table["choices"]) == (easy == "on")
    assert table.look().detail.endswith("2 · 0 · 2 · 3")
    assert len(table.times("wombat.confused_switch")) == (advanced == "on" and players >= 5)
    table.pick("rematch")
    table.expect(phase="deal", good=0, round=1, easy=easy == "on")


@pytest.mark.slow
def test_every_possible_run_of_scores():
    table = Table("wombat", 5, options={"advanced": "on"}, seconds={"wombat": 5})
    for game in every_game():
        table.listen()
        table.pick("start")
        good = bad = 0
        stood_on_two = False
        for towers in game:
            table.build(towers)
            good, bad = good + POINTS[towers][0], bad + POINTS[towers][1]
            stood_on_two |= good == 2
            table.expect(good=good, bad=bad)
            if max(good, bad) < 3:
                table.vote()
        table.expect(phase="over", winner="good" if good >= 3 else "bad")
        assert len(table.times("wombat.confused_switch")) == stood_on_two
        table.reveal()
        assert table.times("wombat.confused_bad" if stood_on_two else "wombat.confused_good")
        table.pick("rematch")


def test_a_build_is_heard_from_lead_in_to_alarm():
    table = wombat()
    table.press("right")
    table.wait(1)
    table.listen()
    table.press("big")
    table.wait(4.999)
    table.expect(phase="lead-in", seconds_left=90, lamp="pulse")
    table.wait(0.001)
    table.expect(phase="building", seconds_left=90)
    table.wait(90)
    table.expect(phase="towers", seconds_left=0, highlight=None, lamp="flash")
    assert table.times("wombat.cover_eyes") == [1]
    assert table.times("start") == [6]
    assert table.times("seconds_left") == [36, 66]
    assert table.times("count") == [3, 4, 5, *range(86, 96)]
    assert len(table.times("pulse")) == 89 - 2 - 10
    assert table.times("alarm") == table.times("wombat.time_up") == [96]
    assert [choice.detail for choice in table.look().choices] == [
        "Bad +2",
        "Bad +1",
        "Good +1",
        "Good +2",
    ]


def test_the_saboteur_can_do_nothing_until_two_seconds_after_the_alarm():
    table = wombat()
    table.big()
    for wait in (1, 20, 74.5, 1.4):
        table.wait(wait)
        before = table.state()
        table.listen()
        for button in BUTTONS:
            table.press(button)
        assert (table.state(), table.listen()) == (before, [])
    table.wait(0.1)
    table.press("2")
    table.expect(phase="towers", highlight="towers-2", good=0)


def test_only_a_two_second_hold_on_menu_pauses_and_resuming_repeats_the_lead_in():
    table = wombat()
    table.big()
    table.wait(15)
    table.hold("menu", 1.9)
    table.hold("back", 3)
    table.hold("big", 3.1)
    table.expect(paused=False)
    table.hold("menu", 2)
    table.wait(100)
    table.expect(phase="building", paused=True, seconds_left=70, highlight="resume")
    assert table.times("open_your_eyes")
    table.press("big")
    resumed = table.now / 1000
    table.expect(phase="lead-in", paused=False, seconds_left=70)
    table.hold("menu", 2)
    table.press("back")
    assert table.look().stage.clock.left == 70_000
    table.press("big")
    table.wait(75)
    assert table.times("alarm") == [resumed + 2 + 5 + 70]


def test_a_hold_timed_to_end_just_after_the_deadline_does_not_choke_the_alarm():
    table = wombat()
    table.big()
    table.wait(93.05)
    table.hold("menu", 2)
    table.wait(20)
    assert len(table.times("wombat.time_up")) == 3


def test_a_button_stuck_down_does_not_block_the_pause():
    table = wombat()
    table.big()
    table.down("left")
    table.down("menu")
    for _ in range(20):
        table.press("big")
        table.wait(0.1)
    table.expect(paused=True)


def test_back_in_towers_needs_a_hold_and_returns_to_ready():
    table = wombat()
    table.big()
    table.wait(98)
    table.hold("back", 0.9)
    table.expect(phase="towers")
    table.hold("back", 1)
    table.expect(phase="ready", round=1, seconds_left=None)


@pytest.mark.parametrize(("players", "needed"), [(3, 2), (4, 3), (5, 3), (6, 4)])
def test_it_takes_more_than_half_to_vote_somebody_out(players, needed):
    table = wombat(players)
    table.build(2)
    table.pick("skip")
    table.expect(votes_needed=needed)
    assert f"{needed} of {players}" in table.look().detail
    table.press("2")
    table.expect(phase="final-vote", highlight="seat-2")
    table.press("big")
    table.build(1)
    table.pick("skip")
    still_in = [1, *range(3, players + 1)]
    table.expect(still_in=still_in, choices=[*(f"seat-{seat}" for seat in still_in), "nobody"])
    table.expect(votes_needed={2: 2, 3: 2, 4: 3, 5: 3}[players - 1])


def test_with_one_player_left_there_is_no_vote():
    table = wombat(3)
    for towers, out in ((2, "seat-1"), (1, "seat-3")):
        table.build(towers)
        table.vote(out)
    table.build(2)
    table.expect(phase="ready", round=4, still_in=[2])


def test_a_vote_is_counted_in_and_starts_over_after_a_pause():
    table = wombat()
    table.build(2)
    table.big()
    table.wait(1.5)
    table.press("menu")
    table.listen()
    table.press("menu")
    table.wait(3)
    assert [line.rstrip("!.") for line in table.said()[:3]] == ["3", "2", "1"]
    assert table.times("wombat.point") == [table.now / 1000]


def cards(table):
    return [{card.label: card.count[0] for card in hand.cards} for hand in table.look().stage.hands]


@pytest.mark.parametrize("players", range(3, 7))
def test_the_basic_deal(players):
    assert cards(Table("wombat", players)) == [{"Basic": str(players - 1), "Wicked": "1"}]


@pytest.mark.parametrize(("players", "good", "confused"), [(4, 3, 0), (5, 3, 1), (6, 4, 1)])
def test_the_advanced_deal_has_two_stages(players, good, confused):
    table = Table("wombat", players, options={"advanced": "on"})
    five = {"Basic": "2", "Confident": "1", "Needy": "1", "Generous": "1"}
    assert cards(table) == [five, {"Wicked": "1"} | ({"Confused": "1"} if confused else {})]
    assert f"draw {good} unseen" in table.look().stage.hands[0].caption


def test_practice_has_no_clock_and_no_score():
    table = Table("wombat")
    table.choose("practice")
    table.wait(500)
    table.expect(phase="practice", seconds_left=None)
    table.press("big")
    table.expect(phase="deal", highlight="start", good=0, round=1)
    assert not table.times("alarm")


def test_easy_mode_stays_off_once_the_table_has_moved_on():
    table = wombat()
    table.build(3)
    table.vote()
    table.build(3)
    table.pick("rematch-normal")
    table.expect(phase="deal", easy=False)
    table.menu("abandon", "yes", "wombat", "players-4", "start")
    table.expect(easy=False)


def test_the_menu_skips_corrects_and_finishes():
    table = wombat(5, advanced="on")
    table.big()
    table.hold("menu", 2)
    table.pick("skip")
    table.expect(phase="ready", round=2, good=0, bad=0, paused=False)
    table.menu("fix-score", "good", "plus", "plus", "done")
    assert table.times("wombat.confused_switch")
    table.menu("fix-score", "good", "minus", "done")
    table.menu("fix-score", "bad", "plus", "done")
    table.menu("finish", "yes")
    table.expect(phase="over", good=1, bad=1, winner=None)
    table.reveal()
    assert table.times("wombat.confused_back") and table.times("wombat.confused_good")
    table.press("back")
    table.press("back")
    table.build(2)
    table.vote("seat-5")
    table.menu("finish", "yes")
    table.expect(winner="good")
    table.pick("recap")
    first_page = table.look().stage.rows
    table.big()
    assert [row.text for row in first_page + table.look().stage.rows] == [
        "Skipped",
        "Good corrected to 2",
        "Good corrected to 1",
        "Bad corrected to 1",
        "2 towers",
        "Player 5 was voted out",
    ]


def test_easy_mode_ends_with_goods_first_win_unless_that_is_undone():
    for undone in (False, True):
        table = wombat()
        table.build(3)
        table.vote()
        table.build(3)
        assert table.times("wombat.easy_is_over") and "Easy" in table.look().stage.caption
        if undone:
            table.press("back")
            table.menu("abandon", "yes")
        else:
            table.reveal()
            table.expect(highlight="rematch-normal")
            table.pick("home")
        table.power_cut()
        table.pick("wombat", "players-4", "start")
        table.expect(easy=undone)


def test_undo_and_redo_tell_the_confused_wombat_which_side_it_is_on():
    table = wombat(5, advanced="on")
    table.build(3)
    table.press("back")
    assert table.heard[-2]["key"] == "wombat.confused_back"
    table.menu("redo")
    assert table.heard[-2]["key"] == "wombat.confused_switch"


def test_skipping_to_the_final_vote_counts_it_in_with_its_choices_live():
    table = wombat()
    table.build(2)
    table.pick("skip")
    began = table.now / 1000
    table.wait(3)
    assert [at - began for at in table.times("count")[-3:] + table.times("point")] == [0, 1, 2, 3]
    table.press("back")
    table.pick("skip")
    table.choose("seat-2")
    table.expect(phase="ready", still_in=[1, 3, 4])
    table.press("back")
    table.expect(phase="final-vote", paused=False, seconds_left=None)

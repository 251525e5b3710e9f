"""The screen reports no loss, and promises no game, that is not there."""

import pytest

from pi_app.core.events import Trouble
from tests.play.table import Table, at_home


def switching_off(table):
    table.menu("shut-down")
    return table.look().detail


def test_switching_off_mentions_a_game_only_while_one_is_under_way():
    assert switching_off(at_home()) == ""
    assert switching_off(Table("timer", 1)) == ""
    table = Table("watndat")
    assert "waiting for you" in switching_off(table)
    table.pick("no", "finish", "yes")
    assert switching_off(table) == ""


@pytest.mark.parametrize("problem", ["not_saved", "newer_data", "unreadable", "volatile"])
def test_a_game_that_is_not_saved_is_not_promised_to_wait(problem):
    table = Table("watndat")
    table.post(Trouble(problem))
    assert switching_off(table) == ""


@pytest.mark.parametrize("problem", ["not_saved", "power_off"])
def test_a_box_with_no_game_is_not_told_of_one(problem):
    table = at_home()
    table.post(Trouble(problem))
    (notice,) = table["notices"]
    assert "game" not in notice


def test_a_timer_is_not_welcomed_back_or_promised_a_place_among_the_earlier_games():
    table = Table("timer", 1)
    table.pick("seconds-60")
    table.power_cut()
    table.expect(game="timer", notices=[])
    assert not table.times("resumed")
    table.menu("abandon")
    assert table.look().detail == ""


def test_a_folder_that_may_not_be_read_is_named_as_the_one_cause():
    table = at_home()
    for problem in ("taken", "unreadable", "not_saved"):
        table.post(Trouble(problem, detail="Permission denied"))
    (notice,) = table["notices"]
    assert "cannot be read (Permission denied)" in notice

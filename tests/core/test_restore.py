from contextlib import closing

import pytest

from pi_app.core.evening.earlier_games import MOST
from pi_app.files.settings import Pins
from pi_app.storage.folder import DATABASE, JOURNAL
from pi_app.storage.reading import read
from tests.marks import quick_first
from tests.play.child import HouseFamily, game_comes_back
from tests.play.table import Table, history, on_disk

NAMES = ("Ada", "Bo", "Cy", "Di")
MOST_PLAYED = MOST["played"]


def listed(table):
    table.menu("restore")
    games = [(choice.detail, choice.label) for choice in table.look().choices]
    table.press("menu")
    return games


def back(table, times):
    for _ in range(times):
        table.press("back")


def two_turns(table):
    table.turn("seat-3", 20)
    table.turn("seat-1", 50)
    return table


@pytest.mark.parametrize("seed", quick_first(4, range(24)))
def test_the_game_from_before_five_minutes_of_mashing_can_be_had_back(seed):
    assert game_comes_back(seed)


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 20))]
)
@pytest.mark.slow
def test_so_can_a_house_game_with_or_without_a_clock(seed):
    assert game_comes_back(seed, HouseFamily)


def test_a_game_without_a_clock_is_really_played_by_the_time_spent_on_it():
    family = HouseFamily(0)
    table = family.table
    for _ in range(2):
        table.big()
        table.wait(45)
        table.press("big")
        table.pick("seat-3")
    table.menu("abandon", "yes")
    for _ in range(MOST["short"] + 1):
        table.pick("watndat", "players-3", "start")
        table.turn("nobody", 1)
        table.menu("abandon", "yes")
    assert listed(table)[-1] == ("Mine · 3 players · unfinished", "0 : 0 : 2 · 1 min")


@pytest.mark.parametrize(
    "lose",
    [
        lambda table: table.menu("abandon", "yes"),
        lambda table: (back(table, 6), table.big()),
        lambda table: (back(table, 1), table.pick("nobody")),
        lambda table: (back(table, 4), table.menu("abandon", "yes")),
    ],
)
@pytest.mark.parametrize("lost_copy", ["neither", DATABASE, JOURNAL])
@pytest.mark.slow
def test_a_lost_game_comes_back_whole_after_a_power_cut(tmp_path, lose, lost_copy):
    with closing(two_turns(on_disk(tmp_path, "watndat", names=NAMES))) as table:
        lose(table)
    (tmp_path / lost_copy).unlink(missing_ok=True)
    with closing(on_disk(tmp_path)) as table:
        table.power_cut()
        assert listed(table) == [("Ada, Bo, Cy, Di · unfinished", "2 : 1 : 2 : 1 · 1 min")]
        table.menu("restore", "game-1")
        table.power_cut()
        table.expect(page="game", phase="ready", chips=[2, 1, 2, 1], pair=[2, 3], lamp="on")
        back(table, 3)
        table.expect(phase="ready", chips=[1, 1, 1, 0])


def test_the_replaced_game_joins_the_list_and_a_false_start_does_not():
    table = two_turns(Table("watndat"))
    table.big()
    back(table, 1)
    table.big()
    table.press("menu")
    assert "restore" not in table["choices"]
    table.pick("abandon", "yes", "wombat", "players-3", "start")
    table.menu("restore", "game-1")
    table.expect(game="watndat", phase="running", paused=True)
    assert listed(table) == [("3 players · unfinished", "Good 0 : Bad 0 · 0 seconds")]


def test_no_game_is_counted_twice_and_none_is_lost(tmp_path):
    with closing(two_turns(on_disk(tmp_path, "watndat"))) as table:

        def scores():
            return [result.scores for result in history(table, tmp_path)]

        table.menu("finish", "yes", "rematch")
        table.menu("restore", "game-1")
        table.expect(phase="over")
        assert scores() == [(2, 1, 2, 1)]
        back(table, 2)
        table.pick("seat-2")
        assert scores() == []
        table.menu("finish", "yes")
        assert scores() == [(1, 2, 2, 1)]
        table.menu("restore", "game-1")
        assert scores() == [(2, 1, 2, 1)]
        back(table, 2)
        table.pick("nobody")
        assert scores() == [(1, 2, 2, 1)]
        table.menu("restore", "game-1")
        table.menu("restore", "game-1")
        table.power_cut()
        table.expect(phase="ready", chips=[1, 1, 1, 0])
        assert scores() == [(2, 1, 2, 1)]


@pytest.mark.parametrize("played", [1, MOST_PLAYED + 3])
@pytest.mark.slow
def test_no_amount_of_junk_pushes_out_a_played_game(played):
    table = Table("watndat")
    for _ in range(played):
        two_turns(table).menu("finish", "yes", "rematch")
    for junk in range(60):
        table.turn("nobody", 1 + junk % 20)
        table.menu("finish", "yes", "rematch")
    games = [detail for _, detail in listed(table)]
    assert sum(detail.startswith("2 : 1") for detail in games) == min(played, MOST_PLAYED)
    assert len(games) == min(played, MOST_PLAYED) + MOST["short"]


@pytest.mark.slow
def test_a_full_list_still_takes_a_short_evening_and_lets_the_oldest_go():
    table = Table("watndat", seconds={"watndat": 400})
    for minutes in (6,) * MOST_PLAYED + (1, 6, 6):
        table.turn("nobody", minutes * 60)
        table.menu("finish", "yes", "rematch")
    assert "1 min" in listed(table)[2][1]


@pytest.mark.parametrize("games_since", [0, 30])
def test_forget_takes_a_false_record_out_and_restore_puts_it_back(tmp_path, games_since):
    with closing(on_disk(tmp_path, "watndat", names=NAMES)) as table:

        def fastest():
            table.state()
            return [
                best.person.name for best in read(tmp_path, lambda c: c.halls())[0].hall.fastest
            ]

        table.turn("seat-3", 1)
        for _ in range(1 + games_since):
            table.menu("finish", "yes", "rematch")
            table.turn("seat-4", 2)
        table.menu("finish", "yes", "home", "hall-of-fame", "forget")
        before = read(tmp_path, lambda contents: list(contents.games()))[0]
        *_, oldest = table.look().choices
        assert "record: 1.0 s" in oldest.detail
        table.pick(oldest.id)
        table.expect(highlight="no")
        table.pick("yes")
        assert fastest() == ["Di"]
        table.power_cut()
        table.menu("restore", "game-1")
        assert fastest() == ["Cy", "Di"]
        assert read(tmp_path, lambda contents: list(contents.games()))[0] == before


def test_the_child_lock_guards_the_menu_and_all_but_the_last_turn():
    table = two_turns(Table("watndat", child_lock=True))
    table.hold("menu", 1.9)
    back(table, 9)
    table.expect(page="game", phase="ready", chips=[1, 1, 1, 0])
    table.big()
    table.wait(1)
    back(table, 9)
    table.expect(phase="ready", chips=[1, 1, 1, 0])
    assert [hint.action for hint in table.look().hints[-2:]] == ["Hold: Undo chips", "Hold: Menu"]
    table.hold("back", 2)
    table.expect(phase="who", chips=[0, 0, 0, 0])
    table.hold("menu", 2)
    table.pick("settings")
    table.wait(1)
    table.touch("child_lock")
    table.big()
    assert [choice.on for choice in table.look().choices if choice.id == "child_lock"] == [True]
    table.hold("big", 2)
    table.press("menu")
    table.press("menu")
    table.expect(page="menu")


def test_the_child_lock_holds_at_home_and_with_one_button():
    table = Table("wombat", child_lock=True, pins=Pins(one_button=True))
    table.press("left")
    table.expect(highlight="button-menu")
    table.hold("big", 1.9)
    table.expect(page="game")
    table.pick("button-menu", "abandon", "yes")
    table.press("menu")
    table.expect(page="home")


@pytest.mark.slow
def test_clocks_left_to_run_out_push_out_no_game_with_a_score():
    table = two_turns(Table("watndat"))
    for _ in range(40):
        table.menu("abandon", "yes", "watndat", "players-4", "start")
        table.big()
        table.wait(100)
    assert listed(table)[-1][1].startswith("2 : 1 : 2 : 1")

from functools import partial

import pytest

from pi_app.storage.store import SqliteStore
from tests.play.table import Table, wombat


@pytest.fixture
def on_disk(tmp_path):
    tables = []

    def table(*args, **settings):
        if tables:
            tables.pop().close()
        tables.append(Table(*args, store=partial(SqliteStore, tmp_path), **settings))
        return tables[0]

    yield table
    tables[0].close()


def glance(table, *keys):
    state = table.state()
    return tuple(state[key] for key in keys)


def test_undo_goes_back_to_the_start_across_over_and_a_restart_and_redo_returns(on_disk):
    table = on_disk("watndat")
    table.turn("seat-3")
    table.big()
    table.wait(70)
    table.choose("seat-1")
    table.menu("finish", "yes")
    table.power_cut()
    table.listen()
    keys = ("phase", "chips", "paused", "seconds_left")
    trail = [glance(table, *keys)]
    for _ in range(6):
        table.press("back")
        table.wait(100)
        trail.append(glance(table, *keys))
    assert trail == [
        ("over", [2, 1, 2, 1], False, None),
        ("ready", [2, 1, 2, 1], False, None),
        ("time-up", [1, 1, 1, 0], False, 0),
        ("ready", [1, 1, 1, 0], False, None),
        ("who", [0, 0, 0, 0], False, 50),
        ("running", [0, 0, 0, 0], True, 50),
        ("ready", [0, 0, 0, 0], False, None),
    ]
    assert {line["sound"] for line in table.heard if "sound" in line} == {"undo"}
    assert sum("undo" in line.get("key", "") for line in table.heard) == 6
    table.listen()
    table.press("back")
    assert table.listen() == []
    table.power_cut()
    for expected in reversed(trail[:-1]):
        table.menu("redo")
        assert glance(table, *keys) == expected
    assert not table.times("alarm")


def test_undo_retraces_a_wombat_round():
    table = wombat()
    table.build(3)
    table.big()
    table.wait(3)
    table.big()
    table.wait(3)
    table.pick("seat-2")
    trail = []
    for _ in range(6):
        table.hold("back", 1)
        trail.append(glance(table, "phase", "good", "still_in"))
    phases = ["final-vote", "discuss", "first-vote", "towers", "ready", "deal"]
    assert trail == [(p, g, [1, 2, 3, 4]) for p, g in zip(phases, [2, 2, 2, 0, 0, 0], strict=True)]


def test_playing_on_after_an_undo_ends_the_redo():
    table = Table("watndat")
    table.turn("seat-3")
    table.press("back")
    table.press("back")
    table.big()
    table.press("menu")
    assert "redo" not in table["choices"]


def test_closing_a_page_under_the_menu_leaves_the_clock_paused():
    table = Table("watndat")
    table.big()
    table.menu("settings")
    table.press("menu")
    table.expect(page="game", paused=True)


def test_undo_stops_at_the_start_of_a_rematch():
    table = Table("watndat")
    table.menu("finish", "yes", "rematch")
    table.press("back")
    table.expect(phase="ready")


def test_the_menu_pauses_and_closing_it_resumes():
    table = Table("watndat")
    table.press("big")
    table.wait(10)
    table.press("menu")
    table.wait(50)
    table.expect(paused=True, seconds_left=50, highlight="resume", lamp="on")
    table.press("menu")
    table.wait(50)
    assert table.times("alarm") == [110]


@pytest.mark.parametrize("after", [0.2, 17.9, 59.5])
def test_a_running_clock_comes_back_paused_having_gained_at_most_a_second(on_disk, after):
    table = on_disk("watndat")
    table.press("big")
    table.wait(after)
    table.power_cut()
    table.wait(300)
    table.expect(phase="running", paused=True, lamp="on")
    assert "menu" in table["notices"][0]
    assert table.times("resumed_paused")
    table.press("big")
    table.wait(61)
    assert 0 <= table.times("alarm")[0] - (300 + 60) <= 1


def test_a_build_cut_short_repeats_its_lead_in(on_disk):
    table = on_disk("wombat")
    table.pick("start")
    table.big()
    table.wait(35)
    table.power_cut()
    table.expect(phase="building", paused=True, seconds_left=60)
    assert table.times("open_your_eyes")
    table.big()
    table.expect(phase="lead-in", seconds_left=60)


def test_an_unfinished_game_outranks_the_command_line_and_a_finished_one_does_not(on_disk):
    on_disk("watndat", 5).turn("seat-4")
    table = on_disk("wombat")
    table.expect(game="watndat", chips=[1, 1, 0, 1, 0])
    table.menu("finish", "yes")
    on_disk("wombat").expect(game="wombat", phase="deal")


def test_the_hall_of_fame_counts_finished_games_and_undo_retracts_them(on_disk):
    table = on_disk("watndat", names=("Ada", "Bo", "Cy", "Di"))
    table.turn("seat-3", seconds=4.2)
    table.turn("seat-1", seconds=9)
    table.turn("seat-1", seconds=9)
    table.menu("finish", "yes", "rematch")
    table.turn("seat-4", seconds=1)
    table.menu("finish", "yes")
    table.press("back")
    table.menu("abandon", "yes", "hall-of-fame")
    best = []
    while table["page"] == "hall-of-fame":
        first = table.look().stage.places[0]
        best.append((first.name, first.value))
        table.big()
    assert (best[0], best[2]) == (("Ada", "1 win"), ("Cy", "4.2 s"))
    assert " + " in best[1][0]

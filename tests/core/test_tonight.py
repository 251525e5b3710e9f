"""Who is here stays known from one game to the next."""

import pytest

from tests.play.table import Table, at_home

PEOPLE = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")


def home(table):
    table.menu("abandon", "yes")


def start(table, game):
    """With the big button alone, from the choice of the game on."""
    table.pick(game)
    while table["page"] != "game":
        assert table["page"] in ("player-count", "table", "mode")
        table.big()
    return table["names"]


def ticked(table):
    return [choice.label for choice in table.look().choices if choice.on]


def with_table(count):
    table = at_home(names=PEOPLE)
    table.pick("watndat", "table")
    for number, name in enumerate(PEOPLE, 1):
        if (name in ticked(table)) != (number <= count):
            table.pick(f"name-{number}")
    table.pick("done")
    return table


@pytest.mark.parametrize(
    ("names", "label", "highlight"),
    [((), "Play with names", "players-4"), (PEOPLE[:4], "Who's here?", "table")],
)
def test_names_are_always_offered_and_a_named_table_is_highlighted(names, label, highlight):
    table = at_home(names=names)
    table.pick("wombat")
    assert (table.look().choices[-1].label, table["highlight"]) == (label, highlight)


def test_ticks_set_the_count_and_the_seats_and_outlast_the_power():
    table = at_home(names=PEOPLE[:4])
    table.pick("watndat", "table", "name-1", "name-3", "name-4", "new-name")
    table.type("Zed")
    table.pick("done", "done")
    table.expect(page="mode")
    assert table.look().detail == "Ada, Cy, Di, Zed"
    table.power_cut()
    assert start(table, "wombat") == ["Ada", "Cy", "Di", "Zed"]


def test_six_stay_six_from_game_to_game():
    table = with_table(6)
    table.pick("start")
    for game in ("wombat", "watndat"):
        home(table)
        assert start(table, game) == list(PEOPLE[:6])


def test_a_count_and_seats_named_one_by_one_are_kept_too():
    table = at_home()
    table.pick("wombat", "players-6", "names", "seat-2", "new-name")
    table.type("Bo")
    table.pick("done", "done", "start")
    home(table)
    assert start(table, "watndat") == ["", "Bo"]
    table.expect(present=[1, 2, 3, 4, 5, 6])


@pytest.mark.parametrize("seat", [1, 3, 6])
def test_who_left_is_not_in_the_next_game(seat):
    table = with_table(6)
    table.pick("start")
    table.menu("players", f"seat-{seat}")
    assert [choice.id for choice in table.look().choices if choice.apart] == ["leave"]
    table.pick("leave")
    home(table)
    assert start(table, "wombat") == [PEOPLE[5 if n == seat else n - 1] for n in range(1, 6)]


def test_who_left_does_not_take_an_unnamed_seat():
    table = Table("watndat", 5, names=("Ada", "Bo"))
    table.menu("players", "seat-1", "leave")
    home(table)
    assert start(table, "wombat") == ["", "Bo", "", ""]


def test_who_joined_is_in_the_next_game():
    table = with_table(4)
    table.pick("start")
    table.menu("players", "join", "name-7")
    home(table)
    assert start(table, "wombat") == ["Ada", "Bo", "Cy", "Di", "Gus"]


def sitting_out():
    table = with_table(8)
    table.pick("start")
    home(table)
    table.pick("wombat")
    table.big()
    table.big()
    table.expect(page="sit-out")
    table.pick("name-1", "name-1", "name-2", "name-5")
    return table


def test_those_who_sit_out_are_back_for_the_next_game():
    table = sitting_out()
    assert table.look().detail == "Ada, Gus, Cy, Di, Hal, Flo · Sitting out: Bo, Ed"
    table.pick("start")
    table.expect(names=["Ada", "Gus", "Cy", "Di", "Hal", "Flo"])
    table.power_cut()
    home(table)
    assert sorted(start(table, "watndat")) == list(PEOPLE[:8])


@pytest.mark.parametrize(
    "steps", ["names seat-1 name-2 done start", "start menu players seat-1 name-2 done"]
)
def test_who_gives_up_a_seat_to_one_who_sat_out_is_still_here(steps):
    table = sitting_out()
    for step in steps.split():
        table.menu() if step == "menu" else table.pick(step)
    assert table["names"][0] == "Bo"
    home(table)
    assert sorted(start(table, "watndat")) == list(PEOPLE[:8])


@pytest.mark.parametrize(("names", "after"), [(PEOPLE[:8], 6), ((), 8)])
def test_the_highest_count_sends_people_home_only_if_they_could_have_sat_out(names, after):
    table = at_home(names=names)
    table.pick("watndat", "players-8", "start")
    home(table)
    table.pick("wombat", "players-6", "start")
    home(table)
    start(table, "watndat")
    assert len(table["present"]) == after


def test_any_game_asks_who_sits_out():
    table = with_table(9)
    table.pick("name-3", "start")
    assert table["names"] == ["Ivy" if name == "Cy" else name for name in PEOPLE[:8]]


def test_too_few_are_told_so():
    table = with_table(2)
    table.expect(page="table")
    assert table.said()[-1] == table.look().detail == "This game needs at least 3 players."

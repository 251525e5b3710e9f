"""Numbers, colours, and who sits out."""

import random

import pytest

from pi_app.core.evening.seat_rules import colours, keeping_numbers
from tests.play.table import at_home

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
NEWS = ("sits_out", "comes_in", "new_number")


def begin(table, game, names, *more):
    """From home, with these people ticked. Those who are ticked already stay so."""
    table.pick(game, "table")
    for choice in table.look().choices:
        if choice.on and choice.label not in names:
            table.pick(choice.id)
    ticked = {it.label for it in table.look().choices if it.on}
    table.pick(*(f"name-{NAMES.index(it) + 1}" for it in names if it not in ticked))
    table.pick("done", *more, "start")


def end(table, choice):
    table.menu("finish", "yes")
    table.listen()
    table.pick(choice)


def news(table):
    return [line["say"] for line in table.listen() if line.get("key") in NEWS]


def colour_of(table):
    return dict(zip(table["names"], table["colours"], strict=True))


def test_only_as_many_numbers_change_as_must_and_the_box_says_which():
    table = at_home(names=NAMES)
    begin(table, "watndat", NAMES[:5])
    assert not news(table)
    end(table, "home")
    begin(table, "wombat", ("Ada", "Cy", "Di", "Ed"))
    table.expect(names=["Ada", "Ed", "Cy", "Di"])
    assert news(table) == ["Ed is now number 2."]
    end(table, "rematch")
    assert not news(table)


def test_a_colour_stays_with_its_person_whatever_their_number_and_over_a_power_cut():
    table = at_home(names=NAMES)
    begin(table, "watndat", NAMES[:5])
    own = colour_of(table)
    end(table, "home")
    table.power_cut()
    begin(table, "watndat", ("Cy", "Di", "Ed"))
    assert colour_of(table) == {name: own[name] for name in ("Cy", "Di", "Ed")}
    assert {it.seat.name: it.seat.colour for it in table.look().board.scores} == colour_of(table)


def test_of_two_with_one_colour_the_later_borrows_another_and_gets_theirs_back():
    table = at_home(names=NAMES)
    begin(table, "watndat", NAMES[:8])
    own = colour_of(table)
    end(table, "home")
    begin(table, "watndat", ("Ada", "Bo", "Ivy"))
    own["Ivy"] = colour_of(table)["Ivy"]
    twin = next(name for name in NAMES if own[name] == own["Ivy"])
    table.menu("players", "join", f"name-{NAMES.index(twin) + 1}")
    assert colour_of(table)["Ivy"] == own["Ivy"] and len(set(table["colours"])) == 4
    end(table, "home")
    begin(table, "watndat", ("Ada", "Bo", twin))
    assert colour_of(table)[twin] == own[twin]


@pytest.mark.parametrize(("game", "here", "seats"), [("wombat", 7, 6), ("watndat", 10, 8)])
def test_everybody_sits_out_once_before_anybody_does_twice(game, here, seats):
    table, names = at_home(names=NAMES), NAMES[:here]
    begin(table, game, names, *(f"name-{n + 1}" for n in range(here - seats)))
    benched = list(names[: here - seats])
    while len(benched) < here:
        before = colour_of(table)
        end(table, "rematch")
        now = colour_of(table)
        out, came = [it for it in names if it not in now], [it for it in now if it not in before]
        assert len(came) == here - seats and not set(out) & set(benched)
        assert sorted(news(table)) == sorted(
            [f"{it} sits this one out." for it in out]
            + [f"{it} comes in, as number {table['names'].index(it) + 1}." for it in came]
        )
        assert all(now[it] == before[it] for it in now if it in before)
        assert all(it in table["notices"][0] for it in out)
        benched += out
        table.power_cut()


def test_the_menu_changes_who_sits_out_until_the_first_turn():
    table = at_home(names=NAMES)
    begin(table, "wombat", NAMES[:7], "name-7")
    end(table, "rematch")
    table.expect(names=[*NAMES[:5], "Gus"])
    table.menu("sit-out", "name-2")
    table.expect(page="game", phase="deal", names=["Ada", "Flo", "Cy", "Di", "Ed", "Gus"])
    table.pick("start")
    table.build(1)
    table.press("menu")
    assert "sit-out" not in table["choices"]
    table.pick("resume")
    end(table, "rematch")
    assert "Bo" in table["names"] and "Gus" in table["names"]


@pytest.mark.parametrize("seed", range(40))
def test_any_table_gets_distinct_colours_and_the_fewest_new_numbers(seed):
    dice = random.Random(seed)
    before, people = (dice.sample(NAMES, dice.randint(1, 8)) for _ in range(2))
    seats = keeping_numbers(before, people)
    assert sorted(seats) == sorted(people)
    assert all(seats[at] == it for at, it in enumerate(before[: len(people)]) if it in people)
    own = {name: dice.randint(1, 8) for name in dice.sample(NAMES, 7)}
    given = colours(seats, own, {})
    assert len(set(given)) == len(seats) and set(given) <= set(range(1, 9))
    for at, person in enumerate(seats):
        if person in own and own[person] not in [own.get(it) for it in seats[:at]]:
            assert given[at] == own[person]


def test_seats_can_be_changed_after_a_game_with_more_people_here_than_colours():
    table = at_home(names=NAMES)
    begin(table, "watndat", NAMES, "name-9", "name-10")
    table.menu("finish", "yes")
    before = table["colours"]
    table.menu("players", "seat-1", "name-9", "done")
    assert table["colours"][:8] == before
    table.pick("rematch")
    assert len(set(table["colours"])) == 8

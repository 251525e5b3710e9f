"""A player who cannot see, and goes by what is said."""

import random

import pytest

from pi_app.files.settings import Pins
from tests.marks import quick_first
from tests.play.table import Table


def ask_for(table, wanted, lone=False):
    """Steps on until it is read out, and takes it."""
    table.wait(2)
    for _ in range(40):
        if wanted.lower() in table.said()[-1].lower():
            return table.hold("big", 0.7 * lone)
        table.press("big" if lone else "right")
    raise AssertionError(f"{wanted} was never said: {table.said()[-12:]}")


def switch_on(lone=False):
    table = Table(pins=Pins(one_button=lone))
    assert "language" in table.said()[-1]
    table.hold("big", 0.7 * lone)
    assert "read the menus aloud" in table.said()[-1]
    for wanted in ("Spoken menus", "10"):
        ask_for(table, wanted, lone)
    table.expect(page="home")
    return table


@pytest.mark.parametrize("lone", [False, True])
def test_wat_n_dat_from_first_power_on_to_the_winner(lone):
    table = switch_on(lone)
    for wanted in ("Wat'n dat", "3", "Start"):
        ask_for(table, wanted, lone)
    for _ in range(9):
        table.big()
        table.wait(5)
        table.press("big")
        ask_for(table, "Player", lone)
    ask_for(table, "Finish", lone)
    table.expect(phase="over")
    assert table.times("watndat.joint_winners")


def test_wombat_from_first_power_on_to_the_winner():
    table = switch_on()
    for wanted in ("Wombat", "4", "Start"):
        ask_for(table, wanted)
    assert {"3 × Basic", "1 × Wicked"} <= set(table.said())
    ask_for(table, "Start")
    for then in (("Skip", "Nobody"), ("Show the roles", "Player 2")):
        table.big()
        table.wait(110)
        assert table.times("wombat.how_many_towers")
        for wanted in ("3 towers", *then):
            ask_for(table, wanted)
            table.wait(4)
    table.expect(winner="good")


@pytest.mark.parametrize("language", quick_first(1, ["en", "de", "es", "fr"]))
@pytest.mark.slow
def test_every_question_on_the_screen_is_asked_aloud(language):
    dice, asked = random.Random(3), {}
    table = Table(language=language, names=("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"))
    before = None
    for _ in range(1200):
        state, screen = table.state(), table.look()
        place = state["page"], state["phase"], screen.headline
        if place != before:
            table.wait(13 * (state["lamp"] == "flash"))
            if "?" in screen.headline + screen.detail and not state["seconds_left"]:
                asked[place] = any("?" in text for text in table.said())
                assert asked[place] or state["page"] in ("lesson", "alarm-test"), place
        before, _ = place, table.listen()
        table.wait(2)
        choices = [
            c for c in state["choices"] if c not in ("shut-down", "language", "test", "encoder")
        ]
        if state["page"] not in ("game", "home") and dice.random() < 0.15:
            table.press("back")
        elif state["page"] == "game" and dice.random() < 0.1 and state["lamp"] != "pulse":
            table.press("menu")
        elif choices and state["page"] != "name":
            table.choose(dice.choice(choices))
        elif state["lamp"] == "pulse":
            table.wait(state["seconds_left"] or 60)
        else:
            table.press("big" if state["page"] == "game" else "menu")
    assert len({place[:2] for place in asked}) >= 12

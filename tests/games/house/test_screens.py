"""The layout rules, on every screen of the house games."""

from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from msgspec.structs import replace

from tests.display.rules import faults
from tests.display.samples import LONG_NAMES
from tests.games.house.rig import HouseTable, playing, write
from tests.marks import quick_first

GAME = """
name = "{}"
kind = "{}"
{} = 8
seconds = {}
points = {{ got = -99 }}
words = "long.txt"
rules = "{}"
"""
TURNS = {
    "count": "big wait big run-out plus next wait",
    "guess": "big wait big seat-8 wait big run-out nobody",
    "bomb": "big wait run-out seat-2 wait",
    "tally": f"big wait run-out plus-5 {'next ' * 8} wait",
}


@cache
def screens(language):
    found = {}

    def walk(table, steps):
        actions = {"big": table.big, "run-out": table.run_out, "wait": partial(table.wait, 3)}
        actions |= {button: partial(table.press, button) for button in ("back", "menu")}
        for step in steps.split():
            actions.get(step, partial(table.pick, step))()
            found[len(found), step] = replace(table.look(), moment=None), table.now

    with TemporaryDirectory() as name:
        folder, sides = Path(name), "teams" if language == "de" else "players"
        for kind, seconds in zip(TURNS, (150, 60, [5, 9], 60), strict=True):
            text = GAME.format("Wide Word " * 4, kind, sides, seconds, "Many more words. " * 12)
            write(folder, text, kind, long=["Donaudampfschifffahrtskapitän"])
        for number in range(7):
            write(folder, f'name = "{"W" * 40}"\nkind = "count"', f"x{number}")
        table = HouseTable(
            folder, settings=f'language = "{language}"\nnames = {list(LONG_NAMES)}'
        ).go_home()
        walk(table, "more hide-games done timer seconds-3600 big back big big big menu abandon yes")
        for kind, turn in TURNS.items():
            count = "players-8" if sides == "players" else ""
            split = (
                "teams players-16 next-page done" if sides == "teams" and kind == "count" else ""
            )
            walk(
                table, f"more house-{kind} {count} {split} seconds back end back lesson back start"
            )
            walk(table, f"{turn} menu finish yes wait recap back home")
        walk(table, "more short-fuse players-2 lesson big back back back back menu restore")
    return found


@pytest.mark.parametrize(
    ("language", "size"),
    quick_first(
        1,
        [
            ("de", (480, 320)),
            ("en", (480, 320)),
            ("de", (320, 480)),
            ("en", (1920, 1080)),
            ("es", (480, 320)),
            ("fr", (480, 320)),
        ],
    ),
    ids=str,
)
@pytest.mark.slow
def test_they_keep_the_rules(language, size):
    found = {at: faults(screen, size, now) for at, (screen, now) in screens(language).items()}
    assert {at: broken for at, broken in found.items() if broken} == {}


def test_of_four_who_share_the_best_tally_three_are_named(tmp_path):
    table = playing(tmp_path, "tally", sides=4)
    table.big()
    table.big()
    table.pick(*["plus", "next"] * 4)
    assert table.look().moment.headline == "Player 1 + Player 2 + Player 3 …"

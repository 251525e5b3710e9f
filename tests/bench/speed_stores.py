"""State folders for the benchmark, filled through the real game and the real store."""

import time

from msgspec.structs import replace

from pi_app.app import UserFiles
from pi_app.core.records import Setup
from pi_app.simulate.simulator import Simulator
from pi_app.storage.store import SqliteStore


def _play(folder, turns):
    box = Simulator(
        UserFiles(), lambda post: SqliteStore(folder, post), lambda _: None, Setup("watndat", 6)
    )
    for _ in range(turns):
        box.press("big")
        box.wait(1)
        box.press("big")
        box.choose(box.screen.choices[0].id)
        box.wait(2)
        if box.screen.choices:
            box.choose("continue")
            box.wait(2)
    return box


def at_turn(folder, turn):
    """A game of Wat'n dat with six players, about to start this turn."""
    box = _play(folder, turn - 1)
    assert sum(box.state()["chips"]) == 3 * (turn - 1)
    box.close()
    return folder


def with_games(folder, count):
    """So many finished games of nine turns, and none on the table."""
    box = _play(folder, 9)
    box.press("menu")
    box.choose("finish")
    box.choose("yes")
    box.close()
    store = SqliteStore(folder, lambda _: None)
    for number in range(2, count + 1):
        store.save(replace(store.saved.progress, number=number, cursor=0, length=0), {})
    store.clear_table()
    assert store.flush(120)
    store.close()
    return folder


def ask_who(program):
    """From `ready` to "who guessed it?", and the seat of a guesser."""
    program.press("big")
    time.sleep(0.6)
    return program.press("big")["choices"][0].removeprefix("seat-")

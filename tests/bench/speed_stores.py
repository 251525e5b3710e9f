"""State folders for the benchmark, filled through the real game and the real store."""

import time

from msgspec.structs import replace

from pi_app.api import DECKS
from pi_app.commands.simulate.simulator import Simulator
from pi_app.files.user_files import UserFiles
from pi_app.model.records import Setup
from pi_app.storage.store import SqliteStore

_WORDS, _WOMBAT = Setup("watndat", 6, {"words": DECKS[0]}), Setup("wombat", 6)
# The game, and the answers that lead to each kind of moment. The last one sets it off.
MOMENTS = {
    "guess": (_WORDS, "seat-3"),
    "miss": (_WORDS, "nobody"),
    "towers": (_WOMBAT, "towers-2"),
    "vote": (_WOMBAT, "towers-2", "skip", "seat-1"),
    "win": (_WOMBAT, "towers-3", "skip", "nobody", "towers-3"),
}


def _start(folder, setup):
    return Simulator(UserFiles(), lambda post: SqliteStore(folder, post), lambda _: None, setup)


def _play(folder, turns):
    box = _start(folder, Setup("watndat", 6))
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


def before_moment(folder, kind):
    """A game that waits for one answer, which is returned."""
    setup, *answers = MOMENTS[kind]
    box = _start(folder, setup)
    if setup is _WORDS:
        box.hold("big", 2)
        box.wait(2)
    for count, answer in enumerate(answers, 1):
        presses = 0
        while answer not in [choice.id for choice in box.screen.choices]:
            assert (presses := presses + 1) < 20, f"{answer} never came on offer"
            box.press("big")
            box.wait(20)
        if count < len(answers):
            box.choose(answer)
            box.wait(5)
    box.close()
    return answer


def ask_who(program):
    """From `ready` to "who guessed it?", and the seat of a guesser."""
    program.press("big")
    time.sleep(0.6)
    return program.press("big")["choices"][0].removeprefix("seat-")

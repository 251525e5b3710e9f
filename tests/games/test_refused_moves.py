"""The screens never offer these, and the rules refuse them all the same."""

import pytest
from msgspec.structs import replace

from pi_app.games import watn_dat, wombat
from pi_app.model.countdown import Countdown
from pi_app.model.game import Move
from pi_app.model.records import Setup


@pytest.mark.parametrize(
    ("game", "players", "phase", "verb", "n"),
    [
        (watn_dat.GAME, 4, "who", "seat", 1),
        (watn_dat.GAME, 4, "who", "seat", 5),
        (watn_dat.GAME, 4, "running", "seat", 3),
        (watn_dat.GAME, 4, "running", "join", 5),
        (watn_dat.GAME, 4, "ready", "join", 2),
        (watn_dat.GAME, 8, "ready", "join", 9),
        (watn_dat.GAME, 3, "ready", "leave", 1),
        (watn_dat.GAME, 4, "ready", "leave", 5),
        (wombat.GAME, 4, "towers", "towers", 4),
        (wombat.GAME, 4, "building", "big", 0),
        (wombat.GAME, 4, "final-vote", "seat", 5),
        (wombat.GAME, 4, "ready", "my-role", 1),
        (wombat.GAME, 4, "over", "seat", 1),
    ],
)
def test_an_illegal_move_is_refused(game, players, phase, verb, n):
    state = game.begin(Setup(game.id, players), 0).state
    state = replace(state, phase=phase, clock=Countdown(60_000, 1000))
    assert game.step(state, Move(verb, 0, 60, n)) is None

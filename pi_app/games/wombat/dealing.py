"""The box deals the roles: each player looks in turn while the others keep their eyes shut.

No step here looks at a role, so neither a sound nor a pause can give one away.
"""

from pi_app.api import replace, Countdown, OVER, Move, Outcome, ticked, Cue

from . import announce
from .roles import deal
from .state import DEAL, EYES_SHUT, FINAL_VOTE, PRACTICE, READY, ROLE, State

SETTLE_DOWN = 5
BETWEEN = 3
# The advanced roles take longer to read, so everybody gets longer.
LOOK, LOOK_ADVANCED = 8, 12


def dealt(state: State, *first: Cue) -> Outcome[State]:
    """Everybody has a role, from a card or from the box."""
    ready = replace(state, phase=READY, clock=None, looking=0)
    return Outcome(ready, (*first, *announce.dealt(state)))


def call_for_quiet(state: State, move: Move) -> Outcome[State]:
    """Also after a pause, when eyes are open again and the same player has yet to look."""
    return _eyes_shut(state, move, max(1, state.looking), SETTLE_DOWN, announce.ALL_CLOSE)


def _eyes_shut(state: State, move: Move, looking: int, seconds: int, cue: Cue) -> Outcome[State]:
    clock = Countdown.start(seconds, move.now)
    shut = replace(state, phase=EYES_SHUT, clock=clock, paused=False, looking=looking)
    return Outcome(shut, (cue,))


def beat_with_eyes_shut(state: State, move: Move) -> Outcome[State]:
    state, left = ticked(state, move.now)
    if left:
        return Outcome(state)
    if state.looking > state.players:
        return dealt(state, announce.ALL_OPEN)
    clock = Countdown.start(LOOK_ADVANCED if state.advanced else LOOK, move.now)
    return Outcome(replace(state, phase=ROLE, clock=clock), announce.look(state.looking))


def beat_while_looking(state: State, move: Move) -> Outcome[State]:
    state, left = ticked(state, move.now)
    if left:
        return Outcome(state)
    return _eyes_shut(state, move, state.looking + 1, BETWEEN, announce.CLOSE_AGAIN)


def reopened(earlier: State, later: State) -> State:
    """Undo cannot make the table forget the roles, so going back to the deal deals new ones."""
    state = replace(earlier, revealed_seed=max(earlier.last_revealed, later.last_revealed))
    if state.phase == FINAL_VOTE:
        # The fingers have pointed, and only the verdict is open.
        state = replace(state, clock=None, paused=False)
    if state.phase == OVER or state.seed > state.revealed_seed:
        return state
    if state.phase not in (DEAL, PRACTICE):
        return replace(state, roles_are_out=True)
    seed = state.revealed_seed + 1
    roles = state.roles and deal(state.players, state.advanced, seed)
    return replace(state, seed=seed, roles=roles, roles_are_out=False)

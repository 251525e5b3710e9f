"""The box deals the roles: each player looks in turn while the others keep their eyes shut.

No step here looks at a role, so neither a sound nor a pause can give one away.
"""

from pi_app.api import replace, Countdown, OVER, Move, Outcome, ticked, Cue, Phrase

from . import announce
from .roles import deal
from .state import DEAL, EYES_SHUT, FINAL_VOTE, PRACTICE, READY, ROLE, State

SETTLE_DOWN = 5
BETWEEN = 3
# The advanced roles take longer to read, so everybody gets longer.
LOOK, LOOK_ADVANCED = 8, 12
# For a table that knows the deal, and needs only a glance.
QUICK_LOOK, QUICK_BETWEEN = 5, 2

_LOOKED_AGAIN = "wombat.undo.my_role"


def topic(advanced: bool) -> str:
    return "advanced-deal" if advanced else "deal"


def dealt(state: State, *first: Cue) -> Outcome[State]:
    """Moves on once everybody has a role, from a card or from the box."""
    ready = replace(state, phase=state.back_to or READY, clock=None, looking=0, back_to="")
    if state.back_to:
        return Outcome(ready, first, cancels=_LOOKED_AGAIN)
    learnt = topic(state.advanced) if state.roles else ""
    return Outcome(ready, (*first, *announce.dealt(state)), learnt=learnt)


def look_again(state: State, move: Move) -> Outcome[State] | None:
    if not 0 < move.seat <= len(state.roles):
        return None
    called = call_for_quiet(replace(state, back_to=state.phase, looking=move.seat), move)
    return replace(called, decision=Phrase(_LOOKED_AGAIN))


def call_for_quiet(state: State, move: Move) -> Outcome[State]:
    """Asks everybody to close their eyes.

    This also follows a pause, when eyes are open again and the same player has yet to look.
    """
    return _eyes_shut(state, move, max(1, state.looking), SETTLE_DOWN, announce.ALL_CLOSE)


def _eyes_shut(state: State, move: Move, looking: int, seconds: int, cue: Cue) -> Outcome[State]:
    clock = Countdown.start(seconds, move.now)
    shut = replace(state, phase=EYES_SHUT, clock=clock, paused=False, looking=looking)
    return Outcome(shut, (*announce.BED, cue))


def beat_with_eyes_shut(state: State, move: Move) -> Outcome[State]:
    state, left = ticked(state, move.now)
    if left:
        return Outcome(state, announce.BED)
    if state.looking > state.players:
        return dealt(state, announce.ALL_OPEN)
    quick = state.knows_deal and not state.back_to
    clock = Countdown.start(
        QUICK_LOOK if quick else LOOK_ADVANCED if state.advanced else LOOK, move.now
    )
    return Outcome(replace(state, phase=ROLE, clock=clock), announce.look(state.looking))


def beat_while_looking(state: State, move: Move) -> Outcome[State]:
    state, left = ticked(state, move.now)
    if left:
        return Outcome(state, announce.BED)
    next_up = (state.players if state.back_to else state.looking) + 1
    gap = QUICK_BETWEEN if state.knows_deal else BETWEEN
    return _eyes_shut(state, move, next_up, gap, announce.CLOSE_AGAIN)


def reopened(earlier: State, later: State) -> State:
    """Undo cannot make the table forget the roles, so going back to the deal deals new ones."""
    state = replace(earlier, revealed_seed=max(earlier.last_revealed, later.last_revealed))
    if state.phase == FINAL_VOTE:
        # The players have pointed already, so the count is not repeated.
        state = replace(state, clock=None, paused=False)
    if state.phase == OVER or state.seed > state.revealed_seed:
        return state
    if state.phase not in (DEAL, PRACTICE):
        return replace(state, roles_are_out=True)
    seed = state.revealed_seed + 1
    roles = state.roles and deal(state.players, state.advanced, seed)
    return replace(state, seed=seed, roles=roles, roles_are_out=False)

"""The four kinds of turn: ready, running, a question about the points, and on to the next side."""

from functools import partial
from random import Random

from pi_app.api import replace, Countdown, OVER, Handler, HouseRules, Move, Outcome, in_phases
from pi_app.api import Phrase, Setup, Turn, ticked

from . import announce
from .options import as_set_up
from .state import BOMB, COUNT, GUESS, READY, ROUND_END, RUNNING, TALLY, TIME_UP, WHO, State

_STOPPED = "house.undo.stop"
# The score's board has room for four digits.
MOST_POINTS = 9999
# The option by which a rematch is told which side begins.
OPENER = "opener"


def begin(
    rules: HouseRules, setup: Setup, seed: int, deck: str, *, all_may_guess: bool
) -> Outcome[State]:
    rules = replace(as_set_up(rules, setup.options), words=(), lesson="")
    teams = (setup.teams or ((),) * setup.players) if rules.in_teams else ()
    opener = int(setup.options.get(OPENER, 1))
    state = State(
        phase=READY,
        rules=rules,
        banked=(0,) * setup.players,
        teams=teams,
        seed=seed,
        opener=opener,
        side=opener,
        all_may_guess=all_may_guess,
        deck=deck,
    )
    return Outcome(state, announce.opening(state))


def _start(state: State, move: Move) -> Outcome[State]:
    # The seed includes the time, so that a turn started again after undo gets a new random length.
    seconds = Random(f"{state.seed} {state.turns} {move.now}").randint(*state.rules.seconds)
    clock = Countdown.start(seconds, move.now) if seconds else None
    running = replace(state, phase=RUNNING, clock=clock, gained=())
    # A secret word is drawn by the first look at it, which may come after the start.
    deck = "" if state.word or state.hides_word else state.deck
    return Outcome(running, announce.started(state), Phrase("house.undo.start"), draw=deck)


def _take_word(state: State, move: Move) -> Outcome[State]:
    return Outcome(replace(state, word=move.text, word_is_out=False))


def _beat(state: State, move: Move) -> Outcome[State]:
    state, left = ticked(state, move.now)
    if not left:
        return Outcome(_halted(state, TIME_UP, move), announce.time_up(state))
    return Outcome(state, announce.second(state.clock, left, hidden=state.clock_is_hidden))


def _halted(state: State, phase: str, move: Move) -> State:
    return replace(state, phase=phase, clock=state.clock and state.clock.stopped(move.now), key="")


def _stop(phase: str, state: State, move: Move) -> Outcome[State]:
    return Outcome(_halted(state, phase, move), announce.STOPPED, Phrase(_STOPPED))


def _unpause(state: State, move: Move) -> Outcome[State] | None:
    return _new_word(state, move) if state.word_is_out else None


def _resume(state: State, move: Move) -> Outcome[State]:
    if state.word_is_out:
        return _new_word(state, move)
    going = replace(state, phase=RUNNING, clock=state.clock and state.clock.run_from(move.now))
    return Outcome(going, announce.STARTED, Phrase("undo_step"), cancels=_STOPPED)


def _with_points(state: State, side: int, points: int) -> State:
    had = state.scores[side - 1]
    points = min(max(had + points, -MOST_POINTS), MOST_POINTS) - had
    return replace(
        state, gained=tuple(state.gain(s) + (points if s == side else 0) for s in state.sides)
    )


def _count(what: str, state: State, _move: Move) -> Outcome[State]:
    """Counts a word. `hold` turns the `got` that a lone button has just counted into a pass."""
    got, passed = state.rules.got, state.rules.passed
    points = {"got": got, "pass": passed, "foul": state.rules.foul, "hold": passed - got}[what]
    deck = "" if what == "hold" else state.deck
    return Outcome(_with_points(state, state.side, points), announce.COUNTED[what], draw=deck)


def _enter(sign: int, state: State, move: Move) -> Outcome[State]:
    state = _with_points(state, state.side, sign * state.step * (move.n or 1))
    return Outcome(replace(state, key=f"{move.verb}-{move.n}" if move.n else move.verb))


def _next(state: State, _move: Move) -> Outcome[State]:
    turn = Turn(state.round, "scored", seat=state.side, count=state.gain(state.side))
    if state.rules.kind == COUNT or state.side == state.sides[-1]:
        return _end_turn(state, turn)
    entered = replace(state, side=state.side + 1, key="")
    return Outcome(entered, decision=Phrase("house.undo.result"), turn=turn)


def _give(outcome: str, state: State, move: Move) -> Outcome[State] | None:
    if move.seat not in state.may_score:
        return None
    turn = Turn(state.round, outcome, seat=move.seat, count=state.rules.got, word=state.word)
    return _end_turn(_with_points(state, move.seat, state.rules.got), turn)


def _no_points(outcome: str, state: State, _move: Move) -> Outcome[State]:
    word = state.word if state.rules.kind == GUESS and state.in_a_turn else ""
    return _end_turn(replace(state, gained=()), Turn(state.round, outcome, word=word))


def _end_turn(before: State, turn: Turn) -> Outcome[State]:
    turns = before.turns + 1
    side = (before.opener - 1 + turns) % before.turns_in_round + 1
    state = replace(_banked(before, READY), turns=turns, side=side)
    if state.turns_left == 0:
        state = replace(state, phase=OVER)
    elif state.between_rounds:
        state = _next_round(state) if state.rules.end else replace(state, phase=ROUND_END)
    played = turn.outcome != "skipped"
    won = not state.rules.fewest_wins and any(points > 0 for points in state.gained)
    return Outcome(
        state,
        announce.result(turn, before, state, won),
        Phrase("house.undo.result"),
        turn=turn,
        result=played,
        moment="guess" if won else "miss" if played else "",
    )


def _banked(state: State, phase: str) -> State:
    return replace(_without_word(state), phase=phase, banked=state.scores, clock=None, key="")


def _without_word(state: State) -> State:
    return replace(state, word="", word_is_out=False)


def _next_round(state: State) -> State:
    return replace(state, phase=READY, round=state.round + 1)


def _continue(state: State, _move: Move) -> Outcome[State]:
    state = _next_round(state)
    return Outcome(state, announce.what_next(state), Phrase("undo_step"))


def _finish(state: State, _move: Move) -> Outcome[State]:
    points = state.gain(state.side) if state.in_a_turn else 0
    turn = Turn(state.round, "scored", seat=state.side, count=points) if points else None
    # The word is not revealed, so it can still be played if this is undone.
    state = replace(state, phase=OVER, banked=state.scores, gained=(), clock=None, key="")
    return Outcome(state, announce.what_next(state), Phrase("undo_finish"), turn=turn)


def _new_word(state: State, _move: Move) -> Outcome[State]:
    ready = replace(_without_word(state), phase=READY, clock=None)
    return Outcome(ready, announce.new_word(state, ready), Phrase("undo_step"))


def _fix_score(state: State, move: Move) -> Outcome[State]:
    banked = (*state.banked[: move.n], move.score, *state.banked[move.n + 1 :])
    state = replace(state, banked=banked, gained=())
    turn = Turn(state.round, "fixed", seat=move.n + 1, count=move.score)
    return Outcome(state, announce.fixed(state), Phrase("undo_fix"), turn=turn)


def reopened(earlier: State, later: State) -> State:
    """Undo cannot make the table forget a word, so one stays secret only if it still was."""
    same_word = (earlier.word, earlier.turns) == (later.word, later.turns)
    if not earlier.word or (earlier.hides_word and same_word and not later.word_is_out):
        return earlier
    if earlier.phase == READY:
        return _without_word(earlier)
    return replace(earlier, word_is_out=earlier.hides_word)


_ANY_KIND: dict[tuple[str, str], Handler[State]] = {
    (READY, "big"): _start,
    (RUNNING, "beat"): _beat,
    (ROUND_END, "continue"): _continue,
    (ROUND_END, "finish"): _finish,
    **in_phases((READY, RUNNING), "word", _take_word),
    **in_phases((READY, RUNNING), "skip-turn", partial(_no_points, "skipped")),
    **in_phases((READY, RUNNING, WHO, TIME_UP, ROUND_END), "finish-game", _finish),
    **in_phases((READY, ROUND_END, OVER), "fix-score", _fix_score),
}
_ONE_WORD = in_phases((READY, RUNNING), "new-word", _new_word)
_ENTERING: dict[tuple[str, str], Handler[State]] = {
    (TIME_UP, "plus"): partial(_enter, 1),
    (TIME_UP, "minus"): partial(_enter, -1),
    (TIME_UP, "next"): _next,
}
MOVES: dict[str, dict[tuple[str, str], Handler[State]]] = {
    COUNT: {
        **_ANY_KIND,
        **_ENTERING,
        (RUNNING, "big"): partial(_count, "got"),
        (RUNNING, "right"): partial(_count, "pass"),
        (RUNNING, "left"): partial(_count, "foul"),
        (RUNNING, "hold"): partial(_count, "hold"),
    },
    GUESS: {
        **_ANY_KIND,
        **_ONE_WORD,
        (RUNNING, "big"): partial(_stop, WHO),
        (RUNNING, "unpause"): _unpause,
        (WHO, "resume"): _resume,
        **in_phases((WHO, TIME_UP), "seat", partial(_give, "guessed")),
        **in_phases((WHO, TIME_UP), "nobody", partial(_no_points, "nobody")),
    },
    BOMB: {
        **_ANY_KIND,
        **_ONE_WORD,
        (TIME_UP, "seat"): partial(_give, "held"),
        (TIME_UP, "nobody"): partial(_no_points, "nobody"),
    },
    TALLY: {**_ANY_KIND, **_ONE_WORD, **_ENTERING, (RUNNING, "big"): partial(_stop, TIME_UP)},
}

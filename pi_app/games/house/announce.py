"""What is heard in a house game. A team is called by its number, and a player by name."""

from pi_app.api import OVER, SECOND, CallOut, Countdown, Cue, Phrase, Play, Ring, Say, Turn
from pi_app.api import remark, replace, say

from .state import BOMB, COUNT, GUESS, READY, TALLY, State

Cues = tuple[Cue, ...]

_TICKS = 10
_CALL_OUTS = (60, 30)
_PLACES = 3
# These numbers are rendered ahead, and any other when it is needed.
NUMBERS = {
    "house.points": range(41),
    "house.minus": range(1, 11),
    **{
        f"house.team.{key}": range(1, 9)
        for key in ("turn", "name", "guessed", "held", "enter", "wins")
    },
}

STARTED = (Play("start"),)
STOPPED = (Play("stop"),)
COUNTED = {
    "got": (Play("score"),),
    "pass": (Play("flip"),),
    "hold": (Play("flip"),),
    "foul": (Play("miss"),),
}
TIME_IS_UP = (Ring("bell", Phrase("time_up")),)


def about(state: State, key: str, side: int) -> Say:
    return say(f"house.team.{key}", n=side) if state.teams else say(f"house.{key}", side)


def _points(points: int) -> Say:
    return say("house.minus", n=-points) if points < 0 else say("house.points", n=points)


def opening(state: State) -> Cues:
    look = (remark("house.look"),) if state.hides_word else ()
    return *what_next(state), *look, remark(f"house.how.{state.rules.kind}")


def started(state: State) -> Cues:
    return (*STARTED, say("house.look")) if state.hides_word and not state.word else STARTED


def new_word(before: State, state: State) -> Cues:
    why = (say("house.word_is_out"),) if before.word_is_out else ()
    return *why, *what_next(state)


def second(clock: Countdown | None, left: int, hidden: bool = False) -> Cues:
    """A hidden clock sounds the same from its first second to its last."""
    if hidden:
        return (Play("tick"),)
    if clock and left in _CALL_OUTS and clock.total >= 2 * left * SECOND:
        return CallOut(Play("half")), CallOut(say("seconds_left", n=left))
    return (CallOut(Play("tick")),) if left <= _TICKS else ()


def time_up(state: State) -> Cues:
    return (Ring("siren", Phrase("house.bang")),) if state.rules.kind == BOMB else TIME_IS_UP


def result(turn: Turn, before: State, state: State, won: bool) -> Cues:
    cues: list[Cue] = [Play("score" if won else "miss")]
    if turn.word and state.rules.kind == GUESS:
        cues.append(Say(Phrase("word", text=turn.word), within=2 * SECOND))
    if not turn.seat:
        cues.append(say("house.nobody"))
    elif state.rules.kind == COUNT:
        cues.append(_points(turn.count or 0))
    elif state.rules.kind != TALLY:
        cues.append(about(state, turn.outcome, turn.seat))
    if state.phase != OVER and state.target_is_reached and not before.target_is_reached:
        cues.append(say("house.last_round"))
    if state.phase == OVER or not state.between_rounds:
        return *cues, *what_next(state)
    # Whose turn it is comes first, since a press cuts the rest off.
    return *cues, *what_next(state), *(replace(it, chatty=True) for it in standings(state, _PLACES))


def what_next(state: State) -> tuple[Play | Say, ...]:
    if state.phase == READY:
        return (about(state, "turn", state.side) if state.turn_of else say("house.everybody"),)
    if state.phase != OVER:
        return ()
    if not state.winners:
        return (say("house.no_winner"),)
    first, *more = state.winners
    if not more:
        return Play("win"), about(state, "wins", first), _points(state.scores[first - 1])
    return Play("win"), say("house.tie"), *standings(state, 1)


def standings(state: State, places: int | None = None) -> tuple[Say, ...]:
    """The best first, and equals together. Those with no points are named only if they lead."""
    cues: list[Say] = []
    best, *rest = sorted(set(state.scores), reverse=not state.rules.fewest_wins)
    for points in [best, *filter(None, rest)][:places]:
        sides = (side for side, own in enumerate(state.scores, 1) if own == points)
        cues += [about(state, "name", s) if state.teams else say("name", s) for s in sides]
        cues.append(_points(points))
    return tuple(cues)


def fixed(state: State) -> Cues:
    return say("fixed"), *(what_next(state) if state.phase == OVER else ())

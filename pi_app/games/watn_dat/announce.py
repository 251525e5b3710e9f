"""What is heard in Wat'n dat."""

from pi_app.api import OVER, Turn, CallOut, Cue, Play, Ring, say, Phrase

from .state import READY, State

Cues = tuple[Cue, ...]

CALL_OUT = 30
TICKS = 10
SPOKEN_CHIPS = range(1, 100)
NUMBERS = {"watndat.chips": SPOKEN_CHIPS}

STARTED = (Play("start"),)
STOPPED = (Play("stop"), say("watndat.who"))
NO_WORD_YET = (say("watndat.how_to_peek"),)
TIME_IS_UP = (Ring("bell", Phrase("watndat.time_up")),)


def opening(state: State) -> Cues:
    return _pair(state), say("watndat.how_to_peek" if state.deck else "watndat.how_to_start")


def second(left: int) -> Cues:
    if left == CALL_OUT:
        return CallOut(Play("half")), CallOut(say("seconds_left", n=left))
    return (CallOut(Play("tick")),) if left <= TICKS else ()


def result(turn: Turn, state: State) -> Cues:
    sound = Play("score" if turn.seat else "miss")
    return sound, say(f"watndat.{turn.outcome}", turn.seat or 0), *what_next(state)


def word_is_out(state: State) -> Cues:
    return say("watndat.word_is_out"), *what_next(state)


def fixed(state: State) -> Cues:
    return say("fixed"), *(what_next(state) if state.phase == OVER else ())


def reseated(turn: Turn, before: State, state: State) -> Cues:
    news = what_next(state) if before.phase == READY else ()
    return say(f"watndat.{turn.outcome}", turn.seat or 0), *news


def what_next(state: State) -> Cues:
    """On arriving between turns or at the end."""
    if state.phase == READY:
        return (_pair(state), *([say("watndat.look_away")] if state.deck else []))
    leader, *level = state.leaders
    chips = max(state.chips)
    total = [say("watndat.chips", n=chips)] if chips in SPOKEN_CHIPS else []
    if state.phase == OVER and not state.winners:
        return Play("miss"), say("watndat.no_winner")
    if state.phase == OVER:
        names = [say("watndat.winner_name", seat) for seat in state.winners]
        wins = [say("watndat.joint_winners"), *names] if level else [say("watndat.wins", leader)]
        return Play("win"), *wins, *total
    lead = say("watndat.tie") if level else say("watndat.leads", leader)
    return say("watndat.round_end"), lead, *total


def _pair(state: State) -> Cue:
    return say("watndat.pair", *sorted(state.pair))

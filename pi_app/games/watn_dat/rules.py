"""The rules of Wat'n dat: ready, running, then who or time-up, and on to the next pair."""

from functools import partial

from msgspec.structs import replace

from pi_app.core.countdown import Countdown
from pi_app.core.cues import CallOut, Cue, Play, Ring, say
from pi_app.core.game import OVER, Handler, Move, Outcome, in_phases, ticked
from pi_app.core.phrases import Phrase
from pi_app.core.records import Setup, Turn
from pi_app.games.watn_dat.pairings import full_pass, pass_with_newcomer, rest_of_pass
from pi_app.games.watn_dat.state import FEWEST, MOST, State

CALL_OUT = 30
TICKS = 10
# Three or four players play at least this many passes.
SMALL_TABLE, SMALL_TABLE_PASSES = 4, 3
SPOKEN_CHIPS = range(1, 100)

_STOPPED = "watndat.undo.stop"


def begin(setup: Setup) -> Outcome[State]:
    present = tuple(seat for seat in range(1, setup.players + 1) if seat not in setup.away)
    deck = setup.options.get("words", "cards")
    state = State(
        phase="ready",
        chips=(0,) * setup.players,
        present=present,
        plan=full_pass(present),
        deck="" if deck == "cards" else deck,
    )
    how = "watndat.how_to_peek" if state.deck else "watndat.how_to_start"
    return Outcome(state, (_pair_is_up(state), say(how)))


def _pair_is_up(state: State) -> Cue:
    return say("watndat.pair", *sorted(state.pair))


def _announce(state: State) -> tuple[Cue, ...]:
    """What the host says on arriving between turns or at the end."""
    if state.phase == "ready":
        return (_pair_is_up(state), *([say("watndat.look_away")] if state.deck else []))
    leader, *level = state.leaders
    chips = max(state.chips)
    total = [say("watndat.chips", n=chips)] if chips in SPOKEN_CHIPS else []
    if state.phase == OVER and not state.winners:
        return (Play("miss"), say("watndat.no_winner"))
    if state.phase == OVER:
        names = [say("watndat.winner_name", seat) for seat in state.leaders]
        wins = [say("watndat.joint_winners"), *names] if level else [say("watndat.wins", leader)]
        return (Play("win"), *wins, *total)
    lead = say("watndat.tie") if level else say("watndat.leads", leader)
    return (say("watndat.round_end"), lead, *total)


def _start(state: State, move: Move) -> Outcome[State]:
    if state.deck and not state.word:
        return Outcome(state, (say("watndat.how_to_peek"),))
    clock = Countdown.start(move.seconds, move.now)
    running = replace(state, phase="running", clock=clock, last=None, gained=())
    return Outcome(running, (Play("start"),), Phrase("watndat.undo.start"))


def _beat(state: State, move: Move) -> Outcome[State]:
    state, left = ticked(state, move.now)
    if left == 0:
        alarm = Ring("bell", Phrase("watndat.time_up"))
        return Outcome(_stopped(state, "time-up", move), (alarm,))
    if left == CALL_OUT:
        return Outcome(state, (CallOut(Play("half")), CallOut(say("seconds_left", n=left))))
    return Outcome(state, (CallOut(Play("tick")),) if left <= TICKS else ())


def _stopped(state: State, phase: str, move: Move) -> State:
    return replace(state, phase=phase, clock=state.clock and state.clock.stopped(move.now))


def _stop(state: State, move: Move) -> Outcome[State]:
    cues = (Play("stop"), say("watndat.who"))
    return Outcome(_stopped(state, "who", move), cues, Phrase(_STOPPED))


def _unpause(state: State, move: Move) -> Outcome[State]:
    if state.word_is_out:
        # Undo has led back to a word that all have seen, so there is nothing left to guess.
        ready = _between_turns(state)
        cues = (say("watndat.word_is_out"), *_announce(ready))
        return Outcome(ready, cues, Phrase("watndat.undo.new_word"))
    return Outcome(ticked(state, move.now)[0], (Play("start"),))


def _resume(state: State, move: Move) -> Outcome[State]:
    going = _unpause(replace(state, phase="running"), move)
    if going.decision:
        return going
    return replace(going, decision=Phrase("watndat.undo.resume"), cancels=_STOPPED)


def _award(state: State, move: Move) -> Outcome[State] | None:
    guesser = move.n
    if guesser not in state.guessers or state.clock is None:
        return None
    won = dict.fromkeys(state.pair, 1) | {guesser: 2 if len(state.present) == FEWEST else 1}
    gained = tuple(won.get(seat, 0) for seat in state.seats)
    chips = tuple(had + new for had, new in zip(state.chips, gained, strict=True))
    took = state.clock.total - state.clock.left
    turn = Turn(state.round, "guessed", state.pair, guesser, took, word=state.word)
    cues = (Play("score"), say("watndat.guessed", guesser))
    return _next_pair(replace(state, chips=chips), turn, cues, gained)


def _no_chips(outcome: str, state: State, _move: Move) -> Outcome[State]:
    turn = Turn(state.round, outcome, state.pair, word=state.word)
    return _next_pair(state, turn, (Play("miss"), say(f"watndat.{outcome}")))


def _next_pair(
    state: State, turn: Turn, cues: tuple[Cue, ...], gained: tuple[int, ...] = ()
) -> Outcome[State]:
    (pair, *this_round), *later = state.plan
    rest = (tuple(this_round), *later) if this_round else tuple(later)
    state = replace(
        _between_turns(state),
        plan=rest or full_pass(state.present),
        played=(*state.played, pair) if rest else (),
        turn=state.turn + 1,
        last=turn,
        gained=gained,
    )
    if not this_round:
        state = _end_round(state)
    decision = Phrase(f"watndat.undo.{turn.outcome}")
    played = turn.outcome != "skipped"
    return Outcome(state, cues + _announce(state), decision, turn=turn, result=played)


def _end_round(state: State) -> State:
    small = len(state.present) <= SMALL_TABLE and not state.was_large
    too_early = small and state.round < SMALL_TABLE_PASSES
    return _next_round(state) if too_early else replace(state, phase="round-end")


def _between_turns(state: State, phase: str = "ready") -> State:
    return replace(state, phase=phase, clock=None, paused=False, word="", word_is_out=False)


def _next_round(state: State) -> State:
    return replace(state, phase="ready", round=state.round + 1, turn=1)


def _continue(state: State, _move: Move) -> Outcome[State]:
    state = _next_round(state)
    return Outcome(state, _announce(state), Phrase("watndat.undo.continue"))


def _finish(state: State, _move: Move) -> Outcome[State]:
    # The word has not been shown, so it is still good if this is undone.
    state = replace(state, phase=OVER, clock=None, paused=False, gained=())
    return Outcome(state, _announce(state), Phrase("undo_finish"))


def _take_word(state: State, move: Move) -> Outcome[State]:
    return Outcome(replace(state, word=move.text))


def _fix_score(state: State, move: Move) -> Outcome[State]:
    chips = (*state.chips[: move.n], move.m, *state.chips[move.n + 1 :])
    state = replace(state, chips=chips, gained=())
    cues = (say("fixed"), *(_announce(state) if state.phase == OVER else ()))
    turn = Turn(state.round, "fixed", seat=move.n + 1, count=move.m)
    return Outcome(state, cues, Phrase("undo_fix"), turn=turn)


def _join(state: State, move: Move) -> Outcome[State] | None:
    seat, newest = move.n, len(state.chips) + 1
    if seat not in state.away and not seat == newest <= MOST:
        return None
    chips = (*state.chips, 0) if seat == newest else state.chips
    present = tuple(sorted((*state.present, seat)))
    plan = rest_of_pass(present, state.played, state.pair, seat) if state.played else ()
    played = state.played if plan else ()
    plan = plan or pass_with_newcomer(state.present, seat, first=state.last is not None)
    joined = replace(state, chips=chips, present=present, plan=plan, played=played)
    return _reseated(state, joined, "joined", seat)


def _leave(state: State, move: Move) -> Outcome[State] | None:
    """The leaver's turns are struck out, so no round gets longer."""
    if move.n not in state.present or len(state.present) == FEWEST:
        return None
    present = tuple(seat for seat in state.present if seat != move.n)
    rounds = [tuple(pair for pair in row if move.n not in pair) for row in state.plan]
    plan = tuple(filter(None, rounds)) if state.played else ()
    left = replace(
        state,
        present=present,
        plan=plan or full_pass(present),
        played=state.played if plan else (),
        was_large=state.was_large or (len(state.present) > SMALL_TABLE and state.last is not None),
    )
    if state.phase == "ready" and state.turn > 1 and not rounds[0]:
        left = _end_round(left)
    return _reseated(state, left, "left", move.n)


def _reseated(before: State, state: State, outcome: str, seat: int) -> Outcome[State]:
    # Builders who have seen the word must not end up guessing it.
    word = state.word if set(state.pair) == set(before.pair) else ""
    state = replace(state, word=word, gained=())
    news = () if before.phase == "round-end" else _announce(state)
    turn = Turn(before.round, outcome, seat=seat)
    cues = (say(f"watndat.{outcome}", seat), *news)
    return Outcome(state, cues, Phrase(f"watndat.undo.{outcome}"), turn=turn)


def reopened(earlier: State, later: State) -> State:
    """Undo cannot make the table forget a word, so one stays secret only if it still was."""
    same_turn = earlier.word == later.word and set(earlier.pair) == set(later.pair)
    if not earlier.word or (same_turn and not later.word_is_out):
        return earlier
    if earlier.phase == "ready":
        return replace(earlier, word="")
    return replace(earlier, word_is_out=True)


_IN_A_TURN = "ready running who time-up"

MOVES: dict[tuple[str, str], Handler[State]] = {
    ("ready", "big"): _start,
    ("ready", "word"): _take_word,
    ("running", "beat"): _beat,
    ("running", "big"): _stop,
    ("running", "unpause"): _unpause,
    ("who", "resume"): _resume,
    ("who", "disqualified"): partial(_no_chips, "disqualified"),
    ("round-end", "continue"): _continue,
    ("round-end", "finish"): _finish,
    **in_phases("who time-up", "seat", _award),
    **in_phases("who time-up", "nobody", partial(_no_chips, "nobody")),
    **in_phases(_IN_A_TURN, "skip-turn", partial(_no_chips, "skipped")),
    **in_phases(f"{_IN_A_TURN} round-end", "finish-game", _finish),
    **in_phases(f"{_IN_A_TURN} round-end over", "fix-score", _fix_score),
    **in_phases("ready round-end", "join", _join),
    **in_phases("ready round-end", "leave", _leave),
}

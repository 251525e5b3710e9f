"""The rules of Hand-to-Hand Wombat: build blind, count the towers, vote, and again."""

from msgspec.structs import replace

from pi_app.core.countdown import Countdown
from pi_app.core.cues import CallOut, Cue, Play, Ring, Say, count, say, shout
from pi_app.core.game import OVER, Handler, Move, Outcome, in_phases, ticked
from pi_app.core.phrases import Phrase
from pi_app.core.records import Setup, Turn
from pi_app.games.wombat import dealing, roles
from pi_app.games.wombat.state import GOAL, POINTS, State

LEAD_IN = 5
COUNT = 3
CALL_OUTS = (60, 30)
COUNTED = 10
CONFUSED_SWITCHES_AT = 2

_PRACTICE = "wombat.undo.practice"


def begin(setup: Setup, seed: int) -> Outcome[State]:
    advanced = setup.options.get("advanced") == "on"
    box_deals = setup.options.get("roles") == "on"
    state = State(
        phase="deal",
        players=setup.players,
        still_in=tuple(range(1, setup.players + 1)),
        easy=setup.options.get("easy", "on") == "on",
        advanced=advanced,
        roles=roles.deal(setup.players, advanced, seed) if box_deals else (),
        seed=seed,
    )
    how = "wombat.box_deals" if box_deals else "wombat.deal"
    return Outcome(state, (say("wombat.count_off"), say(how)))


def _start(state: State, move: Move) -> Outcome[State]:
    started = dealing.call_for_quiet(state, move) if state.roles else dealing.dealt(state)
    return replace(started, decision=Phrase("wombat.undo.deal"))


def _practise(state: State, _move: Move) -> Outcome[State]:
    return Outcome(replace(state, phase="practice"), (say("wombat.practice"),), Phrase(_PRACTICE))


def _end_practice(state: State, _move: Move) -> Outcome[State]:
    cues = (say("wombat.practice_over"),)
    return Outcome(replace(state, phase="deal"), cues, Phrase(_PRACTICE), cancels=_PRACTICE)


def _start_build(state: State, move: Move) -> Outcome[State]:
    build = Countdown.start(move.seconds, move.now).stopped(move.now)
    lead_in = _lead_in(replace(state, build=build), move)
    return replace(lead_in, decision=Phrase("wombat.undo.build"))


def _lead_in(state: State, move: Move) -> Outcome[State]:
    """Before a build, and again after each pause, since eyes are open then."""
    clock = Countdown.start(LEAD_IN, move.now)
    build = state.build or state.clock
    state = replace(state, phase="lead-in", clock=clock, build=build, paused=False)
    return Outcome(state, (shout("wombat.cover_eyes"),))


def _lead_in_beat(state: State, move: Move) -> Outcome[State]:
    state, left = ticked(state, move.now)
    if left:
        return Outcome(state, (count(left),) if left <= COUNT else ())
    building, _ = ticked(replace(state, phase="building", clock=state.build, build=None), move.now)
    return Outcome(building, (Play("start"), Say(Phrase("wombat.go"), "count")))


def _build_beat(state: State, move: Move) -> Outcome[State]:
    state, left = ticked(state, move.now)
    if left == 0:
        over = replace(state, phase="towers", clock=state.clock and state.clock.stopped(move.now))
        return Outcome(over, (Ring("siren", Phrase("wombat.time_up"), eyes_closed=True),))
    cues: tuple[Play | Say, ...] = (Play("pulse"),)
    if left <= COUNTED:
        cues = (Play("tick"), count(left))
    elif left in CALL_OUTS:
        cues = (Play("half"), say("seconds_left", n=left))
    return Outcome(state, tuple(map(CallOut, cues)))


def _record_towers(state: State, move: Move) -> Outcome[State] | None:
    if move.n not in POINTS:
        return None
    team, points = POINTS[move.n]
    good, bad = (points, 0) if team == "good" else (0, points)
    turn = Turn(state.round, "towers", count=move.n)
    state = replace(state, clock=None, towers=(*state.towers, move.n))
    state, news = _scored(state, state.good + good, state.bad + bad)
    if state.phase != OVER:
        if len(state.still_in) > 1:
            state, news = replace(state, phase="first-vote"), (*news, say("wombat.first_vote"))
        else:
            state, ready = _next_round(state)
            news += ready
    chime = () if state.phase == OVER else (Play("score"),)
    cues = (*chime, say(f"wombat.{team}_scores", n=points), *news)
    return Outcome(state, cues, Phrase("wombat.undo.towers"), turn=turn, result=True)


def _scored(state: State, good: int, bad: int) -> tuple[State, tuple[Cue, ...]]:
    # Only a corrected score can fall back below the mark, and then the switch never happened.
    switched = good == CONFUSED_SWITCHES_AT or (state.switched and good > CONFUSED_SWITCHES_AT)
    scored = replace(state, good=good, bad=bad, switched=switched)
    if max(good, bad) >= GOAL:
        return _game_over(scored)
    return scored, (say("wombat.score", n=good, m=bad), *_confused_news(state, scored))


def _confused_news(before: State, after: State) -> tuple[Cue, ...]:
    if not after.has_confused or before.switched == after.switched or after.phase == OVER:
        return ()
    return (say("wombat.confused_switch" if after.switched else "wombat.confused_back"),)


def returned(before: State, after: State) -> tuple[Cue, ...]:
    news = _confused_news(before, after)
    was_warned = before.roles_are_out and before.phase != OVER
    if after.roles_are_out and after.phase != OVER and not was_warned:
        return (*news, say("wombat.roles_known"))
    return (*news, say("wombat.new_roles")) if after.seed > before.seed else news


def _game_over(state: State) -> tuple[State, tuple[Cue, ...]]:
    """Nothing here tells a role, since the last count may yet turn out to be a slip."""
    state = replace(state, phase=OVER, clock=None, build=None, paused=False, looking=0, hidden=True)
    cues = (Play("win"), say(f"wombat.{state.winner or 'nobody'}_wins"), say("wombat.offer_reveal"))
    return state, (*cues, say("wombat.easy_is_over")) if state.outgrew_easy else cues


def _reveal(state: State, _move: Move) -> Outcome[State]:
    if state.roles:
        cues = [say("wombat.wicked_was", state.roles.index("wicked") + 1)]
    else:
        cues = [say("wombat.reveal")]
    if state.has_confused:
        cues.append(say(f"wombat.confused_{roles.team_of('confused', state.switched)}"))
    return Outcome(replace(state, hidden=False), tuple(cues))


def _next_round(state: State) -> tuple[State, tuple[Cue, ...]]:
    state = replace(
        state, phase="ready", round=state.round + 1, clock=None, build=None, paused=False
    )
    return state, (say("wombat.ready"), *dealing.easy_reminder(state))


def _count(state: State, move: Move) -> Outcome[State]:
    counting = replace(state, clock=Countdown.start(COUNT, move.now), paused=False)
    return Outcome(counting, (count(COUNT),))


def _start_count(state: State, move: Move) -> Outcome[State]:
    return replace(_count(state, move), decision=Phrase("wombat.undo.count"))


def _count_beat(state: State, move: Move) -> Outcome[State]:
    state, left = ticked(state, move.now)
    if left:
        return Outcome(state, (count(left),))
    point = (Play("point"), Say(Phrase("wombat.point"), "count"))
    if state.phase == "first-vote":
        return Outcome(replace(state, phase="discuss", clock=None), (*point, say("wombat.discuss")))
    final = replace(state, phase="final-vote", clock=None)
    cues = (*point, say("wombat.final_vote"), say("wombat.votes_needed", n=state.votes_needed))
    return Outcome(final, cues)


def _skip_to_final_vote(state: State, move: Move) -> Outcome[State]:
    counting = _count(replace(state, phase="final-vote"), move)
    return replace(counting, decision=Phrase("wombat.undo.skip_vote"))


def _vote_out(state: State, move: Move) -> Outcome[State] | None:
    if move.n not in state.still_in:
        return None
    still_in = tuple(seat for seat in state.still_in if seat != move.n)
    return _voted(replace(state, still_in=still_in), move.n, say("wombat.out", move.n))


def _vote_for_nobody(state: State, _move: Move) -> Outcome[State]:
    return _voted(state, None, say("wombat.nobody_out"))


def _voted(state: State, seat: int | None, verdict: Cue) -> Outcome[State]:
    turn = Turn(state.round, "vote", seat=seat)
    state, ready = _next_round(state)
    return Outcome(state, (verdict, *ready), Phrase("wombat.undo.vote"), turn=turn, result=True)


def _skip_build(state: State, _move: Move) -> Outcome[State]:
    turn = Turn(state.round, "skipped")
    state, ready = _next_round(state)
    return Outcome(state, (say("wombat.skipped"), *ready), Phrase("wombat.undo.skipped"), turn=turn)


def _finish(state: State, _move: Move) -> Outcome[State]:
    return Outcome(*_game_over(state), Phrase("undo_finish"))


def _fix_score(state: State, move: Move) -> Outcome[State]:
    good, bad = (move.m, state.bad) if move.n == 0 else (state.good, move.m)
    turn = Turn(state.round, "fixed-bad" if move.n else "fixed-good", count=move.m)
    state, news = _scored(state, good, bad)
    return Outcome(state, (say("fixed"), *news), Phrase("undo_fix"), turn=turn)


_BUILD = "ready lead-in building towers"
_VOTE = "first-vote discuss final-vote"

MOVES: dict[tuple[str, str], Handler[State]] = {
    ("deal", "start"): _start,
    ("deal", "practice"): _practise,
    ("practice", "big"): _end_practice,
    ("eyes-shut", "beat"): dealing.beat_with_eyes_shut,
    ("role", "beat"): dealing.beat_while_looking,
    ("ready", "big"): _start_build,
    ("lead-in", "beat"): _lead_in_beat,
    ("building", "beat"): _build_beat,
    ("towers", "towers"): _record_towers,
    ("first-vote", "count"): _start_count,
    ("first-vote", "skip"): _skip_to_final_vote,
    ("discuss", "big"): _start_count,
    ("final-vote", "seat"): _vote_out,
    ("final-vote", "nobody"): _vote_for_nobody,
    (OVER, "reveal"): _reveal,
    **in_phases("eyes-shut role", "unpause", dealing.call_for_quiet),
    **in_phases("lead-in building", "unpause", _lead_in),
    **in_phases(_VOTE, "beat", _count_beat),
    **in_phases(_VOTE, "unpause", _count),
    **in_phases(_BUILD, "skip-turn", _skip_build),
    **in_phases(f"{_BUILD} {_VOTE}", "fix-score", _fix_score),
    **in_phases(f"deal practice eyes-shut role {_BUILD} {_VOTE}", "finish-game", _finish),
}

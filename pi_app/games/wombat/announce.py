"""What is heard in Hand-to-Hand Wombat. Only `revealed` may depend on a role."""

from pi_app.api import OVER, Turn, CallOut, Cue, Play, Ring, Say, count, say, shout, Phrase

from .rulebook import COUNT, GOAL, POINTS, team_of
from .state import DISCUSS, FIRST_VOTE, State

Cues = tuple[Cue, ...]

CALL_OUTS = (60, 30)
COUNTED = 10
NUMBERS = {
    "wombat.score": range(GOAL),
    "wombat.good_scores": range(1, 3),
    "wombat.bad_scores": range(1, 3),
    "wombat.votes_needed": range(2, 5),
}

PRACTISE, PRACTICE_IS_OVER = (say("wombat.practice"),), (say("wombat.practice_over"),)
ALL_CLOSE, CLOSE_AGAIN = shout("wombat.all_close"), shout("wombat.close_again")
ALL_OPEN = shout("wombat.all_open")
COVER_EYES = (shout("wombat.cover_eyes"),)
GO = (Play("start"), Say(Phrase("wombat.go"), "count"))
TIME_IS_UP = (Ring("siren", Phrase("wombat.time_up"), eyes_closed=True),)


def opening(state: State) -> Cues:
    return say("wombat.count_off"), say("wombat.box_deals" if state.roles else "wombat.deal")


def look(seat: int) -> Cues:
    return Play("call"), Say(Phrase("wombat.look", seat), vital=True)


def dealt(state: State) -> Cues:
    return say("wombat.first_ready"), *easy_reminder(state)


def easy_reminder(state: State) -> Cues:
    return (say("wombat.easy"),) if state.easy else ()


def counted_in(left: int) -> Cues:
    return (count(left),) if left <= COUNT else ()


def second(left: int) -> Cues:
    cues: tuple[Play | Say, ...] = (Play("pulse"),)
    if left <= COUNTED:
        cues = (Play("tick"), count(left))
    elif left in CALL_OUTS:
        cues = (Play("half"), say("seconds_left", n=left))
    return tuple(map(CallOut, cues))


def towers(complete: int, before: State, state: State) -> Cues:
    team, points = POINTS[complete]
    news = (say(f"wombat.{team}_scores", n=points), *standing(before, state))
    if state.phase == OVER:
        return news
    after = (say("wombat.first_vote"),) if state.phase == FIRST_VOTE else _next_build(state)
    return Play("score"), *news, *after


def fixed(before: State, state: State) -> Cues:
    return say("fixed"), *standing(before, state)


def standing(before: State, state: State) -> Cues:
    if state.phase != OVER:
        return say("wombat.score", n=state.good, m=state.bad), *_confused(before, state)
    cues = (Play("win"), say(f"wombat.{state.winner or 'nobody'}_wins"), say("wombat.offer_reveal"))
    return (*cues, say("wombat.easy_is_over")) if state.outgrew_easy else cues


def point(state: State) -> Cues:
    now = (Play("point"), Say(Phrase("wombat.point"), "count"))
    if state.phase == DISCUSS:
        return *now, say("wombat.discuss")
    return *now, say("wombat.final_vote"), say("wombat.votes_needed", n=state.votes_needed)


def round_is_over(turn: Turn, state: State) -> Cues:
    key = "skipped" if turn.outcome == "skipped" else "out" if turn.seat else "nobody_out"
    return say(f"wombat.{key}", turn.seat or 0), *_next_build(state)


def revealed(state: State) -> Cues:
    wicked = state.roles and say("wombat.wicked_was", state.roles.index("wicked") + 1)
    confused = say(f"wombat.confused_{team_of('confused', state.switched)}")
    return wicked or say("wombat.reveal"), *[confused] * state.has_confused


def returned(before: State, after: State) -> Cues:
    news = _confused(before, after)
    was_warned = before.roles_are_out and before.phase != OVER
    if after.roles_are_out and after.phase != OVER and not was_warned:
        return *news, say("wombat.roles_known")
    return (*news, say("wombat.new_roles")) if after.seed > before.seed else news


def _next_build(state: State) -> Cues:
    return say("wombat.ready"), *easy_reminder(state)


def _confused(before: State, after: State) -> Cues:
    if not after.has_confused or before.switched == after.switched or after.phase == OVER:
        return ()
    return (say("wombat.confused_switch" if after.switched else "wombat.confused_back"),)

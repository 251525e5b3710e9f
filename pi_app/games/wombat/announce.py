"""What is heard in Hand-to-Hand Wombat. Nothing before `reveal` may depend on a role."""

from itertools import accumulate

from pi_app.api import OVER, Turn, CallOut, Cue, Play, Ring, Say, count, remark, say, shout, Phrase

from .rulebook import COUNT, GOAL, POINTS, team_of
from .state import DEAL, DISCUSS, EYES_SHUT, FIRST_VOTE, ROLE, TOWERS, State

Cues = tuple[Cue, ...]

CALL_OUTS = (60, 30)
COUNTED = 10
NUMBERS = {
    "wombat.score": range(GOAL),
    "wombat.good_scores": range(1, 3),
    "wombat.bad_scores": range(1, 3),
    "wombat.votes_needed": range(2, 5),
    "wombat.round": range(2, 8),
}
_ABOUT_EYES = ("practice", "all_close", "look", "close_again", "all_open", "cover_eyes", "time_up")
BLIND = tuple(f"wombat.{key}" for key in (*_ABOUT_EYES, "go", "point"))

PRACTISE, PRACTICE_IS_OVER = (say("wombat.practice"),), (say("wombat.practice_over"),)
ALL_CLOSE, CLOSE_AGAIN = shout("wombat.all_close"), shout("wombat.close_again")
ALL_OPEN = shout("wombat.all_open")
BED = (Play("bed"),)
SHOW_CARDS = (say("wombat.reveal"),)
COVER_EYES = (shout("wombat.cover_eyes"),)
GO = (Play("start"), Say(Phrase("wombat.go"), "count"))
TIME_IS_UP = (Ring("siren", Phrase("wombat.time_up"), eyes_closed=True),)


def opening(state: State, named: bool) -> Cues:
    count_off = [] if named or state.knows_game else [say("wombat.count_off")]
    return *count_off, say("wombat.box_deals" if state.roles else "wombat.deal")


def look(seat: int) -> Cues:
    return *BED, Play("call"), _look(seat)


def _look(seat: int) -> Say:
    return Say(Phrase("wombat.look", seat), vital=True)


def upcoming(state: State) -> tuple[Say, ...]:
    """The lines that will have no time to wait for a clip, and so are rendered first."""
    if state.roles and state.phase in (DEAL, EYES_SHUT, ROLE):
        return ALL_CLOSE, *map(_look, range(1, state.players + 1)), CLOSE_AGAIN, ALL_OPEN
    if state.phase == TOWERS:
        return tuple(say(f"wombat.{team}_scores", n=points) for team, points in POINTS.values())
    return *COVER_EYES, say("wombat.go"), say("wombat.point"), *map(count, range(1, COUNTED + 1))


def dealt(state: State) -> Cues:
    if state.knows_game:
        return (say("wombat.here_we_go"),)
    return *easy_reminder(state), say("wombat.first_ready")


def easy_reminder(state: State) -> Cues:
    return (remark("wombat.easy"),) if state.easy else ()


def _needs_reminding(state: State) -> bool:
    return not state.knows_game and state.round <= 3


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
    after = () if state.phase == FIRST_VOTE else _next_build(state)
    return Play("score"), *news, *_remark(team, before, state), *after


def _remark(team: str, before: State, state: State) -> Cues:
    """The most interesting remark about the team that has just scored, if there is any."""
    sign = 1 if team == "good" else -1
    led_by, leads_by = (sign * (it.good - it.bad) for it in (before, state))
    swings = (
        sign * (n if side == "good" else -n) for side, n in map(POINTS.__getitem__, state.towers)
    )
    remarks = (
        (min(accumulate(swings)) <= -2 and leads_by >= 0, f"{team}_comeback"),
        (state.good == state.bad == GOAL - 1, "decider"),
        (max(state.good, state.bad) == GOAL - 1 and leads_by > 0, f"{team}_match_point"),
        (led_by < 0 and leads_by == 0, "level"),
    )
    return tuple(remark(f"wombat.{key}") for holds, key in remarks if holds)[:1]


def score(state: State) -> Cues:
    if state.phase == OVER:
        return (say(f"wombat.{state.winner or 'nobody'}_wins"),)
    return (say("wombat.score", n=state.good, m=state.bad),)


def fixed(before: State, state: State) -> Cues:
    return say("fixed"), *standing(before, state)


def standing(before: State, state: State) -> Cues:
    if state.phase != OVER:
        return *score(state), *_confused(before, state)
    cues = (Play("win"), *score(state), say("wombat.offer_reveal"))
    return (*cues, say("wombat.easy_is_over")) if state.outgrew_easy else cues


def point(state: State) -> Cues:
    now = (Play("point"), Say(Phrase("wombat.point"), "count"))
    if state.phase == DISCUSS:
        reminder = [remark("wombat.then_vote")] if _needs_reminding(state) else []
        return *now, say("wombat.discuss"), *reminder
    return *now, say("wombat.votes_needed", n=state.votes_needed)


def round_is_over(turn: Turn, state: State) -> Cues:
    if turn.outcome == "skipped":
        return say("wombat.skipped"), *_next_build(state)
    verdict = say("wombat.out", turn.seat) if turn.seat else say("wombat.nobody_out")
    hush = [remark("wombat.keep_quiet")] if turn.seat and _needs_reminding(state) else []
    return Play("verdict"), verdict, *hush, *_next_build(state)


def card(state: State) -> Cues:
    """Announces the card that has just been turned over."""
    seat = state.turning_order[state.turned - 1]
    innocent = [say("wombat.innocent", seat)] if seat in state.innocents_out else []
    return Play("flip"), say(f"wombat.{state.roles[seat - 1]}_was", seat), *innocent


def answered(role: str, seat: int, state: State) -> Cues:
    told = (Play("flip"), say(f"wombat.{role}_was", seat)) if seat else ()
    innocent = (say("wombat.innocent", seat) for seat in state.innocents_out)
    return told if state.asking else (*told, *innocent, *all_known(state))


def all_known(state: State) -> Cues:
    if not state.has_confused:
        return ()
    return (say(f"wombat.confused_{team_of('confused', state.switched)}"),)


def returned(before: State, after: State) -> Cues:
    news = _confused(before, after)
    was_warned = before.roles_are_out and before.phase != OVER
    if after.roles_are_out and after.phase != OVER and not was_warned:
        return *news, say("wombat.roles_known")
    return (*news, say("wombat.new_roles")) if after.seed > before.seed else news


def _next_build(state: State) -> Cues:
    if _needs_reminding(state):
        return say("wombat.ready"), *easy_reminder(state)
    return (say("wombat.round", n=state.round),) if state.round in NUMBERS["wombat.round"] else ()


def _confused(before: State, after: State) -> Cues:
    if not after.has_confused or before.switched == after.switched or after.phase == OVER:
        return ()
    return (say("wombat.confused_switch" if after.switched else "wombat.confused_back"),)

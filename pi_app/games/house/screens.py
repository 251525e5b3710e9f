"""What each phase of a house game looks like."""

from collections.abc import Callable

from pi_app.api import replace, SECOND, OVER, Turn, Phrase, Scene, Secret, Wording, Chips, Choice
from pi_app.api import Countdown, Moment, Pair, Poster, Row, Score, Screen, Seat, Timer, Winners

from . import announce, pictures
from .state import BOMB, COUNT, GUESS, READY, ROUND_END, RUNNING, TALLY, TIME_UP, WHO, State

_FALSE_START = 5 * SECOND
_IN_SECONDS = 120 * SECOND
_MANY = 5


def scene(state: State, words: Wording) -> Scene:
    return _SCENES[state.phase](state, words)


def timer(clock: Countdown, seats: tuple[Seat, ...] = (), word: str = "") -> Timer:
    return Timer(clock, "hourglass", seats, clock.total > _IN_SECONDS, word)


def _chips(state: State, words: Wording) -> Chips:
    # A crown means little while most of the table shares it.
    clear_lead = 2 * len(state.leaders) <= len(state.sides)
    leaders = state.leaders if clear_lead else state.winners
    return Chips(
        tuple(
            Score(words.seat(side), points, state.gain(side), side in leaders)
            for side, points in enumerate(state.scores, 1)
        )
    )


def _screen(state: State, words: Wording, headline: str = "", detail: str = "") -> Screen:
    return Screen("", _status(state, words), headline, detail, board=_chips(state, words))


def _status(state: State, words: Wording) -> str:
    end, goal = state.rules.end, state.rules.goal
    if end == "target":
        key = "status.last_round" if state.target_is_reached else "status.target"
        return words(key, n=goal, m=state.round)
    count = state.turns + 1 if end == "turns" else state.round
    return words(f"status.{end or 'ask'}", n=count, m=goal)


def _members(state: State, words: Wording, side: int) -> str:
    return words.people(state.teams[side - 1]) if state.teams else ""


def _ready(state: State, words: Wording) -> Scene:
    kind, side = state.rules.kind, state.side
    if kind == TALLY:
        screen = _screen(state, words, words("ready.everybody"))
        return Scene(replace(screen, stage=Poster(pictures.cover(kind))), big=words("start"))
    after = () if state.turns_left == 1 else words.seats((side % len(state.sides) + 1,))
    advice = words(f"ready.{kind}") if state.hides_word or (state.deck and kind == COUNT) else ""
    detail = " · ".join(filter(None, (_members(state, words, side), advice)))
    screen = _screen(state, words, words("ready.begins" if kind == BOMB else "ready.turn"), detail)
    stage = Pair(words.seats((side,)), words("ready.after"), after)
    return _with_secret(Scene(replace(screen, stage=stage), big=words("start")), state, words)


def _with_secret(scene: Scene, state: State, words: Wording) -> Scene:
    if not state.hides_word:
        return scene
    # Other decks hold owners' words, which may be spelt like the box's and mean something else.
    picture = words.pictures.get(state.word) if state.deck == "easy" else None
    poster = Poster(picture, large=state.word, text=words("secret"))
    deck = "" if state.word else state.deck
    return replace(scene, arrows=words("peek"), secret=Secret(poster, (state.side,), deck))


def _running(state: State, words: Wording) -> Scene:
    kind, clock, word = state.rules.kind, state.clock, "" if state.hides_word else state.word
    if clock and not state.clock_is_hidden:
        seats = words.seats((state.side,)) if state.turn_of else ()
        screen = replace(_screen(state, words), stage=timer(clock, seats, word))
    else:
        poster = Poster(pictures.cover(kind), large=word or words(f"running.{kind}"))
        screen = replace(_screen(state, words), stage=poster)
    running = Scene(screen, big="" if kind == BOMB else words(f"big.{kind}"))
    if clock and clock.since is not None and not any(state.gained):
        until = clock.since + _FALSE_START - (clock.total - clock.left)
        running = replace(running, undo_until=until)
    if kind != COUNT:
        return _with_secret(running, state, words)
    passing = words("pass")
    return replace(running, left=words("foul"), right=passing, hold=passing, repeats=True)


def _who(state: State, words: Wording) -> Scene:
    kind, stopped = state.rules.kind, state.phase == WHO
    resume = [Choice("resume", words("resume"))] if stopped else []
    choices = (*map(words.seat_choice, state.may_score), *resume, words.choice("nobody"))
    key = "held" if kind == BOMB else "guessed" if stopped else "in_time"
    screen = replace(_screen(state, words, words(f"who.{key}")), choices=choices)
    only = choices[0].id if len(state.may_score) == 1 and not state.all_may_guess else None
    usual = {"in_time": "nobody", "guessed": f"seat-{state.side}" if state.teams else only}
    return Scene(screen, usual.get(key), seat_buttons="pick", ask=Phrase(f"house.who.{key}"))


def _time_up(state: State, words: Wording) -> Scene:
    if state.rules.kind in (GUESS, BOMB):
        return _who(state, words)
    counted, step = state.rules.kind == COUNT, state.step
    many = [] if counted else [Choice(f"plus-{_MANY}", f"+ {_MANY * step}")]
    choices = (Choice("minus", f"− {step}"), Choice("plus", f"+ {step}"), *many)
    screen = replace(
        _screen(state, words, words("count.headline" if counted else "tally.headline")),
        stage=Poster(seat=words.seat(state.side), large=str(state.gain(state.side))),
        choices=(*choices, words.choice("next")),
        arrange="tabs",
    )
    ask = announce.about(state, "enter", state.side).phrase
    return Scene(
        screen,
        state.key or ("next" if counted else "plus"),
        repeats=True,
        arrows_settle=counted,
        ask=Phrase("house.count_right") if counted else ask,
    )


def _round_end(state: State, words: Wording) -> Scene:
    scores = _chips(state, words).scores
    ranked = sorted(scores, key=lambda it: it.chips, reverse=not state.rules.fewest_wins)
    screen = Screen(
        headline=words("round_end", n=state.round),
        stage=Chips(tuple(ranked)),
        choices=(words.choice("continue"), words.choice("finish")),
    )
    return Scene(screen, "continue", ask=Phrase("house.play_on"))


def _winners(state: State, words: Wording) -> Winners:
    first, *more = state.winners
    points = words("points", n=state.scores[first - 1])
    caption = " · ".join(filter(None, ("" if more else _members(state, words, first), points)))
    return Winners(words.seats(state.winners), caption)


def _over(state: State, words: Wording) -> Scene:
    screen = Screen(
        headline=words(
            {0: "over.nobody", 1: "over.headline"}.get(len(state.winners), "over.joint")
        ),
        stage=_winners(state, words) if state.winners else Poster(pictures.cover(state.rules.kind)),
        board=_chips(state, words),
        choices=(words.choice("rematch"), words.choice("home")),
    )
    return Scene(screen, "rematch")


def moment(name: str, state: State, turn: Turn, words: Wording) -> Moment:
    kind = state.rules.kind
    if not turn.seat:
        picture = None if turn.word else pictures.cover(kind)
        return Moment(name, words("recap.nobody"), turn.word, picture)
    if kind == BOMB:
        return Moment(name, words("recap.held", turn.seat), picture=pictures.bang())
    pick = min if state.rules.fewest_wins else max
    best = pick(state.gained or (0,)) if kind == TALLY else state.gain(turn.seat)
    sides = [s for s in state.sides if state.gain(s) == best] if kind == TALLY else [turn.seat]
    headline = " + ".join(words.book.seat_name(side, words.names) for side in sides[:3])
    if len(sides) > 3:
        headline += " …"
    shown = Moment(name, headline, turn.word or words("points", n=best))
    if name == "guess" and best > 0:
        return replace(shown, seats=words.seats(tuple(sides[:3])), chips=(best,) * len(sides[:3]))
    return shown


def recap(turn: Turn, words: Wording) -> Row:
    text = words(f"recap.{turn.outcome}", turn.seat or 0)
    value = "" if turn.count is None else f"{turn.count:{'' if turn.outcome == 'fixed' else '+'}}"
    return Row(
        words("recap.round", n=turn.round), f"{turn.word}: {text}" if turn.word else text, value
    )


_SCENES: dict[str, Callable[[State, Wording], Scene]] = {
    READY: _ready,
    RUNNING: _running,
    WHO: _who,
    TIME_UP: _time_up,
    ROUND_END: _round_end,
    OVER: _over,
}

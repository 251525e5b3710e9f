"""A plain timer: choose a length, and press to start. It keeps no score."""

from pi_app.api import replace, Choice, Countdown, Game, GameState, Move, Outcome, Phrase, Picture
from pi_app.api import Poster, Result, Row, Scene, Screen, Setup, Turn, Wording, ticked

from . import announce, options, pictures, screens
from .state import READY, RUNNING, TIME_UP

LENGTH = "length"
_MINUTES = (2, 3, 4, 5, 10, 15, 20, 30, 45, 60)
_LENGTHS = (5, 10, 15, 20, 30, 45, 60, 90, *(60 * minutes for minutes in _MINUTES))
_UNDO = Phrase("undo_step")


class State(GameState, frozen=True, kw_only=True):
    seconds: int


def _to(phase: str, state: State, seconds: int = 0) -> State:
    return replace(state, phase=phase, clock=None, seconds=seconds or state.seconds)


def _start(state: State, move: Move) -> Outcome[State]:
    running = replace(state, phase=RUNNING, clock=Countdown.start(state.seconds, move.now))
    return Outcome(running, announce.STARTED, Phrase("house.undo.start"))


def _beat(state: State, move: Move) -> Outcome[State]:
    state, left = ticked(state, move.now)
    if left:
        return Outcome(state, announce.second(state.clock, left))
    return Outcome(_to(TIME_UP, state), announce.TIME_IS_UP)


class PlainTimer(Game[State]):
    id = "timer"
    family_id = "house"
    keeps_score = False
    players = range(1, 2)
    seconds = 60
    state_type = State
    moves = {
        (LENGTH, "seconds"): lambda state, move: Outcome(_to(READY, state, move.n), (), _UNDO),
        (READY, "big"): _start,
        (RUNNING, "beat"): _beat,
        (RUNNING, "big"): lambda state, _: Outcome(_to(READY, state), announce.STOPPED, _UNDO),
        (TIME_UP, "again"): lambda state, _: Outcome(_to(READY, state)),
        (READY, "left"): lambda state, _: Outcome(_to(LENGTH, state)),
        (READY, "right"): lambda state, _: Outcome(_to(LENGTH, state)),
        (TIME_UP, LENGTH): lambda state, _: Outcome(_to(LENGTH, state)),
    }

    def begin(self, setup: Setup, seed: int) -> Outcome[State]:
        last = setup.options.get("seconds", "")
        return Outcome(State(phase=LENGTH, seconds=int(last) if last.isdigit() else self.seconds))

    def scene(self, state: State, words: Wording) -> Scene:
        length, home = options.length(state.seconds, words), words.choice("home")
        if state.phase == LENGTH:
            lengths = (Choice(f"seconds-{n}", options.length(n, words)) for n in _LENGTHS)
            screen = Screen(headline=words("length"), choices=(*lengths, replace(home, apart=True)))
            return Scene(screen, f"seconds-{state.seconds}", ask=Phrase("house.length"))
        if state.phase == TIME_UP:
            choices = (words.choice("again", length), words.choice(LENGTH), home)
            return Scene(Screen(headline=words("time_up"), choices=choices), "again")
        if state.clock:
            return Scene(Screen(stage=screens.timer(state.clock)), big=words("stop"))
        screen = Screen(stage=Poster(self.cover(), large=length))
        return Scene(screen, big=words("start"), arrows=words("choice.length"))

    def own_wording(self, words: Wording) -> Wording:
        return replace(words, prefix="house.timer")

    def cover(self) -> Picture:
        return pictures.cover(pictures.TIMER)

    def next_time(self, options: dict[str, str], state: State) -> dict[str, str]:
        return {"seconds": str(state.seconds)}

    def result(self, state: State) -> Result:
        raise NotImplementedError("A timer is never over.")  # pragma: no cover

    def recap(self, turn: Turn, words: Wording) -> Row:
        raise NotImplementedError("A timer has no turns.")  # pragma: no cover

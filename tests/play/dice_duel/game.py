"""The smallest game that uses a clock, a choice and a score: first to two hits wins."""

from pi_app.api import (
    OVER,
    Countdown,
    Game,
    GameState,
    Outcome,
    Phrase,
    Play,
    Result,
    Ring,
    Row,
    Scene,
    Screen,
    Timer,
    Turn,
    Winners,
    replace,
    say,
    ticked,
)


class State(GameState, frozen=True, kw_only=True):
    hits: tuple[int, ...]

    @property
    def best(self):
        return (self.hits.index(max(self.hits)) + 1,)


def start(state, move):
    rolling = replace(state, phase="rolling", clock=Countdown.start(move.seconds, move.now))
    return Outcome(rolling, (Play("start"),), Phrase("duel.undo"))


def beat(state, move):
    state, left = ticked(state, move.now)
    if left:
        return Outcome(state)
    return Outcome(replace(state, phase="who", clock=None), (Ring("bell", Phrase("duel.stop")),))


def hit(state, move):
    hits = tuple(had + (seat == move.n) for seat, had in enumerate(state.hits, 1))
    state = replace(state, phase=OVER if max(hits) == 2 else "ready", hits=hits)
    turn = Turn(state.round, "hit", seat=move.n)
    return Outcome(state, (say("duel.hit", move.n),), Phrase("duel.undo"), turn=turn)


MOVES = {
    ("ready", "big"): start,
    ("rolling", "beat"): beat,
    ("rolling", "unpause"): beat,
    ("who", "seat"): hit,
}


class DiceDuel(Game):
    id = "duel"
    players = range(2, 4)
    seconds = 10
    state_type = State
    moves = MOVES

    def begin(self, setup, seed):
        return Outcome(State(phase="ready", hits=(0,) * setup.players))

    def scene(self, state, words):
        if state.phase == "ready":
            return Scene(Screen(headline=words("roll")), big=words("roll"))
        if state.phase == "rolling":
            return Scene(Screen(stage=Timer(state.clock, "ring")))
        if state.phase == "who":
            seats = range(1, len(state.hits) + 1)
            return Scene(Screen(choices=tuple(map(words.seat_choice, seats))))
        choices = (words.choice("rematch"), words.choice("home"))
        return Scene(Screen(stage=Winners(words.seats(state.best)), choices=choices), "rematch")

    def result(self, state):
        return Result(self.id, (), state.best, state.hits)

    def recap(self, turn, words):
        return Row("", words.seat(turn.seat).label)

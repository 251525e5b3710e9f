from pi_app import api
from pi_app.api import Choice, Move, Outcome, Phrase, Poster, Scene, Screen, Wording, replace, say

READY, THINKING, WHO = "ready", "thinking", "who"
GOAL = 2


class State(api.GameState, frozen=True, kw_only=True):
    points: tuple[int, ...]
    deck: str
    word: str = ""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, points in enumerate(self.points, 1) if points == GOAL)


def start(state: State, move: Move) -> Outcome[State]:
    state = replace(state, phase=THINKING, clock=api.Countdown.start(move.seconds, move.now))
    return Outcome(state, (api.Play("start"),), Phrase("rhymes.undo"), draw=state.deck)


def take_word(state: State, move: Move) -> Outcome[State]:
    return Outcome(replace(state, word=move.text))


def beat(state: State, move: Move) -> Outcome[State]:
    state, seconds_left = api.ticked(state, move.now)
    if seconds_left:
        return Outcome(state)
    return Outcome(replace(state, phase=WHO, clock=None), (api.Ring("bell", Phrase("time_up")),))


def award(state: State, move: Move) -> Outcome[State]:
    points = tuple(had + (seat == move.seat) for seat, had in enumerate(state.points, 1))
    turn = api.Turn(state.round, "rhymed", seat=move.seat, word=state.word)
    phase = api.OVER if GOAL in points else READY
    state = replace(state, phase=phase, points=points, round=state.round + 1)
    cues = (api.Play("score"), say("rhymes.points", move.seat, n=points[move.seat - 1]))
    return Outcome(state, cues, Phrase("rhymes.undo"), turn=turn, result=True)


MOVES = {
    (READY, "big"): start,
    (THINKING, "word"): take_word,
    (THINKING, "beat"): beat,
    (WHO, "seat"): award,
}


class Rhymes(api.Game[State]):
    id = "rhymes"
    players = range(2, 7)
    seconds = 10
    state_type = State
    moves = MOVES
    options = (api.Option("words", api.DECKS),)

    def begin(self, setup: api.Setup, seed: int) -> Outcome[State]:
        deck = setup.options.get("words", "all")
        return Outcome(State(phase=READY, points=(0,) * setup.players, deck=deck))

    def scene(self, state: State, words: Wording) -> Scene:
        seats = range(1, len(state.points) + 1)
        board = api.Chips(tuple(api.Score(words.seat(n), state.points[n - 1]) for n in seats))
        if state.phase == READY:
            return Scene(Screen(stage=Poster(large=words("ready")), board=board), big=words("go"))
        if state.phase == THINKING and state.clock:
            return Scene(Screen(headline=state.word, stage=api.Timer(state.clock, "ring")))
        if state.phase == WHO:
            choices: tuple[Choice, ...] = tuple(map(words.seat_choice, seats))
            return Scene(Screen(headline=words("who"), choices=choices), seat_buttons="pick")
        choices = (words.choice("rematch"), words.choice("home"))
        winners = api.Winners(words.seats(state.winners))
        return Scene(Screen(stage=winners, board=board, choices=choices), "rematch")

    def result(self, state: State) -> api.Result:
        return api.Result(self.id, (), state.winners, state.points)

    def recap(self, turn: api.Turn, words: Wording) -> api.Row:
        return api.Row(str(turn.round), turn.word, seats=words.seats((turn.seat or 1,)))

    def report(self, state: State) -> dict[str, object]:
        return {"points": list(state.points)}

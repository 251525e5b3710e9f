"""Hand-to-Hand Wombat as the box sees it."""

from collections.abc import Sequence

from pi_app.api import replace, Award, Game, MenuItem, Option, Outcome, Tally, Result, Setup, Turn
from pi_app.api import Cue, Say, Scene, Wording, Moment, Row, Picture

from . import announce, awards, dealing, pictures, rules, screens
from .lesson import LESSON, REFERENCE
from .rulebook import ADVANCED_FROM, FEWEST, GOAL, MOST, SECONDS
from .state import State


class Wombat(Game[State]):
    id = "wombat"
    players = range(FEWEST, MOST + 1)
    seconds = SECONDS
    state_type = State
    moves = rules.MOVES
    options = (
        Option("easy", ("on", "off")),
        Option("advanced", min_players=ADVANCED_FROM),
        Option("roles"),
    )
    lesson = LESSON
    reference = REFERENCE
    spoken_numbers = announce.NUMBERS
    spoken_blind = announce.BLIND

    def begin(self, setup: Setup, seed: int) -> Outcome[State]:
        return rules.begin(setup, seed)

    def scene(self, state: State, words: Wording) -> Scene:
        return screens.scene(state, words)

    def recap(self, turn: Turn, words: Wording) -> Row:
        return screens.recap(turn, words)

    def moment(self, name: str, state: State, turn: Turn | None, words: Wording) -> Moment:
        return screens.moment(name, turn, words) if turn and name != "win" else Moment(name)

    def standings(self, state: State) -> tuple[Cue, ...]:
        return announce.score(state)

    def awards(self, state: State, turns: Sequence[Turn]) -> tuple[Award, ...]:
        return awards.awards(state)

    def menu(self, state: State) -> tuple[MenuItem, ...]:
        item = MenuItem("my-role", pictures.card_back(), tuple(range(1, state.players + 1)))
        return (item,) if state.roles and self.allows(state, item.id) else ()

    def upcoming(self, state: State) -> tuple[Say, ...]:
        return announce.upcoming(state)

    def cover(self) -> Picture:
        return pictures.cover()

    def result(self, state: State) -> Result:
        teams = {"good": state.good, "bad": state.bad}
        winners = () if state.roles_are_out else state.winning_seats
        secret = bool(state.roles) and not state.cards and state.seed > state.revealed_seed
        return Result(
            self.id, (), winners, (), teams, state.winner, state.known_roles, secret=secret
        )

    def report(self, state: State) -> dict[str, object]:
        report: dict[str, object] = {
            "good": state.good,
            "bad": state.bad,
            "still_in": list(state.still_in),
            "votes_needed": state.votes_needed,
            "winner": state.winner,
            "easy": state.easy,
        }
        if state.build:
            # The time that matters during the lead-in is what the build will get.
            report["seconds_left"] = state.build.seconds_at(0)
        return report

    def tallies(self, state: State) -> tuple[Tally, ...]:
        return Tally("good", state.good, GOAL), Tally("bad", state.bad, GOAL)

    def reopened(self, earlier: State, later: State) -> State:
        return dealing.reopened(earlier, later)

    def returned(self, before: State, after: State) -> tuple[Cue, ...]:
        return announce.returned(before, after)

    def left(self, state: State) -> State:
        """The wins now count in the hall of fame, from which anybody can tell the roles."""
        seed = state.seed if state.roles else -1
        return replace(state, revealed_seed=max(state.revealed_seed, seed))

    def next_time(self, options: dict[str, str], state: State) -> dict[str, str]:
        return options | {"easy": "off"} if state.outgrew_easy else options

    def rematch(self, setup: Setup, state: State, choice: str) -> Setup:
        if choice == "rematch-normal":
            return replace(setup, options=setup.options | {"easy": "off"})
        return setup

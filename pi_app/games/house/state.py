"""A house game at one moment. A side is a team or a single player, and counts from 1."""

from math import gcd

from pi_app.api import OVER, GameState, HouseRules, Teams

COUNT, GUESS, BOMB, TALLY = "count", "guess", "bomb", "tally"
READY, RUNNING, WHO, TIME_UP, ROUND_END = "ready", "running", "who", "time-up", "round-end"


class State(GameState, frozen=True, kw_only=True):
    # With the length and the end that were chosen at set-up, and without words or lesson.
    rules: HouseRules
    # By side, from the turns that are over.
    banked: tuple[int, ...]
    # By side, from the turn under way; or between turns, from the last one.
    gained: tuple[int, ...] = ()
    teams: Teams = ()
    seed: int = 0
    # How many are over.
    turns: int = 0
    # Whose turn it is, or whose points are being entered.
    side: int = 1
    # Empty if the box shows no words.
    deck: str = ""
    word: str = ""
    # Somebody has looked at the word alone, so it is not shown while the others guess.
    word_is_secret: bool = False
    # The key that was last pressed while entering points.
    key: str = ""

    @property
    def sides(self) -> range:
        return range(1, len(self.banked) + 1)

    @property
    def in_a_turn(self) -> bool:
        return self.phase in (RUNNING, WHO, TIME_UP)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            had + self.gain(side) * self.in_a_turn for side, had in enumerate(self.banked, 1)
        )

    def gain(self, side: int) -> int:
        return self.gained[side - 1] if self.gained else 0

    @property
    def leaders(self) -> tuple[int, ...]:
        scores = self.scores
        best = min(scores) if self.rules.fewest_wins else max(scores)
        return tuple(side for side in self.sides if scores[side - 1] == best)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders if self.phase == OVER else ()

    @property
    def turn_of(self) -> int | None:
        all_play = self.rules.kind == TALLY and self.phase != TIME_UP
        return None if all_play or self.phase == OVER else self.side

    @property
    def turns_in_round(self) -> int:
        """Where all play at once, one turn gives each side its own."""
        return 1 if self.rules.kind == TALLY else len(self.banked)

    @property
    def clock_is_hidden(self) -> bool:
        shortest, longest = self.rules.seconds
        return self.rules.kind == BOMB or shortest != longest

    @property
    def step(self) -> int:
        """What one press of plus or minus is worth."""
        counted = (self.rules.passed, self.rules.foul) if self.rules.kind == COUNT else ()
        return gcd(self.rules.got, *counted) or 1

"""A house game at one moment. A side is a team or a single player, and counts from 1."""

from math import gcd

from pi_app.api import OVER, GameState, HouseRules, Teams

COUNT, GUESS, BOMB, TALLY = "count", "guess", "bomb", "tally"
READY, RUNNING, WHO, TIME_UP, ROUND_END = "ready", "running", "who", "time-up", "round-end"


class State(GameState, frozen=True, kw_only=True):
    # With the length and the end that were chosen at set-up, and without words or lesson.
    rules: HouseRules
    # Each side's points from the turns that are over.
    banked: tuple[int, ...]
    # Each side's points from the turn under way or, between turns, from the last one.
    gained: tuple[int, ...] = ()
    teams: Teams = ()
    seed: int = 0
    # The side whose turn begins each round.
    opener: int = 1
    # False where the player on turn knows the word, and so cannot be the one who guessed it.
    all_may_guess: bool = True
    # How many turns are over.
    turns: int = 0
    # Whose turn it is, or whose points are being entered.
    side: int = 1
    # Empty if the box shows no words.
    deck: str = ""
    word: str = ""
    # Undo has led back to a secret word that the whole table has heard since.
    word_is_out: bool = False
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
            had + (self.gain(side) if self.in_a_turn else 0)
            for side, had in enumerate(self.banked, 1)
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
        """Where the fewest points win, 0 is a winning score, but not if everybody has it."""
        return self.leaders if self.phase == OVER and any(self.scores) else ()

    @property
    def may_score(self) -> tuple[int, ...]:
        """The sides that can be chosen when a turn of `guess` or `bomb` is over."""
        return tuple(side for side in self.sides if self.all_may_guess or side != self.side)

    @property
    def hides_word(self) -> bool:
        return self.rules.kind == GUESS and bool(self.deck) and not self.rules.public

    @property
    def target_is_reached(self) -> bool:
        goal = self.rules.goal
        reached = max(self.banked) >= goal if goal > 0 else min(self.banked) <= goal
        return self.rules.end == "target" and reached

    @property
    def between_rounds(self) -> bool:
        return self.turns % self.turns_in_round == 0

    @property
    def turns_left(self) -> int | None:
        """Includes the turn under way. None while the number is not known yet."""
        end, goal = self.rules.end, self.rules.goal
        if end in ("rounds", "turns"):
            return goal * (self.turns_in_round if end == "rounds" else 1) - self.turns
        if not self.target_is_reached:
            return None
        # In `count` a side scores only in its own turn, so the round is played to its end.
        return -self.turns % self.turns_in_round if self.rules.kind == COUNT else 0

    @property
    def turn_of(self) -> int | None:
        all_play = self.rules.kind == TALLY and self.phase != TIME_UP
        return None if all_play or self.phase == OVER else self.side

    @property
    def turns_in_round(self) -> int:
        """Where all play at once, a round is a single turn."""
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

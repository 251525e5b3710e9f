"""A game of Hand-to-Hand Wombat at one moment."""

from pi_app.api import Countdown, OVER, GameState

from . import rulebook
from .roles import fixed_cards

DEAL, PRACTICE, EYES_SHUT, ROLE = "deal", "practice", "eyes-shut", "role"
READY, LEADING_IN, BUILDING, TOWERS = "ready", "lead-in", "building", "towers"
FIRST_VOTE, DISCUSS, FINAL_VOTE = "first-vote", "discuss", "final-vote"


class State(GameState, frozen=True, kw_only=True):
    players: int
    still_in: tuple[int, ...]
    easy: bool
    advanced: bool
    good: int = 0
    bad: int = 0
    # Good has stood on exactly two points.
    switched: bool = False
    # The build's time, held while `clock` counts the lead-in.
    build: Countdown | None = None
    # Complete towers in the rounds so far. Every one scores, so there are only ever a few.
    towers: tuple[int, ...] = ()
    # By seat, when the box deals. Only `role`, and `over` once revealed, may depend on it.
    roles: tuple[str, ...] = ()
    seed: int = 0
    # Play went on after the roles were revealed, so nobody gets a personal win.
    roles_are_out: bool = False
    # The seat that looks now or next; past the last seat, everybody is about to open their eyes.
    looking: int = 0
    # At the end, until the table chooses `reveal`.
    hidden: bool = False
    # Each new deal in a game takes the next seed. Those up to this one have been revealed.
    revealed_seed: int = -1

    @property
    def last_revealed(self) -> int:
        known = self.roles_are_out or (self.phase == OVER and not self.hidden)
        return max(self.revealed_seed, self.seed if known else -1)

    @property
    def votes_needed(self) -> int:
        return rulebook.votes_needed(len(self.still_in))

    @property
    def has_confused(self) -> bool:
        return "confused" in fixed_cards(self.players, self.advanced)

    @property
    def winner(self) -> str | None:
        return rulebook.winner(self.good, self.bad) if self.phase == OVER else None

    @property
    def outgrew_easy(self) -> bool:
        return self.easy and rulebook.ends_easy_mode(self.winner)

    @property
    def winning_seats(self) -> tuple[int, ...]:
        teams = (rulebook.team_of(role, self.switched) for role in self.roles)
        return tuple(seat for seat, team in enumerate(teams, 1) if team == self.winner)

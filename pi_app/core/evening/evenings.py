"""Which games belong to which evening, and who won them. No date is involved.

A pulled plug cuts an evening into parts, and only the table knows whether two parts are one
evening. Until it has said so, the box names no champion.

Invariants:
- The last part is the one that is being played.
- A game belongs to one part at most: that in which it was last played to its end.
- It counts there exactly while it is in the history, and keeps its place meanwhile.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from pi_app.core.evening.people import People
from pi_app.core.evening.standings import Standing, played, standings
from pi_app.model.countdown import Millis
from pi_app.model.records import EveningPart, Played, Result

# So long without a press ends an evening.
NIGHT: Millis = 6 * 3_600_000
# So many evenings are kept, counting each unanswered plug as the end of one.
_KEPT = 12


class Evenings:
    def __init__(
        self, stored: tuple[EveningPart, ...], power_on: str, people: Callable[[], People]
    ) -> None:
        self._parts = list(stored) or [EveningPart()]
        self._power_on = power_on
        self._people = people

    @property
    def stored(self) -> tuple[EveningPart, ...]:
        *earlier, last = self._parts
        if not (earlier or last.games or last.ended):
            return ()
        return (*earlier, replace(last, power_on=self._power_on))

    @property
    def ended(self) -> bool:
        return self._parts[-1].ended

    @property
    def goes_on(self) -> bool:
        """At a start: the box has only restarted itself, and its power was never off."""
        return not self.ended and self._parts[-1].power_on == self._power_on

    @property
    def has_result(self) -> bool:
        return any(_games(self._parts[self._tonight :]))

    @property
    def in_doubt(self) -> bool:
        """Games were won before a pulled plug, and nobody has said whether that was tonight."""
        return not self.ended and self._won_before_plug(self._tonight) is not None

    def last_winners_in_doubt(self) -> tuple[str, ...]:
        """Who won the last game before the plug in question."""
        at = self._won_before_plug(self._tonight)
        won = [] if at is None else [it for it in _games(self._parts[at : at + 1]) if it.winners]
        return self._people().names(won[-1].winners) if won else ()

    @property
    def may_join(self) -> bool:
        """The table can take back its answer that this is a new evening."""
        first = self._tonight
        if self.ended or not self._parts[first].apart:
            return False
        return self._won_before_plug(first, despite_answer=True) is not None

    @property
    def may_part(self) -> bool:
        """The table can take back its answer that this is the same evening."""
        return not self.ended and self._parts[-1].joined

    def begin(self) -> None:
        """Begin a new part, after a stop of any kind."""
        if not self._parts[-1].games:
            empty = self._parts.pop()
            if self._parts and (empty.ended or empty.apart):
                self._change(-1, ended=True)
        firsts = [at for at, part in enumerate(self._parts) if not part.joined]
        self._parts = self._parts[firsts[-_KEPT] if len(firsts) > _KEPT else 0 :]
        self._parts.append(EveningPart())

    def set_ended(self, ended: bool) -> None:
        self._change(-1, ended=ended)

    def leave_open(self) -> None:
        """The box is being stopped from outside, for a moment or for a week."""
        self._power_on = ""

    def join(self) -> None:
        """The table says that the games before the pulled plug were played tonight."""
        first = self._tonight
        won = self._won_before_plug(first, despite_answer=True)
        for at in range(first if won is None else won + 1, first + 1):
            self._change(at, joined=bool(at), apart=False)

    def part(self) -> None:
        """The table says that this is a new evening, or takes back that it is the same."""
        first = self._tonight
        if not self.in_doubt:
            # A table that changes its mind once more is asked about the earlier plugs again.
            for at in range(first, len(self._parts)):
                self._change(at, joined=False, apart=False)
        self._change(self._tonight, apart=True)

    def add_finished(self, number: int) -> None:
        """The game has just been played to its end."""
        for at, part in enumerate(self._parts):
            self._change(at, games={n: game for n, game in part.games.items() if n != number})
        self._change(-1, games=self._parts[-1].games | {number: None})

    def count(self, number: int, result: Result | None) -> None:
        """The history now has this for the game."""
        for at, part in enumerate(self._parts):
            if number in part.games:
                self._change(at, games=part.games | {number: result and played(result)})

    def standings(self) -> list[Standing]:
        if self.ended or self.in_doubt:
            return []
        return standings(_games(self._parts[self._tonight :]), self._people().resolve)

    def champions(self) -> tuple[str, ...]:
        return self._best(self.standings())

    def defenders(self) -> tuple[str, ...]:
        """The champions of the last evening before this one that had any, if they are certain."""
        won = [at for at in range(self._tonight) if _has_winner(self._parts[at])]
        if self.in_doubt or not won:
            return ()
        first = self._first_part(won[-1])
        if self._won_before_plug(first) is not None:
            return ()
        return self._best(
            standings(_games(self._parts[first : won[-1] + 1]), self._people().resolve)
        )

    @property
    def _tonight(self) -> int:
        return self._first_part(len(self._parts) - 1)

    def _first_part(self, at: int) -> int:
        """The first part of the evening to which this part is known to belong."""
        while at and self._parts[at].joined:
            at -= 1
        return at

    def _won_before_plug(self, first: int, *, despite_answer: bool = False) -> int | None:
        """The latest part with a winner that nothing but pulled plugs separate from this one."""
        for at in reversed(range(first)):
            answered = self._parts[at + 1].apart and not (despite_answer and at + 1 == first)
            if self._parts[at].ended or answered:
                return None
            if _has_winner(self._parts[at]):
                return at
        return None

    def _best(self, ranked: list[Standing]) -> tuple[str, ...]:
        return self._people().names(it.person for it in ranked if it.places == ranked[0].places)

    def _change(self, at: int, **fields: object) -> None:
        self._parts[at] = replace(self._parts[at], **fields)


def _games(parts: Sequence[EveningPart]) -> list[Played]:
    return [game for part in parts for game in part.games.values() if game]


def _has_winner(part: EveningPart) -> bool:
    return any(game.winners for game in _games([part]))

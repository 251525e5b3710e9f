"""Who is at the table and where they sit, in a game and between games."""

from itertools import chain, zip_longest
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pi_app.core.game import seats_people
from pi_app.core.names import by_seat
from pi_app.core.records import Person, Teams

if TYPE_CHECKING:
    from pi_app.core.table import Table


class Chairs:
    def __init__(self, table: "Table", dice: Random) -> None:
        self._table, self._dice = table, dice
        self._teams: Teams = ()
        # Seats that got their name only after the end, so that it can still be corrected.
        self._late_seats: set[int] = set()

    def new_game(self) -> None:
        self._late_seats.clear()

    @property
    def seated(self) -> tuple[str, ...]:
        """Who sits where now, which after the end need not be who played."""
        return (
            self._table.memory.seat_names
            if self._table.match and self._table.match.over
            else self._table.names
        )

    @property
    def here(self) -> tuple[str, ...]:
        """Everybody at the table between games, by seat, with "" for those who gave no name."""
        memory = self._table.memory
        last = memory.setups.get(memory.last_game or "")
        count = memory.here or (last.players if last else len(memory.seat_names))
        return by_seat(memory.seat_names, count)

    @property
    def _people(self) -> list[Person]:
        return [Person(name, 0 if name else seat) for seat, name in enumerate(self.here, 1)]

    def teams(self, count: int) -> Teams:
        """Those picked last, as long as they fit this game and the same people are here."""
        same = {*chain(*self._teams)} == {*self._people} and len(self._teams) == count
        return self._teams if same else ()

    def pick_teams(self, count: int) -> None:
        """No team has two more than another, and chance decides which are larger. 0 for none."""
        people = self._dice.sample(self._people, len(self.here))
        teams = [tuple(people[first::count]) for first in range(count)]
        self._teams = tuple(self._dice.sample(teams, count))

    def gather(self, here: tuple[str, ...]) -> None:
        """Other names keep a place behind these, for a table that grows again."""
        others = (name for name in self._table.memory.seat_names if name and name not in here)
        self._table.remember(
            replace(self._table.memory, seat_names=(*here, *others), here=len(here))
        )

    def rename(self, names: tuple[str, ...]) -> None:
        before = self.seated
        self.remember(names)
        if self._table.match and self._table.match.over:
            names = self._named_late(self._table.match.setup.names, before, names)
        if self._table.match:
            self._table.match.rename(names, self._table.now)

    def _named_late(self, *lists: tuple[str, ...]) -> tuple[str, ...]:
        """Whoever only takes a chair has not played, but a winner may still give their name."""
        names = []
        for seat, (played, before, new) in enumerate(zip_longest(*lists, fillvalue="")):
            if new != before and new not in lists[0] and (not played or seat in self._late_seats):
                self._late_seats.add(seat)
                played = new
            names.append(played)
        return tuple(names)

    def remember(self, names: tuple[str, ...]) -> None:
        unused = (
            "" if name in names else name for name in self._table.memory.seat_names[len(names) :]
        )
        self._table.remember(replace(self._table.memory, seat_names=(*names, *unused)))

    def after_game(self) -> None:
        if (match := self._table.match) and seats_people(match.game):
            # Those who went home give up their seats to those who stayed.
            again = match.game.rematch(match.setup, match.state, "rematch")
            names = by_seat(self.seated, again.players)
            stayed = tuple(name for seat, name in enumerate(names, 1) if seat not in again.away)
            most = match.game.players[-1]
            sat_out = self.here[most:] if match.setup.players == most else ()
            if len(stayed) < match.game.seating(match.state, match.setup)[0]:
                self.gather(stayed + sat_out)
            else:
                self.remember(self.seated)
                self._table.remember(replace(self._table.memory, here=len(stayed + sat_out)))

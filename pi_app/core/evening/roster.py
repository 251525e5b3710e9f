"""Who is at the table and where they sit, in a game and between games."""

from itertools import chain, zip_longest
from random import Random

from msgspec.structs import replace

from pi_app.core.evening.current_game import CurrentGame
from pi_app.core.evening.people import Seats
from pi_app.core.evening.remembered import Remembered
from pi_app.model.game import seats_people
from pi_app.model.names import by_seat
from pi_app.model.records import Person, Setup, Teams


class Roster:
    def __init__(self, current: CurrentGame, remembered: Remembered, dice: Random) -> None:
        self._current, self._remembered, self._dice = current, remembered, dice
        # Seats that got their name only after the end, so that it can still be corrected.
        self._late_seats: set[int] = set()

    def new_game(self) -> None:
        self._late_seats.clear()

    @property
    def playing(self) -> Seats:
        """Who is in the game on the table."""
        match = self._current.match
        return tuple(map(self._remembered.people.resolve, match.setup.ids if match else ()))

    @property
    def seated(self) -> Seats:
        """Who sits where now, which after the end need not be who played."""
        match = self._current.match
        return self.playing if match and not match.over else self._remembered.people.seats

    @property
    def here(self) -> Seats:
        """Everybody at the table between games, by seat, with "" for those who gave no name."""
        memory = self._remembered.memory
        last = memory.setups.get(memory.last_game or "")
        count = memory.here or (last.players if last else len(memory.seats))
        return by_seat(self._remembered.people.seats, count)

    @property
    def is_known(self) -> bool:
        """Whether the table has said who is here. A file's names only say who may come."""
        return bool(self._remembered.memory.here or self._remembered.memory.last_game)

    def filled(self, setup: Setup, seats: int) -> Setup:
        """The set-up with the people who sit in its seats."""
        people = self._remembered.people
        ids = people.as_seated(people.seats[:seats])
        return replace(setup, names=people.names(ids), ids=ids)

    def teams(self, count: int) -> Teams:
        """Those picked last, as long as they fit this game and the same people are here."""
        teams = self._remembered.memory.teams
        fit = len(teams) == count and self._teams_are_here()
        return self._remembered.people.renamed_teams(teams) if fit else ()

    def _teams_are_here(self) -> bool:
        members, here = list(chain(*self._remembered.memory.teams)), self.here
        picked = sorted(self._remembered.people.resolve(it.id) for it in members)
        return picked == sorted(here) and not any(here[it.seat - 1] for it in members if not it.id)

    def pick_teams(self, count: int) -> None:
        """Split those who are here at random, and evenly. A count of 0 drops the teams."""
        people = self._remembered.people
        seats = enumerate(people.as_seated(self.here), 1)
        here = [Person(people.name(it), 0 if it else seat, it) for seat, it in seats]
        shuffled = self._dice.sample(here, len(here))
        teams = self._dice.sample([tuple(shuffled[first::count]) for first in range(count)], count)
        self._remembered.set_teams(tuple(teams))

    def gather(self, here: Seats) -> None:
        """Seat these people. Those who sat before follow them, in case they come back."""
        people = self._remembered.people
        others = (it for it in people.seats if it and it not in here)
        people.seat((*here, *others), len(here))

    def reseat(self, seats: Seats) -> None:
        before = self.seated
        self.store_seats(seats)
        # What the table has just chosen overrules the order that a file gave earlier.
        self._remembered.drop_next_seats()
        if match := self._current.match:
            seats = self._named_late(self.playing, before, seats) if match.over else seats
            ids = self._remembered.people.as_seated(seats)
            match.reseat(ids, self._remembered.people.names(ids), self._current.now)

    def _named_late(self, playing: Seats, before: Seats, now: Seats) -> Seats:
        """Who counts as having played a game that is over, now that the seats have changed.

        An unnamed seat may still get its name. A named one keeps the person who played there.
        """
        seats = []
        for seat, (played, old, new) in enumerate(zip_longest(playing, before, now, fillvalue="")):
            if new != old and new not in playing and (not played or seat in self._late_seats):
                self._late_seats.add(seat)
                played = new
            seats.append(played)
        return tuple(seats)

    def store_seats(self, seats: Seats) -> None:
        people = self._remembered.people
        unused = ("" if it in seats else it for it in people.seats[len(seats) :])
        people.seat((*seats, *unused), self._remembered.memory.here)

    def follow_file(self) -> None:
        """A file's order of seats waits until no game is on the table, and breaks up no teams."""
        memory = self._remembered.memory
        if memory.next_seats and not self._current.match:
            if memory.teams and self._teams_are_here():
                self._remembered.drop_next_seats()
            else:
                self._remembered.follow_next_seats()

    def after_game(self) -> None:
        if (match := self._current.match) and seats_people(match.game):
            # Those who went home give up their seats to those who stayed.
            again = match.game.rematch(match.setup, match.state, "rematch")
            seats = by_seat(self.seated, again.players)
            stayed = tuple(it for seat, it in enumerate(seats, 1) if seat not in again.away)
            most = match.game.players[-1]
            sat_out = self.here[most:] if match.setup.players == most else ()
            if len(stayed) < match.game.seating(match.state, match.setup)[0]:
                self.gather(stayed + sat_out)
            else:
                self.store_seats(self.seated)
                self._remembered.set_head_count(len(stayed + sat_out))

"""Which games belong to which evening, and who won them. No date is involved.

Invariants:
- The last evening is tonight.
- A game belongs to one evening at most: that in which it was last played to its end.
- It counts there exactly while it is in the history, and keeps its place meanwhile.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from pi_app.core.events import Millis
from pi_app.core.records import Evening, Person, Played, Result, Wins

# So long without a press ends an evening.
NIGHT: Millis = 6 * 3_600_000
# Enough for the title to go back to an earlier champion when games are forgotten.
_KEPT = 4


class Evenings:
    def __init__(self, stored: tuple[Evening, ...]) -> None:
        self._all = list(stored) or [Evening()]

    @property
    def stored(self) -> tuple[Evening, ...]:
        return () if self._all == [Evening()] else tuple(self._all)

    @property
    def ended(self) -> bool:
        return self._all[-1].ended

    @property
    def joined(self) -> bool:
        return self._all[-1].joined

    @property
    def has_result(self) -> bool:
        return any(_results(self._whole_evenings()[-1]))

    @property
    def in_doubt(self) -> bool:
        """The plug was pulled before this evening, so the one before may be the same."""
        return not self.ended and len(self._all) > 1 and not self._all[-2].ended

    @property
    def may_join(self) -> bool:
        return self.in_doubt and any(self._all[-1].games.values())

    def begin(self, last_number: int) -> None:
        if not self._all[-1].games:
            empty = self._all.pop()
            if not self._all:
                self._all = [Evening()]
                return
            self._change(-1, ended=empty.ended or self.ended)
        self._all = [part for parts in self._whole_evenings()[-_KEPT:] for part in parts]
        self._all.append(Evening(after=last_number))

    def set_ended(self, ended: bool) -> None:
        self._change(-1, ended=ended)

    def set_joined(self, joined: bool) -> None:
        self._change(-1, joined=joined)

    def take_up(self, number: int) -> None:
        """Going on with a game from before the plug was pulled shows that the evening goes on."""
        if self.in_doubt and not self._all[-1].games:
            before, tonight = self._all[-2:]
            if number in before.games or before.after < number <= tonight.after:
                self.set_joined(True)

    def enter(self, number: int) -> None:
        """The game has just been played to its end."""
        for at, evening in enumerate(self._all):
            self._change(at, games={n: game for n, game in evening.games.items() if n != number})
        self._change(-1, games=self._all[-1].games | {number: None})

    def count(self, number: int, result: Result | None) -> None:
        """The history now has this for the game."""
        for at, evening in enumerate(self._all):
            if number in evening.games:
                self._change(at, games=evening.games | {number: result and _played(result)})

    def standings(self) -> tuple[Wins, ...]:
        """While in doubt, those of the evening before stand until a game ends."""
        if self.ended:
            return ()
        for parts in reversed(self._whole_evenings()):
            if parts[-1].ended:
                break
            if any(_results(parts)):
                return _standings(parts)
        return ()

    def champions(self) -> tuple[str, ...]:
        return _best(self.standings())

    def defenders(self) -> tuple[str, ...]:
        """The champions of the last evening before this one that had any."""
        earlier = reversed(self._whole_evenings()[:-1])
        return next(filter(None, (_best(_standings(parts)) for parts in earlier)), ())

    def _whole_evenings(self) -> list[list[Evening]]:
        whole: list[list[Evening]] = []
        for evening in self._all:
            if evening.joined and whole:
                whole[-1].append(evening)
            else:
                whole.append([evening])
        return whole

    def _change(self, at: int, **fields: object) -> None:
        self._all[at] = replace(self._all[at], **fields)


def _played(result: Result) -> Played:
    if result.secret or result.title or not result.winners:
        return Played()
    named = {s: name for s, name in enumerate(result.names, 1) if name and s not in result.absent}
    return Played(tuple(named.values()), tuple(named[s] for s in result.winners if s in named))


def _results(parts: Iterable[Evening]) -> Iterator[Played]:
    return (game for part in parts for game in part.games.values() if game)


def _standings(parts: Iterable[Evening]) -> tuple[Wins, ...]:
    """Most wins first. As in the hall of fame, a person is a name in any case."""
    people: dict[str, Wins] = {}
    for game in _results(parts):
        for name in game.players:
            before = people.get(name.casefold(), Wins(Person(), 0, 0))
            wins = before.wins + (name in game.winners)
            people[name.casefold()] = Wins(Person(name), wins, before.played + 1)
    return tuple(sorted((one for one in people.values() if one.wins), key=lambda one: -one.wins))


def _best(standings: tuple[Wins, ...]) -> tuple[str, ...]:
    return tuple(one.person.name for one in standings if one.wins == standings[0].wins)

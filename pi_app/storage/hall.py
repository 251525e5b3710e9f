"""Running totals for the hall of fame, so that showing it never reads the whole history."""

import heapq
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any, TypeVar

from msgspec import Struct

from pi_app.core.ranking import MOST_SHOWN, PLACES, TENTH
from pi_app.core.records import BestPair, Fastest, Finished, Hall, Person, Result, TeamWins, Wins

T = TypeVar("T", bound=tuple[Any, ...])


def _level(entries: Iterable[T], score: Callable[[T], int]) -> list[T]:
    """The lowest few in order, with all who score the same as the last of them."""
    ranked = sorted(entries)
    return ranked[:PLACES] + [e for e in ranked[PLACES:] if score(e) == score(ranked[PLACES - 1])]


class _Player(Struct, array_like=True):
    # As last spelt.
    person: Person
    wins: int = 0
    played: int = 0
    # The fastest guess: its time, its game's number (the earlier holds a tie) and its word.
    record: tuple[int, int, str] | None = None


class Totals(Struct):
    # Games up to this number are counted.
    through: int = 0
    games: int = 0
    players: dict[str, _Player] = {}
    # By the two builders: turns guessed, and turns built.
    pairs: dict[str, dict[str, tuple[int, int]]] = {}
    # By game and team.
    teams: dict[str, dict[str, int]] = {}
    # The named players of house games, which count nowhere else.
    house: dict[str, _Player] = {}

    def add(self, game: Finished) -> None:
        result = game.result
        self.through = game.number
        self.games += 1
        if result.title:
            self._add_house_game(result)
            return
        played = ((s, name) for s, name in enumerate(result.names, 1) if s not in result.absent)
        keys = {seat: self._enter(name, seat) for seat, name in played}
        if result.winners and not result.secret:
            winners = {keys.get(seat) for seat in result.winners}
            for key in set(keys.values()):
                self.players[key].played += 1
                self.players[key].wins += key in winners
        if result.team:
            teams = self.teams.setdefault(result.game, {})
            teams[result.team] = teams.get(result.team, 0) + 1
        for turn in result.turns:
            builders = sorted(keys[seat] for seat in turn.pair if seat in keys)
            if len(builders) == 2:
                partners = self.pairs.setdefault(builders[0], {})
                guessed, built = partners.get(builders[1], (0, 0))
                partners[builders[1]] = (guessed + (turn.millis is not None), built + 1)
            if turn.millis is not None and turn.seat in keys:
                guesser = self.players[keys[turn.seat]]
                if guesser.record is None or turn.millis < guesser.record[0]:
                    guesser.record = (turn.millis, game.number, turn.word)

    def _add_house_game(self, result: Result) -> None:
        sides = result.members or [(Person(name),) for name in result.names]
        for side, people in enumerate(sides, 1):
            for person in (person for person in people if person.name):
                player = self.house.setdefault(person.name.casefold(), _Player(person))
                player.person = person
                player.played += 1
                player.wins += side in result.winners

    def _enter(self, name: str, seat: int) -> str:
        # The prefixes keep someone called "3" apart from seat 3.
        key, person = (
            (f"={name.casefold()}", Person(name)) if name else (f"#{seat}", Person("", seat))
        )
        self.players.setdefault(key, _Player(person)).person = person
        return key

    def records(self) -> dict[int, int]:
        """The games that hold the fastest guesses, with the best time of each."""
        everyone = [(p.record, p.person.name) for p in self.players.values() if p.record]
        best = heapq.nsmallest(PLACES, (record for record, _ in everyone))
        named = _level((record for record, name in everyone if name), lambda r: r[0] // TENTH)
        best += named[:MOST_SHOWN]
        return {number: millis for millis, number, _ in sorted(best, reverse=True)}

    def hall(self, *, named: bool = False) -> Hall:
        """Of two with as many wins or guesses, whoever needed fewer tries comes first.

        `named` leaves out unnamed seats, and takes in all who are level with the last place.
        """

        def best(entries: Iterable[T], score: Callable[[T], int] = itemgetter(0)) -> list[T]:
            return _level(entries, score) if named else heapq.nsmallest(PLACES, entries)

        players = {key: p for key, p in self.players.items() if p.person.name or not named}
        wins = ((-p.wins, p.played, key) for key, p in players.items() if p.wins)
        records = ((p.record, key) for key, p in players.items() if p.record)
        pairs = (
            (-guessed, built, first, second)
            for first, partners in self.pairs.items()
            for second, (guessed, built) in partners.items()
            if guessed and first in players and second in players
        )
        teams = (
            (-count, game, team) for game, won in self.teams.items() for team, count in won.items()
        )
        house = ((-p.wins, p.played, key) for key, p in self.house.items() if p.wins)
        return Hall(
            house_wins=tuple(Wins(self.house[key].person, -n, of) for n, of, key in best(house)),
            games=self.games,
            wins=tuple(
                Wins(players[key].person, -count, played) for count, played, key in best(wins)
            ),
            pairs=tuple(
                BestPair(players[first].person, players[second].person, -count, built)
                for count, built, first, second in best(pairs)
            ),
            fastest=tuple(
                Fastest(players[key].person, millis, word)
                for (millis, _, word), key in best(records, lambda r: r[0][0] // TENTH)
            ),
            teams=tuple(TeamWins(game, team, -count) for count, game, team in best(teams)),
        )

"""The games that left the table or were written over, which `restore` brings back.

There are three kinds of entry, and a new one only pushes out the oldest of its own kind.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Raw, json
from msgspec.structs import replace

from pi_app.core.ports import Store
from pi_app.model.countdown import Millis
from pi_app.model.game import OVER
from pi_app.model.records import EarlierGame, Finished, Progress, Result, Setup, Step

Kind = Literal["played", "short", "empty"]

# A game on which the table spent this long was really played.
PLAYED: Millis = 30_000
# Five minutes of a child's mashing leave about 20 short versions. The family's own game may be
# short too, if it was corrected a moment before.
MOST: dict[Kind, int] = {"played": 20, "short": 40, "empty": 5}


def kind_of(game: EarlierGame) -> Kind:
    spent = game.progress.ran
    if spent is None:
        return "played"
    if not (game.forgotten or any(step.turn for step in game.steps)):
        return "empty"
    return "played" if spent >= PLAYED else "short"


def has_ended(steps: Sequence[Step]) -> bool:
    return bool(json.decode(steps[-1].state).get("phase") == OVER)


def time_spent(game: EarlierGame) -> Millis:
    return sum(step.ran for step in game.steps) or game.progress.ran or 0


class EarlierGames:
    def __init__(self, games: Mapping[int, EarlierGame], store: Store) -> None:
        # Oldest first.
        self.games = dict(sorted(games.items()))
        self._store = store
        self._last_key = max(games, default=0)

    def versions(self, number: int) -> list[int]:
        return [key for key, game in self.games.items() if game.progress.number == number]

    def last_seen(self, number: int) -> Raw:
        versions = self.versions(number)
        return self.games[versions[-1]].seen if versions else Raw(b"null")

    def earlier_result(self, number: int) -> Result | None:
        """The result of another version of this game, whose end was never undone."""
        games = (self.games[key] for key in reversed(self.versions(number)))
        return next(filter(None, (g.progress.result for g in games if not g.forgotten)), None)

    def add(self, game: EarlierGame) -> None:
        self._last_key += 1
        self.change(self._last_key, game)
        kind = kind_of(game)
        alike = [key for key, other in self.games.items() if kind_of(other) == kind]
        if len(alike) > MOST[kind]:
            self._drop(alike[0])

    def add_forgotten(self, game: Finished) -> None:
        """With its steps, if they are still here."""
        result, seen = game.result, self.last_seen(game.number)
        setup = Setup(result.game, len(result.names), names=result.names, ids=result.ids)
        entry = EarlierGame(Progress(game.number, setup, 0, 0, result, result.ran))
        for key in self.versions(game.number):
            if self.games[key].progress.result == result:
                entry = self.games[key]
                self.change(key, None)
        progress = replace(entry.progress, ran=result.ran)
        self.add(replace(entry, progress=progress, seen=seen, forgotten=game))

    def change(self, key: int, game: EarlierGame | None) -> None:
        if game:
            self.games[key] = game
        else:
            self.games.pop(key, None)
        self._store.put_away({key: game})

    def _drop(self, key: int) -> None:
        game = self.games[key]
        *older, newest = self.versions(game.progress.number)
        if older and key == newest:
            # What the table has seen of this game must not be forgotten with it.
            self.change(older[-1], replace(self.games[older[-1]], seen=game.seen))
        self.change(key, None)

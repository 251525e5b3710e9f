"""The games that left the table or were written over, which `restore` brings back.

Games that were really played and scraps have a quota each, so scraps only push out scraps.
"""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from msgspec import Raw, json
from msgspec.structs import replace

from pi_app.core.events import Millis
from pi_app.core.game import OVER
from pi_app.core.ports import Archive
from pi_app.core.records import Finished, Progress, PutAway, Result, Setup, Step

# Clocks that ran this long make a game that was really played.
PLAYED: Millis = 30_000
MOST_PLAYED, MOST_SCRAPS = 20, 12
# Past this, games count alike, so that old marathons do not hold their places for ever.
_LONG: Millis = 300_000


def was_played(game: PutAway) -> bool:
    ran = game.progress.ran
    decided = bool(game.forgotten) or any(step.turn for step in game.steps)
    return ran is None or (ran >= PLAYED and decided)


def has_ended(steps: Sequence[Step]) -> bool:
    return bool(json.decode(steps[-1].state).get("phase") == OVER)


def clock_time(game: PutAway) -> Millis:
    return max(game.progress.ran or 0, sum(map(attrgetter("ran"), game.steps)))


def _worth(game: PutAway) -> Millis:
    """A correction at the end of a long game is worth much, and the tenth slip after it little."""
    ran = game.progress.ran
    return _LONG if ran is None else min(_LONG, max(ran, clock_time(game) >> game.progress.slips))


class PutAwayGames:
    def __init__(self, games: Mapping[int, PutAway], archive: Archive | None) -> None:
        # Oldest first.
        self.games = dict(sorted(games.items()))
        self._archive = archive
        self._last_key = max(games, default=0)
        # Adding up a dozen long games again would hold up the press that puts one more away.
        self._worths: dict[int, Millis] = {}

    def versions(self, number: int) -> list[int]:
        return [key for key, game in self.games.items() if game.progress.number == number]

    def last_seen(self, number: int) -> Raw:
        versions = self.versions(number)
        return self.games[versions[-1]].seen if versions else Raw(b"null")

    def ending(self, number: int) -> Result | None:
        """The result of another version of this game, whose end was never undone."""
        games = (self.games[key] for key in reversed(self.versions(number)))
        return next(filter(None, (g.progress.result for g in games if not g.forgotten)), None)

    def add(self, game: PutAway) -> None:
        self._last_key += 1
        self.change(self._last_key, game)
        played = was_played(game)
        rivals = [key for key, other in self.games.items() if was_played(other) == played]
        if len(rivals) > (MOST_PLAYED if played else MOST_SCRAPS):
            self._drop(self._least_missed(rivals))

    def add_forgotten(self, game: Finished) -> None:
        """With its steps, if they are still here."""
        result, seen = game.result, self.last_seen(game.number)
        setup = Setup(result.game, len(result.names), names=result.names)
        entry = PutAway(Progress(game.number, setup, 0, 0, result, result.ran))
        for key in self.versions(game.number):
            if self.games[key].progress.result == result:
                entry = self.games[key]
                self.change(key, None)
        progress = replace(entry.progress, ran=result.ran)
        self.add(replace(entry, progress=progress, seen=seen, forgotten=game))

    def change(self, key: int, game: PutAway | None) -> None:
        self._worths.pop(key, None)
        if game:
            self.games[key] = game
        else:
            self.games.pop(key, None)
        if self._archive:
            self._archive.put_away({key: game})

    def _least_missed(self, keys: list[int]) -> int:
        """The oldest that half the list has outdone since, or else the shortest but the newest."""
        self._worths |= {key: _worth(self.games[key]) for key in keys if key not in self._worths}
        worths = [self._worths[key] for key in keys]
        for place, worth in enumerate(worths):
            if sum(later >= worth for later in worths[place + 1 :]) >= len(keys) // 2:
                return keys[place]
        return keys[worths.index(min(worths[:-1]))]

    def _drop(self, key: int) -> None:
        game = self.games[key]
        *older, newest = self.versions(game.progress.number)
        if older and key == newest:
            # What the table has seen of this game must not be forgotten with it.
            self.change(older[-1], replace(self.games[older[-1]], seen=game.seen))
        self.change(key, None)

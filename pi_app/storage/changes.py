"""The unit that both copies store, and the ways in which reading one can fail."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from typing import TypeVar, cast

from msgspec import UNSET, Raw, Struct, UnsetType, structs

from pi_app.core.evening.people import players_of
from pi_app.model.records import EarlierGame, Finished, Memory, Person, Progress, Saved, Step
from pi_app.storage.upgrade import with_people

FORMAT = 2

T = TypeVar("T")


class DamagedError(Exception):
    """A copy is missing or wrong. A copy that the disk will not open raises OSError instead."""


class NewerDataError(Exception):
    def __init__(self, version: int) -> None:
        super().__init__(f"the data has format {version}, and this version knows up to {FORMAT}")


class Change(Struct, omit_defaults=True):
    """Applying a change twice does no harm. Merging all changes gives the whole contents."""

    revision: int = 0
    memory: Memory | None = None
    # None clears the table.
    table: Progress | UnsetType | None = UNSET
    steps: dict[int, Step] = {}
    # None takes a game out of the history.
    games: dict[int, Finished | None] = {}
    last_number: int = 0
    # Marks the last line that a rewrite of the journal wrote. The lines up to it hold this
    # revision.
    seal: bool = False
    # None drops an entry from the list under `restore`.
    put_away: dict[int, EarlierGame | None] = {}
    # The box's settings, lists and games. Only a backup has them, and the store ignores them.
    attached: Raw = Raw()

    def merge(self, later: "Change") -> None:
        """Takes time in proportion to the size of `later`, however much is here already."""
        self.revision = max(self.revision, later.revision)
        self.last_number = max(self.last_number, later.last_number)
        self.memory = later.memory or self.memory
        if later.table is not UNSET:
            if self.table and later.table and self.table.number == later.table.number:
                for index in range(later.table.length, self.table.length):
                    self.steps.pop(index, None)
            else:
                self.steps = {}
            self.table = later.table
        self.steps.update(later.steps)
        self.games.update(later.games)
        self.put_away.update(later.put_away)

    def restorable(self) -> dict[int, EarlierGame]:
        return {key: game for key, game in self.put_away.items() if game}

    def finished(self) -> Iterator[Finished]:
        return (game for number in sorted(self.games) if (game := self.games[number]))

    def saved(self, in_database: Iterable[Person] = ()) -> Saved:
        """`in_database` are the players of the finished games that are not held here.

        Where both copies lost a step, the game goes back to the one before it.
        """
        progress = self.table or None
        wanted = map(self.steps.get, range(progress.length if progress else 0))
        steps = cast("list[Step]", list(takewhile(bool, wanted)))
        if progress and len(steps) < progress.length:
            if len(steps) <= progress.cursor:
                progress = structs.replace(progress, cursor=len(steps) - 1, result=None)
            progress = structs.replace(progress, length=len(steps)) if steps else None
        saved = Saved(self.memory or Memory(), progress, steps, self.last_number, self.restorable())
        players = (it for game in self.finished() for it in players_of(game.result))
        return with_people(saved, chain(in_database, players))

    @classmethod
    def of(cls, saved: Saved) -> "Change":
        return cls(
            memory=saved.memory,
            table=saved.progress,
            steps=dict(enumerate(saved.steps)),
            last_number=saved.last_number,
            put_away=dict(saved.put_away),
        )


class Unsaved(Struct, frozen=True):
    """What a running box holds only in its memory."""

    change: Change
    # The box could not read its folder, so `change` is everything that it knows.
    is_all: bool


def paced(items: Iterable[T]) -> Iterator[T]:
    """Lets other threads run every millisecond, so that no press waits for a long job."""
    yielded_at = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - yielded_at > 0.001:
            time.sleep(0.0001)
            yielded_at = time.monotonic()

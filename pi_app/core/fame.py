"""What finished games add up to: the hall of fame as the store last told it, and the evening."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pi_app.core.evening import Evenings
from pi_app.core.events import HallReady, HistoryReady, Millis
from pi_app.core.ports import Store
from pi_app.core.records import Finished, Hall, Progress, Result

if TYPE_CHECKING:
    from pi_app.core.table import Table


class Fame:
    def __init__(self, table: "Table", store: Store, power_on: str) -> None:
        self._table, self._store = table, store
        self.evenings = Evenings(table.memory.evenings, power_on, lambda: table.people)
        # This evening began with a greeting.
        self.greeted = False
        # The game on the table, while it is the result that the history has.
        self._ended: int | None = None
        self.hall: Hall | None = None
        self.named_hall = Hall()
        # The fastest guess of any finished game, as of the store's last answer.
        self.house_record: Millis | None = None
        self.history: HistoryReady | None = None
        self.awaited_answers = 0

    def new_game(self) -> None:
        self._ended = None

    def follow(self, progress: Progress) -> None:
        """The evening follows the history."""
        with self.changing_evenings() as evenings:
            if progress.result or self._ended == progress.number:
                evenings.count(progress.number, progress.result)
        self._ended = progress.number if progress.result else None

    @contextmanager
    def changing_evenings(self) -> Iterator[Evenings]:
        yield self.evenings
        if self.evenings.stored != self._table.memory.evenings:
            self._table.remember(replace(self._table.memory, evenings=self.evenings.stored))

    def begin_evening(self) -> None:
        with self.changing_evenings() as evenings:
            evenings.begin()
        self.greeted = self._table.memory.welcomed

    def end_evening(self) -> None:
        # Otherwise the next start greets anyway, and there is nothing to keep apart.
        if self.evenings.stored or (self._table.match and not self._table.match.over):
            with self.changing_evenings() as evenings:
                evenings.set_ended(True)

    def set_history(self, number: int, game: Finished | None) -> None:
        self._store.set_history(number, game)
        with self.changing_evenings() as evenings:
            evenings.count(number, game.result if game else None)

    def add_to_history(self, number: int, result: Result) -> None:
        self._store.add_to_history(number, result)
        with self.changing_evenings() as evenings:
            evenings.count(number, result)

    def ask_house_record(self) -> None:
        """Before the very first game there can be none."""
        if self._table.last_number:
            self.ask_hall()

    def ask_hall(self) -> None:
        self.hall = None
        self.awaited_answers += 1
        self._store.ask_hall()

    def ask_history(self) -> None:
        self.history = None
        self.awaited_answers += 1
        self._store.ask_history()

    def hear(self, answer: HallReady | HistoryReady) -> None:
        self.awaited_answers = max(0, self.awaited_answers - 1)
        if isinstance(answer, HallReady):
            self.hall, self.named_hall = answer.hall, answer.named
            self.house_record = min((best.millis for best in self.hall.fastest), default=None)
        else:
            self.history = answer

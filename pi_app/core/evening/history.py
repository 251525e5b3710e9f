"""What finished games add up to: the hall of fame as the store last told it, and the evening."""

from collections.abc import Iterator
from contextlib import contextmanager

from pi_app.core.evening.evenings import Evenings
from pi_app.core.evening.remembered import Remembered
from pi_app.core.events import HallReady, HistoryReady
from pi_app.core.ports import Store
from pi_app.model.countdown import Millis
from pi_app.model.records import Finished, Hall, Progress, Result


class History:
    def __init__(
        self, remembered: Remembered, store: Store, last_number: int, power_on: str
    ) -> None:
        self._remembered, self._store = remembered, store
        # The number of the latest game that was begun.
        self.last_number = last_number
        self.evenings = Evenings(remembered.memory.evenings, power_on, lambda: remembered.people)
        # This evening began with a greeting.
        self.greeted = False
        # The number of the game on the table, while that game is over.
        self._ended: int | None = None
        self.hall: Hall | None = None
        self.named_hall = Hall()
        # The fastest guess of any finished game, as of the store's last answer.
        self.fastest_guess: Millis | None = None
        self.forgettable: HistoryReady | None = None
        self.awaited_answers = 0

    def new_game(self) -> None:
        self._ended = None

    def follow(self, progress: Progress) -> None:
        """After each save: the game counts for the evening when it ends, and not once undone."""
        with self.changing_evenings() as evenings:
            if progress.result or self._ended == progress.number:
                evenings.count(progress.number, progress.result)
        self._ended = progress.number if progress.result else None

    @contextmanager
    def changing_evenings(self) -> Iterator[Evenings]:
        yield self.evenings
        self._remembered.set_evenings(self.evenings.stored)

    def begin_evening(self) -> None:
        with self.changing_evenings() as evenings:
            evenings.begin()
        self.greeted = self._remembered.memory.welcomed

    def end_evening(self, *, in_mid_game: bool) -> None:
        # An evening with no game in it needs no record of its end.
        if self.evenings.stored or in_mid_game:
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

    def ask_fastest_guess(self) -> None:
        """There is no record to ask for before the very first game."""
        if self.last_number:
            self.ask_hall()

    def ask_hall(self) -> None:
        self.hall = None
        self.awaited_answers += 1
        self._store.ask_hall()

    def ask_history(self) -> None:
        self.forgettable = None
        self.awaited_answers += 1
        self._store.ask_history()

    def hear(self, answer: HallReady | HistoryReady) -> None:
        self.awaited_answers = max(0, self.awaited_answers - 1)
        if isinstance(answer, HallReady):
            self.hall, self.named_hall = answer.hall, answer.named
            self.fastest_guess = min((best.millis for best in self.hall.fastest), default=None)
        else:
            self.forgettable = answer

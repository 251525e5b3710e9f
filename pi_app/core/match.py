"""The game on the table, with every step it took to get there.

Invariants:
- `steps[cursor]` is the present; those before it can be undone and those after it redone.
- A stored step never has a running clock, so neither undo nor a restart can start one.
- Every change is handed to the store, and costs the same however long the game has lasted.
"""

from typing import Generic

from msgspec import Raw, json
from msgspec.structs import replace

from pi_app.core.events import Millis
from pi_app.core.game import OVER, Game, Outcome, S, paused
from pi_app.core.phrases import Phrase
from pi_app.core.ports import Store
from pi_app.core.records import Progress, Result, Setup, Step, Turn


class Match(Generic[S]):
    def __init__(self, game: Game[S], progress: Progress, steps: list[Step], store: Store) -> None:
        self.game = game
        self.setup = progress.setup
        self._number = progress.number
        self._cursor = progress.cursor
        self._steps = steps
        self._store = store
        self._decoder = json.Decoder(game.state_type)
        self.state: S = self._state_at(self._cursor)

    @classmethod
    def begin(cls, game: Game[S], number: int, setup: Setup, state: S, store: Store) -> "Match[S]":
        return cls(game, Progress(number, setup, 0, 1), [Step(Raw(json.encode(state)))], store)

    @property
    def over(self) -> bool:
        return self.state.phase == OVER

    @property
    def to_undo(self) -> Phrase | None:
        return self._steps[self._cursor].decision

    @property
    def to_redo(self) -> Phrase | None:
        following = self._cursor + 1
        return self._steps[following].decision if following < len(self._steps) else None

    def turns(self) -> tuple[Turn, ...]:
        return tuple(step.turn for step in self._steps[: self._cursor + 1] if step.turn)

    def record(self, outcome: Outcome[S], now: Millis) -> None:
        changed = {}
        if outcome.cancels and self.to_undo and self.to_undo.key == outcome.cancels:
            self._cursor -= 1
        elif outcome.decision:
            changed = self._snapshot(now)
            self._cursor += 1
            self._steps[self._cursor :] = [Step(Raw(b"null"), outcome.decision, outcome.turn)]
        self.state = outcome.state
        if outcome.decision or self.state.running:
            # Play has gone another way, so what was undone no longer follows from here.
            del self._steps[self._cursor + 1 :]
        self.save(now, changed)

    def pause(self, now: Millis) -> None:
        self.state = paused(self.state, now)
        self.save(now)

    def undo(self, now: Millis) -> None:
        left = self._snapshot(now)
        self._cursor -= 1
        self.state = self.game.reopened(self._state_at(self._cursor), self.state)
        self.save(now, left)

    def redo(self, now: Millis) -> None:
        self._cursor += 1
        self.state = self._state_at(self._cursor)
        self.save(now)

    def rename(self, names: tuple[str, ...], now: Millis) -> None:
        self.setup = replace(self.setup, names=names)
        self.save(now)

    def save(self, now: Millis, others: dict[int, Step] | None = None) -> None:
        changed = (others or {}) | self._snapshot(now)
        result = self._result() if self.over else None
        progress = Progress(self._number, self.setup, self._cursor, len(self._steps), result)
        self._store.save(progress, changed)

    def _result(self) -> Result:
        seats, _ = self.game.seating(self.state, self.setup)
        names = (self.setup.names + ("",) * seats)[:seats]
        return replace(self.game.result(self.state), names=names, turns=self.turns())

    def _snapshot(self, now: Millis) -> dict[int, Step]:
        state = Raw(json.encode(paused(self.state, now)))
        step = self._steps[self._cursor] = replace(self._steps[self._cursor], state=state)
        return {self._cursor: step}

    def _state_at(self, index: int) -> S:
        return self._decoder.decode(self._steps[index].state)

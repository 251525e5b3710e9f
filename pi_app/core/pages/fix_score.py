"""Correcting a score by hand."""

from typing import Any

from msgspec.structs import replace

from pi_app.core.evening.match import Match
from pi_app.core.pages.page import Page, Pages
from pi_app.model.scene import Scene
from pi_app.model.views import Poster, Screen


class FixScore(Page):
    name = "fix-score"

    def __init__(self, pages: Pages, match: Match[Any]) -> None:
        super().__init__(pages)
        self._game = match.game.id
        self._tallies = match.game.tallies(match.state)

    def scene(self) -> Scene:
        wording = self.current.wording(self._game)
        choices = tuple(
            wording.seat_choice(tally.seat, wording("points", n=tally.value))
            if tally.seat
            else wording.choice(tally.id, wording("points", n=tally.value))
            for tally in self._tallies
        )
        return self.offer(Screen(wording("title"), headline=wording("fix.whose"), choices=choices))

    def choose(self, choice: str) -> None:
        assert self.current.match is not None
        index = [tally.id for tally in self._tallies].index(choice)
        self.pages.push(_NewScore(self.pages, self.current.match, index))


class _NewScore(Page):
    name = "new-score"

    def __init__(self, pages: Pages, match: Match[Any], index: int) -> None:
        super().__init__(pages)
        self._game = match.game.id
        self._index = index
        self._tally = match.game.tallies(match.state)[index]
        self._value = self._tally.value

    def scene(self) -> Scene:
        wording, tally = self.current.wording(self._game), self._tally
        whose = wording.seat_choice(tally.seat) if tally.seat else wording.choice(tally.id)
        screen = Screen(
            wording("title"),
            headline=wording("choice.fix-score") if whose.seat else whose.label,
            detail=wording("fix.was", text=wording("points", n=tally.value)),
            stage=Poster(seat=whose.seat, large=str(self._value)),
            choices=tuple(wording.choice(id_) for id_ in ("minus", "plus", "done")),
        )
        return replace(self.offer(screen, "plus"), repeats=True)

    def choose(self, choice: str) -> None:
        if choice != "done":
            step = 1 if choice == "plus" else -1
            self._value = min(max(self._value + step, self._tally.least), self._tally.most)
            return
        if self._value != self._tally.value:
            self.moves.play("fix-score", self._index, self._value)
        self.pages.close()

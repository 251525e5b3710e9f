"""The lessons and the reference."""

from typing import Any

from pi_app.core.cues import say
from pi_app.core.game import Game, Slide
from pi_app.core.pages.leaflets import Leaflet
from pi_app.core.pages.page import Page, Pages
from pi_app.core.scene import Scene
from pi_app.core.views import Choice, Poster, Screen


class Lesson(Leaflet):
    name = "lesson"
    leave = "hint.skip"

    def __init__(self, pages: Pages, game: Game[Any], slides: tuple[Slide, ...]) -> None:
        super().__init__(pages)
        self._game = game
        self._slides = slides

    def opened(self) -> None:
        self.table.perform(say(self._slides[self.at].key))

    def length(self) -> int:
        return len(self._slides)

    def leaf(self) -> Screen:
        words, slide = self.table.words(self._game.id), self._slides[self.at]
        poster = Poster(slide.picture(), text=words(f"{slide.key}.text"))
        return Screen(words("title"), headline=words(f"{slide.key}.title"), stage=poster)


class Rules(Page):
    """The lesson and the reference of the game on the table, or of every game."""

    name = "rules"

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        match = self.table.match
        self._parts = {
            part if match else f"{game.id}-{part}": (game, part, slides)
            for game in ([match.game] if match else self.table.shelf.games.values())
            for part, slides in (("lesson", game.lesson), ("reference", game.reference))
            if slides
        }

    def scene(self) -> Scene:
        words = self.words
        choices = tuple(
            Choice(id_, words(f"choice.{part}"), words(f"{game.id}.title"), picture=game.cover())
            for id_, (game, part, _) in self._parts.items()
        )
        return self.offer(Screen(words("title"), headline=words("choice.rules"), choices=choices))

    def choose(self, choice: str) -> None:
        game, _, slides = self._parts[choice]
        self.pages.push(Lesson(self.pages, game, slides))

"""Pages to leaf through: lessons, the recap and the hall of fame."""

from abc import abstractmethod
from typing import Any

from msgspec.structs import replace

from pi_app.art.icons import icon
from pi_app.core.cues import say
from pi_app.core.game import Game, Slide
from pi_app.core.match import Match
from pi_app.core.pages.page import Page, Pages
from pi_app.core.pages.restore import Forget
from pi_app.core.records import Hall, Person
from pi_app.core.scene import Scene, split_choice
from pi_app.core.views import Choice, Poster, Row, Rows, Screen

_ROWS = 5


class _Leaflet(Page):
    """`big` turns the page and leaves after the last; `back` leaves at once."""

    leave = "hint.back"

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self.at = 0

    @abstractmethod
    def length(self) -> int: ...

    @abstractmethod
    def leaf(self) -> Screen: ...

    def scene(self) -> Scene:
        words, length = self.words, self.length()
        status = words("page_of", n=self.at + 1, m=length) if length > 1 else ""
        return replace(
            self.offer(replace(self.leaf(), status=status)),
            big=words("hint.next" if self.at + 1 < length else "choice.done"),
            arrows=words("hint.turn") if length > 1 else "",
            back=words(self.leave),
        )

    def big(self) -> None:
        if self.at + 1 < self.length():
            self.turn(1)
        else:
            self.back()

    def turn(self, step: int) -> None:
        self.at = (self.at + step) % self.length()
        self.opened()


class Lesson(_Leaflet):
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


class Recap(_Leaflet):
    name = "recap"

    def __init__(self, pages: Pages, match: Match[Any]) -> None:
        super().__init__(pages)
        self._game = match.game
        self._turns = match.turns()

    def length(self) -> int:
        return max(1, -(-len(self._turns) // _ROWS))

    def leaf(self) -> Screen:
        words = self.table.words(self._game.id)
        turns = self._turns[self.at * _ROWS :][:_ROWS]
        rows = Rows(tuple(self._game.recap(turn, words) for turn in turns))
        stage = rows if turns else Poster(text=words("recap.empty"))
        return Screen(words("title"), headline=words("recap.headline"), stage=stage)


class HallOfFame(_Leaflet):
    """Its leaves are tabs, which turn as the highlight reaches them, and `forget` comes last."""

    name = "hall-of-fame"

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self.table.ask_hall()

    def length(self) -> int:
        return max(1, len(self._rankings()))

    def leaf(self) -> Screen:
        words, rankings = self.words, self._rankings()
        title = words("choice.hall-of-fame")
        if not rankings:
            text = words("hall.empty") if self.table.hall else ""
            return Screen(title, stage=Poster(icon("hall-of-fame"), text=text))
        key, lines = rankings[self.at % len(rankings)]
        rows = tuple(Row(str(rank), *line) for rank, line in enumerate(lines, 1))
        return Screen(title, headline=words(key), stage=Rows(rows))

    def scene(self) -> Scene:
        words, hall = self.words, self.table.hall
        if hall is None:
            # The store has yet to answer, and a press made meanwhile must not be lost.
            return replace(self.offer(self.leaf()), arrows=words("hint.turn"))
        self.at %= self.length()
        scene = super().scene()
        if not hall.games:
            return scene
        keys = [key for key, _ in self._rankings()]
        tabs = [Choice(f"page-{n}", words(f"{key}.tab")) for n, key in enumerate(keys, 1)]
        choices = (*(tabs or [words.choice("done")]), words.choice("forget"))
        screen = replace(scene.screen, choices=choices, arrange="tabs")
        return replace(scene, screen=screen, highlight=choices[self.at].id)

    def turn(self, step: int) -> None:
        self.at += step
        self.highlight = None

    def move_to(self, choice: str) -> None:
        super().move_to(choice)
        self.at = (split_choice(choice)[1] or self.at + 1) - 1

    def choose(self, choice: str) -> None:
        if choice == "forget":
            self.highlight = None
            self.pages.push(Forget(self.pages))
        elif choice in ("done", f"page-{self.at + 1}"):
            self.big()
        else:
            self.move_to(choice)

    def _rankings(self) -> list[tuple[str, list[tuple[str, str]]]]:
        words, hall = self.words, self.table.hall or Hall()

        def name(person: Person) -> str:
            return person.name or words.book.seat_name(person.seat)

        rankings = {
            "hall.wins": [
                (name(best.person), words("hall.of", n=best.wins, m=best.played))
                for best in hall.wins
            ],
            "hall.pairs": [
                (
                    f"{name(best.first)} + {name(best.second)}",
                    words("hall.of", n=best.guessed, m=best.built),
                )
                for best in hall.pairs
            ],
            "hall.fastest": [
                (" · ".join(filter(None, (name(best.person), best.word))), words.time(best.millis))
                for best in hall.fastest
            ],
            "hall.teams": [
                (words.or_key(f"{best.game}.choice.{best.team}"), str(best.wins))
                for best in hall.teams
                if best.game in self.table.shelf.games
            ],
        }
        return [(key, lines) for key, lines in rankings.items() if lines]

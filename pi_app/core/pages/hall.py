"""The hall of fame."""

from msgspec.structs import replace

from pi_app.art.icons import icon
from pi_app.core.pages.leaflets import Leaflet
from pi_app.core.pages.page import Pages
from pi_app.core.pages.restore import Forget
from pi_app.core.records import Hall, Person
from pi_app.core.scene import Scene, split_choice
from pi_app.core.views import Choice, Poster, Row, Rows, Screen


class HallOfFame(Leaflet):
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

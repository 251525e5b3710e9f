"""Home: the games, and what there is to do between them."""

from pi_app.core.events import MENU
from pi_app.core.pages.evening import Tonight, evening_tiles, welcome
from pi_app.core.pages.hall import HallOfFame
from pi_app.core.pages.menu import Menu, open_from_menu
from pi_app.core.pages.more import More, game_tile
from pi_app.core.pages.page import Page, tile
from pi_app.core.pages.regulars import Regulars
from pi_app.core.pages.setup import PlayerCount
from pi_app.model.scene import Scene
from pi_app.model.views import Screen


class Home(Page):
    name = "home"
    shows_all_notices = True

    def scene(self) -> Scene:
        wording, games = self.wording, self.current.content.games
        choices = [game_tile(self.current, game) for game in games.values()]
        if self.current.content.more:
            choices.append(tile(wording, "more"))
        evenings = self.history.evenings
        choices += evening_tiles(wording, evenings)
        choices += [
            tile(wording, id_) for id_ in ("hall-of-fame", "players", "settings", "shut-down")
        ]
        last = self.memory.last_game
        screen = Screen(
            wording("title"),
            headline=wording("home.headline"),
            detail=welcome(wording, evenings, self.history.greeted),
            choices=tuple(choices),
        )
        first = last if last in games else choices[0].id
        return Scene(screen, first, menu=wording("hint.menu"), child_locked=self.child_locked(MENU))

    def choose(self, choice: str) -> None:
        pages = self.pages
        if game := self.current.content.games.get(choice):
            pages.push(PlayerCount(pages, game))
        elif choice == "more":
            pages.push(More(pages))
        elif choice == "hall-of-fame":
            pages.push(HallOfFame(pages))
        elif choice == "evening":
            pages.push(Tonight(pages))
        elif choice == "players":
            pages.push(Regulars(pages))
        else:
            open_from_menu(pages, choice)

    def menu(self) -> None:
        self.pages.push(Menu(self.pages))

"""The timer and the house games, behind home's tile `more`."""

import re
from typing import Any

from msgspec.structs import replace

from pi_app.core.game import Game
from pi_app.core.pages.lists import Removal, removal_choices
from pi_app.core.pages.page import Page
from pi_app.core.pages.setup import Mode, PlayerCount
from pi_app.core.records import Setup
from pi_app.core.scene import Scene
from pi_app.core.table import Table
from pi_app.core.views import Choice, Screen


def _label(title: str) -> str:
    """One endless word would shrink every tile on the page."""
    return re.sub(r"(\S{15})\S{4,}", r"\1…", title)


def game_tile(table: Table, game: Game[Any]) -> Choice:
    words, fewest, most = table.words(game.id), game.players[0], game.players[-1]
    sides = words("home.players", n=fewest, m=most) if fewest < most else ""
    sides = sides or (words("setup.players", n=most) if game.keeps_score else "")
    return Choice(game.id, _label(words("title")), sides, picture=game.cover())


def _not_removed(table: Table) -> dict[str, Game[Any]]:
    gone = {id_ for id_, it in table.shelf.own_games.items() if it.is_removed(table.memory)}
    return {id_: game for id_, game in table.shelf.more.items() if id_ not in gone}


class More(Page):
    name = "more"
    shows_all_notices = True

    def scene(self) -> Scene:
        words, table, games = self.words, self.table, _not_removed(self.table).values()
        # The owner's own are what the owner came for, so they stand next to the timer.
        ranked = sorted(games, key=lambda game: (game.keeps_score, not game.house_rules))
        choices = [game_tile(table, it) for it in ranked if it.id not in table.memory.games_off]
        choices.append(replace(words.choice("hide-games"), apart=True))
        screen = Screen(words("title"), headline=words("choice.more"), choices=tuple(choices))
        return self.offer(screen)

    def choose(self, choice: str) -> None:
        table, pages = self.table, self.pages
        if not (game := table.shelf.more.get(choice)):
            pages.push(_Offered(pages))
        elif not game.keeps_score:
            setup = Setup(game.id, game.players[0], table.last_options(game) or {})
            table.perform(*table.start_game(setup))
            pages.close()
        elif game.in_teams and len(game.players) == 1:
            pages.push(Mode(pages, game, game.players[0]))
        else:
            pages.push(PlayerCount(pages, game))


class _Offered(Page):
    name = "hide-games"

    def scene(self) -> Scene:
        words, table = self.words, self.table
        choices = (
            Choice(it, _label(table.words(it)("title")), on=it not in table.memory.games_off)
            for it in _not_removed(table)
        )
        more = removal_choices(words, table.shelf.own_games.values(), table.memory)
        headline = words("hide-games.headline")
        return self.offer(Screen(words("title"), headline=headline, choices=(*choices, *more)))

    def choose(self, choice: str) -> None:
        if choice == "done":
            self.back()
        elif choice in ("remove", "bring-back"):
            offered = {
                Choice(id_, _label(self.table.words(id_)("title"))): it
                for id_, it in self.table.shelf.own_games.items()
                if it.is_removed(self.table.memory) == (choice == "bring-back")
            }
            self.pages.push(Removal(self.pages, f"{choice}-game", offered))
        else:
            off = sorted({*self.table.memory.games_off} ^ {choice})
            self.table.remember(replace(self.table.memory, games_off=tuple(off)))

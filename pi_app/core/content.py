"""The games, phrases and words that the box can play with."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from pi_app.model.decks import Decks, OwnGame
from pi_app.model.game import Family, Game
from pi_app.model.phrases import Phrasebook
from pi_app.model.records import Setup


class Content(Struct, frozen=True):
    """What the box comes with. All of it is in memory, since the controller reads no file."""

    games: Mapping[str, Game[Any]]
    phrasebook: Callable[[str], Phrasebook]
    decks: Mapping[str, Decks]
    # By code, each language's name for itself.
    languages: Mapping[str, str] = {}
    # By language, commonest first.
    first_names: Mapping[str, tuple[str, ...]] = {}
    # The menu's on/off settings, by their fields in `Memory`.
    switches: tuple[str, ...] = ()
    # The ready-made house games and the owner's, and what makes one from its rules.
    more: Mapping[str, Game[Any]] = {}
    family: Family | None = None
    # The owner's, by their IDs in `more`.
    own_games: Mapping[str, OwnGame] = {}

    def find(self, game: str) -> Game[Any] | None:
        return self.games.get(game) or self.more.get(game)

    def game_for(self, setup: Setup) -> Game[Any]:
        """By the rules that it began with. Raises KeyError if this version has no such game."""
        if setup.house_rules and self.family:
            return self.family.game(setup.game, setup.house_rules)
        return self.games.get(setup.game) or self.more[setup.game]

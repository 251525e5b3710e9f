"""Tries a game out as it is loaded, so that it fails there and not in front of the table."""

import re
from typing import Any

from msgspec import json

from pi_app.core.events import SEAT_BUTTONS
from pi_app.model.game import Game
from pi_app.model.phrases import Phrasebook
from pi_app.model.records import Setup
from pi_app.model.scene import Wording, split_choice

# A game's ID is also a choice on the home screen and a heading in the settings file.
_RESERVED = (
    "hall-of-fame",
    "players",
    "settings",
    "shut-down",
    "evening",
    "pins",
    "display",
    "audio",
)


def check(game: Game[Any], english: Phrasebook) -> None:
    """Raises an exception for the first thing that is wrong."""
    players, key = list(game.players), f"{game.family_id or game.id}."
    slides = [slide.key for slide in game.lesson + game.reference]
    shown = [f"{key}title", *(f"{slide}.{part}" for slide in slides for part in ("title", "text"))]
    missing = [name for name in shown if name not in english.show]
    needs = {
        "GAME must be an instance of a Game": isinstance(game, Game),
        "its id must be small letters, digits and hyphens, and not one of the box's own": (
            re.fullmatch("[a-z][a-z0-9_-]*", game.id) and game.id not in _RESERVED
        ),
        "players must be a range within 1 to 8": (
            players and players[0] >= 1 and players[-1] <= len(SEAT_BUTTONS)
        ),
        "seconds must be a whole number": isinstance(game.seconds, int) and game.seconds >= 0,
        "moves must lead from (phase, verb) to a function": all(
            isinstance(row, tuple) and len(row) == 2 and callable(handler)
            for row, handler in game.moves.items()
        ),
        "a verb has no number, so seat-3 is the verb seat": not any(
            split_choice(row[-1])[1] for row in game.moves
        ),
        "each option needs values": all(option.values for option in game.options),
        f"its English [show] phrases lack {', '.join(missing).replace(key, '')}": not missing,
    }
    for need, is_met in needs.items():
        if not is_met:
            raise ValueError(need)
    options = {option.id: option.values[0] for option in game.options}
    state = game.begin(Setup(game.id, players[0], options), 0).state
    stored = json.decode(json.encode(state), type=game.state_type)
    game.scene(stored, game.own_wording(Wording(english)))
    game.cover()

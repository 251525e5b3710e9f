"""Checks what was stored against what this version can play. Another may have written it."""

from typing import Any

from msgspec import json
from msgspec.structs import replace

from pi_app.core.content import Content
from pi_app.core.events import BUTTONS
from pi_app.model.game import Game, GameState
from pi_app.model.phrases import Phrasebook
from pi_app.model.records import MAX_VOLUME, EarlierGame, Memory, Saved
from pi_app.model.scene import Wording

SECONDS = range(5, 601)
_CHECKED = ("volume", "seconds", "encoder")


def usable(memory: Memory) -> Memory:
    """Without the values that no button could have chosen."""
    return replace(
        memory,
        volume=min(max(memory.volume, 1), MAX_VOLUME),
        seconds={game: n for game, n in memory.seconds.items() if n in SECONDS},
        encoder={
            control: button for control, button in memory.encoder.items() if button in BUTTONS
        },
    )


def can_show(game: Game[Any], state: GameState, wording: Wording) -> bool:
    try:
        game.scene(state, game.own_wording(wording))
        game.report(state)
        game.tallies(state)
        game.upcoming(state)
    except Exception:
        return False
    return not state.running


def can_play(content: Content, stored: EarlierGame, wording: Wording) -> bool:
    setup, cursor = stored.progress.setup, stored.progress.cursor
    try:
        game = content.game_for(setup)
        state = json.decode(stored.steps[cursor].state, type=game.state_type)
    except (LookupError, ValueError):
        return False
    return cursor >= 0 and setup.players in game.players and can_show(game, state, wording)


def unknown_values(saved: Saved, book: Phrasebook) -> list[str]:
    """The stored values that this version has to ignore, given the phrasebook that it uses."""
    memory, kept = saved.memory, usable(saved.memory)
    found = [name for name in _CHECKED if getattr(memory, name) != getattr(kept, name)]
    if memory.language != book.language:
        found.append(f"language {memory.language!r}")
    keys = {step.decision.key for step in saved.steps if step.decision}
    return found + [
        f"phrase {key!r}" for key in sorted(keys) if key not in book.say or key not in book.show
    ]

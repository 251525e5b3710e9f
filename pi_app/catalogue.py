"""Finds the games and reads their phrase files."""

import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import pi_app.games
from pi_app.core import script
from pi_app.core.game import Game
from pi_app.core.phrases import LANGUAGES, Line, Phrasebook
from pi_app.paths import ASSETS


def _folders() -> list[Path]:
    markers = (marker for root in pi_app.games.__path__ for marker in Path(root).glob("*/game.py"))
    return sorted((marker.parent for marker in markers), key=lambda folder: folder.name)


def _game_in(folder: Path) -> Game[Any]:
    game: Game[Any] = import_module(f"pi_app.games.{folder.name}").GAME
    return game


def games() -> dict[str, Game[Any]]:
    return {game.id: game for game in map(_game_in, _folders())}


def game_ids() -> tuple[str, ...]:
    return tuple(games())


def phrasebooks() -> Callable[[str], Phrasebook]:
    """Reads every language now, and parses each when it is first asked for."""
    places = [("", ASSETS / "phrases"), *((f"{_game_in(f).id}.", f) for f in _folders())]
    files = {
        language: tuple(
            (prefix, path.read_text("utf-8"))
            for prefix, folder in places
            for path in sorted(folder.rglob(f"*.{language}.toml"))
        )
        for language in LANGUAGES
    }
    return lambda language: _parse(language, files[language])


def phrasebook(language: str) -> Phrasebook:
    return phrasebooks()(language)


def fixed_lines(language: str) -> list[Line]:
    """Every sentence that the box can say without names."""
    return script.lines(phrasebook(language), games().values())


@cache
def _parse(language: str, files: tuple[tuple[str, str], ...]) -> Phrasebook:
    book: dict[str, dict[str, str]] = {"show": {}, "say": {}}
    for prefix, text in files:
        for part, table in tomllib.loads(text).items():
            book[part].update(_flat(prefix, table))
    return Phrasebook(language, book["show"], book["say"])


def _flat(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(f"{prefix}{key}.", value)
        else:
            yield prefix + key, value

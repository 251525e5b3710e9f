"""Short stand-ins for what a box holds. By them it knows what it has had before."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b

from msgspec import json
from msgspec.structs import asdict

from pi_app.model.decks import ListOrGame, WordList
from pi_app.model.records import EarlierGame, Finished, HouseRules, Saved, Turn


def fingerprint(*values: object) -> str:
    return blake2b(json.encode(values), digest_size=8).hexdigest()


def of_item(item: ListOrGame) -> str:
    """Of a list's or game's contents, whatever its file is called."""
    if isinstance(item, WordList):
        return fingerprint(item.words)
    # Only what differs from the defaults, whether or not the game's file spells them out.
    usual = asdict(HouseRules("", ""))
    rules = {key: it for key, it in asdict(item.rules).items() if it != usual[key]}
    return fingerprint(rules, item.lists)


def _of_play(number: int, game: str, ids: Iterable[str], turns: Iterable[Turn]) -> list[str]:
    """One for the game's start, and one for each turn with all that led to it."""
    stages = [fingerprint(number, game, list(filter(None, ids)))]
    for turn in turns:
        stages.append(fingerprint(stages[-1], turn))
    return stages


def _stages(saved: Saved) -> Iterator[list[str]]:
    table = [EarlierGame(saved.progress, tuple(saved.steps))] if saved.progress else []
    for game in (*table, *saved.put_away.values()):
        setup, turns = game.progress.setup, (step.turn for step in game.steps if step.turn)
        yield _of_play(game.progress.number, setup.game, setup.ids, turns)
        if game.forgotten:
            yield [fingerprint(game.forgotten)]


def of_games(saved: Saved, finished: Iterable[Finished]) -> set[str]:
    """Of each game as it stands: finished, on the table or under `restore`."""
    return {*map(fingerprint, finished), *(stages[-1] for stages in _stages(saved))}


def passed_through(saved: Saved, finished: Iterable[Finished]) -> Iterator[str]:
    """Of these games as they once stood, which a journal copied by hand may hold."""
    for stages in _stages(saved):
        yield from stages
    for game in finished:
        yield from _of_play(game.number, game.result.game, game.result.ids, game.result.turns)

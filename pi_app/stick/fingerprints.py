"""Short hashes of games and items, by which a box recognises what it has had before."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b

from msgspec import json
from msgspec.structs import asdict

from pi_app.model.decks import ListOrGame, WordList
from pi_app.model.records import EarlierGame, Finished, HouseRules, Saved, Turn


def fingerprint(*values: object) -> str:
    return blake2b(json.encode(values), digest_size=8).hexdigest()


def of_item(item: ListOrGame) -> str:
    """Depends on the item's contents, and not on its name."""
    if isinstance(item, WordList):
        return fingerprint(item.words)
    # Defaults are left out, so that it makes no difference whether the game's file states them.
    usual = asdict(HouseRules("", ""))
    rules = {key: it for key, it in asdict(item.rules).items() if it != usual[key]}
    return fingerprint(rules, item.lists)


def _stages_of(number: int, game: str, ids: Iterable[str], turns: Iterable[Turn]) -> list[str]:
    """Returns a fingerprint of the game at its start, and one after each turn."""
    stages = [fingerprint(number, game, list(filter(None, ids)))]
    for turn in turns:
        stages.append(fingerprint(stages[-1], turn))
    return stages


def _stages_of_each(saved: Saved) -> Iterator[list[str]]:
    table = [EarlierGame(saved.progress, tuple(saved.steps))] if saved.progress else []
    for game in (*table, *saved.put_away.values()):
        setup, turns = game.progress.setup, (step.turn for step in game.steps if step.turn)
        yield _stages_of(game.progress.number, setup.game, setup.ids, turns)
        if game.forgotten:
            yield [fingerprint(game.forgotten)]


def of_games(saved: Saved, finished: Iterable[Finished]) -> set[str]:
    """Returns one for each game as it is now: finished, on the table or under `restore`."""
    return {*map(fingerprint, finished), *(stages[-1] for stages in _stages_of_each(saved))}


def of_stages(saved: Saved, finished: Iterable[Finished]) -> Iterator[str]:
    """Yields one for each earlier stage of these games, which a copied journal may hold."""
    for stages in _stages_of_each(saved):
        yield from stages
    for game in finished:
        yield from _stages_of(game.number, game.result.game, game.result.ids, game.result.turns)

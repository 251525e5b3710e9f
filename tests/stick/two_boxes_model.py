"""What the manual promises about a box's people and games. It imports nothing of the product.

Every name, word, game and setting is made with a mark of its own, so it can be found anywhere.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

SETTINGS = {"wombat.seconds": 90, "display.dim_minutes": 12}
HARDWARE = "display.dim_minutes"


def marks(text):
    """P is a person, w a word, and g a house game or a part of its rules."""
    return frozenset(re.findall(r"\b[Pwg]\d+x\b", text))


def setting_marks(settings):
    return {(key, it) for key, it in settings.items() if it != SETTINGS.get(key, it)}


class SeenGame(NamedTuple):
    mark: int
    names: tuple
    # Empty until it is over.
    winners: tuple


class Item(NamedTuple):
    """A list or a house game."""

    marks: frozenset
    removed: bool


class Seen(NamedTuple):
    """What a box really holds, in plain values."""

    # Each record's own name, and that of the person whom it is part of.
    people: list
    regulars: set
    seats: tuple
    history: list
    table: SeenGame | None
    earlier: list
    wins: dict
    items: dict
    hidden: set
    settings: dict

    @property
    def games(self):
        return [*self.history, *self.earlier, *filter(None, [self.table])]

    @property
    def item_marks(self):
        return {mark for item in self.items.values() for mark in item.marks}

    @property
    def things(self):
        names = marks(" ".join(own for own, _ in self.people))
        played = {("played", it.mark) for it in self.games}
        won = {("won", it.mark) for it in self.games if it.winners}
        return names | played | won | self.item_marks | setting_marks(self.settings)


class Game(NamedTuple):
    """Of three players, of whom the last has guessed the only word."""

    mark: int
    # A seat has several people if they were joined then. After a parting it may be any one's.
    seats: tuple
    over: bool


@dataclass
class Model:
    """One box. A person is a number."""

    names: list = field(default_factory=list)
    joined: dict = field(default_factory=dict)
    regulars: set = field(default_factory=set)
    history: dict = field(default_factory=dict)
    table: Game | None = None
    earlier: list = field(default_factory=list)
    # Whether those of the game on the table still sit as they did.
    same_seats: bool = False
    former_names: set = field(default_factory=set)

    def whole(self, person):
        return self.whole(self.joined[person]) if person in self.joined else person

    def name(self, person):
        return self.names[self.whole(person)]

    def everybody(self):
        return {name: it for it, name in enumerate(self.names) if it not in self.joined}

    def parts(self, person):
        return frozenset(it for it in range(len(self.names)) if self.whole(it) == person)

    def regular_names(self):
        return sorted({self.name(it) for it in self.regulars})

    def add(self, name):
        self.names.append(name)
        return len(self.names) - 1

    def rename(self, person, name):
        used = {other for other, it in self.everybody().items() if it != person}
        numbered = (name if n == 1 else f"{name} {n}" for n in count(1))
        self.former_names.add(self.names[person])
        self.names[person] = next(it for it in numbered if it not in used)

    def join(self, person, other):
        self.joined[person], self.same_seats = other, False

    def part(self, person):
        del self.joined[person]
        self.rename(person, self.names[person])
        self.same_seats = False

    def remove(self, person):
        self.regulars -= self.parts(person)
        self.same_seats = False

    def seats_of(self, names):
        return tuple(self.parts(self.everybody()[name]) for name in names)

    def lay_out(self, game):
        if self.table:
            self.earlier.append(self.table)
        self.table = game
        if game and game.over:
            self.history[game.mark] = game

    def finish(self):
        self.table = self.history[self.table.mark] = self.table._replace(over=True)

    def is_game(self, game, seen):
        seats = zip(game.seats, seen.names, strict=True)
        return (
            game.mark == seen.mark
            and all(name in map(self.name, people) for people, name in seats)
            and seen.winners == (seen.names[-1:] if game.over else ())
        )

    def check(self, seen):
        """Everybody is who they were, and every game and win is with those who made it."""
        assert seen.people == sorted((own, self.name(it)) for it, own in enumerate(self.names))
        assert sorted(seen.regulars) == self.regular_names()
        assert sorted(it.mark for it in seen.history) == sorted(self.history)
        for game in seen.history:
            assert self.is_game(self.history[game.mark], game), f"wrongly credited: {game}"
        wins = Counter(name for it in seen.history for name in it.winners)
        assert sorted(seen.wins.values()) == sorted(wins.values())[-5:]
        assert seen.wins.items() <= wins.items()
        assert bool(seen.table) == bool(self.table)
        assert not self.table or self.is_game(self.table, seen.table)
        for game in seen.earlier:
            assert any(self.is_game(it, game) for it in self.earlier), f"wrong players: {game}"
        for game in self.earlier:
            versions = [it for it in seen.games if it.mark == game.mark]
            assert any(it.winners or not game.over for it in versions), f"lost: {game}"

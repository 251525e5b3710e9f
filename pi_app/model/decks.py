"""The word deck, which any game can draw from."""

from collections.abc import Iterable
from functools import cache
from itertools import chain
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from pi_app.model.names import distinct
from pi_app.model.records import HouseRules, Memory

DECKS = ("all", "easy", "own")


class WordList(Struct, frozen=True):
    """One list of the players' own."""

    name: str
    words: tuple[str, ...]
    # The number of the take that brought it from a stick; 0 if the settings file names it.
    take: int = 0
    # Of that file, without its ending. A workbook gives a list for each sheet.
    file: str = ""
    checksum: int = 0
    # What the take that brought it had to say about its file, in English, for the doctor.
    remarks: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return self.name

    @property
    def id(self) -> str:
        """A stick does not tell capitals from small letters."""
        return self.key.casefold()

    def is_removed(self, memory: Memory) -> bool:
        """Taking a new version brings it back."""
        return memory.removed.get(self.key) == self.take


class OwnGame(Struct, frozen=True):
    """A house game of the owner's. Its words are apart from its rules, so games can share them."""

    # Of its file.
    name: str
    rules: HouseRules
    lists: tuple[tuple[str, ...], ...] = ()
    take: int = 0

    @property
    def key(self) -> str:
        """No list has a slash in its name."""
        return f"games/{self.name}"

    @property
    def id(self) -> str:
        return self.key.casefold()

    def is_removed(self, memory: Memory) -> bool:
        return memory.removed.get(self.key) == self.take


ListOrGame = WordList | OwnGame


def playable(games: Iterable[OwnGame]) -> dict[str, HouseRules]:
    """By their files' names, with their words. No two have the same title."""
    joined = cache(
        lambda lists: lists[0] if len(lists) == 1 else tuple(dict.fromkeys(chain(*lists)))
    )
    found: dict[str, HouseRules] = {}
    for game in games:
        title = distinct(game.rules.name, (it.name for it in found.values()))
        found[game.name] = replace(game.rules, name=title, words=joined(game.lists))
    return found


def each_once(words: Iterable[str]) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for word in words:
        # Not casefold(), which would make one word of Maße and Masse.
        found.setdefault(word.lower(), word)
    return tuple(found.values())


class Words(Struct, frozen=True):
    """One language's words, and the players' own."""

    easy: tuple[str, ...] = ()
    harder: tuple[str, ...] = ()
    own: tuple[str, ...] = ()
    # Where `own` comes from.
    lists: tuple[WordList, ...] = ()

    def picked(self, memory: Memory) -> "Words":
        """Without the lists that the table has switched off or removed."""
        on = [it for it in self.lists if not (it.name in memory.lists_off or it.is_removed(memory))]
        if len(on) == len(self.lists):
            return self
        return replace(self, own=tuple(chain.from_iterable(it.words for it in on)))

    def offered(self, values: tuple[str, ...]) -> tuple[str, ...]:
        """An option's values, without the players' own deck while that is empty."""
        hidden = "" if self.own or not set(DECKS) <= set(values) else "own"
        return tuple(value for value in values if value != hidden)

    def deck(self, name: str) -> tuple[str, ...]:
        everything = self.easy + self.harder + self.own
        # A game may outlive the list it began with.
        return {"easy": self.easy, "own": self.own}.get(name) or everything


def draw(deck: tuple[str, ...], used: tuple[str, ...], dice: Random) -> tuple[str, tuple[str, ...]]:
    """A word that has not been used, and the used words with it.

    A deck that is used up is shuffled back in, leaving other decks' words used.
    """
    spent = {word.casefold() for word in used}
    # Trying a few at random spares a walk through a deck of many thousand words.
    fresh = [word for word in dice.choices(deck, k=8) if word.casefold() not in spent]
    fresh = fresh or [word for word in deck if word.casefold() not in spent]
    if not fresh:
        returned = {word.casefold() for word in deck}
        fresh = [word for word in deck if word.casefold() != used[-1].casefold()] or list(deck)
        used = tuple(word for word in used if word.casefold() not in returned)
    word = dice.choice(fresh)
    return word, (*used, word)

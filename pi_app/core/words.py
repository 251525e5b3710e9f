"""The word deck, which any game can draw from."""

from random import Random

from msgspec import Struct

DECKS = ("all", "easy", "own")


class Words(Struct, frozen=True):
    """One language's words, and the players' own."""

    easy: tuple[str, ...] = ()
    harder: tuple[str, ...] = ()
    own: tuple[str, ...] = ()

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

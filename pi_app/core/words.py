"""The word deck, for when the cards are used up or lost."""

from msgspec import Struct


class Words(Struct, frozen=True):
    """One language's words, and the players' own."""

    easy: tuple[str, ...] = ()
    harder: tuple[str, ...] = ()
    own: tuple[str, ...] = ()

"""What a game must provide. A folder under pi_app/games that exports `GAME` is a game."""

from collections.abc import Callable

from msgspec import Struct

from pi_app.core.drawing import Picture


class Slide(Struct, frozen=True):
    """One page of a lesson: `key`.title and `key`.text are shown, and `key` is spoken."""

    key: str
    picture: Callable[[], Picture]

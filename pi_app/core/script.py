"""Every sentence that the box may say, so that speech is ready before it is needed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Any

from pi_app.core.game import Game
from pi_app.core.phrases import Line, Phrase, Phrasebook, plain

# The lengths of a turn that the settings page offers.
USUAL_SECONDS = (30, 45, 60, 75, 90, 120, 180)
_BOX_NUMBERS: Mapping[str, Sequence[int]] = {
    "count": range(1, 11),
    "seconds_left": (60, 30),
    "lesson_seconds": USUAL_SECONDS,
}
# For a game that does not say. Any other number is rendered when it is needed.
_USUAL = range(1, 7)


def lines(
    book: Phrasebook, games: Iterable[Game[Any]], seats: int = 0, names: Sequence[str] = ()
) -> list[Line]:
    """The box's own lines and these games', with the long lessons last."""
    keys = list(book.say)
    phrases = list(
        _phrases(
            book, [key for key in keys if key.startswith("ask.") or "." not in key], 0, _BOX_NUMBERS
        )
    )
    lessons: list[Phrase] = []
    for game in games:
        slides = [slide.key for slide in game.lesson + game.reference]
        own = [key for key in keys if key.startswith(f"{game.id}.") and key not in slides]
        phrases += _phrases(book, own, seats or game.players[-1], game.spoken_numbers)
        lessons += map(Phrase, dict.fromkeys(slides))
    return [book.line(phrase, names) for phrase in phrases + lessons]


def _phrases(
    book: Phrasebook, keys: list[str], seats: int, numbers: Mapping[str, Sequence[int]]
) -> Iterator[Phrase]:
    everyone = range(1, seats + 1)
    for key in keys:
        if plain(key, book.say) != key or "{text}" in book.say[key]:
            continue
        template = book.say[key]
        people = [(0, 0)]
        if "{b}" in template:
            people = list(combinations(everyone, 2))
        elif "{a}" in template:
            people = [(seat, 0) for seat in everyone]
        ns, ms = (
            numbers.get(key, _USUAL) if blank in template else (0,) for blank in ("{n}", "{m}")
        )
        for (a, b), n, m in product(people, ns, ms):
            yield Phrase(key, a, b, n, m)

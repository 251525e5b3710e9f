"""Every sentence that the box may say, so that speech is ready before it is needed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import Any

from msgspec.structs import replace

from pi_app.model.game import Game
from pi_app.model.phrases import PLURAL_FORMS, Line, Phrase, Phrasebook, plain

# The lengths of a turn that the settings page offers.
USUAL_SECONDS = (30, 45, 60, 75, 90, 120, 180)
_BOX_NUMBERS: Mapping[str, Sequence[int]] = {
    "count": range(1, 11),
    "seconds_left": (60, 30),
    "lesson_seconds": USUAL_SECONDS,
}
# The box's own lines that the screen cannot make up for, like those in a game's `spoken_blind`.
SPOKEN_BLIND = ("count", "seconds_left", "time_up", "open_your_eyes")
# For a phrase that is not in `spoken_numbers`. Any other number is rendered when it is needed.
_USUAL_NUMBERS = range(1, 7)


class Script(Sequence[Line]):
    """The lines that come next, and then all others.

    Listing a thousand lines could delay the alarm, so the speaker's own thread does it, by reading.
    """

    def __init__(self, first: Sequence[Line], rest: Callable[[], list[Line]]) -> None:
        self._first, self._rest = first, rest

    @cached_property
    def _lines(self) -> list[Line]:
        return [*(replace(line, preload=True) for line in self._first), *self._rest()]

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, index: Any) -> Any:
        return self._lines[index]


def lines(
    book: Phrasebook, games: Iterable[Game[Any]], seats: int = 0, names: Sequence[str] = ()
) -> list[Line]:
    """The box's own lines and these games': first wordings first, and the long lessons last."""
    games = list(games)
    box_keys = [key for key in book.say if key.startswith("ask.") or "." not in key]
    most_seats = seats or max((game.players[-1] for game in games), default=0)
    phrases = list(_phrases(book, box_keys, most_seats, _BOX_NUMBERS))
    lessons: list[Phrase] = []
    for game in games:
        slides = dict.fromkeys(it.key for it in game.lesson + game.reference if not it.text)
        prefix = f"{game.family_id or game.id}."
        own = [key for key in book.say if key.startswith(prefix) and key not in slides]
        phrases += _phrases(book, own, seats or game.players[-1], game.spoken_numbers)
        lessons += map(Phrase, slides)
    later = [(turn, it) for it in phrases for turn in range(1, _count_wordings(book, it.key))]
    turns = [*((0, it) for it in phrases), *later, *((0, it) for it in lessons)]
    blind = {*SPOKEN_BLIND, *(key for game in games for key in game.spoken_blind)}
    return [
        replace(book.line(phrase, names, turn=turn), preload=phrase.key in blind)
        for turn, phrase in turns
    ]


def _count_wordings(book: Phrasebook, key: str) -> int:
    return max(len(book.wordings.get(key + form, ())) for form in ("", *PLURAL_FORMS))


def _phrases(
    book: Phrasebook, keys: list[str], seats: int, numbers: Mapping[str, Sequence[int]]
) -> Iterator[Phrase]:
    """Each key's phrase with every seat, pair of seats and number that its template takes."""
    everyone = range(1, seats + 1)
    for key in keys:
        template = "".join(book.wordings.get(key, book.say[key]))
        if plain(key, book.say) != key or "{text}" in template:
            continue
        people = [(0, 0)]
        if "{b}" in template:
            people = list(combinations(everyone, 2))
        elif "{a}" in template:
            people = [(seat, 0) for seat in everyone]
        ns, ms = (
            numbers.get(key, _USUAL_NUMBERS) if it in template else (0,) for it in ("{n}", "{m}")
        )
        for (a, b), n, m in product(people, ns, ms):
            yield Phrase(key, a, b, n, m)

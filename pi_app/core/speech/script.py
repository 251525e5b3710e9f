"""Every sentence that the box may say, so that speech is ready before it is needed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import Any

from pi_app.model.game import Game
from pi_app.model.phrases import PLURAL_FORMS, Line, Phrase, Phrasebook, plain

# The lengths of a turn that the settings page offers.
USUAL_SECONDS = (30, 45, 60, 75, 90, 120, 180)
_BOX_NUMBERS: Mapping[str, Sequence[int]] = {
    "count": range(1, 11),
    "seconds_left": (60, 30),
    "lesson_seconds": USUAL_SECONDS,
}
# For a game that does not say. Any other number is rendered when it is needed.
_USUAL = range(1, 7)


class Script(Sequence[Line]):
    """Listed when first read, and so by the speaker's thread: it would hold up the controller."""

    def __init__(self, first: Sequence[Line], rest: Callable[[], list[Line]]) -> None:
        self._first, self._rest = first, rest

    @cached_property
    def _lines(self) -> list[Line]:
        return [*self._first, *self._rest()]

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, index: Any) -> Any:
        return self._lines[index]


def lines(
    book: Phrasebook, games: Iterable[Game[Any]], seats: int = 0, names: Sequence[str] = ()
) -> list[Line]:
    """The box's own lines and these games': first wordings first, and the long lessons last."""
    games = list(games)
    box = [key for key in book.say if key.startswith("ask.") or "." not in key]
    most = seats or max((game.players[-1] for game in games), default=0)
    phrases = list(_phrases(book, box, most, _BOX_NUMBERS))
    lessons: list[Phrase] = []
    for game in games:
        slides = dict.fromkeys(it.key for it in game.lesson + game.reference if not it.text)
        prefix = f"{game.family_id or game.id}."
        own = [key for key in book.say if key.startswith(prefix) and key not in slides]
        phrases += _phrases(book, own, seats or game.players[-1], game.spoken_numbers)
        lessons += map(Phrase, slides)
    later = [(turn, it) for it in phrases for turn in range(1, _wordings(book, it.key))]
    turns = [*((0, it) for it in phrases), *later, *((0, it) for it in lessons)]
    return [book.line(phrase, names, turn=turn) for turn, phrase in turns]


def _wordings(book: Phrasebook, key: str) -> int:
    return max(len(book.wordings.get(key + form, ())) for form in ("", *PLURAL_FORMS))


def _phrases(
    book: Phrasebook, keys: list[str], seats: int, numbers: Mapping[str, Sequence[int]]
) -> Iterator[Phrase]:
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
        ns, ms = (numbers.get(key, _USUAL) if it in template else (0,) for it in ("{n}", "{m}"))
        for (a, b), n, m in product(people, ns, ms):
            yield Phrase(key, a, b, n, m)

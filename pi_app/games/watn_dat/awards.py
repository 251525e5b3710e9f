"""What a game of Wat'n dat honours at its end."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pi_app.api import Award, spread, Turn

# Shared by more, an award would say nothing.
_MOST_HOLDERS = 3


def awards(turns: Sequence[Turn]) -> tuple[Award, ...]:
    guessed = [turn for turn in turns if turn.outcome == "guessed" and turn.seat]
    if not guessed:
        return ()
    missed = [turn for turn in turns if turn.outcome == "nobody"]
    pairs = Counter(tuple(sorted(turn.pair)) for turn in guessed)
    best = max(pairs.values())
    quickest, slowest = (
        _taking(guessed, pick(t.millis or 0 for t in guessed)) for pick in (min, max)
    )
    main = [
        _most("guesser", (turn.seat or 0 for turn in guessed)),
        [_award("team", pair, n=n) for pair, n in pairs.items() if n == best],
        [_timed("fastest", quickest[0], *sorted({turn.seat or 0 for turn in quickest}))],
    ]
    others = [
        *_most("builder", (seat for turn in guessed for seat in turn.pair)),
        *(_timed("clearest", turn, *turn.pair) for turn in quickest),
        *(_timed("patient", turn, turn.seat or 0) for turn in slowest if turn not in quickest),
        _timed("first", guessed[0], guessed[0].seat or 0),
        _timed("last", guessed[-1], guessed[-1].seat or 0),
        *_most("artist", (seat for turn in missed for seat in turn.pair)),
    ]
    given = spread(main, others)
    scored = {seat for turn in guessed for seat in (turn.seat or 0, *turn.pair)}
    rest = tuple(sorted(scored.difference(*(award.seats for award in given))))
    return (*given, _award("mention", rest)) if rest else given


def _award(name: str, seats: tuple[int, ...], n: int = 0, millis: int = 0) -> Award:
    return Award(f"watndat.award.{name}", seats, n, millis)


def _timed(name: str, turn: Turn, *seats: int) -> Award:
    return _award(name, seats, millis=turn.millis or 0)


def _taking(turns: Sequence[Turn], millis: int) -> list[Turn]:
    return [turn for turn in turns if turn.millis == millis]


def _most(name: str, seats: Iterable[int]) -> list[Award]:
    counts = Counter(seats)
    top = max(counts.values(), default=0)
    holders = tuple(sorted(seat for seat, n in counts.items() if n == top))
    return [_award(name, holders, n=top)] if 0 < len(holders) <= _MOST_HOLDERS else []

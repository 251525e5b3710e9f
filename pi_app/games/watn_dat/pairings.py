"""Who builds with whom. A pass brings every two players together once, in one or more rounds."""

from collections import Counter

from .rulebook import PAIRS

Builders = tuple[int, int]
Rounds = tuple[tuple[Builders, ...], ...]


def full_pass(seats: tuple[int, ...]) -> Rounds:
    """The printed table for this many players, with their own numbers."""
    return tuple(
        tuple((seats[int(pair[0]) - 1], seats[int(pair[1]) - 1]) for pair in row.split())
        for row in PAIRS[len(seats)]
    )


def pass_with_newcomer(others: tuple[int, ...], newcomer: int, *, first: bool) -> Rounds:
    """The printed table, with the newcomer in its first pair or its second."""
    seats = list(others)
    seats.insert(1 if first else 3, newcomer)
    return full_pass(tuple(seats))


def rest_of_pass(
    seats: tuple[int, ...], played: tuple[Builders, ...], up: Builders, newcomer: int
) -> Rounds:
    """The pairs still owed after somebody came or went; empty when there are none.

    The pair that was `up` keeps its turn, and a newcomer is next. Then those go first who did not
    just build and have built least.
    Big tables get a round's end whenever everybody has built equally often.
    """
    done = {frozenset(pair) for pair in played}
    owed = [pair for row in full_pass(seats) for pair in row if frozenset(pair) not in done]
    builds = Counter(seat for pair in played for seat in pair)
    last = set(played[-1] if played else ())
    rounds: list[list[Builders]] = [[]]

    def priority(pair: Builders) -> tuple[bool, bool, int, int]:
        keeps_waiting = newcomer not in pair and not builds[newcomer]
        rested = len(last & set(pair)), builds[pair[0]] + builds[pair[1]]
        return set(pair) != set(up), keeps_waiting, *rested

    while owed:
        pair = min(owed, key=priority)
        owed.remove(pair)
        rounds[-1].append(pair)
        builds.update(pair)
        last = set(pair)
        if len(PAIRS[len(seats)]) > 1 and len({builds[seat] for seat in seats}) == 1:
            rounds.append([])
    return tuple(tuple(row) for row in rounds if row)

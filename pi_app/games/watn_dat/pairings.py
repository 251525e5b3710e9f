"""Who builds with whom. A pass brings every two players together once, in one or more rounds."""

from collections import Counter

Builders = tuple[int, int]
Rounds = tuple[tuple[Builders, ...], ...]

# The game's printed table, a string to a round. Its "2 + 2" for three players is a misprint.
_PRINTED = {
    3: ("12 23 31",),
    4: ("12 34 23 14 24 13",),
    5: ("12 34 15 23 45 13 24 35 14 25",),
    6: ("12 34 56 24 35 46 15 26 13", "25 36 14 23 45 16"),
    7: ("12 34 56 17 23 45 67", "14 36 57 24 16 35 27", "13 47 25 46 37 15 26"),
    8: (
        "12 34 56 78",
        "23 45 67 18",
        "25 47 16 38",
        "14 36 58 27",
        "15 24 68 37",
        "28 57 46 13",
        "48 35 26 17",
    ),
}


def full_pass(seats: tuple[int, ...]) -> Rounds:
    """The printed table for this many players, with their own numbers."""
    return tuple(
        tuple((seats[int(pair[0]) - 1], seats[int(pair[1]) - 1]) for pair in row.split())
        for row in _PRINTED[len(seats)]
    )


def pass_with_newcomer(others: tuple[int, ...], newcomer: int, *, first: bool) -> Rounds:
    """The printed table, with the newcomer in its first pair or its second."""
    seats = list(others)
    seats.insert(1 if first else 3, newcomer)
    return full_pass(tuple(seats))


def rest_of_pass(
    seats: tuple[int, ...], played: tuple[Builders, ...], up: Builders, newcomer: int = 0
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

    def wait(pair: Builders) -> tuple[bool, bool, int, int]:
        keeps_waiting = newcomer not in pair and not builds[newcomer]
        rested = len(last & set(pair)), builds[pair[0]] + builds[pair[1]]
        return set(pair) != set(up), keeps_waiting, *rested

    while owed:
        pair = min(owed, key=wait)
        owed.remove(pair)
        rounds[-1].append(pair)
        builds.update(pair)
        last = set(pair)
        if len(_PRINTED[len(seats)]) > 1 and len({builds[seat] for seat in seats}) == 1:
            rounds.append([])
    return tuple(tuple(row) for row in rounds if row)

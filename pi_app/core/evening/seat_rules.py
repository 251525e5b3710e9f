"""Which number and colour each person gets, and whose turn it is to sit out."""

from collections import Counter
from collections.abc import Mapping, Sequence

from pi_app.model.records import PersonId

COLOURS = range(1, 9)


def keeping_numbers(before: Sequence[PersonId], people: Sequence[PersonId]) -> tuple[PersonId, ...]:
    """Seat these people. Whoever's old seat still exists keeps it, and the others fill the gaps."""
    kept = {at: it for at, it in enumerate(before[: len(people)]) if it and it in people}
    others = (it for it in people if it not in kept.values())
    return tuple(kept.get(at) or next(others) for at in range(len(people)))


def next_to_sit_out(here: Sequence[PersonId], sat_out: Sequence[PersonId]) -> list[PersonId]:
    """First those who never sat out, from the last seat down. Then whoever did so longest ago."""
    never = [it for it in reversed(here) if it not in sat_out]
    # Somebody who was joined with another may be listed twice, and their later time counts.
    latest_first = dict.fromkeys(reversed(sat_out))
    return never + [it for it in reversed(latest_first) if it in here]


def colours(
    seats: Sequence[PersonId], own: Mapping[PersonId, int], settled: Mapping[int, int]
) -> tuple[int, ...]:
    """A different colour for each seat. `settled` has those that must not change, by seat index.

    People have their own colour unless somebody before them has it. Otherwise they get the free one
    that the fewest people own, and an unnamed seat gets the colour of its number if that is free.
    """
    given, owners = dict(settled), Counter(own.values())
    for at, person in enumerate(seats):
        if at not in given and person in own and own[person] not in given.values():
            given[at] = own[person]
    for at, person in enumerate(seats):
        if at not in given:
            # With more seats than colours, some must share.
            free = [it for it in COLOURS if it not in given.values()] or COLOURS
            given[at] = min(free, key=lambda it: (owners[it] if person else 0, it != at + 1))
    return tuple(given[at] for at in range(len(seats)))

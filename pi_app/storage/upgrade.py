"""Format 1 knew a person only by their name, in any letter case. That name is now their ID."""

from collections.abc import Iterable

from msgspec.structs import replace

from pi_app.core.evening.people import players_of
from pi_app.model.records import EveningPart, Memory, Person, Played, Profile, Result, Saved


def with_people(saved: Saved, in_history: Iterable[Person]) -> Saved:
    """Adds a record for everybody who is named anywhere.

    `in_history` is read only if nobody has a record yet.
    """
    memory, named = saved.memory, []
    if not memory.people:
        listed = memory.from_file.get("names")
        names = (*(listed if isinstance(listed, list) else ()), *memory.seats, *memory.regulars)
        # Of several spellings the last one counts.
        named += [*in_history, *map(Person, names)]
        memory = _with_ids(memory)
    games = [it.progress for it in saved.put_away.values()]
    for setup in (it.setup for it in (*games, saved.progress) if it):
        named[:0] = players_of(Result("", setup.names, ids=setup.ids, members=setup.teams))
    people = {it.id: Profile(it.name) for it in named if it.id} | memory.people
    return replace(saved, memory=replace(memory, people=people))


def _with_ids(memory: Memory) -> Memory:
    def ids(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(str.casefold, names))

    def upgraded(part: EveningPart) -> EveningPart:
        games = {n: it and Played(ids(it.players), ids(it.winners)) for n, it in part.games.items()}
        return replace(part, games=games)

    evenings = tuple(map(upgraded, memory.evenings))
    return replace(
        memory, regulars=ids(memory.regulars), seats=ids(memory.seats), evenings=evenings
    )

"""Who has seen what, so that the box stops explaining it until somebody new sits down."""

from msgspec.structs import replace

from pi_app.core.evening.people import People
from pi_app.model.names import MAX_REGULARS, by_seat
from pi_app.model.records import Memory, PersonId, Setup


def _players(setup: Setup) -> list[PersonId]:
    seats = enumerate(by_seat(setup.ids, setup.players), 1)
    return [person for seat, person in seats if seat not in setup.away]


def known(memory: Memory, setup: Setup) -> tuple[str, ...]:
    resolve = People(memory).resolve
    topics = ((key.partition("."), {*map(resolve, who)}) for key, who in memory.learnt.items())
    players = {*map(resolve, _players(setup))}
    return tuple(topic for (game, _, topic), who in topics if game == setup.game and players <= who)


def learn(memory: Memory, setup: Setup, topic: str) -> Memory:
    key = f"{setup.game}.{topic}"
    who = tuple(dict.fromkeys((*memory.learnt.get(key, ()), *_players(setup))))
    return replace(memory, learnt=memory.learnt | {key: who[-MAX_REGULARS:]})

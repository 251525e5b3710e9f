"""Who has seen what, so that the box stops explaining it until somebody new sits down."""

from msgspec.structs import replace

from pi_app.core.names import MAX_REGULARS, by_seat
from pi_app.core.records import Memory, Setup


def _people(setup: Setup) -> list[str]:
    names = by_seat(setup.names, setup.players)
    return [name.casefold() for seat, name in enumerate(names, 1) if seat not in setup.away]


def known(memory: Memory, setup: Setup) -> tuple[str, ...]:
    topics = ((key.partition("."), who) for key, who in memory.learnt.items())
    people = set(_people(setup))
    return tuple(
        topic for (game, _, topic), who in topics if game == setup.game and people <= {*who}
    )


def learn(memory: Memory, setup: Setup, topic: str) -> Memory:
    key = f"{setup.game}.{topic}"
    who = tuple(dict.fromkeys((*memory.learnt.get(key, ()), *_people(setup))))
    return replace(memory, learnt=memory.learnt | {key: who[-MAX_REGULARS:]})

"""The settings that a box really plays by, whether a file or its menu set them."""

from pi_app import catalogue
from pi_app.config.plain import Plain, plain_values
from pi_app.config.settings import Settings
from pi_app.core.people import People
from pi_app.core.records import Memory


def in_force(settings: Settings, memory: Memory) -> dict[str, Plain]:
    values = plain_values(settings)
    values.pop("names", None)
    values |= {key: getattr(memory, key) for key in ("language", "child_lock", "talk")}
    values |= {"spoken_menus": memory.spoken_menus}
    values |= {"audio.volume": memory.volume, "audio.purist": memory.purist}
    games = catalogue.games().values()
    return values | {f"{it.id}.seconds": memory.seconds.get(it.id, it.seconds) for it in games}


def names_of(memory: Memory) -> list[str]:
    """Those at the table in seat order, and then the other regulars."""
    people = People(memory)
    order = dict.fromkeys((*(memory.next_seats or people.seats), *people.regulars))
    return list(filter(None, people.names(order)))

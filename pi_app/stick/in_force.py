"""The settings that a box really plays by, whether a file or its menu set them."""

from pi_app.content import catalogue
from pi_app.core.evening.people import People
from pi_app.files.plain import plain_values
from pi_app.files.settings import Plain, Settings
from pi_app.files.settings_table import IN_MENU
from pi_app.model.records import Memory

Values = dict[str, Plain]


def in_force(settings: Settings, memory: Memory) -> Values:
    values = plain_values(settings)
    values.pop("names", None)
    values |= {key: getattr(memory, it.name) for key, it in IN_MENU.items()}
    games = catalogue.games().values()
    return values | {f"{it.id}.seconds": memory.seconds.get(it.id, it.seconds) for it in games}


def is_hardware(key: str) -> bool:
    """Whether it is about the pins, the screen or the sound card."""
    return key.startswith(("pins.", "display.", "audio.")) and key not in IN_MENU


def hardware(values: Values) -> Values:
    return {key: it for key, it in values.items() if is_hardware(key)}


def lines_needed(values: Values, base: Values) -> Values:
    """The lines that a settings file needs to turn `base` into `values`."""
    lines = {key: it for key, it in values.items() if it != base.get(key)}
    # Left out, `one_button` follows the wiring and `touch_rotate` the picture, so they may need a
    # line even if their value is the same.
    is_rewired = lines.keys() & {"pins.big", "pins.left", "pins.right"}
    if is_rewired and "none" in (values["pins.left"], base["pins.left"]):
        lines["pins.one_button"] = values["pins.one_button"]
    if "display.touch_rotate" in base and "display.rotate" in values:
        lines["display.touch_rotate"] = values.get("display.touch_rotate", values["display.rotate"])
    return lines


def names_of(memory: Memory) -> tuple[str, ...]:
    """The names of the players in seat order, and then of the other regulars."""
    people = People(memory)
    seats = map(people.resolve, memory.next_seats or people.seats)
    return tuple(filter(None, people.names(dict.fromkeys((*seats, *people.regulars)))))

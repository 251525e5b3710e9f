"""Settings as plain values under keys such as "audio.volume", and as a commented file."""

import json
import re
from collections.abc import Mapping

from msgspec.structs import asdict

from pi_app.core.events import BUTTONS
from pi_app.files.settings import Settings

Plain = str | int | bool | list[str]


def plain_values(settings: Settings) -> dict[str, Plain]:
    """As the file would spell them. Paths are left out: they mean nothing on another machine."""
    top, display, audio = asdict(settings), asdict(settings.display), asdict(settings.audio)
    pins = {button: settings.pins.buttons.get(button, "none") for button in BUTTONS}
    pins |= {key: "none" if it is None else it for key, it in asdict(settings.pins).items()}
    pins["chip"] = "auto" if settings.pins.chip is None else settings.pins.chip
    audio["device"] = settings.audio.device or "auto"
    values = {key: top[key] for key in ("language", "child_lock", "talk", "spoken_menus")}
    values["names"] = settings.names and list(settings.names)
    values |= {f"{game}.seconds": seconds for game, seconds in settings.seconds.items()}
    for table, keys in (("pins", pins), ("display", display), ("audio", audio)):
        values |= {f"{table}.{key}": value for key, value in keys.items()}
    return {key: value for key, value in values.items() if isinstance(value, str | int | list)}


def spelled(value: Plain) -> str:
    return json.dumps(value, ensure_ascii=False)


def filled_in(template: str, values: Mapping[str, Plain]) -> str:
    """The template, with these values on their commented lines and the rest at its end."""
    left, lines, table = dict(values), [], ""
    for line in template.splitlines():
        if heading := re.fullmatch(r"\[(.+)\]", line):
            table = f"{heading[1]}."
        elif (key := re.match(r"#(\w+) = ", line)) and table + key[1] in left:
            line = f"{key[1]} = {spelled(left.pop(table + key[1]))}"
        lines.append(line)
    for name, value in left.items():
        table, _, last = name.partition(".")
        lines += ["", f"[{table}]", f"{last} = {spelled(value)}"]
    return "\n".join([*lines, ""])

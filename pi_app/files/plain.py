"""Settings as plain values under keys such as "audio.volume"."""

import json
from typing import Any

from msgspec.structs import asdict

from pi_app.core.events import BUTTONS
from pi_app.files.settings import Plain, Settings
from pi_app.files.settings_table import IN_MENU


def plain_values(settings: Settings) -> dict[str, Plain]:
    """As the file would spell them. Paths are left out: they mean nothing on another machine."""
    pins = {button: settings.pins.buttons.get(button, "none") for button in BUTTONS}
    pins |= {key: "none" if it is None else it for key, it in asdict(settings.pins).items()}
    pins["chip"] = "auto" if settings.pins.chip is None else settings.pins.chip
    audio = asdict(settings.audio) | {"device": settings.audio.device or "auto"}
    tables: dict[str, dict[str, Any]] = {
        "": {"names": settings.names and list(settings.names)},
        **{game: {"seconds": seconds} for game, seconds in settings.seconds.items()},
        "pins": pins,
        "display": asdict(settings.display),
        "audio": audio,
    }
    for it in IN_MENU.values():
        tables[it.heading][it.name] = settings.menu.get(it.name)
    # A take and the doctor list it after the volume.
    audio["hardware_level"] = audio.pop("hardware_level")
    values = {f"{table}.{key}": it for table in tables for key, it in tables[table].items()}
    return {key.lstrip("."): it for key, it in values.items() if isinstance(it, str | int | list)}


def spelled(value: Plain) -> str:
    return json.dumps(value, ensure_ascii=False)

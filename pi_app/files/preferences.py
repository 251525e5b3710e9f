"""Some things can be set both in the file and from the buttons. The later change wins."""

from collections.abc import Collection

from msgspec.structs import replace

from pi_app.core.evening.people import with_listed
from pi_app.files.settings import Settings
from pi_app.files.settings_table import IN_MENU
from pi_app.model.records import Memory


def remembered_as(key: str) -> str:
    """In `Memory.from_file`, "audio.volume" is "volume", and "wombat.seconds" "seconds.wombat"."""
    heading, _, name = key.rpartition(".")
    return f"seconds.{heading}" if name == "seconds" else name


def adopt(memory: Memory, settings: Settings, dropped: Collection[str] = ()) -> Memory:
    """Copies into the memory what has changed in the file since the last start.

    A key that was removed goes back to its default. One in `dropped` stands on a line that could
    not be read, so it keeps its value.
    """
    before = memory.from_file
    now = {key: value for key, value in before.items() if key in dropped} | settings.menu
    if settings.audio.device:
        now["device"] = settings.audio.device
    if settings.names is not None:
        now["names"] = list(settings.names)
    now |= {f"seconds.{game}": n for game, n in settings.seconds.items()}
    changed = {key for key in (*before, *now) if now.get(key) != before.get(key)}

    if "names" in changed:
        old = before.get("names")
        memory = with_listed(memory, settings.names or (), old if isinstance(old, list) else [])
    menu = {it.name: now.get(it.name, it.default) for it in IN_MENU.values() if it.name in changed}
    seconds = {game: n for game, n in memory.seconds.items() if f"seconds.{game}" not in changed}
    seconds |= {game: n for game, n in settings.seconds.items() if f"seconds.{game}" in changed}
    # A new `device` in the file replaces the sound output that was chosen in the menu.
    output = "" if "device" in changed else memory.output
    return replace(memory, **menu, seconds=seconds, output=output, from_file=now)

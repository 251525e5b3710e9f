"""Some things can be set both in the file and from the buttons. The later change wins."""

from collections.abc import Collection

from msgspec.structs import replace

from pi_app.core.evening.people import with_listed
from pi_app.files.settings import Settings
from pi_app.model.records import Memory


def adopt(memory: Memory, settings: Settings, dropped: Collection[str] = ()) -> Memory:
    """Take over whatever changed in the file since the last start, removed keys included.

    A key in `dropped` stood on a line that could not be read, so it has not been removed.
    """
    given: dict[str, str | int | bool | list[str] | None] = {
        "language": settings.language,
        "volume": settings.audio.volume,
        "purist": settings.audio.purist,
        "child_lock": settings.child_lock,
        "talk": settings.talk,
        "spoken_menus": settings.spoken_menus,
        "device": settings.audio.device or None,
        "names": None if settings.names is None else list(settings.names),
        **{f"seconds.{game}": seconds for game, seconds in settings.seconds.items()},
    }
    in_file = {key: value for key, value in memory.from_file.items() if key in dropped}
    in_file |= {key: value for key, value in given.items() if value is not None}
    for key in sorted(in_file.keys() | memory.from_file.keys()):
        if in_file.get(key) == memory.from_file.get(key):
            continue
        if key == "names":
            before = memory.from_file.get(key)
            listed_before = before if isinstance(before, list) else []
            memory = with_listed(memory, settings.names or (), listed_before)
        elif key == "device":
            memory = replace(memory, output="")
        elif key.startswith("seconds."):
            game = key.removeprefix("seconds.")
            seconds = {other: n for other, n in memory.seconds.items() if other != game}
            if game in settings.seconds:
                seconds[game] = settings.seconds[game]
            memory = replace(memory, seconds=seconds)
        else:
            memory = replace(memory, **{key: in_file.get(key, getattr(Memory(), key))})
    return replace(memory, from_file=in_file)

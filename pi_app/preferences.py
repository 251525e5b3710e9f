"""Some things can be set both in the file and from the buttons. The later change wins."""

from collections.abc import Collection

from msgspec.structs import replace

from pi_app.config.settings import Settings
from pi_app.core.events import SEAT_BUTTONS
from pi_app.core.names import MAX_REGULARS, distinct
from pi_app.core.records import Memory


def adopt(memory: Memory, settings: Settings, dropped: Collection[str] = ()) -> Memory:
    """Take over whatever changed in the file since the last start, removed keys included.

    A key in `dropped` stood on a line that could not be read, so it has not been removed.
    """
    given: dict[str, str | int | bool | list[str] | None] = {
        "language": settings.language,
        "volume": settings.audio.volume,
        "purist": settings.audio.purist,
        "names": None if settings.names is None else list(settings.names),
        **{f"seconds.{game}": seconds for game, seconds in settings.seconds.items()},
    }
    in_file = {key: value for key, value in memory.from_file.items() if key in dropped}
    in_file |= {key: value for key, value in given.items() if value is not None}
    for key in sorted(in_file.keys() | memory.from_file.keys()):
        if in_file.get(key) == memory.from_file.get(key):
            continue
        if key == "names":
            memory = _with_names(memory, settings.names or ())
        elif key.startswith("seconds."):
            game = key.removeprefix("seconds.")
            seconds = {other: n for other, n in memory.seconds.items() if other != game}
            if game in settings.seconds:
                seconds[game] = settings.seconds[game]
            memory = replace(memory, seconds=seconds)
        else:
            memory = replace(memory, **{key: in_file.get(key, getattr(Memory(), key))})
    return replace(memory, from_file=in_file)


def _with_names(memory: Memory, listed: tuple[str, ...]) -> Memory:
    names: list[str] = []
    for name in listed:
        names.append(distinct(name, names))
    # The file's spelling replaces the remembered one, so that a person stays one person.
    known = {name.casefold(): name for name in (*memory.regulars, *names) if name}
    regulars = tuple(known.values())[-MAX_REGULARS:]
    return replace(memory, seat_names=tuple(names[: len(SEAT_BUTTONS)]), regulars=regulars)

"""Some things can be set both in the file and from the buttons. The later change wins."""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from pi_app.config.settings import Settings
from pi_app.core.events import SEAT_BUTTONS
from pi_app.core.names import MAX_REGULARS, distinct
from pi_app.core.records import Memory, Progress

# Two letters swapped in a name of three still reach this.
_ALIKE = 0.6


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
            memory = _with_names(memory, settings.names or ())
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


def names_in_play(progress: Progress, before: Memory, after: Memory) -> Progress:
    if progress.result:
        return progress
    names = mended_names(progress.setup.names, before, after)
    return replace(progress, setup=replace(progress.setup, names=names))


def mended_names(names: tuple[str, ...], before: Memory, after: Memory) -> tuple[str, ...]:
    """A name mended in the file is mended in an unfinished game too. Other people stay out."""
    if before.from_file.get("names") == after.from_file.get("names"):
        return names
    mended = _mended(before, after.seat_names)
    return tuple(name if mended.get(name) in names else mended.get(name, name) for name in names)


def left_out(memory: Memory, settings: Settings) -> list[str]:
    """The file's names for which the list of regulars has no room."""
    known = {name.casefold() for name in memory.regulars}
    full = len(memory.regulars) >= MAX_REGULARS
    return [name for name in settings.names or () if full and name and name.casefold() not in known]


def _mended(memory: Memory, names: Sequence[str]) -> dict[str, str]:
    """The old spellings that the file has replaced, in the same place, by a like new one."""
    listed = memory.from_file.get("names")
    old_names = listed if isinstance(listed, list) else []
    return {
        old: new
        for old, new in zip(old_names, names, strict=False)
        if old not in names
        and new not in old_names
        and SequenceMatcher(None, old.casefold(), new.casefold()).ratio() >= _ALIKE
    }


def _with_names(memory: Memory, listed: tuple[str, ...]) -> Memory:
    names: list[str] = []
    for name in listed:
        names.append(distinct(name, names))
    # The file's spelling replaces the remembered one, so that a person stays one person.
    mended = _mended(memory, names)
    regulars = (mended.get(name, name) for name in memory.regulars)
    known = {name.casefold(): name for name in (*regulars, *names) if name}
    kept = tuple(known.values())[:MAX_REGULARS]
    return replace(memory, seat_names=tuple(names[: len(SEAT_BUTTONS)]), regulars=kept)

"""What to say about a key or heading that the box does not know."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches

from pi_app.config.entries import fold, listed, shown

# Words that are nothing like the right one, but that people reach for.
_MEANT = {
    "sprache": "language", "locale": "language", "players": "names", "spieler": "names",
    "words": "word_lists", "time": "seconds", "timer": "seconds", "duration": "seconds",
    "minutes": "seconds", "zeit": "seconds", "gpio": "pins", "buttons": "pins", "sound": "audio",
    "screen": "display", "led": "lamp", "light": "lamp", "undo": "back", "start": "big",
    "card": "device", "speaker": "device", "lautstärke": "volume", "windowed": "fullscreen",
    "orientation": "rotate",
}  # fmt: skip


def unknown_table(typed: str, tables: Mapping[str, Collection[str]]) -> str:
    opening = f"there is no heading [{_bare(typed)}]"
    if key := next((key for key in tables[""] if fold(key) == fold(typed)), None):
        return f"{opening}; write {key} = … {_place('')}."
    headings = [table for table in tables if table]
    allowed = f"{opening}, only {listed((f'[{table}]' for table in headings), 'and')}"
    if near := _nearest(typed, headings):
        return f"{allowed}; did you mean [{near}]?"
    return f"{allowed}; {listed(tables[''], 'and')} go {_place('')}."


def unknown_key(table: str, typed: str, tables: Mapping[str, Collection[str]]) -> str:
    homes = [home for home, keys in tables.items() if fold(typed) in map(fold, keys)]
    if homes:
        places = listed(map(_place, homes), "or")
        return f"{_bare(typed)} stands {_place(table)}, but belongs {places}; move it there."
    if fold(typed) in [fold(name) for name in tables if name]:
        return f"{_bare(typed)} is a heading; write [{_bare(typed)}] with its settings below it."
    keys = [key for key in tables[table] if not key.isdigit()]
    seats = ["1 to 8"] if len(keys) < len(tables[table]) else []
    allowed = (
        f"there is no setting {shown(typed)} {_place(table)}, only {listed(keys + seats, 'and')}"
    )
    for home in (table, *tables):
        if near := _nearest(typed, [key for key in tables[home] if not key.isdigit()]):
            return f"{allowed}; did you mean {near}{'' if home == table else ' ' + _place(home)}?"
    return f"{allowed}."


def _nearest(typed: str, known: Collection[str]) -> str | None:
    word = fold(typed)
    if _MEANT.get(word) in known:
        return _MEANT[word]
    folded = {fold(name): name for name in known}
    close = get_close_matches(word, folded, n=1, cutoff=0.65)
    close += [name for name in folded if name in word or (len(word) > 2 and name.startswith(word))]
    return folded[close[0]] if close else None


def _place(table: str) -> str:
    return f"under [{table}]" if table else "above the first heading"


def _bare(typed: str) -> str:
    return shown(typed)[1:-1]

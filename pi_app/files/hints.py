"""What to say about a key or heading that the box does not know."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches

from pi_app.files.entries import fold
from pi_app.files.remarks import Remark, listed, shown

# Words that are nothing like the right one, but that people reach for.
_MEANT = {
    "sprache": "language", "locale": "language", "players": "names", "spieler": "names",
    "words": "word_lists", "time": "seconds", "timer": "seconds", "duration": "seconds",
    "minutes": "seconds", "zeit": "seconds", "gpio": "pins", "buttons": "pins", "sound": "audio",
    "screen": "display", "led": "lamp", "light": "lamp", "undo": "back", "start": "big",
    "card": "device", "speaker": "device", "lautstärke": "volume", "windowed": "fullscreen",
    "orientation": "rotate",
}  # fmt: skip


def unknown_table(typed: str, tables: Mapping[str, Collection[str]]) -> Remark:
    if key := next((key for key in tables[""] if fold(key) == fold(typed)), None):
        return Remark("key_as_heading", _bare(typed), key)
    headings = [table for table in tables if table]
    allowed = listed((f"[{table}]" for table in headings), "and")
    if near := _nearest(typed, headings):
        return Remark("unknown_heading_near", _bare(typed), allowed, f"[{near}]")
    return Remark("unknown_heading", _bare(typed), allowed, listed(tables[""], "and"))


def unknown_key(table: str, typed: str, tables: Mapping[str, Collection[str]]) -> Remark:
    if homes := [home for home, keys in tables.items() if fold(typed) in map(fold, keys)]:
        return Remark("misplaced", _bare(typed), _place(table), _place(*homes))
    if fold(typed) in [fold(name) for name in tables if name]:
        return Remark("heading_as_key", _bare(typed))
    keys = [key for key in tables[table] if not key.isdigit()]
    allowed = listed(keys, "and")
    if len(keys) < len(tables[table]):
        allowed = Remark("and_seats", ", ".join(keys))
    unknown = Remark("unknown_key", shown(typed), _place(table), allowed)
    for home in (table, *tables):
        if near := _nearest(typed, [key for key in tables[home] if not key.isdigit()]):
            meant = near if home == table else Remark("joined", _place(home), near)
            return Remark("did_you_mean", unknown, meant)
    return Remark("full_stop", unknown)


def _nearest(typed: str, known: Collection[str]) -> str | None:
    word = fold(typed)
    if _MEANT.get(word) in known:
        return _MEANT[word]
    folded = {fold(name): name for name in known}
    close = get_close_matches(word, folded, n=1, cutoff=0.65)
    close += [name for name in folded if name in word or (len(word) > 2 and name.startswith(word))]
    return folded[close[0]] if close else None


def _place(*tables: str) -> Remark:
    if tables == ("",):
        return Remark("on_top")
    return Remark("under", listed((f"[{table}]" for table in tables), "or"), tables[0])


def _bare(typed: str) -> str:
    return shown(typed)[1:-1]

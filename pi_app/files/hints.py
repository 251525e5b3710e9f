"""What to say about a key or heading that the box does not know."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches

from pi_app.files.remarks import Remark, listed, shown
from pi_app.files.text import fold

# What people are likely to type for a key or heading, although it is spelled nothing like it.
_MEANT = {
    "sprache": "language", "locale": "language", "players": "names", "spieler": "names",
    "words": "word_lists", "time": "seconds", "timer": "seconds", "duration": "seconds",
    "minutes": "seconds", "zeit": "seconds", "gpio": "pins", "buttons": "pins", "sound": "audio",
    "screen": "display", "led": "lamp", "light": "lamp", "undo": "back", "start": "big",
    "card": "device", "speaker": "device", "lautstärke": "volume", "windowed": "fullscreen",
    "orientation": "rotate",
}  # fmt: skip


def unknown_heading(typed: str, headings: Mapping[str, Collection[str]]) -> Remark:
    if key := next((key for key in headings[""] if fold(key) == fold(typed)), None):
        return Remark("key_as_heading", _unquoted(typed), key)
    named = [heading for heading in headings if heading]
    allowed = listed((f"[{heading}]" for heading in named), "and")
    if near := _nearest(typed, named):
        return Remark("unknown_heading_near", _unquoted(typed), allowed, f"[{near}]")
    return Remark("unknown_heading", _unquoted(typed), allowed, listed(headings[""], "and"))


def unknown_key(heading: str, typed: str, headings: Mapping[str, Collection[str]]) -> Remark:
    if homes := [home for home, keys in headings.items() if fold(typed) in map(fold, keys)]:
        return Remark("misplaced", _unquoted(typed), _place(heading), _place(*homes))
    if fold(typed) in [fold(name) for name in headings if name]:
        return Remark("heading_as_key", _unquoted(typed))
    # The seats' keys, which are numbers, are summed up as "1 to 8".
    keys = [key for key in headings[heading] if not key.isdigit()]
    allowed = listed(keys, "and")
    if len(keys) < len(headings[heading]):
        allowed = Remark("and_seats", ", ".join(keys))
    unknown = Remark("unknown_key", shown(typed), _place(heading), allowed)
    for home in (heading, *headings):
        if near := _nearest(typed, [key for key in headings[home] if not key.isdigit()]):
            meant = near if home == heading else Remark("joined", _place(home), near)
            return Remark("did_you_mean", unknown, meant)
    return Remark("full_stop", unknown)


def _nearest(typed: str, known: Collection[str]) -> str | None:
    folded = fold(typed)
    if _MEANT.get(folded) in known:
        return _MEANT[folded]
    names = {fold(name): name for name in known}
    close = get_close_matches(folded, names, n=1, cutoff=0.65)
    close += [it for it in names if it in folded or (len(folded) > 2 and it.startswith(folded))]
    return names[close[0]] if close else None


def _place(*headings: str) -> Remark:
    if headings == ("",):
        return Remark("on_top")
    return Remark("under", listed((f"[{heading}]" for heading in headings), "or"), headings[0])


def _unquoted(typed: str) -> str:
    return shown(typed)[1:-1]

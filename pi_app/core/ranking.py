"""Ranks in which equals are equal (1, 1, 3), and how much of a ranking is shown."""

from collections.abc import Sequence

from pi_app.model.art.drawing import Picture
from pi_app.model.scene import Wording
from pi_app.model.views import Place, Podium

PLACES = 5
# A tie makes a ranking longer than PLACES, and a whole table can share a place.
MOST_SHOWN = 8
# Times are equal if they are shown alike.
TENTH = 100


def podium(
    wording: Wording, entries: Sequence[tuple[object, str, str]], picture: Picture | None
) -> Podium:
    """Each entry is a score, a name and a value to show, and the best comes first."""
    scores = [score for score, _, _ in entries]
    places = []
    for score, name, value in entries:
        rank = scores.index(score) + 1
        places.append(Place(rank, name, value, wording(f"podium.rank.{min(rank, 4)}", n=rank)))
    shown = places[:MOST_SHOWN]
    level = sum(place.rank == shown[-1].rank for place in places[MOST_SHOWN:])
    more = wording("podium.more", n=level, m=shown[-1].rank) if level else ""
    return Podium(tuple(shown), picture, more)

"""Where Up and Down lead, which only the picture on the screen can tell."""

from collections.abc import Sequence
from itertools import groupby

from pygame import Rect

from pi_app.core.events import Leads
from pi_app.model.views import Choice, Hint


def leads(
    targets: Sequence[tuple[Rect, Choice | Hint]], choices: Sequence[Choice], step: int
) -> Leads:
    """Maps each choice in view to the one below it (`step` 1) or above it (`step` -1).

    All are mapped, since the highlight may have moved since the screen was painted.
    """
    places = {what.id: box for box, what in targets if isinstance(what, Choice)}
    in_order = sorted(places, key=lambda id_: (places[id_].y, places[id_].x))
    rows = [list(row) for _, row in groupby(in_order, lambda id_: places[id_].y)]
    # Choices that stand apart are on every page, and in order come after the last page.
    apart = {what.id for _, what in targets if isinstance(what, Choice) and what.apart}
    paged = [choice.id for choice in choices if choice.id not in apart][::step]
    on_page = [row for row in rows[::step] if row[0] in paged]
    if not on_page or (len(rows) < 2 and len(places) == len(choices)):
        return None
    rows = rows[::step]
    later = paged[max(index for index, id_ in enumerate(paged) if id_ in places) + 1 :]
    found = {}
    for row, next_row in zip(rows, [*rows[1:], rows[0]], strict=True):
        other_page = later if row is on_page[-1] else []
        if not other_page and next_row is on_page[0] and paged[0] not in places:
            other_page = paged
        for column, id_ in enumerate(row[::step]):
            if other_page:
                # The other page is not laid out yet, so it is taken to have the same columns.
                found[id_] = other_page[min(column, len(other_page) - 1)]
            else:
                away = [abs(places[other].centerx - places[id_].centerx) for other in next_row]
                found[id_] = next_row[away.index(min(away))]
    return found

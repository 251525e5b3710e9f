"""Names that are much alike, on every screen that shows names."""

import pytest
from msgspec.structs import replace

from pi_app.display.text.shortening import shortened
from pi_app.games.wombat.pictures.roles import ROLES, role
from pi_app.model.views import (
    Card,
    Cards,
    Chips,
    Choice,
    Hand,
    Medal,
    Pair,
    Row,
    Rows,
    Score,
    Seat,
    Winners,
)
from tests.display.rules import faults, painted, texts
from tests.display.samples import samples

NAMES = (
    *("Christopher", "Christiane", "Christian", "Mia"),
    *("Marie-Luise Großkreutzer", "Marie-Luise Großkreuzer", "Maximilian B.", "Maximilian K."),
)
SMALL = [(480, 320), (320, 480), (800, 480), (480, 800)]


def screens(count):
    seats = tuple(Seat(n, f"Spieler {n}", name) for n, name in enumerate(NAMES[:count], 1))
    chips = Chips(tuple(Score(seat, 12, gained=1, leading=True) for seat in seats))
    base = samples(False)
    cards = tuple(
        Card("Selbstsicherer Wombat", role(name), seat=seat, won=True, fresh=seat.number == 2)
        for name, seat in zip(ROLES, seats[:6], strict=False)
    )
    medal = Medal("Traumpaar", seats[:6], "4 Wörter")
    team = replace(base["team-wins"].stage, cards=tuple(replace(c, fresh=False) for c in cards))
    players = tuple(Choice(f"seat-{seat.number}", seat.name, seat=seat) for seat in seats)
    regulars = tuple(
        Choice(f"name-{n}", f"{NAMES[n % count]}{n // count or ''}") for n in range(40)
    )
    rows = Rows(
        tuple(Row("1", f"{s.name} & {NAMES[0]}", "12 s", (s, seats[0])) for s in seats[-5:])
    )
    suggested = tuple(Choice(f"suggest-{n}", name) for n, name in enumerate(NAMES[:4] + NAMES[6:]))
    keys = base["entry"].choices
    return {
        "ready": replace(base["ready"], stage=Pair(seats[:2], "Danach", seats[-2:]), board=chips),
        "running": replace(
            base["running"], stage=replace(base["running"].stage, seats=seats[:2]), board=chips
        ),
        "who": replace(base["who"], choices=players[2:] + base["who"].choices[-3:], board=chips),
        "standings": replace(base["round-end"], stage=chips),
        "over": replace(base["over"], stage=Winners(seats[:1], "12 Chips"), board=chips),
        "tie": replace(base["over"], stage=Winners(seats[:3], "12 Chips"), board=chips),
        "team": replace(base["team-wins"], stage=team),
        "medal": replace(base["medal"], stage=medal, board=chips),
        "team-medal": replace(base["team-wins"], headline="", stage=medal),
        "reveal": replace(base["poster"], stage=Cards((Hand("", cards),)), board=None),
        "rows": replace(base["rows"], stage=rows),
        "seat": replace(base["regulars"], choices=(*regulars, Choice("leave", "Geht", apart=True))),
        "keys": replace(base["entry"], choices=keys[:13] + suggested + keys[13:], typing=True),
        "ticks": replace(
            base["regulars"],
            choices=(*(replace(c, on=True) for c in regulars), Choice("done", "Fertig")),
        ),
    }


@pytest.mark.parametrize("size", SMALL, ids=str)
@pytest.mark.parametrize("count", range(3, 9))
@pytest.mark.slow
def test_no_name_vanishes_or_looks_like_another(count, size):
    found = {name: faults(screen, size) for name, screen in screens(count).items()}
    assert {name: broken for name, broken in found.items() if broken} == {}


def test_a_name_keeps_its_end_only_where_its_start_would_mislead():
    assert shortened("Christiane", frozenset({"Mia"}), 5.2) == "Christ…"
    assert shortened("Christiane", frozenset({"Christopher"}), 5.2).endswith("ne")


@pytest.mark.parametrize("size", SMALL, ids=str)
def test_suggestions_stand_between_the_letters_and_move_no_key(size):
    def places(screen):
        targets = painted(screen, size)[0].targets
        return {what.id: box for box, what in targets if isinstance(what, Choice)}

    screen = screens(8)["keys"]
    full = places(screen)
    assert sorted(full, key=lambda id_: (full[id_].y, full[id_].x)) == [
        c.id for c in screen.choices
    ]
    for count in (0, 2):
        fewer = screen.choices[: 13 + count] + screen.choices[19:]
        keys = places(replace(screen, choices=fewer))
        assert all(box == full[id_] for id_, box in keys.items() if "suggest" not in id_)


@pytest.mark.parametrize("size", SMALL, ids=str)
def test_the_card_just_turned_over_has_a_label_twice_as_large(size):
    painter, _ = painted(screens(6)["reveal"], size)
    *_, second, first = sorted(t.area[3] for t in texts(painter) if "Selbst" in t.text)
    assert first >= 2 * second


@pytest.mark.parametrize(("name", "apart"), [("seat", "leave"), ("ticks", "done")])
def test_a_choice_that_stands_apart_is_on_every_page_below_the_names(name, apart):
    screen = screens(8)[name]
    for choice in screen.choices[::10]:
        targets = painted(replace(screen, highlight=choice.id))[0].targets
        tops = {what.id: box.y for box, what in targets if isinstance(what, Choice)}
        assert tops.pop(apart) > max(tops.values())

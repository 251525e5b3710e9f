from collections import Counter

import pytest

from pi_app.games.wombat.roles import deal
from pi_app.model.views import Poster
from tests.play.table import Table, wombat

DEALS = 6000


@pytest.mark.parametrize(
    ("players", "advanced", "expected"),
    [
        *((n, False, {"wicked": 1, "basic": n - 1}) for n in range(3, 7)),
        (4, True, {"wicked": 1, "basic": 1.2, "confident": 0.6, "needy": 0.6, "generous": 0.6}),
        (
            5,
            True,
            {
                "wicked": 1,
                "confused": 1,
                "basic": 1.2,
                "confident": 0.6,
                "needy": 0.6,
                "generous": 0.6,
            },
        ),
        (
            6,
            True,
            {
                "wicked": 1,
                "confused": 1,
                "basic": 1.6,
                "confident": 0.8,
                "needy": 0.8,
                "generous": 0.8,
            },
        ),
    ],
)
def test_every_seat_has_the_same_chance_of_every_role(players, advanced, expected):
    deals = [deal(players, advanced, seed) for seed in range(DEALS)]
    for cards in map(Counter, deals):
        assert (cards["wicked"], cards["confused"]) == (1, expected.get("confused", 0))
        assert not advanced or all(n <= 1 + (role == "basic") for role, n in cards.items())
    for seat in range(players):
        seen = Counter(cards[seat] for cards in deals)
        assert seen.keys() == expected.keys()
        for role, per_deal in expected.items():
            chance = per_deal / players
            assert abs(seen[role] - DEALS * chance) < 4 * (DEALS * chance * (1 - chance)) ** 0.5


def evening(seed):
    """What the whole table saw and heard before the end, and what each player saw alone."""
    table = Table("wombat", 6, seed=seed, options={"advanced": "on", "roles": "on"})
    public, private = [], {}

    def watch(seconds=1):
        for _ in range(seconds):
            state, screen = table.state(), table.look()
            alone = state["phase"] == "role" and not state["paused"]
            if alone:
                private[screen.stage.seat.number] = screen.stage.large
            public.append((state, None if alone else screen, table.listen()))
            table.wait(1)

    table.pick("start")
    watch(24)
    for interrupt in (table.power_cut, lambda: table.hold("menu", 2)):
        assert table["phase"] == "role"
        interrupt()
        watch()
        table.press("back" if table["page"] == "menu" else "left")
        watch()
        table.press("big")
        watch(6)
    watch(100)
    for step in (lambda: table.build(3), lambda: table.vote("seat-2"), table.power_cut):
        step()
        watch()
    for _ in range(6):
        table.hold("back", 1)
        watch()
    table.expect(phase="deal")
    for _ in range(5):
        table.menu("redo")
        watch()
    return public, private


def test_nothing_the_table_sees_or_hears_depends_on_the_roles():
    (public, private), *others = map(evening, range(5))
    assert len(private) == 6
    for other_public, other_private in others:
        assert other_private != private
        assert other_public == public


def test_a_role_appears_only_after_eyes_were_told_to_close_and_its_player_was_called():
    table = Table("wombat", 3, options={"roles": "on"}, names=("Ada", "Bo", "Cy"))
    table.pick("start")
    table.wait(6)
    table.power_cut()
    table.listen()
    table.big()
    assert table.look().stage == Poster(table.look().stage.picture, large="Eyes shut!")
    table.wait(60)
    keys = [line["key"].removeprefix("wombat.") for line in table.heard if "key" in line]
    assert keys[:8] == ["all_close", *["look", "close_again"] * 3, "all_open"]
    assert [line[:2] for line in table.said()[1:7:2]] == ["Ad", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("builds", "winning"),
    [
        ((2, 3), {"Basic", "Confident", "Needy", "Generous", "Confused"}),
        ((3, 2), {"Basic", "Confident", "Needy", "Generous"}),
        ((0, 0), {"Wicked"}),
        ((3, 0, 0), {"Wicked", "Confused"}),
    ],
)
def test_the_end_reveals_every_role_and_who_won(builds, winning):
    table = wombat(6, advanced="on", roles="on")
    for towers in builds:
        table.build(towers)
        if table["phase"] != "over":
            table.vote()
    assert table.look().stage.cards == ()
    table.reveal()
    cards = table.look().stage.cards
    assert [card.seat.number for card in cards] == [1, 2, 3, 4, 5, 6]
    assert [card.won for card in cards] == [card.label in winning for card in cards]


def test_a_rematch_is_dealt_afresh():
    table = Table("wombat", 6, options={"roles": "on"})
    wicked = set()
    for _ in range(40):
        table.menu("finish", "yes")
        table.reveal()
        wicked.add([card.label for card in table.look().stage.cards].index("Wicked"))
        table.power_cut()
        table.pick("rematch")
    assert wicked == set(range(6))


def test_roles_that_the_end_revealed_are_not_dealt_again_after_an_undo():
    table = wombat(6, advanced="on", roles="on")

    def reveal():
        table.menu("finish", "yes")
        table.reveal()
        return [card.label for card in table.look().stage.cards]

    first = reveal()
    table.press("back")
    assert reveal() == first
    table.press("back")
    table.press("back")
    table.expect(phase="deal")
    assert reveal() != first

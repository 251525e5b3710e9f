"""Up and Down, from the key through the real picture to the box's highlight."""

import pytest
from msgspec.structs import replace

from pi_app.core.events import Edge, EncoderEdge
from pi_app.display.painter import Painter
from pi_app.display.window.rows import leads
from pi_app.model.views import Choice, Screen
from tests.display.rules import painted
from tests.display.samples import samples
from tests.display.window.test_input import tap
from tests.play.table import Table

NAMES = tuple(Choice(f"name-{n}", f"Anna {n}") for n in range(40))


def moved(screen, step, size=(800, 480)):
    found = leads(painted(screen, size)[0].targets, screen.choices, step)
    return found and found[screen.highlight]


def test_the_keys_say_where_they_lead_among_the_letters(desk):
    desk.painter = Painter()
    desk.open().window.show(samples(False)["entry"])
    desk.wait(50)
    for name in ("DOWN", "UP", "RIGHT"):
        tap(desk, name)
    down, up, right = (edge.leads for edge in desk.events if edge.down)
    assert (down["key-c"], up["key-p"]) == ("key-p", "key-c")
    assert right is None


def test_one_row_leaves_them_as_left_and_right():
    assert moved(samples(False)["over"], 1) is None


@pytest.mark.parametrize("size", [(800, 480), (320, 480)], ids=str)
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("extra", [(), (Choice("leave", "Leave", apart=True),)], ids=len)
def test_they_pass_every_page_and_come_round(extra, step, size):
    screen, seen = Screen(choices=NAMES + extra, highlight="name-0"), []
    while screen.highlight not in seen:
        seen.append(screen.highlight)
        screen = replace(screen, highlight=moved(screen, step, size))
    pages = [int(id_[5:]) // 12 for id_ in seen if id_ != "leave"]
    assert set(pages) == {0, 1, 2, 3}
    assert len(seen) < 30
    assert ("leave" in seen) == bool(extra)


def push(table, part, to=None, board="pad/1"):
    where = to and {table.look().highlight: to}
    table.post(EncoderEdge(f"{board}/{part}", True, table.now, leads=where))
    table.wait(2.5)
    table.post(EncoderEdge(f"{board}/{part}", False, table.now))
    table.wait(1)


def in_the_menu(*taught):
    table = Table("watndat")
    for part in ("button0", "button0", *taught, "button0"):
        push(table, part)
    table.press("menu")
    return table, [choice.id for choice in table.look().choices]


@pytest.mark.parametrize("part", ["hat0down", "axis1+", "hat0up", "axis1-"])
def test_an_untaught_direction_moves_by_rows_and_opens_no_set_up(part):
    table, ids = in_the_menu()
    push(table, part, to=ids[3])
    table.expect(page="menu", highlight=ids[3])
    push(table, part)
    table.expect(page="menu", highlight=ids[4 if part in ("hat0down", "axis1+") else 2])
    push(table, part, board="other/1")
    table.expect(page="encoder")


def test_a_taught_direction_keeps_its_meaning():
    table, ids = in_the_menu("hat0down")
    push(table, "hat0down", to=ids[3])
    table.expect(highlight=ids[-1])


def test_a_way_from_an_older_screen_is_a_plain_arrow():
    table, ids = in_the_menu()
    table.post(Edge("right", True, table.now, leads={ids[0]: "gone"}))
    table.expect(highlight=ids[1])

"""Encoders of one model, from SDL's events to what the box takes them to mean."""

import pytest
from msgspec.structs import replace

from pi_app.core.controls.encoders import name_to_find, name_to_teach, tied_to_sockets
from pi_app.display.window import encoders
from tests.display.window.test_input import Encoder
from tests.play.table import Table


class Boards:
    def __init__(self, desk, monkeypatch):
        self.desk, self.monkeypatch = desk.open(), monkeypatch
        self.plugged, self.known = [], {}

    def plug(self, *sockets):
        """Only these, found in this order."""
        while self.plugged:
            self.plugged.pop().unplug()
        for socket in sockets:
            self.monkeypatch.setattr(encoders, "_port", lambda _, socket=socket: socket)
            self.plugged.append(Encoder(self.desk))
        return self

    def edges(self):
        self.desk.events.clear()
        for board in self.plugged:
            board.move("Button", 0, 1, 0)
        return self.desk.events[::2]

    def teach(self, *buttons, name=name_to_teach):
        self.known = dict(zip(map(name, self.edges()), buttons, strict=False))
        return self

    def meanings(self):
        found = []
        for edge in self.edges():
            self.known = tied_to_sockets(self.known, edge)
            found.append(self.known.get(name_to_find(edge)))
        return found


def by_number(edge):
    """As data from before there were sockets has it."""
    return edge.control


A, B, C = (f"usb-3f980000.usb-1.{n}/input0\n" for n in (2, 3, 4))
either_way = pytest.mark.parametrize("name", [name_to_teach, by_number])


@pytest.fixture
def boards(desk, monkeypatch):
    return Boards(desk, monkeypatch)


@either_way
def test_a_twin_keeps_its_meaning_or_has_none(boards, name):
    assert boards.plug(B, C).teach("big", "1", name=name).meanings() == ["big", "1"]
    assert boards.plug(C).meanings() == ["1"]
    assert boards.plug(A).meanings() == [None]
    assert boards.plug(B, A).meanings() == ["big", None]
    assert boards.plug(C, B).meanings() == ["1", "big"]


def test_numbered_twins_mean_nothing_until_both_have_been_seen(boards):
    boards.plug(A, B).teach("big", "1", name=by_number)
    assert boards.plug(B).meanings() == [None]
    assert boards.plug(A, B).meanings() == ["big", "1"]


@either_way
def test_a_lone_board_works_in_any_socket_and_a_newcomer_does_not_take_over(boards, name):
    boards.plug(C).teach("big", name=name)
    assert boards.plug(B).meanings() == ["big"]
    assert boards.plug(A, B).meanings() == [None, "big"]
    assert boards.plug(A).meanings() == [None]


@either_way
def test_an_untaught_twin_does_not_stand_in_for_the_taught_one(boards, name):
    assert boards.plug(A, B).teach("big", name=name).meanings() == ["big", None]
    assert boards.plug(B).meanings() == [None]


@pytest.mark.parametrize("socket", ["", A])
def test_twins_that_no_socket_tells_apart_work_only_together(boards, socket):
    boards.plug(socket, socket).teach("big", "1")
    boards.plugged.pop(0).unplug()
    assert boards.meanings() == [None]
    boards.plugged.insert(0, Encoder(boards.desk))
    assert boards.meanings() == ["big", "1"]


def test_the_box_learns_twins_and_knows_them_by_socket_after_a_power_cut(boards):
    table = Table("watndat")

    def push(edge):
        for down in (True, False):
            table.post(replace(edge, down=down, at=table.now))
        table.wait(1)

    big, left = boards.plug(A, B).edges()
    for edge in (big, big, left, big):
        push(edge)
    table.power_cut()
    push(*boards.plug(B).edges())
    table.expect(phase="ready")
    push(*boards.plug(A).edges())
    table.expect(phase="running")

"""Finding the header's chip, and the ways in which opening it goes wrong."""

import os
import sys
from contextlib import closing
from pathlib import Path

import pytest
from gpiozero import PinUnknownPi

from pi_app.core.events import Edge, Trouble
from pi_app.errors import UserError
from pi_app.files.settings import Pins
from pi_app.hardware import late_panel, pins
from pi_app.hardware.mock import MockPins
from tests.hardware.test_panel import soon

# As the real one does, it moves the process to LG_WD and makes a file there.
LGPIO = """
import os
os.chdir(os.environ.get("LG_WD", "."))
open(".lgd-nfy0", "w").close()
SET_PULL_NONE = BOTH_EDGES = 0
RISING_EDGE, FALLING_EDGE = 1, 2
def gpiochip_open(chip):
    if chip == 9:
        raise OSError("can not open gpiochip")
    return chip
"""


@pytest.fixture
def chips(tmp_path, monkeypatch):
    """Makes a Pi with these chips, by number."""

    def label(path):
        if path.read_text() == "forbidden":
            raise PermissionError
        return path.read_text()

    def make(labels):
        for number, text in labels.items():
            (tmp_path / f"gpiochip{number}").write_text(text)

    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    monkeypatch.setattr(pins, "_label", label)
    monkeypatch.setattr(pins, "get_pi_revision", lambda: 0xC03114)
    return make


@pytest.fixture
def lgpio(tmp_path, monkeypatch):
    """Installs a module of that name."""
    monkeypatch.syspath_prepend(tmp_path)
    yield (tmp_path / "lgpio.py").write_text
    for name in ("lgpio", "gpiozero.pins.lgpio"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"])
@pytest.mark.parametrize("number", [0, 4, 15])
def test_the_chip_is_found_by_its_label(chips, label, number):
    chips({0: "gpio-brcmstb@107d508500", 1: "forbidden"} | {number: label})
    assert pins.find_chip() == number


def test_a_chosen_chip_beats_the_label(chips):
    chips({0: "other", 4: "pinctrl-rp1"})
    assert pins.find_chip(0) == 0


@pytest.mark.parametrize(
    ("labels", "wanted", "advice"),
    [
        ({}, None, "no GPIO chip in"),
        ({2: "other"}, None, r"set chip under \[pins\] to one of 2 \(other\)"),
        ({0: "pinctrl-rp1"}, 3, r"no GPIO chip 3: .* 0 \(pinctrl-rp1\)"),
        ({0: "forbidden"}, None, "usermod -aG gpio"),
        ({0: "forbidden"}, 0, "usermod -aG gpio"),
    ],
)
def test_no_usable_chip_says_what_to_do(chips, labels, wanted, advice):
    chips(labels)
    with pytest.raises(UserError, match=advice):
        pins.find_chip(wanted)


def test_a_file_that_is_no_chip_is_passed_over(tmp_path, monkeypatch):
    (tmp_path / "gpiochip0").touch()
    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    with pytest.raises(UserError, match="no GPIO chip in"):
        pins.find_chip()


@pytest.mark.parametrize("given", [None, "/no/such/folder"])
def test_lgpio_neither_moves_the_process_nor_litters(chips, lgpio, tmp_path, monkeypatch, given):
    chips({7: "pinctrl-rp1"})
    lgpio(LGPIO)
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    monkeypatch.delenv("LG_WD", raising=False)
    if given:
        monkeypatch.setenv("LG_WD", given)
    assert pins.open_factory(Pins()).chip == 7
    assert (Path.cwd(), list(here.iterdir()), os.environ.get("LG_WD")) == (here, [], given)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("", "apt install python3-lgpio"),
        ("import _no_such_extension", "apt install python3-lgpio"),
        (LGPIO, r"cannot open gpiochip9 \(can not open gpiochip\)"),
    ],
)
def test_a_broken_lgpio_says_what_to_do(chips, lgpio, source, advice):
    chips({9: "pinctrl-rp1"})
    lgpio(source)
    with pytest.raises(UserError, match=advice):
        pins.open_factory(Pins())


def test_rpi_gpio_is_told_the_chip_and_the_board(chips, monkeypatch):
    chips({4: "pinctrl-bcm2711"})
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setitem(sys.modules, "RPi", None)
    with pytest.raises(UserError, match="python3-rpi-lgpio"):
        pins.open_factory(Pins(backend="rpi-gpio"))
    assert os.environ == {"RPI_LGPIO_CHIP": "4", "RPI_LGPIO_REVISION": "c03114"}


def test_failing_pins_on_a_pi_are_reported_and_never_mocked(chips, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    events = []
    assert pins.open_panel(Pins(), events.append, lambda: 0) is None
    assert [event.problem for event in events] == ["pins"]
    assert "no GPIO chip" in events[0].detail


def test_pins_that_get_their_group_late_work_then_and_the_notice_goes(chips, lgpio, monkeypatch):
    chips({0: "forbidden"})
    lgpio(LGPIO)
    events, factory = [], MockPins(lambda: 0)
    monkeypatch.setattr(pins, "_lgpio", lambda chip: factory)
    monkeypatch.setattr(late_panel, "RETRY", 5)
    with closing(late_panel.await_panel(Pins(), events.append, lambda: 0)) as panel:
        moves = []
        monkeypatch.setattr(os, "chdir", moves.append)
        panel.lamp("on")
        panel.buzz(100)
        soon(lambda: events)
        assert "usermod" in events[0].detail
        assert not panel.has_buttons
        chips({0: "pinctrl-rp1"})
        soon(lambda: panel.has_buttons and factory.pin(12).state)
        factory.pin(17).drive_low()
    assert events[-2:] == [Trouble("pins", present=False), Edge("big", True, 0)]
    assert moves == [], "other threads are at work by now"


@pytest.mark.parametrize("answer", [PinUnknownPi(), FileNotFoundError(), ValueError(), 0])
def test_off_a_pi_the_keyboard_serves(monkeypatch, answer):
    def revision():
        if answer:
            raise answer
        return answer

    monkeypatch.setattr(pins, "get_pi_revision", revision)
    events = []
    assert pins.open_panel(Pins(), events.append, lambda: 0) is None
    assert late_panel.await_panel(Pins(), events.append, lambda: 0) is None
    assert events == [Trouble("keyboard")]

"""The panel on mock pins: edges, lamp, buzzer, and pins that fail."""

import gc
import random
import subprocess
import sys
import threading
import time
import tracemalloc
from itertools import pairwise

import pytest

from pi_app.core.events import CONTROLS, Edge, Trouble
from pi_app.files.settings import Pins
from pi_app.hardware.mock import MockPanel, MockPins
from pi_app.hardware.panel import Panel


class Rig:
    def __init__(self, pins=None, kind=MockPanel):
        self.time = 1000
        self.events = []
        self.panel = kind(pins or Pins(buzzer=26), self.events.append, lambda: self.time)

    def pin(self, number):
        return self.panel.factory.pin(number)

    def wait(self, millis):
        """Pass time as the panel's thread would: awake only when it asked to be."""
        end = self.time + millis
        while (wait := self.panel.tend()) is not None and self.time + wait <= end:
            self.time += wait
        self.time = end

    def watch(self, number, millis):
        levels = []
        for _ in range(millis // 10):
            self.wait(10)
            levels.append(self.pin(number).state)
        return levels


class Debounced(MockPanel):
    bounce = Panel.bounce


def soon(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.mark.parametrize(("button", "number"), [*zip(CONTROLS, (17, 5, 6, 13, 16), strict=True)])
def test_each_default_pin_is_its_button(button, number):
    rig = Rig()
    rig.pin(number).drive_low()
    rig.time += 70
    rig.pin(number).drive_high()
    assert rig.events == [Edge(button, True, 1000), Edge(button, False, 1070)]


def test_a_seat_without_a_pin_goes_the_keyboards_way():
    rig = Rig()
    rig.panel.drive("3", True)
    assert rig.events == [Edge("3", True, 1000)]


def test_panels_in_one_process_do_not_share_pins():
    first, second = Rig(), Rig()
    first.panel.drive("big", True)
    assert (first.events, second.events) == ([Edge("big", True, 1000)], [])


@pytest.mark.parametrize(("stamp", "at"), [(4.75, 4750), (1.8e9, 5000), (-3600, 5000)])
def test_a_late_edge_keeps_its_time_unless_the_stamp_is_from_another_clock(stamp, at):
    rig = Rig()
    rig.time = 5000
    rig.pin(17).when_changed(stamp, 0)
    assert rig.events == [Edge("big", True, at)]


def test_bouncing_contacts_make_one_press_and_it_is_not_late():
    rig = Rig(kind=Debounced)
    for down in (True, False):
        for level in (down, not down) * 3 + (down,):
            rig.panel.drive("big", level)
            rig.wait(1)
        rig.wait(93)
    assert rig.events == [Edge("big", True, 1000), Edge("big", False, 1100)]


def test_bounce_that_is_reported_late_is_still_bounce():
    rig = Rig(kind=Debounced)
    rig.panel.drive("big", True)
    rig.wait(50)
    for stamp, level in ((1.002, 1), (1.003, 0)):
        rig.pin(17).when_changed(stamp, level)
    rig.wait(50)
    assert rig.events == [Edge("big", True, 1000)]


def test_a_tap_shorter_than_the_bounce_keeps_its_release():
    rig = Rig(kind=Debounced)
    rig.panel.drive("big", True)
    rig.wait(5)
    rig.panel.drive("big", False)
    rig.wait(100)
    assert rig.events == [Edge("big", True, 1000), Edge("big", False, 1020)]


@pytest.mark.parametrize("seed", range(5))
def test_chatter_ends_at_the_true_level_and_blocks_no_other_button(seed):
    rig, dice = Rig(kind=Debounced), random.Random(seed)
    for turn in range(300):
        rig.panel.drive("left", level := dice.random() < 0.5)
        if turn % 30 == 0:
            rig.wait(20)
            rig.panel.drive("big", turn % 60 == 0)
        rig.wait(dice.randrange(12))
    rig.wait(50)
    left = [edge for edge in rig.events if edge.button == "left"]
    assert left[-1].down == level
    assert all(a.down != b.down and b.at - a.at >= Panel.bounce for a, b in pairwise(left))
    assert [edge.down for edge in rig.events if edge.button == "big"] == [True, False] * 5


def play(rig, button, *stretches):
    """The contacts are closed, open, closed and so on for these times, and then stay open."""
    for turn, millis in enumerate(stretches):
        rig.panel.drive(button, turn % 2 == 0)
        rig.wait(millis)
    rig.panel.drive(button, False)
    rig.wait(100)


@pytest.mark.parametrize("gap", [1, 2, 20, 40])
def test_contacts_that_open_in_mid_press_make_one_press(gap):
    rig = Rig(kind=Debounced)
    play(rig, "back", 300, gap, 300)
    assert rig.events == [Edge("back", True, 1000), Edge("back", False, 1600 + gap)]


@pytest.mark.parametrize("seed", range(10))
def test_a_release_that_bounces_for_long_is_one_release(seed):
    rig, dice = Rig(kind=Debounced), random.Random(seed)
    play(rig, "menu", 150, *(dice.randint(1, 20) for _ in range(6)))
    assert rig.events == [Edge("menu", True, 1000), Edge("menu", False, 1150)]


def test_an_opening_that_is_read_before_its_edge_arrives_is_no_release_either():
    rig = Rig(kind=Debounced)
    rig.panel.drive("big", True)
    rig.wait(19)
    rig.pin(17)._change_state(1)
    rig.wait(2)
    rig.panel.drive("big", True)
    rig.wait(100)
    assert rig.events == [Edge("big", True, 1000)]


def test_ten_presses_a_second_all_count_and_none_is_late():
    rig = Rig(kind=Debounced)
    play(rig, "right", *[50] * 19)
    assert rig.events == [Edge("right", n % 2 == 0, 1000 + 50 * n) for n in range(20)]


def test_a_second_press_counts_although_the_panels_thread_has_not_seen_the_release():
    rig = Rig(kind=Debounced)
    for down in (True, False, True):
        rig.panel.drive("big", down)
        rig.time += 100
    assert rig.events == [Edge("big", n != 1, 1000 + 100 * n) for n in range(3)]


def test_perfect_contacts_may_press_twice_in_one_instant():
    rig = Rig()
    for down in (True, False) * 2:
        rig.panel.drive("big", down)
    assert rig.events == [Edge("big", True, 1000), Edge("big", False, 1000)] * 2


def test_a_failing_post_never_reaches_the_pins_thread():
    seen = []

    def post(event):
        seen.append(event)
        raise RuntimeError("full")

    panel = MockPanel(Pins(), post, lambda: 0)
    panel.drive("big", True)
    panel.drive("left", True)
    assert Edge("left", True, 0) in seen


def test_steady_lamps_need_no_pwm_and_no_waking():
    rig = Rig()
    for mode, level in (("on", 1), ("off", 0)):
        rig.panel.lamp("pulse")
        rig.panel.lamp(mode)
        assert set(rig.watch(12, 500)) == {level}
        assert rig.pin(12).frequency is None
        assert rig.panel.tend() is None


def test_the_lamp_flashes_twice_a_second_however_often_it_is_told_to():
    rig = Rig()
    levels = []
    for _ in range(100):
        rig.panel.lamp("flash")
        levels += rig.watch(12, 100)
    assert set(levels) == {0, 1}
    assert sum(a < b for a, b in pairwise(levels)) == 20


def test_the_pulse_is_smooth_and_never_dark():
    rig = Rig()
    rig.panel.lamp("pulse")
    levels = rig.watch(12, 4000)
    assert 0 < min(levels) < 0.1 < 0.9 < max(levels) <= 1
    assert max(abs(a - b) for a, b in pairwise(levels)) < 0.14


def test_the_buzzer_stops_by_itself_or_when_told():
    rig = Rig()
    rig.panel.buzz(300)
    assert rig.watch(26, 500) == [1] * 29 + [0] * 21
    rig.panel.buzz(300)
    rig.panel.buzz(0)
    assert not rig.pin(26).state


def test_closing_leaves_lamp_and_buzzer_low_and_the_buttons_silent():
    rig = Rig()
    lamp, buzzer, big = rig.pin(12), rig.pin(26), rig.pin(17)
    rig.panel.lamp("on")
    rig.panel.buzz(1000)
    rig.panel.close()
    rig.panel.close()
    big.drive_low()
    assert (lamp.state, buzzer.state, rig.events) == (0, 0, [])


def test_no_lamp_and_no_buzzer_are_fine():
    rig = Rig(Pins(buttons={"big": 17}, lamp=None))
    rig.panel.lamp("flash")
    rig.panel.buzz(100)
    assert (rig.panel.lamp_mode, rig.panel.tend(), rig.events) == ("flash", None, [])


def test_busy_pins_are_named_and_the_others_work():
    class Busy(MockPins):
        def pin(self, name):
            if name in (5, 12):
                raise OSError("'GPIO busy'")
            return super().pin(name)

    events, factory = [], Busy(lambda: 0)
    panel = Panel(Pins(), factory, events.append, lambda: 0)
    factory.pin(6).drive_low()
    panel.lamp("on")
    panel.close()
    busy = "in use by another program or a driver"
    assert events[-2:] == [
        Trouble("pins", detail=f"GPIO5 (left): {busy}; GPIO12 (lamp): {busy}"),
        Edge("right", True, 0),
    ]


def test_busy_pins_work_once_they_are_free_and_the_notice_follows(monkeypatch):
    busy, real = {5, 12}, MockPins.pin

    def pin(factory, name):
        if name in busy and hasattr(factory, "claiming"):
            raise OSError("'GPIO busy'")
        return real(factory, name)

    class Claiming(MockPanel):
        def _open_pins(self):
            self.factory.claiming = True
            super()._open_pins()

    monkeypatch.setattr(MockPins, "pin", pin)
    rig = Rig(kind=Claiming)
    rig.panel.lamp("on")
    rig.events.clear()
    rig.wait(5000)
    for number in (5, 12):
        busy.remove(number)
        rig.wait(2100)
    rig.panel.drive("left", True)
    assert rig.events == [
        Trouble("pins", detail="GPIO12 (lamp): in use by another program or a driver"),
        Trouble("pins", present=False),
        Edge("left", True, rig.time),
    ]
    assert (rig.pin(12).state, rig.panel.tend()) == (1, None)


def test_a_lamp_that_fails_later_is_reported_once_and_the_buzzer_works_on(monkeypatch):
    rig = Rig()
    monkeypatch.setattr(rig.pin(12), "_set_state", lambda _: 1 / 0)
    rig.panel.lamp("flash")
    rig.wait(2000)
    rig.panel.buzz(100)
    assert rig.events == [Trouble("pins", detail="GPIO12 (lamp): division by zero")]
    assert rig.pin(26).state


def test_one_thread_does_the_writing_and_a_stalled_pin_holds_nobody_up(monkeypatch):
    def now():
        return int(time.monotonic() * 1000)

    before, events, factory = threading.active_count(), [], MockPins(now)
    panel = Panel(Pins(buzzer=26), factory, events.append, now)
    panel.lamp("on")
    soon(lambda: factory.pin(12).state == 1)
    stalled, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr(factory.pin(12), "_set_state", lambda _: (stalled.set(), go_on.wait(10)))
    panel.lamp("flash")
    soon(stalled.is_set)
    for mode in ("pulse", "off") * 100:
        panel.lamp(mode)
    factory.pin(17).drive_low()
    factory.pin(17).drive_high()
    assert events[0].down
    assert threading.active_count() == before + 1
    go_on.set()
    soon(lambda: len(events) == 2)
    panel.close()
    assert threading.active_count() == before


def test_presses_leave_nothing_behind():
    panel = MockPanel(Pins(), lambda event: None, lambda: 0)
    tracemalloc.start()
    for turn in range(4000):
        panel.drive("big", turn % 2 == 0)
        panel.lamp(("on", "pulse", "off")[turn % 3])
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 20_000


def test_mock_pins_need_no_pygame():
    code = "import sys, pi_app.hardware.mock; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

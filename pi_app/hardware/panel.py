"""The box's buttons, lamp and buzzer, on whichever gpiozero pin factory it is given.

Pin callbacks only post edges. Outputs are written by the panel's own thread, which sleeps
until something is due, so the controller never waits for a pin.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue

from gpiozero import PWMLED, Device, Factory, InputDevice, OutputDevice

from pi_app.core.events import Now, Post, Trouble
from pi_app.core.ports import LampMode
from pi_app.files.settings import Pins
from pi_app.hardware.lamp import light
from pi_app.hardware.switch import Switch
from pi_app.model.countdown import Millis

log = logging.getLogger(__name__)

# lgpio drops spikes shorter than this, which long wires pick up. Each press is this much later.
SPIKE_SECONDS = 0.001
# An older stamp is taken to come from another clock: some kernels stamp edges with the date.
OLDEST_EDGE: Millis = 10_000
# Pins that would not open are tried again this often.
RETRY: Millis = 2000


class Panel:
    """Takes over `factory` and closes it. Implements the Signals port."""

    bounce: Millis = 20

    def __init__(self, pins: Pins, factory: Factory, post: Post, now: Now) -> None:
        self._pins, self._factory, self._post, self._now = pins, factory, post, now
        # What went wrong, by BCM number.
        self.faults: dict[int, str] = {}
        self._lamp: tuple[LampMode, Millis] = ("off", now())
        self._buzz_until: Millis = 0
        self._closed = False
        # The thread sleeps on this queue, which costs far less than an Event.
        self._due: SimpleQueue[None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._switch_lock = threading.Lock()
        self._inputs: list[tuple[int, InputDevice, Switch]] = []
        self._outputs: list[tuple[int, str, Callable[[Millis], Millis | None]]] = []
        self._devices: list[Device] = []
        # Pins hold their callbacks only weakly, so this list keeps them alive.
        self._callbacks: list[Callable[[float, int], None]] = []

        wanted = pins.buttons | {"lamp": pins.lamp, "buzzer": pins.buzzer}
        self._unopened = {name: number for name, number in wanted.items() if number is not None}
        self._open_pins()
        self._start()

    @property
    def lamp_mode(self) -> LampMode:
        return self._lamp[0]

    @property
    def has_buttons(self) -> bool:
        return bool(self._inputs)

    def lamp(self, mode: LampMode) -> None:
        if mode != self.lamp_mode:
            self._lamp = (mode, self._now())
            self._wake()

    def buzz(self, millis: Millis) -> None:
        if self._pins.buzzer is not None:
            self._buzz_until = self._now() + millis
            self._wake()

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._due.put(None)
        if self._thread:
            self._thread.join()
        # A released pin floats, and its driver may stay on unless it was left low.
        self._lamp, self._buzz_until = ("off", self._now()), 0
        self._inputs, self._unopened = [], {}
        self.tend()
        self._outputs = []
        for part in (*self._devices, self._factory):
            with suppress(Exception):
                part.close()

    def tend(self) -> Millis | None:
        """Do what is due, and return how soon to be called again."""
        if self._unopened and self._now() >= self._retry_at:
            self._open_pins()
        now = self._now()
        waits = [max(0, self._retry_at - now)] if self._unopened else []
        for number, device, switch in self._inputs:
            if not switch.unsure:
                continue
            with self._reporting(number, switch.button), self._switch_lock:
                if now >= switch.settles and (edge := switch.settled(device.is_active, now)):
                    self._post(edge)
                if switch.unsure:
                    waits.append(switch.settles - now)
        for number, name, write in self._outputs:
            if number not in self.faults:
                try:
                    if (wait := write(now)) is not None:
                        waits.append(wait)
                except Exception as error:
                    self._report(number, name, error)
        return min(waits, default=None)

    def _start(self) -> None:
        self._thread = threading.Thread(target=self._work, name="panel", daemon=True)
        self._thread.start()

    def _wake(self) -> None:
        if self._due.empty():
            self._due.put(None)

    def _work(self) -> None:
        while not self._closed:
            wait = self.tend()
            with suppress(Empty):
                self._due.get(timeout=None if wait is None else wait / 1000)

    def _open_pins(self) -> None:
        self._retry_at = self._now() + RETRY
        for name, number in list(self._unopened.items()):
            with self._reporting(number, name):
                self._devices.append(self._open(name, number))
                del self._unopened[name]
                if self.faults.pop(number, None):
                    self._post_faults()

    def _open(self, name: str, number: int) -> Device:
        if name == "lamp":
            device = PWMLED(number, pin_factory=self._factory)
            self._outputs.append((number, name, partial(self._light, device)))
        elif name == "buzzer":
            device = OutputDevice(number, pin_factory=self._factory)
            self._outputs.append((number, name, partial(self._sound, device)))
        else:
            # gpiozero's Button is not used, because it hides the edge's time and polls from a
            # thread of its own.
            device = InputDevice(number, pull_up=True, pin_factory=self._factory)
            try:
                self._watch(name, number, device)
            except Exception:
                device.close()
                raise
        return device

    def _watch(self, button: str, number: int, device: InputDevice) -> None:
        # A button that is down already may be stuck, and does not count as a press.
        switch = Switch(button, device.is_active, self.bounce)
        if self._pins.backend == "lgpio":
            device.pin.bounce = SPIKE_SECONDS
        device.pin.edges = "both"
        device.pin.when_changed = callback = partial(self._moved, number, switch)
        self._callbacks.append(callback)
        self._inputs.append((number, device, switch))

    def _moved(self, number: int, switch: Switch, ticks: float, level: int) -> None:
        # All buttons share lgpio's one thread, and an exception would end it.
        with self._reporting(number, switch.button):
            age = int(1000 * self._factory.ticks_diff(self._factory.ticks(), ticks))
            at = self._now() - (age if 0 <= age <= OLDEST_EDGE else 0)
            with self._switch_lock:
                was_unsure = switch.unsure
                for edge in (switch.overdue_release(at), switch.moved(not level, at)):
                    if edge and not self._closed:
                        self._post(edge)
            if switch.unsure and not was_unsure:
                self._wake()

    def _light(self, led: PWMLED, now: Millis) -> Millis | None:
        mode, since = self._lamp
        return light(led, mode, max(0, now - since))

    def _sound(self, buzzer: OutputDevice, now: Millis) -> Millis | None:
        left = self._buzz_until - now
        buzzer.value = left > 0
        return left if left > 0 else None

    @contextmanager
    def _reporting(self, number: int, name: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._report(number, name, error)

    def _report(self, number: int, name: str, error: Exception) -> None:
        if number not in self.faults:
            self.faults[number] = f"GPIO{number} ({name}): {_cause(error)}"
            log.warning("%s", self.faults[number])
            self._post_faults()

    def _post_faults(self) -> None:
        with suppress(Exception):
            self._post(Trouble("pins", bool(self.faults), "; ".join(self.faults.values())))


def _cause(error: Exception) -> str:
    text = str(error).strip("'") or type(error).__name__
    if "busy" in text.lower():
        return "in use by another program or a driver"
    if "edge detection" in text:
        return 'RPi.GPIO cannot watch pins on this kernel, so set backend = "lgpio"'
    return text

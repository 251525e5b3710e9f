"""The real panel on gpiozero's mock pins, for `simulate` and tests."""

from gpiozero.pins.mock import MockFactory, MockPWMPin

from pi_app.core.events import Edge, Now, Post
from pi_app.files.settings import Pins
from pi_app.hardware.panel import Panel

PI_4 = "c03114"


class _Pin(MockPWMPin):  # type: ignore[misc]
    """Keeps no log of its changes, and stamps them by the factory's clock."""

    def _change_state(self, value: float) -> bool:
        changed: bool = super()._change_state(value)
        self.states.clear()
        self._last_change = self.factory.ticks()
        return changed


class MockPins(MockFactory):  # type: ignore[misc]
    def __init__(self, now: Now) -> None:
        super().__init__(PI_4, _Pin)
        self._now = now

    def ticks(self) -> float:
        return self._now() / 1000


class MockPanel(Panel):
    """Has no thread, so that a virtual clock decides everything; `tend` moves the lamp on."""

    # A script's press takes no time, and its contacts are perfect.
    bounce = 0

    def __init__(self, pins: Pins, post: Post, now: Now) -> None:
        self.factory = MockPins(now)
        # The pins are looked up once, because each look-up searches the whole board.
        self._wired = {button: self.factory.pin(number) for button, number in pins.buttons.items()}
        super().__init__(pins, self.factory, post, now)

    def drive(self, button: str, down: bool) -> None:
        if (pin := self._wired.get(button)) is None:
            self._post(Edge(button, down, self._now()))
        elif down:
            pin.drive_low()
        else:
            pin.drive_high()

    def _start(self) -> None:
        self.tend()

    def _wake(self) -> None:
        self.tend()

"""Tells presses from chatter, double hits and holds. Each button is judged on its own."""

from collections.abc import Callable

from msgspec import Struct

from pi_app.core.events import BACK, MENU, Edge
from pi_app.model.countdown import Millis

DOUBLE_HIT: Millis = 500
# After a result or an alarm, a hand that is already on its way must not start the next thing.
SETTLE: Millis = 1500
LOCK_AFTER_ALARM: Millis = 2000

HOLD_TO_PAUSE: Millis = 2000
HOLD_TO_UNDO: Millis = 1000
HOLD_TO_CONFIRM: Millis = 600
# Long enough that a knock against a button shows nobody the word.
HOLD_TO_PEEK: Millis = 300
LONGEST_PEEK: Millis = 10_000
# A held arrow steps on, slowly enough to stop on a letter. A jammed one comes to rest.
REPEAT_AFTER: Millis = 450
REPEAT_EVERY: Millis = 150
MOST_REPEATS = 80

# Presses this close together, this often in a row, come from a faulty switch and not a finger.
_CHATTER_GAP: Millis = 80
_CHATTER_RUN = 4
# Even one bounce of these would undo a step too many, or start a paused clock.
_NEVER_TWICE = (BACK, MENU)

Action = Callable[[], None]


class _Hold(Struct):
    due: Millis
    held: Action
    released: Action | None


class Gestures:
    def __init__(self) -> None:
        self._last_down: dict[str, tuple[Millis, int]] = {}
        self._holds: dict[str, _Hold] = {}
        self._last_big: Millis | None = None
        self._settling = range(0)
        self._lock = range(0)

    def chatters(self, press: Edge) -> bool:
        """Note a press, and say whether it comes from a faulty switch."""
        button, at = press.button, press.at
        before, run = self._last_down.get(button, (at, 0))
        if at != before:
            run = run + 1 if press.may_chatter and at - before < _CHATTER_GAP else 0
        self._last_down[button] = at, run
        return run >= (1 if button in _NEVER_TWICE else _CHATTER_RUN)

    def took_big(self, at: Millis) -> None:
        self._last_big = at

    def forget_big(self) -> None:
        self._last_big = None

    def is_double_hit(self, at: Millis) -> bool:
        return self._last_big is not None and at - self._last_big < DOUBLE_HIT

    def settle(self, now: Millis) -> None:
        self._settling = range(now, now + SETTLE)

    def is_settling(self, at: Millis) -> bool:
        return at in self._settling

    def lock(self, now: Millis) -> None:
        self._lock = range(now, now + LOCK_AFTER_ALARM)

    def is_locked(self, at: Millis) -> bool:
        return at in self._lock

    def lift_guards(self) -> None:
        self._settling = self._lock = range(0)

    def on_hold(self, button: str, due: Millis, held: Action, tapped: Action | None = None) -> None:
        self._holds[button] = _Hold(due, held, tapped)

    def forget_holds(self) -> None:
        self._holds.clear()

    def release(self, button: str) -> None:
        hold = self._holds.pop(button, None)
        if hold and hold.released:
            hold.released()

    def due(self, now: Millis) -> Millis | None:
        """When a hold completes or the lock ends."""
        times = [hold.due for hold in self._holds.values()]
        if now in self._lock:
            times.append(self._lock.stop)
        return min(times, default=None)

    def complete_holds(self, now: Millis) -> None:
        for button, hold in list(self._holds.items()):
            if hold.due <= now and self._holds.get(button) is hold:
                del self._holds[button]
                hold.held()

"""Retries pins that would not open at the start.

Early in the boot, their device files may not yet belong to the `gpio` group.
"""

import threading
from contextlib import suppress

from pi_app.core.events import Now, Post, Trouble
from pi_app.core.ports import LampMode
from pi_app.errors import UserError
from pi_app.files.settings import Pins
from pi_app.hardware import pins as board
from pi_app.hardware.panel import RETRY, Panel
from pi_app.model.countdown import Millis


class LatePanel:
    """Stands in for the panel until it opens. Implements the Signals port."""

    def __init__(self, pins: Pins, post: Post, now: Now) -> None:
        self._panel: Panel | None = None
        self._mode: LampMode = "off"
        self._lamp_lock = threading.Lock()
        self._closed = threading.Event()
        self._thread = threading.Thread(
            target=self._keep_trying, args=(pins, post, now), name="pins", daemon=True
        )
        self._thread.start()

    @property
    def has_buttons(self) -> bool:
        return self._panel is not None and self._panel.has_buttons

    def lamp(self, mode: LampMode) -> None:
        with self._lamp_lock:
            self._mode = mode
            if self._panel:
                self._panel.lamp(mode)

    def buzz(self, millis: Millis) -> None:
        if self._panel:
            self._panel.buzz(millis)

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        if self._panel:
            self._panel.close()

    def _keep_trying(self, pins: Pins, post: Post, now: Now) -> None:
        last_error = ""
        while not self._closed.wait(RETRY / 1000):
            try:
                factory = board.open_factory(pins)
            except UserError as error:
                if str(error) != last_error:
                    post(Trouble("pins", detail=(last_error := str(error))))
                # Waiting does not help if the library is missing.
                if isinstance(error.__cause__, ImportError):
                    return
                continue
            # The old fault is cleared first, since the panel may have faults of its own to report.
            post(Trouble("pins", present=False))
            panel = Panel(pins, factory, post, now)
            with self._lamp_lock:
                self._panel = panel
                panel.lamp(self._mode)
            return


def await_panel(pins: Pins, post: Post, now: Now) -> LatePanel | None:
    """Call this when `open_panel` returned None. Off a Pi there is nothing to wait for."""
    if not board.on_a_pi():
        return None
    # If this fails, so does `open_factory`, which says why.
    with suppress(Exception):
        board.load_lgpio()
    return LatePanel(pins, post, now)

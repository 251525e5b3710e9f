"""What a box with no keyboard can know of the date, and of its own power."""

import ctypes
import time
from contextlib import suppress
from pathlib import Path

from pi_app.model.records import EARLIEST_DATE

BATTERY_CLOCK = Path("/sys/class/rtc/rtc0/since_epoch")
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
# What adjtimex returns for a clock that no time server has set.
_TIME_ERROR = 5
# Room for a `struct timex`. If it is all zeros, adjtimex only reads the clock's state.
_TIMEX_BYTES = 512
_AGREE_SECONDS = 60


class CheckedClock:
    """Gives the date only if it can be trusted.

    With neither network nor battery, a Pi starts in 1970 or at the time when it last ran.
    """

    def __init__(self) -> None:
        # The battery clock is read only once, since reading it can take as long as a frame.
        self._has_battery = False
        with suppress(OSError, ValueError):
            # A Pi 5 has this clock with no battery too, and then it starts in 1970.
            kept = int(BATTERY_CLOCK.read_text())
            self._has_battery = kept >= EARLIEST_DATE and abs(kept - time.time()) < _AGREE_SECONDS

    def date(self) -> int | None:
        return int(time.time()) if self._has_battery or is_synchronised() else None


def is_synchronised() -> bool:
    state: int = ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(_TIMEX_BYTES))
    return 0 <= state < _TIME_ERROR


def boot_id() -> str:
    """An ID that stays the same until the Pi restarts."""
    try:
        return BOOT_ID.read_text().strip()
    except OSError:
        return ""

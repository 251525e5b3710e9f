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
# Room for a `struct timex`. Zeroed, it asks and changes nothing.
_TIMEX_BYTES = 512
_AGREE_SECONDS = 60


class CheckedClock:
    """With neither network nor battery, a Pi starts in 1970 or at the time when it last ran."""

    def __init__(self) -> None:
        # Only now, since reading it can take as long as a frame.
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
    """The same until the power goes."""
    try:
        return BOOT_ID.read_text().strip()
    except OSError:
        return ""

"""A clock that runs down. Stopped, it holds only durations, so it can be stored."""

from msgspec import Struct

# Whole milliseconds on a monotonic clock: sums are exact, so no deadline is missed by rounding.
Millis = int

SECOND = 1000


class Countdown(Struct, frozen=True, omit_defaults=True):
    total: Millis
    left: Millis
    # The moment at which `left` was true; None while the clock stands still.
    since: Millis | None = None

    @classmethod
    def start(cls, seconds: int, now: Millis) -> "Countdown":
        return cls(seconds * SECOND, seconds * SECOND, now)

    @property
    def running(self) -> bool:
        return self.since is not None

    def left_at(self, now: Millis) -> Millis:
        if self.since is None:
            return self.left
        return max(0, self.left - max(0, now - self.since))

    def seconds_at(self, now: Millis) -> int:
        return -(-self.left_at(now) // SECOND)

    def stopped(self, now: Millis) -> "Countdown":
        return Countdown(self.total, self.left_at(now))

    def run_from(self, now: Millis) -> "Countdown":
        """Run on from `now`. On a running clock this marks the beats up to `now` as done."""
        return Countdown(self.total, self.left_at(now), now)

    @property
    def deadline(self) -> Millis | None:
        return None if self.since is None else self.since + self.left

    @property
    def next_beat(self) -> Millis | None:
        """When the seconds shown next change."""
        if self.since is None:
            return None
        return self.since + min(self.left, self.left % SECOND or SECOND)

"""Whether the host keeps up on a slow board, in a first game in German."""

import time
from collections import deque
from functools import cache

import numpy as np

from pi_app.core.ports import BURST
from tests.audio import listening
from tests.bench.figures import Row, at_most
from tests.bench.installed import SMALL, WOMBAT
from tests.bench.processes import tenth_of_a_core

# Each is chosen once, when it is next and on offer. Otherwise the big button goes on.
ANSWERS = ("towers-2", "count", "seat-1", "towers-3", "reveal")
LONGEST_SECONDS = 400
# The host pauses this long between two lines.
BREATH_SECONDS = 0.15
# After such a silence, a line that has not been spoken has been dropped.
SILENT_SECONDS = 6


def _count(box, kind):
    return sum(each == kind for _, each, _ in box.sounds)


def _play(box):
    """A table that hears the host out, and lets every clock run down, before it presses."""
    answers, dropped, give_up_at = list(ANSWERS), 0, time.monotonic() + LONGEST_SECONDS
    while True:
        time.sleep(0.3)
        seen = box.report()
        assert time.monotonic() < give_up_at, f"the game did not end: {seen}"
        if seen["deadline"] or seen["ringing"] or not box.sounds:
            continue
        if _count(box, "speaking") > _count(box, "spoken"):
            continue
        unfinished = _count(box, "line") - _count(box, "spoken")
        if unfinished > dropped and time.monotonic() - box.sounds[-1][0] < SILENT_SECONDS:
            continue
        dropped = unfinished
        if not answers and "rematch" in " ".join(seen["choices"]):
            return
        box.sounds.append((time.monotonic(), "press", None))
        if answers and answers[0] in seen["choices"]:
            box.point_at(answers.pop(0))
        box.confirm()


@cache
def _seconds_until_faded(sound):
    """Until it has fallen 20 dB below its peak for good. The host may speak over the rest."""
    heights = np.abs(listening.shipped_sound(sound))
    return np.flatnonzero(heights >= heights.max() / 10)[-1] / listening.RATE


def _seconds_late(sounds):
    """Yields how late each spoken line began. Lines are spoken in the order of asking."""
    waiting, quiet_at = deque(), 0
    for at, kind, detail in sounds:
        match kind:
            case "press":
                waiting.clear()
            case "line":
                waiting.append(detail)
            case "sound" if detail != "bed":
                quiet_at = max(quiet_at, at + _seconds_until_faded(detail))
            case "alarm":
                quiet_at = at + BURST / 1000
            case "spoken":
                quiet_at = max(quiet_at, at + BREATH_SECONDS)
            case "speaking":
                yield at - max(waiting.popleft(), quiet_at)


def slow_voice(installed):
    state, settings = installed.empty_state(), {"language": "de", "seconds": 15}
    with (
        installed.box(state, *WOMBAT, "--roles", size=SMALL, **settings) as box,
        tenth_of_a_core(box),
    ):
        _play(box)
    late, asked = [*_seconds_late(box.sounds)], _count(box, "line")
    what = "Lines dropped in a first German game, with a tenth of a core"
    yield Row(what, "", f"{asked - len(late)} of {asked}", None, "0", asked == len(late))
    yield at_most("The latest of those lines that were spoken", "ms", 1000 * max(late), 500)

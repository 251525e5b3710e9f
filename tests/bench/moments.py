"""Whether moments run smoothly, hold up no press, and leave the box at rest."""

import random
import time
from statistics import median

from pi_app.model.views import MOMENT
from tests.audio.rig import wait_for
from tests.bench.figures import at_least, none, p99, ratio, under
from tests.bench.installed import SMALL
from tests.bench.processes import tenth_of_a_core
from tests.bench.speed import bare_sound_ms
from tests.bench.states import MOMENTS, before_moment

SECONDS = MOMENT / 1000
UNDOS_EACH = 4


def _set_off(box, kind):
    box.point_at(MOMENTS[kind][-1])
    box.confirm()
    wait_for(lambda: box.report()["moment"] == kind)


def _frame_rate(box, kind):
    """Counts the frames over the whole length of a moment, so that a slow start lowers it."""
    _set_off(box, kind)
    time.sleep(SECONDS)
    wait_for(lambda: not box.report()["moment"])
    return box.report()["moment_flips"] / SECONDS


def _redraws_in_a_second(box):
    time.sleep(0.1)
    before = box.report()["flips"]
    time.sleep(1)
    return box.report()["flips"] - before


def moments(installed):
    rates, sounds, redraws, dice = [], [], 0, random.Random(1)
    for kind in MOMENTS:
        with installed.box(before_moment(installed.state(), kind)) as box:
            rates.append(_frame_rate(box, kind))
            redraws += _redraws_in_a_second(box)
            box.press("back")
            for _ in range(UNDOS_EACH):
                _set_off(box, kind)
                time.sleep(dice.uniform(0, 0.6))
                sounds.append(box.press("back")["sound_ms"])
    yield at_least("Frames a second in the slowest moment", "", min(rates), 30)
    bare = bare_sound_ms(installed)
    yield ratio("Pin to sound in a moment, median", "ms", median(sounds), bare, 5)
    yield under("Pin to sound in a moment, 99th percentile", "ms", p99(sounds), 5)
    yield none("Redraws after a moment", redraws)


def slow_moments(installed):
    rates = []
    for kind in MOMENTS:
        with installed.box(before_moment(installed.state(), kind), size=SMALL) as box:
            box.point_at(MOMENTS[kind][-1])
            with tenth_of_a_core(box):
                rates.append(_frame_rate(box, kind))
    what = "Frames a second in the slowest moment, with a tenth of a core"
    yield at_least(what, "", min(rates), 20)

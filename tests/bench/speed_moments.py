"""Whether moments run smoothly, hold nothing up, and leave the box at rest."""

import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from statistics import median

from pi_app.core.gestures import LOCK_AFTER_ALARM, SETTLE
from pi_app.model.views import MOMENT
from tests.audio.real_box import RealBox
from tests.audio.rig import wait_for
from tests.bench import speed_stores as stores
from tests.bench.figures import Row, at_least, none, p99, ratio, under
from tests.bench.sound import LATEST_MS, TURN
from tests.bench.speed_rig import Program, baseline, box, cpu_seconds
from tests.display.window.xvfb import x_server

SECONDS = MOMENT / 1000
SHARE = 0.1
# The most processor time that a throttled box can save up, and how often its use is read.
SLICE = 0.001
PRESSES_EACH = 8
ALARM_BOXES, ALARMS_EACH = 4, 2


def throttled(process, server):
    """Stops the box whenever it and its X server together have had more than SHARE of a core."""
    return held_back(process.send_signal, lambda: cpu_seconds(process) + cpu_seconds(server), SLICE)


@contextmanager
def held_back(send, seconds_used, slice_):
    done = threading.Event()

    def read():
        return seconds_used(), time.monotonic()

    def hold_back():
        debt, (used, at) = 0, first
        while not done.wait(slice_):
            (used_before, before), (used, at) = (used, at), read()
            debt = max(-slice_, debt + used - used_before - (at - before) * SHARE)
            if debt > 0:
                send(signal.SIGSTOP)
                time.sleep(debt / SHARE)
                send(signal.SIGCONT)

    first, thread = read(), threading.Thread(target=hold_back)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
    used, took = (b - a for a, b in zip(first, read(), strict=True))
    assert used / took < SHARE * 1.05, f"the throttle let {used / took:.1%} through"


def point_at(program, choice):
    for _ in range(20):
        if (seen := program.report())["highlight"] == choice:
            return
        near_the_end = choice in seen["choices"][len(seen["choices"]) // 2 :]
        program.press("left" if near_the_end else "right")
    raise AssertionError(f"{choice} is not on offer: {seen}")


def confirm(program):
    """Presses the big button until it is accepted. Returns the report, and the moment before."""
    for _ in range(10):
        moment = program.report()["moment"]
        if "sound_ms" in (seen := program.press("big")):
            return seen, moment
        # Hammering would keep the button's guard up.
        time.sleep(0.5)
    raise AssertionError(f"the big button is ignored: {seen}")


def set_off(program, kind):
    confirm(program)
    wait_for(lambda: program.report()["moment"] == kind)


def frame_rate(program, kind):
    """Frames shown over the whole length of a moment, so that a slow start counts."""
    set_off(program, kind)
    time.sleep(SECONDS)
    wait_for(lambda: not program.report()["moment"])
    return program.report()["moment_flips"] / SECONDS


def undone_in_moments(program, kind, choice, chance):
    """With the question on the screen: answers it, and presses Undo while the moment plays."""
    for _ in range(PRESSES_EACH):
        point_at(program, choice)
        set_off(program, kind)
        time.sleep(chance.uniform(0, 0.6))
        yield program.press("back")["sound_ms"]


def turns_begun_in_moments(program):
    """Returns each turn's deadline."""
    deadlines = []
    time.sleep(1)
    confirm(program)
    time.sleep(0.7)
    confirm(program)
    for _ in range(ALARMS_EACH):
        point_at(program, program.report()["choices"][0])
        confirm(program)
        time.sleep(SETTLE / 1000)
        seen, moment = confirm(program)
        assert moment and seen["running"], "the turn did not begin in a moment"
        deadlines.append(seen["edge"] / 1e9 + TURN)
        time.sleep(deadlines[-1] + LOCK_AFTER_ALARM / 1000 - time.monotonic())
    return deadlines


def alarms(folder):
    """How many milliseconds after each deadline the bell left the mixer."""
    with ExitStack() as stack, ThreadPoolExecutor(ALARM_BOXES) as pool:
        boxes, runs = [], []
        for number in range(ALARM_BOXES):
            (place := folder / f"alarm{number}").mkdir()
            settings, probe = f"[watndat]\nseconds = {TURN}\n", ("tests.bench.speed_probe",)
            boxes.append(stack.enter_context(RealBox(place, "watndat", settings, probe)))
            runs.append(pool.submit(turns_begun_in_moments, Program(boxes[-1].process, 0)))
        for real, deadlines in zip(boxes, [run.result() for run in runs], strict=True):
            for deadline in deadlines:
                rang = real.starts("bell", deadline - 1, deadline + 2)
                yield (rang[0] - deadline) * 1000 if rang else float("inf")


def moments(folder):
    sounds, redraws, chance = [], 0, random.Random(1)
    with x_server(1920, 1080) as large, x_server(800, 480) as small:
        for kind in stores.MOMENTS:
            choice = stores.before_moment(folder / kind, kind)
            with box(folder / kind, display=large.display) as ours:
                point_at(ours, choice)
                rate = frame_rate(ours, kind)
                time.sleep(0.1)
                before = ours.report()["flips"]
                time.sleep(1)
                redraws += ours.report()["flips"] - before
                ours.press("back")
                sounds += undone_in_moments(ours, kind, choice, chance)
            yield at_least(f"Frames a second in `{kind}`, 1920x1080", "", rate, 30)
            with box(folder / kind, display=small.display) as ours:
                point_at(ours, choice)
                with throttled(ours.process, small):
                    rate = frame_rate(ours, kind)
            yield at_least("… at 800x480, with a tenth of a core", "", rate, 20)
    with baseline("press") as bare:
        time.sleep(0.5)
        bare_ms = [bare.press("big")["sound_ms"] for _ in range(20)]
    what = "Pin edge to play call in a moment"
    yield ratio(f"{what}, median", "ms", median(sounds), median(bare_ms), 5)
    yield under(f"{what}, 99th percentile", "ms", p99(sounds), 5)
    late = sorted(alarms(folder))
    figure = f"{late[0]:.0f} / {median(late):.0f} / {late[-1]:.0f}"
    # The box counts in whole milliseconds.
    met = late[0] >= -1 and late[-1] <= LATEST_MS
    what = "Deadline to alarm, in a turn begun in a moment"
    yield Row(what, "ms", figure, None, f"all within {LATEST_MS} ms", met)
    yield none("Redraws after a moment", redraws)

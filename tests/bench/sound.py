"""Loudness, clipping and the alarm's punctuality, from what the real program's mixer puts out.

    python -m tests.bench.sound

Needs Xvfb and espeak-ng, and takes about five minutes.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path

import numpy as np

from pi_app.core.ports import ALARM_PERIOD, BURST
from tests.audio import listening
from tests.audio.real_box import RealBox
from tests.bench.figures import Row, at_least, none, table

TURN, BUILD, LEAD_IN = 5, 15, 5
NAMES = 'names = ["Anna", "Ben", "Cleo", "Dev"]\n'
ALARM_LUFS, SPEECH_LUFS, LATEST_MS = -6, -10, 50
ALARMS = {"watndat": "Bell", "wombat": "Whoops"}
CONDITIONS = {
    "idle": "idle",
    "disk": "stalled disk",
    "worker": "hung speech worker",
    "flip": "blocked display flip",
    "busy": "all cores busy",
}


class Box(RealBox):
    def order(self, words):
        print(words, file=self.process.stdin, flush=True)
        return self.process.stdout.readline().split()

    def press(self, button):
        """Returns when the pin went down."""
        return float(self.order(f"press {button}")[0])


@contextmanager
def box_with(fault, game="watndat", settings=""):
    settings += f"[watndat]\nseconds = {TURN}\n[wombat]\nseconds = {BUILD}\n"
    with (
        tempfile.TemporaryDirectory(prefix="tablemate-sound-") as folder,
        Box(Path(folder), game, settings, ("tests.bench.sound_probe", fault)) as box,
    ):
        yield box


@contextmanager
def busy_cores():
    with ExitStack() as stack:
        for _ in range(os.cpu_count()):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-Sc", "while 1: 0"]))
            stack.callback(spinner.kill)
        yield


@contextmanager
def laid_on(box, fault):
    if fault == "disk":
        box.order("disk stalls")
    if fault == "flip":
        box.xvfb.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        box.xvfb.send_signal(signal.SIGCONT)
        box.order("disk runs")


def sleep_until(moment):
    time.sleep(max(0, moment - time.monotonic()))


def turns(box, fault, count, rng):
    """Lets the clock run out again and again. Returns each deadline, and if the fault held then."""
    results = []
    time.sleep(1 + rng.uniform(0, TURN))
    for _ in range(count):
        # The fault begins before the press and lasts until the burst is over.
        with laid_on(box, fault):
            deadline = box.press("big") + TURN
            sleep_until(deadline + 0.2)
            held = fault in ("idle", "busy") or fault in box.order("faults")
            sleep_until(deadline + BURST / 1000 + 0.4)
        results.append((deadline, held))
        box.press("back")
        time.sleep(rng.uniform(0.3, 0.4))
    return results


def punctuality(faults, boxes_each, trials):
    """For each fault, how many milliseconds after each deadline the alarm began."""
    late = {fault: [] for fault in faults}
    with ExitStack() as stack, ThreadPoolExecutor(len(faults) * boxes_each) as pool:
        boxes = [
            (stack.enter_context(box_with(fault, settings=NAMES * (fault == "worker"))), fault)
            for fault in faults * boxes_each
        ]
        count = -(-trials // boxes_each)
        runs = [pool.submit(turns, *box, count, random.Random(n)) for n, box in enumerate(boxes)]
        # All play is over before the listening begins, which would disturb it.
        for (box, fault), results in zip(boxes, [run.result() for run in runs], strict=True):
            for deadline, held in results:
                rang = box.starts("bell", deadline - 1, deadline + 2)
                late[fault].append((rang[0] - deadline) * 1000 if rang and held else np.inf)
    return late


def ring_out(game, language):
    """Plays to time-up, hears it out, and then hammers the buttons over alarm and speech."""
    tune, seconds = ("bell", TURN) if game == "watndat" else ("siren", LEAD_IN + BUILD)
    with box_with("none", game, f'language = "{language}"\n') as box:
        time.sleep(8)
        if game == "wombat":
            box.press("big")
            time.sleep(6)
        deadline = box.press("big") + seconds
        sleep_until(deadline + 2 * ALARM_PERIOD / 1000 + 0.3)
        rng = random.Random(1)
        for _ in range(40):
            box.press(rng.choice(["big", "big", "left", "right", "right", "back"]))
            time.sleep(rng.uniform(0.05, 0.5))
        whole = box.heard()
    burst, period = (millis * listening.RATE // 1000 for millis in (BURST, ALARM_PERIOD - 200))
    starts = [round(start * listening.RATE) for start in listening.find(whole[:, 0], tune)[:2]]
    assert len(starts) == 2, f"{game} did not ring twice"
    return (
        min(listening.momentary(whole[start:][: listening.RATE]).min() for start in starts),
        min(listening.integrated(whole[start:][burst:period]) for start in starts),
        whole,
    )


def loudness_rows():
    sessions = [("watndat", "en"), ("wombat", "en"), ("wombat", "de")]
    with ThreadPoolExecutor(len(sessions)) as pool:
        heard = list(pool.map(lambda session: ring_out(*session), sessions))
    for (game, language), (alarm, speech, _) in zip(sessions, heard, strict=True):
        if language == "en":
            what = f"{ALARMS[game]}, quietest 400 ms of the burst's first second"
            yield at_least(what, "LUFS", float(alarm), ALARM_LUFS)
        voice = "shipped clip" if language == "en" else "German clip"
        yield at_least(
            f'"Time is up" after the {ALARMS[game].lower()}, {voice}',
            "LUFS",
            float(speech),
            SPEECH_LUFS,
        )
    whole = np.concatenate([frames for _, _, frames in heard])
    what = f"Clipped samples in {len(whole) // listening.RATE} s of play"
    yield none(what, listening.clipped(whole))


def timing_rows(trials):
    late = punctuality(["idle", "disk", "worker", "flip"], 2, trials)
    with busy_cores():
        late |= punctuality(["busy"], 3, trials)
    for fault, name in CONDITIONS.items():
        least, middle, most = min(late[fault]), np.median(late[fault]), max(late[fault])
        figure = f"{least:.0f} / {middle:.0f} / {most:.0f}"
        # The box counts in whole milliseconds.
        met = least >= -1 and most <= LATEST_MS
        yield Row(
            f"Deadline to alarm, {name}", "ms", figure, None, f"all within {LATEST_MS} ms", met
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=30)
    trials = parser.parse_args().trials
    return int(table("Sound", chain(loudness_rows(), timing_rows(trials)), ["Box"]))


if __name__ == "__main__":
    sys.exit(main())

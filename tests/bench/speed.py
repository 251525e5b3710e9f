"""How fast, cool and small the box is, each figure beside a baseline from the same run.

python -m tests.bench.speed [press] [start] [clock] [idle] [memory] [4k] [store]
"""

import os
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from tests.bench import speed_stores as stores
from tests.bench.speed_rig import Player, baseline, box, cpu_seconds
from tests.window.xvfb import x_server

FULL_HD, UHD = (1920, 1080), (3840, 2160)
WATNDAT = ("--game", "watndat", "--players", 6)
WOMBAT = ("--game", "wombat", "--players", 6)
PLAY_SECONDS = 150
SCORINGS = 300
STARTS = 15
CPU_SECONDS = 15
SMOOTH = 19
CORE = "% of a core"


class Row(NamedTuple):
    what: str
    unit: str
    ours: float
    base: float | None
    target: str
    met: bool

    def __str__(self):
        base = "" if self.base is None else f"{self.base:.2f}"
        ratio = "" if self.base is None else f"{self.ours / self.base:.2f}"
        verdict = ("ok" if self.met else "MISSED") if self.target else ""
        return line(
            f"{self.what} ({self.unit})", f"{self.ours:.2f}", base, ratio, self.target, verdict
        )


def line(what, ours, base, ratio, target, verdict):
    return f"{what:<64}{ours:>8}{base:>10}{ratio:>7}  {target:<13}{verdict}"


def ratio(what, unit, ours, base, most):
    return Row(what, unit, ours, base, f"ratio <= {most}", ours <= most * base)


def under(what, unit, ours, limit, base=None):
    return Row(what, unit, ours, base, f"< {limit}", ours < limit)


def p99(values):
    return quantiles(values, n=100, method="inclusive")[-1]


def cpu_shares(*processes):
    """Each one's percentage of a core over the same seconds."""
    before, began = [*map(cpu_seconds, processes)], time.monotonic()
    time.sleep(CPU_SECONDS)
    after, took = [*map(cpu_seconds, processes)], time.monotonic() - began
    return [100 * (last - first) / took for first, last in zip(before, after, strict=True)]


def start_clock(program):
    for _ in range(3):
        time.sleep(1)
        if program.report()["running"]:
            break
        program.press("big")
    # Past a lead-in and the first sentence.
    time.sleep(6)
    assert program.report()["running"]


def play(program):
    """Yields the player after each move."""
    player, end = Player(program, seed=1), time.monotonic() + PLAY_SECONDS
    while time.monotonic() < end:
        player.move()
        yield player
    assert len(player.presses) > PLAY_SECONDS, "the box hardly answered"


def press(folder):
    with (
        x_server(*FULL_HD) as server,
        box(folder / "press", display=server.display, seconds=5) as ours,
        baseline("press") as bare,
    ):
        time.sleep(1)
        bare_ms = []
        for player in play(ours):
            while len(bare_ms) < len(player.presses):
                bare_ms.append(bare.press("big")["sound_ms"])
    sounds = [each["sound_ms"] for each in player.presses]
    frames = [each["frame_ms"] for each in player.presses if "frame_ms" in each]
    yield ratio("pin edge to play call, median", "ms", median(sounds), median(bare_ms), 5)
    yield under("pin edge to play call, 99th percentile", "ms", p99(sounds), 5, p99(bare_ms))
    yield under("pin edge to finished frame, 99th percentile", "ms", p99(frames), 17)


def start_times(*launchers):
    """The fastest of each, from starts taken in turn: a disturbance only ever adds time."""
    times = [[] for _ in launchers]
    for _ in range(STARTS):
        for launcher, its_times in zip(launchers, times, strict=True):
            with launcher() as program:
                its_times.append(program.start_ms)
    return map(min, times)


def start(folder):
    game = stores.at_turn(folder / "start", 10)
    with x_server(*FULL_HD) as server:
        ours, bare = start_times(
            lambda: box(game, display=server.display), lambda: baseline("start", server.display)
        )
    yield ratio("start to first frame, with a game to resume", "ms", ours, bare, 2)


def clock(folder):
    with x_server(*FULL_HD) as server:
        with baseline("clock", server.display, tuned=False) as loop:
            (plain,) = cpu_shares(loop.process)
        with baseline("clock", server.display) as loop:
            tuned = cpu_shares(loop.process, server)
        for name, game, seconds in (("hourglass", WATNDAT, 60), ("ring", WOMBAT, 90)):
            with box(folder / name, *game, display=server.display, seconds=seconds) as ours:
                start_clock(ours)
                before = ours.report()["flips"]
                shares = cpu_shares(ours.process, server)
                rate = (ours.report()["flips"] - before) / CPU_SECONDS
            yield ratio(f"CPU while a clock runs, {name}", CORE, shares[0], plain, 0.2)
            # A frame's work is split between the program and the X server.
            yield ratio("  against a tuned loop, with X", CORE, sum(shares), sum(tuned), 0.2)
            yield Row("  against a tuned loop, without X", CORE, shares[0], tuned[0], "", True)
            if name == "hourglass":
                yield Row(
                    "hourglass", "frames a second", rate, None, f">= {SMOOTH}", rate >= SMOOTH
                )


def idle(folder):
    with (
        x_server(*FULL_HD) as server,
        x_server(*FULL_HD) as other,
        box(folder / "idle", *WATNDAT, display=server.display) as ours,
        baseline("idle", other.display) as plain,
    ):
        # Until the greeting is over.
        time.sleep(10)
        before = ours.report()["flips"]
        share, bare = cpu_shares(ours.process, plain.process)
        redraws = ours.report()["flips"] - before
    yield ratio("CPU when idle", CORE, share, bare, 1.2)
    yield Row("redraws when idle", "count", redraws, None, "0", redraws == 0)


def memory(folder):
    with baseline("start") as plain:
        time.sleep(1)
        bare = plain.status("VmHWM") / 1024
    with box(folder / "memory", seconds=5) as ours:
        for _ in play(ours):
            pass
        peak = ours.status("VmHWM") / 1024
    yield ratio("peak memory of the main process, in play", "MB", peak, bare, 2)


def uhd(folder):
    with ExitStack() as stack:
        boxes = []
        for size in (UHD, FULL_HD):
            display = stack.enter_context(x_server(*size)).display
            started = box(folder / f"lines{size[1]}", *WATNDAT, display=display, seconds=60)
            boxes.append(stack.enter_context(started))
        for program in boxes:
            start_clock(program)
        large, usual = cpu_shares(*(program.process for program in boxes))
    yield ratio("CPU with the hourglass, 4K desktop against 1080p", CORE, large, usual, 1.5)


def store(folder):
    empty = stores.at_turn(folder / "empty", 1)
    full = {
        "10,000 games": stores.at_turn(stores.with_games(folder / "games", 10_000), 1),
        "turn 1,000": stores.at_turn(folder / "turns", 1000),
    }
    folders = (empty, *full.values())
    bare, *times = start_times(*(lambda state=state: box(state) for state in folders))
    for name, ours in zip(full, times, strict=True):
        yield ratio(f"start, {name} against an empty store", "ms", ours, bare, 1.1)
    with ExitStack() as stack:
        boxes = {stack.enter_context(box(state)): [] for state in folders}
        time.sleep(2)
        guessers = {program: stores.ask_who(program) for program in boxes}
        # A guess is scored and undone, again and again: the presses that write the most.
        for _ in range(SCORINGS):
            for program, presses in boxes.items():
                asking = f"seat-{guessers[program]}" in program.report()["choices"]
                if "frame_ms" in (seen := program.press(guessers[program] if asking else "back")):
                    presses.append(seen)
    assert min(map(len, boxes.values())) > SCORINGS / 2, "most presses were ignored"
    bare, *presses = boxes.values()
    for name, ours in zip(full, presses, strict=True):
        for key, what in (("sound_ms", "sound"), ("frame_ms", "frame")):
            medians = (median(each[key] for each in which) for which in (ours, bare))
            yield ratio(f"press to {what}, {name} against an empty store", "ms", *medians, 1.1)


PARTS = {
    "press": press,
    "start": start,
    "clock": clock,
    "idle": idle,
    "memory": memory,
    "4k": uhd,
    "store": store,
}


def main(names):
    if not PARTS.keys() >= set(names):
        return f"Choose from {', '.join(PARTS)}."
    if not shutil.which("Xvfb"):
        return "This benchmark needs Xvfb: sudo apt install xvfb"
    print(line("", "box", "baseline", "ratio", "target", ""), flush=True)
    missed = False
    with tempfile.TemporaryDirectory(prefix="tablemate-speed-") as folder:
        # An installed box is byte-compiled, whatever this shell says.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = f"{folder}/bytecode"
        with box(Path(folder, "warm-up")), baseline("start"):
            time.sleep(1)
        for name in names or PARTS:
            for row in PARTS[name](Path(folder)):
                print(row, flush=True)
                missed |= not row.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

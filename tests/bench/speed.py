"""How fast, cool and small the box is, each figure beside a baseline from the same run.

python -m tests.bench.speed [press] [start] [clock] [idle] [4k] [store] [moments] [voice] [memory]
"""

import os
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from tests.bench import speed_stores as stores
from tests.bench.figures import Row, at_least, none, p99, ratio, table, under
from tests.bench.speed_moments import moments
from tests.bench.speed_rig import Player, baseline, box, cpu_seconds
from tests.bench.speed_voice import NAMES, voice
from tests.display.window.xvfb import x_server

FULL_HD, UHD = (1920, 1080), (3840, 2160)
WATNDAT = ("--game", "watndat", "--players", 6)
WOMBAT = ("--game", "wombat", "--players", 6)
PLAY_SECONDS = 150
SCORINGS = 300
STARTS = 15
CPU_SECONDS = 15
SMOOTH = 19
CORE = "%"
# Settings files that the box reads as it reads any user's, with chardet.
ENCODINGS = {"UTF-8": "utf-8", "Windows": "cp1252"}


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
    yield ratio("Pin edge to play call, median", "ms", median(sounds), median(bare_ms), 5)
    yield under("Pin edge to play call, 99th percentile", "ms", p99(sounds), 5, p99(bare_ms))
    yield under("Pin edge to finished frame, 99th percentile", "ms", p99(frames), 17)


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
        bare, ours, *with_file = start_times(
            partial(baseline, "start", server.display),
            *(
                partial(box, game, display=server.display, encoding=encoding)
                for encoding in (None, *ENCODINGS.values())
            ),
        )
    yield ratio("Start to first frame, with a game to resume", "ms", ours, bare, 2)
    for name, millis in zip(ENCODINGS, with_file, strict=True):
        yield Row(f"… with chardet reading a {name} file, against without", "ms", millis, ours)


def clock(folder):
    with x_server(*FULL_HD) as server:
        with baseline("clock", server.display) as loop:
            bare = cpu_shares(loop.process, server)
        for name, game, seconds in (("hourglass", WATNDAT, 60), ("ring", WOMBAT, 90)):
            with box(folder / name, *game, display=server.display, seconds=seconds) as ours:
                start_clock(ours)
                before = ours.report()["flips"]
                shares = cpu_shares(ours.process, server)
                rate = (ours.report()["flips"] - before) / CPU_SECONDS
            # A frame's work is split between the program and the X server.
            yield ratio(
                f"CPU with the {name}, X server included", CORE, sum(shares), sum(bare), 0.2
            )
            yield Row("… the program's share of that", CORE, shares[0], bare[0])
            if name == "hourglass":
                yield at_least("… frames a second", "", rate, SMOOTH)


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
    yield none("Redraws when idle", redraws)


def peak_after_start(launcher):
    with launcher as program:
        time.sleep(2)
        return program.peak()


def memory(folder):
    bare, worker = peak_after_start(baseline("start")), 0
    with box(folder / "memory", seconds=5) as ours:
        for _ in play(ours):
            worker = max(worker, ours.peak_of_children())
        peak = ours.peak()
    # Names keep the worker busy whatever the player did.
    with box(folder / "german", *WATNDAT, language="de", names=NAMES) as german:
        for _ in range(100):
            time.sleep(0.1)
            worker = max(worker, german.peak_of_children())
    assert worker, "no speech worker ran"
    yield ratio("Peak of the main process, in play", "MB", peak, bare, 2)
    yield Row("Peak of the speech worker, without Piper", "MB", worker)
    yield Row("Both together", "MB", peak + worker)
    without = peak_after_start(box(folder / "plain"))
    for name, encoding in ENCODINGS.items():
        peak = peak_after_start(box(folder / name, encoding=encoding))
        what = f"Peak at the start with chardet reading a {name} file, against without"
        yield Row(what, "MB", peak, without)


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
        yield ratio(f"Start, {name}", "ms", ours, bare, 1.1)
    with ExitStack() as stack:
        boxes = {stack.enter_context(box(state)): [] for state in folders}
        time.sleep(2)
        guessers = {program: stores.ask_who(program) for program in boxes}
        # A guess is scored and undone, again and again: the presses that write the most.
        for _ in range(SCORINGS):
            for program, presses in boxes.items():
                asking = f"seat-{guessers[program]}" in program.report()["choices"]
                # Each button rests while the other boxes are pressed.
                seen = program.press(guessers[program] if asking else "back", gap=0.01)
                if "frame_ms" in seen:
                    presses.append(seen)
    assert min(map(len, boxes.values())) > SCORINGS / 2, "most presses were ignored"
    bare, *presses = boxes.values()
    for name, ours in zip(full, presses, strict=True):
        for key, what in (("sound_ms", "sound"), ("frame_ms", "frame")):
            medians = (median(each[key] for each in which) for which in (ours, bare))
            yield ratio(f"Press to {what}, {name}", "ms", *medians, 1.1)


TIMED = {
    "press": press,
    "start": start,
    "clock": clock,
    "idle": idle,
    "4k": uhd,
    "store": store,
    "moments": moments,
    "voice": voice,
}
TABLES = {"Speed": TIMED, "Memory": {"memory": memory}}
PARTS = [name for parts in TABLES.values() for name in parts]


def main(names):
    if not set(PARTS) >= set(names):
        return f"Choose from {', '.join(PARTS)}."
    if not shutil.which("Xvfb"):
        return "This benchmark needs Xvfb: sudo apt install xvfb"
    missed = False
    with tempfile.TemporaryDirectory(prefix="tablemate-speed-") as folder:
        # An installed box is byte-compiled, whatever this shell says.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = f"{folder}/bytecode"
        with box(Path(folder, "warm-up")), baseline("start"):
            time.sleep(1)
        for title, parts in TABLES.items():
            if chosen := [parts[name] for name in names or PARTS if name in parts]:
                missed |= table(title, (row for part in chosen for row in part(Path(folder))))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""How quickly the box starts and answers, and how much processor and memory it takes."""

import time
from contextlib import ExitStack
from functools import partial
from statistics import median

from tests.bench import states
from tests.bench.figures import at_least, at_most, none, p99, ratio, under
from tests.bench.installed import SMALL, UHD, WATNDAT, WOMBAT
from tests.bench.player import Player
from tests.bench.processes import (
    cpu_seconds,
    descendants,
    descendants_seconds,
    status,
    tenth_of_a_core,
)

PLAY_SECONDS, SLOW_PLAY_SECONDS = 45, 30
FEWEST_PRESSES = 20
STARTS = 9
CPU_SECONDS = 15
ENCODINGS = {"UTF-8": "utf-8", "Windows": "cp1252"}


def moves(player, seconds):
    """Yields after each of the player's moves."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        player.move()
        yield
    assert len(player.presses) >= FEWEST_PRESSES, "the box hardly answered"


def times(presses, name):
    return [press[name] for press in presses if name in press]


def bare_sound_ms(installed):
    with installed.bare("press") as bare:
        return median(bare.press("big")["sound_ms"] for _ in range(25))


def peak_megabytes(*pids):
    return sum(status(pid, "VmHWM") for pid in pids) / 1024


def play(installed):
    presses, peaks = [], {}
    # English names are spoken by espeak-ng and German ones by Pico.
    for seed, name, game, settings in (
        (1, "English, UTF-8 file", WATNDAT, {}),
        (2, "German, Windows file", WOMBAT, {"language": "de", "encoding": "cp1252"}),
    ):
        with installed.box(installed.empty_state(), *game, seconds=5, **settings) as box:
            player, pid = Player(box, seed), box.process.pid
            children = 0
            for _ in moves(player, PLAY_SECONDS):
                children = max(children, peak_megabytes(*descendants(pid)))
            assert children, "no speech worker ran"
            peaks[name] = peak_megabytes(pid) + children
        presses += player.presses
    sounds, frames = times(presses, "sound_ms"), times(presses, "frame_ms")
    yield ratio("Pin to sound, median", "ms", median(sounds), bare_sound_ms(installed), 5)
    yield under("Pin to sound, 99th percentile", "ms", p99(sounds), 5)
    yield at_most("Pin to finished frame, 99th percentile", "ms", p99(frames), 33)
    for name, peak in peaks.items():
        yield at_most(f"Peak memory of the box and its child processes, {name}", "MB", peak, 170)


def slow_play(installed):
    with (
        installed.box(installed.empty_state(), *WATNDAT, size=SMALL, seconds=5) as box,
        tenth_of_a_core(box),
    ):
        player = Player(box, seed=1)
        for _ in moves(player, SLOW_PLAY_SECONDS):
            pass
    frames = times(player.presses, "frame_ms")
    yield at_most("Pin to finished frame with a tenth of a core, median", "ms", median(frames), 100)


def start_times(*launchers):
    """The fastest start of each, since a disturbance only ever adds time. They take turns."""
    fastest = [float("inf")] * len(launchers)
    for _ in range(STARTS):
        for index, launcher in enumerate(launchers):
            with launcher() as program:
                fastest[index] = min(fastest[index], program.start_ms)
    return fastest


def start(installed):
    state = states.at_turn(installed.state(), 10)
    boxes = (partial(installed.box, state, encoding=each) for each in ENCODINGS.values())
    bare, *ours = start_times(partial(installed.bare, "start"), *boxes)
    for name, millis in zip(ENCODINGS, ours, strict=True):
        yield ratio(f"Start to first frame, {name} file", "ms", millis, bare, 3)


def _seconds_used(program):
    pid = program.process.pid
    return cpu_seconds(pid) + descendants_seconds(pid), cpu_seconds(program.server.pid)


def cpu(installed):
    launchers = {
        "idle": installed.box(installed.state(), *WATNDAT),
        "hourglass": installed.box(installed.state(), *WATNDAT, seconds=60),
        "4K": installed.box(installed.state(), *WATNDAT, seconds=60, size=UHD),
        "ring": installed.box(installed.state(), *WOMBAT, seconds=90),
        "bare idle": installed.bare("idle"),
        "bare clock": installed.bare("clock"),
    }
    with ExitStack() as stack:
        programs = {name: stack.enter_context(each) for name, each in launchers.items()}
        for name in ("ring", "hourglass", "4K"):
            programs[name].start_clock()
        # Past the greeting, the lead-in and the first sentence.
        time.sleep(7)
        flips = {name: programs[name].report()["flips"] for name in ("idle", "hourglass")}
        before = {name: _seconds_used(program) for name, program in programs.items()}
        time.sleep(CPU_SECONDS)
        own, with_x = {}, {}
        for name, program in programs.items():
            used = [
                now - then for now, then in zip(_seconds_used(program), before[name], strict=True)
            ]
            own[name], with_x[name] = 100 * used[0] / CPU_SECONDS, 100 * sum(used) / CPU_SECONDS
        flips = {name: programs[name].report()["flips"] - count for name, count in flips.items()}
        assert all(programs[name].report()["running"] for name in ("ring", "hourglass", "4K"))
    for name in ("hourglass", "ring"):
        what = f"Processor with the {name}, X server included"
        yield ratio(what, "%", with_x[name], with_x["bare clock"], 0.2)
    yield at_least("Frames a second with the hourglass", "", flips["hourglass"] / CPU_SECONDS, 19)
    what = "Processor with the hourglass, 4K desktop against 1080p"
    yield ratio(what, "%", own["4K"], own["hourglass"], 1.5)
    yield ratio("Processor when idle", "%", own["idle"], own["bare idle"], 1.2)
    yield none("Redraws when idle", flips["idle"])

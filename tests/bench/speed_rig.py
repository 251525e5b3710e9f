"""Starts the box or a baseline, presses its buttons, and reads its costs from /proc."""

import json
import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from pi_app.files.settings import Pins

ROOT = Path(__file__).parents[2]
SEAT_PINS = {"1": 4, "2": 22, "3": 23, "4": 24, "5": 25, "6": 27}
PINS = Pins().buttons | SEAT_PINS
# Longer than the panel's debounce and the controller's idea of chatter.
HOLD = GAP = 0.06


def cpu_seconds(process):
    """Of every thread, to the nanosecond: the process's own clock, as Linux numbers it."""
    return time.clock_gettime((~process.pid << 3) | 2)


def _status(pid, name):
    """0 for a process that has ended."""
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith(f"{name}:"):
                return int(line.split()[1])
    return 0


def _children(parent):
    """Until it has loaded its own program, a child shows its parent's memory, and is left out."""
    own = Path(f"/proc/{parent}/cmdline").read_bytes()
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if _status(path.name, "PPid") == parent and (path / "cmdline").read_bytes() != own:
                yield path.name


class Program:
    def __init__(self, process, began):
        self.process = process
        self.start_ms = (int(self._hear("first")) - began) / 1e6

    def _hear(self, kind):
        line = self.process.stdout.readline()
        assert line.startswith(kind), f"expected {kind}, got {line!r}"
        return line.removeprefix(kind)

    def _order(self, line):
        os.write(self.process.stdin.fileno(), f"{line}\n".encode())

    def set_pin(self, button, down):
        self._order(f"pin {PINS[button]} {down:d}")

    def ask(self, order):
        self._order(order)
        return json.loads(self._hear(order))

    def report(self):
        return self.ask("report")

    def press(self, button, hold=HOLD, gap=GAP):
        """The report after it, with `sound_ms` and `frame_ms` where the press caused them."""
        edge = time.monotonic_ns()
        self.set_pin(button, True)
        time.sleep(hold)
        report = self.report()
        # A slow sound or frame must be counted, not missed.
        while report["played"] is None or (report.get("changed") and not report["framed"]):
            if time.monotonic_ns() - edge > (1e9 if report["played"] else 2e8):
                break
            time.sleep(0.01)
            report = self.report()
        self.set_pin(button, False)
        time.sleep(gap)
        report["edge"] = edge
        for stamp, name in (("played", "sound_ms"), ("framed", "frame_ms")):
            if report.get(stamp):
                report[name] = (report[stamp] - edge) / 1e6
        return report

    def status(self, name):
        assert self.process.poll() is None, "the program has ended"
        return _status(self.process.pid, name)

    def peak(self):
        """In MB."""
        return self.status("VmHWM") / 1024

    def peak_of_children(self):
        return sum(_status(pid, "VmHWM") for pid in _children(self.process.pid)) / 1024

    def open_files(self):
        return len(list(Path(f"/proc/{self.process.pid}/fd").iterdir()))


@contextmanager
def launch(module, *arguments, display=None, env=None):
    """On that X display, or else on SDL's dummy driver."""
    video = {"SDL_VIDEODRIVER": "x11", "DISPLAY": display} if display else {}
    environment = {
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
        "SDL_NO_SIGNAL_HANDLERS": "1",
    }
    began = time.monotonic_ns()
    with subprocess.Popen(
        [sys.executable, "-m", f"tests.bench.{module}", *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | environment | video | (env or {}),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield Program(process, began)
        finally:
            process.terminate()
            try:
                process.wait(10)
            finally:
                process.kill()


def baseline(name, display=None):
    """It gets the box's own choice of shared memory, where SDL would take software OpenGL."""
    env = {"SDL_FRAMEBUFFER_ACCELERATION": "0"}
    return launch("speed_baselines", name, display=display, env=env)


def box(
    state_dir,
    *options,
    display=None,
    seconds=600,
    env=None,
    language=None,
    encoding=None,
    names=(),
    probe="speed_probe",
):
    """Without an `encoding`, the settings reach the box as text, and chardet is not loaded."""
    settings = state_dir.with_suffix(".toml")
    spoken = f'language = "{language}"\n' if language else ""
    spoken += f"names = {json.dumps(names)}\n" if names else ""
    seats = "".join(f"{seat} = {pin}\n" for seat, pin in SEAT_PINS.items())
    clocks = "".join(f"[{game}]\nseconds = {seconds}\n" for game in ("watndat", "wombat"))
    settings.write_text(
        f"# Für Jürgen und Käthe\n{spoken}{clocks}[pins]\n{seats}", encoding or "utf-8"
    )
    window = () if display else ("--windowed",)
    options = ("--config", settings, "--state-dir", state_dir, *window, *options)
    env = (env or {}) | {"SETTINGS_AS_TEXT": "" if encoding else "1"}
    return launch(probe, *options, display=display, env=env)


class Player:
    """Plays whatever the screen offers, and wanders through the menus now and then."""

    # These end the run, or trap a player who only taps, or make every clock long.
    AVOIDED = ("shut-down", "test", "encoder", "seconds", "watndat-seconds", "wombat-seconds")
    FAVOURED = ("watndat", "wombat", "start", "home", "continue", "count")
    # After this many presses a game is given up for the other one.
    PATIENCE = 100

    def __init__(self, program, seed):
        self._program, self._dice = program, random.Random(seed)
        self._seen = program.report()
        self._since_home = 0
        self.presses = []

    def press(self, button):
        self._seen = self._program.press(button)
        self._since_home += 1
        if "sound_ms" in self._seen:
            self.presses.append(self._seen)

    def move(self):
        seen = self._seen = self._program.report()
        choices = [choice for choice in seen["choices"] if choice not in self.AVOIDED]
        if "hall-of-fame" in choices:
            self._since_home = 0
        bored = self._since_home > self.PATIENCE
        way_out = [choice for choice in ("home", "abandon", "yes") if choice in choices]
        luck = self._dice.random()
        if seen["running"]:
            time.sleep(0.3)
            if luck < 0.3:
                self.press("big")
        elif bored and way_out:
            self._choose(way_out[0])
        elif bored or luck < 0.04:
            self.press("menu")
        elif luck < 0.1 or len(choices) > 12:
            self.press("back")
        elif choices:
            likely = (*self.FAVOURED, seen["highlight"], "resume" if "rules" in choices else None)
            weights = [15 if choice in likely else 1 for choice in choices]
            self._choose(self._dice.choices(choices, weights)[0])
        else:
            self.press("big")

    def _choose(self, choice):
        for _ in range(len(self._seen["choices"]) + 1):
            if self._seen["highlight"] == choice:
                self.press("big")
                return
            self.press("right")

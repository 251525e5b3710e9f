"""The real `tablemate run` on mock pins, with one fault laid on. Orders come on standard input.

Nothing between the pin and the mixer is replaced or timed here: the bench only listens.
"""

import os
import sys
import threading
import time

from pi_app.audio import library, renderer
from pi_app.commands import cli
from pi_app.files.settings import Pins
from pi_app.hardware import pins
from pi_app.hardware.mock import MockPins
from tests.bench import speed_wire as wire

FILE_EVENTS = {"open", "os.rename", "os.remove", "os.mkdir", "os.scandir", "sqlite3.connect"}


class Probe:
    def __init__(self):
        self.factory = MockPins(lambda: time.monotonic() * 1000)
        self.disk_runs = threading.Event()
        self.disk_runs.set()
        self.waiting_for_disk = set()
        pins.on_a_pi = lambda: True
        pins.open_factory = lambda _: self.factory

    def make_disk_stallable(self):
        """While stalled, any thread that opens, names or syncs a file waits."""

        def wait():
            self.waiting_for_disk.add(me := threading.get_ident())
            self.disk_runs.wait()
            self.waiting_for_disk.discard(me)

        def audit(event, arguments):
            if event in FILE_EVENTS and not isinstance(arguments[0], int):
                wait()

        sync = os.fsync
        os.fsync = lambda file: (wait(), sync(file))[1]
        sys.addaudithook(audit)

    def make_worker_hang(self):
        """Each worker takes its first phrase and never answers; the next follows at once."""
        renderer.WORKER = (sys.executable, "-Sc", "import sys; sys.stdin.read()")
        renderer.SUSPENDED_SECONDS = library.RETRY_SECONDS = 0

    def faults(self):
        running = {frame.f_code.co_name for frame in sys._current_frames().values()}
        held = {
            "disk": bool(self.waiting_for_disk),
            "worker": "_receive" in running,
            "flip": "flip" in running,
        }
        return [fault for fault, holds in held.items() if holds]

    def carry_out(self, order, *words):
        if order == "press":
            number, at = Pins().buttons[words[0]], time.monotonic()
            wire.drive(self.factory, number, "1")
            time.sleep(0.05)
            wire.drive(self.factory, number, "0")
            wire.tell(at)
        elif order == "disk":
            self.disk_runs.set() if words[0] == "runs" else self.disk_runs.clear()
            wire.tell()
        else:
            wire.tell(*self.faults())


if __name__ == "__main__":
    probe = Probe()
    if sys.argv[1] == "disk":
        probe.make_disk_stallable()
    if sys.argv[1] == "worker":
        probe.make_worker_hang()
    wire.obey(probe.carry_out)
    sys.exit(cli.main(["run", *sys.argv[2:]]))

"""`tablemate run` in a process of its own, on its own Xvfb, with us as its sound card."""

import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from pi_app.files.settings import Audio
from tests.audio import listening
from tests.audio.rig import wait_for
from tests.display.window.xvfb import x_server

ROOT = Path(__file__).parents[2]
FRAMES = Audio().buffer


class RealBox:
    """The mixer writes into a pipe, and each buffer is stamped with the time it came.

    SDL's disk driver paces itself by sleeping and drifts by several percent, so a sample's place
    in the recording says little about when it was played.
    """

    def __init__(self, folder, game, settings, program=("pi_app", "run")):
        self._buffers, self._arrivals = [], []
        self._pipe = folder / "mixer"
        os.mkfifo(self._pipe)
        (folder / "settings.toml").write_text(settings)
        self._command = [sys.executable, "-m", *program, "--windowed", "--game", game]
        self._command += ["--players", "4", "--config", folder / "settings.toml"]
        self._command += ["--state-dir", folder / "state"]
        self._log = folder / "log"

    def __enter__(self):
        with ExitStack() as stack:
            self.xvfb = stack.enter_context(x_server(800, 480))
            self.environment = os.environ | listening.recording_to(self._pipe)
            self.environment |= {
                "DISPLAY": self.xvfb.display,
                "SDL_VIDEODRIVER": "x11",
                "PYGAME_HIDE_SUPPORT_PROMPT": "1",
            }
            threading.Thread(target=self._listen, daemon=True).start()
            log = stack.enter_context(self._log.open("w"))
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
            self.process = stack.enter_context(
                subprocess.Popen(self._command, cwd=ROOT, env=self.environment, text=True, **pipes)
            )
            stack.callback(_end, self.process)
            wait_for(lambda: self._buffers or self.process.poll() is not None)
            assert self._buffers, self._log.read_text()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _listen(self):
        with self._pipe.open("rb") as pipe:
            while len(buffer := pipe.read(FRAMES * 4)) == FRAMES * 4:
                self._arrivals.append(time.monotonic())
                self._buffers.append(buffer)

    def heard(self, since=0.0, until=float("inf")):
        """The frames mixed between two times on the monotonic clock."""
        return self._frames(*np.searchsorted(self._mixed_at(), [since, until]))

    def _frames(self, first, last):
        return np.frombuffer(b"".join(self._buffers[first:last]), "<i2").reshape(-1, 2) / 32768

    def starts(self, sound, since=0.0, until=float("inf")):
        """The times at which the mixer began this sound."""
        mixed_at = self._mixed_at()
        first, last = np.searchsorted(mixed_at, [since, until])
        found = listening.find(self._frames(first, last)[:, 0], sound)
        places = (divmod(round(seconds * listening.RATE), FRAMES) for seconds in found)
        return [mixed_at[first + buffer] + frame / listening.RATE for buffer, frame in places]

    def _mixed_at(self):
        """The latest that each buffer can have been mixed.

        The C library holds every other buffer back, but the driver always sleeps between two. So a
        buffer was mixed before it came, and at least one sleep before the next.
        """
        arrivals = np.array(self._arrivals[: len(self._buffers)])
        slept = np.arange(len(arrivals)) * (FRAMES * 1000 // listening.RATE) / 1000
        return np.minimum.accumulate((arrivals - slept)[::-1])[::-1] + slept


def _end(process):
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()

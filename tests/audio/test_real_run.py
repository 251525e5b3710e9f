"""The real `tablemate run`, unpatched: an X server, a key press, the real clock and the mixer."""

import subprocess
import time

import numpy as np
import pytest

from tests.audio import listening
from tests.audio.real_box import RealBox
from tests.audio.rig import wait_for


@pytest.mark.slow
@pytest.mark.alone
@pytest.mark.needs("Xvfb", "xdotool")
def test_a_turn_ends_in_the_alarm_and_the_spoken_time_up(tmp_path):
    with RealBox(tmp_path, "watndat", "[watndat]\nseconds = 5\n") as box:

        def listen_for(sound):
            return wait_for(lambda: (time.sleep(0.3), box.starts(sound))[1])[0]

        # With no window manager, keys go to the window under the pointer.
        keys = ["xdotool", "mousemove", "400", "240", "key", "space"]
        # A key pressed during the first frames is dated to before the frame that it waited for.
        time.sleep(1.5)
        pressed = time.monotonic()
        subprocess.run(keys, env=box.environment, check=True)
        rang = listen_for("bell")
        wait_for(lambda: len(box.heard(rang)) > 3 * listening.RATE)
        after = box.heard(rang - 0.01)
        before = box.heard(pressed, rang - 0.01)
    assert box.process.returncode == 0
    assert rang - pressed >= 5
    assert len(listening.find(before[:, 0], "start")) == 1
    # Once the mixer is open, only a wave that crosses zero is zero.
    sounding = np.flatnonzero([*before[:, 0], 1])
    assert sounding[0] < listening.RATE and np.diff(sounding).max() < listening.RATE // 100
    assert listening.momentary(after[: listening.RATE]).min() > -6
    assert listening.integrated(after[int(1.2 * listening.RATE) : 3 * listening.RATE]) > -10
    assert listening.clipped(before) == listening.clipped(after) == 0

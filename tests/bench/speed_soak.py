"""Plays the real program on the real clock, and checks that nothing grows.

python -m tests.bench.speed_soak [MINUTES]
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.bench.installed import Installed
from tests.bench.player import Player
from tests.bench.processes import status

# Name, unit, and how much more the last quarter may use than the second.
# Two files come and go with speech: the worker's pipes, or the sentence being said.
MEASURES = (("memory", "MB", 2.0), ("threads", "", 0), ("open files", "", 2))


def usage(pid):
    open_files = len(list(Path(f"/proc/{pid}/fd").iterdir()))
    return status(pid, "VmRSS") / 1024, status(pid, "Threads"), open_files


def soak(minutes):
    """The number of presses, and for each quarter of the time a list of samples."""
    quarters = [[], [], [], []]
    with tempfile.TemporaryDirectory(prefix="tablemate-soak-") as folder:
        installed = Installed(Path(folder))
        with installed.box(installed.empty_state(), seconds=5) as box:
            player, began = Player(box, seed=2), time.monotonic()
            while (part := (time.monotonic() - began) / (60 * minutes)) < 1:
                player.move()
                quarters[int(4 * part)].append(usage(box.process.pid))
    return len(player.presses), quarters


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("minutes", nargs="?", type=float, default=20)
    minutes = parser.parse_args().minutes
    if not minutes >= 1:
        parser.error("play for at least one minute")
    presses, quarters = soak(minutes)
    # A box that ignored its player would be flat too.
    missed = presses < 30 * minutes
    print(f"{presses} accepted presses in {minutes:g} minutes{' MISSED' * missed}")
    print(f"{'median by quarter':<20}{'1':>8}{'2':>8}{'3':>8}{'4':>8}  allowed from 2 to 4")
    for index, (name, unit, allowed) in enumerate(MEASURES):
        values = [median(sample[index] for sample in quarter) for quarter in quarters]
        # The first quarter fills the caches.
        flat = values[3] - values[1] <= allowed
        missed |= not flat
        figures = "".join(f"{value:8.1f}" for value in values)
        print(f"{f'{name} {unit}':<20}{figures}  +{allowed:<5}{'ok' if flat else 'MISSED'}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

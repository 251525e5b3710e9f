"""The store with 10,000 games and a game of 3,000 steps, beside a store with one step.

python -m tests.bench.store
"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pi_app.storage.folder import DATABASE
from tests.bench.figures import Row, ratio, table
from tests.storage.helpers import Box, Evening, finish, result

GAMES, STEPS = 10_000, 3_000
HISTORY = [sys.executable, "-m", "pi_app", "history"]
# Loading is judged as part of a whole start, by the speed benchmark.
LIMITS = {"Saving one step (CPU)": 2, "Hall of fame (CPU)": 3, "`history`": 1.5}


def fill(folder, games, steps):
    evening, rng = Evening(), random.Random(0)
    with Box(folder) as box:
        for evening.number in range(1, games + 1):
            finish(box, evening.number, result(rng, turns=24))
        evening.begin(box)
        for _ in range(steps - 1):
            evening.decide(box)
        assert box.flush(120)
    return evening


def millis(job, clock=time.perf_counter):
    began = clock()
    job()
    return (clock() - began) * 1000


def typical(job):
    """Waiting for a sync varies with the disk, and would drown what is compared here."""
    return statistics.median(millis(job, time.process_time) for _ in range(15))


def once(folder, evening):
    began = time.perf_counter()
    box = Box(folder)
    times = {"Open and load": (time.perf_counter() - began) * 1000}
    box.settle()
    times["Saving one step (CPU)"] = typical(lambda: (evening.decide(box), box.settle()))
    times["Hall of fame (CPU)"] = typical(box.hall)
    box.drop()
    command = [*HISTORY, "--state-dir", folder]
    for name, options in {
        "history": [],
        "history --json": ["--json"],
        "history --csv": ["--csv"],
    }.items():
        times[f"`{name}`"] = millis(
            lambda o=options: subprocess.run(command + o, stdout=subprocess.DEVNULL, check=True)
        )
    return times


def lateness(waiting):
    """How late a thread that sleeps a millisecond wakes: the 99th percentile."""
    late = []
    while waiting(late):
        late.append(millis(lambda: time.sleep(0.001)) - 1)
    return statistics.quantiles(late, n=100)[-1]


def main():
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        evenings = {small: fill(small, 1, 1), large: fill(large, GAMES, STEPS)}
        runs = [{folder: once(folder, e) for folder, e in evenings.items()} for _ in range(9)]
        best = {
            name: [min(run[folder][name] for run in runs) for folder in evenings]
            for name in runs[0][small]
        }
        idle = lateness(lambda late: len(late) < 1000)
        (large / DATABASE).unlink()
        with Box(large) as box:
            rebuilding = lateness(lambda late: not box.flush(0))

    rows = [
        ratio(name, "ms", many, few, LIMITS[name]) if name in LIMITS else Row(name, "ms", many, few)
        for name, (few, many) in best.items()
    ]
    rows.append(
        Row("A thread wakes late during a rebuild, 99th percentile", "ms", rebuilding, idle)
    )
    return table("A full store", rows)


if __name__ == "__main__":
    sys.exit(main())

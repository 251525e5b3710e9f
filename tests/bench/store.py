"""Whether a long history or a long game slows the box down."""

import random
import shutil
import subprocess
import time
from contextlib import ExitStack
from functools import partial
from statistics import median

from tests.bench import states
from tests.bench.figures import ratio
from tests.bench.installed import ENVIRONMENT
from tests.bench.speed import STARTS, start_times
from tests.storage.helpers import Box, Evening, finish, result

GAMES, TURN, STEPS = 10_000, 1000, 3000
SCORINGS = 50


def _with_history(state, games):
    dice = random.Random(0)
    with Box(state) as store:
        for number in range(1, games + 1):
            finish(store, number, result(dice, turns=24))
        store.clear_table()
        assert store.flush(120)
    return state


def _scorings(installed, folders):
    """For each folder, pairs of presses that score a guess and undo it. These write the most."""
    with ExitStack() as stack:
        boxes = [stack.enter_context(installed.box(state)) for state in folders]
        guessers, pairs = {}, {box: [] for box in boxes}
        for box in boxes:
            box.confirm()
            guessers[box] = box.confirm()["choices"][0].removeprefix("seat-")
        for _ in range(SCORINGS):
            for box, seat in guessers.items():
                # Each button rests while the others are pressed.
                pairs[box].append([box.press(button, gap=0.01) for button in (seat, "back")])
    return pairs.values()


def _typical(pairs, name):
    """Scoring and undoing differ in cost, and a median of both would jump between the two."""
    return median((score[name] + undo[name]) / 2 for score, undo in pairs)


def _millis(job, clock):
    began = clock()
    job()
    return (clock() - began) * 1000


def _history_ms(installed, state):
    command = [installed.python.with_name("tablemate"), "history", "--state-dir", state]
    job = partial(subprocess.check_output, command, env=ENVIRONMENT)
    return min(_millis(job, time.monotonic) for _ in range(STARTS))


def _store_ms(state, games, steps):
    """Processor time to save a step and to make the hall of fame. A sync would drown both."""
    evening = Evening()
    evening.number = games
    with Box(state) as store:
        evening.begin(store)
        for _ in range(steps - 1):
            evening.decide(store)
        assert store.flush(120)

        def save():
            evening.decide(store)
            store.settle()

        jobs = (save, store.hall)
        return [median(_millis(job, time.process_time) for _ in range(50)) for job in jobs]


def store(installed):
    small, large = _with_history(installed.state(), 1), _with_history(installed.state(), GAMES)
    long_history = states.at_turn(shutil.copytree(large, installed.empty_state()), 1)
    full = {f"{GAMES:,} games": long_history}
    full[f"turn {TURN:,}"] = states.at_turn(installed.state(), TURN)
    folders = [states.at_turn(installed.state(), 1), *full.values()]

    new, *starts = start_times(*(partial(installed.box, state) for state in folders))
    for name, millis in zip(full, starts, strict=True):
        yield ratio(f"Start, {name}", "ms", millis, new, 1.1)
    new, *scorings = _scorings(installed, folders)
    for name, pairs in zip(full, scorings, strict=True):
        for what in ("sound", "frame"):
            medians = (_typical(each, f"{what}_ms") for each in (pairs, new))
            yield ratio(f"Pin to {what}, {name}", "ms", *medians, 1.1)

    history = (_history_ms(installed, state) for state in (large, small))
    yield ratio(f"`tablemate history`, {GAMES:,} games", "ms", *history, 1.5)
    saving, hall = zip(_store_ms(large, GAMES, STEPS), _store_ms(small, 1, 1), strict=True)
    yield ratio(f"Processor time to save step {STEPS:,}, {GAMES:,} games", "ms", *saving, 2)
    yield ratio(f"Processor time for the hall of fame, {GAMES:,} games", "ms", *hall, 3)

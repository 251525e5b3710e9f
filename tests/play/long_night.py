"""Game after game on the virtual clock, really saved and really painted, watching what grows."""

import gc
import random
import sys
import threading
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from pi_app.display.painter import Painter
from pi_app.storage.store import SqliteStore
from tests.play.table import Table

HOUR = 3_600_000


class Usage(NamedTuple):
    megabytes: float
    python_blocks: int
    threads: int
    open_files: int


def usage():
    gc.collect()
    status = Path("/proc/self/status").read_text()
    resident = int(status.partition("VmRSS:")[2].split()[0]) / 1024
    files = len(list(Path("/proc/self/fd").iterdir()))
    return Usage(resident, sys.getallocatedblocks(), threading.active_count(), files)


class PaintedTable(Table):
    def __init__(self, folder, size):
        self._painter, self._surface = Painter(), pygame.Surface(size)
        super().__init__(store=partial(SqliteStore, folder), names=("Zoë", "Олег", "Max"))

    def _show(self, screen):
        super()._show(screen)
        self._painter.paint(self._surface, screen, self.now)


def play_both_games(table, dice):
    table.pick("watndat", "players-8", "start")
    while table["phase"] == "ready":
        guessers = [seat for seat in range(1, 9) if seat not in table["pair"]]
        table.turn(f"seat-{dice.choice(guessers)}", seconds=dice.randint(3, 59))
    table.pick("finish", "recap")
    table.press("back")
    table.pick("home", "wombat", "players-5", "start", "start")
    while table["phase"] == "ready":
        table.build(dice.randint(0, 3))
        if table["phase"] != "over":
            table.vote()
    table.pick("home", "hall-of-fame")
    table.look()
    table.press("back")
    table.listen()


def night(folder, hours, size):
    """The usage at the end of each quarter, taken at home."""
    dice = random.Random(1)
    with closing(PaintedTable(folder, size)) as table:
        table.big()
        table.big()
        for quarter in range(1, 5):
            while table.now < hours * HOUR * quarter / 4:
                play_both_games(table, dice)
            yield usage()

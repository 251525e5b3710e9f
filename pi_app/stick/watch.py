"""Notices sticks coming and going. The system keeps an entry for each in one folder."""

import os
import re
import threading
from pathlib import Path

from pi_app.core.events import Plugged, Post, Pulled

EVERY_SECONDS = 1.0


class StickWatch:
    """With `known`, the sticks that are in now were dealt with before this start."""

    def __init__(self, folder: Path, post: Post, known: bool = False) -> None:
        self._folder, self._post = folder, post
        self._seen = self._look() if known else set()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, name="sticks", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _look(self) -> set[tuple[str, int]]:
        """Lists only the entries. Looking inside one would mount the stick, which might hang."""
        try:
            with os.scandir(self._folder) as entries:
                return {(entry.path, entry.inode()) for entry in entries}
        except OSError:
            return set()

    def _watch(self) -> None:
        while not self._closed.wait(EVERY_SECONDS):
            now = self._look()
            if gone := self._seen - now:
                self._post(Pulled(tuple(sorted(path for path, _ in gone))))
            # A stick's partitions may appear one after the other.
            if disks := {_disk(path) for path, _ in now - self._seen}:
                self._post(Plugged(tuple(sorted(it for it, _ in now if _disk(it) in disks))))
            self._seen = now


def _disk(path: str) -> str:
    """Returns `sda` for the entry `sda1-7f3c`, whose ending is new each time it is plugged in."""
    name = Path(path).name
    return found[1] if (found := re.match(r"(sd[a-z]+)\d*-", name)) else name

"""`tablemate run`: the box on its real parts."""

import os
import threading
import time
from pathlib import Path

from msgspec.structs import replace

from pi_app.app import Parts, assemble, read_wishes, stock_shelf
from pi_app.audio.speaker import MixerSpeaker
from pi_app.core.controller import Queue
from pi_app.core.events import Millis
from pi_app.core.ports import LampMode
from pi_app.core.records import Setup
from pi_app.display.window import Window
from pi_app.hardware.pins import open_panel
from pi_app.storage.store import SqliteStore


class _NoSignals:
    def lamp(self, mode: LampMode) -> None:
        return

    def buzz(self, millis: Millis) -> None:
        return


def _now() -> Millis:
    return time.monotonic_ns() // 1_000_000


def run(
    config: Path | None, state_dir: Path, game: Setup | None, *, windowed: bool, boot: bool
) -> int:
    wishes = read_wishes(config, forgiving=boot)
    settings = wishes.settings
    queue = Queue()
    panel = open_panel(settings.pins, queue.put, _now)
    store = SqliteStore(state_dir, queue.put)
    display = replace(settings.display, fullscreen=settings.display.fullscreen and not windowed)
    window = Window(display, queue.put, _now, patient=boot or panel is not None, may_quit=not boot)
    window.open()
    speaker = MixerSpeaker(settings.audio, state_dir, queue.put, _now)
    done = threading.Event()
    parts = Parts(
        queue, _now, speaker, panel or _NoSignals(), store, store.saved, window.show, done.set
    )
    controller = assemble(wishes, stock_shelf(wishes), parts, game, int.from_bytes(os.urandom(8)))
    thread = threading.Thread(target=controller.run, name="controller")
    thread.start()
    try:
        window.run(lambda: thread.is_alive() and not done.is_set())
    finally:
        controller.stop()
        thread.join()
        store.close()
        window.close()
    return 0

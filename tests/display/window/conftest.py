import os

import pygame
import pytest

from pi_app.display import window
from pi_app.display.window import sdl
from pi_app.files.settings import Display
from pi_app.model.views import Screen
from tests.display.window.rig import CornerPainter


def _before_time(event):
    return event.__struct_fields__[: event.__struct_fields__.index("at")]


class Desk:
    """A window on SDL's dummy driver and a virtual clock."""

    def __init__(self):
        self.time = 1000
        self.events = []
        self.flips = []
        self.painter = CornerPainter()
        self.window = None

    def open(self, patient=False, may_quit=True, **display):
        self.window = window.Window(
            Display(**{"fullscreen": False} | display),
            self.events.append,
            lambda: self.time,
            patient=patient,
            may_quit=may_quit,
        )
        self.window.open()
        self.window.show(Screen())
        rounds = iter((True, False))
        self.window.run(lambda: next(rounds))
        self.wait(50)
        return self

    def wait(self, millis):
        end = self.time + millis
        while self.time < end:
            self.time += min(self.window.step(), end - self.time)

    def send(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))
        self.window.step()

    def take(self):
        """The events so far, without their times."""
        taken = [tuple(getattr(e, name) for name in _before_time(e)) for e in self.events]
        self.events.clear()
        return taken


@pytest.fixture
def desk(monkeypatch):
    desk, flip, environment = Desk(), sdl.flip, dict(os.environ)

    def record(sdl_window, rects):
        desk.sdl_window = sdl_window
        desk.flips.append(rects)
        flip(sdl_window, rects)

    os.environ["SDL_VIDEODRIVER"] = "dummy"
    monkeypatch.setattr(window, "Painter", lambda: desk.painter)
    monkeypatch.setattr(sdl, "flip", record)
    yield desk
    if desk.window:
        desk.window.close()
    os.environ.clear()
    os.environ.update(environment)

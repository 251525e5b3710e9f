"""The real `tablemate run`, with mock pins under its real panel, and stopwatches at its edges."""

import os
import sys
import time

import msgspec
import pygame

from pi_app.commands import cli
from pi_app.core.controls.buttons import Buttons
from pi_app.display import window
from pi_app.display.window import sdl
from pi_app.files import reader
from pi_app.files.text import Decoded
from pi_app.hardware import pins
from pi_app.hardware.mock import MockPins
from pi_app.model.views import Timer
from tests.bench import speed_wire as wire


class Probe:
    def __init__(self):
        self.factory = MockPins(lambda: time.monotonic() * 1000)
        self.screen = self.screen_before = None
        self.played = self.framed = None
        self.flips = self.moment_flips = 0
        self.accepting = False

    def attach(self):
        pins.on_a_pi = lambda: True
        pins.open_factory = lambda _: self.factory
        show, paint, flip = window.Window.show, window.Painter.paint, sdl.flip

        def shown(box, screen):
            self.screen = screen
            show(box, screen)

        def painted(painter, surface, screen, now):
            self.painting = screen
            return paint(painter, surface, screen, now)

        def flipped(sdl_window, rects):
            flip(sdl_window, rects)
            now = time.monotonic_ns()
            self.flips += 1
            self.moment_flips += self.painting.moment is not None
            if self.flips == 1:
                wire.tell("first", now)
            if self.played and not self.framed and self.painting is not self.screen_before:
                self.framed = now

        def accepted(buttons, *what):
            self.accepting = True
            accept(buttons, *what)
            self.accepting = False

        accept, Buttons.accept = Buttons.accept, accepted
        window.Window.show, window.Painter.paint, sdl.flip = shown, painted, flipped
        wire.time_plays(self.note_play)
        wire.obey(self.carry_out)

    def note_play(self, now):
        # An ignored press is silent, and a tick that happens to follow it is not its sound.
        if self.accepting and self.played is None:
            self.screen_before, self.played = self.screen, now

    def carry_out(self, order, *words):
        if order == "pin":
            if words[1] == "1":
                self.played = self.framed = None
            wire.drive(self.factory, *words)
            return
        screen = self.screen
        report = {
            "played": self.played,
            "framed": self.framed,
            "changed": screen is not self.screen_before,
            "date": time.time(),
            "notices": [notice.text for notice in screen.notices],
            "flips": self.flips,
            "moment": screen.moment and screen.moment.name,
            "moment_flips": self.moment_flips,
            "headline": screen.headline,
            "choices": [choice.id for choice in screen.choices],
            "highlight": screen.highlight,
            "running": isinstance(screen.stage, Timer) and screen.stage.clock.running,
            "ringing": screen.flashing_since is not None,
        }
        wire.tell("report", msgspec.json.encode(report).decode())


def pretend_1080p():
    """The dummy driver's screen is always 1024 x 768, but its windows may be any size."""
    from pi_app.display.window import output

    pygame.display.get_desktop_sizes = lambda: [(1920, 1080)]
    output.WINDOWED = (1920, 1080)


if __name__ == "__main__":
    # Under libfaketime `time.sleep` fails, and the speech worker needs it.
    os.environ.pop("LD_PRELOAD", None)
    Probe().attach()
    if os.environ.get("SETTINGS_AS_TEXT"):
        reader.read_text = lambda path, *_: Decoded(path.read_text("utf-8"))
        # Loading it all the same is then an error, and not a cost in the wrong row.
        sys.modules["chardet"] = None
    if os.environ["SDL_VIDEODRIVER"] == "dummy":
        pretend_1080p()
    sys.exit(cli.main(["run", *sys.argv[1:]]))

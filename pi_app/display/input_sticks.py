"""USB arcade encoders and gamepads: each button and direction becomes a StickEdge."""

import ctypes
import logging
from contextlib import suppress
from pathlib import Path

import pygame

from pi_app.core.events import Millis, Post, StickEdge
from pi_app.display import window_sdl

log = logging.getLogger(__name__)

# Apart, so that a stick trembling at the threshold does not chatter.
PUSHED, LET_GO = 0.6, 0.4
MOVES = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYHATMOTION, pygame.JOYAXISMOTION)


class Stick:
    def __init__(self, index: int) -> None:
        # Opening a USB device takes long enough to delay the alarm, so pygame only borrows it.
        self.handle = window_sdl.library.SDL_JoystickOpen(index)
        self.model = pygame.joystick.Joystick(index).get_guid()
        self.port = _port(index)
        # Tells boards of one model apart.
        self.number = 1
        # The name under which each control that is down was posted.
        self.down: dict[str, str] = {}
        # SDL first reports where an axis rests. A trigger rests at one end.
        self.rests: dict[int, float] = {}

    def read(self, event: pygame.Event) -> dict[str, bool]:
        """The controls that the event speaks of, and whether each is down."""
        if event.type == pygame.JOYHATMOTION:
            x, y = event.value
            ways = {"left": x < 0, "right": x > 0, "up": y > 0, "down": y < 0}
            return {f"hat{event.hat}{way}": down for way, down in ways.items()}
        if event.type == pygame.JOYAXISMOTION:
            rest = self.rests.setdefault(event.axis, event.value)
            return {
                control: sign * event.value > (LET_GO if control in self.down else PUSHED)
                for control, sign in ((f"axis{event.axis}-", -1), (f"axis{event.axis}+", 1))
                if sign * rest <= PUSHED
            }
        return {f"button{event.button}": event.type == pygame.JOYBUTTONDOWN}


class Sticks:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._sticks: dict[int, Stick] = {}

    def open(self) -> None:
        """Those already plugged in arrive as events too."""
        try:
            pygame.joystick.init()
        except pygame.error as error:
            log.warning("USB encoders will not work: %s", error)

    def handle(self, event: pygame.Event, at: Millis) -> None:
        if event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
            self.look(at)
        elif event.type in MOVES and (stick := self._sticks.get(event.instance_id)):
            for control, down in stick.read(event).items():
                self._set(stick, control, down, at)

    def look(self, at: Millis) -> None:
        """Catch up with what is plugged in."""
        count = pygame.joystick.get_count() if pygame.joystick.get_init() else 0
        present = {window_sdl.library.SDL_JoystickGetDeviceInstanceID(i): i for i in range(count)}
        for gone in self._sticks.keys() - present.keys():
            stick = self._sticks.pop(gone)
            window_sdl.library.SDL_JoystickClose(stick.handle)
            for control in list(stick.down):
                self._set(stick, control, False, at)
        for new in sorted(present.keys() - self._sticks.keys()):
            try:
                self._sticks[new] = stick = Stick(present[new])
            except pygame.error as error:
                log.warning("A USB encoder does not open: %s", error)
                continue
            # By socket, since the order in which they are found changes from boot to boot.
            twins = [other for other in self._sticks.values() if other.model == stick.model]
            for number, twin in enumerate(sorted(twins, key=lambda twin: twin.port), 1):
                twin.number = number

    def close(self) -> None:
        self._sticks.clear()
        pygame.joystick.quit()

    def _set(self, stick: Stick, control: str, down: bool, at: Millis) -> None:
        if down and control not in stick.down:
            stick.down[control] = f"{stick.model}/{stick.number}/{control}"
            self._post(StickEdge(stick.down[control], True, at))
        elif not down and control in stick.down:
            self._post(StickEdge(stick.down.pop(control), False, at))


def _port(index: int) -> str:
    """The USB socket, where Linux and SDL 2.24 or newer can tell."""
    with suppress(AttributeError, OSError):
        path_of = window_sdl.library.SDL_JoystickPathForIndex
        path_of.restype = ctypes.c_char_p
        if path := path_of(index):
            return Path("/sys/class/input", Path(path.decode()).name, "device/phys").read_text()
    return ""

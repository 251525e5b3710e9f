"""USB arcade encoders and gamepads: each button and direction becomes an EncoderEdge."""

import ctypes
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pygame
from msgspec.structs import replace

from pi_app.core.events import STEADY, EncoderEdge, Leads, Post
from pi_app.display.window import sdl
from pi_app.model.countdown import Millis

log = logging.getLogger(__name__)

# The two thresholds differ, so that a stick trembling near one does not make many presses.
PUSHED, LET_GO = 0.6, 0.4
MOVES = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYHATMOTION, pygame.JOYAXISMOTION)


class Stick:
    def __init__(self, index: int) -> None:
        # Opening a USB device takes long enough to delay the alarm. It is opened through ctypes,
        # which lets other threads run, and pygame then finds it open.
        self.handle = sdl.library.SDL_JoystickOpen(index)
        self.model = pygame.joystick.Joystick(index).get_guid()
        self.port = _port(index)
        # Tells boards of one model apart.
        self.number = 1
        # The name under which each control that is down was posted.
        self.down: dict[str, str] = {}
        # When each control's contacts opened, while that may still turn out to be a bounce.
        self.opened: dict[str, Millis] = {}
        # SDL first reports where an axis rests. A trigger rests at one end.
        self.rests: dict[int, float] = {}

    def read(self, event: pygame.Event) -> dict[str, bool]:
        """The controls that the event concerns, and whether each is down."""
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

    def is_trigger(self, event: pygame.Event) -> bool:
        """A trigger has no contacts to bounce, whereas an arcade stick's axes are switches."""
        return event.type == pygame.JOYAXISMOTION and abs(self.rests[event.axis]) > PUSHED


class Sticks:
    def __init__(self, post: Post, leads: Callable[[int], Leads]) -> None:
        self._post, self._leads = post, leads
        self._sticks: dict[int, Stick] = {}
        self._presses: dict[tuple[Stick, str], EncoderEdge] = {}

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
            controls = stick.read(event)
            # A stick that is pushed in a new direction has left the old one, so that release is no
            # bounce.
            swung = any(down and control not in stick.down for control, down in controls.items())
            for control, down in controls.items():
                if down or swung or stick.is_trigger(event):
                    self._set(stick, control, down, at)
                elif control in stick.down:
                    stick.opened.setdefault(control, at)

    def settle(self, now: Millis) -> Millis | None:
        """Post the releases that have become steady, and return when the next will be."""
        for stick in self._sticks.values():
            for control, since in list(stick.opened.items()):
                if now >= since + STEADY:
                    self._set(stick, control, False, since)
        waiting = (since for stick in self._sticks.values() for since in stick.opened.values())
        return min((since + STEADY for since in waiting), default=None)

    def look(self, at: Millis) -> None:
        """Catch up with what is plugged in."""
        count = pygame.joystick.get_count() if pygame.joystick.get_init() else 0
        present = {sdl.library.SDL_JoystickGetDeviceInstanceID(i): i for i in range(count)}
        for gone in self._sticks.keys() - present.keys():
            stick = self._sticks.pop(gone)
            sdl.library.SDL_JoystickClose(stick.handle)
            for control in list(stick.down):
                self._set(stick, control, False, at)
        for new in sorted(present.keys() - self._sticks.keys()):
            try:
                self._sticks[new] = stick = Stick(present[new])
            except pygame.error as error:
                log.warning("A USB encoder does not open: %s", error)
                continue
            # Boards are numbered by socket, since the order in which they are found changes from
            # boot to boot. If the sockets are unknown, a board that comes back takes the lowest
            # free number.
            taken = {board.number for board in self._same_model(stick) if board is not stick}
            stick.number = min(set(range(1, len(taken) + 2)) - taken)
            for number, board in enumerate(self._same_model(stick), 1):
                board.number = number

    def close(self) -> None:
        self._sticks.clear()
        pygame.joystick.quit()

    def _set(self, stick: Stick, control: str, down: bool, at: Millis) -> None:
        stick.opened.pop(control, None)
        if down and control not in stick.down:
            name = stick.down[control] = f"{stick.model}/{stick.number}/{control}"
            boards = self._same_model(stick)
            sockets = _sockets([board.port.strip() for board in boards])
            press = EncoderEdge(name, True, at, sockets[boards.index(stick)], sockets)
            self._presses[stick, control] = press
            self._post(replace(press, leads=self._leads(press.vertical)))
        elif not down and control in stick.down:
            del stick.down[control]
            self._post(replace(self._presses.pop((stick, control)), down=False, at=at))

    def _same_model(self, stick: Stick) -> list[Stick]:
        """All boards of this stick's model, including itself."""
        boards = (other for other in self._sticks.values() if other.model == stick.model)
        return sorted(boards, key=lambda board: (board.port, board.number))


def _sockets(ports: list[str]) -> tuple[str, ...]:
    """A name for each board's socket.

    If the system gives none, or the same for two boards, the name includes the board's number and
    how many there are.
    """
    return tuple(
        port if port and ports.count(port) == 1 else f"{port}#{number}of{len(ports)}"
        for number, port in enumerate(ports, 1)
    )


def _port(index: int) -> str:
    """The USB socket, where Linux and SDL 2.24 or newer can tell."""
    with suppress(AttributeError, OSError):
        path_of = sdl.library.SDL_JoystickPathForIndex
        path_of.restype = ctypes.c_char_p
        if path := path_of(index):
            return Path("/sys/class/input", Path(path.decode()).name, "device/phys").read_text()
    return ""

"""Lets the window's loop sleep until there is input, or another thread wakes it.

Without a desktop, or with a joystick, SDL can wait only by polling. Slow polling makes a key or USB
button up to 100 ms late, and quick polling makes an idle box do five times the work, which costs
heat and battery. So on Linux the loop sleeps on the files that SDL reads its input from. SDL does
not say which they are, so they are looked up in /proc.
"""

import os
import select
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pi_app.model.countdown import Millis

OPEN_FILES = Path("/proc/self/fd")
INPUT_DEVICES = ("/dev/input/", "/dev/hidraw")
# SDL is asked this often anyway, since it has to notice new devices.
LONGEST: Millis = 100
# SDL is polled this often on systems where its files cannot be watched.
POLLING: Millis = 10


class WakeUp:
    def __init__(self) -> None:
        self._receiver, self._sender = socket.socketpair()
        self._sender.setblocking(False)
        self._desktop: set[str] = set()
        self._poll = select.epoll() if hasattr(select, "epoll") and OPEN_FILES.is_dir() else None
        if self._poll:
            self._poll.register(self._receiver, select.EPOLLIN)

    def ring(self) -> None:
        """Ends the sleep, and never blocks. If the socket is full, the sleep will end anyway."""
        with suppress(OSError):
            self._sender.send(b"!")

    def sleep(self, millis: Millis) -> None:
        if self._poll:
            ready = self._poll.poll(min(millis, LONGEST) / 1000, 16)
            rung = (self._receiver.fileno(), select.EPOLLIN) in ready
        else:
            rung = bool(select.select([self._receiver], [], [], min(millis, POLLING) / 1000)[0])
        if rung:
            self._receiver.recv(4096)

    @contextmanager
    def connecting(self) -> Iterator[None]:
        """Takes the sockets that are opened inside the block to be SDL's links to the desktop."""
        before = set(_open_files().values())
        yield
        after = set(_open_files().values())
        self._desktop &= after
        self._desktop |= {name for name in after - before if name.startswith("socket:")}
        self.look()

    def look(self) -> None:
        """Watch what SDL has opened lately. What it closes drops out by itself."""
        for number, name in _open_files().items():
            if self._poll and (name in self._desktop or name.startswith(INPUT_DEVICES)):
                with suppress(OSError):
                    # Only new input ends the sleep, so unread input cannot spin the loop.
                    self._poll.register(number, select.EPOLLIN | select.EPOLLET)

    def close(self) -> None:
        self._sender.close()
        self._receiver.close()
        if self._poll:
            self._poll.close()


def _open_files() -> dict[int, str]:
    files = {}
    with suppress(OSError), os.scandir(OPEN_FILES) as entries:
        for entry in entries:
            with suppress(OSError):
                files[int(entry.name)] = os.readlink(entry.path)  # noqa: PTH115 (far slower)
    return files

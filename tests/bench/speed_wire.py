"""What the measured program and its baseline share: pins driven from outside, and stopwatches.

Orders arrive on standard input and are carried out by a thread, as lgpio's edges are. They are
stamped by the sender on the system's monotonic clock, so the wait for Python's lock counts too.
"""

import os
import sys
import threading
import time

import pygame


def tell(*words):
    os.write(1, (" ".join(map(str, words)) + "\n").encode())


def obey(carry_out):
    def listen():
        for line in sys.stdin:
            carry_out(*line.split())
        os._exit(0)

    threading.Thread(target=listen, name="wire", daemon=True).start()


def drive(factory, number, down):
    pin = factory.pin(int(number))
    pin.drive_low() if down == "1" else pin.drive_high()


def time_plays(note):
    """Has `note` called with the time at which each play call on a channel returns."""

    class Channel(pygame.mixer.Channel):
        def play(self, sound, loops=0, **fade):
            super().play(sound, loops, **fade)
            # What loops is the hiss that keeps a speaker awake.
            if not loops:
                note(time.monotonic_ns())

    pygame.mixer.Channel = Channel

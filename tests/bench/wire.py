"""How the probe and the bare scripts take orders from the benchmark, and answer them.

Orders arrive on standard input and are carried out by a thread, as lgpio's edges are. All times are
seconds on the system's monotonic clock, which every process shares.
"""

import json
import os
import sys
import threading


def tell(message):
    os.write(1, json.dumps(message).encode() + b"\n")


def obey(**orders):
    """A line of input is the name of one of these functions, and then its arguments."""

    def listen():
        for line in sys.stdin:
            name, *arguments = line.split()
            orders[name](*arguments)
        os._exit(0)

    threading.Thread(target=listen, name="wire", daemon=True).start()


def drive(factory, number, down):
    pin = factory.pin(int(number))
    if down == "1":
        pin.drive_low()
    else:
        pin.drive_high()

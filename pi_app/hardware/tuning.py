"""Settings of Python and the C library that suit a quick, small, long-running program."""

import ctypes
import sys

# How long a press may wait for the drawing thread. Python's usual 5 ms would be felt.
SWITCH_SECONDS = 0.0005
# From glibc's malloc.h.
M_ARENA_MAX = -8


def tune_process() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    # Left alone, glibc keeps a heap for each thread, and none can use what another has freed.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 1)

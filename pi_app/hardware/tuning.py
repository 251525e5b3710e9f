"""Settings of Python and the C library that suit a quick, small, long-running program."""

import ctypes
import sys

# How long a press may wait for the drawing thread. Python's usual 5 ms would be felt.
SWITCH_SECONDS = 0.0005
# From glibc's malloc.h.
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
LARGE_BYTES = 256 * 1024


def tune_process() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    # Left alone, glibc keeps the room of each large picture once freed, and a heap for each thread.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
        mallopt(M_ARENA_MAX, 1)

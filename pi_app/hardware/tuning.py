"""Settings of Python and the C library that suit a quick, small, long-running program."""

import ctypes
import sys

# How long a press may wait for the drawing thread. Python's usual 5 ms would be felt.
SWITCH_SECONDS = 0.0005
# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
# A block as large as this is a picture.
PICTURE_BYTES = 200_000
# So much of the heap may lie free until `return_free_memory`, which no frame waits for.
SPARE_BYTES = 8_000_000
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def tune_process() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    if mallopt := getattr(_LIBC, "mallopt", None):
        # Left alone, glibc keeps a heap for each thread, and none can use what another has freed.
        mallopt(M_ARENA_MAX, 1)
        # A picture gets pages of its own. In the heap it would leave a hole that few others fit.
        mallopt(M_MMAP_THRESHOLD, PICTURE_BYTES)
        mallopt(M_TRIM_THRESHOLD, SPARE_BYTES)


def return_free_memory() -> None:
    """Sprites of many sizes leave holes in the heap, which glibc would keep for ever."""
    if malloc_trim := getattr(_LIBC, "malloc_trim", None):
        malloc_trim(0)

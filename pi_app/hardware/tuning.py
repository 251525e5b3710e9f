"""Settings of Python and the C library that suit a quick, small, long-running program."""

import ctypes
import sys

# How long a press may wait for the drawing thread. Python's usual 5 ms would be felt.
SWITCH_SECONDS = 0.0005
# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
# More than the largest picture.
PICTURE_BYTES = 4_000_000
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def tune_process() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    if mallopt := getattr(_LIBC, "mallopt", None):
        # By default glibc keeps a heap for each thread, and none can use what another has freed.
        mallopt(M_ARENA_MAX, 1)
        # A new picture takes over an old one's memory. Fresh pages would cost a tenth of a frame.
        mallopt(M_MMAP_THRESHOLD, PICTURE_BYTES)
        mallopt(M_TRIM_THRESHOLD, 2 * PICTURE_BYTES)


def return_free_memory() -> None:
    """Pictures of many sizes leave holes in the heap, which glibc would keep for ever."""
    if malloc_trim := getattr(_LIBC, "malloc_trim", None):
        malloc_trim(0)

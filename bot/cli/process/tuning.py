"""The interpreter's settings for one long-lived process that must never stall."""

import ctypes
import gc
import platform
import sys

YOUNG_OBJECTS = 10_000
# After every read or write, the event loop may wait this long for the thread that paints.
THREAD_SLICE_SECONDS = 0.0005
_M_ARENA_MAX = -8


def tune_threads() -> None:
    """Call this before any thread starts."""
    sys.setswitchinterval(THREAD_SLICE_SECONDS)
    if platform.libc_ver()[0] == "glibc":
        # With a heap for each thread, what one has freed is of no use to the others.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def quieten_collector() -> None:
    """A full collection stops every game, so keep it rare, and away from what lives for good."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)

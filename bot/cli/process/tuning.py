"""The interpreter's settings for one long-lived process that must never stall."""

import ctypes
import gc
import platform
import sys
from functools import partial

YOUNG_OBJECTS = 10_000
# After every read or write, the event loop may wait this long for the thread that paints.
THREAD_SLICE_SECONDS = 0.0005
_M_ARENA_MAX = -8
_FULL_COLLECTION = 2


def tune_threads() -> None:
    """Call this before any thread starts."""
    sys.setswitchinterval(THREAD_SLICE_SECONDS)
    if platform.libc_ver()[0] == "glibc":
        # With a heap for each thread, what one has freed is of no use to the others.
        glibc = ctypes.CDLL(None)
        glibc.mallopt(_M_ARENA_MAX, 1)
        gc.callbacks.append(partial(_hand_back, glibc))


def _hand_back(glibc: ctypes.CDLL, phase: str, collection: dict[str, int]) -> None:
    """Pictures leave holes of megabytes in the heap, which glibc keeps unless it is asked."""
    if phase == "stop" and collection["generation"] == _FULL_COLLECTION:
        glibc.malloc_trim(0)


def quieten_collector() -> None:
    """A full collection stops every game, so keep it rare, and away from what lives for good."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)

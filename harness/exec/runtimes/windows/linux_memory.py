"""Holds a program that recurses deeply to a judge's limit on memory.

A call through C takes up to four times the stack that it takes on Linux. So the harness allows such a program more, and
the limit is kept here, where the stack can be told from the rest.
"""

from __future__ import annotations

import ctypes
import os
import sys
from ctypes import byref, c_size_t, c_void_p, sizeof

assert sys.platform == "win32"

THIS_PROCESS = c_void_p(-1)
STEP_BYTES = 1 << 20
IS_RESIDENT = 1

kernel = ctypes.WinDLL("kernel32")


def peak_bytes() -> int:
    # PROCESS_MEMORY_COUNTERS, whose second word is the peak of resident memory.
    counters = (c_size_t * 9)()
    kernel.K32GetProcessMemoryInfo(THIS_PROCESS, counters, sizeof(counters))
    return int(counters[1])


def own_stack() -> range:
    """Addresses in this thread's stack, from its start to its deepest end."""
    low, high = c_size_t(), c_size_t()
    kernel.GetCurrentThreadStackLimits(byref(low), byref(high))
    return range(high.value - STEP_BYTES, low.value, -STEP_BYTES)


def used_bytes(stack: range) -> int:
    # Each PSAPI_WORKING_SET_EX_INFORMATION is an address and its flags.
    pages = (c_size_t * (2 * len(stack)))(*(word for address in stack for word in (address, 0)))
    kernel.K32QueryWorkingSetEx(THIS_PROCESS, pages, sizeof(pages))
    return STEP_BYTES * max((at + 1 for at, flags in enumerate(pages[1::2]) if flags & IS_RESIDENT), default=0)


class Limit:
    def __init__(self) -> None:
        self.most_bytes, self.frame_factor = 0, 1.0
        self.stacks: list[range] = []
        self.deepest = 0

    def keep(self) -> None:
        """Ends the process if it would have passed the limit on a judge."""
        peak = peak_bytes() if self.frame_factor > 1 else 0
        if peak <= self.most_bytes:
            return
        self.deepest = max(self.deepest, sum(map(used_bytes, list(self.stacks))))
        if peak - self.deepest * (1 - 1 / self.frame_factor) > self.most_bytes:
            os.write(2, b"\nMemoryError\n")
            os._exit(1)


limit = Limit()

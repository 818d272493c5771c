"""Runs cases from the point that this process has reached: each in a fork, or many in one fork with a snapshot."""

import os
import struct
from contextlib import suppress
from typing import Any, Optional

from warm_batches import Batches, fault_of_status

ORDERS, REPORTS = 106, 107
REPORT = struct.Struct("<III")
# A snapshot costs more than a fork. It is given up once this many in a row have not outlasted a case.
MOST_MISSES = 3


def snapshot_function() -> Any:
    """The function of snapshot-library.c, where that was built and can be loaded."""
    with suppress(KeyError, ImportError, OSError, AttributeError):
        library = os.environ["BANRYE_SNAPSHOT_LIBRARY"]
        import ctypes

        return ctypes.PyDLL(library).run_from_snapshot
    return None


class Cases:
    def __init__(self, batches: Batches) -> None:
        self.batches = batches
        self.run_from_snapshot = snapshot_function()
        self.child: Optional[int] = None
        self.orders = self.reports = self.misses = 0

    def fork(self) -> bool:
        """Returns True in the child."""
        child_orders, self.orders = os.pipe()
        self.reports, child_reports = os.pipe()
        self.child = os.fork()
        if self.child:
            os.close(child_orders)
            os.close(child_reports)
            return False
        os.dup2(child_orders, ORDERS, inheritable=False)
        os.dup2(child_reports, REPORTS, inheritable=False)
        for descriptor in (child_orders, child_reports, self.orders, self.reports):
            os.close(descriptor)
        if self.run_from_snapshot and self.misses < MOST_MISSES:
            self.run_from_snapshot(ORDERS, REPORTS)
        return True

    def forget_child(self) -> None:
        os.close(self.orders)
        os.close(self.reports)
        self.child = None

    def run(self) -> bool:
        """Returns True in the process that is to run the case that is laid out, and False here once it has."""
        is_first = self.child is None
        if is_first and self.fork():
            return True
        if not is_first:
            os.write(self.orders, b"\n")
        child = self.child or 0
        report = os.read(self.reports, REPORT.size)
        if not report:
            self.misses += is_first
            self.forget_child()
            self.batches.await_child(child)
            return False
        self.misses = 0
        status, peak, goes_on = REPORT.unpack(report)
        is_over = self.batches.over_memory(peak)
        if is_over or not goes_on:
            self.forget_child()
            os.waitpid(child, 0)
        # A peak never falls, and counts the pages of earlier cases, so only a process's first case can be blamed.
        if is_over and not is_first:
            self.batches.rewind()
            return self.run()
        self.batches.end_case(fault_of_status(status << 8), peak)
        return False

"""A program's prelude is what it does before it touches its input. That is the same for every case.

Where that pays, one child of the server runs the prelude, and then runs many cases from its end.
"""

import gc
import mmap
import os
import resource
import sys
from opcode import opname
from time import process_time, sleep
from types import CodeType, FrameType
from typing import Any, Callable, List, NoReturn, Optional

from warm_batches import Batches
from warm_cases import Cases
from warm_reads import watch_reads
from warm_system import CONTROL, INPUT, OUTPUT

# A shorter prelude may owe its time to the fork, or to code that is not yet compiled, so `reuse` is timed first.
LONG_SECONDS = 0.1 if sys.implementation.name == "pypy" else 0.02
# Cases that are quicker under `reuse` have nothing to gain.
QUICK_SECONDS = 0.0005
TIMED_CASES = 8
# A prelude may draw a seed, so it is run anew once the cases have taken this many times as long.
RENEWAL = 100
SCRIPT_END_MILLIS = 200
NO_WORK = {"CACHE", "POP_TOP", "LOAD_CONST", "NOP"}

# How far the child came.
NO_CASE_RUN, SOME_CASES_RUN, TO_BE_RENEWED = range(3)


def has_only_to_return(frame: FrameType) -> bool:
    names = (opname[code] for code in frame.f_code.co_code[frame.f_lasti + 2 :: 2])
    return next((name for name in names if name not in NO_WORK), "").startswith("RETURN_")


def tables_in_use() -> List[object]:
    """A case that freed these would write to every page of them. A tuple that is being built may have no other holder."""
    values: List[object] = gc.get_objects()
    frame: Optional[FrameType] = sys._getframe(1)
    while frame:
        values.extend(frame.f_locals.values())
        frame = frame.f_back
    return [value for value in values if isinstance(value, (list, set, dict, bytearray)) and len(value) > 100]


class Prelude:
    def __init__(self, batches: Batches, script: CodeType, finish: Callable[[int], NoReturn]) -> None:
        """`finish` does what the interpreter does once the script has ended with this fault."""
        self.batches, self.script, self.finish = batches, script, finish
        self.progress = mmap.mmap(-1, 1)
        self.is_over = self.script_has_ended = False
        self.forked_thread: object = None
        self.tables: List[object] = []
        self.outputs: List[int] = []
        self.random_state: object = None
        self.began = 0.0
        self.is_due = True
        # The times of the first cases under `reuse`.
        self.reuse_seconds: List[float] = []

    def note_reused_case(self) -> None:
        if len(self.reuse_seconds) < TIMED_CASES:
            self.reuse_seconds.append(self.batches.seconds)
            self.is_due = len(self.reuse_seconds) == TIMED_CASES and min(self.reuse_seconds) > QUICK_SECONDS

    def is_long(self) -> bool:
        return process_time() - self.began > (min(self.reuse_seconds) / 2 if self.reuse_seconds else LONG_SECONDS)

    def serve(self, run_script: Callable[[], int]) -> bool:
        """Runs cases, from the one that is laid out, for as long as that pays. Returns whether it ran any."""
        self.progress[0] = NO_CASE_RUN
        os.write(CONTROL, b"<")
        child = os.fork()
        if child == 0:
            try:
                self.watch()
                self.began = process_time()
                fault = run_script()
                self.script_has_ended = not fault
                self.finish(fault)
            finally:
                os._exit(1)
        os.waitpid(child, 0)
        os.write(CONTROL, b">")
        self.is_due = self.progress[0] == TO_BE_RENEWED
        return self.progress[0] != NO_CASE_RUN

    def watch(self) -> None:
        self.outputs = watch_reads(self.end, lambda: self.is_over)
        if "random" in sys.modules:
            self.random_state = sys.modules["random"].getstate()
        if "threading" in sys.modules:
            self.watch_threads(sys.modules["threading"].Thread)

    def watch_threads(self, thread_class: Any) -> None:
        """Many programs do all their work in one thread, for its larger stack. A fork keeps only that thread."""
        real_start, real_join = thread_class.start, thread_class.join

        def start(thread: Any) -> None:
            if thread.daemon or process_time() - self.began > LONG_SECONDS:
                self.end()
            real_run = thread.run

            def run() -> None:
                fault = 1
                try:
                    real_run()
                    fault = 0
                except SystemExit:
                    fault = 0
                finally:
                    if self.forked_thread is thread:
                        self.finish(fault)
                    if fault:
                        os._exit(1)

            thread.run = run
            real_start(thread)

        def join(thread: Any, timeout: Optional[float] = None) -> None:
            caller = sys._getframe(1)
            self.script_has_ended |= caller.f_code is self.script and has_only_to_return(caller)
            real_join(thread, timeout)

        thread_class.start, thread_class.join = start, join

    def is_only_thread(self) -> bool:
        """Whether no other thread has anything left to do."""
        threading = sys.modules.get("threading")
        if not threading or threading.current_thread() is threading.main_thread():
            return not threading or threading.active_count() == 1
        for _ in range(SCRIPT_END_MILLIS):
            if not self.script_has_ended:
                sleep(0.001)
        self.forked_thread = threading.current_thread()
        return self.script_has_ended and threading.active_count() == 2

    def end(self) -> None:
        """Returns only in a process that has a case ready."""
        if self.is_over:
            return
        self.is_over = True
        batches, seconds = self.batches, process_time() - self.began
        was_read = os.lseek(INPUT, 0, os.SEEK_CUR) > 0
        is_too_large = batches.over_memory(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
        if not self.is_long() or was_read or is_too_large or not self.is_only_thread():
            os._exit(0)
        cases = Cases(batches)
        self.tables = tables_in_use()
        if hasattr(gc, "freeze"):
            gc.freeze()
        random: Any = sys.modules.get("random")
        state = random and random.getstate()
        was_random_used = state != self.random_state
        batches.prelude_bytes = os.lseek(OUTPUT, 0, os.SEEK_END)
        batches.rewind()
        self.progress[0] = SOME_CASES_RUN
        os.write(CONTROL, b">")
        self.run_cases(cases, min(self.reuse_seconds, default=seconds), RENEWAL * process_time())
        for descriptor in self.outputs:
            os.dup2(OUTPUT, descriptor)
        # Each case gets a seed of its own, unless the program has seeded `random` or drawn from it.
        if random and was_random_used:
            random.setstate(state)
        elif random:
            random.seed()

    def run_cases(self, cases: Cases, seconds_to_beat: float, lifetime: float) -> None:
        count, total, quickest = 0, 0.0, float("inf")
        while not cases.run():
            count, total, quickest = count + 1, total + self.batches.seconds, min(quickest, self.batches.seconds)
            if count == TIMED_CASES and quickest > seconds_to_beat:
                os._exit(0)
            if total > lifetime:
                self.progress[0] = TO_BE_RENEWED
                os._exit(0)
            self.batches.begin_case()

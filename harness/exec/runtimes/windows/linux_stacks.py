"""Gives every thread the stack that it would have on a judge.

The main thread's 2 to 4 MB are fixed in python.exe. Python refuses a thread 256 MB or more, and commits all that it gives.
So each thread waits while its work is done in another, whose stack Windows only reserves.
"""

from __future__ import annotations

import _thread
import sys
import threading

assert sys.platform == "win32"
# Importing `typing` would slow every run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

STACK_IS_A_RESERVATION = 0x10000
WATCH_MILLIS, FOR_EVER, STILL_RUNS = 100, -1, 0x102
LEAST_BYTES, LEAST_RESERVED_BYTES, MOST_PLAIN_BYTES = 1 << 15, 8 << 20, 255 << 20
# Python 3.12 and 3.13 allow 10,000 nested calls through C on Linux, and 3,000 on Windows.
MISSING_C_CALLS = 7000 if (3, 12) <= sys.version_info < (3, 14) else 0

plain_stack_size, start_plain_thread = _thread.stack_size, _thread.start_new_thread
judges_bytes = chosen_bytes = 0
frame_factor = 1.0


def run_in_plain_thread(work: Callable[[], object], size: int) -> None:
    done = _thread.allocate_lock()
    done.acquire()

    def run() -> None:
        try:
            work()
        finally:
            done.release()

    plain_stack_size(min(size, MOST_PLAIN_BYTES))
    start_plain_thread(run, ())
    plain_stack_size(0)
    done.acquire()


def run_in_reserving_thread(work: Callable[[], object], size: int) -> None:
    import ctypes
    from ctypes import c_size_t, c_void_p

    from linux_memory import kernel, limit, own_stack

    def run(_: object) -> int:
        for _ in range(MISSING_C_CALLS):
            ctypes.pythonapi.Py_LeaveRecursiveCall()
        stack = own_stack()
        limit.stacks.append(stack)
        try:
            work()
        finally:
            limit.keep()
            limit.stacks.remove(stack)
        return 0

    kernel.CreateThread.restype = c_void_p
    routine = ctypes.WINFUNCTYPE(ctypes.c_uint32, c_void_p)(run)
    thread = c_void_p(kernel.CreateThread(None, c_size_t(size), routine, None, STACK_IS_A_RESERVATION, None))
    if not thread:
        return run_in_plain_thread(work, size)
    while kernel.WaitForSingleObject(thread, WATCH_MILLIS if frame_factor > 1 else FOR_EVER) == STILL_RUNS:
        limit.keep()
    kernel.CloseHandle(thread)


def has_ctypes() -> bool:
    """PyPy's takes longer to import than most programs to run."""
    try:
        return sys.implementation.name == "cpython" and bool(__import__("linux_memory"))
    except ImportError:
        return False


run_in_thread = run_in_reserving_thread if has_ctypes() else run_in_plain_thread


def stack_size(size: int = 0) -> int:
    global chosen_bytes
    if size != 0 and size < LEAST_BYTES:
        raise ValueError(f"size not valid: {size} bytes")
    before, chosen_bytes = chosen_bytes, size
    return before


def with_large_stack(function: Callable[..., object]) -> Callable[..., None]:
    size = int(frame_factor * max(chosen_bytes or judges_bytes, LEAST_RESERVED_BYTES))
    return lambda *given, **named: run_in_thread(lambda: function(*given, **named), size)


def install(most_bytes: int, factor: float) -> None:
    """A frame may be `factor` times as large here as on a judge."""
    global judges_bytes, frame_factor
    judges_bytes, frame_factor = most_bytes, factor
    if run_in_thread is run_in_reserving_thread:
        from linux_memory import limit

        limit.most_bytes, limit.frame_factor = most_bytes, factor
    vars(threading)["stack_size"] = vars(_thread)["stack_size"] = stack_size
    vars(_thread)["start_new_thread"] = lambda function, *rest: start_plain_thread(with_large_stack(function), *rest)
    thread_class: Any = threading.Thread
    bootstrap = thread_class._bootstrap
    thread_class._bootstrap = property(lambda thread: with_large_stack(bootstrap.__get__(thread)))


def become_main_thread() -> None:
    """Else the threads that a script starts would be daemons, which the interpreter does not wait for."""
    main: Any = threading.main_thread()
    active = vars(threading)["_active"]
    del active[main.ident]
    main._ident = threading.get_ident()
    active[main.ident] = main


def call_as_main_thread(function: Callable[[], object]) -> object:
    result: object = 1

    def work() -> None:
        nonlocal result
        become_main_thread()
        result = function()

    with_large_stack(work)()
    become_main_thread()
    return result

"""Finds the moment at which a program first asks for something that differs from case to case."""

import builtins
import io
import mmap
import os
import time
from typing import Any, Callable, List

# A counting copy looks for its budget again and again, so it can do without at first; see exec/counter.ts.
BUDGET_FILE = ".banrye-budget"
INPUT_NAMES = (0, "/dev/stdin")
WATCHED = {
    os: "read readv pread fstat stat lseek open dup2 pipe fork system urandom getpid times",
    time: "time time_ns perf_counter perf_counter_ns monotonic monotonic_ns process_time process_time_ns",
    mmap: "mmap",
}


def calling_first(first: Callable[[], None], function: Callable[..., Any]) -> Callable[..., Any]:
    def watched(*given: Any, **named: Any) -> Any:
        first()
        return function(*given, **named)

    return watched


def watch_reads(before_read: Callable[[], None], has_read: Callable[[], bool]) -> List[int]:
    """From now on `open(0)` gives a stream that calls `before_read`. So does each other way to get at the input.

    Returns a list that gains each copy of the output's descriptor that the program makes until then.
    """
    real_open, real_stat, real_dup = io.open, os.stat, os.dup
    outputs: List[int] = []
    methods = {name: calling_first(before_read, getattr(io.FileIO, name)) for name in ("read", "readall", "readinto", "seek")}
    watched_file = type("FileIO", (io.FileIO,), methods)

    def watched_open(
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: Any = None,
        errors: Any = None,
        newline: Any = None,
        closefd: bool = True,
        opener: Any = None,
    ) -> Any:
        if file in INPUT_NAMES and mode in ("r", "rt", "rb") and buffering != 0:
            stream = io.BufferedReader(watched_file(0, "r", closefd and file == 0))
            return stream if mode == "rb" else io.TextIOWrapper(stream, encoding, errors, newline)
        if file not in (1, 2) and not has_read():
            if file == BUDGET_FILE:
                raise FileNotFoundError(file)
            # Many programs look for a file of their author's. This raises the error that they expect.
            if "r" in mode and not isinstance(file, int):
                real_stat(file)
            before_read()
        return real_open(file, mode, buffering, encoding, errors, newline, closefd, opener)

    def watched_dup(descriptor: int) -> int:
        if descriptor != 1:
            before_read()
        copy = real_dup(descriptor)
        if not has_read():
            outputs.append(copy)
        return copy

    vars(os)["dup"] = watched_dup
    vars(builtins)["open"] = watched_open
    vars(io).update(open=watched_open, FileIO=watched_file)
    for module, names in WATCHED.items():
        for name in vars(module).keys() & names.split():
            setattr(module, name, calling_first(before_read, getattr(module, name)))
    return outputs

"""The parts of Python's library that Windows lacks or has otherwise.

What has no stand-in is reported as a missing module, so the program is left unjudged and is not accused.
"""

from __future__ import annotations

import array
import mmap
import os
import sys
import time
from types import ModuleType, SimpleNamespace

assert sys.platform == "win32"
# Importing `typing` would slow every run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

UNLIMITED = -1
LIMITS = "CPU FSIZE DATA STACK CORE RSS NPROC NOFILE MEMLOCK AS".split()
ONLY_ON_LINUX = {
    "os": "fork wait wait4 pread pwrite readv writev uname getuid nice sysconf sched_getaffinity set_blocking O_NONBLOCK",
    "select": "poll epoll",
    "signal": "SIGKILL SIGUSR1 SIGUSR2 SIGXCPU pause getitimer",
    "time": "clock_gettime clock_gettime_ns CLOCK_MONOTONIC",
}
# Windows' select takes only sockets.
SOCKET_ERRORS = (10038, 10093)


def getrusage(_: int) -> SimpleNamespace:
    from linux_memory import limit, peak_bytes

    # A warm runner asks after each case, and so that case gets the blame.
    limit.keep()
    return SimpleNamespace(ru_maxrss=peak_bytes() >> 10, ru_utime=time.process_time(), ru_stime=0.0)


def resource_module() -> ModuleType:
    """Its limits bind nothing. Programs only ever raise them, and the stack is as large as the judge's already."""
    limits: dict[int, tuple[int, int]] = {}
    module = ModuleType("resource")
    vars(module).update(
        {f"RLIMIT_{name}": number for number, name in enumerate(LIMITS)},
        RLIM_INFINITY=UNLIMITED,
        RUSAGE_SELF=0,
        error=OSError,
        getrlimit=lambda kind: limits.get(kind, (UNLIMITED, UNLIMITED)),
        setrlimit=limits.__setitem__,
        getrusage=getrusage,
    )
    return module


def with_wide_longs(real: Any) -> type:
    def new(kind: type, code: str, *items: Any) -> Any:
        return real.__new__(kind, {"l": "q", "L": "Q"}.get(code, code), *items)

    # A slice of one is of the real class.
    checking = type("type", (type,), {"__instancecheck__": lambda _, value: isinstance(value, real)})
    made: type = checking("array", (real,), {"__new__": new, "__slots__": (), "__module__": "array"})
    return made


def with_linux_arguments(real: Any) -> type:
    def new(kind: type, fileno: int, length: int, flags: int = 0, prot: int = 0, access: int = 0, **named: Any) -> Any:
        # Windows takes descriptor 0 for no file.
        descriptor = fileno or os.dup(0)
        try:
            return real.__new__(kind, descriptor, length, access=access, **named)
        finally:
            if descriptor != fileno:
                os.close(descriptor)

    return type("mmap", (real,), {"__new__": new})


class OldNumpyRefuser:
    """Before version 2, NumPy's integers have 32 bits on Windows and 64 on a judge."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name == "numpy":
            from importlib.machinery import PathFinder

            found = PathFinder.find_spec(name)
            beside = os.listdir(os.path.dirname(os.path.dirname(found.origin))) if found and found.origin else []
            if any(each.startswith("numpy-1.") for each in beside):
                raise ModuleNotFoundError("No module named 'numpy 2'")


def install() -> None:
    sys.modules["resource"] = resource_module()
    vars(array)["array"] = with_wide_longs(array.array)
    vars(mmap).update(mmap=with_linux_arguments(mmap.mmap), PROT_READ=1, PROT_WRITE=2, MAP_SHARED=1, MAP_PRIVATE=2)
    sys.meta_path.insert(0, OldNumpyRefuser)


def report_if_lacking(error: BaseException) -> None:
    lacking = {
        f"module '{module}' has no attribute '{name}'": f"{module}.{name}"
        for module, names in ONLY_ON_LINUX.items()
        for name in names.split()
    }
    name = isinstance(error, AttributeError) and lacking.get(str(error))
    if getattr(error, "winerror", None) in SOCKET_ERRORS:
        name = "select.select"
    # Linux has more directives, such as %-d, and refuses none.
    if isinstance(error, ValueError) and str(error) == "Invalid format string":
        name = "Linux strftime"
    if name:
        print(f"ImportError: cannot import name '{name}'", file=sys.stderr)

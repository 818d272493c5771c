"""Linux's timers and their signals. A handler runs in a thread of ours, and what it raises is raised in the script."""

from __future__ import annotations

import os
import sys
import threading
import time

from linux_stacks import start_plain_thread

assert sys.platform == "win32"
# Importing `typing` would slow every run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SIGNALS = {"SIGHUP": 1, "SIGPIPE": 13, "SIGALRM": 14, "SIGVTALRM": 26, "SIGPROF": 27}
TIMERS = {"ITIMER_REAL": 0, "ITIMER_VIRTUAL": 1, "ITIMER_PROF": 2}
# These two are in the order of the timers' numbers.
TIMER_SIGNALS = [SIGNALS[name] for name in ("SIGALRM", "SIGVTALRM", "SIGPROF")]
CLOCKS = [time.perf_counter, time.process_time, time.process_time]
DEFAULT = 0
TICK_SECONDS = 0.004


class Signals:
    def __init__(self) -> None:
        self.script_thread = threading.get_ident()
        self.handlers: dict[int, Any] = {}
        # When each timer that is set is due, and its interval.
        self.timers: dict[int, tuple[float, float]] = {}
        self.changing = threading.RLock()
        self.is_watched = False

    def getsignal(self, number: int) -> Any:
        return self.handlers.get(number, DEFAULT)

    def signal(self, number: int, handler: Any) -> Any:
        before, self.handlers[number] = self.getsignal(number), handler
        return before

    def setitimer(self, timer: int, seconds: float, interval: float = 0.0) -> tuple[float, float]:
        with self.changing:
            now = CLOCKS[timer]()
            due, interval_before = self.timers.pop(timer, (now, 0.0))
            if seconds:
                self.timers[timer] = (now + seconds, interval)
                if not self.is_watched:
                    self.is_watched = True
                    start_plain_thread(self.watch, ())
            return max(0.0, due - now), interval_before

    def alarm(self, seconds: int) -> int:
        return round(self.setitimer(TIMERS["ITIMER_REAL"], seconds)[0])

    def watch(self) -> None:
        while True:
            time.sleep(TICK_SECONDS)
            with self.changing:
                for timer, (due, interval) in list(self.timers.items()):
                    if CLOCKS[timer]() >= due:
                        self.setitimer(timer, interval, interval)
                        self.deliver(TIMER_SIGNALS[timer])
                if not self.timers:
                    self.is_watched = False
                    return

    def deliver(self, number: int) -> None:
        handler = self.getsignal(number)
        if handler == DEFAULT:
            os._exit(128 + number)
        try:
            if callable(handler):
                handler(number, sys._current_frames().get(self.script_thread))
        except BaseException as error:
            self.raise_in_script(error)

    def raise_in_script(self, error: BaseException) -> None:
        import ctypes

        # Another thread can be sent only a class, which it calls to get the exception.
        maker = type(type(error).__name__, (type(error),), {"__new__": lambda *_: error})
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.script_thread), ctypes.py_object(maker))


def install() -> None:
    """Call this in the script's thread. The module `signal` is made of what it finds in `_signal`."""
    signals = Signals()
    names = vars(__import__("_signal"))
    names.update(SIGNALS, **TIMERS, set_wakeup_fd=lambda *_, **__: -1)
    names.update({name: getattr(signals, name) for name in ("signal", "getsignal", "setitimer", "alarm")})
    sys.modules.pop("signal", None)

"""warm.py reuse|fork PROGRAM: runs batches of cases in one interpreter; see exec/warm.ts for the batch format.

`reuse` gives each case new globals and puts back what it changed in modules. `fork` gives it a process.
"""

import sys

# A fresh interpreter has these modules before the program starts, so no file beside the program replaces them.
PRELOADED = set(sys.modules)

import ast
import atexit
import gc
import importlib
import os
import resource
import struct
import time
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any, Dict, Iterator, List, Set, Tuple

INPUT, OUTPUT, REQUEST, RESULTS, CONTROL = 100, 101, 103, 104, 105
BUFFER_BYTES = 1 << 22
BATCH_SECONDS = 0.25
ASSERTION = 2
OK_STATUSES = [int(os.environ.get(name, "0")) for name in ("BANRYE_OK_STATUS", "BANRYE_OTHER_OK_STATUS")]
RSS_PER_MB = 1 << 20 if sys.platform == "darwin" else 1 << 10

# No import statement can name this.
RUNNER = "warm runner"

Namespace = Dict[str, Any]


def sources_in(folder: str) -> List[str]:
    return [os.path.join(place, name) for place, _, names in os.walk(folder) for name in names if name.endswith(".py")]


def imports_of(path: str) -> Iterator[str]:
    with open(path, "rb") as source, suppress(SyntaxError):
        for node in ast.walk(ast.parse(source.read(), path)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module


def import_ahead(sources: List[str], own: Set[str]) -> List[Tuple[Namespace, Namespace]]:
    """Imports what the sources import, but for the program's own modules. Returns each namespace beside a copy of it."""
    names = {"builtins", "sys"}
    names.update(name for path in sources for name in imports_of(path) if name.partition(".")[0] not in own)
    modules = []
    for name in sorted(names):
        with suppress(ImportError):
            modules.append(importlib.import_module(name))
    return [(vars(module), dict(vars(module))) for module in modules]


def join_threads() -> None:
    threading = sys.modules.get("threading")
    while threading and threading.active_count() > 1:
        others = [thread for thread in threading.enumerate() if thread is not threading.main_thread()]
        if any(thread.daemon for thread in others):
            raise RuntimeError("a daemon thread would live on into the next case")
        for thread in others:
            thread.join()


class Program:
    def __init__(self, path: str) -> None:
        with open(path, "rb") as source:
            self.code: CodeType = compile(source.read(), path, "exec", dont_inherit=True)
        self.path = path
        sys.argv = [path]
        sys.path[0] = folder = os.path.dirname(path)
        sources = sources_in(folder)
        self.own = {os.path.relpath(each, folder).split(os.sep)[0].split(".")[0] for each in sources if each != path}
        self.own -= PRELOADED
        # This runner's imports must not stand in for the program's own modules of the same names.
        if self.own & sys.modules.keys():
            for name in sys.modules.keys() - PRELOADED - {RUNNER}:
                del sys.modules[name]
        self.namespaces = import_ahead(sources, self.own)
        self.recursion_limit = sys.getrecursionlimit()

    def run(self) -> int:
        """Does what the interpreter does from start to exit. Returns the fault, or 0 if the exit status would mean success."""
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = self.path
        sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", newline="\n", closefd=False)
        sys.stdout = sys.__stdout__ = output = open(1, "w", encoding="utf-8", closefd=False)
        crashes: List[object] = []
        if "threading" in sys.modules:
            vars(sys.modules["threading"])["excepthook"] = crashes.append
        try:
            exec(self.code, vars(main))
            fault = int(0 not in OK_STATUSES)
        except SystemExit as end:
            fault = int((0 if end.code is None else end.code) not in OK_STATUSES)
        except AssertionError:
            fault = ASSERTION
        except BaseException:
            fault = 1
        join_threads()
        atexit._run_exitfuncs()
        atexit._clear()
        for stream in (sys.stdout, output):
            with suppress(ValueError, AttributeError):
                stream.flush()
        self.reset()
        vars(main).clear()
        # The status hides a thread's crash, so a fresh process must say what it means.
        return fault or int(bool(crashes))

    def reset(self) -> None:
        for namespace, original in self.namespaces:
            namespace.update(original)
            if len(namespace) != len(original):
                for name in namespace.keys() - original.keys():
                    del namespace[name]
        # The program's own modules may read the input or keep state, so each case runs them again.
        if self.own:
            for name in [name for name in sys.modules if name.partition(".")[0] in self.own]:
                del sys.modules[name]
        sys.setrecursionlimit(self.recursion_limit)
        gc.enable()
        decimal = sys.modules.get("decimal")
        if decimal:
            decimal.setcontext(decimal.Context())

    def run_here(self) -> Tuple[int, int]:
        fault = self.run()
        os.dup2(INPUT, 0)
        os.dup2(OUTPUT, 1)
        return fault, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    def run_forked(self) -> Tuple[int, int]:
        child = os.fork()
        if child == 0:
            fault = 1
            try:
                fault = self.run()
                gc.collect()
            finally:
                os._exit(fault)
        _, status, usage = os.wait4(child, 0)
        return (ASSERTION if status == ASSERTION << 8 else int(status != 0)), usage.ru_maxrss


def blobs_of(request: bytes, at: int) -> Iterator[bytes]:
    while at < len(request):
        (length,) = struct.unpack_from("<I", request, at)
        at += 4 + length
        yield request[at - length : at]


def serve_batch(program: Program, forking: bool) -> None:
    request = os.pread(REQUEST, os.fstat(REQUEST).st_size, 0)
    count, memory_mb, arguments, files = struct.unpack_from("<IIII", request)
    blobs = blobs_of(request, 16)
    os.lseek(RESULTS, 0, os.SEEK_SET)
    deadline = time.monotonic() + BATCH_SECONDS
    for _ in range(count):
        os.ftruncate(INPUT, os.pwrite(INPUT, next(blobs), 0))
        sys.argv[:] = [program.path, *(next(blobs).decode() for _ in range(arguments))]
        for _ in range(files):
            with open(next(blobs), "wb") as file:
                file.write(next(blobs))
        os.lseek(INPUT, 0, os.SEEK_SET)

        began = time.monotonic()
        fault, peak = program.run_forked() if forking else program.run_here()
        ended = time.monotonic()

        size = os.lseek(OUTPUT, 0, os.SEEK_END)
        over_memory = peak > memory_mb * RSS_PER_MB
        fault = fault or int(over_memory or size >= BUFFER_BYTES)
        output = b"" if fault else os.pread(OUTPUT, size, 0)
        os.ftruncate(OUTPUT, 0)
        os.lseek(OUTPUT, 0, os.SEEK_SET)
        os.write(RESULTS, struct.pack("<III", fault, int((ended - began) * 1e6), len(output)) + output)
        # A peak never falls, so every later case here would seem too large as well.
        if over_memory and not forking:
            os._exit(1)
        if ended > deadline:
            break


def serve() -> None:
    for descriptor in range(6):
        os.dup2(descriptor, INPUT + descriptor)
    os.closerange(3, 6)
    forking = sys.argv[1] == "fork"
    program = Program(sys.argv[2])
    # A collection would otherwise go through every module, and after a fork copy its pages.
    if hasattr(gc, "freeze"):
        gc.freeze()
    while os.write(CONTROL, b"\n") and os.read(CONTROL, 1):
        serve_batch(program, forking)


if __name__ == "__main__":
    # Each case takes the name __main__, and this module must outlive that.
    sys.modules[RUNNER] = sys.modules["__main__"]
    serve()

"""warm.py reuse|fork PROGRAM: runs batches of cases in one interpreter; see exec/warm.ts for the batch format.

`reuse` gives each case new globals and puts back what it changed in modules. `fork` gives it a process.
Under `reuse`, a program that works long before its first read starts each case at that read; see warm_prelude.py.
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
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any, Dict, Iterator, List, NoReturn, Set, Tuple

from warm_batches import ASSERTION, Batches, connect_pipes
from warm_prelude import Prelude
from warm_system import CAN_FORK, INPUT, OUTPUT, PIPES

OK_STATUSES = [int(os.environ.get(name, "0")) for name in ("BANRYE_OK_STATUS", "BANRYE_OTHER_OK_STATUS")]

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


def flush(stream: Any) -> None:
    with suppress(ValueError, AttributeError):
        stream.flush()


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
        self.main = ModuleType("__main__")
        self.output = sys.stdout
        self.crashes: List[object] = []

    def run_script(self) -> int:
        """Returns the fault, or 0 if the exit status would mean success."""
        main = self.main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = self.path
        connect_pipes()
        streams = vars(sys)
        streams["stdin"] = streams["__stdin__"] = open(0, encoding="utf-8", newline="\n", closefd=False)
        streams["stdout"] = streams["__stdout__"] = self.output = open(1, "w", encoding="utf-8", newline="\n", closefd=False)
        self.crashes.clear()
        if "threading" in sys.modules:
            vars(sys.modules["threading"])["excepthook"] = self.crashes.append
        try:
            exec(self.code, vars(main))
            return int(0 not in OK_STATUSES)
        except SystemExit as end:
            return int((0 if end.code is None else end.code) not in OK_STATUSES)
        except AssertionError:
            return ASSERTION
        except BaseException:
            return 1

    def shut_down(self, fault: int) -> int:
        """Does what the interpreter does between the script's end and its exit. Returns the fault."""
        join_threads()
        atexit._run_exitfuncs()
        atexit._clear()
        flush(sys.stdout)
        flush(self.output)
        # A stream of the program's own is flushed as its last name goes.
        sys.stdout = self.output
        vars(self.main).clear()
        flush(self.output)
        # The status hides a thread's crash, so a fresh process must say what it means.
        return fault or int(bool(self.crashes))

    def exit(self, fault: int) -> NoReturn:
        """Ends a forked process, with the fault as its status."""
        status = 1
        try:
            status = self.shut_down(fault)
            gc.collect()
        finally:
            os._exit(status)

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


def run_here(program: Program, batches: Batches) -> None:
    fault = program.shut_down(program.run_script())
    program.reset()
    os.dup2(INPUT, 0)
    os.dup2(OUTPUT, 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    batches.end_case(fault, peak)
    # A peak never falls, so every later case here would seem too large as well.
    if batches.over_memory(peak):
        os._exit(1)


def run_forked(program: Program, batches: Batches) -> None:
    child = os.fork()
    if child == 0:
        try:
            program.exit(program.run_script())
        finally:
            os._exit(1)
    batches.await_child(child)


def serve() -> None:
    batches = Batches()
    forking = sys.argv[1] == "fork"
    program = Program(sys.argv[2])
    prelude = Prelude(batches, program.code, program.exit)
    # A collection would otherwise go through every module, and after a fork copy its pages.
    if hasattr(gc, "freeze"):
        gc.freeze()
    while True:
        batches.begin_case()
        sys.argv[:] = [program.path, *batches.arguments]
        if forking:
            run_forked(program, batches)
            continue
        # Arguments differ from case to case, and nothing shows when a program looks at one.
        # What a prelude says in a dialogue would be heard in only one case.
        if CAN_FORK and prelude.is_due and not batches.arguments and not PIPES:
            if prelude.serve(program.run_script):
                batches.left = 0
                continue
            batches.rewind()
        run_here(program, batches)
        prelude.note_reused_case()


if __name__ == "__main__":
    # Each case takes the name __main__, and this module must outlive that.
    sys.modules[RUNNER] = sys.modules["__main__"]
    serve()

"""as_on_linux.py MEGABYTES FACTOR SCRIPT ARGUMENTS...: runs a script as a judge would that allows so much memory.

The script's stack may be FACTOR times as large as there; see linux_memory.py.
"""

import sys

# A fresh interpreter has these modules before the program starts, so no file beside the program replaces them.
PRELOADED = set(sys.modules)

import builtins
import os
from types import ModuleType, TracebackType

import linux_modules
import linux_signals
import linux_stacks
import linux_streams

# No import statement can name this.
STARTER = "as on Linux"
FOLDER = os.path.dirname(__file__)
MOST_RECURSION = (1 << 31) - 1


def calls_left() -> int:
    try:
        return calls_left() + 1
    except RecursionError:
        return 0


def hide_calls(count: int) -> None:
    """The calls that lead to the script must not count against its limit on recursion."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    vars(sys).update(
        getrecursionlimit=lambda: get_limit() - count,
        setrecursionlimit=lambda limit: set_limit(limit + count if 0 < limit <= MOST_RECURSION - count else limit),
    )
    set_limit(get_limit() + count)


def without_our_frames(trace: "TracebackType | None") -> "TracebackType | None":
    kept = []
    while trace:
        if os.path.dirname(trace.tb_frame.f_code.co_filename) != FOLDER:
            kept.append(trace)
        trace = trace.tb_next
    for entry in reversed(kept):
        entry.tb_next, trace = trace, entry
    return trace


def make_way_for_modules_beside(scripts: "list[str]") -> None:
    """Our imports must not stand in for the program's own modules of the same names."""
    own = {name.partition(".")[0] for script in scripts for name in os.listdir(os.path.dirname(script))}
    for name in sys.modules.keys() - PRELOADED:
        if name.partition(".")[0] in own:
            del sys.modules[name]


def run_script(path: str, calls_at_top: int) -> object:
    """Returns what to exit with."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=path, __builtins__=builtins)
    probe: "dict[str, object]" = {"calls_left": calls_left}
    exec("left = calls_left()", probe)
    hide_calls(max(0, calls_at_top - int(str(probe["left"]))))
    linux_signals.install()
    try:
        with open(path, "rb") as source:
            code = compile(source.read(), path, "exec", dont_inherit=True)
        exec(code, vars(main))
    except SystemExit as end:
        return end.code
    except BaseException as error:
        trace = without_our_frames(error.__traceback__)
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        linux_modules.report_if_lacking(error)
        return 1
    return 0


def start(calls_at_top: int) -> object:
    if not hasattr(sys, "orig_argv"):
        vars(sys)["orig_argv"] = [sys.executable, *sys.argv]
    megabytes, factor = int(sys.argv[1]), float(sys.argv[2])
    del sys.argv[:3]
    linux_streams.install()
    linux_modules.install()
    linux_stacks.install(megabytes << 20, factor)
    # A warm runner's program is among its arguments.
    make_way_for_modules_beside([word for word in sys.argv if word.endswith(".py") and os.path.isabs(word)])
    sys.path[0] = os.path.dirname(sys.argv[0])
    return linux_stacks.call_as_main_thread(lambda: run_script(sys.argv[0], calls_at_top))


if __name__ == "__main__":
    # The script takes the name __main__, and this module must outlive that.
    sys.modules[STARTER] = sys.modules["__main__"]
    raise SystemExit(start(calls_left()))

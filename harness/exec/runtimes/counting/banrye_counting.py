"""Counts the lines that a Python program runs. See exec/counter.ts for the budget's file and the report.

The copy that add_steps.py writes takes one item from a line's iterator each time it runs that line.
"""

import atexit
import sys
from functools import partial
from itertools import chain, repeat
from typing import Any, Dict, Iterator, List, NoReturn, Optional, Tuple

# A warm runner puts back every module that an import statement names, and this one is large.
os = __import__("os")

# An iterator calls back only once for this many steps.
CHUNK = 1024
SAMPLE_SECONDS = 0.002
# A program may close its output, and a driver redirects it.
output = os.dup(1)


def budget() -> List[float]:
    try:
        with open(".banrye-budget", "rb", 0) as file:
            return [float(word) for word in file.read().split()]
    except OSError:
        return [float("inf")]


def report(is_cut: bool, steps_at: Dict[int, int]) -> None:
    pairs = "".join(" %d:%d" % pair for pair in steps_at.items() if pair[1])
    os.write(output, ("\1work %d %d%s\2" % (is_cut, sum(steps_at.values()), pairs)).encode())
    os.close(output)


def name_of(line: int) -> str:
    return "_banrye_%d" % line


class Counting:
    def __init__(self, names: Dict[str, Any], lines: List[int]) -> None:
        self.names = names
        self.given = dict.fromkeys(lines, 0)
        self.chunks: "Dict[int, repeat[None]]" = {}
        self.used_up = self.next_reading = 0
        self.most = float("inf")
        self.is_cut = False
        for line in lines:
            names[name_of(line)] = chain.from_iterable(map(self.next_chunk, repeat(line)))
        names["_banrye_end"] = self.end
        atexit.register(self.end)

    def next_chunk(self, line: int) -> Iterator[None]:
        if self.given[line]:
            self.used_up += CHUNK
            # The budget is read again and again, since a snapshot may hold that of an earlier case.
            if self.used_up >= min(self.most, self.next_reading):
                self.most, self.next_reading = budget()[0], self.used_up + self.used_up // 2
            if self.used_up >= self.most:
                self.cut()
        self.given[line] += CHUNK
        self.chunks[line] = repeat(None, CHUNK)
        return self.chunks[line]

    def cut(self) -> NoReturn:
        """From here on every line ends its thread, so no handler can keep the program going."""
        self.is_cut = True
        for line in self.given:
            self.names[name_of(line)] = map(sys.exit, repeat(0))
        if "threading" in sys.modules:
            vars(sys.modules["threading"])["excepthook"] = id
        sys.exit(0)

    def end(self) -> None:
        report(self.is_cut, {line: self.given[line] - left.__length_hint__() for line, left in self.chunks.items()})


def start_child() -> Tuple[Any, Any]:
    """Returns a shared cell for the line that the child runs, and the child, which is None in the child itself."""
    mmap = __import__("mmap")
    if hasattr(os, "fork"):
        running = memoryview(mmap.mmap(-1, 4)).cast("i")
        child = os.fork()
        return running, Forked(child) if child else None
    # With no fork, the program is started again, and finds the memory by its name.
    name = os.environ.get("BANRYE_SAMPLED")
    tag = name or "banrye-sampled-%d" % os.getpid()
    running = memoryview(mmap.mmap(-1, 4, tagname=tag)).cast("i")
    if name:
        return running, None
    os.lseek(0, 0, os.SEEK_SET)
    words = [sys.executable, *vars(sys)["orig_argv"][1:]]
    again = __import__("subprocess").Popen(words, stdin=0, stdout=output, env={**os.environ, "BANRYE_SAMPLED": tag})
    while not running[0] and again.poll() is None:
        __import__("time").sleep(SAMPLE_SECONDS)
    return running, again


class Forked:
    """As much of subprocess.Popen as `sample` needs."""

    def __init__(self, pid: int) -> None:
        self.pid = pid

    def poll(self) -> Optional[int]:
        ended, status = os.waitpid(self.pid, os.WNOHANG)
        return int(status) if ended else None

    def kill(self) -> None:
        os.kill(self.pid, 9)

    def wait(self) -> None:
        os.waitpid(self.pid, 0)


def sample(names: Dict[str, Any], lines: List[int], seconds: float) -> None:
    """Returns in a child, which the parent watches. No thread or signal handler could run during a long built-in call."""
    time = __import__("time")
    running, child = start_child()
    if not child:
        for line in lines:
            names[name_of(line)] = map(partial(running.__setitem__, 0), repeat(line))
        names["_banrye_end"] = int
        return
    status = None
    for _ in ("first half", "second half"):
        samples: Dict[int, int] = {}
        deadline = time.monotonic() + seconds / 2
        while status is None and time.monotonic() < deadline:
            time.sleep(SAMPLE_SECONDS)
            line = running[0]
            samples[line] = samples.get(line, 0) + (line > 0)
            status = child.poll()
        if status is not None:
            break
    else:
        child.kill()
        child.wait()
    report(status is None, samples)
    os._exit(int(bool(status)))


def start(names: Dict[str, Any], lines: List[int]) -> None:
    names["_banrye_next"] = next
    _, *seconds = budget()
    if seconds and "BANRYE_RUNNER" not in os.environ:
        sample(names, lines, seconds[0])
    else:
        Counting(names, lines)

"""Linux's line ends, and its names for the standard streams."""

from __future__ import annotations

import builtins
import io
import os
import stat
import sys

assert sys.platform == "win32"
# Importing `typing` would slow every run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

# See exec/system/windows/run-folder.ts.
FILES = [os.environ.get("BANRYE_STDIN"), os.environ.get("BANRYE_STDOUT"), None]
DESCRIPTORS = {
    path: descriptor
    for descriptor, name in enumerate(["stdin", "stdout", "stderr"])
    for path in (f"/dev/{name}", f"/dev/fd/{descriptor}", f"/proc/self/fd/{descriptor}")
}

real_open, real_os_open = io.open, os.open


def place_of(file: Any) -> Any:
    """Linux opens a stream's file anew, at its start. For a pipe, this is a copy of its descriptor."""
    name = "" if isinstance(file, int) else os.fsdecode(file).replace("\\", "/")
    descriptor = DESCRIPTORS.get(name)
    if descriptor is None:
        return os.devnull if name == "/dev/null" else file
    is_file = FILES[descriptor] and stat.S_ISREG(os.fstat(descriptor).st_mode)
    return FILES[descriptor] if is_file else os.dup(descriptor)


def open_stream(file: Any, *given: Any, **named: Any) -> Any:
    return real_open(place_of(file), *given, **named)


def open_descriptor(path: Any, flags: int, *given: Any, **named: Any) -> int:
    place = place_of(path)
    return place if isinstance(place, int) else real_os_open(place, flags | os.O_BINARY, *given, **named)


class FileIO(io.FileIO):
    def __init__(self, file: Any, *given: Any, **named: Any) -> None:
        super().__init__(place_of(file), *given, **named)


class Unbound:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def __call__(self, *given: Any, **named: Any) -> Any:
        return self.function(*given, **named)


def install() -> None:
    # The library keeps these in classes too, where a plain function would become a method.
    vars(builtins)["open"] = vars(io)["open"] = Unbound(open_stream)
    vars(io)["FileIO"] = FileIO
    vars(os).update(open=Unbound(open_descriptor), linesep="\n")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(newline="\n")

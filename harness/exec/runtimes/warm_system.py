"""What the warm runner does in a way of its own on each system: it opens its files, and a dialogue's pipes."""

import os
import sys

INPUT, OUTPUT, REQUEST, RESULTS, CONTROL = 100, 101, 103, 104, 105
# Set in a dialogue; see exec/piped.ts.
PIPES = os.environ.get("BANRYE_PIPES")
DIALOGUE_RESULT = 9
CAN_FORK = hasattr(os, "fork")
RSS_PER_MB = 1 << 20 if sys.platform == "darwin" else 1 << 10


def move(descriptor: int, place: int) -> None:
    os.dup2(descriptor, place)
    os.close(descriptor)


if sys.platform == "win32":

    def open_files() -> None:
        """See exec/system/windows/server.ts."""
        os.dup2(0, INPUT)
        os.dup2(1, OUTPUT)
        for name, place in [("REQUEST", REQUEST), ("RESULTS", RESULTS), ("CONTROL", CONTROL)]:
            move(os.open(os.environ[f"BANRYE_{name}"], os.O_RDWR | os.O_BINARY), place)

    def read_start(descriptor: int, size: int) -> bytes:
        os.lseek(descriptor, 0, os.SEEK_SET)
        return os.read(descriptor, size)

    def write_start(descriptor: int, content: bytes) -> int:
        os.lseek(descriptor, 0, os.SEEK_SET)
        return os.write(descriptor, content)

    def pipe_name(end: str) -> str:
        """The pipes are new for each case, whose input is the start of their names."""
        return read_start(INPUT, 4096).decode() + end

else:

    def open_files() -> None:
        for descriptor in range(6):
            os.dup2(descriptor, INPUT + descriptor)
        os.closerange(3, 6)
        if PIPES:
            os.dup2(OUTPUT, DIALOGUE_RESULT)

    def read_start(descriptor: int, size: int) -> bytes:
        return os.pread(descriptor, size, 0)

    def write_start(descriptor: int, content: bytes) -> int:
        return os.pwrite(descriptor, content, 0)

    def pipe_name(end: str) -> str:
        return f"{PIPES}/{end}"

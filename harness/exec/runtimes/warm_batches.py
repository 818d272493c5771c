"""The cases of a batch, and their results; see exec/warm.ts for the format."""

import os
import struct
from time import perf_counter
from typing import Iterator, List

from warm_system import CONTROL, INPUT, OUTPUT, PIPES, REQUEST, RESULTS, RSS_PER_MB
from warm_system import move, open_files, pipe_name, read_start, write_start

BUFFER_BYTES = 1 << 22
BATCH_SECONDS = 0.25
ASSERTION = 2


def connect_pipes() -> None:
    """In a dialogue, puts the pipes in the place of the case's input and output."""
    if PIPES:
        for stream, (name, mode) in enumerate([("in", os.O_RDONLY), ("out", os.O_WRONLY)]):
            move(os.open(pipe_name(name), mode), stream)
        os.write(1, b".")


def blobs_of(request: bytes, at: int) -> Iterator[bytes]:
    while at < len(request):
        (length,) = struct.unpack_from("<I", request, at)
        at += 4 + length
        yield request[at - length : at]


def fault_of_status(status: int) -> int:
    """A forked case exits with its fault."""
    return ASSERTION if status == ASSERTION << 8 else int(status != 0)


class Batches:
    def __init__(self) -> None:
        open_files()
        self.left = self.memory_mb = self.argument_count = self.file_count = 0
        self.blobs: Iterator[bytes] = iter(())
        self.deadline = self.began = 0.0
        # How long the last case took.
        self.seconds = 0.0
        self.arguments: List[str] = []
        # What the program printed before its first read stays at the start of each case's output.
        self.prelude_bytes = 0

    def await_batch(self) -> None:
        if not (os.write(CONTROL, b"\n") and os.read(CONTROL, 1)):
            os._exit(0)
        request = read_start(REQUEST, os.fstat(REQUEST).st_size)
        self.left, self.memory_mb, self.argument_count, self.file_count = struct.unpack_from("<IIII", request)
        self.blobs = blobs_of(request, 16)
        os.lseek(RESULTS, 0, os.SEEK_SET)
        self.deadline = perf_counter() + BATCH_SECONDS

    def begin_case(self) -> None:
        if self.left == 0:
            self.await_batch()
        self.left -= 1
        os.ftruncate(INPUT, write_start(INPUT, next(self.blobs)))
        self.arguments = [next(self.blobs).decode() for _ in range(self.argument_count)]
        for _ in range(self.file_count):
            with open(next(self.blobs), "wb") as file:
                file.write(next(self.blobs))
        self.rewind()

    def rewind(self) -> None:
        os.lseek(INPUT, 0, os.SEEK_SET)
        os.ftruncate(OUTPUT, self.prelude_bytes)
        os.lseek(OUTPUT, 0, os.SEEK_END)
        self.began = perf_counter()

    def over_memory(self, peak: int) -> bool:
        return peak > self.memory_mb * RSS_PER_MB

    def end_case(self, fault: int, peak: int) -> None:
        ended = perf_counter()
        size = os.lseek(OUTPUT, 0, os.SEEK_END)
        fault = fault or int(self.over_memory(peak) or size >= BUFFER_BYTES)
        output = b"" if fault else read_start(OUTPUT, size)
        os.write(RESULTS, struct.pack("<III", fault, int((ended - self.began) * 1e6), len(output)) + output)
        self.seconds = ended - self.began
        if ended > self.deadline:
            self.left = 0

    def await_child(self, child: int) -> None:
        _, status, usage = os.wait4(child, 0)
        self.end_case(fault_of_status(status), usage.ru_maxrss)

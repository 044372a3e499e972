"""Inside one worker process: asking for runs of formulas, judging them, and reporting each move to the parent."""

import gc
import mmap
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from pbsym.check.limits import restart_watchdog, supervision
from pbsym.check.schedule import Hazards
from pbsym.check.verdicts import Step
from pbsym.document.model import Document, Notice

MEMORY_BYTES = 2 * 2**30  # what a worker may add to the memory that it starts with
GROWTH_BYTES = 180 * 2**20  # beyond which it is replaced between documents, to empty the prover's caches
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _KEPT_BYTES = -1, -3, 32 * 2**20
_SECONDS_TO_READ_A_CHARACTER = 1e-4  # generous: it only has to end a stall

Judge = Callable[[Document, Callable[[int], bool] | None], Iterator[Step | Notice]]


def reading_seconds(document: Document) -> float:
    return _SECONDS_TO_READ_A_CHARACTER * sum(len(block.text) for block in document.blocks)


class _NoMoreRuns(BaseException):
    """Other workers have the rest of this document."""


class _Pass:
    """One worker's way through one document."""

    def __init__(self, connection: Connection, run: range) -> None:
        self.connection, self.run = connection, run
        self.items: list[Step | Notice] = []

    def make(self, judge: Judge, document: Document) -> None:
        supervision.reading_seconds = reading_seconds(document)
        restart_watchdog()
        with suppress(_NoMoreRuns):
            for item in judge(document, self._wanted):
                self.items.append(item)
            self._reach(len(document.blocks))

    def _wanted(self, block: int) -> bool:
        self._reach(block)
        while block >= self.run.stop:
            self.connection.send(("next run",))
            run = self.connection.recv()
            if run is None:
                raise _NoMoreRuns
            self.run = run
        return block in self.run

    def _reach(self, block: int) -> None:
        self.connection.send(("reached", block, self.items))
        self.items.clear()
        restart_watchdog()


def serve(
    connection: Connection, documents: Sequence[Document], load_judge: Callable[[], Judge], seconds: float
) -> None:
    supervision.seconds, supervision.announce = seconds, lambda key: connection.send(("key", key))
    try:
        judge = load_judge()
        _confine()
        at_first = _resident_bytes()
        while True:
            connection.send(("next document",))
            job: tuple[int, range, Hazards] = connection.recv()
            number, run, hazards = job
            supervision.fatal = hazards.fatal
            _Pass(connection, run).make(judge, hazards.avoided_in(documents[number]))
            if _resident_bytes() - at_first > GROWTH_BYTES:
                connection.send(("grown",))
                break
    except BaseException as error:
        with suppress(OSError):
            connection.send(("failed", f"internal error: {type(error).__name__}: {str(error)[:200]}"))


def _resident_bytes() -> int:
    """0 where the system does not say."""
    try:
        return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE
    except OSError:
        return 0


def _keep_freed_memory() -> None:
    """Z3 takes and frees megabytes for a question, which glibc would hand back and fault in again each time."""
    import ctypes

    with suppress(OSError, AttributeError):
        for option in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(option, _KEPT_BYTES)


def _confine() -> None:
    """Limit memory, and spare the garbage collector."""
    gc.freeze()  # collections then neither visit nor copy what the parent loaded
    gc.set_threshold(50_000)
    if sys.platform == "linux":
        import resource

        _keep_freed_memory()
        with suppress(OSError, ValueError):
            wanted = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + MEMORY_BYTES
            soft, hard = resource.getrlimit(resource.RLIMIT_AS)
            if soft == resource.RLIM_INFINITY or wanted < soft:
                resource.setrlimit(resource.RLIMIT_AS, (wanted, hard))

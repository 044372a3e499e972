"""Judging documents in worker processes. They send back verdicts, never theorems, and one that dies is replaced."""

import faulthandler
import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path

from pbsym.check.document.model import Document, Notice
from pbsym.check.limits import overtime_reason, restart_watchdog, supervision
from pbsym.check.schedule import Hazards, Progress, Schedule
from pbsym.check.verdicts import Step
from pbsym.errors import PbsymError

MEMORY_BYTES = 2 * 2**30  # what a worker may add to the memory that it starts with
_SECONDS_TO_READ_A_CHARACTER = 1e-4  # generous: it only has to end a stall

Judge = Callable[[Document, Callable[[int], bool] | None], Iterator[Step | Notice]]


def load_judge() -> Judge:
    from pbsym.check.judge import judge_document  # brings SymPy, which `--help` and bad arguments should not wait for

    return judge_document


def judge_all(
    documents: Sequence[Document], workers: int | None, seconds: float, progress: Progress | None
) -> list[list[Step | Notice]]:
    """What the judge finds in each document, in no fixed order."""
    schedule = Schedule(documents, progress)
    if not schedule.runs_waiting:
        return schedule.found
    judge = load_judge()  # before any fork, so that it is loaded once
    earlier, supervision.seconds = supervision.seconds, seconds
    try:
        if workers == 0 or multiprocessing.current_process().daemon:
            for number, document in enumerate(documents):
                schedule.record(number, range(len(document.blocks)), list(judge(document, None)))
        else:
            _Pool(schedule, judge).run(workers or _cores())
    finally:
        supervision.seconds = earlier
    return schedule.found


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class _Worker:
    """What the parent knows of a worker."""

    process: BaseProcess
    document: int = 0
    run: range | None = None  # the blocks that it has claimed and not yet reported
    block: int = 0
    key: Hashable | None = None
    failure: str = ""
    hazards_known: int = 0


class _Pool:
    def __init__(self, schedule: Schedule, judge: Judge) -> None:
        self.schedule, self.judge = schedule, judge
        self.workers: dict[Connection, _Worker] = {}

    def run(self, count: int) -> None:
        try:
            for _ in range(min(count, self.schedule.runs_waiting)):
                self._start()
            while self.workers:
                for connection in wait(list(self.workers)):
                    if isinstance(connection, Connection):
                        self._listen(connection)
        finally:
            for connection in list(self.workers):
                self._stop(connection)

    def _start(self) -> None:
        can_fork = sys.platform != "win32"
        context = multiprocessing.get_context("fork") if can_fork else multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        inherited = [ours, *self.workers] if can_fork else []
        arguments = (theirs, inherited, self.schedule.documents, self.judge, supervision.seconds)
        process = context.Process(target=_serve, args=arguments, daemon=True)
        with _interruption_deferred():
            try:
                process.start()
            except OSError as error:
                raise PbsymError(f"cannot start a worker process: {error.strerror}") from error
            self.workers[ours] = _Worker(process)
        theirs.close()

    def _stop(self, connection: Connection) -> None:
        process = self.workers.pop(connection).process
        process.kill()
        process.join()
        connection.close()

    def _listen(self, connection: Connection) -> None:
        worker = self.workers[connection]
        try:
            message = connection.recv()
        except (EOFError, OSError):
            self._replace(connection)
            return
        match message:
            case ("key", key):
                worker.key = key
            case ("reached", block, items):
                self._advance(worker, block, items)
            case ("failed", reason):
                worker.failure = reason
            case ("next run",) if worker.run is not None:
                worker.run = self.schedule.next_run(worker.document, worker.run) if self._is_warned(worker) else None
                _send(connection, worker.run)
            case ("next document",):
                if (job := self.schedule.next_document()) is None:
                    self._stop(connection)
                else:
                    (worker.document, worker.run), worker.block = job, 0
                    hazards = self.schedule.hazards[worker.document]
                    worker.hazards_known = hazards.count
                    _send(connection, (*job, hazards))

    def _is_warned(self, worker: _Worker) -> bool:
        """Whether it knows of every failure in its document. If not, it has to start the document again."""
        return worker.hazards_known == self.schedule.hazards[worker.document].count

    def _advance(self, worker: _Worker, block: int, items: Sequence[Step | Notice]) -> None:
        worker.block = block
        run = worker.run or range(0)
        done = run[: max(0, block - run.start)]
        self.schedule.record(worker.document, done, items)
        if worker.run is not None:
            worker.run = run[len(done) :] if done else worker.run

    def _replace(self, connection: Connection) -> None:
        worker = self.workers[connection]
        worker.process.join()
        reason = worker.failure or _cause_of_death(worker.process.exitcode)
        self._stop(connection)
        if worker.run is None:
            raise PbsymError(f"a worker process ended before it had any work: {reason}")
        if worker.key is not None or self._is_warned(worker):
            file = self.schedule.documents[worker.document].file
            self.schedule.hazards[worker.document].note(worker.key, worker.block, reason, file)
        self.schedule.give_back(worker.document, worker.run)
        self._start()


def _send(connection: Connection, message: object) -> None:
    with suppress(OSError):  # the worker has died, as the next `recv` will show
        connection.send(message)


def _cause_of_death(exit_code: int | None) -> str:
    if exit_code == -getattr(signal, "SIGVTALRM", 0):
        return overtime_reason()
    return "stopped: the work on it ran out of memory or crashed"


@contextmanager
def _interruption_deferred() -> Iterator[None]:
    """A worker starts with Ctrl-C blocked and leaves it so: only the parent answers it."""
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


class _NoMoreRuns(BaseException):
    """Other workers have the rest of this document."""


class _Pass:
    """One worker's way through one document."""

    def __init__(self, connection: Connection, run: range) -> None:
        self.connection, self.run = connection, run
        self.items: list[Step | Notice] = []

    def make(self, judge: Judge, document: Document) -> None:
        supervision.reading_seconds = _SECONDS_TO_READ_A_CHARACTER * sum(len(block.text) for block in document.blocks)
        restart_watchdog()
        with suppress(_NoMoreRuns):
            for item in judge(document, self._wanted):
                self.items.append(item)
            self._reach(len(document.blocks))

    def _wanted(self, block: int) -> bool:
        self._reach(block)
        while block >= self.run.stop:
            self.connection.send(("next run",))
            if (run := self.connection.recv()) is None:
                raise _NoMoreRuns
            self.run = run
        return block in self.run

    def _reach(self, block: int) -> None:
        self.connection.send(("reached", block, self.items))
        self.items.clear()
        restart_watchdog()


def _serve(
    connection: Connection, inherited: Sequence[Connection], documents: Sequence[Document], judge: Judge, seconds: float
) -> None:
    for other in inherited:  # or a worker would not notice that its parent has gone
        other.close()
    _confine()
    supervision.seconds, supervision.announce = seconds, lambda key: connection.send(("key", key))
    try:
        while True:
            connection.send(("next document",))
            job: tuple[int, range, Hazards] = connection.recv()
            number, run, hazards = job
            supervision.fatal = hazards.fatal
            _Pass(connection, run).make(judge, hazards.avoided_in(documents[number]))
    except BaseException as error:
        with suppress(OSError):
            connection.send(("failed", f"internal error: {type(error).__name__}: {str(error)[:200]}"))
    finally:
        os._exit(0)  # the parent's buffers and exit handlers are not ours to run


def _confine() -> None:
    """Limit memory, spare the garbage collector, and keep the last words of a C library out of the report."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.disable()
    gc.freeze()  # collections then neither visit nor copy what the parent loaded
    gc.set_threshold(20_000)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    if sys.platform == "linux":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            wanted = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + MEMORY_BYTES
            soft, hard = resource.getrlimit(resource.RLIMIT_AS)
            if soft == resource.RLIM_INFINITY or wanted < soft:
                resource.setrlimit(resource.RLIMIT_AS, (wanted, hard))

"""Judging documents in worker processes. They send back verdicts, never theorems, and one that dies is replaced."""

import math
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait

from pbsym.check.limits import allowance, has_timers, overtime_reason, supervision
from pbsym.check.schedule import Progress, Schedule, Selection
from pbsym.check.serving import Judge, reading_seconds, serve
from pbsym.check.verdicts import Step
from pbsym.document.model import Document, Notice
from pbsym.errors import PbsymError
from pbsym.process import WorkerProcess

# Windows cannot fork, and the system libraries of macOS may crash in a fork
START_METHOD = "spawn" if sys.platform in ("win32", "darwin") else "fork"
_MOST_ON_WINDOWS = 60  # it waits on at most 63 handles at once
_MOST_IDLE_DEATHS = 3  # for each worker, before it had any work
_CRASHED = "stopped twice: its worker was killed, ran out of memory or crashed"
_TICK_SECONDS = 0.25
_SLACK_BESIDE_TIMERS = 30  # there the clock only has to end a worker that is blocked, and so uses no processor time


def load_judge() -> Judge:
    from pbsym.check.diagnostics import judge_document  # brings SymPy, which `--help` should not wait for

    return judge_document


def judge_all(
    documents: Sequence[Document],
    workers: int | None,
    seconds: float,
    progress: Progress | None,
    only: Selection | None = None,
) -> list[list[Step | Notice]]:
    """What the judge finds in each document, in no fixed order."""
    schedule = Schedule(documents, progress, only)
    if not schedule.runs_waiting:
        return schedule.found
    earlier, supervision.seconds = supervision.seconds, seconds
    try:
        if workers == 0 or multiprocessing.current_process().daemon:
            for number, document in enumerate(documents):
                schedule.record(number, range(len(document.blocks)), list(load_judge()(document, None)))
        else:
            _Pool(schedule, workers or _cores()).run()
    finally:
        supervision.seconds = earlier
    return schedule.found


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class _Worker:
    """What the parent knows of a worker."""

    process: WorkerProcess
    document: int = 0
    run: range | None = None  # the blocks that it has claimed and not yet reported
    block: int = 0
    key: Hashable | None = None
    failure: str = ""
    hazards_known: int = 0
    patience: float = math.inf  # the seconds for which it may yet be silent


class _Pool:
    def __init__(self, schedule: Schedule, count: int) -> None:
        self.schedule = schedule
        self.count = min(count, schedule.runs_waiting, _MOST_ON_WINDOWS if sys.platform == "win32" else count)
        self.workers: dict[Connection, _Worker] = {}
        self._retried: set[Hashable] = set()
        self._idle_deaths = 0
        self._reading_seconds = [reading_seconds(document) for document in schedule.documents]
        self._slack = max(1, self.count / _cores()) * (_SLACK_BESIDE_TIMERS if has_timers() else 1)

    def run(self) -> None:
        if START_METHOD == "fork":
            load_judge()  # once for all
        try:
            for _ in range(self.count):
                self._start()
            while self.workers:
                self._attend()
            self.schedule.abandon("no worker process could be kept running")
        finally:
            for connection in list(self.workers):
                self._stop(connection)

    def _attend(self) -> None:
        """Time is counted a tick at a time, so that a run that was suspended loses no step."""
        started = time.monotonic()
        ready = wait(list(self.workers), _TICK_SECONDS)
        waited = min(time.monotonic() - started, _TICK_SECONDS)
        for connection, worker in list(self.workers.items()):
            worker.patience -= waited
            if connection in ready:
                self._listen(connection)
                worker.patience = self._patience_with(worker)
            elif worker.patience < 0:
                worker.failure = overtime_reason()
                self._replace(connection, grace=0)

    def _patience_with(self, worker: _Worker) -> float:
        reading = self._reading_seconds[worker.document]
        return self._slack * allowance(limited=worker.key is not None, reading_seconds=reading)

    def _start(self) -> None:
        arguments = (self.schedule.documents, load_judge, supervision.seconds)
        process = WorkerProcess(serve, *arguments, method=START_METHOD, daemon=True, siblings=self.workers)
        with process.starting():
            self.workers[process.connection] = _Worker(process)

    def _stop(self, connection: Connection, grace: float | None = 0) -> int:
        return self.workers.pop(connection).process.stop(grace)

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
            case ("grown",):
                self._stop(connection)
                self._restart()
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

    def _replace(self, connection: Connection, grace: float | None = None) -> None:
        worker, status = self.workers[connection], self._stop(connection, grace)
        if has_timers() and status == -signal.SIGVTALRM:
            worker.failure = overtime_reason()
        if worker.run is None:
            self._idle_deaths += 1
        elif self._can_go_on(worker):
            self.schedule.give_back(worker.document, worker.run)
        self._restart()

    def _can_go_on(self, worker: _Worker) -> bool:
        """Record a death, and return whether another worker should take up the run.

        One without a known cause may have come from outside, so the same work is tried once more.
        """
        place = worker.document, worker.block if worker.key is None else worker.key
        if not worker.failure and place not in self._retried:
            self._retried.add(place)
            return True
        if worker.key is None and not self._is_warned(worker):
            return True
        reason = worker.failure or _CRASHED
        is_avoidable = self.schedule.hazards[worker.document].note(worker.key, worker.block, reason)
        is_at_a_limit = reason == overtime_reason() or "MemoryError" in reason
        if not (is_avoidable and is_at_a_limit):
            self.schedule.note_unfinished(worker.document, worker.block, f"the check is incomplete here: {reason}")
        return is_avoidable

    def _restart(self) -> None:
        if self.schedule.runs_waiting and self._idle_deaths <= _MOST_IDLE_DEATHS * self.count:
            with suppress(PbsymError):  # the other workers go on, and what none can take is reported
                self._start()


def _send(connection: Connection, message: object) -> None:
    with suppress(OSError):  # the worker has died, as the next `recv` will show
        connection.send(message)

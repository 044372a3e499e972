"""`Pool`, which decides goals in worker processes. They send back evidence, never theorems."""

import math
import multiprocessing
import os
import signal
import sys
import time
from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from typing import NamedTuple

from pbsym.check import limits
from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence
from pbsym.check.limits import Budget, has_timers, overtime_reason
from pbsym.check.serving import Decide, attempt, serve
from pbsym.errors import PbsymError
from pbsym.process import WorkerProcess
from pbsym.prose.goals import Goal

# Windows cannot fork, and the system libraries of macOS may crash in a fork
START_METHOD = "spawn" if sys.platform in ("win32", "darwin") else "fork"
GOALS_FOR_A_WORKER = 10  # fewer do not repay its start, unless they turn out to be slow
GOALS_FOR_COMMON_LAWS = 30
LONGEST_RUN = 30
_MOST_ON_WINDOWS = 60  # it waits on at most 63 handles at once
_MOST_IDLE_DEATHS = 3  # for each worker, before it had any work
_CRASHED = "stopped twice: its worker was killed, ran out of memory or crashed"
_TICK_SECONDS = 0.25
_SLOW_SECONDS = 2.0  # after which a goal keeps no other waiting, if there is a core for another worker
_SLACK_BESIDE_TIMERS = 30  # there the clock only has to end a worker that is blocked, and so uses no processor time


def load_decide() -> Decide:
    """Import the prover and its library, which a run that finds all its evidence in the cache does without."""
    from pbsym.check.decide import decide
    from pbsym.tactics.index import load_library

    load_library()
    return decide


def prove_common_laws() -> None:
    """Nearly every document needs these, and the fifty that they rest on. Proved before a fork, they serve all."""
    from pbsym.tactics.laws import derivatives, sum_bounds

    for law in (derivatives.exp_tangent, derivatives.log_tangent, sum_bounds.term_at_most_sum):
        law()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Outcome(NamedTuple):
    """The evidence on the goal with a digest. If it `is_lost`, the work was never finished, and it says why."""

    digest: str
    evidence: Evidence
    is_lost: bool = False


@dataclass
class _Worker:
    """What the parent knows of a worker."""

    process: WorkerProcess
    run: list[Goal] = field(default_factory=list)  # sent to it and not yet answered
    is_idle: bool = False
    is_cancelled: bool = False
    key: Hashable | None = None  # its present attempt
    allowed: float = 0.0  # the seconds for that
    silence: float = 0.0  # the seconds since its last message
    patience: float = math.inf  # the seconds for which it may be silent
    failure: str = ""


class Pool:
    """Up to `count` workers, started when needed and replaced when they die. With 0, this process does the work.

    The goals in `queue` are taken from the front, in runs: neighbours share their earlier steps.
    """

    def __init__(self, count: int | None, seconds: float) -> None:
        count = 0 if multiprocessing.current_process().daemon else cores() if count is None else count
        self.count, self.seconds = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count, seconds
        self.queue: list[Goal] = []
        self._workers: dict[Connection, _Worker] = {}
        self._outcomes: list[Outcome] = []
        self._stalled: set[Hashable] = set()
        self._spent: dict[str, float] = {}
        self._crashes: Counter[str] = Counter()
        self._idle_deaths = 0
        self._slack = max(1, self.count / cores()) * (_SLACK_BESIDE_TIMERS if has_timers() else 1)

    @property
    def is_busy(self) -> bool:
        return bool(self.queue) or any(worker.run for worker in self._workers.values())

    @property
    def is_started(self) -> bool:
        return bool(self._workers)

    def start(self) -> None:
        """Start every worker now, ahead of any work."""
        if self.count and START_METHOD == "fork":
            load_decide()
            prove_common_laws()
        for _ in range(self.count - len(self._workers)):
            self._start()

    def advance(self, *, waits: bool = True, others: Sequence[Connection] = ()) -> list[Outcome]:
        """Hand out work, and return what is finished. It `waits` for a moment, or until one of `others` is ready."""
        if self.count == 0:
            goals, self.queue = self.queue[:1], self.queue[1:]
            budget = Budget(self.seconds, stalled=self._stalled)
            return [Outcome(goal.digest, attempt(load_decide(), goal, budget)) for goal in goals]
        self._hand_out()
        started = time.monotonic()
        ready = wait([*self._workers, *others], _TICK_SECONDS if waits and not self._outcomes else 0)
        waited = min(time.monotonic() - started, _TICK_SECONDS)  # a run that was suspended must lose no step
        for connection, worker in list(self._workers.items()):
            worker.silence += waited
            worker.patience -= waited
            if connection in ready:
                while connection in self._workers and connection.poll():  # one goal sends many messages
                    self._listen(connection)
            elif worker.patience < 0:
                worker.failure = overtime_reason(self.seconds)
                self._remove(connection, grace=0)
        self._hand_out()
        outcomes, self._outcomes = self._outcomes, []
        return outcomes

    def cancel(self) -> None:
        """Drop all work. A worker that does not finish its goal in a moment is ended."""
        self.queue.clear()
        self._spent.clear()
        self._crashes.clear()
        self._idle_deaths = 0
        for connection, worker in self._workers.items():
            if worker.run and not worker.is_cancelled:
                worker.is_cancelled, worker.patience = True, _TICK_SECONDS
                _send(connection, None)

    def close(self) -> None:
        while self._workers:
            self._workers.popitem()[1].process.stop()

    def _hand_out(self) -> None:
        for connection, worker in self._workers.items():
            if worker.is_idle and self.queue:
                length = min(LONGEST_RUN, -(-len(self.queue) // (2 * len(self._workers) - 1)))
                worker.run, self.queue, worker.is_idle = self.queue[:length], self.queue[length:], False
                worker.key, worker.silence, worker.patience = (
                    None,
                    0,
                    self._slack * (self.seconds + limits.GRACE_SECONDS),
                )
                _send(connection, ([(goal, self._spent.get(goal.digest, 0)) for goal in worker.run], self._stalled))
        for worker in self._workers.values():
            if worker.run[1:] and worker.silence > _SLOW_SECONDS and self.count > 1 and not worker.is_cancelled:
                self.queue[:0], worker.run = worker.run[1:], worker.run[:1]
                _send(worker.process.connection, None)
        held_up = sum(bool(w.run) and (w.is_cancelled or w.silence > _SLOW_SECONDS) for w in self._workers.values())
        wanted = min(self.count, held_up + -(-len(self.queue) // GOALS_FOR_A_WORKER)) if self.queue else 0
        if wanted > max(1, len(self._workers)) and START_METHOD == "fork":
            load_decide()  # once for all; a lone worker loads it while this process reads on
            if len(self.queue) >= GOALS_FOR_COMMON_LAWS:
                prove_common_laws()
        while len(self._workers) < wanted and self._idle_deaths <= _MOST_IDLE_DEATHS * self.count:
            self._start()
        if self.queue and not self._workers:
            lost = Evidence(Code.LIMIT, "no worker process could be kept running")
            self._outcomes += [Outcome(goal.digest, lost, is_lost=True) for goal in self.queue]
            self.queue.clear()

    def _start(self) -> None:
        try:
            process = WorkerProcess(
                serve, load_decide, self.seconds, method=START_METHOD, daemon=True, siblings=self._workers
            )
            with process.starting():
                self._workers[process.connection] = _Worker(process)
        except (PbsymError, OSError):  # the other workers go on, and what none can take is reported
            self._idle_deaths += 1

    def _listen(self, connection: Connection) -> None:
        worker = self._workers[connection]
        try:
            message = connection.recv()
        except (EOFError, OSError):
            self._remove(connection)
            return
        match message:
            case ("attempt", key, allowed):
                worker.key, worker.allowed = key, allowed
                if not worker.is_cancelled:
                    worker.patience = self._slack * (allowed + limits.GRACE_SECONDS)
            case ("evidence", digest, evidence):
                self._outcomes.append(Outcome(digest, evidence))
                worker.run = [goal for goal in worker.run if goal.digest != digest]
                worker.key, worker.silence = None, 0
            case ("failed", reason):
                worker.failure = reason
            case ("idle",):
                self._take_back(worker)
                worker.is_idle, worker.is_cancelled, worker.patience = True, False, math.inf
            case ("grown",):
                self._take_back(worker)
                self._workers.pop(connection).process.stop()

    def _take_back(self, worker: _Worker) -> None:
        self.queue[:0], worker.run = [] if worker.is_cancelled else worker.run, []

    def _remove(self, connection: Connection, grace: float | None = None) -> None:
        worker = self._workers.pop(connection)
        status = worker.process.stop(grace)
        if has_timers() and status == -signal.SIGVTALRM:
            worker.failure = overtime_reason(self.seconds)
        if not worker.run:
            self._idle_deaths += 1
        elif not worker.is_cancelled and (outcome := self._outcome_of_death(worker)):
            self._outcomes.append(outcome)
            del worker.run[0]
        self._take_back(worker)

    def _outcome_of_death(self, worker: _Worker) -> Outcome | None:
        """None if the goal is to be tried again: without the attempt that stalled, or once after an unknown cause."""
        digest = worker.run[0].digest
        if worker.failure != overtime_reason(self.seconds):
            self._crashes[digest] += 1
            is_final = worker.failure or self._crashes[digest] > 1
            return Outcome(digest, Evidence(Code.LIMIT, worker.failure or _CRASHED), True) if is_final else None
        if worker.key is None:
            return Outcome(digest, Evidence(Code.LIMIT, worker.failure))
        self._stalled.add(worker.key)
        self._spent[digest] = self._spent.get(digest, 0) + worker.allowed
        return None


def _send(connection: Connection, message: object) -> None:
    with suppress(OSError):  # the worker has died, as the next `recv` will show
        connection.send(message)

"""Inside one worker process: deciding runs of goals, and reporting each attempt to the parent."""

import gc
import mmap
import signal
import sys
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from pbsym.check import limits
from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence
from pbsym.check.limits import Budget, OutOfTime, has_timers, within
from pbsym.prose.goals import Goal

MEMORY_BYTES = 2 * 2**30  # what a worker may add to the memory that it starts with
GROWTH_BYTES = 150 * 2**20  # beyond which it is replaced, to empty the prover's caches
MOST_RUNS = 100  # and so it is after these, which in an editor are as many edits
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _KEPT_BYTES = -1, -3, 32 * 2**20

Decide = Callable[[Goal], Evidence]


def attempt(decide: Decide, goal: Goal, budget: Budget) -> Evidence:
    """The evidence on a goal, whatever happens: one step must not end the run."""
    try:
        with within(budget):
            return decide(goal)
    except OutOfTime as stop:
        return Evidence(Code.LIMIT, str(stop))
    except Exception as error:
        return Evidence(Code.INTERNAL_ERROR, f"{type(error).__name__}: {error}")


def serve(connection: Connection, load_decide: Callable[[], Decide], seconds: float) -> None:
    """Ask for runs until this process has grown too large. Any message from the parent ends the present run."""

    def announce(key: Hashable | None, allowed: float) -> None:
        connection.send(("attempt", key, allowed))
        if has_timers():  # SIGVTALRM has no handler, so it ends a worker even inside C code
            signal.setitimer(signal.ITIMER_VIRTUAL, allowed + limits.GRACE_SECONDS)

    try:
        decide = load_decide()
        _confine()
        at_first, stalled = _resident_bytes(), set[Hashable]()
        for _ in range(MOST_RUNS):
            connection.send(("idle",))
            while (message := connection.recv()) is None:  # a run was cancelled after it had ended
                pass
            run: Sequence[tuple[Goal, float]] = message[0]
            stalled |= message[1]
            for goal, spent in run:
                evidence = attempt(decide, goal, budget := Budget(seconds, spent, stalled, announce))
                if has_timers():
                    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
                connection.send(("evidence", goal.digest, evidence))
                if _resident_bytes() - at_first > GROWTH_BYTES:
                    connection.send(("grown",))
                    return
                if budget.has_run_out or connection.poll():  # what was cut short is remembered with this run's objects
                    break
        connection.send(("grown",))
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


def tune_collector() -> None:
    """A search leaves many small cycles, which are cheapest to collect while the processor's cache still has them."""
    gc.freeze()  # collections then neither visit nor copy what is loaded
    gc.set_threshold(2_000, 10, 100)


def _confine() -> None:
    """Limit memory, and spare the garbage collector."""
    tune_collector()
    if sys.platform == "linux":
        import resource

        _keep_freed_memory()
        with suppress(OSError, ValueError):
            wanted = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + MEMORY_BYTES
            soft, hard = resource.getrlimit(resource.RLIMIT_AS)
            if soft == resource.RLIM_INFINITY or wanted < soft:
                resource.setrlimit(resource.RLIMIT_AS, (wanted, hard))

"""The time limit on one piece of work.

It counts processor time, so a busy machine does not change a verdict. Python code is interrupted by a signal. Code in C
cannot be, so there the worker process dies, and its successor is told which piece of work to leave out. Where
there are no timers, as on Windows, the parent ends the worker by the clock.
"""

import signal
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FrameType

DEFAULT_SECONDS = 10.0
GRACE_SECONDS = 2.0
_REPEAT_SECONDS = 0.1  # in case a bare `except` in a library swallows the first interruption
_FINALISERS = ("__del__", "remove")  # of objects and weak dictionaries: an exception there is printed and lost


class OutOfTime(BaseException):
    """The work passed its limit. Not an `Exception`, so that libraries do not catch it. `str()` gives the reason."""


@dataclass
class Supervision:
    """How this process is watched. Only a worker changes the defaults."""

    seconds: float = DEFAULT_SECONDS
    fatal: dict[Hashable, str] = field(default_factory=dict)  # work that ended an earlier worker, with the reason
    announce: Callable[[Hashable | None], None] | None = None  # tells the parent what is being worked on
    running: bool = False
    interrupted: bool = False
    reading_seconds: float = 0.0  # added to what the work between limits may take, for a long document


supervision = Supervision()


@contextmanager
def time_limit(key: Hashable) -> Iterator[None]:
    """Raise `OutOfTime` if the body takes too long. Inside another limit, only the outer one counts.

    `key` names this work within the document, is picklable and is the same on every run: `("prove", position)`.
    """
    if key in supervision.fatal:
        raise OutOfTime(supervision.fatal[key])
    if supervision.running:
        yield
        return
    can_interrupt = has_timers() and threading.current_thread() is threading.main_thread()
    handler = signal.getsignal(signal.SIGPROF) if can_interrupt else None  # also None for one in C, which is left alone
    timer = (0.0, 0.0) if handler is None else signal.setitimer(signal.ITIMER_PROF, 0)
    try:
        if supervision.announce:
            supervision.announce(key)
        supervision.running, supervision.interrupted = True, False
        restart_watchdog()
        if handler is not None:
            signal.signal(signal.SIGPROF, _interrupt)
            signal.setitimer(signal.ITIMER_PROF, supervision.seconds, _REPEAT_SECONDS)
        yield
    except Exception as error:
        if supervision.interrupted:  # C code that calls back into Python passes the interruption on as another error
            raise OutOfTime(overtime_reason()) from error
        raise
    finally:
        supervision.running = False
        if handler is not None:  # the caller may be a profiler
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, handler)
            signal.setitimer(signal.ITIMER_PROF, *timer)
        restart_watchdog()
        if supervision.announce:
            supervision.announce(None)


def has_timers() -> bool:
    return hasattr(signal, "setitimer")


def overtime_reason() -> str:
    return f"stopped at the time limit of {supervision.seconds:g} s"


def allowance(*, limited: bool, reading_seconds: float) -> float:
    """The seconds after which a worker is ended, in one piece of work under the limit or else between two."""
    between = max(supervision.seconds, DEFAULT_SECONDS) + reading_seconds
    return (supervision.seconds if limited else between) + GRACE_SECONDS


def restart_watchdog() -> None:
    """SIGVTALRM has no handler, so it ends a worker even inside C code. It also guards the work between limits."""
    if supervision.announce and has_timers():
        seconds = allowance(limited=supervision.running, reading_seconds=supervision.reading_seconds)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


def _interrupt(_number: int, frame: FrameType | None) -> None:
    if supervision.running and not (frame and frame.f_code.co_name in _FINALISERS):
        supervision.interrupted = True
        raise OutOfTime(overtime_reason())

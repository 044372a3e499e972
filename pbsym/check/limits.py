"""The time limit on one step, which all its attempts share.

It counts processor time, so a busy machine does not change a verdict. An attempt may take two thirds of what is left,
so that a proof that fails leaves time for a search. Python code is interrupted by a signal. Code in C cannot be, so
there the worker process dies, and its successor is told which attempt to leave out. Where there are no timers, as on
Windows, the parent ends the worker by the clock.
"""

import signal
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from traceback import walk_stack
from types import FrameType

DEFAULT_SECONDS = 10.0
GRACE_SECONDS = 2.0
SHARE = 2 / 3
_REPEAT_SECONDS = 0.1  # in case a bare `except` in a library swallows the first interruption
# Of objects and weak collections, with what those call on their keys: an exception there is lost
_FINALISERS = ("__del__", "remove", "_remove", "__hash__", "__eq__")

Announce = Callable[[Hashable | None, float], None]


class OutOfTime(BaseException):
    """The work passed its limit. Not an `Exception`, so that libraries do not catch it. `str()` gives the reason."""


@dataclass
class Budget:
    """`stalled` holds the attempts that are not to be made again, and gains those that run out of time."""

    seconds: float
    spent: float = 0.0  # on the same step, by workers that have died
    stalled: set[Hashable] = field(default_factory=set)
    announce: Announce | None = None  # is told of each attempt and the seconds that it may take; None between attempts
    has_run_out: bool = False  # in some attempt
    _end: float = 0.0
    _has_timer: bool = False
    _is_in_attempt: bool = False


_current = threading.local()


@contextmanager
def within(budget: Budget) -> Iterator[None]:
    """Raise `OutOfTime` if the body takes more than the budget."""
    can_interrupt = has_timers() and threading.current_thread() is threading.main_thread()
    handler = signal.getsignal(signal.SIGPROF) if can_interrupt else None  # also None for one in C, which is left alone
    timer = (0.0, 0.0) if handler is None else signal.setitimer(signal.ITIMER_PROF, 0)
    budget._end, budget._has_timer = time.thread_time() + budget.seconds - budget.spent, handler is not None
    try:
        _current.budget = budget
        if handler is not None:
            signal.signal(signal.SIGPROF, _interrupt)
        _allow(budget, None, budget.seconds - budget.spent)
        yield
    except Exception as error:
        if budget.has_run_out and time.thread_time() > budget._end:  # see `time_limit`
            raise OutOfTime(overtime_reason(budget.seconds)) from error
        raise
    finally:
        _current.budget = None
        if handler is not None:  # the caller may be a profiler
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, handler)
            signal.setitimer(signal.ITIMER_PROF, *timer)


@contextmanager
def time_limit(key: Hashable) -> Iterator[None]:
    """One attempt: raise `OutOfTime` if the body takes more than its share. Inside another, only the outer one counts.

    `key` names this work, is picklable and is the same on every run: `("prove", digest)`.
    """
    budget: Budget | None = getattr(_current, "budget", None)
    if budget is None or budget._is_in_attempt:
        yield
        return
    left = budget._end - time.thread_time()
    if key in budget.stalled or left <= 0:
        budget.has_run_out = True
        raise OutOfTime(overtime_reason(budget.seconds))
    had_run_out, budget.has_run_out = budget.has_run_out, False
    try:
        budget._is_in_attempt = True
        _allow(budget, key, SHARE * left)
        yield
    except Exception as error:
        if budget.has_run_out:  # C code that calls back into Python passes the interruption on as another error
            raise OutOfTime(overtime_reason(budget.seconds)) from error
        raise
    finally:
        budget._is_in_attempt = False
        _allow(budget, None, budget._end - time.thread_time())
        if (
            budget.has_run_out and left > budget.seconds / 2
        ):  # it had a fair chance, so later steps need not wait for it
            budget.stalled.add(key)
        budget.has_run_out |= had_run_out


def has_timers() -> bool:
    return hasattr(signal, "setitimer")


def overtime_reason(seconds: float) -> str:
    return f"stopped at the time limit of {seconds:g} s"


def _allow(budget: Budget, key: Hashable | None, seconds: float) -> None:
    seconds = max(seconds, _REPEAT_SECONDS / 10)
    if budget._has_timer:
        signal.setitimer(signal.ITIMER_PROF, 0)
    if budget.announce:
        budget.announce(key, seconds)
    if budget._has_timer:
        signal.setitimer(signal.ITIMER_PROF, seconds, _REPEAT_SECONDS)


def _interrupt(_number: int, frame: FrameType | None) -> None:
    budget: Budget | None = getattr(_current, "budget", None)
    if budget and not (frame and _must_finish(frame)):
        budget.has_run_out = True
        raise OutOfTime(overtime_reason(budget.seconds))


def _must_finish(frame: FrameType) -> bool:
    """Whether it is in this module, a finaliser, or a constructor of Z3, whose half-made objects print an error."""
    if frame.f_code.co_name in _FINALISERS or frame.f_globals is globals():
        return True
    callers = (caller for caller, _ in walk_stack(frame))
    return any(one.f_code.co_name == "__init__" and one.f_globals.get("__name__") == "z3.z3" for one in callers)

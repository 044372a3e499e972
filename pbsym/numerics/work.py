"""`evaluation`, and the exceptions by which one gives up. Work is counted, not timed, so that runs repeat."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pbsym.errors import PbsymError
from pbsym.kernel.enclosure import PRECISION_LOCK, precision

if hasattr(os, "register_at_fork"):  # or a child could inherit the lock from a thread that it does not have
    os.register_at_fork(
        before=PRECISION_LOCK.acquire, after_in_parent=PRECISION_LOCK.release, after_in_child=PRECISION_LOCK.release
    )


class Undecided(PbsymError):
    """No value or truth could be certified. The message says why."""


class Imprecise(Undecided):
    """Undecided at this precision; a higher one might decide it."""


class Unrefuted(Undecided):
    """Not certified, but true as far as was seen: the sides agree closely, or every point tried holds."""


class Undefined(PbsymError):
    """The value is certainly undefined."""


def certainly(compute: Callable[..., Any], *args: Any) -> Any:
    """The result of a computation in which `Unrefuted` counts as `Imprecise`: it says nothing of a number."""
    try:
        return compute(*args)
    except Unrefuted as error:
        raise Imprecise(f"a condition in it could not be decided: {error}") from None


class OutOfWork(Exception):
    """The work allowed is spent. It is no `Undecided` until `evaluation` ends, so no second method is tried."""


class _Meter:
    spent = 0
    limit = 0
    epoch = 0  # changes with every evaluation; remembered values last for one
    compared: list[tuple[Any, Any]] | None = None  # if a list, the sides of each comparison are noted in it

    def spend(self, amount: int) -> None:
        """A unit is about one arithmetic operation."""
        self.spent += amount
        if self.spent > self.limit:
            self.spent = max(self.spent - amount, 0)  # what was refused was not done
            raise OutOfWork


meter = _Meter()


@contextmanager
def evaluation(bits: int, allowance: int) -> Iterator[None]:
    with precision(bits):  # its lock guards the meter too
        saved, meter.limit = meter.limit, meter.spent + allowance
        meter.epoch += 1
        try:
            yield
        except OutOfWork:
            raise Undecided("it takes too much work to evaluate") from None
        except RecursionError:
            raise Undecided("it is nested too deeply to evaluate") from None
        finally:
            meter.limit = saved
            meter.epoch += 1

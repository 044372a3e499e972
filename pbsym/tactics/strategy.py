"""`Strategy`, one argument that a thorough search may try, and `register_strategy` for those of the library."""

from bisect import insort
from collections.abc import Callable
from typing import NamedTuple

from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.labels import Label
from pbsym.terms import Op, Term

Attempt = Callable[[Context, Term], Theorem | None]


class Strategy(NamedTuple):
    """An attempt on a goal, with the `label` that records its success. One that `nests` may call itself once.

    One that starts only on goals of its own shape may use `work` of the fuel. The others share a small allowance.
    It goes before the normal forms if it `is_early`, or if only the smaller side of an inequality has the symbol that
    it `eliminates`.
    """

    label: Label | None
    attempt: Attempt
    work: int = 0
    nests: bool = False
    eliminates: Op | None = None
    is_early: bool = False


FROM_LIBRARY: list[Strategy] = []


def register_strategy(strategy: Strategy) -> None:
    """Add a strategy for a result that matching cannot apply, because something in it must be chosen."""
    insort(FROM_LIBRARY, strategy, key=lambda one: str(one.label))  # so that the order of the imports does not matter

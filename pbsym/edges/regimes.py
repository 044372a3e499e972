"""`regimes`: one formula that switches among several, each where it is accurate."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import compress
from typing import Any

from pbsym.edges.factoring import is_rational
from pbsym.edges.sample import Sample
from pbsym.terms import Term, ops

_THRESHOLDS = [*map(Fraction, ("1", "1/2", "2", "1/16", "16", "100", "1/1000", "10000", "1/100000000", "100000000"))]
_DEEPEST = 3
_WORTH = 3.0  # digits, over the whole sample, that a switch must win


def tests_for(formula: Term, sample: Sample) -> dict[Term, list[bool]]:
    """Comparisons of the inputs, and of the arguments of functions, with round numbers; the plainest first."""
    inside = (part.args[0] for part in formula.walk() if part.op in (ops.exp, ops.log))
    plain = (part for part in inside if part.variables and all(is_rational(one) for one in part.walk() if one.op))
    quantities = list(dict.fromkeys((*formula.variables, *plain)))
    tests = [part < 0 for part in quantities] + [abs(part) < limit for limit in _THRESHOLDS for part in quantities]
    distinct = {tuple(sample.values(test)): test for test in reversed(tests)}
    return {test: sample.values(test) for test in tests if test in distinct.values()}


def regimes(
    losses: Mapping[Term, Sequence[float]], tests: Mapping[Term, Sequence[bool]], depth: int = _DEEPEST
) -> tuple[Term, list[Term]]:
    """The formula, and those that it switches among. Of equally good ones the earlier is taken."""
    totals = {formula: sum(column) for formula, column in losses.items()}
    best = min(totals, key=lambda formula: round(totals[formula]))
    if not depth or totals[best] - sum(map(min, zip(*losses.values(), strict=True))) < _WORTH:
        return best, [best]

    def after(test: Term) -> float:
        sides = [(part := sum(compress(losses[formula], tests[test])), totals[formula] - part) for formula in losses]
        return round(sum(map(min, zip(*sides, strict=True))))

    test = min(tests, key=after, default=None)
    if test is None or after(test) > totals[best] - _WORTH:
        return best, [best]
    (yes, some), (no, others) = (
        regimes(_rows(losses, side), _rows(tests, side), depth - 1)
        for side in (tests[test], [not holds for holds in tests[test]])
    )
    return ops.ite(test, yes, no), list(dict.fromkeys((*some, *others)))


def _rows(table: Mapping[Term, Sequence[Any]], kept: Sequence[bool]) -> dict[Term, list[Any]]:
    return {key: list(compress(column, kept)) for key, column in table.items()}

"""`audit`: someone's implementation, compared with the certified value at exactly the floats that it was given."""

from __future__ import annotations

import math
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

from flint import arb, fmpq

from pbsym.edges import corners
from pbsym.edges.floats import FLOAT64
from pbsym.edges.sandbox import Answer, Sandbox, Target
from pbsym.edges.subjects import Point, Subject, subject
from pbsym.edges.survey import decimal
from pbsym.errors import InputError
from pbsym.kernel.enclosure import precision
from pbsym.numerics import Undecided, enclose
from pbsym.numerics.scalars import PLUS, UNDEFINED, Scalar, Special

KINDS = ("too small", "nan", "raises", "hangs", "too large")  # the unsafe one first
BELOW, ABOVE, POINTS, SECONDS = 1e-9, 1e-4, 200, 3.0
_MOST_HANGS, _MOST_DOUBLES, _SIMPLIFIED = 5, 500, 5
_SMALLEST_FLOAT = 5e-324


@dataclass(frozen=True)
class Finding:
    kind: str  # one of KINDS
    inputs: Mapping[str, float]  # the keyword arguments
    returned: str  # or the exception
    expected: str
    error: float | None = None  # relative, with its sign


@dataclass(frozen=True)
class Audit:
    """The result of `audit`. `findings` come by kind, the unsafe first, and within a kind the simplest first."""

    subject: Subject
    findings: tuple[Finding, ...]
    tried: int
    skipped: int  # no float holds the point, or no value there could be certified
    untried: int  # left out after too many hangs
    below: float
    above: float

    @property
    def passed(self) -> bool:
        return not self.findings

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(finding.kind for finding in self.findings)
        return {kind: counts[kind] for kind in KINDS}


def audit(
    function: Target,
    what: str | Subject,
    prior: str | None = None,
    *,
    where: Sequence[str] = (),
    below: float = BELOW,
    above: float = ABOVE,
    points: int = POINTS,
    seed: int = 0,
    timeout: float | None = SECONDS,
) -> Audit:
    """Call `function` (or "FILE.py:FUNCTION") at the corners and at seeded random points, with keyword arguments.

    It may be too small by a relative `below`, and too large by `above`. With a `timeout` it runs in another process.

    >>> audit(lambda risk, kl, n, delta, lam: risk + (kl - math.log(delta)) / (lam * n) + lam / 8, "linear").passed
    True
    """
    if not (0 <= below < math.inf and 0 <= above < math.inf):
        raise InputError(
            f"a tolerance must be a finite number, at least 0; not {above if 0 <= below < math.inf else below}"
        )
    if points < 0 or timeout is not None and not 0 < timeout < 1e6:
        raise InputError("the number of points must be at least 0, and the timeout a positive number of seconds")
    examined = subject(what, prior, where=where)
    usual = corners.usual_point(examined)
    sandbox = Sandbox(function, list(examined.inputs), timeout)
    auditor = _Auditor(examined, usual, sandbox, below, above)
    try:
        for point in chain(_corner_points(examined, usual), corners.random_points(examined, usual, points, seed)):
            auditor.examine(point)
        auditor.simplify()
    finally:
        sandbox.close()
    if not auditor.seen:
        raise InputError(f"{examined.name} has no value at any point that floats can hold")
    findings = sorted(filter(None, auditor.seen.values()), key=auditor.rank)
    return Audit(examined, tuple(findings), len(auditor.seen), auditor.skipped, auditor.untried, below, above)


def _corner_points(examined: Subject, usual: Point) -> Iterator[Point]:
    singles = [move for move in corners.moves(examined, usual) if not move.side]
    doubles = list(corners.doubles(examined, usual, singles))
    yield usual
    yield from (corners.perturb(usual, move) for move in singles)
    yield from (corners.perturb(usual, *changes) for changes in corners.twins(examined, usual))
    yield from (corners.perturb(usual, *pair) for pair in doubles[:: len(doubles) // _MOST_DOUBLES + 1])


class _Auditor:
    def __init__(self, examined: Subject, usual: Point, sandbox: Sandbox, below: float, above: float) -> None:
        self.subject, self.sandbox, self.below, self.above = examined, sandbox, below, above
        self.usual = {var: float(value) for var, value in usual.items()}
        self.seen: dict[tuple[float, ...], Finding | None] = {}
        self.skipped = self.untried = self.hangs = 0

    def examine(self, wanted: Point) -> Finding | None:
        point = {var: FLOAT64.number(wanted[var]) for var in self.usual}
        if (key := tuple(point.values())) in self.seen:
            return self.seen[key]
        if self.hangs >= _MOST_HANGS:
            self.untried += 1
            return None
        true = self._reference(point, wanted)
        if true is UNDEFINED:
            self.skipped += 1
            return None
        inputs = {
            name: (int if self.subject.is_whole(var) else float)(point[var])
            for name, var in self.subject.inputs.items()
        }
        answer = self.sandbox(inputs)
        if answer.kind == "hangs" and self.sandbox.seconds:  # once one has hung, others are not waited for as long
            self.hangs += 1
            self.sandbox.seconds = min(self.sandbox.seconds, max(1.0, 20 * self.sandbox.slowest))
        kind, error = self._fault(answer, true, point)
        self.seen[key] = Finding(kind, inputs, answer.text, decimal(true), error) if kind else None
        return self.seen[key]

    def _reference(self, point: Point, wanted: Point) -> Scalar:
        is_held = all(sys.float_info.min <= abs(point[var]) < math.inf or not wanted[var] for var in point)
        try:
            return self.subject.value(point) if is_held and self.subject.admits(point) else UNDEFINED
        except Undecided:
            return UNDEFINED

    def _fault(self, answer: Answer, true: Scalar, point: Point) -> tuple[str, float | None]:
        """The kind and size of an answer's error, if it is certain.

        The nearest float at either end of the range has none.
        """
        if answer.number is None:
            return answer.kind, None
        with precision(256):
            found = arb(answer.number if isinstance(answer.number, float) else fmpq(*answer.number.as_integer_ratio()))
            wanted = arb(math.inf if true is PLUS else -math.inf) if type(true) is Special else arb(true)
            if found == wanted or wanted > found and self._is_clipped(answer.number, point):
                return "", None
            if isinstance(answer.number, float) and abs(wanted) > sys.float_info.max and (found > 0) == (wanted > 0):
                return "", None
            if type(true) is Special or isinstance(answer.number, float):
                return "too small" if found < wanted else "too large", None
            error = None if wanted.contains(0) else float((found - wanted) / abs(wanted))
            if wanted - found > self.below * abs(wanted) + _SMALLEST_FLOAT:
                return "too small", error
            return "too large" if found - wanted > self.above * abs(wanted) + _SMALLEST_FLOAT else "", error

    def _is_clipped(self, found: Fraction | float, point: Point) -> bool:
        ceiling = self.subject.ceiling and enclose(self.subject.ceiling, point).exact
        if not (isinstance(ceiling, Fraction) and isinstance(found, Fraction)):
            return False
        slack = Fraction(self.below) * max(ceiling, -ceiling)
        return ceiling - slack <= found <= ceiling + slack

    def rank(self, finding: Finding) -> tuple[int, float]:
        """A sort key: ordinary values before extreme ones, and short before long."""
        pairs = zip(finding.inputs.values(), self.usual.values(), strict=True)
        cost = sum(
            len(repr(float(value))) + abs(math.log10(abs(value) or 1)) for value, usual in pairs if value != usual
        )
        return KINDS.index(finding.kind), cost

    def simplify(self) -> None:
        """From the simplest findings of each kind, make one input at a time plainer while the fault stays."""
        findings = sorted(filter(None, self.seen.values()), key=self.rank)
        for kind in (kind for kind in KINDS if kind != "hangs"):
            for finding in [finding for finding in findings if finding.kind == kind][:_SIMPLIFIED]:
                point = dict(zip(self.usual, finding.inputs.values(), strict=True))
                for var, usual in self.usual.items():
                    for value in (usual, *(float(f"{point[var]:.{digits}g}") for digits in (1, 2, 4, 8))):
                        if (other := self.examine({**point, var: value})) and other.kind == kind:
                            point[var] = value
                            break

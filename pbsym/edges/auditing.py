"""`audit`: someone's implementation, compared with the certified value at exactly the floats that it was given."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from flint import arb, fmpq

from pbsym.edges import corners
from pbsym.edges.floats import FLOAT32, FLOAT64, Floats
from pbsym.edges.sandbox import Answer, Sandbox, Target
from pbsym.edges.subjects import Point, Subject, subject
from pbsym.edges.survey import Edges, decimal
from pbsym.edges.tensors import tensor_subject
from pbsym.errors import InputError
from pbsym.kernel.enclosure import precision
from pbsym.numerics import Undecided, enclose
from pbsym.numerics.scalars import PLUS, UNDEFINED, Scalar, Special

KINDS = ("too small", "nan", "raises", "hangs", "too large")  # the unsafe one first
POINTS, SECONDS = 200, 3.0
_FORMATS = {"float64": (FLOAT64, 1e-9, 1e-4), "float32": (FLOAT32, 1e-4, 1e-3)}  # with the tolerances below and above
_MOST_HANGS, _SIMPLIFIED = 5, 5


@dataclass(frozen=True)
class Finding:
    kind: str  # one of KINDS
    inputs: Mapping[str, Any]  # the keyword arguments: numbers, or tuples for arrays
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
    absolute: float
    dtype: str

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
    below: float | None = None,
    above: float | None = None,
    absolute: float = 0.0,
    dtype: str = "float64",
    library: str | None = None,
    points: int = POINTS,
    seed: int = 0,
    timeout: float | None = SECONDS,
) -> Audit:
    """Call `function` (or "FILE.py:FUNCTION") at the corners and at seeded random points, with keyword arguments.

    It may be too small by a relative `below`, too large by `above`, and off by `absolute` beyond those. Its arguments
    are of the `dtype`, and from the `library` "numpy" or "torch". With a `timeout` it runs in another process.

    >>> audit(lambda risk, kl, n, delta, lam: risk + (kl - math.log(delta)) / (lam * n) + lam / 8, "linear").passed
    True
    """
    if dtype not in _FORMATS or library not in (None, "numpy", "torch"):
        raise InputError("the dtype must be float64 or float32, and the library numpy or torch")
    kind, usual_below, usual_above = _FORMATS[dtype]
    limits = usual_below if below is None else below, usual_above if above is None else above, absolute
    if unusable := [limit for limit in limits if not 0 <= limit < math.inf]:
        raise InputError(f"a tolerance must be a finite number, at least 0; not {unusable[0]}")
    if points < 0 or timeout is not None and not 0 < timeout < 1e6:
        raise InputError("the number of points must be at least 0, and the timeout a positive number of seconds")
    where = [where] if isinstance(where, str) else where
    tensors = tensor_subject(what, prior, where) if isinstance(what, str) and prior else None
    examined = tensors or subject(what, prior, where=where)
    usual = {} if tensors else corners.usual_point(examined)
    wanted = (
        tensors.points(kind, points, seed) if tensors else corners.audit_points(examined, usual, kind, points, seed)
    )
    library = library or ("numpy" if tensors or kind is FLOAT32 else None)
    sandbox = Sandbox(function, list(examined.inputs), timeout, library, dtype)
    auditor = _Auditor(examined, usual, sandbox, kind, *limits)
    try:
        for point in wanted:
            auditor.examine(point)
        if not tensors:
            auditor.simplify()
    finally:
        sandbox.close()
    if not auditor.seen:
        raise InputError(f"{examined.name} has no value at any point that floats can hold")
    findings = sorted(filter(None, auditor.seen.values()), key=auditor.rank)
    return Audit(examined, tuple(findings), len(auditor.seen), auditor.skipped, auditor.untried, *limits, dtype)


def audit_cure(found: Edges) -> Audit | None:
    """The audit of the cured formula, run one rounded operation at a time; None if there is no such formula."""
    if found.cure is None or found.subject.inverted:
        return None
    formula, inputs = found.cure.formula, found.subject.inputs
    return audit(
        lambda **given: FLOAT64.at(formula, {inputs[name]: given[name] for name in given}), found.subject, timeout=None
    )


def _entries(value: Any) -> tuple[Any, ...]:
    return value if type(value) is tuple else (value,)


class _Auditor:
    def __init__(self, examined: Subject, usual: Point, sandbox: Sandbox, kind: Floats, *limits: float) -> None:
        self.subject, self.sandbox, self.kind = examined, sandbox, kind
        self.below, self.above, self.absolute = limits
        self.usual = {var: kind.number(value) for var, value in usual.items()}
        self.seen: dict[tuple[Any, ...], Finding | None] = {}
        self.skipped = self.untried = self.hangs = 0

    def _rounded(self, value: Any) -> Any:
        return tuple(map(self.kind.number, value)) if type(value) is tuple else self.kind.number(value)

    def examine(self, wanted: Point) -> Finding | None:
        point = {var: self._rounded(wanted[var]) for var in self.subject.inputs.values()}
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
            name: int(point[var]) if self.subject.is_whole(var) else point[var]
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
        is_held = all(self.kind.holds(entry) for value in wanted.values() for entry in _entries(value))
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
            if isinstance(answer.number, float) and abs(wanted) > self.kind.largest and (found > 0) == (wanted > 0):
                return "", None
            if type(true) is Special or isinstance(answer.number, float):
                return "too small" if found < wanted else "too large", None
            error = None if wanted.contains(0) else float((found - wanted) / abs(wanted))
            slack = self.absolute + self.kind.smallest * 2.0 ** (1 - self.kind.bits)  # the last is the least subnormal
            if wanted - found > self.below * abs(wanted) + slack:
                return "too small", error
            return "too large" if found - wanted > self.above * abs(wanted) + slack else "", error

    def _is_clipped(self, found: Fraction | float, point: Point) -> bool:
        ceiling = self.subject.ceiling and enclose(self.subject.ceiling, point).exact
        if not (isinstance(ceiling, Fraction) and isinstance(found, Fraction)):
            return False
        slack = Fraction(self.below) * max(ceiling, -ceiling)
        return ceiling - slack <= found <= ceiling + slack

    def rank(self, finding: Finding) -> tuple[int, float]:
        """A sort key: ordinary values before extreme ones, and short before long."""
        pairs = zip_longest(finding.inputs.values(), self.usual.values())
        entries = (entry for value, usual in pairs if value != usual for entry in _entries(value))
        cost = sum(len(repr(float(entry))) + abs(math.log10(abs(entry) or 1)) for entry in entries)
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

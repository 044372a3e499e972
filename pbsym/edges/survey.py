"""`edges`: at each corner the true value, what floats give, where they lost their digits, and a cure."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from typing import Any

import mpmath
from flint import arb, fmpq

from pbsym.bounds.statements import RISK
from pbsym.edges import corners
from pbsym.edges.corners import Perturbation
from pbsym.edges.cures import CuredFormula, cure
from pbsym.edges.floats import FLOAT32, FLOAT64, PRECISE, TRUE_RISK, Floats, as_mpf, bisect_kl, digits_lost
from pbsym.edges.numpy_source import numpy_source
from pbsym.edges.scalarise import log1p, scalarise
from pbsym.edges.subjects import Point, Subject, accurate, subject
from pbsym.kernel import Theorem
from pbsym.numerics import Undecided, limits
from pbsym.numerics import expression_graph as graphs
from pbsym.numerics.digits import round_to_digits
from pbsym.numerics.evaluate import NO_WORLD, evaluate
from pbsym.numerics.functions import TooLarge
from pbsym.numerics.operations import WORLD
from pbsym.numerics.scalars import MINUS, PLUS, UNDEFINED, ZERO, Scalar
from pbsym.numerics.work import evaluation
from pbsym.terms import Term, Var, ops, vocabulary

DIGITS = 17
NOTABLE = 3  # lost digits, from which a cause and a cure are looked for
_PRECISIONS = (128, 512, 2048, 8192, 32768)
_KL = vocabulary.binary_kl(RISK, TRUE_RISK)
_MOST_DOUBLES, _MOST_SHOWN_DOUBLES = 400, 6


@dataclass(frozen=True)
class Cure:
    """Rewrites, each with its theorem, after which only `lost` digits are lost.

    For an inverted bound, `formula` pairs the right side with the kl that is bisected.
    """

    steps: tuple[tuple[Term, Term, Theorem], ...]
    formula: Term
    lost: int


@dataclass(frozen=True)
class Rounding:
    """What one float format makes of a corner. `value` is None if it cannot hold the input named as `culprit`."""

    format: str
    value: float | None
    lost: int = 0
    culprit: Term | None = None  # the operation that lost the digits
    cause: str = ""
    cure: Cure | None = None


@dataclass(frozen=True)
class Corner:
    """A point and its `value`: a decimal, "inf", "-inf", "undefined" or "unknown". Outside the domain, the limit."""

    label: str
    inputs: Point
    value: str
    is_limit: bool = False
    bits: int = 0  # the precision at which mpmath first agreed with the certified value
    floats: tuple[Rounding, ...] = ()


@dataclass(frozen=True)
class Edges:
    subject: Subject
    usual: Point
    corners: tuple[Corner, ...]
    cure: CuredFormula | None = None

    @property
    def source(self) -> str | None:
        """The cured formula as a NumPy function. An inverted bound is no formula, and has none."""
        return numpy_source(self.subject, self.cure.formula) if self.cure and not self.subject.inverted else None


def edges(what: str | Subject, prior: str | None = None, *, where: Sequence[str] = ()) -> Edges:
    r"""Visit the corners of a bound, of a KL pair, or of a LaTeX formula with ranges.

    >>> found = edges(r"\log(1 + x)", where=["x > 0"])
    >>> tiny = found.corners[2]
    >>> tiny.label, tiny.value, tiny.floats[0].value, tiny.floats[0].cure.formula
    ('x = 1e-20', '1.0000000000000000e-20', 0.0, log1p(x))
    """
    examined = subject(what, prior, where=where)
    usual = corners.usual_point(examined)
    visitor, singles = _Visitor(examined, usual), corners.moves(examined, usual)
    found = [visitor.visit(()), *(visitor.visit((move,)) for move in singles)]
    alike = [visitor.visit(changes) for changes in corners.twins(examined, usual)]
    loss = {move: _worst(corner) for move, corner in zip(singles, found[1:], strict=True)}
    doubles = list(corners.doubles(examined, usual, singles))
    news: dict[Any, tuple[int, tuple[Perturbation, ...]]] = {}
    for pair in doubles[:: len(doubles) // _MOST_DOUBLES + 1]:
        corner = visitor.visit(pair, both=False)
        if _worst(corner) >= max(loss[move] for move in pair) + NOTABLE:
            kind = frozenset(move.var for move in pair), corner.floats[0].culprit
            news[kind] = max(news.get(kind, (0, pair)), (_worst(corner), pair), key=lambda entry: entry[0])
    worst = sorted(news.values(), key=lambda entry: -entry[0])[:_MOST_SHOWN_DOUBLES]
    distinct: dict[Any, Corner] = {}
    for corner in (*found, *alike, *(visitor.visit(pair) for _, pair in worst)):
        distinct.setdefault((*corner.inputs.values(), corner.is_limit), corner)
    visited, cured = visitor.cured(list(distinct.values()))
    return Edges(examined, usual, tuple(visited), cured)


def _worst(corner: Corner) -> int:
    return corner.floats[0].lost if corner.floats else 0


def decimal(value: Scalar, digits: int = DIGITS) -> str:
    if value is UNDEFINED:
        return "undefined"
    return round_to_digits(ZERO if type(value) is arb and value.contains(0) else value, digits)


class _Visitor:
    def __init__(self, examined: Subject, usual: Point) -> None:
        self.subject, self.usual, self.formula = examined, usual, scalarise(examined.formula)
        # What a program computes: for an inverted bound, also the kl that it bisects, between the risk and 1.
        self.program = ops.pair(self.formula, scalarise(_KL)) if examined.inverted else self.formula

    def visit(self, changes: tuple[Perturbation, ...], both: bool = True) -> Corner:
        label, point = " and ".join(move.label for move in changes) or "usual", corners.perturb(self.usual, *changes)
        if changes and changes[0].side:
            return Corner(label, point, self._limit(changes[0]), is_limit=True)
        try:
            certified = self.subject.value(point)
        except Undecided:
            return Corner(label, point, "unknown")
        if certified is UNDEFINED and len(changes) == 1:
            move = changes[0]
            sides = [
                side
                for side in (1, -1)
                if self.subject.admits({**point, move.var: move.value + Fraction(side, 2**200)})
            ]
            limit = {self._limit(move._replace(side=side)) for side in sides}
            if len(limit) == 1 and not limit & {"unknown", "undefined"}:
                return Corner(label.replace(" = ", " → ", 1), point, limit.pop(), is_limit=True)
        parts, bits = self._parts(point)
        with mpmath.workprec(128):
            true = as_mpf(certified)
            kinds = (FLOAT64, FLOAT32) if both else (FLOAT64,)
            floats = tuple(self._rounding(kind, changes, point, true, parts) for kind in kinds)
        return Corner(label, point, decimal(certified), bits=bits, floats=floats)

    def _limit(self, move: Perturbation) -> str:
        point = {var: fmpq(*value.as_integer_ratio()) for var, value in self.usual.items()}
        end = (
            fmpq(*move.value.as_integer_ratio()) if isinstance(move.value, Fraction) else (MINUS, PLUS)[move.value > 0]
        )

        def compute(bits: int) -> Scalar:
            bits = max(bits, 256)
            with evaluation(bits, 10**6 * 256 // bits):
                x = graphs.variable()
                trace = evaluate(self.formula, {WORLD: NO_WORLD, **point, move.var: x})
                value = limits.one_sided(trace, x, end, move.side)
            return self.subject.finished(value, {**point, move.var: end}, bits)

        try:
            return decimal(accurate(compute))
        except Undecided:
            return "unknown"

    def _parts(self, point: Point) -> tuple[dict[Term, Any], int]:
        """The true value of every part of the formula, by mpmath, at a precision where Arb confirms the whole."""
        try:
            certified = replace(self.subject, inverted=False).value(point)
            for bits in _PRECISIONS:
                with mpmath.workprec(bits):
                    values = PRECISE.assignment(point)
                    found, true = PRECISE.compile(self.formula)(values), as_mpf(certified)
                    if mpmath.isnan(true) or found == true or abs(found - true) <= (abs(true) or 1e-80) * 1e-18:
                        return values, bits
        except (TooLarge, Undecided):
            pass
        return {}, 0

    def _run(self, kind: Floats, program: Term, point: Point) -> tuple[float, dict[Term, Any]]:
        values = kind.assignment(point)
        if not self.subject.inverted:
            return kind.compile(program)(values), values
        return bisect_kl(kind, program.args[1], values[RISK], kind.compile(program.args[0])(values)), values

    def _rounding(
        self, kind: Floats, changes: tuple[Perturbation, ...], point: Point, true: Any, parts: Any
    ) -> Rounding:
        for move in changes:
            held = kind.number(move.value)
            if held != move.value and (move.fine or not held or abs(held) == float("inf")):
                return Rounding(kind.name, None, culprit=move.var)
        value, values = self._run(kind, self.program, point)
        lost = digits_lost(value, true, kind.digits)
        if lost < NOTABLE:
            return Rounding(kind.name, value, lost)
        if value == (nearest := kind.number(true)) and (not nearest or abs(nearest) == float("inf")):
            return Rounding(kind.name, value, lost, self.formula, "out of range")
        if self.subject.inverted and parts:
            if digits_lost(values[self.formula], parts[self.formula], kind.digits) < lost - 1:
                return Rounding(kind.name, value, lost, _KL, "cancellation")
        culprit = self._culprit(kind, point, values, parts)
        cause = _cause(culprit, values, parts) if culprit else "rounding"
        return Rounding(kind.name, value, lost, culprit or self.formula, cause)

    def _culprit(self, kind: Floats, point: Point, values: Any, parts: Any) -> Term | None:
        """The operation whose repair helps most, of those that lose more digits than their arguments had."""
        lost = {t: digits_lost(v, parts[t], kind.digits) for t, v in values.items() if t in parts and type(v) is float}
        ranked = []
        for term in lost:
            jump = lost[term] - max((lost.get(arg, 0) for arg in term.args), default=0)
            if jump > 0:
                mended = kind.at(self.formula, {**point, term: parts[term]})
                ranked.append((-digits_lost(mended, parts[self.formula], kind.digits), jump, term))
        return max(ranked, key=lambda entry: entry[:2])[2] if ranked else None

    def cured(self, found: list[Corner]) -> tuple[list[Corner], CuredFormula | None]:
        """The corners with the digits that a cure leaves lost at each, if it wins back enough; and that cure."""
        failures = [
            (corner, kind, rounding)
            for corner in found
            for kind, rounding in zip((FLOAT64, FLOAT32), corner.floats, strict=False)
            if rounding.lost >= NOTABLE and rounding.cause != "out of range" and corner.value != "undefined"
        ]
        if not failures:
            return found, None
        points = [(kind, corner.inputs) for corner, kind, _ in failures]
        whole = cure(replace(self.subject, inverted=False), self.usual, points)
        if self.subject.inverted:
            parts = whole or CuredFormula(self.formula, (), ()), _cured_kl()
            whole = CuredFormula(
                ops.pair(parts[0].formula, parts[1].formula),
                parts[0].steps + parts[1].steps,
                parts[0].series + parts[1].series,
            )
        if whole is None:
            return found, None

        def mended(corner: Corner, kind: Floats, rounding: Rounding) -> Rounding:
            if (corner, kind, rounding) not in failures:
                return rounding
            with mpmath.workprec(128):
                value, true = self._run(kind, whole.formula, corner.inputs)[0], mpmath.mpf(corner.value)
                lost = digits_lost(value, true, kind.digits)
            is_better = lost <= rounding.lost - NOTABLE
            return replace(rounding, cure=Cure(whole.steps, whole.formula, lost)) if is_better else rounding

        found = [replace(one, floats=tuple(map(partial(mended, one), (FLOAT64, FLOAT32), one.floats))) for one in found]
        return found, whole if any(rounding.cure for one in found for rounding in one.floats) else None


@cache
def _cured_kl() -> CuredFormula:
    """The binary kl that an inverted bound bisects, between the risk and 1."""
    inner = RISK * ops.log(RISK / TRUE_RISK) + (1 - RISK) * ops.log((1 - RISK) / (1 - TRUE_RISK))
    conditions = (RISK > 0, RISK < TRUE_RISK, TRUE_RISK < 1)
    examined = Subject("kl", inner, {"risk": RISK, "p": TRUE_RISK}, conditions, {})
    found = cure(examined, corners.usual_point(examined), ()) or CuredFormula(inner, (), ())
    return replace(found, formula=ops.ite(RISK > 0, found.formula, -log1p(-TRUE_RISK)))


def _cause(term: Term, values: Any, parts: Any) -> str:
    found, true = values[term], parts[term]
    if abs(found) == float("inf") and abs(true) > 1e38:
        return "overflow"
    if abs(found) < 1e-37 and abs(true) < 1e-37 and term.op not in (ops.add, ops.sub, ops.log):
        return "underflow"
    if isinstance(term, Var):
        return "rounding"
    return "cancellation" if term.op in (ops.add, ops.sub, ops.log) else "magnified rounding"

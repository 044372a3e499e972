"""Interval arithmetic with exact ends, which may be open or infinite. Balls can do neither."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from flint import arb, fmpq

from pbsym.numerics import functions, scalars
from pbsym.numerics.scalars import HALF, MINUS, ONE, PLUS, ZERO, Scalar, Special, compare, is_zero, sign
from pbsym.numerics.work import Undecided, meter

_FAR = fmpq(2) ** 1000  # ends beyond it, or nearer 0 than its inverse, are rounded outward
End = tuple[Scalar, bool]  # a value, and whether it is left out


class Interval(NamedTuple):
    """A nonempty interval of real numbers."""

    low: Scalar
    high: Scalar
    low_open: bool = False
    high_open: bool = False

    @property
    def ends(self) -> tuple[End, End]:
        return (self.low, self.low_open), (self.high, self.high_open)

    @property
    def is_point(self) -> bool:
        return compare(self.low, self.high) == 0

    @property
    def bounded(self) -> bool:
        return self.low is not MINUS and self.high is not PLUS

    @property
    def positive(self) -> bool:
        return sign(self.low) > 0 or is_zero(self.low) and self.low_open

    @property
    def negative(self) -> bool:
        return sign(self.high) < 0 or is_zero(self.high) and self.high_open

    def holds(self, value: Scalar) -> bool:
        below, above = compare(self.low, value), compare(value, self.high)
        return (below == -1 or below == 0 and not self.low_open) and (above == -1 or above == 0 and not self.high_open)

    def inner_point(self) -> Scalar:
        if self.bounded:
            return (self.low + self.high) / 2
        if self.low is MINUS:
            return ZERO if self.high is PLUS else self.high - abs(self.high) - 1
        return self.low + abs(self.low) + 1

    def number(self) -> Scalar:
        """Some number in it, of which nothing more is known."""
        if not self.bounded:
            raise Undecided("no bound was found for a number in it")
        return self.low if self.is_point else arb(self.low).union(arb(self.high))


LINE = Interval(MINUS, PLUS, True, True)
NOUGHT = Interval(ZERO, ZERO)


def _below(value: Scalar, is_open: bool) -> End:
    if type(value) is Special:
        if value is PLUS:
            return _FAR, True
        if value is MINUS:
            return value, True
        raise Undecided("a function in it is undefined on part of its range")
    if type(value) is fmpq and value.height_bits() < 1000:
        return value, is_open
    bound = arb(value).lower()
    if abs(bound) > _FAR:
        return (_FAR if bound > 0 else MINUS), True
    if bound != 0 and abs(bound) * _FAR < 1:
        return (ZERO if bound > 0 else -1 / _FAR), True
    return bound.fmpq(), is_open


def _above(value: Scalar, is_open: bool) -> End:
    if type(value) is fmpq and value.height_bits() < 1000:
        return value, is_open
    value, is_open = _below(scalars.neg(value), is_open)
    return scalars.neg(value), is_open


def hull(*ends: End) -> Interval:
    meter.spend(4 * len(ends))
    low, low_open = _outermost([_below(*end) for end in ends], -1)
    high, high_open = _outermost([_above(*end) for end in ends], 1)
    return Interval(low, high, low_open, high_open)


def _outermost(ends: list[End], side: int) -> End:
    best = ends[0]
    for end in ends[1:]:
        order = compare(end[0], best[0])
        if order == side or order == 0 and not end[1]:
            best = end
    return best


def of(value: Scalar) -> Interval:
    if type(value) is Special:
        raise Undecided("a function in it is not finite on part of its range")
    return Interval(value, value) if type(value) is fmpq else hull((value, False))


def union(a: Interval, b: Interval) -> Interval:
    return hull(*a.ends, *b.ends)


def add(a: Interval, b: Interval) -> Interval:
    meter.spend(8)
    low, low_open = _below(scalars.add(a.low, b.low), a.low_open or b.low_open)
    high, high_open = _above(scalars.add(a.high, b.high), a.high_open or b.high_open)
    return Interval(low, high, low_open, high_open)


def neg(a: Interval) -> Interval:
    return Interval(scalars.neg(a.high), scalars.neg(a.low), a.high_open, a.low_open)


def mul(a: Interval, b: Interval) -> Interval:
    def product(one: End, other: End) -> End:
        if zeros := [is_open for value, is_open in (one, other) if is_zero(value)]:
            return ZERO, all(zeros)
        return scalars.mul(one[0], other[0]), one[1] or other[1]

    return hull(*(product(one, other) for one in a.ends for other in b.ends))


def _monotone(a: Interval, function: Callable[[Scalar], Scalar], **limits: Scalar) -> Interval:
    """The image under a monotone function, whose `limits` at the ends `minus`, `zero` and `plus` are given."""

    def at(value: Scalar) -> Scalar:
        name = "minus" if value is MINUS else "plus" if value is PLUS else "zero" if is_zero(value) else ""
        return limits[name] if name in limits else function(value)

    return hull((at(a.low), a.low_open), (at(a.high), a.high_open))


def _need(condition: bool) -> None:
    if not condition:
        raise Undecided("a function in it may be undefined on part of its range")


def reciprocal(a: Interval) -> Interval:
    _need(a.positive or a.negative)
    return _monotone(a, lambda x: 1 / x, zero=PLUS if a.positive else MINUS, plus=ZERO, minus=ZERO)


def absolute(a: Interval) -> Interval:
    if sign(a.low) >= 0 or sign(a.high) <= 0:
        return a if sign(a.low) >= 0 else neg(a)
    return hull((ZERO, False), a.ends[1], neg(a).ends[1])


def exp(a: Interval) -> Interval:
    def at(x: Scalar) -> Scalar:  # far out, only the ends of the range of `_below` matter
        return scalars.exp(max(min(x, fmpq(1000)), fmpq(-1000)))

    span = _monotone(a, at, minus=ZERO, plus=PLUS)
    return span if sign(span.low) > 0 else span._replace(low=ZERO, low_open=True)


def log(a: Interval) -> Interval:
    _need(a.positive)
    return _monotone(a, scalars.log, zero=MINUS)


def power(a: Interval, b: Interval) -> Interval:
    if not b.is_point:
        return exp(mul(b, log(a)))
    exponent = b.low
    if exponent <= 0:
        return reciprocal(power(a, neg(b))) if exponent else Interval(ONE, ONE)
    if exponent.q != 1:
        _need(sign(a.low) >= 0)
    elif exponent.p % 2 == 0:
        a = absolute(a)
    return _monotone(a, lambda x: scalars.power(x, exponent), minus=MINUS, plus=PLUS)


def minimum(a: Interval, b: Interval) -> Interval:
    high = scalars.minimum(a.high, b.high)
    return hull(_outermost([a.ends[0], b.ends[0]], -1), (high, False))


def _by_ball(name: str, bounds: tuple[int, int] | None) -> Callable[[Interval], Interval]:
    def operation(a: Interval) -> Interval:
        if bounds and not (a.bounded and a.high - a.low < 1):
            return Interval(fmpq(bounds[0]), fmpq(bounds[1]))
        return of(functions.OPERATIONS[name](a.number()))

    return operation


def _stepped(name: str) -> Callable[[Interval], Interval]:
    return lambda a: _monotone(Interval(a.low, a.high), functions.OPERATIONS[name], minus=MINUS, plus=PLUS)


OPERATIONS: dict[str, Callable[..., Interval]] = {
    **{name: _by_ball(name, row.bounds) for name, row in functions.FUNCTIONS.items() if row.analytic},
    "add": add, "sub": lambda a, b: add(a, neg(b)), "neg": neg, "mul": mul, "div": lambda a, b: mul(a, reciprocal(b)),
    "power": power, "sqrt": lambda a: power(a, of(HALF)), "exp": exp, "log": log, "abs": absolute, "min": minimum,
    "max": lambda a, b: neg(minimum(neg(a), neg(b))), "floor": _stepped("floor"), "ceiling": _stepped("ceiling"),
    "slope": lambda value, formula: formula,
}  # fmt: skip


def relation(name: str, a: Any, b: Any) -> bool | None:
    """Whether it holds throughout, fails throughout, or neither is known. A side may be a `Special`."""
    if type(a) is Special or type(b) is Special:
        return bool(functions.OPERATIONS[name](*(side if type(side) is Special else ZERO for side in (a, b))))
    gap = add(b, neg(a))
    if name == "eq":
        return False if gap.positive or gap.negative else True if gap.is_point else None
    if name == "lt":
        return True if gap.positive else False if sign(gap.high) <= 0 else None
    return True if sign(gap.low) >= 0 else False if gap.negative else None

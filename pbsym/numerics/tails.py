"""What a graph does far out, or near one point: bounds that hold for all u ≥ some start, where x is ±u or c ± 1/u."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from flint import fmpq

from pbsym.numerics import expression_graph as graphs
from pbsym.numerics import functions, intervals, scalars
from pbsym.numerics.expression_graph import Graph
from pbsym.numerics.intervals import NOUGHT, Interval
from pbsym.numerics.piecewise import Over
from pbsym.numerics.scalars import HALF, MINUS, ONE, PLUS, ZERO, Scalar, Special, compare, is_zero, sign
from pbsym.numerics.work import Undecided

_UNIT = Interval(ONE, ONE)


class Growth(NamedTuple):
    """A rate of growth: s·u^degree·exp(rate), for some s in `scale` that may vary with u."""

    scale: Interval
    degree: Scalar = ZERO
    rate: Growth | None = None


class Tail(NamedTuple):
    """An exact constant is kept apart, so that 1 − (1 − 1/u) is 1/u."""

    constant: Scalar
    growth: Growth


_NOTHING = Growth(NOUGHT)
_LOG = Growth(Interval(ZERO, fmpq(6), True, False), fmpq(1, 16))  # 0 < log u ≤ (16/e) u^(1/16)


def _negated(g: Growth | None) -> Growth | None:
    return g and g._replace(scale=intervals.neg(g.scale))


def _vanishes(g: Growth) -> bool:
    if g.rate is not None:
        return bool(g.rate.degree > 0 and sign(g.rate.scale.high) < 0 and g.scale.bounded)
    return bool(g.scale == NOUGHT or g.degree < 0 and g.scale.bounded)


def _linear(value: Any, weight: Scalar) -> Iterator[tuple[Any, Scalar]]:
    name, args = (value.name, value.args) if type(value) is Graph else ("", ())
    if name in ("add", "sub", "neg"):
        for place, arg in enumerate(args):
            yield from _linear(arg, scalars.neg(weight) if name == "neg" or name == "sub" and place else weight)
    elif name in ("mul", "div") and type(args[1]) is not Graph:
        yield from _linear(args[0], functions.OPERATIONS[name](weight, args[1]))
    elif name == "mul" and type(args[0]) is not Graph:
        yield from _linear(args[1], scalars.mul(weight, args[0]))
    else:
        yield value, weight


def _summands(value: Graph) -> list[tuple[Graph, Scalar]]:
    """The summands that are graphs, with their constant factors."""
    return [(part, weight) for part, weight in _linear(value, ONE) if type(part) is Graph]


def _constant_part(value: Graph) -> Scalar:
    return graphs.total(scalars.mul(part, weight) for part, weight in _linear(value, ONE) if type(part) is not Graph)


class Approach:
    """Bounds as x tends to `end` from the right (`side` 1) or from the left (−1). `start` is at least 2."""

    def __init__(self, var: Graph, end: Scalar, side: int, start: Scalar, integers: bool = False) -> None:
        self.start, self.integers, self.at_infinity = start, integers, type(end) is Special
        self._u = Interval(start, PLUS, False, True)
        step = Growth(intervals.of(fmpq(-side if self.at_infinity else side)), ONE if self.at_infinity else -ONE)
        self._tails = {var: Tail(ZERO if self.at_infinity else end, step)}

    def range(self, value: Any) -> Interval:
        tail = self._tail(value)
        return intervals.add(intervals.of(tail.constant), self._span(tail.growth))

    def limit(self, value: Any) -> Scalar:
        constant, g = self._tail(value)
        if _vanishes(g):
            return constant
        if (sign(g.scale.low) > 0 or sign(g.scale.high) < 0) and _vanishes(self._power(g, -ONE)):
            return PLUS if g.scale.positive else MINUS
        raise Undecided("a limit in it could not be found")

    def integral(self, value: Any) -> Scalar:
        """An enclosure of the integral over the x that have u > start; for integers, of the sum over them."""
        g = self._whole(self._tail(value))
        if not self.at_infinity:
            g = g._replace(degree=g.degree - 2)
        decay = -g.degree if g.rate is None and g.degree < -1 else fmpq(2)
        rest = self._span(g._replace(degree=g.degree + decay))
        if not rest.bounded:
            harmonic = self._span(g._replace(degree=g.degree + 1))
            if sign(harmonic.low) > 0 or sign(harmonic.high) < 0:
                return PLUS if harmonic.positive else MINUS
        # A sum of a falling power lies between its integrals from one step earlier and from its first term
        starts = (self.start, self.start + int(self.integers))
        areas = [intervals.of(scalars.div(scalars.power(start, 1 - decay), decay - 1)) for start in starts]
        return intervals.mul(rest, intervals.union(*areas)).number()

    def _span(self, g: Growth) -> Interval:
        if g.scale == NOUGHT:
            return NOUGHT
        size = intervals.power(self._u, intervals.of(g.degree))
        if g.rate is not None:
            size = intervals.mul(size, intervals.exp(self._span(g.rate)))
            if g.rate.degree > 0 and sign(g.rate.scale.high) < 0:
                exponent = scalars.mul(g.rate.scale.high, scalars.power(self.start, g.rate.degree))
                if g.degree + exponent * g.rate.degree < 0:  # so u^degree·exp(rate) is under a falling curve
                    top = intervals.mul(
                        intervals.of(scalars.power(self.start, g.degree)), intervals.exp(intervals.of(exponent))
                    )
                    size = Interval(ZERO, top.high, True, top.high is PLUS)
        return intervals.mul(g.scale, size)

    def _add(self, a: Growth | None, b: Growth | None) -> Any:
        if a is None or a.scale == NOUGHT:
            return b
        if b is None or b.scale == NOUGHT:
            return a
        for large, small in ((a, b), (b, a)):
            rate = None if small.rate is large.rate else self._add(small.rate, _negated(large.rate))
            ratio = self._span(Growth(_UNIT, small.degree - large.degree, rate))
            if ratio.bounded:
                return large._replace(scale=intervals.add(large.scale, intervals.mul(small.scale, ratio)))
        rates = [g.rate or _NOTHING for g in (a, b)]
        degree = max(rate.degree for rate in rates)
        either = intervals.union(*(self._span(rate._replace(degree=rate.degree - degree)) for rate in rates))
        scale = intervals.add(intervals.union(a.scale, NOUGHT), intervals.union(b.scale, NOUGHT))
        return Growth(scale, max(a.degree, b.degree), Growth(either, degree))

    def _mul(self, a: Growth, b: Growth) -> Growth:
        return Growth(intervals.mul(a.scale, b.scale), a.degree + b.degree, self._add(a.rate, b.rate))

    def _power(self, g: Growth, exponent: Scalar) -> Growth:
        rate = g.rate and g.rate._replace(scale=intervals.mul(g.rate.scale, intervals.of(exponent)))
        return Growth(intervals.power(g.scale, intervals.of(exponent)), g.degree * exponent, rate)

    def _whole(self, tail: Tail) -> Growth:
        return self._add(Growth(intervals.of(tail.constant)), tail.growth)  # type: ignore[no-any-return]

    def _tail(self, value: Any) -> Tail:
        if type(value) is not Graph:
            intervals.of(value)
            return Tail(value, _NOTHING)
        if value not in self._tails:
            if value.name == "variable":
                raise Undecided("it depends on two variables at once")
            self._tails[value] = self._operation(value.name, value.args)
        return self._tails[value]

    def _operation(self, name: str, args: tuple[Any, ...]) -> Tail:
        if name == "area":
            raise Undecided("an integral cannot be bounded over a range")
        if name == "ite":
            return self._tail(args[1 if self._holds(args[0]) else 2])
        if name == "exp" and any(part.name == "log" for part, _ in _summands(args[0])):
            return self._exp_of_logs(args[0])
        if name == "log" and (split := self._log_by_factors(args[0])) is not None:
            return split
        if name == "div":
            return self._product(self._tail(args[0]), self._function("power", self._tail(args[1]), -ONE))
        if name == "power" and is_zero(args[0]) and self.range(args[1]).positive:
            return Tail(ZERO, _NOTHING)
        if name == "power" and type(args[0]) is fmpq and args[0] < 0 and getattr(args[1], "integer", False):
            return self._product(Tail(ZERO, Growth(Interval(-ONE, ONE))), self._operation(name, (-args[0], args[1])))
        if name == "power" and type(args[1]) is not fmpq:
            return self._function("exp", self._product(self._tail(args[1]), self._function("log", self._tail(args[0]))))
        if name in ("power", "sqrt"):
            return self._function("power", self._tail(args[0]), args[1] if name == "power" else HALF)
        a, b = self._tail(args[0]), self._tail(args[-1])
        if name in ("sub", "neg"):
            b = self._product(Tail(-ONE, _NOTHING), b)
        if name in ("add", "sub"):
            return Tail(scalars.add(a.constant, b.constant), self._add(a.growth, b.growth))
        if name in ("neg", "slope"):
            return b
        if name == "mul":
            return self._product(a, b)
        if name == "factorial" and self.integers and args[0].integer and (share := self._share_of_u(a)):
            least = intervals.of(share * (scalars.log(share * self.start) - 1)).low  # k! ≥ (k/e)^k, which rises from 1
            return Tail(ZERO, Growth(_UNIT, ZERO, Growth(Interval(least, PLUS, False, True), ONE)))
        if name not in intervals.OPERATIONS:
            raise Undecided(f"{name} cannot be bounded over a range")
        if len(args) == 1:
            return self._function(name, a)
        return Tail(ZERO, Growth(intervals.OPERATIONS[name](*map(self.range, args))))

    def _share_of_u(self, tail: Tail) -> Scalar | None:
        """1 or 1/2, if the value is at least that multiple of u."""
        g = self._whole(tail)
        shares = (ONE, HALF) if g.rate is None and g.degree >= 1 else ()
        return next((share for share in shares if compare(g.scale.low, share) in (0, 1)), None)

    def _exp_of_logs(self, exponent: Graph) -> Tail:
        """The growth of an exponential with exp(c·log u) taken as u^c, a rate that the bound on log would lose."""
        result, rest = Tail(ONE, _NOTHING), _constant_part(exponent)
        for part, weight in _summands(exponent):
            if part.name == "log" and type(weight) is fmpq:
                self._tail(part)  # so that it is defined
                result = self._product(result, self._function("power", self._tail(part.args[0]), weight))
            else:
                rest = graphs.add(rest, graphs.mul(weight, part))
        return self._product(result, self._function("exp", self._tail(rest)))

    def _log_by_factors(self, value: Graph) -> Tail | None:
        if value.name == "exp":
            return self._tail(value.args[0])
        if value.name == "factorial" and self._tail(value) and value.args[0].name == "variable":
            return Tail(ZERO, Growth(Interval(ZERO, ONE), fmpq(2)))  # k! ≤ exp(k²)
        if value.name in ("mul", "div") and any(self._tail(arg).growth.rate for arg in value.args):
            if all(self.range(arg).positive for arg in value.args):
                logs = (graphs.apply("log", arg) for arg in value.args)
                return self._tail(graphs.apply("add" if value.name == "mul" else "sub", *logs))
        return None

    def _holds(self, condition: Any) -> bool:
        if type(condition) is bool:
            return condition
        if condition.name in ("and", "not"):
            return all(map(self._holds, condition.args)) is (condition.name == "and")
        if condition.name in graphs.RELATIONS:
            truth = intervals.relation(condition.name, self.range(graphs.sub(*condition.args)), NOUGHT)
            if truth is not None:
                return truth
        raise Undecided("a condition in it could not be decided far out")

    def _product(self, a: Tail, b: Tail) -> Tail:
        growth = self._add(self._mul(self._whole(a), b.growth), self._mul(a.growth, Growth(intervals.of(b.constant))))
        return Tail(scalars.mul(a.constant, b.constant), growth or _NOTHING)

    def _function(self, name: str, a: Tail, *rest: Scalar) -> Tail:
        if a.growth.scale == NOUGHT:
            return self._tail(functions.OPERATIONS[name](a.constant, *rest))
        if _vanishes(a.growth) and not (is_zero(a.constant) and name in ("power", "log", "abs")):
            x = graphs.variable()  # the mean value theorem
            near = intervals.add(intervals.of(a.constant), intervals.union(self._span(a.growth), NOUGHT))
            slope = Over({x: near}).range(graphs.derivative(graphs.apply(name, x, *rest), x))
            return Tail(functions.OPERATIONS[name](a.constant, *rest), self._mul(Growth(slope), a.growth))
        g = self._whole(a)
        if name == "power":
            return Tail(ZERO, self._power(g, rest[0]))
        if name == "abs":
            return Tail(ZERO, g._replace(scale=intervals.absolute(g.scale)))
        if name == "log":
            growth = self._add(Growth(intervals.log(g.scale)), self._mul(Growth(intervals.of(g.degree)), _LOG))
            return Tail(ZERO, self._add(growth, g.rate) or _NOTHING)
        if name == "exp" and g.rate is None and g.degree > 0:
            return Tail(ZERO, Growth(_UNIT, ZERO, g))
        return Tail(ZERO, Growth(intervals.OPERATIONS[name](self._span(g))))

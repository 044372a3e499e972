"""Certified integrals over the line and sums over the integers. Arb does the middle, and `tails` bounds the ends."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flint import acb, arb, ctx, fmpq

from pbsym.numerics import expression_graph as graphs
from pbsym.numerics import intervals, scalars
from pbsym.numerics.expression_graph import Graph
from pbsym.numerics.functions import FUNCTIONS
from pbsym.numerics.gaussian import Expander, gaussian_integral, ordered
from pbsym.numerics.graph_cache import by_shape
from pbsym.numerics.intervals import LINE, Interval
from pbsym.numerics.piecewise import Over, pieces
from pbsym.numerics.scalars import MINUS, ONE, PLUS, ZERO, Scalar, Special, is_zero
from pbsym.numerics.tails import Approach
from pbsym.numerics.work import Undecided, meter

_STARTS = [fmpq(2) ** k for k in (3, 6, 12, 24, 60, 150, 400)]
_MOST_TERMS = 1 << 10
_MOST_EVALUATIONS = 3000


def _tolerance() -> Any:
    return arb(2) ** -min(ctx.prec // 4, 18 + ctx.prec // 16, 256)


def integral(value: Any, over: list[Graph]) -> Any:
    """The integral against Lebesgue measure. Other variables may be left in it."""
    try:
        return gaussian_integral(value, over)
    except Undecided:
        if len(over) > 1:
            raise
    return _separated(value, over[0], lambda part: _line_integral(part, over[0]))


def _separated(value: Any, var: Graph, integrate: Callable[[Any], Scalar]) -> Any:
    if type(value) is not Graph or value.variables == {var}:
        return integrate(value)
    others = Expander(ordered(value.variables - {var}))
    if value.name == "ite" and value.args[0].variables == {var}:
        guard, outside, value = value.args  # a density's support
        if type(outside) is Graph and outside.variables != {var}:
            raise Undecided("an integrand of several variables is out of reach")
        if not is_zero(integrate(graphs.choice(guard, graphs.apply("abs", outside), ZERO))):
            raise Undecided("an integrand of several variables is out of reach")
    else:
        guard = False
    result = ZERO
    for polynomial, exponent in others.expand(value):
        if Graph in map(type, exponent.values()):
            raise Undecided("an integrand of several variables is out of reach")
        for monomial, coefficient in polynomial.items():
            part = integrate(graphs.choice(guard, ZERO, coefficient))
            if type(part) is Special:
                raise Undecided("an integrand of several variables may not be integrable")
            result = graphs.add(result, graphs.mul(part, others.traced(monomial, exponent)))
    return result


@by_shape
def _line_integral(value: Any, var: Graph) -> Scalar:
    return graphs.total(_piece(part, var, span) for span, part in pieces(value, var, LINE) if not span.is_point)


def _piece(value: Any, var: Graph, span: Interval) -> Scalar:
    if type(value) is not Graph:
        return value if is_zero(value) else scalars.mul(value, scalars.sub(span.high, span.low))
    if span.bounded:
        try:
            polynomial = Expander([var]).polynomial(value).items()
            return graphs.total(c * (span.high ** (k + 1) - span.low ** (k + 1)) / (k + 1) for (k,), c in polynomial)
        except Undecided:
            if span.high - span.low < _tolerance() ** 3:
                return scalars.mul(Over({var: span}).range(value).number(), span.high - span.low)
    if is_zero(span.low) and span.high is PLUS:
        with suppress(Undecided):  # the log-normal
            x = graphs.apply("exp", y := graphs.variable())
            return gaussian_integral(graphs.mul(graphs.substitute(value, var, x), x), [y])
    middle = span.inner_point()
    return scalars.add(_half(value, var, span.low, 1, middle), _half(value, var, span.high, -1, middle))


def _half(value: Graph, var: Graph, end: Scalar, side: int, middle: Scalar) -> Scalar:
    """The integral between an end, which lies to the left if `side` is 1, and a point inside."""
    function = _Integrand(value, var)
    if type(end) is not Special and function(acb(arb(end, 2.0**-60)), True).is_finite():
        return scalars.mul(fmpq(side), _quadrature(function, function, end, middle))
    start, beyond = _beyond(value, var, end, side, middle)
    # In the logarithm of the distance, a power of it is smooth and the range is short.
    centre, direction = (middle + side, -side) if type(end) is Special else (end, side)
    cut = -side * start if type(end) is Special else end + side / start

    def stretched(t: Any, analytic: bool) -> Any:
        return function(centre + direction * (distance := t.exp()), analytic) * distance

    ends = sorted([abs(middle - centre), abs(cut - centre)])
    return scalars.add(beyond, _quadrature(stretched, function, *(arb(distance).log() for distance in ends)))


def _quadrature(function: Callable[[Any, bool], Any], counter: _Integrand, low: Any, high: Any) -> Scalar:
    goal = _tolerance()
    result = acb.integral(function, low, high, rel_tol=goal, abs_tol=goal, eval_limit=_MOST_EVALUATIONS).real
    meter.spend(counter.cost)
    if not result.is_finite():
        raise Undecided("an integrand is singular or undefined inside its range")
    return result


def _beyond(value: Any, var: Graph, end: Scalar, side: int, middle: Scalar) -> tuple[Scalar, Scalar]:
    """The start of an `Approach` that leaves little, and the integral that it leaves."""
    best = None
    for start in _STARTS:
        cut = -side * start if type(end) is Special else end + side / start
        if (middle - cut) * side >= 0 and (type(end) is Special or not end or start.p.bit_length() < ctx.prec - 20):
            try:
                best = start, Approach(var, end, side, start).integral(value)
            except Undecided:
                continue
            if type(best[1]) is not arb or best[1].rad() < _tolerance():
                break
    if best is None:
        raise Undecided("the end of an integral could not be bounded")
    return best


class _Integrand:
    """The graph as Arb's integrator wants it: not finite wherever it is not known to be real, or analytic if asked."""

    def __init__(self, value: Graph, var: Graph) -> None:
        self.value, self.var, self.cost = value, var, 0

    def __call__(self, z: Any, analytic: bool) -> Any:
        self._done, self._analytic = {self.var: z}, analytic
        try:
            return self._at(self.value)
        except Undecided:
            return acb("nan")
        finally:
            self.cost += len(self._done)

    def _at(self, value: Any) -> Any:
        if type(value) is not Graph:
            return acb("nan" if type(value) is Special else value)
        if value not in self._done:
            self._done[value] = self._operation(value.name, value.args)
        return self._done[value]

    def _operation(self, name: str, args: tuple[Any, ...]) -> Any:
        if name == "ite":
            truth = self._truth(args[0])
            return self._either(*map(self._at, args[1:])) if truth is None else self._at(args[1 if truth else 2])
        if name == "area":
            raise Undecided("an integral inside an integral")
        a, b = self._at(args[0]), self._at(args[-1])
        if not (a.is_finite() and b.is_finite()):
            raise Undecided("not finite")
        if name in _ARITHMETIC:
            return _ARITHMETIC[name](a, b)
        if name == "power" and type(args[1]) is fmpq and args[1].q == 1:
            return a ** args[1].p
        if name == "power" and a.real > 0:
            return a**b
        if name in FUNCTIONS and (analytic := FUNCTIONS[name].analytic) and analytic(a):
            return getattr(a, name)()
        if name in ("abs", "floor", "ceiling"):
            return getattr(a, "real_" + name.removesuffix("ing"))(analytic=self._analytic)
        if name in ("min", "max"):
            return getattr(a, "real_" + name)(b, analytic=self._analytic)
        raise Undecided("off the domain")

    def _either(self, a: Any, b: Any) -> Any:
        if self._analytic or not (a.is_finite() and b.is_finite()):
            raise Undecided("at a jump")
        return a.union(b)

    def _truth(self, condition: Any) -> bool | None:
        """A condition that is decided by real parts over a complex ball is decided on the real points in it."""
        if type(condition) is bool:
            return condition
        if condition.name in ("and", "not"):
            truths = [self._truth(arg) for arg in condition.args]
            both = False if False in truths else None if None in truths else True
            return both if both is None or condition.name == "and" else not both
        if condition.name not in graphs.RELATIONS or Special in map(type, condition.args):
            return None
        gap = (self._at(condition.args[1]) - self._at(condition.args[0])).real
        return condition.name != "eq" if gap > 0 else False if gap < 0 else None


_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "add": lambda a, b: a + b, "sub": lambda a, b: a - b, "mul": lambda a, b: a * b, "div": lambda a, b: a / b,
    "neg": lambda a, _: -a, "slope": lambda _, b: b,
}  # fmt: skip


def series(term: Callable[[Any], Any], first: int, step: int = 1) -> Any:
    """The sum term(first) + term(first + step) + ..., if the terms far out keep one sign or converge absolutely."""
    result, k, best = ZERO, first, None
    start = max(2, step * first)
    while start <= _MOST_TERMS + abs(first):
        while step * k <= start:
            meter.spend(2 + (result.height_bits() // 100 if type(result) is fmpq else 0))
            result, k = graphs.add(result, term(fmpq(k))), k + step
        try:
            rest = _sum_beyond(term, start, step)
        except Undecided:
            rest = None
        if rest is not None:
            best = graphs.add(result, rest)
            if type(rest) is not arb or rest.rad() < _tolerance() * 2**8:
                break
        start *= 2
    if best is None:
        raise Undecided("the rest of an infinite sum could not be bounded")
    return best


def term_beyond(term: Callable[[Any], Any], start: int, step: int) -> tuple[Any, Graph]:
    """The general term as a graph in an integer k with step·k > start; and k."""
    far = Interval(fmpq(start + 1), PLUS, False, True)
    k = graphs.variable(far if step > 0 else intervals.neg(far), integer=True)
    return Over({}).settled(term(k)), k


def _sum_beyond(term: Callable[[Any], Any], start: int, step: int) -> Any:
    value, k = term_beyond(term, start, step)
    if is_zero(value):
        return ZERO
    if type(value) is Graph and value.variables != {k}:
        raise Undecided("an infinite sum depends on another variable")
    return _tail(value, k, start, step)


@by_shape
def _tail(value: Any, k: Graph, start: int, step: int) -> Any:
    return Approach(k, PLUS if step > 0 else MINUS, -step, ONE * start, integers=True).integral(value)

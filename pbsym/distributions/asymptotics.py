"""`Expansion`: a function of t ≥ T, as a sum of monomials exp(g eᵗ + k t) tʲ with ball coefficients.

It decides whether the tail of an integral converges, and bounds it if so.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from flint import arb, fmpq

from pbsym.numerics import Undecided
from pbsym.numerics.work import Imprecise
from pbsym.terms import Term, ops

Order = tuple[Any, Any, Any]  # g, k and j, exact; a later one in tuple order grows faster
CONSTANT, LINEAR, EXPONENTIAL = (0, 0, 0), (0, 0, 1), (0, 1, 0)
_HIGHEST_POWER = 8


class TooEarly(Imprecise):
    """The leading monomial does not yet dominate at this T."""


@dataclass(frozen=True)
class Expansion:
    start: Any  # T, at least 1
    terms: Mapping[Order, Any]  # a coefficient is exact, or a ball that holds a function of t

    def of(self, terms: Iterable[tuple[Order, Any]]) -> Expansion:
        summed: dict[Order, Any] = {}
        for order, coefficient in terms:
            summed[order] = summed.get(order, fmpq(0)) + coefficient
        return Expansion(self.start, {order: value for order, value in summed.items() if not value == 0})

    def __add__(self, other: Expansion) -> Expansion:
        return self.of((*self.terms.items(), *other.terms.items()))

    def __mul__(self, other: Expansion) -> Expansion:
        pairs = ((one, two) for one in self.terms.items() for two in other.terms.items())
        return self.of((_shifted(one[0], two[0], 1), one[1] * two[1]) for one, two in pairs)

    def times(self, factor: Any) -> Expansion:
        return self * self.of([(CONSTANT, factor)])

    @property
    def order(self) -> Order:
        return max(self.terms, default=CONSTANT)

    def relative_to(self, order: Order) -> Any:
        """A ball that holds the function divided by a monomial, which none of its own outgrows."""
        ratios = ((_shifted(own, order, -1), value) for own, value in self.terms.items())
        return sum((value * (1 if not any(gap) else self.falling(gap).union(0)) for gap, value in ratios), arb(0))

    def at_most(self) -> Any:
        """An upper bound on the function divided by its leading monomial. Smaller negative terms are dropped."""
        kept = ((own, arb(value).upper()) for own, value in self.terms.items())
        return self.of((own, top) for own, top in kept if own == self.order or top > 0).relative_to(self.order).upper()

    def falling(self, order: Order) -> Any:
        """The value at T of a monomial that falls from there on."""
        (g, k, j), start = order, arb(self.start)
        if not g * start.exp() + (max(k, 0) if g else k) + (max(j, 0) if g or k else j) / start < 0:
            raise TooEarly("the tail starts too early")
        return (g * start.exp() + k * start + j * start.log()).exp()

    def lead(self) -> Any:
        """The function divided by its leading monomial, as a ball without 0."""
        if (ball := self.relative_to(self.order)).contains(0):
            raise TooEarly("the sign of a tail was not found")
        return ball

    def logarithm_of(self, order: Order, constant: Any) -> Expansion:
        """g eᵗ + k t + constant."""
        return self.of([(EXPONENTIAL, order[0]), (LINEAR, order[1]), (CONSTANT, constant)])

    def log(self) -> Expansion:
        if self.order[2] or not self.lead() > 0:
            raise Undecided("the tail of this density is not supported")
        return self.logarithm_of(self.order, self.lead().log())

    def exp(self) -> Expansion:
        rest = dict(self.terms)
        order = rest.pop(EXPONENTIAL, 0), rest.pop(LINEAR, 0), 0
        if self.of(rest.items()).order > CONSTANT:
            raise Undecided("the tail of this density is not supported")
        if arb in map(type, order):
            raise Undecided("a parameter in an exponent must be a fraction or a decimal, for its tail to be bounded")
        return self.of([(order, self.of(rest.items()).relative_to(CONSTANT).exp())])

    def power(self, exponent: Any) -> Expansion:
        if type(exponent) is not fmpq or exponent.q != 1 or abs(exponent) > _HIGHEST_POWER:
            return self.log().times(exponent).exp()
        if exponent < 0:
            return self.of([(_shifted(CONSTANT, self.order, -1), 1 / self.lead())]).power(-exponent)
        return self * self.power(exponent - 1) if exponent else self.of([(CONSTANT, fmpq(1))])

    def evaluate(self, term: Term, number: Callable[[Term], Any]) -> Expansion:
        """The expansion of a term whose one variable is this function. `number` evaluates a closed term."""
        if not term.variables or term.op is None:
            return self if term.variables else self.of([(CONSTANT, number(term))])
        first, last = (self.evaluate(arg, number) for arg in (term.args[0], term.args[-1]))
        if term.op is ops.power and not term.args[1].variables:
            return first.power(number(term.args[1]))
        match term.op.name:
            case "add" | "sub":
                return first + last.times(1 if term.op is ops.add else -1)
            case "mul":
                return first * last
            case "div":
                return first * last.power(fmpq(-1)) if term.args[1].variables else first.times(1 / number(term.args[1]))
            case "neg" | "abs":
                return first.times(-1 if term.op is ops.neg or first.lead() < 0 else 1)
            case "log" | "exp" | "sqrt":
                return (
                    first.log()
                    if term.op is ops.log
                    else first.exp()
                    if term.op is ops.exp
                    else first.power(fmpq(1, 2))
                )
        raise Undecided(f"a density with {term.op} in it is not supported")


def _shifted(one: Order, other: Order, sign: int) -> Order:
    return one[0] + sign * other[0], one[1] + sign * other[1], one[2] + sign * other[2]


def diverges(log_weight: Expansion, function: Expansion) -> bool:
    """Whether the integral of |function| · exp(log_weight) up to t = ∞ is infinite."""
    exponent = log_weight + log_weight.logarithm_of(function.order, 0)
    if not function.terms or exponent.order >= LINEAR and exponent.terms[exponent.order] < 0:
        return False
    leading = [function.terms[function.order], *([exponent.terms[exponent.order]] if exponent.order >= LINEAR else [])]
    if any(arb(coefficient).contains(0) for coefficient in leading):
        raise TooEarly("the sign of a tail was not found")
    if function.order[2] < 0:
        raise Undecided("the tail of this density is not supported")
    return True


def tail_bound(log_weight: Expansion, function: Expansion) -> Any:
    """At least that integral from T on, if it is finite. Its exponent is at most −κt, since log t ≤ log T + t/T."""
    if not function.terms:
        return arb(0)
    start, order = arb(log_weight.start), function.order
    power, size = max(order[2], 0), function.relative_to(order).abs_upper()
    exponent = log_weight + log_weight.logarithm_of(order, size.log() + power * start.log())
    exponent += log_weight.of([(LINEAR, power / start)])
    if exponent.order < LINEAR or not exponent.at_most() < 0:
        raise TooEarly("the tail starts too early")
    slope = -exponent.at_most()
    slope /= 1 if exponent.order == LINEAR else exponent.falling(_shifted(LINEAR, exponent.order, -1))
    return ((-slope.lower() * start).exp() / slope.lower()).abs_upper()

"""Graphs as sums of monomials times exponentials of polynomials, and their integrals over the line.

The class is closed under Gaussian integration in one variable, so it gives integrals in any dimension in closed form.
"""

from collections.abc import Iterator
from math import comb, prod
from typing import Any

from flint import arb, fmpq

from pbsym.numerics import expression_graph as graphs
from pbsym.numerics import scalars
from pbsym.numerics.expression_graph import Graph
from pbsym.numerics.scalars import HALF, ONE, ZERO, Special, is_zero
from pbsym.numerics.work import Undecided, meter

Monomial = tuple[int, ...]
Polynomial = dict[Monomial, Any]
Expansion = list[tuple[Polynomial, Polynomial]]  # Σ p·exp(q), where no q has a constant term
_HIGHEST_POWER = 12


def _plus(a: Polynomial, b: Polynomial) -> Polynomial:
    both = {**a, **{key: graphs.add(a[key], value) if key in a else value for key, value in b.items()}}
    return {key: value for key, value in both.items() if not is_zero(value)}


def _times(a: Polynomial, b: Polynomial) -> Polynomial:
    meter.spend(4 * len(a) * len(b))
    result: Polynomial = {}
    for left, x in a.items():
        for right, y in b.items():
            key = tuple(i + j for i, j in zip(left, right, strict=True))
            result[key] = graphs.add(result.get(key, ZERO), graphs.mul(x, y))
    return result


class Expander:
    """Expands graphs in the given variables. Whatever depends on none of them is a coefficient, and may be a graph."""

    def __init__(self, variables: list[Graph]) -> None:
        self.variables = variables
        self.one: Monomial = (0,) * len(variables)
        self._done: dict[Graph, Expansion] = {
            var: [({tuple(int(var is other) for other in variables): ONE}, {})] for var in variables
        }

    def expand(self, value: Any) -> Expansion:
        if type(value) is not Graph or value.variables.isdisjoint(self.variables):
            if type(value) is Special:
                raise Undecided("an integrand is not finite")
            return [({self.one: value}, {})]
        if value not in self._done:
            self._done[value] = self._expand(value)
        return self._done[value]

    def _expand(self, value: Graph) -> Expansion:
        name, args = value.name, value.args
        if name == "ite":
            return self.expand(args[1 if self.holds(args[0]) else 2])
        if name == "power" and type(args[1]) is fmpq and args[1].q == 1 and 0 < args[1] <= _HIGHEST_POWER:
            result = base = self.expand(args[0])
            for _ in range(int(args[1].p) - 1):
                result = self._product(result, base)
            return result
        if name in ("power", "sqrt") and (name == "sqrt" or type(args[1]) is fmpq):
            return self._raised(args[0], HALF if name == "sqrt" else args[1])
        if name == "div":
            return self._product(self.expand(args[0]), self._raised(args[1], -ONE))
        if name == "log":
            factor, exponent = self._single(args[0])
            return [(_plus({self.one: self._finite(graphs.apply("log", factor))}, exponent), {})]
        if name == "exp":
            return self._exp(self.polynomial(args[0]))
        if name in ("add", "sub", "neg", "mul", "slope"):
            a, b = self.expand(args[0]), self.expand(args[-1])
            if name in ("sub", "neg"):
                b = self._product(self.expand(-ONE), b)
            return self._product(a, b) if name == "mul" else b if name in ("neg", "slope") else self._merged(a + b)
        raise Undecided(f"{name} in an integrand of several variables is out of reach")

    def holds(self, condition: Any) -> bool:
        """Whether a condition holds. Only a comparison of one exponential with 0 can be decided."""
        if type(condition) is bool:
            return condition
        if condition.name in ("and", "not"):
            return all(map(self.holds, condition.args)) is (condition.name == "and")
        if condition.name in graphs.RELATIONS and any(map(is_zero, condition.args)):
            return bool(graphs.apply(condition.name, *(self._single(side)[0] for side in condition.args)))
        raise Undecided("a condition in an integrand of several variables is out of reach")

    def polynomial(self, value: Any) -> Polynomial:
        terms = self.expand(value)
        if len(terms) != 1 or terms[0][1]:
            raise Undecided("an exponent in an integrand is no polynomial")
        return terms[0][0]

    def _single(self, value: Any) -> tuple[Any, Polynomial]:
        terms = self.expand(value)
        if len(terms) != 1 or set(terms[0][0]) - {self.one}:
            raise Undecided("an integrand of several variables is out of reach")
        return terms[0][0].get(self.one, ZERO), terms[0][1]

    def _finite(self, value: Any) -> Any:
        self.expand(value)
        return value

    def _raised(self, value: Any, exponent: Any) -> Expansion:
        factor, rest = self._single(value)
        return [({self.one: self._finite(graphs.power(factor, exponent))}, _times(rest, {self.one: exponent}))]

    def _exp(self, exponent: Polynomial) -> Expansion:
        rest = {key: value for key, value in exponent.items() if key != self.one and not is_zero(value)}
        return [({self.one: graphs.apply("exp", exponent.get(self.one, ZERO))}, rest)]

    def _product(self, a: Expansion, b: Expansion) -> Expansion:
        return self._merged([(_times(p, r), _plus(q, s)) for p, q in a for r, s in b])

    def _merged(self, terms: Expansion) -> Expansion:
        result: Expansion = []
        for p, q in terms:
            place = next((place for place, (_, other) in enumerate(result) if other == q), len(result))
            result[place : place + 1] = [(_plus(result[place][0], p) if place < len(result) else p, q)]
        return result

    def integrated(self, terms: Expansion, place: int) -> Expansion:
        """The integral over the line, in one of the variables."""
        return self._merged(
            [term for p, q in terms if any(map(_nonzero, p.values())) for term in self._one(p, q, place)]
        )

    def _one(self, p: Polynomial, q: Polynomial, place: int) -> Iterator[tuple[Polynomial, Polynomial]]:
        """∫ x^k exp(−a x² + b x) dx is √(π/a) exp(b²/4a) E[(b/2a + Z)^k], with Z normal of variance 1/2a."""
        by_degree = _by_degree(q, place)
        square = by_degree.get(2, {})
        if max(by_degree, default=0) != 2 or set(square) != {self.one} or not square[self.one] < 0:
            raise Undecided("an integrand is not Gaussian")
        variance = scalars.div(-HALF, square[self.one])
        linear = by_degree.get(1, {})
        mean = _times(linear, {self.one: variance})
        [(factor, exponent)] = self._exp(_plus(by_degree.get(0, {}), _times(_times(mean, linear), {self.one: HALF})))
        factor = _times(factor, {self.one: (2 * arb.pi() * variance).sqrt()})
        for k, coefficient in _by_degree(p, place).items():
            moment: Polynomial = {}
            for j in range(k + 1):  # Horner's rule in the mean
                central = (
                    comb(k, j) * prod(range(1, j, 2)) * scalars.power(variance, fmpq(j // 2)) if j % 2 == 0 else ZERO
                )
                moment = _plus(_times(moment, mean), {self.one: central})
            yield _times(_times(coefficient, moment), factor), exponent

    def traced(self, monomial: Monomial, exponent: Polynomial) -> Any:
        """monomial·exp(exponent), as a graph again."""
        result = graphs.apply("exp", graphs.total(graphs.mul(c, self.traced(key, {})) for key, c in exponent.items()))
        for var, degree in zip(self.variables, monomial, strict=True):
            result = graphs.mul(result, graphs.power(var, fmpq(degree))) if degree else result
        return result


def _nonzero(value: Any) -> bool:
    return not is_zero(value)


def _by_degree(polynomial: Polynomial, place: int) -> dict[int, Polynomial]:
    result: dict[int, Polynomial] = {}
    for key, value in polynomial.items():
        result.setdefault(key[place], {})[(*key[:place], 0, *key[place + 1 :])] = value
    return result


def gaussian_integral(value: Any, over: list[Graph]) -> Any:
    """The integral over the variables. Each term must be absolutely integrable, so their order does not matter."""
    others = ordered(value.variables - set(over)) if type(value) is Graph else []
    expander = Expander(over + others)
    terms = expander.expand(value)
    for place in range(len(over)):
        terms = expander.integrated(terms, place)
    return graphs.total(graphs.mul(c, expander.traced(key, q)) for p, q in terms for key, c in p.items())


def ordered(variables: frozenset[Graph]) -> list[Graph]:
    return sorted(variables, key=lambda var: var.serial)

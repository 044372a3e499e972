"""Measures that can be integrated against: finitely many atoms, densities, and products and images of these."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial, reduce
from itertools import product
from math import prod
from typing import Any

from flint import arb, fmpq

from pbsym.kernel.enclosure import precision
from pbsym.numerics import expression_graph as graphs
from pbsym.numerics import matrices, quadrature, quantifiers
from pbsym.numerics.expression_graph import Graph, apply
from pbsym.numerics.extrema import throughout
from pbsym.numerics.gaussian import Expander, ordered
from pbsym.numerics.intervals import LINE
from pbsym.numerics.scalars import ONE, PLUS, UNDEFINED, ZERO, Special, is_zero
from pbsym.numerics.structures import ProductPoint, same
from pbsym.numerics.work import Undecided, Unrefuted, meter

Function = Callable[[Any], Any]
_COARSE_BITS = 56
_ORDERS = (1, 2, 3)
_NO_DENSITY = "a density in it is negative or not finite"
Atom = tuple[Any, Any]  # a point and its mass


def _power(order: int, point: Any) -> Any:
    if type(point) not in (fmpq, arb, Graph):
        raise Undecided("a measure in it is not finite")
    return reduce(graphs.mul, [point] * order)


class Measure:
    atoms: Sequence[Atom] | None = None  # if there are finitely many; a point may be listed twice

    def integral(self, f: Function) -> Any:
        return graphs.total(graphs.mul(mass, f(point)) for point, mass in self._charged())

    def almost_everywhere(self, holds: Function) -> Any:
        return graphs.every(partial(holds, point) for point, _ in self._charged())

    def is_probability(self) -> Any:
        return apply("eq", self.integral(lambda _: ONE), ONE)

    def mass_at(self, point: Any) -> Any:
        return graphs.total(mass for other, mass in self._charged() if same(point, other))

    def same_as(self, other: Measure) -> Any:
        if self.atoms is None or other.atoms is None:
            return self._has_the_moments_of(other)
        points = [point for measure in (self, other) for point, _ in measure._charged()]
        return graphs.every(partial(apply, "eq", self.mass_at(point), other.mass_at(point)) for point in points)

    def _has_the_moments_of(self, other: Measure) -> bool:
        """False if one of the first moments tells two laws on the line apart; it cannot show that they are equal."""
        for order in _ORDERS:
            moments = [law.integral(partial(_power, order)) for law in (self, other)]
            if Graph in map(type, moments):
                raise Undecided("a law in it depends on a variable")
            with suppress(Unrefuted):
                if apply("eq", *moments) is False:
                    return False
        raise Unrefuted("the first moments of two laws agree")

    def _charged(self) -> Iterator[Atom]:
        if self.atoms is None:
            raise Undecided("a measure in it is not finite")
        meter.spend(len(self.atoms))
        return ((point, mass) for point, mass in self.atoms if not is_zero(mass))


class Atoms(Measure):
    def __init__(self, atoms: Sequence[Atom]) -> None:
        self.atoms = atoms


class Lebesgue(Measure):
    """Lebesgue measure on the line, or on the matrices of a shape."""

    def __init__(self, shape: tuple[int, int] | None = None) -> None:
        self.shape = shape

    def _point(self) -> tuple[Any, list[Graph]]:
        if self.shape is None:
            return (x := graphs.variable()), [x]
        point = matrices.tabulate(*self.shape, lambda i, j: graphs.variable())
        return point, point.entries

    def integral(self, f: Function) -> Any:
        point, variables = self._point()
        return quadrature.integral(f(point), variables)

    def almost_everywhere(self, holds: Function) -> Any:
        point, variables = self._point()
        truth = holds(point)
        if len(variables) == 1:
            return throughout(truth, variables[0], LINE, almost=True)
        return Expander(ordered(truth.variables)).holds(truth) if type(truth) is Graph else truth


class Counting(Measure):
    shape = "counting"

    def integral(self, f: Function) -> Any:
        return graphs.add(quadrature.series(f, 0), quadrature.series(f, -1, -1))

    def almost_everywhere(self, holds: Function) -> Any:
        return quantifiers.all_integers(holds, natural=False)


class Weighted(Measure):
    """A measure with a density. `named` marks a family such as the normal, whose mass is 1 or else far from it."""

    def __init__(self, base: Lebesgue | Counting, density: Function) -> None:
        self.base, self.density, self.named = base, density, False

    def integral(self, f: Function) -> Any:
        def weighted(point: Any) -> Any:
            weight = self.density(point)
            empty = apply("le", weight, ZERO)
            nothing = graphs.choice(apply("lt", weight, ZERO), UNDEFINED, ZERO)
            return nothing if empty is True else graphs.choice(empty, nothing, graphs.mul(weight, f(point)))

        def is_weight(point: Any) -> Any:
            return graphs.every(
                partial(apply, *claim)
                for claim in (("le", ZERO, self.density(point)), ("lt", self.density(point), PLUS))
            )

        total = self.base.integral(weighted)
        if total is UNDEFINED and _answer(partial(self.base.almost_everywhere, is_weight)) is False:
            raise Undecided(_NO_DENSITY)
        return total

    def almost_everywhere(self, holds: Function) -> Any:
        return self.base.almost_everywhere(
            lambda point: graphs.implication(lambda: apply("lt", ZERO, self.density(point)), lambda: holds(point))
        )

    def is_probability(self) -> Any:
        if self.named:
            with precision(_COARSE_BITS):
                mass = self.integral(lambda _: ONE)
            if type(mass) is arb and abs(mass - 1) < 0.01:
                return True
        return apply("eq", self.integral(lambda _: ONE), ONE)


class Product(Measure):
    """A product of finite measures. `build` makes one point from a point of each factor."""

    def __init__(self, factors: Sequence[Measure], build: Callable[[list[Any]], Any]) -> None:
        self.factors, self.build = factors, build

    @cached_property
    def atoms(self) -> Sequence[Atom] | None:  # type: ignore[override]
        if any(factor.atoms is None for factor in self.factors):
            return None
        lists = [list(factor._charged()) for factor in self.factors]
        meter.spend(len(lists) * prod(map(len, lists)))
        return [
            (self.build([point for point, _ in atoms]), reduce(graphs.mul, (mass for _, mass in atoms), ONE))
            for atoms in product(*lists)
        ]

    def _nested(self, method: str, f: Function) -> Any:
        """An iterated integral. Finite factors go outermost, so that their sums cannot hide one that does not exist."""
        order = sorted(range(len(self.factors)), key=lambda place: self.factors[place].atoms is None)

        def level(chosen: dict[int, Any]) -> Any:
            if len(chosen) == len(order):
                return f(self.build([chosen[place] for place in sorted(chosen)]))
            place = order[len(chosen)]
            return getattr(self.factors[place], method)(lambda point: level({**chosen, place: point}))

        return level({})

    def integral(self, f: Function) -> Any:
        if self.atoms is not None:
            return super().integral(f)
        total = self._nested("integral", f)
        if total is not UNDEFINED and sum(factor.atoms is None for factor in self.factors) > 1 and not self._exists(f):
            raise Undecided("an iterated integral in it may not be the integral over the product")
        return total

    def _exists(self, f: Function) -> bool:
        """Whether Fubini's theorem is seen to apply: f is nonnegative, or a function above its size is integrable."""

        def has_integral(size: Function) -> bool:
            with precision(_COARSE_BITS):
                return apply("lt", self._nested("integral", lambda point: size(f(point))), PLUS) is True

        tests = (
            partial(has_integral, lambda value: graphs.add(ONE, graphs.mul(value, value))),  # smooth, so quick
            lambda: self.almost_everywhere(lambda point: apply("le", ZERO, f(point))),
            partial(has_integral, partial(apply, "abs")),
        )
        return any(_answer(test) is True for test in tests)

    def almost_everywhere(self, holds: Function) -> Any:
        return self._nested("almost_everywhere", holds) if self.atoms is None else super().almost_everywhere(holds)

    def is_probability(self) -> Any:
        return all(factor.is_probability() for factor in self.factors) or super().is_probability()


class Outcomes(Product):
    """A product of distributions on `ProductPoint`s. An integral visits only the coordinates that are read."""

    def __init__(self, factors: Sequence[Measure]) -> None:
        super().__init__(factors, ProductPoint)
        self._is_finite = all(factor.atoms is not None for factor in factors)

    def cells(self) -> Iterator[tuple[ProductPoint, list[Any]]]:
        """Points, each with the masses of its coordinates, and standing for all that agree with it where it was read.

        A point must be read before the next is asked for. A continuous coordinate is a variable.
        """
        lists = [[(graphs.variable(), ONE)] if f.atoms is None else list(f._charged()) for f in self.factors]
        pending: list[dict[int, Atom]] = [{}]
        while pending:
            fixed = pending.pop()
            meter.spend(2 * len(lists))
            atoms = [fixed.get(place) or choices[0] for place, choices in enumerate(lists)]
            point = ProductPoint([coordinate for coordinate, _ in atoms])
            point.read.update(fixed)
            yield point, [mass for _, mass in atoms]
            for place in sorted(point.read.difference(fixed)):
                pending += [{**fixed, place: other} for other in lists[place][1:]]
                fixed[place] = atoms[place]

    def integral(self, f: Function) -> Any:
        if not self._is_finite:
            return super().integral(f)
        values = ((f(point), [masses[place] for place in point.read]) for point, masses in self.cells())
        return graphs.total(graphs.mul(reduce(graphs.mul, masses, ONE), value) for value, masses in values)

    def almost_everywhere(self, holds: Function) -> Any:
        if not self._is_finite:
            return super().almost_everywhere(holds)
        return graphs.every(partial(holds, point) for point, _ in self.cells())

    def is_probability(self) -> Any:
        return True


class Image(Measure):
    def __init__(self, source: Measure, function: Function) -> None:
        self.source, self.function = source, function

    def integral(self, f: Function) -> Any:
        return self.source.integral(lambda point: f(self.function(point)))

    def almost_everywhere(self, holds: Function) -> Any:
        return self.source.almost_everywhere(lambda point: holds(self.function(point)))

    def is_probability(self) -> Any:
        return self.source.is_probability()


def law(source: Measure, function: Function) -> Measure:
    if source.atoms is not None:
        atoms = [(function(point), mass) for point, mass in source._charged()]
        if not any(type(point) is Special for point, _ in atoms) and source.is_probability():
            return Atoms(atoms)
    elif _answer(source.is_probability) is not False:
        return Image(source, function)
    raise Undecided("it takes the law of something that is no random variable")


def _answer(question: Callable[[], Any]) -> Any:
    """The answer, or None if it is undecided."""
    try:
        return question()
    except Undecided:
        return None


def with_density(base: Measure, density: Function) -> Measure:
    if isinstance(base, Counting) and (reach := _finite_support(density)) is not None:
        base = Atoms([(fmpq(k), ONE) for k in range(-2, reach + 1)])
    if base.atoms is not None:
        weights = [(point, mass, density(point)) for point, mass in base._charged()]
        if any(type(weight) is Special or apply("le", ZERO, weight) is False for *_, weight in weights):
            raise Undecided(_NO_DENSITY)
        return Atoms([(point, graphs.mul(mass, weight)) for point, mass, weight in weights if not is_zero(weight)])
    if isinstance(base, Weighted):
        return Weighted(base.base, lambda point: graphs.mul(base.density(point), density(point)))
    if isinstance(base, Lebesgue | Counting):
        return Weighted(base, density)
    raise Undecided("a density on this kind of measure is out of reach")


def _finite_support(density: Function) -> int | None:
    for reach in (1, 4, 16, 128, 1024):
        try:
            if is_zero(quadrature.term_beyond(density, reach, 1)[0]):
                return reach if is_zero(quadrature.term_beyond(density, 2, -1)[0]) else None
        except Undecided:
            continue
    return None


def _weighted(measure: Measure, like: Measure) -> Weighted:
    """The measure as a density, on the same base as the other measure where it has atoms."""
    if isinstance(measure, Lebesgue | Counting):
        return Weighted(measure, lambda _: ONE)
    if isinstance(measure, Weighted):
        return measure
    if measure.atoms is not None and _weighted(like, measure).base.shape == Counting.shape:
        if all(apply("is_integer", point) for point, _ in measure.atoms):
            atoms = measure.atoms
            return Weighted(
                Counting(), lambda k: graphs.total(graphs.choice(apply("eq", k, x), m, ZERO) for x, m in atoms)
            )
    raise Undecided("these two measures cannot be compared")


def _densities(q: Measure, p: Measure) -> tuple[Weighted, Weighted]:
    if not any(isinstance(measure, Lebesgue | Counting | Weighted) for measure in (q, p)):
        raise Undecided("these two measures cannot be compared")
    top, bottom = _weighted(q, p), _weighted(p, q)
    if top.base.shape != bottom.base.shape:
        raise Undecided("these two measures cannot be compared")
    return top, bottom


def absolutely_continuous(q: Measure, p: Measure) -> Any:
    if q is p:
        return True
    if q.atoms is not None and p.atoms is not None:
        return q.almost_everywhere(lambda point: apply("lt", ZERO, p.mass_at(point)))
    if isinstance(q, Product) and isinstance(p, Product) and len(q.factors) == len(p.factors):
        return all(map(absolutely_continuous, q.factors, p.factors))
    top, bottom = _densities(q, p)
    return top.almost_everywhere(lambda point: apply("lt", ZERO, bottom.density(point)))


def density(q: Measure, p: Measure, point: Any) -> Any:
    """The density dQ/dP at a point. Raises `Undecided` where its versions may differ."""
    if q.atoms is not None and p.atoms is not None:
        if is_zero(below := p.mass_at(point)) or not absolutely_continuous(q, p):
            raise Undecided("a density is read where it is unspecified")
        return graphs.div(q.mass_at(point), below)
    if isinstance(q, Product) and isinstance(p, Product) and len(q.factors) == len(p.factors):
        coordinates = point.whole() if type(point) is ProductPoint else getattr(point, "items", point)
        return reduce(graphs.mul, map(density, q.factors, p.factors, coordinates), ONE)
    top, bottom = _densities(q, p)
    below = bottom.density(point)
    return graphs.choice(apply("le", below, ZERO), ZERO, graphs.div(top.density(point), below))


def independent(measure: Measure, functions: Sequence[Function]) -> Any:
    if not measure.is_probability():
        return False
    if isinstance(measure, Outcomes) and _read_apart(measure, functions):
        return True
    atoms = [([function(point) for function in functions], mass) for point, mass in measure._charged()]
    joint = Atoms([(tuple(values), mass) for values, mass in atoms])
    margins = [Atoms([(values[place], mass) for values, mass in atoms]) for place in range(len(functions))]
    # If the joint masses are the products wherever they are positive, no mass is left for the other points.
    return graphs.every(
        partial(apply, "eq", joint.mass_at(values), reduce(graphs.mul, map(Measure.mass_at, margins, values), ONE))
        for values, _ in joint._charged()
    )


def _read_apart(measure: Outcomes, functions: Sequence[Function]) -> bool:
    """Whether no coordinate of the product is read by two of the functions."""
    taken: set[int] = set()
    for function in functions:
        read: set[int] = set()
        for outcome, _ in measure.cells():
            function(outcome)
            read |= outcome.read
        if read & taken:
            return False
        taken |= read
    return True


def joint(first: Measure, kernel: Function) -> Measure:
    """The law of a pair whose second coordinate is drawn from the kernel at the first."""
    rows = [(point, mass, kernel(point)) for point, mass in first._charged()]
    if not all(measure.is_probability() is True for measure in (first, *(row for *_, row in rows))):
        raise Undecided("it takes the joint law of something that is no distribution")
    return Atoms([((a, b), graphs.mul(mass, share)) for a, mass, row in rows for b, share in row._charged()])


def conditional(measure: Measure, f: Function, given: Function, value: Any) -> Any:
    """E[f | given = value], on finitely many atoms. Raises `Undecided` where its versions may differ."""
    cell = []
    for point, mass in measure._charged():
        if type(inside := same(given(point), value)) is not bool:
            raise Undecided("what is given depends on a variable")
        cell += [(point, mass)] * inside
    if not cell or measure.is_probability() is not True or apply("finite", measure.integral(f)) is not True:
        raise Undecided("a conditional expectation is read where it is unspecified")
    return graphs.div(Atoms(cell).integral(f), graphs.total(mass for _, mass in cell))

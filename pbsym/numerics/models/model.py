"""`Model`: a value for every variable of a plan, read off the parameters when it is first needed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import product
from operator import itemgetter
from typing import Any
from weakref import proxy

from flint import fmpq

from pbsym.numerics import expression_graph as graphs
from pbsym.numerics import intervals, matrices
from pbsym.numerics.evaluate import evaluate
from pbsym.numerics.expression_graph import Graph
from pbsym.numerics.intervals import Interval
from pbsym.numerics.matrices import MatrixValue
from pbsym.numerics.measures import Atoms, Counting, Measure, Outcomes, Weighted
from pbsym.numerics.models.explicit_functions import DENSITIES, FUNCTIONS, SETS, X, mixing_weight
from pbsym.numerics.models.parameters import Key, ParameterRange, Parameters, below, one_of
from pbsym.numerics.models.plan import MEMBERS, Block, Plan, is_family
from pbsym.numerics.models.sampling_hints import DIAGONAL, INDEX, ORTHOGONAL, outcome_space
from pbsym.numerics.operations import WORLD
from pbsym.numerics.piecewise import Over
from pbsym.numerics.scalars import MINUS, ONE, PLUS, ZERO, Special, compare, whole
from pbsym.numerics.structures import WINDOW, ProductPoint, Sample
from pbsym.numerics.work import Undecided, meter
from pbsym.terms import (
    EXT,
    INT,
    NAT,
    PROP,
    REAL,
    Function,
    MatrixType,
    MeasureType,
    Number,
    Pair,
    Seq,
    Size,
    Space,
    Term,
    Type,
    Var,
    ops,
    vocabulary,
)  # fmt: skip

EXTREMAL = ("extremal",)  # a key among the parameters: bounded random variables then take only their extreme values
TWO_POINTS = ("two points",)  # another: every space and every law then has two
OTHER = "other"  # every index outside the window
_POINTS = one_of(1, 2, 2, 2, 2, 3, 3)
_DIMENSION = ParameterRange(Interval(ONE, PLUS, False, True), integer=True, reach=4)
_SHARE, _POSITIVE_SHARE = ParameterRange(Interval(ZERO, ONE)), ParameterRange(Interval(ZERO, ONE, True, True))
_POSITIVE, _NONNEGATIVE = (
    ParameterRange(Interval(ZERO, PLUS, True, True)),
    ParameterRange(Interval(ZERO, PLUS, False, True)),
)
_WORK_ON_A_VARIABLE = 6


class Model:
    def __init__(self, plan: Plan, parameters: Parameters, lengths: Mapping[Var, int]) -> None:
        """`lengths` gives the reach of each integer that should stay small."""
        self.plan, self.parameters, self.lengths = plan, parameters, lengths
        self.values: dict[Any, Any] = {WORLD: proxy(self)}  # no cycle, which only the collector would free
        self.keys: dict[Var, list[Key]] = {}  # the parameters that were read to build each variable
        self._domains: dict[Key, ParameterRange] = {}

    def __call__(self, term: Term) -> Any:
        return evaluate(term, self.assign(term.variables))

    def assign(self, variables: Iterable[Var]) -> dict[Any, Any]:
        """`values`, with those of the variables that belong to the plan. Raises `Undecided` if one has no value."""
        values, reads = self.values, self.parameters.reads
        for var in variables:
            if var not in values and var in self.plan.bounds:
                meter.spend(_WORK_ON_A_VARIABLE)
                start = len(reads)
                values[var] = self._value(var.type, (var,), ())
                self.keys[var] = reads[start:]
                del reads[start:]
        return values

    def size(self, size: Size) -> int:
        return size.value if isinstance(size.value, int) else int(self.parameters((size,), _DIMENSION))

    def points(self, space: Space) -> Sequence[Any]:
        if not (blocks := self.blocks(space)):
            return range(self._count((space,), _POINTS))
        factors = [self._factor(None, block) for block in blocks]
        if any(factor.atoms is None for factor in factors):
            raise Undecided("a statement about every outcome of a continuous variable is out of reach")
        meter.spend(2 ** len(factors))
        return [ProductPoint(items) for items in product(*([point for point, _ in f.atoms or ()] for f in factors))]

    def _count(self, key: Key, domain: ParameterRange) -> int:
        return 2 if TWO_POINTS in self.parameters.values else int(self.parameters(key, domain))

    def everywhere(self, space: Space, holds: Callable[[Any], Any]) -> Any:
        """Whether a statement holds at every point, leaving out null sets if a factor is continuous."""
        if not (factors := [self._factor(None, block) for block in self.blocks(space)]):
            return graphs.every(partial(holds, point) for point in self.points(space))
        if all(factor.atoms is not None for factor in factors):
            return Outcomes([Atoms([(point, ONE) for point, _ in f.atoms or ()]) for f in factors]).almost_everywhere(
                holds
            )
        named = [self(var) for var in self.plan.variables if var.type is space]
        almost = partial(Outcomes(factors).almost_everywhere, holds)
        return graphs.every([almost, *(partial(holds, point) for point in named)])

    def blocks(self, space: Type | None) -> list[Block]:
        return self.plan.factors.get(space, [])

    def _domain_at(self, key: Key) -> ParameterRange:
        if (fixed := self.plan.fixed_domains.get(key[0])) is not None:
            return fixed
        if (domain := self._domains.get(key[:2])) is None:
            index = (
                fmpq(-1 if key[1] is OTHER else key[1])
                if key[1:] and (type(key[1]) is int or key[1] is OTHER)
                else None
            )
            domain = self._domains[key[:2]] = self._domain(key[0], index)
        return domain

    def _domain(self, var: Var, index: Any) -> ParameterRange:
        plan, kind = self.plan, var.type
        while isinstance(kind, Function | Seq):
            kind = kind.parts[-1]
        if options := plan.hints.options.get(var):
            if all(type(value) is fmpq for value in map(self, options)):
                return ParameterRange(options=tuple(map(self, options)))
        ends = [(ZERO, False) if kind is NAT else (MINUS, True), (PLUS, True)]
        for term, upper, strict in self.plan.bounds[var]:
            if (value := self._bound(term, index)) is not None:
                if type(value) is not fmpq:
                    value, strict = intervals.of(value)[not upper], True
                order = None if type(value) is Special else compare(value, ends[upper][0])
                if order == (-1 if upper else 1) or order == 0 and strict:
                    ends[upper] = value, strict
        (low, low_open), (high, high_open) = ends
        integer = kind is NAT or kind is INT or ops.is_integer in plan.hints.traits.get(var, ())
        domain = ParameterRange(Interval(low, high, low_open, high_open), integer, reach=self.lengths.get(var, 0))
        if not options and not any(bound.term.variables for bound in plan.bounds[var]):
            plan.fixed_domains[var] = domain
        return domain

    def _bound(self, term: Term, index: Any) -> Any:
        if index is None and INDEX in term.variables:
            return None
        value = evaluate(term, {**self.assign(term.variables), INDEX: index})
        return None if type(value) is Special else value

    def _value(self, kind: Type, key: Key, reals: tuple[Any, ...]) -> Any:
        """A value of a type. `key` holds the variable and its discrete arguments so far, and `reals` the others."""
        var: Any = key[0]
        if type(kind) is Number:
            if reals and var in self.plan.densities:
                return self._explicit(DENSITIES, key, reals)
            if reals:
                return (
                    self._explicit(FUNCTIONS, key, reals)
                    if kind in (REAL, EXT)
                    else self.parameters(key, self._domain_at(key))
                )
            return self._number(key, self._domain_at(key))
        if kind is PROP:
            return self._explicit(SETS, key, reals) if reals else bool(self.parameters(key, one_of(0, 1)))
        if type(kind) is Function or type(kind) is Seq:
            return self._table(kind, key, reals)
        if isinstance(kind, Pair):
            return tuple(self._value(part, (*key, place), reals) for place, part in enumerate(kind.parts))
        if isinstance(kind, MatrixType):
            return self._matrix(kind, key, reals)
        if isinstance(kind, MeasureType):
            return self._measure(kind, key)
        if isinstance(kind, Space) and (blocks := self.blocks(kind)):
            return ProductPoint([self._coordinate(self._factor(None, block), (*key, block)) for block in blocks])
        points = self.points(kind)  # type: ignore[arg-type]
        return points[int(self.parameters(key, below(len(points))))]

    def _number(self, key: Key, domain: ParameterRange) -> Any:
        if EXTREMAL in self.parameters.values and type(key[-1]) is int and not domain.options:
            is_random = outcome_space(key[0]) or key[-2] == "atom"
            if is_random and type(end := domain.span[key[-1] % 2]) is fmpq and domain.holds(end):
                self.parameters.reads += [
                    read for bound in self.plan.bounds[key[0]] for var in bound.term.variables
                    for read in self.keys.get(var, ())
                ]  # fmt: skip
                return end
        return self.parameters(key, domain)

    def _share(self, key: Key, domain: ParameterRange) -> Any:
        if EXTREMAL in self.parameters.values:
            self.parameters.values.setdefault(key, ONE / 2)
        return self.parameters(key, domain)

    def _coordinate(self, factor: Measure, key: Key) -> Any:
        if points := [point for point, mass in factor.atoms or () if mass != 0]:
            return points[int(self.parameters(key, below(len(points))))]
        if isinstance(factor, Weighted) and factor.base.shape in (None, Counting.shape):
            point = self.parameters(key, ParameterRange(integer=isinstance(factor.base, Counting)))
            if graphs.apply("lt", ZERO, factor.density(point)):
                return point
        raise Undecided("no outcome was found in the support of a distribution")

    def _explicit(self, catalogue: Sequence[Term], key: Key, reals: tuple[Any, ...]) -> Any:
        formula, argument = catalogue[int(self.parameters(key, below(len(catalogue))))], reals[0]
        for place in range(1, len(reals)):
            argument = graphs.add(argument, graphs.mul(fmpq(mixing_weight(place)), reals[place]))
        return evaluate(formula, {WORLD: self, X: argument})

    def _table(self, kind: Function | Seq, key: Key, reals: tuple[Any, ...]) -> Callable[[Any], Any]:
        """A function that keeps its values at points and indices, with the parameters that each has read."""
        known: dict[int, tuple[Any, list[Key]]] = {}
        parameters, is_indexed = self.parameters, type(kind) is Seq or kind.parts[0] in (NAT, INT)
        model, place = self.values[WORLD], None
        if not is_indexed and self._has_a_factor(key):
            place = self.blocks(kind.parts[0]).index((key[0], key[1] if len(key) > 1 else 1))
            if key[0] in self.plan.laws:
                return itemgetter(place)

        def function(argument: Any) -> Any:
            if place is not None:
                argument = argument[place]
            point = whole(argument) if is_indexed and type(argument) is fmpq else argument
            if type(point) is not int:
                return model._apply(kind, key, reals, argument)
            if found := known.get(point):
                parameters.reads += found[1]
                return found[0]
            start, spent = len(parameters.reads), meter.spent
            value = model._apply(kind, key, reals, argument)
            if meter.spent == spent:  # else it has also read what bounds it, which the next call will not
                known[point] = value, parameters.reads[start:]
            return value

        return function

    def _has_a_factor(self, key: Key) -> bool:
        """Whether the key names a random variable, a family or a member that has coordinates of its own."""
        var: Any = key[0]
        return var in self.plan.separate and len(key) <= 1 + is_family(var)

    def _apply(self, kind: Function | Seq, key: Key, reals: tuple[Any, ...], argument: Any) -> Any:
        var: Any = key[0]
        domain, image = (INT, kind.item) if isinstance(kind, Seq) else kind.parts
        if self._has_a_factor(key):
            if domain is INT:
                return self._value(image, (*key, self._index(argument)), reals)
            return self._value(image, (var, self._member((var, key[1] if len(key) > 1 else 1)), argument), reals)
        if type(argument) is int:  # a point of a plain finite space
            return self._value(image, (*key, argument), reals)
        discrete, real = self._split(domain, argument)
        if domain is INT and len(key) == 1 and var in self.plan.hints.alike:
            discrete = self._member((var, discrete))
        return self._value(image, (*key, discrete), reals + real)

    def _index(self, argument: Any) -> Any:
        """The index that an argument stands for. Beside an independent family, every sequence has as few members."""
        index = _index(argument)
        return 1 if self.plan.has_families and index not in range(1, MEMBERS + 1) else index

    def _member(self, block: Block) -> int:
        """The member of a family whose values this one takes. Half the time, all are copies of the first."""
        if any(INDEX in bound.term.variables for bound in self.plan.bounds.get(block[0], ())):  # type: ignore[arg-type]
            return block[1]
        return 1 if block[1] == 1 or self.parameters((block[0], "alike"), one_of(0, 1)) else block[1]

    def _split(self, kind: Type, argument: Any) -> tuple[Any, tuple[Any, ...]]:
        """An argument as a key of a table, and as real numbers for an explicit function."""
        if kind is NAT or kind is INT:
            return self._index(argument), ()
        if type(kind) is Number:
            if type(argument) is Special:
                raise Undecided("a function is applied outside the reals")
            return "x", (argument,)
        if isinstance(kind, MatrixType):
            return "x", tuple(argument.entries)
        if type(argument) is ProductPoint:
            return tuple(
                argument[place] for place, (var, _) in enumerate(self.blocks(kind)) if var not in self.plan.laws
            ), ()
        if type(argument) in (int, bool):
            return argument, ()
        if isinstance(kind, Pair) or type(argument) is Sample:
            items = (
                zip(kind.parts, argument, strict=True)
                if isinstance(kind, Pair)
                else ((kind.parts[0], item) for item in argument.items)
            )
            parts = [self._split(*item) for item in items]
            return tuple(part for part, _ in parts), tuple(x for _, real in parts for x in real)
        if isinstance(kind, MeasureType) and isinstance(kind.space, Space):
            masses = tuple(map(argument.mass_at, self.points(kind.space)))
            if all(type(mass) is fmpq for mass in masses):
                return masses, ()
        elif isinstance(kind, MeasureType) and isinstance(kind.space, Number) and argument.atoms is not None:
            if all(type(part) is fmpq for atom in argument.atoms for part in atom):
                points = sorted({point for point, mass in argument.atoms if mass})
                return tuple(f"mass {argument.mass_at(point)} at {point}" for point in points), ()
        elif isinstance(kind, Function):
            probes = [self._probe(kind, argument, place) for place in (1, 2)]
            if all(type(value) in (fmpq, bool) for value in probes):
                return f"a function with values {probes[0]}, {probes[1]} at its first two points", ()
        raise Undecided(f"no model was built for a function of a {kind}")

    def _probe(self, kind: Type, value: Any, place: int) -> Any:
        """The value of a function at its first or second point. A function of a function is a table of these."""
        while isinstance(kind, Function) and isinstance(kind.domain, Number | Space):
            points = self.points(kind.domain) if isinstance(kind.domain, Space) else (fmpq(1), fmpq(2))
            kind, value = kind.range, value(points[(place - 1) % len(points)])
        return value

    def _matrix(self, kind: MatrixType, key: Key, reals: tuple[Any, ...]) -> MatrixValue:
        traits, height, width = self.plan.hints.traits.get(key[0], ()), self.size(kind.rows), self.size(kind.columns)
        definite = vocabulary.positive_definite in traits
        if DIAGONAL in traits:
            span = _POSITIVE if definite else ParameterRange()
            return matrices.tabulate(height, width, lambda i, j: self.parameters((*key, i), span) if i == j else ZERO)
        if definite or vocabulary.positive_semidefinite in traits:  # L D Lᵀ
            lower = matrices.tabulate(
                height, width, lambda i, j: self.parameters((*key, i, j), ParameterRange()) if i > j else fmpq(i == j)
            )
            pivot = _POSITIVE if definite else _NONNEGATIVE
            middle = matrices.tabulate(
                height, width, lambda i, j: self.parameters((*key, i, i), pivot) if i == j else ZERO
            )
            return matrices.mul(lower, matrices.mul(middle, matrices.transpose(lower)))
        if ORTHOGONAL in traits and kind.rows is kind.columns and vocabulary.symmetric not in traits:
            return self._orthogonal(height, key)
        arrange: Any = sorted if vocabulary.symmetric in traits else tuple
        return matrices.tabulate(height, width, lambda i, j: self._value(REAL, (*key, *arrange((i, j))), reals))

    def _orthogonal(self, size: int, key: Key) -> MatrixValue:
        """A product of reflections, which is rational. One about the zero vector is the identity."""
        found = matrices.tabulate(size, size, lambda i, j: fmpq(i == j))
        for turn in range(size):
            normal = [self.parameters((*key, "normal", turn, i), one_of(1, 0, 2, -1)) for i in range(size)]
            found = matrices.mul(found, matrices.reflection(normal))
        return found

    def _measure(self, kind: MeasureType, key: Key) -> Measure:
        if blocks := self.blocks(kind.space):
            return Outcomes([self._factor(key, block) for block in blocks])
        if isinstance(kind.space, Space):
            points = self.points(kind.space)
        elif shared := self._shared_support(kind, key):
            points = shared
        else:
            count = self._count((*key, "atoms"), one_of(1, 2, 2, 2, 3))
            points = [self._value(kind.space, (*key, "atom", place), ()) for place in range(count)]
        if kind.probability or ops.is_probability in self.plan.hints.traits.get(key[0], ()):
            return self._distribution(points, key, kind.space)
        return Atoms(
            [(point, self.parameters((*key, "mass", place), _NONNEGATIVE)) for place, point in enumerate(points)]
        )

    def _shared_support(self, kind: MeasureType, key: Key) -> list[Any]:
        """Mostly the atoms of an earlier measure, where a divergence between two others would be infinite."""
        if not self.plan.has_divergences or self.plan.bounds[key[0]]:
            return []
        variables = self.plan.variables
        if not (earlier := [var for var in variables[: variables.index(key[0])] if var.type is kind]):
            return []
        is_shared = self.parameters((*key, "shared"), one_of(0, 1, 1, 1))
        return [point for point, _ in self(earlier[0]).atoms or ()] if is_shared else []

    def _distribution(self, points: Sequence[Any], key: Key, space: Type | None) -> Measure:
        """A distribution on the points, each taking a share of what is left.

        Null points matter only on a shared space.
        """
        measures = [var for var in self.plan.variables if isinstance(var.type, MeasureType) and var.type.space is space]
        atoms, left = [], ONE
        for place, point in enumerate(points[:-1]):
            atoms.append(
                (point, left * self._share((*key, "mass", place), _SHARE if len(measures) > 1 else _POSITIVE_SHARE))
            )
            left -= atoms[-1][1]
        return Atoms([*atoms, (points[-1], left)])

    def _factor(self, key: Key | None, block: Block) -> Measure:
        var, index = block
        if var not in self.plan.laws:
            count = (
                2 if var is not None and is_family(var) else int(self.parameters((var, "outcomes"), one_of(2, 2, 2, 3)))
            )
            if key is None:
                return Atoms([(point, ONE) for point in range(count)])
            return self._distribution(range(count), (*key, var, self._member(block)), None)
        law = self.plan.laws[var]
        values = self.assign(law.measure.variables)
        self.parameters.reads += [read for other in law.measure.variables for read in self.keys.get(other, ())]
        measure: Measure = evaluate(law.measure, {**values, law.member: fmpq(index)})
        if key is not None and (index == 1 or law.member is not None) and measure.is_probability() is not True:
            raise Undecided("the parameters of a distribution are out of range")
        return measure


def _index(argument: Any) -> Any:
    if type(argument) is Graph:
        span = Over({}).range(argument)
        if compare(span.low, fmpq(WINDOW[-1])) == 1 or span.negative:
            return OTHER
        raise Undecided("an index depends on a variable")
    if (index := whole(argument)) is None:
        raise Undecided("an index is no integer")
    return index if index in WINDOW else OTHER

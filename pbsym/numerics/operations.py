"""`MEANINGS`: what each operator does to values, beyond arithmetic and the connectives."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from flint import fmpq

from pbsym.numerics import expression_graph as graphs
from pbsym.numerics import limits, matrices, measures, quadrature, quantifiers, scalars
from pbsym.numerics.expression_graph import Graph, apply
from pbsym.numerics.measures import Atoms, Measure, Product
from pbsym.numerics.scalars import ONE, PLUS, UNDEFINED, ZERO, Special, whole
from pbsym.numerics.structures import Sample, World
from pbsym.numerics.work import Undecided, Unrefuted, meter
from pbsym.terms import MeasureType, Op, Space, Term, Type, ops, vocabulary

Function = Callable[[Any], Any]
WORLD = "world"


def _domain(term: Term, place: int = -1) -> Type:
    return term.args[place].type.parts[0]  # type: ignore[no-any-return]


def _examples(world: World, kind: Type) -> Sequence[Any]:
    if not (isinstance(kind, MeasureType) and isinstance(kind.space, Space)):
        return quantifiers.some_values(kind, world)
    points = world.points(kind.space)
    return [Atoms([(point, ONE)]) for point in points] + [Atoms([(point, ONE / len(points)) for point in points])]


def _for_all(term: Term, world: World, holds: Function) -> Any:
    return quantifiers.for_every(_domain(term), holds, world, partial(_examples, world))


def _exists(term: Term, world: World, holds: Function) -> Any:
    return graphs.negate_check(lambda: _for_all(term, world, lambda point: graphs.negate_check(partial(holds, point))))


def _indices(low: Any, high: Any) -> range | None:
    if type(low) is Graph or type(high) is Graph:
        raise Undecided("the length of a sum depends on a variable")
    first, last = whole(low), whole(high)
    if first is None or last is None:
        return None
    meter.spend(max(0, last - first))
    return range(first, last + 1)


def _sum(low: Any, high: Any, term: Function) -> Any:
    if high is PLUS and (start := _indices(low, low)):
        return quadrature.series(term, start[0])
    indices = _indices(low, high)
    return UNDEFINED if indices is None else graphs.total(term(fmpq(k)) for k in indices)


def _product(low: Any, high: Any, factor: Function) -> Any:
    if high is PLUS:
        raise Undecided("an infinite product is out of reach")
    indices = _indices(low, high)
    return UNDEFINED if indices is None else reduce(graphs.mul, (factor(fmpq(k)) for k in indices), ONE)


def _derivative(f: Function, point: Any) -> Any:
    if type(point) is Special:
        return UNDEFINED
    x = graphs.variable()
    return graphs.substitute(graphs.derivative(f(x), x), x, point)


def _interval_integral(low: Any, high: Any, f: Function) -> Any:
    if low is UNDEFINED or high is UNDEFINED:
        return UNDEFINED
    if type(low) is Graph and type(high) is not Graph:
        return apply("neg", _interval_integral(high, low, f))
    if type(low) is Graph:
        raise Undecided("both ends of an integral depend on a variable")
    if type(high) is Graph:
        return apply("area", graphs.Area(f, lambda end: _interval_integral(low, end, f)), high)
    if apply("lt", high, low):
        return apply("neg", _interval_integral(high, low, f))

    def inside(x: Graph) -> Any:
        return graphs.choice(graphs.conjunction(apply("lt", low, x), apply("lt", x, high)), f(x), ZERO)

    return measures.Lebesgue().integral(inside)


def _limit(f: Function, point: Any) -> Any:
    x = graphs.variable()
    return limits.limit(f(x), x, point)


def _sequence_limit(f: Function) -> Any:
    """The limit of a sequence, as that of the same formula on the reals, where that has one."""
    if (value := _limit(f, PLUS)) is UNDEFINED:
        raise Undecided("a limit in it could not be found")
    return value


def _supremum(term: Term, world: World, inside: Function, f: Function) -> Any:
    return quantifiers.supremum(_domain(term), inside, f, world)


def _infimum(term: Term, world: World, inside: Function, f: Function) -> Any:
    return apply("neg", _supremum(term, world, inside, lambda x: apply("neg", f(x))))


def _count(n: Any) -> range:
    if (indices := _indices(ONE, n)) is None or n < 0:
        raise Undecided("a count in it is no natural number")
    return indices


def _dirac(point: Any) -> Measure:
    if type(point) is Special:
        raise Undecided("it puts a unit mass at no real number")
    return Atoms([(point, ONE)])


def _bounded(term: Term, world: World, f: Function) -> Any:
    if isinstance(_domain(term), Space):
        return _for_all(term, world, lambda point: apply("finite", f(point)))
    return _for_all(term, world, lambda point: apply("le", apply("abs", f(point)), fmpq(10**9))) or _open("bounded")


def _essentially_bounded(measure: Measure, f: Function) -> Any:
    if measure.atoms is not None:
        return measure.almost_everywhere(lambda point: apply("finite", f(point)))
    return measure.almost_everywhere(lambda point: apply("le", apply("abs", f(point)), fmpq(10**9))) or _open("bounded")


def _open(question: str) -> Any:
    raise Undecided(f"cannot tell whether a function in it is {question}")


def _with_probability(measure: Measure, least: Any, holds: Function) -> Any:
    """Whether the event has that probability. Here all events are measurable; an unrefuted one gives `Unrefuted`."""
    unsure = False

    def chance(point: Any) -> Any:
        nonlocal unsure
        try:
            return graphs.choice(holds(point), ONE, ZERO)
        except Unrefuted:
            unsure = True
            return ONE

    truth = apply("le", least, measure.integral(chance))
    if unsure and truth is not False:
        raise Unrefuted("the event could only be sampled")
    return truth


def _log_base(base: Any, value: Any) -> Any:
    """The logarithm to a base, exact where it is a whole number."""
    ratio = graphs.div(apply("log", value), apply("log", base))
    if type(base) is type(value) is fmpq and type(ratio) not in (fmpq, Special):
        if (guess := ratio.unique_fmpz()) is not None and scalars.power(base, fmpq(guess)) == value:
            return fmpq(guess)
    return ratio


def _plain(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda _term, _world, *args: function(*args)


_BY_VALUE: dict[Op, Callable[..., Any]] = {
    ops.pair: lambda a, b: (a, b), ops.first: lambda pair: pair[0], ops.second: lambda pair: pair[1],
    ops.summation: _sum, ops.product: _product, ops.derivative: _derivative, ops.limit: _limit,
    ops.sequence_limit: _sequence_limit,
    ops.integral: lambda measure, f: measure.integral(f),
    ops.almost_everywhere: lambda measure, holds: measure.almost_everywhere(holds),
    ops.measurable: lambda _: True,  # finite spaces, and the explicit functions of `search`
    ops.is_probability: lambda measure: measure.is_probability(),
    ops.absolutely_continuous: measures.absolutely_continuous, ops.density: measures.density,
    ops.with_density: measures.with_density, ops.law: measures.law, ops.vector_law: measures.law, ops.dirac: _dirac,
    ops.joint: measures.joint, ops.conditional: measures.conditional, ops.sequence: lambda _, items: items,
    ops.pushforward: lambda _, measure, f: measures.law(measure, f),
    vocabulary.prefix: lambda items, n: Sample([items(fmpq(k)) for k in _count(n)]),
    ops.product_measure: lambda a, b: Product([a, b], tuple),
    ops.iid: lambda measure, n: Product([measure] * len(_count(n)), Sample),
    ops.independent: lambda measure, f, g: measures.independent(measure, [f, g]),
    ops.independent_family: lambda measure, n, f: measures.independent(measure, [f(fmpq(k)) for k in _count(n)]),
    ops.matrix_add: matrices.add, ops.matrix_mul: matrices.mul, ops.scale: matrices.scale, ops.entry: matrices.entry,
    ops.transpose: matrices.transpose, ops.inverse: matrices.inverse, ops.trace: matrices.trace, ops.det: matrices.det,
    ops.rows: lambda a: fmpq(len(a.rows)),
    ops.tabulate: lambda a, f: matrices.tabulate(len(a.rows), len(a.rows[0]), lambda i, j: f(ONE + i)(ONE + j)),
    # Definitions whose bodies quantify over infinitely many things, or lose exactness.
    vocabulary.convex: quantifiers.convex, vocabulary.essentially_bounded: _essentially_bounded,
    vocabulary.with_probability: _with_probability, vocabulary.log_base: _log_base,
    vocabulary.interval_integral: _interval_integral,
    vocabulary.positive_definite: partial(matrices.definite, strictly=True),
    vocabulary.positive_semidefinite: partial(matrices.definite, strictly=False),
}  # fmt: skip
MEANINGS: dict[Op, Callable[..., Any]] = {
    **{op: _plain(function) for op, function in _BY_VALUE.items()},
    ops.forall: _for_all, ops.exists: _exists, ops.supremum: _supremum, ops.infimum: _infimum,
    vocabulary.bounded: _bounded,
}  # fmt: skip

"""Statements about every value of a type. Points can refute one; it is true only if all values were covered."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial, reduce
from itertools import product
from typing import Any

from flint import fmpq

from pbsym.numerics import expression_graph as graphs
from pbsym.numerics import extrema, intervals, matrices
from pbsym.numerics.expression_graph import Graph, apply
from pbsym.numerics.intervals import LINE, Interval
from pbsym.numerics.piecewise import Over, pieces
from pbsym.numerics.scalars import HALF, MINUS, ONE, PLUS, UNDEFINED, ZERO
from pbsym.numerics.structures import WINDOW, World
from pbsym.numerics.work import Undecided, Unrefuted
from pbsym.terms import EXT, INT, NAT, PROP, REAL, Function, MatrixType, Pair, Space, Type

Predicate = Callable[[Any], Any]
_REALS = [fmpq(*pair) for pair in ((0, 1), (1, 1), (-1, 1), (1, 2), (2, 1), (-3, 1), (1, 100), (99, 100), (100, 1))]
_TELLING = (fmpq(3), fmpq(-5, 2))
_REACHES = (WINDOW[-1], 16, 128)


def for_every(kind: Type, holds: Predicate, world: World, examples: Callable[[Type], Sequence[Any]]) -> Any:
    if kind is NAT or kind is INT:
        return all_integers(holds, kind is NAT)
    if kind is REAL:
        return all_reals(holds)
    if kind is EXT:
        return graphs.every([partial(all_reals, holds), *(partial(holds, end) for end in (PLUS, MINUS, UNDEFINED))])
    if isinstance(kind, Pair):
        first, second = kind.first, kind.second
        return for_every(first, lambda a: for_every(second, lambda b: holds((a, b)), world, examples), world, examples)
    if isinstance(kind, Space):
        return world.everywhere(kind, holds)
    if kind is PROP:
        return graphs.every(partial(holds, point) for point in finite_points(kind, world))
    return _at_examples(holds, examples(kind))


def finite_points(kind: Type, world: World) -> Sequence[Any]:
    if isinstance(kind, Space):
        return world.points(kind)
    if isinstance(kind, Pair):
        return list(product(finite_points(kind.first, world), finite_points(kind.second, world)))
    if kind is PROP:
        return [False, True]
    raise Undecided(f"no search can try every {kind}")


def some_values(kind: Type, world: World) -> Sequence[Any]:
    """A few matrices or functions, to refute a statement about all of them."""
    if isinstance(kind, MatrixType):
        height, width = world.size(kind.rows), world.size(kind.columns)
        fills = (lambda i, j: 0, lambda i, j: i == j, lambda i, j: 1, lambda i, j: (i + 2 * j + 1) * (-1) ** (i + j))
        return [matrices.tabulate(height, width, lambda i, j, f=f: fmpq(int(f(i, j)))) for f in fills]  # type: ignore[misc]
    if isinstance(kind, Function) and isinstance(kind.domain, Space) and kind.range in (REAL, EXT):
        return [lambda point, c=c: fmpq(c * point) for c in (0, 1, -3)]
    return []


def _at_examples(holds: Predicate, points: Iterable[Any]) -> bool:
    points = list(points)
    if graphs.every(partial(holds, point) for point in points) is False:
        return False
    raise (Unrefuted if points else Undecided)("a statement about infinitely many values could only be sampled")


def all_reals(holds: Predicate) -> Any:
    with suppress(Undecided):  # a point that fails costs far less than a proof that does
        if any(holds(point) is False for point in _TELLING):
            return False
    x = graphs.variable()
    try:
        return extrema.throughout(holds(x), x, LINE)
    except Undecided:
        return _at_examples(holds, _REALS)


def _beyond(reach: int, natural: bool) -> Iterable[Graph]:
    yield graphs.variable(Interval(fmpq(reach + 1), PLUS, False, True), integer=True)
    if not natural:
        yield graphs.variable(Interval(MINUS, -ONE, True, False), integer=True)


def _holds_beyond(holds: Predicate, reach: int, natural: bool) -> bool:
    try:
        return all(extrema.throughout(holds(k), k, k.span) is True for k in _beyond(reach, natural))
    except Undecided:
        return False


def all_integers(holds: Predicate, natural: bool) -> Any:
    truth, done = True, 0
    for reach in _REACHES:
        truth = graphs.conjunction(truth, graphs.every(partial(holds, fmpq(k)) for k in range(done, reach + 1)))
        if truth is False or _holds_beyond(holds, reach, natural):
            return truth
        done = reach + 1
    return _at_examples(holds, map(fmpq, [10**6] if natural else [-1, -2, -7, 10**6]))


def supremum(kind: Type, inside: Predicate, f: Predicate, world: World) -> Any:
    if kind is REAL:
        x = graphs.variable()
        return extrema.supremum(graphs.choice(inside(x), f(x), MINUS), x, LINE)
    if kind is NAT or kind is INT:
        outside = partial(_holds_beyond, lambda k: graphs.negation(inside(k)), natural=kind is NAT)
        if (reach := next(filter(outside, _REACHES), None)) is None:
            raise Undecided("a supremum over infinitely many integers is out of reach")
        points: Sequence[Any] = list(map(fmpq, range(reach + 1)))
    else:
        points = finite_points(kind, world)
    values = [f(point) for point in points if inside(point)]
    return reduce(partial(apply, "max"), values) if values else MINUS


def convex(inside: Predicate, f: Predicate) -> bool:
    """Whether the function is convex: true by the second derivative on an interval, false by a chord."""
    x = graphs.variable()
    try:
        members = [(span, bool(truth)) for span, truth in pieces(inside(x), x, LINE)]
        places = [place for place, (_, truth) in enumerate(members) if truth]
        if not places:
            return True
        if places[-1] - places[0] + 1 == len(places):
            interval = intervals.union(members[places[0]][0], members[places[-1]][0])
            if _curves_upward(Over({x: interval}).settled(f(x)), x, interval):
                return True
    except Undecided:
        pass
    points = [point for point in _REALS if inside(point)]

    def under_chord(ends: tuple[Any, Any]) -> Any:
        middle = HALF * sum(ends)
        return inside(middle) and apply("le", f(middle), graphs.mul(HALF, graphs.add(*map(f, ends))))

    return _at_examples(under_chord, product(points, repeat=2))


def _curves_upward(value: Any, x: Graph, interval: Interval) -> bool:
    if type(value) is Graph and value.name == "abs" and value.args[0] is x:
        return True
    if type(value) is Graph and value.name == "max":
        return all(_curves_upward(part, x, interval) for part in value.args)
    curvature = graphs.derivative(graphs.derivative(value, x), x)
    return extrema.throughout(apply("le", ZERO, curvature), x, interval) is True

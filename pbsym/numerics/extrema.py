"""Suprema of graphs, and conditions that hold throughout an interval, by bisection with a test for monotony."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from flint import arb, fmpq

from pbsym.numerics import expression_graph as graphs
from pbsym.numerics import intervals, limits, scalars
from pbsym.numerics.expression_graph import Graph
from pbsym.numerics.graph_cache import by_shape
from pbsym.numerics.intervals import Interval
from pbsym.numerics.piecewise import Over, pieces
from pbsym.numerics.scalars import MINUS, PLUS, UNDEFINED, ZERO, Scalar, Special, compare, sign
from pbsym.numerics.tails import Approach
from pbsym.numerics.work import Undecided

_MOST_CELLS = 150
_TOLERANCE = fmpq(1, 10**9)


@by_shape
def supremum(value: Any, var: Graph, span: Interval) -> Scalar:
    if type(value) is Graph and value.variables != {var}:
        raise Undecided("a supremum in it depends on another variable")
    result = MINUS
    for piece, part in pieces(value, var, span):
        result = scalars.maximum(result, _supremum(part, var, piece) if type(part) is Graph else part)
    return result


def _supremum(value: Graph, var: Graph, span: Interval) -> Scalar:
    slope = _slope(value, var)
    reached: Scalar = MINUS
    cells: list[tuple[Scalar, Interval]] = [(PLUS, span)]
    for _ in range(_MOST_CELLS):
        top, cell = cells.pop(max(range(len(cells)), key=lambda place: _order(cells[place][0])))
        if type(top) is type(reached) is fmpq and top - reached <= _TOLERANCE * abs(reached):
            return Interval(reached, max(top, reached)).number()
        middle = cell.inner_point()
        at_middle = graphs.substitute(value, var, middle)
        if at_middle is UNDEFINED:
            return UNDEFINED
        reached = scalars.maximum(reached, at_middle if type(at_middle) is Special else intervals.of(at_middle).low)
        for half in (Interval(cell.low, middle, cell.low_open), Interval(middle, cell.high, False, cell.high_open)):
            low, high = _peak(value, slope, var, half)
            reached = scalars.maximum(reached, low)
            cells.append((high, half))
        if reached is PLUS and all(_is_finite(value, var, cell) for _, cell in cells):
            return PLUS
    top = max((high for high, _ in cells), key=_order)
    return Interval(reached, scalars.maximum(top, reached)).number()


def _order(value: Scalar) -> tuple[int, Any]:
    return (sign(value), 0) if type(value) is Special else (0, value)


def _slope(value: Any, var: Graph) -> Any:
    try:
        return graphs.derivative(value, var)
    except Undecided:
        return UNDEFINED


def _is_finite(value: Any, var: Graph, span: Interval) -> bool:
    return any(True for _ in _ranges(value, var, span))


def _ranges(value: Any, var: Graph, span: Interval) -> Iterator[Interval]:
    """Enclosures of the values on the interval, the cheapest first."""
    methods: list[Any] = [Over({var: span})]
    if span.high is PLUS and span.low is not MINUS and span.low >= 2:
        methods.append(Approach(var, PLUS, -1, span.low))
    elif span.low is MINUS and span.high is not PLUS and span.high <= -2:
        methods.append(Approach(var, MINUS, 1, -span.high))
    elif span.bounded and 0 < span.high - span.low <= scalars.HALF and (span.low_open or span.high_open):
        end, side = (span.low, 1) if span.low_open else (span.high, -1)
        methods.append(Approach(var, end, side, 1 / (span.high - span.low)))
    for method in methods:
        try:
            yield method.range(value)
        except Undecided:
            continue


def _peak(value: Any, slope: Any, var: Graph, span: Interval) -> tuple[Scalar, Scalar]:
    """Exact numbers between which the supremum lies."""
    if type(value) is not Graph:
        return (value, value) if value is PLUS else intervals.of(value)[:2]
    if value.name == "ite" and value.args[2] is MINUS:  # a supremum's condition
        inside = Over({var: span}).settled(value.args[0])
        if inside is False:
            return MINUS, MINUS
        low, high = _peak(value.args[1], _slope(value.args[1], var), var, span)
        return low if inside is True else MINUS, high
    high = PLUS
    for slopes in _ranges(slope, var, span):
        if sign(slopes.low) >= 0 or sign(slopes.high) <= 0:
            (end, is_open), side = (span.ends[1], -1) if sign(slopes.low) >= 0 else (span.ends[0], 1)
            try:
                peak = limits.one_sided(value, var, end, side) if is_open else graphs.substitute(value, var, end)
                return (peak, peak) if peak is PLUS else intervals.of(peak)[:2]
            except Undecided:
                break
        if span.bounded and slopes.bounded:
            middle = graphs.substitute(value, var, span.inner_point())
            if type(middle) in (fmpq, arb):
                high = intervals.of(middle).high + intervals.absolute(slopes).high * (span.high - span.low) / 2
    for values in _ranges(value, var, span):
        high = scalars.minimum(high, values.high)
    return MINUS, high


def throughout(truth: Any, var: Graph, span: Interval, almost: bool = False) -> Any:
    """Whether a condition holds on all of the interval, or on all but finitely many points."""
    parts = (part for part in pieces(truth, var, span) if not (almost and part[0].is_point))
    return graphs.every(partial(_throughout, part, var, piece) for piece, part in parts)


@by_shape
def _throughout(truth: Any, var: Graph, span: Interval) -> Any:
    if not graphs.depends(truth, var):
        return truth
    if truth.name == "and":
        return graphs.every(partial(_throughout, part, var, span) for part in truth.args)
    if truth.name in ("le", "lt") and truth.variables == {var} and Special not in map(type, truth.args):
        gap = graphs.sub(*truth.args)
        slope, cells = _slope(gap, var), [span]
        for _ in range(_MOST_CELLS // 4):
            cell = cells.pop()
            low, high = _peak(gap, slope, var, cell)
            if sign(low) > 0:
                return False
            if compare(high, ZERO) not in ((-1,) if truth.name == "lt" else (-1, 0)):
                middle = cell.inner_point()
                cells += [Interval(cell.low, middle, cell.low_open), Interval(middle, cell.high, False, cell.high_open)]
            if not cells:
                return True
    raise Undecided("a condition could not be decided for every real number")

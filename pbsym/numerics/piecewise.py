"""A graph over a whole interval: its range there, and the pieces on which it has no branches."""

from collections.abc import Iterator, Mapping
from typing import Any

from flint import fmpq

from pbsym.numerics import expression_graph as graphs
from pbsym.numerics import intervals
from pbsym.numerics.expression_graph import RELATIONS, Graph
from pbsym.numerics.intervals import LINE, Interval
from pbsym.numerics.scalars import ONE, ZERO, Special, compare, is_zero, sign
from pbsym.numerics.work import Undecided

_CORNERS = RELATIONS | {"abs", "min", "max"}
_MOST_CUTS = 8


class Over:
    """Evaluation with each variable anywhere in its interval: the one given here, else its own, else the line."""

    def __init__(self, box: Mapping[Graph, Interval]) -> None:
        self._ranges: dict[Graph, Any] = dict(box)
        self._settled: dict[Graph, Any] = {}

    def range(self, value: Any) -> Interval:
        """An interval that holds the values. Raises `Undecided` unless they are finite throughout."""
        if type(value) is not Graph:
            return intervals.of(value)
        if value not in self._ranges:
            self._ranges[value] = self._range(value)
        return self._ranges[value]  # type: ignore[no-any-return]

    def _range(self, value: Graph) -> Interval:
        if value.name == "variable":
            return value.span or LINE
        if value.name == "ite":
            truth = self.settled(value.args[0])
            if type(truth) is bool:
                return self.range(value.args[1 if truth else 2])
            return intervals.union(self.range(value.args[1]), self.range(value.args[2]))
        if value.name == "factorial" and value.args[0].integer and sign(self.range(value.args[0]).low) >= 0:
            return Interval(ONE, Special.PLUS, False, True)
        if value.name not in intervals.OPERATIONS:
            raise Undecided(f"{value.name} cannot be bounded over a range")
        if value.name == "mul" and value.args[0] is value.args[1]:
            return intervals.power(self.range(value.args[0]), intervals.of(fmpq(2)))
        return intervals.OPERATIONS[value.name](*map(self.range, value.args))

    def settled(self, value: Any) -> Any:
        """The same function, less every branch that is the same throughout."""
        if type(value) is not Graph or value.name == "variable":
            return value
        if value not in self._settled:
            self._settled[value] = self._settle(value)
        return self._settled[value]

    def _settle(self, value: Graph) -> Any:
        name = value.name
        if name in ("ite", "and") and type(truth := self.settled(value.args[0])) is bool:
            return self.settled(value.args[1]) if truth else name == "ite" and self.settled(value.args[2])
        args = [self.settled(arg) for arg in value.args]
        if Graph in map(type, args):
            if name in RELATIONS and (known := self._relation(name, *args)) is not None:
                return known
            if name == "log" and (exponent := self._exponent(args[0])) is not None:
                return exponent
            if name == "mul" and any(map(is_zero, args)) and self._relation("lt", args[is_zero(args[0])], Special.PLUS):
                return ZERO
            if name == "finite" and self._relation("lt", args[0], Special.PLUS):
                return True
            if name in ("abs", "min", "max"):
                a, b = (args[0], graphs.apply("neg", args[0])) if name == "abs" else args
                for low, high in ((a, b), (b, a)):
                    if self._relation("le", *((low, high) if name != "abs" else (low, ZERO))):
                        return low if name == "min" else high
        unchanged = all(new is old for new, old in zip(args, value.args, strict=True))
        return value if unchanged else graphs.apply(name, *args)

    def _exponent(self, value: Any) -> Any:
        """The logarithm of a product of exponentials and positive constants, which balls would enclose badly."""
        if type(value) is not Graph:
            return graphs.apply("log", value) if type(value) is not Special and value > 0 else None
        if value.name == "exp" and self._relation("lt", value.args[0], Special.PLUS):
            return value.args[0]
        if value.name in ("mul", "div"):
            left, right = map(self._exponent, value.args)
            if left is not None and right is not None:
                return graphs.apply("add" if value.name == "mul" else "sub", left, right)
        return None

    def _relation(self, name: str, *sides: Any) -> bool | None:
        try:
            return intervals.relation(name, *(side if type(side) is Special else self.range(side) for side in sides))
        except Undecided:
            return None


def pieces(value: Any, var: Graph, span: Interval, cuts: int = _MOST_CUTS) -> Iterator[tuple[Interval, Any]]:
    """Cut the interval, from left to right, into points and open intervals, each with the function settled there.

    The cuts are only hints: a branch that they miss stays in the function.
    """
    if span.is_point:
        yield span, graphs.substitute(value, var, span.low)
        return
    if not span.low_open:
        yield from pieces(value, var, Interval(span.low, span.low))
    inside = Interval(span.low, span.high, True, True)
    rest = Over({var: inside}).settled(value)
    cut = next((point for point in _corners(rest, var) if inside.holds(point)), None) if cuts else None
    if cut is None:
        yield inside, rest
    else:
        yield from pieces(rest, var, Interval(span.low, cut, True, False), cuts - 1)
        yield from pieces(rest, var, Interval(cut, span.high, True, True), cuts - 1)
    if not span.high_open:
        yield from pieces(value, var, Interval(span.high, span.high))


def _corners(value: Any, var: Graph) -> Iterator[Any]:
    """The roots of the conditions that are linear or quadratic; around an irrational one, two near fractions."""
    for part in graphs.parts(value, var):
        if part.name in _CORNERS and len(part.variables) == 1 and Special not in map(type, part.args):
            gap = part.args[0] if part.name == "abs" else graphs.sub(*part.args)
            try:
                found = [
                    intervals.of(root) for root in parabola_roots(*(graphs.substitute(gap, var, x) for x in _PROBES))
                ]
            except Undecided:
                continue
            for root in found:
                yield from (root.low, root.high)


_PROBES = [fmpq(1), fmpq(2), fmpq(3), fmpq(4)]


def parabola_roots(*values: Any) -> list[Any]:
    """The real roots of the polynomial of degree at most 2 that has these values at 1, 2, 3 and 4, if one has."""
    if Special in map(type, values):
        return []
    one, two, three, four = values
    a = (one - 2 * two + three) / 2
    b = two - one - 3 * a
    c = one - a - b
    if _apart(16 * a + 4 * b + c, four):
        return []
    if not _apart(a, ZERO):
        return [-c / b] if _apart(b, ZERO) else []
    square = b * b - 4 * a * c
    if sign(square) < 0:
        return []
    root = graphs.apply("sqrt", square)
    return [(-b + root) / (2 * a), (-b - root) / (2 * a)]


def _apart(a: Any, b: Any) -> bool:
    try:
        return compare(a, b) != 0
    except Undecided:
        return False

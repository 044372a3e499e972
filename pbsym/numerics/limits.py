"""Limits of graphs: by Laurent series where the function has one, else by its rate of growth."""

from typing import Any, NamedTuple

from flint import fmpq

from pbsym.numerics import expression_graph as graphs
from pbsym.numerics import functions, scalars
from pbsym.numerics.expression_graph import Graph
from pbsym.numerics.intervals import Interval
from pbsym.numerics.piecewise import Over
from pbsym.numerics.scalars import MINUS, ONE, PLUS, UNDEFINED, ZERO, Scalar, Special, is_zero, sign
from pbsym.numerics.tails import Approach
from pbsym.numerics.work import Undecided, meter

_TERMS = 6
_WITHOUT_SERIES = {"ite", "and", "not", "min", "max", "finite", "is_integer", "binomial", "area", *graphs.RELATIONS}
_FAR = fmpq(2) ** 128


class _Series(NamedTuple):
    """h^order·(terms[0] + terms[1] h + ... + O(h^len(terms))), as h falls to 0."""

    order: int
    terms: list[Scalar]

    def __getitem__(self, degree: Any) -> Scalar:
        return self.terms[degree - self.order] if degree >= self.order else ZERO

    @property
    def reach(self) -> int:
        return self.order + len(self.terms)


def limit(value: Any, var: Graph, point: Scalar) -> Scalar:
    if point is UNDEFINED:
        return UNDEFINED
    if type(point) is Special:
        return one_sided(value, var, point, -sign(point))
    right, left = (one_sided(value, var, point, side) for side in (1, -1))
    return right if functions.OPERATIONS["eq"](left, right) else UNDEFINED


def one_sided(value: Any, var: Graph, point: Scalar, side: int) -> Scalar:
    if type(point) is Graph or type(value) is Graph and value.variables != {var}:
        raise Undecided("a limit in it depends on another variable")
    h = graphs.variable()
    x = graphs.div(fmpq(-side), h) if type(point) is Special else graphs.add(point, graphs.mul(fmpq(side), h))
    near = Over({h: Interval(ZERO, 1 / _FAR, True, True)}).settled(graphs.substitute(value, var, x))
    if type(near) is not Graph:
        return near
    try:
        series = _expand(near, h)
        if series.reach <= 0:
            raise Undecided("too many terms cancel in a limit")
        return series[0] if series.order >= 0 else _infinite(series.terms[0])
    except Undecided:
        try:
            return Approach(h, ZERO, 1, _FAR).limit(near)
        except Undecided:
            return _by_parts(near, h)


def _by_parts(value: Graph, h: Graph) -> Scalar:
    """From the limits of the arguments, where that is no indeterminate form."""
    name = value.name
    if name not in ("add", "sub", "neg", "mul", "div", "exp", "log", "sqrt", "power", "min", "max", "abs"):
        raise Undecided("a limit in it could not be found")
    Approach(h, ZERO, 1, _FAR).range(value)  # so it is defined on the way
    args = [one_sided(arg, h, ZERO, 1) if type(arg) is Graph else arg for arg in value.args]
    if (
        name == "exp"
        and args[0] is MINUS
        or name == "div"
        and args[1] in (PLUS, MINUS)
        and type(args[0]) is not Special
    ):
        return ZERO
    if name == "power" and args[0] is PLUS and type(value.args[1]) is fmpq and args[1]:
        return PLUS if args[1] > 0 else ZERO
    if name == "log" and is_zero(args[0]):
        return MINUS
    result = functions.OPERATIONS[name](*args)
    if result is UNDEFINED or name == "power" and is_zero(args[0]) and type(value.args[1]) is Graph:
        raise Undecided("a limit in it could not be found")
    return result


def _infinite(leading: Scalar) -> Scalar:
    return PLUS if sign(leading) > 0 else MINUS


def _series(order: int, terms: list[Scalar]) -> _Series:
    if Special in map(type, terms):
        raise Undecided("a function in a limit has no series there")
    while terms and (is_zero(terms[0]) or terms[0] == 0):
        order, terms = order + 1, terms[1:]
    return _Series(order, terms)


def _constant(value: Scalar) -> _Series:
    return _series(0, [value] + [ZERO] * (2 * _TERMS))


def _add(a: _Series, b: _Series) -> _Series:
    order = min(a.order, b.order)
    return _series(order, [scalars.add(a[k], b[k]) for k in range(order, min(a.reach, b.reach))])


def _mul(a: _Series, b: _Series) -> _Series:
    size = min(len(a.terms), len(b.terms))
    meter.spend(size * size)
    terms = [graphs.total(scalars.mul(a.terms[j], b.terms[k - j]) for j in range(k + 1)) for k in range(size)]
    return _series(a.order + b.order, terms)


def _compose(name: str, a: _Series, *rest: Scalar) -> _Series:
    """The series of a function of a series, by Taylor's formula at the constant term."""
    if a.order < 0 or a.reach <= 0:
        raise Undecided("a function in a limit has no series there")
    x = graphs.variable()
    function, step = graphs.apply(name, x, *rest), _series(1, [a[k] for k in range(1, a.reach)])
    result, factor = _series(_TERMS, []), _constant(ONE)
    for k in range(_TERMS):
        result = _add(result, _mul(_constant(graphs.substitute(function, x, a[0])), factor))
        function, factor = graphs.slope_formula(function, x), _mul(factor, _mul(step, _constant(fmpq(1, k + 1))))
    return result


def _power(a: _Series, exponent: Scalar) -> _Series:
    if not a.terms or (a.order * exponent).q != 1 or not sign(a.terms[0]):
        raise Undecided("a function in a limit has no series there")
    unit = _compose("power", _Series(0, a.terms), exponent)
    return _Series(int((a.order * exponent).p) + unit.order, unit.terms)


def _expand(value: Graph, h: Graph) -> _Series:
    found = {h: _Series(1, [ONE] + [ZERO] * _TERMS)}
    for part in graphs.parts(value, h):
        if part is not h:
            if part.name in _WITHOUT_SERIES:
                raise Undecided("a function in a limit has no series there")
            args = [found[arg] if type(arg) is Graph else _constant(arg) for arg in part.args]
            found[part] = _operation(part, args[0], args[-1])
    return found[value]


def _operation(part: Graph, a: _Series, b: _Series) -> _Series:
    match part.name:
        case "add":
            return _add(a, b)
        case "neg":
            return _mul(_constant(-ONE), a)
        case "sub":
            return _add(a, _mul(_constant(-ONE), b))
        case "mul":
            return _mul(a, b)
        case "div":
            return _mul(a, _power(b, -ONE))
        case "sqrt":
            return _power(a, scalars.HALF)
        case "power" if type(part.args[1]) is fmpq:
            return _power(a, part.args[1])
        case "power":
            return _compose("exp", _mul(b, _compose("log", a)))
        case "slope":
            return b
    return _compose(part.name, a)

"""`Graph`: a function of real variables as a small expression graph.

Evaluating a term at a `variable` in place of a number leaves a graph of scalar operations, with every sum, matrix and
finite expectation written out. Derivatives, limits, extrema and integrals are all taken of graphs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from flint import arb, fmpq

from pbsym.numerics.compiler import Code, Domain
from pbsym.numerics.functions import FUNCTIONS, OPERATIONS, x, y
from pbsym.numerics.scalars import ONE, TWO, UNDEFINED, ZERO, Special, is_zero, whole
from pbsym.numerics.work import Undecided, Unrefuted, meter
from pbsym.terms import Const, Num, ops

RELATIONS = frozenset({"le", "lt", "eq"})


class Graph:
    """An operation on numbers, truths and graphs, of which at least one is a graph; or a variable."""

    __slots__ = ("args", "integer", "name", "serial", "span", "variables")

    def __init__(self, name: str, args: tuple[Any, ...]) -> None:
        meter.spend(2)
        self.name, self.args, self.serial = name, args, meter.spent
        self.span: Any = None  # a variable may be known to stay within one
        self.integer = name in ("add", "sub", "mul", "neg") and all(map(_is_integer, args))
        self.variables: frozenset[Graph] = frozenset().union(*(arg.variables for arg in args if type(arg) is Graph))

    def __bool__(self) -> bool:
        raise Undecided("a condition in it depends on a variable of integration")


def _is_integer(value: Any) -> bool:
    return value.integer if type(value) is Graph else type(value) is type(ZERO) and bool(value.q == 1)


def variable(span: Any = None, integer: bool = False) -> Graph:
    made = Graph("variable", ())
    made.variables, made.span, made.integer = frozenset([made]), span, integer
    return made


def depends(value: Any, on: Graph) -> bool:
    return type(value) is Graph and on in value.variables


def apply(name: str, *args: Any) -> Any:
    """One operation, done now if its arguments are known."""
    if name in _LOGIC:
        return _LOGIC[name](*args)
    if Graph not in map(type, args):
        return OPERATIONS[name](*args)
    if name == "is_integer" and args[0].integer:
        return True
    if name in ("add", "sub") and is_zero(args[1]) or name in ("mul", "div") and args[1] is ONE:
        return args[0]
    if name == "add" and is_zero(args[0]) or name == "mul" and args[0] is ONE:
        return args[1]
    return Graph(name, args)


def _binary(name: str) -> Callable[[Any, Any], Any]:
    operation = OPERATIONS[name]
    return lambda a, b: apply(name, a, b) if type(a) is Graph or type(b) is Graph else operation(a, b)


add, sub, mul, div, power = map(_binary, ("add", "sub", "mul", "div", "power"))


def total(values: Iterable[Any]) -> Any:
    result = ZERO
    for value in values:
        result = add(result, value)
    return result


def negation(truth: Any) -> Any:
    if type(truth) is not Graph:
        return not truth
    return truth.args[0] if truth.name == "not" else Graph("not", (truth,))


def conjunction(a: Any, b: Any) -> Any:
    return False if a is False or b is False else b if a is True else a if b is True else Graph("and", (a, b))


def choice(condition: Any, then: Any, otherwise: Any) -> Any:
    if type(condition) is not Graph:
        return then if condition else otherwise
    if not all(type(branch) in (Graph, Special, arb, type(ZERO), bool) for branch in (then, otherwise)):
        raise Undecided("a choice between objects depends on a variable of integration")
    return Graph("ite", (condition, then, otherwise))


def _slope(value: Any, formula: Any) -> Any:
    """The rules of differentiation give the derivative wherever they give a number; elsewhere it may still exist."""
    if type(value) is Graph or type(formula) is Graph:
        return UNDEFINED if type(value) is Special else Graph("slope", (value, formula))
    if type(value) is Special:
        return UNDEFINED
    if type(formula) is Special:
        raise Undecided("a function in it may not be differentiable at that point")
    return formula


_LOGIC: dict[str, Callable[..., Any]] = {"not": negation, "and": conjunction, "ite": choice, "slope": _slope}


def every(checks: Iterable[Callable[[], Any]]) -> Any:
    """Three-valued conjunction: one false part decides it, whatever could not be decided before."""
    truth, doubt = True, None
    for check in checks:
        try:
            part = check()
        except Undecided as error:
            doubt = error if doubt is None or isinstance(doubt, Unrefuted) else doubt
            continue
        if part is False:
            return False
        truth = conjunction(truth, part)
    if doubt is not None:
        raise doubt
    return truth


def negate_check(check: Callable[[], Any]) -> Any:
    try:
        return negation(check())
    except Unrefuted as error:
        raise Undecided(str(error)) from None


def substitute(value: Any, var: Graph, image: Any) -> Any:
    """The graph with a number or another graph for the variable. Only the branches taken are evaluated."""
    done: dict[Graph, Any] = {var: image}

    def visit(part: Any) -> Any:
        if not depends(part, var):
            return part
        if part not in done:
            meter.spend(2)
            if part.name == "ite" and type(condition := visit(part.args[0])) is bool:
                done[part] = visit(part.args[1 if condition else 2])
            elif part.name == "and":
                done[part] = every([lambda: visit(part.args[0]), lambda: visit(part.args[1])])
            elif part.name == "not":
                done[part] = negate_check(lambda: visit(part.args[0]))
            else:
                done[part] = apply(part.name, *map(visit, part.args))
        return done[part]

    return visit(value)


def parts(value: Any, var: Graph) -> Iterator[Graph]:
    """The operations that depend on the variable, each once, arguments first."""
    seen: set[Graph] = set()

    def visit(part: Any) -> Iterator[Graph]:
        if depends(part, var) and part not in seen:
            seen.add(part)
            for arg in part.args:
                yield from visit(arg)
            yield part

    return visit(value)


def derivative(value: Any, var: Graph) -> Any:
    return _slope(value, slope_formula(value, var))


def slope_formula(value: Any, var: Graph) -> Any:
    """The derivative by the formal rules: undefined at every corner and jump, and where a domain ends."""
    slopes: dict[Graph, Any] = {var: ONE}
    for part in parts(value, var):
        if part is not var:
            given = [slopes[arg] if depends(arg, var) else None for arg in part.args]
            slopes[part] = _rule(part, given)
    return slopes[value] if depends(value, var) else ZERO


def _rule(part: Graph, slopes: list[Any]) -> Any:
    """The derivative of one operation from its arguments' (None if constant).

    A condition's is 0, or undefined at its edge.
    """
    name, args = part.name, part.args
    filled = [ZERO if slope is None else slope for slope in slopes]
    if name in ("add", "sub", "neg"):
        return apply(name, *filled)
    if name in ("and", "not"):
        return total(filled)
    if name == "slope":
        return add(filled[1], mul(ZERO, filled[0]))
    if name == "ite":
        return add(choice(args[0], filled[1], filled[2]), filled[0])
    if name in RELATIONS or name in ("min", "max"):
        gap = ONE if Special in map(type, args) else sub(*args)
        edge = mul(ZERO, div(sub(*filled), gap))
        if name in RELATIONS:
            return edge
        return add(edge, choice(apply("lt", *args), *(filled if name == "min" else reversed(filled))))
    return total(mul(_partial(part, place), slope) for place, slope in enumerate(slopes) if slope is not None)


class Area:
    """The integral of a function from a fixed point, as an operation on the upper end."""

    def __init__(self, integrand: Callable[[Any], Any], up_to: Callable[[Any], Any]) -> None:
        self.var, self.up_to = variable(), up_to
        height = integrand(self.var)
        if type(height) is Graph and height.variables != {self.var}:
            raise Undecided("both an integrand and the end of its range depend on a variable")
        self.height = add(height, mul(ZERO, slope_formula(height, self.var)))  # so it is continuous


def _partial(part: Graph, place: int) -> Any:
    name, a, b = part.name, part.args[0], part.args[-1]
    match name:
        case "mul":
            return part.args[1 - place]
        case "div":
            return apply("neg", div(part, b)) if place else div(ONE, b)
        case "power" if place:
            return mul(part, apply("log", a))
        case "power" if type(b) is type(ZERO) and whole(b) is not None:
            return mul(b, power(a, b - 1)) if b else mul(ZERO, a)
        case "power":
            return mul(b, div(part, a))
        case "area":
            return substitute(a.height, a.var, b)
        case "digamma":
            return apply("zeta", TWO, a)
        case "zeta":
            return mul(-a, apply("zeta", a + 1, b))
    if name not in FUNCTIONS or (formula := FUNCTIONS[name].derivative) is None:
        raise Undecided(f"{name} cannot be differentiated here")
    return _FORMULAS.compile(formula)({x: a, y: part})


class _Formulas(Domain):
    """The derivatives in the table of functions, on graphs."""

    operations = {op: partial(apply, name) for name, op in ops.PRIMITIVES.items() if name in OPERATIONS}

    def numeral(self, term: Num) -> Code:
        number = ONE if term.value == 1 else fmpq(*term.value.as_integer_ratio())
        return lambda _: number

    def constant(self, term: Const) -> Code:
        method = {ops.PI: arb.pi}[term]
        return lambda _: method()


_FORMULAS = _Formulas()


def implication(premise: Callable[[], Any], conclusion: Callable[[], Any]) -> Any:
    try:
        given = premise()
    except Undecided:
        if conclusion() is True:
            return True
        raise
    return True if given is False else negation(conjunction(given, negation(conclusion())))

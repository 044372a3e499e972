"""`evaluate`, over the certified domain: exact numbers, balls and graphs. Call it only inside `work.evaluation`.

An assignment maps each free variable to its value, and `WORLD` to the meaning of the type variables.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from operator import is_, itemgetter
from typing import Any

from flint import arb, fmpq

from pbsym.numerics import dual_norms, operations
from pbsym.numerics import expression_graph as graphs
from pbsym.numerics.compiler import Assignment, Code, Domain
from pbsym.numerics.exchangeable import multinomial, of_counts
from pbsym.numerics.expression_graph import Graph
from pbsym.numerics.functions import OPERATIONS
from pbsym.numerics.matrices import spectral_norm, tabulate
from pbsym.numerics.measures import Counting, Lebesgue, Measure, Weighted
from pbsym.numerics.operations import WORLD
from pbsym.numerics.piecewise import Over
from pbsym.numerics.scalars import ONE, PLUS, ZERO, checked, whole
from pbsym.numerics.structures import ProductPoint, Sample, same
from pbsym.numerics.work import Undecided, certainly, meter
from pbsym.terms import (
    INT,
    PROP,
    App,
    Const,
    Definition,
    Function,
    Lambda,
    MatrixType,
    MeasureType,
    Num,
    Number,
    Op,
    Seq,
    Size,
    Space,
    Term,
    fresh,
    ops,
    unfolded,
)  # fmt: skip
from pbsym.terms.traversal import conjuncts, open_quantifiers
from pbsym.terms.types import widest

_FEW_INDICES = 12


class _NoWorld:
    def size(self, size: Size) -> int:
        if isinstance(size.value, str):
            raise Undecided(f"the dimension {size} has no value")
        return size.value

    def points(self, space: Space) -> Sequence[Any]:
        raise Undecided(f"the space {space} is not given")

    def everywhere(self, space: Space, holds: Callable[[Any], Any]) -> Any:
        return self.points(space)


NO_WORLD = _NoWorld()


def evaluate(term: Term, assignment: Assignment) -> Any:
    meter.spend(weight(term))
    return compiled(term)(assignment)


@lru_cache(maxsize=1 << 14)
def weight(term: Term) -> int:
    """The operations in a term, outside its functions."""
    return 1 if isinstance(term, Lambda) else 1 + sum(map(weight, term.args))


class _Certified(Domain):
    """The certified domain. Its connectives are three-valued, and functions, measures and matrices have values too."""

    operations = {op: OPERATIONS[name] for name, op in ops.PRIMITIVES.items() if name in OPERATIONS}

    def numeral(self, term: Num) -> Code:
        number = checked(fmpq(term.value.numerator, term.value.denominator))
        return lambda _: number

    def constant(self, term: Const) -> Code:
        return _constant(term)

    def connective(self, term: Term) -> Code:
        return _FORMS[term.op](*term.args)

    def operation(self, term: App) -> Code:
        return _equation(term) if term.op is ops.eq else _arithmetic(term)

    def other(self, term: Term) -> Code:
        if isinstance(term, Lambda):
            return _function(term)
        if term.op in _FORMS:
            return _FORMS[term.op](*term.args)
        if term.op in operations.MEANINGS and (function := of_counts(term)) is not None:
            return _remembered(term, _by_counts(term.op, term, function))
        if term.op in (ops.supremum, ops.infimum) and (found := dual_norms.closed_form(term)):
            return _remembered(term, _over_a_ball(*found))
        if term.op is ops.supremum and (matrix := dual_norms.operator_of(term)) is not None:
            return _remembered(term, lambda values: spectral_norm(evaluate(matrix, values)))
        if term.op in operations.MEANINGS:
            return _remembered(term, _for_all(term) if term.op is ops.forall else _meaning(term.op, term))
        if isinstance(term.op, Definition):
            return _remembered(term, _definition(unfolded(term)))
        entries = [compiled(arg) for arg in term.args]  # only a matrix written out is left
        height, width = (size.value for size in term.type.parts)
        return lambda values: tabulate(height, width, lambda i, j: entries[i * width + j](values))


compiled = _Certified().compile


def _function(term: Lambda) -> Code:
    var, body, cost = term.var, compiled(term.body), weight(term.body)

    def closure(values: Assignment) -> Callable[[Any], Any]:
        def function(argument: Any) -> Any:
            meter.spend(cost)
            return body({**values, var: argument})

        return function

    return closure


def _meaning(op: Op, term: Term) -> Code:
    meaning, codes = operations.MEANINGS[op], [compiled(arg) for arg in term.args]
    return lambda values: meaning(term, values[WORLD], *[code(values) for code in codes])


def _by_counts(op: Op, term: Term, function: Lambda) -> Code:
    general, meaning = _meaning(op, term), operations.MEANINGS[op]
    source, size, *others = map(compiled, (*term.args[0].args, *term.args[1:-1], function))

    def code(values: Assignment) -> Any:
        law, count = source(values), size(values)
        if not law.atoms or type(count) is not fmpq or (draws := whole(count)) is None or draws < 0:
            return general(values)
        return meaning(term, values[WORLD], multinomial(law, draws), *[other(values) for other in others])

    return code


def _over_a_ball(radius: Term, extremum: Term) -> Code:
    def code(values: Assignment) -> Any:
        if evaluate(radius >= 0, values) is not True:
            raise Undecided("a ball in it may be empty")
        return evaluate(extremum, values)

    return code


def _for_all(term: Term) -> Code:
    """Where its guards leave an integer few values, only those are visited."""
    general, predicate = _meaning(ops.forall, term), compiled(term.args[0])
    (index, *inner), guards, _ = open_quantifiers(term)
    orders = [part.args for guard in guards for part in conjuncts(guard) if part.op is ops.le]
    lows, highs = (
        [pair[side] for pair in orders if pair[1 - side] is index and {index, *inner}.isdisjoint(pair[side].variables)]
        for side in (0, 1)
    )
    if index.type is not INT or index in inner or not (lows and highs):
        return general

    def code(values: Assignment) -> Any:
        try:
            low, high = evaluate(lows[0], values), evaluate(highs[0], values)
        except Undecided:
            return general(values)
        if not (type(low) is type(high) is fmpq and (last := high.floor()) - (first := low.ceil()) < _FEW_INDICES):
            return general(values)
        holds = predicate(values)
        return graphs.every(partial(holds, fmpq(k)) for k in range(int(first), int(last) + 1))

    return code


def _definition(body: Term) -> Code:
    if body.op is not ops.with_density:
        return partial(evaluate, body)

    def family(values: Assignment) -> Any:
        measure = evaluate(body, values)
        if isinstance(measure, Weighted):
            measure.named = True
        return measure

    return family


def _remembered(term: Term, code: Code) -> Code:
    """The code, with its last result kept for one evaluation: a variance asks for its mean at every point."""
    variables = itemgetter(WORLD, WORLD, *term.variables)  # twice, so that it always gives a tuple
    last: list[Any] = [-1, (), None]

    def remembering(values: Assignment) -> Any:
        given = variables(values)
        if last[0] != meter.epoch or not all(map(is_, given, last[1])) or ProductPoint in map(type, given):
            last[:] = meter.epoch, given, code(values)
        return last[2]

    return remembering


def _constant(term: Const) -> Code:
    kind = term.type
    fixed = {ops.TRUE: True, ops.FALSE: False, ops.INFINITY: PLUS, ops.COUNTING: Counting(), ops.lebesgue(): Lebesgue()}
    if term in fixed:
        value = fixed[term]
        return lambda _: value
    if term is ops.PI:
        return _remembered(term, lambda _: arb.pi())
    if isinstance(kind, MatrixType) and term.name in ("identity", "zeros"):
        diagonal = ONE if term.name == "identity" else ZERO
        return lambda values: tabulate(*_shape(kind, values), lambda i, j: diagonal if i == j else ZERO)
    if isinstance(kind, MeasureType) and isinstance(space := kind.space, MatrixType) and term.name == "lebesgue":
        return lambda values: Lebesgue(_shape(space, values))
    if term.name == "arbitrary" and isinstance(
        kind, Seq | MeasureType
    ):  # it names a space, and nothing of it can be read
        return lambda _: Sample(()) if isinstance(kind, Seq) else Measure()

    def unknown(_: Assignment) -> Any:
        raise Undecided(f"the constant {term} has no value")

    return unknown


def _shape(kind: MatrixType, values: Assignment) -> tuple[int, int]:
    return values[WORLD].size(kind.rows), values[WORLD].size(kind.columns)


def _arithmetic(term: App) -> Code:
    name, args = term.op.name, term.args
    if term.op is ops.power and args[0].op is ops.sqrt and args[1] is Num(2):  # stays exact
        return compiled(ops.ite(ops.finite(args[0]), args[0].args[0], ops.div(0, 0)))
    if name in graphs.RELATIONS:
        return _comparison(name, *args)
    if name in ("sub", "div") and args[0].key == args[1].key:  # so that a ball cancels
        only = compiled(args[0])
        return lambda values: graphs.apply(name, *[only(values)] * 2)
    operation, first, last = OPERATIONS[name], compiled(args[0]), compiled(args[-1])

    def unary(values: Assignment) -> Any:
        a = first(values)
        return graphs.apply(name, a) if type(a) is Graph else operation(a)

    def binary(values: Assignment) -> Any:
        a, b = first(values), last(values)
        return graphs.apply(name, a, b) if type(a) is Graph or type(b) is Graph else operation(a, b)

    return unary if len(args) == 1 else binary


def _comparison(name: str, left: Term, right: Term) -> Code:
    first, second, alike = compiled(left), compiled(right), left.key == right.key

    def code(values: Assignment) -> Any:
        a = certainly(first, values)
        b = a if alike else certainly(second, values)
        if meter.compared is not None:
            meter.compared.append((a, b))
        truth = graphs.apply(name, a, b)
        if type(truth) is Graph and all(var.span for var in truth.variables):
            return Over({}).settled(truth)
        return truth

    return code


def _equation(term: App) -> Code:
    left, right = term.args
    if left.key == right.key:
        return lambda _: True
    if isinstance(left.type, Number):
        return _comparison("eq", left, right)
    if left.type is PROP:
        return compiled(ops.implies(left, right) & ops.implies(right, left))
    if isinstance(left.type, Function | Seq):  # a function has values beyond its declared domain, and = sees them
        x = fresh("x", widest(left.type.domain) if isinstance(left.type, Function) else INT, term.variables)
        sides = [side(x) if isinstance(left.type, Function) else side[x] for side in term.args]
        return compiled(ops.forall(Lambda(x, ops.eq(*sides))))
    first, second = compiled(left), compiled(right)
    return lambda values: same(certainly(first, values), certainly(second, values))


def _not(claim: Term) -> Code:
    code = compiled(claim)
    return lambda values: graphs.negate_check(partial(code, values))


def _and(*claims: Term) -> Code:
    codes = list(map(compiled, claims))
    return lambda values: graphs.every(partial(code, values) for code in codes)


def _implies(premise: Term, conclusion: Term) -> Code:
    first, second = compiled(premise), compiled(conclusion)
    return lambda values: graphs.implication(partial(first, values), partial(second, values))


def _ite(*args: Term) -> Code:
    condition, then, otherwise = map(compiled, args)

    def code(values: Assignment) -> Any:
        truth = certainly(condition, values)
        if type(truth) is Graph:
            return graphs.choice(truth, then(values), otherwise(values))
        return then(values) if truth else otherwise(values)

    return code


def _call(function: Term, argument: Term) -> Code:
    first, second = compiled(function), compiled(argument)
    return lambda values: first(values)(second(values))


_FORMS: dict[Any, Callable[..., Code]] = {
    ops.not_: _not, ops.and_: _and, ops.implies: _implies, ops.or_: lambda a, b: _implies(~a, b), ops.ite: _ite,
    ops.ne: lambda a, b: _not(a.eq(b)), ops.ge: lambda a, b: compiled(b <= a), ops.gt: lambda a, b: compiled(b < a),
    ops.call: _call, ops.item: _call,
}  # fmt: skip

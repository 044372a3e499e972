"""What an author takes for granted: that the expressions of a claim are defined, and its functions measurable."""

from collections.abc import Iterable, Iterator, Sequence

from pbsym.check.prove.named import is_named
from pbsym.kernel.rational import whole_exponent
from pbsym.steps.arithmetic import by_arithmetic
from pbsym.steps.context import Context
from pbsym.steps.logic import binder
from pbsym.steps.scopes import enter
from pbsym.terms import (
    INT,
    PROP,
    REAL,
    Definition,
    Function,
    Lambda,
    MatrixType,
    MeasureType,
    Num,
    Number,
    Term,
    Var,
    between,
    is_subtype,
    ops,
    unfolded,
)
from pbsym.terms.vocabulary import KL, gradient, jointly_measurable, with_probability


def definedness(term: Term) -> list[Term]:
    """The conditions under which every part of the term is a real number, innermost first."""
    if any(part is ops.INFINITY or part.op is ops.finite for part in _asserted(term)):
        return []  # such a claim is about being finite
    return [*{claim.key: claim for claim in _conditions(term)}.values()]


def _asserted(claim: Term) -> Iterator[Term]:
    if claim.op is ops.implies or claim.op is with_probability:
        yield from _asserted(claim.args[-1])
    elif claim.type is PROP or isinstance(claim, Lambda) or claim.op is ops.neg:
        yield claim
        for part in claim.args:
            yield from _asserted(part)
    else:
        yield claim


def _conditions(term: Term) -> Iterator[Term]:
    op, args = term.op, term.args
    if op is KL:
        if not all(map(is_named, args)):
            yield ops.absolutely_continuous(*args)
        yield ops.finite(term)
    elif op is gradient or isinstance(term.type, MeasureType):
        return
    elif op is with_probability:
        yield from _under(term, binder(term))
    elif isinstance(op, Definition):
        yield from () if term.type is PROP else _conditions(unfolded(term))
    elif op is ops.ite or op is ops.implies:
        yield from _conditions(args[0]) if op is ops.ite else ()
        for case, branch in zip((args[0], ~args[0]), args[1:], strict=False):
            for claim in _conditions(branch):
                is_apart = op is ops.implies and not {*claim.variables} & {*case.variables}
                yield claim if is_apart else ops.implies(case, claim)
    elif op is not None:
        for place, arg in enumerate(args):
            yield from _under(term, binder(term, place)) if isinstance(arg, Lambda) else _conditions(arg)
        yield from _own(term)


def _under(term: Term, function: Lambda) -> Iterator[Term]:
    var = function.var
    for claim in _conditions(function.body):
        if var not in claim.variables:
            yield claim
        elif term.op is ops.integral or term.op is ops.almost_everywhere:
            yield ops.almost_everywhere(term.args[0], Lambda(var, claim))
        elif term.op in (ops.summation, ops.product) and not any(var in end.variables for end in term.args[:2]):
            yield ops.forall(Lambda(var, ops.implies(between(term.args[0], var, term.args[1]), claim)))
        elif term.op is ops.derivative:
            is_slope = claim.op is ops.finite and claim.args[0].op is ops.derivative
            yield ops.forall(Lambda(var, claim)) if is_slope and _is_opaque(claim.args[0]) else Lambda(var, claim)(term.args[1])
        elif term.op is ops.forall:
            yield ops.forall(Lambda(var, claim))


def _is_opaque(slope: Term) -> bool:
    """Whether it is the derivative of a function variable, or of such a derivative."""
    body = binder(slope, 0).body
    return body.op is ops.call or body.op is ops.derivative and _is_opaque(body)


def _smooth_parts(slope: Term) -> Iterator[Term]:
    """That each function variable in a derivative is differentiable where it is used."""
    var, body, point = binder(slope, 0).var, binder(slope, 0).body, slope.args[1]
    for part in body.walk():
        if part.op is ops.call and var in part.args[1].variables and var not in part.args[0].variables:
            if isinstance(part.type, Number) and isinstance(part.args[1].type, Number) and part.args[0].type.parts[0] is not INT:
                if {*part.variables} <= {*body.variables}:
                    yield ops.finite(ops.derivative(part.args[0], Lambda(var, part.args[1])(point)))


def _own(term: Term) -> Iterator[Term]:
    op, args = term.op, term.args
    if op is ops.div and not isinstance(args[1], Num):
        yield args[1].ne(0)
    elif op is ops.log:
        yield args[0] > 0
    elif op is ops.sqrt:
        yield args[0] >= 0
    elif op is ops.power and (whole_exponent(term) or 0) < 0:
        yield args[0].ne(0)
    elif op is ops.power and not is_subtype(term.type, REAL) and whole_exponent(term) is None:
        whole = is_subtype(args[1].type, INT)
        yield (args[1] >= 0) | args[0].ne(0) if whole else (args[0] >= 0) & ((args[1] >= 0) | (args[0] > 0))
    elif op is ops.inverse:
        yield ops.det(args[0]).ne(0)
    elif op is ops.gamma or op is ops.digamma:
        yield args[0] > 0 if args[0].variables else ops.finite(term)
    elif op in (ops.integral, ops.derivative, ops.limit, ops.sequence_limit) or op is ops.summation and args[1] is ops.INFINITY:
        yield from _smooth_parts(term) if op is ops.derivative else ()
        yield ops.finite(term)
    elif op in (ops.factorial, ops.binomial) and not is_subtype(term.type, REAL):
        yield from (ops.is_integer(arg) for arg in args if not is_subtype(arg.type, INT))
        yield args[0] >= 0
    elif op is ops.call and isinstance(term.type, Number) and not is_subtype(term.type, REAL):
        yield ops.finite(term)


def measurability(terms: Iterable[Term]) -> list[Term]:
    """Of each function variable, if the terms speak of a measure at all."""
    terms = list(terms)
    if not any(isinstance(part.type, MeasureType) for term in terms for part in term.walk()):
        return []
    return [claim for var in dict.fromkeys(v for term in terms for v in term.variables) if (claim := _measurable(var)) is not None]


def _measurable(function: Term) -> Term | None:
    kind = function.type
    if not isinstance(kind, Function):
        return None
    if not isinstance(kind.range, Function):
        return None if kind.domain is INT else ops.measurable(function)
    if kind.domain is INT:
        index = Var("i" + "'" * len(function.variables[1:]), INT)
        inner = _measurable(function(index))
        return None if inner is None else ops.forall(Lambda(index, inner))
    return jointly_measurable(function) if isinstance(kind.range.range, Number) else None


def may_be_granted(condition: Term, facts: Sequence[Term]) -> bool:
    """Not what is settled already: a closed condition, or the existence of a moment of a given distribution."""
    if condition.op not in (ops.finite, ops.absolutely_continuous):
        return bool(condition.variables)
    laws = [part for fact in facts for part in fact.walk() if part.op is ops.eq and part.args[0].op is ops.law]
    settled = {var for law in laws if is_named(law.args[1]) for var in law.args[0].variables}
    return any(not isinstance(var.type, Number | MatrixType) and var not in settled for var in condition.variables)


def is_refuted(context: Context, condition: Term) -> bool:
    """Whether the facts rule it out: at every point, for a condition under a binder."""
    if condition.op is ops.forall or condition.op is ops.almost_everywhere:
        scope = enter(context, condition)
        return is_refuted(scope.context, scope.body)
    if condition.op is ops.implies:
        return is_refuted(context.given(condition.args[0]), condition.args[1])
    if condition.op is ops.finite and condition.args[0].op in (ops.integral, ops.derivative, KL):
        return bool(by_arithmetic(context, ~condition)) if any(condition.args[0] in fact.conclusion.args for fact in context.ground) else False
    return bool(context.check(~condition, deep=True))

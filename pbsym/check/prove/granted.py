"""What an author takes for granted: that the expressions of a claim are defined, and its functions measurable."""

from collections.abc import Iterable, Iterator

from pbsym.kernel.rational import whole_exponent
from pbsym.steps.logic import binder
from pbsym.terms import (
    INT,
    PROP,
    REAL,
    Definition,
    Function,
    Lambda,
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
        yield from (ops.absolutely_continuous(*args), ops.finite(term))
    elif op is gradient or isinstance(term.type, MeasureType) or op is with_probability:
        return
    elif isinstance(op, Definition):
        yield from () if term.type is PROP else _conditions(unfolded(term))
    elif op is ops.ite or op is ops.implies:
        yield from _conditions(args[0])
        for case, branch in zip((args[0], ~args[0]), args[1:], strict=False):
            yield from (ops.implies(case, claim) for claim in _conditions(branch))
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
            yield Lambda(var, claim)(term.args[1])
        elif term.op is ops.forall and claim.op is ops.implies:
            yield ops.forall(Lambda(var, claim))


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
    elif op is ops.integral or op is ops.derivative or op is ops.gamma or op is ops.digamma:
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

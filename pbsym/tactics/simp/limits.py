"""The values of limits at a point, and of infinite sums."""

from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, lhs, rewrite, rewrite_body, rhs, trans
from pbsym.tactics.derivatives import differentiate
from pbsym.tactics.simp.series import series_value
from pbsym.terms import Lambda, Term, ops

MOST_DERIVATIVES = 3


def evaluate_limit(context: Context, term: Term) -> Theorem | None:
    if term.op is ops.limit and context.check(ops.finite(term.args[1])):
        return _limit(context, term, MOST_DERIVATIVES)
    if term.op is ops.summation and term.args[1] is ops.INFINITY:
        return series_value(context, term)
    return None


def _limit(context: Context, term: Term, depth: int) -> Theorem | None:
    var, point = context.fresh(binder(term, 0).var, term), term.args[1]
    body = binder(term, 0)(var)
    if body.op is not ops.div or not context.check(Lambda(var, body.args[1])(point).eq(0), deep=True):
        return context.attempt("limit_continuous", term, side=0, deep=True)
    top, bottom = (Lambda(var, part) for part in body.args)
    if (found := context.attempt("difference_quotient", term, side=0, deep=True, phi=top, psi=bottom)) or not depth:
        return found
    slopes = [ops.derivative(part, var) for part in (top, bottom)]
    known = rewrite(ops.div(*slopes), *(differentiate(context.given(bound=var), slope) for slope in slopes))
    step = rewrite_body(ops.limit(Lambda(var, lhs(known)), point), var, known, 0)
    if (rest := _limit(context, rhs(step), depth - 1)) is None:
        return None
    value = trans(step, rest, context.normal(rhs(rest)))
    return context.apply("l_hospital", term.eq(rhs(value)), value, deep=True, phi=top, psi=bottom)

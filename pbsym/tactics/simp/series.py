"""The values of geometric and exponential series, and of binomial sums."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.binders import congruence, enter
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, eq_mpr, lhs, rewrite_right, rhs, trans
from pbsym.tactics.index import as_implication
from pbsym.tactics.polynomials import ONE, ZERO, Expansion
from pbsym.tactics.simp.integrals import finite_by
from pbsym.terms import Lambda, Num, Term, Var, between, ops
from pbsym.terms.traversal import replace

_STARTS = [*map(Num, range(4))]  # of an exponential series


def _ratio(context: Context, term: Term, scale: Lambda) -> Term | None:
    """The constant ratio of successive terms, once each is divided by its `scale`."""
    var = context.fresh(binder(term).var, term)
    body = replace(binder(term)(var), {part: ONE for part in binder(term)(var).walk() if part.op is ops.binomial})
    powers = [part for part in body.walk() if part.op is ops.power and var in part.args[1].variables]
    if not all(context.check(power.args[0] > 0) for power in powers):
        return _growth(body, var)
    inside, scaled = context.given(var >= 0, bound=var), Lambda(var, body / scale(var))
    ratio = rhs(inside.normal(scaled(var + 1) / scaled(var)))
    return None if var in ratio.variables else ratio


def _growth(body: Term, var: Var) -> Term | None:
    """The r of a product that is a multiple of rᵏ or of rᵏ/k!, read off its powers."""
    if var not in body.variables or body.op is ops.factorial:
        return ONE
    if body.op in (ops.mul, ops.div):
        one, other = (_growth(part, var) for part in body.args)
        return None if one is None or other is None else Expansion(body.func(one, other)).term
    if body.op not in (ops.power, ops.exp) or (body.op is ops.power and var in body.args[0].variables):
        return None
    step = Expansion(body.args[-1].subs(var, var + 1) - body.args[-1]).term
    return None if var in step.variables else Expansion(body.func(*body.args[:-1], step)).term


def _from_a_later_term(context: Context, known: Theorem, start: int) -> Theorem:
    """⊢ the exponential series from k = start on = its value from 0 on, less the terms before."""
    var, body = binder(lhs(known)).var, binder(lhs(known)).body.args[1]
    first = ops.ite(between(0, var, start - 1), body, 0)
    head = context.apply("counting_sum", phi=Lambda(var, first), i=0, j=start - 1, deep=True)
    head = trans(head, context.normal(rhs(head)))
    tail = ops.integral(ops.COUNTING, Lambda(var, ops.ite(var >= start, body, 0)))
    gap = binder(lhs(known))(var) + -1 * binder(lhs(head))(var)
    inside = context.given(ops.is_integer(var), bound=var)
    apart = as_implication("integer_gap", i=start - 1, j=var), inside.prove(ops.implies(var >= 0, ops.finite(body)))
    each = inside.guarded(kernel.arithmetic(binder(tail)(var).eq(gap), *apart, *inside.ground[-1:]), "a series")
    step = _termwise(context, tail, var, each)
    scaled = context.given(finite_by(context, head)).apply("integral_scale", mu=ops.COUNTING, f=binder(lhs(head)), x=-1)
    scaled = rewrite_right(scaled, head)
    added = context.apply("integral_add", rhs(step), finite_by(context, scaled), side=0)
    return trans(step, rewrite_right(added, known, scaled))


def _termwise(context: Context, counted: Term, var: Var, same: Theorem) -> Theorem:
    """⊢ an integral over the integers = that of the right side of an equation which holds at each."""
    each = kernel.generalise(var, kernel.discharge(ops.is_integer(var), same))
    almost = eq_mpr(context.apply("counting_null_sets", A=Lambda(var, same.conclusion)), each)
    return context.apply("integral_congruence", counted, almost, side=0, g=Lambda(var, rhs(same)))


def series_value(context: Context, term: Term) -> Theorem | None:
    start, var = term.args[0], context.fresh(Var("u"), term)
    if (ratio := _ratio(context, term, Lambda(var, ONE))) is not None and not any(
        part.op is ops.factorial for part in term.walk()
    ):
        known = context.apply("geometric_series", x=ratio, n=start, deep=True)
    elif start in _STARTS and (ratio := _ratio(context, term, Lambda(var, 1 / ops.factorial(var)))) is not None:
        known = context.apply("exponential_series", x=ratio)
        known = known if start is ZERO else _from_a_later_term(context, known, _STARTS.index(start))
    else:
        return None
    function = Lambda(var, binder(term)(var))
    counted = ops.integral(ops.COUNTING, Lambda(var, ops.ite(var >= start, function(var), 0)))
    factor = _factor(context, function, binder(lhs(known)), start)
    same = counted.args[1](var).eq(factor * binder(lhs(known))(var))
    whole = context.given(ops.is_integer(var), bound=var)
    cases = [kernel.discharge(case, whole.given(case).prove(same)) for case in (var >= start, ~(var >= start))]
    step = _termwise(context, counted, var, kernel.arithmetic(same, *cases))
    value = rewrite_right(trans(step, context.given(known).apply("integral_scale", rhs(step), side=0)), known)
    return trans(context.apply("absolute_series", term, finite_by(context, value), side=0, phi=function), value)


def _factor(context: Context, function: Lambda, known: Lambda, start: Term) -> Term:
    """The ratio of the first term to that of the known series."""
    var = context.fresh(Var("u"), function, known)
    written = Expansion(function(var) / known(var).args[1]).term
    return (
        written if var not in written.variables else Expansion(rhs(context.normal(function(start) / known(start)))).term
    )


def binomial_sum(context: Context, term: Term) -> Theorem | None:
    """Σ C(n, k)·c·xᵏ = c·(1 + x)ⁿ, on the sum as it is written."""
    if (
        term.op is not ops.summation
        or term.args[0] is not ZERO
        or not any(part.op is ops.binomial for part in term.walk())
    ):
        return None
    var = context.fresh(Var("u"), term)
    if (ratio := _ratio(context, term, Lambda(var, ONE))) is None:
        return None
    known = context.apply("binomial_series", x=ratio, n=term.args[1])
    weight = binder(lhs(known))
    finite = trans(kernel.symmetry(context.apply("counting_sum", phi=weight, i=0, j=term.args[1])), known)
    factor, scope = rhs(context.normal(binder(term)(0))), enter(context, term)
    step = congruence(context, term, scope, scope.context.prove(scope.body.eq(factor * weight(scope.var))))
    return rewrite_right(trans(step, context.apply("sum_scale", rhs(step), side=0)), finite)

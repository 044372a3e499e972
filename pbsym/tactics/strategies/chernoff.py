"""`chernoff`: a Gaussian tail bound by Chernoff's method, with the exponent read off the bound."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.atoms import deep_leaves, leaves
from pbsym.tactics.binders import enter, monotonicity
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, lhs, rhs
from pbsym.tactics.strategies.estimates import mentions
from pbsym.tactics.strategies.events import probability_monotone
from pbsym.tactics.strategies.termwise import by_combined_integrand
from pbsym.tactics.subterms import compose
from pbsym.terms import Lambda, Term, Var, ops
from pbsym.terms.vocabulary import probability


def chernoff(context: Context, goal: Term) -> Theorem | None:
    """A tail bound from Pr[Y ≥ 0] ≤ E[exp(sY)], at the s that is best if Y is sub-Gaussian and the bound is sharp."""
    order = ascending(goal)
    if order.op is not ops.le or (tail := order.args[0]).op is not probability:
        return None
    measure, var, event = tail.args[0], binder(tail).var, ascending(binder(tail).body)
    is_exponential = any(leaf.op is ops.exp for leaf in leaves(order.args[1])) or mentions(ops.log)(event)
    if event.op not in (ops.le, ops.lt) or not is_exponential or mentions(ops.integral)(order.args[1]):
        return None
    if event.args[1].op is ops.absolute:
        inner = event.args[1].args[0]
        sides = [probability(measure, Lambda(var, event.func(event.args[0], side))) for side in (inner, -inner)]
        halves = [half for side in sides if (half := chernoff(context, side <= order.args[1] / 2))]
        union = len(halves) == 2 and by_combined_integrand(context, tail <= sides[0] + sides[1])
        return by_arithmetic(context, goal, [union, *halves]) if union else None
    excess = event.args[1] - event.args[0]
    mean, decay = (
        rhs(context.normal(part)) for part in (ops.integral(measure, Lambda(var, excess)), -ops.log(order.args[1]))
    )
    if any(leaf.op is ops.integral for leaf in deep_leaves(mean + decay)):
        return None
    # At a distance t of its own, since the author's may be a root of a logarithm.
    t, sharpness = context.fresh(Var("t"), goal), rhs(context.normal(decay / mean**2))
    centred = context.given(bound=var).normal(excess - mean)
    general = _gaussian_tail(context.given(t > 0, bound=t), measure, Lambda(var, rhs(centred)), t, sharpness)
    if general is None:
        return None
    bound = context.guarded(kernel.instantiate(general, {t: -mean}), "Chernoff", deep=True)
    return compose(
        compose(probability_monotone(context, tail, lhs(bound)), bound), context.prove(rhs(bound).eq(order.args[1]))
    )


def _gaussian_tail(context: Context, measure: Term, deviation: Lambda, t: Var, sharpness: Term) -> Theorem | None:
    """⊢ Pr[deviation ≥ t] ≤ exp(−sharpness·t²)."""
    meaning = kernel.unfold(probability(measure, Lambda(deviation.var, deviation.body >= t)))
    scope = enter(context, rhs(meaning))
    pointwise = scope.context.prove(scope.body <= ops.exp(2 * sharpness * t * (deviation(scope.var) - t)))
    bound = compose(meaning, monotonicity(context, rhs(meaning), scope, pointwise, "Chernoff"))
    rest = context.solve(rhs(bound) <= ops.exp(-sharpness * t**2))
    return rest and compose(bound, rest)

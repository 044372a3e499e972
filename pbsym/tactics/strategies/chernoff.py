"""Chernoff's method: a Gaussian tail bound with the exponent read off it, and the moment bounds that it needs."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.atoms import deep_leaves, leaves
from pbsym.tactics.binders import enter, monotonicity
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, lhs, rhs
from pbsym.tactics.matching import match
from pbsym.tactics.polynomials import ONE, Expansion
from pbsym.tactics.rule import Rule
from pbsym.tactics.strategies.estimates import mentions, probability_monotone
from pbsym.tactics.strategies.termwise import by_combined_integrand
from pbsym.tactics.subterms import compose
from pbsym.terms import REAL, Lambda, Term, Var, ops, substitute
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


def _moment_bounds(context: Context) -> list[Rule]:
    """The facts E[exp(λ·Y)] ≤ ..., for all λ or all in a range."""
    rules = (rule for rule in context.universal if rule.conclusion.op is ops.le)
    moments = ((rule, rule.conclusion.args[0]) for rule in rules)
    return [rule for rule, mean in moments if mean.op is ops.integral and binder(mean).body.op is ops.exp]


def has_a_moment_bound(context: Context) -> bool:
    return bool(_moment_bounds(context))


def _slope(exponent: Term, var: Var) -> tuple[Term, Term] | None:
    """The one random part of an exponent, with its coefficient."""
    pieces = Expansion(exponent).collected(lambda atom: var in atom.variables)
    random = [piece for piece in pieces if var in piece[1].variables]
    return random[0] if len(random) == 1 else None


def stated_moment(context: Context, term: Term) -> Theorem | None:
    """A bound on E[exp(c·X + d)] from one that the facts give for every rate."""
    if term.op is not ops.integral or binder(term).body.op is not ops.exp:
        return None
    var = context.fresh(binder(term).var, term)
    wanted = _slope(binder(term)(var).args[0], var)
    for rule in _moment_bounds(context) if wanted else ():
        stated = _slope(binder(rule.conclusion.args[0])(var).args[0], var)
        values = wanted and stated and match(stated[1], wanted[1], rule.variables, {})
        rates = [rate for rate in rule.variables if stated and rate in stated[0].variables and rate.type is REAL]
        if wanted and stated and values is not None and len(rates) == 1:
            values[rates[0]] = rhs(context.normal(wanted[0] / substitute(stated[0], {**values, rates[0]: ONE})))
            bound = context.apply(rule, deep=True, **{name.name.lstrip("?"): value for name, value in values.items()})
            shift = context.given(bound=var).normal(binder(term)(var).args[0] - binder(lhs(bound))(var).args[0])
            same = context.given(bound).prove(term.eq(ops.exp(rhs(shift)) * lhs(bound)))
            return by_arithmetic(context, term <= ops.exp(rhs(shift)) * rhs(bound), [bound, same])
    return None

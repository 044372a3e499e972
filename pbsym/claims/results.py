"""Strategies that use a proved result: Hoeffding's lemma and inequality, and the change of measure."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.proof.basic_steps import as_rule
from pbsym.tactics import Context
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.atoms import deep_leaves, leaves
from pbsym.tactics.binders import enter, monotonicity
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.conv import ascending, binder, lhs, rhs
from pbsym.tactics.search import Solver
from pbsym.tactics.strategies.estimates import mentions, probability_monotone
from pbsym.tactics.strategies.termwise import by_combined_integrand
from pbsym.tactics.subterms import compose
from pbsym.terms import Lambda, Term, Var, ops
from pbsym.terms.vocabulary import KL, bounded, essentially_bounded, probability
from pbsym.theory.catalogue import derivation


def _is_moment(term: Term) -> bool:
    return term.op is ops.integral and binder(term).body.op is ops.exp


def hoeffding(context: Context, term: Term) -> Theorem | None:
    """E[exp Y] ≤ exp(E Y)·exp(range²/8), for a bounded Y that need not be centred."""
    if not _is_moment(term):
        return None
    measure, var, exponent = term.args[0], binder(term).var, binder(term).body.args[0]
    if not context.check(essentially_bounded(measure, Lambda(var, exponent))):
        return None
    from pbsym.theory.concentration.hoeffding import Hoeffding

    mean = ops.integral(measure, Lambda(var, exponent))
    centred = ops.integral(measure, Lambda(var, ops.exp(exponent - mean)))
    bound = Hoeffding().at(context, centred, [])
    same = context.prove(term.eq(ops.exp(mean) * centred))
    return bound and by_arithmetic(context, term <= ops.exp(mean) * rhs(bound), [bound, same])


def change_of_measure(solver: Solver, context: Context, goal: Term) -> Theorem | None:
    """For each E_P[exp h] in the goal or the facts, where the goal has KL(Q‖P)."""
    if ascending(goal).op is not ops.le:
        return None
    claims = [goal, *(fact.conclusion for fact in context.ground)]
    moments = {leaf.key: leaf for claim in claims for leaf in deep_leaves(claim) if _is_moment(leaf)}.values()
    for divergence in (leaf for leaf in deep_leaves(goal) if leaf.op is KL):
        posterior, prior = divergence.args
        for moment in (moment for moment in moments if moment.args[0].key == prior.key):
            h = Lambda(binder(moment).var, binder(moment).body.args[0])
            result = derivation("change-of-measure" if context.check(bounded(h)) else "change-of-measure-integrable")
            if known := context.attempt(as_rule(result), Q=posterior, P=prior, h=h, deep=True):
                limits = [
                    claim.args[1]
                    for claim in map(ascending, claims[1:])
                    if claim.op is ops.le and claim.args[0].key == moment.key
                ]
                weaker = [
                    by_arithmetic(context, known.conclusion.args[0] <= divergence + ops.log(limit), [known])
                    for limit in limits
                ]
                if proof := with_hints(context, goal, [*filter(None, weaker)] or [known]):
                    return proof
    return None


def chernoff(solver: Solver, context: Context, goal: Term) -> Theorem | None:
    """Pr[Y ≥ 0] ≤ E[exp(sY)], at the s that is best if Y is sub-Gaussian and the bound is sharp."""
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
        halves = [half for side in sides if (half := chernoff(solver, context, side <= order.args[1] / 2))]
        union = len(halves) == 2 and by_combined_integrand(solver, context, tail <= sides[0] + sides[1])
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
    general = _gaussian_tail(solver, context.given(t > 0, bound=t), measure, Lambda(var, rhs(centred)), t, sharpness)
    if general is None:
        return None
    bound = context.guarded(kernel.instantiate(general, {t: -mean}), "Chernoff", deep=True)
    return compose(
        compose(probability_monotone(context, tail, lhs(bound)), bound), context.prove(rhs(bound).eq(order.args[1]))
    )


def _gaussian_tail(
    solver: Solver, context: Context, measure: Term, deviation: Lambda, t: Var, sharpness: Term
) -> Theorem | None:
    """⊢ Pr[deviation ≥ t] ≤ exp(−sharpness·t²)."""
    meaning = kernel.unfold(probability(measure, Lambda(deviation.var, deviation.body >= t)))
    scope = enter(context, rhs(meaning))
    pointwise = scope.context.prove(scope.body <= ops.exp(2 * sharpness * t * (deviation(scope.var) - t)))
    bound = compose(meaning, monotonicity(context, rhs(meaning), scope, pointwise, "Chernoff"))
    rest = solver.solve(context, rhs(bound) <= ops.exp(-sharpness * t**2))
    return rest and compose(bound, rest)

"""Inequalities between moments: Lyapunov's, and the bound on the variance of a bounded variable."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import P, s, u, w, x, y
from pbsym.steps.lemma import lemma
from pbsym.tactics import Context
from pbsym.tactics.binders import enter, monotonicity
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.conv import binder
from pbsym.tactics.laws.derivatives import exp_tangent
from pbsym.tactics.laws.elementary import by_cases
from pbsym.tactics.laws.moments import X, mean
from pbsym.tactics.polynomials import ONE
from pbsym.terms import Lambda, Term, between, ops
from pbsym.terms.operators import exp, finite, log, measurable, sqrt
from pbsym.terms.vocabulary import variance
from pbsym.theory.concentration.holder import signed_cauchy_schwarz

low, high = mean(X(w) ** x), mean(X(w) ** y)
_ORDERED = (x > 0) & (x <= y)


def _either(context: Context, case: Term, first: Theorem, second: Theorem) -> Theorem:
    cases = kernel.discharge(case, first), kernel.discharge(~case, second)
    return context.apply(by_cases(), first.conclusion, *cases, A=case)


def _weighted(value: Term, level: Term) -> Term:
    return exp(x / y * log(level)) * (x / y * value**y / level + 1 - x / y)


@lemma(u**x <= _weighted(u, s), exponents=_ORDERED, nonnegative=u >= 0, level=s > 0)
def _under_tangent(context: Context, goal: Term) -> Theorem:
    """The concave power t^(x/y) lies under its tangent at s."""
    positive, z = context.given(u > 0), y * log(u) - log(s)
    tangents = [positive.apply(exp_tangent(), x=point) for point in (z - x / y * z, -(x / y * z))]
    ratio, spread, shrunk = exp(x / y * z), exp(z - x / y * z), exp(-(x / y * z))
    mixed = positive.given(*tangents).prove(x / y * spread + (1 - x / y) * shrunk >= 1)
    claims = (ratio * spread).eq(u**y / s), (ratio * shrunk).eq(1), (ratio * exp(x / y * log(s))).eq(u**x)
    same = [positive.prove(claim) for claim in claims]
    signs = [positive.prove(finite(part) & (part > 0)) for part in (ratio, spread, shrunk, exp(x / y * log(s)))]
    bound = kernel.arithmetic(ratio <= x / y * u**y / s + 1 - x / y, mixed, *same[:2], *signs[:3], *positive.ground)
    inside = kernel.arithmetic(goal, bound, same[2], signs[0], signs[3])
    return _either(context, u > 0, inside, context.given(~(u > 0)).prove(goal))


@lemma(low ** (ONE / x) <= high ** (ONE / y), "bound", title="Lyapunov's inequality", exponents=_ORDERED,
       integrable=finite(low) & finite(high), measurable=ops.measurable(X),
       nonnegative=ops.almost_everywhere(P, Lambda(w, X(w) >= 0)))  # fmt: skip
def lyapunov(context: Context, goal: Term) -> Theorem:
    """The a-th root of the a-th moment grows with a."""
    charged, empty = context.given(high > 0), context.given(~(high > 0))
    scope = enter(charged, low)
    order = monotonicity(charged, low, scope, scope.context.apply(_under_tangent(), u=X(scope.var), s=high), "Lyapunov")
    below = kernel.arithmetic(low <= exp(x / y * log(high)), order,
                              charged.prove(order.conclusion.args[1].eq(exp(x / y * log(high)))))  # fmt: skip
    both = charged.given(low > 0)
    logs = both.given(below).prove(log(low) / x <= log(high) / y)
    usual = with_hints(both, goal, [logs]) or both.prove(goal)
    flat = empty.given(empty.apply("integral_vanishes", mu=P, f=binder(high)))
    nothing = flat.apply("integral_congruence", low.eq(mean(0)))
    first = _either(charged, low > 0, usual, charged.given(~(low > 0)).prove(goal))
    return _either(context, high > 0, first, empty.given(nothing, empty.normal(mean(0))).prove(goal))


@lemma(variance(P, X) <= (mean(X(w)) - x) * (y - mean(X(w))), "bound", title="the variance of a bounded variable",
       measurable=measurable(X), range=ops.almost_everywhere(P, Lambda(w, between(x, X(w), y))))  # fmt: skip
def variance_in_range(context: Context, goal: Term) -> Theorem:
    """The Bhatia–Davis bound on the variance of a bounded variable."""
    spare = mean((X(w) - x) * (y - X(w)))
    known = context.prove((goal.args[0] + spare).eq(goal.args[1])), context.apply("integral_nonnegative", spare >= 0)
    return kernel.arithmetic(goal, *known, context.prove(finite(spare) & finite(mean(X(w)))))


@lemma(mean(abs(X(w))) <= sqrt(mean(X(w) ** 2)), measurable=measurable(X), square=finite(mean(X(w) ** 2)))
def mean_absolute_value(context: Context, goal: Term) -> Theorem:
    """The mean size of a variable is at most the root of its second moment."""
    both = context.apply(signed_cauchy_schwarz(), deep=True, P=P, X=Lambda(w, abs(X(w))), Y=Lambda(w, ONE))
    bound = kernel.conjuncts(both)[0]
    same = (context.prove(one.eq(other)) for one, other in zip(bound.conclusion.args, goal.args, strict=True))
    return kernel.arithmetic(goal, bound, *same)

"""Lyapunov's inequality: the a-th root of the a-th moment grows with a."""

from __future__ import annotations

from itertools import permutations
from typing import TYPE_CHECKING

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import P, s, u, w, x, y
from pbsym.tactics.atoms import deep_leaves
from pbsym.tactics.binders import enter, monotonicity
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder
from pbsym.tactics.law import law
from pbsym.tactics.laws.exp_log import by_cases
from pbsym.tactics.laws.mean_value import exp_tangent
from pbsym.tactics.laws.moments import X, mean
from pbsym.tactics.polynomials import ONE
from pbsym.terms import Lambda, Term, ops
from pbsym.terms.operators import exp, finite, log

if TYPE_CHECKING:
    from pbsym.tactics.search import Solver

low, high = mean(X(w) ** x), mean(X(w) ** y)
_ORDERED = (x > 0) & (x <= y)


def _either(context: Context, case: Term, first: Theorem, second: Theorem) -> Theorem:
    cases = kernel.discharge(case, first), kernel.discharge(~case, second)
    return context.apply(by_cases(), first.conclusion, *cases, A=case)


def _weighted(value: Term, level: Term) -> Term:
    return exp(x / y * log(level)) * (x / y * value**y / level + 1 - x / y)


@law(u**x <= _weighted(u, s), exponents=_ORDERED, nonnegative=u >= 0, level=s > 0)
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


@law(low ** (ONE / x) <= high ** (ONE / y), exponents=_ORDERED, integrable=finite(low) & finite(high),
       measurable=ops.measurable(X), nonnegative=ops.almost_everywhere(P, Lambda(w, X(w) >= 0)))  # fmt: skip
def lyapunov(context: Context, goal: Term) -> Theorem:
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


def by_power_means(solver: Solver, context: Context, goal: Term) -> Theorem | None:
    moments = [leaf for leaf in deep_leaves(goal) if leaf.op is ops.integral and binder(leaf).body.op is ops.power]
    for one, other in permutations(moments[:2], 2) if ascending(goal).op is ops.le else ():
        base, exponents = (
            Lambda(binder(one).var, binder(one).body.args[0]),
            [binder(part).body.args[1] for part in (one, other)],
        )
        if base.key != Lambda(binder(other).var, binder(other).body.args[0]).key or not context.check(
            ops.lt(*exponents)
        ):
            continue
        if known := context.attempt(lyapunov(), P=one.args[0], X=base, x=exponents[0], y=exponents[1]):
            return known if known.conclusion.key == goal.key else with_hints(context, goal, [known])
    return None

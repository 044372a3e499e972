"""Gibbs' inequality for two mass functions that may vanish, where the divergence may be infinite."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import each, i, j, k
from pbsym.tactics.binders import enter, monotonicity
from pbsym.tactics.context import Context
from pbsym.tactics.law import law
from pbsym.terms import INT, REAL, Fn, Lambda, Term, Var, ops

p, q = Var("p", Fn(INT, REAL)), Var("q", Fn(INT, REAL))
_TERM = ops.ite(p(k).eq(0), 0, ops.ite(q(k).eq(0), ops.INFINITY, p(k) * ops.log(p(k) / q(k))))


@law(ops.summation(i, j, Lambda(k, _TERM)) >= 0, masses=each(i, j, (p(k) >= 0) & (q(k) >= 0)),
     totals=ops.summation(i, j, q) <= ops.summation(i, j, p))  # fmt: skip
def mass_divergence(context: Context, goal: Term) -> Theorem:
    """Each term is at least p − q."""
    scope = enter(context, goal.args[0], k)
    positive = (p(k) > 0) & (q(k) > 0)
    inner = scope.context.given(positive)
    ratios = p(k) / q(k), q(k) / p(k)
    forms = [inner.normal(ops.log(ratio)) for ratio in ratios]
    usual = inner.given(inner.apply("log_tangent", x=ratios[1]), *forms).prove(p(k) - q(k) <= _TERM)
    cases = kernel.discharge(positive, usual), scope.context.prove((p(k) >= 0) & (q(k) >= 0))
    order = monotonicity(context, goal.args[0], scope, kernel.arithmetic(p(k) - q(k) <= _TERM, *cases))
    totals = [context.prove(ops.finite(ops.summation(i, j, mass))) for mass in (p, q)]
    return kernel.arithmetic(goal, order, context.normal(order.conclusion.args[0]), *totals, *context.ground)

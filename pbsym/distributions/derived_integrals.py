"""Two master integrals that follow from Euler's Gamma integral by substitution: Gumbel's and Pareto's."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.integral_tables import LINE, a, b, c, over
from pbsym.kernel.axioms.symbols import u, x
from pbsym.tactics import Context
from pbsym.tactics.conv import binder, lhs, rewrite_body, rewrite_right, rhs, trans
from pbsym.tactics.law import law
from pbsym.terms import Lambda, Term, ops
from pbsym.terms.operators import exp, gamma, ite, log


def _pointwise(context: Context, one: Term, other: Term, case: Term, *facts: Theorem) -> Theorem:
    """⊢ the two integrals are equal, since their integrands are, whether or not the case holds."""
    goal = binder(one)(u).eq(binder(other)(u))
    sides = [kernel.discharge(side, context.given(*facts, side).prove(goal)) for side in (case, ~case)]
    return rewrite_body(one, u, kernel.arithmetic(goal, *sides))


@law(
    over(None, exp(a * u - b * exp(c * u))).eq(gamma(a / c) / (abs(c) * b ** (a / c))),
    positive_rate=b > 0,
    convergent=a / c > 0,
)
def _double_exponential(context: Context, goal: Term) -> Theorem:
    logarithmic = context.apply("logarithmic_substitution", phi=binder(goal.args[0]))
    known = context.apply("gamma_integral", a=a, b=b, c=c)
    return trans(kernel.symmetry(logarithmic), _pointwise(context, lhs(logarithmic), lhs(known), u > 0), known)


@law(over(u > x, u ** (-a - 1)).eq(x ** (-a) / a), positive_start=x > 0, convergent=a > 0)
def _power_tail(context: Context, goal: Term) -> Theorem:
    known, factor = context.apply("gamma_integral", a=1, b=a, c=1), x ** (-a)
    nonzero = kernel.arithmetic(ops.finite(lhs(known)) | factor.ne(0), context.prove(factor > 0))
    scaled = context.apply("integral_scale", None, nonzero, mu=LINE, x=factor, f=binder(lhs(known)))
    decay = Lambda(u, ite(u > 0, factor * exp(-a * u), 0))
    shifted = context.apply("linear_substitution", phi=decay, s=1, x=log(x))
    logarithmic = context.apply("logarithmic_substitution", phi=binder(lhs(shifted)))
    orders = [
        kernel.discharge(case, context.given(case).prove(claim))
        for case, claim in ((u > x, log(u) > log(x)), ((u > 0) & (u <= x), log(u) <= log(x)))
    ]
    start = _pointwise(context, goal.args[0], lhs(logarithmic), u > x, *orders)
    plain = trans(_pointwise(context, over(None, decay(u)), lhs(scaled), u > 0), rewrite_right(scaled, known))
    found = trans(start, logarithmic, rewrite_right(shifted, plain))
    return trans(found, context.prove(rhs(found).eq(goal.args[1])))


double_exponential, power_tail = _double_exponential, _power_tail  # private names stay out of the rule index

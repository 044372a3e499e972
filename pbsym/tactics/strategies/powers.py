"""The estimate (1 − u)ᵐ ≤ exp(−mu), for the chance that m trials all fail."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.index import as_implication
from pbsym.tactics.law import law
from pbsym.tactics.laws.derivatives import log_tangent
from pbsym.tactics.laws.elementary import exp_order, exp_range, log_range, power_range
from pbsym.terms import Num, Term, Var, ops

u, m = Var("u"), Var("m")


@law(ops.power(1 - u, m) <= ops.exp(-m * u), at_most_one=u <= 1, positive=m > 0)
def complement_power(context: Context, goal: Term) -> Theorem:
    logarithm, bound = m * ops.log(1 - u), -m * u
    facts = [
        as_implication(power_range(), a=1 - u, b=m),
        as_implication(log_range(), a=1 - u),
        as_implication(log_tangent(), x=1 - u),
        as_implication(exp_order(), a=logarithm, b=bound),
        as_implication(exp_range(), a=bound),
    ]
    return kernel.arithmetic(goal, *facts, *context.ground)


def as_exponential(context: Context, term: Term) -> Theorem | None:
    if term.op is not ops.power or not term.args[1].variables:
        return None
    base, exponent = term.args
    is_a_complement = base.op is ops.sub and base.args[0] is Num(1)
    return context.attempt(complement_power(), u=base.args[1], m=exponent) if is_a_complement else None

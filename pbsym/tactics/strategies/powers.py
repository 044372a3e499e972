"""Strategies for powers: (1 − u)ᵐ ≤ exp(−mu), for the chance that m trials all fail, and fractional exponents."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.atoms import deep_leaves
from pbsym.tactics.context import Context, Search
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


def _is_a_complement_power(term: Term) -> bool:
    is_a_power = term.op is ops.power and bool(term.args[1].variables)
    return is_a_power and term.args[0].op is ops.sub and term.args[0].args[0] is Num(1)


def is_worth_trying(_: Context, goal: Term) -> bool:
    return any(part.op is ops.exp for part in goal.walk()) and any(map(_is_a_complement_power, goal.walk()))


def as_exponential(context: Context, term: Term) -> Theorem | None:
    if not _is_a_complement_power(term):
        return None
    return context.attempt(complement_power(), u=term.args[0].args[1], m=term.args[1])


def by_exponents(context: Context, goal: Term) -> Theorem | None:
    """A relation with roots beside powers such as x^(2/3), with the roots written as powers too."""
    parts = deep_leaves(goal)
    exponents = (part.args[1] for part in parts if part.op is ops.power and not part.args[1].variables)
    if not any(part.op is ops.sqrt for part in parts) or not any(one.op is ops.div for one in exponents):
        return None
    search = Search("densities", fuel := context.search.fuel)
    try:
        return Context(parent=context, search=search).check(goal, deep=True)
    finally:
        context.search.spend(fuel - search.fuel)

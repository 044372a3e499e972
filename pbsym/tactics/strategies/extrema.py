"""Suprema and infima."""

from collections.abc import Iterator

from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atoms import deep_leaves, orders_in
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.context import Context
from pbsym.tactics.conv import RELATIONS, ascending, binder, rhs
from pbsym.tactics.zeros import zeros
from pbsym.terms import REAL, Term, compatible, for_all, if_then, ops

_EXTREMES = (ops.supremum, ops.infimum)


def extreme(context: Context, goal: Term) -> Theorem | None:
    """A relation with a supremum or infimum: by a bound for every member, by one member, or by both."""
    order = ascending(goal)
    if order.op not in RELATIONS or not any(leaf.op in _EXTREMES for leaf in deep_leaves(goal)):
        return None
    if order.op is ops.eq:
        halves = [half for relation in (ops.le, ops.ge) if (half := context.solve(relation(*goal.args)))]
        return follows(goal, *halves)
    small, large = order.args
    if order.op is ops.le and (small.op is ops.supremum or large.op is ops.infimum):
        whole = small if small.op is ops.supremum else large
        var = context.fresh(binder(whole).var, goal)
        bound = binder(whole)(var) <= large if whole is small else small <= binder(whole)(var)
        each = context.solve(for_all(var, if_then(binder(whole, 0)(var), bound)))
        return each and context.apply("supremum_least" if whole is small else "infimum_greatest", order, each)
    wholes = [leaf for leaf in deep_leaves(goal) if leaf.op in _EXTREMES]
    facts = [fact for whole in wholes for fact in _members(context, whole, goal)]
    return by_arithmetic(context, goal, facts) or with_hints(context, goal, facts) if facts else None


def _members(context: Context, whole: Term, goal: Term) -> Iterator[Theorem]:
    """Bounds on the extremum by its values at the goal's variables, at the ends and where the slope vanishes."""
    var = context.fresh(binder(whole).var, goal)
    member, guesses = binder(whole, 0)(var), [other for other in goal.variables if compatible(other.type, var.type)]
    if var.type is REAL:
        slope = context.given(member, bound=var).normal(ops.derivative(binder(whole), var))
        ends = [side for pair in orders_in(member) if var in pair for side in pair if var not in side.variables]
        guesses = [*zeros(rhs(slope), var), *ends, *(other for other in guesses if other not in whole.variables)]
    law = "supremum_upper" if whole.op is ops.supremum else "infimum_lower"
    for guess in guesses[:4]:
        if found := context.attempt(law, A=binder(whole, 0), f=binder(whole), w=guess, deep=True):
            yield found

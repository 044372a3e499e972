"""Suprema and infima."""

from collections.abc import Iterator
from functools import partial

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atoms import EXTREMA, deep_leaves, orders_in
from pbsym.tactics.binders import enter, monotonicity
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.context import Context
from pbsym.tactics.conv import RELATIONS, ascending, binder, rhs
from pbsym.tactics.laws.extrema import BY_A_BOUND, BY_A_MEMBER, FINITE, range_of
from pbsym.tactics.laws.sum_bounds import term_at_most_sum
from pbsym.tactics.strategies.witnesses import bounded_in_facts, by_witnesses
from pbsym.tactics.zeros import zeros
from pbsym.terms import REAL, Term, compatible, for_all, if_then, ops

WORK_ON_WITNESSES = 1500


def extreme(context: Context, goal: Term) -> Theorem | None:
    """A relation with a supremum or infimum: by a bound for every member, by one member, or by both."""
    order = ascending(goal)
    if order.op not in RELATIONS:
        return None
    if not any(leaf.op in EXTREMA for leaf in deep_leaves(goal)):
        return by_witnesses(context, goal) if bounded_in_facts(context, goal) else None
    with context.search.allowing(WORK_ON_WITNESSES):
        if proof := not _has_inner_extremum(goal) and context.search.tentatively(partial(by_witnesses, context, goal)):
            return proof
    if order.op is not ops.eq:
        return _ordered(context, order)
    first = _half(context, ops.le(*goal.args))
    second = first and _half(context, ops.le(*goal.args[::-1]))
    return first and second and follows(goal, first, second)


def _has_inner_extremum(goal: Term) -> bool:
    """Whether one stands under an integral, where no name for a member can reach it."""
    return any(part.op in EXTREMA for leaf in deep_leaves(goal) if leaf.op is ops.integral for part in leaf.walk())


def has_an_inner_maximum(_: Context, goal: Term) -> bool:
    return _has_inner_extremum(ascending(goal).args[0]) and not _has_inner_extremum(ascending(goal).args[1])


def _half(context: Context, order: Term) -> Theorem | None:
    return _ordered(context, order) or context.solve(order)


def _ordered(context: Context, goal: Term) -> Theorem | None:
    small, large = goal.args
    if goal.op is ops.le and (small.op is ops.supremum or large.op is ops.infimum):
        whole = small if small.op is ops.supremum else large
        var = context.fresh(binder(whole).var, goal)
        bound = binder(whole)(var) <= large if whole is small else small <= binder(whole)(var)
        member = binder(whole, 0)(var)
        inner = all(side.op in EXTREMA for side in bound.args)
        each = inner and _ordered(context.given(member, bound=var), bound)
        each = kernel.generalise(var, kernel.discharge(member, each)) if each else None
        each = each or context.solve(for_all(var, if_then(member, bound)))
        limit = large if whole is small else small
        is_finite = (
            limit.op in EXTREMA
            and range_of(limit)
            and context.attempt(FINITE[limit.op](), ops.finite(limit), deep=True)
        )
        return each and (context.given(is_finite) if is_finite else context).apply(BY_A_BOUND[whole.op], goal, each)
    wholes = [leaf for leaf in deep_leaves(goal) if leaf.op in EXTREMA]
    facts = [fact for whole in wholes for fact in _members(context, whole, goal)]
    return by_arithmetic(context, goal, facts) or with_hints(context, goal, facts) if facts else None


def by_averages(context: Context, goal: Term) -> Theorem | None:
    """A sum of n terms lies between n times the least of them and n times the largest."""
    claims = (goal, *(fact.conclusion for fact in context.ground if fact.conclusion.op in RELATIONS))
    if goal.op not in RELATIONS or not any(leaf.op is ops.summation for c in claims for leaf in deep_leaves(c)):
        return None
    wholes = [leaf for leaf in deep_leaves(goal) if leaf.op in EXTREMA and range_of(leaf)]
    hints = [_summed(context, whole) for whole in wholes[:2]]
    return with_hints(context, goal, hints) if hints else None


def _summed(context: Context, whole: Term) -> Theorem:
    total = ops.summation(*range_of(whole), binder(whole))
    inner = context.given(context.apply(FINITE[whole.op](), ops.finite(whole), deep=True))
    scope = enter(inner, total)
    bound = scope.context.apply(BY_A_MEMBER[whole.op], A=binder(whole, 0), f=binder(whole), w=scope.var, deep=True)
    return monotonicity(inner, total, scope, bound, "an average")


def by_largest_factor(context: Context, goal: Term) -> Theorem | None:
    """Σ aₖ·bₖ ≤ max a · Σ b, for a sum Σ b that the goal or a fact has. It is Hölder's inequality at 1 and ∞."""
    tops = [leaf for leaf in deep_leaves(goal) if leaf.op is ops.supremum and range_of(leaf)]
    if not tops or (order := ascending(goal)).op is not ops.le:
        return None

    def sums(*terms: Term) -> list[Term]:
        found = (leaf for term in terms for leaf in deep_leaves(term) if leaf.op is ops.summation)
        return [total for total in found if total.args[:2] == range_of(tops[0])]

    stated = (fact.conclusion for fact in context.ground if fact.conclusion.op in RELATIONS)
    totals, weights = sums(rhs(context.normal(order.args[0]))), sums(order.args[1], *stated)
    if len(totals) != 1 or not weights:
        return None
    top, total = tops[0], totals[0]
    inner = context.given(context.apply(FINITE[top.op](), ops.finite(top), deep=True))
    scope = enter(inner, total)
    member = scope.context.apply(BY_A_MEMBER[top.op], A=binder(top, 0), f=binder(top), w=scope.var, deep=True)
    hints = list[Theorem]()
    for body in (scope.body, -scope.body):
        if bound := by_arithmetic(scope.context, body <= top * binder(weights[0])(scope.var), [member]):
            hints.append(monotonicity(inner, total, scope, bound, "the largest factor"))
    return with_hints(inner, goal, hints) if hints else None


def maximum_by_sum(context: Context, term: Term) -> Theorem | None:
    """⊢ the largest of some nonnegative terms ≤ their sum."""
    if term.op is not ops.supremum or not range_of(term):
        return None
    total = ops.summation(*range_of(term), binder(term))
    scope = enter(context, total)
    each = scope.close(scope.context.apply(term_at_most_sum(), total, side=1, p=scope.var, deep=True))
    return context.apply(BY_A_BOUND[term.op], term <= total, each)


def _members(context: Context, whole: Term, goal: Term) -> Iterator[Theorem]:
    """Bounds on the extremum by its values at the goal's variables, at the ends and where the slope vanishes."""
    var = context.fresh(binder(whole).var, goal)
    member, guesses = binder(whole, 0)(var), [other for other in goal.variables if compatible(other.type, var.type)]
    if var.type is REAL:
        slope = context.given(member, bound=var).normal(ops.derivative(binder(whole), var))
        ends = [side for pair in orders_in(member) if var in pair for side in pair if var not in side.variables]
        guesses = [*zeros(rhs(slope), var), *ends, *(other for other in guesses if other not in whole.variables)]
    for guess in guesses[:4]:
        if found := context.attempt(BY_A_MEMBER[whole.op], A=binder(whole, 0), f=binder(whole), w=guess, deep=True):
            yield found

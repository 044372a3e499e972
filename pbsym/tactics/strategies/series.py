"""Strategies that bound a series by its partial sums, and a series or a sum by what is stated of each term."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atom_facts import instances
from pbsym.tactics.atoms import deep_leaves, leaves, orders_in
from pbsym.tactics.binders import enter, monotonicity
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, restate
from pbsym.tactics.laws.series import partial_sum, series_at_most
from pbsym.tactics.laws.sum_bounds import telescoping
from pbsym.tactics.polynomials import Expansion
from pbsym.terms import INT, Lambda, Number, Term, Var, ops
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import probability


def is_series(term: Term) -> bool:
    return term.op is ops.summation and term.args[1] is ops.INFINITY


def sums_probabilities(goal: Term) -> bool:
    """Or has a series. The arithmetic itself bounds a sum of plain values."""
    sums = (leaf for leaf in deep_leaves(goal) if leaf.op is ops.summation)
    return any(is_series(total) or binder(total).body.op is probability for total in sums)


def _antidifference(term: Term) -> Lambda | None:
    """G, if the term is a finite sum of G(k + 1) − G(k) as written, in either order."""
    if term.op is not ops.summation or is_series(term) or (body := binder(term).body).op is not ops.sub:
        return None
    var, (one, other) = binder(term).var, body.args
    if var in one.variables:
        if other.subs(var, var + 1) is one or one.subs(var, var - 1) is other:
            return Lambda(var, other)
        if one.subs(var, var + 1) is other or other.subs(var, var - 1) is one:
            return Lambda(var, -one)
    return None


def telescopes(goal: Term) -> bool:
    return any(map(_antidifference, goal.walk()))


def telescoped(context: Context, term: Term) -> Theorem | None:
    """⊢ such a sum = the difference at its ends. Normal forms would take long terms apart first."""
    antidifference = _antidifference(term)
    return antidifference and context.attempt(telescoping(), term, side=0, g=antidifference, deep=True)


def by_partial_sums(context: Context, goal: Term) -> Theorem | None:
    """A relation that is linear in one series on its smaller side, from the same for all partial sums."""
    order = ascending(goal)
    if order.op not in (ops.le, ops.eq) or not isinstance(order.args[0].type, Number):
        return None
    if order.op is ops.eq:
        is_even = all(any(map(is_series, leaves(side))) for side in order.args)
        first = by_partial_sums(context, ops.le(*order.args)) if is_even else None
        second = first and by_partial_sums(context, ops.ge(*order.args))
        return first and second and follows(goal, first, second)
    small, large = ([*filter(is_series, leaves(side))] for side in order.args)
    if len(small) != 1 or small[0] in large:
        return None
    series = small[0]
    weights = {part: weight for weight, part in Expansion(order.args[0]).collected(series.__eq__)}
    if series not in weights:
        return None
    rest = Expansion(order.args[0] - weights[series] * series).term
    bound = order.args[1] if order.args[0] is series else (order.args[1] - rest) / weights[series]
    end = context.fresh(Var("n", INT), goal)
    inner = context.given(end >= series.args[0], bound=end)
    cut_off = {one: ops.summation(one.args[0], end, one.args[2]) for one in (series, *large)}
    facts = [inner.apply(partial_sum(), i=one.args[0], j=end, f=one.args[2], deep=True) for one in cut_off]
    finite = inner.solve(replace(order, cut_off))
    if not (each := finite and by_arithmetic(inner, cut_off[series] <= bound, [finite, *facts])):
        return None
    every = kernel.generalise(end, kernel.discharge(end >= series.args[0], each))
    whole = context.apply(series_at_most(), series <= bound, every, deep=True)
    first_term = context.apply(partial_sum(), i=series.args[0], j=series.args[0], f=series.args[2], deep=True)
    return by_arithmetic(context, goal, [whole, first_term])


def by_summing(context: Context, goal: Term) -> Theorem | None:
    """An inequality with a sum, from one that is stated for each index and is summed over the same range."""
    totals = [leaf for leaf in deep_leaves(goal) if leaf.op is ops.summation and not is_series(leaf)]
    rules = (rule for rule in context.universal if [var.type for var in rule.variables] == [INT])
    rules = (rule for rule in rules if sum(leaf.op is not None for leaf in leaves(rule.conclusion)) > 1)
    if ascending(goal).op is not ops.le or not totals:
        return None
    for rule in [rule for rule in rules if ascending(rule.conclusion).op is ops.le][:2]:
        scope = enter(context, totals[0])
        if each := scope.context.attempt(rule, **{rule.variables[0].name.lstrip("?"): scope.var}):
            order = ascending(each.conclusion)
            smaller = ops.summation(*totals[0].args[:2], Lambda(scope.var, order.args[0]))
            if proof := with_hints(context, goal, [monotonicity(context, smaller, scope, restate(each, order))]):
                return proof
    return None


def by_stated_terms(context: Context, term: Term) -> Theorem | None:
    """⊢ a sum or a series ≤ that of the bounds which a fact gives for its terms."""
    if term.op is not ops.summation:
        return None
    scope = enter(context, term)
    orders = (order for fact in instances(scope.context, scope.body) for order in orders_in(fact.conclusion))
    bound = next((large for small, large in orders if small.key == scope.body.key), None)
    if bound is None:
        return None
    if is_series(term):
        return by_partial_sums(context, term <= ops.summation(*term.args[:2], Lambda(scope.var, bound)))
    return monotonicity(context, term, scope, scope.context.prove(scope.body <= bound))

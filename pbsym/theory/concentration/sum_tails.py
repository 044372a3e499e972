"""The strategy that bounds the tail of a sum by Hoeffding's inequality, with the ranges that the facts give."""

from collections.abc import Iterator

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics import FUEL, Context
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.atoms import leaves, orders_in
from pbsym.tactics.conv import ascending, binder, lhs, rhs
from pbsym.tactics.matching import match
from pbsym.tactics.polynomials import ONE, ZERO, Expansion
from pbsym.tactics.strategies.estimates import at_subterm
from pbsym.tactics.strategies.events import probability_monotone, union
from pbsym.tactics.strategies.termwise import by_combined_integrand
from pbsym.tactics.strategies.witnesses import ranging_parts
from pbsym.tactics.strategy import Strategy, register_strategy
from pbsym.tactics.subterms import compose
from pbsym.terms import Lambda, Term, Var, between, ops, substitute
from pbsym.terms.vocabulary import indicator, probability


def _tail(context: Context, term: Term) -> Theorem | None:
    """⊢ one tail of a sum, or both, ≤ Hoeffding's bound. For the tails of many sums, the union bound comes first."""
    if term.op is probability and ranging_parts(binder(term).body):
        return union(context, term)
    if term.op is not probability or (event := ascending(binder(term).body)).op not in (ops.le, ops.lt):
        return None
    if event.args[1].op is not ops.absolute:
        return _one_tail(context, term)
    measure, var, inner = term.args[0], binder(term).var, event.args[1].args[0]
    sides = [probability(measure, Lambda(var, event.func(event.args[0], side))) for side in (inner, -inner)]
    upper = _one_tail(context, sides[0])
    lower = upper and _one_tail(context, sides[1])
    both = lower and by_combined_integrand(context, term <= sides[0] + sides[1])
    return upper and lower and both and by_arithmetic(context, term <= rhs(upper) + rhs(lower), [both, upper, lower])


def _one_tail(context: Context, tail: Term) -> Theorem | None:
    measure, var = tail.args[0], context.fresh(binder(tail).var, tail)
    level, value = ascending(binder(tail)(var)).args
    excess = rhs(context.given(bound=var).normal(value - level))
    random = [leaf for leaf in leaves(excess) if var in leaf.variables]
    if len(random) != 1 or (total := random[0]).op is not ops.summation or total.args[0] is not ONE:
        return None
    slopes = [constant for constant, part in Expansion(excess).collected(random.__contains__) if part is total]
    index, count = context.fresh(binder(total).var, tail, total), total.args[1]
    each = _at_index(context, index, count)
    if not slopes or (ends := _range(each, binder(total)(index), var)) is None:
        return None
    is_upper = bool(context.check(slopes[0] > 0))
    body, low, high = (binder(total)(index), *ends) if is_upper else (-binder(total)(index), -ends[1], -ends[0])
    mean = ops.integral(measure, Lambda(var, excess))
    distance = rhs(context.normal(-mean / (slopes[0] if is_upper else -slopes[0])))
    within = each.prove(ops.almost_everywhere(measure, Lambda(var, between(low, body, high))))
    ranges = kernel.generalise(index, kernel.discharge(between(1, index, count), within))
    integrable = each.prove(ops.finite(ops.integral(measure, Lambda(var, binder(total)(index)))))
    context = context.given(kernel.generalise(index, kernel.discharge(between(1, index, count), integrable)))
    values = {"X": Lambda(index, Lambda(var, body)), "a": Lambda(index, low), "b": Lambda(index, high)}
    bound = context.apply("hoeffding-inequality", None, ranges, P=measure, n=count, x=distance, deep=True, **values)
    return compose(probability_monotone(context, tail, lhs(bound)), bound)


def _at_index(context: Context, index: Var, count: Term) -> Context:
    """The context at one index, with what holds almost surely of that member."""
    inner = context.given(between(1, index, count), bound=index)
    rules = (rule for rule in context.universal if rule.conclusion.op is ops.almost_everywhere)
    facts = (inner.attempt(rule, **{rule.variables[0].name.lstrip("?"): index}) for rule in rules)
    return inner.given(*filter(None, facts))


def _range(context: Context, value: Term, point: Var) -> tuple[Term, Term] | None:
    """Ends that do not vary with the point."""
    if value.op in (indicator, ops.ite):
        return ZERO, ONE
    lows, highs = [], []
    for claim, variables in _statements(context):
        for small, large in orders_in(claim):
            is_size = small.op is ops.absolute
            if (found := match(small.args[0] if is_size else small, value, variables, {})) is not None:
                highs.append(substitute(large, found))
                lows += [-highs[-1]] if is_size else []
            if (found := match(large, value, variables, {})) is not None:
                lows.append(substitute(small, found))
    ends = [next((end for end in side if point not in end.variables), None) for side in (lows, highs)]
    return None if ends[0] is None or ends[1] is None else (ends[0], ends[1])


def _statements(context: Context) -> Iterator[tuple[Term, tuple[Var, ...]]]:
    yield from ((rule.conclusion, rule.variables) for rule in context.universal)
    yield from ((binder(fact.conclusion).body, (binder(fact.conclusion).var,)) for fact in context.almost)


def _has_a_random_sum(goal: Term) -> bool:
    events = (binder(part) for part in goal.walk() if part.op is probability)
    return any(part.op is ops.summation and event.var in part.variables for event in events for part in event.walk())


def _by_hoeffding(context: Context, goal: Term) -> Theorem | None:
    sign = probability if any(leaf.op is probability for leaf in leaves(goal)) else ops.summation
    return at_subterm(_tail, sign, when=_has_a_random_sum)(context, goal)


register_strategy(Strategy("Hoeffding's inequality", _by_hoeffding, FUEL, nests=True, eliminates=probability))

"""The strategies that bound the tail of a sum by Hoeffding's or Bernstein's inequality, with ranges from the facts."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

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
from pbsym.terms import Lambda, Num, Term, Var, between, ops, substitute
from pbsym.terms.vocabulary import indicator, probability, variance


class _Sum(NamedTuple):
    """A tail as the event that the sum of `term` over `index` lies `distance` above its mean."""

    measure: Term
    point: Var
    index: Var
    size: Term
    term: Term
    distance: Term

    def each(self, theorem: Theorem) -> Theorem:
        """From a theorem on one term, that for all."""
        return kernel.generalise(self.index, kernel.discharge(between(1, self.index, self.size), theorem))

    def surely(self, claim: Term) -> Term:
        return ops.almost_everywhere(self.measure, Lambda(self.point, claim))

    def mean(self, value: Term) -> Term:
        return ops.integral(self.measure, Lambda(self.point, value))


_Bound = Callable[[Context, _Sum], Theorem | None]


def _tail(inequality: _Bound, context: Context, term: Term) -> Theorem | None:
    """⊢ one tail of a sum, or both, ≤ a bound. For the tails of many sums, the union bound comes first."""
    if term.op is probability and ranging_parts(binder(term).body):
        return union(context, term)
    if term.op is not probability or (event := ascending(binder(term).body)).op not in (ops.le, ops.lt):
        return None
    if event.args[1].op is not ops.absolute:
        return _one_tail(inequality, context, term)
    measure, var, inner = term.args[0], binder(term).var, event.args[1].args[0]
    sides = [probability(measure, Lambda(var, event.func(event.args[0], side))) for side in (inner, -inner)]
    upper = _one_tail(inequality, context, sides[0])
    lower = upper and _one_tail(inequality, context, sides[1])
    both = lower and by_combined_integrand(context, term <= sides[0] + sides[1])
    return upper and lower and both and by_arithmetic(context, term <= rhs(upper) + rhs(lower), [both, upper, lower])


def _one_tail(inequality: _Bound, context: Context, tail: Term) -> Theorem | None:
    measure, var = tail.args[0], context.fresh(binder(tail).var, tail)
    level, value = ascending(binder(tail)(var)).args
    excess = rhs(context.given(bound=var).normal(value - level))
    random = [leaf for leaf in leaves(excess) if var in leaf.variables]
    if len(random) != 1 or (total := random[0]).op is not ops.summation or total.args[0] is not ONE:
        return None
    slopes = [constant for constant, part in Expansion(excess).collected(random.__contains__) if part is total]
    index, count = context.fresh(binder(total).var, tail, total), total.args[1]
    if not slopes:
        return None
    is_upper = bool(context.check(slopes[0] > 0))
    mean = ops.integral(measure, Lambda(var, excess))
    distance = rhs(context.normal(-mean / (slopes[0] if is_upper else -slopes[0])))
    term = binder(total)(index)
    found = _Sum(measure, var, index, count, term if is_upper else -term, distance)
    context = context.given(found.each(_at_index(context, index, count).prove(ops.finite(found.mean(term)))))
    bound = inequality(context, found)
    return bound and compose(probability_monotone(context, tail, lhs(bound)), bound)


def _hoeffding(context: Context, total: _Sum) -> Theorem | None:
    index, each = total.index, _at_index(context, total.index, total.size)
    if (ends := _range(each, total.term, total.point)) is None:
        return None
    ranges = total.each(each.prove(total.surely(between(ends[0], total.term, ends[1]))))
    bodies = Lambda(total.point, total.term), *ends
    values = {name: Lambda(index, body) for name, body in zip("Xab", bodies, strict=True)}
    return context.apply(
        "hoeffding-inequality", None, ranges, P=total.measure, n=total.size, x=total.distance, deep=True, **values
    )


def _bernstein(context: Context, total: _Sum) -> Theorem | None:
    """With the first upper end in the facts that bounds each centred term."""
    index, each = total.index, _at_index(context, total.index, total.size)
    plain = total.term.args[0] if total.term.op is ops.neg else total.term
    mean, centred = each.normal(total.mean(plain)), total.term - total.mean(total.term)
    orders = ((large, {index, total.point, *own}) for fact, own in _statements(each) for _, large in orders_in(fact))
    for end in dict.fromkeys(large for large, bound in orders if bound.isdisjoint(large.variables)):
        near = each.check(total.surely(abs(plain - rhs(mean)) <= end))
        known = each.given(mean, *filter(None, [near]))
        if below := context.check(end > 0) and known.check(total.surely(centred <= end), deep=True):
            member = Lambda(total.point, centred)
            spread = ops.summation(ONE, total.size, Lambda(index, variance(total.measure, member)))
            values = {"X": Lambda(index, member), "b": end, "t": total.distance, "V": rhs(context.normal(spread))}
            bounded = context.given(total.each(below))
            return bounded.apply("bernstein-inequality", P=total.measure, n=total.size, deep=True, **values)
    return None


def _at_index(context: Context, index: Var, count: Term) -> Context:
    """The context at one index, with what holds almost surely of that member."""
    inner = context.given(between(1, index, count), bound=index)
    rules = (rule for rule in context.universal if rule.conclusion.op is ops.almost_everywhere)
    facts = (inner.attempt(rule, **{rule.variables[0].name.lstrip("?"): index}) for rule in rules)
    return inner.given(*filter(None, facts))


def _range(context: Context, value: Term, point: Var) -> tuple[Term, Term] | None:
    """Ends that do not vary with the point."""
    if value.op is ops.neg:
        return (opposite := _range(context, value.args[0], point)) and (-opposite[1], -opposite[0])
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


def _by_tails(inequality: _Bound, context: Context, goal: Term) -> Theorem | None:
    sign = probability if any(leaf.op is probability for leaf in leaves(goal)) else ops.summation
    return at_subterm(partial(_tail, inequality), sign, when=_has_a_random_sum)(context, goal)


def _by_bernstein(context: Context, goal: Term) -> Theorem | None:
    """Only for a bound with the 3 of b·t/3."""
    return _by_tails(_bernstein, context, goal) if Num(3) in goal.walk() else None


register_strategy(Strategy("Bernstein's inequality", _by_bernstein, FUEL, nests=True, eliminates=probability))
register_strategy(
    Strategy("Hoeffding's inequality", partial(_by_tails, _hoeffding), FUEL, nests=True, eliminates=probability)
)

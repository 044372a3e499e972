"""Strategies that replace one part of a side by a bound on it, or by an equal, and go on from there."""

from collections.abc import Callable, Iterator
from itertools import islice, permutations
from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atoms import deep_leaves, leaves
from pbsym.tactics.binders import congruence, enter, monotonicity
from pbsym.tactics.context import Context
from pbsym.tactics.conv import RELATIONS, ascending, binder, lhs, rhs, substitution_law
from pbsym.tactics.jensen import apply_jensen
from pbsym.tactics.laws.sum_bounds import part_at_most_sum, sum_split, term_at_most_sum
from pbsym.tactics.matching import match
from pbsym.tactics.polynomials import Expansion
from pbsym.tactics.rule import Rule
from pbsym.tactics.strategies.events import probability_monotone
from pbsym.tactics.strategy import Attempt
from pbsym.tactics.subterms import CONVERSE, SubtermSearch, compose, converse
from pbsym.terms import INT, Key, Lambda, Number, Op, Term, is_subtype, ops
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import concave, convex, indicator, probability

MOST_PLACES = 3
Estimate = Callable[[Context, Term], Theorem | None]
_UPWARD: dict[Any, bool] = {ops.le: True, ops.lt: True, ops.ge: False, ops.gt: False}


def at_subterm(
    estimate: Estimate,
    sign: Op,
    *,
    equal: bool = False,
    normal: bool = False,
    when: Callable[[Term], bool] | None = None,
    given: Callable[[Context, Term], bool] | None = None,
) -> Attempt:
    """The strategy of an estimate that needs an operator `sign`. With `normal` it works on the normal form.

    `when` is a quick look at the goal and `given` one at the facts, which spare work that would not help.
    """

    def attempt(context: Context, goal: Term) -> Theorem | None:
        if goal.op not in RELATIONS or not isinstance(goal.args[0].type, Number) or goal.op is ops.eq and not equal:
            return None
        if not any(part.op is sign for part in (goal.walk() if given else deep_leaves(goal))):
            return None
        if when and not when(goal) or given and not given(context, goal):
            return None
        for claim in (goal, CONVERSE[goal.op](*goal.args[::-1])):
            start = context.normal(claim.args[0]) if normal else kernel.reflexivity(claim.args[0])
            for result in islice(
                SubtermSearch("step", lambda inner, part, _: estimate(inner, part)).results(context, rhs(start)),
                MOST_PLACES,
            ):
                if result.conclusion.op is not ops.eq and _UPWARD[result.conclusion.op] != _UPWARD.get(claim.op):
                    continue
                if rest := context.solve(claim.func(rhs(result), claim.args[1])):
                    whole = compose(compose(start, result), rest)
                    return whole if claim is goal else converse(whole)
        return None

    return attempt


def mentions(op: Op) -> Callable[[Term], bool]:
    return lambda goal: any(part.op is op for part in goal.walk())


def _measures(term: Term) -> set[Key]:
    return {leaf.args[0].key for leaf in deep_leaves(term) if leaf.op is ops.integral}


def has_two_measures(goal: Term) -> bool:
    """The outermost integrals of the sides are not under the same measures."""
    one, other = map(_measures, goal.args)
    return bool(one and other and one != other)


def is_worth_exchanging(goal: Term) -> bool:
    nested = [leaf for leaf in deep_leaves(goal) if leaf.op is ops.integral and binder(leaf).body.op is ops.integral]
    return bool(nested) and (
        has_two_measures(goal) or any(binder(binder(leaf).body).body.op is ops.exp for leaf in nested)
    )


def tonelli(context: Context, term: Term) -> Theorem | None:
    is_nested = term.op is ops.integral and binder(term).body.op is ops.integral
    return context.apply("tonelli", term, side=0, deep=True) if is_nested else None


def jensen(context: Context, term: Term) -> Theorem | None:
    """Jensen's inequality at the term, unless its outer function is plainly linear or of unknown shape."""
    outer = binder(term).body if term.op is ops.integral else term
    inner = [
        arg for arg in outer.args if (binder(term).var in arg.variables if term.op is ops.integral else _measures(arg))
    ]
    is_multiple = outer.op is ops.mul and len(inner) == 1 or outer.op is ops.div and inner == [outer.args[0]]
    if is_multiple or outer.op in (ops.add, ops.sub, ops.neg, indicator, probability):
        return None
    is_stated = any(fact.conclusion.op in (convex, concave) for fact in context.ground)
    return apply_jensen(context, term, []) if is_stated or outer.op not in (ops.call, ops.ite) else None


def density(context: Context, term: Term) -> Theorem | None:
    """An integral under Q, as one under a measure that dominates it."""
    for claim in (fact.conclusion for fact in context.ground if term.op is ops.integral):
        if claim.op is ops.absolutely_continuous and claim.args[0].key == term.args[0].key:
            return context.apply("radon_nikodym", term, side=0, mu=claim.args[1])
    return None


def by_second_moment(context: Context, term: Term) -> Theorem | None:
    """⊢ E|X| ≤ √E[X²]."""
    is_absolute = term.op is ops.integral and binder(term).body.op is ops.absolute
    return context.attempt("mean_absolute_value", term, side=0, deep=True) if is_absolute else None


def swapped_sums(context: Context, term: Term) -> Theorem | None:
    is_double = term.op is ops.summation and binder(term).body.op is ops.summation
    return context.apply("sum_swap", term, side=0) if is_double else None


def by_absolute_difference(context: Context, term: Term) -> Theorem | None:
    """⊢ max(a, b) = (a + b + |a − b|)/2, and the like for a minimum: a sum then splits."""
    if term.op not in (ops.maximum, ops.minimum):
        return None
    one, other = term.args
    gap = abs(one - other) if term.op is ops.maximum else -abs(one - other)
    return context.check(term.eq((one + other + gap) / 2), deep=True)


def split_sum(context: Context, term: Term) -> Theorem | None:
    """Join Σ from m + 1 to n with the sum before it."""
    if term.op is not ops.summation or not term.args[0].variables:
        return None
    whole = context.apply(sum_split(), i=1, j=term.args[1], p=term.args[0] - 1, f=term.args[2])
    first, second = rhs(whole).args
    finite = context.prove(ops.finite(first))
    return follows(term.eq(whole.conclusion.args[0] - first), whole, finite, context.prove(second.eq(term)))


def triangle(context: Context, term: Term) -> Theorem | None:
    """|Σ a| ≤ Σ |a|, and the same for an integral."""
    if term.op is not ops.absolute or (total := term.args[0]).op not in (ops.summation, ops.integral):
        return None
    scope = enter(context, total)
    size = total.func(*total.args[:-1], Lambda(scope.var, abs(scope.body)))
    if total.op is ops.integral:
        context = context.given(context.apply("integrable_absolute", ops.finite(size)))
    orders = [
        monotonicity(context, total, scope, scope.context.prove(side <= abs(scope.body)), "triangle")
        for side in (scope.body, -scope.body)
    ]
    return follows(term <= size, *orders, context.prove(orders[1].conclusion.args[0].eq(-total)))


def _tail(context: Context, term: Term, power: Callable[[Term, Term], tuple[Term, Term] | None]) -> Theorem | None:
    """Pr[Y ≥ t] ≤ E[g(Y)]/g(t), where `power` gives g(Y) and g(t)."""
    if term.op is not probability or (event := ascending(binder(term).body)).op not in (ops.le, ops.lt):
        return None
    if binder(term).var in event.args[0].variables or (pair := power(event.args[1], event.args[0])) is None:
        return None
    function, level = Lambda(binder(term).var, pair[0]), pair[1]
    bound = context.apply("markov", P=term.args[0], f=function, x=level, deep=True)
    return compose(probability_monotone(context, term, bound.conclusion.args[0]), bound)


def markov(context: Context, term: Term) -> Theorem | None:
    return _tail(context, term, lambda value, level: (value, level))


def markov_as_written(context: Context, goal: Term) -> Theorem | None:
    """Pr[A] ≤ E[Y]/t, if Y is not negative and A implies Y ≥ t."""
    order = ascending(goal)
    if order.op is not ops.le or (tail := order.args[0]).op is not probability:
        return None
    means = [leaf for leaf in leaves(order.args[1]) if leaf.op is ops.integral and leaf.args[0] is tail.args[0]]
    if len(means) != 1 or means[0] in leaves(level := Expansion(means[0] / order.args[1]).term):
        return None
    bound = context.apply("markov", P=tail.args[0], f=binder(means[0]), x=level, deep=True)
    return by_arithmetic(context, goal, [compose(probability_monotone(context, tail, lhs(bound)), bound)])


def chebyshev(context: Context, term: Term) -> Theorem | None:
    return _tail(
        context, term, lambda value, level: ((value.args[0] if value.op is ops.absolute else value) ** 2, level**2)
    )


def one_term(context: Context, goal: Term) -> Theorem | None:
    """A nonnegative term is at most the sum."""
    places = [var for var in goal.variables if is_subtype(var.type, INT)]
    sums = [leaf for leaf in deep_leaves(goal) if leaf.op is ops.summation][:2]
    facts = [
        context.attempt(term_at_most_sum(), total, side=1, p=place)
        for total in sums
        for place in places
        if place not in total.variables
    ]
    return by_arithmetic(context, goal, [*filter(None, facts)]) if any(facts) else None


def fewer_terms(context: Context, goal: Term) -> Theorem | None:
    """A sum of nonnegative terms grows with its range."""
    sums = [leaf for leaf in deep_leaves(goal) if leaf.op is ops.summation and ops.INFINITY not in leaf.args]
    for short, long in permutations(sums[:3] if ascending(goal).op is ops.le else (), 2):
        within = (long.args[0] <= short.args[0]) & (short.args[1] <= long.args[1])
        if short.args[2].key == long.args[2].key and context.check(within):
            ends = dict(zip(("low", "high"), short.args, strict=False))
            return by_arithmetic(context, goal, [context.apply(part_at_most_sum(), long, side=1, deep=True, **ends)])
    return None


def _two_valued(context: Context) -> Iterator[tuple[Rule, Term, Term, Term]]:
    for rule in context.universal:
        cases = rule.conclusion.args if rule.conclusion.op is ops.or_ else ()
        if cases and all(case.op is ops.eq and case.args[0] is cases[0].args[0] for case in cases):
            if not cases[0].args[1].variables and not cases[1].args[1].variables:
                yield rule, cases[0].args[0], cases[0].args[1], cases[1].args[1]


def has_two_values(context: Context, _: Term) -> bool:
    return any(_two_valued(context))


def two_values(context: Context, term: Term) -> Theorem | None:
    """⊢ E[g(X)] = g(a) + (g(b) − g(a))·E[Y], if X is a or b. Y says which: an indicator, or linear in X."""
    if term.op is not ops.integral or binder(term).body.op in (ops.call, ops.ite, indicator):
        return None
    scope = enter(context, term)
    claims = [*(fact.conclusion for fact in context.ground), *(rule.conclusion for rule in context.universal)]
    is_stated = any(claim.op is ops.eq and claim.args[0].op is probability for claim in claims)
    for rule, pattern, low, high in _two_valued(context):
        for value in (part for part in scope.body.walk() if scope.var in part.variables):
            if match(pattern, value, rule.variables, {}) is not None:
                at_low, at_high = (replace(scope.body, {value: end}) for end in (low, high))
                if scope.var in at_low.variables:
                    return None
                share = indicator(value.eq(high)) if is_stated else (value - low) / (high - low)
                cases = [substitution_law(scope.body, value, end) for end in (low, high)]
                same = by_arithmetic(scope.context, scope.body.eq(at_low + (at_high - at_low) * share), cases)
                return same and congruence(context, term, scope, same)
    return None


def exponential_as_product(context: Context, term: Term) -> Theorem | None:
    if term.op is not ops.exp:
        return None
    pieces = Expansion(term.args[0]).collected(lambda atom: atom.op is ops.summation)
    if len(pieces) != 1 or (total := pieces[0][1]).op is not ops.summation:
        return None
    var = context.fresh(binder(total).var, term)
    return context.prove(term.eq(ops.product(*total.args[:2], Lambda(var, ops.exp(pieces[0][0] * binder(total)(var))))))


def has_absolute_and_extreme(goal: Term) -> bool:
    """Whether it is an equation with an absolute value, and the larger or smaller of two numbers."""
    return (
        goal.op is ops.eq
        and mentions(ops.absolute)(goal)
        and (mentions(ops.maximum)(goal) or mentions(ops.minimum)(goal))
    )

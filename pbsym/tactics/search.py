"""`solve`, the thorough search: it takes a goal apart, and tries the strategies on each part in a fixed order."""

from functools import partial

from pbsym import numerics
from pbsym.kernel import Theorem
from pbsym.tactics.context import FUEL, Context
from pbsym.tactics.conv import ascending, restate
from pbsym.tactics.goals import CONNECTIVES, by_connective
from pbsym.tactics.index import load_library
from pbsym.tactics.labels import Method
from pbsym.tactics.moment_bounds import has_a_moment_bound, stated_moment
from pbsym.tactics.patterns import symbols
from pbsym.tactics.simp.linear import factorise
from pbsym.tactics.simp.series import binomial_sum
from pbsym.tactics.strategies import cases, convex_sums, estimates, events, high_probability, library, series, termwise
from pbsym.tactics.strategies.balls import by_dual_norm
from pbsym.tactics.strategies.change_of_basis import by_change_of_basis
from pbsym.tactics.strategies.change_of_index import by_change_of_index
from pbsym.tactics.strategies.chernoff import chernoff
from pbsym.tactics.strategies.derivative_sign import by_derivative_sign
from pbsym.tactics.strategies.estimates import at_subterm
from pbsym.tactics.strategies.extrema import (
    by_averages,
    by_largest_factor,
    extreme,
    has_an_inner_maximum,
    maximum_by_sum,
)
from pbsym.tactics.strategies.finite_jensen import by_finite_jensen
from pbsym.tactics.strategies.function_classes import by_function_class
from pbsym.tactics.strategies.gibbs import by_gibbs
from pbsym.tactics.strategies.intervals import by_adjoining
from pbsym.tactics.strategies.powers import as_exponential, by_exponents, is_worth_trying
from pbsym.tactics.strategies.triangular_sums import by_exchanging_a_triangle
from pbsym.tactics.strategies.vector_means import by_vector_means
from pbsym.tactics.strategies.vector_sums import by_vector_sums, has_a_vector_sum, norm_of_a_sum
from pbsym.tactics.strategies.witnesses import by_witnesses
from pbsym.tactics.strategy import FROM_LIBRARY, Strategy
from pbsym.terms import Term, ops
from pbsym.terms.vocabulary import norm, probability

SHARED_WORK = 1200
GLANCE = 0.05  # of the usual effort of a search for counterexamples
DEEPEST = 4  # strategies within strategies

DIRECT = Strategy(None, lambda context, goal: context.check(goal, deep=True), 2000)
_FIRST = (
    Strategy("Gibbs' inequality", by_gibbs, FUEL),
    Strategy("the earlier event", high_probability.from_earlier, FUEL),
    Strategy(None, library.by_similar_lemma, FUEL),
    Strategy("Markov's inequality", high_probability.by_markov, FUEL),
    Strategy(None, high_probability.by_tail, FUEL),
    Strategy("the dual norm", by_dual_norm, 3000),
    Strategy("the bounds of a supremum or infimum", extreme, 4000, nests=True),
    Strategy(
        "the binomial theorem",
        at_subterm(binomial_sum, ops.summation, equal=True, when=estimates.mentions(ops.binomial)),
        1500,
    ),
    Strategy(None, termwise.by_integrands, 2000),
)
_LATER = (
    Strategy("1 − u ≤ exp(−u)", at_subterm(as_exponential, ops.power, given=is_worth_trying), 1000, is_early=True),
    Strategy(None, cases.by_transitivity, 2000, is_early=True),
    Strategy("Markov's inequality", estimates.markov_as_written, 1000, is_early=True),
    Strategy(Method.EXP_LOG, by_exponents, 1500, is_early=True),
    Strategy("linearity of expectation", by_vector_means, 4000, is_early=True),
    Strategy(Method.SUMS, by_vector_sums, 4000, is_early=True),
    Strategy("the triangle inequality", at_subterm(norm_of_a_sum, norm, when=has_a_vector_sum), 3000, is_early=True),
    Strategy(
        "a telescoping sum",
        at_subterm(series.telescoped, ops.summation, equal=True, when=series.telescopes),
        3000,
        is_early=True,
    ),
    Strategy("exchanging the sums", by_exchanging_a_triangle, 2000, is_early=True),
    Strategy(
        "Jensen's inequality",
        at_subterm(estimates.by_second_moment, ops.integral, when=estimates.mentions(ops.absolute)),
        2500,
    ),
    Strategy("cutting the interval", by_adjoining, 2000, is_early=True),
    Strategy("summing the inequality", series.by_summing, 2000),
    Strategy("the partial sums", series.by_partial_sums, 4000),
    Strategy(
        "the bound on each term",
        at_subterm(series.by_stated_terms, ops.summation, when=series.sums_probabilities),
        4000,
        is_early=True,
    ),
    Strategy("Chernoff's bound", chernoff, FUEL, eliminates=probability),
    Strategy("taking each member in turn", by_witnesses, 3000, nests=True),
    Strategy(
        "the bound on the generating function",
        at_subterm(
            stated_moment, ops.integral, normal=True, when=estimates.mentions(ops.exp), given=has_a_moment_bound
        ),
        3000,
        nests=True,
        eliminates=ops.integral,
    ),
    Strategy(Method.MATRICES, by_change_of_basis, 1200, is_early=True),
    Strategy("dropping nonnegative terms", estimates.fewer_terms, 1500),
    Strategy("Hölder's inequality", by_largest_factor, 1500),
    Strategy("comparing with the average", by_averages, 2000),
    Strategy(
        "a maximum is at most the sum", at_subterm(maximum_by_sum, ops.supremum, given=has_an_inner_maximum), 2000
    ),
    Strategy("a change of index", by_change_of_index, 2500),
    Strategy("the condition on the function", by_function_class, 2500, nests=True, is_early=True),
    Strategy("Jensen's inequality", by_finite_jensen, 2000, is_early=True),
    Strategy(None, cases.by_instances),
    Strategy(None, library.by_related_lemma, 1500),
    Strategy(Method.MATRICES, cases.by_entries, 2500),
    Strategy(None, termwise.termwise, nests=True),
    Strategy("the union bound", at_subterm(events.union, probability), 4000),
    Strategy(None, termwise.by_one_integral, 3000),
    Strategy("the union bound", events.by_connectives, 3000),
    Strategy(
        Method.INDEPENDENCE,
        at_subterm(factorise, ops.integral, equal=True, given=events.has_independent_factors),
        1500,
        is_early=True,
    ),
    Strategy(None, at_subterm(events.intersection, probability, equal=True, given=events.has_independence), 2500),
    Strategy(
        "the two values",
        at_subterm(estimates.two_values, ops.integral, equal=True, given=estimates.has_two_values),
        2500,
    ),
    Strategy("Markov's inequality", at_subterm(estimates.markov, probability), 1500),
    Strategy("Chebyshev's inequality", at_subterm(estimates.chebyshev, probability), 1500),
    Strategy(None, cases.by_cases, 2000, nests=True),
    Strategy(Method.EXP_LOG, cases.by_exponentials),
    Strategy("taking logarithms", cases.from_logarithms, 1000),
    Strategy("the sign of the derivative", by_derivative_sign, 2500),
)
_LAST = (
    Strategy(None, at_subterm(estimates.exponential_as_product, ops.product), 1500),
    Strategy(
        "Tonelli's theorem",
        at_subterm(estimates.tonelli, ops.integral, equal=True, when=estimates.is_worth_exchanging),
        4000,
        eliminates=ops.integral,
    ),
    Strategy("Jensen's inequality", at_subterm(estimates.jensen, ops.integral), 1500),
    Strategy(
        "the density of one measure under the other",
        at_subterm(estimates.density, ops.integral, equal=True, when=estimates.has_two_measures),
        1500,
    ),
    Strategy(None, termwise.by_combined_integrand, nests=True),
    Strategy("Jensen's inequality", convex_sums.jensen_by_tangent, 1500),
    Strategy("the Cauchy–Schwarz inequality", convex_sums.cauchy_schwarz, 1500),
    Strategy("the triangle inequality", at_subterm(estimates.triangle, ops.absolute)),
    Strategy("exchanging the sums", at_subterm(estimates.swapped_sums, ops.summation, equal=True, normal=True)),
    Strategy(
        Method.SUMS,
        at_subterm(
            estimates.by_absolute_difference, ops.summation, equal=True, when=estimates.has_absolute_and_extreme
        ),
        1500,
    ),
    Strategy("splitting the sum", at_subterm(estimates.split_sum, ops.summation, equal=True)),
    Strategy("dropping nonnegative terms", estimates.one_term),
    Strategy(Method.EXP_LOG, cases.by_logarithms, eliminates=ops.product),
    Strategy("induction", cases.by_induction),
)


def solve(context: Context, goal: Term) -> Theorem | None:
    """A proof, or None. What it used is added to `context.search.used`."""
    proof = context.known.get(goal.key) or context.search.tentatively(partial(_by_form, context, goal))
    return proof and context.settle(restate(proof, goal))


def _by_form(context: Context, goal: Term) -> Theorem | None:
    if goal.op in CONNECTIVES:
        is_quantified = goal.op not in (ops.and_, ops.implies)
        return is_quantified and context.check(goal) or by_connective(context, goal, solve)
    return None if context.search.open_strategies and _is_false(context, goal) else _by_strategies(context, goal)


def _is_false(context: Context, goal: Term) -> bool:
    """Whether a short search finds a counterexample, which is quicker than trying every strategy on a wrong guess."""
    search = context.search
    if not search.can_sample:
        return False
    search.spend(30)
    stated = [fact.conclusion for key, fact in context.known.items() if key in context.assumed]
    found = numerics.search(goal, stated, effort=GLANCE)
    search.can_sample = bool(found.witness or found.tested)
    return found.witness is not None


def _in_order(goal: Term) -> list[Strategy]:
    load_library()
    order, rest = ascending(goal), [*_LATER, *FROM_LIBRARY, *_LAST]
    surplus = symbols(order.args[0]).keys() - symbols(order.args[1]) if order.op in (ops.le, ops.lt) else set()
    urgent = [strategy for strategy in rest if strategy.is_early or strategy.eliminates in surplus]
    urgent.sort(key=lambda strategy: (strategy.eliminates is not probability, strategy in _LATER))  # tails first
    return [*_FIRST, *urgent, DIRECT, *(strategy for strategy in rest if strategy not in urgent)]


def _by_strategies(context: Context, goal: Term) -> Theorem | None:
    search, pool = context.search, SHARED_WORK
    for strategy in _in_order(goal):
        nested = search.open_strategies
        if strategy is not DIRECT and (len(nested) >= DEEPEST or nested.count(strategy) > (1 if strategy.nests else 0)):
            continue
        before, fuel, proof = len(search.used), search.fuel, None
        nested.append(strategy)
        try:
            with search.allowing(strategy.work or pool):
                proof = search.tentatively(partial(strategy.attempt, context, goal))
        finally:
            nested.pop()
        if proof:
            search.used[before:before] = [strategy.label] if strategy.label else []
            return proof
        if strategy is DIRECT and fuel - search.fuel >= strategy.work:
            return None  # every other strategy would need the same normal forms
        pool -= 0 if strategy.work else fuel - search.fuel
    return None

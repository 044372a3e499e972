"""The strategies that need no theorem of `pbsym.theory`, and the contexts in which they work."""

from collections.abc import Iterable

from pbsym.kernel import Theorem
from pbsym.tactics.context import Context, Simplifier
from pbsym.tactics.search import DIRECT, Strategy
from pbsym.tactics.simp import integrals, limits, moments, roots, sums
from pbsym.tactics.strategies import (
    cases,
    convex_sums,
    derivative_sign,
    estimates,
    extrema,
    goal_patterns,
    power_means,
    termwise,
)
from pbsym.tactics.strategies.estimates import at_subterm
from pbsym.terms import Term, ops
from pbsym.terms.vocabulary import probability, variance

FUEL = 7000

FIRST = (
    Strategy("the bounds of a supremum or infimum", extrema.extreme, 4000, nests=True),
    Strategy(
        "the binomial theorem",
        at_subterm(limits.binomial_sum, ops.summation, equal=True, when=estimates.mentions(ops.binomial)),
        1500,
    ),
    Strategy("Lyapunov's inequality", power_means.by_power_means, 800),
    Strategy("", termwise.by_integrands, 2000),
    DIRECT,
    Strategy("", cases.by_instances),
    Strategy("entries", cases.by_entries, 1500),
    Strategy("monotonicity", termwise.termwise, nests=True),
    Strategy("the union bound", at_subterm(estimates.union, probability), 4000),
    Strategy("Markov's inequality", at_subterm(estimates.markov, probability), 1500),
    Strategy("Chebyshev's inequality", at_subterm(estimates.chebyshev, probability), 1500),
    Strategy(
        "the variance of a bounded variable",
        at_subterm(estimates.bounded_variance, variance),
        1500,
        goes_first=goal_patterns.like_a_bound_on_a_variance,
    ),
    Strategy("cases", cases.by_cases, 2000, nests=True),
    Strategy("taking logarithms", cases.by_exponentials),
    Strategy(
        "the sign of the derivative", lambda _, context, goal: derivative_sign.by_derivative_sign(context, goal), 2500
    ),
)
LATER = (
    Strategy("", at_subterm(estimates.exponential_as_product, ops.product), 1500),
    Strategy(
        "Tonelli's theorem",
        at_subterm(estimates.tonelli, ops.integral, equal=True, when=estimates.is_worth_exchanging),
        4000,
        goes_first=goal_patterns.like_tonelli,
    ),
    Strategy(
        "Jensen's inequality", at_subterm(estimates.jensen, ops.integral), 1500, goes_first=goal_patterns.like_jensen
    ),
    Strategy(
        "the density of one measure under the other",
        at_subterm(estimates.density, ops.integral, equal=True, when=estimates.has_two_measures),
        1500,
    ),
    Strategy("monotonicity", termwise.by_combined_integrand, nests=True),
    Strategy("Jensen's inequality", convex_sums.jensen, 1500),
    Strategy("the Cauchy–Schwarz inequality", convex_sums.cauchy_schwarz, 1500),
    Strategy("the triangle inequality", at_subterm(estimates.triangle, ops.absolute)),
    Strategy("exchanging the sums", at_subterm(estimates.swapped_sums, ops.summation, equal=True, normal=True)),
    Strategy("a change of index", at_subterm(estimates.shifted_sum, ops.summation, equal=True)),
    Strategy("splitting the sum", at_subterm(estimates.split_sum, ops.summation, equal=True)),
    Strategy("dropping nonnegative terms", estimates.one_term),
    Strategy("taking logarithms", cases.by_logarithms, goes_first=goal_patterns.like_a_bound_on_a_product),
    Strategy("induction", cases.by_induction),
)


def thorough(facts: Iterable[Term | Theorem] = (), simplifiers: Iterable[Simplifier] = ()) -> Context:
    """A context that knows the further rewrites, keeps hypotheses few, and stops after a fixed amount of work."""
    context = Context(facts, (*simplifiers, integrals.simplifier, limits.simplifier))
    context.search.further = (roots.simplifier, sums.simplifier, moments.simplifier)
    context.search.fuel, context.search.tight = FUEL, True
    return context

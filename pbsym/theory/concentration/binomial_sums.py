"""The number of subsets with at most d of n points, as in Sauer's lemma: its recurrence, and the bound (en/d)ᵈ."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import k
from pbsym.proof import Apply, Proof, Using, routine
from pbsym.steps.lemma import lemma
from pbsym.tactics import Context
from pbsym.tactics.binders import congruence, enter
from pbsym.tactics.conv import rewrite_theorem, rhs
from pbsym.terms import NAT, Lambda, Num, Term, Var
from pbsym.terms.operators import binomial, exp, finite, summation

n, d, r = Var("n", NAT), Var("d", NAT), Var("r")


def _total(last: Term, weight: Term | None = None) -> Term:
    return summation(0, last, Lambda(k, binomial(n, k) if weight is None else binomial(n, k) * weight))


_BOUND = (exp(Num(1)) * n / d) ** d


@routine(r**d * _total(d) <= exp(r * n), ratio=(r > 0) & (r <= 1), size=d <= n)
def _weighted(proof: Proof) -> None:
    chain = proof.chain(r**d * _total(d)).le(_total(d, r**k)).le(_total(n, r**k))
    chain.eq((1 + r) ** n).le(exp(r * n))


@routine(_total(d) <= _BOUND, "bound", not_empty=d >= 1, size=d <= n)
def small_subsets(proof: Proof) -> None:
    """The first binomial coefficients, weighted by powers of d/n, are part of the expansion of (1 + d/n)ⁿ."""
    weighted = proof.have(None, by=Apply(_weighted(), r=d / n, n=n, d=d))
    facts = exp(d / n * n).eq(exp(d)), ((d / n) ** d * _BOUND).eq(exp(d)), (d / n) ** d > 0, finite(_total(d))
    proof.have(_total(d) <= _BOUND, by=Using("algebra", weighted, *facts, finite(_BOUND), finite((d / n) ** d)))


@routine(binomial(n, d) <= _BOUND, "bound", not_empty=d >= 1, size=d <= n)
def binomial_coefficient_bound(proof: Proof) -> None:
    """One binomial coefficient is at most the sum of those up to it."""
    term = Apply("term_at_most_sum", i=0, j=d, p=d, f=_total(d).args[2])
    proof.have(binomial(n, d) <= _BOUND, by=Using("one term", term, Apply(small_subsets(), n=n, d=d)))


@lemma(binomial(n, k).eq(binomial(n - 1, k) + binomial(n - 1, k - 1)), "bound", title="Pascal's rule", size=n >= 1)
def pascal_rule(context: Context, _: Term) -> Theorem:
    """A subset holds the last point, or it does not."""
    return rewrite_theorem(context.apply("pascal", n=n - 1, k=k), kernel.algebra(n - 1 + 1, n))


_WITHOUT, _WITH = (summation(0, last, Lambda(k, binomial(n - 1, k))) for last in (d, d - 1))


@lemma(_total(d).eq(_WITHOUT + _WITH), "bound", title="Pascal's rule", size=n >= 1)
def small_subsets_recurrence(context: Context, goal: Term) -> Theorem:
    """The small subsets without the last point, and those with it."""
    scope = enter(context, goal.args[0])
    split = congruence(context, goal.args[0], scope, scope.context.apply(pascal_rule(), n=n, k=scope.var))
    from_outside = summation(-1, d - 1, _WITH.args[2])
    first = context.apply("sum_first", from_outside, side=0)
    same = (context.prove(claim) for claim in (rhs(split).eq(_WITHOUT + from_outside), rhs(first).args[1].eq(_WITH)))
    return kernel.arithmetic(goal, split, first, *same, context.apply("binomial_outside", rhs(first).args[0], side=0))

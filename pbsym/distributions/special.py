"""`setting`, the context in which moments are proved, and `equal_products`, which compares two densities."""

from collections.abc import Iterable
from functools import cache

from pbsym import kernel
from pbsym.distributions.family import x
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.context import Search
from pbsym.tactics.conv import discharge_hypotheses, rhs, trans
from pbsym.tactics.index import named_rule
from pbsym.tactics.simp.elementary import as_exponential
from pbsym.terms import INT, NAT, Term, Var, all_of, between, if_then, ops
from pbsym.terms.operators import binomial, exp, factorial


def setting(claims: Iterable[Term | Theorem] = ()) -> Context:
    """A context of the claims and `background`, which simplifies as a density needs."""
    return Context([*background(), *claims], search=Search("densities"))


@cache
def background() -> tuple[Theorem, ...]:
    """Theorems on where Γ, factorials and binomial coefficients are finite and positive."""
    n, k = Var("n", NAT), Var("k", INT)
    real = kernel.arithmetic(ops.finite(factorial(n)) & (factorial(n) >= 1), named_rule("factorial_positive").at(n=n))
    factorials = [discharge_hypotheses(kernel.instantiate(real, {n: size})) for size in (x, n, k, n - k)]
    values = [named_rule(name).at(n=n, k=k) for name in ("binomial_value", "binomial_outside")]
    ways = binomial(n, k)
    claim = all_of(ops.finite(ways), ways >= 0, if_then(between(0, k, n), ways > 0), if_then(k > n, ways.eq(0)))
    coefficient = discharge_hypotheses(kernel.instantiate(kernel.arithmetic(claim, *values, *factorials[1:]), {k: x}))
    facts = (named_rule("gamma_range").at(x=x), factorials[0])
    return (*(kernel.generalise(x, fact) for fact in facts), kernel.generalise(n, kernel.generalise(x, coefficient)))


def equal_products(context: Context, one: Term, other: Term) -> Theorem:
    """⊢ one = other, by comparing exponents if all factors are positive."""
    try:
        first, second = as_exponential(context, one), as_exponential(context, other)
    except Refusal:
        return context.prove(one.eq(other))
    exponents = context.prove(rhs(first).args[0].eq(rhs(second).args[0]))
    return trans(first, kernel.replace(exp(x), {x: exponents}), kernel.symmetry(second))

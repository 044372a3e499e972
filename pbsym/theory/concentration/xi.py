"""The constant ξ(n) of the kl bound, and the identity by which the chance p cancels from it."""

from pbsym import kernel
from pbsym.kernel import Theorem, unfold
from pbsym.kernel.axioms.symbols import k
from pbsym.proof import Apply, Proof, Rewrite
from pbsym.proof.structural_steps import prove_using
from pbsym.tactics import Context
from pbsym.tactics.binders import enter
from pbsym.tactics.conv import binder, rewrite, trans
from pbsym.tactics.law import law
from pbsym.tactics.laws.expectations import sum_at_least
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import Definition, Lambda, Term, between, ops, unfolded
from pbsym.terms.operators import binomial, exp, finite, log
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.information.binary_kl import kl_finite, kl_terms, p, tau, tau_meaning, x, y
from pbsym.theory.setting import n

xi = Definition(
    "xi", [n], ops.summation(0, n, Lambda(k, binomial(n, k) * (k / n) ** k * (1 - k / n) ** (n - k))), r"\xi(<n>)"
)


def introduce_xi(proof: Proof) -> None:
    proof.introduce("With ", (ZERO**0).eq(1), ", let", meaning_of=xi(n))


@law(finite(xi(n)) & (xi(n) >= 1), count=n >= 1)
def xi_range(context: Context, goal: Term) -> Theorem:
    """Its first term is 1, and no other is negative."""
    terms = binder(unfolded(xi(n)))
    rest, powers = ops.summation(ZERO + 1, n, terms), ((k / n) ** k, (ONE - k / n) ** (n - k))
    scope, factors = enter(context, rest), [finite(power) & (power >= 0) for power in powers]
    context = context.given(scope.close(prove_using(scope.context, (terms(k) >= 0) & finite(terms(k)), *factors)))
    first = Apply("sum_first", i=0, j=n, f=terms), terms(0).eq(1)
    others = finite(rest), Apply(sum_at_least(), i=ZERO + 1, j=n, f=terms, x=0)
    return prove_using(context, goal, unfold(xi(n)), *first, *others)


@law((y**k * exp(n * tau(k / n, y))).eq((k / n) ** k) & finite(tau(k / n, y)) & finite(y**k),
       count=n >= 1, heads=k >= 0, chance=y > 0)  # fmt: skip
def _one_side(context: Context, goal: Term) -> Theorem:
    term, usual = tau(k / n, y), k / n * log(k / n / y)
    cases = []
    for case, value in ((k.eq(0), ZERO), (k > 0, usual)):
        here = context.given(case)
        known = prove_using(here, term.eq(value), *tau_meaning(k / n, y))
        product = here.prove((y**k * exp(n * value)).eq((k / n) ** k))
        same = rewrite(exp(n * term), known)
        cases.append(kernel.discharge(case, prove_using(here, goal, known, same, product, finite(value), finite(y**k))))
    return prove_using(context, goal, *cases)


@law(exp(n * kl(x, p)).eq(exp(n * tau(x, p)) * exp(n * tau(y, 1 - p))),
       total=(x + y).eq(1), shares=(x >= 0) & (y >= 0), chance=(p > 0) & (p < 1))  # fmt: skip
def _two_sides(context: Context, goal: Term) -> Theorem:
    heads, tails = tau(x, p), tau(y, 1 - p)
    split = Rewrite("kl", Apply(kl_terms(), q=x)).prove(context, kl(x, p).eq(heads + tails), [])
    real = prove_using(context, finite(heads) & finite(tails), split, Apply(kl_finite(), q=x))
    exponent = kernel.arithmetic((n * kl(x, p)).eq(n * heads + n * tails), split, real)
    return trans(rewrite(goal.args[0], exponent), context.given(real).apply("exp_add", x=n * heads, y=n * tails))


@law((binomial(n, k) * p**k * (ONE - p) ** (n - k) * exp(n * kl(k / n, p))).eq(binder(unfolded(xi(n)))(k)),
       count=n >= 1, heads=between(0, k, n), chance=(p > 0) & (p < 1))  # fmt: skip
def chance_cancels(context: Context, goal: Term) -> Theorem:
    sides = Apply(_one_side(), y=p), Apply(_one_side(), k=n - k, y=1 - p), Apply(_two_sides(), x=k / n, y=(n - k) / n)
    return prove_using(context, goal, *sides, (((n - k) / n) ** (n - k)).eq((1 - k / n) ** (n - k)))

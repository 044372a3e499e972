"""Maurer's lemma with the exact constant: E exp(n kl(mean of the sample‖p)) ≤ ξ(n), whatever p is."""

from functools import cache

from pbsym import kernel
from pbsym.kernel import Theorem, unfold
from pbsym.kernel.axioms.symbols import k
from pbsym.steps import Apply, Context, Derivation, Proof, Rewrite, Termwise, Using, aside
from pbsym.steps.lemma import lemma
from pbsym.steps.logic import binder, in_turn, rewrite
from pbsym.steps.measure_lemmas import sum_at_least
from pbsym.steps.polynomials import ZERO
from pbsym.steps.scopes import enter
from pbsym.terms import Definition, Lambda, Term, between, ops, unfolded
from pbsym.terms.operators import binomial, exp, finite, log
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.binomial_step import binomial_mean
from pbsym.theory.comparator_moment import comparator_moment
from pbsym.theory.draws import average, sample_mean
from pbsym.theory.kl_convexity import KL_FUNCTION, show_kl_convex
from pbsym.theory.kl_terms import kl_at_itself, kl_finite, kl_terms, p, q, tau, tau_meaning, x, y
from pbsym.theory.setting import E, S, n, samples

xi = Definition(
    "xi", [n], ops.summation(0, n, Lambda(k, binomial(n, k) * (k / n) ** k * (1 - k / n) ** (n - k))), r"\xi(<n>)"
)


def introduce_xi(proof: Proof) -> None:
    proof.introduce("With ", (ZERO**0).eq(1), ", let", meaning_of=xi(n))


@lemma((y**k * exp(n * tau(k / n, y))).eq((k / n) ** k) & finite(tau(k / n, y)) & finite(y**k),
       count=n >= 1, heads=k >= 0, chance=y > 0)  # fmt: skip
def _likelihood_ratio(context: Context, goal: Term) -> Theorem:
    term, cases = tau(k / n, y), Proof("likelihood ratio")
    cases.context = context
    with aside(cases), cases.fix(assuming=[k.eq(0)]) as none:
        cases.have(term.eq(0), by=Using("", *tau_meaning(k / n, y)))
        cases.have(
            goal, by=Using("", cases.last, exp(n * term).eq(exp(0)), exp(0).eq(1), (y**k).eq(1), ((k / n) ** k).eq(1))
        )
    with aside(cases), cases.fix(assuming=[k > 0]) as some:
        value = k / n * log(k / n / y)
        known = cases.have(term.eq(value), by=Using("", *tau_meaning(k / n, y)))
        same = exp(n * term).eq(exp(n * value))
        cases.have(
            goal,
            by=Using(
                "",
                known,
                same,
                context.given(k > 0).prove((y**k * exp(n * value)).eq((k / n) ** k)),
                finite(value),
                finite(y**k),
            ),
        )
    return cases.have(goal, by=Using("", none.theorem, some.theorem))


def _inside(proof: Proof, moment: Term) -> None:
    show_kl_convex(proof)
    with proof.fix(q, assuming=[between(0, q, 1)]):
        proof.have(finite(kl(q, p)), by=Apply(kl_finite()), routine=True)
    cancelling = (
        Apply(_likelihood_ratio(), y=p), Apply(_likelihood_ratio(), k=n - k, y=1 - p),
        (((n - k) / n) ** (n - k)).eq((1 - k / n) ** (n - k)), Apply(split_exponent(), x=k / n, y=(n - k) / n),
    )  # fmt: skip
    (
        proof.chain(moment, "If ", (0 < p) & (p < 1), ", then kl is finite as well as convex, and")
        .le(
            binomial_mean(n, p, exp(n * kl(k / n, p))),
            by=Using("coin tosses are the worst case", Apply(comparator_moment(), Delta=KL_FUNCTION)),
        )
        .eq(unfolded(xi(n)), by=Termwise((p, " cancels from each term"), *cancelling))
        .eq(xi(n), by=Using("definition", unfold(xi(n))))
    )


def _at_an_end(proof: Proof, moment: Term, end: int) -> None:
    distance = 1 - average if end else average
    proof.have(E(S, samples, distance).eq(0), routine=True)
    vanishing = Apply("integral_vanishes", mu=samples, f=Lambda(S, distance))
    proof.have(None, by=vanishing, routine=True)
    same = Termwise("the sample is constant", exp(n * kl(average, p)).eq(exp(n * kl(p, p))))
    at_itself = Apply(kl_at_itself())
    (
        proof.chain(moment, routine=True)
        .eq(E(S, samples, exp(n * kl(p, p))), by=same)
        .eq(E(S, samples, exp(n * ZERO)), by=Rewrite("", at_itself))
        .eq(1)
    )


@cache
def kl_moment() -> Derivation:
    proof = Proof("kl-moment", "Moment of kl")
    introduce_xi(proof)
    sample_mean(proof, p)
    moment, in_range = E(S, samples, exp(n * kl(average, p))), proof.have(between(0, p, 1), routine=True)
    with aside(proof), proof.fix(assuming=[(0 < p) & (p < 1)]) as inside:
        _inside(proof, moment)
    ends = []
    for end in (0, 1):
        with aside(proof), proof.fix(assuming=[p.eq(end)]) as block:
            _at_an_end(proof, moment, end)
        ends.append(block.theorem)
    proof.have(
        moment <= xi(n),
        "If ", p, " is 0 or 1, every draw equals it almost surely. The left side is then 1, which is the first term of ",
        xi(n), ". In every case",
        by=Using("cases", inside.theorem, *ends, in_range, Apply(xi_range())),
    )  # fmt: skip
    return proof.qed()


@lemma(finite(xi(n)) & (xi(n) >= 1), count=n >= 1)
def xi_range(context: Context, goal: Term) -> Theorem:
    terms = binder(unfolded(xi(n)))
    rest = ops.summation(ZERO + 1, n, terms)
    factors = [*map(finite, terms(k).args[0].args), finite(terms(k).args[1])]
    scope = enter(context, rest)
    sign = Using("", (k / n) ** k >= 0, (1 - k / n) ** (n - k) >= 0, *factors).prove(
        scope.context, (terms(k) >= 0) & finite(terms(k)), []
    )
    context = context.given(scope.close(sign))
    first = Apply("sum_first", i=0, j=n, f=terms), terms(0).eq(1)
    return Using("", unfold(xi(n)), *first, finite(rest), Apply(sum_at_least(), i=ZERO + 1, j=n, f=terms, x=0)).prove(
        context, goal, []
    )


@lemma(
    exp(n * kl(x, p)).eq(exp(n * tau(x, p)) * exp(n * tau(y, 1 - p))),
    total=(x + y).eq(1),
    shares=(x >= 0) & (y >= 0),
    chance=(0 < p) & (p < 1),
)
def split_exponent(context: Context, goal: Term) -> Theorem:
    terms = tau(x, p), tau(y, 1 - p)
    split = Rewrite("", Apply(kl_terms(), q=x)).prove(context, kl(x, p).eq(terms[0] + terms[1]), [])
    real = Using("", split, Apply(kl_finite(), q=x)).prove(context, finite(terms[0]) & finite(terms[1]), [])
    exponent = kernel.arithmetic((n * kl(x, p)).eq(n * terms[0] + n * terms[1]), split, real)
    return in_turn(
        rewrite(exp(n * kl(x, p)), exponent), context.given(real).apply("exp_add", x=n * terms[0], y=n * terms[1])
    )

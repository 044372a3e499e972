"""Maurer's lemma with the exact constant: E exp(n kl(mean of the sample‖p)) ≤ ξ(n), whatever p is."""

from functools import cache

from pbsym.kernel import unfold
from pbsym.kernel.axioms.symbols import k
from pbsym.steps import Apply, Derivation, Proof, Rewrite, Termwise, Using, aside
from pbsym.steps.polynomials import ZERO
from pbsym.terms import Lambda, between, unfolded
from pbsym.terms.operators import exp, finite
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.binomial_step import binomial_mean
from pbsym.theory.comparator_moment import comparator_moment
from pbsym.theory.draws import average, sample_mean
from pbsym.theory.kl_convexity import KL_FUNCTION, show_kl_convex
from pbsym.theory.kl_terms import kl_at_itself, kl_finite, p, q
from pbsym.theory.setting import E, S, n, samples
from pbsym.theory.xi import chance_cancels, introduce_xi, xi, xi_range

_moment, _uncertain = E(S, samples, exp(n * kl(average, p))), (p > 0) & (p < 1)


def _inside(proof: Proof) -> None:
    show_kl_convex(proof)
    with proof.fix(q, assuming=[between(0, q, 1)]):
        proof.have(finite(kl(q, p)), by=Apply(kl_finite()), routine=True)
    worst = Using("coin tosses are the worst case", Apply(comparator_moment(), Delta=KL_FUNCTION))
    (
        proof.chain(_moment, "If ", _uncertain, ", then kl is finite as well as convex, and")
        .le(binomial_mean(n, p, exp(n * kl(k / n, p))), by=worst)
        .eq(unfolded(xi(n)), by=Termwise((p, " cancels from each term"), Apply(chance_cancels())))
        .eq(xi(n), by=Using("definition", unfold(xi(n))))
    )


def _at_an_end(proof: Proof, end: int) -> None:
    distance, at_itself = 1 - average if end else average, exp(n * kl(p, p))
    proof.have(E(S, samples, distance).eq(0), routine=True)
    proof.have(None, by=Apply("integral_vanishes", mu=samples, f=Lambda(S, distance)), routine=True)
    (
        proof.chain(_moment, routine=True)
        .eq(E(S, samples, at_itself), by=Termwise("the sample is constant", exp(n * kl(average, p)).eq(at_itself)))
        .eq(E(S, samples, exp(n * ZERO)), by=Rewrite((kl(p, p).eq(0),), Apply(kl_at_itself())))
        .eq(1)
    )


@cache
def kl_moment() -> Derivation:
    proof = Proof("kl-moment", "Moment of kl")
    sample_mean(proof, p)
    introduce_xi(proof)
    in_range = proof.have(between(0, p, 1), routine=True)
    with aside(proof), proof.fix(assuming=[_uncertain]) as inside:
        _inside(proof)
    ends = []
    for end in (0, 1):
        with aside(proof), proof.fix(assuming=[p.eq(end)]) as block:
            _at_an_end(proof, end)
        ends.append(block.theorem)
    proof.say("If ", p, " is 0 or 1, every draw equals it almost surely. The left side is then 1, which is the first "
              "term of ", xi(n), ".")  # fmt: skip
    cases = Using("cases", inside.theorem, *ends, in_range, Apply(xi_range()))
    proof.have(_moment <= xi(n), "In every case", by=cases)
    return proof.qed()

"""Gibbs' inequality, and the Gibbs posterior, at which the change of measure is an equality."""

from pbsym.kernel import symmetry, unfold
from pbsym.proof import (
    Apply,
    Density,
    Derivation,
    Linearity,
    Monotonicity,
    Proof,
    Termwise,
    Using,
    abbreviation,
    aside,
    result,
)
from pbsym.tactics.conv import rewrite_theorem
from pbsym.terms import Lambda, all_of, ops
from pbsym.terms.operators import exp, finite, log
from pbsym.terms.vocabulary import KL, bounded
from pbsym.theory.information.binary_kl import x
from pbsym.theory.information.change_of_measure import h
from pbsym.theory.setting import E, P, Q, admissible, w


@result(KL(Q, P) >= 0)
def gibbs_inequality() -> Derivation:
    """KL(Q‖P) ≥ 0"""
    proof = Proof("gibbs-inequality", "Gibbs' inequality")
    with aside(proof), proof.fix(assuming=[admissible[0]]) as continuous:
        r = proof.let("r(<w>)", [w], ops.density(Q, P, w), "If ", admissible[0], ", write the density as")
        inverse, excess = E(w, Q, 1 / r(w)), log(r(w)) - (1 - 1 / r(w))
        small = proof.chain(inverse, "It is positive ", Q, "-almost surely, and").le(1, by=Density(P)).theorem
        proof.have(finite(inverse), by=Using("it is positive and bounded", small, inverse >= 0), routine=True)
        proof.have(ops.almost_everywhere(Q, Lambda(w, excess >= 0)), routine=True)
        added = Apply("integral_add", mu=Q, f=Lambda(w, excess), g=Lambda(w, 1 - 1 / r(w)))
        whole = proof.have(E(w, Q, log(r(w))).eq(E(w, Q, excess + (1 - 1 / r(w)))), by=Monotonicity(), routine=True)
        lower = Apply("integral_nonnegative", mu=Q, f=Lambda(w, excess)), finite(E(w, Q, 1 - 1 / r(w)))
        (
            proof.chain(KL(Q, P), "Therefore")
            .eq(E(w, Q, log(r(w))), by="definition of the divergence")
            .ge(E(w, Q, 1 - 1 / r(w)), by=Using((log(x) >= 1 - 1 / x,), whole, added, *lower))
            .eq(1 - inverse, by=Linearity())
            .ge(0, by=Using("as shown above", small))
        )
    proof.have(
        KL(Q, P) >= 0,
        "Otherwise the divergence is infinite. In either case",
        by=Using("cases", continuous.theorem, unfold(KL(Q, P))),
    )
    return proof.qed()


moment = E(w, P, exp(h(w)))
G = abbreviation("G", [], ops.with_density(P, Lambda(w, exp(h(w)) / moment)), "G")()
_TIGHT = E(w, G, h(w)).eq(KL(G, P) + log(moment))


@result(
    all_of(ops.is_probability(G) & ops.absolutely_continuous(G, P), finite(KL(G, P)), _TIGHT),
    ops.measurable(h),
    bounded(h),
)
def gibbs_posterior() -> Derivation:
    """the posterior at which the change of measure is an equality"""
    proof = Proof("gibbs-posterior", "The Gibbs posterior")
    proof.introduce("For a distribution ", P, " and a function ", h, ", the Gibbs posterior is", meaning_of=G)
    proof.assume(ops.measurable(h))
    proof.assume(bounded(h))
    meaning, weight = unfold(G), Lambda(w, exp(h(w)) / moment)
    proof.have(finite(moment) & (moment > 0), routine=True)
    is_posterior = proof.have(ops.is_probability(G) & ops.absolutely_continuous(G, P), "The weight has mean 1, so")
    proof.know(
        rewrite_theorem(Apply("weighted_density", mu=P, g=weight).conclude(proof.context, []), symmetry(meaning))
    )
    divergence = (
        proof.chain(KL(G, P), "The weight is its density, and therefore")
        .eq(
            E(w, G, log(ops.density(G, P, w))), by=Using("definition of the divergence", unfold(KL(G, P)), is_posterior)
        )
        .eq(
            E(w, G, h(w) - log(moment)),
            by=Termwise(
                "the density", log(ops.density(G, P, w)).eq(log(weight(w))), log(weight(w)).eq(h(w) - log(moment))
            ),
        )
        .eq(E(w, G, h(w)) - log(moment), by=Linearity())
    )
    real = finite(E(w, G, h(w))), finite(log(moment))
    proof.have(
        all_of(is_posterior.conclusion, finite(KL(G, P)), _TIGHT),
        "So the change of measure is an equality. In all,",
        by=Using("algebra", is_posterior, divergence.theorem, *real),
    )
    return proof.qed()

"""The change of measure of Donsker and Varadhan, E_Q[h] ≤ KL(Q‖P) + log E_P[e^h], and Gibbs' inequality and posterior.

The density r = dQ/dP may vanish on a set that P charges, so the last step of the argument is an inequality.
"""

from collections.abc import Callable

from pbsym.kernel import symmetry, unfold
from pbsym.proof import (
    Algebra,
    Apply,
    Density,
    Derivation,
    Jensen,
    Linearity,
    Monotonicity,
    Proof,
    Termwise,
    Using,
    abbreviation,
    aside,
    result,
)
from pbsym.tactics.conv import lhs, rewrite_theorem
from pbsym.tactics.index import as_implication
from pbsym.tactics.laws.derivatives import exp_tangent
from pbsym.tactics.laws.elementary import exp_div, exp_range
from pbsym.terms import EXT, REAL, Fn, Lambda, Term, Var, all_of, for_all, ops
from pbsym.terms.operators import INFINITY, exp, finite, log
from pbsym.terms.vocabulary import KL, bounded, integral_over
from pbsym.theory.information.binary_kl import x
from pbsym.theory.setting import PARAMETERS, E, P, Q, admissible, w

h = Var("h", Fn(PARAMETERS, REAL))
wide_h = Var("h", Fn(PARAMETERS, EXT))


def _inequality(h: Var) -> Term:
    return E(w, Q, h(w)) <= KL(Q, P) + log(E(w, P, exp(h(w))))


_WIDE = (_inequality(wide_h), *admissible, ops.measurable(wide_h))


def _start(name: str, title: str, function: Var) -> tuple[Proof, Callable[..., Term]]:
    proof = Proof(name, title)
    proof.assume(admissible[0])
    proof.assume(admissible[1])
    proof.assume(ops.measurable(function))
    r = proof.let("r(<w>)", [w], ops.density(Q, P, w), "Write the density as")
    return proof, r


def _conclude(proof: Proof, r: Callable[..., Term], h: Var) -> Derivation:
    def on_support(measure: Term, body: Term) -> Term:
        return integral_over(measure, Lambda(w, r(w) > 0), Lambda(w, body))

    (
        proof.chain(E(w, Q, h(w)) - KL(Q, P), "It is positive ", Q, "-almost surely, and the logarithm is concave, so")
        .eq(E(w, Q, h(w) - log(r(w))), by=Linearity("definition of the divergence"))
        .le(log(E(w, Q, exp(h(w) - log(r(w))))), by=Jensen())
        .eq(log(on_support(Q, exp(h(w)) / r(w))), by=Monotonicity("the density is positive ", Q, "-a.s."))
        .eq(log(on_support(P, exp(h(w)))), by=Density(P))
        .le(log(E(w, P, exp(h(w)))), by=Monotonicity("the integrand is positive"))
    )
    proof.say("The last step can be strict, since the density may vanish on a set to which ", P, " gives mass.")
    proof.have(_inequality(h), "The divergence is finite, so we may add it:")
    return proof.qed()


@result(_inequality(h), *admissible, ops.measurable(h), bounded(h))
def change_of_measure() -> Derivation:
    """E_Q[h] ≤ KL(Q‖P) + log E_P[e^h] for a bounded h"""
    proof, r = _start("change-of-measure", "Change of measure", h)
    proof.assume(bounded(h))
    return _conclude(proof, r, h)


@result(*_WIDE, for_all(w, wide_h(w) > -INFINITY), finite(E(w, Q, wide_h(w))))
def change_of_measure_integrable() -> Derivation:
    """the same for a Q-integrable h"""
    proof, r = _start("change-of-measure-integrable", "Change of measure for an integrable function", wide_h)
    proof.assume(for_all(w, wide_h(w) > -ops.INFINITY))
    proof.assume(finite(E(w, Q, wide_h(w))))
    return _conclude(proof, r, wide_h)


@result(*_WIDE, for_all(w, wide_h(w) >= 0))
def change_of_measure_nonnegative() -> Derivation:
    """the same for h ≥ 0, which may be infinite"""
    h = wide_h
    proof, r = _start("change-of-measure-nonnegative", "Change of measure for a nonnegative function", h)
    proof.assume(for_all(w, h(w) >= 0))
    moment, goal = E(w, P, exp(h(w))), _inequality(h)
    with proof.fix(assuming=[finite(moment)]):
        ratio = exp(h(w)) / r(w)
        proof.say("Suppose first that ", moment, " is finite.")
        proof.chain(E(w, Q, ratio), "Then so is").le(moment, by=Density(P))
        proof.have(finite(E(w, Q, ratio)), routine=True)
        proof.have(
            ops.almost_everywhere(Q, Lambda(w, h(w) - log(r(w)) <= ratio)), "Every number is below its exponential, so"
        )
        dominated = Apply("dominated", "domination", g=Lambda(w, log(r(w)) + ratio))
        proof.have(finite(E(w, Q, h(w))), "This bounds ", h, " by an integrable function, hence", by=dominated)
        proof.have(goal, "The inequality for integrable functions now gives", by=Apply(change_of_measure_integrable()))
    proof.have(goal, "Otherwise the right side is infinite. In either case", by=Algebra("cases"))
    return proof.qed()


@result(*_WIDE, for_all(w, wide_h(w) > -INFINITY), E(w, Q, wide_h(w)) > -INFINITY)
def change_of_measure_extended() -> Derivation:
    """the change of measure for an unbounded h"""
    h = wide_h
    proof = Proof("change-of-measure-extended", "Change of measure for an unbounded function")
    for claim in (*admissible, ops.measurable(h), for_all(w, h(w) > -INFINITY), E(w, Q, h(w)) > -INFINITY):
        proof.assume(claim)
    moment, r = E(w, P, exp(h(w))), ops.density(Q, P, w)
    goal, ratio = _inequality(h), exp(h(w)) / r
    with aside(proof), proof.fix(assuming=[finite(moment)]) as usual:
        proof.say("Suppose first that ", moment, " is finite.")
        small = proof.chain(E(w, Q, ratio), "Then so is").le(moment, by=Density(P)).theorem
        nonnegative = Apply("integral_nonnegative", mu=Q, f=Lambda(w, ratio))
        proof.have(finite(E(w, Q, ratio)), by=Using("it is positive and bounded", small, nonnegative), routine=True)
        added = proof.have(None, by=Apply("integral_add", mu=Q, f=Lambda(w, log(r)), g=Lambda(w, ratio)), routine=True)
        real = proof.have(finite(lhs(added)), by=Using("linearity", added, unfold(KL(Q, P))), routine=True)
        tangent = (
            as_implication(exp_tangent(), x=h(w) - log(r)),
            as_implication(exp_div(), x=h(w), y=log(r)),
            as_implication("exp_log", x=r),
        )
        ranges = as_implication(exp_range(), a=h(w)), as_implication("log_finite", x=r), h(w) > -INFINITY
        below = proof.chain(E(w, Q, h(w)), "Every number is below its exponential, so").le(
            lhs(added), by=Termwise("monotonicity", *tangent, *ranges)
        )
        proof.have(finite(E(w, Q, h(w))), "The right side is finite. Hence", by=Using("algebra", below.theorem, real))
        proof.have(goal, "and the inequality for integrable functions gives", by=Apply(change_of_measure_integrable()))
    proof.have(
        goal, "Otherwise the right side is infinite. In either case", by=Using("cases", usual.theorem, moment >= 0)
    )
    return proof.qed()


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


normaliser = E(w, P, exp(h(w)))
G = abbreviation("G", [], ops.with_density(P, Lambda(w, exp(h(w)) / normaliser)), "G")()
_TIGHT = E(w, G, h(w)).eq(KL(G, P) + log(normaliser))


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
    meaning, weight = unfold(G), Lambda(w, exp(h(w)) / normaliser)
    proof.have(finite(normaliser) & (normaliser > 0), routine=True)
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
            E(w, G, h(w) - log(normaliser)),
            by=Termwise(
                "the density", log(ops.density(G, P, w)).eq(log(weight(w))), log(weight(w)).eq(h(w) - log(normaliser))
            ),
        )
        .eq(E(w, G, h(w)) - log(normaliser), by=Linearity())
    )
    real = finite(E(w, G, h(w))), finite(log(normaliser))
    proof.have(
        all_of(is_posterior.conclusion, finite(KL(G, P)), _TIGHT),
        "So the change of measure is an equality. In all,",
        by=Using("algebra", is_posterior, divergence.theorem, *real),
    )
    return proof.qed()

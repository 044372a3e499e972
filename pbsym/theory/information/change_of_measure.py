"""The change-of-measure inequality of Donsker and Varadhan: E_Q[h] ≤ KL(Q‖P) + log E_P[e^h].

The density r = dQ/dP may vanish on a set that P charges, so the last step of the argument is an inequality.
"""

from collections.abc import Callable

from pbsym.kernel import unfold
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
    aside,
    result,
)
from pbsym.tactics.conv import lhs
from pbsym.tactics.index import as_implication
from pbsym.tactics.laws.exp_log import exp_div, exp_range
from pbsym.tactics.laws.mean_value import exp_tangent
from pbsym.terms import EXT, REAL, Fn, Lambda, Term, Var, for_all, ops
from pbsym.terms.operators import INFINITY, exp, finite, log
from pbsym.terms.vocabulary import KL, bounded, integral_over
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

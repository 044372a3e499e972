"""The transportation lemma, which bounds a change of mean by the root of KL, and Pinsker's inequality for events."""

from pbsym import kernel
from pbsym.proof import Apply, Linearity, Proof, Rewrite, Using, aside, theorem
from pbsym.tactics.index import as_implication
from pbsym.tactics.polynomials import ONE
from pbsym.terms import PROP, Fn, Lambda, Var, for_all
from pbsym.terms.operators import exp, finite, log, measurable, sqrt
from pbsym.terms.vocabulary import KL, indicator, probability
from pbsym.theory.concentration.hoeffding import Hoeffding, t
from pbsym.theory.concentration.holder import best_rate
from pbsym.theory.information.change_of_measure import (
    change_of_measure_integrable,
    change_of_measure_nonnegative,
    gibbs_inequality,
    h,
)
from pbsym.theory.setting import PARAMETERS, E, P, Q, admissible, w

v, A = Var("v"), Var("A", Fn(PARAMETERS, PROP))
_LIGHT, _MEAN = for_all(t, E(w, P, exp(t * h(w))) <= exp(t**2 * v / 2)), E(w, Q, h(w))


@theorem(
    "Transportation lemma", abs(_MEAN) <= sqrt(2 * v * KL(Q, P)), *admissible, measurable(h), v >= 0, _LIGHT,
    kind="Lemma",
)  # fmt: skip
def transportation(proof: Proof) -> None:
    """|E_Q[h]| ≤ √(2v KL(Q‖P)) for an h that is sub-Gaussian under P"""
    light = kernel.assume(_LIGHT)
    with proof.fix(t):
        moment = E(w, P, exp(t * h(w)))
        proof.have(finite(moment), by=Using("hypothesis", Apply(light, t=t), moment > 0), routine=True)
    size, tails = E(w, P, exp(abs(h(w)))), exp(1 * h(w)) + exp(-1 * h(w))
    proof.have(finite(size), by=Apply("dominated", g=Lambda(w, tails)), routine=True)
    bounded = Apply(change_of_measure_nonnegative(), h=Lambda(w, abs(h(w)))), E(w, Q, abs(h(w))) >= 0, size > 0
    proof.have(
        finite(E(w, Q, abs(h(w)))),
        "The change of measure for ",
        abs(h(w)),
        " shows that",
        by=Using("change of measure", *bounded),
    )
    proof.have(finite(_MEAN), by=Apply("dominated", g=Lambda(w, abs(h(w)))), routine=True)
    with aside(proof), proof.fix(t) as linear:
        moment = E(w, P, exp(t * h(w)))
        chain = proof.chain(t * _MEAN, "For every real ", t, ",").eq(E(w, Q, t * h(w)), by=Linearity())
        chain.le(KL(Q, P) + log(moment), by=Apply(change_of_measure_integrable(), "change of measure"))
        logs = as_implication("exp_log_order", a=t**2 * v / 2, b=moment), moment > 0
        chain.le(KL(Q, P) + t**2 * v / 2, by=Using("hypothesis", Apply(light, t=t), *logs))
    with proof.fix(t, assuming=[t > 0]):
        both = [Apply(linear.theorem, t=rate) for rate in (t, -t)]
        proof.have(
            abs(_MEAN) <= KL(Q, P) / t + v / 2 * t, "Using both signs, for ", t > 0, ",", by=Using("algebra", *both)
        )
    proof.have(None, by=Apply(gibbs_inequality()), routine=True)
    roots = [Apply("square_root", x=value) for value in (2 * v * KL(Q, P), KL(Q, P) * (v / 2))]
    best = Apply(best_rate(), x=abs(_MEAN), a=KL(Q, P), b=v / 2)
    proof.have(
        abs(_MEAN) <= sqrt(2 * v * KL(Q, P)), "The infimum over ", t, " gives", by=Using("algebra", best, *roots)
    )


_GAP = abs(probability(Q, A) - probability(P, A))


@theorem("Pinsker's inequality for events", _GAP <= sqrt(KL(Q, P) / 2), measurable(A), tag="bound")
def pinsker_events(proof: Proof) -> None:
    """|Q(A) − P(A)| ≤ √(KL(Q‖P)/2)"""
    centred = indicator(A(w)) - probability(P, A)
    with proof.fix(t):
        chain = proof.chain(E(w, P, exp(t * centred)), "An indicator lies between 0 and 1, so for every ", t, ",")
        chain.le(exp(t**2 * (ONE / 4) / 2), by=Hoeffding(0, 1))
    with aside(proof), proof.fix(assuming=admissible) as usual:
        chain = proof.chain(_GAP, "If the divergence is finite, it follows that").eq(
            abs(E(w, Q, centred)), by=Linearity()
        )
        chain.le(
            sqrt(KL(Q, P) / 2),
            by=Rewrite("transportation lemma", Apply(transportation(), h=Lambda(w, centred), v=ONE / 4)),
        )
    ends = (
        Apply(gibbs_inequality()),
        kernel.unfold(KL(Q, P)),
        as_implication("sqrt_range", a=KL(Q, P) / 2),
        finite(_GAP),
    )
    proof.have(
        _GAP <= sqrt(KL(Q, P) / 2),
        "Otherwise the right side is infinite. In either case",
        by=Using("cases", usual.theorem, *ends),
    )

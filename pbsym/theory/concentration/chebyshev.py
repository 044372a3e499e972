"""Tail bounds from one or two moments: the inequalities of Markov, Chebyshev and Cantelli."""

from pbsym import kernel
from pbsym.proof import Apply, Linearity, Markov, Proof, Termwise, Using, theorem
from pbsym.terms import Lambda, Term, ops, unfolded
from pbsym.terms.operators import finite, measurable
from pbsym.terms.vocabulary import indicator, probability, variance
from pbsym.theory.concentration.hoeffding import P, X, omega, t, u
from pbsym.theory.concentration.holder import mean
from pbsym.theory.measure.unions import probability_monotone

_CENTRED, _VARIANCE = X(omega) - mean(X(omega)), variance(P, X)
_HYPOTHESES = measurable(X), finite(_VARIANCE), t > 0


def chance(claim: Term) -> Term:
    return probability(P, Lambda(omega, claim))


@theorem("Markov's inequality", chance(X(omega) >= t) <= mean(X(omega)) / t, measurable(X),
         ops.almost_everywhere(P, Lambda(omega, X(omega) >= 0)), t > 0)  # fmt: skip
def markov_inequality(proof: Proof) -> None:
    """Pr[X ≥ t] ≤ E[X]/t for X ≥ 0"""
    flag = indicator(X(omega) >= t)
    chain = proof.chain(chance(X(omega) >= t), "The indicator of the event is at most ", X(omega) / t, ", so")
    chain.eq(mean(flag), by="definition").le(mean(X(omega) / t), by=Termwise("monotonicity"))
    chain.eq(mean(X(omega)) / t, by=Apply("integral_div", "linearity"))


def _moments(proof: Proof) -> None:
    proof.have(finite(unfolded(_VARIANCE)), by=Using("hypothesis", kernel.unfold(_VARIANCE)), routine=True)
    proof.have(None, by=Apply("moments_of_variance", P=P, X=X), routine=True)


@theorem("Chebyshev's inequality", chance(abs(_CENTRED) >= t) <= _VARIANCE / t**2, *_HYPOTHESES)
def chebyshev(proof: Proof) -> None:
    """Pr[|X − E X| ≥ t] ≤ Var(X)/t²"""
    _moments(proof)
    chain = proof.chain(chance(abs(_CENTRED) >= t), "Square both sides of the event:")
    chain.le(chance(_CENTRED**2 >= t**2), by=Apply(probability_monotone(), "the same event"))
    chain.le(mean(_CENTRED**2) / t**2, by=Markov()).eq(_VARIANCE / t**2, by="definition")


@theorem("Cantelli's inequality", chance(_CENTRED >= t) <= _VARIANCE / (_VARIANCE + t**2), *_HYPOTHESES, tag="bound")
def cantelli(proof: Proof) -> None:
    """Pr[X − E X ≥ t] ≤ Var(X)/(Var(X) + t²)"""
    _moments(proof)
    with proof.fix(u, assuming=[u >= 0]) as shifted:
        chain = proof.chain(chance(_CENTRED >= t), "For every shift ", u >= 0, ",")
        chain.le(chance((_CENTRED + u) ** 2 >= (t + u) ** 2), by=Apply(probability_monotone(), "a larger event"))
        chain.le(mean((_CENTRED + u) ** 2) / (t + u) ** 2, by=Markov())
        chain.eq((_VARIANCE + u**2) / (t + u) ** 2, by=Linearity())
    proof.have(_VARIANCE >= 0, routine=True)
    proof.have(
        chance(_CENTRED >= t) <= _VARIANCE / (_VARIANCE + t**2), "The best is ", u.eq(_VARIANCE / t), ", which gives",
        by=Using("algebra", Apply(shifted.theorem, u=_VARIANCE / t)),
    )  # fmt: skip

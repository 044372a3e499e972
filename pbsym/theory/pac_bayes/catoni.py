"""Catoni's bound of 2007, for a λ fixed in advance: the general theorem with a comparator whose moment is 1."""

from pbsym.kernel import unfold
from pbsym.kernel.axioms.symbols import x
from pbsym.proof import Apply, Derivation, Linearity, Proof, Rewrite, Step, Using, happened, result, spelled_out
from pbsym.tactics.index import as_implication
from pbsym.tactics.laws.elementary import exp_log_order
from pbsym.terms import Lambda, Term, between
from pbsym.terms.operators import exp, finite, log
from pbsym.terms.vocabulary import KL, convex
from pbsym.theory import sources
from pbsym.theory.concentration.moments import bernoulli_moment
from pbsym.theory.information.binary_kl import coin_moment, p, q
from pbsym.theory.information.kl_convexity import MIXED, p1, p2, s, show_convex
from pbsym.theory.pac_bayes.comparator import uniform_comparator
from pbsym.theory.setting import (
    PROBLEM,
    E,
    P,
    Q,
    R,
    S,
    admissible,
    delta,
    empirical_risk,
    lam,
    learning_problem,
    loss,
    n,
    pac_bayes_bound,
    r,
    risk,
    samples,
    w,
    z,
)

_EXPONENT = -lam * r - (KL(Q, P) + log(1 / delta)) / n


def _gap(share: Term, chance: Term) -> Term:
    return -log(coin_moment(chance, -lam)) - lam * share


def _convexity(proof: Proof) -> Step:
    concavity = proof.have(convex(Lambda(x, x > 0), Lambda(x, -log(x))), routine=True)
    ends = coin_moment(p1, -lam), coin_moment(p2, -lam)
    under = Apply(spelled_out(concavity), x=ends[0], y=ends[1], s=s)
    same = log(s * ends[0] + (1 - s) * ends[1]).eq(log(coin_moment(MIXED[1], -lam)))
    return Using("the logarithm is concave", under, same, *(finite(log(end)) for end in ends))


@result(pac_bayes_bound(R <= (1 - exp(_EXPONENT)) / (1 - exp(-lam))), *PROBLEM, lam > 0)
def catoni() -> Derivation:
    """Catoni's bound, for a λ fixed in advance"""
    proof = Proof("catoni", "Catoni's bound", "Theorem", source=sources.CATONI)
    learning_problem(proof)
    proof.assume(lam > 0)
    comparator = Lambda(q, Lambda(p, _gap(q, p)))
    proof.say(
        "Take as the comparator ", _gap(q, p), ". It is linear in ", q, " and convex in ", p, ", so jointly convex."
    )
    show_convex(proof, comparator, _convexity(proof))
    with proof.fix(w):
        proof.know(unfold(risk(w)))
        factor, moment = exp(n * log(coin_moment(risk(w), -lam))), E(S, samples, exp(-lam * n * empirical_risk(S, w)))
        coins = Apply(bernoulli_moment(), X=Lambda(z, loss(w, z)), p=risk(w), t=-lam)
        bounded = proof.have(moment <= factor, by=Rewrite("coin tosses are the worst case", coins), routine=True)
        (
            proof.chain(E(S, samples, exp(n * _gap(empirical_risk(S, w), risk(w)))), "For each parameter ", w, ",")
            .eq(moment / factor, by=Linearity())
            .le(1, by=Using("coin tosses are the worst case", bounded, finite(factor), factor > 0))
        )
    likely = proof.have(None, "The general theorem shows that", by=Apply(uniform_comparator(), Delta=comparator, M=1))
    with proof.in_event(likely), proof.fix(Q, assuming=admissible):
        known = Apply(happened(likely), Q=Q), between(0, R, 1), finite(r), finite(log(1 / delta))
        rising = as_implication(exp_log_order(), a=_EXPONENT, b=coin_moment(R, -lam)), coin_moment(R, -lam) > 0
        lower = proof.have(
            exp(_EXPONENT) <= coin_moment(R, -lam),
            "Taking exponentials in this event,",
            by=Using("algebra", *known, *rising),
        )
        signs = exp(-lam) < 1, finite(exp(_EXPONENT)), finite(R)
        proof.have(
            R <= (1 - exp(_EXPONENT)) / (1 - exp(-lam)), "and solving for the risk,", by=Using("algebra", lower, *signs)
        )
    return proof.qed()

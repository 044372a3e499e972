"""The correction of Langford and Caruana, for an empirical risk that is estimated from m draws of the posterior."""

from pbsym.kernel import unfold
from pbsym.proof import Apply, Derivation, Proof, Rewrite, abbreviation, happened, result
from pbsym.terms import NAT, Lambda, Seq, Var, between, ops
from pbsym.terms.operators import log
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.terms.vocabulary import jointly_measurable, with_probability
from pbsym.theory import sources
from pbsym.theory.concentration.kl_tail import kl_two_tails
from pbsym.theory.information.kl_inverse import below_inverse, introduce_inverse, kl_inverse_monotone, klinv
from pbsym.theory.pac_bayes.seeger import budget, in_kl_event
from pbsym.theory.setting import (
    PARAMETERS,
    PROBLEM,
    Q,
    R,
    S,
    confidence,
    delta,
    delta_range,
    empirical_risk,
    i,
    loss,
    n,
    pac_bayes_bound,
    r,
    unit_loss,
    w,
)

m, W, draws_delta = Var("m", NAT), Var("W", Seq(PARAMETERS)), Var("delta'")
estimate = abbreviation(
    "rm", [S, W], 1 / m * ops.summation(1, m, Lambda(i, empirical_risk(S, W[i]))), r"\hat{R}_{<S>}(<W>)"
)(S, W)
_CLOSE, _SLACK = kl(estimate, r) <= log(2 / delta) / m, log(2 / draws_delta) / m
_UPPER = klinv(estimate, _SLACK)


def introduce_draws(proof: Proof) -> None:
    proof.introduce(
        "From ", m, " independent draws ", W, " of ", Q, ", its empirical risk is estimated by", meaning_of=estimate
    )


@result(with_probability(ops.iid(Q, m), confidence, Lambda(W, _CLOSE)), m >= 1, *PROBLEM)
def monte_carlo() -> Derivation:
    """the empirical risk of a posterior, from m draws of it"""
    proof = Proof("monte-carlo", "Monte-Carlo correction", "Theorem", source=sources.LANGFORD_CARUANA)
    proof.introduce("Fix a sample ", S, " of ", n, " examples and a posterior ", Q, ". Under a loss ", loss,
                    ", a parameter ", w, " has the empirical risk", meaning_of=empirical_risk(S, w))  # fmt: skip
    proof.introduce("That of the posterior is", meaning_of=r)
    introduce_draws(proof)
    proof.assume(m >= 1)
    proof.assume(n >= 1)
    proof.assume(jointly_measurable(loss), "the loss ", loss, " is jointly measurable")
    proof.assume(unit_loss)
    proof.assume(delta_range)
    proof.know(unfold(r))
    tails = Apply(kl_two_tails(), D=Q, n=m, X=Lambda(w, empirical_risk(S, w)), p=r)
    raw = proof.have(None, by=tails, routine=True)
    named = with_probability(*raw.conclusion.args[:2], Lambda(W, raw.conclusion.args[2](W)))
    likely = proof.have(named, by=raw, routine=True)
    proof.say(
        "The values ", empirical_risk(S, W[i]), " are independent, lie between 0 and 1, and have the mean ", r, "."
    )
    with proof.in_event(likely):
        proof.have(
            _CLOSE, "So the two-sided kl tail bound", kl_two_tails(), " gives, with probability at least ", confidence,
            ",", by=Rewrite("kl tail bound", happened(likely)),
        )  # fmt: skip
    return proof.qed()


@result(
    pac_bayes_bound(with_probability(ops.iid(Q, m), 1 - draws_delta, Lambda(W, R <= klinv(_UPPER, budget)))),
    *PROBLEM,
    m >= 1,
    (draws_delta > 0) & (draws_delta < 1),
)
def monte_carlo_seeger() -> Derivation:
    """the kl bound on top of that estimate"""
    proof = Proof("monte-carlo-seeger", "PAC-Bayes-kl bound with the Monte-Carlo correction", "Theorem")
    proof.assume((draws_delta > 0) & (draws_delta < 1))
    proof.assume(m >= 1)
    with in_kl_event(proof):
        introduce_draws(proof)
        introduce_inverse(proof)
        likely = proof.have(None, "Now draw from it:", by=Apply(monte_carlo(), delta=draws_delta))
        with proof.in_event(likely):
            inner = Apply(below_inverse(), q=estimate, p=r, B=_SLACK)
            proof.have(between(r, _UPPER, 1), "In that event, by the definition of the inverse,", by=inner)
            outer = Apply(kl_inverse_monotone(), q=r, p=R, u=_UPPER, B=budget)
            proof.have(R <= klinv(_UPPER, budget), "and kl may be inverted at this upper estimate:", by=outer)
    return proof.qed()

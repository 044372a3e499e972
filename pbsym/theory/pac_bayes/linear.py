"""The linear PAC-Bayes bound for a loss in [0, 1]: for one λ and, at the price of log M, for a grid of M values."""

from functools import partial

from pbsym.proof import (
    Apply,
    Derivation,
    Independence,
    Linearity,
    Markov,
    Proof,
    Rewrite,
    Tonelli,
    UnionBound,
    happened,
    result,
)
from pbsym.terms import INT, NAT, REAL, Fn, Lambda, Seq, Term, Var, between, for_all, if_then
from pbsym.terms.operators import exp, log, product
from pbsym.terms.vocabulary import KL
from pbsym.theory.concentration.hoeffding import Hoeffding
from pbsym.theory.information.change_of_measure import change_of_measure
from pbsym.theory.setting import (
    PROBLEM,
    D,
    E,
    P,
    Q,
    R,
    S,
    Z,
    admissible,
    confidence,
    delta,
    empirical_gibbs_risk,
    empirical_risk,
    for_all_posteriors,
    gibbs_risk,
    i,
    lam,
    learning_problem,
    loss,
    n,
    pac_bayes_bound,
    r,
    risk,
    samples,
    w,
    with_confidence,
)


@result(pac_bayes_bound(R <= r + (KL(Q, P) + log(1 / delta)) / (lam * n) + lam / 8), *PROBLEM, lam > 0)
def pac_bayes() -> Derivation:
    """the linear PAC-Bayes bound for a loss in [0, 1]"""
    proof = Proof("pac-bayes", "PAC-Bayes bound", "Theorem")
    learning_problem(proof)
    proof.assume(lam > 0)
    gap, moment = lam * n * (risk(w) - empirical_risk(S, w)), exp(n * lam**2 / 8)
    with proof.fix(w) as each_parameter:
        chain = proof.chain(E(S, samples, exp(gap)), "Fix a parameter ", w, ". Its losses are independent, so")
        factors = product(1, n, Lambda(i, exp(lam * (risk(w) - loss(w, S[i])))))
        chain.eq(E(S, samples, factors), by="exponential of a sum")
        chain.eq(product(1, n, Lambda(i, E(Z, D, exp(lam * (risk(w) - loss(w, Z)))))), by=Independence())
        chain.le(moment, by=Hoeffding())
    chain = proof.chain(E(S, samples, E(w, P, exp(gap))), "Average over the prior, which does not see the sample:")
    chain.eq(E(w, P, E(S, samples, exp(gap))), by=Tonelli())
    chain.le(moment, by=Apply(each_parameter.theorem, "the bound for each ", w))
    likely = proof.have(None, "By Markov's inequality,", by=Markov(chain.theorem, delta))
    with proof.in_event(likely), proof.fix(Q, assuming=admissible):
        proof.say("Fix a sample in this event, and a posterior ", admissible[0], " of finite divergence.")
        chain = proof.chain(lam * n * (gibbs_risk(Q) - empirical_gibbs_risk(S, Q)), "The exponent is bounded, so")
        chain.eq(E(w, Q, gap), by=Linearity())
        chain.le(KL(Q, P) + log(E(w, P, exp(gap))), by=Apply(change_of_measure(), "change of measure"))
        chain.le(KL(Q, P) + log(moment / delta), by="the sample is in the event")
        chain.eq(KL(Q, P) + n * lam**2 / 8 + log(1 / delta))
        bound = empirical_gibbs_risk(S, Q) + (KL(Q, P) + log(1 / delta)) / (lam * n) + lam / 8
        proof.have(gibbs_risk(Q) <= bound, "Dividing by ", lam * n > 0, " gives")
    proof.say("The event does not mention ", Q, ", so on it this holds for all posteriors at once.")
    return proof.qed()


M, j, lams = Var("M", NAT), Var("j", INT), Var("lam", Seq(REAL))


def _at_grid_point(rate: Term) -> Term:
    return R <= r + (KL(Q, P) + log(M / delta)) / (rate * n) + rate / 8


def _on_grid(rate: Term) -> Derivation:
    proof = Proof("grid", "Linear bound on a grid", "Theorem")
    learning_problem(proof)
    on_grid = between(1, j, M)
    proof.assume(M >= 1)
    proof.assume(for_all(j, if_then(on_grid, rate > 0)))
    with proof.fix(j, assuming=[on_grid]) as each:
        linear = Apply(pac_bayes(), lam=rate, delta=delta / M)
        proof.have(
            None,
            "The grid is fixed before the sample is drawn. So for each ", j, " the linear bound says that",
            by=linear,
        )  # fmt: skip
    likely = proof.have(None, by=UnionBound(each.theorem, delta=delta), routine=True)
    proof.say("By the union bound, with probability at least ", confidence, " none of these ", M, " events fails.")
    with proof.in_event(likely), proof.fix(j, assuming=[on_grid]), proof.fix(Q, assuming=admissible):
        proof.have(
            _at_grid_point(rate),
            "Then for every ", j, " and every posterior,",
            by=Rewrite("the event", Apply(happened(likely), j=j, Q=Q)),
        )  # fmt: skip
    return proof.qed()


# A document writes the grid as a function of the index, not as a sequence, so the result has an unlisted twin.
for _name, _rate in (("grid", lams[j]), ("_grid", Var("lam", Fn(INT, REAL))(j))):
    _bound = for_all(j, if_then(between(1, j, M), for_all_posteriors(_at_grid_point(_rate))))
    _hypotheses = *PROBLEM, M >= 1, for_all(j, if_then(between(1, j, M), _rate > 0))
    _summary = "the linear bound for M values of λ at once"
    result(with_confidence(_bound), *_hypotheses, name=_name, summary=_summary)(partial(_on_grid, _rate))

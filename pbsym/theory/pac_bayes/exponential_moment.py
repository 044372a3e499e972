"""The skeleton of every PAC-Bayes bound: Tonelli, Markov and the change of measure, for any function of S and w."""

from pbsym.proof import Apply, Derivation, Markov, Proof, Tonelli, Using, result
from pbsym.terms import EXT, Dist, Fn, Lambda, Space, Var, for_all
from pbsym.terms.operators import INFINITY, exp, log
from pbsym.terms.vocabulary import KL, jointly_measurable, with_probability
from pbsym.theory.information.change_of_measure import change_of_measure_extended
from pbsym.theory.setting import PARAMETERS, E, P, Q, admissible, delta, for_all_posteriors, w

DATA = Space("S")
S, mu, M, f = Var("S", DATA), Var("mu", Dist(DATA)), Var("M"), Var("f", Fn(DATA, PARAMETERS, EXT))
_MEAN = E(w, Q, f(S, w))
_HYPOTHESES = jointly_measurable(f), for_all(S, w, f(S, w) > -INFINITY), E(w, P, E(S, mu, exp(f(S, w)))) <= M, delta > 0


@result(
    with_probability(
        mu, 1 - delta, Lambda(S, for_all_posteriors(_MEAN > -INFINITY, _MEAN <= KL(Q, P) + log(M / delta)))
    ),
    *_HYPOTHESES,
)
def exponential_moment() -> Derivation:
    """from an exponential moment to a bound for all posteriors"""
    proof = Proof("exponential-moment", "From an exponential moment to all posteriors", "Theorem")
    _, _, given, _ = map(proof.assume, _HYPOTHESES)
    moment = E(w, P, exp(f(S, w)))
    average = (
        proof.chain(E(S, mu, moment), "The prior ", P, " does not depend on ", S, ", so")
        .eq(given.conclusion.args[0], by=Tonelli())
        .le(M, by=Using("hypothesis", given))
        .theorem
    )
    proof.have(M > 0, by=Using("the integrand is positive", average, E(S, mu, moment) > 0), routine=True)
    likely = proof.have(None, "By Markov's inequality,", by=Markov(average, delta))
    with proof.in_event(likely), proof.fix(Q, assuming=[*admissible, _MEAN > -INFINITY]):
        (
            proof.chain(_MEAN, "In this event, which does not mention ", Q, ", every posterior has")
            .le(KL(Q, P) + log(moment), by=Apply(change_of_measure_extended(), "change of measure"))
            .le(KL(Q, P) + log(M / delta), by="the event")
        )
    return proof.qed()

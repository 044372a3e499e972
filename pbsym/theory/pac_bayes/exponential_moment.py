"""The skeleton of every PAC-Bayes bound: Tonelli, Markov and the change of measure, for any function of S and w."""

from functools import cache

from pbsym.proof import Apply, Derivation, Markov, Proof, Tonelli, Using
from pbsym.terms import EXT, Dist, Fn, Space, Var, for_all
from pbsym.terms.operators import INFINITY, exp, log
from pbsym.terms.vocabulary import KL, jointly_measurable
from pbsym.theory.information.change_of_measure import change_of_measure_extended
from pbsym.theory.setting import PARAMETERS, E, P, Q, admissible, delta, w

DATA = Space("S")
S, mu, M, f = Var("S", DATA), Var("mu", Dist(DATA)), Var("M"), Var("f", Fn(DATA, PARAMETERS, EXT))


@cache
def exponential_moment() -> Derivation:
    proof = Proof("exponential-moment", "From an exponential moment to all posteriors", "Theorem")
    proof.assume(jointly_measurable(f))
    proof.assume(for_all(S, w, f(S, w) > -INFINITY))
    moment = E(w, P, exp(f(S, w)))
    given = proof.assume(E(w, P, E(S, mu, exp(f(S, w)))) <= M)
    proof.assume(delta > 0)
    average = (
        proof.chain(E(S, mu, moment), "The prior ", P, " does not depend on ", S, ", so")
        .eq(given.conclusion.args[0], by=Tonelli())
        .le(M, by=Using("hypothesis", given))
        .theorem
    )
    proof.have(M > 0, by=Using("the integrand is positive", average, E(S, mu, moment) > 0), routine=True)
    likely = proof.have(None, "By Markov's inequality,", by=Markov(average, delta))
    with proof.in_event(likely), proof.fix(Q, assuming=[*admissible, E(w, Q, f(S, w)) > -INFINITY]):
        (
            proof.chain(E(w, Q, f(S, w)), "In this event, which does not mention ", Q, ", every posterior has")
            .le(KL(Q, P) + log(moment), by=Apply(change_of_measure_extended(), "change of measure"))
            .le(KL(Q, P) + log(M / delta), by="the event")
        )
    return proof.qed()

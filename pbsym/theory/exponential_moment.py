"""The skeleton of every PAC-Bayes bound: Tonelli, Markov and the change of measure, for any function of S and w."""

from functools import cache

from pbsym.kernel import unfold
from pbsym.steps import Apply, Density, Derivation, Markov, Proof, Termwise, Tonelli, Using, aside
from pbsym.steps.logic import lhs
from pbsym.steps.scalar_lemmas import exp_div, exp_range, fact
from pbsym.steps.slopes import exp_tangent
from pbsym.terms import EXT, Dist, Fn, Lambda, Space, Var, for_all, ops
from pbsym.terms.operators import INFINITY, exp, finite, log
from pbsym.terms.vocabulary import KL, jointly_measurable
from pbsym.theory.change_of_measure import change_of_measure_integrable, wide_h
from pbsym.theory.setting import PARAMETERS, E, P, Q, admissible, delta, w

DATA = Space("S")
S, mu, M, f = Var("S", DATA), Var("mu", Dist(DATA)), Var("M"), Var("f", Fn(DATA, PARAMETERS, EXT))


@cache
def change_of_measure_extended() -> Derivation:
    h = wide_h
    proof = Proof("change-of-measure-extended", "Change of measure for an unbounded function")
    for claim in (*admissible, ops.measurable(h), for_all(w, h(w) > -INFINITY), E(w, Q, h(w)) > -INFINITY):
        proof.assume(claim)
    moment, r = E(w, P, exp(h(w))), ops.density(Q, P, w)
    goal, ratio = E(w, Q, h(w)) <= KL(Q, P) + log(moment), exp(h(w)) / r
    with aside(proof), proof.fix(assuming=[finite(moment)]) as usual:
        proof.say("Suppose first that ", moment, " is finite.")
        small = proof.chain(E(w, Q, ratio), "Then so is").le(moment, by=Density(P)).theorem
        nonnegative = Apply("integral_nonnegative", mu=Q, f=Lambda(w, ratio))
        proof.have(finite(E(w, Q, ratio)), by=Using("it is positive and bounded", small, nonnegative), routine=True)
        added = proof.have(None, by=Apply("integral_add", mu=Q, f=Lambda(w, log(r)), g=Lambda(w, ratio)), routine=True)
        real = proof.have(finite(lhs(added)), by=Using("linearity", added, unfold(KL(Q, P))), routine=True)
        tangent = fact(exp_tangent(), x=h(w) - log(r)), fact(exp_div(), x=h(w), y=log(r)), fact("exp_log", x=r)
        ranges = fact(exp_range(), a=h(w)), fact("log_finite", x=r), h(w) > -INFINITY
        below = proof.chain(E(w, Q, h(w)), "Every number is below its exponential, so").le(
            lhs(added), by=Termwise("monotonicity", *tangent, *ranges)
        )
        proof.have(finite(E(w, Q, h(w))), "The right side is finite. Hence", by=Using("algebra", below.theorem, real))
        proof.have(goal, "and the inequality for integrable functions gives", by=Apply(change_of_measure_integrable()))
    proof.have(
        goal, "Otherwise the right side is infinite. In either case", by=Using("cases", usual.theorem, moment >= 0)
    )
    return proof.qed()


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

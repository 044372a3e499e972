"""The linear bound for a loss whose lower tail is sub-Gaussian, and its corollary for a loss in [a, b]."""

from pbsym.kernel import unfold
from pbsym.proof import Apply, Derivation, Independence, Proof, Rewrite, Termwise, Using, aside, happened, result
from pbsym.tactics.laws.expectations import integral_sub
from pbsym.terms import Lambda, Var, between, for_all, if_then, unfolded
from pbsym.terms.operators import exp, finite, log, product
from pbsym.terms.vocabulary import KL
from pbsym.theory.concentration.hoeffding import Hoeffding
from pbsym.theory.pac_bayes.exponential_moment import exponential_moment
from pbsym.theory.setting import (
    ANY_LOSS,
    D,
    E,
    P,
    Q,
    R,
    S,
    Z,
    admissible,
    delta,
    empirical_risk,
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
    z,
)

s, t = Var("s"), Var("t")
centred_moment = E(Z, D, exp(t * (risk(w) - loss(w, Z))))
_LIGHT_TAIL = for_all(w, t, if_then(t > 0, centred_moment <= exp(t**2 * s**2 / 2)))


@result(
    pac_bayes_bound(finite(R), finite(r), R <= r + (KL(Q, P) + log(1 / delta)) / (lam * n) + lam * s**2 / 2),
    *ANY_LOSS,
    lam > 0,
    for_all(w, finite(risk(w))),
    _LIGHT_TAIL,
)
def sub_gaussian() -> Derivation:
    """the linear bound for a sub-Gaussian loss, which may be unbounded"""
    proof = Proof("sub-gaussian", "Linear bound for a sub-Gaussian loss", "Theorem")
    learning_problem(proof, None)
    proof.assume(lam > 0)
    proof.assume(for_all(w, finite(risk(w))))
    with aside(proof):
        light = proof.assume(_LIGHT_TAIL)
    gap, moment = lam * n * (risk(w) - empirical_risk(S, w)), exp(n * lam**2 * s**2 / 2)
    with aside(proof), proof.fix(w) as each:
        proof.have(finite(unfolded(risk(w))), by=Using("hypothesis", finite(risk(w)), unfold(risk(w))), routine=True)
        one = centred_moment.subs(t, lam)
        with aside(proof):
            small = proof.have(None, by=Apply(light, w=w, t=lam), routine=True)
        proof.have(
            finite(one),
            by=Using("it is positive and bounded", small, Apply("integral_nonnegative", mu=D, f=one.args[1])),
            routine=True,
        )
        with proof.fix(i, assuming=[between(1, i, n)]):
            marginal = Apply("sample_marginal", P=D, n=n, i=i, f=one.args[1])
            proof.have(finite(E(S, samples, one.args[1](S[i]))), by=Using("it has that mean", marginal), routine=True)
        (
            proof.chain(E(S, samples, exp(gap)), "Fix a parameter ", w, ". Its losses are independent, so")
            .eq(
                E(S, samples, product(1, n, Lambda(i, exp(lam * (risk(w) - loss(w, S[i])))))),
                by=Termwise("exponential of a sum"),
            )
            .eq(product(1, n, Lambda(i, one)), by=Independence())
            .le(product(1, n, Lambda(i, exp(lam**2 * s**2 / 2))), by=Termwise("the loss is sub-Gaussian", small))
            .eq(moment)
        )
    proof.have(None, by=Apply("integral_nonnegative", mu=P, f=Lambda(w, E(S, samples, exp(gap)))), routine=True)
    proof.chain(E(w, P, E(S, samples, exp(gap))), routine=True).le(
        moment, by=Termwise("monotonicity", Apply(each.theorem, w=w))
    )
    general = Apply(exponential_moment(), mu=samples, f=Lambda(S, Lambda(w, gap)), M=moment)
    likely = proof.have(None, "The same bound holds on average over the prior, and so", by=general)
    with proof.in_event(likely), proof.fix(Q, assuming=[*admissible, finite(R), finite(r)]):
        parts = (
            unfold(R),
            unfold(r),
            Apply(integral_sub(), mu=Q, f=Lambda(w, risk(w)), g=Lambda(w, empirical_risk(S, w))),
        )
        scaled = Apply("integral_scale", mu=Q, x=lam * n, f=Lambda(w, risk(w) - empirical_risk(S, w)))
        mean = proof.have(
            finite(E(w, Q, gap)) & (lam * n * (R - r)).eq(E(w, Q, gap)),
            by=Using("linearity", *parts, scaled),
            routine=True,
        )
        bounded = (
            proof.chain(lam * n * (R - r), "In this event, a posterior with finite risks has")
            .eq(E(w, Q, gap), by=Using("linearity", mean))
            .le(KL(Q, P) + log(moment / delta), by=Apply(happened(likely), "the event", Q=Q))
            .eq(KL(Q, P) + n * lam**2 * s**2 / 2 + log(1 / delta))
        )
        bound = r + (KL(Q, P) + log(1 / delta)) / (lam * n) + lam * s**2 / 2
        proof.have(
            R <= bound,
            "Dividing by ", lam * n > 0, " gives",
            by=Using("algebra", bounded.theorem, finite(log(1 / delta))),
        )  # fmt: skip
    return proof.qed()


a, b = Var("a"), Var("b")


@result(
    pac_bayes_bound(R <= r + (KL(Q, P) + log(1 / delta)) / (lam * n) + lam * (b - a) ** 2 / 8),
    *ANY_LOSS,
    lam > 0,
    for_all(w, z, between(a, loss(w, z), b)),
)
def bounded_range() -> Derivation:
    """the linear bound for a loss in [a, b]"""
    proof = Proof("bounded-range", "Linear bound for a bounded loss", "Theorem")
    learning_problem(proof, (a, b))
    proof.assume(lam > 0)
    spread = (b - a) / 2
    with proof.fix(w, t, assuming=[t > 0]):
        proof.chain(centred_moment, "For every parameter ", w, " and every ", t > 0, ",").le(
            exp(t**2 * spread**2 / 2), by=Hoeffding()
        )
    likely = proof.have(None, "So the loss is sub-Gaussian, and", by=Apply(sub_gaussian(), s=spread))
    with proof.in_event(likely), proof.fix(Q, assuming=admissible):
        bound = r + (KL(Q, P) + log(1 / delta)) / (lam * n) + lam * (b - a) ** 2 / 8
        proof.have(
            R <= bound,
            "Bounded risks are finite, so in this event every posterior has",
            by=Rewrite("the event", Apply(happened(likely), Q=Q)),
        )
    return proof.qed()

"""The general PAC-Bayes theorem of Germain et al., for any convex measure Δ of the gap between the two risks."""

from pbsym.kernel import unfold
from pbsym.kernel.axioms.symbols import k
from pbsym.proof import Apply, Derivation, Proof, Rewrite, Termwise, Using, aside, happened, result
from pbsym.tactics.polynomials import ONE
from pbsym.terms import Lambda, for_all, if_then
from pbsym.terms.operators import INFINITY, exp, finite, log
from pbsym.terms.vocabulary import KL
from pbsym.theory.concentration.binomial import binomial_mean
from pbsym.theory.concentration.moments import CONVEX_GAP, comparator_moment, convex_gap, gap
from pbsym.theory.information.binary_kl import p, q
from pbsym.theory.information.kl_convexity import UNIT
from pbsym.theory.pac_bayes.exponential_moment import M, exponential_moment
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

_gap_at_w = gap(empirical_risk(S, w), risk(w))
_moment = E(S, samples, exp(n * _gap_at_w))
_BOUND = pac_bayes_bound(gap(r, R) <= (KL(Q, P) + log(M / delta)) / n)
_FINITE_GAP = for_all(q, p, if_then(UNIT(q) & UNIT(p), finite(gap(q, p))))
_TOSSES = binomial_mean(n, p, exp(n * gap(k / n, p)))


def _start(name: str, title: str, kind: str) -> Proof:
    proof = Proof(name, title, kind)
    learning_problem(proof)
    chord = Apply(convex_gap(proof), x=q, y=p, u=q, v=p, s=ONE / 2)
    with proof.fix(q, p, assuming=[UNIT(q), UNIT(p)]):
        proof.have(gap(q, p) > -INFINITY, by=Using("convexity", chord), routine=True)
    return proof


@result(_BOUND, *PROBLEM, *CONVEX_GAP, E(w, P, _moment) <= M)
def convex_comparator() -> Derivation:
    """the general theorem, for any convex measure of the gap between the risks"""
    proof = _start("convex-comparator", "General PAC-Bayes theorem", "Theorem")
    proof.assume(E(w, P, _moment) <= M)
    moment = Apply(exponential_moment(), mu=samples, f=Lambda(S, Lambda(w, n * _gap_at_w)))
    likely = proof.have(None, "The bound on the exponential moment shows that", by=moment)
    with proof.in_event(likely), proof.fix(Q, assuming=admissible):
        proof.say("Fix a sample in this event, and a posterior ", Q, ".")
        jensen = Apply("jensen_joint", P=Q, a=0, b=1, F=gap, f=Lambda(w, empirical_risk(S, w)), g=Lambda(w, risk(w)))
        averaged = proof.have(
            gap(r, R) <= E(w, Q, _gap_at_w),
            "Jensen's inequality gives",
            by=Rewrite("Jensen's inequality", jensen, unfold(r), unfold(R)),
        )
        scaled = Apply("integral_scale", mu=Q, x=n, f=Lambda(w, _gap_at_w))
        defined = E(w, Q, n * _gap_at_w) > -INFINITY
        proof.have(defined, by=Using("linearity", averaged, scaled, gap(r, R) > -INFINITY), routine=True)
        bounded = (
            proof.chain(n * gap(r, R), "Therefore")
            .le(E(w, Q, n * _gap_at_w), by=Using("linearity", averaged, scaled))
            .le(KL(Q, P) + log(M / delta), by=Apply(happened(likely), "the event", Q=Q))
        )
        divided = gap(r, R) <= (KL(Q, P) + log(M / delta)) / n
        proof.have(divided, "Dividing by ", n, " gives", by=Using("algebra", bounded.theorem))
    return proof.qed()


@result(_BOUND, *PROBLEM, *CONVEX_GAP, for_all(w, _moment <= M))
def uniform_comparator() -> Derivation:
    """the same, from a moment bound at each parameter"""
    proof = _start(
        "uniform-comparator", "General PAC-Bayes theorem, from a moment bound at each parameter", "Corollary"
    )
    for_each = proof.assume(for_all(w, _moment <= M))
    proof.chain(E(w, P, _moment), "Average the hypothesis over the prior:").le(
        M, by=Termwise("monotonicity", Apply(for_each, w=w))
    )
    proof.have(None, "The general theorem now shows that", by=Apply(convex_comparator()))
    return proof.qed()


@result(_BOUND, *PROBLEM, *CONVEX_GAP, _FINITE_GAP, for_all(p, if_then(UNIT(p), _TOSSES <= M)))
def binomial_comparator() -> Derivation:
    """the same, with a constant that holds for every distribution"""
    proof = Proof("binomial-comparator", "Distribution-free PAC-Bayes theorem", "Corollary")
    learning_problem(proof)
    convex_gap(proof, may_be_infinite=False)
    proof.assume(_FINITE_GAP)
    with aside(proof):
        small = proof.assume(for_all(p, if_then(UNIT(p), _TOSSES <= M)))
    with proof.fix(w):
        proof.know(unfold(risk(w)))
        worst = Apply(comparator_moment(), X=Lambda(z, loss(w, z)), p=risk(w))
        proof.have(UNIT(risk(w)), routine=True)
        (
            proof.chain(E(S, samples, exp(n * gap(empirical_risk(S, w), risk(w)))), "For each parameter ", w, ",")
            .le(_TOSSES.subs(p, risk(w)), by=Rewrite("coin tosses are the worst case", worst))
            .le(M, by=Rewrite("hypothesis", Apply(small, p=risk(w))))
        )
    proof.have(None, "The general theorem now shows that", by=Apply(uniform_comparator()))
    return proof.qed()

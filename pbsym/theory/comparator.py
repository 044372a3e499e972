"""The general PAC-Bayes theorem of Germain et al., for any convex measure Δ of the gap between the two risks."""

from functools import cache

from pbsym.kernel import Theorem, unfold
from pbsym.kernel.axioms.convexity import jointly_convex
from pbsym.steps import Apply, Derivation, Proof, Rewrite, Termwise, Using, happened, spelled_out
from pbsym.steps.polynomials import ONE
from pbsym.terms import EXT, REAL, Fn, Lambda, Var, for_all
from pbsym.terms.operators import INFINITY, exp, log
from pbsym.terms.vocabulary import KL, jointly_measurable
from pbsym.theory.exponential_moment import M, exponential_moment
from pbsym.theory.kl_convexity import UNIT
from pbsym.theory.kl_terms import p, q
from pbsym.theory.setting import (
    E,
    P,
    Q,
    R,
    S,
    admissible,
    delta,
    empirical_risk,
    learning_problem,
    n,
    r,
    risk,
    samples,
    w,
)

gap = Var("Delta", Fn(REAL, REAL, EXT))
_gap_at_w = gap(empirical_risk(S, w), risk(w))
_moment = E(S, samples, exp(n * _gap_at_w))


def convex_gap(proof: Proof, may_be_infinite: bool = True) -> Theorem:
    """Assume a comparator, and give its convexity spelled out."""
    proof.assume(jointly_measurable(gap))
    words = gap, " is jointly convex on the unit square", *((" (where it may be ", INFINITY, ")") * may_be_infinite)
    return spelled_out(proof.assume(jointly_convex(0, 1, gap), *words))


def _start(name: str, title: str, kind: str) -> Proof:
    proof = Proof(name, title, kind)
    learning_problem(proof)
    chord = Apply(convex_gap(proof), x=q, y=p, u=q, v=p, s=ONE / 2)
    with proof.fix(q, p, assuming=[UNIT(q), UNIT(p)]):
        proof.have(gap(q, p) > -INFINITY, by=Using("convexity", chord), routine=True)
    return proof


@cache
def convex_comparator() -> Derivation:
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
        result = gap(r, R) <= (KL(Q, P) + log(M / delta)) / n
        proof.have(result, "Dividing by ", n, " gives", by=Using("algebra", bounded.theorem))
    return proof.qed()


@cache
def uniform_comparator() -> Derivation:
    proof = _start(
        "uniform-comparator", "General PAC-Bayes theorem, from a moment bound at each parameter", "Corollary"
    )
    for_each = proof.assume(for_all(w, _moment <= M))
    proof.chain(E(w, P, _moment), "Average the hypothesis over the prior:").le(
        M, by=Termwise("monotonicity", Apply(for_each, w=w))
    )
    proof.have(None, "The general theorem now shows that", by=Apply(convex_comparator()))
    return proof.qed()

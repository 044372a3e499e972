"""The binary kl is jointly convex on the closed unit square, by the log-sum inequality."""

from pbsym.kernel import Theorem
from pbsym.kernel.axioms.convexity import jointly_convex
from pbsym.proof import Apply, Derivation, Proof, Rewrite, Step, Unfold, Using, aside, result
from pbsym.terms import Lambda, Term, Var, all_of, between
from pbsym.terms.operators import INFINITY, finite, log
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.information.binary_kl import (
    introduce_terms,
    kl_nonnegative,
    kl_tangent,
    kl_terms,
    p,
    q,
    tau,
    tau_meaning,
    x,
    y,
)

s, x1, x2, y1, y2, q1, q2, p1, p2 = (Var(name) for name in "s x_1 x_2 y_1 y_2 q_1 q_2 p_1 p_2".split())
UNIT = Lambda(x, between(0, x, 1))
KL_FUNCTION = Lambda(q, Lambda(p, kl(q, p)))
TWO_POINTS = all_of(*map(UNIT, (q1, p1, q2, p2))), (s > 0) & (s < 1)
MIXED = s * q1 + (1 - s) * q2, s * p1 + (1 - s) * p2
_RANGES = all_of(x1 >= 0, x2 >= 0, y1 >= 0, y2 >= 0, s > 0, s < 1)
top, bottom, _CHORD = s * x1 + (1 - s) * x2, s * y1 + (1 - s) * y2, s * tau(x1, y1) + (1 - s) * tau(x2, y2)


@result(tau(top, bottom) <= _CHORD, _RANGES)
def log_sum() -> Derivation:
    """the log-sum inequality for two terms"""
    proof = Proof("log-sum", "Log-sum inequality")
    introduce_terms(proof)
    proof.assume(_RANGES)
    with proof.fix(x, y, assuming=[x.eq(top), y.eq(bottom)]) as named:
        proof.say("Write ", x.eq(top), " and ", y.eq(bottom), ".")
        with proof.fix(assuming=[(x > 0) & (y > 0)]) as inside:
            tangents = [Apply(kl_tangent(), x=a, y=b, t=x / y) for a, b in ((x1, y1), (x2, y2))]
            planes = [a * log(x / y) + a - x / y * b for a, b in ((x1, y1), (x2, y2))]
            (
                proof.chain(_CHORD, "If ", x > 0, " and ", y > 0, ", take the tangent plane at their ratio:")
                .ge(s * planes[0] + (1 - s) * planes[1], by=Using("tangent planes", *tangents, finite(log(x / y))))
                .eq(top * log(x / y) + top - x / y * bottom, by=Rewrite("algebra"))
                .eq(x * log(x / y) + x - x / y * y, by=Rewrite("as named above"))
                .eq(tau(x, y), by=Using("definition", *tau_meaning(x, y), finite(log(x / y))))
            )
        proof.say("If ", x.eq(0), " both sides are 0, and if only ", y.eq(0), " both are infinite.")
        ends = [Apply(kl_tangent(), x=a, y=b, t=1) for a, b in ((x1, y1), (x2, y2))]
        edges = (*tau_meaning(x, y), *tau_meaning(x1, y1), *tau_meaning(x2, y2))
        proof.have(tau(x, y) <= _CHORD, by=Using("cases", inside.theorem, *edges, *ends), routine=True)
    proof.have(tau(top, bottom) <= _CHORD, "In every case", by=Apply(named.theorem))
    return proof.qed()


@result(kl(*MIXED) <= s * kl(q1, p1) + (1 - s) * kl(q2, p2), *TWO_POINTS)
def kl_convexity() -> Derivation:
    """kl is jointly convex on the closed unit square"""
    proof = Proof("kl-convexity", "Joint convexity of kl")
    introduce_terms(proof)
    for claim in TWO_POINTS:
        proof.assume(claim)
    complements = s * (1 - q1) + (1 - s) * (1 - q2), s * (1 - p1) + (1 - s) * (1 - p2)
    chords = s * tau(q1, p1) + (1 - s) * tau(q2, p2), s * tau(1 - q1, 1 - p1) + (1 - s) * tau(1 - q2, 1 - p2)
    whole, *ends = (Apply(kl_terms(), q=a, p=b) for a, b in (MIXED, (q1, p1), (q2, p2)))
    sign, *signs = (Apply(kl_nonnegative(), q=a, p=b) for a, b in (MIXED, (q1, p1), (q2, p2)))
    first = Apply(log_sum(), x_1=q1, x_2=q2, y_1=p1, y_2=p2)
    second = Apply(log_sum(), x_1=1 - q1, x_2=1 - q2, y_1=1 - p1, y_2=1 - p2)
    defined = whole, sign, tau(1 - MIXED[0], 1 - MIXED[1]).eq(tau(*complements))
    (
        proof.chain(kl(*MIXED), "Treat the two terms of kl separately:")
        .eq(tau(*MIXED) + tau(*complements), by=Rewrite("its two terms", whole))
        .le(chords[0] + chords[1], by=Using("log-sum inequality", first, second, *defined))
        .eq(s * kl(q1, p1) + (1 - s) * kl(q2, p2), by=Using("regrouping", *ends, *signs))
    )
    return proof.qed()


def show_convex(proof: Proof, function: Term, reason: Step) -> Theorem:
    """A routine claim that a function is jointly convex on the unit square. `reason` speaks of the two points."""
    under = function(*MIXED) <= s * function(q1, p1) + (1 - s) * function(q2, p2)
    with aside(proof), proof.fix(q1, p1, q2, p2, s, assuming=TWO_POINTS) as chord:
        proof.have((function(q1, p1) > -INFINITY) & under, by=reason, routine=True)
    return proof.have(jointly_convex(0, 1, function), by=Unfold(chord.theorem), routine=True)


def show_kl_convex(proof: Proof) -> Theorem:
    reason = Using("joint convexity of kl", Apply(kl_convexity()), Apply(kl_nonnegative(), q=q1, p=p1))
    return show_convex(proof, KL_FUNCTION, reason)

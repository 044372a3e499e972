"""The binary kl is jointly convex on the closed unit square, by the log-sum inequality."""

from functools import cache

from pbsym.kernel.axioms.convexity import jointly_convex
from pbsym.steps import Apply, Derivation, Proof, Rewrite, Unfold, Using
from pbsym.terms import Lambda, Var, all_of, between
from pbsym.terms.operators import INFINITY, finite, log
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.kl_terms import introduce_terms, kl_nonnegative, kl_tangent, kl_terms, meaning, p, q, tau, x, y

s, x1, x2, y1, y2, q1, q2, p1, p2 = (Var(name) for name in "s x_1 x_2 y_1 y_2 q_1 q_2 p_1 p_2".split())
UNIT = Lambda(x, between(0, x, 1))
KL_FUNCTION = Lambda(q, Lambda(p, kl(q, p)))


@cache
def log_sum() -> Derivation:
    proof = Proof("log-sum", "Log-sum inequality")
    introduce_terms(proof)
    proof.assume(all_of(x1 >= 0, x2 >= 0, y1 >= 0, y2 >= 0, 0 < s, s < 1))
    top, bottom, chord = s * x1 + (1 - s) * x2, s * y1 + (1 - s) * y2, s * tau(x1, y1) + (1 - s) * tau(x2, y2)
    with proof.fix(x, y, assuming=[x.eq(top), y.eq(bottom)]) as named:
        proof.say("Write ", x.eq(top), " and ", y.eq(bottom), ".")
        with proof.fix(assuming=[(x > 0) & (y > 0)]) as inside:
            tangents = [Apply(kl_tangent(), x=a, y=b, t=x / y) for a, b in ((x1, y1), (x2, y2))]
            planes = [a * log(x / y) + a - x / y * b for a, b in ((x1, y1), (x2, y2))]
            (
                proof.chain(chord, "If both are positive, take the tangent plane at their ratio:")
                .ge(s * planes[0] + (1 - s) * planes[1], by=Using("tangent planes", *tangents, finite(log(x / y))))
                .eq(tau(x, y), by=Using("algebra", *meaning(x, y), finite(log(x / y))))
            )
        proof.say("If ", x.eq(0), " both sides are 0, and if only ", y.eq(0), " both are infinite.")
        ends = [Apply(kl_tangent(), x=a, y=b, t=1) for a, b in ((x1, y1), (x2, y2))]
        edges = (*meaning(x, y), *meaning(x1, y1), *meaning(x2, y2), *ends)
        proof.have(tau(x, y) <= chord, by=Using("cases", inside.theorem, *edges), routine=True)
    proof.have(tau(top, bottom) <= chord, "In every case", by=Apply(named.theorem))
    return proof.qed()


@cache
def kl_convexity() -> Derivation:
    proof = Proof("kl-convexity", "Joint convexity of kl")
    mixed = s * q1 + (1 - s) * q2, s * p1 + (1 - s) * p2
    with proof.fix(q1, p1, q2, p2, s, assuming=[all_of(*map(UNIT, (q1, p1, q2, p2)), 0 < s, s < 1)]) as chord:
        complements = s * (1 - q1) + (1 - s) * (1 - q2), s * (1 - p1) + (1 - s) * (1 - p2)
        whole, *ends = (Apply(kl_terms(), q=a, p=b) for a, b in (mixed, (q1, p1), (q2, p2)))
        signs = [Apply(kl_nonnegative(), q=a, p=b) for a, b in ((q1, p1), (q2, p2))]
        first = Apply(log_sum(), x_1=q1, x_2=q2, y_1=p1, y_2=p2)
        second = Apply(log_sum(), x_1=1 - q1, x_2=1 - q2, y_1=1 - p1, y_2=1 - p2)
        chords = s * tau(q1, p1) + (1 - s) * tau(q2, p2), s * tau(1 - q1, 1 - p1) + (1 - s) * tau(1 - q2, 1 - p2)
        floors = whole, Apply(kl_nonnegative(), q=mixed[0], p=mixed[1]), tau(1 - mixed[0], 1 - mixed[1]).eq(tau(*complements))
        under = (
            proof.chain(kl(*mixed), "Take two points of the square, and ", (0 < s) & (s < 1), ". Then")
            .eq(tau(*mixed) + tau(*complements), by=Rewrite("its two terms", whole))
            .le(chords[0] + chords[1], by=Using("log-sum inequality", first, second, *floors))
            .eq(s * kl(q1, p1) + (1 - s) * kl(q2, p2), by=Using("regrouping", *ends, *signs))
            .theorem
        )
        spelled = all_of(UNIT(mixed[0]), kl(q1, p1) > -INFINITY, under.conclusion)
        proof.have(spelled, by=Using("the square is convex", under, signs[0], UNIT(mixed[0])), routine=True)
    proof.have(jointly_convex(UNIT, KL_FUNCTION), "Hence", by=Unfold(chord.theorem))
    return proof.qed()

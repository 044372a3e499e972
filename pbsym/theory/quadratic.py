"""The quadratic bound of Rivasplata et al.: the kl bound, relaxed by the refined Pinsker inequality."""

from functools import cache

from pbsym.steps import Apply, Derivation, Proof, Rewrite, Using, aside
from pbsym.terms import all_of
from pbsym.terms.operators import sqrt
from pbsym.theory.kl_relaxation import B, kl_relaxation
from pbsym.theory.kl_terms import p, q
from pbsym.theory.seeger import budget, half_budget, in_kl_event
from pbsym.theory.setting import R, r


@cache
def quadratic() -> Derivation:
    proof = Proof("quadratic", "Quadratic PAC-Bayes bound", "Theorem")
    solved = p <= (sqrt(q + B / 2) + sqrt(B / 2)) ** 2
    premise = p <= q + sqrt(2 * p * B)
    with aside(proof), proof.fix(p, q, B, assuming=[all_of(p >= 0, q >= 0, B >= 0), premise]) as solving:
        proof.say("Let ", p, ", ", q, " and ", B, " be nonnegative, with ", premise, ".")
        roots = [Apply("square_root", x=x) for x in (p, B / 2, 2 * p * B, q + B / 2)]
        product = proof.have(sqrt(2 * p * B).eq(2 * sqrt(p) * sqrt(B / 2)), by=Using("roots", *roots[:3]), routine=True)
        square = proof.have(
            (sqrt(p) - sqrt(B / 2)) ** 2 <= q + B / 2,
            "Completing the square in ", sqrt(p), " gives",
            by=Using("algebra", product, *roots[:2]),
        )  # fmt: skip
        linear = proof.have(sqrt(p) <= sqrt(q + B / 2) + sqrt(B / 2), by=Using("roots", square, roots[3]), routine=True)
        proof.have(solved, "and so", by=Using("algebra", linear, *roots[:2], roots[3]))
    with in_kl_event(proof):
        relaxed = Apply(kl_relaxation(), q=r, p=R, B=budget)
        proof.have(None, "By the refined Pinsker inequality,", by=relaxed)
        solution = Rewrite("as shown above", Apply(solving.theorem, q=r, p=R, B=budget))
        proof.have(R <= (sqrt(r + half_budget) + sqrt(half_budget)) ** 2, "Solving this as above,", by=solution)
    return proof.qed()

"""The relaxation of the kl bound by Tolstikhin and Seldin, which shows the fast rate at a small empirical risk."""

from functools import cache

from pbsym.steps import Apply, Derivation, Proof, Rewrite, Using, aside
from pbsym.terms import all_of
from pbsym.terms.operators import sqrt
from pbsym.theory.kl_relaxation import B, kl_relaxation
from pbsym.theory.kl_terms import p, q
from pbsym.theory.seeger import budget, complexity, in_kl_event
from pbsym.theory.setting import R, n, r


@cache
def tolstikhin_seldin() -> Derivation:
    proof = Proof("tolstikhin-seldin", "Relaxed PAC-Bayes-kl bound", "Theorem")
    premise = p <= q + sqrt(2 * p * B)
    with aside(proof), proof.fix(p, q, B, assuming=[all_of(p >= 0, q >= 0, B >= 0), premise]) as solving:
        proof.say("Let ", p, ", ", q, " and ", B, " be nonnegative, with ", premise, ".")
        roots = [Apply("square_root", x=2 * x * B) for x in (p, q)]
        solved = p <= q + sqrt(2 * q * B) + 2 * B
        proof.have(solved, "Solving this quadratic inequality, and splitting its root,", by=Using("algebra", *roots))
    with in_kl_event(proof):
        proof.have(None, "By the refined Pinsker inequality,", by=Apply(kl_relaxation(), q=r, p=R, B=budget))
        solution = Rewrite("as shown above", Apply(solving.theorem, q=r, p=R, B=budget))
        proof.have(R <= r + sqrt(2 * r * complexity / n) + 2 * complexity / n, "and so", by=solution)
    return proof.qed()

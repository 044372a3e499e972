"""The PAC-Bayes-λ bound of Thiemann et al. Its event does not mention λ, which may therefore be tuned on the sample."""

from functools import cache

from pbsym.steps import Apply, Derivation, Proof, Rewrite, Using, aside
from pbsym.terms import all_of
from pbsym.terms.operators import sqrt
from pbsym.theory.kl_relaxation import B, kl_relaxation
from pbsym.theory.kl_terms import p, q
from pbsym.theory.seeger import budget, complexity, in_kl_event
from pbsym.theory.setting import R, lam, n, r


@cache
def thiemann() -> Derivation:
    proof = Proof("thiemann", "PAC-Bayes-λ bound", "Theorem")
    premise, allowed = p <= q + sqrt(2 * p * B), (lam > 0) & (lam < 2)
    with aside(proof), proof.fix(p, q, B, lam, assuming=[all_of(p >= 0, B >= 0), allowed, premise]) as solving:
        proof.say("Let ", p, " and ", B, " be nonnegative, with ", premise, ", and let ", allowed, ".")
        means = Using("arithmetic and geometric means", Apply("square_root", x=2 * p * B))
        linear = proof.chain(sqrt(2 * p * B), "Then").le(lam * p / 2 + B / lam, by=means)
        solved = p <= q / (1 - lam / 2) + B / (lam * (1 - lam / 2))
        proof.have(solved, "and solving for ", p, " gives", by=Using("algebra", linear.theorem))
    with in_kl_event(proof):
        proof.have(None, "By the refined Pinsker inequality,", by=Apply(kl_relaxation(), q=r, p=R, B=budget))
        with proof.fix(lam, assuming=[allowed]):
            solution = Apply(solving.theorem, q=r, p=R, B=budget, lam=lam)
            bound = r / (1 - lam / 2) + complexity / (n * lam * (1 - lam / 2))
            proof.have(R <= bound, "The event does not mention ", lam, ", so for all such ", lam, " at once,",
                       by=Rewrite("as shown above", solution))  # fmt: skip
    return proof.qed()

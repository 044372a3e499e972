"""What the refined Pinsker inequality makes of a bound on kl: p ≤ q + √(2pB)."""

from functools import cache

from pbsym.steps import Apply, Derivation, Proof, Using
from pbsym.terms import Var, between
from pbsym.terms.operators import sqrt
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.kl_terms import kl_nonnegative, p, q
from pbsym.theory.pinsker import refined_pinsker

B = Var("B")


@cache
def kl_relaxation() -> Derivation:
    proof = Proof("kl-relaxation", "Relaxing a bound on kl")
    proof.assume(between(0, q, 1) & between(0, p, 1))
    given = proof.assume(kl(q, p) <= B)
    proof.have(B >= 0, by=Using("kl is nonnegative", given, Apply(kl_nonnegative())), routine=True)
    with proof.fix(assuming=[q < p]) as above:
        (
            proof.chain((p - q) ** 2 / (2 * p), "There is nothing to prove unless ", q < p, ", and then")
            .le(kl(q, p), by=Using("refined Pinsker inequality", Apply(refined_pinsker())))
            .le(B, by=Using("hypothesis", given))
        )
    root = Apply("square_root", x=2 * p * B)
    proof.have(p <= q + sqrt(2 * p * B), "Taking roots,", by=Using("cases", above.theorem, root))
    return proof.qed()

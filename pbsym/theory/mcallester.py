"""McAllester's bound: the kl bound, relaxed by Pinsker's inequality."""

from functools import cache

from pbsym.steps import Apply, Derivation, Proof, Using
from pbsym.terms.operators import sqrt
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.pinsker import pinsker
from pbsym.theory.seeger import budget, half_budget, in_kl_event
from pbsym.theory.setting import R, r


@cache
def mcallester() -> Derivation:
    proof = Proof("mcallester", "McAllester's bound", "Theorem")
    with in_kl_event(proof) as known:
        squared = (
            proof.chain(2 * (R - r) ** 2, "Then")
            .le(kl(r, R), by=Using("Pinsker's inequality", Apply(pinsker(), q=r, p=R)))
            .le(budget, by=Using("the event", known))
        )
        root = Apply("square_root", x=half_budget)
        proof.have(R <= r + sqrt(half_budget), "Taking roots,", by=Using("algebra", squared.theorem, root, known))
    return proof.qed()

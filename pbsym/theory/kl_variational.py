"""The change of measure between two coins: kl(q‖p) ≥ tq − log(1 − p + p eᵗ) for every t."""

from functools import cache
from typing import Any

from pbsym.steps import Apply, Derivation, Proof, Using
from pbsym.steps.polynomials import ONE
from pbsym.terms import Term, between
from pbsym.terms.operators import exp, finite, log
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.kl_terms import kl_tangent, kl_terms, p, q, t


def coin_moment(bias: Any, rate: Any) -> Term:
    """E[e^{tX}] for a Bernoulli variable."""
    return 1 - bias + bias * exp(rate)  # type: ignore[no-any-return]


@cache
def kl_variational() -> Derivation:
    proof = Proof("kl-variational", "Change of measure for kl")
    proof.assume(between(0, q, 1) & between(0, p, 1))
    Z = coin_moment(p, t)
    proof.have(Z > 0, routine=True)
    sides = ((q, p, exp(t) / Z), (1 - q, 1 - p, ONE / Z))
    planes = [x * log(ratio) + x - ratio * y for x, y, ratio in sides]
    tangents = [Apply(kl_tangent(), x=x, y=y, t=ratio) for x, y, ratio in sides]
    (
        proof.chain(kl(q, p), "Take the tangent planes of its two terms at ", sides[0][2], " and ", sides[1][2], ":")
        .ge(planes[0] + planes[1], by=Using("tangent planes", Apply(kl_terms()), *tangents, *map(finite, planes)))
        .eq(t * q - log(Z))
    )
    return proof.qed()

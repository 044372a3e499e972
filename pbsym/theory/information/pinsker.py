"""Pinsker's inequality for the binary kl, and its refinement for small risks. Both hold where kl is infinite."""

from fractions import Fraction

from pbsym.kernel import assume, unfold
from pbsym.proof import Algebra, Apply, Derivation, Differentiate, IntegrateTwice, Proof, Using, result, routine
from pbsym.tactics.laws.derivatives import log_tangent
from pbsym.terms import Lambda, Var, all_of, ops
from pbsym.terms.operators import derivative, exp, log, sqrt
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.information.binary_kl import CHANCES, coin_moment, kl_nonnegative, kl_variational, p, q, t

u = Var("u")


@result(kl(q, p) >= 2 * (p - q) ** 2, CHANCES)
def pinsker() -> Derivation:
    """kl(q‖p) ≥ 2(p − q)²"""
    proof = Proof("pinsker", "Pinsker's inequality")
    proof.assume(CHANCES)
    psi = proof.let(r"\psi(<t>)", [t], log(coin_moment(p, t)))
    slope, tilted = Lambda(u, derivative(psi, u)), p * exp(t) / coin_moment(p, t)
    with proof.fix(t):
        (
            proof.chain(derivative(slope, t), "For every ", t, ",")
            .eq(tilted * (1 - tilted), by=Differentiate("differentiating twice"))
            .le(Fraction(1, 4), by=Algebra("a square is nonnegative"))
        )
    with proof.fix(t) as parabola:
        (
            proof.chain(psi(t), "Integrate this from 0:")
            .le(psi(0) + slope(0) * t + t**2 / 8, by=IntegrateTwice(t, 0, Fraction(1, 4)))
            .eq(p * t + t**2 / 8, by=Algebra(psi(0).eq(0), " and ", slope(0).eq(p)))
        )
    best = 4 * (q - p)
    (
        proof.chain(kl(q, p), "Now take ", t.eq(best), ":")
        .ge(best * q - psi(best), by=Using("change of measure", Apply(kl_variational(), t=best), unfold(psi(best))))
        .ge(2 * (p - q) ** 2, by=Using(("the bound on ", Lambda(t, psi(t))), Apply(parabola.theorem, t=best)))
    )
    return proof.qed()


@result(kl(q, p) >= (p - q) ** 2 / (2 * p), all_of(q >= 0, q <= p, p <= 1, p > 0))
def refined_pinsker() -> Derivation:
    """kl(q‖p) ≥ (p − q)²/(2p) for q ≤ p"""
    proof = Proof("refined-pinsker", "Refined Pinsker inequality")
    proof.assume(all_of(q >= 0, q <= p, p <= 1, p > 0))
    with proof.fix(t, assuming=[t <= 0]) as parabola:
        proof.chain(exp(t), "For ", t <= 0, " the second derivative of the exponential is at most 1, so").le(
            1 + t + t**2 / 2, by=IntegrateTwice(t, 0, 1)
        )
        (
            proof.chain(log(coin_moment(p, t)), "and therefore")
            .le(p * (exp(t) - 1), by=Apply(log_tangent(), log(u) <= u - 1))
            .le(p * (t + t**2 / 2))
        )
    best = (q - p) / p
    (
        proof.chain(kl(q, p), "Now take ", t.eq(best), ":")
        .ge(best * q - log(coin_moment(p, best)), by=Using("change of measure", Apply(kl_variational(), t=best)))
        .ge(best * q - p * (best + best**2 / 2), by=Using("as shown above", Apply(parabola.theorem, t=best)))
        .eq((p - q) ** 2 / (2 * p))
    )
    return proof.qed()


B = Var("B")


_WITHIN = (p <= q + sqrt(B / 2)) & (q <= p + sqrt(B / 2))


@routine(_WITHIN, "forward", chances=CHANCES, bound=kl(q, p) <= B)
def pinsker_relaxation(proof: Proof) -> None:
    """kl(q‖p) ≤ B gives |p − q| ≤ √(B/2)."""
    given = assume(kl(q, p) <= B)
    square = proof.have(ops.le(2 * (p - q) ** 2, B), by=Using("Pinsker's inequality", given, Apply(pinsker())))
    proof.have(B >= 0, by=Using("a square", square))
    proof.have(_WITHIN, by=Using("taking roots", square, Apply("square_root", x=B / 2)))


@result(p <= q + sqrt(2 * p * B), CHANCES, kl(q, p) <= B, tag="forward")
def kl_relaxation() -> Derivation:
    """kl(q‖p) ≤ B gives p ≤ q + √(2pB)"""
    proof = Proof("kl-relaxation", "Relaxing a bound on kl")
    proof.assume(CHANCES)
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

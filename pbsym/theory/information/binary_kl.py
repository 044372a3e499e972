"""The binary kl as a sum of two terms x log(x/y), their tangent planes, its sign, and its variational bound.

All hold at the edges too, where a term is 0 or ∞.
"""

from typing import Any

from pbsym import kernel
from pbsym.proof import Apply, Derivation, Proof, Using, result
from pbsym.proof.structural_steps import prove_using
from pbsym.steps.lemma import lemma
from pbsym.tactics import Context
from pbsym.tactics.index import as_implication
from pbsym.tactics.laws.derivatives import log_tangent
from pbsym.tactics.laws.elementary import log_range, log_sign
from pbsym.tactics.polynomials import ONE
from pbsym.terms import Definition, Term, Var, between, ops
from pbsym.terms.operators import INFINITY, exp, finite, log
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.terms.vocabulary import xlog

x, y, t, p, q = (Var(name) for name in "xytpq")
CHANCES = between(0, q, 1) & between(0, p, 1)
tau = Definition("tau", [x, y], ops.ite(y.eq(0) & (x > 0), INFINITY, xlog(x, x / y)), r"\tau(<x>, <y>)")


def introduce_terms(proof: Proof) -> None:
    proof.introduce("Write ", tau(x, y), " for ", x * log(x / y), ". It is 0 if ", x.eq(0), ", and ", INFINITY,
                    " if only ", y.eq(0), ".")  # fmt: skip


def tau_meaning(top: Term, bottom: Term) -> tuple[kernel.Theorem, ...]:
    return kernel.unfold(tau(top, bottom)), kernel.unfold(xlog(top, top / bottom))


def kl_meaning(share: Term, chance: Term) -> tuple[kernel.Theorem, ...]:
    parts = kl(share, chance), xlog(share, share / chance), xlog(1 - share, (1 - share) / (1 - chance))
    return tuple(map(kernel.unfold, parts))


@lemma(finite(kl(q, p)), share=between(0, q, 1), chance=(p > 0) & (p < 1))
def kl_finite(context: Context, goal: Term) -> kernel.Theorem:
    """kl(q‖p) is finite for p strictly between 0 and 1."""
    logarithms = [as_implication(log_range(), a=ratio) for ratio in (q / p, (1 - q) / (1 - p))]
    return kernel.arithmetic(goal, *kl_meaning(q, p), *logarithms, *context.ground)


@lemma(kl(p, p).eq(0), "simplify", chance=between(0, p, 1))
def kl_at_itself(context: Context, goal: Term) -> kernel.Theorem:
    """kl(p‖p) = 0."""
    logarithms = [as_implication(log_sign(), a=ratio) for ratio in (p / p, (1 - p) / (1 - p))]
    return kernel.arithmetic(goal, *kl_meaning(p, p), *logarithms, *context.ground)


@result(kl(q, p).eq(tau(q, p) + tau(1 - q, 1 - p)), CHANCES)
def kl_terms() -> Derivation:
    """kl is a sum of two terms x log(x/y), at the edges too"""
    proof = Proof("kl-terms", "The two terms of kl")
    introduce_terms(proof)
    proof.assume(CHANCES)
    ranges = [Apply(kl_tangent(), x=top, y=bottom, t=1) for top, bottom in ((q, p), (1 - q, 1 - p))]
    proof.have(
        kl(q, p).eq(tau(q, p) + tau(1 - q, 1 - p)),
        "Neither term is ", -INFINITY, ", so by the definition of kl,",
        by=Using("definition", kernel.unfold(kl(q, p)), *map(kernel.unfold, (tau(q, p), tau(1 - q, 1 - p))), *ranges),
    )  # fmt: skip
    return proof.qed()


@result(tau(x, y) >= x * log(t) + x - t * y, (x >= 0) & (y >= 0) & (t > 0))
def kl_tangent() -> Derivation:
    """x log(x/y) lies above its tangent planes"""
    proof = Proof("kl-tangent", "Tangent planes of a term of kl")
    introduce_terms(proof)
    proof.assume((x >= 0) & (y >= 0) & (t > 0))
    with proof.fix(assuming=[(x > 0) & (y > 0)]) as inside:
        (
            proof.chain(x * log(t) - x * log(x / y), "If ", x, " and ", y, " are positive, then")
            .eq(x * log(t * y / x))
            .le(x * (t * y / x - 1), by=Apply(log_tangent(), log(Var("u")) <= Var("u") - 1))
            .eq(t * y - x)
        )
    proof.have(
        tau(x, y) >= x * log(t) + x - t * y,
        "Otherwise ", tau(x, y), " is infinite, or it and ", x, " are 0. In every case",
        by=Using("cases", inside.theorem, *tau_meaning(x, y), finite(log(t))),
    )  # fmt: skip
    return proof.qed()


@result(kl(q, p) >= 0, CHANCES)
def kl_nonnegative() -> Derivation:
    """kl(q‖p) ≥ 0"""
    proof = Proof("kl-nonnegative", "Gibbs' inequality for kl")
    proof.assume(CHANCES)
    tangents = [Apply(kl_tangent(), x=top, y=bottom, t=1) for top, bottom in ((q, p), (1 - q, 1 - p))]
    (
        proof.chain(kl(q, p), "Take the tangent plane at 1 of each term:")
        .ge((q - p) + ((1 - q) - (1 - p)), by=Using("tangent planes", Apply(kl_terms()), *tangents, log(1).eq(0)))
        .eq(0)
    )
    return proof.qed()


@lemma(kl(1 - q, 1 - p).eq(kl(q, p)), share=between(0, q, 1), chance=between(0, p, 1))
def kl_mirrored(context: Context, goal: Term) -> kernel.Theorem:
    """kl is unchanged when heads and tails are exchanged."""
    sums = Apply(kl_terms()), Apply(kl_terms(), q=1 - q, p=1 - p)
    return prove_using(context, goal, *sums, tau(1 - (1 - q), 1 - (1 - p)).eq(tau(q, p)))


def coin_moment(bias: Any, rate: Any) -> Term:
    """E[e^{tX}] for a Bernoulli variable."""
    return 1 - bias + bias * exp(rate)  # type: ignore[no-any-return]


@result(kl(q, p) >= t * q - log(coin_moment(p, t)), CHANCES)
def kl_variational() -> Derivation:
    """kl(q‖p) ≥ tq − log(1 − p + p e^t)"""
    proof = Proof("kl-variational", "Change of measure for kl")
    proof.assume(CHANCES)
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

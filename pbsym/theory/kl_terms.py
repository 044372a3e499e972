"""The binary kl is a sum of two terms x log(x/y). Each lies above its tangent planes, also where it is 0 or ∞."""

from functools import cache

from pbsym import kernel
from pbsym.steps import Apply, Context, Derivation, Proof, Using
from pbsym.steps.combining import shown
from pbsym.steps.lemma import lemma
from pbsym.steps.scalar_lemmas import fact, log_range, log_sign
from pbsym.steps.slopes import log_tangent
from pbsym.terms import Definition, Term, Var, between, ops
from pbsym.terms.operators import INFINITY, finite, log
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.terms.vocabulary import xlog

x, y, t, p, q = (Var(name) for name in "xytpq")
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
    logarithms = [fact(log_range(), a=ratio) for ratio in (q / p, (1 - q) / (1 - p))]
    return kernel.arithmetic(goal, *kl_meaning(q, p), *logarithms, *context.ground)


@lemma(kl(p, p).eq(0), chance=between(0, p, 1))
def kl_at_itself(context: Context, goal: Term) -> kernel.Theorem:
    logarithms = [fact(log_sign(), a=ratio) for ratio in (p / p, (1 - p) / (1 - p))]
    return kernel.arithmetic(goal, *kl_meaning(p, p), *logarithms, *context.ground)


@cache
def kl_terms() -> Derivation:
    proof = Proof("kl-terms", "The two terms of kl")
    introduce_terms(proof)
    proof.assume(between(0, q, 1) & between(0, p, 1))
    ranges = [Apply(kl_tangent(), x=top, y=bottom, t=1) for top, bottom in ((q, p), (1 - q, 1 - p))]
    proof.have(
        kl(q, p).eq(tau(q, p) + tau(1 - q, 1 - p)),
        "Neither term is ", -INFINITY, ", so by the definition of kl,",
        by=Using("definition", kernel.unfold(kl(q, p)), *map(kernel.unfold, (tau(q, p), tau(1 - q, 1 - p))), *ranges),
    )  # fmt: skip
    return proof.qed()


@cache
def kl_tangent() -> Derivation:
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


@cache
def kl_nonnegative() -> Derivation:
    proof = Proof("kl-nonnegative", "Gibbs' inequality for kl")
    proof.assume(between(0, q, 1) & between(0, p, 1))
    tangents = [Apply(kl_tangent(), x=top, y=bottom, t=1) for top, bottom in ((q, p), (1 - q, 1 - p))]
    (
        proof.chain(kl(q, p), "Take the tangent plane at 1 of each term:")
        .ge((q - p) + ((1 - q) - (1 - p)), by=Using("tangent planes", Apply(kl_terms()), *tangents, log(1).eq(0)))
        .eq(0)
    )
    return proof.qed()


@lemma(kl(1 - q, 1 - p).eq(kl(q, p)), share=between(0, q, 1), chance=between(0, p, 1))
def kl_mirrored(context: Context, goal: Term) -> kernel.Theorem:
    sums = Apply(kl_terms()), Apply(kl_terms(), q=1 - q, p=1 - p)
    return shown(context, goal, *sums, tau(1 - (1 - q), 1 - (1 - p)).eq(tau(q, p)))

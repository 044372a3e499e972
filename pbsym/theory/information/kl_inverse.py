"""The kl inverse, as a supremum, and why two inversions may be stacked."""

from pbsym.kernel import Theorem, unfold
from pbsym.proof import Apply, Derivation, Proof, Rewrite, Using, aside, result
from pbsym.proof.structural_steps import prove_using
from pbsym.steps.lemma import lemma
from pbsym.tactics import Context
from pbsym.terms import Definition, Lambda, Term, Var, all_of, between, ops
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.information.binary_kl import kl_at_itself, kl_nonnegative, p, q, x
from pbsym.theory.information.kl_convexity import kl_convexity
from pbsym.theory.information.pinsker import B

u, b = Var("u"), Var("b")
_within, _identity = Lambda(x, between(0, x, 1) & (kl(q, x) <= B)), Lambda(x, x)
klinv = Definition("klinv", [q, B], ops.supremum(_within, _identity), r"\mathrm{kl}^{-1}(<q>, <B>)")


def introduce_inverse(proof: Proof) -> None:
    proof.introduce("The kl inverse is", meaning_of=klinv(q, B))


@lemma(between(p, klinv(q, B), 1), chance=between(0, p, 1), within=kl(q, p) <= B)
def below_inverse(context: Context, goal: Term) -> Theorem:
    upper = Apply("supremum_upper", A=_within, f=_identity, w=p)
    least = Apply("supremum_least", A=_within, f=_identity, a=1)
    return prove_using(context, goal, upper, least, unfold(klinv(q, B)))


@result(p <= klinv(u, B), all_of(q >= 0, q <= u, u <= 1, between(0, p, 1)), kl(q, p) <= B, tag="forward")
def kl_inverse_monotone() -> Derivation:
    """kl may be inverted at an upper estimate of the empirical risk"""
    proof = Proof("kl-inverse-monotone", "Inverting kl at an upper estimate")
    introduce_inverse(proof)
    proof.assume(all_of(q >= 0, q <= u, u <= 1, between(0, p, 1)))
    given = proof.assume(kl(q, p) <= B)
    signs = Apply(kl_nonnegative()), Apply(kl_at_itself()), Apply(kl_at_itself(), p=u)
    with aside(proof), proof.fix(assuming=[(q < u) & (u < p)]) as between_them:
        s = (p - u) / (p - q)
        chord = (
            Apply(kl_convexity(), q_1=q, p_1=p, q_2=p, p_2=p, s=s),
            kl(s * q + (1 - s) * p, s * p + (1 - s) * p).eq(kl(u, p)),
        )
        (
            proof.chain(kl(u, p), "If ", (q < u) & (u < p), ", then ", u, " is a mixture of ", q, " and ", p, ", and")
            .le(s * kl(q, p), by=Using(("convexity, and ", kl(p, p).eq(0)), *chord, given, *signs[:2]))
            .le(B, by=Using("hypothesis", given, signs[0]))
        )
        proof.have(p <= klinv(u, B), by=Using("supremum", Apply(below_inverse(), q=u)), routine=True)
    with aside(proof), proof.fix(assuming=[q.eq(u)]) as equal:
        proof.have(kl(u, p) <= B, by=Rewrite("hypothesis", given), routine=True)
        proof.have(p <= klinv(u, B), by=Using("supremum", Apply(below_inverse(), q=u)), routine=True)
    proof.have(kl(u, u) <= B, by=Using("kl is nonnegative", given, *signs), routine=True)
    proof.have(
        p <= klinv(u, B),
        "The same is plain if ", u.eq(q), ". And if ", p <= u, ", then ", u, " itself lies in the set. In every case",
        by=Using("cases", between_them.theorem, equal.theorem, Apply(below_inverse(), q=u, p=u)),
    )  # fmt: skip
    return proof.qed()

"""The second-order bound of Masegosa, Lorenzen, Igel and Seldin on the risk of a weighted majority vote."""

from pbsym import kernel
from pbsym.proof import (
    Apply,
    Derivation,
    Linearity,
    Markov,
    Proof,
    Rewrite,
    Substitute,
    Tonelli,
    Using,
    abbreviation,
    aside,
    happened,
    result,
)
from pbsym.tactics.conv import rhs
from pbsym.tactics.polynomials import ONE
from pbsym.terms import Lambda, Pair, Var, ops
from pbsym.terms.operators import finite, first, joint, log, second, sqrt
from pbsym.terms.vocabulary import KL, binary_kl, jointly_measurable, probability
from pbsym.theory import sources
from pbsym.theory.conditioning.data_processing import kl_product
from pbsym.theory.information.kl_inverse import below_inverse, introduce_inverse, klinv
from pbsym.theory.measure.kernels import iterate
from pbsym.theory.measure.unions import probability_monotone
from pbsym.theory.pac_bayes.seeger import seeger
from pbsym.theory.setting import (
    PROBLEM,
    D,
    E,
    P,
    Q,
    S,
    Z,
    admissible,
    delta,
    i,
    loss,
    n,
    pac_bayes_bound,
    unit_loss,
    w,
    z,
)

two = Var("w,w'", Pair(w.type, w.type))
_PAIRS, _BOTH_ERR = ops.product_measure(Q, Q), Lambda(two, Lambda(z, loss(first(two), z) * loss(second(two), z)))
_SHARE = E(w, Q, loss(w, Z))
vote_risk = abbreviation("vote", [Q], probability(D, Lambda(Z, _SHARE >= ONE / 2)), r"R_{\mathrm{MV}}(<Q>)")(Q)
tandem_risk = abbreviation("tandem", [Q], E(two, _PAIRS, E(Z, D, _BOTH_ERR(two, Z))), "T(<Q>)")(Q)
empirical_tandem_risk = abbreviation(
    "tandem",
    [S, Q],
    E(two, _PAIRS, 1 / n * ops.summation(1, n, Lambda(i, _BOTH_ERR(two, S[i])))),
    r"\hat{T}_{<S>}(<Q>)",
)(S, Q)


def _introduce_vote(proof: Proof) -> None:
    proof.introduce(
        "With two labels, let ", loss(w, z), " be 1 if ", w, " errs on ", z, ", and 0 otherwise. The vote weighted by ",
        Q, " errs only where half of the weight does, so its risk is at most", meaning_of=vote_risk,
    )  # fmt: skip
    proof.introduce("The chance that two independent voters both err is the tandem risk", meaning_of=tandem_risk)


@result(vote_risk <= 4 * tandem_risk, jointly_measurable(loss), unit_loss, tag=None)
def tandem() -> Derivation:
    """the risk of a majority vote is at most 4 times the tandem risk"""
    proof = Proof("tandem", "Tandem bound", "Theorem", source=sources.MASEGOSA)
    _introduce_vote(proof)
    proof.assume(jointly_measurable(loss), "the loss ", loss, " is jointly measurable")
    proof.assume(unit_loss)
    with aside(proof), proof.fix(Z) as squared:
        split = iterate(proof, E(two, joint(Q, Lambda(w, Q)), _BOTH_ERR(two, Z)))
        chain = proof.chain(_SHARE**2, "A square is the mean of a product of independent copies:").eq(
            rhs(split), by=Linearity()
        )
        chain.eq(E(two, _PAIRS, _BOTH_ERR(two, Z)), by=Substitute("Fubini's theorem", "product_joint", split))
    chain = proof.chain(vote_risk, "Therefore").eq(probability(D, Lambda(Z, _SHARE >= ONE / 2)), by="definition")
    chain.le(probability(D, Lambda(Z, _SHARE**2 >= ONE / 4)), by=Apply(probability_monotone(), "the same event"))
    chain.le(4 * E(Z, D, _SHARE**2), by=Markov())
    chain.eq(4 * E(Z, D, E(two, _PAIRS, _BOTH_ERR(two, Z))), by=Substitute("as shown above", squared.theorem))
    chain.eq(4 * E(two, _PAIRS, E(Z, D, _BOTH_ERR(two, Z))), by=Tonelli()).eq(4 * tandem_risk, by="definition")
    return proof.qed()


_BUDGET = (2 * KL(Q, P) + log(2 * sqrt(n) / delta)) / n


@result(pac_bayes_bound(vote_risk <= 4 * klinv(empirical_tandem_risk, _BUDGET)), *PROBLEM, tag=None)
def tandem_kl() -> Derivation:
    """its kl bound, which pays 2 KL(Q‖P)"""
    proof = Proof("tandem-kl", "PAC-Bayes-kl bound for the majority vote", "Theorem", source=sources.MASEGOSA)
    _introduce_vote(proof)
    proof.introduce(
        "On a sample ", S, " of ", n, " draws, the tandem risk is estimated by", meaning_of=empirical_tandem_risk
    )
    introduce_inverse(proof)
    for claim in PROBLEM:
        proof.assume(claim)
    priors = ops.product_measure(P, P)
    likely = proof.have(None, by=Apply(seeger(), P=priors, ell=_BOTH_ERR, D=D), routine=True)
    proof.say(
        "Apply the PAC-Bayes-kl bound", seeger(), " to pairs of voters, with the loss ", _BOTH_ERR(two, z),
        " and the prior ", priors, ".",
    )  # fmt: skip
    with proof.in_event(likely), proof.fix(Q, assuming=admissible):
        doubled = proof.have(
            KL(_PAIRS, priors).eq(2 * KL(Q, P)),
            "Since",
            by=Using("KL of products", Apply(kl_product(), **{"Q": Q, "P": P, "Q'": Q, "P'": P})),
        )
        proof.have(ops.absolutely_continuous(_PAIRS, priors) & finite(KL(_PAIRS, priors)),
                   by=Using("it is finite", doubled, kernel.unfold(KL(_PAIRS, priors))), routine=True)  # fmt: skip
        event = proof.have(None, by=Apply(happened(likely), Q=_PAIRS), routine=True)
        proof.have(
            binary_kl(empirical_tandem_risk, tandem_risk) <= _BUDGET, "it says that with probability at least ",
            ONE - delta, " every posterior has", by=Rewrite("PAC-Bayes-kl bound", event, doubled),
        )  # fmt: skip
        inverse = Apply(below_inverse(), q=empirical_tandem_risk, p=tandem_risk, B=_BUDGET)
        chain = proof.chain(vote_risk, "Then").le(4 * tandem_risk, by=Apply(tandem()))
        chain.le(4 * klinv(empirical_tandem_risk, _BUDGET), by=Using("definition of the inverse", inverse))
    return proof.qed()

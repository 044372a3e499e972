"""The bound of Russo and Zou, and of Xu and Raginsky, on the mean gap between the risks of a learning algorithm."""

from pbsym import kernel
from pbsym.proof import (
    Apply,
    Independence,
    Proof,
    Rewrite,
    Substitute,
    Termwise,
    Tonelli,
    Using,
    abbreviation,
    aside,
    theorem,
)
from pbsym.tactics.conv import lhs, rhs
from pbsym.terms import Fn, Lambda, Pair, Var, between, for_all, ops, unfolded
from pbsym.terms.operators import exp, finite, first, joint, measurable, product, second, sqrt
from pbsym.terms.vocabulary import KL, image, jointly_measurable
from pbsym.theory import sources
from pbsym.theory.concentration.transportation import transportation
from pbsym.theory.measure.kernels import iterate
from pbsym.theory.setting import D, E, P, S, Z, empirical_risk, i, introduce_risks, loss, n, risk, samples, w

K, both = Var("K", Fn(S.type, P.type)), Var("S,w", Pair(S.type, w.type))
sigma, t = Var("sigma"), Var("t")
_JOINT = joint(samples, K)
marginal = abbreviation("marginal", [], image(_JOINT, Lambda(both, second(both))), "P_W")()
information = abbreviation("I", [], KL(_JOINT, ops.product_measure(samples, marginal)), "I(S; W)")()
_GAP, _MOMENT = risk(w) - empirical_risk(S, w), E(Z, D, exp(t * (risk(w) - loss(w, Z))))
_LIGHT, _MEAN = for_all(w, t, _MOMENT <= exp(t**2 * sigma**2 / 2)), E(S, samples, E(w, K(S), _GAP))


@theorem(
    "Mutual-information bound", abs(_MEAN) <= sqrt(2 * sigma**2 * information / n), n >= 1, jointly_measurable(loss),
    for_all(w, finite(risk(w))), _LIGHT, measurable(K), finite(information), source=sources.XU_RAGINSKY,
)  # fmt: skip
def mutual_information_bound(proof: Proof) -> None:
    """the mean gap between the risks, by the information that the output holds about the sample"""
    introduce_risks(proof)
    proof.introduce(
        "A learning algorithm is a Markov kernel ", K, ": it draws its output from ", K(S), ". That output has the law",
        meaning_of=marginal,
    )  # fmt: skip
    proof.introduce("Its mutual information with the sample is", meaning_of=information)
    apart, gap = ops.product_measure(samples, marginal), _GAP.subs({S: first(both), w: second(both)})
    with proof.fix(t):
        bound, one = exp(t**2 * (sigma**2 / n) / 2), _MOMENT.subs(t, t / n)
        with aside(proof), proof.fix(w) as each:
            proof.have(
                finite(unfolded(risk(w))), by=Using("hypothesis", finite(risk(w)), kernel.unfold(risk(w))), routine=True
            )
            with aside(proof):
                small = proof.have(None, by=Apply(kernel.assume(_LIGHT), w=w, t=t / n), routine=True)
            proof.have(
                finite(one),
                by=Using("sign", small, Apply("integral_nonnegative", mu=D, f=one.args[1]), finite(rhs(small))),
                routine=True,
            )
            with proof.fix(i, assuming=[between(1, i, n)]):
                item = Apply("sample_marginal", P=D, n=n, i=i, f=one.args[1])
                proof.have(finite(E(S, samples, one.args[1](S[i]))), by=Using("it has that mean", item), routine=True)
            chain = proof.chain(
                E(S, samples, exp(t * _GAP)), "For a fixed ", w, " the losses are independent, so for every ", t, ","
            )
            chain.eq(E(S, samples, product(1, n, Lambda(i, one.args[1](S[i])))), by=Termwise("exponential of a sum"))
            chain.eq(product(1, n, Lambda(i, one)), by=Independence())
            chain.le(product(1, n, Lambda(i, rhs(small))), by=Termwise("the loss is sub-Gaussian", small)).eq(bound)
        independent = E(both, joint(samples, Lambda(S, marginal)), exp(t * gap))
        proof.have(independent >= 0, by=Apply("integral_nonnegative"), routine=True)
        split = iterate(proof, independent)
        swapped = E(w, marginal, E(S, samples, exp(t * _GAP)))
        proof.have(swapped >= 0, by=Apply("integral_nonnegative"), routine=True)
        chain = proof.chain(
            E(both, apart, exp(t * gap)), "The same is true of an output that is independent of the sample:"
        )
        chain.eq(E(S, samples, E(w, marginal, exp(t * _GAP))), by=Substitute("a product", "product_joint", split)).eq(
            swapped, by=Tonelli()
        )
        chain.le(bound, by=Termwise("as shown above", Apply(each.theorem, w=w)))
    divergence = unfolded(information)
    meanings = kernel.unfold(information), kernel.unfold(divergence)
    proof.have(
        ops.absolutely_continuous(*divergence.args) & finite(divergence),
        by=Using("hypothesis", *meanings),
        routine=True,
    )
    lemma = Apply(transportation(), Q=_JOINT, P=apart, h=Lambda(both, gap), v=sigma**2 / n)
    moved = proof.have(abs(E(both, _JOINT, gap)) <= sqrt(2 * (sigma**2 / n) * divergence), by=lemma, routine=True)
    proof.have(E(both, _JOINT, gap) <= E(both, _JOINT, gap), by=Using("it is bounded", moved), routine=True)
    split = iterate(proof, E(both, _JOINT, gap))
    chain = proof.chain(abs(_MEAN), "The transportation lemma", transportation(), " passes to the true joint law:").eq(
        lhs(moved), by=Using("Fubini's theorem", split)
    )
    chain.le(sqrt(2 * sigma**2 * information / n), by=Rewrite("transportation lemma", moved, meanings[0]))

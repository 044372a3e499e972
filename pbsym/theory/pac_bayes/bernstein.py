"""The PAC-Bayes–Bernstein bound, in which the variance of the loss takes the place of its range."""

from pbsym import kernel
from pbsym.proof import (
    Apply,
    Derivation,
    Independence,
    Linearity,
    Proof,
    Termwise,
    Using,
    abbreviation,
    aside,
    happened,
    result,
)
from pbsym.tactics.index import as_implication
from pbsym.tactics.polynomials import ONE
from pbsym.terms import Lambda, between, ops
from pbsym.terms.operators import exp, finite, log, product
from pbsym.terms.vocabulary import KL, variance
from pbsym.theory import sources
from pbsym.theory.concentration.bernstein import bennett_lemma, exp_parabola
from pbsym.theory.pac_bayes.exponential_moment import exponential_moment
from pbsym.theory.setting import (
    PROBLEM,
    D,
    E,
    P,
    Q,
    R,
    S,
    Z,
    admissible,
    delta,
    empirical_risk,
    i,
    lam,
    learning_problem,
    loss,
    n,
    pac_bayes_bound,
    r,
    risk,
    samples,
    w,
)

loss_variance = abbreviation("variance", [w], variance(D, Lambda(Z, loss(w, Z))), "V(<w>)")
gibbs_variance = abbreviation("variance", [Q], E(w, Q, loss_variance(w)), "V(<Q>)")
_RATE, _BOUND = (
    (lam > 0) & (lam <= 1),
    r + (exp(1) - 2) * lam * gibbs_variance(Q) + (KL(Q, P) + log(1 / delta)) / (lam * n),
)


@result(pac_bayes_bound(R <= _BOUND), *PROBLEM, _RATE)
def pac_bayes_bernstein() -> Derivation:
    """the linear bound with the variance of the loss"""
    proof = Proof("pac-bayes-bernstein", "PAC-Bayes–Bernstein bound", "Theorem", source=sources.SELDIN)
    learning_problem(proof)
    proof.introduce("The loss of a parameter has the variance", meaning_of=loss_variance(w))
    proof.introduce("Its mean under a posterior is", meaning_of=gibbs_variance(Q))
    proof.assume(_RATE)
    V, centred = loss_variance(w), risk(w) - loss(w, Z)
    price = (exp(1) - 2) * lam**2 * V
    with proof.fix(w):
        proof.have(between(0, risk(w), 1), routine=True)
        square = variance(D, Lambda(Z, loss(w, Z))).args[1]
        spread = kernel.unfold(V), Apply("variance_in_range", P=D, X=square, x=0, y=1), kernel.unfold(risk(w)), V >= 0
        proof.have(between(0, V, 1), by=Using("the loss is bounded", *spread), routine=True)
    gap = lam * n * (risk(w) - empirical_risk(S, w)) - n * price
    with aside(proof), proof.fix(w) as each:
        proof.have(E(Z, D, centred).eq(0) & variance(D, Lambda(Z, centred)).eq(V), routine=True)
        lemma = Apply(bennett_lemma(), P=D, X=Lambda(Z, centred), b=1, v=V)
        one = proof.chain(
            E(Z, D, exp(lam * centred)), "Fix a parameter ", w, ". Then ", centred <= 1, " has mean zero, and"
        )
        one.le(exp(V * (exp(lam) - 1 - lam)), by=lemma)
        parabola = (
            proof.context.prove(exp(1 * lam).eq(exp(lam)) & exp(ops.mul(1, 1)).eq(exp(1))),
            Apply(exp_parabola(), lam=1, x=lam, b=1),
        )
        rising = as_implication("exp_order", a=V * (exp(lam) - 1 - lam), b=price), between(0, V, 1)
        one.le(exp(price), by=Using((lam <= 1,), *parabola, *rising))
        chain = proof.chain(
            E(S, samples, exp(lam * n * (risk(w) - empirical_risk(S, w)))), "Its losses are independent, so"
        )
        chain.eq(
            E(S, samples, product(1, n, Lambda(i, exp(lam * (risk(w) - loss(w, S[i])))))), by="exponential of a sum"
        )
        chain.eq(product(1, n, Lambda(i, E(Z, D, exp(lam * centred)))), by=Independence())
        chain.le(product(1, n, Lambda(i, exp(price))), by=Termwise("as shown above", one.theorem)).eq(exp(n * price))
        last = proof.chain(E(S, samples, exp(gap)), routine=True).eq(
            chain.theorem.conclusion.args[0] / exp(n * price), by=Linearity()
        )
        last.le(1, by=Using("as shown above", chain.theorem, exp(n * price) > 0, finite(exp(n * price))))
    proof.have(None, by=Apply("integral_nonnegative", mu=P, f=Lambda(w, E(S, samples, exp(gap)))), routine=True)
    proof.chain(E(w, P, E(S, samples, exp(gap))), "Averaging over the prior,").le(
        1, by=Termwise("monotonicity", Apply(each.theorem, w=w))
    )
    likely = proof.have(
        None, by=Apply(exponential_moment(), mu=samples, f=Lambda(S, Lambda(w, gap)), M=1), routine=True
    )
    with proof.in_event(likely), proof.fix(Q, assuming=admissible):
        proof.have(finite(E(w, Q, gap)), routine=True)
        chain = proof.chain(
            lam * n * (R - r) - n * (exp(1) - 2) * lam**2 * gibbs_variance(Q), "So, by the change of measure",
            exponential_moment(), ", with probability at least ", ONE - delta, " every posterior has",
        )  # fmt: skip
        chain.eq(E(w, Q, gap), by=Linearity())
        chain.le(KL(Q, P) + log(1 / delta), by=Apply(happened(likely), "the event", Q=Q))
        real = finite(R), finite(r), finite(gibbs_variance(Q)), finite(log(1 / delta))
        proof.have(R <= _BOUND, "Dividing by ", lam * n > 0, " gives", by=Using("algebra", chain.theorem, *real))
    return proof.qed()

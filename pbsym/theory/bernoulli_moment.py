"""The moment generating function of a sample mean in [0, 1] is at most that of coin tosses."""

from functools import cache

from pbsym.steps import Apply, Derivation, Independence, Linearity, Proof, Termwise
from pbsym.terms import Lambda
from pbsym.terms.operators import exp, log, product
from pbsym.theory.comparator_moment import exp_chord
from pbsym.theory.draws import X, average, sample_mean
from pbsym.theory.kl_terms import p, t
from pbsym.theory.kl_variational import coin_moment
from pbsym.theory.setting import D, E, S, Z, i, n, samples


@cache
def bernoulli_moment() -> Derivation:
    proof = Proof("bernoulli-moment", "Moment generating function of a mean in [0, 1]")
    sample_mean(proof, p)
    chord = Apply(exp_chord(), u=t * X(Z), s=X(Z), x=t, y=0), exp(0).eq(1)
    one = (
        proof.chain(E(Z, D, exp(t * X(Z))), "The exponential lies below its chord, so")
        .le(E(Z, D, 1 - X(Z) + X(Z) * exp(t)), by=Termwise("convexity", *chord))
        .eq(coin_moment(p, t), by=Linearity())
    )
    (
        proof.chain(E(S, samples, exp(t * n * average)), "The draws are independent, so")
        .eq(E(S, samples, product(1, n, Lambda(i, exp(t * X(S[i]))))), by="exponential of a sum")
        .eq(product(1, n, Lambda(i, E(Z, D, exp(t * X(Z))))), by=Independence())
        .le(product(1, n, Lambda(i, coin_moment(p, t))), by=Termwise("one draw", one.theorem))
        .eq(exp(n * log(coin_moment(p, t))))
    )
    return proof.qed()

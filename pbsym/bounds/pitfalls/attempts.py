"""The step at which each faulty proof breaks. With `mended`, the missing hypothesis is restored and the step holds."""

from pbsym.kernel import Theorem
from pbsym.proof import Independence, Jensen, Monotonicity, Proof, Tonelli
from pbsym.terms import REAL, Dist, Fn, Lambda, Term, Var, between, for_all, ops
from pbsym.terms.vocabulary import bounded, convex, integral_over
from pbsym.theory.concentration.hoeffding import Hoeffding
from pbsym.theory.setting import (
    PARAMETERS,
    D,
    E,
    P,
    Q,
    S,
    Z,
    admissible,
    empirical_risk,
    i,
    lam,
    learning_problem,
    loss,
    n,
    risk,
    samples,
    w,
    z,
)

tuned_lam = Var("lam", Fn(S.type, REAL))(S)
trained_prior = Var("P", Fn(S.type, P.type))(S)
h = Var("h", Fn(PARAMETERS, REAL))
on_support = integral_over(P, Lambda(w, ops.density(Q, P, w) > 0), Lambda(w, ops.exp(h(w))))
everywhere = E(w, P, ops.exp(h(w)))
weight, weights, network_risk = Var("w"), Var("Q", Dist(REAL)), Var("R", Fn(REAL, REAL))
one_moment = E(Z, D, ops.exp(lam * (risk(w) - loss(w, Z))))


def product_of_moments(scale: Term) -> Term:
    return E(S, samples, ops.product(1, n, Lambda(i, ops.exp(scale * (risk(w) - loss(w, S[i]))))))


def averaged_moment(prior: Term) -> Term:
    return E(S, samples, E(w, prior, ops.exp(lam * n * (risk(w) - empirical_risk(S, w)))))


def factorise_with_tuned_lam(mended: bool = False) -> Theorem:
    proof = Proof("lambda-after-data")
    learning_problem(proof)
    if not mended:
        proof.assume(ops.measurable(Lambda(S, tuned_lam)))
        proof.assume(for_all(S, between(0, tuned_lam, n)))
    return proof.chain(product_of_moments(lam if mended else tuned_lam)).eq(by=Independence()).theorem


def exchange_with_trained_prior(mended: bool = False) -> Theorem:
    proof = Proof("prior-after-data")
    learning_problem(proof)
    return proof.chain(averaged_moment(P if mended else trained_prior)).eq(by=Tonelli()).theorem


def extend_to_whole_space(mended: bool = False) -> Theorem:
    proof = Proof("full-support")
    for hypothesis in (*admissible, ops.measurable(h), bounded(h)):
        proof.assume(hypothesis)
    if mended:
        proof.assume(ops.almost_everywhere(P, Lambda(w, ops.density(Q, P, w) > 0)))
    return proof.chain(on_support).eq(everywhere, by=Monotonicity()).theorem


def move_mean_inside(mended: bool = False) -> Theorem:
    proof = Proof("mean-weights")
    proof.assume(ops.finite(E(weight, weights, weight)))
    proof.assume(ops.measurable(network_risk))
    if mended:
        proof.assume(convex(Lambda(weight, ops.TRUE), network_risk))
    chain = proof.chain(network_risk(E(weight, weights, weight)))
    return chain.le(E(weight, weights, network_risk(weight)), by=Jensen()).theorem


def apply_hoeffding_without_range(mended: bool = False) -> Theorem:
    proof = Proof("unbounded-loss")
    learning_problem(proof, (0, 1) if mended else None)
    proof.assume(for_all(w, z, loss(w, z) >= 0))
    proof.assume(ops.finite(risk(w)))
    return proof.chain(one_moment).le(ops.exp(lam**2 / 8), by=Hoeffding()).theorem

"""A risk certificate as it is computed in practice: a prior from a grid, the kl bound and a Monte-Carlo estimate."""

from pbsym import kernel
from pbsym.proof import Apply, Derivation, Proof, UnionBound, Using, happened, result
from pbsym.tactics.conv import binder
from pbsym.tactics.polynomials import ONE
from pbsym.terms import INT, REAL, Fn, Lambda, Pair, Seq, Var, between, for_all, if_then, ops
from pbsym.terms.operators import first, joint, log, measurable, second, sqrt
from pbsym.terms.vocabulary import KL, with_probability
from pbsym.theory import sources
from pbsym.theory.information.kl_inverse import below_inverse, introduce_inverse, kl_inverse_monotone, klinv
from pbsym.theory.measure.kernels import likely_first, likely_second
from pbsym.theory.measure.unions import countable_union_bound
from pbsym.theory.pac_bayes.monte_carlo import W, draws_delta, estimate, introduce_draws, m, monte_carlo
from pbsym.theory.pac_bayes.seeger import seeger
from pbsym.theory.setting import PROBLEM, P, Q, R, S, admissible, delta, learning_problem, n, r, samples

j, N, both = Var("j", INT), Var("N", INT), Var("S,W", Pair(S.type, W.type))
priors, weights, K = Var("P", Seq(P.type)), Var("p", Seq(REAL)), Var("Q", Fn(S.type, Q.type))
_DRAWS = Lambda(S, ops.iid(K(S), m))
_LAW, _CHOSEN = joint(samples, _DRAWS), {S: first(both), W: second(both), Q: K(first(both)), P: priors[j]}
_BUDGET = (KL(Q, P) + log(2 * sqrt(n) / (weights[j] * delta))) / n
_SLACK = log(2 / draws_delta) / m
_UPPER = klinv(estimate, _SLACK)
_BOUND = R <= klinv(_UPPER, _BUDGET)
_WEIGHTS = (
    for_all(j, if_then(j >= 1, (weights[j] > 0) & (weights[j] <= 1))),
    for_all(N, if_then(N >= 0, ops.summation(1, N, Lambda(j, weights[j])) <= 1)),
)
_MORE = m >= 1, (draws_delta > 0) & (draws_delta < 1), *_WEIGHTS, measurable(K)
_EVENT = for_all(j, if_then(j >= 1, if_then(*admissible, _BOUND).subs(_CHOSEN)))


@result(with_probability(_LAW, 1 - (delta + draws_delta), Lambda(both, _EVENT)), *PROBLEM, *_MORE, tag=None)
def certificate() -> Derivation:
    """a prior from a countable grid, the kl bound and the Monte-Carlo estimate, in one event"""
    proof = Proof("certificate", "Risk certificate", "Theorem", source=sources.DZIUGAITE_ROY)
    learning_problem(proof)
    introduce_draws(proof)
    introduce_inverse(proof)
    proof.introduce(
        "Priors ", priors[1], ", ", priors[2], ", … and their weights ", weights[j],
        " are fixed beforehand. Training gives the posterior ", K(S), ", from which the draws ", W, " are taken.",
    )  # fmt: skip
    for claim in _MORE:
        proof.assume(claim)
    with proof.fix(j, assuming=[j >= 1]):
        each = proof.have(
            None,
            "For each ",
            j,
            " the PAC-Bayes-kl bound says that",
            by=Apply(seeger(), P=priors[j], delta=weights[j] * delta),
        )
    with proof.fix(N, assuming=[N >= 0]):
        spent = ops.summation(1, N, Lambda(j, weights[j] * delta))
        same = spent.eq(delta * ops.summation(1, N, Lambda(j, weights[j])))
        proof.have(spent <= delta, by=Using("hypothesis", same, Apply(kernel.assume(_WEIGHTS[1]), N=N)), routine=True)
    events = Lambda(j, binder(each.conclusion))
    union = Apply(countable_union_bound(), P=samples, A=events, d=Lambda(j, weights[j] * delta), delta=delta)
    every = proof.have(None, by=union, routine=True)
    proof.say(
        "By the countable union bound",
        countable_union_bound(),
        ", all of these hold together with probability at least ",
        ONE - delta,
        ".",
    )
    with proof.fix(S):
        close = proof.have(
            None,
            "For every sample, the Monte-Carlo correction says that",
            by=Apply(monte_carlo(), Q=K(S), delta=draws_delta),
        )
    values = {"P": samples, "K": _DRAWS}
    one = proof.have(None, by=Apply(likely_first(), a=1 - delta, A=binder(every.conclusion), **values), routine=True)
    other = proof.have(
        None,
        by=Apply(likely_second(), x=1 - draws_delta, B=Lambda(S, binder(close.conclusion)), **values),
        routine=True,
    )
    joined = proof.have(None, by=UnionBound(one, other, delta=delta + draws_delta), routine=True)
    likely = proof.have(
        with_probability(*joined.conclusion.args[:2], Lambda(both, binder(joined.conclusion)(both))),
        by=joined,
        routine=True,
    )
    proof.say(
        "This event is measurable, so by Fubini's theorem it is as likely under the joint law. By the "
        "union bound, both hold with probability at least ", ONE - (delta + draws_delta), ".",
    )  # fmt: skip
    with (
        proof.in_event(likely),
        proof.fix(j, assuming=[j >= 1]),
        proof.fix(assuming=[claim.subs(_CHOSEN) for claim in admissible]),
    ):
        seen, mean, true, upper, budget = (term.subs(_CHOSEN) for term in (estimate, r, R, _UPPER, _BUDGET))
        bounds = kernel.conjuncts(happened(likely))[0]
        proof.have(None, by=Apply(bounds, k=j, Q=_CHOSEN[Q]), routine=True)
        proof.have(
            between(mean, upper, 1),
            "Then, by the definition of the inverse,",
            by=Apply(below_inverse(), q=seen, p=mean, B=_SLACK),
        )
        outer = Apply(kl_inverse_monotone(), q=mean, p=true, u=upper, B=budget)
        proof.have(_BOUND.subs(_CHOSEN), "and kl may be inverted at this upper estimate:", by=outer)
    return proof.qed()

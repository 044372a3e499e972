"""The kl tail bound for the mean of a sample in [0, 1], on one side and on both. It pays no ξ(n)."""

from pbsym.kernel import Theorem
from pbsym.proof import Apply, Derivation, Linearity, Proof, UnionBound, Using, aside, happened, result
from pbsym.tactics.index import as_implication
from pbsym.tactics.laws.elementary import exp_log_order
from pbsym.tactics.polynomials import ONE
from pbsym.terms import Lambda, Var, between, if_then
from pbsym.terms.operators import exp, finite, log
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.terms.vocabulary import probability, with_probability
from pbsym.theory.concentration.chernoff import chernoff_lower
from pbsym.theory.concentration.moments import bernoulli_moment
from pbsym.theory.concentration.sample_mean import X, average, sample_mean, unit_variable
from pbsym.theory.information.binary_kl import coin_moment, kl_mirrored, p, q, t
from pbsym.theory.information.kl_attained import kl_attained
from pbsym.theory.measure.quantiles import p_value
from pbsym.theory.setting import D, E, S, Z, confidence, delta, n, samples, with_confidence, z


def _start(name: str, title: str) -> Proof:
    proof = Proof(name, title, "Theorem")
    sample_mean(proof, p)
    proof.assume(delta > 0)
    proof.have(between(0, p, 1), routine=True)
    return proof


def _likely_values(proof: Proof) -> Theorem:
    """A value whose lower tail is heavier than δ lies close to the mean."""
    chance, budget = probability(samples, Lambda(S, average <= q)), log(1 / delta) / n
    with aside(proof), proof.fix(q, assuming=[between(0, q, p), chance > delta]) as block:
        proof.say("Let ", between(0, q, p), ", and suppose that ", chance > delta, ".")
        with proof.fix(t, assuming=[t <= 0]):
            coins, moment = n * log(coin_moment(p, t)), E(S, samples, exp(t * n * average))
            method = Apply(chernoff_lower(), P=samples, X=Lambda(S, average), x=q, t=t * n)
            tail = (
                proof.chain(chance, "For every ", t <= 0, ",")
                .le(moment / exp(t * n * q), by=Using("Chernoff's method", method))
                .le(
                    exp(coins) / exp(t * n * q),
                    by=Using("coin tosses are the worst case", Apply(bernoulli_moment()), exp(t * n * q) > 0),
                )
                .eq(exp(coins - t * n * q))
            )
            logarithms = (
                as_implication(exp_log_order(), a=coins - t * n * q, b=delta),
                log(1 / delta).eq(-log(delta)),
                finite(coins),
                finite(log(delta)),
            )
            proof.have(
                t * q - log(coin_moment(p, t)) <= budget,
                "Taking logarithms,",
                by=Using("algebra", tail.theorem, *logarithms),
            )
        proof.have(kl(q, p) <= budget, "The supremum over ", t, " gives", by=Apply(kl_attained(), B=budget))
    return block.theorem


@result(
    with_confidence(if_then(average <= p, kl(average, p) <= log(1 / delta) / n)), n >= 1, *unit_variable(p), delta > 0
)
def kl_tail() -> Derivation:
    """the kl confidence bound for a mean in [0, 1]"""
    proof = _start("kl-tail", "kl tail bound")
    close = _likely_values(proof)
    other = Var("T", S.type)
    central = Lambda(S, probability(samples, Lambda(other, average.subs(S, other) <= average)) > delta)
    likely = proof.have(
        with_probability(samples, 1 - delta, central), by=Apply(p_value(), f=Lambda(S, average)), routine=True
    )
    proof.say("A variable falls in its own lower tail of mass ", delta, " with probability at most ", delta, ".")
    with proof.in_event(likely), proof.fix(assuming=[average <= p]):
        proof.have(
            None,
            "Outside that event, if the sample mean is at most ", p, ", it is such a ", q, ", and",
            by=Apply(close, q=average),
        )  # fmt: skip
    return proof.qed()


@result(with_confidence(kl(average, p) <= log(2 / delta) / n), n >= 1, *unit_variable(p), delta > 0)
def kl_two_tails() -> Derivation:
    """the same on both sides"""
    proof = _start("kl-two-tails", "Two-sided kl tail bound")
    below = proof.have(None, "The kl tail bound says that", by=Apply(kl_tail(), delta=delta / 2))
    proof.have(E(Z, D, 1 - X(Z)).eq(1 - p), by=Linearity(), routine=True)
    above = proof.have(None, by=Apply(kl_tail(), X=Lambda(z, 1 - X(z)), p=1 - p, delta=delta / 2), routine=True)
    proof.say(
        "For ", ONE - X(z), " in place of ", X(z), " it says the same of the other side, as ",
        kl(1 - q, 1 - p).eq(kl(q, p)), ".",
    )  # fmt: skip
    likely = proof.have(None, by=UnionBound(below, above, delta=delta), routine=True)
    with proof.in_event(likely):
        mirrored = happened(above).conclusion.args[0].args[0]
        flipped = proof.have(mirrored.eq(1 - average), routine=True)
        same = (
            kl(mirrored, 1 - p).eq(kl(1 - average, 1 - p)),
            Apply(kl_mirrored(), q=average),
            log(1 / (delta / 2)).eq(log(2 / delta)),
        )
        both = Using("union bound", happened(likely), flipped, *same, finite(average))
        proof.have(
            kl(average, p) <= log(2 / delta) / n,
            "By the union bound both hold with probability ", confidence, ", and then",
            by=both,
        )  # fmt: skip
    return proof.qed()

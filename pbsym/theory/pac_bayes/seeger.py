"""The kl bound of Langford, Seeger and Maurer: with the exact constant ξ(n), and with its estimate 2√n."""

from collections.abc import Iterator
from contextlib import contextmanager

from pbsym.kernel import Theorem, unfold
from pbsym.proof import Apply, Derivation, Proof, Rewrite, Using, aside, happened, result
from pbsym.tactics.index import as_implication
from pbsym.tactics.laws.exp_log import log_order, log_range
from pbsym.terms import Lambda, all_of, between, for_all, if_then
from pbsym.terms.operators import exp, finite, log, sqrt
from pbsym.terms.vocabulary import KL
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.concentration.moments import kl_moment
from pbsym.theory.concentration.xi import introduce_xi, xi, xi_range
from pbsym.theory.information.binary_kl import kl_nonnegative
from pbsym.theory.information.kl_convexity import KL_FUNCTION, show_kl_convex
from pbsym.theory.pac_bayes.comparator import uniform_comparator
from pbsym.theory.setting import (
    PROBLEM,
    E,
    P,
    Q,
    R,
    S,
    admissible,
    delta,
    empirical_risk,
    learning_problem,
    loss,
    n,
    pac_bayes_bound,
    r,
    risk,
    samples,
    w,
    z,
)

XI_ESTIMATE = for_all(n, if_then(n >= 1, xi(n) <= 2 * sqrt(n)))
XI_SOURCE = "Maurer, A Note on the PAC Bayesian Theorem, 2004, for n ≥ 8; smaller n by evaluation"
complexity = KL(Q, P) + log(2 * sqrt(n) / delta)
budget, half_budget = complexity / n, complexity / (2 * n)


@result(pac_bayes_bound(kl(r, R) <= (KL(Q, P) + log(xi(n) / delta)) / n), *PROBLEM)
def kl_bound() -> Derivation:
    """the PAC-Bayes-kl bound with the exact constant ξ(n), which cites nothing"""
    proof = Proof("kl-bound", "PAC-Bayes-kl bound with the exact constant", "Theorem")
    learning_problem(proof)
    introduce_xi(proof)
    proof.have(None, by=Apply(xi_range()), routine=True)
    with proof.fix(w):
        proof.know(unfold(risk(w)))
        proof.have(
            E(S, samples, exp(n * kl(empirical_risk(S, w), risk(w)))) <= xi(n),
            "The losses of a parameter ", w, " are independent and have the mean ", risk(w), ", so",
            by=Rewrite("moment of kl", Apply(kl_moment(), X=Lambda(z, loss(w, z)), p=risk(w))),
        )  # fmt: skip
    show_kl_convex(proof)
    general = Apply(uniform_comparator(), Delta=KL_FUNCTION, M=xi(n))
    proof.have(None, "As kl is jointly convex, the general theorem shows that", by=general)
    return proof.qed()


@result(pac_bayes_bound(kl(r, R) <= budget), *PROBLEM)
def seeger() -> Derivation:
    """the PAC-Bayes-kl bound of Langford, Seeger and Maurer, with 2√n"""
    proof = Proof("seeger", "PAC-Bayes-kl bound", "Theorem")
    learning_problem(proof)
    introduce_xi(proof)
    with aside(proof):
        estimate = proof.cite(XI_ESTIMATE, XI_SOURCE)
    likely = proof.have(None, "The bound with the exact constant says that", by=Apply(kl_bound()))
    with proof.in_event(likely), proof.fix(Q, assuming=admissible):
        rising = as_implication(log_order(), a=xi(n) / delta, b=2 * sqrt(n) / delta)
        ranges = [as_implication(log_range(), a=top / delta) for top in (xi(n), 2 * sqrt(n))]
        larger = Using(
            "the cited estimate", Apply(estimate, n=n), Apply(xi_range()), rising, Apply("square_root", x=n), *ranges
        )
        (
            proof.chain(kl(r, R), "In this event every posterior has")
            .le((KL(Q, P) + log(xi(n) / delta)) / n, by=Apply(happened(likely), "the event", Q=Q))
            .le(budget, by=larger)
        )
    return proof.qed()


@contextmanager
def in_kl_event(proof: Proof) -> Iterator[Theorem]:
    """Argue about a sample for which the kl bound holds, and any posterior. Yields what is then known of the risks."""
    learning_problem(proof)
    likely = proof.have(None, "The PAC-Bayes-kl bound says that", by=Apply(seeger()))
    with proof.in_event(likely), proof.fix(Q, assuming=admissible):
        proof.say("Fix a sample in this event, and a posterior ", Q, ".")
        ranges = between(0, r, 1), between(0, R, 1), finite(complexity)
        event = proof.have(None, by=Apply(happened(likely), Q=Q), routine=True)
        real = Apply("square_root", x=n), as_implication(log_range(), a=2 * sqrt(n) / delta)
        within = proof.have(all_of(*ranges), by=Using("the loss is bounded", *ranges[:2], *real), routine=True)
        known = Using("kl is nonnegative", event, within, Apply(kl_nonnegative(), q=r, p=R))
        yield proof.have(all_of(event.conclusion, *ranges, finite(budget), budget >= 0), by=known, routine=True)

"""The kl bound of Langford, Seeger and Maurer, with the exact constant ξ(n) and with 2√n, and its relaxations.

McAllester's is by Pinsker's inequality; the PAC-Bayes-λ, quadratic and Tolstikhin–Seldin bounds by its refinement.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from pbsym.kernel import Theorem, unfold
from pbsym.proof import Apply, Derivation, Proof, Rewrite, Using, aside, happened, result
from pbsym.tactics.index import as_implication
from pbsym.tactics.laws.elementary import log_order, log_range
from pbsym.terms import Lambda, all_of, between, for_all, if_then
from pbsym.terms.operators import exp, finite, log, sqrt
from pbsym.terms.vocabulary import KL
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory import sources
from pbsym.theory.concentration.moments import kl_moment
from pbsym.theory.concentration.stirling import xi_estimate
from pbsym.theory.concentration.xi import introduce_xi, xi, xi_range
from pbsym.theory.information.binary_kl import kl_nonnegative, p, q
from pbsym.theory.information.kl_convexity import KL_FUNCTION, kl_convexity, show_kl_convex
from pbsym.theory.information.pinsker import B, kl_relaxation, pinsker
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
    lam,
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

complexity = KL(Q, P) + log(2 * sqrt(n) / delta)
budget, half_budget = complexity / n, complexity / (2 * n)


@result(pac_bayes_bound(kl(r, R) <= (KL(Q, P) + log(xi(n) / delta)) / n), *PROBLEM)
def kl_bound() -> Derivation:
    """the PAC-Bayes-kl bound with the exact constant ξ(n)"""
    proof = Proof("kl-bound", "PAC-Bayes-kl bound with the exact constant", "Theorem", source=sources.MAURER)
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
    proof.have(None, "As kl is jointly convex", kl_convexity(), ", the general theorem shows that", by=general)
    return proof.qed()


@result(pac_bayes_bound(kl(r, R) <= budget), *PROBLEM)
def seeger() -> Derivation:
    """the PAC-Bayes-kl bound of Langford, Seeger and Maurer, with 2√n"""
    proof = Proof("seeger", "PAC-Bayes-kl bound", "Theorem", source=sources.SEEGER)
    learning_problem(proof)
    introduce_xi(proof)
    likely = proof.have(None, "The bound with the exact constant says that", by=Apply(kl_bound()))
    with proof.in_event(likely), proof.fix(Q, assuming=admissible):
        rising = as_implication(log_order(), a=xi(n) / delta, b=2 * sqrt(n) / delta)
        ranges = [as_implication(log_range(), a=top / delta) for top in (xi(n), 2 * sqrt(n))]
        larger = Using(
            "the estimate of ξ", Apply(xi_estimate()), Apply(xi_range()), rising, Apply("square_root", x=n), *ranges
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


_THIEMANN = R <= r / (1 - lam / 2) + complexity / (n * lam * (1 - lam / 2))
_QUADRATIC = R <= (sqrt(r + half_budget) + sqrt(half_budget)) ** 2
_RELAXED = R <= r + sqrt(2 * r * complexity / n) + 2 * complexity / n


@result(pac_bayes_bound(R <= r + sqrt(half_budget)), *PROBLEM)
def mcallester() -> Derivation:
    """McAllester's square-root bound"""
    proof = Proof("mcallester", "McAllester's bound", "Theorem", source=sources.MCALLESTER)
    with in_kl_event(proof) as known:
        squared = (
            proof.chain(2 * (R - r) ** 2, "Then")
            .le(kl(r, R), by=Using("Pinsker's inequality", Apply(pinsker(), q=r, p=R)))
            .le(budget, by=Using("the event", known))
        )
        root = Apply("square_root", x=half_budget)
        proof.have(R <= r + sqrt(half_budget), "Taking roots,", by=Using("algebra", squared.theorem, root, known))
    return proof.qed()


@result(pac_bayes_bound(for_all(lam, if_then((lam > 0) & (lam < 2), _THIEMANN))), *PROBLEM)
def thiemann() -> Derivation:
    """the PAC-Bayes-λ bound, for every λ in (0, 2) at once"""
    proof = Proof("thiemann", "PAC-Bayes-λ bound", "Theorem", source=sources.THIEMANN)
    premise, allowed = p <= q + sqrt(2 * p * B), (lam > 0) & (lam < 2)
    with aside(proof), proof.fix(p, q, B, lam, assuming=[all_of(p >= 0, B >= 0), allowed, premise]) as solving:
        proof.say("Let ", p, " and ", B, " be nonnegative, with ", premise, ", and let ", allowed, ".")
        means = Using("arithmetic and geometric means", Apply("square_root", x=2 * p * B))
        linear = proof.chain(sqrt(2 * p * B), "Then").le(lam * p / 2 + B / lam, by=means)
        solved = p <= q / (1 - lam / 2) + B / (lam * (1 - lam / 2))
        proof.have(solved, "and solving for ", p, " gives", by=Using("algebra", linear.theorem))
    with in_kl_event(proof):
        proof.have(None, "By the refined Pinsker inequality,", by=Apply(kl_relaxation(), q=r, p=R, B=budget))
        with proof.fix(lam, assuming=[allowed]):
            solution = Apply(solving.theorem, q=r, p=R, B=budget, lam=lam)
            proof.have(_THIEMANN, "The event does not mention ", lam, ", so for all such ", lam, " at once,",
                       by=Rewrite("as shown above", solution))  # fmt: skip
    return proof.qed()


@result(pac_bayes_bound(_QUADRATIC), *PROBLEM)
def quadratic() -> Derivation:
    """the quadratic bound, which is thiemann at its best λ"""
    proof = Proof("quadratic", "Quadratic PAC-Bayes bound", "Theorem")
    solved = p <= (sqrt(q + B / 2) + sqrt(B / 2)) ** 2
    premise = p <= q + sqrt(2 * p * B)
    with aside(proof), proof.fix(p, q, B, assuming=[all_of(p >= 0, q >= 0, B >= 0), premise]) as solving:
        proof.say("Let ", p, ", ", q, " and ", B, " be nonnegative, with ", premise, ".")
        roots = [Apply("square_root", x=x) for x in (p, B / 2, 2 * p * B, q + B / 2)]
        product = proof.have(sqrt(2 * p * B).eq(2 * sqrt(p) * sqrt(B / 2)), by=Using("roots", *roots[:3]), routine=True)
        square = proof.have(
            (sqrt(p) - sqrt(B / 2)) ** 2 <= q + B / 2,
            "Completing the square in ", sqrt(p), " gives",
            by=Using("algebra", product, *roots[:2]),
        )  # fmt: skip
        linear = proof.have(sqrt(p) <= sqrt(q + B / 2) + sqrt(B / 2), by=Using("roots", square, roots[3]), routine=True)
        proof.have(solved, "and so", by=Using("algebra", linear, *roots[:2], roots[3]))
    with in_kl_event(proof):
        relaxed = Apply(kl_relaxation(), q=r, p=R, B=budget)
        proof.have(None, "By the refined Pinsker inequality,", by=relaxed)
        solution = Rewrite("as shown above", Apply(solving.theorem, q=r, p=R, B=budget))
        proof.have(_QUADRATIC, "Solving this as above,", by=solution)
    return proof.qed()


@result(pac_bayes_bound(_RELAXED), *PROBLEM)
def tolstikhin_seldin() -> Derivation:
    """the kl bound relaxed to r + √(2rB) + 2B"""
    proof = Proof("tolstikhin-seldin", "Relaxed PAC-Bayes-kl bound", "Theorem", source=sources.TOLSTIKHIN_SELDIN)
    premise = p <= q + sqrt(2 * p * B)
    with aside(proof), proof.fix(p, q, B, assuming=[all_of(p >= 0, q >= 0, B >= 0), premise]) as solving:
        proof.say("Let ", p, ", ", q, " and ", B, " be nonnegative, with ", premise, ".")
        roots = [Apply("square_root", x=2 * x * B) for x in (p, q)]
        solved = p <= q + sqrt(2 * q * B) + 2 * B
        proof.have(solved, "Solving this quadratic inequality, and splitting its root,", by=Using("algebra", *roots))
    with in_kl_event(proof):
        proof.have(None, "By the refined Pinsker inequality,", by=Apply(kl_relaxation(), q=r, p=R, B=budget))
        solution = Rewrite("as shown above", Apply(solving.theorem, q=r, p=R, B=budget))
        proof.have(_RELAXED, "and so", by=solution)
    return proof.qed()

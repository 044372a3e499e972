"""Relaxations of the kl bound: McAllester's, the PAC-Bayes-λ and quadratic bounds, and that of Tolstikhin and Seldin.

The first is by Pinsker's inequality, the others by its refinement. The event does not mention λ, which may be tuned.
"""

from pbsym.proof import Apply, Derivation, Proof, Rewrite, Using, aside, result
from pbsym.terms import all_of, for_all, if_then
from pbsym.terms.operators import sqrt
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.information.binary_kl import p, q
from pbsym.theory.information.pinsker import B, kl_relaxation, pinsker
from pbsym.theory.pac_bayes.seeger import budget, complexity, half_budget, in_kl_event
from pbsym.theory.setting import PROBLEM, R, lam, n, pac_bayes_bound, r

_THIEMANN = R <= r / (1 - lam / 2) + complexity / (n * lam * (1 - lam / 2))
_QUADRATIC = R <= (sqrt(r + half_budget) + sqrt(half_budget)) ** 2
_RELAXED = R <= r + sqrt(2 * r * complexity / n) + 2 * complexity / n


@result(pac_bayes_bound(R <= r + sqrt(half_budget)), *PROBLEM)
def mcallester() -> Derivation:
    """McAllester's square-root bound"""
    proof = Proof("mcallester", "McAllester's bound", "Theorem")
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
    proof = Proof("thiemann", "PAC-Bayes-λ bound", "Theorem")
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
    proof = Proof("tolstikhin-seldin", "Relaxed PAC-Bayes-kl bound", "Theorem")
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

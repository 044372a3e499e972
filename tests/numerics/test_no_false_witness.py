"""No axiom, and no theorem of a random walk over the kernel's rules, may have a witness."""

from pbsym.kernel import AXIOMS
from pbsym.numerics import search
from tests.soundness.walk import Walk


def refuted(statements):
    results = [(claim, search(claim, list(assumptions), effort=0.03)) for assumptions, claim in statements]
    assert sum(found.tested > 0 for _, found in results) > len(results) / 2
    return [(claim, found.witness) for claim, found in results if found.witness]


def test_axioms():
    assert refuted((axiom.conditions.values(), axiom.conclusion) for axiom in AXIOMS.values()) == []


def test_random_theorems():
    walk = Walk(seed=5)
    assert refuted((theorem.hypotheses, theorem.conclusion) for _, theorem in walk.steps(200)) == []

"""No axiom, and no theorem of a random walk over the kernel's rules, may have a witness."""

import pytest

from pbsym.kernel import AXIOMS
from pbsym.numerics import decide, search
from pbsym.terms import NAT, Lambda, Var, between, ops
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


LINE = ops.lebesgue()
CAUCHY = ops.with_density(LINE, lambda u: 1 / (ops.PI * (1 + u**2)))
NORMAL = ops.with_density(LINE, lambda u: ops.exp(-(u**2)) / ops.sqrt(ops.PI))


@pytest.mark.parametrize("weight", [lambda u: -1, lambda u: ops.INFINITY])
def test_nothing_is_known_of_a_measure_with_no_proper_density(weight):
    assert decide(ops.integral(ops.with_density(LINE, weight), lambda u: 0).eq(0)) is not False


def test_nothing_is_known_of_a_law_under_a_measure_of_mass_two():
    law = ops.law(ops.with_density(LINE, lambda u: ops.ite(between(0, u, 2), 1, 0)), lambda u: u)
    assert decide(ops.integral(law, lambda u: 1).eq(1)) is None


def test_an_iterated_integral_counts_only_where_fubini_applies():
    def is_integrable(first):
        mean = ops.integral(ops.product_measure(first, NORMAL), lambda p: ops.first(p) * ops.second(p))
        return decide(ops.finite(mean))

    assert (is_integrable(NORMAL), is_integrable(CAUCHY)) == (True, None)


def test_functions_are_compared_beyond_their_domains_as_in_the_kernel():
    n = Var("n", NAT)
    assert decide(Lambda(n, abs(n)).ne(Lambda(n, n))) is not False

"""What a proof may take for granted, and what it must list."""

import pytest

from pbsym.claims import prove
from pbsym.terms import REAL, Dist, Fn, Lambda, Space, Var, as_term, for_all, ops
from pbsym.terms.operators import INFINITY, exp, log, sqrt

a, n, x, y, z = map(Var, "anxyz")
OUTCOMES = Space("Omega")
P, w = Var("P", Dist(OUTCOMES)), Var("w", OUTCOMES)
X = Var("X", Fn(OUTCOMES, REAL))(w)


def E(body):
    return ops.integral(P, Lambda(w, body))


def hypotheses(claim, facts=()):
    return {hypothesis.key for hypothesis in prove(claim, facts).theorem.hypotheses}


def test_definedness_is_listed_even_where_both_sides_would_be_undefined():
    assert hypotheses((x / y + x / y).eq(2 * x / y)) == {y.ne(0).key}
    assert hypotheses(log(x).eq(log(x))) == {(x > 0).key}


def test_what_the_facts_give_is_not_granted():
    assert hypotheses((x / x).eq(1), [x > 1]) == {(x > 1).key}


def test_needless_facts_are_left_out():
    assert hypotheses(x**2 <= x, [x >= 0, x <= 1, x <= 5, y > x, z > 0]) == {(x >= 0).key, (x <= 1).key}


def test_a_finite_expectation_is_granted():
    assert ops.finite(E(X)).key in hypotheses((E(X) + 1).eq(E(X + 1)))


@pytest.mark.parametrize(
    ("claim", "facts"),
    [
        (log(x).eq(log(-x)), []),
        ((as_term(1) / 0).eq(as_term(2) / 0), []),
        ((x / (y - y)).eq(1), []),
        (log(x) >= 5, [x < 0]),
        (E(log(X - exp(X))) <= E(X) - 5, []),
        (E(log(X)) >= 5, [for_all(w, X < 0)]),
        (sqrt(x - exp(x)).eq(7), []),
        ((INFINITY - INFINITY).eq(0 * INFINITY), []),
        (exp(-INFINITY).ne(0), []),
        (E(X) < INFINITY, []),
        (abs(a**n).eq(a**n), []),
        (x.eq(1), [x > 2, x < 1]),
    ],
    ids=str,
)
def test_nothing_is_proved_by_an_impossible_or_a_restricting_assumption(claim, facts):
    assert prove(claim, facts) is None


def test_a_contradiction_is_found_on_request():
    assert prove(ops.FALSE, [x > 2, exp(x) < 1]).theorem.conclusion is ops.FALSE
    assert prove(ops.FALSE, [x > 2]) is None


def test_integrals_are_compared_whole_where_their_parts_need_not_be_finite():
    whole, halved = E(X**2 / 2 - a * X**3 / 2), E(X**2 - a * X**3)
    assert hypotheses(whole.eq(halved / 2)) <= {
        ops.finite(whole).key,
        ops.finite(halved).key,
        ops.measurable(X.args[0]).key,
    }
    assert prove(whole.eq(halved / 3)) is None


def test_a_mean_that_the_facts_make_finite_is_not_granted():
    assert ops.finite(E(X)).key not in hypotheses((E(X) + 1).eq(E(X + 1)), [for_all(w, abs(X) <= 1)])


def test_a_mean_that_the_facts_make_infinite_is_not_granted():
    assert prove(E(X) + 1 > E(X), [E(X).eq(INFINITY)]) is None


def test_too_little_fuel_finds_no_proof():
    claim = log(x * exp(x)).eq(log(x) + x)
    assert prove(claim, [x > 0]) is not None
    assert prove(claim, [x > 0], fuel=5) is None


def test_an_integrand_that_cancels_but_may_be_undefined_stops_nothing():
    assert prove(E(log(X) + -log(X)) < INFINITY) is None


def test_a_search_that_goes_too_deep_finds_no_proof():
    tower = x
    for _ in range(200):
        tower = exp(tower) - 1
    assert prove(tower >= x) is None

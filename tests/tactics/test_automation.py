"""The automation proves true claims from no more than it was given, and not their false neighbours."""

import pytest

from pbsym.tactics import Context
from pbsym.tactics.laws import exp_log, expectations, mean_value
from pbsym.terms import INT, NAT, REAL, Dist, Fn, Space, Var, between, ops
from pbsym.terms.operators import derivative, exp, finite, log, measurable, product, sqrt, summation
from pbsym.terms.vocabulary import bounded, concave, convex, variance

W = Space("W")
x, y, t, a, b = map(Var, "xytab")
n, s, P, X = Var("n", NAT), Var("s", Fn(INT, REAL)), Var("P", Dist(W)), Var("X", Fn(W, REAL))
in_range = [measurable(X), ops.almost_everywhere(P, lambda w: between(a, X(w), b))]


def E(function):
    return ops.integral(P, function)


def moment(t):
    return E(lambda w: exp(t * X(w)))


# Each claim needs its last fact.
CLAIMS = [
    ([x > 0], log(x * exp(x)).eq(log(x) + x)),
    ([x > 0], exp(y - log(x)).eq(exp(y) / x)),
    ([x > 0, x < 1], log(1 / x) > 0),
    ([x > 0, x < 1], log((1 - x) / x**2).eq(log(1 - x) - 2 * log(x))),
    ([x > 0], log(x) <= x - 1),
    ([x >= 0, y >= 0], sqrt(x * y) <= (x + y) / 2),
    ([x.ne(0)], (x / x).eq(1)),
    ([n >= 1], (summation(1, n, lambda i: s(i) + x) / n - summation(1, n, s) / n).eq(x)),
    ([y.eq(n * x)], product(1, n, lambda i: exp(x)).eq(exp(y))),
    (in_range, finite(E(X))),
    (in_range[::-1], E(X) <= b),
    (in_range, variance(P, X).eq(E(lambda w: X(w) ** 2) - E(X) ** 2)),
    ([measurable(X)], moment(t) > 0),
    (in_range, derivative(lambda u: log(moment(u)), t).eq(E(lambda w: X(w) * exp(t * X(w))) / moment(t))),
    ([measurable(X), bounded(X)], finite(E(lambda w: exp(X(w))))),
    ([measurable(X), finite(E(lambda w: X(w) ** 2))], finite(E(X))),
    ([x > 0], derivative(lambda u: derivative(lambda v: v * log(v), u), x).eq(1 / x)),
    ([x > 0], derivative(lambda u: u**-2, x).eq(-2 / x**3)),
    ([a >= 0], concave(lambda x: x > a, lambda x: log(x))),
    ([a >= 0], convex(lambda x: ops.TRUE, lambda x: a * exp(x))),
]


@pytest.mark.parametrize(("facts", "claim"), CLAIMS, ids=[str(claim) for _, claim in CLAIMS])
def test_a_claim_is_proved_with_its_facts_and_not_without(facts, claim):
    theorem = Context(facts).prove(claim)
    assert theorem.conclusion is claim
    assert {fact.key for fact in theorem.hypotheses} <= {fact.key for fact in facts}
    assert Context(facts[:-1]).check(claim, deep=True) is None


def test_the_lemmas_of_the_automation_rest_on_the_axioms_alone():
    modules = (exp_log, expectations, mean_value)
    lemmas = [
        value for module in modules for value in vars(module).values() if getattr(value, "__name__", "") == "rule"
    ]
    assert len(lemmas) > 30
    assert [lemma().name for lemma in lemmas if lemma().theorem.hypotheses] == []


def test_equations_that_go_in_a_circle_end():
    assert Context([x.eq(y + 1), y.eq(x - 1)]).check(exp(x).eq(2), deep=True) is None

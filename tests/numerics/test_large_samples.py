from fractions import Fraction
from math import comb

import pytest

from pbsym import numerics
from pbsym.distributions import FAMILIES
from pbsym.numerics.exchangeable import of_counts
from pbsym.terms import INT, NAT, REAL, Dist, Fn, Lambda, Seq, Space, Var, as_term, between, for_all, ops
from pbsym.terms.vocabulary import probability

S, i, n = Var("S", Seq(REAL)), Var("i", INT), Var("n", NAT)
COIN = FAMILIES["Bernoulli"](as_term(Fraction(1, 3)))


def total(size, term=S[i]):
    return ops.summation(1, size, Lambda(i, term))


@pytest.mark.parametrize("size", [1, 4, 60])
def test_the_tail_of_a_sum_is_binomial(size):
    tail = probability(ops.iid(COIN, size), Lambda(S, 2 * total(size) >= size))
    chances = (comb(size, k) * Fraction(2 ** (size - k), 3**size) for k in range(size + 1) if 2 * k >= size)
    assert numerics.decide(tail.eq(as_term(sum(chances)))) is True


@pytest.mark.parametrize("body", [S[1] + total(3), total(2), total(3, i * S[i]), total(3, S[i] * S[4 - i])])
def test_counts_do_not_serve_where_the_order_matters(body):
    assert of_counts(ops.integral(ops.iid(COIN, 3), Lambda(S, body))) is None


def test_counts_give_what_every_order_gives():
    body = total(3, S[i] * total(3, S[i] + 1))
    by_counts, by_orders = (ops.integral(ops.iid(COIN, 3), Lambda(S, f)) for f in (body, body + 0 * S[1]))
    assert of_counts(by_counts) and numerics.decide(by_counts.eq(by_orders)) is True


@pytest.mark.parametrize(("rate", "fails"), [(1 / n, True), (1 / ops.sqrt(n), False)])
def test_a_rate_that_holds_in_small_samples_is_tried_in_large_ones(rate, fails):
    outcome = Var("omega", Space("Omega"))
    chance, family = Var("P", Dist(outcome.type)), Var("X", Fn(INT, outcome.type, REAL))
    member = family(i, outcome)
    error = total(n, member - ops.integral(chance, Lambda(outcome, member))) / n
    assumed = [
        ops.independent_family(chance, n, Lambda(i, Lambda(outcome, member))),
        for_all(i, outcome, between(0, member, 1)),
        n >= 1,
    ]
    found = numerics.search(ops.integral(chance, Lambda(outcome, abs(error))) <= 2 * rate, assumed)
    assert bool(found.witness) == fails

"""The bounds beyond the linear one: what they state, what they assume, what they cite, and their edges."""

import math
import re
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from pbsym import kernel
from pbsym.kernel import AXIOMS
from pbsym.numerics import certify, decide
from pbsym.terms import INT, NAT, REAL, Lambda, Seq, Var, as_term, between, for_all, if_then, ops
from pbsym.terms.operators import exp, finite, log, sqrt
from pbsym.terms.vocabulary import KL, jointly_measurable, with_probability
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.catalogue import RESULTS, derivation
from pbsym.theory.concentration.xi import xi
from pbsym.theory.information.kl_inverse import klinv
from pbsym.theory.pac_bayes.monte_carlo import W, estimate
from pbsym.theory.setting import P, Q, R, S, admissible, delta, lam, loss, n, r, samples, w, z
from tests.soundness.models import examine
from tests.soundness.test_results import edited

K, L = KL(Q, P), log(1 / delta)
C = K + log(2 * sqrt(n) / delta)
a, b, s, p, q, m, M, j = *map(Var, "abspq"), Var("m", NAT), Var("M", NAT), Var("j", INT)
second_delta, grid = Var("delta'"), Var("lam", Seq(REAL))
BASICS = [n >= 1, jointly_measurable(loss), (delta > 0) & (delta < 1)]
UNIT_LOSS = for_all(w, z, between(0, loss(w, z), 1))


def every_posterior(*claim):
    return for_all(Q, if_then(*admissible, *claim))


corrected = klinv(klinv(estimate, log(2 / second_delta) / m), C / n)
STATEMENTS = {
    "kl-bound": (every_posterior(kl(r, R) <= (K + log(xi(n) / delta)) / n), [UNIT_LOSS]),
    "seeger": (every_posterior(kl(r, R) <= C / n), [UNIT_LOSS]),
    "mcallester": (every_posterior(R <= r + sqrt(C / (2 * n))), [UNIT_LOSS]),
    "quadratic": (every_posterior(R <= (sqrt(r + C / (2 * n)) + sqrt(C / (2 * n))) ** 2), [UNIT_LOSS]),
    "tolstikhin-seldin": (every_posterior(R <= r + sqrt(2 * r * C / n) + 2 * C / n), [UNIT_LOSS]),
    "thiemann": (
        every_posterior(
            for_all(lam, if_then((lam > 0) & (lam < 2), R <= r / (1 - lam / 2) + C / (n * lam * (1 - lam / 2))))
        ),
        [UNIT_LOSS],
    ),
    "catoni": (every_posterior(R <= (1 - exp(-lam * r - (K + L) / n)) / (1 - exp(-lam))), [UNIT_LOSS, lam > 0]),
    "bounded-range": (
        every_posterior(R <= r + (K + L) / (lam * n) + lam * (b - a) ** 2 / 8),
        [for_all(w, z, between(a, loss(w, z), b)), lam > 0],
    ),
    "grid": (
        for_all(
            j, if_then(between(1, j, M), every_posterior(R <= r + (K + log(M / delta)) / (grid[j] * n) + grid[j] / 8))
        ),
        [UNIT_LOSS, M >= 1, for_all(j, if_then(between(1, j, M), grid[j] > 0))],
    ),
    "monte-carlo-seeger": (
        every_posterior(with_probability(ops.iid(Q, m), 1 - second_delta, Lambda(W, R <= corrected))),
        [UNIT_LOSS, m >= 1, (second_delta > 0) & (second_delta < 1)],
    ),
}


@pytest.mark.parametrize("name", STATEMENTS)
def test_statement_and_hypotheses(name):
    event, hypotheses = STATEMENTS[name]
    theorem = derivation(name).theorem
    assert theorem.conclusion.key == with_probability(samples, 1 - delta, Lambda(S, event)).key
    assert {claim.key for claim in theorem.hypotheses} == {claim.key for claim in (*BASICS, *hypotheses)}


def test_a_sub_gaussian_loss_needs_no_range():
    theorem = derivation("sub-gaussian").theorem
    event = every_posterior(finite(R), finite(r), R <= r + (K + L) / (lam * n) + lam * s**2 / 2)
    assert theorem.conclusion.key == with_probability(samples, 1 - delta, Lambda(S, event)).key
    assert UNIT_LOSS.key not in {claim.key for claim in theorem.hypotheses}


def test_no_result_rests_on_a_citation():
    assert [name for name in RESULTS if derivation(name).cited] == []


def test_no_result_is_an_axiom_or_has_a_hidden_hypothesis():
    conclusions = {axiom.conclusion.key for axiom in AXIOMS.values()}
    for result in map(derivation, RESULTS):
        assert result.statement.key not in conclusions
        listed = {fact.claim.key for fact in (*result.hypotheses, *result.cited)}
        assert {claim.key for claim in result.theorem.hypotheses} == listed


def test_the_index_of_proofs_has_a_row_for_each_result():
    page = (Path(__file__).parents[2] / "proofs" / "index.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| \[([a-z-]+)\]", page, re.M)) >= set(RESULTS)


def xi_by_logarithms(count, log_factorials):
    heads = np.arange(1, count)
    ways = log_factorials[count] - log_factorials[heads] - log_factorials[count - heads]
    return 2 + np.exp(ways + heads * np.log(heads / count) + (count - heads) * np.log1p(-heads / count)).sum()


def test_the_values_of_xi_up_to_2000():
    """It is an equality at n = 1. From n = 2 on there is a tenth to spare, far more than floats can lose."""
    assert [certify(xi(count)).exact for count in (1, 2, 3, 4)] == [2, *map(Fraction, ("5/2", "26/9", "103/32"))]
    log_factorials = np.array([math.lgamma(count + 1) for count in range(2001)])
    values = {count: xi_by_logarithms(count, log_factorials) for count in range(2, 2001)}
    assert all(math.sqrt(count) <= value <= 1.8 * math.sqrt(count) for count, value in values.items())
    for count in (2, 8, 1000, 2000):
        assert float(certify(xi(count)).value) == pytest.approx(values[count], rel=1e-9)


def instance(name, **values):
    theorem = derivation(name).theorem
    return kernel.instantiate(theorem, {Var(key): as_term(value) for key, value in values.items()})


EDGES = [0, Fraction(1, 3), 1]


@pytest.mark.parametrize("name", ["kl-nonnegative", "pinsker"])
@pytest.mark.parametrize(("share", "chance"), list(product(EDGES, EDGES)))
def test_the_lemmas_on_kl_cover_the_edges(name, share, chance):
    theorem = instance(name, q=share, p=chance)
    assert all(decide(claim) for claim in (*theorem.hypotheses, theorem.conclusion))


def test_kl_is_convex_where_it_is_infinite():
    for q1, p1, q2, p2 in product([0, 1], repeat=4):
        theorem = instance("kl-convexity", q_1=q1, p_1=p1, q_2=q2, p_2=p2, s=Fraction(1, 3))
        assert all(decide(claim) for claim in theorem.hypotheses)
        assert decide(theorem.conclusion)


SLIPS = {
    "pinsker": lambda term: 3 * term.args[1] if term.op is ops.mul else None,
    "refined-pinsker": lambda term: term.args[1] if term.op is ops.mul else None,
    "kl-moment": lambda term: as_term("1.5") if term.op is xi else None,
    "kl-tail": lambda term: term / 20 if term.op is ops.log else None,
    "occam": lambda term: term / 20 if term.op is ops.sqrt else None,
    "gibbs-posterior": lambda term: KL(*reversed(term.args)) if term.op is KL else None,
}


@pytest.mark.parametrize("name", SLIPS)
def test_the_models_would_catch_a_stronger_claim(name):
    theorem = derivation(name).theorem
    slipped = edited(theorem.conclusion, SLIPS[name])
    assert examine(theorem.hypotheses, slipped, models=300, allowance=500_000).counterexample

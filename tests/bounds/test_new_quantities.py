"""The bounds of the second half of the course, inputs for new quantities, and ξ(n) at a large n."""

import json

import mpmath
import pytest
from flint import arb

from pbsym import KL, Apply, Proof, bound, compare, kl_inverse, log, variance
from pbsym.bounds.special_values import xi_integral
from pbsym.edges.floats import FLOAT64
from pbsym.edges.scalarise import scalarise
from pbsym.edges.subjects import subject
from pbsym.errors import InputError
from pbsym.numerics import certify
from pbsym.terms import Lambda, unfolded
from pbsym.theory.concentration.xi import xi
from pbsym.theory.setting import P, Q, R, S, admissible, delta, empirical_risk, lam, learning_problem, n, r, w

USUAL = {"risk": "0.1", "kl": 5, "n": 1000, "delta": "0.05"}


def value(name, **inputs):
    return float(bound(name, **{**USUAL, **inputs}).value)


@pytest.mark.parametrize("count", [1, 2, 7, 60, 101, 400])
def test_the_integral_for_xi_encloses_its_sum(count):
    exact, found = certify(unfolded(xi(count)), digits=40), xi_integral(count, 128)
    assert abs(found - arb(exact.value)) < 1e-14
    assert found.rel_accuracy_bits() > 100


def test_the_exact_constant_at_a_billion():
    xi_value = mpmath.sqrt(mpmath.pi * 1e9 / 2) + 2 / 3
    expected = kl_inverse("0.1", float((5 + mpmath.log(xi_value / 0.05)) / 1e9)).value
    assert value("kl-bound", n=10**9) == pytest.approx(float(expected), abs=1e-13)


def test_the_values_of_the_new_bounds():
    cost = 5 + mpmath.log(20)
    assert value("time-uniform", lam=1) == value("linear", lam=1)
    assert value("pac-bayes-bernstein", lam="0.5", variance="0.02") == pytest.approx(
        0.1 + (mpmath.e - 2) / 100 + cost / 500
    )
    assert value("tandem-kl") == pytest.approx(4 * value("seeger", kl=10))
    draws = {"draws": 500, "draws_delta": "0.01"}
    assert value("certificate", p="0.1", **draws) == pytest.approx(value("seeger", delta="0.005", **draws))


@pytest.mark.parametrize(
    ("name", "inputs", "cause"),
    [
        ("pac-bayes-bernstein", {"lam": 1}, r"variance stands for V\(Q\)"),
        ("pac-bayes-bernstein", {"lam": 1, "variance": -1}, r"V\(Q\) ≥ 0"),
        ("pac-bayes-bernstein", {"lam": 2, "variance": 0}, "λ ≤ 1"),
        ("tandem-kl", {"draws": 9, "draws_delta": "0.1"}, "Monte-Carlo"),
        ("certificate", {"draws": 9, "draws_delta": "0.1", "p": 2}, "≤ 1"),
        ("certificate", {"draws": 9, "draws_delta": "0.96", "p": 1}, "less than 1"),
    ],
)
def test_an_input_outside_the_theorem_is_refused(name, inputs, cause):
    with pytest.raises(InputError, match=cause):
        bound(name, **USUAL, **inputs)


def test_a_users_bound_gets_an_input_for_its_own_quantity():
    proof = Proof("mine")
    learning_problem(proof)
    proof.assume(lam > 0)
    with proof.in_event(proof.have(None, by=Apply("pac-bayes"))), proof.fix(Q, assuming=admissible):
        spread = proof.let("V(<Q>)", [Q], variance(Q, Lambda(w, empirical_risk(S, w))))(Q)
        proof.have(R <= r + (KL(Q, P) + log(1 / delta)) / (lam * n) + lam / 8 + spread)
    assert value(proof.qed(), lam=1, V="0.25") == pytest.approx(value("linear", lam=1) + 0.25)


def test_a_comparison_takes_further_bounds_as_further_events(cli):
    options = [f"--{key}={given}" for key, given in USUAL.items()]
    run = cli("compare", *options, "--lam=0.5", "--also=pac-bayes-bernstein", "--with=variance=0.02", "--format=json")
    divided = bound("pac-bayes-bernstein", **{**USUAL, "delta": "0.05/4"}, lam="0.5", variance="0.02")
    assert json.loads(run.out)["best"] == {"name": "pac-bayes-bernstein", "upper": divided.upper}
    for extra, cause in (({"also": ["tandem-kl"]}, "cannot be compared"), ({"variance": 1}, "has an input")):
        with pytest.raises(InputError, match=cause):
            compare(**USUAL, **extra)


@pytest.mark.parametrize("name", ["tandem-kl", "kl-bound"])
def test_edges_runs_an_inner_inverse_and_xi_in_floats(name):
    audited = subject(name)
    program, point = scalarise(audited.formula), audited.usual
    assert FLOAT64.at(program, point) == pytest.approx(float(certify(audited.formula, point).value), rel=1e-12)

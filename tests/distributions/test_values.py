"""Certified values at the edges, infinite divergences, and the shapes of formulas."""

import json
from decimal import Decimal, localcontext
from pathlib import Path

import pytest

from pbsym.distributions.binary import bernoulli_kl
from pbsym.distributions.divergence import kl
from pbsym.distributions.families import Bernoulli, Exponential, MultivariateNormal, Normal, NormalByVariance
from pbsym.distributions.simplifier import simplifier
from pbsym.errors import InputError
from pbsym.latex.write import text
from pbsym.numerics import Undecided, certify, decide
from pbsym.tactics import Context
from pbsym.terms import Var, between, ops
from pbsym.terms.vocabulary import KL, binary_kl

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_thirty_digits(case):
    found = kl(case["q"], case["p"]).certify(30)
    lower, upper, true = map(Decimal, (found.lower, found.upper, case["value"]))
    with localcontext(prec=100):
        if true.is_infinite() or true == 0:
            assert lower == upper == true
        else:
            assert lower - true.scaleb(-39) <= true <= upper + true.scaleb(-39)
            assert upper - lower <= true.scaleb(-28)


@pytest.mark.parametrize(
    ("q", "p", "value"),
    [
        ("Binomial(10, 1)", "Binomial(10, 0.3)", "12.0397"),
        ("Normal(0, 1)", "Normal(0, 1 + 1e-3000)", "1.00000e-6000"),
        ("ChiSquared(3)", "Gamma(3/2, 1/2)", "0"), ("Binomial(1, 0.3)", "Bernoulli(0.3)", "0"),
        ("Gamma(pi, 0.5)", "Gamma(pi, 1/2)", "0"), ("Poisson(0)", "Binomial(0, 0.3)", "0"),
        ("Dirichlet([0.5, 1, 2, 3, 4])", "Dirichlet([1/2, 1, 2, 3, 4])", "0"),
        ("PointMass(0.5)", "PointMass(1/2)", "0"),
        ("Gamma(2.5, 1)^3", "Gamma(2.5, 1)^3", "0"), ("Categorical([0, 1])", "PointMass(2)", "0"),
        ("Binomial(1e6, 1e-6)", "Poisson(1)", "2.50000e-13"), ("Normal(1, 1)^1e6", "Normal(0, 1)^1000000", "500000"),
        ("Normal(1, 1) * Normal(2, 1)", "Normal(0, 1)^2", "2.5"),
        ("MultivariateNormal(0, 2*I_1000000)", "MultivariateNormal(0, I)", "153426"),
        ("Binomial(1e9, 1 - 1e-9)", "Binomial(1e9 + 1, 1 - 1e-9)", "0.573403"),
        ("MultivariateNormal([1], [[1]])", "Normal(0, 1)", "0.5"),
        ("MultivariateNormal([1, 2], 0*I)", "MultivariateNormal([1, 2], [[0, 0], [0, 0]])", "0"),
    ],
)  # fmt: skip
def test_values(q, p, value):
    assert Decimal(kl(q, p).certify(6).value) == Decimal(value)


@pytest.mark.parametrize(
    ("q", "p", "axiom"),
    [
        ("Uniform(2, 3)", "Beta(1, 1)", "fundamental_theorem"),
        ("Normal(0, 1)", "PointMass(0)", "countable_null"),
        ("PointMass(0.5)", "Poisson(1)", "point_mass"), ("Binomial(10, 0.5)", "Binomial(5, 0.3)", "counting_null_sets"),
        ("Bernoulli(p)", "PointMass(c)", "point_mass"), ("Bernoulli(0)", "Bernoulli(1)", "point_mass_density"),
        ("InverseGamma(2, 1)", "Normal(3, 1)", "gamma_integral_diverges"),
        ("InverseGamma(1, 1)", "Laplace(3, 1)", "gamma_integral_diverges"),
        ("Uniform(0, 2)", "InverseGamma(2, 1)", "beta_integral_diverges"),
        ("Normal(0, 1)^5", "Exponential(1)^5", "sample_continuous"),
        ("Poisson(1) * Normal(0, 1)", "Poisson(2) * Exponential(1)", "product_continuous"),
    ],
)  # fmt: skip
def test_an_infinite_divergence_is_proved_and_has_a_reason(q, p, axiom):
    found = kl(q, p)
    assert found.theorem.conclusion.args[1] is ops.INFINITY
    assert axiom in found.theorem.axioms
    assert found.reason
    assert found.derivation.theorem.conclusion.args[1] is ops.INFINITY


@pytest.mark.parametrize(
    ("q", "p", "value"),
    [
        ("MultivariateNormal([0, 0], [[1, 1], [1, 1]])", "MultivariateNormal([0, 1], [[1, 1], [1, 1]])", "inf"),
        ("MultivariateNormal([0, 0], [[1, 1], [1, 1]])", "MultivariateNormal([0, 0], [[1, -1], [-1, 1]])", "inf"),
        ("MultivariateNormal(0, I)", "MultivariateNormal([0, 0], diag([1, 0]))", "inf"),
        ("MultivariateNormal([7, 1, 0], diag([0, 1, 1]))", "MultivariateNormal([7, 0, 0], diag([0, 1, 1]))", "0.5"),
        ("Dirichlet([1, 1])", "MultivariateNormal(0, I)", "inf"),
        ("Exponential(1)^2", "InverseGamma(1, 1)^2", "inf"),
    ],
)
def test_what_is_only_computed_says_so(q, p, value):
    found = kl(q, p)
    assert found.certify().value == value
    assert found.theorem is None
    assert "not proved" in found.notes[0]


@pytest.mark.parametrize(
    ("q", "p", "formula"),
    [
        ("MultivariateNormal(m, Sigma)", "MultivariateNormal(0, I_d)", "(1/2) (‖m‖² + tr(Σ) − d − log(det Σ))"),
        ("Categorical([1, 0, 0, 0])", "Categorical([1/4, 1/4, 1/4, 1/4])", "log 4"),
        ("MultivariateNormal([1, 0], I)", "MultivariateNormal(0, I)", "1/2"),
        ("MultivariateNormal([1, 0], [[2, 0], [0, 2]])", "MultivariateNormal([0, 0], I_2)", "(3 − log 4)/2"),
        ("IsotropicNormal(m, s)", "IsotropicNormal(0, t)", "(1/2) (‖m‖²/t² + d s²/t² − d + d log(t²/s²))"),
        ("MultivariateNormal([0, 0], [[1, r], [r, 1]])", "MultivariateNormal(0, I)", "−(1/2) log(1 − r²)"),
        ("Normal(m, s)", "Normal(u, t)", "log(t/s) + (s² + (m − u)²)/(2t²) − 1/2"),
        ("Normal(x, s)", "Normal(x, 2*s)", "log 2 − 3/8"),
        ("Bernoulli(q)", "Bernoulli(p)", "q log(q/p) + (1 − q) log((1 − q)/(1 − p))"),
        ("Poisson(a)", "Poisson(b)", "a log(a/b) − a + b"),
        ("Exponential(a)^n", "Exponential(b)^n", "n(log(a/b) + b/a − 1)"),
    ],
)
def test_formulas_look_like_a_textbooks(q, p, formula):
    assert text(kl(q, p).formula).replace(" ", "") == formula.replace(" ", "")


def test_long_lists():
    size = 600
    halves = f"Categorical([{', '.join([f'2/{size}', '0'] * (size // 2))}])"
    assert kl(halves, f"Categorical([{', '.join([f'1/{size}'] * size)}])").certify(6).value == "0.693147"
    assert kl(f"DiagonalNormal({[2] * size}, {[1] * size})", "DiagonalNormal(0, 1)").certify().exact == 2 * size


def test_a_symbolic_pair_states_its_conditions():
    b = Var("b")
    found = kl("Uniform(0, b)", "Uniform(0, 1)")
    assert {claim.key for claim in found.conditions} == {(b > 0).key, (b <= 1).key}
    with pytest.raises(InputError, match="symbols"):
        found.certify()


def test_a_series_that_is_too_long_gives_no_value():
    found = kl("Geometric(1e-9)", "Poisson(3)")
    assert not found.closed_form
    with pytest.raises(Undecided, match="terms"):
        found.certify()


def test_a_bound_gets_the_formula_or_an_upper_end():
    assert kl("Bernoulli(1)", "Bernoulli(1/4)").as_bound() is ops.log(4)
    assert kl("Bernoulli(1)", "Bernoulli(0)").as_bound() is ops.INFINITY
    found = kl("Binomial(20, 0.1)", "Poisson(2)")
    assert Decimal(certify(found.as_bound(), digits=60).value) > Decimal(found.certify(60).upper)


def test_binary_kl_is_the_divergence_on_the_whole_square():
    q, p = Var("q"), Var("p")
    theorem = bernoulli_kl().theorem
    assert theorem.conclusion is KL(Bernoulli(q), Bernoulli(p)).eq(binary_kl(q, p))
    assert {*theorem.hypotheses} == {between(0, q, 1), between(0, p, 1)}


def test_the_automation_gets_closed_forms_only_under_their_conditions():
    m, s, t = Var("m"), Var("s"), Var("t")
    context = Context([s > 0], [simplifier])
    generating = simplifier(context, ops.integral(NormalByVariance(m, s), lambda y: ops.exp(t * y)))
    assert context.check(generating.conclusion.args[1].eq(ops.exp(m * t + s * t**2 / 2)), deep=True)
    assert context.check(KL(Normal(m, s), Normal(0, s)).eq(m**2 / (2 * s**2)), deep=True)
    assert simplifier(context, KL(Normal(m, t), Normal(0, s))) is None
    assert simplifier(context, ops.integral(Exponential(s), lambda y: ops.exp(t * y))) is None
    spread = simplifier(context, ops.integral(Exponential(s), lambda y: (y - 1 / s) ** 2))
    assert decide(spread.conclusion.args[1].eq(4), {s: 0.5})


def test_a_covariance_that_is_a_formula_is_held_to_the_same_conditions():
    def against_the_unit(covariance):
        return kl(*(MultivariateNormal(ops.zeros(2), matrix) for matrix in (covariance, ops.identity(2))))

    square = ops.literal(2, 2)
    with pytest.raises(InputError, match="semidefinite"):
        against_the_unit(2 * square(1, 2, 2, 1))
    with pytest.raises(InputError, match="symmetric"):
        against_the_unit(square(1, 0, 0, 1) + square(0, 0, 5, 0))
    assert against_the_unit(2 * square(1, 1, 1, 1)).infinite and against_the_unit(ops.zeros(2, 2)).infinite
    assert against_the_unit(2 * square(2, 1, 1, 2)).certify(6).value == "1.75755"  # 3 − (log 12)/2

"""Heavy tails, mixtures, entropies and other libraries' distributions, against SciPy, mpmath and published formulas."""

import json
import math

import mpmath
import numpy as np
import pytest
import sympy
from scipy import special, stats
from sympy import stats as symbolic

from pbsym import InputError, cross_entropy, entropy, kl
from pbsym.distributions import FAMILIES
from pbsym.distributions.divergence import distributions
from pbsym.distributions.mixtures import Integrated
from pbsym.distributions.moments import moment_rule
from pbsym.distributions.validation import member_of
from pbsym.numerics import certify
from pbsym.terms import as_term

NEW = [
    stats.cauchy(1, 2),
    stats.gumbel_r(0.5, 1.5),
    stats.pareto(2.5, scale=0.5),
    stats.weibull_min(0.75, scale=2),
    stats.t(3.5, 1, 0.5),
]
OLD = [
    stats.norm(1, scale=2), stats.laplace(1, 2), stats.uniform(-1, 4), stats.expon(scale=2), stats.gamma(a=3, scale=2),
    stats.lognorm(0.5, scale=3), stats.halfnorm(scale=2), stats.invgamma(3, scale=4), stats.beta(2, 3), stats.chi2(5),
    stats.bernoulli(0.25), stats.binom(5, 0.25), stats.poisson(3), stats.geom(0.25),
]  # fmt: skip
RANDOM_VARIABLES = [
    symbolic.Normal("X", 1, 2), symbolic.LogNormal("X", 1, 2), symbolic.Laplace("X", 1, 2), symbolic.Uniform("X", 0, 3),
    symbolic.Exponential("X", 0.5), symbolic.Gamma("X", 3, 2), symbolic.GammaInverse("X", 3, 2),
    symbolic.ChiSquared("X", 3), symbolic.Cauchy("X", 1, 2), symbolic.Gumbel("X", 2, 1), symbolic.Pareto("X", 0.25, 3),
    symbolic.Weibull("X", 2, 3), symbolic.StudentT("X", 3), symbolic.Poisson("X", 3), symbolic.Geometric("X", 0.25),
    symbolic.Bernoulli("X", 0.25), symbolic.Binomial("X", 5, 0.25), symbolic.Beta("X", 2, 3),
]  # fmt: skip


def value(found, digits=13):
    return float(found.certify(digits).value)


def density(law, point):
    member = member_of(*distributions(law))
    return float(certify(member(member.family.weight.body, as_term(point))).value)


def test_the_conventions_of_both_libraries():
    for law in (*NEW, *OLD):
        point, known = ("0.75", law.pdf(0.75)) if hasattr(law, "pdf") else (1, law.pmf(1))
        assert density(law, point) == pytest.approx(known), law.dist.name
    for variable in RANDOM_VARIABLES:
        point = sympy.Rational(3, 4) if variable.pspace.is_Continuous else sympy.S.One
        assert density(variable, point) == pytest.approx(float(symbolic.density(variable)(point))), variable.pspace


def test_vectors_and_symbols_from_other_libraries():
    wide = stats.multivariate_normal([1, 0], 2 * np.eye(2))
    assert value(kl(wide, symbolic.Normal("X", [0, 0], [[1, 0], [0, 1]]))) == pytest.approx(1.5 - math.log(2))
    m, s = sympy.Symbol("m"), sympy.Symbol("s", positive=True)
    assert sympy.diff(kl(symbolic.Normal("X", m, s), "Normal(0, 1)").formula, s) == s - 1 / s


@pytest.mark.parametrize(
    ("law", "cause"),
    [
        (stats.expon(1), "loc=0"), (stats.logistic(), "not supported"), (stats.norm, "frozen"),
        (stats.norm([0, 1]), "one finite number"), (symbolic.Normal("X", 0, 1) + 1, "no single random variable"),
        (symbolic.Bernoulli("X", 0.5, 1, -1), "default outcomes"), (symbolic.Gumbel("X", 1, 0, True), "orientation"),
        (symbolic.Normal("X", symbolic.Normal("Y", 0, 1), 1), "not supported|itself random"),
        ("0.3*Normal(0, 1) + 0.6*Normal(1, 1)", "sum to 1"), ("Normal(0, 1) + Normal(1, 1)", "write a mixture as"),
        ("w*Normal(0, 1) + (1-w)*Normal(1, 1)", "no symbols"), ("2*Normal(0, 1) + -1*Normal(1, 1)", "at least 0"),
        ("(1/2*Normal(0, 1) + 1/2*Normal(1, 1))^2", "cannot be a part"),
    ],
)  # fmt: skip
def test_what_is_refused(law, cause):
    with pytest.raises(InputError, match=cause):
        kl(law, "Normal(0, 1)")


@pytest.mark.parametrize("name", ["Weibull", "Pareto", "Gumbel", "Cauchy", "StudentT"])
def test_each_stated_moment_is_proved(name):
    family = FAMILIES[name]
    rules = [moment_rule(family, statistic, case) for statistic in family.moments for case in family.cases(statistic)]
    assert rules and not any(rule.theorem.hypotheses for rule in rules)


@pytest.mark.parametrize("law", [*NEW, OLD[0], OLD[4], OLD[10], OLD[12]], ids=lambda law: law.dist.name)
def test_entropy(law):
    found = entropy(law)
    assert found.proved and value(found) == pytest.approx(law.entropy(), rel=1e-10)


def test_cross_entropy(cli):
    q, p = "Weibull(2, 3)", "Gamma(3, 2)"
    assert value(cross_entropy(q, p)) == pytest.approx(value(entropy(q)) + value(kl(q, p)))
    assert cross_entropy("Normal(0, 1)", "Exponential(1)").infinite
    assert value(entropy("Categorical([1/2, 1/4, 1/4, 0])")) == pytest.approx(1.5 * math.log(2))
    assert value(entropy("Bernoulli(1)")) == value(entropy("Uniform(0, 1)")) == 0
    record = json.loads(cli("kl", "Exponential(a)", "Exponential(b)", "--entropy", "--derive", "--format", "json").out)
    assert record["proved"] and record["derivations"] and len(record["conditions"]) == 2


@pytest.mark.parametrize(
    ("q", "p"),
    [
        ("Pareto(2, 5/2)", "Pareto(1, 3)"), ("Pareto(2, 2.1)", "Normal(0, 3)"), ("Gumbel(1, 2)", "Gumbel(0, 3)"),
        ("Normal(1, 2)", "Gumbel(0, 1)"), ("Gamma(1/10, 2)", "Weibull(1/2, 3)"), ("Beta(1/2, 1/5)", "Normal(0, 1)"),
        ("LogNormal(0, 2)", "InverseGamma(2, 1)"), ("Normal(1000, 1e-6)", "Laplace(3, 1)"),
    ],
)  # fmt: skip
def test_integration_agrees_with_the_proved_closed_form(q, p):
    proved = kl(q, p)
    assert proved.closed_form and Integrated(*distributions(q, p)).certify(15) == proved.certify(15)


def test_two_cauchys():
    """Chyzak and Nielsen's formula, log(((s + t)² + (m − u)²)/(4st))."""
    with mpmath.workdps(40):
        assert kl("Cauchy(1, 2)", "Cauchy(-3, 5)").certify(25).value == mpmath.nstr(mpmath.log(mpmath.mpf(65) / 40), 25)
    assert kl("Cauchy(1, 2)", "Cauchy(1, 2)").certify().value == "0"


@pytest.mark.parametrize(
    ("q", "p", "is_infinite"),
    [
        ("StudentT(2)", "Normal(0, 1)", True), ("StudentT(2.5)", "Normal(0, 1)", False),
        ("Cauchy(0, 1)", "Laplace(0, 1)", True), ("Pareto(1, 3)", "Weibull(3, 1)", True),
        ("Laplace(0, 2)", "Gumbel(0, 2)", True), ("Laplace(0, 1.9)", "Gumbel(0, 2)", False),
        ("Cauchy(0, 1)", "1/2*Normal(0, 1) + 1/2*Laplace(1, 1)", True),
        ("Cauchy(0, 1)", "0.99*Normal(0, 1) + 0.01*Cauchy(1, 1)", False),
        ("Uniform(0, 3)", "1/2*Uniform(0, 1) + 1/2*Uniform(2, 3)", True),
        ("Uniform(0, 3)", "1/2*Uniform(0, 2) + 1/2*Uniform(2, 3)", False),
        ("1/2*PointMass(0) + 1/2*Normal(0, 1)", "Normal(0, 1)", True),
        ("Poisson(1)", "1/2*Bernoulli(1/2) + 1/2*PointMass(2)", True),
        ("Poisson(1)", "1/2*Geometric(1/2) + 1/2*PointMass(0)", False),
        ("Cauchy(0, 1)^3", "Normal(0, 1)^3", True),
        ("Normal(0, 1)", "1*Poisson(1) + 0*Normal(0, 1)", True),
    ],
)  # fmt: skip
def test_either_side_of_infinity(q, p, is_infinite):
    found = kl(q, p)
    assert found.infinite == bool(found.reason) == is_infinite == (value(found, 4) == math.inf)


def test_mixtures():
    grid = np.linspace(-40, 40, 8001)
    q, p = 0.3 * stats.norm.pdf(grid) + 0.7 * stats.norm.pdf(grid, 3, 2), stats.t.pdf(grid, 3)
    mixture = "0.3*Normal(0, 1) + 0.7*Normal(3, 2)"
    assert value(kl(mixture, "StudentT(3)")) == pytest.approx(special.rel_entr(q, p).sum() / 100, rel=1e-11)
    assert value(entropy(mixture)) == pytest.approx(special.entr(q).sum() / 100, rel=1e-11)
    assert kl(mixture, "0.7*Normal(3, 2) + 0.3*Normal(0, 1)").certify().value == "0"
    counts = np.arange(400)
    q, p = (stats.poisson.pmf(counts, 2) + stats.geom.pmf(counts, 0.25)) / 2, stats.poisson.pmf(counts, 30)
    found = kl("1/2*Poisson(2) + 1/2*Geometric(1/4)", "Poisson(30)")
    assert not found.proved and value(found) == pytest.approx(special.rel_entr(q, p)[:200].sum(), rel=1e-11)
    slab = kl("0.9*PointMass(0) + 0.1*Normal(1, 1)", "1/2*PointMass(0) + 1/2*Normal(0, 1)")
    assert value(slab) == pytest.approx(0.9 * math.log(1.8) + 0.1 * (math.log(0.2) + 0.5))

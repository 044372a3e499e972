"""`pbsym kl` as users meet it, and families that they add."""

import json
import subprocess
from dataclasses import replace

import pytest

from pbsym.distributions import FAMILIES, Family, c, case, interval, register, x
from pbsym.distributions.divergence import kl
from pbsym.distributions.families import BUILT_IN
from pbsym.distributions.verification import verify
from pbsym.errors import InputError, Refusal
from pbsym.terms import Var, ops
from pbsym.terms.operators import digamma, gamma, log


def record(cli, *words):
    run = cli("kl", *words, "--format", "json")
    assert (run.code, run.err) == (0, "")
    return json.loads(run.out)


def test_json(cli):
    found = record(cli, "Bernoulli(1)", "Bernoulli(1/4)", "--digits", "5")
    assert (found["version"], found["formula"], found["conditions"]) == (1, r"\log 4", [])
    assert (found["value"], found["lower"], found["upper"]) == ("1.3863", "1.3862", "1.3863")
    symbolic = record(cli, "Normal(m, s)", "Normal(0, 1)", "--derive")
    assert (symbolic["conditions"], symbolic["value"]) == (["s > 0"], None)
    assert "gaussian_integral" in symbolic["derivations"][0]["axioms"]
    assert record(cli, "Binomial(n, p)", "Poisson(r)")["formula"] is None
    assert record(cli, "Normal(0, 1)", "Exponential(1)")["upper"] == "inf"


@pytest.mark.parametrize("spelling", ["gamma(2,3)", " GAMMA ( 2 , 3 ) ", "Gamma(rate=3, shape=2)", "(Gamma(4/2, 3e0))"])
def test_case_and_spacing_do_not_matter(cli, spelling):
    assert record(cli, spelling, "half normal(1)")["value"] == record(cli, "Gamma(2, 3)", "HalfNormal(1)")["value"]


def test_the_output_says_how_the_parameters_were_taken(cli):
    assert "Gamma(shape = 2, rate = 3)" in cli("kl", "Gamma(2, 3)", "Exponential(1)").out


@pytest.mark.parametrize(
    ("q", "cause"),
    [
        ("Normal(0, -1)", "sd > 0"), ("Normal(0, 0)", "sd > 0"), ("Normal(nan, 1)", "mean of Normal"),
        ("Normal(0, inf)", "sd of Normal"), ("Normal(1/0, 1)", "finite"), ("Normal(log(-1), 1)", "finite"),
        ("Normal(0, -s^2)", "sd > 0"), ("Normal(9^9^9^9, 1)", "mean of Normal"), ("Uniform(1, 1)", "a < b"),
        ("Bernoulli(1.0000000000000000000001)", "p ≤ 1"), ("Geometric(0)", "p > 0"), ("Binomial(2.5, 0.5)", "whole"),
        ("Binomial(-1, 0.5)", "whole"), ("Categorical([0.333, 0.333, 0.333])", "sum to 1"),
        ("Categorical([1.5, -0.5])", "at least 0"), ("Categorical([])", "entries"), ("Categorical(0.5, 0.5)", "list"),
        ("Dirichlet([1, 0])", "positive"), ("Dirichlet([1, 2])", "unequal dimensions"),
        ("MultivariateNormal([0, 0], [[1, 2], [3, 1]])", "symmetric"),
        ("MultivariateNormal([0, 0], [[1, 0, 0], [0, 1, 0], [0, 0, 1]])", "unequal dimensions"),
        ("MultivariateNormal([0, 0], [[1, 0], [0]])", "square"), ("MultivariateNormal([0, 0], -1*I)", "semidefinite"),
        ("Nromal(0, 1)", "did you mean Normal"), ("Normal(0)", "2 parameters"), ("Normal", "give its parameters"),
        ("Normal(0, 1", "brackets"), ("Gamma(2, scale=3)", "no parameter 'scale'"), ("", "cannot read"),
        ("Normal([0], 1)", "not a list"), ("Normal(0, 1)^0", "at least 1"), ("Normal(0, 1)^2", "unequal dimensions"),
        ("Normal(__import__('os').getcwd(), 1)", "cannot read"), ("(" * 100 + "Normal(0, 1)" + ")" * 100, "nested"),
    ],
)  # fmt: skip
def test_a_bad_parameter_is_named(cli, q, cause):
    run = cli("kl", q, "Normal(0, 1)")
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize(
    ("q", "p", "cause"),
    [
        ("MultivariateNormal([0, 0], [[1, 2], [2, 1]])", "MultivariateNormal(0, I)", "semidefinite"),
        ("MultivariateNormal(0, I)", "MultivariateNormal([0, 0], [[0, 1], [1, 1]])", "semidefinite"),
        ("MultivariateNormal([0, 0], I)", "MultivariateNormal(0, I_3)", "unequal dimensions"),
        ("Categorical([0.5, 0.5])", "Categorical([0.5, 0.25, 0.25])", "unequal dimensions"),
        ("Normal(0, 1)^2", "Normal(0, 1)^3", "unequal dimensions"),
        ("Normal(0, s)", "Normal(0, -s)", "contradict"),
        ("MultivariateNormal(s, I)", "IsotropicNormal(0, s)", "both"),
    ],
)
def test_a_bad_pair_is_named(cli, q, p, cause):
    run = cli("kl", q, p)
    assert run.code == 2
    assert cause in run.err


def test_verify_agrees_and_can_disagree(cli):
    assert record(cli, "Gamma(a, b)", "LogNormal(m, s)", "--verify")["verification"]["agrees"] is True
    assert record(cli, "Bernoulli(1/2)", "Normal(0, 1)", "--verify")["verification"]["agrees"] is None
    assert verify(kl("Bernoulli(0)", "Bernoulli(1 - 1e-30)")).agrees is True
    found = kl("Normal(0, 1)", "Normal(1e-9, 1)")
    assert verify(found).agrees is True
    found.plain *= ops.div(10**12 + 1, 10**12)
    assert verify(found).agrees is False


def test_derivations_compile(cli, program, tmp_path):
    pair = ("Beta(2, 3) * Binomial(4, 0) * Uniform(0, 2)", "Laplace(m_1, 1) * Poisson(2) * Beta(1, 1)")
    assert cli("kl", *pair, "--derive", "--format", "latex", "-o", tmp_path / "kl.tex").code == 0
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "kl.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0


@pytest.fixture
def weibull():
    k, s = Var("k"), Var("s")
    yield Family(
        "Weibull", {k: "shape", s: "scale"}, [k > 0, s > 0], interval(0),
        log_density=log(k) - k * log(s) + (k - 1) * log(x) - x**k / s**k,
        moments={x**k: s**k, x**c: case(s**c * gamma(1 + c / k), c > 0), log(x): log(s) + digamma(1) / k},
    )  # fmt: skip
    FAMILIES["Weibull"] = BUILT_IN["Weibull"]


def test_an_added_family_pairs_with_the_others(weibull):
    register(weibull)
    for q, p in (("Weibull(2, 3)", "Weibull(3, 2)"), ("Exponential(2)", "Weibull(2, 3)")):
        found = kl(q, p)
        assert found.proved
        assert verify(found).agrees
    with pytest.raises(InputError, match="already"):
        register(weibull)


def test_a_wrong_moment_is_refused(weibull):
    register(replace(weibull, moments={**weibull.moments, log(x): log(Var("s"))}))
    with pytest.raises(Refusal, match="the mean of log"):
        kl("Weibull(2, 3)", "Weibull(3, 2)")


def test_a_wrong_density_is_refused(weibull):
    register(replace(weibull, log_density=weibull.log_density + log(2)))
    with pytest.raises(Refusal, match="integrates to 1"):
        kl("Weibull(2, 3)", "Weibull(3, 2)")


def test_an_unsupported_density_says_so(weibull):
    register(replace(weibull, log_density=log(2 / ops.PI) - log(1 + x**2)))
    with pytest.raises(Refusal, match=r"not supported: .* log\(1 \+ x\^2\)"):
        kl("Weibull(2, 3)", "Exponential(1)")

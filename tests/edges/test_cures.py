"""Cures: each printed function is run, against mpmath at high precision and against the audit."""

import json
from fractions import Fraction
from random import Random

import mpmath
import numpy as np
import pytest
from mpmath import cos, log, sin, sqrt, tan

from pbsym.edges import audit, edges
from pbsym.edges.floats import PRECISE
from pbsym.edges.identities import CONJUGATES, IDENTITIES, d
from pbsym.edges.rewrites import FloatRewrite, proof, rewrites
from pbsym.edges.scalarise import without_library
from pbsym.edges.series import ERROR, _t, taylor
from pbsym.terms import Var, ops

x, y = Var("x"), Var("y")
NEAR = 1 + 3e-9


def gammas(a, b, c):
    return (a - c) * mpmath.digamma(a) - log(mpmath.gamma(a) / mpmath.gamma(c))


CASES = [
    ([r"\log(x+1) - \log x"], ["x > 0"], lambda x: log(x + 1) - log(x), [3e17]),
    ([r"x - 1 - \log x"], ["x > 0"], lambda x: x - 1 - log(x), [NEAR]),
    ([r"\frac{1}{x+2} - \frac{1}{x}"], ["x > 0"], lambda x: 1 / (x + 2) - 1 / x, [7e15]),
    ([r"\cos(x+h) - \cos x"], [], lambda x, h: cos(x + h) - cos(x), [0.7, 1e-13]),
    ([r"\frac{\tan x - \sin x}{x^3}"], ["0 < x < 1"], lambda x: (tan(x) - sin(x)) / x**3, [1e-7]),
    ([r"\sqrt{b^2 + c} - b"], ["c > 0"], lambda b, c: sqrt(b * b + c) - b, [3e9, 0.1]),
    (["Normal(m, s)", "Normal(0, 3)"], [], lambda m, s: log(3 / s) + (s * s + m * m) / 18 - 0.5, [1e-9, 3 * NEAR]),
    (["Bernoulli(q)", "Bernoulli(0.3)"], [], lambda q: q * log(10 * q / 3) + (1 - q) * log(10 * (1 - q) / 7), [0.3]),
    (["Poisson(a)", "Poisson(b)"], [], lambda a, b: a * log(a / b) - a + b, [7, 7 * NEAR]),
    (["Gamma(a, b)", "Gamma(c, b)"], ["a < 1000", "c < 1000"], gammas, [2.5, 3, 2.5 * NEAR]),
]  # fmt: skip


@pytest.mark.parametrize(("what", "where", "reference", "point"), CASES, ids=[case[0][0] for case in CASES])
def test_the_printed_function(what, where, reference, point):
    found, module = edges(*what, where=where), {}
    exec(found.source, module)  # noqa: S102  (our own output)
    with mpmath.workdps(80):
        true = float(reference(*map(mpmath.mpf, point)))
    assert list(module["cured"](*(np.full(2, value) for value in point))) == pytest.approx([true] * 2, rel=1e-13, abs=0)
    assert audit(module["cured"], found.subject, points=40, seed=5, timeout=None).passed
    for before, after, theorem in found.cure.steps:
        assert theorem.conclusion.key == without_library(before.eq(after)).key


@pytest.mark.parametrize("identity", [*IDENTITIES, *CONJUGATES.values()], ids=lambda identity: str(identity.left))
def test_each_identity_is_proved_from_its_own_conditions(identity):
    allowed = [*identity.conditions, *([identity.small.eq(d)] if identity.small else [])]
    assert {claim.key for claim in identity.theorem.hypotheses} <= {without_library(claim).key for claim in allowed}
    assert identity.theorem.conclusion.key == without_library(identity.left.eq(identity.right)).key


def test_a_rewrite_that_is_not_always_true_names_what_it_needs():
    [step] = [steps[0] for formula, steps in rewrites(ops.log(x / y)) if formula is ops.log(x) - ops.log(y)]
    assert proof(step, ())[1] == (x > 0,) and proof(step, (y > 0,))[1] == ()
    assert proof(FloatRewrite(ops.sqrt(x * x), x), ()) is None


@pytest.mark.parametrize(
    "function",
    [
        _t - ops.log(1 + _t),
        1 / _t - ops.cos(_t) / ops.sin(_t),
        (ops.sqrt(1 + 9 * _t) - 1) / _t**3,
        ops.exp(40 * _t) - 1,
    ],
    ids=str,
)
def test_a_series_keeps_within_its_bound(function):
    radius, lowest, coefficients = taylor(function)
    random = Random(0)
    for t in (radius, -radius, *(radius * Fraction(random.uniform(-1, 1)) for _ in range(10))):
        with mpmath.workdps(60):
            found = PRECISE.number(sum(value * t ** (lowest + power) for power, value in enumerate(coefficients)))
            assert abs(found / PRECISE.at(function, {_t: t}) - 1) < float(ERROR)


@pytest.mark.parametrize("function", [ops.sqrt(_t) - _t, abs(_t) - _t, ops.log(_t), ops.exp(1 / _t)], ids=str)
def test_what_is_not_analytic_has_no_series(function):
    assert taylor(function) is None


def test_a_cure_that_falls_short_says_so(cli):
    run = cli("edges", r"\frac{(e^x - 1)^2}{e^{3x} - 1} \sin(x^2)", "--where", "x > 0", "--format", "json")
    cure = json.loads(run.out)["cure"]
    assert "expm1" in cure["numpy"] and not cure["audit"]["passed"]

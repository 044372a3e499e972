import json
import math
import subprocess
from fractions import Fraction

import mpmath
import numpy
import pytest

from pbsym.edges import edges, subject
from pbsym.edges.floats import FLOAT32, FLOAT64, digits_lost
from pbsym.edges.scalarise import expm1, log1p, scalarise
from pbsym.kernel import Theorem
from pbsym.numerics import decide
from pbsym.terms import Var, ops
from pbsym.terms.vocabulary import dot

x, y = Var("x"), Var("y")


def by_label(*args, **options):
    return {corner.label: corner for corner in edges(*args, **options).corners}


@pytest.fixture(scope="module")
def linear():
    return by_label("linear")


def test_the_corners_of_a_bound(linear):
    assert {"risk = 0", "risk = 1", "kl = 0", "kl = 1e40", "n = 1", "n = 1e40", "δ = 1 − 2^-50"} <= set(linear)
    limits = {label: corner.value for label, corner in linear.items() if corner.is_limit}
    assert limits == {
        "kl → ∞": "inf", "n → ∞": "0.225", "δ → 0": "inf", "δ → 1": "0.23", "λ → 0": "inf", "λ → ∞": "inf",
    }  # fmt: skip
    assert float(linear["δ = 1e-400"].value) == pytest.approx(0.225 + (5 + 400 * math.log(10)) / 1000, rel=1e-15)
    assert linear["δ = 1e-400"].floats[0].value is None


def test_the_operation_and_its_cure(linear):
    double, single = linear["δ = 1e-40"].floats
    assert (double.lost, single.value, single.lost, single.cause) == (0, math.inf, 7, "overflow")
    [(before, after, theorem)] = single.cure.steps
    assert (str(single.culprit), str(before), str(after), single.cure.lost) == ("1/δ", "log(1/δ)", "−log(δ)", 0)
    assert isinstance(theorem, Theorem) and theorem.conclusion is before.eq(after)


def test_an_inverted_bound():
    corner = by_label("seeger")["n = 1e40"]
    assert corner.value == "0.10000000000000000"
    assert corner.floats[0].lost >= 6 and corner.floats[0].cure.lost <= 2


def test_a_kl_pair_is_visited_near_equality():
    corners = by_label("Normal(m, s)", "Normal(0, 1)")
    assert corners["m = 0 and s = 1"].value == "0"
    near = corners["m = 0 and s = 1 + 2^-50"]
    assert float(near.value) == pytest.approx(2.0**-100, rel=1e-12)
    assert (near.floats[0].lost, near.floats[0].cause, near.floats[1].value) == (16, "cancellation", None)


def test_ends_that_must_be_solved_for():
    assert {"p = 0", "p = 1"} <= set(by_label("Categorical([p, 1-p])", "Categorical([1/2, 1/2])"))
    corners = by_label(r"\frac{1}{1-x^2}", where=["|x| < 1"])
    assert corners["x → -1"].value == corners["x → 1"].value == "inf"


def test_a_hole_in_the_range_gives_the_limit():
    corners = by_label(r"\frac{e^x - 1}{x}")
    assert (corners["x → 0"].value, corners["x → −∞"].value) == ("1", "0")
    assert corners["x = 1e-20"].floats[0].cure.formula is expm1(x) / x


def test_a_value_that_cancellation_hides_is_unknown_and_not_zero():
    corners = by_label("(e^x + 1) - e^x", where=["x > 0"])
    assert (float(corners["x = 1000"].value), corners["x = 1e10"].value) == (1, "unknown")
    assert by_label(r"\log 4x - \log x - 2 \log 2", where=["x > 0"])["usual"].value == "0"
    limit = by_label(r"x + (e^{300} + 1/3) - e^{300}", where=["x > 0"])["x → 0"]
    assert limit.value == "0.33333333333333333"


def test_corners_without_a_true_value_are_not_declared_safe(cli):
    out = " ".join(cli("edges", "x^{x^{x^x}}", "--where", "x > 0").out.split())
    assert "No corner loses" not in out and "true value was not found: x = 1000;" in out
    assert "No corner loses" in cli("edges", "2x", "--where", "1 < x < 2").out


def test_precision_rises_as_far_as_it_takes():
    corners = by_label(r"\log(1 + x)", where=["0 < x < 1"])
    assert corners["x = 1e-400"].value == "1.0000000000000000e-400"
    assert corners["x = 1e-400"].bits > 1329 > corners["usual"].bits
    assert corners["x = 1e-10"].floats[0].cure.formula is log1p(x)


@pytest.mark.parametrize(("kind", "dtype"), [(FLOAT64, numpy.float64), (FLOAT32, numpy.float32)])
def test_floats_are_those_of_numpy(kind, dtype):
    formulas = {
        (1 + x) - 1: lambda v: (1 + v) - 1, 1 / x: lambda v: 1 / v, ops.log(x): numpy.log, ops.exp(x): numpy.exp,
        ops.sqrt(x): numpy.sqrt, x * x / x: lambda v: v * v / v, x**3: lambda v: v**3,
    }  # fmt: skip
    with numpy.errstate(all="ignore"):
        for term, function in formulas.items():
            for value in (0.0, -1.0, 1e-8, 1e-30, 0.1, 100.0, 1e30, -1e200):
                expected = float(function(dtype(value)))
                assert kind.at(term, {x: value}) == pytest.approx(
                    expected, rel=3e-7 if kind is FLOAT32 else 1e-15, abs=0, nan_ok=True
                )


def test_digits_lost():
    assert [digits_lost(found, mpmath.mpf(1), 16) for found in (1.0, 1 + 2e-16, 1 + 1e-10, 0.0, math.nan)] == [
        0,
        0,
        6,
        16,
        16,
    ]


def test_matrices_are_written_out():
    matrix, vector = ops.literal(2, 2)(x, 1, 2, y), ops.literal(2, 1)(1, -x)
    term = dot(vector, ops.inverse(matrix) @ (vector - 2 * vector)) + ops.det(matrix)
    assert decide(scalarise(term).eq(term), {x: 3, y: Fraction(5, 7)})


def test_keywords():
    found = subject(r"\frac{\lambda \hat{r}}{n_1}", where=[r"\lambda > 0", r"n_1 \in \mathbb{N}"])
    assert set(found.inputs) == {"lam", "hat_r", "n_1"} and found.is_whole(found.inputs["n_1"])


def test_json(cli):
    run = cli("edges", r"\log(1+x)", "--where", "-1 < x", "--format", "json")
    record = json.loads(run.out)
    corner = next(corner for corner in record["corners"] if corner["corner"] == "x = 1e-20")
    assert (run.code, record["version"], corner["inputs"]) == (0, 1, {"x": "1e-20"})
    assert {key: corner["float64"][key] for key in ("value", "digits_lost", "cause")} == {
        "value": "0.0", "digits_lost": 16, "cause": "cancellation",
    }  # fmt: skip


def test_latex_compiles(cli, program, tmp_path):
    assert cli("edges", "linear", "--format", "latex", "-o", tmp_path / "edges.tex").code == 0
    command = [program("pdflatex"), "-halt-on-error", "-interaction=batchmode", "edges.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    assert "Overfull" not in (tmp_path / "edges.log").read_text(errors="replace")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["seegr"], "no bound named"),
        ([r"\frac{1}{"], "cannot read"),
        (["x < 1"], "proposition"),
        (["x", "--where", "x + 1"], "no range"),
        (["x", "--where", "x > 1", "--where", "x < 0"], "no ordinary point"),
        ([r"\int_0^x e^{-t^2} dt"], "not plain arithmetic"),
        (["x", "--where", "x > 10^{5000}"], "beyond what floats hold"),
        (["linear", "--where", "m > 5"], "no range of risk"),
        (["linear", "--seed", "3"], "--against"),
        (["Normal(0, -1)", "Normal(0, 1)"], "0"),
    ],
)
def test_unusable_input(cli, words, cause):
    run = cli("edges", *words)
    assert (run.code, run.out) == (2, "") and cause in run.err

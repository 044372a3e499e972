import json
import math
import os
import time
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import mpmath
import numpy
import pytest
from hypothesis import given

from pbsym.bounds import bound
from pbsym.edges import audit
from pbsym.errors import InputError
from pbsym.testing import assert_implements, inputs, true_value

EXAMPLE = Path(__file__).parents[2] / "docs/examples/kl_inverse.py"
DOUBLE = {"what": "2x", "where": ["0 < x < 1"], "points": 5}


def linear(risk, kl, n, delta, lam):
    return risk + (kl - math.log(delta)) / (lam * n) + lam / 8


def test_a_hasty_bisection_fails(cli):
    run = cli("edges", "seeger", "--against", f"{EXAMPLE}:hasty", "--format", "json")
    record = json.loads(run.out)
    first = record["findings"][0]
    assert (run.code, record["passed"], first["kind"]) == (1, False, "too small")
    assert first["inputs"] == {"risk": "0.1", "kl": "5.0", "n": "1000", "delta": "0.05"}
    certified = bound("seeger", risk=0.1, kl=5.0, n=1000, delta=0.05)
    assert Decimal(first["returned"]) < Decimal(certified.lower)
    assert float(first["expected"]) == pytest.approx(float(certified.value), rel=1e-15)


def test_mpmath_rounded_up_passes(cli):
    run = cli("edges", "seeger", "--against", f"{EXAMPLE}:careful", "--points", 40)
    assert run.code == 0 and "Passed" in run.out


def test_clipping_to_one_is_no_fault_but_clipping_lower_is():
    assert_implements(lambda **given: min(1, linear(**given)), "linear", points=20)
    with pytest.raises(AssertionError, match="unsafe"):
        assert_implements(lambda **given: min(0.999, linear(**given)), "linear", points=20)


@pytest.mark.parametrize(
    ("factor", "options", "kinds"),
    [
        (1 - 1e-10, {}, set()), (1 - 1e-8, {}, {"too small"}), (1 - 1e-8, {"below": 1e-7}, set()),
        (1 + 1e-5, {}, set()), (1 + 1e-3, {}, {"too large"}), (1 + 1e-5, {"above": 1e-6}, {"too large"}),
    ],
)  # fmt: skip
def test_tolerances(factor, options, kinds):
    assert {finding.kind for finding in audit(lambda x: 2 * x * factor, **DOUBLE, **options).findings} == kinds


@pytest.mark.parametrize(
    "convert", [Fraction, Decimal, mpmath.mpf, numpy.float64, numpy.array, lambda v: numpy.array([v])]
)
def test_any_kind_of_number_may_come_back(convert):
    assert audit(lambda x: convert(2 * x), **DOUBLE).passed


@pytest.mark.parametrize(
    "result", [math.nan, None, "1", 1j, [1, 2], True, mpmath.nan, numpy.ones(2), Decimal("NaN")], ids=repr
)
def test_what_is_no_number(result):
    assert audit(lambda x: result, **DOUBLE).findings[0].kind == "nan"


def test_exceptions_crashes_and_hangs_are_findings_and_the_unsafe_come_first():
    def unruly(x):
        print("noise")
        if x == 1e-10:
            time.sleep(60)
        if x == 1e-40:
            os._exit(3)
        if x == 1e-300:
            raise SystemExit("gave up")
        return 0 if x == 1 - 2**-50 else math.inf if x == 1 - 2**-20 else 2 * x

    found = audit(unruly, **DOUBLE, timeout=0.3).findings
    assert [(finding.kind, finding.inputs["x"]) for finding in found] == [
        ("too small", 1 - 2**-50), ("raises", 1e-40), ("raises", 1e-300), ("hangs", 1e-10), ("too large", 1 - 2**-20),
    ]  # fmt: skip
    assert "status 3" in found[1].returned and "gave up" in found[2].returned


def test_a_function_that_always_hangs_does_not_hold_up_the_audit():
    result = audit(lambda x: time.sleep(60), **DOUBLE, timeout=0.05)
    assert result.counts["hangs"] == result.tried == 5 and result.untried > 0


def test_the_arguments_are_valid_python_numbers_and_repeat():
    runs = [[], []]
    for calls in runs:
        audit(lambda calls=calls, **given: calls.append(given) or linear(**given), "linear", points=30, timeout=None)
    assert runs[0] == runs[1]
    assert {tuple(map(type, call.values())) for call in runs[0]} == {(float, float, int, float, float)}
    assert all(0 < call["delta"] < 1 and call["n"] >= 1 and float(call["n"]) == call["n"] for call in runs[0])
    assert max(call["n"] for call in runs[0]) == int(1e40)


def test_a_kl_pair():
    def swapped(a, b):
        return math.log(b / a) + a / b - 1

    first = audit(swapped, "Exponential(a)", "Exponential(b)", points=0).findings[0]
    assert first.kind == "too small" and float(first.expected) == pytest.approx(
        swapped(first.inputs["b"], first.inputs["a"])
    )


@given(inputs("linear"))
def test_the_strategy_gives_valid_inputs(given):
    assert linear(**given) == pytest.approx(true_value("linear", **given), rel=1e-12)


def test_true_value_refuses_what_is_out_of_range():
    for values in ({"x": 2.0}, {"y": 0.5}, {"x": math.nan}):
        with pytest.raises(InputError):
            true_value("2x", where=["0 < x < 1"], **values)


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("", "mine.py", "FILE.py:FUNCTION"),
        ("", "other.py:f", "no file"),
        ("f = 3", "mine.py:f", "no function f"),
        ("def f(:", "mine.py:f", "SyntaxError"),
        ("import os; os._exit(0)", "mine.py:f", "ended the process"),
        ("def f(y): ...", "mine.py:f", "keyword arguments x"),
    ],
)
def test_unusable_code(cli, tmp_path, monkeypatch, source, target, cause):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(source)
    run = cli("edges", "2x", "--against", target)
    assert (run.code, run.out) == (2, "") and cause in run.err


def test_the_file_may_import_its_neighbours_and_is_never_overwritten(cli, tmp_path):
    (tmp_path / "beside_mine.py").write_text("TWO = 2")
    source = "from beside_mine import TWO\nprint('loaded')\ndef f(x): return TWO * x\nif __name__ == '__main__': 1 / 0"
    (mine := tmp_path / "mine.py").write_text(source)
    run = cli("edges", "2x", "--against", f"{mine}:f", "--format", "json")
    assert json.loads(run.out)["passed"]
    assert cli("edges", "2x", "--against", f"{mine}:f", "-o", mine).code == 2
    assert mine.read_text() == source


@pytest.mark.parametrize("option", [("--below", "nan"), ("--above", "-1"), ("--points", "-1"), ("--timeout", "0")])
def test_unusable_options(cli, option):
    assert cli("edges", "seeger", "--against", f"{EXAMPLE}:careful", *option).code == 2

"""The audit of code on arrays, in float32, and of code that is slow to start."""

import json
import math
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from scipy import special

from pbsym import InputError
from pbsym.edges import audit

GAUSSIANS = "DiagonalNormal(m, s)", "IsotropicNormal(0, t)"
MODERATE = {"where": ["-100 < m < 100", "1e-3 < s < 1e3", r"0.01 \le t \le 10"], "points": 16}
MASSES = "Categorical(q)", "Categorical(p)"


def gaussian(m, s, t):
    return (np.log(t / s) + (s**2 + m**2) / (2 * t**2) - 0.5).sum()


@pytest.mark.parametrize(("dtype", "absolute"), [("float64", 1e-13), ("float32", 1e-5)])
def test_the_textbook_gaussian_needs_an_absolute_tolerance(dtype, absolute):
    seen = set()

    def spy(m, s, t):
        seen.add((m.dtype.name, s.ndim, t.dtype.name, t.ndim, bool(abs(m).max() < 100)))
        return gaussian(m, s, t)

    assert audit(spy, *GAUSSIANS, **MODERATE, dtype=dtype, absolute=absolute, timeout=None).passed
    assert seen == {(dtype, 1, dtype, 0, True)}
    findings = audit(gaussian, *GAUSSIANS, **MODERATE, dtype=dtype).findings
    assert findings and all(float(finding.expected) < 0.01 for finding in findings)


def test_a_mean_in_place_of_a_sum():
    first = audit(lambda m, s, t: gaussian(m, s, t) / len(m), *GAUSSIANS, **MODERATE, absolute=1e-9).findings[0]
    assert first.kind == "too small"
    assert float(first.expected) == pytest.approx(gaussian(**{k: np.array(v) for k, v in first.inputs.items()}))


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_categorical_masses(dtype):
    options = {"dtype": dtype, "absolute": 1e-6, "points": 24, "timeout": None}
    assert audit(lambda q, p: special.rel_entr(q, p).sum(), *MASSES, **options).passed
    with np.errstate(all="ignore"):
        found = audit(lambda q, p: (q * np.log(q / p)).sum(), *MASSES, **options).findings
    assert found and all(finding.kind == "nan" and 0 in finding.inputs["q"] for finding in found)
    smoothed = audit(lambda q, p: special.rel_entr(q, p + 1e-8).sum(), *MASSES, **options).findings
    assert any(finding.kind == "too small" and finding.expected == "inf" for finding in smoothed)


def test_categorical_logits():
    def stable(a, b):
        return (special.softmax(a) * (special.log_softmax(a) - special.log_softmax(b))).sum()

    def hasty(a, b):
        return special.rel_entr(special.softmax(a), special.softmax(b)).sum()

    pair, options = ("Categorical(softmax(a))", "Categorical(softmax(b))"), {"absolute": 1e-12, "points": 16}
    assert audit(stable, *pair, **options).passed
    assert audit(hasty, *pair, **options).counts["too large"]


def test_pytorch():
    torch = pytest.importorskip("torch")

    def library(m, s, t):
        assert m.dtype is torch.float32
        normal = torch.distributions.Normal
        return torch.distributions.kl_divergence(normal(m.requires_grad_(), s), normal(0, t)).sum()

    options = {**MODERATE, "dtype": "float32", "library": "torch", "absolute": 1e-5}
    assert audit(library, *GAUSSIANS, **options).passed
    assert not audit(lambda m, s, t: library(m, s * s, t), *GAUSSIANS, **options).passed


def test_json_lists_whole_arrays(cli):
    example = Path(__file__).parents[2] / "docs/examples/tensor_kl.py"
    run = cli("edges", *MASSES, "--against", f"{example}:categorical", "--points", "0", "--format", "json")
    assert run.code == 1 and all(len(entry["inputs"]["q"]) == 3 for entry in json.loads(run.out)["findings"])


@pytest.mark.parametrize(
    ("pair", "options", "cause"),
    [
        (("Categorical(q)", "Categorical(q)"), {}, "two arrays"),
        (("DiagonalNormal(0, 1)", "IsotropicNormal(0, t)"), {}, "no symbol that stands for an array"),
        (MASSES, {"where": "z > 0"}, "no range"),
        (MASSES, {"dtype": "float16"}, "float32"),
        (MASSES, {"absolute": -1}, "tolerance"),
    ],
)
def test_unusable_input(pair, options, cause):
    with pytest.raises(InputError, match=cause):
        audit(lambda **_: 0, *pair, **options)


def test_a_slow_first_call_is_no_hang_even_after_a_restart():
    calls = []

    def lazy(x):
        time.sleep(0 if calls else 0.6)
        calls.append(x)
        while x == 1e-10:
            pass
        return 2 * x

    found = audit(lazy, "2x", where=["0 < x < 1"], points=5, timeout=0.1).findings
    assert [(finding.kind, finding.inputs) for finding in found] == [("hangs", {"x": 1e-10})]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_child_ends_with_its_parent(tmp_path):
    (tmp_path / "spin.py").write_text(
        "import os\ndef f(x):\n open('new', 'w').write(str(os.getpid())); os.rename('new', 'pid')\n while True: pass"
    )
    words = [sys.executable, "-m", "pbsym", "edges", "2x", "--against", "spin.py:f", "--timeout", "100"]
    parent = subprocess.Popen(words, cwd=tmp_path)

    def soon(condition):
        return any(condition() or time.sleep(0.05) for _ in range(1200))

    def has_ended():
        try:
            return Path(f"/proc/{child}/stat").read_text().split()[2] == "Z"
        except OSError:
            return True

    try:
        assert soon((tmp_path / "pid").exists)
    finally:
        parent.kill()
        parent.wait()
    child = int((tmp_path / "pid").read_text())
    if not soon(has_ended):
        os.kill(child, signal.SIGKILL)
        pytest.fail("the child outlived its parent")


def test_ranges_for_a_bound():
    def linear(risk, kl, n, delta, lam):
        assert n <= 100 and lam > 2
        return risk + (kl - math.log(delta)) / (lam * n) + lam / 8

    assert audit(linear, "linear", where=["n <= 100", r"\lambda > 2"], points=10).passed

"""`pbsym certify` and the lower kl inverse, against the same figures computed here with SciPy and mpmath."""

import json
import math
import pickle
from pathlib import Path

import mpmath
import numpy as np
import pytest
from safetensors.numpy import save_file
from scipy import optimize, special

from pbsym import certify_network, kl_inverse

RANDOM = np.random.default_rng(0)
SHAPES = {"fc1.weight": (8, 5), "fc1.bias": (8,), "out.weight": (2, 8)}
PRIOR = {name: RANDOM.normal(size=shape) for name, shape in SHAPES.items()}
MEANS = {name: PRIOR[name] + RANDOM.normal(0, 0.03, shape) for name, shape in SHAPES.items()}
SDS = {name: RANDOM.uniform(0.02, 0.06, shape) for name, shape in SHAPES.items()}
STORED = {
    "sigma": lambda s: s,
    "log_sigma": np.log,
    "logvar": lambda s: 2 * np.log(s),
    "rho": lambda s: np.log(np.expm1(s)),
}
SAMPLE = {"n": 5000, "draws": 2000, "errors": 700_000, "delta": "0.025", "draws_delta": "0.01"}
WORDS = "--n 5000 --draws 2000 --errors 700000 --delta 0.025 --draws-delta 0.01 --grid 0.01,0.05,0.2".split()


def tensors(word="rho"):
    return {f"{name}_mu": MEANS[name] for name in SHAPES} | {
        f"{name}_{word}": STORED[word](SDS[name]) for name in SHAPES
    }


def inverse(q, budget):
    return optimize.brentq(lambda p: special.rel_entr([q, 1 - q], [p, 1 - p]).sum() - budget, q, 1 - 1e-15, xtol=1e-15)


def expected(sd, weight, centred=True):
    shifts = {name: MEANS[name] - centred * PRIOR[name] for name in SHAPES}
    kl = sum((np.log(sd / SDS[k]) + (SDS[k] ** 2 + shifts[k] ** 2) / (2 * sd**2) - 0.5).sum() for k in SHAPES)
    return inverse(inverse(0.07, math.log(200) / 2000), (kl + math.log(2 * math.sqrt(5000) / (weight * 0.025))) / 5000)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savez("prior.npz", **PRIOR)
    np.savez("net.npz", **tensors())


@pytest.mark.parametrize("word", STORED)
def test_each_spread_gives_the_same_certificate(cli, word):
    save_file(tensors(word), "net.safetensors")
    record = json.loads(cli("certify", "net.safetensors", "--prior-mean", "prior.npz", *WORDS, "--format", "json").out)
    assert float(record["upper"]) == pytest.approx(expected(0.05, 1 / 3), rel=1e-11)
    assert (record["confidence"], record["prior"]["sd"], len(record["layers"])) == ("0.965", "0.05", 3)


def test_a_named_prior_about_zero_and_a_list_of_errors():
    np.save("errors.npy", np.tile([300, 400], 1000))
    options = SAMPLE | {"errors": "errors.npy", "draws": None}
    found = certify_network("net.npz", grid=["0.5", "1"], prior_sd="1/2", digits=12, **options)
    assert float(found.bound.upper) == pytest.approx(expected(0.5, 1 / 2, centred=False), rel=1e-10)


def test_a_geometric_grid_takes_its_best():
    found = certify_network("net.npz", geometric_grid=["0.1", 100], prior_mean="prior.npz", digits=12, **SAMPLE)
    best = min((expected(math.sqrt(0.1 * math.exp(-j / 100)), 6 / (math.pi * j) ** 2), j) for j in range(250, 450))
    assert (float(found.bound.upper), found.index) == pytest.approx(best, rel=1e-10)


def test_bfloat16_and_other_namings():
    header = {
        name: {"dtype": "BF16", "shape": [1], "data_offsets": [at, at + 2]}
        for name, at in (("w.loc", 0), ("w.scale", 2))
    }
    text = json.dumps(header).encode()
    Path("half.safetensors").write_bytes(len(text).to_bytes(8, "little") + text + bytes([0, 0x40, 0x80, 0x3F]))
    assert float(certify_network("half.safetensors", grid=[1], **SAMPLE).kl) == pytest.approx(2, abs=2e-5)
    np.savez("same.npz", mu_weight=[0.0], log_sigma2_weight=[0.0], steps=7)
    found = certify_network("same.npz", grid=[1], ignore=["st*"], **SAMPLE)
    assert (float(found.kl) < 1e-20, found.ignored, found.layers[0].spread) == (True, ("steps",), "log-variance")


@pytest.mark.parametrize(
    ("changes", "words", "cause"),
    [
        ({"norm.weight": np.ones(3)}, [], "norm.weight must be one mean and one spread"),
        ({"fc1.bias_sigma": np.ones(8)}, [], "must be one mean and one spread"),
        ({"fc1.bias_rho": np.ones(7)}, [], "shapes differ"),
        ({"fc1.bias_mu": np.full(8, np.nan)}, [], "must be finite"),
        ({"fc1.bias_mu": np.array([{}])}, [], "pickled"),
        ({"fc1.bias_rho": np.full(8, 1e300)}, [], "range of floats"),
        ({"new_mu": [0.0], "new_rho": [0.0]}, ["--prior-mean", "prior.npz"], "one mean for new_mu"),
        ({}, ["--spread", "sigma"], "is read as σ"),
        ({}, ["--prior-sd", "0.03"], "not on the declared grid"),
        ({}, ["--grid", "0.1,0"], "must lie between"),
        ({}, ["--errors", "10000001"], "risk"),
        ({}, ["--delta", "0.995"], "δ"),
        ({}, ["--draws-delta", "0"], "δ"),
        ({}, ["--n", "2.5"], "whole number"),
        ({}, ["--risk", "0.1"], "either"),
        ({}, ["-o", "net.npz"], "net.npz"),
    ],
)
def test_unusable_input(cli, changes, words, cause):
    np.savez("net.npz", **tensors() | changes)
    run = cli("certify", "net.npz", *WORDS, *words)
    assert (run.code, run.out) == (2, "") and cause in run.err


@pytest.mark.parametrize("name", ["net.pt", "net.npz", "net.safetensors"])
def test_a_pickle_is_never_loaded(cli, name):
    class Trap:
        def __reduce__(self):
            return Path.touch, (Path("loaded"),)

    Path(name).write_bytes(pickle.dumps(Trap()))
    assert cli("certify", name, *WORDS).code == 2 and not Path("loaded").exists()


@pytest.mark.parametrize(("q", "b"), [("0.1", "0.02"), ("0.001", "50"), ("1", "3"), ("0.999", "1e-30"), ("0.5", "2")])
def test_the_lower_inverse(q, b):
    found = kl_inverse(q, b, 25, lower=True)
    with mpmath.workdps(120):
        q, b, ends = mpmath.mpf(q), mpmath.mpf(b), map(mpmath.mpf, (found.lower, found.upper))
        outer, inner = (q * mpmath.log(q / p) + ((1 - q) * mpmath.log((1 - q) / (1 - p)) if q < 1 else 0) for p in ends)
        assert inner <= b <= outer and mpmath.mpf(found.upper) < q


def test_the_lower_inverse_at_its_ends():
    assert (kl_inverse(0, 1, lower=True).value, kl_inverse("0.3", 0, lower=True).value) == ("0", "0.3")

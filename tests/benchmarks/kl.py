"""Each symbolic pair in a process that has proved nothing yet, and a certified divergence of a million weights."""

import json
import multiprocessing
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy

from pbsym.distributions.census import KINDS, kind_of, pairs, symbolic
from pbsym.distributions.divergence import kl

WEIGHTS = 1_000_000


def derive(pair):
    start = time.process_time()
    found = kl(symbolic(pair[0], 1), symbolic(pair[1], 2))
    assert found.theorem is not None
    return time.process_time() - start, kind_of(found), pair


def million_weights():
    generator = numpy.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{name}.npz") for name in "qp"]
        for path in paths:
            numpy.savez(path, mean=generator.normal(size=WEIGHTS), sd=generator.uniform(0.01, 0.1, size=WEIGHTS))
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "pbsym", "kl", *paths, "--digits", "20"], capture_output=True, check=True)
        return time.perf_counter() - start


def measure():
    # A new interpreter serves the workers, so that no lemma which another benchmark proved is at hand.
    results = json.loads(subprocess.run([sys.executable, __file__], capture_output=True, check=True).stdout)
    finite = [seconds for seconds, kind, _ in results if kind == KINDS[0]]
    slowest, _, (q, p) = max(results)
    return {
        "ordered pairs with a finite closed form (target: over 60)": f"{len(finite)} of {len(results)}",
        "a symbolic pair from the axioms, median of those": f"{statistics.median(finite):.2f} s",
        "the slowest pair (target: under 1 s)": f"{slowest:.2f} s ({q} against {p})",
        "`pbsym kl` on a million weights, 20 digits (target: under 10 s)": f"{million_weights():.1f} s",
    }


if __name__ == "__main__":
    import z3  # noqa: F401  (loading it is no part of a derivation)

    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        print(json.dumps(pool.map(derive, pairs(), chunksize=1)))

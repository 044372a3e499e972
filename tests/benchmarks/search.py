"""The search for a counterexample, on the true and false twins of its tests."""

from statistics import median
from time import process_time

from pbsym.numerics import search
from tests.numerics.test_search import PAIRS


def measure() -> dict[str, str]:
    figures = {}
    for label, place in (("true", 0), ("false", 1)):
        seconds = []
        for case in PAIRS.values():
            start = process_time()
            search(case[place], case[2])
            seconds.append(process_time() - start)
        figure = f"median {1000 * median(seconds):.0f} ms, slowest {1000 * max(seconds):.0f} ms"
        figures[f"Full search on a {label} claim ({len(PAIRS)} claims)"] = figure
    return figures

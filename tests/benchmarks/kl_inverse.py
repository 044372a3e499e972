"""A certified 50-digit kl inverse, from strings to strings, beside plain bisection in mpmath."""

from timeit import repeat

import mpmath

from pbsym.bounds import kl_inverse

DIGITS = 50
INPUTS = [("0.1", "0.0121"), ("0.028", "0.0937"), ("0.5654", "0.0849"), ("0.25", "0.59"), ("0.001", "0.0004")]


def bisect(risk: str, budget: str) -> str:
    with mpmath.workdps(DIGITS + 5):
        q, b = mpmath.mpf(risk), mpmath.mpf(budget)
        low, high, tolerance = q, mpmath.mpf(1), mpmath.mpf(10) ** -DIGITS
        while high - low > tolerance * low:
            p = (low + high) / 2
            is_above = q * mpmath.log(q / p) + (1 - q) * mpmath.log((1 - q) / (1 - p)) > b
            low, high = (low, p) if is_above else (p, high)
        return mpmath.nstr(high, DIGITS)


def seconds(invert) -> float:
    return min(repeat(lambda: [invert(*pair) for pair in INPUTS], number=3, repeat=9)) / (3 * len(INPUTS))


def measure() -> dict[str, str]:
    ours, theirs = seconds(lambda q, b: kl_inverse(q, b, DIGITS)), seconds(bisect)
    return {
        "certified 50-digit kl inverse": f"{ours * 1e6:.0f} µs",
        "mpmath bisection to 50 digits": f"{theirs * 1e6:.0f} µs",
        "kl inverse, speed-up (target: at least 30)": f"{theirs / ours:.0f}×",
    }

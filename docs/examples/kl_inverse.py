"""Two implementations of the kl bound, for `pbsym edges seeger --against`."""

import math

import mpmath


def hasty(risk, kl, n, delta):
    """Bisection in floats, stopped at a relative 1e-5. Its last midpoint may lie below the root."""
    budget = (kl + math.log(2 * math.sqrt(n) / delta)) / n
    low, high, middle = risk, 1.0, risk
    while high - low > 1e-5 * high:
        middle = (low + high) / 2
        divergence = (1 - risk) * math.log((1 - risk) / (1 - middle)) + (risk and risk * math.log(risk / middle))
        low, high = (low, middle) if divergence > budget else (middle, high)
    return middle


def careful(risk, kl, n, delta):
    """Bisection in mpmath, which keeps the upper end and rounds it up."""
    with mpmath.workdps(60):
        q = mpmath.mpf(risk)
        budget = (kl + mpmath.log(2 * mpmath.sqrt(n) / delta)) / n
        low, high = q, mpmath.mpf(1)
        while high - low > 1e-12 * high:
            p = (low + high) / 2
            divergence = (1 - q) * mpmath.log((1 - q) / (1 - p)) + (q and q * mpmath.log(q / p))
            low, high = (low, p) if divergence > budget else (p, high)
        return min(1.0, math.nextafter(float(high), math.inf))

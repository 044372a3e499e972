"""Tolerances, and the analytic operators by mpmath's numerical methods."""

from collections.abc import Callable
from typing import NamedTuple

import mpmath
from mpmath import inf, isfinite, isnan, mpf, nan

DIGITS = 90
_EXACT, _ORDINARY, _QUADRATURE = mpf("1e-75"), mpf("1e-22"), mpf("1e-6")
_STEP = mpf(2) ** -50


class Untestable(Exception):
    """This model says nothing on the statement."""


class Continuous(NamedTuple):
    base: str  # "lebesgue" or "counting"
    point: Callable  # from a number
    weight: Callable


class Analysis:
    def __init__(self, allowance):
        self.tolerance, self.allowance = _ORDINARY, allowance
        self.memory = {}
        self.landmarks = []  # the numbers in play, where functions may have corners

    def spend(self):
        self.allowance -= 1
        if self.allowance < 0:
            raise Untestable

    def close(self, a, b):
        if a == b or not (isfinite(a) and isfinite(b)):
            return a == b
        return abs(a - b) <= self.tolerance * max(abs(a), abs(b))

    def below(self, a, b, strictly):
        return not (isnan(a) or isnan(b)) and (not strictly if self.close(a, b) else a < b)

    def tidied(self, result, summands):
        """Remove the rounding error from an integer, and from a difference of equals."""
        _, mantissa, exponent, bits = result._mpf_
        if not mantissa:
            return result
        if summands and exponent + bits < sum(summands[0]._mpf_[2:]) - 20:
            if abs(result) <= self.tolerance * abs(summands[0]):
                return mpf(0)
        if bits > 200 and -2 < exponent + bits < 20 and abs(float(result) - round(float(result))) < 1e-9:
            return whole if abs(result - (whole := mpmath.nint(result))) <= _EXACT else result
        return result

    def op_derivative(self, _, f, x):
        if not isfinite(x):
            return nan
        outer, self.tolerance = self.tolerance, _EXACT
        try:
            left, middle, right = f(x - _STEP), f(x), f(x + _STEP)
        finally:
            rough, self.tolerance = self.tolerance is _QUADRATURE, outer
        if rough:
            raise Untestable
        slope = (right - left) / (2 * _STEP)
        if not isfinite(left + middle + right) or abs(right - 2 * middle + left) > 1e-8 * _STEP * (1 + abs(slope)):
            return nan
        if abs(slope) > 1e10:
            raise Untestable
        whole = mpmath.nint(slope)
        return whole if abs(slope - whole) < _ORDINARY else slope

    def op_limit(self, _, f, x):
        if isnan(x):
            return nan
        near, nearer = ([x + h, x - h] if isfinite(x) else [mpmath.sign(x) / h] for h in (_STEP, _STEP / 1024))
        outer, self.tolerance = self.tolerance, _EXACT
        values = list(map(f, near + nearer))
        self.tolerance = max(outer, _QUADRATURE)
        if not all(abs(value - values[-1]) <= 1e-9 for value in values):
            raise Untestable
        return values[-1] if abs(values[-1]) > 1e-8 else mpf(0)

    def op_sequence_limit(self, term, f):
        return self.op_limit(term, f, inf)

    def right_end(self, inside, grid):
        """Of an interval that holds a point of the grid: by bisection, and a millionth too large at most."""
        low = max((x for x in grid if inside(x)), default=None)
        if low is None or (high := min((x for x in grid if x > low), default=None)) is None:
            raise Untestable
        while high - low > 1e-6:
            low, high = (middle, high) if inside(middle := (low + high) / 2) else (low, middle)
        return high

    def series(self, term, first, step=1):
        total, small = mpf(0), 0
        for k in range(first, first + 400 * step, step):
            total += (value := term(mpf(k)))
            small = small + 1 if abs(value) <= 1e-12 * abs(total) else 0
            if isnan(total) or small > 12:
                self.tolerance = _QUADRATURE
                return total
        raise Untestable

    def support(self, measure):
        """Some points that stand for almost all."""
        if measure.base == "counting":
            numbers = map(mpf, range(-3, 9))
        else:
            numbers = [x + side * mpf("0.0137") for x in self.cuts() for side in (-1, 1)] + [mpf("-9.1"), mpf("9.1")]
        return [point for point in map(measure.point, numbers) if measure.weight(point) > 0]

    def cuts(self):
        return sorted({mpf(0), mpf(1), *(x for x in self.landmarks if isfinite(x))})

    def on_integers(self, atoms):
        if not all(isinstance(x, mpf) and mpmath.isint(x) for x, _ in atoms):
            raise Untestable
        return Continuous("counting", lambda x: x, lambda k: sum((mass for x, mass in atoms if x == k), mpf(0)))

    def same_continuous(self, a, b):
        a, b = (m if isinstance(m, Continuous) else self.on_integers(m) for m in (a, b))
        return a.base == b.base and all(self.close(a.weight(x), b.weight(x)) for x in self.support(a) + self.support(b))

    def diverges(self, f):
        """Whether f is nonnegative, and like 1/distance or worse at some cut, or like 1/x or worse far out."""
        outer, self.tolerance = self.tolerance, _EXACT
        near = [[h * f(x + side * h) for h in (_STEP, _STEP**2)] for x in self.cuts() for side in (-1, 1)]
        far = [[abs(x) * f(x) for x in (side / _STEP, side / _STEP**2)] for side in (-1, 1)]
        self.tolerance = outer
        return all(a >= 0 for a, _ in near + far) and any(b > 0.99 * a > 0 for a, b in near + far)

    def continuous_integral(self, measure, f):
        def weighted(x):
            weight = measure.weight(point := measure.point(x))
            return weight * f(point) if weight else weight

        if measure.base == "counting":
            return self.series(weighted, 0) + self.series(weighted, -1, -1)

        def precisely(x):
            with mpmath.workdps(DIGITS):
                return weighted(x)

        if self.diverges(weighted):
            return inf
        if not all(abs(weighted(mpf(x))) < 1e-9 for x in (-(10**6), 10**6)):
            raise Untestable
        outer, self.tolerance = self.tolerance, _EXACT
        with mpmath.workdps(13):
            value, error = mpmath.quad(precisely, [-inf, *self.cuts(), inf], error=True, maxdegree=5)
        self.tolerance = max(outer, _QUADRATURE)
        if not error < 1e-10 * (1 + abs(value)) or abs(value) > 1e8:
            raise Untestable
        return value if abs(value) > 1e-10 else mpf(0)

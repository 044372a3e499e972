"""Random formulas: whatever is certified of an integral, a supremum, a limit or a derivative, mpmath must agree."""

from contextlib import suppress
from random import Random

import mpmath
import pytest

from pbsym.edges.floats import PRECISE
from pbsym.numerics import Undecided
from pbsym.numerics.evaluate import NO_WORLD, evaluate
from pbsym.numerics.functions import TooLarge
from pbsym.numerics.operations import WORLD
from pbsym.numerics.scalars import Special
from pbsym.numerics.work import evaluation
from pbsym.terms import Lambda, Var, as_term, for_all, ops, vocabulary

x = Var("x")
UNARY = [
    ops.exp,
    lambda u: ops.exp(-u),
    lambda u: ops.exp(-u),
    ops.log,
    ops.sqrt,
    ops.absolute,
    ops.sin,
    lambda u: u**2,
]
BINARY = [
    ops.add,
    ops.sub,
    ops.mul,
    ops.mul,
    ops.div,
    ops.div,
    ops.power,
    ops.minimum,
    lambda a, b: ops.ite(a < 1, a, b),
]
RANGES = [(0, 1), (0, None), (1, None), (-1, 2)]


def formula(random, depth=3):
    if depth == 0 or random.random() < 0.15:
        return as_term(random.choice([x, x, x, x, 1, 2, "0.5", -1]))
    if random.random() < 0.4:
        return random.choice(UNARY)(formula(random, depth - 1))
    return random.choice(BINARY)(formula(random, depth - 1), formula(random, depth - 1))


def certified(term):
    """The ends of its enclosure, or its truth."""
    with evaluation(96, 20_000):
        value = evaluate(term, {WORLD: NO_WORLD})
    if isinstance(value, bool):
        return value
    if type(value) is Special:
        return [mpmath.mpf({"PLUS": "inf", "MINUS": "-inf"}.get(value.name, "nan"))] * 2
    middle, radius = (float(value.mid()), float(value.rad())) if hasattr(value, "rad") else (float(value), 0)
    return middle - radius - 1e-9 * abs(middle), middle + radius + 1e-9 * abs(middle)


def inside(low, high):
    return (x > low) & (x < (ops.INFINITY if high is None else high))


def samples(f, low, high):
    steps = [mpmath.mpf(k) / 16 for k in range(1, 48)] + [mpmath.mpf(10) ** k for k in (-9, -3, 1, 2)]
    return [f(low + step) for step in steps if high is None or low + step < high]


def check_integral(term, f, low, high):
    least, most = certified(vocabulary.interval_integral(low, ops.INFINITY if high is None else high, Lambda(x, term)))
    cuts = [cut for cut in (-1, 0, 0.5, 1, 2, 10) if cut >= low and (high is None or cut <= high)]
    with mpmath.workdps(15):
        value, error = mpmath.quad(f, cuts + [mpmath.inf] * (high is None), error=True, maxdegree=4)
    if not error < 1e-9 or abs(value) > 1e6:
        raise Undecided
    return least - 1e-6 <= value <= most + 1e-6


def check_supremum(term, f, low, high):
    _, most = certified(ops.supremum(Lambda(x, inside(low, high)), Lambda(x, term)))
    return mpmath.isnan(most) or all(value <= most + 1e-12 for value in samples(f, low, high))


def check_for_all(term, f, low, high):
    if not certified(for_all(x, ops.implies(inside(low, high), term <= 1))):
        raise Undecided
    return all(value <= 1 + 1e-12 for value in samples(f, low, high))


def check_limit(term, f, low, high):
    least, most = certified(ops.limit(Lambda(x, term), ops.INFINITY if high is None else low))
    near, nearer = (f(far if high is None else low + 1 / far) for far in (mpmath.mpf(10) ** k for k in (20, 60)))
    if mpmath.isinf(least):
        return mpmath.sign(least) * (nearer - near) > 0
    return mpmath.isnan(least) or abs(nearer - most) < 1e-6 * (1 + abs(most)) or abs(nearer - most) < abs(near - most)


def check_derivative(term, f, low, _):
    least, most = certified(ops.derivative(Lambda(x, term), low))
    slopes = [(f(low + step) - f(mpmath.mpf(low))) / step for step in (mpmath.mpf(2) ** -60, -(mpmath.mpf(2) ** -60))]
    return (
        not mpmath.isfinite(slopes[0]) if mpmath.isnan(least) else all(least - 1e-9 <= s <= most + 1e-9 for s in slopes)
    )


def mismatches(check, seed, count):
    random, decided, wrong = Random(seed), 0, []
    for _ in range(count):
        term, ends = formula(random), random.choice(RANGES)

        def f(point, term=term):
            with mpmath.workdps(400 if check is check_limit else 50):
                return PRECISE.at(term, {x: point})

        with suppress(Undecided, TooLarge), mpmath.workdps(100):
            wrong += [] if check(term, f, *ends) else [(term, ends)]
            decided += 1
    return decided, wrong


@pytest.mark.parametrize("check", [check_integral, check_supremum, check_for_all, check_limit, check_derivative])
def test_mpmath_agrees(check):
    decided, wrong = mismatches(check, seed=0, count=50)
    assert wrong == [] and decided >= 8

"""The inverses of the binary kl, as Arb balls. The upper is the largest p in [0, 1] with kl(q‖p) ≤ b.

Write p = q + (1 − q)(1 − e⁻ᵘ). In u ≥ 0 the divergence is increasing and convex, has no pole, and keeps its relative
accuracy near 0 and near 1. Newton's method only proposes a root; the signs on either side of it certify the ball.
"""

from typing import Any

from flint import arb, ctx

from pbsym.kernel.enclosure import precision
from pbsym.numerics.scalars import Scalar

Ball = Any
_MOST_STEPS = 200
_GUARD_BITS = 20


def kl_inverse_at(q: Scalar, b: Scalar, bits: int) -> Scalar:
    """The inverse at finite values and a given precision. It is exact where it is q itself."""
    if b == 0 or q == 1:
        return q
    with precision(bits):
        return kl_inverse_ball(arb(q), arb(b))


def lower_kl_inverse_at(q: Scalar, b: Scalar, bits: int) -> Scalar:
    """The least p with kl(q‖p) ≤ b. It is 1 less the upper inverse at 1 − q, since kl(q‖p) = kl(1 − q‖1 − p)."""
    if b == 0 or q == 0:
        return q
    with precision(bits):
        q, b = arb(q), arb(b)
        mirrored = 1 - kl_inverse_ball(1 - q, b)
        # That loses a tiny p. The equation kl = b, solved for its log p, gives it back.
        rest = 0 if q == 1 else (1 - q) * ((-q).log1p() - (-mirrored).log1p())
        solved = q * ((rest - b) / q).exp()
        return solved if solved.rad() < mirrored.rad() else mirrored


def kl_inverse_ball(q: Ball, b: Ball) -> Ball:
    """A ball that holds the inverse for every q in [0, 1] and b ≥ 0 within the given balls."""
    if q.is_zero():
        return -(-b).expm1()
    if q == 1 or b.is_zero():
        return q
    if not (0 < q < 1 and b > 0):
        # The inverse rises with both arguments, so the corners of the balls enclose it.
        low, high = (
            kl_inverse_ball(_clipped(x), max(y, arb(0))) for x, y in ((q.lower(), b.lower()), (q.upper(), b.upper()))
        )
        return low.union(high)
    rest = 1 - q
    # Both hold since kl(q‖p) is the integral of (t − q)/(t(1 − t)) from q to p, and t(1 − t) ≤ min(p, 1 − q).
    widest_gap = ((2 * q * b).sqrt() + 2 * b).min((2 * rest * b).sqrt()).min(rest)
    coarse = q.union(q + widest_gap)
    if not widest_gap > q * arb(2) ** (_GUARD_BITS - ctx.prec):
        return coarse
    start = (b - q * q.log()) / rest
    if widest_gap < rest * 0.999:
        start = start.min(-(-widest_gap / rest).log1p())
    u, step = _newton(q, rest, b, start.mid())
    for _ in range(4):
        low, high = (u - step).mid(), (u + step).mid()
        (below, low_gap), (above, high_gap) = (_excess(q, rest, b, end) for end in (max(low, arb(0)), high))
        if below < 0 < above:
            return (q + low_gap).union(q + high_gap)
        step *= 16
    return coarse


def _clipped(x: Ball) -> Ball:
    return min(max(x, arb(0)), arb(1))


def _excess(q: Ball, rest: Ball, b: Ball, u: Ball) -> tuple[Ball, Ball]:
    """kl(q‖p) − b, and p − q."""
    gap = -rest * (-u).expm1()
    return rest * u - q * (gap / q).log1p() - b, gap


def _newton(q: Ball, rest: Ball, b: Ball, u: Ball) -> tuple[Ball, Ball]:
    """A point as near the root as rounding allows, and a distance that should reach past the root."""
    for _ in range(_MOST_STEPS):
        excess, gap = _excess(q, rest, b, u)
        step = excess * (1 + q / gap)
        if not (step > 0 or step < 0):
            break
        u = (u - step).mid()
    return u, 4 * step.abs_upper()

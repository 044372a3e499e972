"""Fast certified values of ξ(n) and of the kl inverse. Importing this file gives them to the evaluator."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from flint import acb, arb, ctx, fmpq

from pbsym.bounds.inversion import kl_inverse_at
from pbsym.kernel.enclosure import precision
from pbsym.numerics.evaluate import evaluate
from pbsym.numerics.operations import MEANINGS, WORLD
from pbsym.numerics.scalars import Scalar, whole
from pbsym.terms import Definition, Term
from pbsym.theory.concentration.xi import xi
from pbsym.theory.information.kl_inverse import klinv

_LARGEST_EXACT = 100  # up to here ξ is summed as it is defined


def _xi(count: Any) -> Scalar | None:
    n = whole(count) if type(count) is fmpq else None
    return xi_integral(n, ctx.prec) if n is not None and n > _LARGEST_EXACT else None


@lru_cache(maxsize=256)
def xi_integral(n: int, bits: int) -> Scalar:
    """An enclosure of ξ(n) = ∫₀^∞ (1 + x/n)ⁿ e⁻ˣ dx, which is 1 plus Ramanujan's Q(n), at the working precision.

    With x = u√n the integrand is log-concave and close to exp(−u²/2), so the cost does not grow with n.
    """
    with precision(bits + 20):
        root = arb(n).sqrt()

        def height(u: Any, analytic: bool = False) -> Any:
            z = u / root
            if analytic and not z.real > -1:
                return acb("nan")
            # Near zero, log(1 + z) − z is written so that nothing cancels, or a wide ball would say nothing.
            return (n * (-z * z / 2 * (-z).hypgeom_2f1(1, 2, 3) if abs(z) < 0.25 else z.log1p() - z)).exp()

        end = 1
        while not abs(height(acb(end))) < arb(2) ** -bits:
            end *= 2
        tail = height(acb(end)).real * (root + end) / (root * end)  # under the tangent of its logarithm
        body = acb.integral(height, 0, end, rel_tol=arb(2) ** -bits, abs_tol=arb(2) ** -bits).real
        return root * (body + tail.union(0))


def _kl_inverse(q: Any, b: Any) -> Scalar | None:
    is_finite = {type(q), type(b)} <= {fmpq, arb}
    return kl_inverse_at(q, b, ctx.prec) if is_finite and q >= 0 and q <= 1 and b >= 0 else None


def _or_by_definition(op: Definition, compute: Callable[..., Scalar | None]) -> None:
    def meaning(_: Term, world: Any, *values: Any) -> Any:
        fast = compute(*values)
        return (
            evaluate(op.body, {WORLD: world, **dict(zip(op.parameters, values, strict=True))}) if fast is None else fast
        )

    MEANINGS[op] = meaning


_or_by_definition(xi, _xi)
_or_by_definition(klinv, _kl_inverse)

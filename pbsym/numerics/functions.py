"""`FUNCTIONS`, the one table of scalar functions of one argument: a row has all that numerics needs of one.

The mpmath column is a second opinion. It shares no code with the kernel or with the certified column, NaN stands for
its undefined value, and it certifies nothing.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import mpmath
from mpmath import inf, isfinite, isint, nan

from pbsym.numerics import scalars
from pbsym.numerics.scalars import ONE, ZERO, Scalar, on_reals
from pbsym.terms import Term, Var, ops

x, y = Var("x"), Var("y")  # the argument and the value, in a derivative
_LARGEST_EXPONENT = 1 << 12  # bits; mpmath would try to write out a longer one


@dataclass(frozen=True)
class ScalarFunction:
    """A row of the table. `certified` works on exact numbers, balls, ±∞ and undefined; `mp` and `machine` round.

    `derivative` is a term in the argument x and the value y. `analytic` tells whether the function, as Arb's method of
    the same name, may be applied to a complex ball; integrals need it. `bounds` hold all its values.
    """

    certified: Callable[[Scalar], Scalar]
    mp: Callable[[Any], Any]
    machine: Callable[[float], float] | None = None
    derivative: Term | None = None
    analytic: Callable[[Any], bool] | None = None
    bounds: tuple[int, int] | None = None


class TooLarge(ArithmeticError):
    """Raised for a number with which mpmath would not finish."""


def tame(value: Any) -> Any:
    """The value, unless mpmath could not finish with it."""
    if value and mpmath.mag(value) > _LARGEST_EXPONENT:
        raise TooLarge
    return value


def _on(domain: Callable[[Any], bool], function: Callable[[Any], Any], at_infinity: Any = nan) -> Callable[[Any], Any]:
    return lambda a: at_infinity if a == inf else function(a) if isfinite(a) and domain(a) else nan


def _finite(function: Callable[[Any], Any], at_infinity: Any = nan) -> Callable[[Any], Any]:
    return _on(_everywhere, lambda a: function(tame(a)), at_infinity)


def _off_poles(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return _on(lambda a: a > 0 or not isint(a), lambda a: function(tame(a)))


def _everywhere(_: Any) -> bool:
    return True


def _right_half(ball: Any) -> bool:
    return bool(ball.real > 0)


FUNCTIONS = {
    "exp": ScalarFunction(scalars.exp, _finite(mpmath.exp, inf), math.exp, y, _everywhere),
    "log": ScalarFunction(scalars.log, _on(lambda a: a > 0, mpmath.log, inf), math.log, ops.div(1, x), _right_half),
    "sqrt": ScalarFunction(
        scalars.sqrt, _on(lambda a: a >= 0, mpmath.sqrt, inf), math.sqrt, ops.div(1, 2) / y, _right_half
    ),
    "abs": ScalarFunction(scalars.absolute, abs, abs, x / y),
    "sin": ScalarFunction(on_reals("sin", ZERO), _finite(mpmath.sin), math.sin, ops.cos(x), _everywhere, (-1, 1)),
    "cos": ScalarFunction(on_reals("cos", ONE), _finite(mpmath.cos), math.cos, -ops.sin(x), _everywhere, (-1, 1)),
    "atan": ScalarFunction(
        on_reals("atan", ZERO), _finite(mpmath.atan), math.atan, ops.div(1, 1 + x**2), lambda z: abs(z.imag) < 1,
        (-2, 2),
    ),
    "erf": ScalarFunction(
        on_reals("erf", ZERO), _finite(mpmath.erf), math.erf, ops.div(2, ops.sqrt(ops.PI)) * ops.exp(-(x**2)),
        _everywhere, (-1, 1),
    ),
    "gamma": ScalarFunction(scalars.gamma, _off_poles(mpmath.gamma), math.gamma, y * ops.digamma(x), _everywhere),
    # No term gives the derivative of digamma; `expression_graph` writes it with Hurwitz's zeta.
    "digamma": ScalarFunction(scalars.digamma, _off_poles(mpmath.digamma), analytic=_everywhere),
    "floor": ScalarFunction(scalars.floor, _finite(mpmath.floor)),
    "ceiling": ScalarFunction(lambda a: scalars.neg(scalars.floor(scalars.neg(a))), _finite(mpmath.ceil)),
    "factorial": ScalarFunction(
        scalars.factorial, _on(lambda a: a >= 0 and isint(a), lambda a: mpmath.factorial(tame(a)))
    ),
}  # fmt: skip

# Every operation on certified numbers, by name.
OPERATIONS: dict[str, Callable[..., Any]] = scalars.ARITHMETIC | {name: f.certified for name, f in FUNCTIONS.items()}

"""The scalar operations in mpmath, at its working precision. NaN stands for the undefined value.

A second opinion: it shares no code with the kernel or with the certified evaluator, and it certifies nothing.
"""

import operator
from collections.abc import Callable
from typing import Any

import mpmath
from mpmath import inf, isfinite, isint, isnan, mpf, nan

_LARGEST_EXPONENT = 1 << 12  # bits; mpmath would try to write out a longer one


class TooLarge(ArithmeticError):
    """mpmath would not finish."""


def _tame(x: Any) -> Any:
    if x and mpmath.mag(x) > _LARGEST_EXPONENT:
        raise TooLarge
    return x


def _power(a: Any, b: Any) -> Any:
    if not (isfinite(a) and isfinite(b)) or a == 0 and b < 0 or a < 0 and not isint(b):
        return nan
    return mpf(1) if b == 0 else a ** _tame(b)


def _on(domain: Callable[[Any], bool], function: Callable[[Any], Any], at_infinity: Any = nan) -> Callable[[Any], Any]:
    return lambda x: at_infinity if x == inf else function(x) if isfinite(x) and domain(x) else nan


def _anywhere(function: Callable[[Any], Any], at_infinity: Any = nan) -> Callable[[Any], Any]:
    return _on(lambda _: True, lambda x: function(_tame(x)), at_infinity)


def _off_poles(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return _on(lambda x: x > 0 or not isint(x), lambda x: function(_tame(x)))


def _binomial(n: Any, k: Any) -> Any:
    if not (isint(n) and isint(k) and n >= 0):
        return nan
    return mpmath.nint(mpmath.binomial(_tame(n), k)) if 0 <= k <= n else mpf(0)


OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "neg": operator.neg, "abs": abs, "power": _power,
    "div": lambda a, b: a / b if isfinite(b) and b != 0 else nan,
    "min": lambda a, b: nan if isnan(a) or isnan(b) else min(a, b),
    "max": lambda a, b: nan if isnan(a) or isnan(b) else max(a, b),
    "exp": _anywhere(mpmath.exp, inf), "log": _on(lambda x: x > 0, mpmath.log, inf),
    "sqrt": _on(lambda x: x >= 0, mpmath.sqrt, inf), "sin": _anywhere(mpmath.sin), "cos": _anywhere(mpmath.cos),
    "atan": _anywhere(mpmath.atan), "erf": _anywhere(mpmath.erf), "floor": _anywhere(mpmath.floor),
    "ceiling": _anywhere(mpmath.ceil), "gamma": _off_poles(mpmath.gamma), "digamma": _off_poles(mpmath.digamma),
    "factorial": _on(lambda x: x >= 0 and isint(x), lambda x: mpmath.factorial(_tame(x))), "binomial": _binomial,
}  # fmt: skip

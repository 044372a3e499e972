"""`Mpmath`, the number domain of mpmath at its working precision. NaN stands for the undefined value.

A second opinion: its arithmetic shares no code with the kernel's or with the certified one, and it certifies nothing.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import mpmath
from mpmath import isfinite, isint, isnan, mpf, nan

from pbsym.numerics.compiler import COMPARISONS, Approximate, Code, Operations
from pbsym.numerics.functions import FUNCTIONS, tame
from pbsym.terms import Const, ops


def _power(a: Any, b: Any) -> Any:
    if not (isfinite(a) and isfinite(b)) or a == 0 and b < 0 or a < 0 and not isint(b):
        return nan
    return mpf(1) if b == 0 else a ** tame(b)


def _binomial(n: Any, k: Any) -> Any:
    if not (isint(n) and isint(k) and n >= 0):
        return nan
    return mpmath.nint(mpmath.binomial(tame(n), k)) if 0 <= k <= n else mpf(0)


OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "neg": operator.neg, "power": _power,
    "div": lambda a, b: a / b if isfinite(b) and b != 0 else nan, "binomial": _binomial,
    "min": lambda a, b: nan if isnan(a) or isnan(b) else min(a, b),
    "max": lambda a, b: nan if isnan(a) or isnan(b) else max(a, b),
    **{name: function.mp for name, function in FUNCTIONS.items()},
}  # fmt: skip


class Mpmath(Approximate):
    operations: Operations = {
        **{ops.PRIMITIVES[name]: function for name, function in OPERATIONS.items()}, **COMPARISONS,
        ops.is_integer: isint,
    }  # fmt: skip

    def number(self, value: Any) -> Any:
        return mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else mpf(value)

    def constant(self, term: Const) -> Code:
        return (lambda _: +mpmath.pi) if term is ops.PI else super().constant(term)

"""The number domains in which a formula is run as written: `FLOAT64`, `FLOAT32` and `PRECISE`, which is mpmath."""

import math
import operator
import struct
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

import mpmath
from flint import arb, fmpq
from mpmath.libmp import to_rational

from pbsym.bounds.statements import RISK
from pbsym.edges.scalarise import expm1, lgamma, log1p, scalarise, zeta
from pbsym.numerics.approximate import OPERATIONS, Mpmath
from pbsym.numerics.certified import value_at
from pbsym.numerics.compiler import COMPARISONS, Approximate
from pbsym.numerics.functions import FUNCTIONS, tame
from pbsym.numerics.scalars import PLUS, UNDEFINED, Scalar, Special
from pbsym.terms import Definition, Op, Term, Var, ops
from pbsym.terms.vocabulary import binary_kl, cosh, sinh, tan, tanh
from pbsym.theory.concentration.xi import xi
from pbsym.theory.information.kl_inverse import klinv

TRUE_RISK = Var("p")


def _above(low: float, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda a: function(tame(a)) if mpmath.isfinite(a) and a > low else mpmath.nan


def _by_enclosure(op: Definition) -> Callable[..., Any]:
    """The function in mpmath, from its certified value."""

    def function(*args: Any) -> Any:
        if not all(map(mpmath.isfinite, args)):
            return mpmath.mpf(1) if op is klinv and args[1] == math.inf else mpmath.nan
        point = {
            var: Fraction(*map(int, to_rational(mpmath.mpf(x)._mpf_)))
            for var, x in zip(op.parameters, args, strict=True)
        }
        value = value_at(op(*op.parameters), point, mpmath.mp.prec + 20)
        if type(value) is fmpq:
            return mpmath.mpf(int(value.p)) / int(value.q)
        return mpmath.mpf(value.mid()) if isinstance(value, arb) else mpmath.nan

    return function


class _Precise(Mpmath):
    operations = {
        **Mpmath.operations,
        log1p: _above(-1, mpmath.log1p), expm1: _above(-math.inf, mpmath.expm1), lgamma: _above(0, mpmath.loggamma),
        **{op: _above(-math.inf, getattr(mpmath, op.name)) for op in (tan, sinh, cosh, tanh)},
        klinv: _by_enclosure(klinv), xi: _by_enclosure(xi),
    }  # fmt: skip


def _by_mpmath(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args: function(*map(mpmath.mpf, args))


_MACHINE: dict[Op, Callable[..., Any]] = {
    **{ops.PRIMITIVES[name]: _by_mpmath(function) for name, function in OPERATIONS.items()},
    **{ops.PRIMITIVES[name]: function.machine for name, function in FUNCTIONS.items() if function.machine},
    ops.add: operator.add, ops.sub: operator.sub, ops.mul: operator.mul, ops.div: operator.truediv, ops.power: math.pow,
    log1p: math.log1p, expm1: math.expm1, lgamma: math.lgamma, tan: math.tan, sinh: math.sinh, cosh: math.cosh,
    tanh: math.tanh, zeta: lru_cache(1 << 14)(lambda k, a: float(arb(k).zeta(a))),
    ops.digamma: lambda a: float(arb(a).digamma()), xi: _by_enclosure(xi),
}  # fmt: skip


class Floats(Approximate):
    """A float format, as in NumPy: infinities and NaN, never an exception. `layout` is its code in `struct`."""

    def __init__(self, name: str, digits: int, layout: str, bits: int, smallest: float, largest: float) -> None:
        super().__init__()
        self.name, self.digits, self._layout = name, digits, struct.Struct("<" + layout)
        self.bits, self.smallest, self.largest = bits, smallest, largest  # of the significand; of normal numbers
        self.operations = {**{op: self._total(op) for op in _MACHINE}, **COMPARISONS}
        self.operations[klinv] = partial(bisect_kl, self, scalarise(binary_kl(RISK, TRUE_RISK)))

    def number(self, value: Any) -> float:
        if self.bits == 53 and type(value) is float:
            return value
        try:
            return self._layout.unpack(self._layout.pack(float(value)))[0]  # type: ignore[no-any-return]
        except OverflowError:
            return math.inf if value > 0 else -math.inf

    def holds(self, value: Any) -> bool:
        """Whether the value is 0, or rounds to a normal number."""
        return not value or self.smallest <= abs(self.number(value)) < math.inf

    def _total(self, op: Op) -> Callable[..., float]:
        def operation(*args: float) -> float:
            a, b = args[0], args[-1]
            if op is ops.div and b == 0:
                return a * math.copysign(math.inf, b)
            if op is ops.log and a == 0 or op is log1p and a == -1:
                return -math.inf
            try:
                return self.number(_MACHINE[op](*args))
            except OverflowError:
                return -math.inf if a < 0 and (op is sinh or op is ops.power and b % 2 == 1) else math.inf
            except ValueError:
                return math.inf if op is ops.power and a == 0 else math.nan

        return operation


PRECISE = _Precise()


def bisect_kl(kind: Floats, divergence: Term, risk: float, budget: float) -> float:
    """The kl inverse as a program would find it: bisection on the kl as written, until the floats run out."""
    low, high, number = risk, 1.0, kind.number
    while not math.isnan(budget) and low < (middle := number((low + high) / 2)) < high:
        is_over = kind.at(divergence, {RISK: risk, TRUE_RISK: middle}) > budget
        low, high = (low, middle) if is_over else (middle, high)
    return budget if math.isnan(budget) else high


FLOAT64 = Floats("float64", 16, "d", 53, sys.float_info.min, sys.float_info.max)
FLOAT32 = Floats("float32", 7, "f", 24, 2.0**-126, (2 - 2.0**-23) * 2.0**127)


def digits_lost(found: float, true: Any, digits: int) -> int:
    """How many of the format's `digits` are wrong. One or two last-place errors count as none."""
    if found == true or math.isnan(found) and mpmath.isnan(true):
        return 0
    if not (math.isfinite(found) and mpmath.isfinite(true) and true):
        return digits
    error = abs(found - true) / abs(true)
    return digits if error >= 0.5 else max(0, min(digits, digits + math.floor(mpmath.log10(error) + 0.3)))


def as_mpf(value: Scalar) -> Any:
    """The middle of a certified value; 0 for a ball that holds it."""
    if type(value) is Special:
        return mpmath.nan if value is UNDEFINED else mpmath.inf if value is PLUS else -mpmath.inf
    if type(value) is fmpq:
        return mpmath.mpf(int(value.p)) / int(value.q)
    return mpmath.mpf(0 if value.contains(0) else tuple(map(int, value.mid().man_exp())))

"""A formula evaluated as written, in float64, float32 or mpmath, with the value of every part kept."""

import math
import operator
import struct
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import mpmath

from pbsym.bounds.reading import RISK
from pbsym.numerics.approximate import OPERATIONS
from pbsym.terms import Num, Term, Var, ops

TRUE_RISK = Var("p")
_LOGIC: dict[str, Callable[..., Any]] = {
    "le": operator.le, "lt": operator.lt, "ge": operator.ge, "gt": operator.gt, "eq": operator.eq, "ne": operator.ne,
    "not": operator.not_, "and": operator.and_, "or": operator.or_,
}  # fmt: skip


class Arithmetic:
    """`values` holds every part that was evaluated. Those in `given` are not computed but taken from it."""

    def __init__(self, point: Mapping[Var, Any], given: Mapping[Term, Any] | None = None) -> None:
        self.values: dict[Term, Any] = {term: self.number(value) for term, value in {**point, **(given or {})}.items()}

    def number(self, value: Any) -> Any:
        raise NotImplementedError

    def operation(self, name: str, *args: Any) -> Any:
        raise NotImplementedError

    def __call__(self, term: Term) -> Any:
        if term not in self.values:
            self.values[term] = self._value(term)
        return self.values[term]

    def _value(self, term: Term) -> Any:
        if isinstance(term, Num):
            return self.number(term.value)
        if term.op is None:
            constants = {ops.TRUE: True, ops.FALSE: False}
            return constants[term] if term in constants else self.number(+mpmath.pi if term is ops.PI else math.inf)
        if term.op is ops.ite:
            return self(term.args[1 if self(term.args[0]) else 2])
        args = map(self, term.args)
        return _LOGIC[term.op.name](*args) if term.op.name in _LOGIC else self.operation(term.op.name, *args)


class Precise(Arithmetic):
    """mpmath, at its working precision."""

    def number(self, value: Any) -> Any:
        return mpmath.mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else mpmath.mpf(value)

    def operation(self, name: str, *args: Any) -> Any:
        if name in OPERATIONS:
            return OPERATIONS[name](*args)
        inside = mpmath.isfinite(args[0]) and args[0] > {"log1p": -1, "lgamma": 0}.get(name, -math.inf)
        return getattr(mpmath, "loggamma" if name == "lgamma" else name)(*args) if inside else mpmath.nan


class Float64(Arithmetic):
    """As NumPy does it: infinities and NaN, never an exception."""

    name, digits = "float64", 16

    def number(self, value: Any) -> float:
        try:
            return float(value)
        except OverflowError:
            return math.inf if value > 0 else -math.inf

    def operation(self, name: str, *args: Any) -> float:
        a, b = args[0], args[-1]
        if name == "div" and b == 0:
            return a * math.copysign(math.inf, b)  # type: ignore[no-any-return]
        if name in ("log", "log1p") and a == (0 if name == "log" else -1):
            return -math.inf
        try:
            return self.number(_FLOAT[name](*args))
        except OverflowError:
            return -math.inf if name == "power" and a < 0 and b % 2 == 1 else math.inf
        except ValueError:
            return math.inf if name == "power" and a == 0 else math.nan


class Float32(Float64):
    name, digits = "float32", 7

    def number(self, value: Any) -> float:
        wide = super().number(value)
        try:
            return struct.unpack("<f", struct.pack("<f", wide))[0]  # type: ignore[no-any-return]
        except OverflowError:
            return math.copysign(math.inf, wide)


def _rounded(name: str) -> Callable[..., Any]:
    return lambda *args: OPERATIONS[name](*map(mpmath.mpf, args))


_FLOAT: dict[str, Callable[..., Any]] = {
    **{name: _rounded(name) for name in OPERATIONS},
    **{name: getattr(math, name) for name in "exp log sqrt sin cos atan erf gamma log1p expm1 lgamma".split()},
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv, "power": math.pow,
}  # fmt: skip


def bisected(kind: type[Float64], divergence: Term, risk: float, budget: float) -> float:
    """The kl inverse as a program would find it: bisection on the kl as written, until the floats run out."""
    low, high, number = risk, 1.0, kind({}).number
    while not math.isnan(budget) and low < (middle := number((low + high) / 2)) < high:
        low, high = (low, middle) if kind({RISK: risk, TRUE_RISK: middle})(divergence) > budget else (middle, high)
    return budget if math.isnan(budget) else high


def digits_lost(found: float, true: Any, digits: int) -> int:
    """Of the `digits` that the format has. One or two last-place errors count as none."""
    if found == true or math.isnan(found) and mpmath.isnan(true):
        return 0
    if not (math.isfinite(found) and mpmath.isfinite(true) and true):
        return digits
    error = abs(found - true) / abs(true)
    return digits if error >= 0.5 else max(0, min(digits, digits + math.floor(mpmath.log10(error) + 0.3)))

"""The value of a closed scalar term: an exact fraction, an Arb ball around a real number, ±∞, or undefined.

Balls are computed at `flint.ctx.prec`. Whatever a ball leaves open raises `Undecided`; overlap proves nothing.
"""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum
from fractions import Fraction
from functools import reduce
from threading import RLock
from typing import Any

from flint import arb, ctx, fmpq

from pbsym.terms import App, Definition, Lambda, Num, Op, Term, ops, unfolded

EXACT_BITS = 100_000  # a larger fraction becomes a ball
MOST_TERMS = 10_000  # of a sum or product
PRECISIONS = (128, 1024, 8192)
PRECISION_LOCK = RLock()


class Special(Enum):
    INFINITY = 1
    MINUS_INFINITY = -1
    UNDEFINED = 0


class Undecided(Exception):
    """The balls are too wide. More precision may help."""


class Unsupported(Undecided):
    """The term is not closed arithmetic, or is beyond the limits."""


Value = Any  # Fraction, arb or Special; bool for a proposition
INFINITY, MINUS_INFINITY, UNDEFINED = Special


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """Compute balls at this precision. Flint keeps one for the whole process, so threads take turns."""
    with PRECISION_LOCK, ctx.workprec(bits):
        yield


def decide(claim: Term) -> bool | None:
    for bits in PRECISIONS:
        with precision(bits):
            try:
                return evaluate(claim, {}) is True
            except Unsupported:
                break
            except Undecided:
                continue
    return None


def evaluate(term: Term, values: Mapping[Term, Value]) -> Value:
    if isinstance(term, Num):
        return term.value
    if not isinstance(term, App):
        known = {ops.TRUE: True, ops.FALSE: False, ops.INFINITY: INFINITY, ops.PI: arb.pi(), **values}
        if term not in known:
            raise Unsupported(f"{term} has no value")
        return known[term]
    if isinstance(term.op, Definition):
        return evaluate(unfolded(term), values)
    if term.op is ops.rows and isinstance(height := term.args[0].type.parts[0].value, int):
        return Fraction(height)
    if term.op is ops.ite:
        return evaluate(term.args[1 if evaluate(term.args[0], values) else 2], values)
    if term.op in (ops.summation, ops.product) and isinstance(function := term.args[2], Lambda):
        low, high = (evaluate(end, values) for end in term.args[:2])
        if not (_is_whole(low) and _is_whole(high) and high - low < MOST_TERMS):
            raise Unsupported(f"{term} has too many terms")
        parts = (evaluate(function.body, {**values, function.var: Fraction(k)}) for k in range(int(low), int(high) + 1))
        join, unit = (ops.add, 0) if term.op is ops.summation else (ops.mul, 1)
        return reduce(lambda total, part: apply(join, [total, part]), parts, Fraction(unit))
    return apply(term.op, [evaluate(arg, values) for arg in term.args])


def apply(op: Op, args: Sequence[Value]) -> Value:
    if op in _PROPOSITIONS:
        return _PROPOSITIONS[op](*args)
    if op not in _FUNCTIONS:
        raise Unsupported(f"{op} is not arithmetic")
    if any(arg is UNDEFINED for arg in args):
        return UNDEFINED
    value = _at_infinity(op, args) if any(isinstance(arg, Special) for arg in args) else _FUNCTIONS[op](*args)
    if isinstance(value, Fraction) and _bits(value) > EXACT_BITS:
        value = ball(value)
    if isinstance(value, arb) and not value.is_finite():
        raise Undecided(f"{op} gave no finite ball")
    return value


def ball(value: Value) -> Any:
    return arb(fmpq(value.numerator, value.denominator)) if isinstance(value, Fraction) else value


def sign(value: Value) -> int:
    """The sign of a defined value."""
    if isinstance(value, Special):
        return value.value
    if value > 0 or value < 0 or value == 0:  # Arb answers True only when that holds throughout the ball
        return int(value > 0) - int(value < 0)
    raise Undecided("a ball holds zero")


def compare(left: Value, right: Value) -> int | None:
    """The sign of left − right; None if either is undefined."""
    if left is UNDEFINED or right is UNDEFINED:
        return None
    return 0 if left is right and isinstance(left, Special) else sign(apply(ops.sub, [left, right]))


def _equal(left: Value, right: Value) -> bool:
    if isinstance(left, bool | Special) or isinstance(right, bool | Special):
        return left is right
    return compare(left, right) == 0


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _is_whole(value: Value) -> bool:
    return isinstance(value, Fraction) and value.denominator == 1


def _is_integer(value: Value) -> bool:
    if isinstance(value, arb) and value.contains_integer():
        raise Undecided("a ball holds an integer")
    return _is_whole(value)


def _at_infinity(op: Op, args: Sequence[Value]) -> Value:
    first, last = args[0], args[-1]
    if op is ops.add or op is ops.sub:
        pulls = [arg.value if isinstance(arg, Special) else 0 for arg in args]
        total = pulls[0] + (pulls[1] if op is ops.add else -pulls[1])
        return Special(sign(total))
    if op is ops.mul or op is ops.div and not isinstance(last, Special):
        return Special(sign(first) * sign(last))
    if op is ops.neg or op is ops.absolute:
        return Special(-first.value if op is ops.neg else 1)
    if op is ops.minimum or op is ops.maximum:
        return first if (compare(first, last) == 1) == (op is ops.maximum) else last
    return INFINITY if op in (ops.exp, ops.log, ops.sqrt) and first is INFINITY else UNDEFINED


def _either(exact: Callable[..., Any], inexact: Callable[..., Any] | None = None) -> Callable[..., Value]:
    def compute(*args: Value) -> Value:
        if all(isinstance(arg, Fraction) for arg in args):
            return Fraction(exact(*args))
        return (inexact or exact)(*map(ball, args))

    return compute


def _analytic(name: str, exactly: Mapping[int, int]) -> Callable[[Value], Value]:
    return lambda x: Fraction(exactly[x]) if _is_whole(x) and x in exactly else getattr(ball(x), name)()


def _multiply(left: Value, right: Value) -> Value:
    zero = any(isinstance(factor, Fraction) and factor == 0 for factor in (left, right))
    return Fraction(0) if zero else _either(operator.mul)(left, right)


def _divide(top: Value, bottom: Value) -> Value:
    return _multiply(top, 1 / bottom) if sign(bottom) else UNDEFINED


def _power(base: Value, exponent: Value) -> Value:
    if _is_whole(exponent):
        if exponent < 0 and sign(base) == 0:
            return UNDEFINED
        if exponent == 0 or isinstance(base, Fraction) and (_bits(base) - 1) * abs(exponent) <= EXACT_BITS:
            return Fraction(1) if exponent == 0 else base ** int(exponent)
        if _bits(exponent) > ctx.prec:
            raise Undecided("an exponent is too large")
        return ball(base) ** int(exponent)
    if sign(base) == 0:
        return (Fraction(1), Fraction(0), UNDEFINED)[sign(exponent)]
    if sign(base) < 0 and not _is_integer(exponent):
        return UNDEFINED
    return Fraction(1) if isinstance(base, Fraction) and base == 1 else ball(base) ** ball(exponent)


def _sqrt(x: Value) -> Value:
    if sign(x) < 0:
        return UNDEFINED
    if isinstance(x, Fraction) and (root := Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))) ** 2 == x:
        return root
    return ball(x).sqrt()


def _off_poles(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    return lambda x: UNDEFINED if sign(x) <= 0 and _is_integer(x) else function(x)


def _gamma(x: Value) -> Value:
    return Fraction(math.factorial(int(x) - 1)) if _is_whole(x) and x <= MOST_TERMS else ball(x).gamma()


def _factorial(n: Value) -> Value:
    return _gamma(n + 1) if _is_integer(n) and n >= 0 else UNDEFINED


def _binomial(n: Value, k: Value) -> Value:
    if not (_is_integer(n) and _is_integer(k) and n >= 0):
        return UNDEFINED
    if not 0 <= k <= n or min(k, n - k) <= MOST_TERMS and min(k, n - k) * _bits(n) <= EXACT_BITS:
        return Fraction(math.comb(int(n), int(k)) if k >= 0 else 0)
    return _divide(_factorial(n), _multiply(_factorial(k), _factorial(n - k)))


_FUNCTIONS: dict[Op, Callable[..., Value]] = {
    ops.add: _either(operator.add), ops.sub: _either(operator.sub), ops.mul: _multiply, ops.div: _divide,
    ops.neg: operator.neg, ops.absolute: abs, ops.minimum: _either(min, arb.min), ops.maximum: _either(max, arb.max),
    ops.floor: _either(math.floor, arb.floor), ops.ceiling: _either(math.ceil, arb.ceil),
    ops.power: _power, ops.sqrt: _sqrt, ops.exp: _analytic("exp", {0: 1}),
    ops.log: lambda x: _analytic("log", {1: 0})(x) if sign(x) > 0 else UNDEFINED,
    ops.sin: _analytic("sin", {0: 0}), ops.cos: _analytic("cos", {0: 1}),
    ops.atan: _analytic("atan", {0: 0}), ops.erf: _analytic("erf", {0: 0}),
    ops.gamma: _off_poles(_gamma), ops.digamma: _off_poles(_analytic("digamma", {})),
    ops.factorial: _factorial, ops.binomial: _binomial,
}  # fmt: skip
_PROPOSITIONS: dict[Op, Callable[..., bool]] = {
    ops.not_: operator.not_, ops.and_: operator.and_, ops.or_: operator.or_, ops.implies: lambda a, b: not a or b,
    ops.eq: _equal, ops.ne: lambda a, b: not _equal(a, b),
    ops.le: lambda a, b: compare(a, b) in (-1, 0), ops.lt: lambda a, b: compare(a, b) == -1,
    ops.ge: lambda a, b: compare(a, b) in (0, 1), ops.gt: lambda a, b: compare(a, b) == 1,
    ops.finite: lambda a: not isinstance(a, Special), ops.is_integer: _is_integer,
}  # fmt: skip

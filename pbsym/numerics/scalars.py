"""Arithmetic on one number: an exact `fmpq`, an Arb ball, +∞, −∞ or undefined, as `terms.operators` defines it.

A ball stands for one real number, so a ball is equal to itself.
"""

from collections.abc import Callable
from enum import Enum
from typing import Any

from flint import acb, arb, ctx, fmpq, fmpz

from pbsym.numerics.work import Imprecise, Undecided, Unrefuted

Scalar = Any


class Special(Enum):
    PLUS = "∞"
    MINUS = "−∞"
    UNDEFINED = "undefined"


PLUS, MINUS, UNDEFINED = Special.PLUS, Special.MINUS, Special.UNDEFINED
ZERO, ONE, TWO, HALF = fmpq(0), fmpq(1), fmpq(2), fmpq(1, 2)
EXACT_BITS = 1 << 15  # a longer fraction becomes a ball
_EXACT_FACTORIAL = 2000


def checked(value: Scalar) -> Scalar:
    if type(value) is fmpq:
        return value if value.height_bits() <= EXACT_BITS else arb(value)
    if not value.is_finite():
        raise Imprecise("a number in it is too large, or too near a singularity")
    return value


def is_zero(value: Any) -> bool:
    return type(value) is fmpq and not value


def whole(value: Any) -> int | None:
    """The integer that a scalar is, or None if it is none."""
    if type(value) is fmpq:
        return int(value.p) if value.q == 1 else None
    if type(value) is Special or type(value) is arb and not value.contains_integer():
        return None
    if type(value) is arb and value.is_exact() and abs(value) < arb(2) ** EXACT_BITS:
        return int(value.unique_fmpz())
    raise Imprecise("cannot tell whether a number in it is an integer")


def sign(value: Scalar) -> int:
    if type(value) is fmpq:  # FLINT's `>` on fractions is slow
        return 0 if not value else 1 if value.p > 0 else -1
    if type(value) is Special:
        if value is UNDEFINED:
            raise Undecided("an undefined number has no sign")
        return 1 if value is PLUS else -1
    if value > 0:
        return 1
    if value < 0:
        return -1
    if value == 0:
        return 0
    raise Imprecise("cannot tell the sign of a number in it")


def compare(a: Scalar, b: Scalar) -> int | None:
    """The sign of a − b, or None if either is undefined."""
    if type(a) is Special or type(b) is Special:
        return None if a is UNDEFINED or b is UNDEFINED else 0 if a is b else 1 if a is PLUS or b is MINUS else -1
    if a is b:
        return 0
    if type(gap := a - b) is fmpq:
        return 0 if not gap else 1 if gap.p > 0 else -1
    if gap > 0:
        return 1
    if gap < 0:
        return -1
    if gap == 0:
        return 0
    if gap.rad() * 2**16 < abs(a) + abs(b) or gap.rad() < arb(2) ** -(ctx.prec // 2):
        raise Unrefuted("the two sides agree to the precision reached")
    raise Imprecise("the two sides cannot be told apart at the precision reached")


def add(a: Scalar, b: Scalar) -> Scalar:
    if type(a) is Special:
        return a if type(b) is not Special or a is b else UNDEFINED
    return b if type(b) is Special else checked(a + b)


def neg(a: Scalar) -> Scalar:
    if type(a) is Special:
        return MINUS if a is PLUS else PLUS if a is MINUS else a
    return -a


def sub(a: Scalar, b: Scalar) -> Scalar:
    if type(a) is Special or type(b) is Special:
        return add(a, neg(b))
    return ZERO if a is b else checked(a - b)


def mul(a: Scalar, b: Scalar) -> Scalar:
    if type(a) is Special or type(b) is Special:
        return UNDEFINED if a is UNDEFINED or b is UNDEFINED else (UNDEFINED, PLUS, MINUS)[sign(a) * sign(b)]
    product = a * b
    return ZERO if type(product) is arb and product.is_zero() else checked(product)


def div(a: Scalar, b: Scalar) -> Scalar:
    if type(b) is Special or a is UNDEFINED or not sign(b):
        return UNDEFINED
    if type(a) is Special:
        return mul(a, b)
    return ONE if a is b else a if is_zero(a) else checked(a / b)


def power(a: Scalar, b: Scalar) -> Scalar:
    if type(a) is Special or type(b) is Special:
        return UNDEFINED
    if type(b) is fmpq and b.q == 1:
        return _whole_power(a, b.p)
    side = sign(a)
    if side == 0:
        return (ONE, ZERO, UNDEFINED)[sign(b)]
    if side < 0:
        return UNDEFINED if (exponent := whole(b)) is None else _whole_power(a, fmpz(exponent))
    if type(a) is fmpq and a == 1:
        return ONE
    if type(a) is fmpq and type(b) is fmpq and b.q <= 64:
        root = fmpq(a.p.root(int(b.q)), a.q.root(int(b.q)))
        if root ** int(b.q) == a:
            return _whole_power(root, b.p)
    return checked(arb(a) ** b)


def _whole_power(a: Scalar, exponent: Any) -> Scalar:
    if exponent == 0:
        return ONE
    if exponent < 0 and not sign(a):
        return UNDEFINED
    if type(a) is fmpq:
        if a.height_bits() * abs(exponent) <= EXACT_BITS:
            return a ** int(exponent)
        if abs(a) == 1 or not a:
            return a if exponent % 2 else abs(a)
    elif a.contains(0):  # Arb's own power gives no finite ball there
        if exponent > EXACT_BITS:
            raise Imprecise("cannot tell the sign of the base of a power")
        reach = abs(a).upper() ** exponent
        return checked(reach.union(-reach if exponent % 2 else 0))
    size = arb(abs(a)) ** arb(exponent)
    return checked(-size if exponent % 2 and a < 0 else size)


def exp(a: Scalar) -> Scalar:
    if type(a) is Special:
        return a if a is PLUS else UNDEFINED
    return ONE if is_zero(a) else checked(arb(a).exp())


def log(a: Scalar) -> Scalar:
    if type(a) is Special:
        return a if a is PLUS else UNDEFINED
    if sign(a) <= 0:
        return UNDEFINED
    if type(a) is fmpq and HALF < a < 2:
        return ZERO if a == 1 else arb(a - 1).log1p()
    return checked(arb(a).log())


def sqrt(a: Scalar) -> Scalar:
    return a if a is PLUS else power(a, HALF)


def absolute(a: Scalar) -> Scalar:
    return (a if a is UNDEFINED else PLUS) if type(a) is Special else abs(a)


def minimum(a: Scalar, b: Scalar) -> Scalar:
    try:
        order = compare(a, b)
    except Undecided:
        return arb(a).min(arb(b))
    return UNDEFINED if order is None else a if order <= 0 else b


def maximum(a: Scalar, b: Scalar) -> Scalar:
    return neg(minimum(neg(a), neg(b)))


def on_reals(method: str, at_zero: Scalar) -> Callable[[Scalar], Scalar]:
    """Arb's function of that name, exact at zero and undefined at ±∞."""
    return lambda a: UNDEFINED if type(a) is Special else at_zero if is_zero(a) else checked(getattr(arb(a), method)())


def _is_pole(a: Scalar) -> bool:
    return type(a) is Special or not a > 0 and whole(a) is not None


def gamma(a: Scalar) -> Scalar:
    if _is_pole(a):
        return UNDEFINED
    if type(a) is fmpq and a.q == 1 and a <= _EXACT_FACTORIAL:
        return fmpq(fmpz.fac_ui(int(a.p) - 1))
    return checked(arb(a).gamma())


def digamma(a: Scalar) -> Scalar:
    return UNDEFINED if _is_pole(a) else checked(arb(a).digamma())


def zeta(order: Scalar, a: Scalar) -> Scalar:
    """Hurwitz's function at a whole order, in which the derivatives of digamma are written."""
    return UNDEFINED if _is_pole(a) else checked(acb(order).zeta(acb(a)).real)


def floor(a: Scalar) -> Scalar:
    if type(a) is not arb:
        return UNDEFINED if type(a) is Special else fmpq(a.floor())
    below = a.floor()
    return fmpq(below.unique_fmpz()) if below.is_exact() and abs(below) < arb(2) ** EXACT_BITS else below


def factorial(a: Scalar) -> Scalar:
    return UNDEFINED if (count := whole(a)) is None or count < 0 else gamma(fmpq(count + 1))


def binomial(top: Scalar, bottom: Scalar) -> Scalar:
    n, k = whole(top), whole(bottom)
    if n is None or k is None or n < 0:
        return UNDEFINED
    if not 0 <= k <= n:
        return ZERO
    if min(k, n - k) * n.bit_length() <= EXACT_BITS:
        k = min(k, n - k)
        return fmpq(fmpz(n - k + 1).rising(k), fmpz.fac_ui(k))
    return div(factorial(top), mul(factorial(bottom), factorial(top - bottom)))


def _equal(a: Scalar, b: Scalar) -> bool:
    return a is b or compare(a, b) == 0


ARITHMETIC: dict[str, Callable[..., Any]] = {
    "add": add, "sub": sub, "mul": mul, "div": div, "neg": neg, "power": power, "min": minimum, "max": maximum,
    "binomial": binomial, "zeta": zeta, "area": lambda area, end: area.up_to(end),
    "le": lambda a, b: compare(a, b) in (-1, 0), "lt": lambda a, b: compare(a, b) == -1, "eq": _equal,
    "finite": lambda a: type(a) is not Special, "is_integer": lambda a: whole(a) is not None,
}  # fmt: skip

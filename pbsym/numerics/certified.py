"""`certify`, `enclose`, `show` and `decide`: values and truths of terms, at a precision that makes them certain."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from flint import arb, fmpq

from pbsym.errors import InputError
from pbsym.numerics.digits import readable, round_to_digits
from pbsym.numerics.evaluate import NO_WORLD, evaluate
from pbsym.numerics.operations import WORLD
from pbsym.numerics.scalars import PLUS, UNDEFINED, Scalar, Special, checked
from pbsym.numerics.work import Imprecise, Undecided, Undefined, Unrefuted, evaluation
from pbsym.terms import Term, Var, as_term

Values = Mapping[Var, Any]  # integers, fractions, floats (exactly) or closed terms
MOST_DIGITS = 10_000
_EXTRA_BITS = 1 << 14  # for cancellation, beyond what the digits need
_ALLOWANCE = 3_000_000
_WIDEST_FRACTION = 1 << 20  # in bits
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Certified:
    """A value and its bounds, as decimals, "inf" or "-inf". The bounds are rounded outward, and `value` to nearest."""

    value: str
    lower: str
    upper: str
    exact: Fraction | None = None


@dataclass(frozen=True)
class Enclosure:
    """The ends are fractions or infinite floats; NaN if the value is undefined."""

    lower: Fraction | float
    upper: Fraction | float

    @property
    def defined(self) -> bool:
        return self.lower == self.lower

    @property
    def exact(self) -> Fraction | None:
        return self.lower if isinstance(self.lower, Fraction) and self.lower == self.upper else None


def value_at(term: Term, values: Values, bits: int) -> Any:
    """One evaluation: an `fmpq`, an `arb`, a `Special`, or a truth."""
    if missing := [var for var in term.variables if var not in values]:
        raise Undecided(f"{missing[0]} has no value")
    with evaluation(bits, _ALLOWANCE * 256 // max(bits, 256)):
        return evaluate(term, {WORLD: NO_WORLD, **{var: _given(values[var]) for var in term.variables}})


def _given(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return UNDEFINED if math.isnan(value) else PLUS if value > 0 else Special.MINUS
    if isinstance(value, int | float | Fraction):
        return checked(fmpq(*value.as_integer_ratio()))
    if type(value) in (fmpq, arb, Special):
        return value
    if (term := as_term(value)).variables:
        raise Undecided(f"{term.variables[0]} has no value")
    return evaluate(term, {WORLD: NO_WORLD})


def _precisions(digits: int) -> Iterator[int]:
    if not 1 <= digits <= MOST_DIGITS:
        raise InputError(f"the number of digits must be from 1 to {MOST_DIGITS}, not {digits}")
    needed = 64 + digits * 10 // 3
    yield from (needed + extra for extra in (0, 192, 1024, 4096, _EXTRA_BITS))


def with_rising_precision(compute: Callable[[int], _Result], good: Callable[[_Result], bool], digits: int) -> _Result:
    """The first good result as the precision in bits rises, or else the last."""
    results: list[_Result] = []
    for bits in _precisions(digits):
        try:
            results.append(compute(bits))
        except (Imprecise, Unrefuted) as error:
            failure: Undecided = error
            continue
        except Undecided as error:
            failure = error
            break
        if good(results[-1]):
            break
    if not results:
        raise failure
    return results[-1]


def _is_narrow(value: Scalar, digits: int) -> bool:
    return type(value) is not arb or bool(value.rel_accuracy_bits() > digits * 10 // 3 + 10)


def digits_of(compute: Callable[[int], Scalar], digits: int) -> Certified:
    """Certified digits of a number that can be computed at any precision in bits."""

    def good(value: Scalar) -> bool:
        if type(value) is not arb or value.rel_accuracy_bits() > 8 * digits + 200:  # then it is a tie, or as good
            return True
        return _is_narrow(value, digits) and len({round_to_digits(value, digits, end=end) for end in (0, 1)}) == 1

    value = with_rising_precision(compute, good, digits)
    if value is UNDEFINED:
        raise Undefined("the value is undefined")
    if not _is_narrow(value, digits):
        raise Undecided(f"{digits} digits could not be certified; the value is {readable(value)}")
    if type(value) is arb and value.is_exact() and abs(value.man_exp()[1]) < 1000:
        value = value.fmpq()
    exact = _fraction(value) if type(value) is fmpq else None
    return Certified(
        round_to_digits(value, digits),
        round_to_digits(value, digits, "down"),
        round_to_digits(value, digits, "up"),
        exact,
    )


def certify(term: Term, values: Values | None = None, digits: int = 15) -> Certified:
    """The value of a term, to a number of significant digits that are certain.

    >>> from pbsym.terms import ops
    >>> certify(ops.log(2), digits=5)
    Certified(value='0.69315', lower='0.69314', upper='0.69315', exact=None)
    """
    return digits_of(lambda bits: value_at(term, values or {}, bits), digits)


def _fraction(value: Scalar) -> Fraction:
    if type(value) is arb:
        mantissa, exponent = value.man_exp()
        if abs(exponent) > _WIDEST_FRACTION:
            raise Undecided("a number in it is too large or too small to write out")
        return int(mantissa) * Fraction(2) ** int(exponent)
    return Fraction(int(value.p), int(value.q))


def _best(term: Term, values: Values | None, digits: int) -> Scalar:
    return with_rising_precision(
        lambda bits: value_at(term, values or {}, bits), lambda found: _is_narrow(found, digits), digits
    )


def enclose(term: Term, values: Values | None = None, digits: int = 15) -> Enclosure:
    """An interval that holds the value: as narrow as the digits ask if that can be had, and otherwise wider."""
    value = _best(term, values, digits)
    if type(value) is Special:
        end = math.nan if value is UNDEFINED else math.inf if value is PLUS else -math.inf
        return Enclosure(end, end)
    middle, radius = (_fraction(value.mid()), _fraction(value.rad())) if type(value) is arb else (_fraction(value), 0)
    return Enclosure(middle - radius, middle + radius)


def show(term: Term, values: Values | None = None, digits: int = 6) -> str:
    return readable(_best(term, values, digits), digits)


def decide(claim: Term, values: Values | None = None) -> bool | None:
    """The truth of a claim, or None if it is not certain."""
    try:
        return bool(with_rising_precision(lambda bits: value_at(claim, values or {}, bits), lambda _: True, 15))
    except Undecided:
        return None

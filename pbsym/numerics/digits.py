"""`round_to_digits` and `readable`: numbers as decimal strings, rounded to nearest or in a chosen direction."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from functools import lru_cache
from typing import Any, Literal

from flint import arb, fmpq, fmpz

from pbsym.numerics.scalars import PLUS, Scalar, Special

Direction = Literal["down", "nearest", "up"]
_MODES = {"down": ROUND_FLOOR, "nearest": ROUND_HALF_EVEN, "up": ROUND_CEILING}
_PLAIN_ZEROS = 6  # more zeros than this after the point, and the number is written with an exponent


def _ends(value: Scalar, digits: int) -> tuple[Any, Any, int]:
    """Two fractions around the value, and a power of ten by which to multiply them."""
    if type(value) is fmpq:
        return value, value, 0
    middle, radius, exponent = value.mid_rad_10exp(digits + 10)
    return fmpq(middle - radius), fmpq(middle + radius), int(exponent)


def round_to_digits(value: Scalar, digits: int, direction: Direction = "nearest", end: int | None = None) -> str:
    """The value to significant digits.

    Of a ball: the lower end down, the upper up, or to nearest its `end` or middle.
    """
    if type(value) is Special:
        return "inf" if value is PLUS else "-inf"
    low, high, exponent = _ends(value, digits)
    end = {"down": 0, "up": 1}.get(direction, end)
    chosen = (low + high) / 2 if end is None else (low, high)[end]
    if not chosen:
        return "0"
    number = _context(digits, direction).divide(int(chosen.p), int(chosen.q))
    mantissa, _, shift = f"{number:e}".partition("e")
    figures = mantissa.replace(".", "").lstrip("-")
    figures = figures.rstrip("0") if low == high else figures.ljust(digits, "0")
    return _written("-" if chosen < 0 else "", figures, int(shift) + 1 + exponent, digits)


@lru_cache(maxsize=32)
def _context(digits: int, direction: Direction) -> Context:
    return Context(prec=digits, rounding=_MODES[direction], Emax=MAX_EMAX, Emin=MIN_EMIN)


def _written(sign: str, figures: str, point: int, digits: int) -> str:
    """The decimal string of 0.figures × 10^point."""
    if -_PLAIN_ZEROS < point <= 0:
        return f"{sign}0.{'0' * -point}{figures}"
    if 0 < point <= max(digits, _PLAIN_ZEROS):
        return sign + figures[:point].ljust(point, "0") + (f".{figures[point:]}" if figures[point:] else "")
    return f"{sign}{figures[0]}{'.' if len(figures) > 1 else ''}{figures[1:]}e{fmpz(point - 1)}"


def readable(value: Scalar, digits: int = 6) -> str:
    """The value for a reader: exact if it is short, and else after "≈", with no digit that is in doubt."""
    if type(value) is Special:
        return value.value
    if type(value) is fmpq:
        if value.q == 1 and abs(value) < 10**9:
            return str(value)
        if value.q <= 100 and abs(value.p) < 1000 and (100 % value.q or value.q < 10):
            return str(value)
        if (text := round_to_digits(value, max(digits, 12), "down")) == round_to_digits(value, max(digits, 12), "up"):
            return text
    elif value.contains(0):
        return "0" if value.is_zero() else f"0 ± {round_to_digits(arb(abs(value).upper()), 1, 'up')}"
    else:
        digits = max(1, min(digits, int(value.rel_accuracy_bits() * 0.3)))
    return f"≈ {round_to_digits(value, digits)}"

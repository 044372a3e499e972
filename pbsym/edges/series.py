"""`series`: a polynomial in place of a part that cancels near a point, with a certified bound on its relative error."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, reduce
from itertools import islice, product
from typing import Any, NamedTuple

from flint import arb, arb_series, ctx, fmpq, fmpq_series

from pbsym.edges.factoring import factored, is_rational
from pbsym.edges.rewrites import FloatRewrite, Steps, applied, places
from pbsym.edges.scalarise import lgamma, without_library, zeta
from pbsym.kernel.enclosure import precision
from pbsym.kernel.rational import whole_exponent
from pbsym.terms import Num, Term, Var, as_term, ops
from pbsym.terms.traversal import map_args, replace

ERROR = Fraction(1, 2**53)  # the most, relative, that cutting a series short may cost
_RADII = (Fraction(1, 16), Fraction(1, 64), Fraction(1, 1024))
_ORDER, _MOST_FORMS = 24, 27
_t = Var("?t")
_ONE = Num(1)


class Series(NamedTuple):
    """Where |argument| < radius, `polynomial` is within a relative `ERROR` of the two sides of `equal`."""

    equal: FloatRewrite
    argument: Term
    radius: Fraction
    polynomial: Term

    @property
    def switch(self) -> FloatRewrite:
        before = self.equal.before
        return FloatRewrite(
            before, ops.ite(abs(self.argument) < self.radius, self.polynomial, before), self.equal.guards
        )


def series(formula: Term) -> Iterator[tuple[Term, Series]]:
    """Each formula with one part, a function of one quantity, switched to its series about 0 or 1."""
    for part, guards in dict.fromkeys(place[:2] for place in places(formula)):
        if part.op not in (ops.add, ops.sub, ops.div) or any(inner.op is ops.ite for inner in part.walk()):
            continue
        quantities = (inner for inner in part.walk() if inner.variables and inner is not part)
        alone = [inner for inner in quantities if replace(part, {inner: _t}).variables == (_t,)]
        for quantity, centre in product(alone[:1] + alone[1:][-1:], (0, 1)):
            function = replace(part, {quantity: _ONE + _t if centre else _t})
            if found := _series_of(part, guards, function, quantity - 1 if centre else quantity):
                yield applied(formula, found.switch), found


def _series_of(part: Term, guards: tuple[Term, ...], function: Term, argument: Term) -> Series | None:
    if (found := taylor(without_library(function))) is None:
        return None
    radius, lowest, coefficients = found
    step = 1 if any(coefficients[1::2]) else 2
    polynomial = _horner([as_term(value) for value in coefficients[::step]], argument**2 if step == 2 else argument)
    for _ in range(abs(lowest)):  # one factor at a time, which underflows last
        polynomial = polynomial * argument if lowest > 0 else polynomial / argument
    return Series(FloatRewrite(part, function.subs(_t, argument), guards), argument, radius, polynomial)


def _horner(coefficients: list[Term], argument: Term) -> Term:
    return reduce(lambda rest, coefficient: coefficient + argument * rest, reversed(coefficients))


@cache
def taylor(function: Term) -> tuple[Fraction, int, list[Fraction]] | None:
    """A radius r, a power k and coefficients: for |t| < r, t^k Σ cᵢ tⁱ is the function within a relative `ERROR`.

    Write the function as top/bottom. The error is (top − t^k Σ cᵢ tⁱ · bottom)/top. Exact series show how many Taylor
    coefficients of each vanish at 0, and by Lagrange's remainder the next one, enclosed over [−r, r], bounds it.
    """
    with _series_length(_ORDER + 8), precision(256):
        try:
            top, bottom = _quotient(function, fmpq_series([0, 1]))
            high, low = top.valuation(), bottom.valuation()
            if not (0 <= high < 8 and 0 <= low < 8):
                return None
            exact = (fmpq_series(top.coeffs()[high:]) / fmpq_series(bottom.coeffs()[low:])).coeffs()[: _ORDER - high]
            for radius in _RADII if len(exact) > 4 else ():  # a short one is a polynomial, which factoring cures
                reach = arb(fmpq(*radius.as_integer_ratio()))
                t = arb_series([arb(0, reach), 1])
                top, bottom = _quotient(function, t)
                for count in range(1, len(exact)):
                    polynomial = reduce(lambda rest, value: rest * t + arb(value), exact[count - 1 :: -1], 0 * t)
                    residual = top * t**low - polynomial * t**high * bottom
                    error = residual[high + low + count] * reach**count / top[high]
                    if abs(error) < float(ERROR):
                        return radius, high - low, [Fraction(int(value.p), int(value.q)) for value in exact[:count]]
        except (ValueError, ZeroDivisionError):  # it is not analytic at 0, or its series there is not rational
            pass
    return None


@contextmanager
def _series_length(length: int) -> Iterator[None]:
    earlier, ctx.cap = ctx.cap, length
    try:
        yield
    finally:
        ctx.cap = earlier


def _quotient(term: Term, t: Any) -> tuple[Any, Any]:
    """The series of a top and a bottom without poles, in the arithmetic of t."""
    one = t**0
    if isinstance(term, Num):
        return one * term.value.numerator, one * term.value.denominator
    if term is _t:
        return t, one
    if term.op is None:
        raise ValueError
    (a, b), (c, d) = _quotient(term.args[0], t), _quotient(term.args[-1], t) if term.args[1:] else (one, one)
    if term.op is ops.power and is_rational(term):
        power = whole_exponent(term) or 0
        return (a**power, b**power) if power > 0 else (b**-power, a**-power)
    match term.op.name:
        case "add" | "sub":
            return a * d + (c * b if term.op is ops.add else -c * b), b * d
        case "mul":
            return a * c, b * d
        case "div":
            return a * d, b * c
        case "neg":
            return -a, b
        case "power":
            return ((a / b).log() * c / d).exp(), one
        case "exp" | "log" | "sqrt" | "sin" | "cos" | "atan":
            return getattr(a / b, term.op.name)(), one
    raise ValueError


def remainder_forms(formula: Term) -> Iterator[tuple[Term, Steps, list[Series]]]:
    """The formula with each log, exp and log Γ split into its tangent and a remainder, which has a series.

    Near equality the tangents of a divergence cancel exactly, which factoring finds, and the remainders have one sign.
    Its constant logarithms must then cancel too, so they are dropped; the proof of the step decides.
    """
    formula, original = _with_lgamma(formula), formula
    atoms = [part for part in _atoms(formula) if part.variables]
    constants = {part: Num(0) for part in _atoms(formula) if part.op in (ops.log, lgamma) and not part.variables}
    choices = [[None, *_splits(atom, formula)] for atom in dict.fromkeys(atoms)]
    for chosen in islice(product(*(options[::-1] for options in choices)), _MOST_FORMS):
        if splits := [split for split in chosen if split]:
            expanded = replace(formula, {**constants, **{atom: image for atom, image, _ in splits}})
            remainders = [found for _, _, found in splits]
            inner = dict.fromkeys(var for found in remainders for var in found.argument.variables)
            for pivots in dict.fromkeys((tuple(inner), formula.variables)):
                form = factored(expanded, pivots, tuple(found.equal.before for found in remainders), exact_roots=True)
                switched = replace(form, {found.switch.before: found.switch.after for found in remainders})
                yield switched, (FloatRewrite(original, form),), remainders


def _with_lgamma(term: Term) -> Term:
    """The term with the logarithm of each product of gammas as a sum."""
    inner = term.args[0] if term.op is ops.log else term
    if inner is term or all(part.op is not ops.gamma for part in inner.walk()):
        return map_args(term, _with_lgamma)
    if inner.op is ops.mul or inner.op is ops.div:
        return (ops.add if inner.op is ops.mul else ops.sub)(*(_with_lgamma(ops.log(side)) for side in inner.args))
    return lgamma(*inner.args) if inner.op is ops.gamma else term


def _atoms(term: Term) -> Iterator[Term]:
    for arg in term.args if is_rational(term) else ():
        yield from _atoms(arg) if is_rational(arg) else (arg,)


def _splits(atom: Term, formula: Term) -> Iterator[tuple[Term, Term, Series]]:
    """The atom, what it equals, and the series of the remainder in that."""
    inner = atom.args[0] if atom.args else atom
    if atom.op is ops.exp and (found := _series_of(atom - 1 - inner, (), ops.exp(_t) - 1 - _t, inner)):
        yield atom, _ONE + inner + found.equal.before, found
    elif atom.op is lgamma and (slope := ops.digamma(inner)) in _atoms(formula):
        # The factor of ψ(a) is ±(c − a), which tells at what c the tangent at a is taken.
        weight = factored(replace(formula, {slope: _ONE}) - replace(formula, {slope: Num(0)}))
        for end in (factored(inner - weight), factored(inner + weight)):
            value = lgamma(end) if end.variables else Num(0)  # a number cancels with the constants of the formula
            value = next((one for one in _atoms(formula) if one.op is lgamma and factored(one.args[0]) is end), value)
            if value.op is not lgamma or value in _atoms(formula):
                end = value.args[0] if value.args else end
                found = _log_gamma_remainder(inner, end)
                yield atom, value - (end - inner) * slope - found.equal.before, found
    elif atom.op is ops.log:
        for sign, ratio in ((1, inner), (-1, factored(1 / inner))):
            small = factored(ratio - 1, exact_roots=True)
            if found := _series_of(small - ops.log(ratio), (), _t - ops.log(1 + _t), small):
                yield atom, as_term(sign) * (small - found.equal.before), found


def _log_gamma_remainder(start: Term, end: Term) -> Series:
    """log Γ(a + h) − log Γ(a) − h ψ(a) = Σ ζ(k, a) (−h)^k / k over k ≥ 2, by the derivatives of ψ.

    ζ(k + 1, a) ≤ ζ(k, a)/a. So with r ≥ |h/a|, in units of ζ(2, a) h², the terms from k on add up to at most
    r^(k−2) / (k (1 − r)), and the whole is at least 1/2 less that bound for k = 3.
    """
    radius, step = _RADII[0], end - start

    def tail(first: int) -> Fraction:
        return radius ** (first - 2) / (first * (1 - radius))

    count = next(first for first in range(3, 99) if tail(first) < ERROR * (Fraction(1, 2) - tail(3)))
    # ζ(k, a) is a^−k + ζ(k, a + 1), and the first part alone would overflow for a small a.
    ratio = step / start
    polynomial = _horner([as_term(Fraction(1, k)) for k in range(2, count)], -ratio) * ratio * ratio
    polynomial += _horner([zeta(k, start + 1) / k for k in range(2, count)], -step) * step * step
    remainder = lgamma(end) - lgamma(start) - step * ops.digamma(start)
    return Series(FloatRewrite(remainder, remainder), ratio, radius, polynomial)

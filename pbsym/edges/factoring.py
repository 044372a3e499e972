"""`factored`: a term over a common denominator, with what cancels removed. SymPy proposes it; it proves nothing."""

from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

import sympy

from pbsym.kernel.rational import whole_exponent
from pbsym.terms import Num, Term, Var, as_term, ops
from pbsym.terms.sympy_bridge import from_sympy
from pbsym.terms.traversal import size

_LARGEST, _HIGHEST_POWER = 100, 4
_ARITHMETIC: dict[Any, Any] = {
    ops.add: sympy.Add, ops.mul: sympy.Mul, ops.sub: lambda a, b: a - b, ops.div: lambda a, b: a / b,
    ops.neg: lambda a: -a,
}  # fmt: skip


def is_rational(term: Term) -> bool:
    """Whether the outermost operation is one of a field's."""
    return term.op in _ARITHMETIC or term.op is ops.power and abs(whole_exponent(term) or 99) <= _HIGHEST_POWER


@lru_cache(maxsize=4096)
def factored(
    term: Term, pivots: Collection[Var] | None = None, whole: Collection[Term] = (), exact_roots: bool = False
) -> Term:
    """One factored fraction. With `pivots`, a sum of such fractions in those, each times a product of the other parts.

    The terms in `whole` are not looked into, nor is a power that is free of the pivots. With `exact_roots`,
    10x − 1 is 10((x − a) − b), where the float a and the small b add up to 1/10.

    >>> x = Var("x")
    >>> factored(1 / (x + 1) - 1 / x), factored((x + 1) * ops.log(x) - x * ops.log(x) + x / x, (x,))
    (−1/(x·(x + 1)), log(x) + 1)
    """
    symbols: dict[Term, Any] = {}

    def converted(part: Term) -> Any:
        if isinstance(part, Num):
            return sympy.Rational(part.value)
        is_apart = pivots is not None and part.op is ops.power and set(pivots).isdisjoint(part.variables)
        if part in whole or not is_rational(part) or is_apart and part.variables:
            return symbols.setdefault(part, sympy.Symbol(f"x{len(symbols):03}"))
        if part.op is ops.power:
            return converted(part.args[0]) ** whole_exponent(part)
        return _ARITHMETIC[part.op](*map(converted, part.args))

    if size(term) > _LARGEST or (expression := converted(term)).has(sympy.zoo, sympy.nan):
        return term
    top, bottom = sympy.fraction(sympy.cancel(expression))
    parts: dict[Any, Any] = {symbol: part for part, symbol in symbols.items()}
    others = [symbol for part, symbol in symbols.items() if pivots is not None and part not in pivots]
    summands = [top]
    if others:
        summands = [
            weight * sympy.prod(map(pow, others, powers)) for powers, weight in sympy.Poly(top, *others).terms()
        ]
    signed = [_fraction(summand / bottom, parts, exact_roots) for summand in summands]
    first = signed[0][1] if signed[0][0] else -signed[0][1]
    return reduce(lambda total, part: total + part[1] if part[0] else total - part[1], signed[1:], first)


def _fraction(expression: Any, parts: dict[Any, Any], exact_roots: bool) -> tuple[bool, Term]:
    """Whether its sign is +, and the rest."""
    (scale, above), (divisor, below) = map(sympy.factor_list, sympy.fraction(sympy.cancel(expression)))
    scale = sympy.Rational(scale / divisor)

    def factor(base: Any) -> Term:
        if exact_roots and len(base.free_symbols) == 1 and (line := sympy.Poly(base)).degree() == 1:
            slope, root = int(line.LC()), Fraction(-int(line.TC()), int(line.LC()))
            if abs(root) < 2**53 and (near := Fraction(float(root))) != root:
                return ops.mul(slope, parts[line.gen] - near - (root - near))
        return from_sympy(base, parts)

    def product(number: int, factors: Any) -> Term:
        terms = [factor(base) ** int(n) if n > 1 else factor(base) for base, n in factors]
        return reduce(ops.mul, terms if terms and number == 1 else [as_term(number), *terms])

    top, bottom = product(abs(scale.p), above), product(scale.q, below)
    return scale >= 0, top if bottom is Num(1) else top / bottom

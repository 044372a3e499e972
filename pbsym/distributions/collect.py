"""`collect`, which writes a formula as a textbook would, and `prove_collected`, which has the kernel check that.

Like terms are collected, logarithms joined, and squares left unexpanded.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import prod

from flint import fmpz

from pbsym import kernel
from pbsym.distributions.families import euler_gamma
from pbsym.errors import Refusal, TermError
from pbsym.kernel import Theorem, enclosure
from pbsym.kernel.rational import whole_exponent
from pbsym.tactics import Context
from pbsym.tactics.conv import cut, rewrite, rhs, trans
from pbsym.tactics.polynomials import ONE, ZERO, Expansion, multiply, of_powers, over
from pbsym.tactics.simp.elementary import identity
from pbsym.terms import EXT, App, Const, Num, Number, Term, Var, as_term, ops
from pbsym.terms.traversal import replace

LARGEST = 10**12  # a numerator or denominator that is still worth writing out
SMALL = 100  # 2 log 2 is written log 4, up to this
HALF = Fraction(1, 2)
_SUMS = (ops.add, ops.sub)
_COLLECTED = (ops.log, ops.digamma, euler_gamma)


@dataclass(frozen=True)
class Monomial:
    """A fraction times a product of integer powers."""

    number: Fraction
    powers: tuple[tuple[Term, int], ...] = ()

    def __mul__(self, other: Monomial) -> Monomial:
        powers = dict(self.powers)
        for base, degree in other.powers:
            powers[base] = powers.get(base, 0) + degree
        return Monomial(self.number * other.number, tuple(power for power in powers.items() if power[1]))

    def __pow__(self, exponent: int) -> Monomial:
        result = Monomial(self.number**exponent)
        for base, degree in self.powers:
            if base.op is ops.sqrt and degree * exponent % 2 == 0:
                result *= _monomial(base.args[0]) ** (degree * exponent // 2)
            elif base.op is ops.exp and exponent > 1:
                result *= _atom(ops.exp(_written(_summands(base.args[0], Monomial(Fraction(degree * exponent))))))
            else:
                result *= Monomial(Fraction(1), ((base, degree * exponent),))
        return result

    @property
    def collected_by(self) -> Term | None:
        return next((base for base, degree in self.powers if base.op in _COLLECTED and degree == 1), None)

    @property
    def size(self) -> Term:
        """The monomial as a term, without its sign. A function such as log stands after the fraction."""
        after = [power for power in self.powers if power[1] > 0 and power[0].op in (*_COLLECTED[:2], *_STANDING)]
        above = sorted((power for power in self.powers if power[1] > 0 and power not in after), key=_rank)
        below = sorted(((base, -degree) for base, degree in self.powers if degree < 0), key=_rank)
        top = multiply([as_term(abs(self.number.numerator)), *(of_powers([power]) for power in above)])
        bottom = multiply([as_term(self.number.denominator), *(of_powers([power]) for power in below)])
        if top is ONE and below and after:
            return of_powers(after) / bottom
        return multiply([over(top, bottom), *(of_powers([power]) for power in after)])


_STANDING = (ops.exp, ops.erf, ops.sqrt, ops.integral)
_UNIT, _MINUS = Monomial(Fraction(1)), Monomial(Fraction(-1))


def _rank(power: tuple[Term, int]) -> int:
    return 0 if isinstance(power[0], Const) or power[0].op is ops.rows else 1 if isinstance(power[0], Var) else 2


def _atom(term: Term) -> Monomial:
    return Monomial(Fraction(1), ((term, 1),))


def exact(term: Term) -> Fraction | None:
    """The value of a closed term, if it is a fraction."""
    try:
        value = None if term.variables else enclosure.evaluate(term, {})
    except enclosure.Undecided:
        return None
    return value if isinstance(value, Fraction) else None


def small_fraction(term: Term) -> Fraction | None:
    """The value of a closed term, if it is a fraction that is worth writing out."""
    value = exact(term)
    return value if value is not None and max(abs(value.numerator), value.denominator) <= LARGEST**3 else None


def _monomial(term: Term) -> Monomial:
    """The term as a monomial, in which a sum of several terms is one factor."""
    if (value := small_fraction(term)) is not None:
        return Monomial(value)
    op, parts = term.op, term.args
    if op is ops.neg:
        return _MINUS * _monomial(parts[0])
    if op is ops.mul or op is ops.div:
        return _monomial(parts[0]) * _monomial(parts[1]) ** (1 if op is ops.mul else -1)
    if (exponent := whole_exponent(term)) is not None:
        return _monomial(parts[0]) ** exponent
    if op is ops.add or op is ops.sub:
        summands = _collected(_summands(term))
        return _atom(_written(summands)) if len(summands) > 1 else summands[0] if summands else Monomial(Fraction(0))
    if term is ops.digamma(1):
        return _MINUS * _atom(euler_gamma())
    if op is ops.gamma and (half := exact(parts[0])) in [HALF + whole for whole in range(4)]:
        return Monomial(prod((HALF + whole for whole in range(int(half or 0))), start=Fraction(1))) * _atom(
            ops.sqrt(ops.PI)
        )
    if isinstance(term, App) and all(isinstance(part.type, Number) for part in parts):
        term = term.op(*map(collect, parts))
    return _atom(term) if (value := small_fraction(term)) is None else Monomial(value)


def _summands(term: Term, factor: Monomial = _UNIT) -> Iterator[Monomial]:
    """The summands, times the factor. A product is multiplied out only to free a logarithm or the like."""
    if term.op is ops.add or term.op is ops.sub:
        yield from _summands(term.args[0], factor)
        yield from _summands(term.args[1], factor if term.op is ops.add else _MINUS * factor)
        return
    if (inside := _holding_logarithms(term)) is not None and term.op not in _COLLECTED:
        others = [_monomial(part) ** (-1 if term.op is ops.div else 1) for part in term.args if part is not inside]
        yield from _summands(inside, factor * (others[0] if others else _MINUS))
        return
    monomial = factor * _monomial(term)
    for base, degree in monomial.powers:
        if degree == 1 and base.op in _SUMS:
            rest = monomial * _atom(base) ** -1
            if not rest.powers and abs(rest.number) == 1 or any(_cancels(rest, part) for part in _summands(base)):
                yield from _summands(base, rest)
                return
    yield monomial


def _holding_logarithms(term: Term) -> Term | None:
    """The part that has a logarithm, or the like, as a term. A quotient by a sum is left whole."""
    if term.op in _COLLECTED:
        return term
    if term.op is ops.div:
        parts = () if term.args[1].op in _SUMS else term.args[:1]
    else:
        parts = term.args if term.op in (*_SUMS, ops.neg, ops.mul) and len(set(term.args)) == len(term.args) else ()
    return next((part for part in reversed(parts) if _holding_logarithms(part)), None)


def _cancels(one: Monomial, other: Monomial) -> bool:
    return len((one * other).powers) < len({base for base, _ in (*one.powers, *other.powers)})


def _like_terms(summands: Iterable[Monomial]) -> list[Monomial]:
    alike: dict[frozenset[tuple[Term, int]], Monomial] = {}
    for part in summands:
        known = alike.get(key := frozenset(part.powers))
        alike[key] = part if known is None else Monomial(known.number + part.number, known.powers)
    return [part for part in alike.values() if part.number]


def _collected(summands: Iterable[Monomial]) -> list[Monomial]:
    """Joined logarithms, then digammas, then the rest, and a constant last."""
    parts = _like_terms(summands)
    weights = _coefficients(part for part in parts if part.collected_by)
    pieces = [piece for atom, weight in weights.items() for piece in _split(atom, weight)]
    weights = _coefficients(piece for piece in pieces if piece.collected_by)
    rest = sorted(
        _like_terms(part for part in (*parts, *pieces) if not part.collected_by), key=lambda part: not part.powers
    )
    others = [weight * _atom(atom) for atom, weight in weights.items() if atom.op is not ops.log]
    return [*_joined({atom: weight for atom, weight in weights.items() if atom.op is ops.log}), *others, *rest]


def _coefficients(parts: Iterable[Monomial]) -> dict[Term, Monomial]:
    groups: dict[Term, list[Monomial]] = {}
    for part in parts:
        atom = part.collected_by or ONE
        groups.setdefault(atom, []).append(part * _atom(atom) ** -1)
    weights = {atom: group[0] if len(group) == 1 else _factored(_written(group)) for atom, group in groups.items()}
    return {atom: _oriented(weight) for atom, weight in weights.items() if weight.number}


def _oriented(weight: Monomial) -> Monomial:
    """a − b for −(b − a), but 1 − p stays."""
    for base, degree in weight.powers:
        if weight.number < 0 and degree == 1 and base.op in _SUMS and not _is_less_one(Expansion(-base).term):
            signs = [part.number > 0 for part in _summands(base)]
            if 2 * signs.count(True) <= len(signs):
                return _MINUS * weight * _atom(base) ** -1 * _monomial(ZERO - base)
    return weight


def _split(atom: Term, weight: Monomial) -> Iterator[Monomial]:
    """The weighted atom; for a logarithm with coefficient ±1 or ±1/2, those of its factors, which may cancel."""
    if atom.op is not ops.log or weight.powers or abs(weight.number) not in (1, HALF):
        yield weight * _atom(atom)
        return
    argument = _monomial(atom.args[0])
    if argument.number <= 0 or max(argument.number.numerator, argument.number.denominator) > LARGEST:
        yield weight * _atom(atom)
        return
    primes = [
        (as_term(int(prime)), sign * int(degree))
        for number, sign in ((argument.number.numerator, 1), (argument.number.denominator, -1))
        for prime, degree in (fmpz(number).factor() if number <= SMALL else [(number, 1)])
    ]
    for base, degree in (*primes, *argument.powers):
        share, base = (HALF, base.args[0]) if base.op is ops.sqrt else (Fraction(1), base)
        if base.op is ops.exp:
            yield from _summands(base.args[0], weight * Monomial(share * degree))
        else:
            yield weight * Monomial(share * degree) * _atom(ops.log(base))


def _joined(logs: dict[Term, Monomial]) -> Iterator[Monomial]:
    groups: dict[tuple[object, ...], tuple[Monomial, Monomial]] = {}
    for atom, weight in logs.items():
        argument, degree = _monomial(atom.args[0]), 1 if weight.number > 0 else -1
        if not weight.powers and not argument.powers and weight.number.denominator <= 2:
            if max(argument.number.as_integer_ratio()) ** min(abs(weight.number.numerator), 64) <= SMALL:
                degree = weight.number.numerator
        weight = Monomial(weight.number / degree, weight.powers)
        key = (Expansion(weight.size).term.key, any(base.op is ops.gamma for base, _ in argument.powers))
        if key not in groups and (opposite := (Expansion(-weight.size).term.key, key[1])) in groups:
            key, degree = opposite, -degree
        common, product = groups.get(key, (weight, _UNIT))
        groups[key] = common, product * argument**degree
    for weight, product in groups.values():
        if product != _UNIT:
            inverted = product.number.numerator == 1 and all(degree < 0 for _, degree in product.powers)
            argument = (product**-1 if inverted else product).size
            yield (_MINUS if inverted else _UNIT) * weight * _atom(ops.log(_plain_quotient(argument)))


def _plain_quotient(term: Term) -> Term:
    """(a/b)·c as a·c/b, under a logarithm."""
    return (
        term.args[0].args[0] * term.args[1] / term.args[0].args[1]
        if term.op is ops.mul and term.args[0].op is ops.div
        else term
    )


def _factored(term: Term, *others: Term) -> Monomial:
    """The term factored, with each factor written as it was in the term or in the others."""
    expansion = Expansion(term)
    content, above = expansion.factor(expansion.top)
    sums = {Expansion(part).term.key: part for whole in (term, *others) for part in whole.walk() if part.op in _SUMS}
    result = Monomial(content)
    for base, degree in (*above, *((base, -degree) for base, degree in expansion.divisors)):
        flipped = base.key not in sums and Expansion(-base).term.key in sums or _is_less_one(base)
        written = _monomial(sums.get(Expansion(-base).term.key, ZERO - base) if flipped else sums.get(base.key, base))
        result *= (_MINUS * written if flipped else written) ** degree
    return result


def _is_less_one(polynomial: Term) -> bool:
    """Whether it is p − 1 for a probability p, which reads better as 1 − p."""
    variables = polynomial.variables
    return len(variables) == 1 and variables[0].name[0] in "pq" and Expansion(polynomial + 1).term is variables[0]


def _written(summands: Iterable[Monomial]) -> Term:
    parts = list(summands)
    if not parts:
        return ZERO
    first = parts.pop(next((place for place, part in enumerate(parts) if part.number > 0), 0))
    start = first.size if first.number >= 0 else -first.size
    return reduce(lambda total, part: total + part.size if part.number > 0 else total - part.size, parts, start)


def collect(term: Term) -> Term:
    """The term with like terms collected and logarithms joined."""
    return _written(_collected(_summands(term)) if term.op in (*_SUMS, ops.log, ops.neg) else [_monomial(term)])


def logarithms_last(term: Term) -> Term:
    """The collected term, in the order in which the divergence of two Gaussians is written."""
    return _written(sorted(_collected(_summands(term)), key=lambda part: part.collected_by is not None))


def shortest(term: Term, *others: Term) -> Term:
    """The term collected or factored, whichever has fewer parts."""
    plain = collect(term)
    return min(_written([_factored(plain, *others)]), plain, key=_length)


def _length(term: Term) -> int:
    return 1 + sum(map(_length, term.args))


def _evaluate_constants(term: Term) -> Theorem:
    """⊢ term = the term with each closed part that is a modest fraction written as one."""
    found: list[Theorem] = []

    def visit(part: Term) -> None:
        value = small_fraction(part) if isinstance(part.type, Number) and not isinstance(part, Num) else None
        if value is not None:
            found.append(kernel.numeric(part.eq(value)))
        for inside in part.args if value is None else ():
            visit(inside)

    visit(term)
    return rewrite(term, *found)


def prove_collected(context: Context, term: Term, like: Term | None = None, finite: Sequence[Theorem] = ()) -> Theorem:
    """⊢ term = its tidy form, or that of `like`. If that cannot be proved, only the arithmetic is done.

    An expectation is taken as it stands, and that it is finite must follow from `finite`.
    """
    means = [part for part in term.walk() if part.op is ops.integral]
    holes = {mean: Var(f"?mean{place}", EXT) for place, mean in enumerate(means)}
    inner = context.given(*map(ops.finite, holes.values())) if holes else context
    same = _evaluate_constants(replace(term, dict(holes)))
    with suppress(Refusal, TermError, ZeroDivisionError):
        new = replace(collect(like or term), dict(holes))
        one, other = inner.normal(rhs(same)), inner.normal(new)
        same = trans(same, one, identity(inner, rhs(one), rhs(other)), kernel.symmetry(other))
    same = kernel.instantiate(same, {hole: mean for mean, hole in holes.items()})
    return reduce(cut, (kernel.arithmetic(ops.finite(mean), *finite) for mean in means), same)

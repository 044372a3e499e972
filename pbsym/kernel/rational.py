"""Terms as quotients of polynomials over opaque atoms, with the conditions under which that reading is right."""

from collections.abc import Sequence
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from pbsym.errors import Refusal
from pbsym.terms import REAL, Key, Num, Number, Term, is_subtype, ops

HIGHEST_POWER = 64  # a higher power is an atom
MOST_PRODUCTS = 1_000_000  # of monomials, in one multiplication
Quotient = tuple[Any, Any]


def whole_exponent(term: Term) -> int | None:
    """k, if the term is a power x^k with a small integer numeral k."""
    if term.op is not ops.power:
        return None
    negative = term.args[1].op is ops.neg
    size = term.args[1].args[0] if negative else term.args[1]
    if isinstance(size, Num) and size.value.denominator == 1 and size.value <= HIGHEST_POWER:
        return -int(size.value) if negative else int(size.value)
    return None


def operands(term: Term) -> Sequence[Term]:
    """The parts of a field operation. An atom or a numeral has none."""
    if term.op in (ops.add, ops.sub, ops.mul, ops.div, ops.neg):
        return term.args
    return term.args[:1] if whole_exponent(term) is not None else ()


def atoms_of(terms: Sequence[Term]) -> list[Term]:
    """The opaque parts of the terms, in order of appearance, one for each key."""
    atoms: dict[Key, Term] = {}
    seen: set[Term] = set()
    pending = list(reversed(terms))
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            pending.extend(reversed(operands(term)))
            if not operands(term) and not isinstance(term, Num):
                atoms.setdefault(term.key, term)
    return list(atoms.values())


class Field:
    """Terms as quotients of polynomials, right under the `conditions`: atoms are finite, and divisors not zero."""

    def __init__(self, terms: Sequence[Term]) -> None:
        if not all(isinstance(term.type, Number) for term in terms):
            raise Refusal("algebra", "numbers", "it applies to numbers only; matrices have rules of their own")
        self.atoms = atoms_of(terms)
        self.conditions = [ops.finite(atom) for atom in self.atoms if not is_subtype(atom.type, REAL)]
        self.ring = fmpq_mpoly_ctx.get(("x", max(1, len(self.atoms))), "lex")
        self._one = self.ring.constant(1)
        self._known = {atom.key: (x, self._one) for atom, x in zip(self.atoms, self.ring.gens(), strict=False)}
        self.quotients = [self._quotient(term) for term in terms]

    def _quotient(self, term: Term) -> Quotient:
        if term.key not in self._known:
            top, bottom = self._combine(term, [self._quotient(part) for part in operands(term)])
            common = self._one if bottom.is_constant() else top.gcd(bottom)
            common *= (bottom / common).leading_coefficient()
            self._known[term.key] = top / common, bottom / common
        return self._known[term.key]

    def _combine(self, term: Term, parts: list[Quotient]) -> Quotient:
        if isinstance(term, Num):
            return self.ring.constant(fmpq(term.value.numerator, term.value.denominator)), self._one
        (a, b), (c, d) = parts[0], parts[-1]
        if term.op is ops.neg:
            return -a, b
        if term.op is ops.add or term.op is ops.sub:
            return _times(a, d) + _times(c if term.op is ops.add else -c, b), _times(b, d)
        if term.op is ops.mul:
            return _times(a, c), _times(b, d)
        if term.op is ops.div:
            self._divide_by(term.args[1], c)
            return _times(a, d), _times(b, c)
        exponent = whole_exponent(term) or 0
        if exponent < 0:
            self._divide_by(term.args[0], a)
            a, b = b, a
        top = bottom = self._one
        for _ in range(abs(exponent)):
            top, bottom = _times(top, a), _times(bottom, b)
        return top, bottom

    def _divide_by(self, divisor: Term, top: Any) -> None:
        if top.is_zero():
            raise Refusal("algebra", "nonzero divisor", f"{divisor} is zero")
        if not top.is_constant():
            self.conditions.append(divisor.ne(0))


def _times(one: Any, other: Any) -> Any:
    size = len(one) * len(other)
    if size > MOST_PRODUCTS or size and one.leading_coefficient().height_bits() > MOST_PRODUCTS:
        raise Refusal("algebra", "size", "the expansion is too large")
    return one * other

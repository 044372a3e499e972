"""`Expansion`: a term as a quotient of polynomials, written back in an order that depends only on its meaning."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from pbsym.errors import Refusal
from pbsym.kernel.rational import Field, atoms_of
from pbsym.terms import App, Lambda, Num, Term, Var, as_term, ops

MOST_TERMS = 200
ONE, ZERO = as_term(1), as_term(0)
Powers = list[tuple[Term, int]]


@lru_cache(maxsize=50_000)
def order(term: Term, bound: tuple[Var, ...] = ()) -> str:
    """A sort key that ignores the names of bound variables."""
    if isinstance(term, Lambda):
        return "λ" + order(term.body, (term.var, *bound))
    if isinstance(term, App):
        parts = (order(arg, bound if any(var in arg.variables for var in bound) else ()) for arg in term.args)
        return f"~{term.op}({','.join(parts)})"
    leaf: Any = term
    return str(leaf.value) if isinstance(leaf, Num) else f"#{bound.index(leaf)}" if leaf in bound else leaf.name


def add_up(terms: Iterable[Term]) -> Term:
    return reduce(ops.add, terms) if (terms := list(terms)) else ZERO


def multiply(factors: Iterable[Term]) -> Term:
    return reduce(ops.mul, factors) if (factors := [factor for factor in factors if factor is not ONE]) else ONE


def of_powers(powers: Powers) -> Term:
    return multiply(base if degree == 1 else base**degree for base, degree in powers)


def over(top: Term, bottom: Term) -> Term:
    return top if bottom is ONE else top / bottom


class Expansion:
    """A term as Σ coefficient · monomial, over a product of irreducible factors."""

    def __init__(self, term: Term) -> None:
        field = Field([*sorted(atoms_of([term]), key=order), term])
        self.atoms = field.atoms
        self.top, bottom = field.quotients[-1]
        if len(self.top) + len(bottom) > MOST_TERMS:
            raise Refusal("algebra", "size", "the expansion is too large")
        content, self.divisors = self.factor(bottom)
        self.top = self.top * content.denominator / content.numerator

    def monomials(self, polynomial: Any) -> Iterator[tuple[Fraction, Powers]]:
        for degrees, coefficient in polynomial.terms():
            powers = [(atom, int(degree)) for atom, degree in zip(self.atoms, degrees, strict=False) if degree]
            yield Fraction(int(coefficient.p), int(coefficient.q)), powers

    def written(self, polynomial: Any) -> Term:
        return add_up(multiply([as_term(number), of_powers(powers)]) for number, powers in self.monomials(polynomial))

    def factor(self, polynomial: Any) -> tuple[Fraction, Powers]:
        content, factors = polynomial.factor()
        powers = sorted(
            ((self.written(factor), int(degree)) for factor, degree in factors), key=lambda power: order(power[0])
        )
        return Fraction(int(content.p), int(content.q)), powers

    @property
    def term(self) -> Term:
        return over(self.written(self.top), of_powers(self.divisors))

    def collected(self, varies: Callable[[Term], bool]) -> list[tuple[Term, Term]]:
        """As Σ constant · varying part, one pair for each varying part."""

        def split(powers: Powers) -> tuple[Term, ...]:
            return tuple(
                of_powers([power for power in powers if varies(power[0]) == wanted]) for wanted in (False, True)
            )

        fixed_divisor, divisor = split(self.divisors)
        groups: dict[Term, list[Term]] = {}
        for number, powers in self.monomials(self.top):
            fixed, part = split(powers)
            groups.setdefault(part, []).append(multiply([as_term(number), fixed]))
        return [(over(add_up(constants), fixed_divisor), over(part, divisor)) for part, constants in groups.items()]

"""Matrices as polynomials in letters that do not commute.

A word is l₁·(l₂·(…·I)), and a polynomial c₁·w₁ + (c₂·w₂ + (… + 0)) with its words in falling order. Each method proves
an equation whose right side is a polynomial. Equations among the facts, and S⁻¹S = I, become rules that shorten words.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.conv import lhs, rhs, trans
from pbsym.tactics.laws import matrix_forms
from pbsym.tactics.laws.matrix_forms import at, by, then
from pbsym.tactics.polynomials import ONE, ZERO, order
from pbsym.terms import Const, Key, Size, Term, ops

MOST_REDUCTIONS = 1500
Move = Callable[[Term], Theorem]


def shape(matrix: Term) -> tuple[Any, ...]:
    return matrix.type.parts


def is_single(matrix: Term) -> bool:
    return shape(matrix) == (Size(1), Size(1))


def letters_of(word: Term) -> tuple[Term, ...]:
    return () if isinstance(word, Const) else (word.args[0], *letters_of(word.args[1]))


def word_of(letters: Sequence[Term]) -> Term:
    end: Term = ops.identity(shape(letters[-1])[1])
    return reduce(lambda rest, letter: letter * rest, reversed(letters), end)


def terms_of(polynomial: Term) -> Iterator[tuple[Term, ...]]:
    """Each coefficient with its word."""
    while not isinstance(polynomial, Const):
        yield polynomial.args[0].args
        polynomial = polynomial.args[1]


def rank(word: Term) -> tuple[int, list[tuple[bool, str]]]:
    letters = letters_of(word)
    return len(letters), [(letter.op is ops.transpose, order(letter)) for letter in letters]


def tidy_word(word: Term) -> Term:
    return reduce(ops.matrix_mul, letters_of(word)) if letters_of(word) else word


def tidy(polynomial: Term) -> Term:
    """The polynomial without its ones and zeros."""
    parts = [tidy_word(word) if number is ONE else number * tidy_word(word) for number, word in terms_of(polynomial)]
    return reduce(ops.matrix_add, parts) if parts else polynomial


def joined(term: Term) -> Theorem:
    """⊢ word·word = the one word."""
    if isinstance(term.args[0], Const):
        return by("identity_left", term)
    return then(by("matrix_mul_associative", term), lambda product: at(product, 1, joined(product.args[1])))


def parted(word: Term, length: int) -> Theorem:
    """⊢ word = (its first letters)·(the rest)."""
    rest = word
    for _ in range(length):
        rest = rest.args[1]
    return kernel.symmetry(joined(word_of(letters_of(word)[:length]) * rest))


class Words:
    """Expansion into words. `atom` rewrites a matrix that is no sum or product; `number`, if any, a 1 × 1 word."""

    def __init__(
        self, context: Context, rules: dict[tuple[Key, ...], Theorem], atom: Move, number: Move | None
    ) -> None:
        self.context, self.rules, self._atom, self._number = context, rules, atom, number
        self.known: dict[Term, Theorem] = {}
        self._reductions = 0

    def expand(self, term: Term) -> Theorem:
        if term not in self.known:
            self.known[term] = self._expand(term)
        return self.known[term]

    def _expand(self, term: Term) -> Theorem:
        if isinstance(term, Const):
            return kernel.reflexivity(term) if term.name == "zeros" else by(matrix_forms.singleton, term)
        moves: dict[Any, Move] = {ops.matrix_add: self._add, ops.matrix_mul: self._multiply}
        if term.op in moves:
            return then(self._at(0, self.expand)(term), self._at(1, self.expand), moves[term.op])
        if term.op is ops.scale:
            return then(self._at(0, self.context.normal)(term), self._at(1, self.expand), self._scale)
        if term.op is ops.transpose:
            return then(self._at(0, self.expand)(term), self._transpose)
        meaning = self._atom(term)
        return then(meaning, self._letter if rhs(meaning).key == term.key else self.expand)

    @staticmethod
    def _at(place: int, move: Move) -> Move:
        return lambda term: at(term, place, move(term.args[place]))

    def _letter(self, letter: Term) -> Theorem:
        return then(kernel.symmetry(by("identity_right", word_of([letter]))), self._reduce)

    def _combine(self, equation: Theorem, first: Move, rest: Move) -> Theorem:
        """Go on from c·U + V, where `first` expands U and `rest` expands V."""
        scaled = self._at(0, lambda term: then(self._at(1, first)(term), self._scale))
        return then(equation, scaled, self._at(1, rest), self._add)

    def _add(self, term: Term) -> Theorem:
        one, other = term.args
        if isinstance(one, Const) or isinstance(other, Const):
            return by("matrix_add_zero" if isinstance(one, Const) else matrix_forms.add_zero, term)
        first, second = one.args[0].args[1], other.args[0].args[1]
        if first.key != second.key:
            law = "matrix_add_associative" if rank(first) > rank(second) else matrix_forms.add_swap
            return then(by(law, term), self._at(1, self._add))
        return then(by(matrix_forms.add_alike, term), self._at(1, self._add), self._leading)

    def _leading(self, term: Term) -> Theorem:
        """Bring the first coefficient to normal form."""
        step = self._at(0, self._at(0, self.context.normal))(term)
        return then(step, matrix_forms.drop_zero) if rhs(step).args[0].args[0] is ZERO else step

    def _scale(self, term: Term) -> Theorem:
        if isinstance(term.args[1], Const) or term.args[0] is ONE:
            return by("scale_one" if term.args[0] is ONE else matrix_forms.scale_nothing, term)
        return then(by(matrix_forms.scale_terms, term), self._at(1, self._scale), self._leading)

    def _multiply(self, term: Term) -> Theorem:
        if isinstance(term.args[0], Const):
            return by(matrix_forms.zero_times, term)
        return self._combine(by("linear_left", term), self._word_times, self._multiply)

    def _word_times(self, term: Term) -> Theorem:
        if isinstance(term.args[0], Const):
            return by("identity_left", term)
        return then(by("matrix_mul_associative", term), self._at(1, self._word_times), self._letter_times)

    def _letter_times(self, term: Term) -> Theorem:
        if isinstance(term.args[1], Const):
            return by(matrix_forms.times_zero, term)
        return self._combine(by("linear_right", term), self._reduce, self._letter_times)

    def _transpose(self, term: Term) -> Theorem:
        if isinstance(term.args[0], Const):
            return by(matrix_forms.transpose_zero, term)
        return self._combine(by("transpose_linear", term), self._transpose_word, self._transpose)

    def _transpose_word(self, term: Term) -> Theorem:
        if isinstance(term.args[0], Const):
            return then(by(matrix_forms.transpose_identity, term), matrix_forms.singleton)
        parts = self._at(0, self._transpose_word), self._at(1, self._transpose_letter)
        return then(by("transpose_product", term), *parts, self._multiply)

    def _transpose_letter(self, term: Term) -> Theorem:
        letter = term.args[0]
        if letter.op is ops.transpose:
            return then(by("transpose_twice", term), self._letter)
        if letter.op is ops.inverse and (swap := self.context.attempt(matrix_forms.transpose_inverse(), term, side=0)):
            return then(swap, self.expand)
        return self._letter(term)

    def _reduce(self, word: Term) -> Theorem:
        """⊢ a word in which only the first letter is new = its polynomial."""
        self._reductions += 1
        self.context.search.spend(2)
        if self._reductions > MOST_REDUCTIONS:
            raise Refusal("matrix algebra", "size", "the expansion is too large")
        letters = letters_of(word)
        for length in range(1, len(letters) + 1):
            if rule := self.rules.get(tuple(letter.key for letter in letters[:length])):
                return then(parted(word, length), lambda term: at(term, 0, rule), self.expand)
            if self._number and is_single(word_of(letters[:length])):
                number = then(by("one_by_one", word_of(letters[:length])), self._at(0, self._number))
                return then(parted(word, length), lambda term: at(term, 0, number), self.expand)  # noqa: B023
        return by(matrix_forms.singleton, word)

    def rule(self, equation: Theorem) -> tuple[tuple[Key, ...], Theorem] | None:
        """Solve an equation for its largest word, or for its left side if that is a name or member that it defines."""
        left, right = lhs(equation), rhs(equation)
        gap = self.expand(ops.scale(-1, right) + left)
        terms = list(terms_of(rhs(gap)))
        name = rhs(self._atom(left)) if left.op is ops.call else left
        defined = [pair for pair in terms if letters_of(pair[1]) == (name,) and name.op in (None, ops.call)]
        number, word = (defined if defined and left not in right.walk() else terms or [(ZERO, ZERO)])[0]
        if not terms or not letters_of(word) or not self.context.check(number.ne(0)):
            return None
        nothing = trans(kernel.symmetry(gap), then(at(lhs(gap), 1, equation), matrix_forms.cancel))
        padded = word + -1 / number * rhs(gap)
        plain = then(
            self._at(1, lambda term: then(at(term, 1, nothing), matrix_forms.scale_nothing))(padded),
            matrix_forms.add_zero,
        )
        return tuple(letter.key for letter in letters_of(word)), trans(kernel.symmetry(plain), self.expand(padded))

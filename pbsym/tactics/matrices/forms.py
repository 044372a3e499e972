"""The normal form of a matrix, and of its trace and determinant."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.conv import is_trivial, lhs, rewrite, rewrite_right, rhs, trans
from pbsym.tactics.laws import matrix_forms
from pbsym.tactics.laws.matrix_forms import at, by, then
from pbsym.tactics.matrices import entries
from pbsym.tactics.matrices.words import (
    Words,
    is_single,
    joined,
    letters_of,
    parted,
    rank,
    shape,
    terms_of,
    tidy,
    tidy_word,
    word_of,
)
from pbsym.tactics.polynomials import ONE
from pbsym.terms import Const, Definition, Key, Lambda, MatrixType, Term, Var, ops, vocabulary

STEP = "matrix algebra"
_STATED = (vocabulary.symmetric, vocabulary.positive_definite, vocabulary.positive_semidefinite)
_KEPT_WHOLE = (vocabulary.diagonal, vocabulary.matrix_mean, vocabulary.gradient)


class Algebra:
    """The matrix algebra of one context. `words` takes 1 × 1 products out as numbers, and `plain` leaves them."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.rules: dict[tuple[Key, ...], Theorem] = {}
        self.words = Words(context, self.rules, self._atom, self._trace_word)
        self.plain = Words(context, self.rules, self._atom, None)
        self._inverses: dict[Term, Theorem] = {}

    def learn(self, equation: Theorem) -> None:
        if rule := self.plain.rule(equation):
            self.rules[rule[0]] = rule[1]
            self.words.known.clear()
            self.plain.known.clear()

    def tidied(self, term: Term, words: Words | None = None) -> Theorem:
        words = words or self.words
        expansion = words.expand(term)
        return trans(expansion, kernel.symmetry(words.expand(tidy(rhs(expansion)))))

    def _atom(self, term: Term) -> Theorem:
        if term.op is vocabulary.gradient and _is_unknown(self.context, term.args[0]):
            return rewrite(term, self.context.normal(term.args[1]))
        if term.op is vocabulary.gradient:
            return _gradient(self.context, term) or kernel.reflexivity(term)
        if isinstance(term.op, Definition) and term.op not in _KEPT_WHOLE:
            return kernel.unfold(term)
        if term.op is ops.inverse:
            step = at(term, 0, self.tidied(term.args[0], self.plain))
            return self._inverse(term) if is_trivial(step) else step
        for simplifier in self.context.simplifiers:
            if (found := simplifier(self.context, term)) and not is_trivial(found):
                return found
        if isinstance(term.op, Definition):
            return kernel.reflexivity(term)
        return rewrite(term, *(self.context.normal(arg) for arg in term.args if not isinstance(arg, Lambda)))

    def _inverse(self, term: Term) -> Theorem:
        if term not in self._inverses:
            self._inverses[term] = kernel.reflexivity(term)
            if simpler := next(filter(None, (self._inverts(term, guess) for guess in self._guesses(term))), None):
                self._inverses[term] = simpler
            elif both := self.context.attempt("inverse_cancels", deep=True, S=term.args[0]):
                for equation in kernel.conjuncts(both):
                    self.learn(equation)
        return self._inverses[term]

    def _guesses(self, term: Term) -> Iterator[Term]:
        terms = list(terms_of(rhs(self.plain.expand(term.args[0]))))
        if len(terms) != 1:
            return
        (number, word), letters = terms[0], letters_of(terms[0][1])
        if number is not ONE:
            yield ONE / number * ops.inverse(tidy_word(word))
        elif not letters:
            yield word
        elif len(letters) > 1 and all(letter.type is term.type for letter in letters):
            yield reduce(ops.matrix_mul, map(ops.inverse, reversed(letters)))
        elif letters[0].op is ops.inverse and len(letters) == 1:
            yield letters[0].args[0]
        elif len(letters) == 1 and self.rules:
            yield from (other for key in list(self.rules) if len(key) == 2 for other in letters_of(lhs(self.rules[key]))
                        if other.type is term.type and other.op is not ops.inverse)  # fmt: skip

    def _inverts(self, term: Term, guess: Term) -> Theorem | None:
        matrix, unit = term.args[0], self.plain.expand(ops.identity(shape(term)[0]))
        for one, other in ((matrix, guess), (guess, matrix)):
            if rhs(product := self.plain.expand(one * other)).key == rhs(unit).key:
                undone = trans(product, kernel.symmetry(unit))
                if one is not matrix:
                    undone = self.context.apply(matrix_forms.inverse_commutes(), None, undone, S=guess, R=matrix)
                return self.context.apply(matrix_forms.inverse_unique(), term.eq(guess), undone)
        return None

    def trace(self, term: Term) -> Theorem:
        return then(at(term, 0, self.words.expand(term.args[0])), self._trace_terms)

    def _trace_terms(self, term: Term) -> Theorem:
        if isinstance(term.args[0], Const):
            return by(matrix_forms.trace_zero, term)
        step = by("trace_linear", term)
        return rewrite_right(step, self._trace_word(rhs(step).args[0].args[1]), self._trace_terms(rhs(step).args[1]))

    def _trace_word(self, term: Term) -> Theorem:
        """The least among the rotations of a word and of its transpose, or the first that can be shortened."""
        word = term.args[0]
        if isinstance(word, Const):
            return by("trace_identity", term)
        choices = [(kernel.reflexivity(term), word)]
        flipped = self.plain.expand(ops.transpose(word))
        if [(number, len(letters_of(other))) for number, other in terms_of(rhs(flipped))] == [
            (ONE, len(letters_of(word)))
        ]:
            other = rhs(flipped).args[0].args[1]
            same = at(ops.trace(lhs(flipped)), 0, trans(flipped, kernel.symmetry(by(matrix_forms.singleton, other))))
            choices.append((trans(kernel.symmetry(by("trace_transpose", ops.trace(lhs(flipped)))), same), other))
        turns = [(step, letters_of(start), k) for step, start in choices for k in range(len(letters_of(start)))]
        step, letters, k = min(turns, key=lambda turn: self._merit(turn[1][turn[2] :] + turn[1][: turn[2]]))
        if k:
            step = then(
                step, lambda t: at(t, 0, parted(t.args[0], k)), "trace_cyclic", lambda t: at(t, 0, joined(t.args[0]))
            )
        turned = letters_of(rhs(step).args[0])
        if self._shortens(turned):
            return then(step, lambda t: at(t, 0, self.plain.expand(t.args[0])), self.trace)
        return then(step, lambda t: at(t, 0, self.tidied(t.args[0], self.plain)))

    def _shortens(self, letters: tuple[Term, ...]) -> bool:
        spans = (letters[start:end] for end in range(len(letters) + 1) for start in range(end))
        return any(
            tuple(letter.key for letter in span) in self.rules or len(span) < len(letters) and is_single(word_of(span))
            for span in spans
        )

    def _merit(self, letters: tuple[Term, ...]) -> tuple[Any, ...]:
        return not self._shortens(letters), not is_single(word_of(letters)), rank(word_of(letters))

    def determinant(self, term: Term) -> Theorem:
        step = at(term, 0, self.tidied(term.args[0], self.plain))
        matrix = rhs(step).args[0]
        if matrix.op is ops.inverse:
            return trans(step, self.context.apply(matrix_forms.determinant_inverse(), rhs(step), side=0, deep=True))
        if matrix.op is ops.matrix_mul and matrix.args[1].type is not matrix.type:
            return step
        law = "determinant_identity" if matrix is ops.identity(shape(matrix)[0]) else _DETERMINANTS.get(matrix.op)
        return then(step, law) if law else step


_DETERMINANTS: dict[Any, str] = {
    ops.scale: "determinant_scale", ops.matrix_mul: "determinant_product", ops.transpose: "determinant_transpose",
    vocabulary.diagonal: "determinant_diagonal",
}  # fmt: skip


def algebra(context: Context) -> Algebra:
    made = Algebra(context)

    def with_facts() -> Algebra:
        for fact in context.ground:
            for equation in _equations(fact):
                made.learn(equation)
                made.learn(at(ops.transpose(lhs(equation)), 0, equation))
        return made

    return context.remember("matrices", with_facts, made)  # type: ignore[no-any-return]


def _equations(fact: Theorem) -> Iterator[Theorem]:
    claim = fact.conclusion
    if claim.op in _STATED:
        yield from _equations(kernel.transport(kernel.unfold(claim), fact))
    elif claim.op is ops.and_:
        yield from _equations(kernel.conjuncts(fact)[0])
    elif claim.op is ops.eq and isinstance(claim.args[0].type, MatrixType):
        yield fact


def normal_matrix(context: Context, term: Term) -> Theorem:
    """⊢ a matrix = its normal form."""
    try:
        found = algebra(context).tidied(term)
        if entries.is_written_out(rhs(found)):
            found = trans(found, entries.written_out(context, rhs(found)))
        return context.guarded(found, STEP)
    except Refusal:
        return kernel.reflexivity(term)


def _is_unknown(context: Context, function: Term) -> bool:
    """Whether it is only a name, which no equation among the facts defines."""
    body = function.body if isinstance(function, Lambda) else function
    is_a_name = body.op is ops.call and all(part.op in (None, ops.call) for part in body.walk())
    equations = (rule.conclusion for rule in context.universal if rule.conclusion.op is ops.eq)
    return is_a_name and not any(body.variables[0] in equation.args[0].variables for equation in equations)


def _gradient(context: Context, term: Term) -> Theorem | None:
    """⊢ a gradient = what is read off the derivative in a direction B, a sum of traces with one B each."""
    function, point = term.args
    direction, distance = context.fresh(Var("B", point.type), term), context.fresh(Var("s"), term)
    inner = context.given(bound=direction)
    slope = inner.normal(ops.derivative(Lambda(distance, function(point + distance * direction)), 0))
    if (guess := entries.coefficient_of(direction, rhs(slope))) is None:
        return None
    same = inner.check(lhs(slope).eq(vocabulary.dot(direction, guess)), deep=True)
    return same and context.apply(
        "gradient_by_directions", term.eq(guess), kernel.generalise(direction, same), f=function
    )


def normal_trace(context: Context, term: Term) -> Theorem | None:
    step = context.guarded(algebra(context).trace(term), STEP)
    return by("trace_entries", term) if is_trivial(step) and entries.has_literal(term) else step


def normal_determinant(context: Context, term: Term) -> Theorem | None:
    step = context.guarded(algebra(context).determinant(term), STEP)
    small = shape(term.args[0])[0].value in (1, 2, 3) and (entries.has_literal(term) or is_single(term.args[0]))
    return entries.small_determinant(term) if is_trivial(step) and small else step


def normal_entry(context: Context, term: Term) -> Theorem | None:
    if is_single(term.args[0]) and term.args[0].op is not None and term.args[1:] == (ONE, ONE):
        if not entries.has_literal(term):
            return context.apply(matrix_forms.single_entry(), term, side=0)
    step = rewrite(term, *map(context.normal, term.args[1:]))
    if is_trivial(step) and not entries.has_literal(term) and not is_single(term.args[0]):
        step = at(term, 0, context.guarded(algebra(context).tidied(term.args[0], algebra(context).plain), STEP))
    return entries.entry(context, term) if is_trivial(step) else step


def normal_norm(context: Context, term: Term) -> Theorem | None:
    """⊢ a norm = that of the normal form. It stays folded, since the root of its square would hide its sign."""
    return kernel.unfold(term) if entries.has_single_entries(term) else at(term, 0, context.normal(term.args[0]))

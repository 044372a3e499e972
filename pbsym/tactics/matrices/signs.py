"""Positive definite matrices, and the signs of determinants, lengths and quadratic forms."""

from collections.abc import Iterator
from functools import reduce

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.conv import eq_mpr, is_trivial, rewrite, rhs
from pbsym.tactics.index import as_implication
from pbsym.tactics.laws import matrix_forms
from pbsym.tactics.laws.definiteness import definite_form, definite_multiple, length_sign, semidefinite_form
from pbsym.tactics.matrices import entries
from pbsym.tactics.matrices.words import shape
from pbsym.terms import Const, Definition, Size, Term, Var, ops
from pbsym.terms.vocabulary import diagonal, dot, positive_definite, positive_semidefinite, symmetric

PROPERTIES = (symmetric, positive_definite, positive_semidefinite)


def _spelled_out(context: Context, goal: Term) -> Theorem | None:
    meaning = kernel.unfold(goal)
    proof = context.check(rhs(meaning), deep=True)
    return proof and eq_mpr(meaning, proof)


def has_property(context: Context, goal: Term, deep: bool) -> Theorem | None:
    """The goal that a matrix is symmetric, or positive definite or semidefinite."""
    matrix = goal.args[0]
    if goal.op is not symmetric and not matrix.args and matrix.variables:
        if goal.op is positive_definite or not context.check(positive_definite(matrix)):
            return None
    if goal.op is positive_definite and (matrix.op is ops.inverse or matrix.op is diagonal):
        return context.attempt("definite_inverse" if matrix.op is ops.inverse else "definite_diagonal", goal)
    if goal.op is positive_definite and matrix.op is ops.scale:
        if proof := context.attempt(definite_multiple(), goal):
            return proof
    if goal.op is symmetric and isinstance(matrix, Var):
        stated = (known for shaped in PROPERTIES[1:] if (known := context.check(shaped(matrix))))
        for known in stated:
            return kernel.conjuncts(kernel.transport(kernel.unfold(known.conclusion), known))[0]
    return _spelled_out(context, goal)


def facts_about(context: Context, atom: Term) -> Iterator[Theorem | None]:
    """Theorems on the sign of a size, a determinant, an inner product or a trace."""
    if atom.op is ops.rows:
        yield context.attempt("size_positive", A=atom.args[0])
    elif atom.op is ops.det:
        yield _definite(context, atom.args[0])
        yield from _same_determinants(context, atom)
    elif atom.op is dot and atom.args[0].key == atom.args[1].key:
        yield as_implication(length_sign(), A=atom.args[0])
    elif atom.op is ops.trace:
        yield context.normal(atom)
        yield from _quadratic(context, atom)


def _definite(context: Context, matrix: Term) -> Theorem | None:
    return None if entries.has_literal(matrix) else context.attempt("definite_determinant", S=matrix)


def _same_determinants(context: Context, atom: Term) -> Iterator[Theorem]:
    """The normal forms of this determinant and of those that the facts speak of."""
    stated = (part for known in context.ground for part in known.conclusion.args if part.op is ops.det)
    yield from (form for part in (atom, *stated) if not is_trivial(form := context.normal(part)))


def _are_mirrored(one: Term, other: Term) -> bool:
    return {*one.variables} == {*other.variables}


def _quadratic(context: Context, atom: Term) -> Iterator[Theorem | None]:
    """Theorems on the sign of a trace that reads the same backward: UᵀU, or uᵀSu with a definite S."""
    letters = entries.factors(atom.args[0])
    half = len(letters) // 2
    if len(letters) == 1 and positive_definite(letters[0]).key in context.known:
        yield _definite(context, letters[0])
    if not half or isinstance(atom.args[0].op, Definition) or entries.has_literal(atom):
        return
    if (
        not all(_are_mirrored(letters[place], letters[-1 - place]) for place in range(1, half))
        or len(letters) > 2
        and not _are_mirrored(letters[0], letters[-1])
    ):
        return
    tail = reduce(ops.matrix_mul, letters[-half:])
    middle = letters[half] * tail if len(letters) % 2 else tail
    if middle.type is not tail.type or rhs(context.normal(dot(tail, middle))).key != atom.key:
        if len(letters) == 2 and shape(tail)[1] is Size(1):
            yield _restated(context, context.attempt("cauchy_schwarz", A=ops.transpose(letters[0]), B=tail))
        elif len(letters) == 2 and all(letter.type is atom.args[0].type for letter in letters):
            yield context.attempt("semidefinite_trace", S=letters[0], R=letters[1])
    elif middle is tail:
        yield _restated(context, as_implication(length_sign(), A=tail))
    elif shape(tail)[1] is Size(1):
        rules = (rule() for rule in (definite_form, semidefinite_form))
        yield _restated(
            context, next(filter(None, (context.attempt(rule, S=letters[half], v=tail) for rule in rules)), None)
        )


def _restated(context: Context, theorem: Theorem | None) -> Theorem | None:
    if theorem is None:
        return None
    forms = [context.normal(part) for part in theorem.conclusion.walk() if part.op is dot]
    return kernel.transport(rewrite(theorem.conclusion, *forms), theorem)


def equal(context: Context, goal: Term) -> Theorem | None:
    """An equation of matrices whose normal forms differ: as inverses, or entry by entry."""
    one, other = goal.args
    if isinstance(rhs(gap := context.normal(ops.scale(-1, other) + one)), Const) and rhs(gap).name == "zeros":
        return context.apply(matrix_forms.no_difference(), goal, gap)
    for turned, (left, right) in enumerate(((one, other), (other, one))):
        if left.op is ops.inverse and (
            proof := context.attempt(matrix_forms.inverse_unique(), left.eq(right), deep=True)
        ):
            return kernel.symmetry(proof) if turned else proof
    if entries.has_entries(goal):
        return entries.by_cells(context, one, other) or context.attempt("equal_entries", goal, deep=True)
    for side in goal.args:
        first = next(iter(entries.factors(side)))
        if first.op is ops.inverse:
            ends = [last.args[0] for other in goal.args if (last := entries.factors(other)[-1]).op is ops.inverse]
            right = ends[0] if ends else ops.identity(shape(one)[1])
            return context.attempt(matrix_forms.cancel_invertible(), goal, S=first.args[0], R=right, deep=True)
    return None

"""Entries of matrices, and matrices that are written out."""

from functools import reduce
from itertools import product
from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.matrices import LITERAL_SHAPES
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, rhs
from pbsym.tactics.index import named_rule
from pbsym.tactics.laws import matrix_forms
from pbsym.tactics.laws.matrix_forms import at, by
from pbsym.tactics.matrices.words import shape
from pbsym.tactics.polynomials import Expansion
from pbsym.terms import (
    INT,
    Const,
    Definition,
    Lambda,
    MatrixType,
    Num,
    Term,
    Var,
    as_term,
    between,
    for_all,
    if_then,
    ops,
)
from pbsym.terms.vocabulary import diagonal, dimension, matrix_mean, norm

_BY_OPERATOR: dict[Any, str] = {
    ops.matrix_add: "entry_add", ops.scale: "entry_scale", ops.transpose: "entry_transpose",
    ops.matrix_mul: "entry_product", ops.tabulate: "entry_table",
}  # fmt: skip


def _sizes(matrix: Term) -> tuple[Any, ...]:
    return tuple(size.value for size in shape(matrix))


def _is_literal(term: Term) -> bool:
    return term.op is not None and term.op.name == "literal"


def has_literal(term: Term) -> bool:
    return _is_literal(term) or any(has_literal(arg) for arg in term.args if isinstance(arg.type, MatrixType))


def has_entries(term: Term) -> bool:
    """Whether the term looks into a matrix, or builds one from numbers."""
    return any(map(_is_of_entries, term.walk()))


def _is_of_entries(term: Term) -> bool:
    return term.op in (ops.entry, ops.tabulate, diagonal, matrix_mean) or _is_literal(term)


def summands(table: Term) -> dict[str, Term]:
    """The ends and the terms of a sum of matrices, as the laws in `sums` name them. Empty for any other matrix."""
    if table.op is not ops.tabulate or table.args[0] is not ops.zeros(*shape(table)):
        return {}
    row, column = binder(table), binder(table).body
    if not isinstance(column, Lambda) or (total := column.body).op is not ops.summation:
        return {}
    cell, place = binder(total).body, (row.var, column.var)
    if cell.op is not ops.entry or cell.args[1:] != place or cell.args[0].type is not table.type:
        return {}
    found = {"i": total.args[0], "j": total.args[1], "X": Lambda(binder(total).var, cell.args[0])}
    return {} if any(var in part.variables for part in found.values() for var in place) else found


def has_single_entries(term: Term) -> bool:
    """As `has_entries`, but for those that only make up a sum of matrices."""
    if parts := summands(term):
        return has_single_entries(parts["X"])
    return any(map(has_single_entries, term.args)) or _is_of_entries(term)


def is_written_out(matrix: Term) -> bool:
    return _sizes(matrix) in LITERAL_SHAPES and has_literal(matrix)


def size(context: Context, term: Term) -> Theorem | None:
    matrix = term.args[0]
    if matrix is not ops.identity(shape(matrix)[0]):
        return kernel.conjuncts(context.apply("size_positive", A=matrix))[0]
    return matrix_forms.known_size(term) if isinstance(_sizes(matrix)[0], int) else None


def small_determinant(term: Term) -> Theorem:
    return by("determinant_{}_by_{}".format(*_sizes(term.args[0])), term)


def entry(context: Context, term: Term) -> Theorem | None:
    """⊢ an entry = its value in the entries of the matrix's parts."""
    matrix = term.args[0]
    if isinstance(matrix.op, Definition):
        return at(term, 0, kernel.unfold(matrix))
    if matrix.op is ops.inverse and is_written_out(matrix):
        return at(term, 0, _inverted(context, matrix))
    if _is_literal(matrix) and _sizes(matrix) in LITERAL_SHAPES and all(isinstance(at, Num) for at in term.args[1:]):
        rule = named_rule("literal_{}_by_{}".format(*_sizes(matrix)))
        table = context.guarded(rule.instance(dict(zip(rule.variables, matrix.args, strict=True))), "entries")
        return Context([table]).known.get(_cell(term).key)
    if isinstance(matrix, Const):
        return context.apply(matrix_forms.entry_zero() if matrix.name == "zeros" else "entry_identity", term, side=0)
    return context.apply(_BY_OPERATOR[matrix.op], term, side=0) if matrix.op in _BY_OPERATOR else None


def _cell(term: Term) -> Term:
    (matrix, *place), (rows, columns) = term.args, _sizes(term.args[0])
    cells = dict(zip(product(range(1, rows + 1), range(1, columns + 1)), matrix.args, strict=True))
    return term.eq(cells.get(tuple(getattr(index, "value", 0) for index in place), term))  # type: ignore[arg-type]


def _places(matrix: Term) -> list[tuple[int, ...]]:
    return list(product(*(range(1, size + 1) for size in _sizes(matrix))))


def by_cells(context: Context, one: Term, other: Term) -> Theorem | None:
    """⊢ one = other, for small matrices."""
    if not all(isinstance(size, int) and size <= 4 for size in _sizes(one)):
        return None
    return context.attempt(matrix_forms.equal_by_cells(*_sizes(one)), one.eq(other), deep=True)


def by_each_entry(context: Context, goal: Term) -> Theorem | None:
    """⊢ an equation between matrices of any size, from that between their entries."""
    row, column = (context.fresh(Var(name, INT), goal) for name in ("row", "column"))
    height, width = (dimension(size.value) for size in shape(goal.args[0]))
    same = goal.args[0][row, column].eq(goal.args[1][row, column])
    each = context.solve(for_all(row, column, if_then(between(1, row, height) & between(1, column, width), same)))
    return each and context.apply("equal_entries", goal, each)


def written_out(context: Context, matrix: Term) -> Theorem:
    cells = ops.literal(*_sizes(matrix))(*(rhs(context.normal(matrix[place])) for place in _places(matrix)))
    return cells is not matrix and by_cells(context, matrix, cells) or kernel.reflexivity(matrix)


def _inverted(context: Context, term: Term) -> Theorem:
    """⊢ the inverse of a written matrix = its adjugate over its determinant."""
    matrix, indices = term.args[0], [*range(1, _sizes(term)[0] + 1)]

    def minor(rows: list[int], columns: list[int]) -> Term:
        parts = [(-1) ** n * matrix[rows[0], column] * minor(rows[1:], columns[:n] + columns[n + 1 :])
                 for n, column in enumerate(columns)]  # fmt: skip
        return reduce(ops.add, parts) if parts else as_term(1)

    def cell(row: int, column: int) -> Term:
        cofactor = minor([n for n in indices if n != column], [n for n in indices if n != row])
        return rhs(context.normal((-1) ** (row + column) * cofactor / minor(indices, indices)))

    guess = ops.literal(*_sizes(term))(*(cell(*place) for place in _places(term)))
    return context.apply(matrix_forms.inverse_unique(), term.eq(guess), deep=True)


def in_entries(context: Context, term: Term) -> Theorem | None:
    """A simplifier that leaves no trace and no small determinant, only entries."""
    if term.op is ops.det and _sizes(term.args[0])[0] in (1, 2, 3):
        return small_determinant(term)
    if term.op is norm:
        return kernel.unfold(term)
    if term.op is ops.entry:
        return entry(context, term)
    return by("trace_entries", term) if term.op is ops.trace else None


def coefficient_of(direction: Var, linear: Term) -> Term | None:
    """A guess for G with linear = ⟨direction, G⟩, for a sum of multiples of traces."""
    parts = []
    for number, part in Expansion(linear).collected(lambda atom: direction in atom.variables):
        letters = factors(part.args[0]) if part.op is ops.trace else []
        places = [n for n, letter in enumerate(letters) if direction in letter.variables]
        if len(places) != 1 or letters[places[0]] not in (direction, ops.transpose(direction)):
            return None
        others = letters[places[0] + 1 :] + letters[: places[0]]
        rest = reduce(ops.matrix_mul, others) if others else ops.identity(shape(direction)[0])
        parts.append(number * (ops.transpose(rest) if letters[places[0]] is direction else rest))
    return reduce(ops.matrix_add, parts) if parts else ops.zeros(*shape(direction))


def factors(matrix: Term) -> list[Term]:
    return [part for arg in matrix.args for part in factors(arg)] if matrix.op is ops.matrix_mul else [matrix]

"""Sums, products and powers of terms that may be numbers or matrices. Shapes that must fit revise the guesses."""

from collections.abc import Callable, Sequence
from functools import reduce

from pbsym.errors import TermError
from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch, Use, a_sort, display
from pbsym.latex.read.elaborate.lookup import at_point
from pbsym.latex.read.elaborate.symbols import shape_for
from pbsym.latex.read.tree import Node, factors_of
from pbsym.terms import (
    INT,
    PROP,
    REAL,
    Lambda,
    Matrix,
    MatrixType,
    MeasureType,
    Num,
    Number,
    Term,
    Var,
    compatible,
    fresh,
    ops,
    vocabulary,
)

_MAX_POWER = 8


def is_matrix(term: Term) -> bool:
    return isinstance(term.type, MatrixType)


def is_vector(term: Term) -> bool:
    return isinstance(term.type, MatrixType) and term.type.columns.value == 1


def is_square(term: Term) -> bool:
    return isinstance(term.type, MatrixType) and term.type.rows is term.type.columns


def value(elab: Elaborator, node: Node) -> Term:
    """A number or a matrix."""
    return as_value(elab, elab.term(node), node)


def as_value(elab: Elaborator, term: Term, node: Node) -> Term:
    term = at_point(term)
    if isinstance(term.type, MeasureType) and node.is_a("symbol", r"\pi"):
        return ops.PI
    if term.type is PROP and node.is_a("group", "[]"):
        return vocabulary.indicator(term)
    if isinstance(term.type, MeasureType) and node.kind == "run" and not _is_added(elab, node):
        return elab.opaque(node, "a distribution that stands for its density", REAL, is_unread=True)
    if not isinstance(term.type, Number | MatrixType):
        elab.fail(node, SortMismatch(f"{display(node)} is {a_sort(term.type)}, where a number is needed", node.start))
    return term


def _is_added(elab: Elaborator, distribution: Node) -> bool:
    r"""Whether it may be a draw, as in `\mu + \sigma N(0, 1)` or under `E`, and so another one wherever it stands."""
    sums = (node for tree in elab.usage.trees for node in tree.walk() if node.kind == "sum")
    addends = (
        factors_of(addend.args[0] if addend.kind == "minus" else addend) for node in sums for addend in node.args
    )
    return bool(elab.averaging) or any(
        distribution.args[-1] in factors and all(factor.kind != "operator" for factor in factors) for factors in addends
    )


def number(elab: Elaborator, node: Node) -> Term:
    term = value(elab, node)
    if is_matrix(term):
        raise SortMismatch(f"{display(node)} is {a_sort(term.type)}, where a number is needed", node.start)
    return term


def as_matrix(elab: Elaborator, term: Term, square: bool = False) -> Term:
    """The term where a matrix or a vector is due. It stays a number if it is declared as one."""
    if not is_matrix(term) and (use := elab.culprit(term)):
        elab.revise(use, shape_for(elab, "A" if square else use.name))
    return term


def unify_sorts(elab: Elaborator, one: Term, other: Term) -> tuple[Term, Term]:
    """The two terms, brought to one sort. Beside a matrix, 0 is the zero matrix."""

    def like(term: Term, model: Term) -> Term:
        if isinstance(model.type, Number) or term.type is model.type:
            return term
        if isinstance(term, Num) and term.value == 0 and isinstance(model.type, MatrixType):
            return ops.zeros(model.type.rows, model.type.columns)
        if is_square(model) and term.op is None and not term.variables and is_square(term):
            return ops.identity(model.type.rows) if str(term) == "I" else term  # type: ignore[attr-defined]
        if term.op is ops.scale and is_square(model) and term.type is Matrix(1, model.type.parts[1]):
            elab.suggest(term.args[0], Matrix(model.type.parts[0]))
        elab.suggest(term, model.type)
        return term

    return like(one, other), like(other, one)


def add(elab: Elaborator, one: Term, other: Term, subtract: bool = False) -> Term:
    one, other = unify_sorts(elab, one, other)
    if not compatible(one.type, other.type):
        raise TermError(f"{a_sort(one.type)} and {a_sort(other.type)} cannot be added")
    return one - other if subtract else one + other


def multiply(elab: Elaborator, factors: Sequence[Term]) -> Term:
    """A product as it is written. A row times a column is a number: the trace of their 1×1 product."""
    if len(factors) == 2 and factors[0] is Num(0) and factors[1].op in (ops.log, vocabulary.log_base):
        *base, argument = factors[1].args
        elab.note("", "0 log 0 is 0")
        return vocabulary.xlog(0, argument) / ops.log(*base) if base else vocabulary.xlog(0, argument)
    if not any(map(is_matrix, factors)):
        return reduce(ops.mul, factors)
    _infer_shapes(elab, factors)
    scalars: list[Term] = []
    matrices: list[Term] = []
    for factor in factors:
        is_written = bool(matrices) and matrices[-1].op is not None and matrices[-1].op.name == "literal"
        if (
            is_written
            and is_vector(matrices[-1])
            and is_matrix(factor)
            and factor.type.parts[0] is matrices[-1].type.parts[0]
        ):
            matrices[-1] = ops.transpose(matrices[-1])  # (1, 2) before a matrix is a row
        (matrices if is_matrix(factor) else scalars).append(factor)
        if len(matrices) > 1 and matrices[-2].type.parts[1] is matrices[-1].type.parts[0]:
            matrices[-2:] = [ops.matrix_mul(*matrices[-2:])]
            if matrices[-1].type is Matrix(1, 1):
                scalars.append(ops.trace(matrices.pop()))
    if not matrices:
        return reduce(ops.mul, scalars)
    for left, right in zip(matrices, matrices[1:], strict=False):
        if left.type.parts[1] is not right.type.parts[0]:
            raise TermError(f"{a_sort(left.type)} and {a_sort(right.type)} cannot be multiplied")
    whole = reduce(ops.matrix_mul, matrices)
    return ops.scale(reduce(ops.mul, scalars), whole) if scalars else whole


def _infer_shapes(elab: Elaborator, factors: Sequence[Term]) -> None:
    """Revise the guesses in a product: what follows a row or a matrix is one too, and so is a capital before one."""
    for left, right in zip(factors, factors[1:], strict=False):
        if isinstance(left.type, MatrixType) and not is_vector(left) and not is_matrix(right):
            use = elab.culprit(right)
            if use and (
                conventions.letter(use.name) not in conventions.CONSTANTS or not is_square(left) or right is factors[-1]
            ):
                is_last = left.type.rows.value == 1 and right is factors[-1]
                elab.revise(
                    use,
                    Matrix(left.type.columns)
                    if is_last and _is_a_vector(elab, use)
                    else shape_for(elab, use.name, left.type.columns),
                )
        elif isinstance(left.type, MatrixType) and isinstance(right.type, MatrixType):
            if left.type.columns is not right.type.rows and not is_vector(left) and right.type.rows.value != 1:
                elab.resize(right, Matrix(left.type.columns, 1 if is_vector(right) else left.type.columns))
        elif isinstance(right.type, MatrixType) and not is_matrix(left) and left.op is not ops.div:
            use = elab.culprit(left)
            is_outer = right.type.rows.value == 1 and right is factors[-1]
            if (
                use
                and is_outer
                and conventions.letter(use.name) in {conventions.letter(var.name) for var in right.variables}
            ):
                elab.revise(use, Matrix(right.type.columns))
            if (
                use
                and conventions.is_capital(use.name)
                and conventions.letter(use.name) not in conventions.NEVER_MATRICES
            ):
                elab.revise(use, Matrix(right.type.rows, right.type.rows))


def _is_a_vector(elab: Elaborator, use: Use) -> bool:
    """Whether this reading takes a capital such as `X` for a random vector, and not for a matrix."""
    ways = f"{display(use.name)} is a matrix", f"{display(use.name)} is a vector"
    return conventions.letter(use.name) in conventions.RANDOM and bool(elab.choose(("shape", use), *ways))


def transpose(elab: Elaborator, term: Term, node: Node) -> Term:
    if term.op is ops.entry:
        raise SortMismatch("an entry has no transpose", node.start)
    use = None if is_matrix(term) else elab.culprit(term)
    if use and _is_a_vector(elab, use):
        elab.revise(use, Matrix(elab.usual_size()))
    term = as_matrix(elab, term)
    return ops.transpose(term) if is_matrix(term) else term


def matrix_power(elab: Elaborator, base: Term, exponent: Term, node: Node) -> Term:
    inverts = exponent.op is ops.neg
    times = exponent.args[0] if inverts else exponent
    if is_square(base) and isinstance(times, Num) and times.value.denominator == 1 and 1 <= times.value <= _MAX_POWER:
        return reduce(ops.matrix_mul, [ops.inverse(base) if inverts else base] * int(times.value))
    is_a_half = times.key in (Num("0.5").key, ops.div(1, 2).key) or exponent is ops.div(ops.neg(1), 2)
    if is_square(base) and is_a_half and isinstance(base, Var) and base.name not in elab.local:
        root, inverts = Var(f"{base.name}^{{1/2}}", base.type), inverts or exponent.args[:1] == (ops.neg(1),)
        sign = vocabulary.positive_definite if inverts else vocabulary.positive_semidefinite
        elab.facts.update(dict.fromkeys((base.eq(root @ root), sign(root))))
        return ops.inverse(root) if inverts else root
    return elab.opaque(node, "this power of a matrix", base.type)


def entrywise(matrix: Term, of_entry: Callable[[Term], Term]) -> Term:
    """`of_entry` applied to a number, or to each entry of a matrix."""
    if not is_matrix(matrix):
        return of_entry(matrix)
    row, column = (fresh(name, INT, matrix.variables) for name in (r"r_\circ", r"c_\circ"))
    entry = of_entry(ops.entry(matrix, row, column))
    return ops.tabulate(ops.zeros(*matrix.type.parts), Lambda(row, Lambda(column, entry)))

"""What stands in brackets or bars: tuples, matrices, sets, absolute values and inner products."""

from functools import reduce

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import (
    as_matrix,
    is_matrix,
    is_square,
    is_vector,
    number,
    unify_sorts,
    value,
)  # fmt: skip
from pbsym.latex.read.elaborate.averages import average
from pbsym.latex.read.elaborate.binders import general_item
from pbsym.latex.read.elaborate.dots import has_dots, pattern_of
from pbsym.latex.read.elaborate.elaborator import Elaborator, display
from pbsym.latex.read.elaborate.lookup import at_point, size_of
from pbsym.latex.read.elaborate.norms import norm
from pbsym.latex.read.elaborate.sets import condition, predicate, size
from pbsym.latex.read.elaborate.usage import name_of, symbols_in
from pbsym.latex.read.scope import OUTCOME
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch
from pbsym.terms import (
    INT,
    Lambda,
    Matrix,
    Number,
    Term,
    fresh,
    ops,
    vocabulary,
)  # fmt: skip

MAX_ENTRIES = 400


def read_group(elab: Elaborator, node: Node) -> Term:
    if not node.args:
        raise ReadError("the bracket is empty", node.start)
    inner = node.args[0]
    if node.text == "abs":
        return _absolute(elab, node)
    if node.text == "norm":
        return norm(elab, node, None, node)
    if node.text in ("floor", "ceil"):
        return (ops.floor if node.text == "floor" else ops.ceiling)(number(elab, inner))
    if node.text == "<>":
        return _angled(elab, node)
    if inner.is_a("list", ",") and node.text in ("()", "[]") and all(item.kind != "chain" for item in inner.args):
        return _tuple(elab, node)
    is_event = any(item.kind == "chain" for item in inner.items()) or spell(inner).startswith(r"\omega")
    if inner.kind == "list" and is_event:
        return condition(elab, node)
    if node.text in ("(]", "[)") or (node.text == "{}" and inner.kind == "list"):
        return predicate(elab, node)
    if node.text != "()" and inner.kind == "symbol":
        elab.mark_opaque(spell(node), f"{display(node)} is {display(inner)} itself")
    return elab.term(inner)


def _tuple(elab: Elaborator, node: Node) -> Term:
    items = node.args[0].args
    if has_dots(items):
        pattern = pattern_of(items)
        if pattern is not None and pattern.low.text == "1" and (pattern.start, pattern.end) == (0, len(items)):
            shape = ops.zeros(size_of(elab, pattern.high))
            place, (item,) = general_item(elab, pattern, lambda: (at_point(elab.term(pattern.general)),))
            if isinstance(item.type, Number):
                return ops.tabulate(shape, Lambda(place, Lambda(fresh("j", INT, (place, *item.variables)), item)))
        return elab.opaque(node, "a list with dots", Matrix(elab.usual_size()))
    terms = [at_point(elab.term(item)) for item in items]
    if all(isinstance(term.type, Number) for term in terms) and len(terms) <= MAX_ENTRIES:
        return ops.literal(len(terms), 1)(*terms)
    if all(term.op is not None and term.op.name == "literal" and term.type is terms[0].type for term in terms):
        if is_vector(terms[0]) and node.text == "[]":
            return ops.literal(len(terms), len(terms[0].args))(*(entry for row in terms for entry in row.args))
    return reduce(lambda rest, term: ops.pair(term, rest), reversed(terms))


def matrix(elab: Elaborator, node: Node) -> Term:
    widths = {len(row.args) for row in node.args}
    cells = [cell for row in node.args for cell in row.args]
    letters = set(symbols_in(node))
    if len(cells) == len(node.args) == 2 and letters and letters <= conventions.COUNTS | conventions.SUM_INDICES:
        if not elab.choose("column", "a column of two counts is a binomial coefficient", "a column is a vector"):
            return elab.term(branch("binomial", "", *cells))
    if widths == {1} and has_dots(cells):
        return _tuple(elab, branch("group", "()", branch("list", ",", *cells)))
    if (
        len(widths) != 1
        or len(cells) > MAX_ENTRIES
        or any(part.kind == "dots" for cell in cells for part in cell.walk())
    ):
        raise ReadError("only a matrix with all its entries written is read", node.start)
    entries = [value(elab, cell) for cell in cells]
    if any(map(is_matrix, entries)):
        raise ReadError("a block matrix is not read", node.start)
    return ops.literal(len(node.args), widths.pop())(*entries)


def _absolute(elab: Elaborator, node: Node) -> Term:
    """An absolute value, a size, a determinant or a length."""
    if (count := size(elab, node.args[0])) is not None:
        return count
    term = value(elab, node.args[0])
    use = elab.culprit(term)
    if use and conventions.letter(use.name) == r"\Sigma":
        as_matrix(elab, term)
    elif use and conventions.is_capital(use.name) and name_of(node.args[0]) and OUTCOME not in term.variables:
        elab.mark_opaque(use.name, f"{display(node)} is an absolute value, and no size or determinant")
    if not is_matrix(term):
        return abs(term)
    return ops.det(term) if is_square(term) else vocabulary.norm(term)


def _angled(elab: Elaborator, node: Node) -> Term:
    """An inner product, or a physicist's mean."""
    items = node.args[0].items()
    if len(items) == 1 and items[0].kind != "list":
        return average(elab, "E", None, items[0], node)
    if len(items) != 2:
        return elab.opaque(node, "this bracket")
    one, other = unify_sorts(elab, *(value(elab, item) for item in items))
    if not is_matrix(as_matrix(elab, one)) or one.type is not other.type:
        return elab.opaque(node, "this inner product")
    return vocabulary.dot(one, other)

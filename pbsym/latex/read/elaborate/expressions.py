"""From a node to its term, by the kind of the node."""

from collections.abc import Callable

from pbsym.latex.read.elaborate import calculus, claims, runs
from pbsym.latex.read.elaborate.arithmetic import (
    is_matrix,
    number,
    value,
)  # fmt: skip
from pbsym.latex.read.elaborate.attempt import Attempt, shown
from pbsym.latex.read.elaborate.groups import bracketed, matrix
from pbsym.latex.read.elaborate.names import at_point, index
from pbsym.latex.read.elaborate.numerals import numeral, regrouped
from pbsym.latex.read.elaborate.ranges import bound_variable
from pbsym.latex.read.elaborate.reach import operator_at
from pbsym.latex.read.elaborate.scripts import primed, raised, subscripted
from pbsym.latex.read.elaborate.sets import condition
from pbsym.latex.read.elaborate.symbols import symbol
from pbsym.latex.read.elaborate.usage import name_of
from pbsym.latex.read.grammar import link_of
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError
from pbsym.latex.read.vocabulary import OTHERWISE
from pbsym.terms import (
    NAT,
    Lambda,
    Term,
    Var,
    ops,
)  # fmt: skip


def elaborate(attempt: Attempt, node: Node) -> Term:
    node = regrouped(attempt, node)
    if node.kind in ("sub", "sup", "operator") and operator_at(attempt, (node,), 0):
        return runs.product(attempt, node)
    if node.kind not in _BY_KIND:
        what = {"dots": "dots", "list": "a list", "plusminus": "±", "label": "a mark"}.get(node.kind, shown(node))
        raise ReadError(f"{what} cannot stand for one value", node.start)
    return _BY_KIND[node.kind](attempt, node)


def _fraction(attempt: Attempt, node: Node) -> Term:
    if (term := calculus.quotient_of_differentials(attempt, node.args[0], node.args[1], node)) is not None:
        return term
    if operator_at(attempt, (node,), 0):
        raise ReadError("the derivative lacks its operand", node.start)
    return value(attempt, node.args[0]) / number(attempt, node.args[1])


def _binomial(attempt: Attempt, node: Node) -> Term:
    if node.args[1].kind == "list":
        return attempt.opaque(node, "a multinomial coefficient")
    return ops.binomial(index(attempt, node.args[0], NAT), index(attempt, node.args[1], NAT))


def _root(attempt: Attempt, node: Node) -> Term:
    radicand = value(attempt, node.args[0])
    if is_matrix(radicand):
        return attempt.opaque(node, "the root of a matrix", radicand.type)
    return ops.sqrt(radicand) if len(node.args) == 1 else ops.power(radicand, 1 / number(attempt, node.args[1]))


def _cases(attempt: Attempt, node: Node) -> Term:
    """A definition by cases: the first that applies counts, and where none does the value is undefined."""
    result = ops.div(0, 0)
    for row in reversed(node.args):
        term = at_point(attempt.term(row.args[0]))
        result = ops.ite(condition(attempt, row.args[1]), term, result) if len(row.args) == 2 else term
    return result


def _function(attempt: Attempt, node: Node) -> Term:
    if len(node.args) != 2 or not name_of(node.args[0]):
        raise ReadError("only a function of one variable is read", node.start)
    var: Var = bound_variable(attempt, node.args[0])
    with attempt.binding({spell(node.args[0]): var}):
        return Lambda(var, attempt.term(node.args[1]))


def _words(attempt: Attempt, node: Node) -> Term:
    if link_of(node.text) or node.text.strip(" ,") in OTHERWISE or node.text.lstrip().startswith(","):
        raise ReadError("words stand in the expression", node.start)
    if not node.text.strip().isalnum():
        return attempt.opaque(node, "a phrase")
    return symbol(attempt, Node("symbol", rf"\mathrm{{{node.text.strip()}}}", (), node.start, node.end))


_BY_KIND: dict[str, Callable[[Attempt, Node], Term]] = {
    "number": numeral,
    "unit": lambda attempt, node: attempt.opaque(node, "a unit"),
    "infinity": lambda attempt, node: ops.INFINITY,
    "held": lambda attempt, node: attempt.held[int(node.text)],
    "minus": lambda attempt, node: -value(attempt, node.args[0]),
    "percent": lambda attempt, node: number(attempt, node.args[0]) / 100,
    "factorial": lambda attempt, node: ops.factorial(index(attempt, node.args[0], NAT)),
    "accent": lambda attempt, node: attempt.opaque(node, "an accented expression"),
    "symbol": symbol, "prime": primed, "sub": subscripted, "sup": raised, "fraction": _fraction,
    "binomial": _binomial, "root": _root, "group": bracketed, "matrix": matrix, "cases": _cases, "mapsto": _function,
    "text": _words, "run": runs.product, "sum": runs.total, "chain": claims.chain, "logic": claims.logic,
    "setop": condition,
}  # fmt: skip

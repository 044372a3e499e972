"""`elaborate`: from a node to its term, by the kind of the node."""

from collections.abc import Callable

from pbsym.latex.read.elaborate import calculus, juxtaposition, propositions
from pbsym.latex.read.elaborate.arithmetic import (
    is_matrix,
    number,
    value,
)  # fmt: skip
from pbsym.latex.read.elaborate.elaborator import Elaborator, display
from pbsym.latex.read.elaborate.groups import matrix, read_group
from pbsym.latex.read.elaborate.lookup import at_point, index
from pbsym.latex.read.elaborate.numerals import numeral, regrouped
from pbsym.latex.read.elaborate.operator_scope import operator_at
from pbsym.latex.read.elaborate.ranges import bound_variable
from pbsym.latex.read.elaborate.scripts import read_prime, read_subscript, read_superscript
from pbsym.latex.read.elaborate.sets import condition
from pbsym.latex.read.elaborate.symbols import symbol
from pbsym.latex.read.elaborate.usage import name_of
from pbsym.latex.read.grammar import link_of
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, unknown_command, unscripted
from pbsym.latex.read.vocabulary import OTHERWISE
from pbsym.terms import (
    NAT,
    Lambda,
    Term,
    Var,
    ops,
)  # fmt: skip


def elaborate(elab: Elaborator, node: Node) -> Term:
    node = regrouped(elab, node)
    if node.kind in ("sub", "sup", "operator") and operator_at(elab, (node,), 0):
        return juxtaposition.product(elab, node)
    if unscripted(node).kind == "command":
        raise unknown_command(unscripted(node))
    if node.kind not in _BY_KIND:
        what = {"dots": "dots", "list": "a list", "plusminus": "±", "label": "a mark"}.get(node.kind, display(node))
        raise ReadError(f"{what} cannot stand for one value", node.start)
    return _BY_KIND[node.kind](elab, node)


def _fraction(elab: Elaborator, node: Node) -> Term:
    if (term := calculus.quotient_of_differentials(elab, node.args[0], node.args[1], node)) is not None:
        return term
    if operator_at(elab, (node,), 0):
        raise ReadError("the derivative lacks its operand", node.start)
    return value(elab, node.args[0]) / number(elab, node.args[1])


def _binomial(elab: Elaborator, node: Node) -> Term:
    if node.args[1].kind == "list":
        return elab.opaque(node, "a multinomial coefficient")
    return ops.binomial(index(elab, node.args[0], NAT), index(elab, node.args[1], NAT))


def _root(elab: Elaborator, node: Node) -> Term:
    radicand = value(elab, node.args[0])
    if is_matrix(radicand):
        return elab.opaque(node, "the root of a matrix", radicand.type)
    return ops.sqrt(radicand) if len(node.args) == 1 else ops.power(radicand, 1 / number(elab, node.args[1]))


def _cases(elab: Elaborator, node: Node) -> Term:
    """A definition by cases: the first that applies counts, and where none does the value is undefined."""
    result = ops.div(0, 0)
    for row in reversed(node.args):
        term = at_point(elab.term(row.args[0]))
        result = ops.ite(condition(elab, row.args[1]), term, result) if len(row.args) == 2 else term
    return result


def _function(elab: Elaborator, node: Node) -> Term:
    if len(node.args) != 2 or not name_of(node.args[0]):
        raise ReadError("only a function of one variable is read", node.start)
    var: Var = bound_variable(elab, node.args[0])
    with elab.binding({spell(node.args[0]): var}):
        return Lambda(var, elab.term(node.args[1]))


def _words(elab: Elaborator, node: Node) -> Term:
    if link_of(node.text) or node.text.strip(" ,") in OTHERWISE or node.text.lstrip().startswith(","):
        raise ReadError("words stand in the expression", node.start)
    if not node.text.strip().isalnum():
        return elab.opaque(node, "a phrase")
    return symbol(elab, Node("symbol", rf"\mathrm{{{node.text.strip()}}}", (), node.start, node.end))


_BY_KIND: dict[str, Callable[[Elaborator, Node], Term]] = {
    "number": numeral,
    "unit": lambda elab, node: elab.opaque(node, "a unit"),
    "infinity": lambda elab, node: ops.INFINITY,
    "held": lambda elab, node: elab.held[int(node.text)],
    "elided": lambda elab, node: elab.term(node.args[0]),
    "minus": lambda elab, node: -value(elab, node.args[0]),
    "percent": lambda elab, node: number(elab, node.args[0]) / 100,
    "factorial": lambda elab, node: ops.factorial(index(elab, node.args[0], NAT)),
    "accent": lambda elab, node: elab.opaque(node, "an accented expression"),
    "symbol": symbol, "prime": read_prime, "sub": read_subscript, "sup": read_superscript, "fraction": _fraction,
    "binomial": _binomial, "root": _root, "group": read_group, "matrix": matrix, "cases": _cases, "mapsto": _function,
    "text": _words, "run": juxtaposition.product, "sum": juxtaposition.total, "chain": propositions.chain,
    "logic": propositions.logic, "setop": condition,
}  # fmt: skip

"""Choosing among the readings of a numeral. `latex.read.numerals` says how a tree holds them."""

import re

from pbsym.latex.read.elaborate.elaborator import Elaborator
from pbsym.latex.read.grammar import parse
from pbsym.latex.read.numerals import recurring_value
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of
from pbsym.terms import Num, Term

_POINT_BEFORE_THREE = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_POINT_BEFORE_TEN = re.compile(r"[1-9]\.10")


def numeral(elab: Elaborator, node: Node) -> Num:
    marks, digits = elab.scope.decimal_marks, node.text.removesuffix("...")
    other = node.args[0] if node.args else None
    if other and other.kind == "separator":
        if "," not in marks:
            raise ReadError("a comma may be a decimal mark here, or part two numbers", node.start)
        if "." in marks:
            elab.mark_opaque(",", "a comma between digits is taken as a decimal mark")
    elif other and other.kind == "number":
        if marks == "," or (marks != "." and _has_decimal_commas(elab)):
            return Num(other.text)
    elif _POINT_BEFORE_THREE.fullmatch(digits) and node.end - node.start == len(digits):  # typed just so
        may_group = "," in marks or (not marks and digits.endswith(".000"))
        if may_group and _has_decimal_commas(elab):
            return Num(digits.replace(".", ""))
    return Num(digits)


def _has_decimal_commas(elab: Elaborator) -> bool:
    ways = "a comma groups thousands and a point marks decimals", "a comma marks decimals and a point groups thousands"
    return _takes_second(elab, "decimal mark", *ways, likely=elab.scope.decimal_marks == ",")


def _takes_second(elab: Elaborator, key: str, first: str, second: str, likely: bool) -> bool:
    return elab.choose((key, likely), *((second, first) if likely else (first, second))) != likely


def regrouped(elab: Elaborator, node: Node) -> Node:
    """The tree, or else the one in which `2e-1` is 2·e − 1, or `2.10^3` is 2·10³, if this pass reads them so."""
    if node.kind == "sup" and node.args[0].kind == "number" and _POINT_BEFORE_TEN.fullmatch(node.args[0].text):
        if elab.choose("point before 10", "a point before 10 marks decimals", "a point before 10 multiplies"):
            factor, ten = (Node("number", digits, (), node.start, node.end) for digits in node.args[0].text.split("."))
            return branch("run", "", factor, Node("op", "times"), branch("sup", "", ten, node.args[1]))
    if node.kind not in ("number", "run", "minus", "sum"):
        return node
    atoms = _atoms(node)
    split = [part for atom in atoms for part in (atom.args[0].args if _is_difference(elab, atom) else (atom,))]
    return parse(split) if len(split) > len(atoms) else node


def _atoms(node: Node) -> list[Node]:
    """The signs and factors of a sum, in one row."""
    if node.kind == "sum":
        return [atom for term in node.args for atom in (Node("plus", "+", (), term.start, term.start), *_atoms(term))]
    if node.kind == "minus":
        return [Node("plus", "-", (), node.start, node.start), *_atoms(node.args[0])]
    return list(factors_of(node))


def _is_difference(elab: Elaborator, atom: Node) -> bool:
    if atom.kind != "number" or not atom.args or atom.args[0].kind != "difference":
        return False
    ways = "an e between digits marks a power of ten", "an e after a number is a factor"
    return _takes_second(elab, "exponent", *ways, likely=bool(atom.args[0].text))


def recurring(elab: Elaborator, head: Node, after: Node) -> Term | None:
    """The value of `0.1(6)`, if this pass takes it for a recurring decimal and not for a product."""
    if not (head.kind == "number" and after.is_a("group", "()") and after.args and after.start == head.end):
        return None
    period, fixed = after.args[0], numeral(elab, head).digits
    if period.kind != "number" or period.args or not period.text.isdigit() or "." not in fixed:
        return None
    if not elab.choose("period", "digits in brackets multiply a decimal", "digits in brackets recur"):
        return None
    value = recurring_value(fixed, period.text)
    return Num(value.numerator) / Num(value.denominator)

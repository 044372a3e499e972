"""Subscripts, superscripts and primes: indices, powers, transposes and parts of names."""

from pbsym.latex.read.elaborate import calculus, habits
from pbsym.latex.read.elaborate.arithmetic import (
    as_value,
    is_matrix,
    is_square,
    is_vector,
    matrix_power,
    number,
    shaped,
    transposed,
    value,
)  # fmt: skip
from pbsym.latex.read.elaborate.attempt import Attempt, shown
from pbsym.latex.read.elaborate.averages import average
from pbsym.latex.read.elaborate.groups import norm
from pbsym.latex.read.elaborate.names import at_point, declared, entry, index
from pbsym.latex.read.elaborate.sets import condition
from pbsym.latex.read.elaborate.symbols import is_euler, symbol
from pbsym.latex.read.elaborate.usage import TRANSPOSES, name_of, symbols_in
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, unscripted
from pbsym.terms import (
    PROP,
    Function,
    MeasureType,
    Number,
    Term,
    ops,
)  # fmt: skip


def primed(attempt: Attempt, node: Node) -> Term:
    base = node.args[0]
    if name_of(node) and declared(attempt, node):
        return symbol(attempt, node)
    if not name_of(node):
        term = value(attempt, base)
        if is_matrix(term) and node.text == "'":
            return ops.transpose(term)
        named = [
            Node("symbol", name, (), node.start, node.end) for name in dict.fromkeys(symbols_in(base)) if name != "e"
        ]
        named = [one for one in named if one.text in ("x", "t")] or [
            one for one in named if one.text not in habits.FUNCTIONS
        ]
        if len(named) != 1 or is_matrix(term):
            return attempt.opaque(node, "this derivative")
        attempt.note("", f"a prime on a bracket is the derivative in {shown(named[0])}")
        return calculus.along(attempt, named * len(node.text), base, node)
    known = declared(attempt, base)
    if known and isinstance(known[0].term.type, Function) and isinstance(known[0].term.type.domain, Number):
        return calculus.differentiated(attempt.used(known[0]), len(node.text), base)
    if known and is_matrix(known[0].term) and node.text == "'":
        if attempt.choose(
            ("prime", spell(base)), f"{shown(node)} is another of its kind", f"{shown(node)} is a transpose"
        ):
            return ops.transpose(attempt.used(known[0]))
    return symbol(attempt, node)


def subscripted(attempt: Attempt, node: Node) -> Term:
    base, script = node.args
    if name_of(node):
        return _labelled(attempt, node)
    if base.is_a("group", "norm"):
        return norm(attempt, base, script, node)
    if base.is_a("group", "<>") and base.args and base.args[0].kind != "list":
        return average(attempt, "E", script, base.args[0], node)
    if base.kind == "evaluated" or (base.is_a("group", "[]") and base.args and script.kind == "chain"):
        return calculus.evaluated(attempt, base.args[0], script, None, node)
    if script.is_a("label", "+", "-"):
        return _part(attempt, base, script)
    if (
        base.kind in ("group", "held", "matrix")
        and not base.is_a("group", "{}", "<>")
        and script.kind not in ("chain", "label")
    ):
        term = attempt.term(base)
        places = script.args if script.kind in ("run", "list") else (script,)
        if is_matrix(term) and len(places) in ((1, 2) if is_vector(term) else (2,)):
            return entry(attempt, term, places)
    return attempt.opaque(node, "this subscripted expression")


def _part(attempt: Attempt, base: Node, mark: Node) -> Term:
    term = number(attempt, base)
    return ops.maximum(term if mark.text == "+" else -term, 0)


def raised(attempt: Attempt, node: Node) -> Term:
    base, script = node.args
    mark = spell(script)
    if name_of(node):
        return _labelled(attempt, node)
    if (
        base.kind == "sub"
        and (base.args[0].kind == "evaluated" or base.args[0].is_a("group", "[]"))
        and base.args[0].args
    ):
        if base.args[0].kind == "evaluated" or not base.args[1].is_a("label", "+"):
            return calculus.evaluated(attempt, base.args[0].args[0], base.args[1], script, node)
    if is_euler(attempt, base) and mark not in (*TRANSPOSES, "T"):
        if script.kind == "number":
            attempt.term(base)
        if "i" in symbols_in(script) and not attempt.meanings("i") and "i" not in _subscripts(attempt):
            attempt.blur("i", "i is a real number")
        exponent = value(attempt, script)
        return attempt.opaque(node, "a matrix exponential", exponent.type) if is_matrix(exponent) else ops.exp(exponent)
    if mark in TRANSPOSES or (mark in ("T", "t") and _transposes(attempt, base, mark)):
        term = value(attempt, base)
        is_row = base.kind == "group" and bool(base.args) and base.args[0].is_a("list", ",") and is_vector(term)
        return term if is_row else transposed(attempt, term, node)  # (1, 2)ᵀ is a column
    if mark in (r"-\top", r"-\mathrm{T}") or (mark == "-T" and is_matrix(value(attempt, base))):
        return ops.transpose(ops.inverse(shaped(attempt, value(attempt, base), square=True)))
    if script.is_a("label", "+", "-"):
        return _part(attempt, base, script)
    is_factorial = mark.startswith((r"\bar{", r"\underline{")) and habits.letter(mark) in habits.INDICES | {"0"}
    if script.kind in ("label", "accent", "text") or is_factorial or (script.kind == "symbol" and habits.is_word(mark)):
        return attempt.opaque(node, "this marked expression")
    term = attempt.term(base)
    if isinstance(term.type, MeasureType) and not (base.is_a("symbol", r"\pi") and mark == "2"):
        return ops.iid(term, index(attempt, script))
    if term.type is PROP:
        return condition(attempt, node)
    term, exponent = as_value(attempt, term, base), number(attempt, script)
    if mark == "-1" and base.is_a("symbol", r"\Sigma"):
        shaped(attempt, term)
    return matrix_power(attempt, term, exponent, node) if is_matrix(term) else ops.power(term, exponent)


def _subscripts(attempt: Attempt) -> set[str]:
    nodes = (node for tree in attempt.usage.trees for node in tree.walk() if node.kind == "sub")
    return {name for node in nodes for name in symbols_in(node.args[1])}


def _transposes(attempt: Attempt, base: Node, mark: str) -> bool:
    """Whether a plain T is a transpose, and no power."""
    if mark == "T" and not attempt.meanings(mark) and attempt.term(base).op is ops.entry:
        return True
    if mark == "T" and not attempt.meanings(mark) and attempt.term(base).op is ops.trace:  # as xᵀAx is read
        return True
    if is_matrix(at_point(attempt.term(base))):
        return (
            not attempt.meanings(mark)
            or not is_square(at_point(attempt.term(base)))
            or not attempt.choose("T", f"a raised {mark} is a transpose", f"a raised {mark} is a power")
        )
    nodes = [node for tree in attempt.usage.trees for node in tree.walk()]
    times = sum(
        node.kind == "sup" and node.args[1].is_a("symbol", mark) and unscripted(node).kind != "operator"
        for node in nodes
    )
    return (
        mark == "T"
        and not attempt.meanings(mark)
        and times == sum(node.is_a("symbol", mark) for node in nodes)
        and bool(attempt.blame(attempt.term(base)))
    )


def _labelled(attempt: Attempt, node: Node) -> Term:
    """The term for a labelled name: `x^*` is a name, but `X^+` may be a positive part, and `x^{(2)}` a power."""
    base, script = node.args
    if not declared(attempt, node) and script.is_a("label", "+", "-"):
        known = declared(attempt, base)
        if isinstance(known[0].term.type, Number) if known else spell(base) in attempt.usage.bare:
            ways = "a sign in a script takes the positive or negative part", "a sign in a script is part of a name"
            if not attempt.choose("part", *ways):
                return _part(attempt, base, script)
    return symbol(attempt, node)

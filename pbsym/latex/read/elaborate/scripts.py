"""Subscripts, superscripts and primes: indices, powers, transposes and parts of names."""

from dataclasses import replace

from pbsym.latex.read.elaborate import calculus
from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import (
    as_matrix,
    as_value,
    is_matrix,
    is_square,
    is_vector,
    matrix_power,
    number,
    transpose,
    value,
)  # fmt: skip
from pbsym.latex.read.elaborate.averages import average
from pbsym.latex.read.elaborate.elaborator import Elaborator, display
from pbsym.latex.read.elaborate.lookup import at_point, entry, index, lookup
from pbsym.latex.read.elaborate.norms import norm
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


def read_prime(elab: Elaborator, node: Node) -> Term:
    base = node.args[0]
    if name_of(node) and lookup(elab, node):
        return symbol(elab, node)
    if not name_of(node):
        term = value(elab, base)
        if is_matrix(term) and node.text == "'":
            return ops.transpose(term)
        named = [
            Node("symbol", name, (), node.start, node.end) for name in dict.fromkeys(symbols_in(base)) if name != "e"
        ]
        named = [one for one in named if one.text in ("x", "t")] or [
            one for one in named if one.text not in conventions.FUNCTIONS
        ]
        if len(named) != 1 or is_matrix(term):
            return elab.opaque(node, "this derivative")
        elab.note("", f"a prime on a bracket is the derivative in {display(named[0])}")
        return calculus.derivative_in(elab, named * len(node.text), base, node)
    known = lookup(elab, base)
    if known and isinstance(known[0].term.type, Function) and isinstance(known[0].term.type.domain, Number):
        return calculus.nth_derivative(elab.used(known[0]), len(node.text), base)
    if known and is_matrix(known[0].term) and node.text == "'":
        if elab.choose(
            ("prime", spell(base)), f"{display(node)} is another of its kind", f"{display(node)} is a transpose"
        ):
            return ops.transpose(elab.used(known[0]))
    elif not known and node.text == "'" and _is_a_gram_matrix(elab, node):
        elab.note(spell(node), f"{display(node)} is a transpose")
        return elab.term(replace(node, kind="sup", text="", args=(base, Node("label", r"\top"))))
    return symbol(elab, node)


def _is_a_gram_matrix(elab: Elaborator, primed: Node) -> bool:
    """Whether `(X'X)^{-1}` stands in the step."""
    powers = (node for tree in elab.usage.trees for node in tree.walk() if node.kind == "sup")
    brackets = (node.args[0] for node in powers if spell(node.args[1]) == "-1" and node.args[0].is_a("group", "()"))
    return any(
        inner.args[:1] == (primed,) and inner.args[-1] == primed.args[0] for one in brackets for inner in one.args
    )


def read_subscript(elab: Elaborator, node: Node) -> Term:
    base, script = node.args
    if name_of(node):
        return _labelled(elab, node)
    if base.is_a("group", "norm"):
        return norm(elab, base, script, node)
    if base.is_a("group", "<>") and base.args and base.args[0].kind != "list":
        return average(elab, "E", script, base.args[0], node)
    if base.kind == "evaluated" or (base.is_a("group", "[]") and base.args and script.kind == "chain"):
        return calculus.evaluate_between(elab, base.args[0], script, None, node)
    if script.is_a("label", "+", "-"):
        return _part(elab, base, script)
    if (
        base.kind in ("group", "held", "matrix")
        and not base.is_a("group", "{}", "<>")
        and script.kind not in ("chain", "label")
    ):
        term = elab.term(base)
        places = script.args if script.kind in ("run", "list") else (script,)
        if is_matrix(term) and len(places) in ((1, 2) if is_vector(term) else (2,)):
            return entry(elab, term, places)
    return elab.opaque(node, "this subscripted expression")


def _part(elab: Elaborator, base: Node, mark: Node) -> Term:
    term = number(elab, base)
    return ops.maximum(term if mark.text == "+" else -term, 0)


def read_superscript(elab: Elaborator, node: Node) -> Term:
    base, script = node.args
    mark = spell(script)
    if name_of(node):
        return _labelled(elab, node)
    if (
        base.kind == "sub"
        and (base.args[0].kind == "evaluated" or base.args[0].is_a("group", "[]"))
        and base.args[0].args
    ):
        if base.args[0].kind == "evaluated" or not base.args[1].is_a("label", "+"):
            return calculus.evaluate_between(elab, base.args[0].args[0], base.args[1], script, node)
    is_of_a_function = script.kind == "number" and bool(elab.meanings(base.text))
    if is_euler(elab, base) and not is_of_a_function and mark not in (*TRANSPOSES, "T"):
        if script.kind == "number":
            elab.term(base)
        for unit in sorted({"i", "j"}.intersection(symbols_in(script)) - _subscripts(elab)):  # it may be imaginary
            if not elab.meanings(unit):
                elab.mark_opaque(unit, f"{unit} is a real number")
        exponent = value(elab, script)
        return elab.opaque(node, "a matrix exponential", exponent.type) if is_matrix(exponent) else ops.exp(exponent)
    if mark in TRANSPOSES or (mark in ("T", "t") and _transposes(elab, base, mark)):
        term = value(elab, base)
        is_row = base.kind == "group" and bool(base.args) and base.args[0].is_a("list", ",") and is_vector(term)
        return term if is_row else transpose(elab, term, node)  # (1, 2)ᵀ is a column
    if mark in (r"-\top", r"-\mathrm{T}") or (mark == "-T" and is_matrix(value(elab, base))):
        return ops.transpose(ops.inverse(as_matrix(elab, value(elab, base), square=True)))
    if script.is_a("label", "+", "-"):
        return _part(elab, base, script)
    is_factorial = mark.startswith((r"\bar{", r"\underline{")) and conventions.letter(mark) in conventions.INDICES | {
        "0"
    }
    if (
        script.kind in ("label", "accent", "text")
        or is_factorial
        or (script.kind == "symbol" and conventions.is_word(mark))
    ):
        return elab.opaque(node, "this marked expression")
    term = elab.term(base)
    if isinstance(term.type, MeasureType) and not (base.is_a("symbol", r"\pi") and mark == "2"):
        return ops.iid(term, index(elab, script))
    if term.type is PROP:
        return condition(elab, node)
    term, exponent = as_value(elab, term, base), number(elab, script)
    if mark == "-1" and (base.is_a("symbol", r"\Sigma") or _is_a_product_of_matrices(elab, base)):
        as_matrix(elab, term)
    return matrix_power(elab, term, exponent, node) if is_matrix(term) else ops.power(term, exponent)


def _is_a_product_of_matrices(elab: Elaborator, base: Node) -> bool:
    """As `(AB)` is under an inverse, where no fraction shows that the step is about numbers."""
    is_named = spell(base).replace(" ", "") in ("(AB)", "(BA)", "(ABC)")
    return is_named and not any(node.kind == "fraction" for tree in elab.usage.trees for node in tree.walk())


def _subscripts(elab: Elaborator) -> set[str]:
    nodes = (node for tree in elab.usage.trees for node in tree.walk() if node.kind == "sub")
    return {name for node in nodes for name in symbols_in(node.args[1])}


def _transposes(elab: Elaborator, base: Node, mark: str) -> bool:
    """Whether a plain T is a transpose, and no power."""
    if mark == "T" and not elab.meanings(mark) and elab.term(base).op is ops.entry:
        return True
    if mark == "T" and not elab.meanings(mark) and elab.term(base).op is ops.trace:  # as xᵀAx is read
        return True
    if is_matrix(at_point(elab.term(base))):
        return (
            not elab.meanings(mark)
            or not is_square(at_point(elab.term(base)))
            or not _is_a_matrix_power(elab, base, mark)
            and not elab.choose("T", f"a raised {mark} is a transpose", f"a raised {mark} is a power")
        )
    nodes = [node for tree in elab.usage.trees for node in tree.walk()]
    times = sum(
        node.kind == "sup" and node.args[1].is_a("symbol", mark) and unscripted(node).kind != "operator"
        for node in nodes
    )
    return (
        mark == "T"
        and not elab.meanings(mark)
        and times == sum(node.is_a("symbol", mark) for node in nodes)
        and bool(elab.culprit(elab.term(base)))
    )


def _is_a_matrix_power(elab: Elaborator, base: Node, mark: str) -> bool:
    """Whether the mark is a power: the base is `P` or the step has a `c^T`, and it has no product like `A^T P A`."""

    def is_a_number(factor: Node) -> bool:
        known = elab.meanings(unscripted(factor).text)
        return factor.kind in ("number", "op") or bool(known) and isinstance(known[0].term.type, Number)

    nodes = [node for tree in elab.usage.trees for node in tree.walk()]
    raised = [node for node in nodes if node.kind == "sup" and spell(node.args[1]) == mark]
    runs = (node.args for node in nodes if node.kind == "run" and not {*raised}.isdisjoint(node.args))
    is_multiplied = any(sum(not is_a_number(factor) for factor in run) > 1 for run in runs)
    return (base.is_a("symbol", "P") or any(map(is_a_number, raised))) and not is_multiplied


def _labelled(elab: Elaborator, node: Node) -> Term:
    """The term for a labelled name: `x^*` is a name, but `X^+` may be a positive part, and `x^{(2)}` a power."""
    base, script = node.args
    if not lookup(elab, node) and script.is_a("label", "+", "-"):
        known = lookup(elab, base)
        if isinstance(known[0].term.type, Number) if known else spell(base) in elab.usage.bare:
            ways = "a sign in a script takes the positive or negative part", "a sign in a script is part of a name"
            if not elab.choose("part", *ways):
                return _part(elab, base, script)
    return symbol(elab, node)

"""The shapes that a step implies for undeclared vectors and matrices, by sums over entries, dots or transposes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from pbsym.latex.read import Node, Reading, parse_expression, spell
from pbsym.latex.read.elaborate.naming_conventions import COUNTS, is_capital
from pbsym.latex.read.elaborate.usage import TRANSPOSES, is_transposed_beside_itself
from pbsym.latex.read.tree import unscripted
from pbsym.prose import syntax
from pbsym.prose.entries import LINKED, SET_ASIDE, WORDS, Entry, Kind
from pbsym.prose.goals import Assertion
from pbsym.terms import INT, REAL, Fn, MatrixType, Num, Var, ops

WHOLE_SIZES = frozenset("ndpNDK")  # a sum up to k or m may well stop early
_SPACE = parse_expression(r"\mathbb{R}^d")


def of_dot_products(claim: Assertion) -> Iterator[Entry]:
    r"""`u, v ∈ ℝᵈ`, if an inequality has `u \cdot v`, `|u|` and `|v|`, and nothing is said of them.

    Of numbers, nobody would write less than an equation.
    """
    nodes = [node for side in (claim.left, claim.right) for node in side.walk()]
    measured = {node.args[0] for node in nodes if node.is_a("group", "abs") and node.args}
    said = syntax.symbols(*(tree for entry in claim.context for tree in (*entry.subjects, *entry.trees)))
    for run in (node.args for node in nodes if node.kind == "run" and len(node.args) == 3 and node.args[1].text == "*"):
        pair = {name for name in run[::2] if name in measured and name.kind == "symbol" and name.text not in said}
        if len(pair) == 2 and claim.relation in syntax.ORDERS:
            yield from (Entry(Kind.CONDITION, (name,), (name, _SPACE), "in") for name in run[::2])


def of_summed_entries(reading: Reading, entries: Sequence[Entry]) -> Iterator[Entry]:
    """`u ∈ ℝⁿ` for each `u` that the reading has taken to be unrelated to the numbers `u_i`, summed from 1 to `n`."""
    variables = reading.claim.variables
    names = {guess.name for guess in reading.guesses if " with a subscript " in guess.words}
    ends = {part.args[:2] for part in reading.claim.walk() if part.op in (ops.summation, ops.product)}
    if len(ends) != 1 or (end := [*ends][0])[0] is not Num(1) or not isinstance(end[1], Var):
        return
    size = end[1].name if end[1].name.isalpha() else "d"
    words = (e for e in entries if (e.kind in WORDS and e.source != SET_ASIDE) or e.words == LINKED)
    described = set[str]().union(*(entry.symbols for entry in words))
    if size not in WHOLE_SIZES or not described.isdisjoint({size, *names}):
        return
    for whole in (v for v in variables if v.name in names and isinstance(v.type, MatrixType)):
        kinds = {variable.type for variable in variables if variable.name.rstrip("'") == whole.name.rstrip("'")}
        for kind, shape in ((Fn(INT, REAL), size), (Fn(INT, INT, REAL), rf"{size} \times {size}")):
            if kind in kinds:
                name = parse_expression(whole.name)
                trees = name, parse_expression(rf"\mathbb{{R}}^{{{shape}}}")
                yield Entry(Kind.CONDITION, (name,), trees, "in")


def transposed_names(sides: Sequence[Node], entries: Sequence[Entry]) -> set[Node]:
    """The defined names that are no numbers: those that are transposed, and the terms of their definitions."""
    defined = {e.trees[0]: e.trees[1] for e in entries if e.kind is Kind.DEFINITION and syntax.is_name(e.trees[0])}
    nodes = [node for tree in (*sides, *defined.values()) for node in tree.walk()] if defined else []
    pending = [node.args[0] for node in nodes if node.kind == "sup" and spell(node.args[1]) in TRANSPOSES]
    if not any("T" in entry.keys for entry in entries):
        runs = (node for node in nodes if node.kind == "run")
        pending += [one.args[0] for run in runs for one in run.args if is_transposed_beside_itself(one, run)]
        raised = (node.args[0] for node in nodes if node.kind == "sup" and node.args[1].is_a("symbol", "T"))
        pending += [
            name
            for name in raised
            if name in defined and syntax.unknowns(defined[name]) and _are_capitals(name, defined[name])
        ]
    pending += _linear_combinations(sides, defined, may_transpose=not any("T" in entry.keys for entry in entries))
    found = set[Node]()
    while pending:
        node = pending.pop()
        if node.kind in ("sum", "minus") or node.is_a("group", "()"):
            pending += node.args
        elif node in defined and node not in found:
            found.add(node)
            pending.append(defined[node])
    return found


def _linear_combinations(sides: Sequence[Node], defined: Mapping[Node, Node], may_transpose: bool) -> Iterator[Node]:
    r"""The defined sums over a family that the step puts in an inner product, as `w` after `w = \sum_i a_i x_i`."""
    nodes = [node for side in sides for node in side.walk()] if defined else []
    vectors = [item for node in nodes if node.is_a("group", "<>") and node.args for item in node.args[0].items()[:2]]
    for row, _ in (pair for node in nodes if node.kind == "run" for pair in pairwise(node.args)):
        if row.kind == "sup" and (spell(row.args[1]) in TRANSPOSES or (may_transpose and spell(row.args[1]) == "T")):
            vectors.append(row.args[0])
    letters = {syntax.letter(vector) for vector in vectors if syntax.is_name(vector)}
    for name, body in defined.items():
        last = (syntax.factors(body) or [body])[-1]
        is_a_combination = any(unscripted(one).is_a("operator", "sum") for one in syntax.factors(body))
        is_plain = syntax.is_name(last) and not any(one.kind == "group" for one in syntax.factors(body))
        if is_a_combination and is_plain and syntax.letter(last) in letters and _has_no_transpose(body):
            yield name


def _has_no_transpose(tree: Node) -> bool:
    return not any(
        node.kind == "sup" and spell(node.args[1]) in (*TRANSPOSES, "T") for node in syntax.factors(tree)[1:]
    )


def _are_capitals(*trees: Node) -> bool:
    """Whether all their letters are capitals, and none is a usual count such as N."""
    return all(is_capital(letter) and letter not in COUNTS for letter in syntax.symbols(*trees))

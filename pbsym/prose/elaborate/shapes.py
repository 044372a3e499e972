"""The shapes that a step implies for undeclared vectors and matrices, by summing over entries or by transposing."""

from collections.abc import Iterator, Sequence

from pbsym.latex.read import Node, Reading, parse_expression, spell
from pbsym.latex.read.elaborate.naming_conventions import COUNTS, is_capital
from pbsym.latex.read.elaborate.usage import TRANSPOSES, is_transposed_beside_itself
from pbsym.prose import syntax
from pbsym.prose.entries import LINKED, SET_ASIDE, WORDS, Entry, Kind
from pbsym.terms import INT, REAL, Fn, MatrixType, Num, Var, ops

WHOLE_SIZES = frozenset("ndpNDK")  # a sum up to k or m may well stop early


def implied_shapes(reading: Reading, entries: Sequence[Entry]) -> Iterator[Entry]:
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
    found = set[Node]()
    while pending:
        node = pending.pop()
        if node.kind in ("sum", "minus") or node.is_a("group", "()"):
            pending += node.args
        elif node in defined and node not in found:
            found.add(node)
            pending.append(defined[node])
    return found


def _are_capitals(*trees: Node) -> bool:
    """Whether all their letters are capitals, and none is a usual count such as N."""
    return all(is_capital(letter) and letter not in COUNTS for letter in syntax.symbols(*trees))

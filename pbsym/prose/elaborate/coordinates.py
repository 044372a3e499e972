"""The shapes that a step implies when it uses an undeclared vector or matrix whole, and also sums over its entries."""

from collections.abc import Iterator, Sequence

from pbsym.latex.read import Reading, parse_expression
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

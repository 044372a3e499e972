"""The shapes that a step implies when it uses an undeclared vector or matrix whole, and also sums over its entries."""

from collections.abc import Iterator

from pbsym.latex.read import Reading, parse_expression
from pbsym.prose.entries import Entry, Kind
from pbsym.terms import INT, REAL, Fn, MatrixType, Num, Var, ops

_DIMENSIONS = frozenset("ndpmNDK")  # a sum up to k may well stop early


def implied_shapes(reading: Reading) -> Iterator[Entry]:
    """`u ∈ ℝⁿ` for each `u` that the reading has taken to be unrelated to the numbers `u_i`, summed from 1 to `n`."""
    variables = reading.claim.variables
    names = {guess.name for guess in reading.guesses if " with a subscript " in guess.words}
    ends = {part.args[:2] for part in reading.claim.walk() if part.op in (ops.summation, ops.product)}
    if len(ends) != 1 or (end := [*ends][0])[0] is not Num(1) or not isinstance(end[1], Var):
        return
    size = end[1].name if end[1].name.isalpha() else "d"
    if size not in _DIMENSIONS:
        return
    for whole in (v for v in variables if v.name in names and isinstance(v.type, MatrixType)):
        kinds = {variable.type for variable in variables if variable.name.rstrip("'") == whole.name.rstrip("'")}
        for kind, shape in ((Fn(INT, REAL), size), (Fn(INT, INT, REAL), rf"{size} \times {size}")):
            if kind in kinds:
                name = parse_expression(whole.name)
                trees = name, parse_expression(rf"\mathbb{{R}}^{{{shape}}}")
                yield Entry(Kind.CONDITION, (name,), trees, "in")

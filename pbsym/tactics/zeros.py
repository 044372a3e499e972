"""Guesses for the points at which an expression in one variable vanishes."""

from collections.abc import Iterator

from pbsym.errors import Refusal
from pbsym.kernel.rational import atoms_of, whole_exponent
from pbsym.tactics.polynomials import ONE, ZERO, Expansion
from pbsym.terms import Term, Var, ops


def zeros(term: Term, var: Var) -> Iterator[Term]:
    """The zeros of each factor that is linear, or a pure square, in the variable or in an invertible function of it."""
    try:
        expansion = Expansion(term)
    except Refusal:
        return
    for factor, _ in expansion.factor(expansion.top)[1]:
        pieces = {part: constant for constant, part in Expansion(factor).collected(lambda atom: var in atom.variables)}
        rest = -pieces.pop(ONE, ZERO)
        if len(pieces) == 1:
            ((part, constant),) = pieces.items()
            yield from _solutions(part, Expansion(rest / constant).term, var)
        elif len(pieces) == 2 and all(part.op is ops.log for part in pieces):
            (one, first), (other, second) = pieces.items()
            if Expansion(first + second).term is ZERO:
                yield from zeros(one.args[0] - (ONE if rest is ZERO else ops.exp(rest / first)) * other.args[0], var)


def _solutions(part: Term, value: Term, var: Var) -> Iterator[Term]:
    if part is var:
        yield value
    elif part.op is ops.power and len(atoms_of([part])) == 1 and var not in part.args[1].variables:
        root = ops.sqrt(value) if whole_exponent(part) == 2 else value ** (1 / part.args[1])
        yield from _solutions(part.args[0], root, var)
    elif part.op is ops.log:
        yield from zeros(part.args[0] - (ONE if value is ZERO else ops.exp(value)), var)
    elif part.op is ops.exp and value is not ZERO:
        yield from zeros(part.args[0] - (ZERO if value is ONE else ops.log(value)), var)
    elif part.op is ops.sqrt:
        yield from zeros(part.args[0] - value**2, var)

"""Vectors and matrices that are written out, and terms with their entries put in."""

from collections.abc import Iterator, Sequence

from pbsym.distributions.collect import exact
from pbsym.kernel import enclosure
from pbsym.tactics.conv import binder
from pbsym.tactics.polynomials import ONE
from pbsym.terms import App, Const, Term, as_term, ops
from pbsym.terms.vocabulary import xlog


def entries_of(matrix: Term) -> tuple[Term, ...]:
    """The entries row by row, if the matrix is written out; else none."""
    return matrix.args if str(matrix.op) == "literal" else ()


def has_lists(term: Term) -> bool:
    return any(entries_of(part) for part in term.walk())


def is_zeros(matrix: Term) -> bool:
    return isinstance(matrix, Const) and matrix.name == "zeros"


def multiple_of_identity(matrix: Term) -> Term | None:
    if matrix.op is ops.scale and (inner := multiple_of_identity(matrix.args[1])):
        return matrix.args[0] if inner is ONE else matrix.args[0] * inner
    return ONE if isinstance(matrix, Const) and matrix.name == "identity" else None


def balanced_sum(terms: Sequence[Term]) -> Term:
    """A long list must not make a deep term."""
    half = (len(terms) + 1) // 2
    return balanced_sum(terms[:half]) + balanced_sum(terms[half:]) if len(terms) > 1 else terms[0]


def places(low: Term, high: Term) -> range | None:
    ends = exact(low), exact(high)
    return None if ends[0] is None or ends[1] is None else range(int(ends[0]), int(ends[1]) + 1)


def write_out(term: Term) -> Term:
    """The term with each finite sum term by term, and each entry of a list in its place. Nothing is proved."""
    if term.op is ops.summation and (indices := places(*term.args[:2])):
        return balanced_sum([write_out(binder(term)(place)) for place in indices])
    if term.op is ops.rows and isinstance(size := term.args[0].type.parts[0].value, int):
        return as_term(size)
    if not isinstance(term, App) or entries_of(term):
        return term
    term = term.op(*map(write_out, term.args))
    if term.op is ops.entry and (place := exact(term.args[1])) and 1 <= place <= len(entries_of(term.args[0])):
        return term.args[0].args[int(place) - 1]
    if term.op is ops.ite and not term.args[0].variables and (truth := enclosure.decide(term.args[0])) is not None:
        return term.args[1 if truth else 2]
    if term.op is xlog and (weight := exact(term.args[0])) is not None:
        return term.args[0] * ops.log(term.args[1]) if weight else as_term(0)
    return term


def entrywise(claim: Term) -> Iterator[Term]:
    """A claim on every entry of a list, as one claim for each."""
    if claim.op is ops.forall:
        lower, upper = binder(claim).body.args[0].args
        if indices := places(lower.args[0], upper.args[1]):
            function = binder(claim)
            yield from (write_out(function.body.args[1].subs(function.var, place)) for place in indices)
            return
    yield write_out(claim)

"""`generalised`: a step with a variable for each part that its sides share, so that only what changed is left."""

from collections.abc import Iterator
from dataclasses import replace

from pbsym.errors import TermError
from pbsym.latex.read import OUTCOME, Guess
from pbsym.latex.write import text
from pbsym.prose.elaborate.problem import Problem
from pbsym.terms import INT, NAT, REAL, Lambda, MeasureType, Number, Term, Var, ops, traversal


def generalised(problem: Problem) -> Problem | None:
    """What holds of it holds of the step, if those parts are finite. A counterexample to it shows nothing."""
    reading = problem.reading
    if problem.term is not problem.claim or ops.INFINITY in (reading.left, reading.right):
        return None
    on_the_right = {part.key for part in reading.right.walk()}
    parts = _shared(reading.left, on_the_right, frozenset({OUTCOME}))
    images: dict[Term, Term] = {
        part: Var(f"({text(part)})", part.type if part.type in (NAT, INT) else REAL) for part in parts
    }
    if not images:
        return None
    try:
        left, right, claim = (traversal.replace(term, images) for term in (reading.left, reading.right, reading.claim))
        facts = [replace(fact, term=traversal.replace(fact.term, images)) for fact in problem.facts]
    except TermError:
        return None
    kept = tuple(fact for fact in facts if {*fact.term.variables} <= {*claim.variables})
    guesses = (*problem.guesses, *(Guess("use", "", f"{text(part)} is finite") for part in images))
    reading = replace(reading, left=left, right=right, claim=claim)
    return replace(problem, term=claim, reading=reading, facts=kept, guesses=guesses)


def _shared(term: Term, keys: set[int], bound: frozenset[Var]) -> Iterator[Term]:
    """The outermost numbers among them that bind a variable or take a measure, and hold no variable bound outside."""
    is_compound = any(isinstance(arg, Lambda) or isinstance(arg.type, MeasureType) for arg in term.args)
    if isinstance(term, Lambda):
        yield from _shared(term.body, keys, bound | {term.var})
    elif is_compound and term.key in keys and isinstance(term.type, Number) and term.variables:
        yield from (term,) if bound.isdisjoint(term.variables) else ()
    else:
        yield from (part for arg in term.args for part in _shared(arg, keys, bound))

"""Where the sides of a step are defined, and whether the author may take that for granted."""

from collections.abc import Iterator
from typing import NamedTuple

from pbsym.latex.read import CHANCE
from pbsym.prose.clauses import QUANTIFYING, Force
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import Kind
from pbsym.terms import NAT, Num, Term, Var, ops
from pbsym.terms.vocabulary import log_base


def _conditions(term: Term) -> Iterator[Term]:
    """What the partial operations in a term ask of their arguments."""
    for part in term.walk():
        if part.op is ops.div:
            yield part.args[1].ne(0)
        elif part.op in (ops.log, log_base):
            yield part.args[-1] > 0
        elif part.op is ops.sqrt:
            yield part.args[0] >= 0
        elif part.op is ops.power and not isinstance(part.args[1], Num):
            yield ops.finite(part)


class Definedness(NamedTuple):
    granted: list[Term]  # what the author may take for granted
    is_exposed: bool  # an undefined side would be the fault of a stated range


def definedness(problem: Problem) -> Definedness:
    free = set(problem.claim.variables)
    granted, is_exposed, is_hidden = [], False, False
    for condition in dict.fromkeys(_conditions(problem.claim)):
        if condition.args[0].type is NAT and (condition.args[0] >= 1) in problem.terms:
            continue
        own = [variable for variable in condition.variables if variable in free and variable is not CHANCE]
        if not own and condition.variables:
            continue
        if all(_has_stated_range(problem, variable) for variable in own):
            is_exposed = True
        elif free.issuperset(condition.variables):
            granted.append(condition)
        else:
            is_hidden = True
    return Definedness(granted, is_exposed and not is_hidden)


def _has_stated_range(problem: Problem, variable: Var) -> bool:
    sorts, conditions = (problem.says_of(variable, kind) for kind in (Kind.SORT, Kind.CONDITION))
    is_any_number = any(
        entry.words in ("real", "integer") and entry.force in {*QUANTIFYING, Force.LET} for entry in sorts
    )
    return is_any_number or any(entry.words != "moment" and entry.relation != "sim" for entry in conditions)

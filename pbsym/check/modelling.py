"""Whether a step about densities or entropies that fails for some joint law may state an assumption of a model.

A factorisation, or that one law equals another, holds when all variables are independent and all laws are the same. So
a step that fails even then is no such assumption.
"""

from collections.abc import Iterator
from contextlib import suppress

from pbsym import numerics
from pbsym.check.codes import Code
from pbsym.check.defaults import Question
from pbsym.check.premises import Reason, quoted
from pbsym.check.quickcheck import QUICK, search
from pbsym.check.variables import names
from pbsym.latex.read import Node, ReadError, joint_readings, spell
from pbsym.latex.read.elaborate.density_notation import calls_in
from pbsym.latex.read.elaborate.density_spellings import respelled
from pbsym.latex.read.elaborate.marginals import FINITE_LAW, Model
from pbsym.prose import syntax
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import OF_INDEPENDENCE, Kind

_CONTINUOUS = frozenset("density densities continuous differential real real-valued gaussian normal".split())


def _is_finite(problem: Problem) -> bool:
    return any(guess.words.endswith(FINITE_LAW) for guess in problem.guesses)


def not_discrete(problem: Problem) -> Question | None:
    """The chain rules hold for densities too. A bound, or a value, may hold for discrete variables only."""
    step = problem.step
    if _is_finite(problem) and (problem.relation != "=" or any(map(syntax.is_closed, (step.left, step.right)))):
        for entry in problem.entries:
            if entry.is_range or entry.relation == "sim" or _CONTINUOUS.intersection(entry.words.split()):
                return None if _holds_for_densities(problem) else Question("the variables are discrete", entry)
    return None


def restrictions(problem: Problem) -> Iterator[Reason]:
    """An inequality may rest on what the text says of the variables, or on their being discrete."""
    if problem.relation == "=":
        return
    if not _is_finite(problem) and any(map(syntax.is_closed, (problem.step.left, problem.step.right))):
        yield Reason(Code.UNKNOWN_NOTATION, "its variables need not be discrete")
    for entry in problem.entries:
        if entry.words in OF_INDEPENDENCE or entry.kind is Kind.RESTRICTION or entry.relation == "to":
            yield Reason(Code.UNREAD_HYPOTHESIS, quoted(entry), entry)


def assumptions(problem: Problem) -> Iterator[Reason]:
    step = problem.step
    spelled = respelled((step.left, step.right), _beside(problem), problem.reading.scope)
    sides = spelled.sides if spelled else (step.left, step.right)
    left, right = ({name for call in calls_in([side]) for name in call.variables} for side in sides)
    known = left | right | {twin.name for _, twin in problem.reading.twins}
    known |= {variable.name for term in problem.reading.facts for variable in term.variables}
    if others := [v for v in problem.claim.variables if v.name not in known and not v.name.startswith(r"\mathrm")]:
        yield Reason(Code.UNKNOWN_QUANTITY, names(others))
    elif left != right or _shape(sides[0]) == _shape(sides[1]):
        yield Reason(Code.UNSTATED_GROUNDS, "it may say that a variable depends on the others, or is like another")
    elif not _fails_under_independence(problem):
        yield Reason(Code.UNSTATED_GROUNDS, "it holds if the variables are independent, and have one law")


def _shape(side: Node) -> list[str]:
    """What stays the same when variables change places."""
    written = {name for call in calls_in([side]) for name in call.written}
    return [node.kind + node.text for node in side.walk() if spell(node) not in written]


def _beside(problem: Problem) -> list[Node]:
    step = problem.step
    return [side for side in step.sides if side and side not in (step.left, step.right)]


def _searches(problem: Problem, model: Model) -> list[numerics.Search]:
    """One for each reading in the model."""
    step = problem.step
    with suppress(ReadError):
        found = joint_readings(step.left, step.relation, step.right, problem.reading.scope, _beside(problem), model)
        return [search(reading.claim, reading.facts, QUICK) for reading in found]
    return []


def _fails_under_independence(problem: Problem) -> bool:
    found = _searches(problem, "degenerate")
    return bool(found) and all(one.witness for one in found)


def _holds_for_densities(problem: Problem) -> bool:
    """Whether it survives a change of the reference measures, as `I(X; Y) ≥ 0` does and `H(X) ≥ 0` does not."""
    found = _searches(problem, "continuous")
    return bool(found) and all(one.tested and not one.witness for one in found)

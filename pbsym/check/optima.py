"""A step that gives the place of an optimum, as in "this is least at λ = ...", of the expression before it."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from pbsym.check.codes import Code
from pbsym.check.consequences import has_decimals, with_positive_letters
from pbsym.check.evidence import Evidence, Premise
from pbsym.check.limits import OutOfTime, time_limit
from pbsym.check.premises import cite, premises, shown
from pbsym.check.proving import proof_of
from pbsym.check.quickcheck import QUICK, find_counterexample, with_habits
from pbsym.claims import FUEL
from pbsym.errors import TermError
from pbsym.latex.read import ReadError
from pbsym.latex.write import text
from pbsym.prose.elaborate.builder import problems
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import OBJECTIVE, Entry, Kind
from pbsym.prose.goals import Goal
from pbsym.terms import REAL, Lambda, Num, Number, Term, ops

_SENSES = {"least": (ops.le,), "greatest": (ops.ge,), "best": (ops.le, ops.ge)}
_WITH_CORNERS = (ops.absolute, ops.minimum, ops.maximum, ops.ite, ops.floor, ops.ceiling)


def of_an_optimum(goal: Goal) -> Evidence | None:
    """It is wrong if the slope there is not zero, and holds if no other positive value does better."""
    step = goal.step
    said = (e for e in reversed(step.context) if e.is_an_objective and e.trees[1:3] == (step.left, step.right))
    if (objective := next(said, None)) is None or "approximate" in step.modality or has_decimals(step):
        return None
    with suppress(OutOfTime, ReadError, TermError), time_limit(("optimum", step.digest)):
        letter = objective.trees[3]
        context = tuple(e for e in step.context if e.kind is not Kind.DEFINITION or letter not in e.subjects)
        both = replace(step, sides=(step.right, objective.trees[0]), signs=("=",), context=context)
        return _at(goal, objective, next(problems(with_positive_letters(both))))
    return None


def _at(goal: Goal, objective: Entry, problem: Problem) -> Evidence | None:
    """The sides of the problem are the place and the objective."""
    place, value, sense = problem.reading.left, problem.reading.right, objective.words.removeprefix(OBJECTIVE)
    variable = next((v for v in value.variables if v.name == objective.trees[3].text and v.type is REAL), None)
    if variable is None or problem.opaque or any(part.op in _WITH_CORNERS for part in problem.claim.walk()):
        return None
    named = Premise(f"what is {sense} is {text(value)}", "reading", cite(goal, objective))
    numbers = [one for one in value.variables if isinstance(one.type, Number) and one is not variable]
    generic = problem.given(*(Fact(one.ne(other)) for one, other in combinations((*numbers, Num(1)), 2)))
    flat, slope = with_habits(_claiming(generic, ops.derivative(Lambda(variable, value), place).eq(0)), QUICK)
    if slope.witness and find_counterexample(_claiming(problem, value.subs(variable, place).eq(0)), QUICK).witness:
        code = Code.OTHER_READING if sense == "best" else Code.COUNTEREXAMPLE
        listed = (named, *premises(goal, flat, problem.facts))
        return Evidence(code, "“best” is meant loosely", None, text(flat.term), "", listed, shown(slope.witness))
    if find_counterexample(_claiming(problem, place > 0), QUICK).witness:  # then it has to be the best of all values
        problem = replace(problem, facts=tuple(fact for fact in problem.facts if variable not in fact.term.variables))
    for order in _SENSES[sense] if slope.tested and not slope.witness else ():
        best, found = with_habits(_claiming(problem, order(value.subs(variable, place), value)), 1.0)
        if found.tested and not found.witness:
            proof = proof_of(best, best.terms, found, FUEL // 2)
            listed = (named, *premises(goal, best, best.facts, proof.hypotheses if proof else None))
            if proof:
                return Evidence(Code.PROOF, proof.rule, None, text(best.term), proof.rule, listed)
            detail = f"no better value at {found.tested} points"
            return Evidence(Code.NO_COUNTEREXAMPLE, detail, None, text(best.term), "", listed)
    return None


def _claiming(problem: Problem, claim: Term) -> Problem:
    reading = replace(problem.reading, left=claim.args[0], right=claim.args[1], claim=claim)
    return replace(problem, term=claim, reading=reading)

"""Whether a step states a new fact about its symbols, which no counterexample can refute."""

from itertools import combinations

from pbsym.check.proving import FUEL_WITHOUT_EVIDENCE
from pbsym.check.quickcheck import QUICK, search
from pbsym.check.variables import (
    head,
    is_function,
    own_variables,
    relates_different_things,
    undeclared,
)
from pbsym.claims import prove
from pbsym.latex.read import OUTCOME
from pbsym.prose import recurrences, syntax
from pbsym.prose.clauses import QUANTIFYING
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import Kind
from pbsym.prose.goals import Assertion
from pbsym.terms import INT, Num, Number, Term, Var, ops


def is_a_new_fact(problem: Problem) -> bool:
    """Whether it states a value, a range or a recurrence for something that the text leaves free."""
    step = problem.step
    if problem.is_closed or problem.event is not None or recurrences.is_determined(step):
        return False
    sides = (problem.reading.left, problem.reading.right)
    shifted = {p.args[0] for p in problem.claim.walk() if p.op is ops.call and p.args[1].op in (ops.add, ops.sub)}
    members = (side.args[0] if side.op is ops.power and side.args[1].variables else side for side in sides)  # T_n^l
    recurring = {head(member) for member in members if member.op is ops.call and head(member) in shifted}
    if step.relation == "=" and (_is_a_symmetry(problem) or _gives_names_one_value(step)):
        return True
    equated = {variable for term in problem.terms if term.op is ops.eq for variable in term.variables}
    if step.relation == "=" and recurring and recurring.isdisjoint(equated):
        return True
    if step.relation == "=" and OUTCOME in problem.claim.variables and not all(side.variables for side in sides):
        return True  # the value that was observed
    is_named = step.relation == "=" and any(
        _is_a_name(side) and side.variables[0] not in other.variables for side, other in (sides, sides[::-1])
    )
    if step.relation == "=" and sides[0].op is ops.power and sides[0].args[1] is Num(2) and not step.modality.concluded:
        is_named = is_named or (isinstance(root := sides[0].args[0], Var) and root not in sides[1].variables)
    if is_named and _is_solved_for(problem):
        return False
    if is_named and not _is_said_of_all(problem):
        return not _has_one_value(problem)
    if not relates_different_things(problem):
        return False
    if undeclared(problem):
        return True
    if step.relation in syntax.ORDERS:
        return not (step.modality.concluded or step.place or step.modality.display or _is_said_of_all(problem))
    return not _is_said_of_all(problem) and not _has_one_value(problem)


def is_beyond_any_values(problem: Problem) -> bool:
    """Whether what the text has just said rules the step out, so that nothing unsaid about its symbols can mend it."""
    step, variables = problem.step, problem.claim.variables
    said = [entry for entry, _ in problem.definitions] + [fact.entry for fact in problem.facts if fact.entry]
    is_near = bool(said) and not any(step.context[at] in said for at in step.distant)
    if syntax.is_name(step.left):
        return False  # it may turn to a special case, or give a root that is discarded
    if not is_near or problem.opaque or problem.term is not problem.claim or any(map(is_function, variables)):
        return False
    assumed = tuple(fact.term for fact in problem.facts if not fact.earlier)
    never = search(~problem.claim, assumed, QUICK)
    return (
        bool(never.tested) and not never.witness and prove(~problem.claim, assumed, FUEL_WITHOUT_EVIDENCE) is not None
    )


def _gives_names_one_value(step: Assertion) -> bool:
    """As `p = q = 2` does, unless it is concluded."""
    *names, value = step.sides
    is_plain = len(names) > 1 and all(name and syntax.is_name(name) for name in names) and syntax.is_closed(value)
    return is_plain and not step.modality.concluded


def _is_a_symmetry(problem: Problem) -> bool:
    """Whether one side is the other with two indices exchanged, as in detailed balance."""
    left, right = problem.reading.left, problem.reading.right
    indices = [variable for variable in left.variables if variable.type is INT]
    return any(left.subs({one: other, other: one}) is right for one, other in combinations(indices, 2))


def _is_solved_for(problem: Problem) -> bool:
    """Whether the text has supposed one equation in just the numbers of the step."""
    own = set(problem.claim.variables)
    equations = (fact.term for fact in problem.facts if fact.entry and fact.term.op is ops.eq)
    return all(isinstance(v.type, Number) for v in own) and any(set(term.variables) == own for term in equations)


def _is_a_name(side: Term) -> bool:
    """Whether it is a variable, or one member of a family."""
    is_member = side.op is ops.call and isinstance(head(side), Var) and head(side).type.parts[0] is INT
    is_member = is_member and OUTCOME not in side.args
    return isinstance(side, Var) or is_member


def _is_said_of_all(problem: Problem) -> bool:
    """In "`E[ε_i] = 0` for all `i`", only the index is."""
    said = (problem.says_of(variable, *Kind) for variable in own_variables(problem, problem.term))
    return "universal" in problem.step.modality and all(
        any(e.force in QUANTIFYING for e in entries) for entries in said
    )


def _has_one_value(problem: Problem) -> bool:
    """Whether the context fixes the difference of the sides, so that the step cannot be news about its symbols."""
    if not isinstance(problem.reading.left.type, Number):
        return False
    gap = problem.reading.left - problem.reading.right
    free = {variable for term in (gap, *problem.terms) for variable in own_variables(problem, term)}
    twins = {variable: Var(variable.name + "''", variable.type) for variable in free}
    found = search(gap.eq(gap.subs(twins)), (*problem.terms, *(term.subs(twins) for term in problem.terms)), QUICK)
    return found.tested > 1 - (len(free) < 3) and not found.witness

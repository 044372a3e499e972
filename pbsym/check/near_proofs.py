"""Doubts on undecided steps: one fails as written, and has a proof after one small edit.

The proof holds whatever the unknown symbols are. So the text would have to say something of them that makes the two
forms agree, and an author who had said that would seldom write the form that needs it.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pbsym import numerics
from pbsym.check import edits, obstacles
from pbsym.check.codes import Code
from pbsym.check.evidence import Edit, Evidence, Typo
from pbsym.check.limits import OutOfTime, time_limit
from pbsym.check.premise_selection import screening_or_none
from pbsym.check.quickcheck import QUICK, search
from pbsym.check.refutation import find_edit, is_explained, may_be_mistyped, near_identity
from pbsym.errors import TermError
from pbsym.latex.read import ReadError, readings
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.goals import Assertion, Goal
from pbsym.tactics.atoms import EXTREMA
from pbsym.terms import Var

_LEAST_SIZE = 7  # nodes: a smaller inequality whose converse holds, as `d ≥ 1`, mostly opens another case
CONVERSES = {"<=": ">=", "<": ">=", ">=": "<=", ">": "<="}


def after_one_edit(goal: Goal, decided: Callable[[Goal], Evidence]) -> Evidence | None:
    """`decided` gives the evidence on the edited step, which may use no earlier one."""
    step = goal.step
    seen = screening_or_none(step) if step.size >= _LEAST_SIZE and not goal.converse else None
    if seen is None or (witness := seen.found.witness) is None or seen.problem.term is not seen.problem.claim:
        return None
    with suppress(OutOfTime):
        with time_limit(("near proof", step.digest)):
            wording = [*obstacles.of_wording(seen.problem)]
            if not all(reason in obstacles.OF_THE_SENTENCE for reason in wording):
                return None
            is_loose = obstacles.TERMS_LEFT_OUT in wording
            edit = _reversal(seen.problem) if step.relation in CONVERSES else _typo(seen.problem, witness, is_loose)
        if edit is None:
            return None
        signs = (*step.signs[: step.place], edit.relation, *step.signs[step.place + 1 :])
        edited = replace(step.between(edit.left, edit.right), signs=signs)
        if (other := screening_or_none(edited)) is None or other.found.witness:
            return None
        if (proof := decided(Goal(edited))).code is Code.PROOF and not _may_be_another_case(step, proof):
            return near_identity(goal, seen.problem, witness, edit)
    return None


def _may_be_another_case(step: Assertion, proof: Evidence) -> bool:
    """Whether it only denies an assumption, or stands among words that may set one aside."""
    is_conditional = any(premise.cited is not None for premise in proof.premises)
    return proof.rule == "assumption" or ("embedded" in step.modality and step.relation != "=" and is_conditional)


def _reversal(problem: Problem) -> Edit | None:
    """Unless the step may say that a point is best."""
    step = problem.step
    has_extrema = any(part.op in EXTREMA for part in problem.claim.walk())
    if has_extrema and obstacles.may_be_tight(problem):
        return None
    relation = CONVERSES[step.relation]
    return Edit(edits.for_the_relation(step.relation, relation), step.left, relation, step.right, Typo.PLAIN)


def _typo(problem: Problem, witness: numerics.Witness, is_loose: bool) -> Edit | None:
    """If the step `is_loose`, it may hold only up to a constant."""
    if problem.is_closed or not may_be_mistyped(problem) or edits.differs_in_one_sign(problem.step):
        return None
    if any(is_explained(problem, reason) for reason in obstacles.of_ignorance(problem)):
        return None
    edit = find_edit(problem, witness, Typo.POSSIBLE)
    if edit is None or edit.relation != "=" or edit.typo < Typo.LIKELY:
        return None
    return None if is_loose and _changes_a_constant(problem, edit) else edit


def _changes_a_constant(problem: Problem, edit: Edit) -> bool:
    """Whether the edit only adds a number to a side, or multiplies it by a positive one."""
    with suppress(ReadError, TermError):
        edited = problem.rewritten(readings(edit.left, edit.relation, edit.right, problem.reading.scope)[0])
        old, new = problem.reading.left - problem.reading.right, edited.left - edited.right
        shift, factor = new - old, edited.left * problem.reading.right / (edited.right * problem.reading.left)
        twins = {variable: Var(variable.name + "''", variable.type) for variable in problem.claim.variables}
        assumed = (*problem.terms, *(term.subs(twins) for term in problem.terms))
        claims = (shift.eq(shift.subs(twins)), (factor > 0) & factor.eq(factor.subs(twins)))
        return any((found := search(claim, assumed, QUICK)).tested and not found.witness for claim in claims)
    return True

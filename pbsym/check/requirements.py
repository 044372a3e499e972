"""A requirement that is solved for one letter, as for a sample size. The solution has to be enough for it."""

from collections.abc import Callable
from dataclasses import replace

from pbsym.check import consequences
from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence, Premise
from pbsym.check.premises import cite
from pbsym.prose import syntax
from pbsym.prose.claims import OTHER_SIDE
from pbsym.prose.clauses import Force
from pbsym.prose.entries import REQUIRED, Entry, Kind
from pbsym.prose.goals import BARE, Goal, Modality

_IN_WORDS = "it is the condition for something that is said in words"


def as_a_solution(goal: Goal, found: Evidence, decide: Callable[[Goal], Evidence]) -> Evidence:
    """The evidence on a step, in the light of the way back from it. `decide` cites the sources of `goal`."""
    step = goal.continued or goal.step
    said = step.modality.qualifiers
    asked = [e for e in step.context if e.source == REQUIRED and syntax.unknowns(step.left) <= e.symbols]
    if step.place or not any(entry.is_solved_by(step.left, step.relation, step.right) for entry in asked):
        return found
    if "necessity" in said and "sufficiency" not in said:
        return found
    is_a_criterion = "criterion" in said
    if len(asked) > 1 or (is_a_criterion and BARE not in said):  # it may be for another of them, or for their failure
        return Evidence(Code.WEAKER_CLAIM, _IN_WORDS, reading=found.reading)
    required, positive = asked[0], consequences.with_positive_letters(step)
    solution = Entry(Kind.CONDITION, (), (step.left, step.right), step.relation, force=Force.IF, source=OTHER_SIDE)
    context = tuple(solution if entry is required else entry for entry in positive.context)
    modality = Modality(concluded=True, display=step.modality.display)
    back = decide(
        Goal(replace(step, sides=required.trees, signs=(required.relation,), modality=modality, context=context))
    )
    if back.holds:
        is_enough = is_a_criterion and said.isdisjoint(("equivalent", "necessity"))
        if not (is_enough or ("solving" in said and found.code is Code.COUNTEREXAMPLE)):
            return found
        listed = (Premise(f"what is required is {back.reading}", "reading", cite(goal, required)), *back.premises)
        return replace(back, premises=listed, notes=("it is enough for what was required",))
    if back.code is not Code.COUNTEREXAMPLE or found.code is Code.DOES_NOT_FOLLOW:
        return found
    doubt = replace(back, code=Code.ONE_DIRECTION, detail=back.reading, reading=found.reading)
    slip = consequences.misrearranged(goal, doubt, is_sufficient=True) if is_a_criterion or "solving" in said else None
    return slip or (doubt if back.witness and found.code is not Code.MISSING_CONDITION else found)

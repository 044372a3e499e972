"""A requirement that is solved for one letter, as for a sample size. The solution has to be enough for it."""

from collections.abc import Callable
from dataclasses import replace

from pbsym.check import consequences
from pbsym.check.codes import Code, Verdict
from pbsym.check.evidence import Evidence
from pbsym.check.premises import cite
from pbsym.prose.claims import OTHER_SIDE
from pbsym.prose.clauses import Force
from pbsym.prose.entries import REQUIRED, Entry, Kind
from pbsym.prose.goals import Goal, Modality


def as_a_solution(goal: Goal, found: Evidence, decide: Callable[[Goal], Evidence]) -> Evidence:
    """The evidence on a step, in the light of the way back from it. `decide` cites the sources of `goal`."""
    step = goal.continued or goal.step
    is_solving, is_a_criterion = "solving" in step.modality, "criterion" in step.modality
    asked = (entry for entry in reversed(step.context) if entry.source == REQUIRED)
    required = next((entry for entry in asked if entry.is_solved_by(step.left, step.relation, step.right)), None)
    if required is None or step.place:
        return found
    solution = Entry(Kind.CONDITION, (), (step.left, step.right), step.relation, force=Force.IF, source=OTHER_SIDE)
    context = tuple(solution if entry is required else entry for entry in step.context)
    modality = Modality(concluded=True, display=step.modality.display)
    back = decide(
        Goal(replace(step, sides=required.trees, signs=(required.relation,), modality=modality, context=context))
    )
    if back.holds and is_a_criterion and "equivalent" not in step.modality:
        return replace(back, cited=cite(goal, required), notes=("it is enough for what was required",))
    if back.code is not Code.COUNTEREXAMPLE or found.code.verdict is Verdict.WRONG:
        return found
    doubt = replace(back, code=Code.ONE_DIRECTION, detail=back.reading, reading=found.reading)
    slip = consequences.misrearranged(goal, doubt, is_sufficient=True) if is_a_criterion or is_solving else None
    return slip or (doubt if back.witness else found)

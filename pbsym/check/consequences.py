"""A step as a consequence of the last one: restated with another right side, or rearranged."""

from contextlib import suppress
from dataclasses import replace

from pbsym.check import near_misses, obstacles
from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence
from pbsym.check.limits import OutOfTime, time_limit
from pbsym.check.premise_selection import is_sound, screening_or_none
from pbsym.check.premises import Reason, because, premises, shown
from pbsym.check.refutation import TELLING_SIZE
from pbsym.errors import TermError
from pbsym.latex.read import ReadError
from pbsym.prose import syntax
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import problems
from pbsym.prose.entries import EARLIER_STEP
from pbsym.prose.goals import Earlier, Goal

_UNEXPLAINED = (
    Code.UNKNOWN_NOTATION, Code.UNKNOWN_QUANTITY, Code.UNREAD_HYPOTHESIS, Code.UNMET_HYPOTHESIS, Code.UNSTATED_GROUNDS,
    Code.WEAKER_CLAIM,
)  # fmt: skip


def restated(goal: Goal) -> tuple[Earlier, Goal] | None:
    """The last step, if this one is concluded from it and has its left side; and what must hold for it to follow."""
    step = goal.step
    if not goal.earlier or step.place or step.is_closed or not step.modality.concluded:
        return None
    earlier = goal.earlier[-1]
    last = earlier.step
    is_alike = last.relation == step.relation and step.relation in syntax.ORDERS | {"="}
    if not (earlier.usable and is_alike and last.left == step.left and last.right != step.right) or last.place:
        return None
    context = tuple(dict.fromkeys((*step.context, *last.context)))
    relation = step.relation if step.relation == "=" else step.relation[0] + "="
    modality = replace(step.modality, chance=None, qualifiers=step.modality.qualifiers - {"appeal", "some chance"})
    between = replace(step, sides=(last.right, step.right), signs=(relation,), modality=modality, context=context)
    return earlier, Goal(between)


def misrearranged(goal: Goal, found: Evidence) -> Evidence | None:
    """An inequality is wrong if it does not follow from the last one, and one small edit makes it say the same.

    A criterion, as in "which holds when ...", must imply the last one instead.
    """
    step, is_criterion = goal.continued or goal.step, "criterion" in goal.step.modality
    if found.code not in _UNEXPLAINED or step.relation not in syntax.ORDERS or step.place or step.modality.chance:
        return None
    if not (step.modality.concluded or is_criterion) or step.size < TELLING_SIZE:
        return None
    step = replace(step, modality=replace(step.modality, qualifiers=step.modality.qualifiers - {"criterion"}))
    with suppress(OutOfTime, ReadError, TermError), time_limit(("rearranged", step.digest)):
        problem = next(problems(step))
        if any(obstacles.of_wording(problem)) or not all(map(obstacles.leaves_typos_visible, problem.opaque)):
            return None
        last = [earlier for earlier in goal.earlier[-1:] if earlier.usable and not earlier.step.modality.chance]
        shown_before = [
            Fact(seen.problem.claim, source=EARLIER_STEP, earlier=earlier)
            for earlier in last
            if (seen := screening_or_none(earlier.step))
        ]
        for fact in (*shown_before, *(fact for fact in problem.facts if fact.entry)):
            if (slip := near_misses.of_a_premise(problem, fact, is_criterion)) and is_sound(fact):
                evidence = because(
                    goal, problem, Reason(Code.DOES_NOT_FOLLOW, "that inference", fact.entry or fact.earlier)
                )
                listed = premises(goal, slip.problem, slip.problem.facts)
                return replace(evidence, premises=listed, witness=shown(slip.witness), edit=slip.edit)
    return None

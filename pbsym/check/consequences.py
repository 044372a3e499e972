"""A step that restates an earlier one with another right side, as algebra between the two right sides."""

from dataclasses import replace

from pbsym.prose import syntax
from pbsym.prose.goals import Earlier, Goal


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

"""A step as a consequence of the last one: restated with another right side, inverted or rearranged."""

from contextlib import suppress
from dataclasses import replace

from pbsym.check import near_misses, obstacles
from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence
from pbsym.check.limits import OutOfTime, time_limit
from pbsym.check.premise_selection import is_sound, screening_or_none
from pbsym.check.premises import Reason, because, premises, shown
from pbsym.errors import TermError
from pbsym.latex.read import Node, ReadError
from pbsym.latex.read.tree import branch, unscripted
from pbsym.prose import syntax
from pbsym.prose.elaborate.builder import problems
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.entries import EARLIER_STEP
from pbsym.prose.goals import Earlier, Goal

_RECENT_STEPS = 3
_SMALLEST = 4  # nodes of a step that may be a rearrangement
_UNEXPLAINED = (
    Code.UNKNOWN_NOTATION, Code.UNKNOWN_QUANTITY, Code.UNREAD_HYPOTHESIS, Code.UNMET_HYPOTHESIS, Code.UNSTATED_GROUNDS,
    Code.WEAKER_CLAIM, Code.NEEDS_EVENT, Code.MISSING_CONDITION, Code.UNPARSED_CONDITION, Code.ONE_DIRECTION,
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


def inverted(goal: Goal) -> tuple[Earlier, Goal] | None:
    """The tail bound P(X > t) ≤ b(t) that gives this step, X ≤ c with probability 1 − δ; and the goal b(c) ≤ δ."""
    step = goal.step
    level = step.modality.chance and step.modality.chance.level
    if not (level and level.kind == "sum" and len(level.args) == 2 and level.args[0].is_a("number", "1")):
        return None
    if step.relation not in ("<", "<=") or step.place or level.args[1].kind != "minus":
        return None
    failure, splits = level.args[1].args[0], [(step.left, step.right)]
    if step.right.kind == "sum" and len(step.right.args) == 2:
        splits.append((branch("sum", "", step.left, branch("minus", "", step.right.args[0])), step.right.args[1]))
    for earlier in reversed(goal.earlier[-_RECENT_STEPS:]):
        last = earlier.step
        for quantity, value in splits if earlier.usable and last.relation in ("<", "<=") and not last.place else ():
            if (threshold := _threshold(last.left, quantity)) is None or len(last.sides) > 2:
                continue
            if syntax.unknowns(last.right) - {threshold.text} == syntax.unknowns(value) - syntax.unknowns(failure):
                bound = _with_value(last.right, threshold, branch("group", "()", value))
                qualifiers = step.modality.qualifiers - {"appeal", "some chance", "equation to solve", "universal"}
                modality = replace(step.modality, chance=None, qualifiers=qualifiers)
                return earlier, Goal(replace(step, sides=(bound, failure), signs=("<=",), modality=modality))
    return None


def _threshold(tail: Node, quantity: Node) -> Node | None:
    """The letter `t`, if the tree is the probability of `quantity > t`."""
    head, *rest = syntax.factors(tail) or [tail]
    if len(rest) != 1 or not (unscripted(head).is_a("operator", "Pr") or unscripted(head).is_a("symbol", "P")):
        return None
    events = [node for node in rest[0].walk() if node.kind == "chain" and node.args[1].text in syntax.ORDERS]
    if len(events) != 1 or events[0].args[0] != quantity or events[0].args[1].text[0] != ">":
        return None
    return events[0].args[2] if events[0].args[2].kind == "symbol" and len(events[0].args) == 3 else None


def _with_value(tree: Node, letter: Node, value: Node) -> Node:
    """A product is written out before the value, which would otherwise be taken for an argument."""
    if tree == letter or not tree.args:
        return value if tree == letter else tree
    args: list[Node] = []
    for arg in tree.args:
        is_factor = (
            tree.kind == "run" and unscripted(arg) == letter and args and args[-1].kind not in ("op", "operator")
        )
        args += [Node("op", "*")] * bool(is_factor) + [_with_value(arg, letter, value)]
    return replace(tree, args=tuple(args))


def misrearranged(goal: Goal, found: Evidence, is_sufficient: bool = False) -> Evidence | None:
    """A step is wrong if it has the letters of the last one, does not follow from it, and is meant to say the same.

    A criterion, as in "which holds when ...", must imply the last one instead. On an event, both are taken there.
    """
    step, is_criterion = goal.continued or goal.step, is_sufficient or "criterion" in goal.step.modality
    if found.code not in _UNEXPLAINED or step.relation not in (*syntax.ORDERS, "=") or step.place:
        return None
    if not (step.modality.concluded or step.modality.display or is_criterion) or step.size < _SMALLEST:
        return None
    qualifiers = step.modality.qualifiers - {"criterion", "on the event"}
    step = replace(step, modality=replace(step.modality, chance=None, qualifiers=qualifiers))
    with suppress(OutOfTime, ReadError, TermError), time_limit(("rearranged", step.digest)):
        problem = next(problems(step))
        if any(obstacles.of_wording(problem)) or not all(map(obstacles.leaves_typos_visible, problem.opaque)):
            return None
        last = [earlier for earlier in goal.earlier[-1:] if earlier.usable or "embedded" in earlier.step.modality]
        shown_before = [
            Fact(seen.problem.claim, source=EARLIER_STEP, earlier=earlier)
            for earlier in last
            if (seen := screening_or_none(earlier.step))
        ]
        for fact in (*shown_before, *(fact for fact in problem.facts if fact.entry)):
            if step.relation == "=":
                slip = near_misses.of_a_solution(problem, fact)
            else:
                slip = near_misses.of_a_premise(problem, fact, is_criterion)
            if slip and is_sound(fact):
                evidence = because(
                    goal, problem, Reason(Code.DOES_NOT_FOLLOW, "that inference", fact.entry or fact.earlier)
                )
                listed = premises(goal, slip.problem, slip.problem.facts)
                return replace(evidence, premises=listed, witness=shown(slip.witness), edit=slip.edit)
    return None

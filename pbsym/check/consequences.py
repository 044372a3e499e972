"""A step as a consequence of the last one: restated with another right side, inverted or rearranged."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pbsym.check import near_misses, obstacles
from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence
from pbsym.check.limits import OutOfTime, time_limit
from pbsym.check.premise_selection import is_sound, screening_or_none
from pbsym.check.premises import GRANTED, Reason, because, premises, shown
from pbsym.errors import TermError
from pbsym.latex.read import Node, ReadError
from pbsym.latex.read.tree import branch, unscripted
from pbsym.prose import syntax
from pbsym.prose.clauses import QUANTIFYING, Force
from pbsym.prose.elaborate.builder import problems
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import EARLIER_STEP, REQUIRED, SAYING, Entry, Kind
from pbsym.prose.goals import BARE, Assertion, Earlier, Goal

_RECENT_STEPS, _ZERO = 3, Node("number", "0")
_SMALLEST = 4  # nodes of a step that may be a rearrangement
_OF_AN_INVERSION = frozenset({"appeal", "some chance", "equation to solve", "universal"})
_UNEXPLAINED = (
    Code.UNKNOWN_NOTATION, Code.UNKNOWN_QUANTITY, Code.UNREAD_HYPOTHESIS, Code.UNMET_HYPOTHESIS, Code.UNSTATED_GROUNDS,
    Code.WEAKER_CLAIM, Code.NEEDS_EVENT, Code.MISSING_CONDITION, Code.UNPARSED_CONDITION, Code.ONE_DIRECTION,
)  # fmt: skip


def restated(goal: Goal) -> tuple[Earlier, Goal] | None:
    """The last step, if this one is concluded from it and has its left side; and what must hold for it to follow."""
    step = goal.step
    if not goal.earlier or step.place or step.is_closed:
        return None
    earlier = next((one for one in reversed(goal.earlier[-2:]) if one.chosen), goal.earlier[-1])
    last = earlier.step
    if not (step.modality.concluded or (earlier.chosen and step.modality.display)):
        return None
    is_alike = last.relation == step.relation and step.relation in syntax.ORDERS | {"="}
    if not (earlier.usable and is_alike and last.left == step.left and last.right != step.right) or last.place:
        return None
    context = tuple(dict.fromkeys((*step.context, *last.context)))
    relation = step.relation if step.relation == "=" else step.relation[0] + "="
    modality = replace(step.modality, chance=None, qualifiers=step.modality.qualifiers - {"appeal", "some chance"})
    between = replace(
        step, sides=_without_shared_terms(last.right, step.right), signs=(relation,), modality=modality, context=context
    )
    return earlier, Goal(between)


def _without_shared_terms(one: Node, other: Node) -> tuple[Node, Node]:
    """Two sums without the calls that both add, unless nothing else is left."""
    terms = [[*side.args] if side.kind == "sum" else [side] for side in (one, other)]
    shared = [term for term in terms[0] if syntax.arguments(term) and terms[0].count(term) == terms[1].count(term)]
    first, second = ([term for term in some if term not in shared] for some in terms)
    return (branch("sum", "", *first), branch("sum", "", *second)) if shared and first and second else (one, other)


class Inversion(NamedTuple):
    """A tail bound P(X > t) ≤ b(t), and a step X ≤ c with probability 1 − δ."""

    earlier: Earlier
    at_the_value: Goal  # b(c) ≤ δ
    of_any_variable: Goal | None  # the step under that bound, with a new random variable for X


def inverted(goal: Goal) -> Inversion | None:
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
                modality = replace(step.modality, qualifiers=step.modality.qualifiers - _OF_AN_INVERSION)
                plain = replace(step, sides=(bound, failure), signs=("<=",), modality=replace(modality, chance=None))
                general = _of_any_variable(replace(step, modality=modality), last, quantity, threshold, value)
                is_the_same = BARE in step.modality and step.modality.qualifiers.isdisjoint(("universal", "uniform"))
                return Inversion(earlier, Goal(plain), general if is_the_same else None)
    return None


def _of_any_variable(step: Assertion, tail: Assertion, quantity: Node, threshold: Node, value: Node) -> Goal | None:
    """None if the threshold was a particular one."""
    said = [entry for entry in tail.context if threshold.text in entry.symbols and entry.kind is not Kind.MENTION]
    ranges = tuple(entry for entry in said if entry.is_range and entry.force in QUANTIFYING | {Force.LET})
    taken = syntax.symbols(tail.right, value).union(*(entry.symbols for entry in step.context))
    name = next((Node("symbol", letter) for letter in "ZWVU" if letter not in taken), None)
    if name is None or any(entry not in ranges and entry.kind is not Kind.SORT for entry in said):
        return None
    ranges += (Entry(Kind.CONDITION, (threshold,), (threshold, _ZERO), ">", force=Force.FOR_ALL),)
    event = next(node for node in tail.left.walk() if node.kind == "chain" and node.args[0] == quantity)
    chance = branch(
        "run", "", Node("operator", "Pr"), branch("group", "()", replace(event, args=(name, *event.args[1:])))
    )
    radicands = (node.args[0] for node in value.walk() if node.kind == "root")
    assumed = (
        Entry(Kind.SORT, (name,), words="random"),
        Entry(Kind.CONDITION, (), (chance, tail.right), tail.relation, source=EARLIER_STEP, binds=ranges),
        *(Entry(Kind.CONDITION, (), (part, _ZERO), ">", source=GRANTED) for part in (value, *radicands)),
    )
    about = syntax.unknowns(value)
    kept = (e for e in step.context if e.letters & about and threshold.text not in e.symbols and e.source != REQUIRED)
    return Goal(
        with_positive_letters(replace(step, sides=(name, value), context=(*kept, *assumed), distant=(), remote=()))
    )


def has_decimals(step: Assertion) -> bool:
    """They may be rounded, so that no exact comparison with an earlier step tells of a slip."""
    return any(node.kind == "number" and "." in node.text for side in (step.left, step.right) for node in side.walk())


def may_differ(step: Assertion) -> bool:
    """Whether it need not agree with the steps before it: it is rounded, or its words set another scene."""
    return has_decimals(step) or not step.modality.qualifiers.isdisjoint(("framed", "attributed"))


def with_positive_letters(step: Assertion) -> Assertion:
    """With each plain letter on its right taken to be positive, unless it has a range or is a confidence."""
    said = {key for entry in step.context if entry.kind in SAYING and entry.kind is not Kind.SORT for key in entry.keys}
    scripted = {node.args[0].text for node in step.right.walk() if node.kind in ("sub", "prime")}
    called = {head.text for head, _ in syntax.calls(step.right)}
    letters = sorted(syntax.unknowns(step.right) - said - scripted - called - {r"\delta"})
    signs = ((Node("symbol", letter), _ZERO) for letter in letters)
    granted = (Entry(Kind.CONDITION, sides[:1], sides, ">", source=GRANTED) for sides in signs)
    return replace(step, context=(*step.context, *granted))


def _threshold(tail: Node, quantity: Node) -> Node | None:
    """The letter `t`, if the tree is the probability of `quantity > t`."""
    head, *rest = syntax.factors(tail) or [tail]
    if len(rest) != 1 or not (unscripted(head).is_a("operator", "Pr") or unscripted(head).is_a("symbol", "P")):
        return None
    events = [node for node in rest[0].args if node.kind == "chain" and node.args[1].text in syntax.ORDERS]
    is_of_another_law = head.kind == "sub" and "S" not in syntax.symbols(head.args[1])
    if len(events) != 1 or is_of_another_law or events[0].args[0] != quantity or events[0].args[1].text[0] != ">":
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
    is_shown = step.modality.display and (step.relation == "=" or "explained" not in step.modality)
    if not (step.modality.concluded or is_shown or is_criterion) or step.size < _SMALLEST or may_differ(step):
        return None
    if is_criterion and not is_sufficient and {"criterion", "explained"} <= _of_the_last(goal):
        return None  # two conditions, each for a thing of its own
    qualifiers = step.modality.qualifiers - {"criterion", "on the event"}
    step = replace(step, modality=replace(step.modality, chance=None, qualifiers=qualifiers))
    with suppress(OutOfTime, ReadError, TermError), time_limit(("rearranged", step.digest)):
        problem = next(problems(step))
        if any(obstacles.of_wording(problem)) or not all(map(obstacles.leaves_typos_visible, problem.opaque)):
            return None
        for facts in _premise_sets(goal, problem, is_criterion):
            if step.relation == "=":
                slip = near_misses.of_a_solution(problem, facts[0]) if len(facts) == 1 else None
            else:
                slip = near_misses.of_premises(problem, facts, is_criterion)
            if slip and all(map(is_sound, facts)):
                reason = Reason(Code.DOES_NOT_FOLLOW, "that inference", facts[-1].entry or facts[-1].earlier)
                listed = premises(goal, slip.problem, slip.problem.facts)
                return replace(
                    because(goal, problem, reason), premises=listed, witness=shown(slip.witness), edit=slip.edit
                )
    return None


def _of_the_last(goal: Goal) -> frozenset[str]:
    return goal.earlier[-1].step.modality.qualifiers if goal.earlier else frozenset()


def _premise_sets(goal: Goal, problem: Problem, is_criterion: bool) -> Iterator[list[Fact]]:
    """The last step, each assumption, and then the last steps together. A mere range is no step."""
    recent = (one for one in goal.earlier[-_RECENT_STEPS - 1 :] if one.usable or "embedded" in one.step.modality)
    steps = [
        Fact(seen.problem.claim, source=EARLIER_STEP, earlier=earlier)
        for earlier in recent
        if (seen := screening_or_none(earlier.step)) and (len(seen.problem.claim.variables) > 1 or earlier.chosen)
    ]
    yield from ([fact] for fact in (*steps[-1:], *(fact for fact in problem.facts if fact.entry)))
    for count in range(2, min(len(steps), _RECENT_STEPS) + 1) if not is_criterion else ():
        yield steps[-count:]

"""Evidence that hangs on an assumption which later words may have changed. See `prose/changes.py`."""

from collections.abc import Callable
from dataclasses import replace

from pbsym.check.codes import Code, Verdict
from pbsym.check.evidence import Evidence
from pbsym.check.premises import cite
from pbsym.prose.entries import IN_QUESTION, SAYING, SET_ASIDE, Entry
from pbsym.prose.goals import Assertion, Earlier, Goal

Doubts = dict[Entry | Earlier, Entry]  # what is in question, with the mention that says so


def whichever_is_meant(goal: Goal, found: Evidence, decide: Callable[[Goal], Evidence]) -> Evidence:
    """The evidence, if the step holds or fails without those assumptions too. `decide` cites the sources of `goal`."""
    doubts = _doubts(goal)
    used = [(one.statement, goal.sources[one.cited]) for one in found.premises if one.cited is not None]
    used = [(statement, source) for statement, source in used if source in doubts]
    used = [one for one in used if found.holds or doubts[one[1]].source != SET_ASIDE]
    if not used or not (found.holds or found.code.verdict is Verdict.WRONG):
        return found
    earlier = tuple(one for one in goal.earlier if one not in doubts)
    continued = goal.continued and _without(goal.continued, doubts)
    other = decide(Goal(_without(goal.step, doubts), continued, earlier=earlier))
    statement, doubt = used[-1][0], cite(goal, doubts[used[-1][1]])
    if not found.holds:
        is_wrong = other.code.verdict is Verdict.WRONG
        return found if is_wrong else replace(found, code=Code.CHANGED_IN_WORDS, detail=statement, cited=doubt)
    if not other.holds:
        return Evidence(Code.DEFAULT_IN_QUESTION, statement, doubt, found.reading)
    return other if other.code is Code.PROOF else found


def _doubts(goal: Goal) -> Doubts:
    found, later = Doubts(), dict[object, Entry]()
    for step in filter(None, (goal.continued, goal.step)):
        later.clear()
        for entry in reversed(step.context):
            if entry.words == IN_QUESTION:
                later[entry.trees] = entry
            elif entry.kind in SAYING and entry.trees in later:
                found[entry] = later[entry.trees]
    reported = ((one, (one.step.left, one.step.right)) for one in goal.earlier)
    return found | {one: later[sides] for one, sides in reported if sides in later}


def _without(step: Assertion, doubts: Doubts) -> Assertion:
    return replace(step, context=tuple(entry.in_words if entry in doubts else entry for entry in step.context))

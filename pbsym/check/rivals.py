"""`without_replaced`: a goal without the suppositions whose place a later one has taken. See `prose/rivals.py`."""

from contextlib import suppress
from dataclasses import replace

from pbsym.check.limits import OutOfTime, time_limit
from pbsym.check.premise_selection import screening_or_none
from pbsym.check.quickcheck import QUICK, search
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import Entry, Kind
from pbsym.prose.goals import Assertion, Goal, Rivals
from pbsym.terms import Term, for_all, if_then, ops
from pbsym.terms.traversal import conjuncts, open_quantifiers


def without_replaced(goal: Goal) -> Goal:
    """Those may still excuse a counterexample."""
    seen = screening_or_none(goal.step) if goal.rivals else None
    replaced = {pair.earlier for pair in goal.rivals if pair.is_sure or (seen and _replaces(pair, goal, seen.problem))}
    if not replaced:
        return goal

    def without(step: Assertion) -> Assertion:
        return replace(step, context=tuple(Entry(Kind.MENTION) if one in replaced else one for one in step.context))

    continued = goal.continued and without(goal.continued)
    return replace(goal, step=without(goal.step), continued=continued, ended=(goal.step, *goal.ended), rivals=())


def _replaces(pair: Rivals, goal: Goal, problem: Problem) -> bool:
    """Whether, beside the earlier, the later would be weaker or hold only on its boundary. Then it has no point."""
    old, new = ([fact.term for fact in problem.facts if _is_of(fact.entry, one)] for one in (pair.earlier, pair.later))
    fellows = [other.earlier for other in goal.rivals if other.later is pair.later]
    others = (fact for fact in problem.facts if fact.term not in (*old, *new))
    rest = [fact.term for fact in others if _is_a_sign(fact.term) or any(_is_of(fact.entry, one) for one in fellows)]

    def needs_the_earlier(claim: Term, *assumed: Term) -> bool:
        if search(claim, (*rest, *old, *assumed), QUICK).witness:
            return False
        return search(claim, (*rest, *assumed), QUICK).witness is not None

    with suppress(OutOfTime), time_limit(("rivals", problem.step.digest)):
        for term in new if old else ():
            is_weaker = needs_the_earlier(term) and not any(_are_equivalent(term, one) for one in old)
            if is_weaker or any(needs_the_earlier(edge, term) for edge in _boundaries(term)):
                return True
    return False


def _are_equivalent(one: Term, other: Term) -> bool:
    return not (search(one, (other,), QUICK).witness or search(other, (one,), QUICK).witness)


def _is_a_sign(fact: Term) -> bool:
    return fact.op in (ops.gt, ops.ge) and not fact.args[1].variables


def _is_of(source: Entry | None, entry: Entry) -> bool:
    return source is not None and entry in (source, source.origin)


def _boundaries(supposed: Term) -> list[Term]:
    """The case of equality in each of its inequalities."""
    points, guards, body = open_quantifiers(supposed)
    bounds = (part for part in conjuncts(body) if part.op in (ops.le, ops.ge))
    return [for_all(*points, if_then(*guards, ops.eq(*bound.args))) for bound in bounds]

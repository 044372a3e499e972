"""The first look at a claim: its readings, and a short search without the help of earlier claims."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import chain, islice

from pbsym import numerics
from pbsym.check.context import Claim, Role, shapes
from pbsym.check.context.entries import Context, Kind
from pbsym.check.context.problem import problems
from pbsym.check.judge import doubts
from pbsym.check.judge.goal import Goal, definedness, goal_of
from pbsym.terms import Term

QUICK = 0.25
MOST_GOALS = 6


class Seen(Enum):
    HOLDS = auto()
    UNKNOWN = auto()
    STATED = auto()  # it does not always hold, and is meant as a value or a condition
    FAILS = auto()


@dataclass
class Screen:
    goal: Goal  # of the likeliest reading
    found: numerics.Search
    seen: Seen
    _others: Iterator[Goal]
    _drawn: list[Goal] | None = None

    @property
    def other_goals(self) -> list[Goal]:
        if self._drawn is None:
            self._drawn = list(islice(self._others, MOST_GOALS - 1))
        return self._drawn


@lru_cache(maxsize=256)
def _search(claim: Term, assumptions: tuple[Term, ...], effort: float) -> numerics.Search:
    """Courses repeat their formulas."""
    return numerics.search(claim, assumptions, effort=effort)


def hunt(goal: Goal, effort: float = 1.0) -> numerics.Search:
    """What holds without the assumptions that are hard to meet, holds with them."""
    granted = definedness(goal.problem)[0] if goal.term is goal.problem.claim else []
    plain = [
        fact.term
        for fact in goal.facts
        if fact.entry is None or fact.entry.subjects or fact.entry.kind is Kind.PROPERTY
    ]
    if len(plain) < len(goal.facts):
        found = _search(goal.term, (*plain, *granted), effort)
        if found.tested and not found.witness and not found.undefined:
            return replace(found, unmet=tuple(term for term in goal.terms if term not in plain))
    found = _search(goal.term, (*goal.terms, *granted), effort)
    if found.unmet:
        wider = _search(goal.term, tuple(term for term in (*goal.terms, *granted) if term not in found.unmet), effort)
        if wider.tested and not wider.witness:
            return replace(wider, undefined=None, unmet=found.unmet)
    return found


def screen(claim: Claim, context: Context | None = None) -> Screen:
    """Raises `ReadError` if the claim has no reading."""
    goals = (goal_of(claim, problem) for problem in problems(claim, context))
    goal = next(goals)
    found = hunt(goal, QUICK)
    return Screen(goal, found, _seen(claim, goal, found), chain(goals))


def _seen(claim: Claim, goal: Goal, found: numerics.Search) -> Seen:
    if not found.witness:
        is_value = not found.tested and _gives_a_value(claim) and doubts.relates_different_things(goal.problem)
        return Seen.HOLDS if found.tested else Seen.STATED if is_value else Seen.UNKNOWN
    if is_stated(claim, goal):
        return Seen.STATED
    return Seen.UNKNOWN if goal.obstacle or not goal.problem.refutable else Seen.FAILS


def is_stated(claim: Claim, goal: Goal) -> bool:
    """For a claim with a counterexample: whether it is rather meant to say something of its symbols."""
    problem = goal.problem
    if problem.is_closed or goal.event is not None:
        return claim.role is Role.OPEN and claim.reason != "states a value or a condition"
    if claim.role is Role.OPEN and claim.reason != "states a value or a condition":
        return True
    if not doubts.relates_different_things(problem):
        return False
    is_settled = problem.refutable and not doubts.unsettled(problem)
    return not (
        is_settled
        and claim.role is Role.CLAIM
        and (claim.tone.assertive or claim.place or (claim.mention.block.display and claim.sign.relation != "="))
        and not _gives_a_value(claim)
    )


def _gives_a_value(claim: Claim) -> bool:
    """The first step of `KL(Q‖P) = log 4` or `E[X] = 3`, unless it is said of all."""
    return (
        not claim.place
        and claim.sign.relation in ("=", "approx")
        and shapes.is_closed(claim.right)
        and not claim.tone.universal
        and claim.left is not None
        and claim.left.kind == "run"
        and len(claim.left.args) == 2
    )

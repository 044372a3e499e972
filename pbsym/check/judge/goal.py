"""What exactly is claimed: pointwise, almost surely or with high probability, and where the sides are defined."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pbsym.check.context import Claim
from pbsym.check.context.entries import Context, Kind
from pbsym.check.context.facts import Fact
from pbsym.check.context.phrases import Cue
from pbsym.check.context.problem import Problem, problems
from pbsym.latex.read import CHANCE, OUTCOME, ReadError, expression_readings
from pbsym.terms import NAT, Lambda, Num, Term, Var, for_all, if_then, ops, vocabulary


@dataclass(frozen=True)
class Goal:
    """`event` is what then holds on the event, if the claim is one of high probability."""

    problem: Problem
    term: Term
    facts: tuple[Fact, ...]
    event: Term | None = None
    obstacle: str = ""  # why a counterexample to `term` would be none to the claim

    @property
    def terms(self) -> list[Term]:
        return [fact.term for fact in self.facts]


def goal_of(claim: Claim, problem: Problem) -> Goal:
    term, facts = problem.claim, problem.facts
    if claim.tone.event and problem.reading.claim.variables:
        drawn = [variable for variable in term.variables if variable in problem.reading.scope.draws]
        if claim.sign.relation not in ("=", "approx") and (drawn or claim.place == 0):
            return _of_high_probability(claim, problem, drawn)
    is_pointwise = any(OUTCOME in fact.term.variables for fact in facts)
    needs_measure = any(part.op in (ops.law, ops.almost_everywhere) for fact in facts for part in fact.term.walk())
    if OUTCOME in term.variables and needs_measure and not is_pointwise:
        term = ops.almost_everywhere(CHANCE, Lambda(OUTCOME, term))
    return Goal(problem, term, facts)


def goal_in(claim: Claim, context: Context, known: Goal) -> Goal | None:
    """The claim in another context. None if that changes nothing, or if it has no reading there."""
    try:
        goal = goal_of(claim, next(problems(claim, context)))
    except ReadError:
        return None
    return goal if goal.term is not known.term or goal.terms != known.terms else None


def _of_high_probability(claim: Claim, problem: Problem, drawn: list[Var]) -> Goal:
    """What is quantified after "with probability" stands inside the event."""
    said, scope = claim.tone.event, problem.reading.scope
    vague = Goal(problem, problem.claim, problem.facts, problem.claim, "it is claimed only with high probability")
    if len(drawn) != 1 or claim.tone.confidence is None or said is None:
        return vague
    try:
        level = expression_readings(claim.tone.confidence, scope)[0].left
    except ReadError:
        return vague
    later = {
        key
        for entry in problem.entries
        if entry.cue is Cue.FOR and entry.position[1:3] > said[1:3]
        for key in entry.keys
    }
    inside = [variable for variable in problem.claim.variables if variable.name in later and variable not in drawn]
    conditions = [fact for fact in problem.facts if set(inside) & set(fact.term.variables)]
    event = for_all(*inside, if_then(*(fact.term for fact in conditions), problem.claim))
    term = vocabulary.with_probability(scope.draws[drawn[0]], level, Lambda(drawn[0], event))
    return Goal(problem, term, tuple(fact for fact in problem.facts if fact not in conditions), event)


def _conditions(term: Term) -> Iterator[Term]:
    """What the partial operations in a term ask of their arguments."""
    for part in term.walk():
        if part.op is ops.div:
            yield part.args[1].ne(0)
        elif part.op is ops.log:
            yield part.args[0] > 0
        elif part.op is ops.sqrt:
            yield part.args[0] >= 0
        elif part.op is ops.power and not isinstance(part.args[1], Num):
            yield ops.finite(part)


class Definedness(NamedTuple):
    granted: list[Term]  # what the author may take for granted
    is_exposed: bool  # an undefined side would be the fault of a stated range


def definedness(problem: Problem) -> Definedness:
    free = set(problem.claim.variables)
    granted, is_exposed, is_hidden = [], False, False
    for condition in dict.fromkeys(_conditions(problem.claim)):
        if condition.args[0].type is NAT and (condition.args[0] >= 1) in problem.terms:
            continue
        own = [variable for variable in condition.variables if variable in free and variable is not CHANCE]
        if not own and condition.variables:
            continue
        if all(_has_stated_range(problem, variable) for variable in own):
            is_exposed = True
        elif free.issuperset(condition.variables):
            granted.append(condition)
        else:
            is_hidden = True
    return Definedness(granted, is_exposed and not is_hidden)


def _has_stated_range(problem: Problem, variable: Var) -> bool:
    sorts, conditions = (problem.says_of(variable, kind) for kind in (Kind.SORT, Kind.CONDITION))
    is_any_number = any(entry.words in ("real", "integer") and entry.cue in (Cue.FOR, Cue.LET) for entry in sorts)
    return is_any_number or any(entry.words != "moment" and entry.relation != "sim" for entry in conditions)

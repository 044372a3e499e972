"""The search for a counterexample to one step, without the help of earlier steps."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice

from pbsym import numerics
from pbsym.check.habits import habits
from pbsym.check.side_conditions import definedness
from pbsym.check.variables import head
from pbsym.latex.read import OUTCOME
from pbsym.prose.elaborate.builder import problems
from pbsym.prose.elaborate.facts import Fact, connected
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import Kind
from pbsym.prose.goals import Assertion
from pbsym.terms import INT, NAT, Lambda, Term, Var, ops

QUICK = 0.25
_FEW_POINTS = 20
MOST_READINGS, MOST_UNMET = 6, 3


@dataclass
class Screening:
    """A short search under the likeliest reading."""

    problem: Problem
    found: numerics.Search
    _others: Iterator[Problem]

    @cached_property
    def other_readings(self) -> list[Problem]:
        return list(islice(self._others, MOST_READINGS - 1))


@lru_cache(maxsize=256)
def search(claim: Term, assumptions: tuple[Term, ...], effort: float) -> numerics.Search:
    """Cached, since courses repeat their formulas."""
    return numerics.search(claim, assumptions, effort=effort)


def find_counterexample(problem: Problem, effort: float = 1.0, *, widens: bool = True) -> numerics.Search:
    """What holds without the assumptions that are hard to meet, holds with them. If it `widens`, that is tried too."""
    granted = definedness(problem).granted if problem.term is problem.claim else []
    plain = [f.term for f in problem.facts if f.entry is None or f.entry.subjects or f.entry.kind is Kind.PROPERTY]
    if len(plain) < len(problem.facts):
        found = search(problem.term, (*plain, *granted), effort)
        if found.tested and not found.witness and not found.undefined:
            return replace(found, unmet=tuple(term for term in problem.terms if term not in plain))
    found = search(problem.term, (*problem.terms, *granted), effort)
    if found.unmet and widens:
        wider = search(problem.term, tuple(t for t in (*problem.terms, *granted) if t not in found.unmet), effort)
        if wider.tested and not wider.witness:
            return replace(wider, undefined=None, unmet=found.unmet)
    return found


def with_habits(problem: Problem, effort: float) -> tuple[Problem, numerics.Search]:
    """The search; if it finds a counterexample or an undefined side, again under the habits of the field."""
    found = find_counterexample(problem, effort)
    fails = found.witness or (found.undefined and definedness(problem).is_exposed)
    if fails and (assumed := [fact for fact in habits(problem) if fact not in problem.facts]):
        habitual = problem.given(*assumed)
        if (again := find_counterexample(habitual, effort)).witness or again.tested:
            return habitual, again
    return problem, found


def without_unmet(problem: Problem, found: numerics.Search) -> tuple[Problem, numerics.Search]:
    """A counterexample without the facts that no point was found to meet, if there is one.

    What holds without them holds with them, so that search stands too. Otherwise both are unchanged.
    """
    relaxed, again = problem, found
    for _ in range(MOST_UNMET):
        if not (unmet := tuple(fact for fact in relaxed.facts if fact.term in again.unmet)):
            break
        kept = connected(problem.term, [fact for fact in relaxed.facts if fact not in unmet])
        relaxed, again = with_habits(replace(relaxed, facts=kept, unmet=(*relaxed.unmet, *unmet)), QUICK)
    if again.witness:
        return relaxed, again
    return problem, replace(again, undefined=None, unmet=found.unmet) if again.tested else found


def beyond_one_term(problem: Problem, found: numerics.Search) -> numerics.Search:
    """The search again with each count above 1, if few points met the assumptions: those may all be trivial."""
    counts = [variable for variable in problem.claim.variables if variable.type is NAT]
    is_hard = any(fact.entry and not fact.entry.is_range for fact in problem.facts) or problem.definitions
    if not (counts and is_hard and 0 < found.tested < _FEW_POINTS) or problem.term is not problem.claim:
        return found
    if any(fact.earlier for fact in problem.facts):  # those are dropped where they leave only trivial points
        return found
    again = find_counterexample(problem.given(*(Fact(count >= 2) for count in counts)))
    is_trivial = not again.tested and not again.unmet and problem.relation == "="
    return again if again.witness or is_trivial else found


def at_named_points(problem: Problem, found: numerics.Search) -> tuple[Problem, numerics.Search]:
    """A counterexample with each fact about all points taken only at those that the step names, if there is one.

    A search meets such a fact with few functions. Where points are only arguments, any other can copy a named one.
    """
    general = {fact: point for fact in problem.facts if (point := _any_point(fact.term)) is not None}
    kinds = {point.type for point in general.values()}
    rest = [problem.term, *(fact.term for fact in problem.facts if fact not in general)]
    functions = {head(call) for fact, point in general.items() for call in _calls_at(fact.term, point)}
    parts = [part for term in rest for part in term.walk()] if general else []
    binders = [part for part in parts if isinstance(part, Lambda) and part.var.type in kinds]
    whole = {arg for part in parts for arg in part.args[part.op is ops.call :]}
    whole |= {variable for binder in binders for variable in binder.variables}
    if not general or problem.term.op is ops.eq or functions & whole:
        return problem, found
    calls = (part for term in (*rest, *problem.terms) for part in term.walk() if part.op is ops.call)
    free = {variable for term in (problem.term, *problem.terms) for variable in term.variables}
    named = [*dict.fromkeys(call.args[1] for call in calls if head(call) in functions and call.args[1].type in kinds)]
    named = [point for point in named if point in free or point not in general.values()]
    if not all(free.issuperset(point.variables) for point in named):
        return problem, found
    facts = [fact for fact in problem.facts if fact not in general]
    facts += [
        replace(fact, term=fact.term.args[0](at))
        for fact, point in general.items()
        for at in named
        if at.type is point.type
    ]
    again = find_counterexample(narrowed := replace(problem, facts=tuple(facts)))
    return (narrowed, again) if again.witness else (problem, found)


def _any_point(fact: Term) -> Var | None:
    """The variable of "for all h", if it is no index or outcome, and is only an argument of unknown functions."""
    binder = fact.args[0] if fact.op is ops.forall else None
    if not isinstance(binder, Lambda) or binder.var.type in (INT, NAT, OUTCOME.type):
        return None
    parents = [part for part in binder.body.walk() if binder.var in part.args]
    is_plain = parents == _calls_at(binder.body, binder.var) and all(isinstance(head(call), Var) for call in parents)
    has_another = any(isinstance(part, Lambda) and part.var.type is binder.var.type for part in binder.body.walk())
    return binder.var if parents and is_plain and not has_another else None


def _calls_at(term: Term, point: Var) -> list[Term]:
    return [part for part in term.walk() if part.op is ops.call and part.args[1] is point]


def screen(step: Assertion) -> Screening:
    """Raises `ReadError` if the step has no reading."""
    readings = problems(step)
    return Screening(*with_habits(next(readings), QUICK), readings)

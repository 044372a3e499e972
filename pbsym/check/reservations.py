"""What keeps a proof, or a search without a counterexample, from counting for the step that the author means."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from pbsym import numerics
from pbsym.check import (
    defaults,
    premise_selection,
    usual_meanings,
)
from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence
from pbsym.check.excuses import is_degenerate
from pbsym.check.limits import time_limit
from pbsym.check.premises import GRANTED, Reason, because, premises, shown
from pbsym.check.proving import Proof, fuel_for, proof_of
from pbsym.check.quickcheck import (
    QUICK,
    find_counterexample,
)
from pbsym.check.side_conditions import definedness
from pbsym.check.variables import is_function
from pbsym.claims import prove
from pbsym.errors import TermError
from pbsym.latex.read import ReadError, expression_readings
from pbsym.latex.write import text
from pbsym.prose.elaborate.builder import problems
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import Entry, Kind
from pbsym.prose.goals import Assertion, Goal
from pbsym.terms import REAL, Num, Term, Var, ops
from pbsym.terms.plain import plain_name
from pbsym.terms.traversal import open_quantifiers


def unpaid_event(step: Assertion, problem: Problem, used: Sequence[Fact]) -> Reason | None:
    """By the union bound, the chances that the events used fail must add up to no more than the step's own."""
    chance, events = step.modality.chance, {}
    for fact in (fact for fact in used if fact.on_an_event):
        own = fact.earlier.step.modality.chance if fact.earlier else fact.entry and fact.entry.chance
        events[fact.earlier.event if fact.earlier else id(own)] = own.level if own else None, fact
    if chance is None or not events:
        return None
    levels = [chance.level, *(level for level, _ in events.values())]
    if len(levels) == 2 and levels[0] == levels[1]:
        return None
    with suppress(ReadError, TermError):
        failures = [ops.sub(1, expression_readings(level, problem.reading.scope)[0].left) for level in levels if level]
        if len(failures) == len(levels) and prove(reduce(ops.add, failures[1:]) <= failures[0], problem.terms):
            return None
    fact = next(iter(events.values()))[1]
    return Reason(Code.NEEDS_EVENT, "another probability", fact.entry or fact.earlier)


def questioned_default(problem: Problem, proof: Proof | None, found: numerics.Search) -> Reason | None:
    """A symbol that may be random must leave the step provable when it is."""
    if name := usual_meanings.declared_by_itself(problem):
        return Reason(Code.UNKNOWN_QUANTITY, name)
    if question := usual_meanings.in_question(problem):
        return Reason(Code.DEFAULT_IN_QUESTION, *question)
    if not (maybe := defaults.maybe_random(problem)):
        return None
    random = (Entry(Kind.SORT, entry.subjects, words="random") for entry in maybe.values())
    with suppress(ReadError, TermError):
        general = next(problems(replace(problem.step, context=(*problem.entries, *random))))
        if not defaults.maybe_random(general) and (again := find_counterexample(general, QUICK)).tested:
            if not again.witness and (
                proof is None or proof_of(general, general.terms, again, fuel_for(general, again, False))
            ):
                return None
    variable, entry = next(iter(maybe.items()))
    return Reason(Code.DEFAULT_IN_QUESTION, f"{plain_name(variable.name)} is not random", entry)


def undefined_side(goal: Goal, problem: Problem, found: numerics.Search) -> Evidence | None:
    """The evidence that a side is undefined at a point which the text allows."""
    if found.undefined is None or problem.opaque or problem.unread or not definedness(problem).is_exposed:
        return None
    if ops.INFINITY in problem.term.walk():  # a limit, written as arithmetic
        return Evidence(Code.NOT_EVALUATED, "it computes with ∞", reading=text(problem.term))
    at, notes = (
        (" at a point of the stated range", ("leave that point out of the range",))
        if found.undefined.values
        else ("", ())
    )
    listed = premises(goal, problem, problem.facts)
    return Evidence(Code.UNDEFINED_SIDE, at, None, text(problem.term), "", listed, shown(found.undefined), notes=notes)


def unrefuted(goal: Goal, problem: Problem, found: numerics.Search) -> Evidence:
    """The evidence of a search that found no counterexample: the step is tested if its points were telling."""
    if undefined := undefined_side(goal, problem, found):
        return undefined
    if not found.tested:
        return Evidence(Code.NOT_EVALUATED, found.reason, reading=text(problem.term))
    if found.tested < premise_selection.FEWEST_POINTS and any(map(is_function, problem.claim.variables)):
        return Evidence(Code.NOT_EVALUATED, "too few functions could be tried", reading=text(problem.term))
    if found.tested == 1 and any(_is_a_free_number(variable, problem) for variable in problem.claim.variables):
        return Evidence(Code.NOT_EVALUATED, "only one value could be tried", reading=text(problem.term))
    with time_limit(("defaults", goal.step.digest)):
        others = tuple(fact for fact in problem.facts if not _sets_some_members(fact.term))
        if others != problem.facts and is_degenerate(replace(problem, facts=others), problem):
            return Evidence(Code.NOT_EVALUATED, "only trivial values could be tried", reading=text(problem.term))
        reason = unpaid_event(goal.step, problem, problem.facts) or questioned_default(problem, None, found)
    if reason:
        return because(goal, problem, reason)
    detail = f"no counterexample at {found.tested} {'point' if found.tested == 1 else 'points'}"
    detail = detail if problem.term.variables else "the sides agree as far as they were computed"
    granted = [Fact(term, source=GRANTED) for term in definedness(problem).granted]
    listed = premises(goal, problem, [*problem.facts, *granted])
    return Evidence(Code.NO_COUNTEREXAMPLE, detail, None, text(problem.term), "", listed)


def _is_a_free_number(variable: Var, problem: Problem) -> bool:
    """Whether it is real, and no fact has it beside another symbol or in an equation."""
    facts = (term for term in problem.terms if variable in term.variables)
    return variable.type is REAL and all(term.op in (ops.lt, ops.gt) and len(term.variables) == 1 for term in facts)


def _sets_some_members(fact: Term) -> bool:
    """Whether it is like `a_ij = 0 for i > j`, which a search tends to meet with 0 for all members."""
    variables, guards, body = open_quantifiers(fact)
    return bool(variables and guards) and body.op is ops.eq and Num(0) in body.args

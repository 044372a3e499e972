"""A step about a few events, in the probabilities of their intersections, and with the values that the text fixes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations, islice
from typing import Any

import sympy

from pbsym.claims import prove
from pbsym.latex.read import CHANCE, OUTCOME, Guess
from pbsym.latex.write import text
from pbsym.prose import syntax
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import Kind
from pbsym.prose.goals import Goal
from pbsym.terms import Lambda, Num, Term, Var, ops, traversal
from pbsym.terms.sympy_bridge import from_sympy, to_sympy
from pbsym.terms.vocabulary import probability

MOST_EVENTS = 3
FUEL = 1500  # for each identity and each value
_CONNECTIVES = (ops.and_, ops.or_, ops.not_)


def by_intersections(problem: Problem, goal: Goal) -> Problem | None:
    """It implies the step, and is the same claim if it has no variable left. The prover confirms each rewriting."""
    stated = [fact for fact in (*problem.facts, *problem.unmet) if fact.term.op is ops.eq and _chances(fact.term)]
    written = [_event(one) for term in (problem.claim, *(fact.term for fact in stated)) for one in _chances(term)]
    events = [*{one.key: one for event in written for one in _events(event)}.values()]
    is_compound = any(event.op in _CONNECTIVES for event in written)
    if problem.term is not problem.claim or not (is_compound and _chances(problem.claim)) or len(events) > MOST_EVENTS:
        return None
    stated = [] if any(_may_have_changed(fact, goal) for fact in stated) else stated
    stated += _of_pairs(problem, events) if stated else ()
    terms, basis = [problem.claim, *(fact.term for fact in stated)], dict[Term, Term]()
    images = {chance: _expanded(_event(chance), events, basis) for term in terms for chance in _chances(term)}
    claim, *equations = (traversal.replace(term, images) for term in terms)
    if CHANCE in claim.variables:
        return None
    for chance, image in images.items():
        if not isinstance(image, Var) and prove(chance.eq(image.subs(basis)), (), FUEL) is None:
            return None
    values = _determined([*basis], [one for one in equations if {*one.variables} <= {*basis}])
    if not _are_possible(events, values):
        return None
    left, right = (
        traversal.replace(side, images).subs(values) for side in (problem.reading.left, problem.reading.right)
    )
    claim, facts = (
        claim.subs(values),
        (replace(fact, term=one.subs(values)) for fact, one in zip(stated, equations, strict=True)),
    )
    notes = [Guess("choice", "", "its probabilities are computed from those stated")] if values else []
    return replace(
        problem,
        term=claim,
        reading=replace(problem.reading, left=left, right=right, claim=claim),
        facts=(
            *(fact for fact in facts if fact.term.variables),
            *(Fact(v >= 0) for v in claim.variables if v in basis),
        ),
        unmet=(),
        guesses=(*problem.guesses, *notes),
    )


def _may_have_changed(fact: Fact, goal: Goal) -> bool:
    """Whether it was stated far back or before a supposition in words, or a step gives it another value."""
    step, entry = goal.step, fact.entry
    if entry is None or entry not in step.context or step.context.index(entry) in step.distant:
        return True
    if any(
        later.kind is Kind.RESTRICTION and not later.subjects for later in step.context[step.context.index(entry) :]
    ):
        return True
    steps = (step, *(earlier.step for earlier in goal.earlier))
    return any(
        one.left in entry.trees[:1] and syntax.is_closed(one.right) and (one.right,) != entry.trees[1:] for one in steps
    )


def _chances(term: Term) -> list[Term]:
    free = {*term.variables}
    return [
        part for part in term.walk() if part.op is probability and part.args[0] is CHANCE and {*part.variables} <= free
    ]


def _chance(event: Term) -> Term:
    return probability(CHANCE, Lambda(OUTCOME, event))


def _event(chance: Term) -> Term:
    return chance.args[1](OUTCOME)


def _events(event: Term) -> list[Term]:
    return [one for part in event.args for one in _events(part)] if event.op in _CONNECTIVES else [event]


def _holds(event: Term, true: Sequence[Term]) -> bool:
    if event.op not in _CONNECTIVES:
        return any(event.key == one.key for one in true)
    parts = [_holds(part, true) for part in event.args]
    return all(parts) if event.op is ops.and_ else any(parts) if event.op is ops.or_ else not parts[0]


def _subsets(events: Sequence[Term]) -> list[tuple[Term, ...]]:
    return [some for size in range(len(events) + 1) for some in combinations(events, size)]


def _expanded(event: Term, events: Sequence[Term], basis: dict[Term, Term]) -> Term:
    """Its probability by inclusion and exclusion. `basis` gains the meaning of each variable in that."""
    parts = list[Term]()
    for some in _subsets(events):
        weight = sum((-1) ** (len(some) - len(fewer)) * _holds(event, fewer) for fewer in _subsets(some))
        part: Term = Num(1)
        if weight and some:
            chance = _chance(reduce(ops.and_, some))
            basis[part := Var(text(chance))] = chance
        parts += [part if weight == 1 else -part if weight == -1 else weight * part] if weight else []
    return reduce(lambda a, b: a - b.args[0] if b.op is ops.neg else a + b, parts) if parts else Num(0)


def _of_pairs(problem: Problem, events: Sequence[Term]) -> Iterator[Fact]:
    """The chance of two events together, where the facts make them independent or disjoint."""
    others = [fact for fact in problem.facts if not _chances(fact.term) and fact.entry]
    for pair in combinations(events, 2) if others else ():
        one, other, both = (_chance(event) for event in (*pair, pair[0] & pair[1]))
        claims = (claim for claim in (both.eq(0), both.eq(one * other)) if prove(claim, problem.terms, FUEL))
        yield from (replace(others[0], term=claim) for claim in islice(claims, 1))


def _determined(variables: Sequence[Term], equations: Sequence[Term]) -> dict[Any, Term]:
    """The variables to which the equations give one rational value."""
    gaps = [to_sympy(one.args[0] - one.args[1]) for one in equations]
    symbols = {var: to_sympy(var) for var in variables}
    if not gaps or not all(gap.is_rational_function() for gap in gaps):
        return {}
    solutions = sympy.solve(gaps, [*symbols.values()], dict=True)
    found = {var: solutions[0].get(symbol, symbol) for var, symbol in symbols.items()} if len(solutions) == 1 else {}
    values = {var: from_sympy(value) for var, value in found.items() if value.is_Rational}
    divisors = [part.args[1].ne(0) for one in equations for part in one.walk() if part.op is ops.div and part.variables]
    return values if all(prove(var.eq(value), [*equations, *divisors], FUEL) for var, value in values.items()) else {}


def _are_possible(events: Sequence[Term], values: Mapping[Any, Term]) -> bool:
    """Whether no outcome whose probability they determine has a negative one."""
    outcomes = (reduce(ops.and_, (one if one in true else ~one for one in events)) for true in _subsets(events))
    masses = (_expanded(outcome, events, {}).subs(values) for outcome in outcomes)
    return all(mass.variables or to_sympy(mass) >= 0 for mass in masses)

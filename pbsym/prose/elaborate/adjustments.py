"""What a problem gains once its claim is read: the length of a sum, the range of a member, and its probability."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pbsym.errors import TermError
from pbsym.latex.read import (
    CHANCE,
    OUTCOME,
    Guess,
    ReadError,
    expression_readings,
)
from pbsym.latex.read.elaborate.randomness import learned
from pbsym.prose.elaborate.domains import with_points_in_their_domains
from pbsym.prose.elaborate.facts import (
    Fact,
)
from pbsym.prose.elaborate.problem import UNWRITTEN_LENGTH, WITHOUT_LIMITS, Problem
from pbsym.terms import (
    INT,
    NAT,
    Fn,
    Lambda,
    Num,
    Seq,
    Term,
    Var,
    between,
    for_all,
    if_then,
    ops,
    vocabulary,
)
from pbsym.terms.plain import plain_name

_ADMISSIBLE = "the bound is claimed where the divergence is finite"


def adjusted(problem: Problem) -> Problem:
    return _with_its_probability(_with_one_length(with_points_in_their_domains(_within_the_family(problem))))


def _within_the_family(problem: Problem) -> Problem:
    """A member that stands beside a maximum without limits is one of those that it ranges over."""
    parts = [*problem.claim.walk()]
    ends = {
        v
        for part in parts
        if part.op in (ops.supremum, ops.infimum)
        for v in part.variables
        if v.name == UNWRITTEN_LENGTH
    }
    if len(ends) != 1:
        return problem
    members = (part for part in parts if part.op is ops.call and part.args[0].type.parts[:1] == (INT,))
    indices = dict.fromkeys(member.args[1] for member in members if member.args[1] in problem.claim.variables)
    return problem.given(*(Fact(between(1, index, *ends)) for index in indices))


def _with_one_length(problem: Problem) -> Problem:
    """A sum without limits, in a definition or a hypothesis, is as long as the sums of the step, if those agree."""
    reading, parts = problem.reading, problem.claim.walk()
    ends = {part.args[1] for part in parts if part.op in (ops.summation, ops.product) and part.args[0] is Num(1)}
    unwritten = {v for term in (problem.claim, *problem.terms) for v in term.variables if v.name == UNWRITTEN_LENGTH}
    if len(unwritten) != 1 or len(written := ends - unwritten) != 1 or not isinstance(end := written.pop(), Var):
        return problem
    if end.type is not NAT:
        return problem
    same = {unwritten.pop(): end}
    left, right, claim = (term.subs(same) for term in (reading.left, reading.right, reading.claim))
    return replace(
        problem,
        term=claim,
        reading=replace(reading, left=left, right=right, claim=claim),
        facts=tuple(replace(fact, term=fact.term.subs(same)) for fact in problem.facts),
        definitions=tuple((entry, body.subs(same)) for entry, body in problem.definitions),
        guesses=(*problem.guesses, Guess("choice", end.name, f"{WITHOUT_LIMITS} {plain_name(end.name)}")),
    )


def _with_its_probability(problem: Problem) -> Problem:
    """What is quantified after "with probability" stands inside the event."""
    step, scope, claim = problem.step, problem.reading.scope, problem.claim
    if problem.history is not None:
        return problem
    chance, drawn = step.modality.chance, [variable for variable in claim.variables if variable in scope.draws]
    if chance and claim.variables and step.relation not in ("=", "approx") and (drawn or step.place == 0):
        if len(drawn) == 1 and chance.level is not None:
            with suppress(ReadError, TermError):
                level = expression_readings(chance.level, scope)[0].left
                inside = [v for v in claim.variables if v.name in chance.inside and v not in drawn]
                conditions = [fact for fact in problem.facts if set(inside) & set(fact.term.variables)]
                stated = [fact.term for fact in conditions]
                admissible = _finite_divergences(claim, inside, stated)
                event = for_all(*inside, if_then(*stated, *admissible, claim))
                varying = {v: Var(v.name, Fn(drawn[0].type, v.type))(drawn[0]) for v in learned(event)}
                body = event.subs(varying) if isinstance(drawn[0].type, Seq) else event
                term = vocabulary.with_probability(scope.draws[drawn[0]], level, Lambda(drawn[0], body))
                facts = tuple(fact for fact in problem.facts if fact not in conditions)
                guesses = (*problem.guesses, *[Guess("choice", "", _ADMISSIBLE)] * bool(admissible))
                return replace(problem, term=term, facts=facts, event=event, guesses=guesses)
        return replace(problem, event=claim)
    is_pointwise = any(OUTCOME in term.variables for term in problem.terms)
    needs_measure = any(part.op in (ops.law, ops.almost_everywhere) for term in problem.terms for part in term.walk())
    if OUTCOME in claim.variables and needs_measure and not is_pointwise:
        return replace(problem, term=ops.almost_everywhere(CHANCE, Lambda(OUTCOME, claim)))
    return problem


def _finite_divergences(claim: Term, posteriors: Sequence[Var], stated: Sequence[Term]) -> list[Term]:
    """That each divergence of a posterior in an upper bound is finite, unless the text speaks of it."""
    bound = claim.args[claim.op in (ops.le, ops.lt)] if claim.op in (ops.le, ops.lt, ops.ge, ops.gt) else ops.TRUE
    spoken_of = {part for term in stated for part in term.walk()}
    divergences = (part for part in bound.walk() if part.op is vocabulary.KL and part.args[0] in posteriors)
    return [
        condition
        for divergence in dict.fromkeys(divergences)
        if divergence not in spoken_of and {*divergence.variables} <= {*claim.variables}
        for condition in (ops.absolutely_continuous(*divergence.args), ops.finite(divergence))
    ]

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
    spell,
)
from pbsym.latex.read.elaborate.marginals import OF_VALUES, values_of
from pbsym.latex.read.elaborate.randomness import learned
from pbsym.latex.write import text
from pbsym.prose.elaborate.domains import with_points_in_their_domains
from pbsym.prose.elaborate.facts import (
    Fact,
)
from pbsym.prose.elaborate.problem import UNWRITTEN_LENGTH, WITHOUT_LIMITS, Problem
from pbsym.prose.entries import AVERAGED_OVER
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Fn,
    Lambda,
    Num,
    Seq,
    Term,
    Var,
    between,
    for_all,
    fresh,
    if_then,
    ops,
    vocabulary,
)
from pbsym.terms.plain import plain_name
from pbsym.terms.traversal import open_quantifiers

_ADMISSIBLE = "the bound is claimed where the divergence is finite"


def adjusted(problem: Problem) -> Problem:
    problem = _with_its_draws(_with_an_unknown_support(_within_the_family(problem)))
    return _with_its_probability(_with_one_length(with_points_in_their_domains(problem)))


def with_ranges_of_values(problem: Problem) -> Problem:
    """Where means are totals over values, what holds of a variable at every outcome holds of each of its values."""
    if OF_VALUES not in problem.guesses:
        return problem
    facts = [*problem.facts]
    for fact in (fact for fact in problem.facts if fact.entry and fact.entry.is_range and not fact.on_an_event):
        body = fact.term.args[0](OUTCOME) if open_quantifiers(fact.term)[0] == [OUTCOME] else fact.term
        for variable in (one for one in body.variables if one.name.isupper() and CHANCE not in body.variables):
            if (values := values_of(variable.name.lower(), INT)) in problem.claim.variables:
                place = fresh("k", INT, body.variables)
                image = Lambda(OUTCOME, values(place)) if variable.type is Fn(OUTCOME.type, REAL) else values(place)
                with suppress(TermError):
                    facts.append(replace(fact, term=for_all(place, body.subs(variable, image))))
    return replace(problem, facts=tuple(facts))


def _with_its_draws(problem: Problem) -> Problem:
    drawn = (plain_name(spell(entry.trees[0])) for entry in problem.entries if entry.words == AVERAGED_OVER)
    guesses = [Guess("choice", "", f"the means are over the uniform {name}, with all else fixed") for name in drawn]
    return replace(problem, guesses=(*problem.guesses, *guesses)) if guesses else problem


def _with_an_unknown_support(problem: Problem) -> Problem:
    """A sum of `P(X = k)` presumes that `X` takes those values, which only its law or its range can say."""
    sums = (part.args[2] for part in problem.claim.walk() if part.op is ops.summation)
    events = (
        part.args[1].args[-1]
        for terms in sums
        if isinstance(terms, Lambda)
        for part in terms.walk()
        if part.op is vocabulary.probability and terms.var in part.variables
    )
    summed = {event.args[0].args[0] for event in events if event.op is ops.eq and event.args[0].op is ops.call}
    telling = (term for term in problem.terms if any(part.op in (ops.eq, ops.is_integer) for part in term.walk()))
    unknown = sorted(summed - {part for term in telling for part in term.walk()}, key=str)
    guesses = (Guess("opaque", "", f"{text(one)} may take other values than those summed over") for one in unknown)
    return replace(problem, guesses=(*problem.guesses, *guesses))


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

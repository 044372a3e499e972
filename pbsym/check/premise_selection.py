"""Earlier steps as facts for a later one. A refuted step is never among them, and no statement proves itself."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache

from pbsym import numerics
from pbsym.check import obstacles
from pbsym.check.evidence import Typo
from pbsym.check.habits import HABIT
from pbsym.check.limits import OutOfTime, time_limit
from pbsym.check.premises import GRANTED
from pbsym.check.quickcheck import QUICK, Screening, find_counterexample, screen, search
from pbsym.check.refutation import find_edit, shows_a_typo
from pbsym.check.variables import has_cases
from pbsym.errors import TermError
from pbsym.latex.read import CHANCE, OUTCOME, ReadError, readings
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.facts import Fact, loose_indices, singled_out
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import EARLIER_STEP
from pbsym.prose.goals import Assertion, Earlier, Goal
from pbsym.terms import INT, NAT, PROP, REAL, Lambda, Space, Term, Var, for_all, if_then, ops, vocabulary

FEWEST_POINTS, _FEW_STEPS = 5, 3
_THRESHOLDS = frozenset("tux")  # an ε is as often one that was chosen
UNDECIDED = "earlier step, not decided"
EVENT = "the event of high probability"
_TELLING = (ops.integral, ops.derivative, ops.summation, vocabulary.KL, vocabulary.variance, vocabulary.probability)


class Status(Enum):
    HOLDS = auto()
    OPEN = auto()  # it could not be tested, or its counterexample meets an obstacle
    FAILS = auto()


@dataclass
class Premises:
    """`true` facts hold anyway, and only help a proof. `restricting` ones may rule out a counterexample.

    Those `on_events` hold with some probability, and those `elsewhere` may only excuse a counterexample.
    """

    true: list[Fact] = field(default_factory=list)
    restricting: list[Fact] = field(default_factory=list)
    on_events: list[Fact] = field(default_factory=list)
    elsewhere: list[Fact] = field(default_factory=list)
    general: list[Fact] = field(default_factory=list)  # the tail bounds among the restricting, for every threshold


@lru_cache(maxsize=200)
def _screened(step: Assertion) -> Screening | BaseException:
    try:
        with time_limit(("screen", step.digest)):
            return screen(step)
    except (Exception, OutOfTime) as error:
        return error


def screening(step: Assertion) -> Screening:
    """Cached, and timed apart from the work that asks for it."""
    if isinstance(found := _screened(step), BaseException):
        raise found
    return found


def screening_or_none(step: Assertion) -> Screening | None:
    """That step reports its own failure."""
    return found if isinstance(found := _screened(step), Screening) else None


@lru_cache(maxsize=200)
def _status(step: Assertion) -> Status:
    seen = screening(step)
    if not seen.found.witness:
        return Status.HOLDS if seen.found.tested else Status.OPEN
    return Status.OPEN if _meets_an_obstacle(seen.problem) else Status.FAILS


def _meets_an_obstacle(problem: Problem) -> bool:
    with suppress(OutOfTime), time_limit(("obstacles", problem.step.digest)):
        kinds = (obstacles.of_meaning, obstacles.of_ignorance, obstacles.of_context)
        return any(any(kind(problem)) for kind in kinds)
    return False


def is_worth_a_full_search(problem: Problem, quick: numerics.Search) -> bool:
    """Of a step with unknown symbols, only if it has held at too few points to be called tested.

    A bound by an extremum fails at few points, so that always needs one.
    """
    if problem.opaque and not (quick.tested and _is_bound_by_an_extremum(problem.claim)):
        enough = FEWEST_POINTS * (1 if problem.claim.op is ops.eq else 3)  # a false equation fails at most points
        return bool(problem.term.variables) and 0 < quick.tested < enough
    return bool(problem.term.variables) and bool(quick.tested or not quick.unmet)


def _is_bound_by_an_extremum(claim: Term) -> bool:
    return claim.op is not ops.eq and any(part.op in (ops.supremum, ops.infimum) for part in claim.walk())


@lru_cache(maxsize=200)
def stands(step: Assertion) -> bool:
    """Whether a step is not refuted. A short search can miss a counterexample, so this makes a full one."""
    if (seen := screening_or_none(step)) is None:
        return False
    problem, witness = seen.problem, seen.found.witness
    if witness is None and is_worth_a_full_search(problem, seen.found) and not problem.is_vague_event:
        try:
            with time_limit(("search", step.digest, "first")):
                witness = find_counterexample(problem).witness
        except OutOfTime:
            return False
    if witness is None or any(obstacles.of_meaning(problem)):
        return True
    return _meets_an_obstacle(problem) and not shows_a_typo(problem, find_edit(problem, witness, Typo.PLAIN))


def is_sound(fact: Fact) -> bool:
    earlier = fact.earlier
    return earlier is None or all(
        map(stands, (earlier.step, *(earlier.chain if fact.source == "earlier chain" else ())))
    )


def select(goal: Goal, problem: Problem) -> Premises:
    found, valued = Premises(), set[int]()
    present = {fact.term.key for fact in problem.facts}
    for earlier in reversed(goal.earlier) if problem.term.variables else ():
        seen = screening_or_none(earlier.step)
        if seen is None or earlier.step.relation == "approx" or seen.problem.term.key == problem.term.key:
            continue
        if not seen.problem.reading.may_be_assumed:
            continue
        if earlier.step.relation == "!=" and seen.problem.reading.left.type is PROP:
            continue  # events that differ need not differ everywhere
        other, status = seen.problem, _status(earlier.step)
        if other.is_stronger and (status is not Status.HOLDS or other.history is not problem.history):
            other = next((one for one in seen.other_readings if one.history is None), other)
        if other.is_stronger and status is not Status.HOLDS:
            continue
        if other.history is not problem.history and CHANCE in other.term.variables:  # it is under another law
            is_an_excuse = problem.history is not None and status is not Status.HOLDS
            found.elsewhere += [Fact(other.claim, earlier=earlier)] * is_an_excuse
            continue
        other = _with_these_counts(other, problem)
        missing = [term for term in other.terms if term.key not in present]
        if earlier.chosen and missing and _can_be_met(missing, problem):
            found.restricting += [Fact(term, source=GRANTED, earlier=earlier) for term in missing]
        reread = _in_these_letters(earlier, other, problem)
        if status is Status.FAILS or (status is Status.OPEN and not earlier.usable):
            found.elsewhere += reread or ([] if other.is_closed else [Fact(other.claim, earlier=earlier)])
        elif earlier.step.modality.chance and (other.event is not None or status is Status.OPEN):
            event = other.claim if other.event is None else other.event
            found.on_events.append(Fact(if_then(*missing, event), source=EVENT, earlier=earlier, on_an_event=True))
            if other.event is not None and not other.is_vague_event:
                found.true.append(Fact(if_then(*missing, other.term), source=EARLIER_STEP, earlier=earlier))
        elif status is Status.HOLDS:
            found.true.append(
                Fact(_generalised(if_then(*missing, other.term), problem), source=EARLIER_STEP, earlier=earlier)
            )
            for ends in _whole_chain(earlier, other):
                found.true.append(
                    Fact(_generalised(if_then(*missing, ends), problem), source="earlier chain", earlier=earlier)
                )
        elif other.reading.left.key not in valued or earlier.step.relation != "=":
            valued.add(other.reading.left.key)
            found.elsewhere += reread
            habitual = {fact.term for fact in other.facts if fact.source == HABIT}  # the author gave no such condition
            missing = [term for term in missing if term not in habitual]
            found.restricting.append(Fact(_as_asserted(other, missing, problem), source=UNDECIDED, earlier=earlier))
            if _tail(problem.term) is not None and (threshold := _free_threshold(other)) is not None:
                general = for_all(threshold, if_then(threshold > 0, *other.terms, other.term))
                found.general.append(Fact(general, source=UNDECIDED, earlier=earlier))
                is_described = any(threshold.name in entry.symbols for entry in problem.entries)
                if threshold in problem.term.variables and not is_described:
                    found.general.append(Fact(threshold > 0, source=HABIT))
    return found


def last_steps(premises: Premises, problem: Problem) -> Iterator[list[Fact]]:
    """The last undecided step and then the last few, each time if they speak of all that the claim does."""
    sources = [*dict.fromkeys(fact.earlier for fact in premises.restricting if len(fact.term.variables) > 1)]
    for count in dict.fromkeys((1, min(len(sources), _FEW_STEPS))) if sources else ():
        facts = [fact for fact in premises.restricting if fact.earlier in sources[:count]]
        spoken_of = {variable for fact in (*facts, *problem.facts) for variable in fact.term.variables}
        if all(variable in spoken_of or variable.type in (NAT, INT) for variable in problem.claim.variables):
            yield facts


def _can_be_met(ranges: Sequence[Term], problem: Problem) -> bool:
    """Whether the values that were put into a bound can lie in its ranges, with positive constants."""
    signs = {variable > 0: None for term in ranges for variable in term.variables if variable.type is REAL}
    return bool(search(ops.TRUE, (*problem.terms, *ranges, *signs), QUICK).tested)


def _with_these_counts(other: Problem, problem: Problem) -> Problem:
    """An earlier step in which a letter was any real number, for the whole number that it is in the present one."""
    counts = {variable.name: variable for variable in problem.claim.variables if variable.type in (NAT, INT)}
    same = {v: counts[v.name] for v in other.term.variables if v.type is REAL and v.name in counts}
    if not same or other.event is not None or not same.keys().isdisjoint(problem.claim.variables):
        return other
    left, right, claim = (term.subs(same) for term in (other.reading.left, other.reading.right, other.claim))
    reading = replace(other.reading, left=left, right=right, claim=claim)
    facts = tuple(replace(fact, term=fact.term.subs(same)) for fact in other.facts)
    return replace(other, term=other.term.subs(same), reading=reading, facts=facts)


def _in_these_letters(earlier: Earlier, other: Problem, problem: Problem) -> list[Fact]:
    """An earlier step with the present one's symbols, read anew if it took them all for other things."""
    step = earlier.step
    if step.symbols == problem.step.symbols and set(other.claim.variables).isdisjoint(problem.claim.variables):
        with suppress(ReadError, TermError):
            claim = readings(step.left, step.relation, step.right, problem.reading.scope)[0].claim
            return [Fact(claim, earlier=earlier)]
    return []


def _tail(claim: Term) -> Term | None:
    """The probability, if the claim bounds one from above."""
    return claim.args[0] if claim.op in (ops.le, ops.lt) and claim.args[0].op is vocabulary.probability else None


def _free_threshold(bound: Problem) -> Var | None:
    """The `t` of `P(X > t) ≤ b(t)`, if the text says "for all" of it, or nothing."""
    tail = _tail(bound.term)
    event = tail.args[1].args[-1] if tail is not None and isinstance(tail.args[1], Lambda) else None
    if event is None or event.op not in (ops.gt, ops.ge) or not isinstance(threshold := event.args[1], Var):
        return None
    said = [entry.force for entry in bound.entries if threshold.name in entry.symbols]
    is_usual = threshold.name in _THRESHOLDS and bound.step.modality.qualifiers.isdisjoint(("explained", "appeal"))
    is_usual = is_usual and any(part.op is ops.exp for part in bound.term.walk())
    is_free = set(said) == {Force.FOR_ALL} if said else is_usual
    is_free = is_free and threshold not in event.args[0].variables and "existential" not in bound.step.modality
    return threshold if is_free and threshold in bound.term.args[1].variables else None


def _as_asserted(other: Problem, missing: list[Term], problem: Problem) -> Term:
    """With a free index it is said of every member, and an inequality or an implication of every outcome."""
    term = if_then(*missing, other.term)
    if other.history is not None:  # its means are given what is known at this time and outcome
        return term
    is_observed = other.step.relation == "=" and not missing or "on the event" in other.step.modality
    outcomes = (
        [OUTCOME] if OUTCOME in term.variables and OUTCOME not in problem.term.variables and not is_observed else []
    )
    said = other.step.modality
    if "existential" in said or (("embedded" in said or "attributed" in said) and "universal" not in said):
        return for_all(*outcomes, term)
    members = loose_indices(other.term, other.entries)
    summed = {part.var.name for part in problem.term.walk() if isinstance(part, Lambda) and part.var.type is INT}
    summed -= {variable.name for variable in problem.term.variables} | singled_out(other.entries)
    for count in (v for v in other.term.variables if v.type is NAT and v.name in summed):
        with suppress(TermError):  # the index of a sum is an integer
            index = Var(count.name, INT)
            term, members = if_then(index >= 0, term.subs(count, index)), [*members, index]
    is_a_value = syntax.is_closed(other.step.right) or not set(members) & set(problem.term.variables)
    return for_all(*(members if is_a_value else ()), *outcomes, term)


def cannot_mend(facts: Sequence[Fact], problem: Problem) -> bool:
    """Whether they are inequalities, and the step an equation without cases: then they mend it only by chance."""
    are_bounds = all(fact.earlier and fact.earlier.step.relation in syntax.ORDERS for fact in facts)
    return are_bounds and problem.term.op is ops.eq and not has_cases(problem.term)


def bears_on(fact: Fact, problem: Problem) -> bool:
    """Whether it has more than a symbol or a small expression in common with the claim."""
    return fact.source not in (EARLIER_STEP, "earlier chain") or not _landmarks(fact.term).isdisjoint(
        _landmarks(problem.term)
    )


def _landmarks(term: Term) -> set[int]:
    parts = (part for part in term.walk() if part.variables and part.op and part.type is not PROP)
    return {part.key for part in parts if part.op in _TELLING or sum(1 for _ in part.walk()) > 5}


def _generalised(step: Term, problem: Problem) -> Term:
    """For every value of the variables of which the present context says nothing."""
    fixed = {CHANCE, *(variable for term in problem.terms for variable in term.variables)}
    loose = [variable for variable in step.variables if variable not in fixed]
    return for_all(*(v for v in loose if isinstance(v.type, Space) or v not in problem.term.variables), step)


def _whole_chain(last: Earlier, problem: Problem) -> Iterator[Term]:
    """Its first side against its last, if each step holds and has the sides of its neighbours."""
    screens = [screening_or_none(step) for step in last.chain]
    links = [*(seen.problem for seen in screens if seen and _status(seen.problem.step) is Status.HOLDS), problem]
    if not screens or len(links) <= len(screens) or any(link.term is not link.claim for link in links):
        return
    readings = [link.reading for link in links]
    relations = {link.step.relation for link in links} - {"="}
    joins = [
        join for join, signs in ((ops.eq, ()), (ops.le, ("<", "<=")), (ops.ge, (">", ">="))) if relations <= {*signs}
    ]
    if joins and all(one.right.key == other.left.key for one, other in zip(readings, readings[1:], strict=False)):
        yield joins[0](readings[0].left, readings[-1].right)

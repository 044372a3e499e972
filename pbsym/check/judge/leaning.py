"""Earlier claims as facts for a later one. A refuted step is never among them, and no statement helps to prove itself."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from pbsym.check.context import Claim, shapes
from pbsym.check.context.facts import Fact
from pbsym.check.judge.goal import Goal
from pbsym.check.judge.screen import Screen, Seen
from pbsym.latex.read import CHANCE
from pbsym.terms import PROP, Space, Term, for_all, if_then, ops, vocabulary

MOST_EARLIER = 8
_TELLING = (ops.integral, ops.derivative, ops.summation, vocabulary.KL, vocabulary.variance, vocabulary.probability)


@dataclass
class Support:
    """`restricting` facts may rule out a counterexample. `true` ones hold anyway, and only help a proof."""

    restricting: list[Fact] = field(default_factory=list)
    true: list[Fact] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def support(claim: Claim, goal: Goal, screened: Callable[[Claim], Screen | None]) -> Support:
    letters = shapes.unknowns(claim.left, claim.right).union(*(entry.symbols for entry, _ in goal.problem.definitions))
    related = [other for other in claim.earlier if _letters(other) & letters][-MOST_EARLIER:]
    found, stated = Support(), set[int]()
    for other in reversed(related):
        seen = screened(other)
        if seen is None or seen.seen is Seen.FAILS:
            is_near = other.paragraph >= claim.paragraph - 2 and len(_letters(other) & letters) >= min(2, len(letters))
            if seen is None and is_near:
                found.doubts.append(f"it may lean on line {other.position.line}, which was not read")
            elif seen and is_near and not seen.goal.problem.is_closed and not goal.problem.is_closed:
                found.doubts.append(f"it may lean on line {other.position.line}, which does not hold as read")
            continue
        term = seen.goal.event if seen.goal.event is not None else seen.goal.term
        if (
            goal.problem.claim.key in (term.key, seen.goal.problem.claim.key)
            and seen.goal.event is None
            or other.sign.relation == "approx"
        ):
            continue
        if seen.goal.event is not None and goal.event is not None and term.key == goal.event.key:
            continue
        missing = [fact.term for fact in seen.goal.facts if fact.term.key not in {own.term.key for own in goal.facts}]
        if seen.goal.event is not None:
            if goal.event is None:
                found.restricting.append(Fact(term, source="the event of high probability", position=other.position))
            else:
                found.true.append(
                    Fact(if_then(*missing, seen.goal.term), source="earlier step", position=other.position)
                )
        elif seen.seen is Seen.HOLDS:
            for step in (term, *_whole_chain(other, seen, screened)):
                found.true += [
                    Fact(form, source="earlier step", position=other.position) for form in _forms(step, missing, goal)
                ]
        elif seen.goal.problem.reading.left.key not in stated and _is_still_about_the_same(other, claim):
            stated.add(seen.goal.problem.reading.left.key)
            source = "stated" if seen.seen is Seen.STATED else "earlier step, not decided"
            found.restricting.append(Fact(term, source=source, position=other.position))
    return found


def bears_on(fact: Fact, goal: Goal) -> bool:
    """Whether it has more than a symbol or a small expression in common with the claim."""
    return fact.source != "earlier step" or not _landmarks(fact.term).isdisjoint(_landmarks(goal.term))


def _landmarks(term: Term) -> set[int]:
    parts = (part for part in term.walk() if part.variables and part.args and part.type is not PROP)
    return {part.key for part in parts if part.op in _TELLING or (part.op and sum(1 for _ in part.walk()) > 5)}


def _letters(claim: Claim) -> frozenset[str]:
    if claim.left and claim.right:
        return claim.symbols
    return frozenset(shapes.letters_in(claim.source(claim.place) + " " + claim.source(claim.place + 1)))


def _is_still_about_the_same(earlier: Claim, claim: Claim) -> bool:
    """No symbol of it has been introduced afresh."""
    last = max((entry.serial for entry in earlier.context.entries), default=0)
    return not any(
        entry.renews and entry.serial > last and entry.letters & earlier.symbols for entry in claim.context.entries
    )


def _forms(step: Term, missing: list[Term], goal: Goal) -> Iterator[Term]:
    """As it stood, and for every value of the variables of which the present context says nothing."""
    conditional = if_then(*missing, step)
    fixed = {CHANCE, *(variable for fact in goal.facts for variable in fact.term.variables)}
    general = [
        variable
        for variable in conditional.variables
        if variable not in fixed and (isinstance(variable.type, Space) or variable not in goal.term.variables)
    ]
    yield for_all(*general, conditional)


def _whole_chain(last: Claim, seen: Screen, screened: Callable[[Claim], Screen | None]) -> Iterator[Term]:
    """Its first side against its last, if each step holds."""
    if not last.place or last.place != len(last.sides) - 2 or seen.goal.term is not seen.goal.problem.claim:
        return
    steps = [screened(other) for other in last.before]
    relations = {sign.relation for sign in last.statement.signs} - {"="}
    if len(steps) == last.place and all(step and step.seen is Seen.HOLDS for step in steps) and steps[0]:
        join = (
            ops.eq
            if not relations
            else ops.le
            if relations <= {"<", "<="}
            else ops.ge
            if relations <= {">", ">="}
            else None
        )
        if join:
            yield join(steps[0].goal.problem.reading.left, seen.goal.problem.reading.right)

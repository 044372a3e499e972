"""The verdict on one claim: a counterexample is looked for first, and then a proof."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from pbsym import numerics
from pbsym.check.context import Claim, Role, shapes
from pbsym.check.context.entries import Context, Kind
from pbsym.check.context.problem import Fact, connected, problems
from pbsym.check.judge import doubts, instances, rounding
from pbsym.check.judge.goal import Goal, definedness, goal_of
from pbsym.check.judge.leaning import Support, bears_on, support
from pbsym.check.judge.outcome import HOLDING, Outcome, assumption, assumptions, shown
from pbsym.check.judge.screen import QUICK, Screen, Seen, hunt, is_stated, screen
from pbsym.check.judge.suggestions import suggestion
from pbsym.check.limits import OutOfTime, time_limit
from pbsym.check.prove import Proved, prove
from pbsym.check.verdicts import Verdict
from pbsym.errors import TermError
from pbsym.latex.read import ReadError
from pbsym.latex.write import text
from pbsym.terms import Term, ops

CONTRADICTORY = "its assumptions contradict each other"
TELLING_SIZE = 14  # nodes: in a smaller equation, one edit may make an identity by chance
MOST_SCREENS = 200  # kept for later claims to lean on


class Judge:
    def __init__(self) -> None:
        self._screens: dict[Claim, Screen | BaseException] = {}

    def outcome(self, claim: Claim) -> Outcome:
        if claim.role is Role.GIVEN:
            return Outcome(Verdict.GIVEN, claim.reason)
        try:
            found = self._outcome(claim)
        except ReadError as error:
            column = claim.mention.block.position(error.offset)
            found = Outcome(
                Verdict.UNCHECKED, f"not read: {error.cause} (line {column.line}, column {column.column})", read=False
            )
        except OutOfTime as stop:
            found = Outcome(Verdict.UNCHECKED, str(stop))
        if claim.role is Role.OPEN and found.verdict is Verdict.UNCHECKED and found.reason != CONTRADICTORY:
            return Outcome(Verdict.GIVEN, claim.reason)
        return found

    def _screen(self, claim: Claim) -> Screen:
        if claim not in self._screens:
            if len(self._screens) > MOST_SCREENS:
                del self._screens[next(iter(self._screens))]
            try:
                _require_readable(claim)
                with time_limit(("screen", claim.position, claim.place)):
                    self._screens[claim] = screen(claim)
            except (Exception, OutOfTime) as error:
                self._screens[claim] = error
        if isinstance(found := self._screens[claim], BaseException):
            raise found
        return found

    def _screened(self, claim: Claim) -> Screen | None:
        try:
            return self._screen(claim)
        except (Exception, OutOfTime):  # that claim reports it
            return None

    def _outcome(self, claim: Claim) -> Outcome:
        _require_readable(claim)
        if theorem := instances.theorem_for(claim):
            seen = self._screened(theorem)
            with time_limit(("instance", claim.position)):
                if seen and (found := instances.as_instance(claim, theorem)):
                    if seen.seen is Seen.FAILS and found.verdict in HOLDING:
                        return Outcome(
                            Verdict.UNCHECKED,
                            f"an instance of the theorem on line {theorem.position.line}, which does not hold as read",
                        )
                    return found
        with time_limit(("instance", claim.position)):
            misapplied = instances.evaluates_wrongly(claim)
        found = self._on_its_own(claim)
        return misapplied if misapplied and found.verdict in HOLDING else found

    def _on_its_own(self, claim: Claim) -> Outcome:
        seen = self._screen(claim)
        if any(
            entry.words == "generic constant" and entry.letters & claim.symbols for entry in seen.goal.problem.entries
        ):
            claim = replace(
                claim, tone=replace(claim.tone, weakened="holds for a constant that the text does not specify")
            )
        found, witness = self._settle(claim, seen.goal, seen.found, "first")
        if found and (found.verdict is not Verdict.UNCHECKED or found.reason == CONTRADICTORY):
            return found
        alternatives = [("reading", goal) for goal in self._other_goals(claim, seen)] + self._revived(claim, seen)
        undecided = found
        for number, (kind, goal) in enumerate(alternatives):
            other, _ = self._settle(claim, goal, None, (kind, number))
            if other and other.verdict in HOLDING:
                return other
            if other and kind == "reading" and not undecided:
                undecided = other
        if undecided and seen.seen is Seen.STATED:
            return Outcome(Verdict.GIVEN, claim.reason or "states a value or a condition")
        if undecided or witness is None:
            return undecided or Outcome(Verdict.UNCHECKED, "not decided")
        return self._refuted(claim, seen.goal, witness)

    def _other_goals(self, claim: Claim, seen: Screen) -> list[Goal]:
        with time_limit(("readings", claim.position)):
            return seen.other_goals

    def _revived(self, claim: Claim, seen: Screen) -> list[tuple[str, Goal]]:
        """With the conditions of the sentences just before, or carrying on with figures that were rounded."""
        context = claim.context
        contexts = [context.reviving(context.lingering)] if context.lingering else []
        if any(entry.rounded for entry, _ in seen.goal.problem.definitions):
            carried = (replace(e, trees=(e.trees[0], e.rounded)) if e.rounded else e for e in context.entries)
            contexts.append(replace(context, entries=tuple(carried)))
        return [("context", goal) for other in contexts if (goal := self._goal_in(claim, other, seen.goal))]

    def _goal_in(self, claim: Claim, context: Context, known: Goal) -> Goal | None:
        """None if the other context changes nothing."""
        with suppress(ReadError), time_limit(("context", claim.position)):
            goal = goal_of(claim, next(problems(claim, context)))
            return goal if goal.term is not known.term or goal.terms != known.terms else None
        return None

    def _settle(
        self, claim: Claim, goal: Goal, found: numerics.Search | None, tag: object
    ) -> tuple[Outcome | None, numerics.Witness | None]:
        """An outcome, or else the counterexample."""
        if found is None:
            with time_limit(("search", claim.position, tag)):
                found = hunt(goal, QUICK)
        if found.witness is None:
            if proved := self._proved(claim, goal, found, tag):
                return proved, None
            with time_limit(("search", claim.position, tag)):
                found = (
                    hunt(goal)
                    if goal.term.variables and goal.problem.refutable and not (found.unmet and not found.tested)
                    else found
                )
            if found.witness is None:
                return _unrefuted(goal, found), None
        with time_limit(("rounding", claim.position, tag)):
            if rounded := self._rounded(claim, goal):
                return rounded, None
        earlier = self._support(claim, goal)
        extra = [fact for fact in connected(goal.term, [*goal.facts, *earlier.restricting]) if fact not in goal.facts]
        if extra:
            leaning = replace(goal, facts=(*goal.facts, *extra))
            return self._settle(claim, leaning, None, (tag, "leaning"))
        return None, found.witness

    def _support(self, claim: Claim, goal: Goal) -> Support:
        return support(claim, goal, self._screened) if goal.term.variables else Support()

    def _proved(self, claim: Claim, goal: Goal, found: numerics.Search, tag: object) -> Outcome | None:
        facts: Sequence[Fact] = goal.facts
        try:
            with time_limit(("prove", claim.position, tag)):
                if (found.unmet or not found.tested) and facts and prove(ops.FALSE, goal.terms):
                    return Outcome(
                        Verdict.UNCHECKED, CONTRADICTORY, text(goal.term), assumptions=tuple(map(assumption, facts))
                    )
                proof = _prove(goal.term, tuple(goal.terms))
            if proof is None:
                earlier = self._support(claim, goal)
                facts = [
                    *facts,
                    *(
                        fact
                        for fact in earlier.true + earlier.restricting
                        if fact not in facts and bears_on(fact, goal)
                    ),
                ]
                if len(facts) > len(goal.facts):
                    with time_limit(("prove from earlier steps", claim.position, tag)):
                        proof = prove(goal.term, [fact.term for fact in facts])
                        if proof and earlier.restricting and prove(ops.FALSE, list(proof.theorem.hypotheses)):
                            return None
        except OutOfTime:
            return None
        if proof is None:
            return None
        listed = assumptions(goal.problem, facts, list(proof.theorem.hypotheses))
        known = {fact.term.key for fact in facts}
        if (
            any(term.key not in known for term in proof.theorem.hypotheses)
            and not found.undefined
            and definedness(goal.problem)[1]
        ):
            with time_limit(("undefined", claim.position, tag)):
                found = hunt(goal)
        return _undefined(goal, found) or Outcome(
            Verdict.PROVED, f"by {proof.rule}", text(goal.term), proof.rule, listed
        )

    def _rounded(self, claim: Claim, goal: Goal) -> Outcome | None:
        if goal.term is not goal.problem.claim:
            return None
        exact: list[Term] = []
        for other in reversed(claim.before):
            if other.sign.relation not in ("=", "approx") or not (seen := self._screened(other)):
                break
            left, right = seen.goal.problem.reading.left, seen.goal.problem.reading.right
            if not seen.goal.problem.is_closed or (
                seen.found.witness and not rounding.rounded(other, seen.goal.problem)
            ):
                break
            exact += [left] if right is not left else []
        found = rounding.rounded(claim, goal.problem, exact)
        if found is None:
            return None
        sides = (goal.problem.reading.left, goal.problem.reading.right)
        values = " against ".join(numerics.show(side, digits=10) for side in sides) if goal.problem.is_closed else ""
        reason = "holds to the digits printed" + (f": {values}" if values else "")
        return Outcome(
            Verdict.ROUNDED,
            reason,
            text(goal.term),
            assumptions=assumptions(goal.problem, goal.facts),
            notes=found.notes,
        )

    def _refuted(self, claim: Claim, goal: Goal, witness: numerics.Witness) -> Outcome:
        """There is a counterexample under every reading. Whether it is one to what the author means remains."""
        problem, reading = goal.problem, text(goal.term)
        if is_stated(claim, goal):
            return Outcome(Verdict.GIVEN, claim.reason or "states a value or a condition", reading)
        if claim.sign.relation == "approx" and not rounding.has_precision(claim, problem):
            return Outcome(Verdict.UNCHECKED, "an approximation that does not say how close it is", reading)
        if claim.tone.weakened and not shapes.is_closed(claim.left, claim.right):
            return Outcome(Verdict.UNCHECKED, f"it {claim.tone.weakened}", reading)
        if goal.obstacle or not problem.refutable:
            return Outcome(
                Verdict.UNCHECKED, goal.obstacle or f"not decided: as read, {problem.opaque[0].words}", reading
            )
        if claim.tone.loosely_equal and claim.sign.relation == "=" and not problem.is_closed:
            return Outcome(Verdict.UNCHECKED, "it may hold only up to terms that the text leaves out", reading)
        if len(claim.sides) == 2 and all(
            side and side.kind == "number" and len(side.text) == 1 for side in claim.sides
        ):
            return Outcome(Verdict.GIVEN, "plainly false, so meant as an absurdity", reading)
        if claim.tone.other_arithmetic:
            return Outcome(Verdict.UNCHECKED, "the text may use other units or another arithmetic", reading)
        if claim.tone.disowned and not problem.is_closed:
            return Outcome(
                Verdict.GIVEN, f"it is false, and the text seems to say so: “{claim.tone.disowned}”", reading
            )
        if claim.tone.conditional and not problem.is_closed and len(claim.sides) == 2 and _can_hold(goal):
            return Outcome(
                Verdict.GIVEN,
                f"it does not always hold, and seems meant as a condition: “{claim.tone.conditional}”",
                reading,
            )
        firm, soft = list(doubts.firm_doubts(claim, problem)), list(doubts.soft_doubts(claim, problem))
        soft += self._support(claim, goal).doubts
        if claim.role is Role.OPEN and not problem.is_closed:
            soft.append("it may be meant as a condition")
        elsewhere = [] if firm else self._other_contexts(claim, goal)
        firm[:0] = elsewhere
        edit = mended = None
        with suppress(OutOfTime), time_limit(("suggest", claim.position)):
            edit = (
                suggestion(claim, problem, witness)
                if goal.term is problem.claim and (problem.is_closed or not firm)
                else None
            )
        with time_limit(("mend", claim.position)):
            mended = doubts.mend(claim, goal, few=bool(firm)) if not elsewhere else ""
        is_slip = (
            edit is not None and edit.is_slip and claim.sign.relation not in shapes.ORDERS and claim.role is Role.CLAIM
        )
        is_slip = is_slip and sum(1 for side in (claim.left, claim.right) if side for _ in side.walk()) >= TELLING_SIZE
        reasons = [f"it holds if {mended}"] * bool(mended) + firm + ([] if is_slip else soft)
        found = Outcome(
            Verdict.WRONG,
            _false(witness),
            reading,
            "",
            assumptions(problem, goal.facts),
            shown(witness),
            edit.words if edit else "",
        )
        if reasons:
            hint = () if mended else ("state what is assumed, in the text or by `pbsym: assume`",)
            return replace(
                found,
                verdict=Verdict.DOUBTFUL,
                reason=f"{found.reason}, but {reasons[0]}",
                notes=(*reasons[1:3], *hint),
            )
        return found

    def _other_contexts(self, claim: Claim, goal: Goal) -> list[str]:
        """What would mend the step, among the things that the text said elsewhere or may leave unsaid."""
        context, contexts = claim.context, {}
        if any(entry.letters & claim.symbols or not entry.letters for entry in context.faded):
            contexts[""] = context.reviving((*context.faded, *context.lingering))
        trees = [
            claim.left,
            claim.right,
            *(entry.trees[1] for entry, _ in goal.problem.definitions if entry.kind is Kind.DEFINITION),
        ]
        if not context.log_base and any(node.is_a("operator", "log") for tree in trees if tree for node in tree.walk()):
            bases = (
                ("2", "10") if claim.sign.relation in ("=", "approx") else ("2",) * ("information" in claim.tone.hints)
            )
            contexts |= {
                f"it holds if logarithms are to base {base}": replace(context, log_base=base) for base in bases
            }
        for reason, other in contexts.items():
            with suppress(TermError):
                if changed := self._goal_in(claim, other, goal):
                    if not (reason := reason or _from_elsewhere(goal, changed)):
                        continue
                    with time_limit(("elsewhere", claim.position, reason)):
                        found = hunt(changed, QUICK)
                        if not found.witness or self._rounded(claim, changed):
                            return [reason]
        return []


@lru_cache(maxsize=256)
def _prove(claim: Term, facts: tuple[Term, ...]) -> Proved | None:
    return prove(claim, facts)


def _require_readable(claim: Claim) -> None:
    if claim.mention.block.problem:
        raise ReadError(claim.mention.block.problem, claim.sign.start)
    for side in claim.statement.sides[claim.place : claim.place + 2]:
        if side.error:
            raise side.error


def _from_elsewhere(goal: Goal, changed: Goal) -> str:
    known = set(goal.problem.entries)
    used = [fact.entry for fact in changed.facts] + [entry for entry, _ in changed.problem.definitions]
    lines = sorted({entry.position.line for entry in used if entry and entry not in known})
    where = ", ".join(map(str, lines[-3:]))
    return f"it may rest on what the text says on line {where}, which is not in force here" if lines else ""


def _can_hold(goal: Goal) -> bool:
    """An inequality that is true somewhere, or any equation."""
    return goal.term.op is ops.eq or numerics.search(~goal.term, goal.terms, effort=QUICK).witness is not None


def _false(witness: numerics.Witness) -> str:
    if witness.values:
        return "there is a counterexample"
    return f"the left side is {witness.lhs} and the right side is {witness.rhs}" if witness.lhs else "it is false"


def _undefined(goal: Goal, found: numerics.Search) -> Outcome | None:
    if found.undefined is None or not definedness(goal.problem)[1] or not goal.problem.refutable:
        return None
    reason = "a side is undefined" + (" at a point of the stated range" if found.undefined.values else "")
    return Outcome(
        Verdict.DOUBTFUL,
        reason,
        text(goal.term),
        "",
        assumptions(goal.problem, goal.facts),
        shown(found.undefined),
        notes=("leave that point out of the range",) * bool(found.undefined.values),
    )


def _unrefuted(goal: Goal, found: numerics.Search) -> Outcome:
    if undefined := _undefined(goal, found):
        return undefined
    if not found.tested:
        return Outcome(Verdict.UNCHECKED, f"not decided: {found.reason}", text(goal.term))
    points = (
        "the sides agree as far as they were computed"
        if not goal.term.variables
        else f"no counterexample at {found.tested} point{'s' * (found.tested > 1)}"
    )
    granted = [Fact(term, source="taken for granted") for term in definedness(goal.problem)[0]]
    return Outcome(
        Verdict.TESTED,
        f"no proof, and {points}",
        text(goal.term),
        "",
        assumptions(goal.problem, [*goal.facts, *granted]),
    )

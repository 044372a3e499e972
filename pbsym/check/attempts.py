"""`Attempts`: searches for a counterexample to one goal, and for its proof, under each reading and set of facts."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pbsym import numerics
from pbsym.check import (
    instances,
    premise_selection,
    rounding,
    separate_events,
)
from pbsym.check.codes import Code, Verdict
from pbsym.check.event_algebra import by_intersections
from pbsym.check.evidence import Evidence
from pbsym.check.excuses import is_degenerate
from pbsym.check.generalisation import generalised, under_the_extremum, with_positive_bases, with_whole_exponents
from pbsym.check.habits import habits, is_a_range, signs_of_constants
from pbsym.check.limits import OutOfTime, time_limit
from pbsym.check.premise_selection import Premises, bears_on, is_sound, screening, screening_or_none, stands
from pbsym.check.premises import Reason, because, premise, premises, shown
from pbsym.check.proving import (
    FUEL_FOR_AN_INFERENCE,
    FuelBudget,
    are_contradictory,
    fuel_for,
    is_guesswork,
    proves_any_gap,
)
from pbsym.check.quickcheck import (
    QUICK,
    Screening,
    at_named_points,
    beyond_one_term,
    find_counterexample,
    with_habits,
    without_unmet,
)
from pbsym.check.refutation import weigh
from pbsym.check.reservations import questioned_default, undefined_side, unpaid_event, unrefuted
from pbsym.check.side_conditions import definedness
from pbsym.errors import TermError
from pbsym.latex.read import ReadError
from pbsym.latex.write import text
from pbsym.prose.elaborate.builder import problems
from pbsym.prose.elaborate.facts import Fact, connected
from pbsym.prose.elaborate.normal_vectors import moments_of_normal_vectors
from pbsym.prose.elaborate.problem import ANY_FUNCTIONS, Problem
from pbsym.prose.entries import Entry
from pbsym.prose.goals import Assertion, Earlier, Goal
from pbsym.terms import Term, ops

MOST_FACTS_TO_SIFT = 10
MOST_STEPS_TO_AGREE = 3
_MAY_FOLLOW = (
    Code.UNKNOWN_NOTATION, Code.UNKNOWN_QUANTITY, Code.UNREAD_HYPOTHESIS, Code.UNMET_HYPOTHESIS, Code.UNSTATED_GROUNDS,
    Code.NOT_EVALUATED, Code.NO_COUNTEREXAMPLE,
)  # fmt: skip


class Refuted(NamedTuple):
    problem: Problem
    witness: numerics.Witness


class Attempts:
    def __init__(self, goal: Goal) -> None:
        self.goal, self.step = goal, goal.step
        self._fuel = FuelBudget()
        self._selected: dict[int, tuple[Problem, Premises]] = {}

    def evidence(self, weighs: bool) -> Evidence:
        goal = self.goal
        theorem = screening_or_none(goal.theorem.step) if goal.theorem else None
        if theorem and not self.step.is_closed and theorem.problem.history is None:
            with time_limit(("instance", goal.digest)):
                found = instances.as_instance(goal, theorem.problem)
            if found and found.holds and not stands(theorem.problem.step):
                return Evidence(Code.NOT_EVALUATED, "it is an instance of a theorem that does not hold as read")
            if found:
                return found
        result = self._in_any_reading()
        is_refuted, result = isinstance(result, Refuted), self._judged(result, weighs)
        if result.code.verdict in (Verdict.UNCHECKED, Verdict.TESTED) and (found := self._by_events(weighs)):
            return found
        if weighs and result.code in _MAY_FOLLOW and (found := self._from_the_last_steps()):
            return found
        if result.holds and not is_refuted and theorem and self.step.is_closed:
            with time_limit(("instance", goal.digest)):
                return instances.misevaluated(goal, theorem.problem) or result
        return result

    def _judged(self, result: Evidence | Refuted, weighs: bool) -> Evidence:
        if not isinstance(result, Refuted):
            return result
        return self._weighed(result) if weighs else self._unweighed(result)

    def _weighed(self, refuted: Refuted) -> Evidence:
        problem = refuted.problem
        found = weigh(self.goal, problem, refuted.witness, lambda: self._premises(problem).elsewhere)
        if (
            found.code is Code.DISTANT_DEFINITION
            and found.cited is not None
            and self.goal.sources[found.cited] in problem.entries
        ):
            return self._without(self.goal.sources[found.cited], problem) or found
        if found.code.verdict is not Verdict.ROUNDED and not problem.is_closed:
            for fact in self._events(problem)[:2]:
                with time_limit(("event", self.step.digest)):
                    again = find_counterexample(problem.given(fact), QUICK)
                if again.tested and not again.witness:
                    detail = "a probability below 1" if not self.step.modality.chance else "another probability"
                    return because(self.goal, problem, Reason(Code.NEEDS_EVENT, detail, fact.entry or fact.earlier))
        return found

    def _without(self, definition: Entry | Earlier, problem: Problem) -> Evidence | None:
        """The step is wrong if it is so whether or not a definition is still meant."""
        step = problem.step
        places = {
            old: new for new, old in enumerate(at for at, entry in enumerate(step.context) if entry is not definition)
        }
        distant, remote = (tuple(places[at] for at in some if at in places) for some in (step.distant, step.remote))
        step = replace(step, context=tuple(step.context[at] for at in places), distant=distant, remote=remote)
        with suppress(ReadError, TermError):
            result = self._settle(next(problems(step)), ("without", step.digest))
            if isinstance(result, Refuted) and (found := self._weighed(result)).code.verdict is Verdict.WRONG:
                return found
        return None

    def _unweighed(self, refuted: Refuted) -> Evidence:
        """With the counterexample if the step was wholly understood, whatever the prose says."""
        problem = refuted.problem
        is_vague = problem.is_vague_event or problem.opaque or problem.unread or problem.unmet
        return Evidence(
            Code.COUNTEREXAMPLE, reading=text(problem.term), witness=None if is_vague else shown(refuted.witness)
        )

    def _in_any_reading(self) -> Evidence | Refuted:
        seen = screening(self.step)
        found = self._settle(seen.problem, "first", seen.found)
        if isinstance(found, Evidence) and found.code in (Code.NOT_EVALUATED, Code.NO_COUNTEREXAMPLE):
            found = self._generalised(seen, found) or self._by_the_laws_of_powers(seen, found) or found
        if isinstance(found, Evidence) and found.holds and seen.problem.reading.is_instance:
            return self._of_any_functions() or found
        if isinstance(found, Evidence) and found.code is not Code.NOT_EVALUATED:
            return found
        with time_limit(("readings", self.step.digest)):
            readings = seen.other_readings
        for number, problem in enumerate(readings):
            other = self._settle(problem, number)
            if isinstance(other, Evidence) and other.holds:
                if isinstance(found, Refuted) and self._breaks_an_earlier_step(problem, seen.problem):
                    continue
                return other
            if isinstance(other, Evidence) and isinstance(found, Refuted):
                found = other
        for number, step in enumerate(self._other_contexts(seen.problem)):
            with time_limit(("context", step.digest)), suppress(ReadError):
                problem = seen.problem
                problem = next(problems(step))
            if problem.term is seen.problem.term and problem.terms == seen.problem.terms:
                is_richer = step is self.goal.continued and isinstance(found, Refuted) and found.problem is seen.problem
                found = found._replace(problem=problem) if is_richer and isinstance(found, Refuted) else found
                continue
            other = self._settle(problem, ("context", number))
            if isinstance(other, Evidence) and other.holds:
                return other
            if step is self.goal.continued and isinstance(found, Refuted) and problem.term is seen.problem.term:
                found = other if isinstance(other, Refuted) or other.code is not Code.CONTRADICTION else found
        return found

    def _breaks_an_earlier_step(self, problem: Problem, likeliest: Problem) -> bool:
        """Whether one holds in its likeliest reading, and fails once a shared side or hypothesis is read like this."""
        reread = {problem.reading.left, *problem.terms} - {likeliest.reading.left, *likeliest.terms}
        steps = (*self.goal.chain[-1:], *(earlier.step for earlier in self.goal.earlier[-MOST_STEPS_TO_AGREE:]))
        with time_limit(("earlier readings", self.step.digest)):
            for seen in filter(None, map(screening_or_none, steps if reread else ())):
                alike = [one for one in seen.other_readings if reread & {one.reading.right, *one.terms}]
                is_other = not reread & {seen.problem.reading.right, *seen.problem.terms}
                if alike and is_other and seen.found.tested and not seen.found.witness:
                    if all(find_counterexample(one, QUICK).witness for one in alike):
                        return True
        return False

    def _from_the_last_steps(self) -> Evidence | None:
        """A proof from those alone. It needs no point that meets them, and few facts leave work for a longer one."""
        seen = screening(self.step)
        readings = [seen.problem, *seen.other_readings[:1]] if self.goal.earlier else []
        plain = (one for one in readings if one.term is one.claim and not one.reading.is_instance)
        found_steps = (
            (one, facts) for one in plain for facts in premise_selection.last_steps(self._premises(one), one)
        )
        for problem, facts in islice(found_steps, 2):
            assumed = problem.given(*facts)
            assumed = assumed.given(*signs_of_constants(assumed))
            with suppress(OutOfTime), time_limit(("last steps", self.step.digest)):
                if find_counterexample(assumed, QUICK).witness:
                    continue
            own, attempt = islice(self._fact_lists(assumed), 1), ("last steps", len(facts))
            if found := self._from(own, assumed, numerics.Search(), attempt, FUEL_FOR_AN_INFERENCE):
                with suppress(OutOfTime), time_limit(("any gap", self.step.digest)):
                    return found if found.holds and not proves_any_gap(assumed) else None
                return None
        return None

    def _of_any_functions(self) -> Evidence | None:
        """A proof of a step on `n` variables that needs nothing of their joint law, as of log ∏ p = ∑ log p."""
        modality = replace(self.step.modality, qualifiers=self.step.modality.qualifiers | {ANY_FUNCTIONS})
        seen = screening_or_none(replace(self.step, modality=modality))
        proved = self._proved(seen.problem, seen.found, ANY_FUNCTIONS) if seen and not seen.found.witness else None
        return proved if proved and proved.holds else None

    def _by_events(self, weighs: bool) -> Evidence | None:
        """A proof from the probabilities of intersections; or any verdict, if the text gives them all."""
        problem = screening(self.step).problem
        with suppress(OutOfTime):
            with time_limit(("events", self.step.digest)):
                if (plain := by_intersections(problem, self.goal)) is None:
                    return None
                quick = find_counterexample(plain, QUICK)
            if plain.is_closed:
                found = self._judged(self._settle(plain, "events", quick), weighs)
            elif quick.witness or not ((proved := self._proved(plain, quick, "events")) and proved.holds):
                return None
            else:
                found = proved
            listed = premises(self.goal, plain, [*problem.facts, *problem.unmet])
            return replace(found, reading=text(problem.term), premises=tuple(dict.fromkeys((*found.premises, *listed))))
        return None

    def _generalised(self, seen: Screening, found: Evidence) -> Evidence | None:
        """Better evidence, from the part of the step that changed."""
        general = under_the_extremum(seen.problem) or (None if seen.found.undefined else generalised(seen.problem))
        if general is None:
            return None
        with suppress(OutOfTime):
            with time_limit(("search", self.step.digest, "generalised")):
                general, quick = with_habits(general, QUICK)
            if quick.witness is None and found.holds:
                proved = self._proved(general, quick, "generalised")
                return proved if proved and proved.holds else None
            other = None if quick.witness else self._settle(general, "generalised", quick)
            return other if isinstance(other, Evidence) and other.holds else None
        return None

    def _by_the_laws_of_powers(self, seen: Screening, found: Evidence) -> Evidence | None:
        """A proof of a step that was tested: those laws need whole exponents or a positive base."""
        for narrowed in (with_whole_exponents, with_positive_bases) if found.holds else ():
            problem = narrowed(seen.problem)
            if problem and (proved := self._proved(problem, seen.found, narrowed.__name__)) and proved.holds:
                return proved
        return None

    def _other_contexts(self, problem: Problem) -> Iterator[Assertion]:
        """With the conditions of the sentences just before; with rounded figures; with natural logarithms."""
        step = self.step
        if self.goal.continued:
            yield self.goal.continued
        if any(entry.rounded for entry, _ in problem.definitions):
            yield replace(
                step, context=tuple(replace(e, trees=(e.trees[0], e.rounded)) if e.rounded else e for e in step.context)
            )
        if step.log_base not in ("", "e") and not step.log_base_is_said:
            yield replace(step, log_base="e")

    def _settle(self, problem: Problem, attempt: Hashable, found: numerics.Search | None = None) -> Evidence | Refuted:
        key = ("search", self.step.digest, attempt)
        if found is None:
            with time_limit(key):
                problem, found = with_habits(problem, QUICK / 2 if problem.opaque else QUICK)
        if found.witness is None:
            if proved := self._proved(problem, found, attempt):
                return proved
            if premise_selection.is_worth_a_full_search(problem, found):
                was_undefined = found.undefined and not found.tested  # so no proof was tried
                with time_limit(key):
                    habitual, found = with_habits(problem, 1.0)
                if (habitual is not problem or was_undefined and found.tested) and not found.witness:
                    return self._settle(habitual, (attempt, "habits"), found)
                problem = habitual
            if found.witness is None and not found.tested and not problem.is_closed and not is_guesswork(problem):
                with time_limit((*key, "relaxed")):
                    problem, found = without_unmet(problem, found)
            with suppress(OutOfTime), time_limit((*key, "more terms")):
                found = found if found.witness else beyond_one_term(problem, found)
            with suppress(OutOfTime), time_limit((*key, "named points")):
                problem, found = (problem, found) if found.witness else at_named_points(problem, found)
            if found.witness is None:
                return unrefuted(self.goal, problem, found)
        if rounded := self._rounded(problem, attempt):
            return rounded
        return self._with_earlier_steps(Refuted(problem, found.witness), attempt)

    def _with_earlier_steps(self, refuted: Refuted, attempt: Hashable) -> Evidence | Refuted:
        """They may rule the counterexample out. One that no point meets does not silence it."""
        problem = refuted.problem
        if problem.event is not None and not problem.is_vague_event and self._events(problem):
            on_them = self._settle(replace(problem, term=problem.event), (attempt, "on the events"))
            if isinstance(on_them, Evidence) and on_them.code in (Code.PROOF, Code.SEPARATE_EVENTS):
                return on_them
        events = self._events(problem) if self._is_on_an_event(problem) else []
        facts = connected(problem.term, [*problem.facts, *self._premises(problem).restricting, *events])
        extra = [fact for fact in facts if fact not in (*problem.facts, *problem.unmet) and is_sound(fact)]
        if not extra:
            return self._as_an_instance(problem, attempt) or refuted
        result = self._settle(problem.given(*extra), (attempt, "earlier steps"))
        is_vacuous = isinstance(result, Evidence) and result.code is Code.NO_COUNTEREXAMPLE
        if is_vacuous and not premise_selection.cannot_mend(extra, problem):
            with time_limit(("degenerate", self.step.digest, attempt)):
                is_vacuous = problem.term.op is ops.eq and is_degenerate(problem, problem.given(*extra))
        if is_vacuous or isinstance(result, Evidence) and result.code in (Code.NOT_EVALUATED, Code.CONTRADICTION):
            result = refuted._replace(problem=replace(problem, unmet=(*problem.unmet, *extra)))
        return isinstance(result, Refuted) and self._as_an_instance(problem, attempt) or result

    def _as_an_instance(self, problem: Problem, attempt: Hashable) -> Evidence | None:
        """A proof from earlier steps that hold for every threshold. No search can meet those."""
        if not (general := self._premises(problem).general):
            return None
        proved = self._proved(problem.given(*general), numerics.Search(), (attempt, "instance"))
        return proved if proved and proved.holds else None

    def _premises(self, problem: Problem) -> Premises:
        if id(problem.reading) not in self._selected:
            self._selected[id(problem.reading)] = problem, premise_selection.select(self.goal, problem)
        return self._selected[id(problem.reading)][1]

    def _events(self, problem: Problem) -> list[Fact]:
        return [*problem.on_events, *self._premises(problem).on_events]

    def _is_on_an_event(self, problem: Problem) -> bool:
        """Whether the step may use what holds only on an event."""
        is_stated = problem.event is not None and not problem.is_vague_event
        return "on the event" in self.step.modality or (self.step.modality.chance is not None and not is_stated)

    def _fact_lists(self, problem: Problem) -> Iterator[list[Fact]]:
        """Its own facts and usual ranges; then with the earlier steps, where a claim on an event starts."""
        is_on_an_event = "on the event" in self.step.modality
        usual = [fact for fact in habits(problem) if fact not in problem.facts]
        ranges = [fact for fact in usual if is_a_range(fact)]
        own = [*problem.facts, *map(Fact, problem.reading.for_proofs), *moments_of_normal_vectors(problem), *ranges]
        if not is_on_an_event:
            yield own
        earlier = self._premises(problem)
        more = [*earlier.true, *earlier.restricting, *(self._events(problem) if self._is_on_an_event(problem) else ())]
        more = [fact for fact in (*more, *usual) if fact not in own and bears_on(fact, problem)]
        if more or is_on_an_event:
            yield [*own, *more]

    def _proved(self, problem: Problem, found: numerics.Search, attempt: Hashable) -> Evidence | None:
        fuel = fuel_for(problem, found, attempt == "first")
        return self._from(self._fact_lists(problem), problem, found, attempt, fuel)

    def _from(
        self, lists: Iterable[list[Fact]], problem: Problem, found: numerics.Search, attempt: Hashable, fuel: int
    ) -> Evidence | None:
        """A proof from the first of these lists of facts that gives one."""
        if problem.reading.is_instance:
            return None
        digest, clash = self.step.digest, list[Fact]()
        try:
            with time_limit(("consistency", digest, attempt)):
                if (found.unmet or not found.tested) and not is_guesswork(problem) and are_contradictory(problem.terms):
                    clash = _clashing(problem.facts)
            if clash:
                return self._despite(clash, problem, attempt)
            for facts in lists:
                with time_limit(("prove", digest, attempt, len(facts))):
                    proof = self._fuel.proof_of(problem, [fact.term for fact in facts], found, fuel)
                keys = {term.key for term in proof.hypotheses} if proof else set()
                used = [fact for fact in facts if fact.term.key in keys]
                if proof and all(map(is_sound, used)):
                    break
                fuel //= 3  # more facts help at once, or not at all
            else:
                return None
            with time_limit(("defaults", digest, attempt)):
                reason = unpaid_event(self.step, problem, used)
                if reason and (slip := separate_events.unpaid(self.goal, problem, used)):
                    return slip
                reason = reason or questioned_default(problem, proof, found)
        except OutOfTime:
            return None
        if reason:
            return because(self.goal, problem, reason)
        if proof.narrows_a_range and not found.undefined and definedness(problem).is_exposed:
            with time_limit(("undefined", digest, attempt)):
                found = find_counterexample(problem)
        listed = premises(self.goal, problem, facts, proof.hypotheses)
        proved = Evidence(Code.PROOF, proof.rule, None, text(problem.term), proof.rule, listed)
        return undefined_side(self.goal, problem, found) or proved

    def _despite(self, clash: Sequence[Fact], problem: Problem, attempt: Hashable) -> Evidence:
        """What holds without the facts that contradict each other stands. Nothing else can be said under them."""
        rest = replace(problem, facts=tuple(fact for fact in problem.facts if fact not in clash))
        with time_limit(("search", self.step.digest, attempt, "despite a clash")):
            found = find_counterexample(rest, QUICK)
        proved = self._proved(rest, found, (attempt, "despite a clash")) if found.tested and not found.witness else None
        if proved and proved.code is Code.PROOF:
            return proved
        listed = tuple(premise(self.goal, fact) for fact in clash)
        return Evidence(Code.CONTRADICTION, reading=text(problem.term), premises=listed)

    def _rounded(self, problem: Problem, attempt: Hashable) -> Evidence | None:
        if problem.term is not problem.claim:
            return None
        chain = [screening_or_none(step) for step in reversed(self.goal.chain)] if problem.is_closed else []
        carried = [earlier.step for earlier in self.goal.earlier if earlier.step.relation == "approx"]
        with time_limit(("rounding", self.step.digest, attempt)):
            found = rounding.rounded(problem, list(_sides_of_equal_value(chain)), carried)
            if found is None:
                return None
            sides = (problem.reading.left, problem.reading.right) if problem.is_closed else ()
            values = " against ".join(numerics.show(side, digits=10) for side in sides)
        listed = premises(self.goal, problem, problem.facts)
        return Evidence(
            Code.PRINTED_DIGITS, values and f": {values}", None, text(problem.term), "", listed, notes=found.notes
        )


def _clashing(facts: Sequence[Fact]) -> list[Fact]:
    """Of a few facts that contradict each other, each is left out that the clash can do without."""
    kept = list(facts)
    for fact in facts if len(kept) <= MOST_FACTS_TO_SIFT else ():
        if are_contradictory([other.term for other in kept if other is not fact]):
            kept.remove(fact)
    return kept


def _sides_of_equal_value(chain: Sequence[Screening | None]) -> Iterator[Term]:
    """Back along a chain, for as long as its steps hold."""
    for seen in chain:
        if seen is None or seen.problem.step.relation not in ("=", "approx") or not seen.problem.is_closed:
            return
        if seen.found.witness and not rounding.rounded(seen.problem):
            return
        yield seen.problem.reading.left

"""From a goal to its evidence: the step as it stands, and then other forms of it that are within reach.

The evidence depends on the goal alone. Its attempts share one budget of time; see `limits.py`.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pbsym.check import consequences, finite_laws
from pbsym.check.attempts import Attempts
from pbsym.check.codes import Code, Verdict
from pbsym.check.evidence import Evidence, Premise
from pbsym.check.generalisation import loosened, pointwise, without_equations
from pbsym.check.limits import OutOfTime
from pbsym.check.near_proofs import CONVERSES, after_one_edit
from pbsym.check.optima import of_an_optimum
from pbsym.check.premise_selection import screening_or_none, stands
from pbsym.check.premises import cite
from pbsym.check.questioned import whichever_is_meant
from pbsym.check.refutation import TELLING_SIZE, in_isolation, of_a_vanishing_term
from pbsym.check.requirements import as_a_solution
from pbsym.check.rivals import without_replaced
from pbsym.check.special_cases import SPECIAL_CASE, carries_over, is_wholly_read, with_independent_terms
from pbsym.check.variational import CLOSED_FORM, with_closed_forms
from pbsym.errors import TermError
from pbsym.latex.read import ReadError
from pbsym.prose import recurrences
from pbsym.prose.claims import OTHER_SIDE
from pbsym.prose.entries import EARLIER_STEP, Kind
from pbsym.prose.goals import Assertion, Earlier, Goal


def decide(whole: Goal) -> Evidence:
    goal = without_replaced(whole)

    def on(other: Goal, weighs: bool = True) -> Evidence:
        return _recited(_guarded(other, weighs), other, goal)

    found = whichever_is_meant(goal, as_a_solution(goal, _as_read(goal), partial(on, weighs=False)), on)
    return _recited(found, goal, whole)


def _as_read(goal: Goal) -> Evidence:
    if computed := finite_laws.computed(goal, partial(_guarded, weighs=True)):
        return computed
    found = _with_converse(goal, _guarded(goal, weighs=True))
    if found.holds and (doubt := _hidden_slip(goal)):
        return doubt
    if found.code.verdict not in (Verdict.PROVED, Verdict.WRONG) and (special := _with_independent_terms(goal)):
        return special
    if found.code in (Code.MISSING_CONDITION, Code.UNPARSED_CONDITION):
        return consequences.misrearranged(goal, found) or found  # a rearrangement needs no condition
    if found.code.verdict is not Verdict.UNCHECKED:
        return found
    return (
        _by_variants(goal, [*filter(None, [with_closed_forms(goal.step)])], f"with {CLOSED_FORM}")
        or _by_variants(goal, recurrences.first_cases(goal.step), "at the first members of the sequence")
        or _by_inversion(goal)
        or of_an_optimum(goal)
        or _miscopied(goal)
        or consequences.misrearranged(goal, found)
        or _pointwise(goal, found)
        or _on_its_own(goal, found)
        or after_one_edit(goal, partial(_guarded, weighs=False))
        or found
    )


def _by_variants(goal: Goal, steps: Sequence[Assertion], words: str) -> Evidence | None:
    """Evidence from special cases of the step, or other forms of it: they can refute it, but only test it."""
    tried = list[Evidence]()
    for variant in map(Goal, () if goal.converse else steps):
        tried.append(found := _recited(_guarded(variant, weighs=True), variant, goal))
        if found.witness:  # its edit is one of other sides
            notes = (*found.notes, f"it was read {words}", *([found.edit.words] if found.edit else ()))
            return replace(found, edit=None, notes=notes)
    if tried and all(one.holds for one in tried):
        return replace(tried[-1], code=Code.NO_COUNTEREXAMPLE, detail=f"no counterexample {words}", rule="")
    return None


def _with_independent_terms(goal: Goal) -> Evidence | None:
    step = with_independent_terms(goal.step)
    found = _by_variants(goal, [step], f"in {SPECIAL_CASE}") if step else None
    return found if step and found and (carries_over(goal.step) if found.holds else is_wholly_read(step)) else None


def _recited(evidence: Evidence, old: Goal, new: Goal) -> Evidence:
    """The evidence on one goal, with its citations among the sources of another."""

    def moved(place: int | None) -> int | None:
        return None if place is None else cite(new, old.sources[place])

    listed = tuple(one._replace(cited=moved(one.cited)) for one in evidence.premises)
    return replace(evidence, cited=moved(evidence.cited), premises=listed)


def _pointwise(goal: Goal, found: Evidence) -> Evidence | None:
    """Where no model meets the laws of its variables, as when one is the parameter of another."""
    if goal.converse or found.code in (Code.WEAKER_CLAIM, Code.LIMIT) or (step := pointwise(goal.step)) is None:
        return None
    other = _recited(_guarded(variant := Goal(step), weighs=True), variant, goal)
    is_framed = any(entry.kind is Kind.REMARK and at not in step.distant for at, entry in enumerate(step.context))
    return other if other.holds or (other.witness and not is_framed) else None  # "in distribution"


def _on_its_own(goal: Goal, found: Evidence) -> Evidence | None:
    """Where its context cannot be read with it or met: an identity is tested, and a near miss of one is doubtful."""
    step, seen = goal.step, screening_or_none(goal.step)
    names = [variable.name for variable in seen.problem.claim.variables] if seen else []
    is_split = len(set(names)) < len(names)  # one letter was read as two things
    if step.relation != "=" or goal.converse or not (found.code in (Code.NOT_READ, Code.NOT_EVALUATED) or is_split):
        return None
    alone = loosened(step)
    if alone is None or (other := screening_or_none(alone)) is None or seen and seen.problem.term is other.problem.term:
        return None
    return in_isolation(Goal(alone), other, may_hold=not (seen and seen.found.witness))


def _hidden_slip(goal: Goal) -> Evidence | None:
    """A near miss is doubtful, though some equation of the text makes the term with the slip, or the gap, vanish."""
    general = without_equations(goal.step) if goal.step.size >= TELLING_SIZE and not goal.converse else None
    if general and general.relation != "=":
        doubt = after_one_edit(variant := Goal(general), partial(_guarded, weighs=False))
        return doubt and _recited(doubt, variant, goal)
    seen = screening_or_none(general) if general else None
    return of_a_vanishing_term(Goal(general), seen) if general and seen else None


def _by_inversion(goal: Goal) -> Evidence | None:
    """A confidence bound from the last tail bound. If it does not follow, it may come from a sharper one."""
    if (tail := consequences.inverted(goal)) is None:
        return None
    evidence = _guarded(between := tail.at_the_value, weighs=False)
    if evidence.holds and (general := tail.of_any_variable) and stands(tail.earlier.step):
        found = _recited(_guarded(general, weighs=False), general, goal)
        line = cite(goal, tail.earlier)
        listed = tuple(one._replace(cited=line) if one.source == EARLIER_STEP else one for one in found.premises)
        named = Premise(f"{general.step.left.text} is the quantity that line bounds", "reading", line)
        return replace(found, premises=(named, *listed)) if found.code is Code.PROOF else None
    if evidence.code is not Code.COUNTEREXAMPLE or consequences.may_differ(goal.step):
        return None
    exact = _guarded(Goal(replace(between.step, signs=("=",))), weighs=True)
    edit = exact.edit if exact.edit and exact.edit.typo and exact.edit.relation == "=" else None
    is_said = not goal.step.modality.qualifiers.isdisjoint(("solving", "equation to solve"))
    if exact.code is Code.OTHER_READING or not (
        edit and exact.code is Code.COUNTEREXAMPLE or is_said and evidence.witness
    ):
        return None
    evidence = replace(evidence, witness=evidence.witness or exact.witness, notes=(edit.words,) if edit else ())
    return _does_not_follow(goal, tail.earlier, between, evidence)


def _miscopied(goal: Goal) -> Evidence | None:
    """It is wrong if it does not follow, and either a value was put in or one small edit makes it follow."""
    if (found := consequences.restated(goal)) is None:
        return None
    earlier, between = found
    if (not earlier.chosen and goal.step.relation != "=") or consequences.has_decimals(goal.step):
        return None
    evidence = _guarded(between, weighs=True)
    if evidence.code is Code.UNKNOWN_QUANTITY and earlier.chosen and not consequences.may_differ(goal.step):
        evidence = _always_stronger(between) or evidence
    if evidence.code is not Code.COUNTEREXAMPLE or not (earlier.chosen or evidence.edit and evidence.edit.typo):
        return None
    return _does_not_follow(goal, earlier, between, evidence)


def _always_stronger(between: Goal) -> Evidence | None:
    """A counterexample to a comparison of bounds whose converse is proved, so that no unstated range would mend it."""
    step = consequences.with_positive_letters(between.step)
    converse = CONVERSES.get(step.relation) if step.relation.endswith("=") else None
    if converse is None or _guarded(Goal(replace(step, signs=(converse,))), weighs=False).code is not Code.PROOF:
        return None
    found = _recited(_guarded(positive := Goal(step), weighs=False), positive, between)
    return found if found.witness else None


def _does_not_follow(goal: Goal, earlier: Earlier, between: Goal, evidence: Evidence) -> Evidence:
    edit = evidence.edit if evidence.edit and evidence.edit.left == earlier.step.right else None
    return replace(
        _recited(evidence, between, goal),
        code=Code.DOES_NOT_FOLLOW,
        detail=evidence.reading,
        cited=cite(goal, earlier),
        edit=edit and edit.relation == between.step.relation and replace(edit, left=goal.step.left) or None,
    )


def _guarded(goal: Goal, weighs: bool) -> Evidence:
    try:
        return Attempts(goal).evidence(weighs)
    except ReadError as error:
        return Evidence(Code.NOT_READ, error.cause)
    except TermError as error:
        return Evidence(Code.NOT_READ, f"its symbols are used in ways that clash: {error}")
    except OutOfTime as stop:
        return Evidence(Code.LIMIT, str(stop))
    except RecursionError:
        return Evidence(Code.LIMIT, "not decided: with its context, it is nested too deeply")


def _with_converse(goal: Goal, forward: Evidence) -> Evidence:
    """An equivalence gets the weaker of its two directions. Authors use the sign loosely, so a failure is a doubt."""
    found = forward
    for other in goal.converse if forward.holds else ():
        back = _guarded(other, weighs=False)
        if back.witness and not back.holds:
            notes = ("write an implication, or state what is assumed",)
            return replace(
                forward, code=Code.ONE_DIRECTION, detail=back.reading, rule="", witness=back.witness, notes=notes
            )
        if not back.holds:
            found = replace(
                forward, code=Code.NOT_EVALUATED, detail="it holds in one direction; the other is open", rule=""
            )
        elif found.code.verdict is Verdict.PROVED and back.code.verdict is not Verdict.PROVED:
            found = replace(found, code=back.code, detail=back.detail, rule="")
        elif found.code.verdict is Verdict.PROVED:
            needed = (one for one in _recited(back, other, goal).premises if one.source != OTHER_SIDE)
            found = replace(found, premises=tuple(dict.fromkeys((*found.premises, *needed))))
    return found

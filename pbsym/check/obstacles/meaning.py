"""Obstacles of meaning: the text claims less than the term that was refuted, or something else."""

import re
from collections.abc import Iterator

from pbsym.check import modelling, rounding
from pbsym.check.codes import Code
from pbsym.check.misreadings import misread
from pbsym.check.notation import redefined
from pbsym.check.premises import Reason, quoted
from pbsym.check.proving import FUEL_WITHOUT_EVIDENCE
from pbsym.check.quickcheck import QUICK, search
from pbsym.check.variables import (
    free_in_sides,
    own_variables,
)
from pbsym.claims import prove
from pbsym.latex.read import Guess
from pbsym.latex.read.elaborate.series import GOES_ON
from pbsym.latex.read.tree import factors_of
from pbsym.prose import recurrences, syntax
from pbsym.prose.elaborate.facts import is_of_a_function
from pbsym.prose.elaborate.problem import UNWRITTEN_LENGTH, Problem
from pbsym.prose.entries import OTHER_ARITHMETIC, RECURRENCE, Entry, Kind
from pbsym.prose.goals import Assertion, Earlier
from pbsym.terms import REAL, Lambda, Number, Term, ops, vocabulary

_FORGETFUL = ("an unknown quantity", "some finite set", "its absolute value", "no size or determinant", GOES_ON)
_WEAKER = {
    "reductio": "it is part of a proof by contradiction",
    "criterion": "it is the condition for something that is said in words",
    "alternative": "it is one of several cases",
    "unread remark": "the remark beside it was not understood",
    "other arithmetic": "the text may use other units or another arithmetic",
}
WORDS_INSIDE = Reason(Code.WEAKER_CLAIM, "the words inside the formula were not understood")
TERMS_LEFT_OUT = Reason(Code.WEAKER_CLAIM, "it may hold only up to terms that the text leaves out")
_HEDGED = "the words around it hedge it"
# Those that words anywhere in the sentence bring, and so may not be meant of this step
OF_THE_SENTENCE = (
    TERMS_LEFT_OUT,
    Reason(Code.WEAKER_CLAIM, _HEDGED),
    Reason(Code.WEAKER_CLAIM, _WEAKER["alternative"]),
)
FOR_SOME_VALUES = {
    "existential": "it is claimed only for some values",
    "asymptotic": "it is claimed only for large or small values",
    "equation to solve": "it may be an equation to solve",
}


def of_wording(problem: Problem) -> Iterator[Reason]:
    """The text claims less than the relation as it stands."""
    step, modality, relation = problem.step, problem.step.modality, problem.relation
    weaker = [words for qualifier, words in _WEAKER.items() if qualifier in modality]
    if "hedge" in modality and not step.place:
        weaker.append(_HEDGED)
    if any(entry.words == OTHER_ARITHMETIC for entry in problem.entries):
        weaker.append(_WEAKER["other arithmetic"])
    if relation == "approx" and not (problem.is_closed and rounding.has_precision(problem)):
        weaker.append("an approximation that does not say how close it is")
    if relation != "=" and not has_no_letters(problem):
        weaker += [
            words
            for qualifier, words in FOR_SOME_VALUES.items()
            if qualifier in modality and "equation" not in qualifier
        ]
    if any(entry.words == "generic constant" and entry.letters & step.symbols for entry in problem.entries):
        weaker.append("it is claimed for a constant that the text does not specify")
    is_unstated = modality.chance is not None and problem.event is None and not step.place
    if not problem.is_closed and (
        problem.is_vague_event or is_unstated or ("on the event" in modality and relation != "=")
    ):
        weaker.append("it is claimed only on an event of high probability")
    if relation not in syntax.COMPARISONS and not _derives_a_law(problem):
        weaker.append("its sign is no comparison")
    if relation == "!=" and not problem.is_closed and not _is_identity(problem):
        weaker.append("it may only say that the sides can differ")
    has_itself = step.left in step.right.walk() and not syntax.is_only_numbered(step.left, step.right)
    if relation == "=" and syntax.is_name(step.left) and has_itself and not _is_restated(problem):
        weaker.append("it may be an update, or an equation to solve")
    if all(side and side.kind == "number" and len(side.text) == 1 for side in step.sides):
        if len(step.sides) > 2 or {step.left.text, step.right.text} <= {"0", "1"}:
            weaker.append("it is so plainly false that it may be meant as an absurdity, or of labels")
    if _joins_two_relations(step):
        weaker.append("its sign may join two inequalities")
    if any(side.is_a("list", ",") and not syntax.subjects(side) for side in (step.left, step.right)):
        weaker.append("the sign may belong to only one item of the list")
    yield from (Reason(Code.WEAKER_CLAIM, words) for words in weaker)
    if "words inside" in modality and (relation != "=" or problem.is_closed):
        yield WORDS_INSIDE
    if "approximate" in modality and not (problem.is_closed or problem.reading.twins):
        yield TERMS_LEFT_OUT


def _joins_two_relations(step: Assertion) -> bool:
    """As the middle sign of `a ≤ c = b ≤ c` does."""
    before, after = step.signs[step.place - 1 : step.place], step.signs[step.place + 1 : step.place + 2]
    is_between = step.relation == "=" and before == after and bool(syntax.ORDERS.intersection(before))
    return is_between and step.sides[step.place + 2] == step.left


def _earlier_update(problem: Problem) -> Earlier | None:
    """A step that gave the same next member of a sequence, such as `p_{t+1,i}`."""
    left = problem.step.left
    is_next = syntax.is_name(left) and any(node.kind == "sum" for node in left.walk())
    stated = (fact.earlier for fact in problem.facts if fact.earlier and fact.earlier.step.left == left)
    return next(stated, None) if is_next and problem.step.relation == "=" else None


def _derives_a_law(problem: Problem) -> bool:
    """Whether it gives the law of a formula in variables whose own laws are stated."""
    is_derived = problem.relation == "sim" and not syntax.subjects(problem.step.left) and not problem.opaque
    return is_derived and problem.reading.left.op is ops.law and not any(free_in_sides(problem))


def has_no_letters(problem: Problem) -> bool:
    """But for those that it binds, as a limit does."""
    return problem.step.is_closed or (problem.is_closed and not problem.definitions)


def of_meaning(problem: Problem) -> Iterator[Reason]:
    """The step says something else than the term that was refuted."""
    step, relation = problem.step, problem.relation
    yield from of_wording(problem)
    if entry := redefined(problem):
        yield Reason(Code.UNREAD_HYPOTHESIS, "the meaning of its notation", entry)
    rules = [fact.entry for fact in problem.facts if fact.entry and fact.entry.source == RECURRENCE]
    if not (step.modality.concluded or step.place):  # it may be a new rule
        if len(rules) == 1 and recurrences.order(step.left, step.right):
            yield Reason(Code.DISTANT_DEFINITION, source=rules[0])
        elif update := _earlier_update(problem):
            yield Reason(Code.DISTANT_DEFINITION, source=update)
    for place, entry in enumerate(problem.entries if rules else ()):  # "if we start elsewhere"
        if entry.kind is Kind.RESTRICTION and not entry.letters and place not in step.distant:
            yield Reason(Code.UNREAD_HYPOTHESIS, quoted(entry), entry)
    if letter := syntax.raised_to_one(step.left, step.right):
        yield Reason(Code.UNKNOWN_NOTATION, f"the superscripts of {letter} are powers")
    if word := _spelt_word(problem):
        yield Reason(Code.UNKNOWN_NOTATION, f"“{word}” is a product of letters")
    for guess in problem.opaque:
        is_visible = (
            leaves_typos_visible(guess) if relation == "=" else is_of_a_function(guess) and not may_be_tight(problem)
        )
        if not is_visible or relation not in ("=", *syntax.ORDERS):
            yield Reason(Code.UNKNOWN_NOTATION, guess.words)
    if any(entry.words == "complex" and entry.letters & step.symbols & {"i", "j"} for entry in problem.entries):
        yield Reason(Code.UNKNOWN_NOTATION, "the imaginary unit is some real number")
    for question in misread(problem):
        yield Reason(Code.DEFAULT_IN_QUESTION, *question)
    if _may_be_a_countable_union(problem.claim):
        yield Reason(Code.UNKNOWN_NOTATION, "a union or an intersection without limits is finite")
    if problem.is_of_joint_laws:  # it has its own meanings for what the text may define
        yield from modelling.restrictions(problem)
        return
    for entry, body in problem.definitions:
        if any(key.endswith("_") for key in entry.keys) and _sums_within_a_member(entry, body, step):
            yield Reason(Code.UNKNOWN_NOTATION, "a sum without limits is as long for every member")
        if entry.trees and _is_another_thing(entry, body, problem):
            yield Reason(Code.DISTANT_DEFINITION, source=entry)


def _sums_within_a_member(definition: Entry, body: Term, step: Assertion) -> bool:
    """Whether a sum without limits varies with the index of the defined family, or the step has several members."""
    nodes = (node for side in (step.left, step.right) for node in side.walk() if node.kind == "sub")
    has_several = len({node for node in nodes if syntax.letter(node) in definition.letters}) > 1
    indices = syntax.symbols(definition.trees[0])
    sums = (part for part in body.walk() if any(getattr(end, "name", "") == UNWRITTEN_LENGTH for end in part.args))
    return any(has_several or variable.name in indices for total in sums for variable in total.variables)


def _may_be_a_countable_union(claim: Term) -> bool:
    """Whether one without limits has its index in a denominator, so that its sets tend to a limit."""
    binders = (part.args[0] for part in claim.walk() if part.op in (ops.exists, ops.forall))
    return any(
        part.op is ops.div and binder.var in part.args[1].variables
        for binder in binders
        if isinstance(binder, Lambda) and any(variable.name == UNWRITTEN_LENGTH for variable in binder.variables)
        for part in binder.walk()
    )


def may_be_tight(problem: Problem) -> bool:
    """Whether authors do reverse such a bound: at a best point, by a minimax theorem, or for disjoint events."""
    kinds = {part.op for part in problem.claim.walk()}
    left, right = free_in_sides(problem)
    is_at_a_point = not kinds.isdisjoint((ops.supremum, ops.infimum)) and left != right
    is_union = vocabulary.probability in kinds and not kinds.isdisjoint((ops.exists, ops.or_))
    return is_at_a_point or is_union or {ops.supremum, ops.infimum} <= kinds


def _spelt_word(problem: Problem) -> str:
    """Five small letters in a row, with a vowel and in no order, that the text has not all introduced."""
    known = {letter for entry in problem.entries for letter in entry.letters}
    for node in (node for side in (problem.step.left, problem.step.right) for node in side.walk()):
        cores = [factor.args[0] if factor.kind == "sub" else factor for factor in factors_of(node)]
        row = "".join(core.text if core.kind == "symbol" and len(core.text) == 1 else " " for core in cores)
        for word in re.findall("[a-z]{5,}", row):
            if {*word} & {*"aeiou"} and [*word] != sorted(word) and not {*word} <= known:
                return str(word)
    return ""


def leaves_typos_visible(guess: Guess) -> bool:
    """Whether the reading only forgets what something is, so that an identity stays one."""
    return is_of_a_function(guess) or guess.words.endswith(_FORGETFUL)


def _is_identity(problem: Problem) -> bool:
    same = problem.reading.left.eq(problem.reading.right)
    is_unrefuted = not search(same, tuple(problem.terms), QUICK).witness
    return is_unrefuted and prove(same, problem.terms, FUEL_WITHOUT_EVIDENCE) is not None


def _is_restated(problem: Problem) -> bool:
    """Whether `x = ... x ...` is a conclusion about a declared `x`, and so no update."""
    declared = [entry for entry in problem.entries if entry.is_range or entry.kind is Kind.SORT]
    return problem.step.modality.concluded and any(syntax.key(problem.step.left) in entry.keys for entry in declared)


def _is_another_thing(definition: Entry, body: Term, problem: Problem) -> bool:
    """Whether the step uses the defined letter for something that the definition does not give."""
    step, defined = problem.step, definition.trees[0]
    sides = (step.left, step.right)
    calls = [arguments for head, arguments in syntax.calls(*sides) if head == syntax.head(defined)]
    is_function = syntax.arguments(defined) is not None
    if is_function and definition.letters & {"p", "q"}:  # authors tell p(x) from p(z) by the argument alone
        if any(syntax.symbols(*arguments) - syntax.symbols(defined) for arguments in calls):
            return True
    is_unbounded = any(node.kind == "infinity" for side in sides for node in side.walk())
    if calls and is_unbounded and all(node.kind != "cases" for node in definition.trees[-1].walk()):
        if not _has_unit_mass(body, syntax.symbols(*syntax.arguments(defined) or ()), problem):
            return True  # a density is often given without its support
    if step.place and step.sides[0] == defined and definition.letters & syntax.symbols(step.right):
        return True  # it opens the chain and stands in it again
    averaged = syntax.symbols(*(side for side in sides if syntax.has_average(side)))
    return definition.is_value and bool(definition.letters & averaged) and not own_variables(problem, problem.claim)


def _has_unit_mass(body: Term, letters: frozenset[str], problem: Problem) -> bool:
    """Whether its integral over the whole line is 1, so that no support was left out."""
    points = [variable for variable in body.variables if variable.name in letters]
    if [point.type for point in points] != [REAL] or not isinstance(body.type, Number):
        return False
    function = Lambda(points[0], body)
    found = search(
        vocabulary.interval_integral(-ops.INFINITY, ops.INFINITY, function).eq(1), tuple(problem.terms), QUICK
    )
    return bool(found.tested) and not found.witness

"""Obstacles of ignorance: the step may tell of something that the reading knows nothing about."""

from collections.abc import Iterator
from itertools import permutations

from pbsym.check import modelling
from pbsym.check.codes import Code
from pbsym.check.new_facts import is_a_new_fact
from pbsym.check.obstacles.meaning import FOR_SOME_VALUES, WORDS_INSIDE, has_no_letters
from pbsym.check.premises import Reason
from pbsym.check.variables import (
    free_in_sides,
    names,
    one_sided,
    own_variables,
)
from pbsym.latex.read.elaborate.series import GOES_ON
from pbsym.prose import recurrences, syntax
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import EARLIER_STEP, Entry, Kind
from pbsym.terms import Num, Term, Var
from pbsym.terms.traversal import open_quantifiers


def of_ignorance(problem: Problem) -> Iterator[Reason]:
    """The step may tell of something that the reading knows nothing about."""
    step = problem.step
    yield from (Reason(Code.UNKNOWN_NOTATION, guess.words) for guess in problem.opaque if guess.words != GOES_ON)
    if "words inside" in step.modality:
        yield WORDS_INSIDE
    if not has_no_letters(problem):
        yield from (Reason(Code.WEAKER_CLAIM, words) for key, words in FOR_SOME_VALUES.items() if key in step.modality)
    if problem.is_of_joint_laws:
        yield from modelling.assumptions(problem)
        return
    yield from (Reason(Code.UNMET_HYPOTHESIS, source=rule) for rule in recurrences.not_unrolled(step))
    for entry in problem.unread:
        if entry.subjects and entry.relation in syntax.EQUALITIES and entry.letters & step.symbols:
            yield Reason(Code.UNREAD_HYPOTHESIS, "the definition", entry)
    sizes = [v for side, other in permutations(free_in_sides(problem)) for v in side - other if v.name.startswith("|")]
    sizes = [] if Num(0) in (problem.reading.left, problem.reading.right) else sizes  # no size gives a sum its sign
    if sizes := [size for size in sizes if problem.event is None or not _is_ranged_over(size, problem.event)]:
        yield Reason(Code.UNKNOWN_QUANTITY, names(sorted(sizes, key=str)))
    if is_a_new_fact(problem):
        yield Reason(Code.UNKNOWN_QUANTITY, names(one_sided(problem) or own_variables(problem, problem.claim)))
    for entry, _ in problem.definitions:
        if entry in step.context and step.context.index(entry) in step.distant:
            yield Reason(Code.DISTANT_DEFINITION, source=entry)
        elif _may_define_anew(problem, entry) or ("foreign" in step.modality and _may_be_a_case(entry)):
            yield Reason(Code.DISTANT_DEFINITION, source=entry)


def _may_be_a_case(definition: Entry) -> bool:
    """Whether no known word marks it as one, and it gives a small whole number, as "if $d = 0$" does."""
    is_small = definition.is_value and syntax.number(definition.trees[1]) in (0, 1, 2)
    return is_small and definition.force is Force.STATE


def _is_ranged_over(size: Var, event: Term) -> bool:
    """Whether the event is claimed for each member of a set of that size."""
    return any(size in guard.variables for guard in open_quantifiers(event)[1])


def _may_define_anew(problem: Problem, definition: Entry) -> bool:
    step = problem.step
    follows_names = all(side and syntax.is_name(side) for side in step.sides[: step.place])
    if (
        definition.trees[:1] != (step.left,)
        or (definition.origin is not None and definition.origin.kind is Kind.DEFINITION)  # an instance of a schema
        or step.relation != "="
        or not follows_names
        or recurs(problem, definition)
    ):
        return False
    is_data = definition.is_value and definition.trees[1].kind in ("group", "matrix")
    is_data = is_data or (definition.is_value and bool(step.place) and step.right.kind == "number")  # m = n = 2
    return is_data or (definition.is_value and definition.source == EARLIER_STEP) or not step.modality.concluded


def recurs(problem: Problem, definition: Entry) -> bool:
    """Whether the step gives a member of a defined family in terms of another."""
    step = problem.step
    is_member = definition.trees[:1] == (step.left,) and syntax.key(step.left).endswith("_")
    return is_member and syntax.letter(step.left) in syntax.symbols(step.right) - syntax.symbols(definition.trees[1])


def defines_anew(problem: Problem) -> Entry | None:
    """The definition that the step may be meant to replace."""
    return next((entry for entry, _ in problem.definitions if _may_define_anew(problem, entry)), None)

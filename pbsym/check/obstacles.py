"""Why a counterexample to a step as read may be none to the step as meant. Each obstacle leaves it `unchecked`.

An obstacle of meaning always stands. One of ignorance falls if a small edit makes the step an identity, since what is
not known of a symbol only narrows its values.
"""

import re
from collections.abc import Iterator
from itertools import combinations, permutations
from math import inf

from pbsym.check import modelling, rounding, usual_meanings
from pbsym.check.codes import Code
from pbsym.check.new_facts import is_a_new_fact
from pbsym.check.notation import redefined
from pbsym.check.premises import Reason, quoted
from pbsym.check.proving import FUEL_WITHOUT_EVIDENCE
from pbsym.check.quickcheck import QUICK, search
from pbsym.check.variables import (
    data_of_updates,
    free_in_sides,
    is_function,
    names,
    one_sided,
    own_variables,
    typical,
    undeclared,
)
from pbsym.claims import prove
from pbsym.latex.read import CHANCE, OUTCOME, Guess
from pbsym.latex.read.elaborate.series import GOES_ON
from pbsym.latex.read.tree import factors_of
from pbsym.prose import recurrences, syntax
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.facts import is_of_a_function
from pbsym.prose.elaborate.problem import UNWRITTEN_LENGTH, Problem
from pbsym.prose.entries import APPEALED_TO, EARLIER_STEP, LOCAL, OTHER_ARITHMETIC, RECURRENCE, SAYING, Entry, Kind
from pbsym.prose.goals import Assertion
from pbsym.terms import INT, NAT, REAL, Lambda, MatrixType, MeasureType, Num, Number, Space, Term, Var, ops, vocabulary
from pbsym.terms.traversal import open_quantifiers

_FORGETFUL = ("an unknown quantity", "some finite set", "its absolute value", "no size or determinant", GOES_ON)
_WEAKER = {
    "reductio": "it is part of a proof by contradiction",
    "criterion": "it is the condition for something that is said in words",
    "alternative": "it is one of several cases",
    "unread remark": "the remark beside it was not understood",
    "other arithmetic": "the text may use other units or another arithmetic",
}
_WORDS_INSIDE = Reason(Code.WEAKER_CLAIM, "the words inside the formula were not understood")
TERMS_LEFT_OUT = Reason(Code.WEAKER_CLAIM, "it may hold only up to terms that the text leaves out")
_FOR_SOME_VALUES = {
    "existential": "it is claimed only for some values",
    "asymptotic": "it is claimed only for large or small values",
    "equation to solve": "it may be an equation to solve",
}


def of_wording(problem: Problem) -> Iterator[Reason]:
    """The text claims less than the relation as it stands."""
    step, modality, relation = problem.step, problem.step.modality, problem.relation
    weaker = [words for qualifier, words in _WEAKER.items() if qualifier in modality]
    if "hedge" in modality and not step.place:
        weaker.append("the words around it hedge it")
    if any(entry.words == OTHER_ARITHMETIC for entry in problem.entries):
        weaker.append(_WEAKER["other arithmetic"])
    if relation == "approx" and not (problem.is_closed and rounding.has_precision(problem)):
        weaker.append("an approximation that does not say how close it is")
    if relation != "=" and not _has_no_letters(problem):
        weaker += [
            words
            for qualifier, words in _FOR_SOME_VALUES.items()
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
    if relation == "=" and syntax.is_name(step.left) and step.left in step.right.walk() and not _is_restated(problem):
        weaker.append("it may be an update, or an equation to solve")
    if all(side and side.kind == "number" and len(side.text) == 1 for side in step.sides):
        if len(step.sides) > 2 or {step.left.text, step.right.text} <= {"0", "1"}:
            weaker.append("it is so plainly false that it may be meant as an absurdity, or of labels")
    if any(side.is_a("list", ",") and not syntax.subjects(side) for side in (step.left, step.right)):
        weaker.append("the sign may belong to only one item of the list")
    yield from (Reason(Code.WEAKER_CLAIM, words) for words in weaker)
    if "words inside" in modality and (relation != "=" or problem.is_closed):
        yield _WORDS_INSIDE
    if "approximate" in modality and not (problem.is_closed or problem.reading.twins):
        yield TERMS_LEFT_OUT


def _derives_a_law(problem: Problem) -> bool:
    """Whether it gives the law of a formula in variables whose own laws are stated."""
    is_derived = problem.relation == "sim" and not syntax.subjects(problem.step.left) and not problem.opaque
    return is_derived and problem.reading.left.op is ops.law and not any(free_in_sides(problem))


def _has_no_letters(problem: Problem) -> bool:
    """But for those that it binds, as a limit does."""
    return problem.step.is_closed or (problem.is_closed and not problem.definitions)


def of_meaning(problem: Problem) -> Iterator[Reason]:
    """The step says something else than the term that was refuted."""
    step, relation = problem.step, problem.relation
    yield from of_wording(problem)
    if entry := redefined(problem):
        yield Reason(Code.UNREAD_HYPOTHESIS, "the meaning of its notation", entry)
    rules = [fact.entry for fact in problem.facts if fact.entry and fact.entry.source == RECURRENCE]
    if len(rules) == 1 and recurrences.order(step.left, step.right) and not (step.modality.concluded or step.place):
        yield Reason(Code.DISTANT_DEFINITION, source=rules[0])  # it may be a new rule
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
    for question in usual_meanings.misread(problem):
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


def of_ignorance(problem: Problem) -> Iterator[Reason]:
    """The step may tell of something that the reading knows nothing about."""
    step = problem.step
    yield from (Reason(Code.UNKNOWN_NOTATION, guess.words) for guess in problem.opaque if guess.words != GOES_ON)
    if "words inside" in step.modality:
        yield _WORDS_INSIDE
    if not _has_no_letters(problem):
        yield from (Reason(Code.WEAKER_CLAIM, words) for key, words in _FOR_SOME_VALUES.items() if key in step.modality)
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
        elif _may_define_anew(problem, entry):
            yield Reason(Code.DISTANT_DEFINITION, source=entry)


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
        or _recurs(problem, definition)
    ):
        return False
    is_data = definition.is_value and definition.trees[1].kind in ("group", "matrix")
    is_data = is_data or (definition.is_value and bool(step.place) and step.right.kind == "number")  # m = n = 2
    return is_data or (definition.is_value and definition.source == EARLIER_STEP) or not step.modality.concluded


def _recurs(problem: Problem, definition: Entry) -> bool:
    """Whether the step gives a member of a defined family in terms of another."""
    step = problem.step
    is_member = definition.trees[:1] == (step.left,) and syntax.key(step.left).endswith("_")
    return is_member and syntax.letter(step.left) in syntax.symbols(step.right) - syntax.symbols(definition.trees[1])


def defines_anew(problem: Problem) -> Entry | None:
    """The definition that the step may be meant to replace."""
    return next((entry for entry, _ in problem.definitions if _may_define_anew(problem, entry)), None)


def of_context(problem: Problem) -> Iterator[Reason]:
    """The counterexample may break a hypothesis that was not read.

    An equation with the same few symbols on both sides reads as an identity. A hypothesis that mends one is among
    the conditions that `excuses` tries, unless it says what kind of matrix, function or random variable is meant.
    """
    step = problem.step
    yield from (Reason(Code.UNKNOWN_NOTATION, guess.words) for guess in problem.opaque if guess.words == GOES_ON)
    if step.is_closed or problem.is_of_joint_laws:
        return
    for entry, _ in problem.definitions:
        if _recurs(problem, entry) and not step.modality.concluded:
            yield Reason(Code.DISTANT_DEFINITION, source=entry)
    letters = step.symbols.union(*(entry.symbols for entry, _ in problem.definitions))
    variables = own_variables(problem, problem.claim)
    near = [
        entry for place, entry in enumerate(problem.entries) if place not in step.remote and _is_about(entry, problem)
    ]
    for entry in problem.unread:
        if entry.source == APPEALED_TO or (entry in near and (entry.letters or not problem.is_closed)):
            yield Reason(Code.UNREAD_HYPOTHESIS, "the condition", entry)
    if problem.is_closed:
        return
    if data := data_of_updates(problem):  # labels are signs, gradients are clipped: they are seldom free
        yield Reason(Code.UNKNOWN_QUANTITY, names(data))
    for fact in problem.unmet:  # moments mend an identity in more ways than the excuses try
        if fact.entry in near and CHANCE in fact.term.variables and {*fact.term.variables} & {*variables}:
            yield Reason(Code.UNMET_HYPOTHESIS, source=fact.entry)
    if twins := [one for one, other in combinations(variables, 2) if one.name == other.name]:
        yield Reason(Code.UNKNOWN_NOTATION, f"{names(twins)} is unrelated to the one with an index or an argument")
    for fact in problem.facts:
        if fact.entry and (unknown := [v for v in fact.term.variables if _is_unknown_function(v, problem)]):
            yield Reason(Code.UNREAD_HYPOTHESIS, f"the condition on {names(unknown)}", fact.entry)
    if "beside" in step.modality or "unit" in step.modality:
        yield Reason(Code.UNSTATED_GROUNDS, "what stands beside it may be a condition or a unit")
    left, right = (set(own_variables(problem, side)) for side in (problem.reading.left, problem.reading.right))
    is_identity = problem.relation == "=" and ((left == right and len(left) > 1) or not any(free_in_sides(problem)))
    has_the_same = all(variable.type in (NAT, INT) for variable in left ^ right)  # but for indices and lengths
    is_identity = is_identity or (problem.relation == "=" and has_the_same and _differentiates(problem))
    is_identity = is_identity or (problem.relation == "=" and recurrences.is_determined(step))
    may_be_matrices = (v for v in variables if v.name.isupper() and _is_numbers(v) and not problem.says_of(v, *SAYING))
    is_identity = is_identity and not any(problem.says_of(variable, Kind.LABEL) for variable in may_be_matrices)
    if "foreign" in step.modality and not (is_identity and all(isinstance(v.type, Number) for v in variables)):
        yield Reason(Code.UNSTATED_GROUNDS, "the words around it are not in English")
    for entry in near:  # "the middle of the $x_i$" may define a symbol by the others
        if entry.subjects and _summarises_a_family(entry, letters) and _may_restrict(entry, problem, letters, []):
            yield Reason(Code.UNREAD_HYPOTHESIS, quoted(entry), entry)
    is_pointwise = CHANCE not in problem.claim.variables  # then a random variable is one more number
    if is_identity and all(
        _is_numbers(v) or (is_pointwise and isinstance(typical(v)[1].type, Number)) for v in variables
    ):
        return
    alone = one_sided(problem)
    for entry in near:
        if _may_restrict(entry, problem, letters, alone):
            yield Reason(Code.UNREAD_HYPOTHESIS, quoted(entry), entry)
    if not is_identity:
        yield from of_grounds(problem)
    alone = [v for v in alone if problem.event is None and v.type is not NAT and not _is_measure(v)]
    unsure = [v for v in variables if (v in alone or is_function(v)) and not _is_fresh(problem, v)]
    unknown = [v for v in variables if v in unsure or (v in undeclared(problem) and not _is_measure(v))]
    if step.place and (bounded := [v for v in variables if _is_bounded_function(v, problem)]):
        unknown = [v for v in unknown if v not in bounded and not _is_only_an_argument(v, problem.claim)]
    if problem.relation == "=" and step.place and (first := step.sides[0]) and syntax.is_definable(first):
        parameters = syntax.symbols(*syntax.arguments(first) or ())  # the chain computes a function for all of them
        unknown = [v for v in unknown if v.name not in parameters or v in unsure]
    is_plain = problem.relation == "=" and not alone and (step.modality.concluded or len(step.sides) > 2)
    if unknown and not (
        is_plain and (all(map(_is_numbers, unknown)) or all(map(_is_a_vector, unknown)) and not unknown[1:])
    ):
        yield Reason(Code.UNKNOWN_QUANTITY, names(unknown))


def of_grounds(problem: Problem) -> Iterator[Reason]:
    """The step may rest on something outside its context."""
    remote = [problem.entries[place] for place in problem.step.remote]
    for fact in (fact for fact in problem.unmet if fact.entry not in remote):
        yield Reason(Code.UNMET_HYPOTHESIS, source=fact.entry or fact.earlier)
    if "appeal" in problem.step.modality:
        yield Reason(Code.UNSTATED_GROUNDS, "it appeals to something else")
    if "embedded" in problem.step.modality:
        yield Reason(Code.UNSTATED_GROUNDS, "the words that govern it were not understood")


def _differentiates(problem: Problem) -> bool:
    """Whether it gives the derivative of a formula, where nothing says that an equation is being solved."""
    return problem.reading.left.op is ops.derivative and bool(problem.reading.right.variables)


def _is_about(entry: Entry, problem: Problem) -> bool:
    """Whether it speaks of a symbol of the step, or of one tied to them. Words about `X_i` are not about `X`."""
    step = problem.step
    reached = {variable.name for term in (problem.claim, *problem.terms) for variable in term.variables}
    if not entry.subjects:
        letters = step.symbols.union(*(definition.symbols for definition, _ in problem.definitions))
        return not entry.letters or bool(entry.letters & (letters | reached))
    variables = {variable for term in (problem.claim, *problem.terms) for variable in term.variables}
    keys = {v.name + ("_" if any(point is not OUTCOME for point in typical(v)[0]) else "") for v in variables}
    keys |= {key for other in problem.entries if other.words == "mass function" for key in other.keys & reached}
    return bool(entry.keys & keys.union(*(definition.keys for definition, _ in problem.definitions)))


def _summarises_a_family(entry: Entry, letters: frozenset[str]) -> bool:
    """Whether its words describe one symbol by the members of another of these letters."""
    members = (node for tree in entry.trees for node in tree.walk() if node.kind == "sub")
    is_one = not any(key.endswith("_") for key in entry.keys)
    return is_one and any(syntax.letter(member) in letters - entry.letters for member in members)


def _may_restrict(entry: Entry, problem: Problem, letters: frozenset[str], alone: list[Var]) -> bool:
    """Whether words may restrict a symbol. They add nothing to a definition or a law, nor a remark to "for all"."""
    fixed = {
        key
        for other in problem.entries
        if other.kind is Kind.DEFINITION or other.relation == "sim"
        for key in other.keys
    }
    if entry.kind is Kind.PROPERTY:
        return entry.words in LOCAL and bool(entry.trees and entry.letters & letters)
    if entry.is_a_waiver or entry.kind not in (Kind.LABEL, Kind.RESTRICTION) or (entry.keys and entry.keys <= fixed):
        return False
    general = {key for other in problem.entries if other.force is Force.FOR_ALL for key in other.keys}
    if entry.keys and entry.keys <= general and entry.force in (Force.STATE, Force.WHERE, Force.CONCLUDE):
        return False
    if entry.kind is Kind.RESTRICTION and not entry.letters and entry.force is Force.STATE:  # it supposes nothing
        return problem.entries.index(entry) not in problem.step.distant
    if entry.kind is Kind.RESTRICTION:
        return not entry.letters or bool(entry.letters & letters)
    variables = [v for v in own_variables(problem, problem.claim) if not isinstance(v.type, Space)]
    if not entry.subjects:  # a title
        return not all(map(_is_numbers, variables))
    named = [v for v in variables if entry in problem.says_of(v, Kind.LABEL)]
    is_tie = bool(syntax.symbols(*entry.trees) & letters)
    is_alone = len(own_variables(problem, problem.claim)) > 1 and any(variable in alone for variable in named)
    return not all(map(_is_numbers, named)) or (bool(named) and (is_tie or is_alone))


def _is_bounded_function(variable: Var, problem: Problem) -> bool:
    """Whether its range is all that the text says of it, as of a loss. Then a bound must follow from that."""
    low, high = syntax.overlap(entry.interval for entry in problem.says_of(variable, Kind.CONDITION) if entry.interval)
    is_understood = not problem.says_of(variable, Kind.RESTRICTION, Kind.UNREAD)
    return is_function(variable) and is_understood and -inf < low and high < inf


def _is_only_an_argument(variable: Var, term: Term) -> bool:
    parents = (part for part in term.walk() if variable in part.args)
    return all(part.op is ops.call and part.args[0] is not variable for part in parents)


def _is_measure(variable: Var) -> bool:
    return isinstance(variable.type, MeasureType)


def _is_numbers(variable: Var) -> bool:
    """Whether it is a number or a family of numbers, and not random."""
    points, value = typical(variable)
    return isinstance(value.type, Number) and OUTCOME not in points


def _is_a_vector(variable: Var) -> bool:
    return isinstance(variable.type, MatrixType) and variable.type.columns.value == 1


def _is_unknown_function(variable: Var, problem: Problem) -> bool:
    """A condition on it may mean much to the reader, and binds nothing as read."""
    is_hidden = variable in own_variables(problem, variable) and variable not in problem.claim.variables
    return is_function(variable) and is_hidden and not problem.says_of(variable, Kind.SORT, Kind.PROPERTY)


def _is_fresh(problem: Problem, variable: Var) -> bool:
    """Whether it was introduced just now, with no room for anything else to be said of it."""
    is_introduced = any(entry.force is Force.LET for entry in problem.says_of(variable, Kind.CONDITION))
    if is_function(variable) and not (is_introduced or problem.says_of(variable, Kind.SORT, Kind.PROPERTY)):
        return False  # a range alone does not say which function it is
    ties = (fact.entry for fact in problem.facts if fact.entry and variable in fact.term.variables)
    said = [entry for entry in (*problem.says_of(variable, *SAYING), *ties) if entry in problem.entries]
    return bool(said) and problem.entries.index(said[0]) not in problem.step.distant

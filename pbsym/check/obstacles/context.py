"""Obstacles of context: the counterexample may break a hypothesis that was not read."""

from collections.abc import Iterator
from itertools import combinations
from math import inf

from pbsym.check.codes import Code
from pbsym.check.habits import habits
from pbsym.check.obstacles.ignorance import recurs
from pbsym.check.premises import Reason, quoted
from pbsym.check.quickcheck import QUICK, find_counterexample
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
from pbsym.latex.read import CHANCE, OUTCOME
from pbsym.latex.read.elaborate.series import GOES_ON
from pbsym.prose import recurrences, syntax
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import APPEALED_TO, LOCAL, SAYING, Entry, Kind
from pbsym.terms import INT, NAT, MatrixType, MeasureType, Number, Space, Term, Var, ops

_LARGE = 10_000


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
        if recurs(problem, entry) and not step.modality.concluded:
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
    for fact in problem.on_events if CHANCE in problem.claim.variables and not step.modality.chance else ():
        yield Reason(Code.UNREAD_HYPOTHESIS, "the condition", fact.entry)  # it may hold at every level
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
    is_identity = is_identity or (problem.relation == "=" and bool(right) and right <= left and _evaluates(problem))
    is_identity = is_identity or (problem.relation == "=" and recurrences.is_determined(step))
    may_be_matrices = (v for v in variables if v.name.isupper() and _is_numbers(v) and not problem.says_of(v, *SAYING))
    is_identity = is_identity and not any(problem.says_of(variable, Kind.LABEL) for variable in may_be_matrices)
    if "foreign" in step.modality and not (is_identity and all(isinstance(v.type, Number) for v in variables)):
        yield Reason(Code.UNSTATED_GROUNDS, "the words around it are not in English")
    for variable in _rounded(problem):  # "even" and "a power of two" are no sorts
        yield from (Reason(Code.UNREAD_HYPOTHESIS, quoted(e), e) for e in problem.says_of(variable, Kind.LABEL))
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
    if step.place and step.relation in syntax.ORDERS:
        unknown = [v for v in unknown if v in unsure or not _fails_in_large_samples(v, problem)]
    if problem.relation == "=" and step.place and (first := step.sides[0]) and syntax.is_definable(first):
        parameters = syntax.symbols(*syntax.arguments(first) or ())  # the chain computes a function for all of them
        unknown = [v for v in unknown if v.name not in parameters or v in unsure]
    is_plain = problem.relation == "=" and not alone and (step.modality.concluded or len(step.sides) > 2)
    are_data = all(map(_is_numbers, unknown)) or all(map(_is_a_vector, unknown)) and not unknown[1:]
    are_data = are_data or syntax.has_optimum(step.left) and not any(map(is_function, unknown))
    if unknown and not (is_plain and are_data):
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


def _fails_in_large_samples(variable: Var, problem: Problem) -> bool:
    """Whether it is a count by habit, and no lower bound on it that the text may have would mend the step."""
    is_a_count = isinstance(variable.type, Number) and any(fact.term is (variable >= 1) for fact in habits(problem))
    return is_a_count and bool(find_counterexample(problem.given(Fact(variable >= _LARGE)), QUICK).witness)


def _rounded(problem: Problem) -> list[Var]:
    """The variables under a floor or a ceiling."""
    parts = (part for part in problem.claim.walk() if part.op in (ops.floor, ops.ceiling))
    return [*dict.fromkeys(variable for part in parts for variable in part.variables)]


def _differentiates(problem: Problem) -> bool:
    """Whether it gives the derivative of a formula, where nothing says that an equation is being solved."""
    return problem.reading.left.op is ops.derivative and bool(problem.reading.right.variables)


def _evaluates(problem: Problem) -> bool:
    """Whether it works out a function that the text has defined, or its derivative, as more than one term."""
    step, left = problem.step, problem.reading.left
    called = {syntax.letter(head) for head, _ in syntax.calls(step.left)}
    functions = (entry for entry, _ in problem.definitions if entry.trees and syntax.arguments(entry.trees[0]))
    is_worked_out = any(left.op is ops.derivative or entry.letters & called for entry in functions)
    return is_worked_out and step.right.height > 1 and not syntax.symbols(step.right) & called


def _is_about(entry: Entry, problem: Problem) -> bool:
    """Whether it speaks of a symbol of the step, or of one tied to them. Words about `X_i` are not about `X`."""
    step = problem.step
    reached = {variable.name for term in (problem.claim, *problem.terms) for variable in term.variables}
    if len(entry.trees) == 2 and syntax.has_average(entry.trees[0]) and not syntax.is_name(entry.trees[1]):
        if CHANCE not in problem.claim.variables and not syntax.has_average(step.left, step.right):
            return any(letter.isupper() for letter in step.symbols & syntax.symbols(entry.trees[0]))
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

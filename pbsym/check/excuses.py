"""Excuses for a counterexample: a condition or a reading that mends the step, is not degenerate, and has a source.

The conditions come from the sorts of the step's variables. A source is a formula elsewhere in the document, a habit of
the field for a symbol with no range, or words not understood about those symbols.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import combinations, islice, permutations
from math import inf

from pbsym.check import rounding
from pbsym.check.codes import Code
from pbsym.check.obstacles import of_grounds
from pbsym.check.premises import Reason, quoted
from pbsym.check.proving import FUEL_WITHOUT_EVIDENCE
from pbsym.check.quickcheck import find_counterexample, search
from pbsym.check.side_conditions import definedness
from pbsym.check.variables import has_cases, is_square, names, of_stated_laws, own_variables, typical, undeclared
from pbsym.claims import prove
from pbsym.errors import TermError
from pbsym.latex.read import CHANCE, OUTCOME, ReadError, spell
from pbsym.latex.read.elaborate.histories import UNKNOWN_LAW
from pbsym.latex.read.elaborate.naming_conventions import letter
from pbsym.latex.write import text
from pbsym.numerics import Witness
from pbsym.prose import syntax
from pbsym.prose.clauses import QUANTIFYING, Force
from pbsym.prose.elaborate.builder import problems
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.elaborate.regions import EVERYWHERE
from pbsym.prose.entries import SAYING, WORDS, Entry, Kind
from pbsym.prose.goals import Assertion, Goal
from pbsym.terms import (
    INT,
    NAT,
    PROP,
    REAL,
    Fn,
    Lambda,
    MatrixType,
    Num,
    Number,
    Term,
    Var,
    all_of,
    for_all,
    ops,
    vocabulary,
)

MOST_CONDITIONS, FEW_CONDITIONS = 30, 6
_EFFORTS = (0.1, 0.6)
_EFFORT_ON_EVENTS = 3.0  # two probabilities are equal at most points, where both are 0 or 1
_COUNTS, _SMALL = frozenset("nmNMT"), frozenset({r"\epsilon", r"\varepsilon", r"\delta"})
_MASSES = frozenset({"p", "q", r"\pi"})  # such weights sum to 1
_LINEAR_MAPS = frozenset("ABUX")
_FRACTIONS = _SMALL | {"p", "q"}
_RANDOM, _EVENT, _FAMILY = Fn(OUTCOME.type, REAL), Fn(OUTCOME.type, PROP), Fn(INT, OUTCOME.type, REAL)
_EVENTS = Fn(INT, _EVENT)
Range = Callable[[Term], Term]
_USUAL: tuple[Range, ...] = (lambda x: x > 0, lambda x: (x > 0) & (x < 1), lambda x: x > 1)
_UNUSUAL: tuple[Range, ...] = (
    lambda x: x < 0,
    lambda x: (x > 0) & (x * 2 < 1),
    lambda x: x * 2 > 1,
    lambda x: ops.is_integer(x) & (x >= 0),
    lambda x: x.eq(0) | x.eq(1),
    lambda x: x.eq(-1) | x.eq(1),
)


def excuse(
    goal: Goal,
    problem: Problem,
    elsewhere: Sequence[Fact],
    witness: Witness,
    is_near_miss: bool = False,
    most: int = MOST_CONDITIONS,
) -> Reason | None:
    """`elsewhere` are earlier steps that no proof may use. For a near miss, a range must be usual for its letter.

    It tries the `most` likely conditions, and twice as many if the step has only numbers.
    """
    found = (
        _other_base(problem),
        _ended_assumptions(goal, problem),
        _other_steps(problem, elsewhere),
        _conditions(problem, witness, is_near_miss, most),
    )
    return next((reason for reasons in found for reason in reasons), None)


def _reread(step: Assertion, known: Problem) -> Problem | None:
    with suppress(ReadError, TermError):
        problem = next(problems(step))
        return problem if problem.term is not known.term or problem.terms != known.terms else None
    return None


def _mends(problem: Problem, before: Problem | None = None) -> bool:
    """Whether a fresh search tests the step and finds nothing, and what it assumes since `before` is not degenerate."""
    is_of_events = problem.claim.op is ops.eq and all(side.op is vocabulary.probability for side in problem.claim.args)
    for effort in (*_EFFORTS, _EFFORT_ON_EVENTS) if is_of_events else _EFFORTS:
        found = find_counterexample(problem, effort, widens=False)
        if found.witness:
            return problem.is_closed and rounding.rounded(problem) is not None
        if found.unmet and not search(ops.TRUE, tuple(problem.terms), _EFFORTS[1]).tested:
            return False
        if before and effort == _EFFORTS[0] and is_degenerate(before, problem):  # it costs less than the next search
            return False
    return found.tested >= (1 if problem.is_closed else 2) or _is_proved(problem)


def _is_proved(problem: Problem) -> bool:
    """For a step that a search can refute but not test, as one that holds almost surely under a density."""
    is_met = bool(search(ops.TRUE, tuple(problem.terms), _EFFORTS[0]).tested)
    assumed = [*problem.terms, *definedness(problem).granted]
    return is_met and prove(problem.term, assumed, FUEL_WITHOUT_EVIDENCE) is not None


def is_degenerate(before: Problem, after: Problem) -> bool:
    """Whether the new assumptions make a symbol constant, equal to another or one-dimensional, or both sides zero."""
    assumed, known = tuple(after.terms), tuple(before.terms)
    variables = [v for v in own_variables(before, before.claim) if v in after.claim.variables][:5]
    numbers = [variable for variable in variables if isinstance(variable.type, Number)]
    values = [typical(variable) for variable in variables]
    trivial = [number.eq(1) for number in numbers]
    trivial += [for_all(*points, value.eq(0)) for points, value in values if isinstance(value.type, Number)]
    random = ((points, value) for points, value in values if OUTCOME in points and value.type is REAL)
    trivial += [for_all(*points, value.eq(ops.integral(CHANCE, Lambda(OUTCOME, value)))) for points, value in random]
    trivial += [one.eq(other) for one, other in combinations(numbers[:4], 2)]
    trivial += [(one * other).eq(0) for one, other in combinations(numbers[:3], 2) if numbers == variables]
    trivial += [ops.rows(variable).eq(1) for variable in variables[:3] if isinstance(variable.type, MatrixType)]
    points = list[Witness]()
    for claim in trivial:
        if any(point.refutes(claim) for point in points):
            continue
        if witness := search(claim, assumed, 0.1).witness:
            points.append(witness)
        elif (earlier := search(claim, known, 0.1)).unmet:  # nor would they be for the next
            break
        elif earlier.witness and not search(claim, assumed, _EFFORTS[1]).witness:
            return True
    return _both_products_vanish(after)


def _both_products_vanish(problem: Problem) -> bool:
    """Whether it equates two products, and its assumptions are met only where one factor or another is zero.

    Unlike the other trivial cases, that counts even if it was so before the new assumptions.
    """
    left, right = problem.reading.left, problem.reading.right
    if problem.relation != "=" or not (left.op is right.op is ops.mul and isinstance(left.type, Number)):
        return False
    found = search(left.eq(0), tuple(problem.terms), _EFFORTS[1])
    return bool(found.tested) and not found.witness


def _other_base(problem: Problem) -> Iterator[Reason]:
    """A larger base makes many a false inequality true, so there the text must speak of information."""
    step = problem.step
    bodies = (entry.trees[1] for entry, _ in problem.definitions if entry.kind is Kind.DEFINITION)
    if step.log_base or not any(
        n.is_a("operator", "log") for tree in (step.left, step.right, *bodies) for n in tree.walk()
    ):
        return
    for base in ("2", "10") if step.relation in ("=", "approx") else ("2",) if "information" in step.modality else ():
        if (changed := _reread(replace(step, log_base=base), problem)) and _mends(changed):
            yield Reason(Code.OTHER_READING, f"logarithms are to base {base}")


def _ended_assumptions(goal: Goal, problem: Problem) -> Iterator[Reason]:
    """A number for a symbol is degenerate, unless the chain computes a number."""
    computes = any(map(syntax.is_closed, problem.step.sides))
    for step in goal.ended:
        kept = tuple(e for e in step.context if computes or not e.is_value or e in problem.entries)
        changed = _reread(replace(step, context=kept), problem)
        if changed is None or any(one.words == UNKNOWN_LAW for one in changed.opaque) or not _mends(changed, problem):
            continue
        new = [(fact.entry, text(fact.term)) for fact in changed.facts if fact.entry]
        new += [(e, f"{min(e.letters).lstrip(chr(92))} = {text(body)}") for e, body in changed.definitions]
        if new := [(entry, words) for entry, words in new if entry not in problem.entries]:
            assumed = [fact.term for fact in changed.facts if fact.entry and fact.entry not in problem.entries]
            yield Reason(Code.CONDITION_ELSEWHERE, " and ".join(words for _, words in new[-3:]), new[-1][0], assumed)


def _other_steps(problem: Problem, elsewhere: Sequence[Fact]) -> Iterator[Reason]:
    for fact in elsewhere[:3]:
        changed = problem.given(fact)
        if fact.term.key != problem.term.key and _mends(changed, problem):
            yield Reason(Code.CONDITION_ELSEWHERE, text(fact.term), fact.earlier)


def _conditions(problem: Problem, witness: Witness, is_near_miss: bool, most: int) -> Iterator[Reason]:
    tried = set[int]()
    is_open = any(of_grounds(problem))
    is_cheap = all(isinstance(variable.type, Number) for variable in problem.claim.variables)
    candidates = _candidates(problem, is_open, is_near_miss)
    for assumed, words, has_source in islice(candidates, most * (1 + is_cheap)):
        condition = all_of(*assumed)
        if condition.key in tried:
            continue
        tried.add(condition.key)
        changed = problem.given(*map(Fact, assumed))
        is_costly = assumed[0].op in (
            ops.independent,
            ops.independent_family,
        )  # joint integrals may be beyond the search
        if not is_costly and witness.refutes(~condition):  # the counterexample meets it
            continue
        if is_costly and not (found := find_counterexample(changed, _EFFORTS[1])).witness and found.tested < 2:
            yield Reason(Code.UNSTATED_GROUNDS, f"it may hold if {text(condition)}")
        elif _is_proved_for_matrices(changed, assumed) or (_mends(changed, problem) and _is_defined(changed)):
            if not has_source:
                yield Reason(Code.UNSTATED_GROUNDS, f"it holds if {_in_words(assumed)}", None, assumed)
            elif words is None:
                yield Reason(Code.MISSING_CONDITION, text(condition), None, assumed)
            else:
                yield Reason(Code.UNPARSED_CONDITION, f"{_in_words(assumed)}, as {quoted(words)}", words, assumed)


def _is_proved_for_matrices(problem: Problem, assumed: Sequence[Term]) -> bool:
    """A search meets an equation between matrices only in trivial ways."""
    is_equation = assumed[0].op is ops.eq and isinstance(assumed[0].args[0].type, MatrixType)
    return is_equation and prove(problem.term, problem.terms, FUEL_WITHOUT_EVIDENCE) is not None


def _in_words(assumed: Sequence[Term]) -> str:
    events = list(dict.fromkeys(v for term in assumed for v in term.variables if v.type in (_EVENT, _EVENTS)))
    if events and all(any(part.op is ops.not_ for part in term.walk()) for term in assumed):
        return f"{names(events)} are disjoint"
    return text(all_of(*assumed))


def _is_defined(problem: Problem) -> bool:
    return definedness(problem).is_exposed or not find_counterexample(problem, _EFFORTS[0]).undefined


def _words_about(problem: Problem, *variables: Var) -> Entry | None:
    """The latest words not understood that speak of one of these. Words that name nothing speak of what came before."""
    for place, entry in reversed([*enumerate(problem.entries)]):
        if entry.is_a_waiver or (entry.kind not in (*WORDS, Kind.UNREAD) and entry not in problem.unread):
            continue
        if any(
            entry in problem.says_of(v, *Kind) or (not entry.subjects and v.name in entry.letters) for v in variables
        ):
            return entry
        later = [e for v in variables for e in problem.says_of(v, *Kind) if problem.entries.index(e) > place]
        is_general = any(
            e.force in QUANTIFYING for v in variables for e in problem.says_of(v, Kind.CONDITION, Kind.SORT)
        )
        if not entry.letters and (entry.kind is not Kind.REMARK or not (later or is_general)):
            return entry
    return None


def _candidates(problem: Problem, is_open: bool, is_near_miss: bool) -> Iterator[tuple[list[Term], Entry | None, bool]]:
    """Each condition, the words that are its source, and whether it has one. A step that `is_open` needs none."""
    variables, unknown = own_variables(problem, problem.claim), undeclared(problem)
    for assumed in _structural(problem, variables):
        about = [variable for variable in variables if any(variable in term.variables for term in assumed)]
        is_independence = assumed[0].op in (ops.independent, ops.independent_family)
        is_habit = is_independence and ("independence elsewhere" in problem.step.modality or set(about) <= set(unknown))
        is_habit = is_habit or assumed[0].op is ops.independent_family  # a sample is independent
        if assumed[0].op is vocabulary.positive_definite and set(about) <= set(unknown):
            is_habit = any(_looks_symmetric(matrix, problem.step) for matrix in about)
        is_habit = is_habit or (
            assumed[0].op in (vocabulary.convex, vocabulary.concave) and "jensen" in problem.step.modality
        )
        sums_to_one = len(assumed) == 2 and assumed[1].args[-1] is Num(1)
        is_habit = is_habit or (sums_to_one and any(variable.name in _MASSES for variable in about))
        if (words := _words_about(problem, *about)) or is_habit or is_open:
            yield assumed, words, bool(words or is_habit)
    yield from ((assumed, words, True) for assumed, words in _of_numbers(problem, is_near_miss))


def _looks_symmetric(matrix: Var, step: Assertion) -> bool:
    """Whether its letter suggests that, words speak of it, or the chain inverts it or has a quadratic form in it."""
    nodes = [node for side in step.sides if side for node in side.walk()]
    runs = [syntax.factors(node) for node in nodes if node.kind == "run"]
    triples = (triple for run in runs for triple in zip(run, run[1:], run[2:], strict=False))
    middles = [middle for first, middle, last in triples if first.args[:1] == (last,)]
    inverted = [node for node in nodes if node.kind == "sup" and spell(node.args[1]) == "-1"]
    is_spoken_of = any(
        matrix.name in entry.symbols and not entry.is_a_waiver for entry in step.context if not entry.relation
    )
    return letter(matrix.name) not in _LINEAR_MAPS or is_spoken_of or matrix.name in syntax.keys_in(*middles, *inverted)


def _of_numbers(problem: Problem, is_near_miss: bool) -> Iterator[tuple[list[Term], Entry | None]]:
    """Signs, ranges and ties, each with the words that are its source, or None where that is a habit."""
    variables, unknown = own_variables(problem, problem.claim), undeclared(problem)
    with_a_law = {variable for variable in of_stated_laws(problem) if variable.type in (_RANDOM, _FAMILY)}
    numbers = [v for v in variables if typical(v)[1].type is REAL and v not in with_a_law]  # a law fixes the range
    unranged = [v for v in numbers if v in unknown or _has_half_a_range(problem, v)]
    positive, below_one, above_one = _USUAL
    plain = {v.name for v in unranged if is_near_miss} - _COUNTS - _FRACTIONS
    for ranged, unlikely in ((positive, set[str]()), (below_one, _COUNTS | plain), (above_one, _FRACTIONS | plain)):
        yield from (
            (assumed, None) for assumed in _of_each_and_all([v for v in unranged if v.name not in unlikely], ranged)
        )
    tied = [v for v in numbers if v not in unranged and not problem.says_of(v, *SAYING) and isinstance(v.type, Number)]
    if problem.step.relation in syntax.ORDERS or has_cases(problem.claim):
        # A hypothesis ties them to others, and takes their sign for granted
        yield from ((assumed, None) for assumed in _of_each_and_all(tied, positive))
    small = [v for v in numbers if v.name in _SMALL and not _range(problem, v)[1] < inf]
    yield from ((assumed, None) for assumed in _of_each_and_all(small, below_one))
    counts = [v for v in variables if v.type in (NAT, INT) and not problem.says_of(v, Kind.CONDITION)]
    logarithms = [
        part for part in problem.claim.walk() if part.op is ops.log or part.op is ops.sub and part.type is INT
    ]
    counts = [count for count in counts if any(count in part.variables for part in logarithms)]  # log n ≥ 1, n − 2 > 0
    if problem.step.relation in syntax.ORDERS:
        yield from ((assumed, None) for assumed in _of_each_and_all(counts, lambda n: n >= 3))
    scalars = [variable for variable in variables if isinstance(variable.type, Number)]
    if len(scalars) == 2 and set(scalars) <= set(unranged) and not is_near_miss:
        yield from (([one > 0, one < other], None) for one, other in permutations(scalars))
    if words := _words_about(problem, *variables):
        described = [v for v in numbers if (said := _words_about(problem, v)) and not _only_names(problem, said, v)]
        for ranged in _USUAL:
            yield from ((assumed, words) for assumed in _of_each_and_all(described, ranged))
        for one, other in combinations(scalars if len(scalars) <= 3 else (), 2):
            ties = ((one + other).eq(1), one < other, other < one, (one * other).eq(1))
            yield from (([tie], source) for tie in ties if (source := _words_about(problem, one, other)))
        if len(scalars) in (3, 4):
            yield [reduce(ops.add, scalars).eq(1)], words
        for ranged in _UNUSUAL:
            yield from ((assumed, words) for assumed in _of_each_and_all(described[:2], ranged))
        if len(described) < len(numbers) <= 3:  # the words may be meant of them all
            yield from (([*_of_each_and_all(numbers, ranged)][-1], words) for ranged in _UNUSUAL[-2:])


def _structural(problem: Problem, variables: Sequence[Var]) -> Iterator[list[Term]]:
    """Independence, disjoint events, a zero mean, normalised weights, right angles, kinds of matrix, convexity."""
    said = {entry.words for entry in problem.entries if entry.kind is Kind.PROPERTY}
    random, events, families = ([v for v in variables if v.type is kind] for kind in (_RANDOM, _EVENT, _FAMILY))
    sizes = [variable for variable in variables if variable.type is NAT]
    is_denied = "dependence" in problem.step.modality and not any("only" in e.words.split() for e in problem.entries)
    if not (said & {"dependent", "independent", "iid"} or is_denied):
        for group in (group for group in (random, events) if len(group) > 1):
            yield [ops.independent(CHANCE, one, other) for one, other in combinations(group, 2)]
        if families and sizes:
            yield [ops.independent_family(CHANCE, sizes[0], family) for family in families]
    if len(events) > 1:
        yield [for_all(OUTCOME, ~(one(OUTCOME) & other(OUTCOME))) for one, other in combinations(events, 2)]
        yield from ([for_all(OUTCOME, ops.implies(a(OUTCOME), b(OUTCOME)))] for a, b in permutations(events[:2]))
    index, other = Var("i", INT), Var("j", INT)
    for family in (variable for variable in variables if variable.type is _EVENTS):
        both = family(index)(OUTCOME) & family(other)(OUTCOME)
        yield [for_all(index, other, OUTCOME, ops.implies(index < other, ~both))]
    if random:
        yield [ops.integral(CHANCE, variable).eq(0) for variable in random]
    for weights in (variable for variable in variables if variable.type is Fn(INT, REAL) and sizes):
        total = ops.summation(Num(1), sizes[0], Lambda(index, weights(index)))
        squares = ops.summation(Num(1), sizes[0], Lambda(index, weights(index) ** 2))
        yield from ([for_all(index, weights(index) >= 0), total.eq(1)], [total.eq(0)])
        yield from ([squares.eq(scale)] for scale in (sizes[0], 1) if weights.name.lower() not in _MASSES)
    vectors = [v for v in variables if isinstance(v.type, MatrixType) and v.type.columns.value == 1]
    yield from ([vocabulary.dot(u, v).eq(0)] for u, v in combinations(vectors[:3], 2) if u.type is v.type)
    yield from ([vocabulary.norm(vector).eq(1)] for vector in vectors[:2])
    if matrices := list(filter(is_square, variables)):
        yield [vocabulary.positive_definite(matrix) for matrix in matrices]
        for matrix in matrices[:2]:
            yield [(ops.transpose(matrix) @ matrix).eq(ops.identity(matrix.type.parts[0]))]
            yield [(matrix @ matrix).eq(matrix)]
        yield from ([(a @ b).eq(b @ a)] for a, b in combinations(matrices[:2], 2) if a.type is b.type)
    for function in (variable for variable in variables if variable.type is Fn(REAL, REAL)):
        if not problem.says_of(function, Kind.PROPERTY):
            yield from ([shape(EVERYWHERE, function)] for shape in (vocabulary.convex, vocabulary.concave))


def _range(problem: Problem, variable: Var) -> syntax.Interval:
    return syntax.overlap(entry.interval for entry in problem.says_of(variable, Kind.CONDITION) if entry.interval)


def _only_names(problem: Problem, words: Entry, variable: Var) -> bool:
    """Whether they are a noun such as "ratings", of something that the text places in an interval."""
    is_placed = any(
        entry.relation == "in" and entry.is_range and entry.trees[1].kind == "group"
        for entry in problem.says_of(variable, Kind.CONDITION)
    )
    return is_placed and words.kind is Kind.LABEL and len(words.words.split()) < 3


def _has_half_a_range(problem: Problem, variable: Var) -> bool:
    """Whether the text takes its sign for granted: it is only called small, a standard deviation, or a power's base."""
    conditions = problem.says_of(variable, Kind.CONDITION)
    low, high = _range(problem, variable)
    is_sorted = any(entry.words not in ("number", "constant") for entry in problem.says_of(variable, Kind.SORT))
    stated = [fact.entry for fact in problem.facts if fact.entry and variable in fact.term.variables]
    is_a_parameter = (
        variable.type is REAL and bool(stated) and all(e.words == "moment" or e.relation == "sim" for e in stated)
    )
    is_general = high >= 1 and any(entry.force is Force.FOR_ALL for entry in conditions)
    powers = (part.args for part in problem.claim.walk() if part.op is ops.power)
    is_a_base = any(base is variable and power.variables and power.type not in (NAT, INT) for base, power in powers)
    return not is_sorted and low == -inf and (((0 < high < inf or is_a_base) and not is_general) or is_a_parameter)


def _of_each_and_all(variables: Sequence[Var], ranged: Range) -> Iterator[list[Term]]:
    assumed = [for_all(*points, ranged(value)) for points, value in map(typical, variables)]
    yield from ([one] for one in assumed[:3])
    if len(assumed) > 1:
        yield assumed

"""The defaults of a reading (a letter is a real constant, and not random), and the words that put one in question."""

from collections.abc import Container, Iterator, Mapping, Set
from functools import reduce
from operator import mul
from typing import Any, NamedTuple

import sympy

from pbsym.check.variables import own_variables, typical
from pbsym.latex.read import CHANCE, OUTCOME, spell
from pbsym.prose.clauses import QUANTIFYING
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import NOT_RANDOM, NUMBER_SORTS, OTHER_OBJECTS, Entry, Kind
from pbsym.terms import INT, NAT, REAL, Lambda, MeasureType, Num, Number, Term, Var, ops, vocabulary
from pbsym.terms.plain import plain_name

DIFFERENTIATING = (ops.derivative, vocabulary.gradient)
_NOT_NUMBERS = ("matrix", "vector", "random vector", "function", "event", "finite set")
_RING = (ops.add, ops.sub, ops.neg, ops.mul, ops.power, ops.exp, ops.summation, ops.product, ops.integral, ops.eq)
_OF_ANY_VALUES = (vocabulary.variance, ops.conditional, ops.derivative)  # their rules need no order


class Question(NamedTuple):
    """The default that a proof would use, and the entry that puts it in question."""

    default: str
    entry: Entry | None  # none for words in the step's own sentence


def _is_scalar(variable: Var) -> bool:
    return isinstance(typical(variable)[1].type, Number)


def _averaged(problem: Problem) -> list[Var]:
    """The numbers that are read as not random, and stand under an expectation or in an event."""
    means = [part for part in problem.term.walk() if any(isinstance(arg.type, MeasureType) for arg in part.args)]
    inside = {variable for part in means for arg in part.args if isinstance(arg, Lambda) for variable in arg.variables}
    if problem.event is not None:  # on an event that is not written out, what is bounded may be random or not
        inside |= set((problem.reading.right if problem.is_vague_event else problem.claim).variables)
    candidates = (variable for variable in own_variables(problem, problem.claim) if variable in inside)
    sets = {held[0].term for held in problem.reading.scope.meanings.values() if held[0].role == "finite set"}
    return [v for v in candidates if _is_scalar(v) and OUTCOME not in typical(v)[0] and v not in sets]


def defaults(problem: Problem) -> Iterator[str]:
    """In words, what was taken of the symbols with nothing in the text to say so."""
    sorted_ = {key.removesuffix("_") for e in problem.entries if e.kind is Kind.SORT or e.is_range for key in e.keys}
    sorted_ -= {key.removesuffix("_") for e in problem.entries if e.words == "number" for key in e.keys}
    yield from (g.words for g in problem.guesses if g.kind in ("default", "use") and g.name not in sorted_)
    for variable in _averaged(problem) if CHANCE in problem.term.variables else ():
        if variable.type is REAL and not any(e.words == NOT_RANDOM for e in problem.says_of(variable, Kind.MENTION)):
            yield f"{plain_name(variable.name)} is not random"
    for variable, bound in held_constant(problem, DIFFERENTIATING):
        yield is_constant_in(variable, bound)


def held_constant(problem: Problem, binders: Container[object] | None) -> Iterator[tuple[Var, Var]]:
    """Each number that stands under one of these binders, or under any, with the variable that is bound there."""
    own = [variable for variable in own_variables(problem, problem.claim) if isinstance(variable.type, Number)]
    for part in problem.claim.walk():
        for function in (arg for arg in part.args if binders is None or part.op in binders):
            if isinstance(function, Lambda) and function.var is not OUTCOME:
                yield from ((v, function.var) for v in own if v in function.variables and v.name != function.var.name)


def is_constant_in(variable: Var, bound: Var) -> str:
    return f"{plain_name(variable.name)} does not vary with {plain_name(bound.name)}"


def maybe_random(problem: Problem) -> dict[Var, Entry]:
    """The averaged numbers of which words not understood speak, so that they may be random."""
    found = {}
    for variable in _averaged(problem):
        is_constant = any(entry.words == NOT_RANDOM for entry in problem.says_of(variable, Kind.MENTION))
        is_constant = is_constant or any("constant" in e.words.split() for e in problem.says_of(variable, Kind.LABEL))
        is_constant = is_constant or any(_is_a_moment(variable, entry) for entry in problem.entries)
        said = [e for e in problem.says_of(variable, Kind.LABEL, Kind.RESTRICTION) if not e.leaves_it_fixed]
        if (
            words := [entry for entry in said if entry.kind is Kind.LABEL or entry.force not in QUANTIFYING]
        ) and not is_constant:
            found[variable] = words[-1]
    return found


def _is_a_moment(variable: Var, entry: Entry) -> bool:
    return entry.words == "moment" and entry.relation == "=" and spell(entry.trees[1]) == variable.name


def not_real(problem: Problem) -> Question | None:
    """Whether the claim needs a symbol to be a real number that the text may mean to be something else."""
    claim, complex_, unknown = problem.claim, dict[Var, Entry](), dict[Var, Entry]()
    of_any_order, counts = dict[Var, Entry](), _counts(claim)
    for variable in filter(_is_scalar, own_variables(problem, claim)):
        sorts = problem.says_of(variable, Kind.SORT)
        sets = [e for e in problem.says_of(variable, Kind.CONDITION, Kind.UNREAD) if e.relation in ("in", ":")]
        words = problem.says_of(variable, Kind.LABEL, Kind.RESTRICTION)
        is_number = any(e.words in (*NUMBER_SORTS, "number", "constant", "generic constant") for e in sorts)
        is_number = (
            is_number
            or variable in counts
            or any(
                e.kind is Kind.RESTRICTION and e.words.isalpha() and e.words.endswith("s") for e in words
            )  # "t tails"
            or any(
                e.is_range or e.relation == "sim" or e.words == "moment"
                for e in problem.says_of(variable, Kind.CONDITION)
            )
        )
        if found := [e for e in (*sorts, *sets) if e.words == "complex" or is_in_the_complex_plane(e)]:
            complex_[variable] = found[-1]
        elif found := [e for e in sorts if e.words in _NOT_NUMBERS and not is_number]:
            unknown[variable] = found[-1]
        elif not is_number and (found := [*(e for e in sets if e in problem.unread), *words]):
            unknown[variable] = found[-1]
            of_any_order |= {variable: words[-1]} if words and not sorts else {}
        elif not is_number and not sorts and variable.type is REAL:
            matrices, numbers = (mention_of(problem, kind) for kind in OTHER_OBJECTS[:2])
            matrices = matrices or _conjugation(problem)
            unknown |= {variable: matrices} if matrices and not plain_name(variable.name).islower() else {}
            of_any_order |= {variable: numbers} if numbers else {}
    for variable, entry in complex_.items():
        if not _is_algebraic(claim, variable):
            return Question(f"{plain_name(variable.name)} is a real number", entry)
    for variable, entry in of_any_order.items():
        if not _is_algebraic(claim, variable) and not _is_compared(claim, variable):
            return Question(f"{plain_name(variable.name)} is a real number", entry)
    unknown = {
        variable: entry
        for variable, entry in unknown.items()
        if _computes_with(claim, variable) and _is_algebraic(claim, variable, divides=False)
    }
    if len(unknown) > 1 and _needs_commuting(problem, unknown):
        *_, (variable, entry) = unknown.items()
        return Question(" and ".join(plain_name(other.name) for other in unknown) + " are numbers", entry)
    return None


def _counts(claim: Term) -> set[Var]:
    """The letters of an index, of an end of a sum or of a binomial coefficient, which the step takes for integers."""
    folds = (part for part in claim.walk() if part.op in (ops.summation, ops.product, ops.binomial))
    ends = {variable for part in folds for end in part.args[:2] for variable in end.variables}
    return {v for v in claim.variables if v.type in (NAT, INT) or (v in ends and v.type is REAL)}


def _conjugation(problem: Problem) -> Entry | None:
    """A formula in the context with a product such as `P D P^{-1}`, which nobody writes of numbers."""
    for entry in problem.entries:
        for run in (node for tree in entry.trees for node in tree.walk() if node.kind == "run"):
            if any(one.kind == "sup" and spell(one.args[1]) == "-1" and one.args[0] in run.args for one in run.args):
                return entry
    return None


def mention_of(problem: Problem, words: str) -> Entry | None:
    return next((entry for entry in problem.entries if entry.words == words and not entry.subjects), None)


def is_in_the_complex_plane(entry: Entry) -> bool:
    return any(node.is_a("symbol", r"\mathbb{C}", r"\mathbf{C}") for tree in entry.trees[1:] for node in tree.walk())


def _is_algebraic(term: Term, variable: Var, divides: bool = True) -> bool:
    """Whether the variable meets only the operations of a field, and no order."""
    if not _computes_with(term, variable) or term.op is None and not isinstance(term, Lambda) or term.op is ops.call:
        return True
    is_whole_power = term.op is not ops.power or variable not in term.args[0].variables or _is_whole(term.args[1])
    is_division = term.op is ops.div and (divides or variable not in term.args[1].variables)
    is_linear = term.op in _OF_ANY_VALUES and not (term.op is ops.derivative and variable.name.isupper())  # a matrix
    if not (isinstance(term, Lambda) or is_division or is_linear or (term.op in _RING and is_whole_power)):
        return False
    return all(_is_algebraic(arg, variable, divides) for arg in term.args)


def _computes_with(term: Term, variable: Var) -> bool:
    """Whether it stands in the term other than as an argument of an unknown function, or as a condition."""
    if term.op in (ops.call, ops.conditional):
        return _computes_with(term.args[term.op is ops.conditional], variable)
    return term is variable or (variable in term.variables and any(_computes_with(arg, variable) for arg in term.args))


def _is_whole(exponent: Term) -> bool:
    return exponent.type in (NAT, INT)


def _is_compared(term: Term, variable: Var) -> bool:
    """Whether the claim itself takes it for real: as a term of an inequality, or under a logarithm or a root."""
    is_a_deviation = any(part.op is vocabulary.probability for part in term.walk())

    def is_a_term(part: Term) -> bool:
        if part.op in (ops.add, ops.sub, ops.neg, ops.mul, ops.div, ops.summation, ops.integral) or isinstance(
            part, Lambda
        ):
            return sum(variable in arg.variables for arg in part.args) < 2 + (part.op is not ops.mul) and any(
                map(is_a_term, part.args)
            )
        if part.op is ops.exp or (part.op is ops.absolute and is_a_deviation):
            return is_a_term(part.args[0])
        return part is variable or (part.op is ops.call and variable in part.variables)

    ordering = (ops.le, ops.lt, ops.ge, ops.gt, ops.log, ops.sqrt, ops.minimum, ops.maximum, ops.supremum, ops.infimum)
    return any(part.op in ordering and any(map(is_a_term, part.args)) for part in term.walk())


def _needs_commuting(problem: Problem, unknown: Mapping[Var, Entry]) -> bool:
    """Whether the sides differ once these symbols do not commute."""
    sides = (_in_a_ring(side, set(unknown)) for side in (problem.reading.left, problem.reading.right))
    return bool(sympy.expand(next(sides) - next(sides), power_exp=False) != 0) and _multiplies(
        problem.claim, set(unknown)
    )


def _multiplies(claim: Term, unknown: Set[Var]) -> bool:
    products = (part for part in claim.walk() if part.op in (ops.mul, ops.power, ops.exp))
    return any(len(unknown & {*part.variables}) > 1 for part in products)


def _in_a_ring(term: Term, unknown: Set[Var]) -> Any:
    if isinstance(term, Num):
        return sympy.Rational(term.value.numerator, term.value.denominator)
    parts = [_in_a_ring(arg, unknown) for arg in term.args] if term.op in (*_RING[:5], ops.div) else []
    if term.op in (ops.add, ops.sub):
        return parts[0] + (parts[1] if term.op is ops.add else -parts[1])
    if term.op in (ops.mul, ops.neg, ops.div):
        return -parts[0] if term.op is ops.neg else reduce(mul, parts) if term.op is ops.mul else parts[0] / parts[1]
    if term.op is ops.power and parts[1].is_Integer and abs(parts[1]) < 6:
        return parts[0] ** parts[1]
    return sympy.Symbol(f"x{term.key}", commutative=unknown.isdisjoint(term.variables))

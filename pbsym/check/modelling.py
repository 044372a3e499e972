"""Whether a step about densities or entropies that fails for some joint law may state an assumption of a model.

A factorisation, or that one law equals another, holds when all variables are independent and all laws are the same, and
a flat prior when they are uniform too. So a step that fails even then is no such assumption.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations

from pbsym import numerics
from pbsym.check.codes import Code
from pbsym.check.defaults import Question
from pbsym.check.premises import Reason, quoted
from pbsym.check.quickcheck import QUICK, search
from pbsym.check.variables import names
from pbsym.latex.read import Node, ReadError, joint_readings, spell
from pbsym.latex.read.elaborate.density_notation import call_of, calls_in, pairs_in, variable_name
from pbsym.latex.read.elaborate.density_spellings import respelled
from pbsym.latex.read.elaborate.marginals import FINITE_LAW, Model
from pbsym.latex.read.tree import branch, factors_of
from pbsym.prose import syntax
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import OF_INDEPENDENCE, Entry, Kind

_CONTINUOUS = frozenset("density densities continuous differential real real-valued gaussian normal".split())


def _is_finite(problem: Problem) -> bool:
    return any(guess.words.endswith(FINITE_LAW) for guess in problem.guesses)


def not_discrete(problem: Problem) -> Question | None:
    """The chain rules hold for densities too. A bound, or a value, may hold for discrete variables only."""
    step = problem.step
    if _is_finite(problem) and (problem.relation != "=" or any(map(syntax.is_closed, (step.left, step.right)))):
        for entry in problem.entries:
            if entry.is_range or entry.relation == "sim" or _CONTINUOUS.intersection(entry.words.split()):
                return None if _holds_for_densities(problem) else Question("the variables are discrete", entry)
    return None


def restrictions(problem: Problem) -> Iterator[Reason]:
    """An inequality may rest on what the text says of the variables, or on their being discrete."""
    if problem.relation == "=":
        return
    if not _is_finite(problem) and any(map(syntax.is_closed, (problem.step.left, problem.step.right))):
        yield Reason(Code.UNKNOWN_NOTATION, "its variables need not be discrete")
    for entry in problem.entries:
        if entry.words in OF_INDEPENDENCE or entry.kind is Kind.RESTRICTION or entry.relation == "to":
            yield Reason(Code.UNREAD_HYPOTHESIS, quoted(entry), entry)


def assumptions(problem: Problem) -> Iterator[Reason]:
    step = problem.step
    spelled = respelled((step.left, step.right), _beside(problem), problem.reading.scope)
    sides = spelled.sides if spelled else (step.left, step.right)
    left, right = ({name for call in calls_in([side]) for name in call.variables} for side in sides)
    known = left | right | {twin.name for _, twin in problem.reading.twins}
    known |= {variable.name for term in problem.reading.facts for variable in term.variables}
    free = [{v.name for v in side.variables} & left for side in (problem.reading.left, problem.reading.right)]
    has_sizes = any(node.is_a("group", "abs") for side in sides for node in side.walk())
    if others := [v for v in problem.claim.variables if v.name not in known and not v.name.startswith(r"\mathrm")]:
        yield Reason(Code.UNKNOWN_QUANTITY, names(others))
    elif entry := next(_said_of_the_law(problem, sides), None):
        yield Reason(Code.UNREAD_HYPOTHESIS, quoted(entry), entry)
    elif left != right or free[0] != free[1] or _shape(sides[0]) == _shape(sides[1]):
        yield Reason(Code.UNSTATED_GROUNDS, "it may say that a variable depends on the others, or is like another")
    elif _figures(sides[0]) != _figures(sides[1]) or _gives_a_density(sides):
        yield Reason(Code.UNSTATED_GROUNDS, "it may be about a particular law")
    elif not _fails_in(problem, "degenerate"):
        yield Reason(Code.UNSTATED_GROUNDS, "it holds if the variables are independent, and have one law")
    elif (has_sizes or problem.reading.twins) and not _fails_in(problem, "uniform"):
        yield Reason(Code.UNSTATED_GROUNDS, "it holds if the variables are independent and uniform")
    elif _lacks_an_entropy(problem, sides):
        yield Reason(Code.UNSTATED_GROUNDS, "it holds if one law is a point mass")


def _lacks_an_entropy(problem: Problem, sides: Sequence[Node]) -> bool:
    """Whether the sides of an equation between two laws differ by the entropy of one."""
    densities = {branch("run", "", *pair): call for pair in pairs_in(sides) if (call := call_of(*pair))}
    if problem.step.relation != "=" or len({call.letter for call in densities.values() if call.kind == "density"}) < 2:
        return False
    for density in (density for density, call in densities.items() if call.kind == "density"):
        entropy = branch("run", "", Node("symbol", "H"), branch("group", "()", density))
        for one, other in permutations(sides):
            with suppress(ReadError):
                reading = joint_readings(branch("sum", "", one, entropy), "=", other, problem.reading.scope)[0]
                if (found := search(reading.claim, reading.facts, QUICK / 4)).tested and not found.witness:
                    return True
    return False


def _figures(node: Node) -> set[str]:
    """The numbers that stand as values, other than 0 and the 1 of a reciprocal."""
    if node.kind == "number":
        return {node.text} - {"0"}
    is_reciprocal = node.kind in ("fraction", "run") and node.args[0].is_a("number", "1")
    return set().union(*map(_figures, node.args[:1] if node.kind == "sub" else node.args[is_reciprocal:]))


def _gives_a_density(sides: Sequence[Node]) -> bool:
    """Whether the left side is one density, and the right side has those of another law."""
    left, right = (calls_in([side]) for side in sides)
    is_alone = len(left) == 1 and left[0].kind == "density" and len(factors_of(sides[0])) in (2, 3)
    return is_alone and any(call.kind == "density" and call.letter != left[0].letter for call in right)


def _said_of_the_law(problem: Problem, sides: Sequence[Node]) -> Iterator[Entry]:
    """The hypotheses nearby that the reading leaves out: what a variable equals, or a formula for a density."""
    calls = calls_in(sides)
    variables = {name for call in calls for name in call.variables}
    densities = {(c.letter, c.of) for c in calls if c.kind == "density"}
    for place, entry in enumerate(problem.entries):
        is_formula = entry.kind is Kind.DEFINITION or entry.kind is Kind.CONDITION and entry.relation in ("=", "sim")
        if place in problem.step.distant:
            continue
        if not variables.isdisjoint(map(variable_name, entry.subjects)):
            is_equated = is_formula and not variables.isdisjoint(map(str.lower, syntax.symbols(entry.trees[-1])))
            if is_equated or (entry.kind is Kind.SORT and entry.words == "function"):
                yield entry
        elif is_formula and _figures(entry.trees[-1]) and not calls_in(entry.trees[-1:]):
            if any((call.letter, call.of) in densities for call in calls_in(entry.subjects)):
                yield entry


def _shape(side: Node) -> list[str]:
    """What stays the same when variables change places."""
    written = {name for call in calls_in([side]) for name in call.written}
    return [node.kind + node.text for node in side.walk() if spell(node) not in written]


def _beside(problem: Problem) -> list[Node]:
    step = problem.step
    return [side for side in step.sides if side and side not in (step.left, step.right)]


def _searches(problem: Problem, model: Model) -> list[numerics.Search]:
    """One for each reading in the model."""
    step = problem.step
    with suppress(ReadError):
        found = joint_readings(step.left, step.relation, step.right, problem.reading.scope, _beside(problem), model)
        return [search(reading.claim, reading.facts, QUICK) for reading in found]
    return []


def _fails_in(problem: Problem, model: Model) -> bool:
    found = _searches(problem, model)
    return bool(found) and all(one.witness for one in found)


def _holds_for_densities(problem: Problem) -> bool:
    """Whether it survives a change of the reference measures, as `I(X; Y) ≥ 0` does and `H(X) ≥ 0` does not."""
    found = _searches(problem, "continuous")
    return bool(found) and all(one.tested and not one.witness for one in found)

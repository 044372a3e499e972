"""Whether a counterexample can be trusted to meet all that the author assumes."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice

from pbsym import numerics
from pbsym.check.context import Claim, shapes
from pbsym.check.context.entries import Entry, Kind
from pbsym.check.context.phrases import Cue
from pbsym.check.context.problem import Problem
from pbsym.check.judge.goal import Goal
from pbsym.latex.read import CHANCE, OUTCOME, Node
from pbsym.latex.write import text
from pbsym.terms import INT, REAL, Fn, Function, MatrixType, Number, Term, Var, all_of, for_all, ops, vocabulary
from pbsym.terms.plain import plain_name

MOST_MENDS = 24
FAR = 8  # paragraphs, beyond which a definition may be out of date
_HINTED: tuple[tuple[str, Callable[[Term], Term]], ...] = (
    ("positive", lambda x: x > 0),
    ("probability", lambda x: (x > 0) & (x < 1)),
    ("integer", lambda x: ops.is_integer(x) & (x >= 0)),
    ("binary", lambda x: x.eq(0) | x.eq(1)),
    ("binary", lambda x: x.eq(-1) | x.eq(1)),
)
_SAYING = (Kind.SORT, Kind.CONDITION, Kind.PROPERTY, Kind.DEFINITION)


def _own_variables(problem: Problem, term: Term) -> list[Var]:
    draws = problem.reading.scope.draws
    return [
        variable
        for variable in term.variables
        if variable is not CHANCE and variable not in draws and not variable.name.startswith(("|", "?"))
    ]


def unsettled(problem: Problem) -> list[Var]:
    """The variables for which the text gives no range and no sort."""
    needed = {variable for fact in problem.facts if fact.entry for variable in fact.term.variables}
    return [
        variable
        for variable in _own_variables(problem, problem.claim)
        if not problem.says_of(variable, *_SAYING)
        and variable not in needed
        and not (variable.type is not REAL and isinstance(variable.type, Number))
    ]


def relates_different_things(problem: Problem) -> bool:
    """One side has something that the text leaves free, and the other side has nothing to do with it.

    Such a step states a value or a condition, as `E[X] = 3` does. A law pins its random variable down.
    """
    pinned = {
        variable
        for term in problem.terms
        if term.op is ops.eq and term.args[0].op in (ops.law, ops.vector_law)
        for variable in term.args[0].variables
    }
    left, right = (
        set(_own_variables(problem, side)) - pinned for side in (problem.reading.left, problem.reading.right)
    )
    if pinned & set(problem.claim.variables):
        tied = {variable for term in problem.terms if pinned & set(term.variables) for variable in term.variables}
        left, right = left - tied, right - tied
    if left & right or not (left or right):
        return False
    return not any(set(term.variables) & left and set(term.variables) & right for term in problem.terms)


def firm_doubts(claim: Claim, problem: Problem) -> Iterator[str]:
    if claim.tone.disowned:
        yield f"the text may mean it to be false: “{claim.tone.disowned}”"
    if claim.tone.imprecise:
        yield "the text calls it rough"
    if not shapes.is_closed(claim.left, claim.right):
        yield from claim.tone.doubts
    names = {variable.name for term in (problem.claim, *problem.terms) for variable in term.variables}
    letters = claim.symbols.union(names, *(entry.symbols for entry, _ in problem.definitions))
    for entry in problem.unread:
        if entry.letters & letters or (not entry.letters and not problem.is_closed):
            yield f"the condition on line {entry.position.line} was not understood"
    for entry, _ in problem.definitions:
        if entry.paragraph < claim.paragraph - FAR and not entry.is_authors_word:
            yield f"the definition on line {entry.position.line} may no longer be meant"
        elif entry.letters & {"p", "q"} and entry.trees and _is_called_otherwise(entry.trees[0], claim):
            yield f"its {min(entry.letters)} may be another density than that of line {entry.position.line}"


def _is_called_otherwise(defined: Node, claim: Claim) -> bool:
    """Authors tell p(x) from p(z) by the letter of the argument alone."""
    own = shapes.symbols(defined)
    runs = (node.args for side in (claim.left, claim.right) if side for node in side.walk() if node.kind == "run")
    calls = (
        pair for factors in runs for pair in zip(factors, factors[1:], strict=False) if pair[0] == shapes.head(defined)
    )
    return shapes.arguments(defined) is not None and any(shapes.symbols(*pair) - own for pair in calls)


def soft_doubts(claim: Claim, problem: Problem) -> Iterator[str]:
    """Those that the evidence of a slip outweighs."""
    if problem.is_closed and not problem.definitions:
        return
    defined = {
        key
        for entry in problem.entries
        if entry.kind is Kind.DEFINITION or entry.relation == "sim"
        for key in entry.keys
    }
    for entry in problem.entries:
        if entry.kind is Kind.DOUBT and _bears_on(entry, claim, defined) and not problem.is_closed:
            yield f"the words “{entry.words.replace('$', '…')[:60]}” on line {entry.position.line} were not understood"
    if not problem.is_closed:
        yield from claim.tone.appeals
    if (
        not claim.place
        and claim.sign.relation == "="
        and not claim.tone.assertive
        and claim.left
        and any(entry.trees[:1] == (claim.left,) for entry, _ in problem.definitions)
    ):
        yield "it may define its left side anew"
    for entry, _ in problem.definitions:
        if (
            entry.cue in (Cue.NONE, Cue.THEN)
            and entry.kind is Kind.DEFINITION
            and entry.paragraph < claim.paragraph - 3
            and entry.relation == "="
        ):
            yield f"line {entry.position.line} may not be meant as a definition here"
    strangers = [variable for variable in unsettled(problem) if not problem.says_of(variable, Kind.MENTION)]
    if not strangers and unsettled(problem) == _own_variables(problem, problem.claim) != []:
        yield "the text gives no range for its symbols"
    if strangers:
        yield (
            "nothing in the text says what "
            + ", ".join(plain_name(variable.name) for variable in strangers[:4])
            + (" is" if len(strangers) == 1 else " are")
        )


def _bears_on(doubt: Entry, claim: Claim, defined: set[str]) -> bool:
    if doubt.keys and doubt.keys <= defined:
        return False
    if doubt.subjects and doubt.trees:
        return bool(doubt.letters & claim.symbols) and (
            bool(shapes.symbols(*doubt.trees) & claim.symbols) or doubt.relation == "restricts"
        )
    return not doubt.letters or bool(doubt.letters & claim.symbols)


def mend(claim: Claim, goal: Goal, few: bool) -> str:
    """An assumption that authors often leave out, and under which no counterexample was found."""
    for assumed in islice(_likely_assumptions(claim, goal.problem), MOST_MENDS // 4 if few else MOST_MENDS):
        searches = (numerics.search(goal.term, [*goal.terms, *assumed], effort=effort) for effort in (0.1, 0.6))
        if all(found.tested > 1 and not found.witness for found in searches):
            return text(all_of(*assumed))
    return ""


def _likely_assumptions(claim: Claim, problem: Problem) -> Iterator[list[Term]]:
    variables = _own_variables(problem, problem.claim)
    random = [variable for variable in variables if variable.type is Fn(OUTCOME.type, REAL)]
    open_ = unsettled(problem)
    is_said = any(entry.words in ("dependent", "independent", "iid") for entry in problem.entries)
    if len(random) > 1 and not is_said and (claim.tone.independence_mentioned or set(random) & set(open_)):
        yield [ops.independent(CHANCE, one, other) for one, other in combinations(random, 2)]
    numbers = [variable for variable in open_ if _generic(variable) is not None]
    if numbers:
        for ranged in (lambda x: x > 0, lambda x: (x > 0) & (x < 1), lambda x: x >= 1):
            for chosen in ([[variable] for variable in numbers[:3]] if len(numbers) > 1 else []) + [numbers]:
                yield [_everywhere(variable, ranged) for variable in chosen]
    hints = claim.tone.hints
    loose = [
        v
        for v in variables
        if _generic(v) and not any(e.interval or e.relation == "sim" for e in problem.says_of(v, Kind.CONDITION))
    ]
    for hint, ranged in _HINTED:
        meant = (
            loose
            if hint in claim.tone.hints_apart and hint in ("positive", "integer")
            else numbers
            if hint in hints
            else []
        )
        for chosen in [meant] * bool(meant) + [[variable] for variable in meant[:3]] * (len(meant) > 1):
            yield [_everywhere(variable, ranged) for variable in chosen]
    plain = [variable for variable in variables if variable.type is REAL]
    if "complementary" in hints and 2 <= len(plain) <= 3:
        yield from ([(one + other).eq(1)] for one, other in combinations(plain, 2))
    if (
        "centred" in hints
        and random
        and not any(entry.words == "moment" or entry.relation == "sim" for entry in problem.entries)
    ):
        yield [ops.integral(CHANCE, variable).eq(0) for variable in random]
    scalars = [variable for variable in numbers if variable.type is REAL]
    if len(scalars) == 2:
        yield from ([one > 0, one <= other] for one, other in (scalars, scalars[::-1]))
    is_hinted = "symmetric" in hints and not any(entry.kind is Kind.PROPERTY for entry in problem.entries)
    squares = [
        v
        for v in (variables if is_hinted else open_)
        if isinstance(v.type, MatrixType) and v.type.rows is v.type.columns
    ]
    if squares:
        yield [vocabulary.positive_definite(matrix) for matrix in squares]


def _generic(variable: Var) -> tuple[list[Var], Term] | None:
    """A typical value of a number, a family or a random variable, with the points at which it is taken."""
    points, term = list[Var](), variable
    while isinstance(term.type, Function) and term.type.domain in (INT, OUTCOME.type):
        points.append(Var("ijk"[len(points) % 3], term.type.domain))
        term = term(points[-1])
    return (points, term) if term.type is REAL else None


def _everywhere(variable: Var, ranged: Callable[[Term], Term]) -> Term:
    points, term = _generic(variable) or ([], variable)
    return for_all(*points, ranged(term))

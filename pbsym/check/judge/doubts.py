"""Whether a counterexample can be trusted to meet all that the author assumes."""

from collections.abc import Iterator

from pbsym.check.context import Claim, Role, shapes
from pbsym.check.context.entries import Entry, Kind
from pbsym.check.context.phrases import Cue
from pbsym.check.context.problem import Problem
from pbsym.latex.read import CHANCE
from pbsym.terms import INT, NAT, Term, Var, ops
from pbsym.terms.plain import plain_name

FAR, NEAR = 8, 3  # paragraphs, beyond which a definition may be out of date: one that is called so, and one that is not
_SAYING = (Kind.SORT, Kind.CONDITION, Kind.PROPERTY, Kind.DEFINITION)


def own_variables(problem: Problem, term: Term) -> list[Var]:
    """Those that the author wrote."""
    implicit = (CHANCE, *problem.reading.scope.draws)
    return [variable for variable in term.variables if variable not in implicit and not variable.name.startswith("|")]


def unsettled(problem: Problem) -> list[Var]:
    """The variables for which the text gives no range and no sort. Use as an index is a sort."""
    constrained = {variable for fact in problem.facts if fact.entry for variable in fact.term.variables}
    return [
        variable
        for variable in own_variables(problem, problem.claim)
        if not problem.says_of(variable, *_SAYING) and variable not in constrained and variable.type not in (NAT, INT)
    ]


def relates_different_things(problem: Problem) -> bool:
    """One side has something that the text leaves free, and the other side has nothing to do with it.

    Such a step states a value or a condition, as `E[X] = 3` does. A law pins its random variable down.
    """
    laws = [term for term in problem.terms if any(part.op in (ops.law, ops.vector_law) for part in term.walk())]
    pinned = {variable for law in laws for variable in law.variables}
    left, right = (set(own_variables(problem, side)) - pinned for side in (problem.reading.left, problem.reading.right))
    is_tied = any(set(term.variables) & left and set(term.variables) & right for term in problem.terms)
    return bool(left or right) and not left & right and not is_tied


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
        if entry.paragraph < claim.paragraph - FAR and not _is_notation(entry):
            yield f"the definition on line {entry.position.line} may no longer be meant"
        elif entry.letters & {"p", "q"} and entry.trees and _is_called_otherwise(entry, claim):
            yield f"its {min(entry.letters)} may be another density than that of line {entry.position.line}"


def _is_notation(entry: Entry) -> bool:
    return entry.is_authors_word or (entry.cue is Cue.DEFINE and shapes.arguments(entry.trees[0]) is not None)


def _is_called_otherwise(definition: Entry, claim: Claim) -> bool:
    """Authors tell p(x) from p(z) by the letter of the argument alone."""
    defined = definition.trees[0]
    given = (arguments for head, arguments in shapes.calls(claim.left, claim.right) if head == shapes.head(defined))
    is_function = shapes.arguments(defined) is not None
    return is_function and any(shapes.symbols(*arguments) - shapes.symbols(defined) for arguments in given)


def soft_doubts(claim: Claim, problem: Problem) -> Iterator[str]:
    """Those that the evidence of a slip outweighs."""
    for entry, _ in problem.definitions:
        if (
            entry.trees[:1] == (claim.left,)
            and claim.sign.relation == "="
            and not (claim.place or claim.tone.assertive)
        ):
            yield "it may define its left side anew"
        if entry.cue in (Cue.NONE, Cue.THEN) and entry.relation == "=" and entry.paragraph < claim.paragraph - NEAR:
            yield f"line {entry.position.line} may not be meant as a definition here"
    if problem.is_closed:
        return
    for entry in problem.entries:
        if entry.kind is Kind.DOUBT and _bears_on(entry, claim, problem):
            yield f"the words “{entry.words.replace('$', '…')[:60]}” on line {entry.position.line} were not understood"
    yield from claim.tone.appeals
    for variable in own_variables(problem, problem.claim):
        said = problem.says_of(variable, *_SAYING)
        if said and said[-1].paragraph < claim.paragraph - 2 * FAR and not said[-1].is_authors_word:
            yield f"much may have been assumed of {plain_name(variable.name)} since line {said[-1].position.line}"
    open_ = unsettled(problem)
    if strangers := [plain_name(variable.name) for variable in open_ if not problem.says_of(variable, Kind.MENTION)]:
        yield f"nothing in the text says what {', '.join(strangers[:4])} {'is' if len(strangers) == 1 else 'are'}"
    elif open_ and open_ == own_variables(problem, problem.claim):
        yield "the text gives no range for its symbols"
    if claim.role is Role.OPEN:
        yield "it may be meant as a condition"


def _bears_on(doubt: Entry, claim: Claim, problem: Problem) -> bool:
    """Words add nothing to a definition or a law, and a tie between symbols matters only if both are there."""
    fixing = (entry for entry in problem.entries if entry.kind is Kind.DEFINITION or entry.relation == "sim")
    if doubt.keys and doubt.keys <= {key for entry in fixing for key in entry.keys}:
        return False
    letters = claim.symbols.union(*(entry.symbols for entry, _ in problem.definitions))
    only_ties = doubt.subjects and doubt.trees and doubt.relation != "restricts"
    if only_ties and not shapes.symbols(*doubt.trees) & letters:
        return False
    return not doubt.letters or bool(doubt.letters & letters)

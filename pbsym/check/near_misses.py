"""Near misses: false inequalities that one small edit turns into a standard result, or into their own premise.

Many edits make an inequality true by weakening it, so that alone tells of no mistake. These kinds do.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, permutations
from typing import NamedTuple

from pbsym import numerics
from pbsym.check import edits
from pbsym.check.evidence import Edit, Typo
from pbsym.check.obstacles import may_be_tight
from pbsym.check.proving import proof_of
from pbsym.check.quickcheck import QUICK, search
from pbsym.check.side_conditions import definedness
from pbsym.claims import FUEL
from pbsym.errors import TermError
from pbsym.function_classes import CLASSES
from pbsym.latex.read import ReadError, Reading, readings
from pbsym.numerics.models.sampling_hints import ORDERS
from pbsym.prose import syntax
from pbsym.prose.elaborate.facts import Fact, is_of_a_function
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import Kind
from pbsym.tactics.atoms import EXTREMA
from pbsym.tactics.labels import Method
from pbsym.terms import INT, NAT, REAL, Function, Lambda, Number, Op, Term, Var, ops, traversal, vocabulary

MOST_SEARCHES, MOST_PROOFS = 10, 2
_AVERAGES = (ops.integral, vocabulary.probability, vocabulary.variance)
_CALCULATIONS = {method.value for method in Method}
_REVERSED: dict[Op | None, tuple[str, Op]] = {ops.le: (">=", ops.ge), ops.ge: ("<=", ops.le), ops.eq: ("<=", ops.le)}
_OPTIMA = ("a minimiser", "a maximiser")
_NEVER_TIGHT = ("Markov", "Chebyshev", "Chernoff")
_DIRECTED = (*_NEVER_TIGHT, "Jensen", "supremum")


class Rearrangement(NamedTuple):
    """The step's problem under the premise, a counterexample to it, and the edit after which the two say the same."""

    problem: Problem
    witness: numerics.Witness
    edit: Edit | None


def of_a_standard_result(problem: Problem, witness: numerics.Witness) -> Edit | None:
    """The edit after which a named result proves a bound on a mean or a regular function, from the same facts."""
    is_plain = problem.step.relation in syntax.ORDERS and problem.term is problem.claim
    is_plain = is_plain and {guess.words for guess in problem.opaque} <= of_free_functions(problem)
    is_of_a_class = any(part.op in CLASSES for term in problem.terms for part in term.walk())
    is_curved = any(term.op in (vocabulary.convex, vocabulary.concave) for term in problem.terms)
    if not is_plain or not (
        is_of_a_class or is_curved or any(part.op in (*_AVERAGES, *EXTREMA) for part in problem.claim.walk())
    ):
        return None
    assumed = (*problem.terms, *definedness(problem).granted)
    witnesses, proofs = [witness], 0
    for edit, reading in _edited(problem):
        if len(witnesses) > MOST_SEARCHES or proofs == MOST_PROOFS:
            break
        if (problem.opaque or is_of_a_class) and not _changes_a_factor(edit, problem):
            continue  # of unknown functions, only a constant tells of a slip
        if any(known.refutes(reading.claim) for known in witnesses):
            continue
        if (found := search(reading.claim, assumed, QUICK)).witness:
            witnesses.append(found.witness)
        elif found.tested and not edits.is_trivial(reading.claim, assumed):
            proofs += 1
            proof = proof_of(replace(problem, term=reading.claim, reading=reading), problem.terms, found, FUEL // 2)
            if proof and proof.rule not in _CALCULATIONS:
                return replace(edit, words=f"{edit.words}; then it holds by {proof.rule}", typo=Typo.PLAIN)
    return None


def _changes_a_factor(edit: Edit, problem: Problem) -> bool:
    old, new = (
        [node.text for side in (one.left, one.right) for node in side.walk() if node.kind in ("symbol", "minus")]
        for one in (problem.step, edit)
    )
    return edit.typo is Typo.PLAIN and old == new and edit.relation == problem.step.relation


def of_free_functions(problem: Problem) -> set[str]:
    """The guesses that only leave a function, or the place of its optimum, open."""
    return {guess.words for guess in problem.opaque if is_of_a_function(guess) or guess.words.startswith(_OPTIMA)}


def of_unknown_functions(problem: Problem) -> Edit | None:
    """The edit of the sign after which a named result proves the step for all functions, which stand on both sides.

    Whatever they are, the step then holds only in the case of equality. An author who means that writes an equation;
    so an equation is a slip only for a bound that is nearly always strict.
    """
    claim, step = problem.claim, problem.step
    functions = [{v for v in side.variables if isinstance(v.type, Function)} for side in claim.args]
    kinds = {part.op for part in claim.walk()}
    if claim.op not in _REVERSED or problem.term is not claim or functions[0] != functions[1]:
        return None
    if kinds.isdisjoint((*_AVERAGES, *EXTREMA)) or may_be_tight(problem):
        return None
    if any(entry.kind is Kind.RESTRICTION and not entry.subjects for entry in problem.entries):
        return None
    assumed = (*problem.terms, *definedness(problem).granted)
    relation, order = _REVERSED[claim.op]
    mended = order(*claim.args)
    if (found := search(mended, assumed, QUICK)).witness or not found.tested:
        return None
    proof = proof_of(replace(problem, term=mended), problem.terms, found, FUEL // 2)
    names = _NEVER_TIGHT if claim.op is ops.eq else _DIRECTED
    if proof and any(name in proof.rule for name in names):
        words = f"the sign is {'≤' if relation == '<=' else '≥'}: then it holds for all functions, by {proof.rule}"
        return Edit(words, step.left, relation, step.right, Typo.PLAIN)
    return None


def of_premises(problem: Problem, premises: Sequence[Fact], is_sufficient: bool) -> Rearrangement | None:
    """A slip in rearranging or combining inequalities: after one edit, the step is tight wherever they all are.

    The step follows from them or, if it `is_sufficient`, implies the only one. Every number is taken to be positive, so
    that dropping one is no slip.
    """
    claim, stated = problem.claim, [_at_the_same_letters(premise.term, problem.claim) for premise in premises]
    letters, is_alone = {variable for term in stated for variable in term.variables}, len(stated) == 1
    if claim.op not in ORDERS or not {term.op for term in stated} - {ops.eq} <= ORDERS.keys():
        return None
    if not letters >= {*claim.variables} or (is_alone and (stated[0].op is ops.eq or letters != {*claim.variables})):
        return None
    if claim.op in (ops.le, ops.ge) and any(term.op in (ops.lt, ops.gt) for term in stated) and not is_sufficient:
        return None  # for whole numbers, a < b gives a ≤ b − 1
    is_kept = any(side in claim.args and side not in other.walk() for side, other in permutations(stated[0].args))
    if is_alone and is_kept and not (premises[0].earlier and premises[0].earlier.chosen):
        return None  # a side that is kept may be bounded in any way
    kept = tuple(fact for fact in problem.facts if all(fact.term is not premise.term for premise in premises))
    signs = dict.fromkeys(sign for term in (claim, *stated) for sign in _positive(term))
    assumed = (*(fact.term for fact in kept), *definedness(problem).granted, *signs)

    def inference(step: Term) -> numerics.Search:
        return search(stated[0], (*assumed, step), 1.0) if is_sufficient else search(step, (*assumed, *stated), 1.0)

    if not (witness := inference(claim).witness):
        return None
    atoms = list(dict.fromkeys(atom for term in stated for atom in _atoms(term)))
    has_the_same = {atom.key for atom in _atoms(claim)} <= {atom.key for atom in atoms}
    names: dict[Term, Term] = {atom: Var(f"?{place}") for place, atom in enumerate(atoms) if has_the_same}
    edge = (*assumed, *(ops.eq(*term.args) for term in stated), claim if is_sufficient else ~claim)
    edge = (*(traversal.replace(term, names) for term in edge), *(name > 0 for name in names.values()))
    if not (is_solvable := bool(search(ops.TRUE, edge, QUICK).tested)) and not is_alone:
        return None
    used = (*kept, *(replace(premise, term=term) for premise, term in zip(premises, stated, strict=True)))
    witnesses, patience = list[numerics.Witness](), 4 * MOST_SEARCHES
    for edit, reading in _edited(problem):
        same = traversal.replace(ops.eq(*reading.claim.args), names)
        same = same if is_solvable else _proportional(reading.claim, stated[0])
        if any(known.refutes(same) for known in witnesses[-MOST_SEARCHES:]):
            continue
        found = search(same, edge if is_solvable else assumed, 2 * QUICK)
        if not found.witness and found.tested > 2 and not inference(reading.claim).witness:
            return Rearrangement(replace(problem, facts=used), witness, edit)
        witnesses += [found.witness] if found.witness else []
        if (patience := patience - (1 if found.witness else MOST_SEARCHES)) <= 0:
            break
    return None


def of_a_solution(problem: Problem, premise: Fact) -> Rearrangement | None:
    """A slip in solving an equation: the step gives one of its unknowns by all the others, and does not meet it.

    Only the way back is tried, since an equation may have several solutions.
    """
    claim, stated = problem.claim, _at_the_same_letters(premise.term, problem.claim)
    if claim.op is not ops.eq or stated.op is not ops.eq or not syntax.is_definable(problem.step.left):
        return None
    unknown, value = claim.args
    letters = ({v for v in term.variables if v.type not in (NAT, INT)} for term in (stated, claim))
    if next(letters) != next(letters) or not value.variables or unknown in value.walk():
        return None
    if not any(unknown in side.walk() for side in stated.args if side is not unknown):
        return None  # it was solved already, so this may be another formula for it
    kept = tuple(fact for fact in problem.facts if fact.term is not premise.term and not fact.earlier)
    assumed = (*(fact.term for fact in kept), *definedness(problem).granted)

    def put_in(solution: Term) -> numerics.Search:
        return search(traversal.replace(stated, {unknown: solution}), (*assumed, *_positive(solution)), 1.0)

    if not (witness := put_in(value).witness):
        return None
    solved = (
        edit
        for edit, reading in islice(_edited(problem), 4 * MOST_SEARCHES)
        if reading.left is unknown and not witness.refutes(traversal.replace(stated, {unknown: reading.right}))
        if (found := put_in(reading.right)).tested and not found.witness
    )
    return Rearrangement(replace(problem, facts=(*kept, replace(premise, term=stated))), witness, next(solved, None))


def _atoms(term: Term) -> Iterator[Term]:
    """The outermost numbers that are values of an unknown function, or that take a function or a measure."""
    if isinstance(term.type, Number) and not all(isinstance(arg.type, Number) for arg in term.args):
        yield term
    else:
        yield from (atom for arg in term.args for atom in _atoms(arg))


def _proportional(one: Term, other: Term) -> Term:
    """That the gaps of two inequalities are in the same ratio at any two points."""
    gaps = [claim.args[0] - claim.args[1] for claim in (one, other)]
    twins = {variable: Var(variable.name + "''", variable.type) for variable in other.variables}
    return (gaps[0] * gaps[1].subs(twins)).eq(gaps[1] * gaps[0].subs(twins))


def _at_the_same_letters(premise: Term, claim: Term) -> Term:
    while premise.op is ops.forall and isinstance(body := premise.args[0], Lambda) and body.var in claim.variables:
        premise = body.body
    return premise


def _positive(claim: Term) -> Sequence[Term]:
    numbers = (part for part in claim.walk() if part.type is REAL and part.op in (None, ops.call) and part.variables)
    return [number > 0 for number in dict.fromkeys(numbers) if {*number.variables} <= {*claim.variables}]


def _edited(problem: Problem) -> Iterator[tuple[Edit, Reading]]:
    for edit in edits.unchecked(problem):
        with suppress(ReadError, TermError):
            reading = problem.rewritten(readings(edit.left, edit.relation, edit.right, problem.reading.scope)[0])
            if (reading.claim.op in ORDERS) == (problem.claim.op in ORDERS):
                yield edit, reading

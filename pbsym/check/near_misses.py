"""Near misses: false inequalities that one small edit turns into a standard result, or into their own premise.

Many edits make an inequality true by weakening it, so that alone tells of no mistake. These two kinds do.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pbsym import numerics
from pbsym.check import edits
from pbsym.check.evidence import Edit, Typo
from pbsym.check.proving import proof_of
from pbsym.check.quickcheck import QUICK, search
from pbsym.check.side_conditions import definedness
from pbsym.claims import FUEL
from pbsym.errors import TermError
from pbsym.latex.read import ReadError, Reading, readings
from pbsym.numerics.models.sampling_hints import ORDERS
from pbsym.prose import syntax
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.tactics.labels import Method
from pbsym.terms import REAL, Lambda, Term, ops, vocabulary

MOST_SEARCHES, MOST_PROOFS = 10, 2
_AVERAGES = (ops.integral, vocabulary.probability, vocabulary.variance)
_CALCULATIONS = {method.value for method in Method}


class Rearrangement(NamedTuple):
    """The step's problem under the premise, a counterexample to it, and the edit after which the two say the same."""

    problem: Problem
    witness: numerics.Witness
    edit: Edit


def of_a_standard_result(problem: Problem, witness: numerics.Witness) -> Edit | None:
    """The edit after which a named result proves a bound on a mean or a probability, from the same facts."""
    is_plain = problem.step.relation in syntax.ORDERS and problem.term is problem.claim and not problem.opaque
    if not is_plain or not any(part.op in _AVERAGES for part in problem.claim.walk()):
        return None
    assumed = (*problem.terms, *definedness(problem).granted)
    witnesses, proofs = [witness], 0
    for edit, reading in _edited(problem):
        if len(witnesses) > MOST_SEARCHES or proofs == MOST_PROOFS:
            break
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


def of_a_premise(problem: Problem, premise: Fact, is_sufficient: bool) -> Rearrangement | None:
    """A slip in rearranging or solving an inequality: after one edit, the two have the same case of equality.

    The step follows from the premise or, if it `is_sufficient`, implies it. Every number is taken to be positive, so
    that dropping one is no slip.
    """
    claim, stated = problem.claim, _at_the_same_letters(premise.term, problem.claim)
    if claim.op not in ORDERS or stated.op not in ORDERS or {*stated.variables} != {*claim.variables}:
        return None
    if {side.key for side in stated.args} & {side.key for side in claim.args}:
        return None  # a side that is kept may be bounded in any way
    kept = tuple(fact for fact in problem.facts if fact.term is not premise.term)
    assumed = (*(fact.term for fact in kept), *definedness(problem).granted, *_positive(claim))

    def inference(step: Term) -> numerics.Search:
        return search(stated, (*assumed, step), 1.0) if is_sufficient else search(step, (*assumed, stated), 1.0)

    if not (witness := inference(claim).witness):
        return None
    tight, witnesses = (*assumed, ops.eq(*stated.args)), list[numerics.Witness]()
    for edit, reading in _edited(problem):
        equality = ops.eq(*reading.claim.args)
        if len(witnesses) > MOST_SEARCHES:
            break
        if any(known.refutes(equality) for known in witnesses):
            continue
        if (found := search(equality, tight, 2 * QUICK)).witness:
            witnesses.append(found.witness)
        elif not found.tested:
            break
        elif found.tested > edits.FEW_POINTS and not inference(reading.claim).witness:
            return Rearrangement(replace(problem, facts=(*kept, replace(premise, term=stated))), witness, edit)
    return None


def _at_the_same_letters(premise: Term, claim: Term) -> Term:
    while premise.op is ops.forall and isinstance(body := premise.args[0], Lambda) and body.var in claim.variables:
        premise = body.body
    return premise


def _positive(claim: Term) -> Sequence[Term]:
    numbers = (part for part in claim.walk() if part.type is REAL and part.op in (None, ops.call) and part.variables)
    return [number > 0 for number in dict.fromkeys(numbers) if {*number.variables} <= {*claim.variables}]


def _edited(problem: Problem) -> Iterator[tuple[Edit, Reading]]:
    for edit in edits.of_an_inequality(problem):
        with suppress(ReadError, TermError):
            if (reading := readings(edit.left, edit.relation, edit.right, problem.reading.scope)[0]).claim.op in ORDERS:
                yield edit, reading

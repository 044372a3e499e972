"""When a kernel theorem makes a step `proved`: its sides must be defined, and what it took for granted possible."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pbsym import numerics
from pbsym.claims import FUEL, Proved, prove
from pbsym.latex.read.elaborate.propositions import ORDERS
from pbsym.prose.elaborate.problem import Problem
from pbsym.terms import EXT, Lambda, MeasureType, Number, Term, Var, ops
from pbsym.terms.vocabulary import KL, jointly_measurable

# A claim that no point bears out, and that has unknown symbols or facts beyond reach, is mostly misread or short of its
# context. If it has a proof, that is a short one.
FUEL_WITHOUT_EVIDENCE = 900
FUEL_FOR_AN_INFERENCE = 900  # from the last steps alone
_LEAST_FUEL = 250


@dataclass(frozen=True)
class Proof:
    rule: str
    hypotheses: tuple[Term, ...]
    narrows_a_range: bool  # one that is not among the facts may fail at a point that a search could find


@lru_cache(maxsize=256)
def _prove(claim: Term, facts: tuple[Term, ...], fuel: int) -> Proved | None:
    return prove(claim, facts, fuel)


def are_contradictory(facts: Sequence[Term]) -> bool:
    return bool(facts) and _prove(ops.FALSE, tuple(facts), FUEL_WITHOUT_EVIDENCE) is not None


def proves_any_gap(problem: Problem) -> bool:
    """Whether its facts put the two sides any distance apart: a contradiction that takes more than arithmetic."""
    left, right = problem.reading.left, problem.reading.right
    if not isinstance(left.type, Number):
        return False
    claim = ORDERS.get(problem.relation, ops.eq)(left, right + Var("gap"))
    return _prove(claim, tuple(problem.terms), FUEL_FOR_AN_INFERENCE) is not None


def proof_of(problem: Problem, facts: Sequence[Term], found: numerics.Search, fuel: int) -> Proof | None:
    """`found` is what a search made of the problem. In the kernel, two undefined values are equal."""
    if found.undefined and not found.tested:
        return None
    if (proved := _prove(problem.term, tuple(facts), fuel)) is None:
        return None
    hypotheses = list(proved.theorem.hypotheses)
    if found.undefined or not found.tested:
        for side in _sides_to_define(problem.term):
            if (defined := _prove(side <= side, tuple(facts), FUEL)) is None:
                return None
            hypotheses += defined.theorem.hypotheses
    known = {term.key for term in facts}
    granted = (term for term in hypotheses if term.key not in known)
    return Proof(proved.rule, tuple(dict.fromkeys(hypotheses)), not all(map(_is_regularity, granted)))


class FuelBudget:
    """The fuel that the proofs of one step share. After a long search has failed, another form seldom needs as much."""

    def __init__(self) -> None:
        self._most = FUEL

    def proof_of(self, problem: Problem, facts: Sequence[Term], found: numerics.Search, fuel: int) -> Proof | None:
        proof = proof_of(problem, facts, found, fuel := min(fuel, self._most))
        if proof is None and 3 * fuel >= self._most:
            self._most = max(_LEAST_FUEL, self._most // 3)
        return proof


def is_guesswork(problem: Problem) -> bool:
    """Whether it has symbols that were not understood, and uses other steps that may have the same."""
    return bool(problem.opaque) and any(fact.earlier for fact in problem.facts)


def fuel_for(problem: Problem, found: numerics.Search, is_first: bool) -> int:
    """`is_first`: of the likeliest reading, with its own facts."""
    if not found.tested and (problem.opaque or found.unmet or not is_first):
        return FUEL_WITHOUT_EVIDENCE // (4 if is_guesswork(problem) else 2)
    return FUEL // ((1 if is_first else 3) * (2 if problem.opaque else 1))


def _is_regularity(condition: Term) -> bool:
    """Measurability, or a finite mean under an arbitrary measure: the finite models of a search all have it."""
    while condition.op in (ops.forall, ops.implies) or isinstance(condition, Lambda):
        condition = condition.args[-1]
    if condition.op is ops.finite and (total := condition.args[0]).op in (ops.integral, KL):
        measures = (part for part in total.walk() if isinstance(part.type, MeasureType))
        return all(isinstance(measure, Var) or measure.op is ops.iid for measure in measures)
    return condition.op in (ops.measurable, jointly_measurable)


def _sides_to_define(claim: Term) -> list[Term]:
    """An order holds only between defined values, so it needs none."""
    relation = claim.args[0] if claim.op is ops.not_ else claim
    if relation.op is None or not (relation is not claim or relation.op in (ops.eq, ops.ne)):
        return []
    sides = [side for side in relation.args if side.type is EXT]
    return sides[:1] if claim.op is ops.eq and len(sides) == 2 else [] if claim.op is ops.eq else sides

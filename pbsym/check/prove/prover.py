"""The search for a proof of one claim, and the guards against a proof that says nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from pbsym import kernel
from pbsym.check.prove import likely, named, results
from pbsym.check.prove.granted import definedness, is_refuted, may_be_granted, measurability
from pbsym.check.prove.naming import rule_name
from pbsym.kernel import Theorem
from pbsym.steps.arithmetic import follows, relevant_facts
from pbsym.steps.context import Context, Exhausted
from pbsym.steps.logic import backward, cut, rewrite, rhs
from pbsym.steps.search import Solver, Strategy
from pbsym.steps.search.estimates import placing
from pbsym.steps.search.strategies import FIRST, FUEL, LATER, thorough
from pbsym.terms import Term, all_of, ops

STRATEGIES = (
    Strategy("the earlier event", likely.from_earlier, FUEL),
    Strategy("", likely.from_catalogue, FUEL),
    Strategy("Markov's inequality", likely.by_markov, FUEL),
    Strategy("", likely.by_tail, FUEL),
    Strategy("the change of measure", results.change_of_measure, FUEL),
    *FIRST,
    Strategy("Chernoff's bound", results.chernoff, FUEL),
    Strategy("Hoeffding's lemma", placing(results.hoeffding, ops.integral, normal=True), 4000),
    *LATER,
)


@dataclass(frozen=True)
class Proved:
    """The theorem's hypotheses are the facts that were used, and what was taken for granted."""

    theorem: Theorem
    rule: str


def prove(claim: Term, facts: Sequence[Term] = ()) -> Proved | None:
    """A kernel proof of the claim, or None. From contradictory facts it proves `ops.FALSE` and nothing else."""
    try:
        return _prove(claim, facts)
    except Exhausted:
        return None


def _prove(claim: Term, facts: Sequence[Term]) -> Proved | None:
    if claim is ops.FALSE:
        absurd = _contradiction(thorough(facts), facts)
        return absurd and Proved(absurd, "a contradiction")
    ground = Ground(thorough([*facts, *measurability([claim, *facts])], [named.named_value]), facts)
    if not ground.admit(named.domains([claim, *facts])):
        return None
    ground.context = ground.context.given(*named.total_masses(ground.context, claim))
    values = [named.named_value(ground.context, divergence) for divergence in named.divergences(claim)]
    if not all(values):
        return None
    meaning, solver = rewrite(claim, *filter(None, values)), Solver(STRATEGIES)
    if not ground.admit(definedness(rhs(meaning))) or (proof := solver.solve(ground.context, rhs(meaning))) is None:
        return None
    # An equation holds between two undefined values too, so what makes the sides defined is always listed.
    theorem = reduce(cut, map(kernel.assume, ground.granted), backward(meaning, proof))
    if any(hypothesis.key not in ground.context.assumed for hypothesis in theorem.hypotheses):
        return None
    ground.context.search.fuel = FUEL
    if theorem.hypotheses and _contradiction(ground.context, [rhs(meaning), *theorem.hypotheses]):
        return None
    return Proved(theorem, rule_name(theorem, solver.used))


class Ground:
    """The facts, with the conditions that have been proved from them or `granted`."""

    def __init__(self, context: Context, facts: Sequence[Term]) -> None:
        self.context, self.facts = context, facts
        self.granted: list[Term] = []

    def admit(self, conditions: Sequence[Term]) -> bool:
        for condition in conditions:
            if self.context.check(condition):
                continue
            if not may_be_granted(condition, self.facts):
                meaning = self.context.normal(condition)
                if not (proof := self.context.check(rhs(meaning), deep=True)):
                    return False
                self.context = self.context.given(backward(meaning, proof))
            elif is_refuted(self.context, condition):
                return False
            else:
                self.granted.append(condition)
                self.context = self.context.given(condition, *self._in_normal_form(condition))
        return True

    def _in_normal_form(self, condition: Term) -> list[Theorem]:
        """The side conditions of a rewrite speak of normal forms."""
        if condition.op not in (ops.ne, ops.gt, ops.ge):
            return []
        return [kernel.transport(self.context.normal(condition), kernel.assume(condition))]


def _contradiction(context: Context, about: Sequence[Term]) -> Theorem | None:
    """From the facts on the atoms of the claims, leaving out the distributions, which no arithmetic sees into."""
    scalar = [claim for claim in about if not any(map(named.is_named, claim.walk()))]
    return follows(ops.FALSE, *relevant_facts(context, all_of(*scalar), 2))

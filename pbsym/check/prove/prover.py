"""The search for a proof of one claim, and the guards against a proof that says nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from pbsym import kernel
from pbsym.check.prove import likely, results
from pbsym.check.prove.granted import definedness, is_refuted, may_be_granted, measurability
from pbsym.check.prove.named import known_of, named_value
from pbsym.check.prove.naming import rule_name
from pbsym.kernel import Theorem
from pbsym.steps.arithmetic import follows, relevant_facts
from pbsym.steps.context import Context
from pbsym.steps.logic import cut
from pbsym.steps.search import Solver, Strategy
from pbsym.steps.search.estimates import placing
from pbsym.steps.search.strategies import FIRST, FUEL, LATER, thorough
from pbsym.terms import Term, all_of, ops

STRATEGIES = (
    Strategy("the earlier event", likely.from_earlier, early=True),
    Strategy("", likely.from_catalogue, early=True),
    Strategy("Markov's inequality", likely.by_markov, early=True),
    Strategy("", likely.by_tail, early=True),
    Strategy("the change of measure", results.change_of_measure, early=True),
    *FIRST,
    Strategy("Chernoff's bound", results.chernoff),
    Strategy("Hoeffding's lemma", placing(results.hoeffding, ops.integral, normal=True)),
    *LATER,
)


@dataclass(frozen=True)
class Proved:
    """The theorem's hypotheses are the facts that were used, and what was taken for granted."""

    theorem: Theorem
    rule: str


def prove(claim: Term, facts: Sequence[Term] = ()) -> Proved | None:
    """A kernel proof of the claim, or None. From contradictory facts it proves `ops.FALSE` and nothing else."""
    if claim is ops.FALSE:
        absurd = _contradiction(thorough(facts), facts)
        return absurd and Proved(absurd, "a contradiction")
    context = thorough([*facts, *measurability([claim, *facts])], [named_value])
    context = context.given(*known_of(context, [claim, *facts]))
    granted = []
    for condition in definedness(claim):
        if not context.check(condition):
            if not may_be_granted(condition, facts):
                if not (proof := context.check(condition, deep=True)):
                    return None
                context = context.given(proof)
            elif is_refuted(context, condition):
                return None
            else:
                granted.append(condition)
                context = context.given(condition)
    solver = Solver(STRATEGIES)
    if (theorem := solver.solve(context, claim)) is None:
        return None
    # An equation holds between two undefined values too, so what makes the sides defined is always listed.
    theorem = reduce(cut, map(kernel.assume, granted), theorem)
    context.search.fuel = FUEL
    if any(hypothesis.key not in context.assumed for hypothesis in theorem.hypotheses):
        return None
    if theorem.hypotheses and _contradiction(context, [claim, *theorem.hypotheses]):
        return None
    return Proved(theorem, rule_name(theorem, solver.used))


def _contradiction(context: Context, about: Sequence[Term]) -> Theorem | None:
    return follows(ops.FALSE, *relevant_facts(context, all_of(*about), 2))

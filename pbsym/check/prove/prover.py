"""The search for a proof of one claim, and the guard against a proof from contradictory assumptions."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbsym.check.prove.granted import definedness, measurability
from pbsym.kernel import Theorem
from pbsym.steps import Context
from pbsym.steps.arithmetic import follows, relevant_facts
from pbsym.terms import Term, all_of, ops


@dataclass(frozen=True)
class Proved:
    """The theorem's hypotheses are the facts that were used, and what was taken for granted."""

    theorem: Theorem
    rule: str


def prove(claim: Term, facts: Sequence[Term] = ()) -> Proved | None:
    """A kernel proof of the claim, or None."""
    context = Context([*facts, *measurability([claim, *facts])])
    context.search.fuel = 1500
    for condition in definedness(claim):
        if not context.check(condition):
            context = context.given(condition)
    theorem = context.check(claim, deep=True)
    if theorem is None or follows(ops.FALSE, *relevant_facts(context, all_of(claim, *theorem.hypotheses), 2)):
        return None
    return Proved(theorem, "algebra")

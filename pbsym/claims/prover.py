"""The search for a proof of one claim, and the guards against a proof that says nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbsym.claims import distributions, high_probability, results
from pbsym.claims.proof_context import ProofContext
from pbsym.claims.rule_labels import rule_name
from pbsym.claims.side_conditions import definedness, is_about_infinity
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.arithmetic import follows, relevant_facts
from pbsym.tactics.context import Exhausted
from pbsym.tactics.conv import eq_mpr, rewrite, rhs
from pbsym.tactics.search import Solver, Strategy
from pbsym.tactics.strategies.estimates import at_subterm
from pbsym.tactics.strategies.goal_patterns import like_hoeffding
from pbsym.tactics.strategies.table import FIRST, FUEL, LATER, thorough
from pbsym.terms import PROP, Number, Term, all_of, ops

STRATEGIES = (
    Strategy("the earlier event", high_probability.from_earlier, FUEL),
    Strategy("", high_probability.from_catalogue, FUEL),
    Strategy("Markov's inequality", high_probability.by_markov, FUEL),
    Strategy("", high_probability.by_tail, FUEL),
    Strategy("the change of measure", results.change_of_measure, FUEL),
    Strategy("Chernoff's bound", results.chernoff, FUEL),
    *FIRST,
    Strategy(
        "Hoeffding's lemma", at_subterm(results.hoeffding, ops.integral, normal=True), 4000, goes_first=like_hoeffding
    ),
    *LATER,
)


@dataclass(frozen=True)
class Proved:
    """The theorem's hypotheses are the facts that were used, what was taken for granted, and any result cited."""

    theorem: Theorem
    rule: str


def prove(claim: Term, facts: Sequence[Term] = (), fuel: int = FUEL) -> Proved | None:
    """A kernel proof of the claim, or None. From contradictory facts it proves `ops.FALSE` and nothing else."""
    try:
        return _prove(claim, facts, fuel)
    except (Exhausted, RecursionError):
        return None


def _prove(claim: Term, facts: Sequence[Term], fuel: int) -> Proved | None:
    if claim is ops.FALSE:
        context = thorough(facts)
        context.search.fuel = fuel
        absurd = _contradiction(context, facts)
        return absurd and Proved(absurd, "a contradiction")
    ground = ProofContext(claim, facts, fuel)
    if not ground.admit(distributions.domains([claim, *ground.facts])):
        return None
    ground.know(*distributions.total_masses(ground.context, claim))
    if not ground.admit(definedness(claim)):
        return None
    values = [distributions.named_value(ground.context, divergence) for divergence in distributions.divergences(claim)]
    if not all(values):
        return None
    meaning, solver = rewrite(claim, *filter(None, values)), Solver(STRATEGIES)
    if (proof := solver.solve(ground.whole, rhs(meaning))) is None:
        return None
    if is_about_infinity(claim) and not all(ground.whole.check(side <= side, deep=True) for side in _compared(claim)):
        return None
    ground.context.search.fuel = FUEL
    if (theorem := ground.settled(eq_mpr(meaning, proof))) is None:
        return None
    allowed = ground.whole.assumed | {cited.key for cited in solver.cited}
    if any(hypothesis.key not in allowed for hypothesis in theorem.hypotheses):
        return None
    ground.context.search.fuel = FUEL
    if theorem.hypotheses and _contradiction(ground.whole, [rhs(meaning), *theorem.hypotheses]):
        return None
    if not ground.can_be_met(theorem.hypotheses):
        return None
    return Proved(theorem, rule_name(theorem, solver.used))


def _compared(claim: Term) -> list[Term]:
    is_identity = claim.op in (ops.eq, ops.ne) and isinstance(claim.args[0].type, Number)
    return (
        [*claim.args] if is_identity else [side for part in claim.args if part.type is PROP for side in _compared(part)]
    )


def _contradiction(context: Context, about: Sequence[Term]) -> Theorem | None:
    """From the facts on the atoms of the claims, leaving out the distributions, which no arithmetic sees into."""
    scalar = [claim for claim in about if not any(map(distributions.is_named, claim.walk()))]
    return follows(ops.FALSE, *relevant_facts(context, all_of(*scalar), 2))

"""`prove`, the search for a proof of one claim, with the guards against a proof that says nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbsym.claims import distributions
from pbsym.claims.proof_context import ProofContext
from pbsym.claims.side_conditions import (
    definedness,
    is_about_infinity,
    of_random_vectors,
    of_stated_means,
    of_stated_roots,
    of_summands,
)
from pbsym.kernel import Theorem
from pbsym.tactics import FUEL, Context
from pbsym.tactics.arithmetic import follows, relevant_facts
from pbsym.tactics.context import Exhausted
from pbsym.tactics.conv import eq_mpr, rewrite, rhs
from pbsym.tactics.index import Lemma
from pbsym.tactics.labels import Method, rule_name
from pbsym.terms import PROP, Number, Term, all_of, ops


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
        absurd = _contradiction(Context(facts).thorough(fuel), facts)
        return absurd and Proved(absurd, "a contradiction")
    setting = ProofContext(claim, facts, fuel)
    if not setting.admit(distributions.domains([claim, *setting.facts])):
        return None
    setting.know(*distributions.total_masses(setting.context, claim))
    if not setting.admit([*of_stated_means(setting.facts), *of_summands(claim), *definedness(claim)]):
        return None
    setting.admit(of_stated_roots(setting.facts, claim))
    setting.offer(of_random_vectors(claim, setting.facts))
    values = [distributions.named_value(setting.context, divergence) for divergence in distributions.divergences(claim)]
    if not all(values):
        return None
    meaning = rewrite(claim, *filter(None, values))
    proof, used = setting.context.search.record(lambda: setting.whole.solve(rhs(meaning)))
    if proof is None:
        return None
    if is_about_infinity(claim) and not all(setting.whole.check(side <= side, deep=True) for side in _compared(claim)):
        return None
    setting.context.search.fuel = FUEL
    if (theorem := setting.discharge_deferred(eq_mpr(meaning, proof))) is None:
        return None
    cited = {source.key for lemma in used if isinstance(lemma, Lemma) for source in lemma.rule.theorem.hypotheses}
    allowed = setting.whole.assumed | cited
    if any(hypothesis.key not in allowed for hypothesis in theorem.hypotheses):
        return None
    setting.context.search.fuel = FUEL
    if theorem.hypotheses and _contradiction(setting.whole, [rhs(meaning), *theorem.hypotheses]):
        return None
    if not setting.can_be_met(theorem.hypotheses):
        return None
    is_assumed = any(hypothesis.key == claim.key for hypothesis in theorem.hypotheses)
    rule = "assumption" if is_assumed else rule_name([*used, Method.CLOSED_FORM] if values else used)
    return Proved(theorem, f"{rule}, which cites a published inequality" if cited else rule)


def _compared(claim: Term) -> list[Term]:
    is_identity = claim.op in (ops.eq, ops.ne) and isinstance(claim.args[0].type, Number)
    return (
        [*claim.args] if is_identity else [side for part in claim.args if part.type is PROP for side in _compared(part)]
    )


def _contradiction(context: Context, about: Sequence[Term]) -> Theorem | None:
    """⊢ false, from the facts on the atoms of the claims other than named distributions."""
    scalar = [claim for claim in about if not any(map(distributions.is_named, claim.walk()))]
    return follows(ops.FALSE, *relevant_facts(context, all_of(*scalar), 2))

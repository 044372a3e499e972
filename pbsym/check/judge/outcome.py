"""A verdict with its grounds, and how it is told."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pbsym import numerics
from pbsym.check.context import Claim
from pbsym.check.context.entries import Kind
from pbsym.check.context.facts import Fact
from pbsym.check.context.problem import Problem
from pbsym.check.verdicts import Assumption, Step, Verdict, Witness
from pbsym.document.model import Notice
from pbsym.latex.read import spell
from pbsym.latex.write import text
from pbsym.terms import Term
from pbsym.terms.plain import plain_name

HOLDING = (Verdict.PROVED, Verdict.ROUNDED, Verdict.TESTED)
FINDINGS = (Verdict.WRONG, Verdict.DOUBTFUL)
_SIGNS = {"approx": "≈", "equiv": "≡", "in": "∈", "sim": "∼", "ll": "≪", "to": "→", "propto": "∝", "subset": "⊂"}


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    reason: str
    reading: str = ""
    rule: str = ""
    assumptions: tuple[Assumption, ...] = ()
    witness: Witness | None = None
    suggestion: str = ""
    notes: tuple[str, ...] = ()
    read: bool = True
    warning: Notice | None = None


def step_of(claim: Claim, outcome: Outcome) -> Step:
    relation = claim.sign.relation
    return Step(
        claim.position,
        _SIGNS.get(relation, relation),
        claim.source(claim.place),
        claim.source(claim.place + 1),
        outcome.verdict,
        outcome.reason,
        block=claim.mention.index,
        offset=claim.sign.start,
        display=claim.mention.block.display,
        read=outcome.read and claim.left is not None and claim.right is not None,
        reading=outcome.reading,
        rule=outcome.rule,
        assumptions=outcome.assumptions,
        witness=outcome.witness,
        suggestion=outcome.suggestion,
        notes=outcome.notes,
    )


def shown(witness: numerics.Witness) -> Witness:
    return Witness(witness.values, witness.lhs, witness.rhs)


def assumption(fact: Fact) -> Assumption:
    if fact.entry is None:
        return Assumption(text(fact.term), fact.source or "understood", fact.position)
    return Assumption(text(fact.term), fact.entry.source, fact.entry.position)


def assumptions(
    problem: Problem, facts: Iterable[Fact], hypotheses: Sequence[Term] | None = None
) -> tuple[Assumption, ...]:
    """The definitions and guesses behind the reading, and the facts: of a proof, only those among its hypotheses."""
    listed = [
        Assumption(
            f"{plain_name(spell(entry.subjects[0]))} = {text(body)}",
            entry.source,
            entry.position,
        )
        for entry, body in problem.definitions
    ]
    known = {fact.term.key: fact for fact in facts}
    for term in [fact.term for fact in known.values()] if hypotheses is None else hypotheses:
        listed.append(assumption(known.get(term.key) or Fact(term, source="taken for granted")))
    said = {key.removesuffix("_") for entry in problem.entries if entry.kind is not Kind.MENTION for key in entry.keys}
    listed += [
        Assumption(guess.words, "reading")
        for guess in problem.guesses
        if guess.kind == "choice" or guess.name not in said
    ]
    return tuple(dict.fromkeys(listed))

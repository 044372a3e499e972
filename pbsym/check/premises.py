"""What a verdict rests on, as it is listed: definitions, facts, and the defaults of the reading."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pbsym import numerics
from pbsym.check.codes import Code
from pbsym.check.defaults import defaults
from pbsym.check.evidence import Evidence, Premise
from pbsym.check.verdicts import Witness
from pbsym.latex.read import spell
from pbsym.latex.write import latex, text
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import WORDS, Entry
from pbsym.prose.goals import Earlier, Goal
from pbsym.terms import Term
from pbsym.terms.plain import plain_name
from pbsym.terms.traversal import conjuncts

GRANTED = "taken for granted"


class Reason(NamedTuple):
    """A code with what fills its message."""

    code: Code
    detail: str = ""
    source: Entry | Earlier | None = None
    condition: Sequence[Term] = ()  # that would mend the step


def cite(goal: Goal, source: Entry | Earlier | None) -> int | None:
    source = source.origin or source if isinstance(source, Entry) else source
    return goal.sources.index(source) if source in goal.sources else None


def because(goal: Goal, problem: Problem, reason: Reason) -> Evidence:
    condition = "; ".join(latex(part) for term in reason.condition for part in conjuncts(term))
    return Evidence(reason.code, reason.detail, cite(goal, reason.source), text(problem.term), condition=condition)


def quoted(entry: Entry) -> str:
    """An entry that was not understood, for a message."""
    words = entry.words.replace("$", "…")[:60] if entry.kind in WORDS else ""
    return f"“{words}”" if words.strip("… ") else "the condition"


def shown(witness: numerics.Witness) -> Witness:
    """An earlier step may have read a letter as something of another sort, which then has a value of its own."""
    names = [name for name, _ in witness.values]
    values = (
        (f"{name} (as read elsewhere)" if name in names[:at] else name, value)
        for at, (name, value) in enumerate(witness.values)
    )
    return Witness(tuple(values), witness.lhs, witness.rhs)


def premise(goal: Goal, fact: Fact) -> Premise:
    source = fact.source or (fact.entry.source if fact.entry else "understood")
    return Premise(text(fact.term), source, cite(goal, fact.entry or fact.earlier))


def premises(
    goal: Goal, problem: Problem, facts: Iterable[Fact], hypotheses: Sequence[Term] | None = None
) -> tuple[Premise, ...]:
    """Of a proof, only the facts among its `hypotheses` are listed."""
    listed = [
        Premise(f"{plain_name(spell(entry.subjects[0]))} = {text(body)}", entry.source, cite(goal, entry))
        for entry, body in problem.definitions
    ]
    known = {fact.term.key: fact for fact in facts}
    for term in [fact.term for fact in known.values()] if hypotheses is None else hypotheses:
        listed.append(premise(goal, known.get(term.key) or Fact(term, source=GRANTED)))
    listed += [Premise(guess.words, "reading") for guess in problem.guesses if guess.kind in ("choice", "opaque")]
    listed += [Premise(words, "default") for words in defaults(problem)]
    return tuple(dict.fromkeys(listed))

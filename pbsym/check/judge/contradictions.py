"""A step whose assumptions contradict each other: which of them clash, and whether the author is warned."""

from collections.abc import Sequence
from dataclasses import replace

from pbsym.check.context.facts import Fact
from pbsym.check.context.phrases import Cue
from pbsym.check.judge.goal import Goal
from pbsym.check.judge.outcome import Outcome, assumption
from pbsym.check.judge.proving import are_contradictory
from pbsym.check.verdicts import Verdict
from pbsym.document.model import Notice
from pbsym.latex.write import text

CONTRADICTORY = "its assumptions contradict each other"
MOST_FACTS_TO_SIFT = 10
_PASSING = frozenset({Cue.FOR, Cue.WITH, Cue.IF, Cue.SUCH_THAT})


def under_a_contradiction(goal: Goal) -> Outcome:
    """A condition of "for all x with ..." may have been kept too long, so then the author is not warned."""
    clashing = _sifted(goal.facts)
    listed = tuple(map(assumption, clashing))
    found = Outcome(Verdict.UNCHECKED, CONTRADICTORY, text(goal.term), assumptions=listed)
    places = [one.position for one in listed if one.position]
    cues = [fact.entry.cue for fact in clashing if fact.entry and not fact.entry.is_authors_word]
    if not places or (len({place.line for place in places}) > 1 and not _PASSING.isdisjoint(cues)):
        return found
    stated = ", ".join(one.statement for one in listed)
    return replace(found, warning=Notice(places[-1], f"these assumptions contradict each other: {stated}"))


def _sifted(facts: Sequence[Fact]) -> list[Fact]:
    """Of a few, each is left out that the clash can do without."""
    kept = list(facts)
    for fact in facts if len(facts) <= MOST_FACTS_TO_SIFT else ():
        rest = [other for other in kept if other is not fact]
        if are_contradictory([other.term for other in rest]):
            kept = rest
    return kept

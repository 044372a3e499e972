"""`unpaid`: a step that needs two events of high probability, and claims more than the union bound gives."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence
from pbsym.check.premises import Reason, because, premises, shown
from pbsym.check.quickcheck import QUICK, search
from pbsym.errors import TermError
from pbsym.latex.read import ReadError, expression_readings
from pbsym.latex.write import text
from pbsym.prose.clauses import Chance
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.goals import Goal
from pbsym.terms import Num, ops

_WEAKENING = ("on the event", "approximate", "hedge", "asymptotic", "existential", "reductio", "embedded")


def unpaid(goal: Goal, problem: Problem, used: Sequence[Fact]) -> Evidence | None:
    """`used` are the facts of a proof. Each of two events has the step's own level, and the step fails off either.

    They may fail on different outcomes, unless the text draws the later one as a conclusion.
    """
    step, events = problem.step, [fact for fact in used if fact.on_an_event]
    level = step.modality.chance and step.modality.chance.level
    if (
        len(events) != 2
        or not level
        or not step.modality.concluded
        or any(word in step.modality for word in _WEAKENING)
    ):
        return None
    chances = [_chance(fact) for fact in events]
    cited = [goal.earlier[at] for at in sorted(goal.earlier.index(f.earlier) for f in events if f.earlier)]
    are_one = cited[0].event == cited[1].event if len(cited) == 2 else chances[0] is chances[1]
    if are_one or any(chance is None or chance.level != level for chance in chances):
        return None
    if cited and (later := cited[-1].step.modality):
        if "on the event" in later or (later.concluded and "analogy" not in later):
            return None
    sure = [fact.term for fact in problem.facts if not fact.on_an_event]
    found = [search(problem.term, (*sure, fact.term), QUICK).witness for fact in events]
    if found[0] and found[1]:
        with suppress(ReadError, TermError):
            each = expression_readings(level, problem.reading.scope)[0].left
            is_a_complement = each.op is ops.sub and each.args[0] is Num(1)
            both = ops.sub(1, ops.mul(2, each.args[1])) if is_a_complement else ops.sub(ops.mul(2, each), 1)
            reason = Reason(Code.SEPARATE_EVENTS, text(both), events[0].entry or events[0].earlier)
            listed = premises(goal, problem, used)
            return replace(because(goal, problem, reason), premises=listed, witness=shown(found[0]))
    return None


def _chance(fact: Fact) -> Chance | None:
    return fact.earlier.step.modality.chance if fact.earlier else fact.entry.chance if fact.entry else None

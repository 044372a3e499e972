"""From a scanned document to its steps, each with a verdict."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from pbsym.check.context import Claim, gather
from pbsym.check.hearsay import hearsay
from pbsym.check.judge.decide import Judge
from pbsym.check.judge.grounds import Grounds
from pbsym.check.judge.outcome import FINDINGS, HOLDING, Outcome, step_of
from pbsym.check.verdicts import Step, Verdict
from pbsym.document.model import Document, Notice

__all__ = ["judge_document"]


def judge_document(document: Document, wanted: Callable[[int], bool] | None = None) -> Iterator[Step | Notice]:
    """`wanted` says, by its index among the blocks, whether to judge a formula. No verdict depends on it."""
    hearsay.forget()
    judge = Judge()
    grounds = Grounds(partial(_guarded, judge))
    last: tuple[Claim, Step] | None = None
    for claim in gather(document):
        if isinstance(claim, Notice):
            yield claim
        elif wanted is None or wanted(claim.mention.index):
            step = step_of(claim, outcome := grounds.outcome(claim))
            if last and _share_a_bad_line(judge, *last, claim, step):  # a chain is one formula, so it is wanted whole
                step = replace(
                    step, same_finding_as=last[1].position, suggestion="" if last[1].suggestion else step.suggestion
                )
            if outcome.warning:
                yield outcome.warning
            last = claim, step
            yield step


def _guarded(judge: Judge, claim: Claim) -> Outcome:
    try:
        return judge.outcome(claim)
    except Exception as error:  # one step must not end the run
        return Outcome(Verdict.UNCHECKED, f"internal error: {type(error).__name__}: {error}")


def _share_a_bad_line(judge: Judge, first: Claim, first_step: Step, second: Claim, second_step: Step) -> bool:
    """Two false steps are one finding if the chain holds without the side between them."""
    if second.before[-1:] != (first,) or first_step.same_finding_as:
        return False
    if first_step.verdict not in FINDINGS or second_step.verdict is not first_step.verdict:
        return False
    kept = first if first.sign.relation != "=" else second
    return _guarded(judge, kept.between(first.left, second.right)).verdict in HOLDING

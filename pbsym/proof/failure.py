"""What a user is told when a step of their proof fails."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from pbsym.errors import Refusal
from pbsym.latex.write import text
from pbsym.tactics.context import Unproved
from pbsym.terms import Term

_OWN = (Path(__file__).parent, Path(__file__).parent.with_name("tactics"))


class FailedStep(Refusal):
    """A refusal with its place in the script, its goal and, if one is found, a counterexample."""

    def __init__(self, refusal: Refusal, goal: Term | None, hypotheses: Sequence[Term]) -> None:
        self.goal, self.hypotheses = goal, tuple(hypotheses)
        self.missing = refusal.claim if isinstance(refusal, Unproved) else None
        detail = refusal.detail if self.missing is None else f"could not prove {text(self.missing)}"
        super().__init__(refusal.step, refusal.condition, detail)
        frames = (frame for frame in inspect.stack(0) if Path(frame.filename).parent not in _OWN)
        caller = next(frame for frame in frames if Path(frame.filename).name != "contextlib.py")
        self.file, self.line = caller.filename, caller.lineno

    @cached_property
    def counterexample(self) -> str | None:
        from pbsym.numerics import search

        for subject, claim in (("the goal", self.goal), ("the condition", self.missing)):
            if claim is not None and (witness := search(claim, self.hypotheses).witness):
                values = "; ".join(f"{name} = {value}" for name, value in witness.values)
                sides = f"the left side is {witness.lhs} and the right side {witness.rhs}" if witness.lhs else ""
                return f"{subject} is false" + (f" at {values}" if values else "") + (f": {sides}" if sides else "")
        return None

    def __str__(self) -> str:
        notes = {"goal": self.goal if self.goal is None else text(self.goal), "counterexample": self.counterexample}
        lines = [f"{self.file}:{self.line}: {super().__str__()}"]
        return "\n  ".join(lines + [f"{label}: {note}" for label, note in notes.items() if note is not None])


@contextmanager
def reporting(goal: Term | None, hypotheses: Sequence[Term]) -> Iterator[None]:
    try:
        yield
    except FailedStep:
        raise
    except Refusal as refusal:
        raise FailedStep(refusal, goal, hypotheses) from None

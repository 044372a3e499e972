"""`FailedStep`, which tells an author where a step failed and which subgoal was left, in the letters of the script."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from pbsym.errors import Refusal
from pbsym.kernel.rules import TOO_HARD
from pbsym.latex.write import text
from pbsym.tactics.context import Exhausted, Unproved
from pbsym.tactics.polynomials import ONE
from pbsym.terms import Lambda, Term, Var, fresh, ops
from pbsym.terms.traversal import map_args

_OWN = (Path(__file__).parent, Path(__file__).parent.with_name("tactics"))


class FailedStep(Refusal):
    """A refusal with its place in the script, its goal and, if one is found, a counterexample.

    `missing` is the subgoal that was left, if the refusal names one.
    """

    def __init__(self, refusal: Refusal, goal: Term | None, hypotheses: Sequence[Term]) -> None:
        self.goal, self.hypotheses = goal, tuple(hypotheses)
        sources = [*hypotheses] if goal is None else [goal, *hypotheses]
        self.missing = _in_own_letters(refusal.claim, sources) if isinstance(refusal, Unproved) else None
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
        goal = None if self.goal is None or self.detail == f"could not prove {text(self.goal)}" else text(self.goal)
        notes = {"goal": goal, "counterexample": self.counterexample}
        lines = [f"{self.file}:{self.line}: {super().__str__()}"]
        return "\n  ".join(lines + [f"{label}: {note}" for label, note in notes.items() if note is not None])


@contextmanager
def reporting(goal: Term | None, hypotheses: Sequence[Term], step: str = "") -> Iterator[None]:
    """Turn a refusal, or a search that ran out of fuel, into a `FailedStep`."""
    try:
        yield
    except FailedStep:
        raise
    except Refusal as refusal:
        raise FailedStep(refusal, goal, hypotheses) from None
    except Exhausted as stop:
        left = next((claim for claim in stop.goals if goal is None or claim.key != goal.key), goal)
        raise FailedStep(
            Refusal(step, TOO_HARD) if left is None else Unproved(step, TOO_HARD, left), goal, hypotheses
        ) from None


def _in_own_letters(claim: Term, sources: Sequence[Term]) -> Term:
    """The claim with the prover's names for bound variables replaced by those that the sources bind."""
    names = [*dict.fromkeys(part.var for source in sources for part in source.walk() if isinstance(part, Lambda))]
    for var in sorted((var for var in claim.variables if var.name[0] in "~?"), key=lambda var: var.name):
        own = (name for name in names if name.type is var.type and name not in claim.variables)
        claim = claim.subs(var, next(own, fresh("x", var.type, claim.variables)))
    return with_bound_names(_as_by_hand(claim), names)


def _as_by_hand(term: Term) -> Term:
    """The term without the factors 1 and −1 that a normal form writes."""
    term = map_args(term, _as_by_hand)
    if term.op is ops.mul and term.args[0] in (ONE, -ONE):
        return term.args[1] if term.args[0] is ONE else -term.args[1]
    return term.args[0] - term.args[1].args[0] if term.op is ops.add and term.args[1].op is ops.neg else term


def with_bound_names(term: Term, names: Sequence[Var]) -> Term:
    """The term with each bound variable renamed to one of `names`, where one fits."""
    if isinstance(term, Lambda):
        usable = (var for var in names if var.type is term.var.type and var not in term.variables)
        spare = fresh("x", term.var.type, term.variables) if term.var.name[0] in "~?" else term.var
        var = term.var if term.var in names else next(usable, spare)
        return Lambda(var, with_bound_names(term(var), names))
    return term.func(*(with_bound_names(arg, names) for arg in term.args)) if term.args else term

"""Proof steps, and how one is placed: it rewrites some part of one side, and monotonicity carries that outward."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import a, b
from pbsym.steps.arithmetic import by_arithmetic
from pbsym.steps.atoms import BINDERS, is_abbreviation
from pbsym.steps.context import Context
from pbsym.steps.derivation import Derivation, Text
from pbsym.steps.lemma import evident
from pbsym.steps.logic import RELATIONS, in_turn, lhs, restate, rewrite, rhs, swapped
from pbsym.steps.rule import Mismatch, Rule
from pbsym.steps.scopes import congruence, enter, monotonicity
from pbsym.terms import EXT, Lambda, Op, Term, Var, ops

CONVERSE = {ops.eq: ops.eq, ops.le: ops.ge, ops.ge: ops.le, ops.lt: ops.gt, ops.gt: ops.lt}
_DIRECTION: dict[Any, int] = {ops.eq: 0, ops.le: 1, ops.lt: 1, ops.ge: -1, ops.gt: -1}
_STRICT = (ops.lt, ops.gt)


class Step:
    """A reason that proves. A subclass defines `at`, or `conclude` if its result is no relation with a given term."""

    name = "step"
    reason: Text = ()
    uses: tuple[Derivation, ...] = ()

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        """An equation or inequality with `term` on one side; None if it has the wrong form. Records its conditions."""
        return None

    def conclude(self, context: Context, conditions: list[Term]) -> Theorem:
        """What the step gives with no goal to aim at."""
        raise Refusal(self.name, "a goal", "say what this step is to prove")

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        if goal.op not in RELATIONS:
            raise Mismatch(self.name, "form", f"it proves an equation or an inequality, not {goal}")
        placing = Placing(self)
        for claim in (goal, CONVERSE[goal.op](*goal.args[::-1])):
            for result in placing.results(context, claim.args[0]):
                if proof := placing.finish(context, result, claim):
                    conditions += placing.conditions
                    return restate(proof if claim is goal else converse(proof), goal)
        raise placing.refusal(goal)

    def advance(self, context: Context, term: Term, relation: Op, conditions: list[Term]) -> Theorem:
        """⊢ term `relation` whatever the step makes of it."""
        placing = Placing(self)
        for result in placing.results(context, term):
            if proof := placing.finish(context, result, relation(term, rhs(result))):
                conditions += placing.conditions
                return proof
        raise placing.refusal(term)


class Placing:
    """One search for the place where a step applies, which remembers the most telling refusal."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.conditions: list[Term] = []
        self._refusals: list[tuple[int, Refusal]] = []

    def refusal(self, subject: Term) -> Refusal:
        default = (0, Mismatch(self.step.name, "form", f"it applies to no part of {subject}"))
        return max([default, *self._refusals], key=lambda ranked: ranked[0])[1]

    def results(self, context: Context, term: Term) -> Iterator[Theorem]:
        """Relations with `term` on the left."""
        for part in _parts(term):
            for result in self._results_at(context, part):
                if part is term:
                    yield result
                elif result.conclusion.op is ops.eq:
                    yield rewrite(term, result)
                elif lifted := self._lift(context, term, result):
                    yield lifted

    def _results_at(self, context: Context, part: Term) -> Iterator[Theorem]:
        try:
            self.conditions = []
            if result := self.step.at(context, part, self.conditions):
                yield result if lhs(result).key == part.key else converse(result)
        except Refusal as refusal:
            self._refusals.append((0 if isinstance(refusal, Mismatch) else 1, refusal))
        if is_abbreviation(part):
            meaning = kernel.unfold(part)
            yield from (compose(meaning, result) for result in self.results(context, rhs(meaning)))
        elif part.op in BINDERS:
            scope = enter(context, part)
            for inner in self.results(scope.context, scope.body):
                try:
                    if inner.conclusion.op is ops.eq:
                        result = congruence(context, part, scope, inner)
                    else:
                        result = monotonicity(context, part, scope, inner, self.step.name)
                except Refusal as refusal:
                    self._refusals.append((1, refusal))
                else:
                    yield result if lhs(result).key == part.key else converse(result)

    def _lift(self, context: Context, term: Term, result: Theorem) -> Theorem | None:
        new = swapped(term, {lhs(result): rhs(result)})
        lifted = by_arithmetic(context, term <= new, [result]) or by_arithmetic(context, term >= new, [result])
        if lifted is None:
            detail = f"it gives {result.conclusion}, but {term} is not shown to move one way with that part"
            self._refusals.append((2, Refusal(self.step.name, "monotonicity", detail)))
        return lifted

    def finish(self, context: Context, result: Theorem, goal: Term) -> Theorem | None:
        """Bridge from what the step gives to the right side of the goal."""
        have, want = result.conclusion.op, goal.op
        if _DIRECTION[have] not in (0, _DIRECTION[want]):
            self._refusals.append((2, Refusal(self.step.name, "direction", f"it gives {result.conclusion}")))
            return None
        enough = have is want or have in _STRICT
        for relation in dict.fromkeys([ops.eq, want] if enough else [want]):
            if bridge := context.check(relation(rhs(result), goal.args[1]), deep=True):  # type: ignore[misc]
                proof = compose(result, bridge)
                return proof if proof.conclusion.op is want else kernel.arithmetic(goal, proof)
        detail = f"it gives {rhs(result)}, which does not lead to {goal.args[1]}"
        self._refusals.append((3, Refusal(self.step.name, "conclusion", detail)))
        return None


def _parts(term: Term) -> list[Term]:
    """The compound subterms outside binders, outermost first."""
    parts = [term]
    for part in parts:
        parts += [arg for arg in part.args if arg.args and not isinstance(arg, Lambda) and arg not in parts]
    return parts


def converse(theorem: Theorem) -> Theorem:
    claim: Any = theorem.conclusion
    return kernel.symmetry(theorem) if claim.op is ops.eq else restate(theorem, CONVERSE[claim.op](*claim.args[::-1]))


def compose(first: Theorem, second: Theorem) -> Theorem:
    """From a ≤ b and b ≤ c: a ≤ c, and likewise for the other relations."""
    one, other = first.conclusion.op, second.conclusion.op
    if one is other is ops.eq:
        return in_turn(first, second)
    if _DIRECTION[one] * _DIRECTION[other] < 0:
        raise Refusal("chain", "direction", "a chain cannot go both up and down")
    joined = _transitivity(one, other).at(a=lhs(first), b=rhs(first), c=rhs(second))
    return kernel.modus_ponens(kernel.modus_ponens(joined, first), second)


@cache
def _transitivity(one: Any, other: Any) -> Rule:
    c = Var("c", EXT)
    relation = one if other is ops.eq or one in _STRICT else other
    return evident(relation(a, c), first=one(a, b), second=other(b, c))()

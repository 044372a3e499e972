"""`SubtermSearch`, which applies a rule to some part of a term and carries the result outward; `compose` for chains."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import a, b
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.atoms import BINDERS, is_abbreviation
from pbsym.tactics.binders import congruence, enter, monotonicity
from pbsym.tactics.context import Context, Unproved
from pbsym.tactics.conv import lhs, restate, rewrite, rhs, trans
from pbsym.tactics.law import arithmetic_law
from pbsym.tactics.rule import Mismatch, Rule
from pbsym.terms import EXT, Lambda, Term, Var, ops
from pbsym.terms.traversal import replace

CONVERSE = {ops.eq: ops.eq, ops.le: ops.ge, ops.ge: ops.le, ops.lt: ops.gt, ops.gt: ops.lt}
_DIRECTION: dict[Any, int] = {ops.eq: 0, ops.le: 1, ops.lt: 1, ops.ge: -1, ops.gt: -1}
_STRICT = (ops.lt, ops.gt)


class SubtermSearch:
    """One search for the place where a step applies, which remembers the most telling refusal."""

    def __init__(self, name: str, at: Callable[[Context, Term, list[Term]], Theorem | None]) -> None:
        self.name, self.at = name, at
        self.conditions: list[Term] = []
        self._refusals: list[tuple[int, Refusal]] = []

    def refusal(self, subject: Term) -> Refusal:
        default = (0, Mismatch(self.name, "form", f"it applies to no part of {subject}"))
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
            if result := self.at(context, part, self.conditions):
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
                        result = monotonicity(context, part, scope, inner, self.name)
                except Refusal as refusal:
                    self._refusals.append((1, refusal))
                else:
                    yield result if lhs(result).key == part.key else converse(result)

    def _lift(self, context: Context, term: Term, result: Theorem) -> Theorem | None:
        new = replace(term, {lhs(result): rhs(result)})
        lifted = by_arithmetic(context, term <= new, [result]) or by_arithmetic(context, term >= new, [result])
        if lifted is None:
            detail = f"it gives {result.conclusion}, but {term} is not shown to move one way with that part"
            self._refusals.append((2, Refusal(self.name, "monotonicity", detail)))
        return lifted

    def finish(self, context: Context, result: Theorem, goal: Term) -> Theorem | None:
        """The goal from what the rule gives, or None if the gap to its right side is not closed."""
        have, want = result.conclusion.op, goal.op
        if _DIRECTION[have] not in (0, _DIRECTION[want]):
            self._refusals.append((2, Refusal(self.name, "direction", f"it gives {result.conclusion}")))
            return None
        enough = have is want or have in _STRICT
        for relation in dict.fromkeys([ops.eq, want] if enough else [want]):
            if bridge := context.check(relation(rhs(result), goal.args[1]), deep=True):  # type: ignore[misc]
                proof = compose(result, bridge)
                return proof if proof.conclusion.op is want else kernel.arithmetic(goal, proof)
        self._refusals.append((3, Unproved(self.name, "conclusion", goal.func(rhs(result), goal.args[1]))))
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
        return trans(first, second)
    if _DIRECTION[one] * _DIRECTION[other] < 0:
        raise Refusal("chain", "direction", "a chain cannot go both up and down")
    joined = _transitivity(one, other).at(a=lhs(first), b=rhs(first), c=rhs(second))
    return kernel.modus_ponens(kernel.modus_ponens(joined, first), second)


@cache
def _transitivity(one: Any, other: Any) -> Rule:
    c = Var("c", EXT)
    relation = one if other is ops.eq or one in _STRICT else other
    return arithmetic_law(relation(a, c), first=one(a, b), second=other(b, c))()

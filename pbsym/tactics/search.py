"""Trying the strategies in turn, and remembering which of them a proof used."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from pbsym import kernel, numerics
from pbsym.errors import Refusal, TermError
from pbsym.kernel import Theorem
from pbsym.tactics.binders import enter
from pbsym.tactics.context import Context
from pbsym.tactics.conv import restate
from pbsym.terms import Term, ops

GENERAL_WORK = 1200
GLANCE = 0.05  # of the usual effort of a search for counterexamples
DEEPEST = 4  # strategies within strategies


class Strategy(NamedTuple):
    """`name` is for a reader, and empty if the strategy is mere bookkeeping.

    One that starts only on goals of its own shape may use `work` of the fuel. The others share a small allowance.
    """

    name: str
    attempt: Callable[[Solver, Context, Term], Theorem | None]
    work: int = 0
    nests: bool = False
    goes_first: Callable[[Term], bool] = lambda _: False


DIRECT = Strategy("", lambda _, context, goal: context.check(goal, deep=True), 2000)


class Solver:
    """`used` names the rules behind the proofs that `solve` has returned."""

    def __init__(self, strategies: Sequence[Strategy]) -> None:
        self.strategies = strategies
        self.used: list[str] = []
        self.cited: list[Term] = []  # published claims that those proofs keep as hypotheses
        self._open: list[Strategy] = []
        self._is_blind = False  # a search had no point to try, as the next would not

    def solve(self, context: Context, goal: Term) -> Theorem | None:
        before = len(self.used)
        try:
            proof = context.known.get(goal.key) or self._by_form(context, goal)
        except (Refusal, TermError):
            proof = None
        if proof is None:
            del self.used[before:]
        return proof and context.settle(restate(proof, goal))

    def _by_form(self, context: Context, goal: Term) -> Theorem | None:
        if goal.op is ops.and_:
            first = self.solve(context, goal.args[0])
            second = first and self.solve(context, goal.args[1])
            return first and second and kernel.conjoin(first, second)
        if goal.op is ops.implies:
            proof = self.solve(context.given(goal.args[0]), goal.args[1])
            return proof and kernel.discharge(goal.args[0], proof)
        if goal.op is ops.forall or goal.op is ops.almost_everywhere:
            scope = enter(context, goal)
            proof = context.check(goal) or (inner := self.solve(scope.context, scope.body)) and scope.close(inner)
            return proof or None
        if self._open and self._is_false(context, goal):
            return None
        return self._by_strategies(context, goal)

    def _is_false(self, context: Context, goal: Term) -> bool:
        """A counterexample to a guess is found sooner than every strategy is tried on it."""
        if self._is_blind:
            return False
        stated = [fact.conclusion for key, fact in context.known.items() if key in context.assumed]
        context.search.spend(30)
        found = numerics.search(goal, stated, effort=GLANCE)
        self._is_blind = not (found.witness or found.tested)
        return found.witness is not None

    def _by_strategies(self, context: Context, goal: Term) -> Theorem | None:
        pool = GENERAL_WORK
        for strategy in sorted(self.strategies, key=lambda strategy: not strategy.goes_first(goal)):
            if strategy is not DIRECT and (len(self._open) >= DEEPEST or self._open.count(strategy) > strategy.nests):
                continue
            before, proof, fuel = len(self.used), None, context.search.fuel
            self._open.append(strategy)
            try:
                with suppress(Refusal, TermError), context.search.allowing(strategy.work or pool):
                    proof = strategy.attempt(self, context, goal)
            finally:
                self._open.pop()
            if proof:
                self.used.insert(before, strategy.name)
                return proof
            del self.used[before:]
            if strategy is DIRECT and fuel - context.search.fuel >= strategy.work:
                return None  # every other strategy would need the same normal forms
            pool -= 0 if strategy.work else fuel - context.search.fuel
        return None

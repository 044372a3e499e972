"""The steps of probability: `Jensen`, `Tonelli`, `Independence` and `Markov`."""

from collections.abc import Callable
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.proof.step import Step
from pbsym.tactics import Context
from pbsym.tactics.binders import congruence, enter
from pbsym.tactics.conv import ascending, binder, restate, rewrite, rhs, trans
from pbsym.tactics.jensen import apply_jensen
from pbsym.tactics.laws.events import likely_consequence, markov_event
from pbsym.tactics.simp.linear import marginal
from pbsym.terms import REAL, Lambda, Term, as_term, bind, ops
from pbsym.terms.vocabulary import probability, with_probability


class Jensen(Step):
    """φ(E X) ≤ E φ(X) for a convex φ, and the reverse for a concave one. It applies to either side.

    The step finds φ and an interval that holds X, or takes them: `Jensen(lambda x: 1 / x, on=lambda x: x > 0)`.
    """

    name, reason = "Jensen", ("Jensen's inequality",)

    def __init__(self, function: Callable[[Term], Any] | None = None, on: Callable[[Term], Any] | None = None) -> None:
        self.function = function and as_function(function)
        self.interval = on and as_function(on)

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        return apply_jensen(context, term, conditions, self.function, self.interval)


def as_function(function: Any) -> Term:
    return as_term(function) if isinstance(function, Term) else bind(function, REAL)


class Tonelli(Step):
    """Exchange two integrals of a nonnegative, jointly measurable function."""

    name, reason = "Tonelli", ("Tonelli's theorem",)

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        if term.op is not ops.integral or (inner := binder(term).body).op is not ops.integral:
            return None
        if binder(term).var in inner.args[0].variables:
            detail = f"{inner.args[0]} depends on {binder(term).var}, the variable of the outer integral"
            raise Refusal(self.name, "a fixed inner measure", detail)
        return context.apply("tonelli", term, side=0, step=self.name, record=conditions, deep=True)


class Independence(Step):
    """The expectation of a product of independent, integrable factors is the product of their expectations."""

    name, reason = "independence", ("independence",)

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        if term.op is not ops.integral or binder(term).body.op not in (ops.mul, ops.product):
            return None
        if binder(term).body.op is ops.mul:
            return context.apply("independent_product", term, side=0, step=self.name, record=conditions)
        split = context.apply("independent_products", term, side=0, step=self.name, record=conditions)
        scope = enter(context, rhs(split))
        single = marginal(scope.context, scope.body) or rewrite(scope.body)
        return trans(split, congruence(context, rhs(split), scope, single))


def happened(likely: Theorem) -> Theorem:
    """What is known inside `Proof.in_event(likely)`, as a theorem to apply."""
    event = binder(likely.conclusion)
    return kernel.assume(event.body)


class Markov(Step):
    """`Markov()` bounds Pr[X ≥ t] by E[X]/t, for X ≥ 0 and t > 0.

    `Markov(premise, delta)` turns a proof of E[X] ≤ c into: with probability at least 1 − δ, X ≤ c/δ.
    """

    name, reason = "Markov", ("Markov's inequality",)

    def __init__(self, premise: Theorem | None = None, delta: Any = None) -> None:
        self.premise, self.delta = premise, delta

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        if term.op is not probability:
            return None
        return context.apply("markov", term, side=0, deep=True, step=self.name, record=conditions)

    def conclude(self, context: Context, conditions: list[Term]) -> Theorem:
        claim = ascending(self.premise.conclusion) if self.premise else ops.TRUE
        if self.premise is None or self.delta is None or claim.op is not ops.le or claim.args[0].op is not ops.integral:
            raise Refusal(self.name, "form", "it takes a proof of E[X] ≤ c, and δ")
        (measure, function), bound, delta = claim.args[0].args, claim.args[1], as_term(self.delta)
        var = context.fresh(binder(claim.args[0]).var, claim, delta)
        goal = with_probability(measure, 1 - delta, Lambda(var, function(var) <= bound / delta))
        likely = context.apply(markov_event(), goal, self.premise, deep=True, step=self.name, record=conditions)
        return restate(likely, goal)

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        if goal.op is not with_probability:
            return super().prove(context, goal, conditions)
        likely = self.conclude(context, conditions)
        if likely.conclusion.key == goal.key:
            return restate(likely, goal)
        if proof := context.attempt(likely_consequence(), goal, likely, deep=True, A=binder(likely.conclusion)):
            return proof
        raise Refusal(self.name, "conclusion", f"it gives {likely.conclusion}")

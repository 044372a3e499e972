"""Statements that hold with high probability, and Markov's inequality, which makes them."""

from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import A, B, P, a, f, s, w, x
from pbsym.steps.context import Context
from pbsym.steps.lemma import lemma
from pbsym.steps.logic import ascending, backward, binder, restate
from pbsym.steps.measure_lemmas import mean, surely
from pbsym.steps.rule import choose
from pbsym.steps.step import Step
from pbsym.terms import Lambda, Term, Var, as_term, for_all, if_then, ops, unfolded
from pbsym.terms.vocabulary import indicator, probability, with_probability


def by_event(context: Context, goal: Term, event: Term) -> Theorem:
    """Prove a statement of high probability by naming a measurable event that it contains."""
    return backward(kernel.unfold(goal), context.apply("witness", unfolded(goal), deep=True, step="event", w=event))


def event_of(context: Context, likely: Theorem) -> tuple[Theorem, Var, Term]:
    """That a measurable event exists, a new name for it, and what is known of it: the arguments for `choose`."""
    existence = kernel.transport(kernel.unfold(likely.conclusion), likely)
    event = context.fresh(Var("?event", binder(existence.conclusion).var.type), likely.conclusion)
    return existence, event, binder(existence.conclusion)(event)


def happened(likely: Theorem) -> Theorem:
    """What is known inside `Proof.in_event(likely)`, as a theorem to apply."""
    event = binder(likely.conclusion)
    return kernel.assume(event.body)


def by_same_event(context: Context, goal: Term, likely: Term) -> Theorem:
    """Prove a statement of high probability by the measurable event behind a known one."""
    existence, event, known = event_of(context, context.known[likely.key])
    return choose(existence, event, by_event(context.given(known), goal, event))


@lemma(with_probability(P, a, B), likely=with_probability(P, a, A), consequence=for_all(w, if_then(A(w), B(w))))
def likely_consequence(context: Context, goal: Term) -> Theorem:
    return by_same_event(context, goal, with_probability(P, a, A))


@lemma(with_probability(P, 1 - s, Lambda(w, f(w) <= x / s)), measurable=ops.measurable(f),
       nonnegative=surely(f(w) >= 0), expectation=mean <= x, positive_bound=x > 0, positive_level=s > 0)  # fmt: skip
def markov_event(context: Context, goal: Term) -> Theorem:
    below, above = Lambda(w, f(w) < x / s), Lambda(w, f(w) >= x / s)
    tail = context.apply("markov", x=x / s)
    rest = ops.integral(P, Lambda(w, 1 - indicator(above(w))))
    complement = context.apply("integral_congruence", unfolded(probability(P, below)).eq(rest))
    facts = [tail, complement, kernel.unfold(probability(P, below)), context.prove(rest.eq(1 - probability(P, above)))]
    return by_event(
        context.given(kernel.arithmetic(probability(P, below) >= 1 - s, *facts, *context.ground)), goal, below
    )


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

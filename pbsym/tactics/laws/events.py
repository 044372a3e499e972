"""Laws of statements that hold with high probability, and Markov's inequality in that form."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import A, B, P, a, f, s, w, x
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, eq_mpr
from pbsym.tactics.index import choose
from pbsym.tactics.law import law
from pbsym.tactics.laws.expectations import mean, surely
from pbsym.terms import Lambda, Term, Var, for_all, if_then, ops, unfolded
from pbsym.terms.vocabulary import indicator, probability, with_probability


def by_event(context: Context, goal: Term, event: Term) -> Theorem:
    """Prove a statement of high probability by naming a measurable event that it contains."""
    return eq_mpr(kernel.unfold(goal), context.apply("witness", unfolded(goal), deep=True, step="event", w=event))


def event_of(context: Context, likely: Theorem) -> tuple[Theorem, Var, Term]:
    """That a measurable event exists, a new name for it, and what is known of it: the arguments for `choose`."""
    existence = kernel.transport(kernel.unfold(likely.conclusion), likely)
    event = context.fresh(Var("?event", binder(existence.conclusion).var.type), likely.conclusion)
    return existence, event, binder(existence.conclusion)(event)


def by_same_event(context: Context, goal: Term, likely: Term) -> Theorem:
    """Prove a statement of high probability by the measurable event behind a known one."""
    existence, event, known = event_of(context, context.known[likely.key])
    return choose(existence, event, by_event(context.given(known), goal, event))


@law(with_probability(P, a, B), likely=with_probability(P, a, A), consequence=for_all(w, if_then(A(w), B(w))))
def likely_consequence(context: Context, goal: Term) -> Theorem:
    return by_same_event(context, goal, with_probability(P, a, A))


@law(with_probability(P, 1 - s, Lambda(w, f(w) <= x / s)), measurable=ops.measurable(f),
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


@law(a <= probability(P, A), likely=with_probability(P, a, A), defined=ops.finite(probability(P, A)))
def probability_at_least(context: Context, goal: Term) -> Theorem:
    existence, event, known = event_of(context, context.known[with_probability(P, a, A).key])
    inner, meanings = context.given(known), [kernel.unfold(probability(P, side)) for side in (event, A)]
    order = inner.apply("integral_monotone", ops.le(*(meaning.conclusion.args[1] for meaning in meanings)))
    return choose(existence, event, kernel.arithmetic(goal, order, *meanings, *inner.ground))

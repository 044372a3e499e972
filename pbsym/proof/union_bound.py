"""The union bound, for statements that hold with high probability."""

from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import A, B, P, T, a, b, each, k, m, n, w, x, y
from pbsym.proof.basic_steps import Apply
from pbsym.proof.step import Step
from pbsym.proof.structural_steps import Induction, prove_using
from pbsym.tactics import Context
from pbsym.tactics.conv import binder, lhs, restate, substitution_law
from pbsym.tactics.law import law
from pbsym.tactics.laws.events import by_event, by_same_event, event_of, likely_consequence
from pbsym.tactics.polynomials import ZERO
from pbsym.tactics.rule import as_implication, choose
from pbsym.terms import EXT, INT, PROP, Fn, Lambda, Term, Var, as_term, between, for_all, if_then, ops, unfolded
from pbsym.terms.vocabulary import indicator, probability, with_probability

events, levels = Var("A", Fn(INT, T, PROP)), Var("d", Fn(INT, EXT))


@law(with_probability(P, b, A), likely=with_probability(P, a, A), level=b <= a)
def less_likely(context: Context, goal: Term) -> Theorem:
    return by_same_event(context, goal, with_probability(P, a, A))


@law(with_probability(P, 1 - x, Lambda(w, ~A(w))), measurable=ops.measurable(A), unlikely=probability(P, A) <= x)
def complement(context: Context, goal: Term) -> Theorem:
    event, rest = binder(goal), ops.integral(P, Lambda(w, 1 - indicator(A(w))))
    same = context.apply("integral_congruence", unfolded(probability(P, event)).eq(rest))
    facts = same, kernel.unfold(probability(P, event)), context.prove(rest.eq(1 - probability(P, A))), *context.ground
    return by_event(context.given(kernel.arithmetic(probability(P, event) >= 1 - x, *facts)), goal, event)


@law(probability(P, Lambda(w, A(w) & B(w))) >= probability(P, A) + probability(P, B) - 1,
       first=ops.measurable(A), second=ops.measurable(B))  # fmt: skip
def _bonferroni(context: Context, goal: Term) -> Theorem:
    below = ops.integral(P, Lambda(w, indicator(A(w)) + indicator(B(w)) - 1))
    order = context.apply("integral_monotone", below <= unfolded(goal.args[0]))
    return kernel.arithmetic(goal, order, kernel.unfold(goal.args[0]), context.prove(below.eq(goal.args[1])))


@law(with_probability(P, 1 - (x + y), Lambda(w, A(w) & B(w))),
       first=with_probability(P, 1 - x, A), second=with_probability(P, 1 - y, B))  # fmt: skip
def both_likely(context: Context, goal: Term) -> Theorem:
    one_exists, one, known = event_of(context, context.known[with_probability(P, 1 - x, A).key])
    inner = context.given(known)
    other_exists, other, known = event_of(inner, context.known[with_probability(P, 1 - y, B).key])
    inner, both = inner.given(known), Lambda(w, one(w) & other(w))
    level = prove_using(inner, probability(P, both) >= 1 - (x + y), Apply(_bonferroni(), A=one, B=other))
    return choose(one_exists, one, choose(other_exists, other, by_event(inner.given(level), goal, both)))


def _up_to(count: Term) -> Term:
    return with_probability(P, 1 - ops.summation(1, count, levels), Lambda(w, each(1, count, events(k, w))))


_EACH_LIKELY = each(1, n, with_probability(P, 1 - levels(k), events(k)))


def _one_more(context: Context) -> Theorem:
    """From the first m events, and the next one, the first m + 1."""
    so_far, last = each(1, m, events(k, w)), events(m + 1, w)
    pointwise = context.given(so_far, last, between(1, k, m + 1))
    cases = (
        kernel.specialise(kernel.assume(so_far), k),
        as_implication("integer_gap", i=m, j=k),
        substitution_law(events(k, w), k, m + 1),
    )
    covered = kernel.discharge(between(1, k, m + 1), kernel.arithmetic(events(k, w), *cases, *pointwise.ground))
    covered = kernel.discharge(so_far, kernel.discharge(last, kernel.generalise(k, covered)))
    covered = kernel.generalise(w, kernel.arithmetic(if_then(so_far & last, each(1, m + 1, events(k, w))), covered))
    spent, following = (
        ops.summation(1, m, levels),
        Apply(context.known[_EACH_LIKELY.key], k=m + 1).conclude(context, []),
    )
    both = context.apply(both_likely(), None, following, x=spent, y=levels(m + 1), A=Lambda(w, so_far), B=events(m + 1))
    goal = _up_to(m + 1)
    wider = context.apply(
        likely_consequence(), None, both, covered, a=both.conclusion.args[1], A=binder(both.conclusion), B=binder(goal)
    )
    total = (
        Apply("sum_last", i=1, j=m + 1, f=levels),
        ops.summation(1, m + 1 - 1, levels).eq(spent),
        ops.finite(spent),
        ops.finite(levels(m + 1)),
    )
    level = prove_using(context, goal.args[1] <= wider.conclusion.args[1], *total)
    return context.apply(less_likely(), goal, wider, level, a=wider.conclusion.args[1])


@law(_up_to(n), likely=_EACH_LIKELY, finite_levels=each(1, n, ops.finite(levels(k))))
def all_likely(context: Context, goal: Term) -> Theorem:
    always, nothing = Lambda(w, ops.TRUE), context.apply("sum_empty", i=1, j=0, f=levels)
    sure = kernel.arithmetic(
        probability(P, always) >= 1 - lhs(nothing), nothing, context.normal(probability(P, always))
    )
    vacuous = kernel.generalise(k, kernel.arithmetic(binder(each(1, 0, events(k, w))).body))
    contained = kernel.generalise(w, kernel.discharge(ops.TRUE, vacuous))
    base = kernel.discharge(ZERO <= n, by_event(context.given(sure, contained), _up_to(ZERO), always))
    claim = if_then(m <= n, _up_to(m))
    inner = context.given(claim, m + 1 <= n)
    inner = inner.given(kernel.arithmetic(_up_to(m), *inner.ground))
    step = kernel.generalise(m, kernel.discharge(claim, kernel.discharge(m + 1 <= n, _one_more(inner))))
    return Induction(base, step, n).prove(context, goal, [])


class UnionBound(Step):
    """Statements that each hold with high probability hold at once, with probability at least 1 − `delta`.

    It takes two of them, or one that reads "for all j from 1 to M: with probability at least 1 − δⱼ, ...".
    The chances of failure must add up to at most `delta`.
    """

    name, reason = "union bound", ("union bound",)

    def __init__(self, *likely: Theorem, delta: Any) -> None:
        self.likely, self.delta = likely, as_term(delta)

    def conclude(self, context: Context, conditions: list[Term]) -> Theorem:
        joint = self._two(context) if len(self.likely) == 2 else self._many(context)
        measure, level, event = joint.conclusion.args
        if (within := context.check(level.args[1] <= self.delta, deep=True)) is None:
            raise Refusal(self.name, "total", f"could not prove {level.args[1] <= self.delta}")
        conditions.append(within.conclusion)
        goal = with_probability(measure, 1 - self.delta, event)
        lower = kernel.arithmetic(goal.args[1] <= level, within)
        return restate(context.apply(less_likely(), goal, joint, lower, step=self.name, a=level), goal)

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        joint = self.conclude(context, conditions)
        if joint.conclusion.key == goal.key:
            return joint
        return context.apply(likely_consequence(), goal, joint, deep=True, step=self.name, A=binder(joint.conclusion))

    def _parts(self, claim: Term) -> tuple[Term, Term, Lambda]:
        """The distribution, the chance of failure and the event."""
        level = claim.args[1] if claim.op is with_probability else claim
        if level.op is not ops.sub or level.args[0].key != as_term(1).key:
            raise Refusal(self.name, "form", f"it takes statements that hold with probability 1 − δ, not {claim}")
        return claim.args[0], level.args[1], binder(claim)

    def _two(self, context: Context) -> Theorem:
        (measure, first, one), (again, second, other) = (self._parts(part.conclusion) for part in self.likely)
        if measure.key != again.key:
            raise Refusal(self.name, "one distribution", f"the statements speak of {measure} and of {again}")
        var = context.fresh(one.var, one, other)
        goal = with_probability(measure, 1 - (first + second), Lambda(var, one(var) & other(var)))
        return restate(context.apply(both_likely(), goal, *self.likely, step=self.name, A=one, B=other), goal)

    def _many(self, context: Context) -> Theorem:
        claim = self.likely[0].conclusion if len(self.likely) == 1 else ops.TRUE
        index, body = binder(claim).args if claim.op is ops.forall else (k, claim)
        ranged = body.args[0] if body.op is ops.implies else body
        count = ranged.args[1].args[1] if ranged.op is ops.and_ and ranged.args[1].op is ops.le else ZERO
        if not isinstance(index, Var) or index.type is not INT or ranged.key != between(1, index, count).key:
            raise Refusal(self.name, "form", "it takes two statements, or one for every integer from 1 to some M")
        measure, level, event = self._parts(body.args[1])
        if index in measure.variables:
            raise Refusal(self.name, "one distribution", f"{measure} depends on {index}")
        chances, all_hold = Lambda(index, level), for_all(index, if_then(ranged, event.body))
        goal = with_probability(measure, 1 - ops.summation(1, count, chances), Lambda(event.var, all_hold))
        values = {"P": measure, "n": count, "d": chances, "A": Lambda(index, event)}
        return restate(context.apply(all_likely(), None, *self.likely, step=self.name, **values), goal)

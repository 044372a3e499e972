"""A quantifier over integers as a supremum, which makes it measurable, and as a count, which gives the union bound."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import P, T, each, i, j, k, w
from pbsym.tactics.binders import congruence, enter, monotonicity
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, discharge_hypotheses, eq_mpr, rewrite_body, rhs, substitution_law
from pbsym.tactics.index import as_implication, choose
from pbsym.tactics.law import law
from pbsym.tactics.laws.induction import by_last_term, end
from pbsym.tactics.laws.sum_bounds import term_at_most_sum
from pbsym.tactics.polynomials import ZERO
from pbsym.terms import INT, PROP, Fn, Lambda, Term, Var, between, for_all, if_then, ops, there_is
from pbsym.terms.operators import measurable
from pbsym.terms.vocabulary import indicator, probability

holds, events, place = Var("A", Fn(INT, PROP)), Var("A", Fn(INT, T, PROP)), Var("p", INT)
some, count = there_is(k, between(i, k, j) & holds(k)), ops.summation(i, j, Lambda(k, indicator(holds(k))))


def _one_instance(context: Context, goal: Term) -> Theorem:
    """⊢ some ⇒ goal, for a goal that follows once the count is at least the indicator at one instance."""
    there = context.given(between(i, place, j) & holds(place))
    least = there.apply(term_at_most_sum(), count, side=1, p=place)
    return kernel.discharge(some, choose(kernel.assume(some), place, there.given(least).prove(goal)))


@law((count >= 0) & ops.ite(some, count >= 1, count.eq(0)))
def counting(context: Context, goal: Term) -> Theorem:
    without = context.given(~some)
    scope = enter(without, count)
    shown = scope.context.given(holds(scope.var)).apply("witness", some, w=scope.var)
    instance = kernel.discharge(holds(scope.var), shown)
    nothing = kernel.arithmetic(scope.body.eq(0), instance, kernel.unfold(scope.body), *scope.context.ground)
    same = congruence(without, count, scope, nothing)
    none = kernel.arithmetic(count.eq(0), same, _zero_sum())
    return kernel.arithmetic(goal, _one_instance(context, count >= 1), kernel.discharge(~some, none))


def _zero_sum() -> Theorem:
    zeros = ops.summation(i, j, Lambda(k, ZERO))
    return kernel.arithmetic(
        zeros.eq(0), as_implication("sum_constant", x=0), as_implication("sum_empty", f=zeros.args[2])
    )


indices = Var("I", Fn(INT, PROP))


@law(measurable(Lambda(w, there_is(k, indices(k) & events(k, w)))), "measurability",
       events=for_all(k, if_then(indices(k), measurable(events(k)))))  # fmt: skip
def measurable_exists(context: Context, goal: Term) -> Theorem:
    """A countable union is where the supremum of the indicators is positive."""
    union, flag = binder(goal).body, Lambda(k, ops.ite(events(k, w), 1, 0))
    top, instance = ops.supremum(indices, flag), binder(union)(k)
    upper = context.given(instance).apply("supremum_upper", A=indices, f=flag, w=k)
    inside = choose(kernel.assume(union), k, kernel.arithmetic(top > 0, upper, kernel.assume(instance)))
    absent = as_implication("witness", A=binder(union), w=k), kernel.assume(~union)
    none = kernel.generalise(k, kernel.arithmetic(if_then(indices(k), flag(k) <= 0), *absent))
    outside = context.apply("supremum_least", top <= 0, none)
    same = kernel.arithmetic(union.eq(top > 0), discharge_hypotheses(inside), discharge_hypotheses(outside))
    return eq_mpr(rewrite_body(goal, w, same), context.prove(measurable(Lambda(w, top > 0))))


@law(each(i, j, holds(k)).eq(~there_is(k, between(i, k, j) & ~holds(k))))
def all_by_exception(context: Context, goal: Term) -> Theorem:
    every, failing = goal.args[0], goal.args[1].args[0]
    instance = between(i, k, j) & ~holds(k)
    absurd = kernel.arithmetic(ops.FALSE, kernel.assume(instance), kernel.specialise(kernel.assume(every), k))
    forward = discharge_hypotheses(choose(kernel.assume(failing), k, absurd))
    found = kernel.discharge(instance, context.given(instance).apply("witness", failing, w=k))
    back = kernel.generalise(k, kernel.arithmetic(binder(every).body, found, kernel.assume(~failing)))
    return kernel.arithmetic(goal, forward, discharge_hypotheses(back))


_FLAGS = ops.product(i, j, Lambda(k, indicator(holds(k))))


@law(indicator(each(i, j, holds(k))).eq(_FLAGS))
def all_as_product(context: Context, goal: Term) -> Theorem:
    every, failing = each(i, j, holds(k)), between(i, place, j) & ~holds(place)
    last = kernel.unfold(indicator(holds(end)))
    at_place = as_implication("integer_gap", i=place, j=end), substitution_law(holds(place), place, end)
    zero = by_last_term(context, if_then(failing, _FLAGS.eq(0)), last, *at_place)
    one = by_last_term(context.given(every), _FLAGS.eq(1), last)
    instance = kernel.arithmetic(binder(every)(place), zero, kernel.assume(_FLAGS.ne(0)))
    cases = kernel.discharge(every, one), kernel.discharge(_FLAGS.ne(0), kernel.generalise(place, instance))
    return kernel.arithmetic(goal, *cases, kernel.unfold(goal.args[0]))


_ANY = probability(P, Lambda(w, there_is(k, between(i, k, j) & events(k, w))))


@law(
    _ANY <= ops.summation(i, j, Lambda(k, probability(P, events(k)))), measurable=each(i, j, ops.measurable(events(k)))
)
def union_bound(context: Context, goal: Term) -> Theorem:
    meaning = kernel.unfold(_ANY)
    scope = enter(context, rhs(meaning))
    counted = scope.context.apply(counting(), A=Lambda(k, events(k, scope.var)))
    pointwise = kernel.arithmetic(scope.body <= counted.conclusion.args[0].args[0], counted, kernel.unfold(scope.body))
    order = monotonicity(context, rhs(meaning), scope, pointwise, "union bound")
    return kernel.arithmetic(goal, meaning, order, context.prove(rhs(order).eq(goal.args[1])))

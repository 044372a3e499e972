"""Operations that preserve measurability because they can be written with others that do."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import A, B, T, U, V, claim, each, f, family, g, i, j, k, u, w
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, cut, discharge_hypotheses, eq_mpr, rewrite, rewrite_body, substitution_law
from pbsym.tactics.index import apply_exactly, as_implication, named_rule
from pbsym.tactics.law import law
from pbsym.tactics.laws.elementary import NOT_FINITE, UNDEFINED
from pbsym.tactics.laws.induction import by_last_term, end, unroll_within
from pbsym.terms import EXT, Fn, Lambda, Term, Var, as_term, ops
from pbsym.terms.operators import INFINITY, is_integer, ite, measurable
from pbsym.terms.vocabulary import jointly_measurable

a, b = f(w), g(w)
ONE_NUMBER, TWO_NUMBERS = {"first": measurable(f)}, {"first": measurable(f), "second": measurable(g)}
TWO_EVENTS = {"first": measurable(A), "second": measurable(B)}


def is_measurable(body: Term) -> Term:
    return measurable(Lambda(w, body))


def by_parts(body: Term) -> Theorem:
    """⊢ the body is measurable, for operations on constants and on functions that are assumed measurable."""
    if w not in body.variables:
        return apply_exactly("measurable_constant", z=body)
    if body.op is ops.call:
        return kernel.assume(is_measurable(body))
    rule = named_rule(f"measurable_{body.op}")
    parts = {var.name: Lambda(w, part) for var, part in zip(rule.variables, body.args, strict=True)}
    return apply_exactly(rule, *map(by_parts, body.args), **parts)


def _written_as(goal: Term, body: Term) -> Theorem:
    return eq_mpr(rewrite_body(goal, w, kernel.arithmetic(binder(goal)(w).eq(body))), by_parts(body))


@law(is_measurable(-a), "measurability", **ONE_NUMBER)
def measurable_neg(_: Context, goal: Term) -> Theorem:
    return _written_as(goal, ops.mul(-1, a))


@law(is_measurable(a - b), "measurability", **TWO_NUMBERS)
def measurable_sub(_: Context, goal: Term) -> Theorem:
    return _written_as(goal, a + -1 * b)


@law(is_measurable(a < b), "measurability", **TWO_NUMBERS)
def measurable_lt(_: Context, goal: Term) -> Theorem:
    return _written_as(goal, ite(b <= a, UNDEFINED, a) <= b)


@law(is_measurable(~A(w)), "measurability", first=measurable(A))
def measurable_not(_: Context, goal: Term) -> Theorem:
    return _written_as(goal, ite(A(w), 1, 0) <= 0)


@law(is_measurable(A(w) & B(w)), "measurability", **TWO_EVENTS)
def measurable_and(_: Context, goal: Term) -> Theorem:
    return _written_as(goal, ite(A(w), 0, 2) <= ite(B(w), 1, -1))


@law(is_measurable(A(w) | B(w)), "measurability", **TWO_EVENTS)
def measurable_or(_: Context, goal: Term) -> Theorem:
    return _written_as(goal, ite(A(w), 0, 1) <= ite(B(w), 1, 0))


@law(is_measurable(a.eq(b)), "measurability", **TWO_NUMBERS)
def measurable_eq(_: Context, goal: Term) -> Theorem:
    return _written_as(goal, (a <= b) & (b <= a) | ~((a <= a) | (b <= b)))


@law(is_measurable(ops.minimum(a, b)), "measurability", **TWO_NUMBERS)
def measurable_min(_: Context, goal: Term) -> Theorem:
    return _written_as(goal, ite(a <= b, a, ite(b <= a, b, UNDEFINED)))


@law(is_measurable(ops.maximum(a, b)), "measurability", **TWO_NUMBERS)
def measurable_max(_: Context, goal: Term) -> Theorem:
    return _written_as(goal, ite(a <= b, b, ite(b <= a, a, UNDEFINED)))


@law(is_measurable(abs(a)), "measurability", **ONE_NUMBER)
def measurable_abs(_: Context, goal: Term) -> Theorem:
    return _written_as(goal, ite(a <= 0, -a, a))


@law(is_measurable(is_integer(a)), "measurability", **ONE_NUMBER)
def measurable_is_integer(_: Context, goal: Term) -> Theorem:
    """Move the values that are not finite to ½, and compose with the indicator of the integers."""
    half, one = ops.div(1, 2), as_term(1)
    real = ite(abs(a) < INFINITY, a, half)
    outer = apply_exactly("measurable_on_integers", phi=Lambda(u, 1))
    composed = apply_exactly(
        "measurable_composition", outer, by_parts(real), g=binder(outer.conclusion), X=Lambda(w, real)
    )
    composed = cut(composed, kernel.generalise(w, kernel.arithmetic(ops.finite(real))))
    flag = binder(composed.conclusion)
    cases = [substitution_law(is_integer(real), real, value) for value in (a, half)]
    cases += [substitution_law(is_integer(a), a, value) for value in NOT_FINITE]
    cases += [kernel.numeric(~is_integer(value)) for value in (half, *NOT_FINITE)]
    same = rewrite_body(goal, w, kernel.arithmetic(is_integer(a).eq(one <= flag(w)), *cases))
    return eq_mpr(same, apply_exactly("measurable_le", by_parts(one), composed, f=Lambda(w, one), g=flag))


def _folded(context: Context, goal: Term, join: str, unit: int) -> Theorem:
    shorter = binder(goal).subs(j, end - 1)
    joined = as_implication(join, f=shorter, g=family(end))
    return by_last_term(context, goal, *unroll_within(goal.subs(j, end)), joined, by_parts(as_term(unit)))


@law(
    is_measurable(ops.summation(i, j, Lambda(k, family(k, w)))),
    "measurability",
    terms=each(i, j, measurable(family(k))),
)
def measurable_sum(context: Context, goal: Term) -> Theorem:
    return _folded(context, goal, "measurable_add", 0)


@law(
    is_measurable(ops.product(i, j, Lambda(k, family(k, w)))), "measurability", terms=each(i, j, measurable(family(k)))
)
def measurable_product(context: Context, goal: Term) -> Theorem:
    return _folded(context, goal, "measurable_mul", 1)


_X, _Y, _Z, _outer = Var("X", Fn(T, U)), Var("Y", Fn(T, V)), Var("Y", Fn(T, U)), Var("g", Fn(U, V, EXT))


@law(is_measurable(_outer(_X(w), _Y(w))), outer=jointly_measurable(_outer), first=measurable(_X), second=measurable(_Y))
def measurable_joint_composition(context: Context, goal: Term) -> Theorem:
    """A jointly measurable function of two measurable ones is measurable."""
    stated, both = jointly_measurable(_outer), ops.pair(_X(w), _Y(w))
    outer = kernel.transport(kernel.unfold(stated), kernel.assume(stated))
    composed = context.apply("measurable_composition", None, outer, g=binder(outer.conclusion), X=Lambda(w, both))
    parts = (context.apply(f"{op}_of_pair", op(both), side=0) for op in (ops.first, ops.second))
    same = rewrite(binder(composed.conclusion)(w), *parts)
    return kernel.transport(rewrite_body(composed.conclusion, w, same), composed)


@law(is_measurable(ite(claim, _X(w), _Z(w))), "measurability", first=measurable(_X), second=measurable(_Z))
def measurable_ite_fixed(context: Context, goal: Term) -> Theorem:
    """A fixed choice between two measurable functions into any space is measurable."""
    cases = (context.given(case).apply(name, binder(goal).body, side=0)
             for case, name in ((claim, "first_case"), (~claim, "second_case")))  # fmt: skip
    return kernel.arithmetic(
        goal, *(discharge_hypotheses(rewrite_body(goal, w, case)) for case in cases), *context.ground
    )

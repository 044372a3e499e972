"""The strategy that exchanges two sums where the range of the inner one depends on the outer index."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import each, i, j, k
from pbsym.tactics.binders import congruence, enter
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, eq_mpr, rewrite, rhs, substitution_law, trans
from pbsym.tactics.law import make_lemma
from pbsym.tactics.laws.sum_bounds import f, high, low, sum_split
from pbsym.terms import Lambda, Term, between, ops

_PADDED = Lambda(k, ops.ite(between(low, k, high), f(k), 0))


def padding_with_zeros(context: Context, goal: Term) -> Theorem:
    facts = [context.apply(sum_split(), f=_PADDED, **ends) for ends in ({"p": high}, {"j": high, "p": low - 1})]
    facts.append(substitution_law(ops.summation(low - 1 + 1, high, _PADDED), low - 1 + 1, low))
    for first, last, is_inside in ((i, low - 1, False), (low, high, True), (high + 1, j, False)):
        scope = enter(context, part := ops.summation(first, last, _PADDED))
        same = congruence(context, part, scope, scope.context.prove(scope.body.eq(f(scope.var) if is_inside else 0)))
        facts.append(same if is_inside else trans(same, context.normal(rhs(same))))
    return kernel.arithmetic(goal, *facts, context.prove(ops.finite(goal.args[0])))


padded = make_lemma(
    padding_with_zeros,
    ops.summation(low, high, f).eq(ops.summation(i, j, _PADDED)),
    {"within": (i <= low) & (low <= high + 1) & (high <= j), "finite": each(low, high, ops.finite(f(k)))},
    in_library=True,
)


def by_exchanging_a_triangle(context: Context, goal: Term) -> Theorem | None:
    """An equation between two such double sums. Over the whole rectangle, the sums can be exchanged."""
    if goal.op is not ops.eq or not all(map(_is_triangular, goal.args)):
        return None
    left, right = (_over_the_rectangle(context, *sides) for sides in (goal.args, goal.args[::-1]))
    if not (left and right):
        return None
    meaning = rewrite(goal, trans(left, context.apply("sum_swap", rhs(left), side=0)), right)
    return (proof := _termwise(context, *rhs(meaning).args)) and eq_mpr(meaning, proof)


def _is_triangular(term: Term) -> bool:
    if term.op is not ops.summation or (inner := binder(term).body).op is not ops.summation:
        return False
    return any(binder(term).var in end.variables for end in inner.args[:2])


def _over_the_rectangle(context: Context, term: Term, other: Term) -> Theorem | None:
    """⊢ the double sum = that whose inner sum has the outer range of the other."""
    scope = enter(context, term)
    inner = scope.context.attempt(padded(), scope.body, side=0, deep=True, i=other.args[0], j=other.args[1])
    return inner and congruence(context, term, scope, inner)


def _termwise(context: Context, one: Term, other: Term) -> Theorem | None:
    if not (one.op is other.op is ops.summation and one.args[:2] == other.args[:2]):
        return context.check(one.eq(other), deep=True)
    scope = enter(context, one, context.fresh(binder(one).var, one, other))
    same = _termwise(scope.context, scope.body, binder(other)(scope.var))
    return same and congruence(context, one, scope, same)

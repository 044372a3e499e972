"""Laws of the integral between two ends: it can be cut at a point, and it grows with its integrand."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import phi, psi, u, x
from pbsym.tactics.binders import congruence, enter, monotonicity
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, lhs, rewrite, rhs, trans
from pbsym.tactics.index import as_implication
from pbsym.tactics.law import law
from pbsym.terms import EXT, Lambda, Term, Var, for_all, if_then, ops
from pbsym.terms.operators import INFINITY, finite, measurable
from pbsym.terms.vocabulary import interval_integral

LINE, low, high = ops.lebesgue(), Var("low", EXT), Var("high", EXT)


def over_the_line(context: Context, integral: Term) -> Theorem:
    """⊢ an integral from a lower to a higher end = that over the line, of a function that is zero elsewhere."""
    meaning = kernel.unfold(integral)
    forward = rhs(meaning).args[2]
    in_order = kernel.arithmetic(rhs(meaning).eq(forward), context.prove(integral.args[0] <= integral.args[1]))
    return trans(meaning, in_order, kernel.unfold(forward))


def _as_a_sum(context: Context, whole: Term, first: Lambda, second: Lambda, *facts: Theorem) -> list[Theorem]:
    """That an integral over the line is the sum of those of two functions, which add up to its own except at x."""
    apart = context.given(as_implication("countable_null"))
    scope = enter(apart, whole, u)
    pointwise = kernel.arithmetic(scope.body.eq(first(u) + second(u)), *facts, *scope.context.ground)
    return [congruence(apart, whole, scope, pointwise), as_implication("integral_add", mu=LINE, f=first, g=second)]


_WHOLE, _FIRST, _SECOND = (interval_integral(*ends, phi) for ends in ((low, high), (low, x), (x, high)))


@law(_WHOLE.eq(_FIRST + _SECOND), in_order=(low <= x) & (x <= high), integrable=finite(_FIRST) | finite(_SECOND))
def interval_split(context: Context, goal: Term) -> Theorem:
    whole, first, second = (over_the_line(context, part) for part in (_WHOLE, _FIRST, _SECOND))
    parts = binder(rhs(first)), binder(rhs(second))
    sums = [fact for order in (parts, parts[::-1]) for fact in _as_a_sum(context, rhs(whole), *order)]
    return kernel.arithmetic(goal, whole, first, second, *sums, *context.ground)


_UP, _DOWN = (interval_integral(0, INFINITY, Lambda(u, phi(point))) for point in (x + u, x - u))


@law(ops.integral(LINE, phi).eq(_UP + _DOWN), integrable=finite(_DOWN))
def two_halves(context: Context, goal: Term) -> Theorem:
    """An integral over the line, from a centre outward."""
    halves = [over_the_line(context, half) for half in (_UP, _DOWN)]
    moved = [
        context.apply("linear_substitution", phi=binder(rhs(half)), s=sign)
        for half, sign in zip(halves, (1, -1), strict=True)
    ]
    up, down = (binder(lhs(one)) for one in moved)
    values = (part for part in (up(u) + down(u)).walk() if part.op is ops.call)
    same = [rewrite(value, kernel.algebra(value.args[1], u)) for value in values]
    return kernel.arithmetic(goal, *halves, *moved, *_as_a_sum(context, goal.args[0], up, down, *same), *context.ground)


_LARGER = interval_integral(low, high, psi)


@law((_WHOLE >= 0) & (_WHOLE <= _LARGER), in_order=low <= high, measurable=measurable(phi) & measurable(psi),
     between=for_all(u, if_then((low < u) & (u < high), (phi(u) >= 0) & (phi(u) <= psi(u)))))  # fmt: skip
def interval_monotone(context: Context, goal: Term) -> Theorem:
    smaller, larger = (over_the_line(context, part) for part in (_WHOLE, _LARGER))
    signs = [context.apply("integral_nonnegative", rhs(side) >= 0) for side in (smaller, larger)]
    scope = enter(inner := context.given(*signs), rhs(smaller), u)
    order = monotonicity(inner, rhs(smaller), scope, scope.context.prove(scope.body <= binder(rhs(larger))(u)))
    return kernel.arithmetic(goal, smaller, larger, order, *signs)

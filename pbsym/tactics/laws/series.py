"""A series of nonnegative terms is above its partial sums, and below whatever is above them all."""

from pbsym import kernel
from pbsym.kernel import AXIOMS, Theorem
from pbsym.kernel.axioms.symbols import a, i, j, k
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, rhs
from pbsym.tactics.index import as_implication
from pbsym.tactics.law import law
from pbsym.tactics.laws.sum_bounds import f
from pbsym.terms import Term, for_all, if_then, ops

_SERIES, _PARTIAL = AXIOMS["nonnegative_series"].conclusion.args[0], ops.summation(i, j, f)
_TERMS = for_all(k, if_then(k >= i, ops.finite(f(k)) & (f(k) >= 0)))


@law((_PARTIAL >= 0) & (_PARTIAL <= _SERIES), in_range=j >= i, nonnegative=_TERMS)
def partial_sum(context: Context, goal: Term) -> Theorem:
    top = context.apply("nonnegative_series")
    below = context.apply("supremum_upper", A=binder(rhs(top), 0), f=binder(rhs(top)), w=j, deep=True)
    return kernel.arithmetic(goal, top, below, context.prove(_PARTIAL >= 0))


@law(_SERIES <= a, nonnegative=_TERMS, partial_sums=for_all(j, if_then(j >= i, _PARTIAL <= a)))
def series_at_most(context: Context, goal: Term) -> Theorem:
    top, each = context.apply("nonnegative_series"), kernel.assume(for_all(j, if_then(j >= i, _PARTIAL <= a)))
    least = as_implication("supremum_least", A=binder(rhs(top), 0), f=binder(rhs(top)))
    return kernel.arithmetic(goal, top, least, each, kernel.specialise(each, i))

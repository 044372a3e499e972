"""`by_adjoining`: a relation between integrals of one function over intervals with an end in common."""

from itertools import permutations

from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.atoms import leaves
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, rhs
from pbsym.tactics.laws.intervals import interval_monotone, interval_split
from pbsym.tactics.polynomials import ONE
from pbsym.terms import Lambda, Term, ops
from pbsym.terms.vocabulary import interval_integral, probability


def by_adjoining(context: Context, goal: Term) -> Theorem | None:
    integrals = {leaf.key: leaf for leaf in leaves(goal) if leaf.op is interval_integral}
    for whole, part in permutations(integrals.values(), 2):
        (low, high, function), (start, end, other) = whole.args, part.args
        point = start if end.key == high.key else end if start.key == low.key else None
        if point is None or function.key != other.key or not context.check((low <= point) & (point <= high)):
            continue
        split = context.apply(interval_split(), low=low, high=high, x=point, phi=function, deep=True)
        new = [piece for piece in rhs(split).args if piece.key not in integrals]
        return by_arithmetic(context, goal, [split, *(fact for piece in new for fact in _bounds(context, piece))])
    return None


def _bounds(context: Context, piece: Term) -> list[Theorem]:
    """It is not negative, and at most the length of its interval if it integrates a probability."""
    low, high, function = piece.args
    is_a_tail = binder(piece).body.op is probability and context.check(ops.finite(high - low))
    above = Lambda(binder(piece).var, ONE) if is_a_tail else function
    order = context.apply(interval_monotone(), low=low, high=high, phi=function, psi=above, deep=True)
    return [order, context.normal(interval_integral(low, high, above))] if is_a_tail else [order]

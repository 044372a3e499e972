"""Strategies for finite sums of vectors and matrices: linearity, and the triangle inequality."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.context import Context
from pbsym.tactics.conv import rhs
from pbsym.tactics.matrices import sums
from pbsym.tactics.matrices.entries import summands
from pbsym.terms import Lambda, MatrixType, Term, Var, ops
from pbsym.terms.vocabulary import dot, gradient, norm


def has_a_vector_sum(goal: Term) -> bool:
    return any(map(summands, goal.walk()))


def by_vector_sums(context: Context, goal: Term) -> Theorem | None:
    """The goal, with each such sum taken out of the inner products and traces that it stands in."""
    if sums.outside_traces in context.simplifiers or not has_a_vector_sum(goal):
        return None
    if goal.op is not ops.eq and any(part.op is ops.integral for part in goal.walk()):
        return None  # Jensen's inequality and its like need the sums whole
    inner = Context(parent=context, simplifiers=[sums.outside_traces])
    if goal.op is not ops.eq or not isinstance(goal.args[0].type, MatrixType):
        return inner.check(goal, deep=True) or inner.solve(goal)
    if goal.args[1].op is gradient:
        return (proof := _by_directions(inner, *goal.args[::-1])) and kernel.symmetry(proof)
    return _by_directions(inner, *goal.args)


def _by_directions(context: Context, one: Term, other: Term) -> Theorem | None:
    """⊢ one = other, for matrices that have the same inner product with every direction."""
    direction, step = (context.fresh(var, one, other) for var in (Var("B", one.type), Var("s")))
    slope = dot(direction, one)
    if one.op is gradient:
        slope = ops.derivative(Lambda(step, one.args[0](one.args[1] + step * direction)), 0)
    if (same := context.given(bound=direction).solve(slope.eq(dot(direction, other)))) is None:
        return None
    each = kernel.generalise(direction, same)
    if one.op is gradient:
        return context.apply("gradient_by_directions", one.eq(other), each, f=one.args[0])
    return context.apply(sums.equal_by_directions(), one.eq(other), each)


def norm_of_a_sum(context: Context, term: Term) -> Theorem | None:
    """⊢ the norm of a sum, or of a multiple of one, ≤ that multiple of the sum of the norms."""
    if term.op is not norm:
        return None
    factor, whole = term.args[0].args if term.args[0].op is ops.scale else (None, term.args[0])
    if not (parts := summands(whole)):
        return None
    bound = context.apply(sums.triangle(), **parts)
    if factor is None:
        return bound
    scaled = context.apply(sums.norm_of_a_multiple(), c=factor, M=whole, deep=True)
    return by_arithmetic(context, term <= abs(factor) * rhs(bound), [scaled, bound])

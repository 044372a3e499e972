"""Means of what is linear in a random vector or matrix: E[tr(AX)] = tr(A·E[X])."""

from collections.abc import Iterator
from functools import reduce

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics.binders import congruence, enter_canonically
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, eq_mpr, lhs, rewrite, rhs, trans
from pbsym.tactics.law import make_lemma
from pbsym.tactics.matrices.entries import factors
from pbsym.tactics.simp.linear import normal_body
from pbsym.tactics.strategies.cases import by_entries
from pbsym.terms import (
    INT,
    Dist,
    Fn,
    Lambda,
    Matrix,
    MatrixType,
    Space,
    Term,
    Var,
    between,
    for_all,
    fresh,
    if_then,
    ops,
)
from pbsym.terms.vocabulary import dimension, matrix_mean

_OUTCOMES = Space("T")
P, w = Var("P", Dist(_OUTCOMES)), Var("w", _OUTCOMES)
A, X = Var("A", Matrix("c", "r")), Var("X", Fn(_OUTCOMES, Matrix("r", "c")))
_LINEAR = ops.integral(P, Lambda(w, ops.trace(A @ X(w))))


def has_a_mean(mean: Term) -> Term:
    """That each entry of a random matrix is integrable."""
    matrix, (row, column) = binder(mean), (fresh(name, INT, mean.variables) for name in "ij")
    height, width = (dimension(size.value) for size in mean.type.parts)
    each = ops.finite(ops.integral(mean.args[0], Lambda(matrix.var, matrix.body[row, column])))
    return for_all(row, column, if_then(between(1, row, height) & between(1, column, width), each))


def mean_of_a_trace(context: Context, goal: Term) -> Theorem:
    """The mean of a linear form is that form of the mean."""
    if (proof := by_entries(context, goal)) is None:
        raise Refusal("the mean of a trace", "entries")
    return proof


_MEAN = matrix_mean(P, Lambda(w, X(w)))
_LEMMA = make_lemma(
    mean_of_a_trace, _LINEAR.eq(ops.trace(A @ _MEAN)), {"integrable": has_a_mean(_MEAN)}, in_library=True
)


def by_vector_means(context: Context, goal: Term) -> Theorem | None:
    """The goal by algebra, once each such mean in it is known; or entry by entry, with stated means written out."""
    stated = [fact for fact in context.ground if fact.conclusion.op is ops.eq and lhs(fact).op is matrix_mean]
    if not stated and all(part.op is not matrix_mean for part in goal.walk()):
        return None
    if goal.op is ops.eq and isinstance(goal.args[0].type, MatrixType):
        written = rewrite(goal, *(kernel.symmetry(fact) for fact in stated if rhs(fact).variables))
        proof = by_entries(context, rhs(written)) if rhs(written) is not goal else None
        return proof and eq_mpr(written, proof)
    means = (part for part in goal.walk() if part.op is ops.integral and {*part.variables} <= {*goal.variables})
    known = [fact for mean in means for fact in _linear_parts(context, mean)]
    return context.given(*known).check(goal, deep=True) if known else None


def _linear_parts(context: Context, mean: Term) -> Iterator[Theorem]:
    """The value of the mean of each trace in the integrand that has one random letter, and that it is finite."""
    scope = enter_canonically(context, mean)
    body = scope.context.normal(scope.body)
    if rhs(body).op is ops.trace and (finite := context.known.get(ops.finite(mean).key)):  # as of a squared norm
        yield kernel.transport(rewrite(ops.finite(mean), congruence(context, mean, scope, body)), finite)
    for part in rhs(body).walk():
        letters = factors(part.args[0]) if part.op is ops.trace else []
        places = [at for at, letter in enumerate(letters) if scope.var in letter.variables]
        if len(places) != 1 or len(letters) < 2:
            continue
        letter, rest = letters[places[0]], reduce(ops.matrix_mul, letters[places[0] + 1 :] + letters[: places[0]])
        letter, rest = (letter.args[0], ops.transpose(rest)) if letter.op is ops.transpose else (letter, rest)
        law = context.attempt(_LEMMA(), P=mean.args[0], A=rest, X=Lambda(scope.var, letter), deep=True)
        if law:
            value = trans(kernel.symmetry(normal_body(context, lhs(law))), law)
            yield value
            if finite := context.check(ops.finite(rhs(value))):
                yield eq_mpr(rewrite(ops.finite(lhs(value)), value), finite)

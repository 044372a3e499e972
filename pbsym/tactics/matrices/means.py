"""The linearity of the mean of a random matrix, proved entry by entry."""

from functools import partial

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics.binders import congruence, enter
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, eq_mpr, rewrite, rhs, trans
from pbsym.tactics.index import Lemma
from pbsym.tactics.law import make_lemma
from pbsym.tactics.laws.matrix_forms import at, then
from pbsym.tactics.matrices import entries
from pbsym.terms import INT, Dist, Fn, Lambda, Matrix, Space, Term, Var, between, for_all, fresh, if_then, ops
from pbsym.terms.vocabulary import dimension, matrix_mean

_OUTCOMES = Space("T")
P, w, c = Var("P", Dist(_OUTCOMES)), Var("w", _OUTCOMES), Var("c")
X, Y = (Var(name, Fn(_OUTCOMES, Matrix("r", "c"))) for name in "XY")


def has_a_mean(mean: Term) -> Term:
    """That each entry of a random matrix is integrable."""
    matrix, (row, column) = binder(mean), (fresh(name, INT, mean.variables) for name in "ij")
    height, width = (dimension(size.value) for size in mean.type.parts)
    each = ops.finite(ops.integral(mean.args[0], Lambda(matrix.var, matrix.body[row, column])))
    return for_all(row, column, if_then(between(1, row, height) & between(1, column, width), each))


def _mean(matrix: Term) -> Term:
    return matrix_mean(P, Lambda(w, matrix))


def linearity_of_a_matrix_mean(context: Context, goal: Term) -> Theorem:
    """A linear map of a random matrix has a mean, which is that map of the mean."""
    inner = Context(parent=context, simplifiers=[entries.in_entries])
    if goal.op is ops.and_:
        return kernel.arithmetic(goal, *(linearity_of_a_matrix_mean(context, part) for part in goal.args))
    is_of_matrices = goal.op is ops.eq and goal.args[0].op is matrix_mean
    if (proof := entries.by_each_entry(inner, goal) if is_of_matrices else inner.solve(goal)) is None:
        raise Refusal("the mean of a matrix", "entries")
    return proof


def _law(conclusion: Term, *integrable: Term) -> Lemma:
    conditions = {f"integrable_{n}": has_a_mean(_mean(matrix)) for n, matrix in enumerate(integrable, 1)}
    return make_lemma(linearity_of_a_matrix_mean, conclusion, conditions, in_library=True)


def _map(matrix: Term, value: Term, *integrable: Term) -> Lemma:
    return _law(_mean(matrix).eq(value) & has_a_mean(_mean(matrix)), *integrable)


_MEAN = _mean(X(w))
_FIXED, _LEFT, _RIGHT, _DUAL = (Var("A", Matrix(*sizes)) for sizes in ("rc", "sr", "cs", "cr"))

of_a_trace = _law(ops.integral(P, Lambda(w, ops.trace(_DUAL @ X(w)))).eq(ops.trace(_DUAL @ _MEAN)), X(w))
of_a_constant = _map(_FIXED, _FIXED)
of_a_sum = _map(X(w) + Y(w), _MEAN + _mean(Y(w)), X(w), Y(w))
of_a_multiple = _map(c * X(w), c * _MEAN, X(w))
of_a_transpose = _map(ops.transpose(X(w)), ops.transpose(_MEAN), X(w))
of_a_left_multiple = _map(_LEFT @ X(w), _LEFT @ _MEAN, X(w))
of_a_right_multiple = _map(X(w) @ _RIGHT, _MEAN @ _RIGHT, X(w))

_EQUAL = for_all(w, X(w).eq(Y(w)))


def means_of_equal_matrices(context: Context, goal: Term) -> Theorem:
    """Random matrices that agree everywhere have one mean."""
    row, column = Var("row", INT), Var("column", INT)
    mean = ops.integral(P, Lambda(w, X(w)[row, column]))
    scope = enter(context, mean)
    same = congruence(context, mean, scope, at(scope.body, 0, kernel.specialise(kernel.assume(_EQUAL), scope.var)))
    inside = between(1, row, dimension("r")) & between(1, column, dimension("c"))
    finite = eq_mpr(rewrite(ops.finite(mean), same), context.given(inside).prove(ops.finite(rhs(same))))
    value = partial(context.given(inside, finite).apply, "entry_table", side=0)
    left, right = (then(at(side[row, column], 0, kernel.unfold(side)), value) for side in goal.args)
    each = kernel.discharge(inside, trans(left, same, kernel.symmetry(right)))
    return context.apply("equal_entries", goal, kernel.generalise(row, kernel.generalise(column, each)))


of_equal_matrices = make_lemma(
    means_of_equal_matrices,
    _MEAN.eq(_mean(Y(w))),
    {"equal": _EQUAL, "integrable": has_a_mean(_mean(Y(w)))},
    in_library=True,
)

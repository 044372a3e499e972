"""The divergence of two Gaussians, simplified for covariances that are isotropic, diagonal or written out."""

from pbsym import kernel
from pbsym.distributions.case_split import is_closed
from pbsym.distributions.collect import collect, logarithms_last
from pbsym.distributions.families import each_entry, i, over_entries, squares
from pbsym.distributions.matrix_entries import entries_of, has_lists, is_zeros, multiple_of_identity
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.binders import congruence, enter
from pbsym.tactics.conv import lhs, rewrite, rewrite_theorem, rhs, trans
from pbsym.tactics.law import law
from pbsym.tactics.laws.sum_bounds import all_but_one
from pbsym.tactics.matrices.entries import in_entries
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import INT, Lambda, Matrix, Term, Var, between, ops
from pbsym.terms.operators import det, inverse, log, trace
from pbsym.terms.vocabulary import diagonal, dimension, dot, norm

u, v, A, j = Var("u", Matrix("d")), Var("v", Matrix("d")), Var("A", Matrix("d", "k")), Var("j", INT)
_POSITIVE, _INSIDE = each_entry(v, v[i] > 0), between(1, i, dimension("d")) & between(1, j, dimension("k"))
LARGEST_SIMPLIFIED = 2  # rows of a matrix that is written out


@law((inverse(diagonal(v)) @ A)[i, j].eq(A[i, j] / v[i]), positive=_POSITIVE, inside=_INSIDE)
def _divided(context: Context, goal: Term) -> Theorem:
    quotient, other = lhs(kernel.assume(goal)).args[0], Var("B", A.type)
    total = context.apply("entry_product", (diagonal(v) @ other)[i, j], side=0)
    single = context.apply(all_but_one(), rhs(total), side=0, g=Lambda(j, ZERO), p=i, deep=True)
    row = trans(total, single, context.prove(rhs(single).eq(v[i] * other[i, j])))
    row = kernel.instantiate(row, {other: quotient})
    cancelled = rewrite(lhs(row), context.prove((diagonal(v) @ quotient).eq(A)))
    return kernel.arithmetic(goal, row, cancelled, context.prove(v[i] > 0))


@law(dot(u, v).eq(over_entries(u, u[i] * v[i])))
def _dot_entries(context: Context, goal: Term) -> Theorem:
    opened = kernel.unfold(dot(u, v))
    opened = trans(opened, context.apply("trace_entries", rhs(opened), side=0))
    return trans(opened, context.prove(rhs(opened).eq(goal.args[1])))


def _variance(matrix: Term) -> Term | None:
    """The i-th entry of a covariance that is diagonal."""
    if matrix.op is not diagonal:
        return multiple_of_identity(matrix)
    vector = matrix.args[0]
    return vector.args[0][i] ** 2 if vector.op is squares else vector[i]


def simplify_covariances(context: Context, formula: Term, q: Term, p: Term) -> Theorem:
    """⊢ the general formula at these parameters = a simpler one, if there is one."""
    own, other = q.args[1], p.args[1]
    size = own.type.parts[0].value
    try:
        if diagonal in (own.op, other.op) and _variance(own) and _variance(other):
            return _by_coordinates(context, formula, q, p)
        if has_lists(formula) and size <= LARGEST_SIMPLIFIED and (found := _written_out(context, formula)):
            return found
        if entries_of(own) or entries_of(other):
            return kernel.reflexivity(formula)
        return _isotropic(context, formula, q, p)
    except Refusal:
        return kernel.reflexivity(formula)


def _parts(formula: Term) -> tuple[Term, Term, Term, Term]:
    """The distance, the trace, the dimension and the logarithm."""
    rest, logarithm = formula.args[1].args
    return (*rest.args[0].args, rest.args[1], logarithm)  # type: ignore[return-value]


def _halved(context: Context, equation: Theorem) -> Theorem:
    inside = logarithms_last(rhs(equation).args[1])
    plain = collect(inside / 2) if is_closed(inside) or inside.op not in (ops.add, ops.sub) else ops.div(1, 2) * inside
    target = inside / 2 if is_closed(inside) and inside.op in (ops.add, ops.sub) else plain
    return trans(equation, context.prove(rhs(equation).eq(target)))


def _isotropic(context: Context, formula: Term, q: Term, p: Term) -> Theorem:
    (own_mean, own), (other_mean, other) = q.args, p.args
    distance, spread, size, logarithm = _parts(formula)
    scales = [multiple_of_identity(matrix) for matrix in (own, other)]
    shift = own_mean if is_zeros(other_mean) else other_mean if is_zeros(own_mean) else own_mean - other_mean
    length = norm(shift) ** 2 / scales[1] if scales[1] else dot(shift, inverse(other) @ shift)
    if scales[0]:
        plain_trace = size * scales[0] / scales[1] if scales[1] else scales[0] * trace(inverse(other))
    else:
        plain_trace = trace(own) / scales[1] if scales[1] else spread
    logs = [
        size * log(scale) if scale else log(det(matrix)) for scale, matrix in zip(scales, (own, other), strict=True)
    ]
    targets = {
        distance: ZERO if own_mean is other_mean else length,
        spread: size if own is other else plain_trace,
        logarithm: logs[1] - logs[0],
    }
    return _halved(context, rewrite(formula, *(context.prove(old.eq(new)) for old, new in targets.items())))


def _written_out(context: Context, formula: Term) -> Theorem | None:
    distance, spread, _, logarithm = _parts(formula)
    entrywise = Context(context.ground, simplifiers=[in_entries])
    values = [entrywise.normal(part) for part in (distance, spread, *logarithm.args[0].args)]
    if any(part.op in (ops.trace, ops.entry, det) for value in values for part in rhs(value).walk()):
        return None
    signs = [rewrite_theorem(context.apply("definite_determinant", S=lhs(value).args[0], deep=True), value)
             for value in values[2:] if rhs(value).variables]  # fmt: skip
    return _halved(Context(signs, parent=context), rewrite(formula, *values))


def _by_coordinates(context: Context, formula: Term, q: Term, p: Term) -> Theorem:
    """One sum over the coordinates."""
    (own_mean, own), (other_mean, other) = q.args, p.args
    distance, spread, _, _ = _parts(formula)
    top, bottom = _variance(own) or ONE, _variance(other) or ONE
    shift = collect(ops.sub(*(ZERO if is_zeros(vector) else vector[i] for vector in (own_mean, other_mean))))
    sums = [context.apply(_dot_entries(), distance, side=0), context.apply("trace_entries", spread, side=0)]
    opened = rewrite(formula, *(trans(total, _entrywise(context, rhs(total), other)) for total in sums))
    summand = logarithms_last(shift**2 / bottom + top / bottom - 1 + log(bottom) - log(top))
    return trans(opened, context.prove(rhs(opened).eq(ops.div(1, 2) * over_entries(own_mean, summand))))


def _entrywise(context: Context, total: Term, covariance: Term) -> Theorem:
    """Carry out the product with the inverse of the covariance, under a sum of entries."""
    scope = enter(context, total)
    cell = next(part for part in scope.body.walk() if part.op is ops.entry and part.args[0].op is ops.matrix_mul)
    if covariance.op is diagonal:
        value = scope.context.apply(_divided(), cell, side=0, deep=True)
    else:
        scaled = context.prove(cell.args[0].eq(cell.args[0].args[1] / (multiple_of_identity(covariance) or ONE)))
        value = rewrite(cell, scaled)
    return congruence(context, total, scope, rewrite(scope.body, value))

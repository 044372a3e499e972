"""Lengths and positive definite matrices."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.matrices import A, B, S, height, regular, v
from pbsym.kernel.axioms.symbols import each, i, j, k, x, y
from pbsym.tactics.context import Context
from pbsym.tactics.conv import (
    binder,
    discharge_hypotheses,
    eq_mpr,
    rewrite,
    rewrite_right,
    rewrite_theorem,
    rhs,
    substitution_law,
    trans,
)
from pbsym.tactics.law import law
from pbsym.tactics.laws import matrix_forms
from pbsym.tactics.laws.entrywise import by, expand_entries, from_entries, pick_term, table_entry, termwise
from pbsym.tactics.laws.matrix_forms import at, inner, then
from pbsym.tactics.laws.sum_bounds import term_at_most_sum
from pbsym.tactics.matrices.words import shape
from pbsym.tactics.rule import apply_exactly, as_implication
from pbsym.terms import Term, Var, as_term, between, if_then, ops, unfolded
from pbsym.terms.operators import inverse, transpose, zeros
from pbsym.terms.vocabulary import diagonal, dot, positive_definite, positive_semidefinite, symmetric


def _sign(form: Term, matrix: Term) -> Term:
    return (form >= 0) & if_then(matrix.ne(ops.zeros(*shape(matrix))), form > 0)


def _at_zero(context: Context, form: Term, matrix: Term) -> list[Theorem]:
    zero = ops.zeros(*shape(matrix))
    return [substitution_law(form, matrix, zero), context.normal(form.subs(matrix, zero))]


@law(_sign(dot(A, A), A))
def length_sign(context: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, as_implication("dot_positive"), *_at_zero(context, dot(A, A), A))


def _on_vector(context: Context) -> Theorem:
    return kernel.specialise(
        kernel.conjuncts(kernel.transport(kernel.unfold(context.ground[0].conclusion), context.ground[0]))[1], v
    )


@law(_sign(dot(v, S * v), v), definite=positive_definite(S))
def definite_form(context: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, _on_vector(context), *_at_zero(context, dot(v, S * v), v))


@law(dot(v, S * v) >= 0, semidefinite=positive_semidefinite(S))
def semidefinite_form(context: Context, _: Term) -> Theorem:
    return _on_vector(context)


@law(positive_definite(x * S), definite=positive_definite(S), positive=x > 0)
def definite_multiple(context: Context, goal: Term) -> Theorem:
    return eq_mpr(kernel.unfold(goal), context.prove(rhs(kernel.unfold(goal))))


u, ORIGIN = Var("u", v.type), zeros("r")
POSITIVE, TABLE = each(1, height, v[k] > 0), unfolded(diagonal(v))


def _above_term(total: Term, place: Var, *facts: Theorem) -> Theorem:
    """⊢ the term at one place is at most the sum. The facts show that the term at k is not negative."""
    low, high, function = total.args
    signed = kernel.arithmetic(ops.finite(function(k)) & (function(k) >= 0), *facts)
    signed = kernel.generalise(k, kernel.discharge(between(low, k, high), signed))
    in_range = kernel.assume(between(low, place, high))
    return apply_exactly(term_at_most_sum(), in_range, signed, i=low, j=high, f=function, p=place)


@law(dot(A, A) > 0, nonzero=A.ne(zeros("r", "c")))
def dot_positive(context: Context, goal: Term) -> Theorem:
    """The square of each entry is at most the sum over its column, and that is at most the whole."""
    whole, zero = then(kernel.unfold(dot(A, A)), expand_entries), zeros("r", "c")[i, j]
    in_column = _above_term(binder(rhs(whole))(j), i)
    first_row = [
        discharge_hypotheses(kernel.instantiate(in_column, {i: as_term(1), j: k})),
        as_implication("size_positive"),
    ]
    facts = [whole, in_column, _above_term(rhs(whole), j, *first_row), by(matrix_forms.entry_zero(), zero)]
    otherwise = from_entries(kernel.arithmetic(A[i, j].eq(zero), *facts, kernel.assume(~goal)))
    return kernel.arithmetic(goal, kernel.discharge(~goal, otherwise), *context.ground)


@law(dot(A, B) ** 2 <= dot(A, A) * dot(B, B))
def cauchy_schwarz(context: Context, goal: Term) -> Theorem:
    """The square of the length of ⟨B, B⟩ A − ⟨A, B⟩ B is not negative."""
    mixed, zero = x * A + y * B, zeros("r", "c")
    forms = [context.normal(dot(*pair)) for pair in ((mixed, mixed), (A, A), (A, B), (B, B))]
    expanded = x**2 * dot(A, A) + 2 * x * y * dot(A, B) + y**2 * dot(B, B)
    signed = kernel.arithmetic(expanded >= 0, *forms, kernel.conjuncts(length_sign().at(A=mixed))[0])
    signed = kernel.instantiate(signed, {x: dot(B, B), y: -dot(A, B)})
    at_zero = [substitution_law(dot(one, B), B, zero) for one in (A, B)]
    at_zero += [context.normal(dot(one, zero)) for one in (A, zero)]
    return kernel.arithmetic(goal, signed, as_implication("dot_positive", A=B), *at_zero)


def _definite(matrix: Term, mirrored: Theorem, positive: Theorem) -> Theorem:
    symmetry = eq_mpr(kernel.unfold(symmetric(matrix)), mirrored)
    return eq_mpr(kernel.unfold(positive_definite(matrix)), kernel.conjoin(symmetry, positive))


def _opened(theorem: Theorem) -> Theorem:
    return kernel.transport(kernel.unfold(theorem.conclusion), theorem)


@law(positive_definite(inverse(S)), positive_definite=positive_definite(S))
def definite_inverse(context: Context, goal: Term) -> Theorem:
    """The form of S⁻¹ at v is that of S at S⁻¹v."""
    mirror, form = kernel.conjuncts(_opened(context.ground[0]))
    nonzero = kernel.arithmetic(regular, as_implication("definite_determinant"), *context.ground)
    mirrored = rewrite_theorem(apply_exactly(matrix_forms.transpose_inverse(), nonzero), _opened(mirror))

    image, cancelled = inverse(S) * v, kernel.conjuncts(apply_exactly("inverse_cancels", nonzero))[0]
    restored = then(rewrite_right(by("matrix_mul_associative", S * image, side=1), cancelled), "identity_left")
    vanishing = then(at(S * image, 1, kernel.assume(image.eq(ORIGIN))), matrix_forms.times_zero)
    vanishing = kernel.discharge(image.eq(ORIGIN), trans(kernel.symmetry(restored), vanishing))
    turned = kernel.unfold(dot(image, v))
    turned = then(trans(turned, by("trace_transpose", rhs(turned), side=1)), inner(0, "transpose_product"))
    turned = rewrite_right(turned, by("transpose_twice", transpose(transpose(image))))
    facts = [rewrite_theorem(kernel.specialise(form, image), restored), vanishing, turned, kernel.unfold(dot(v, image))]
    positive = kernel.arithmetic(if_then(v.ne(ORIGIN), dot(v, image) > 0), *facts)
    return _definite(goal.args[0], mirrored, kernel.generalise(v, positive))


def _diagonal_form() -> Theorem:
    """⊢ the form at u = the sum of the v[k] u[k]², within a sum over the one column of u."""

    def weighted_square(term: Term, row: Var) -> Theorem:
        turned, image = by("entry_transpose", term.args[0]), by("entry_product", term.args[1])
        image = trans(image, pick_term(rhs(image), row, lambda part: [table_entry(part.args[0])]))
        return kernel.arithmetic(term.eq(v[row] * rhs(turned) ** 2), turned, image, table_entry(TABLE[row, row]))

    def column(cell: Term, _: Var) -> Theorem:
        return then(by("entry_product", cell), lambda total: termwise(total, weighted_square))

    return then(kernel.unfold(dot(u, TABLE * u)), "trace_entries", lambda total: termwise(total, column))


def _weight(row: Var) -> Theorem:
    return kernel.modus_ponens(kernel.specialise(kernel.assume(POSITIVE), row), kernel.assume(between(1, row, height)))


def _entry_vanishes(not_positive: Theorem) -> Theorem:
    """⊢ u[i, j] is zero, since its weighted square is at most the form."""
    form = _diagonal_form()
    width, columns = rhs(form).args[1], binder(rhs(form))
    below = _above_term(columns(j), i, _weight(k))
    only = kernel.arithmetic(j.eq(width), matrix_forms.known_size(width), kernel.assume(between(1, j, width)))
    whole = [
        form,
        as_implication("sum_last", i=1, j=width, f=columns),
        as_implication("sum_empty", i=1, j=width - 1, f=columns),
    ]
    facts = [*whole, matrix_forms.known_size(width), rewrite(columns(j), only), below, _weight(i), not_positive]
    return kernel.arithmetic(u[i, j].eq(ORIGIN[i, j]), *facts, by(matrix_forms.entry_zero(), ORIGIN[i, j]))


@law(positive_definite(diagonal(v)), positive=POSITIVE)
def definite_diagonal(_: Context, goal: Term) -> Theorem:
    cells = [by("entry_transpose", transpose(TABLE)[i, j]), table_entry(TABLE[i, j]), table_entry(TABLE[j, i])]
    mirrored = from_entries(
        kernel.arithmetic(transpose(TABLE)[i, j].eq(TABLE[i, j]), *cells, substitution_law(v[i], i, j))
    )
    positive = dot(u, TABLE * u) > 0
    otherwise = kernel.discharge(~positive, from_entries(_entry_vanishes(kernel.assume(~positive))))
    everywhere = kernel.generalise(u, kernel.arithmetic(if_then(u.ne(ORIGIN), positive), otherwise))
    return eq_mpr(rewrite(goal, kernel.unfold(diagonal(v))), _definite(TABLE, mirrored, everywhere))

"""The ring laws of matrices, and laws of the transpose, trace and determinant, from the formulas for entries."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.matrices import A, B, F, R, S, height, single
from pbsym.kernel.axioms.symbols import T, i, j, k, s, w, x, y
from pbsym.tactics.context import Context
from pbsym.tactics.conv import (
    eq_mpr,
    rewrite,
    rewrite_body,
    rewrite_right,
    rewrite_theorem,
    rhs,
    substitution_law,
    trans,
)
from pbsym.tactics.law import Law, law
from pbsym.tactics.laws.entrywise import (
    by,
    compare_swapped_sums,
    expand_entries,
    from_entries,
    in_range,
    pick_term,
    same_matrix,
    same_number,
    table_entry,
    termwise,
)
from pbsym.tactics.laws.matrix_forms import C, at, known_size, single_entry, then
from pbsym.tactics.rule import apply_exactly, as_implication
from pbsym.terms import EXT, Fn, Lambda, Matrix, Term, Var, between, for_all, ops
from pbsym.terms.operators import det, identity, measurable, scale, trace, transpose, zeros
from pbsym.terms.vocabulary import diagonal, dot, gradient

G, H, back = Var("G", F.type), Var("H", Matrix("k", "l")), Var("F", Matrix("c", "r"))
X, field = Var("X", Fn(T, S.type)), Var("f", Fn(A.type, EXT))
_DIRECTIONS = for_all(B, ops.derivative(Lambda(s, field(A + s * B)), 0).eq(dot(B, C)))


def _entrywise(one: Term, other: Term) -> Law:
    def by_entries(_: Context, __: Term) -> Theorem:
        return (same_number if one.op is trace else same_matrix)(one, other)

    return law(one.eq(other))(by_entries)


matrix_add_commutative = _entrywise(A + B, B + A)
matrix_add_associative = _entrywise(A + B + C, A + (B + C))
scale_one = _entrywise(scale(1, A), A)
scale_twice = _entrywise(x * (y * A), x * y * A)
scale_add = _entrywise(x * A + y * A, (x + y) * A)
scale_of_sum = _entrywise(x * (A + B), x * A + x * B)
linear_left = _entrywise((x * A + B) * F, x * (A * F) + B * F)
linear_right = _entrywise(A * (x * F + G), x * (A * F) + A * G)
transpose_linear = _entrywise(transpose(x * A + B), x * transpose(A) + transpose(B))
transpose_product = _entrywise(transpose(A * F), transpose(F) * transpose(A))
transpose_twice = _entrywise(transpose(transpose(A)), A)
trace_linear = _entrywise(trace(x * S + R), x * trace(S) + trace(R))
trace_transpose = _entrywise(trace(transpose(S)), trace(S))


@law((zeros("r", "c") + A).eq(A))
def matrix_add_zero(_: Context, __: Term) -> Theorem:
    return rewrite_theorem(same_matrix(scale(0, A) + A, A), apply_exactly("scale_zero"))


@law((A * F * H).eq(A * (F * H)))
def matrix_mul_associative(_: Context, goal: Term) -> Theorem:
    return same_matrix(goal.args[0], goal.args[1], compare_swapped_sums)


@law(trace(A * back).eq(trace(back * A)))
def trace_cyclic(_: Context, goal: Term) -> Theorem:
    return same_number(goal.args[0], goal.args[1], compare_swapped_sums)


@law(trace(identity("r")).eq(height))
def trace_identity(_: Context, goal: Term) -> Theorem:
    def one(body: Term, _: Var) -> Theorem:
        return kernel.arithmetic(body.eq(1), by("entry_identity", body))

    total = by("trace_entries", goal.args[0])
    return kernel.arithmetic(
        goal, trans(total, termwise(rhs(total), one)), as_implication("sum_constant", i=1, j=height, x=1)
    )


@law(single.eq(trace(single) * identity(1)))
def one_by_one(_: Context, goal: Term) -> Theorem:
    size, cell = ops.rows(identity(1)), goal.args[1][i, j]
    first = [kernel.arithmetic(end.eq(1), known_size(size), kernel.assume(between(1, end, size))) for end in (i, j)]
    facts = [rewrite(single[i, j], *first), single_entry().theorem, by("entry_scale", cell)]
    unit = by("entry_identity", identity(1)[i, j])
    return from_entries(kernel.arithmetic(single[i, j].eq(cell), *facts, unit, *first))


@law(det(x * identity("r")).eq(x**height))
def _determinant_of_scalar(_: Context, goal: Term) -> Theorem:
    """It is the diagonal matrix of a constant vector."""
    constant = ops.tabulate(zeros("r"), Lambda(i, Lambda(j, x)))
    meaning, cell = kernel.unfold(diagonal(constant)), goal.args[0].args[0][i, j]

    def entry(row: Var) -> Theorem:
        law = as_implication("entry_table", A=zeros("r"), f=constant.args[1], i=row, j=1)
        in_rows = kernel.assume(between(1, row, height))
        return kernel.arithmetic(constant[row].eq(x), law, in_rows, known_size(ops.rows(identity(1))))

    facts = [by("entry_scale", cell), by("entry_identity", identity("r")[i, j]), table_entry(rhs(meaning)[i, j])]
    same = from_entries(kernel.arithmetic(cell.eq(rhs(meaning)[i, j]), *facts, entry(i)))
    whole = then(at(goal.args[0], 0, trans(same, kernel.symmetry(meaning))), "determinant_diagonal")
    factors = kernel.generalise(k, kernel.discharge(between(1, k, height), entry(k)))
    alike = apply_exactly("product_congruence", factors, i=1, j=height, f=rhs(whole).args[2], g=Lambda(k, x))
    return then(trans(whole, alike), "product_constant")


@law(det(identity("r")).eq(1))
def determinant_identity(_: Context, goal: Term) -> Theorem:
    power = rewrite_theorem(_determinant_of_scalar().at(x=1), by("scale_one", scale(1, identity("r"))))
    exponent = height * ops.log(1)
    facts = [as_implication("real_power", x=1, y=height), substitution_law(ops.exp(exponent), exponent, 0)]
    return kernel.arithmetic(goal, power, *facts, kernel.numeric(ops.log(1).eq(0) & ops.exp(0).eq(1)))


@law(det(x * S).eq(x**height * det(S)))
def determinant_scale(_: Context, goal: Term) -> Theorem:
    product = x * identity("r") * S
    same = rewrite_right(same_matrix(product, x * (identity("r") * S)), by("identity_left", identity("r") * S))
    split = then(at(goal.args[0], 0, kernel.symmetry(same)), "determinant_product")
    return rewrite_right(split, _determinant_of_scalar().theorem)


@law(det(single).eq(single[1, 1]))
def determinant_1_by_1(_: Context, goal: Term) -> Theorem:
    step = rewrite(det(single), apply_exactly("one_by_one"))
    step = trans(step, by("determinant_scale", rhs(step)))
    step = rewrite_theorem(step, known_size(ops.rows(identity(1))))
    return kernel.arithmetic(goal, step, by("determinant_identity", det(identity(1))), single_entry().theorem)


@law(measurable(Lambda(w, trace(X(w)))), first=measurable(X))
def measurable_trace(context: Context, goal: Term) -> Theorem:
    inside = between(1, k, height)
    entry = apply_exactly("measurable_entry", *context.ground, in_range(inside & inside), X=X, i=k, j=k)
    terms = kernel.generalise(k, kernel.discharge(inside, entry))
    total = apply_exactly("measurable_sum", terms, i=1, j=height, X=Lambda(k, Lambda(w, X(w)[k, k])))
    return eq_mpr(rewrite_body(goal, w, by("trace_entries", trace(X(w)))), total)


def _times_identity(goal: Term, side: int, place: Var) -> Theorem:
    def unit(term: Term) -> list[Theorem]:
        return [by("entry_identity", term.args[side])]

    total = by("entry_product", goal.args[0][i, j])
    total = trans(total, pick_term(rhs(total), place, unit))
    return from_entries(trans(total, kernel.arithmetic(rhs(total).eq(A[i, j]), *unit(rhs(total)))))


@law((identity("r") * A).eq(A))
def identity_left(_: Context, goal: Term) -> Theorem:
    return _times_identity(goal, 0, i)


@law((A * identity("c")).eq(A))
def identity_right(_: Context, goal: Term) -> Theorem:
    return _times_identity(goal, 1, j)


@law(gradient(field, A).eq(C), directions=_DIRECTIONS)
def gradient_by_directions(_: Context, goal: Term) -> Theorem:
    """The product of C with a matrix of a single 1 is one entry of C."""
    meaning = kernel.unfold(goal.args[0])
    partial = rhs(meaning)[i, j]
    unit = next(part for part in rhs(meaning).args[1](i, j).walk() if part.op is ops.tabulate)

    def of_unit(term: Term) -> list[Theorem]:
        cell = table_entry(term.args[0])
        return [cell, kernel.unfold(rhs(cell).args[1])]

    total = kernel.unfold(dot(unit, C))
    total = trans(total, expand_entries(rhs(total)))
    total = trans(total, termwise(rhs(total), lambda column, _: pick_term(column, i, of_unit)))
    total = trans(total, pick_term(rhs(total), j, of_unit))
    facts = [kernel.specialise(kernel.assume(_DIRECTIONS), unit), total, *of_unit(rhs(total)), table_entry(partial)]
    return trans(meaning, from_entries(kernel.arithmetic(partial.eq(C[i, j]), *facts)))

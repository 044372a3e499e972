"""The ring laws of matrices in the shapes that the normal form uses, and helpers to rewrite with them."""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.matrices import A, B, F, R, S, inside, regular, single
from pbsym.kernel.axioms.symbols import i, j, x, y
from pbsym.tactics.context import Context
from pbsym.tactics.conv import is_trivial, rewrite, rewrite_right, rhs, substitution_law, trans
from pbsym.tactics.law import Law, law
from pbsym.tactics.rule import Rule, as_implication, named_rule
from pbsym.terms import Matrix, Term, Var, all_of, as_term, between, if_then, ops
from pbsym.terms.operators import det, identity, inverse, scale, trace, transpose, zeros
from pbsym.terms.vocabulary import dimension

C, ZERO, ONE = Var("C", A.type), zeros("r", "c"), identity("r")


def by(name: str | Law, term: Term) -> Theorem:
    """⊢ term = what an unconditional law makes of it. That its scalars are finite is left as a hypothesis."""
    rule = named_rule(name) if isinstance(name, str) else name()
    return rule.instance({}, rule.conclusion.args[0], term)


def at(term: Term, place: int, equation: Theorem) -> Theorem:
    """Rewrite one argument."""
    if is_trivial(equation):
        return kernel.reflexivity(term)
    hole = Var("?argument", term.args[place].type)
    return kernel.replace(term.func(*term.args[:place], hole, *term.args[place + 1 :]), {hole: equation})


def then(equation: Theorem, *moves: str | Law | Callable[[Term], Theorem]) -> Theorem:
    """Go on from the right side, by laws and by functions that rewrite a term."""
    for move in moves:
        step: Any = move
        is_law = isinstance(move, str) or hasattr(move, "cache_info")  # a lemma is a cached function
        equation = trans(equation, by(step, rhs(equation)) if is_law else step(rhs(equation)))
    return equation


def inner(place: int, name: str | Law) -> Callable[[Term], Theorem]:
    return lambda term: at(term, place, by(name, term.args[place]))


def _unassociated(term: Term) -> Theorem:
    return kernel.symmetry(by("matrix_add_associative", term.args[0] + term.args[1].args[0] + term.args[1].args[1]))


@law((A + ZERO).eq(A))
def add_zero(_: Context, goal: Term) -> Theorem:
    return then(by("matrix_add_commutative", goal.args[0]), "matrix_add_zero")


@law(A.eq(1 * A + ZERO))
def singleton(_: Context, goal: Term) -> Theorem:
    return kernel.symmetry(then(by(add_zero, goal.args[1]), "scale_one"))


@law((A + (B + C)).eq(B + (A + C)))
def add_swap(_: Context, goal: Term) -> Theorem:
    return then(_unassociated(goal.args[0]), inner(0, "matrix_add_commutative"), "matrix_add_associative")


@law((x * A + B + (y * A + C)).eq((x + y) * A + (B + C)))
def add_alike(_: Context, goal: Term) -> Theorem:
    return then(by("matrix_add_associative", goal.args[0]), inner(1, add_swap), _unassociated, inner(0, "scale_add"))


@law((scale(0, A) + B).eq(B))
def drop_zero(_: Context, goal: Term) -> Theorem:
    return then(inner(0, "scale_zero")(goal.args[0]), "matrix_add_zero")


@law((x * (y * A + B)).eq(x * y * A + x * B))
def scale_terms(_: Context, goal: Term) -> Theorem:
    return then(by("scale_of_sum", goal.args[0]), inner(0, "scale_twice"))


def _no_multiple(term: Term) -> Theorem:
    return then(at(term, 0, kernel.algebra(term.args[0], as_term(0))), "scale_zero")


@law((x * ZERO).eq(ZERO))
def scale_nothing(_: Context, goal: Term) -> Theorem:
    return then(at(goal.args[0], 1, kernel.symmetry(by("scale_zero", scale(0, ZERO)))), "scale_twice", _no_multiple)


@law((scale(-1, A) + A).eq(ZERO))
def cancel(_: Context, goal: Term) -> Theorem:
    return then(at(goal.args[0], 1, kernel.symmetry(by("scale_one", scale(1, A)))), "scale_add", _no_multiple)


def _vanishes(term: Term, place: int, linearity: str) -> Theorem:
    """A linear map sends 0 = −0 + 0 to 0."""
    zero = term.args[place]
    return then(at(term, place, kernel.symmetry(by(cancel, scale(-1, zero) + zero))), linearity)


@law((ZERO * F).eq(zeros("r", "k")))
def zero_times(_: Context, goal: Term) -> Theorem:
    return then(_vanishes(goal.args[0], 0, "linear_left"), cancel)


@law((A * zeros("c", "k")).eq(zeros("r", "k")))
def times_zero(_: Context, goal: Term) -> Theorem:
    return then(_vanishes(goal.args[0], 1, "linear_right"), cancel)


@law(transpose(ZERO).eq(zeros("c", "r")))
def transpose_zero(_: Context, goal: Term) -> Theorem:
    return then(_vanishes(goal.args[0], 0, "transpose_linear"), cancel)


@law(trace(zeros("r", "r")).eq(0))
def trace_zero(_: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, _vanishes(goal.args[0], 0, "trace_linear"))


@law(transpose(ONE).eq(ONE))
def transpose_identity(_: Context, goal: Term) -> Theorem:
    flipped = then(
        by("transpose_product", transpose(transpose(ONE) * ONE)), inner(1, "transpose_twice"), "identity_right"
    )
    plain = then(inner(0, "identity_right")(transpose(transpose(ONE) * ONE)), "transpose_twice")
    return trans(kernel.symmetry(flipped), plain)


@law((inverse(S) * S).eq(ONE), invertible=regular)
def inverse_left(context: Context, _: Term) -> Theorem:
    return kernel.conjuncts(context.apply("inverse_cancels"))[1]


@law((det(S) * det(R)).eq(1), inverse=(S * R).eq(ONE))
def reciprocal_determinants(context: Context, _: Term) -> Theorem:
    whole = then(rewrite(det(S * R), context.ground[0]), "determinant_identity")
    return trans(kernel.symmetry(by("determinant_product", det(S * R))), whole)


@law(inverse(S).eq(R), inverse=(S * R).eq(ONE))
def inverse_unique(context: Context, _: Term) -> Theorem:
    nonzero = kernel.arithmetic(regular, context.apply(reciprocal_determinants()))
    left = at(inverse(S) * S * R, 0, context.apply(inverse_left(), None, nonzero))
    right = rewrite_right(by("matrix_mul_associative", inverse(S) * S * R), context.ground[0])
    return trans(kernel.symmetry(then(right, "identity_right")), then(left, "identity_left"))


@law(transpose(inverse(S)).eq(inverse(transpose(S))), invertible=regular)
def transpose_inverse(context: Context, _: Term) -> Theorem:
    whole = transpose(inverse(S) * S)
    unit = then(at(whole, 0, context.apply(inverse_left())), transpose_identity)
    undone = trans(kernel.symmetry(by("transpose_product", whole)), unit)
    return kernel.symmetry(context.apply(inverse_unique(), None, undone, S=transpose(S), R=transpose(inverse(S))))


@law(det(inverse(S)).eq(1 / det(S)), invertible=regular)
def determinant_inverse(context: Context, goal: Term) -> Theorem:
    undone = context.apply(inverse_left())
    return kernel.arithmetic(goal, context.apply(reciprocal_determinants(), None, undone, S=inverse(S), R=S))


@law(ZERO[i, j].eq(0), inside=inside)
def entry_zero(context: Context, goal: Term) -> Theorem:
    same = at(scale(0, ZERO)[i, j], 0, by("scale_zero", scale(0, ZERO)))
    return kernel.arithmetic(goal, same, context.apply("entry_scale", x=0, A=ZERO))


def _one_of(index: Var, size: int) -> Theorem:
    gaps = [as_implication("integer_gap", i=value, j=index) for value in range(1, size)]
    cases = ~all_of(*(index.ne(value) for value in range(1, size + 1)))
    return kernel.arithmetic(if_then(between(1, index, dimension(size)), cases), known_size(dimension(size)), *gaps)


@cache
def equal_by_cells(rows: int, columns: int) -> Rule:
    """Two matrices of a small size are equal if each of their entries is."""
    one, other = Var("A", Matrix(rows, columns)), Var("B", Matrix(rows, columns))
    places = list(product(range(1, rows + 1), range(1, columns + 1)))

    @law(one.eq(other), **{f"entry_{row}_{column}": one[row, column].eq(other[row, column]) for row, column in places})
    def cells(context: Context, goal: Term) -> Theorem:
        same = one[i, j].eq(other[i, j])
        moves = [substitution_law(same, i, row) for row in range(1, rows + 1)]
        moves += [substitution_law(one[row, j].eq(other[row, j]), j, column) for row, column in places]
        claim = if_then(between(1, i, dimension(rows)) & between(1, j, dimension(columns)), same)
        each = kernel.arithmetic(claim, _one_of(i, rows), _one_of(j, columns), *moves, *context.ground)
        return context.apply("equal_entries", goal, kernel.generalise(i, kernel.generalise(j, each)))

    return cells()


@law((R * S).eq(ONE), inverse=(S * R).eq(ONE))
def inverse_commutes(context: Context, _: Term) -> Theorem:
    nonzero = kernel.arithmetic(regular, context.apply(reciprocal_determinants()))
    same = at(R * S, 0, kernel.symmetry(context.apply(inverse_unique())))
    return trans(same, context.apply(inverse_left(), None, nonzero))


@law(single[1, 1].eq(trace(single)))
def single_entry(context: Context, goal: Term) -> Theorem:
    total = then(by("trace_entries", trace(single)), lambda term: at(term, 1, known_size(dimension(1))))
    last = context.apply("sum_last", rhs(total), side=0)
    return kernel.arithmetic(goal, total, last, context.apply("sum_empty", rhs(last).args[0], side=0))


def known_size(size: Term) -> Theorem:
    """⊢ the size of an identity matrix = its numeral."""
    return kernel.numeric(size.eq(size.args[0].type.parts[0].value))


_RIGHT = Var("R", Matrix("c", "c"))


@law(A.eq(B), invertible=regular & det(_RIGHT).ne(0), products=(S * A * _RIGHT).eq(S * B * _RIGHT))
def cancel_invertible(context: Context, goal: Term) -> Theorem:
    hole = Var("M", A.type)
    undone = inverse(S) * hole * inverse(_RIGHT)
    same = kernel.replace(undone, {hole: context.known[(S * A * _RIGHT).eq(S * B * _RIGHT).key]})
    plain = Context(fact for fact in context.ground if fact.conclusion.op is ops.ne)
    return trans(kernel.symmetry(plain.normal(same.conclusion.args[0])), same, plain.normal(rhs(same)))


@law(A.eq(B), difference=(scale(-1, B) + A).eq(ZERO))
def no_difference(context: Context, _: Term) -> Theorem:
    same, plain = at(B + (scale(-1, B) + A), 1, context.ground[0]), Context()
    return trans(kernel.symmetry(plain.normal(same.conclusion.args[0])), same, plain.normal(rhs(same)))

"""Real matrices: their ring laws, transpose, trace, determinant, inverse, definiteness, entries and gradients."""

from itertools import product

from pbsym.kernel.axioms.axiom import Axiom, found_in
from pbsym.kernel.axioms.symbols import T, each, i, j, k, s, w, x, y
from pbsym.terms import EXT, INT, REAL, Fn, Lambda, Matrix, Term, Var, all_of, between, for_all, if_then, ops
from pbsym.terms.operators import det, entry, identity, inverse, measurable, trace, transpose, zeros
from pbsym.terms.vocabulary import diagonal, dimension, dot, gradient, positive_definite, positive_semidefinite

fact = found_in("Horn and Johnson, Matrix Analysis")
analytic = found_in("Rudin, Principles of Mathematical Analysis")
measuring = found_in("Folland, Real Analysis")
A, B, C = (Var(name, Matrix("r", "c")) for name in "ABC")
F, G, H = Var("F", Matrix("c", "k")), Var("G", Matrix("c", "k")), Var("H", Matrix("k", "l"))
S, R, back = Var("S", Matrix("r", "r")), Var("R", Matrix("r", "r")), Var("F", Matrix("c", "r"))
single, v = Var("S", Matrix(1, 1)), Var("v", Matrix("r"))
table, field = Var("f", Fn(INT, INT, EXT)), Var("f", Fn(Matrix("r", "c"), EXT))
X, Y, Z = Var("X", Fn(T, A.type)), Var("Y", Fn(T, A.type)), Var("Y", Fn(T, F.type))
X_square, factor = Var("X", Fn(T, S.type)), Var("f", Fn(T, REAL))
height, width = dimension("r"), dimension("c")
regular = det(S).ne(0)
inside = between(1, i, height) & between(1, j, width)
LITERAL_SHAPES = (*(shape for shape in product((1, 2, 3), repeat=2) if shape != (1, 1)), (4, 1), (4, 4))


def _literal(rows: int, columns: int) -> Axiom:
    places = list(product(range(1, rows + 1), range(1, columns + 1)))
    numbers = [Var(f"a_{{{row}{column}}}") for row, column in places]
    matrix = ops.literal(rows, columns)(*numbers)
    entries = all_of(*(entry(matrix, *place).eq(number) for place, number in zip(places, numbers, strict=True)))
    return fact(f"literal_{rows}_by_{columns}", f"The entries of a written {rows} × {columns} matrix.", entries)


def _small_determinant(size: int) -> Axiom:
    matrix = Var("S", Matrix(size, size))

    def minor(row: int, columns: list[int]) -> Term:
        total = matrix[row, columns[0]] * minor(row + 1, columns[1:]) if row < size else matrix[row, columns[0]]
        for place, column in list(enumerate(columns))[1:]:
            part = matrix[row, column] * minor(row + 1, [other for other in columns if other != column])
            total = total - part if place % 2 else total + part
        return total

    expansion = det(matrix).eq(minor(1, [*range(1, size + 1)]))
    return fact(f"determinant_{size}_by_{size}", f"A {size} × {size} determinant, along its first row.", expansion)


def _measurable(body: Term) -> Term:
    return measurable(Lambda(w, body))


FACTS = (
    fact("matrix_add_commutative", "Matrix addition is commutative.", (A + B).eq(B + A)),
    fact("matrix_add_associative", "Matrix addition is associative.", (A + B + C).eq(A + (B + C))),
    fact("matrix_add_zero", "Adding the zero matrix changes nothing.", (zeros("r", "c") + A).eq(A)),
    fact("scale_one", "The multiple by one.", ops.scale(1, A).eq(A)),
    fact("scale_zero", "The multiple by zero.", ops.scale(0, A).eq(zeros("r", "c"))),
    fact("scale_twice", "A multiple of a multiple.", (x * (y * A)).eq(x * y * A)),
    fact("scale_add", "Multiples of one matrix add.", (x * A + y * A).eq((x + y) * A)),
    fact("scale_of_sum", "A multiple of a sum.", (x * (A + B)).eq(x * A + x * B)),
    fact("matrix_mul_associative", "The matrix product is associative.", (A * F * H).eq(A * (F * H))),
    fact("identity_left", "The identity on the left.", (identity("r") * A).eq(A)),
    fact("identity_right", "The identity on the right.", (A * identity("c")).eq(A)),
    fact("linear_left", "A product is linear in its left factor.", ((x * A + B) * F).eq(x * (A * F) + B * F)),
    fact("linear_right", "A product is linear in its right factor.", (A * (x * F + G)).eq(x * (A * F) + A * G)),
    fact("transpose_linear", "Transposition is linear.", transpose(x * A + B).eq(x * transpose(A) + transpose(B))),
    fact("transpose_product", "The transpose of a product.", transpose(A * F).eq(transpose(F) * transpose(A))),
    fact("transpose_twice", "Transposing twice changes nothing.", transpose(transpose(A)).eq(A)),
    fact("trace_linear", "The trace is linear.", trace(x * S + R).eq(x * trace(S) + trace(R))),
    fact("trace_cyclic", "The trace is cyclic.", trace(A * back).eq(trace(back * A))),
    fact("trace_transpose", "The trace of a transpose.", trace(transpose(S)).eq(trace(S))),
    fact("trace_identity", "The trace of the identity is its size.", trace(identity("r")).eq(height)),
    fact("one_by_one", "A 1 × 1 matrix is a number.", single.eq(trace(single) * identity(1))),
    fact("size_positive", "A matrix has as many rows as its type says, and at least one.",
         ops.rows(A).eq(height) & (height >= 1)),
    fact("determinant_product", "The determinant is multiplicative.", det(S * R).eq(det(S) * det(R))),
    fact("determinant_transpose", "The determinant of a transpose.", det(transpose(S)).eq(det(S))),
    fact("determinant_scale", "The determinant of a multiple.", det(x * S).eq(x**height * det(S))),
    fact("determinant_identity", "The determinant of the identity.", det(identity("r")).eq(1)),
    fact("determinant_diagonal", "The determinant of a diagonal matrix.",
         det(diagonal(v)).eq(ops.product(1, height, Lambda(k, v[k])))),
    *(_small_determinant(size) for size in (1, 2, 3)),
    fact("inverse_cancels", "A matrix of nonzero determinant has an inverse.",
         (S * inverse(S)).eq(identity("r")) & (inverse(S) * S).eq(identity("r")), invertible=regular),
    fact("dot_positive", "A matrix other than zero has positive length.", dot(A, A) > 0, nonzero=A.ne(zeros("r", "c"))),
    fact("cauchy_schwarz", "The Cauchy–Schwarz inequality.", dot(A, B) ** 2 <= dot(A, A) * dot(B, B)),
    fact("definite_determinant", "A positive definite matrix has a positive determinant and trace.",
         (det(S) > 0) & (trace(S) > 0), positive_definite=positive_definite(S)),
    fact("definite_inverse", "The inverse of a positive definite matrix is positive definite.",
         positive_definite(inverse(S)), positive_definite=positive_definite(S)),
    fact("definite_diagonal", "A positive diagonal makes a positive definite matrix.", positive_definite(diagonal(v)),
         positive=each(1, height, v[k] > 0)),
    fact("semidefinite_trace", "Two positive semidefinite matrices have a product of nonnegative trace.",
         trace(S * R) >= 0, first=positive_semidefinite(S), second=positive_semidefinite(R)),
    fact("equal_entries", "Matrices with equal entries are equal.", A.eq(B),
         entries=for_all(i, j, if_then(inside, A[i, j].eq(B[i, j])))),
    fact("entry_add", "An entry of a sum.", (A + B)[i, j].eq(A[i, j] + B[i, j]), inside=inside),
    fact("entry_scale", "An entry of a multiple.", (x * A)[i, j].eq(x * A[i, j]), inside=inside),
    fact("entry_transpose", "An entry of a transpose.", transpose(A)[j, i].eq(A[i, j]), inside=inside),
    fact("entry_product", "An entry of a product.",
         (A * F)[i, j].eq(ops.summation(1, width, Lambda(k, A[i, k] * F[k, j]))),
         inside=between(1, i, height) & between(1, j, dimension("k"))),
    fact("entry_identity", "An entry of the identity.", identity("r")[i, j].eq(ops.ite(i.eq(j), 1, 0)),
         inside=between(1, i, height) & between(1, j, height)),
    fact("entry_table", "An entry of a matrix given by a formula.", ops.tabulate(A, table)[i, j].eq(table(i, j)),
         inside=inside, finite=ops.finite(table(i, j))),
    fact("trace_entries", "The trace is the sum of the diagonal.",
         trace(S).eq(ops.summation(1, height, Lambda(k, S[k, k])))),
    *(_literal(*shape) for shape in LITERAL_SHAPES),
    analytic("gradient_by_directions", "The gradient is the matrix that gives every directional derivative.",
             gradient(field, A).eq(C),
             directions=for_all(B, ops.derivative(Lambda(s, field(A + s * B)), 0).eq(dot(B, C)))),
    measuring("measurable_matrix_add", "A sum of measurable matrices is measurable.", _measurable(X(w) + Y(w)),
              first=measurable(X), second=measurable(Y)),
    measuring("measurable_matrix_mul", "A product of measurable matrices is measurable.", _measurable(X(w) * Z(w)),
              first=measurable(X), second=measurable(Z)),
    measuring("measurable_scale", "A measurable multiple of a measurable matrix is measurable.",
              _measurable(factor(w) * X(w)), first=measurable(factor), second=measurable(X)),
    measuring("measurable_transpose", "Transposition preserves measurability.", _measurable(transpose(X(w))),
              first=measurable(X)),
    measuring("measurable_trace", "The trace preserves measurability.", _measurable(trace(X_square(w))),
              first=measurable(X_square)),
    measuring("measurable_entry", "An entry of a measurable matrix is measurable.", _measurable(X(w)[i, j]),
              first=measurable(X), inside=inside),
)  # fmt: skip

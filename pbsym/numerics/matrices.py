"""Small matrices, whose entries are numbers or graphs."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import combinations
from typing import Any

from flint import arb, arb_mat, ctx

from pbsym.numerics import expression_graph as graphs
from pbsym.numerics.expression_graph import Graph, apply
from pbsym.numerics.scalars import ONE, ZERO, Special, is_zero, whole
from pbsym.numerics.work import Undecided, meter


class MatrixValue:
    __slots__ = ("rows",)

    def __init__(self, rows: Iterable[Iterable[Any]]) -> None:
        self.rows = tuple(map(tuple, rows))
        if Special in map(type, self.entries):
            raise Undecided("a matrix in it has an entry that is not finite")

    @property
    def entries(self) -> list[Any]:
        return [entry for row in self.rows for entry in row]


def tabulate(height: int, width: int, entry: Callable[[int, int], Any]) -> MatrixValue:
    meter.spend(height * width)
    return MatrixValue([entry(i, j) for j in range(width)] for i in range(height))


def add(a: MatrixValue, b: MatrixValue) -> MatrixValue:
    return tabulate(len(a.rows), len(a.rows[0]), lambda i, j: graphs.add(a.rows[i][j], b.rows[i][j]))


def scale(factor: Any, a: MatrixValue) -> MatrixValue:
    return tabulate(len(a.rows), len(a.rows[0]), lambda i, j: graphs.mul(factor, a.rows[i][j]))


def transpose(a: MatrixValue) -> MatrixValue:
    return MatrixValue(zip(*a.rows, strict=True))


def mul(a: MatrixValue, b: MatrixValue) -> MatrixValue:
    columns = transpose(b).rows
    meter.spend(2 * len(a.rows) * len(b.rows) * len(columns))
    return MatrixValue([graphs.total(map(graphs.mul, row, column)) for column in columns] for row in a.rows)


def reflection(normal: Sequence[Any]) -> MatrixValue:
    """The Householder matrix of a vector of rationals."""
    size, length = len(normal), sum(part * part for part in normal) or 1
    return tabulate(size, size, lambda i, j: int(i == j) - 2 * ONE * normal[i] * normal[j] / length)


def trace(a: MatrixValue) -> Any:
    return graphs.total(row[i] for i, row in enumerate(a.rows))


def spectral_norm(a: MatrixValue) -> Any:
    """An enclosure: for S = AᵀA of size d, tr(Sᴺ) lies between λᴺ and dλᴺ, where λ is its largest eigenvalue."""
    if Graph in map(type, a.entries):
        raise Undecided("a spectral norm in it depends on a variable")
    if all(map(is_zero, a.entries)):
        return ZERO
    square, times = arb_mat([[*row] for row in mul(transpose(a), a).rows]), ctx.prec // 4
    meter.spend(3 * times * square.nrows())
    for _ in range(times):
        square *= square
    logarithm = square.trace().log()
    if not logarithm.is_finite():
        raise Undecided("a spectral norm in it could not be enclosed")
    return (logarithm.union(logarithm - arb(square.nrows()).log()) / 2 ** (times + 1)).exp()


def _minor(a: MatrixValue, rows: tuple[int, ...], columns: tuple[int, ...]) -> Any:
    """The determinant of some rows and columns, by cofactors, which needs no decision on a pivot."""

    @cache
    def rest(left: tuple[int, ...]) -> Any:
        if not left:
            return ONE
        meter.spend(3 * len(left))
        row = a.rows[rows[-len(left)]]
        return graphs.total(
            graphs.mul(apply("neg", row[j]) if place % 2 else row[j], rest(left[:place] + left[place + 1 :]))
            for place, j in enumerate(left)
            if not is_zero(row[j])
        )

    return rest(columns)


def det(a: MatrixValue) -> Any:
    everything = tuple(range(len(a.rows)))
    return _minor(a, everything, everything)


def inverse(a: MatrixValue) -> MatrixValue:
    size, determinant = len(a.rows), det(a)
    if is_zero(determinant):
        raise Undecided("it inverts a singular matrix")

    def entry(i: int, j: int) -> Any:
        minor = _minor(a, *(tuple(k for k in range(size) if k != left_out) for left_out in (j, i)))
        return graphs.div(apply("neg", minor) if (i + j) % 2 else minor, determinant)

    return tabulate(size, size, entry)


def entry(a: MatrixValue, row: Any, column: Any) -> Any:
    i, j = (None if type(index) is Graph else whole(index) for index in (row, column))
    if i is None or j is None or not (1 <= i <= len(a.rows) and 1 <= j <= len(a.rows[0])):
        raise Undecided("it reads outside a matrix")
    return a.rows[i - 1][j - 1]


def equal(a: MatrixValue, b: MatrixValue) -> Any:
    return graphs.every(partial(apply, "eq", x, y) for x, y in zip(a.entries, b.entries, strict=True))


def definite(a: MatrixValue, strictly: bool) -> Any:
    """Whether the matrix is symmetric and positive definite, or semidefinite, by Sylvester's criterion."""
    counts = range(1, len(a.rows) + 1)
    chosen = (
        (tuple(range(k)) for k in counts)
        if strictly
        else (c for k in counts for c in combinations(range(counts[-1]), k))
    )

    def signed(places: tuple[int, ...]) -> Any:
        return apply("lt" if strictly else "le", ZERO, _minor(a, places, places))

    return graphs.conjunction(equal(a, transpose(a)), graphs.every(partial(signed, places) for places in chosen))

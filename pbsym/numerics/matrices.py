"""Small matrices, whose entries are numbers or traces."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import combinations
from typing import Any

from pbsym.numerics import traces
from pbsym.numerics.scalars import ONE, ZERO, Special, is_zero, whole
from pbsym.numerics.traces import Trace, apply
from pbsym.numerics.work import Undecided, meter


class Grid:
    __slots__ = ("rows",)

    def __init__(self, rows: Iterable[Iterable[Any]]) -> None:
        self.rows = tuple(map(tuple, rows))
        if Special in map(type, self.entries):
            raise Undecided("a matrix in it has an entry that is not finite")

    @property
    def entries(self) -> list[Any]:
        return [entry for row in self.rows for entry in row]


def tabulated(height: int, width: int, entry: Callable[[int, int], Any]) -> Grid:
    meter.spend(height * width)
    return Grid([entry(i, j) for j in range(width)] for i in range(height))


def add(a: Grid, b: Grid) -> Grid:
    return tabulated(len(a.rows), len(a.rows[0]), lambda i, j: traces.add(a.rows[i][j], b.rows[i][j]))


def scale(factor: Any, a: Grid) -> Grid:
    return tabulated(len(a.rows), len(a.rows[0]), lambda i, j: traces.mul(factor, a.rows[i][j]))


def transpose(a: Grid) -> Grid:
    return Grid(zip(*a.rows, strict=True))


def mul(a: Grid, b: Grid) -> Grid:
    columns = transpose(b).rows
    meter.spend(2 * len(a.rows) * len(b.rows) * len(columns))
    return Grid([traces.total(map(traces.mul, row, column)) for column in columns] for row in a.rows)


def trace(a: Grid) -> Any:
    return traces.total(row[i] for i, row in enumerate(a.rows))


def _minor(a: Grid, rows: tuple[int, ...], columns: tuple[int, ...]) -> Any:
    """The determinant of some rows and columns, by cofactors, which needs no decision on a pivot."""

    @cache
    def rest(left: tuple[int, ...]) -> Any:
        if not left:
            return ONE
        meter.spend(3 * len(left))
        row = a.rows[rows[-len(left)]]
        return traces.total(
            traces.mul(apply("neg", row[j]) if place % 2 else row[j], rest(left[:place] + left[place + 1 :]))
            for place, j in enumerate(left)
            if not is_zero(row[j])
        )

    return rest(columns)


def det(a: Grid) -> Any:
    everything = tuple(range(len(a.rows)))
    return _minor(a, everything, everything)


def inverse(a: Grid) -> Grid:
    size, determinant = len(a.rows), det(a)
    if is_zero(determinant):
        raise Undecided("it inverts a singular matrix")

    def entry(i: int, j: int) -> Any:
        minor = _minor(a, *(tuple(k for k in range(size) if k != left_out) for left_out in (j, i)))
        return traces.div(apply("neg", minor) if (i + j) % 2 else minor, determinant)

    return tabulated(size, size, entry)


def entry(a: Grid, row: Any, column: Any) -> Any:
    i, j = (None if type(index) is Trace else whole(index) for index in (row, column))
    if i is None or j is None or not (1 <= i <= len(a.rows) and 1 <= j <= len(a.rows[0])):
        raise Undecided("it reads outside a matrix")
    return a.rows[i - 1][j - 1]


def equal(a: Grid, b: Grid) -> Any:
    return traces.every(partial(apply, "eq", x, y) for x, y in zip(a.entries, b.entries, strict=True))


def definite(a: Grid, strictly: bool) -> Any:
    """Whether the matrix is symmetric and positive definite, or semidefinite, by Sylvester's criterion."""
    counts = range(1, len(a.rows) + 1)
    chosen = (
        (tuple(range(k)) for k in counts)
        if strictly
        else (c for k in counts for c in combinations(range(counts[-1]), k))
    )

    def signed(places: tuple[int, ...]) -> Any:
        return apply("lt" if strictly else "le", ZERO, _minor(a, places, places))

    return traces.conjunction(equal(a, transpose(a)), traces.every(partial(signed, places) for places in chosen))

"""A formula as the scalar operations that a program would do, with definitions, sums and matrices written out."""

from functools import cache, reduce
from typing import Any

from pbsym.errors import InputError
from pbsym.numerics import Undecided, enclose
from pbsym.numerics.approximate import OPERATIONS
from pbsym.terms import INT, NAT, Const, Definition, Lambda, MatrixType, Num, Term, Var, ops, unfolded
from pbsym.terms.traversal import map_args
from pbsym.terms.vocabulary import cosh, sinh, tan, tanh
from pbsym.theory.concentration.xi import xi
from pbsym.theory.information.kl_inverse import klinv

_x = Var("x")
log1p = Definition("log1p", [_x], ops.log(1 + _x), r"\operatorname{log1p}(<x>)")
expm1 = Definition("expm1", [_x], ops.exp(_x) - 1, r"\operatorname{expm1}(<x>)")
lgamma = Definition("lgamma", [_x], ops.log(ops.gamma(_x)), r"\operatorname{lgamma}(<x>)")
_k, _n = Var("k", NAT), Var("n", INT)
zeta = Definition("zeta", [_k, _x], ops.summation(0, ops.INFINITY, Lambda(_n, 1 / (_x + _n) ** _k)), r"\zeta(<k>, <x>)")
LIBRARY = (log1p, expm1, lgamma, zeta, tan, sinh, cosh, tanh)  # each is one operation to a float library
_KEPT = (*LIBRARY, klinv, xi)  # `floats` says how these two are computed
_PLAIN = {*OPERATIONS, "ite", "le", "lt", "ge", "gt", "eq", "ne", "not", "and", "or"}
_MOST_TERMS, _LARGEST_MATRIX = 100, 4
_ZERO, _ONE = Num(0), Num(1)
Rows = list[list[Any]]


def _refuse(term: Term) -> InputError:
    return InputError(f"{term} is not plain arithmetic, so there is no one way to compute it in floats")


@cache
def scalarise(term: Term) -> Term:
    op, args = term.op, term.args
    if isinstance(op, Definition) and op not in _KEPT:
        return scalarise(unfolded(term))
    if op is ops.summation or op is ops.product:
        first, last = (_whole(end, term) for end in args[:2])
        if not 0 <= last - first < _MOST_TERMS:
            raise _refuse(term)
        return reduce(
            ops.add if op is ops.summation else ops.mul, (scalarise(args[2](k)) for k in range(first, last + 1))
        )
    if op in (ops.entry, ops.trace, ops.det, ops.rows):
        rows = _rows(args[0])
        if op is ops.entry:
            i, j = (_whole(index, term) for index in args[1:])
            if not (1 <= i <= len(rows) and 1 <= j <= len(rows[0])):
                raise _refuse(term)
            return rows[i - 1][j - 1]  # type: ignore[no-any-return]
        return (
            Num(len(rows))
            if op is ops.rows
            else _det(rows)
            if op is ops.det
            else _sum([r[i] for i, r in enumerate(rows)])
        )
    if isinstance(term, Lambda) or op is not None and op not in _KEPT and op.name not in _PLAIN:
        raise _refuse(term)
    return op(*map(scalarise, args)) if op else term


@cache
def without_library(term: Term) -> Term:
    """The term with log1p and its like written as what they abbreviate."""
    return without_library(unfolded(term)) if term.op in LIBRARY else map_args(term, without_library)


def _whole(term: Term, within: Term) -> int:
    try:
        value = enclose(term).exact
    except Undecided:
        value = None
    if value is None or value.denominator != 1:
        raise _refuse(within)
    return int(value)


def _sum(terms: list[Term]) -> Term:
    terms = [term for term in terms if term is not _ZERO] or [_ZERO]
    return reduce(lambda a, b: ops.sub(a, b.args[0]) if b.op is ops.neg else ops.add(a, b), terms)


def _times(a: Term, b: Term) -> Term:
    if a is _ZERO or b is _ZERO:
        return _ZERO
    return b if a is _ONE else a if b is _ONE else ops.neg(b) if a is ops.neg(_ONE) else ops.mul(a, b)


def _cofactor(rows: Rows, i: int, j: int) -> Term:
    minor = _det([row[:j] + row[j + 1 :] for row in rows[:i] + rows[i + 1 :]])
    return _times(ops.neg(_ONE), minor) if (i + j) % 2 else minor


def _det(rows: Rows) -> Term:
    return _sum([_times(entry, _cofactor(rows, 0, j)) for j, entry in enumerate(rows[0])]) if rows else _ONE


def _rows(term: Term) -> Rows:
    op, args, kind = term.op, term.args, term.type
    sizes = [size.value for size in kind.parts] if isinstance(kind, MatrixType) else []
    if not sizes or not all(isinstance(size, int) for size in sizes) or min(sizes) > _LARGEST_MATRIX:
        raise _refuse(term)
    if isinstance(op, Definition):
        return _rows(unfolded(term))
    given = [_rows(arg) if isinstance(arg.type, MatrixType) else [] for arg in args]

    def entry(i: int, j: int) -> Any:
        if isinstance(term, Const):
            return Num(int(term.name == "identity" and i == j))
        match op.name if op else "":
            case "literal":
                return scalarise(args[i * sizes[1] + j])
            case "tabulate":
                return scalarise(args[1](i + 1, j + 1))
            case "transpose":
                return given[0][j][i]
            case "matrix_add":
                return _sum([rows[i][j] for rows in given])
            case "scale":
                return _times(scalarise(args[0]), given[1][i][j])
            case "matrix_mul":
                return _sum([_times(left, row[j]) for left, row in zip(given[0][i], given[1], strict=True)])
            case "inverse":
                top, bottom = _cofactor(given[0], j, i), _det(given[0])
                return top if top is _ZERO or bottom is _ONE else ops.div(top, bottom)
        raise _refuse(term)

    return [[entry(i, j) for j in range(sizes[1])] for i in range(sizes[0])]

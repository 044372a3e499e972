"""`to_sympy` and `from_sympy`: between terms and ordinary SymPy. No rule relies on either direction."""

import operator
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from pbsym.errors import TermError
from pbsym.terms import operators as ops
from pbsym.terms.core import Const, Lambda, Num, Term, Var, as_term
from pbsym.terms.definition import Definition, unfolded
from pbsym.terms.types import INT, NAT, REAL, Fn, MatrixType, is_subtype

_SAME = {
    **{
        op: function for name, op in ops.PRIMITIVES.items()
        if isinstance(function := getattr(sympy, name, None), sympy.FunctionClass) and op is not ops.transpose
    },
    ops.absolute: sympy.Abs, ops.minimum: sympy.Min,
    ops.maximum: sympy.Max, ops.eq: sympy.Eq, ops.ne: sympy.Ne, ops.le: sympy.Le, ops.lt: sympy.Lt, ops.ge: sympy.Ge,
    ops.gt: sympy.Gt, ops.and_: sympy.And, ops.or_: sympy.Or, ops.not_: sympy.Not, ops.implies: sympy.Implies,
    ops.add: sympy.Add, ops.mul: sympy.Mul, ops.power: sympy.Pow,
}  # fmt: skip
_TO_SYMPY = {
    **_SAME, ops.sub: operator.sub, ops.div: operator.truediv, ops.neg: operator.neg, ops.sqrt: sympy.sqrt,
    ops.ite: lambda claim, a, b: sympy.Piecewise((a, claim), (b, True)),
    ops.matrix_add: operator.add, ops.matrix_mul: operator.mul, ops.scale: operator.mul, ops.trace: sympy.trace,
    ops.transpose: sympy.transpose, ops.det: sympy.det, ops.inverse: lambda matrix: matrix**-1,
    ops.rows: lambda matrix: sympy.S(matrix.shape[0]), ops.entry: lambda matrix, i, j: matrix[i - 1, j - 1],
}  # fmt: skip
_FROM_SYMPY = {function: op for op, function in _SAME.items()}
_CONSTANTS = {ops.PI: sympy.pi, ops.INFINITY: sympy.oo, ops.TRUE: sympy.true, ops.FALSE: sympy.false}
_SORTS = {NAT: {"integer": True, "nonnegative": True}, INT: {"integer": True}, REAL: {"real": True}}
_SPELLED_OUT = {"xlog", "log_base", "indicator", "tan", "sinh", "cosh", "tanh", "kl", "matrix_sub", "dot", "norm"}


def to_sympy(term: Term) -> Any:
    """The ordinary SymPy expression. What SymPy lacks (an expectation, KL) becomes an undefined function."""
    if isinstance(term, Num):
        return sympy.Rational(term.value)
    if isinstance(term, Lambda):
        return sympy.Lambda(to_sympy(term.var), to_sympy(term.body))
    if isinstance(term, Var | Const):
        return _leaf(term)
    op: Any = term.op
    if isinstance(op, Definition) and op.name in _SPELLED_OUT:
        return to_sympy(unfolded(term))
    if op is ops.call:
        head, last = map(to_sympy, term.args)
        return head.func(*head.args, last) if isinstance(head, AppliedUndef) else sympy.Function(str(head))(last)
    args = [to_sympy(term.args[place]) for place in getattr(op, "shown", range(len(term.args)))]
    if op is ops.summation or op is ops.product:
        return (sympy.Sum if op is ops.summation else sympy.Product)(args[2].expr, (*args[2].variables, *args[:2]))
    if op is ops.derivative:
        return args[0].expr.diff(*args[0].variables).subs(*args[0].variables, args[1])
    if op.name == "literal" and isinstance(term.type, MatrixType):
        return sympy.ImmutableMatrix(term.type.rows.value, term.type.columns.value, args)
    return _TO_SYMPY.get(op, sympy.Function(op.name))(*args)


def _leaf(term: Var | Const) -> Any:
    if isinstance(term.type, MatrixType):
        sizes = [size.value for size in (term.type.rows, term.type.columns)]
        shape = [size if isinstance(size, int) else sympy.Symbol(size, integer=True, positive=True) for size in sizes]
        if isinstance(term, Var):
            return sympy.MatrixSymbol(term.name, *shape)
        return sympy.Identity(shape[0]) if term.name == "identity" else sympy.ZeroMatrix(*shape)
    return _CONSTANTS.get(term, sympy.Symbol(term.name, **_SORTS.get(term.type, {})))  # type: ignore[arg-type, call-overload, unused-ignore]


def from_sympy(value: Any) -> Term:
    if isinstance(value, Term):
        return value
    if isinstance(value, float | sympy.Float):
        raise TermError(f'{value} is a float, which is not exact; write "{value}" in quotes, or a Fraction')
    if not isinstance(value, sympy.Basic):
        raise TermError(f"{value!r} is not a term" + ("; write a.eq(b) for a = b" if isinstance(value, bool) else ""))
    if isinstance(value, sympy.Rational):
        return as_term(Fraction(int(value.p), int(value.q)))
    if isinstance(value, sympy.Symbol):
        return _variable(value)
    for constant, same in {**_CONSTANTS, ops.exp(1): sympy.E, -ops.INFINITY: -sympy.oo}.items():
        if value is same:
            return constant
    if isinstance(value, sympy.Sum | sympy.Product) and len(value.limits) == 1:
        index, low, high = map(from_sympy, value.limits[0])
        op = ops.summation if isinstance(value, sympy.Sum) else ops.product
        return op(low, high, Lambda(index, from_sympy(value.function)))
    if isinstance(value, sympy.Mul | sympy.Pow):
        if value.could_extract_minus_sign() and isinstance(value, sympy.Mul):
            return -from_sympy(-value)
        numerator, denominator = sympy.fraction(value, exact=True)
        if denominator != 1:
            return ops.div(from_sympy(numerator), from_sympy(denominator))
        if isinstance(value, sympy.Pow) and value.exp == sympy.S.Half:
            return ops.sqrt(from_sympy(value.base))
    args = [from_sympy(arg) for arg in (value.as_ordered_terms() if isinstance(value, sympy.Add) else value.args)]
    if isinstance(value, AppliedUndef):
        return Var(value.name, Fn(*(REAL if is_subtype(arg.type, REAL) else arg.type for arg in args), REAL))(*args)
    if isinstance(value, sympy.polygamma) and value.args[0] == 0:
        return ops.digamma(args[1])
    if isinstance(value, sympy.Add):
        return reduce(lambda total, arg: total - arg.args[0] if arg.op is ops.neg else total + arg, args)
    if value.func not in _FROM_SYMPY:
        raise TermError(f"SymPy's {type(value).__name__} has no counterpart among terms")
    return reduce(_FROM_SYMPY[value.func], args) if len(args) > 1 else _FROM_SYMPY[value.func](*args)


def _variable(symbol: Any) -> Var:
    for kind, assumptions in (*_SORTS.items(), (REAL, {})):
        if symbol.assumptions0 == sympy.Symbol("x", **assumptions).assumptions0:
            return Var(symbol.name, kind)
    raise TermError(f"the symbol {symbol} carries a hidden hypothesis; use a plain symbol and assume it openly")

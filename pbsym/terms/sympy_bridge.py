"""`to_sympy` and `from_sympy`: between terms and ordinary SymPy. No rule relies on either direction.

A variable and a symbol correspond by name. What SymPy lacks, such as an expectation, becomes an undefined function of
all its free variables, which remembers the term.
"""

import operator
from collections.abc import Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from pbsym.caller_symbols import caller_symbols
from pbsym.errors import TermError
from pbsym.terms import operators as ops
from pbsym.terms.core import App, Const, Lambda, Num, Term, Var, as_term, fresh, substitute
from pbsym.terms.definition import Definition, unfolded
from pbsym.terms.types import (
    INT,
    NAT,
    REAL,
    Fn,
    MatrixType,
    Number,
    Size,
    compatible,
    is_subtype,
    type_variables,
)
from pbsym.terms.vocabulary import cosh, interval_integral, sinh, tan, tanh

_SAME = {
    **{
        op: function for name, op in ops.PRIMITIVES.items()
        if isinstance(function := getattr(sympy, name, None), sympy.FunctionClass) and op is not ops.transpose
    },
    ops.absolute: sympy.Abs, ops.minimum: sympy.Min,
    ops.maximum: sympy.Max, ops.eq: sympy.Eq, ops.ne: sympy.Ne, ops.le: sympy.Le, ops.lt: sympy.Lt, ops.ge: sympy.Ge,
    ops.gt: sympy.Gt, ops.and_: sympy.And, ops.or_: sympy.Or, ops.not_: sympy.Not, ops.implies: sympy.Implies,
    ops.add: sympy.Add, ops.mul: sympy.Mul, ops.power: sympy.Pow,
    tan: sympy.tan, sinh: sympy.sinh, cosh: sympy.cosh, tanh: sympy.tanh,
}  # fmt: skip
_TO_SYMPY = {
    **_SAME, ops.sub: operator.sub, ops.div: operator.truediv, ops.neg: operator.neg, ops.sqrt: sympy.sqrt,
    ops.ite: lambda claim, a, b: sympy.Piecewise((a, claim), (b, True)),
    ops.matrix_add: operator.add, ops.matrix_mul: operator.mul, ops.scale: operator.mul, ops.trace: sympy.trace,
    ops.transpose: sympy.transpose, ops.det: sympy.det, ops.inverse: lambda matrix: matrix**-1,
    ops.rows: lambda matrix: sympy.S(matrix.shape[0]), ops.entry: lambda matrix, i, j: matrix[i - 1, j - 1],
    ops.derivative: lambda function, at: function.expr.diff(*function.variables).subs(*function.variables, at),
    interval_integral: lambda low, high, function: sympy.Integral(function.expr, (*function.variables, low, high)),
}  # fmt: skip
_FROM_SYMPY = {function: op for op, function in _SAME.items()}
_CONSTANTS = {ops.PI: sympy.pi, ops.INFINITY: sympy.oo, ops.TRUE: sympy.true, ops.FALSE: sympy.false}
_SORTS: dict[Any, Any] = {NAT: {"integer": True, "nonnegative": True}, INT: {"integer": True}, REAL: {"real": True}}
_OTHER_CONSTANTS = {sympy.E: ops.exp(1), -sympy.oo: -ops.INFINITY, sympy.EulerGamma: -ops.digamma(1)}
# A plain symbol has no type. So that `sympy.sqrt(n)` comes back in the same n, it is the variable that last went out.
_EXPORTED: dict[str, Var] = {}
_DUMMIES: dict[Var, Any] = {}
_DUMMY_VARIABLES: dict[Any, Var] = {}


class _NoCounterpart(Exception):
    """A part that SymPy lacks. The nearest number around it becomes an undefined function."""


def to_sympy(term: Term) -> Any:
    """The ordinary SymPy expression, in the caller's own symbols where it has some of these names."""
    names: dict[str, Var] = {}
    for var in term.variables:
        if (other := names.setdefault(var.name, var)) is not var:
            raise TermError(f"SymPy could not tell {var}, a {var.type}, from {var}, a {other.type}; rename one")
    _EXPORTED.update(names)
    symbols = {**caller_symbols(), **{var.name: _DUMMIES[var] for var in names.values() if var in _DUMMIES}}
    try:
        return _exported(term, symbols)
    except _NoCounterpart:
        return _undefined_function(term, symbols)


def _exported(term: Term, symbols: Mapping[str, Any]) -> Any:
    if isinstance(term, Num):
        return sympy.Rational(term.value)
    if isinstance(term, Lambda):
        name = fresh(term.var.name, REAL, term.variables).name
        body = term.body if name == term.var.name else term(Var(name, term.var.type))
        return sympy.Lambda(sympy.Symbol(name), _exported(body, {**symbols, name: sympy.Symbol(name)}))
    if not isinstance(term, App):
        return _leaf(term, symbols)
    try:
        return _application(term, symbols)
    except _NoCounterpart:
        if not isinstance(term.type, Number):
            raise
    return _undefined_function(term, symbols)


def _undefined_function(term: Any, symbols: Mapping[str, Any]) -> Any:
    name = term.op.name if term.op and term.args == term.variables else f"[{term}]"
    names = [*(var.name for var in term.variables), *_sizes(term)]
    return sympy.Function(name, term=term)(*(symbols.get(name, sympy.Symbol(name)) for name in names))


def _sizes(term: Term) -> list[str]:
    kinds = (kind for part in term.walk() for kind in type_variables(part.type))
    return sorted({str(kind.value) for kind in kinds if isinstance(kind, Size)})


def _application(term: App, symbols: Mapping[str, Any]) -> Any:
    op = term.op
    if op is ops.call:
        head, *args = term.args
        while head.op is ops.call:
            head, *args = *head.args, *args
        if isinstance(head, Var) and isinstance(term.type, Number):
            return sympy.Function(head.name)(*(_exported(arg, symbols) for arg in args))
    elif op in _TO_SYMPY:
        return _TO_SYMPY[op](*(_exported(arg, symbols) for arg in term.args))
    elif op is ops.summation or op is ops.product:
        low, high, function = (_exported(arg, symbols) for arg in term.args)
        high = high if _is_forward(*term.args[:2]) else sympy.Max(high, low - 1)
        return (sympy.Sum if op is ops.summation else sympy.Product)(function.expr, (*function.variables, low, high))
    elif isinstance(op, Definition):
        if all(isinstance(arg.type, Number | MatrixType) for arg in term.args) or op.name == "indicator":
            return _exported(unfolded(term), symbols)
    elif op.name == "literal":
        shape = (size.value for size in term.type.parts)
        return sympy.ImmutableMatrix(*shape, [_exported(arg, symbols) for arg in term.args])
    raise _NoCounterpart


def _is_forward(low: Term, high: Term) -> bool:
    """Whether high ≥ low − 1 by the types alone. Below that, our sum is empty and SymPy's changes its sign."""
    sorts = {var.name: var.type for var in (*low.variables, *high.variables)} | dict.fromkeys(_sizes(high), NAT)
    typed = {name: sympy.Dummy(**_SORTS.get(kind, {})) for name, kind in sorts.items()}
    return bool((_exported(high, typed) - _exported(low, typed) + 1).is_extended_nonnegative)


def _leaf(term: Any, symbols: Mapping[str, Any]) -> Any:
    if isinstance(term.type, MatrixType):
        sizes = [size.value for size in term.type.parts]
        shape = [size if isinstance(size, int) else symbols.get(size, sympy.Symbol(size)) for size in sizes]
        if isinstance(term, Var):
            return sympy.MatrixSymbol(term.name, *shape)
        return sympy.Identity(shape[0]) if term.name == "identity" else sympy.ZeroMatrix(*shape)
    if isinstance(term, Const):
        return _CONSTANTS.get(term, sympy.Symbol(term.name))
    return symbols.get(term.name, sympy.Symbol(term.name))


def from_sympy(value: Any, bound: Mapping[Any, Var] = {}) -> Term:
    """The term for an ordinary SymPy expression. `bound` gives the variables of the binders around it."""
    if isinstance(value, Term):
        return value
    if isinstance(value, float | sympy.Float):
        raise TermError(f'{value} is a float, which is not exact; write "{value}" in quotes, or a Fraction')
    if not isinstance(value, sympy.Basic):
        raise TermError(f"{value!r} is not a term" + ("; write a.eq(b) for a = b" if isinstance(value, bool) else ""))
    if isinstance(value, sympy.Rational):
        return as_term(Fraction(int(value.p), int(value.q)))
    if isinstance(value, sympy.Symbol):
        return bound[value] if value in bound else _variable(value)
    for same, constant in (*_OTHER_CONSTANTS.items(), *zip(_CONSTANTS.values(), _CONSTANTS, strict=True)):
        if value is same:
            return constant
    if isinstance(value, sympy.Sum | sympy.Product | sympy.Integral) and len(value.limits[-1]) == 3:
        return _binder(value, bound)
    if isinstance(value, sympy.Piecewise) and value.args[-1].cond is sympy.true:
        *cases, (last, _) = ([from_sympy(part, bound) for part in case] for case in value.args)
        return reduce(lambda rest, case: ops.ite(case[1], case[0], rest), reversed(cases), last)
    if isinstance(value, sympy.Mul | sympy.Pow):
        if value.could_extract_minus_sign() and isinstance(value, sympy.Mul):
            return -from_sympy(-value, bound)
        numerator, denominator = sympy.fraction(value, exact=True)
        if denominator != 1:
            return ops.div(from_sympy(numerator, bound), from_sympy(denominator, bound))
        if isinstance(value, sympy.Pow) and value.exp == sympy.S.Half:
            return ops.sqrt(from_sympy(value.base, bound))
    if isinstance(value, AppliedUndef):
        return _call(value, bound)
    if value.func not in _FROM_SYMPY and not (isinstance(value, sympy.polygamma) and value.args[0] in (0, 1)):
        raise TermError(f"SymPy's {type(value).__name__} has no counterpart among terms")
    args = [from_sympy(arg, bound) for arg in (value.as_ordered_terms() if value.is_Add else value.args)]
    if isinstance(value, sympy.polygamma):
        return ops.derivative(lambda x: ops.digamma(x), args[1]) if value.args[0] else ops.digamma(args[1])
    if isinstance(value, sympy.Add):
        return reduce(lambda total, arg: total - arg.args[0] if arg.op is ops.neg else total + arg, args)
    return reduce(_FROM_SYMPY[value.func], args) if len(args) > 1 else _FROM_SYMPY[value.func](*args)


def _binder(value: Any, bound: Mapping[Any, Var]) -> Term:
    *inner, (symbol, *ends) = value.limits
    body = value.func(value.function, *inner) if inner else value.function
    is_integral = isinstance(value, sympy.Integral)
    taken = [bound.get(other) or Var(other.name) for other in body.free_symbols - {symbol}]
    var = fresh(symbol.name, REAL if is_integral else INT, taken)
    function = Lambda(var, from_sympy(body, {**bound, symbol: var}))
    low, high = (from_sympy(end, bound) for end in ends)
    if is_integral:
        return interval_integral(low, high, function)
    op = ops.summation if isinstance(value, sympy.Sum) else ops.product
    if _is_forward(low, high):
        return op(low, high, function)
    backward = op(high + 1, low - 1, function)  # at most one of the two ranges has anything in it
    return (ops.sub if op is ops.summation else ops.div)(op(low, high, function), backward)


def _call(value: Any, bound: Mapping[Any, Var]) -> Term:
    if isinstance(term := getattr(value, "term", None), Term):
        own = {arg: var for var, arg in zip(term.variables, value.args, strict=False) if str(arg) == var.name}
        if not all(arg.is_Symbol for arg in value.args[len(term.variables) :]):
            raise TermError(f"a dimension was changed in {value}, which a term cannot follow")
        pairs = zip(term.variables, value.args, strict=False)
        return substitute(term, {var: from_sympy(arg, {**own, **bound}) for var, arg in pairs})
    args = [from_sympy(arg, bound) for arg in value.args]
    kind = Fn(*(REAL if is_subtype(arg.type, REAL) else arg.type for arg in args), REAL)
    known = _EXPORTED.get(value.name)
    return (known if known and compatible(known.type, kind) else Var(value.name, kind))(*args)


def _variable(symbol: Any) -> Var:
    kinds = [kind for kind, facts in _SORTS.items() if symbol.assumptions0 == sympy.Symbol("x", **facts).assumptions0]
    if not kinds and symbol.assumptions0 != sympy.Symbol("x").assumptions0:
        raise TermError(f"the symbol {symbol} carries a hidden hypothesis; use a plain symbol and assume it openly")
    if not isinstance(symbol, sympy.Dummy):
        return Var(symbol.name, kinds[0]) if kinds else _EXPORTED.get(symbol.name, Var(symbol.name))
    var = _DUMMY_VARIABLES.setdefault(symbol, Var(f"{symbol.name}#{len(_DUMMY_VARIABLES) + 1}", *kinds))
    _DUMMIES[var] = symbol
    return var

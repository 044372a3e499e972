"""Python's operators on terms, and what SymPy asks of an expression. Nothing here simplifies.

The methods of `Notation` are given to `Term` at the end of this module, since they are built on it.
"""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from sympy import Basic, Expr, Float

from pbsym.display import printed
from pbsym.errors import TermError
from pbsym.terms import operators as ops
from pbsym.terms.core import Op, Term, Var, as_term, substitute
from pbsym.terms.definition import Definition
from pbsym.terms.plain import distinguished, plain
from pbsym.terms.types import PROP, Matrix, MatrixType, Number, Seq

_M, _N = Var("M", Matrix("r", "c")), Var("N", Matrix("r", "c"))
matrix_sub = Definition("matrix_sub", [_M, _N], ops.matrix_add(_M, ops.scale(-1, _N)))
_IN_SYMPY = {
    ops.add: operator.add, ops.sub: operator.sub, ops.mul: operator.mul, ops.div: operator.truediv,
    ops.power: operator.pow,
}  # fmt: skip


def _arithmetic(op: Op, left: Term, right: Term) -> Term:
    """The operator applied, or its counterpart if an operand is a matrix."""
    if type(left.type) is not MatrixType and type(right.type) is not MatrixType:
        return op(left, right)
    if op is ops.mul:
        if type(left.type) is not MatrixType:
            return ops.scale(left, right)
        return ops.matrix_mul(left, right) if type(right.type) is MatrixType else ops.scale(right, left)
    if op is ops.div:
        return ops.scale(ops.div(1, right), left)
    return {ops.add: ops.matrix_add, ops.sub: matrix_sub}.get(op, op)(left, right)


def _binary(op: Op, reflected: bool = False) -> Callable[[Any, Any], Term]:
    def method(self: Term, other: Any) -> Term:
        try:
            other = as_term(other)
        except TermError:
            if not isinstance(other, Basic) or op not in _IN_SYMPY:
                raise
            # Such as a positive symbol. The result is ordinary SymPy, which a proof will still refuse.
            return _IN_SYMPY[op](*(self.doit(), other)[:: -1 if reflected else 1])  # type: ignore[no-any-return]
        return _arithmetic(op, other, self) if reflected else _arithmetic(op, self, other)

    return method


class Notation(Expr):
    """The methods of a term. `==` asks if two are written alike; `a.eq(b)`, `&`, `|` and `~` make propositions."""

    __add__ = _binary(ops.add)
    __radd__ = _binary(ops.add, reflected=True)
    __sub__ = _binary(ops.sub)
    __rsub__ = _binary(ops.sub, reflected=True)
    __mul__ = _binary(ops.mul)
    __rmul__ = _binary(ops.mul, reflected=True)
    __truediv__ = _binary(ops.div)
    __rtruediv__ = _binary(ops.div, reflected=True)
    __pow__ = _binary(ops.power)
    __rpow__ = _binary(ops.power, reflected=True)
    __le__ = _binary(ops.le)
    __lt__ = _binary(ops.lt)
    __ge__ = _binary(ops.ge)
    __gt__ = _binary(ops.gt)
    __and__ = _binary(ops.and_)
    __or__ = _binary(ops.or_)
    __matmul__ = _binary(ops.matrix_mul)

    def __neg__(self) -> Term:
        return ops.scale(-1, self) if type(self.type) is MatrixType else ops.neg(self)

    def __abs__(self) -> Term:
        return ops.absolute(self)

    def __invert__(self) -> Term:
        return ops.not_(self)

    def eq(self, other: Any) -> Term:
        return ops.eq(self, other)

    def ne(self, other: Any) -> Term:
        return ops.ne(self, other)

    def __call__(self, *args: Any) -> Term:
        if args and isinstance(args[0], float | complex) and isinstance(self.type, Number):
            return self._plotted(*args)  # type: ignore[no-any-return]
        result: Any = self
        for arg in args:
            result = ops.call(result, arg)
        return result  # type: ignore[no-any-return]

    def __getitem__(self, index: Any) -> Term:
        if isinstance(self.type, Seq):
            return ops.item(self, index)
        return ops.entry(self, *(index if isinstance(index, tuple) else (index, 1)))

    @property
    def __iter__(self) -> None:
        """None, since indexing never ends. A number has no such attribute, or `plot` would take it for a list."""
        if isinstance(self.type, Number):
            raise AttributeError("__iter__")

    def __bool__(self) -> bool:
        if self.type is PROP:
            raise TermError(f"{self} is a proposition, not a Python condition; write (a < x) & (x < b) for a < x < b")
        return True

    def subs(self, old: Any, new: Any = None, **options: Any) -> Term:
        """Replace variables by terms, all at once and without capture.

        With a SymPy symbol or a name to replace, or a float to put in, this is SymPy's `subs`, on `doit()`.
        """
        pairs = list(old.items() if isinstance(old, Mapping) else old if new is None else [(old, new)])
        if not all(isinstance(var, Term) and not isinstance(image, float | Float) for var, image in pairs):
            return self.doit().subs(old if isinstance(old, Mapping) else pairs, **options)  # type: ignore[no-any-return]
        if not all(isinstance(var, Var) for var, _ in pairs):
            raise TermError("only variables can be substituted; call .doit() first to replace anything else")
        return substitute(as_term(self), {var: as_term(image) for var, image in pairs})

    def doit(self, **hints: Any) -> Any:
        """The ordinary SymPy expression, which simplifies, and so proves nothing."""
        return self._sympy_()

    @property
    def free_symbols(self) -> set[Any]:
        return set(self.variables)

    @property
    def func(self) -> Any:
        return self.op or (type(self) if self.args else lambda: self)

    def _hashable_content(self) -> tuple[Any, ...]:
        return (str(self), str(self.type))

    def __str__(self) -> str:
        return plain(*distinguished([as_term(self)]))

    __repr__ = __str__

    def _sympystr(self, printer: Any) -> str:
        return str(self)

    def _latex(self, printer: Any = None) -> str:
        return printed("latex", *distinguished([as_term(self)]))

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self._latex()}$"

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


for _name, _method in vars(Notation).items():
    if callable(_method) or isinstance(_method, property):
        setattr(Term, _name, _method)

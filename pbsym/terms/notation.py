"""Python's operators on terms, and what SymPy asks of an expression. Nothing here simplifies."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from sympy import Expr

from pbsym.errors import TermError
from pbsym.terms.types import PROP, MatrixType, Seq

if TYPE_CHECKING:
    from pbsym.terms.core import Term


@cache
def _later_modules() -> tuple[Any, Any, Any]:
    """They are built on this one."""
    from pbsym.terms import core, operators, vocabulary

    return core, operators, vocabulary


def _arithmetic(name: str, *operands: Any) -> Term:
    core, operators, vocabulary = _later_modules()
    args = [core.as_term(operand) for operand in operands]
    matrices = [isinstance(arg.type, MatrixType) for arg in args]
    if not any(matrices):
        term: Term = getattr(operators, name)(*args)
    elif name == "mul":
        term = operators.matrix_mul(*args) if all(matrices) else operators.scale(*args[:: -1 if matrices[0] else 1])
    elif name == "div":
        term = operators.scale(1 / args[1], args[0])
    elif name == "neg":
        term = operators.scale(-1, *args)
    else:
        term = {"add": operators.matrix_add, "sub": vocabulary.matrix_sub}.get(name, getattr(operators, name))(*args)
    return term


def _binary(name: str, reflected: bool = False) -> Callable[[Any, Any], Term]:
    return lambda self, other: _arithmetic(name, other, self) if reflected else _arithmetic(name, self, other)


class Notation(Expr):
    """`==` asks whether two terms are written alike; `a.eq(b)` is the proposition. `&`, `|`, `~` are connectives."""

    __slots__ = ()
    _op_priority = 1000.0
    is_commutative = True
    is_number = False
    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__

    __add__ = _binary("add")
    __radd__ = _binary("add", reflected=True)
    __sub__ = _binary("sub")
    __rsub__ = _binary("sub", reflected=True)
    __mul__ = _binary("mul")
    __rmul__ = _binary("mul", reflected=True)
    __truediv__ = _binary("div")
    __rtruediv__ = _binary("div", reflected=True)
    __pow__ = _binary("power")
    __rpow__ = _binary("power", reflected=True)
    __le__ = _binary("le")
    __lt__ = _binary("lt")
    __ge__ = _binary("ge")
    __gt__ = _binary("gt")
    __and__ = _binary("and_")
    __or__ = _binary("or_")
    __matmul__ = _binary("matrix_mul")

    def __neg__(self) -> Term:
        return _arithmetic("neg", self)

    def __abs__(self) -> Term:
        return _arithmetic("absolute", self)

    def __invert__(self) -> Term:
        return _arithmetic("not_", self)

    def eq(self, other: Any) -> Term:
        return _arithmetic("eq", self, other)

    def ne(self, other: Any) -> Term:
        return _arithmetic("ne", self, other)

    def __call__(self, *args: Any) -> Term:
        call = _later_modules()[1].call
        result: Any = self
        for arg in args:
            result = call(result, arg)
        return result  # type: ignore[no-any-return]

    def __getitem__(self, index: Any) -> Term:
        from pbsym.terms.operators import entry, item

        if isinstance(self.type, Seq):
            return item(self, index)
        return entry(self, *(index if isinstance(index, tuple) else (index, 1)))

    __iter__ = None  # indexing never ends

    def __bool__(self) -> bool:
        if self.type is PROP:
            raise TermError(f"{self} is a proposition, not a Python condition; write (a < x) & (x < b) for a < x < b")
        return True

    def walk(self) -> Iterator[Term]:
        """Each distinct subterm once, parents first, bound variables included."""
        seen: set[Any] = set()
        pending: list[Any] = [self]
        while pending:
            term = pending.pop()
            if term not in seen:
                seen.add(term)
                yield term
                pending.extend(reversed(term.args))

    def subs(self, old: Any, new: Any = None) -> Term:
        """Replace variables, all at once and without capture."""
        from pbsym.terms.core import Var, as_term, substitute

        pairs = old.items() if isinstance(old, Mapping) else old if new is None else [(old, new)]
        images: dict[Any, Term] = {as_term(var): as_term(image) for var, image in pairs}
        if not all(isinstance(var, Var) for var in images):
            raise TermError("only variables can be substituted")
        return substitute(as_term(self), images)

    def doit(self, **hints: Any) -> Any:
        """The ordinary SymPy expression, which simplifies, and so proves nothing."""
        from pbsym.terms.core import as_term
        from pbsym.terms.sympy_bridge import to_sympy

        return to_sympy(as_term(self))

    @property
    def free_symbols(self) -> set[Any]:
        return set(self.variables)

    @property
    def func(self) -> Any:
        return self.op or (type(self) if self.args else lambda: self)

    def _hashable_content(self) -> tuple[Any, ...]:
        return (str(self), str(self.type))

    def __str__(self) -> str:
        from pbsym.terms.core import as_term
        from pbsym.terms.plain import plain

        return plain(as_term(self))

    __repr__ = __str__

    def _sympystr(self, printer: Any) -> str:
        return str(self)

    def _latex(self, printer: Any = None) -> str:
        from pbsym.display import latex_of

        return latex_of(self)

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self._latex()}$"

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self

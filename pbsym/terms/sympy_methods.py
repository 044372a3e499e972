"""Makes SymPy compute with a term's ordinary expression, since its algorithms misread a node that they do not know.

`sympify` converts a term, and so does each method that `Term` inherits and `Notation` does not replace.
"""

from collections.abc import Callable
from inspect import getattr_static, isfunction
from typing import Any

import sympy

from pbsym.caller_symbols import bypass_cache
from pbsym.errors import TermError
from pbsym.terms.core import Term, Var
from pbsym.terms.sympy_bridge import from_sympy, to_sympy

_SPECIAL = "__float__ __int__ __complex__ __round__ __mod__ __rmod__ __floordiv__ __rfloordiv__ _eval_evalf".split()
_CODE_PRINTERS = "_pythoncode _numpycode _mpmathcode _lambdacode _cupycode _jaxcode _torchcode _tensorflowcode".split()


def _converted(value: Any) -> Any:
    if isinstance(value, dict):
        return {_converted(key): _converted(item) for key, item in value.items()}
    if type(value) in (list, tuple, set):
        return type(value)(map(_converted, value))
    return to_sympy(value) if isinstance(value, Term) else value


def _forwarded(name: str) -> Callable[..., Any]:
    def method(self: Term, *args: Any, **options: Any) -> Any:
        if any(isinstance(arg, type) and issubclass(arg, Term) for arg in args):  # as in `term.atoms(Var)`
            return getattr(sympy.Expr, name)(self, *args, **options)
        return getattr(to_sympy(self), name)(*_converted(args), **_converted(options))

    return method


def _sympified(term: Term) -> Any:
    bypass_cache()
    return to_sympy(term)


def _plotted(term: Term, *point: complex) -> Any:
    """The value at a point. SymPy's `plot` calls whatever can be called."""
    if len(point) != 1 or len(term.variables) > 1:
        raise TermError(f"{term} is no function of one variable; substitute for the others, or call .doit() first")
    return to_sympy(term).evalf(subs={to_sympy(var): point[0] for var in term.variables})


def _inherited() -> list[str]:
    names = (name for name in dir(sympy.Expr) if not name.startswith("_") and name not in vars(Term))
    return [name for name in names if isfunction(getattr_static(sympy.Expr, name))]


_METHODS = {
    **{name: _forwarded(name) for name in (*_inherited(), *_SPECIAL)},
    **dict.fromkeys(_CODE_PRINTERS, lambda self, printer: f"({printer._print(to_sympy(self))})"),
    "__sympy__": None,  # so `sympify` calls `_sympy_`
    "_sympy_": _sympified,
    "_plotted": _plotted,
    "_iterable": False,
    "_diff_wrt": property(lambda self: isinstance(self, Var)),
    "is_symbol": property(lambda self: isinstance(self, Var)),
    "_from_sympy": staticmethod(from_sympy),
}
for _name, _method in _METHODS.items():
    setattr(Term, _name, _method)

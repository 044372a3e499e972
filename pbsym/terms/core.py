"""Terms: variables, numerals, constants, applications of an operator, and functions of one variable.

A term is immutable, well typed and free of β-redexes, and terms written alike are one object. `key` identifies
terms that differ only in bound names, in the digits of a decimal, or in writing b ≥ a for a ≤ b.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import count
from typing import Any, final
from weakref import WeakValueDictionary

from pbsym.errors import TermError
from pbsym.terms.notation import Notation
from pbsym.terms.signatures import Signature, expected_types, join, result_type
from pbsym.terms.types import NAT, PROP, REAL, Function, Size, Type, compatible, is_subtype, substitute_type

_TERMS: WeakValueDictionary[tuple[Any, ...], Any] = WeakValueDictionary()
_KEYS: dict[tuple[Any, ...], int] = {}
_PLACEHOLDERS = count()


class Term(Notation):
    """An inert SymPy expression. `variables` are the free ones, in order of appearance; `op` is None off an App."""

    __slots__ = ("__weakref__", "_key", "op", "type", "variables")
    type: Type
    op: Op | None
    variables: tuple[Var, ...]
    args: tuple[Term, ...]
    _key: int | None

    def __init_subclass__(cls) -> None:
        if cls.__module__ != __name__:
            raise TermError("Term cannot be subclassed; use a Definition")
        super().__init_subclass__()

    def __new__(cls) -> Term:
        raise TermError("make a Var, Num, Const, App or Lambda")

    def __setattr__(self, name: str, value: object) -> None:
        if name != "_assumptions":  # SymPy's own cache, which nothing here reads
            raise TermError("a term cannot be changed")
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        raise TermError("a term cannot be changed")

    @property
    def key(self) -> int:
        if self._key is None:
            object.__setattr__(self, "_key", _key(self, ()))
        return self._key  # type: ignore[return-value]


def _intern(cls: Any, identity: tuple[Any, ...], kind: Type, args: tuple[Term, ...] = (), **fields: object) -> Any:
    term = _TERMS.get(identity)
    if term is None:
        if not isinstance(kind, Type) or isinstance(kind, Size):
            raise TermError(f"{kind!r} is not a type")
        term = _TERMS[identity] = object.__new__(cls)
        shared = {"_args": args, "_mhash": None, "_assumptions": cls.default_assumptions, "_key": None, "op": None}
        for name, value in {**shared, "type": kind, "variables": (term,) if cls is Var else (), **fields}.items():
            object.__setattr__(term, name, value)
    return term


@final
class Var(Term):
    """Variables of one name and different types are different variables."""

    __slots__ = ("name",)
    name: str

    def __new__(cls, name: str, kind: Type = REAL) -> Var:
        if type(name) is not str or not name:
            raise TermError(f"{name!r} is not a name")
        return _intern(cls, (cls, name, kind), kind, name=name)  # type: ignore[no-any-return]


@final
class Const(Term):
    """A constant. It means something only if an axiom or a decision procedure speaks of it."""

    __slots__ = ("name",)
    name: str

    def __new__(cls, name: str, kind: Type) -> Const:
        if type(name) is not str:
            raise TermError(f"{name!r} is not a name")
        return _intern(cls, (cls, name, kind), kind, name=name)  # type: ignore[no-any-return]


@final
class Num(Term):
    """A nonnegative integer or decimal, exact, with its digits as written: `Num("0.10")`."""

    __slots__ = ("digits", "value")
    digits: str
    value: Fraction

    def __new__(cls, written: int | str) -> Num:
        try:
            digits = str(written) if type(written) in (int, str) else ""
            value = Fraction(digits) if digits.isascii() and digits.replace(".", "", 1).isdigit() else None
        except ValueError:
            raise TermError("a numeral has too many digits") from None
        if value is None:
            raise TermError(f"{written!r} is not a nonnegative integer or decimal")
        kind = NAT if value.denominator == 1 else REAL
        return _intern(cls, (cls, digits), kind, digits=digits, value=value)  # type: ignore[no-any-return]


@final
class Lambda(Term):
    __slots__ = ("body", "var")
    var: Var
    body: Term

    def __new__(cls, var: Var, body: Any) -> Lambda:
        if type(var) is not Var:
            raise TermError(f"only a variable can be bound, not {var}")
        body = as_term(body)
        free = tuple(other for other in body.variables if other is not var)
        kind = Function(var.type, body.type)
        return _intern(cls, (cls, var, body), kind, (var, body), var=var, body=body, variables=free)  # type: ignore[no-any-return]


class Op:
    """An operator. It sees an argument that its signatures give as a function only on that function's domain."""

    __slots__ = ("__weakref__", "binders", "name", "signatures")
    name: str
    binders: tuple[int, ...]
    signatures: tuple[Signature, ...]

    def __init__(self, name: str, *signatures: Signature) -> None:
        if hasattr(self, "name"):
            raise TermError("an operator cannot be changed")
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "signatures", signatures)
        functions = (place for place, kind in enumerate(signatures[-1][:-1]) if isinstance(kind, Function))
        object.__setattr__(self, "binders", tuple(functions))

    def __setattr__(self, name: str, value: object) -> None:
        raise TermError("an operator cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise TermError("an operator cannot be changed")

    def __call__(self, *args: Any) -> Term:
        return App(self, *args)

    def __repr__(self) -> str:
        return self.name

    def binds(self, place: int) -> bool:
        return place in self.binders and self is not operators.call


@final
class App(Term):
    """`App(op, *args)`, or just `op(*args)`. Where `op` binds, a Python function may stand for a `Lambda`."""

    __slots__ = ()
    op: Op

    def __new__(cls, op: Op, *given: Any) -> Term:
        for arg in given:
            if not isinstance(arg, Term):
                break
        else:
            if (known := _TERMS.get((op, *given))) is not None:
                return known  # type: ignore[no-any-return]
        if not operators.is_declared(op):
            raise TermError(f"{op} is no operator of pbsym; use a Definition or a function variable")
        args = _arguments(op, given)
        if op is operators.call and isinstance(args[0], Lambda):
            _type_of(op, args)
            return substitute(args[0].body, {args[0].var: args[1]})
        free = tuple(dict.fromkeys(var for arg in args for var in arg.variables))
        return _intern(cls, (op, *args), _type_of(op, args), args, op=op, variables=free)  # type: ignore[no-any-return]


def _arguments(op: Op, given: Sequence[Any]) -> tuple[Term, ...]:
    signature = op.signatures[-1]
    if len(given) != len(signature) - 1:
        raise TermError(f"{op} takes {len(signature) - 1} arguments, not {len(given)}")
    if not op.binders:
        return tuple(map(as_term, given))
    args = [arg if op.binds(place) and _is_python_function(arg) else as_term(arg) for place, arg in enumerate(given)]
    for place, arg in enumerate(args):
        if op.binds(place):
            expected = expected_types(signature, tuple(a.type if isinstance(a, Term) else None for a in args))
            args[place] = _as_binder(arg, signature[place], expected[place])
    return tuple(args)


def _is_python_function(value: object) -> bool:
    return hasattr(value, "__code__") and not isinstance(value, Term)


def _as_binder(function: Any, pattern: Type, expected: Type) -> Term:
    """η-expand, as deep as the signature binds, so that each bound variable has exactly the expected type."""
    if not (isinstance(pattern, Function) and isinstance(expected, Function)):
        return as_term(function)
    if isinstance(function, Lambda) and function.var.type is expected.domain:
        if not isinstance(pattern.range, Function):
            return function
        return Lambda(function.var, _as_binder(function.body, pattern.range, expected.range))
    if _is_python_function(function):
        return bind(lambda x: _as_binder(function(x), pattern.range, expected.range), expected.domain, function)
    function = as_term(function)
    var = fresh(function.var.name if isinstance(function, Lambda) else "x", expected.domain, function.variables)
    return Lambda(var, _as_binder(operators.call(function, var), pattern.range, expected.range))


def bind(function: Callable[[Term], Any], domain: Type, named_like: Any = None) -> Lambda:
    """The `Lambda` of a Python function, with its parameter's name unless that would capture."""
    placeholder = Var(f"?{next(_PLACEHOLDERS)}", domain)
    body = as_term(function(placeholder))
    code = (named_like or function).__code__
    var = fresh(code.co_varnames[0] if code.co_argcount else "x", domain, body.variables)
    return Lambda(var, substitute(body, {placeholder: var}))


def _type_of(op: Op, args: tuple[Term, ...]) -> Type:
    types = tuple(arg.type for arg in args)
    if op is operators.eq or op is operators.ne:
        if not compatible(*types):
            raise TermError(f"{args[0]} is a {types[0]} and {args[1]} a {types[1]}: they cannot be compared")
        return PROP
    if op is operators.ite and types[0] is PROP:
        return join(types[1], types[2])
    if op is operators.div and isinstance(args[1], Num) and args[1].value != 0 and is_subtype(types[0], REAL):
        return REAL
    if op is operators.call and not isinstance(types[0], Function):
        raise TermError(f"{args[0]} is a {types[0]}, not a function")
    return result_type(op.name, op.signatures, types)


def fresh(name: str, kind: Type, taken: Sequence[Var]) -> Var:
    names = {var.name for var in taken}
    while name in names:
        name += "'"
    return Var(name, kind)


def substitute(term: Term, images: Mapping[Var, Term], types: Mapping[Type, Type] | None = None) -> Term:
    """Replace free variables, and type variables, all at once. Bound variables are renamed so as not to capture."""
    types, replaced = types or {}, frozenset(images)
    done: dict[Term, Term] = {}

    def visit(part: Term) -> Term:
        if not types and replaced.isdisjoint(part.variables):
            return part
        if part not in done:
            done[part] = rebuild(part)
        return done[part]

    def rebuild(part: Term) -> Term:
        if isinstance(part, App):
            return App(part.op, *map(visit, part.args))
        if isinstance(part, Var):
            return images[part] if part in images else Var(part.name, substitute_type(part.type, types))
        if isinstance(part, Lambda):
            inner = {var: images[var] for var in part.variables if var in images}
            taken = [var for free in part.variables for var in visit(free).variables]
            var = fresh(part.var.name, substitute_type(part.var.type, types), taken)
            if var is not part.var:
                inner[part.var] = var
            return Lambda(var, substitute(part.body, inner, types))
        return Const(part.name, substitute_type(part.type, types)) if isinstance(part, Const) else part

    return visit(term)


def _key(term: Term, bound: tuple[Var, ...]) -> int:
    def of(part: Term, scope: tuple[Var, ...]) -> int:
        return part.key if set(scope).isdisjoint(part.variables) else _key(part, scope)

    shape: tuple[Any, ...]
    if isinstance(term, App):
        keys = [of(arg, bound) for arg in term.args]
        if term.op is operators.ge or term.op is operators.gt:
            shape = (operators.le if term.op is operators.ge else operators.lt, *reversed(keys))
        elif term.op is operators.ne:
            shape = (operators.not_, _KEYS.setdefault((operators.eq, *keys), len(_KEYS)))
        else:
            shape = (term.op, *keys)
    elif isinstance(term, Lambda):
        shape = (Lambda, term.var.type, of(term.body, (term.var, *bound)))
    elif isinstance(term, Num):
        shape = (Num, term.value)
    else:
        shape = ("bound", bound.index(term)) if term in bound else (type(term), term.name, term.type)
    return _KEYS.setdefault(shape, len(_KEYS))


def as_term(value: Any) -> Term:
    """A term from a term, an integer, a `Fraction`, a decimal in a string, or an ordinary SymPy expression."""
    if isinstance(value, Term):
        return value
    if type(value) is str:
        return operators.neg(Num(value[1:])) if value.startswith("-") else Num(value)
    if type(value) in (int, Fraction):
        size = abs(value)
        term = Num(size.numerator) if size.denominator == 1 else operators.div(size.numerator, size.denominator)
        return operators.neg(term) if value < 0 else term
    from pbsym.terms.sympy_bridge import from_sympy

    return from_sympy(value)


from pbsym.terms import operators  # noqa: E402  (the table is built from the classes above)

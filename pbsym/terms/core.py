"""Terms: variables, numerals, constants, applications of an operator, and functions of one variable.

A term is immutable, well typed and free of β-redexes, and terms written alike are one object. `key` identifies
terms that differ only in bound names, in the digits of a decimal, or in writing b ≥ a for a ≤ b.

A key is a value: the operator with the keys of the arguments, in a frozenset because that caches its hash. So whether
two keys are equal depends on no table, thread or collection. The tables only share equal objects, and hold them weakly.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count
from types import MethodType
from typing import TYPE_CHECKING, Any, final
from weakref import WeakSet, ref

from sympy import Symbol

from pbsym.errors import TermError
from pbsym.terms.signatures import Signature, expected_types, join, result_type
from pbsym.terms.types import (
    EXT,
    INT,
    NAT,
    PROP,
    REAL,
    Function,
    Size,
    Space,
    Type,
    compatible,
    is_subtype,
    substitute_type,
)

if TYPE_CHECKING:
    from pbsym.terms.notation import Notation as Expr  # whose methods that module gives to Term
else:
    from sympy import Expr

Key = Any  # hashable, and otherwise opaque
_Table = dict[tuple[Any, ...], ref[Any]]  # held weakly, without the cost of a WeakValueDictionary

_LEAVES: dict[tuple[Any, ...], Any] = {}
_TERMS: _Table = {}
_KEYS: _Table = {}
_drop_term, _drop_key = _TERMS.pop, _KEYS.pop
_PLACEHOLDERS = count()
_set = object.__setattr__


class Term(Expr):
    """An inert SymPy expression. `variables` are the free ones, in order of appearance; `op` is None off an App."""

    __slots__ = ("__weakref__", "args", "key", "op", "type", "variables")
    type: Type
    op: Op | None
    variables: tuple[Var, ...]
    args: tuple[Term, ...]
    key: Key
    _op_priority, is_commutative, is_number = 1000.0, True, False  # for SymPy
    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__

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


_set_type, _set_op, _set_args, _set_variables, _set_key, _set_sympy_args, _set_sympy_hash, _set_sympy_cache = (
    getattr(Term, slot).__set__ for slot in "type op args variables key _args _mhash _assumptions".split()
)


def _made(cls: Any, kind: Type, op: Op | None, args: tuple[Term, ...], variables: tuple[Var, ...], key: Key) -> Any:
    term = object.__new__(cls)
    _set_type(term, kind)
    _set_op(term, op)
    _set_args(term, args)
    _set_variables(term, variables)
    _set_key(term, key)
    _set_sympy_args(term, args)
    _set_sympy_hash(term, None)
    _set_sympy_cache(term, cls.default_assumptions)
    return term


def _leaf(cls: Any, name: str, kind: Type) -> Any:
    if (term := _LEAVES.get(identity := (cls, name, kind))) is None:
        if not isinstance(kind, Type) or isinstance(kind, Size):
            raise TermError(f"{kind!r} is not a type")
        term = _made(cls, kind, None, (), (), object())  # a key that no other term has
        _set(term, "name", name)
        _set_sympy_hash(term, hash(("Symbol", name, ("commutative", True))))  # as `Symbol(name)`, without its cost
        _set(term, "variables", (term,) if cls is Var else ())
        term = _LEAVES.setdefault(identity, term)  # last, so that an interruption leaves no half-made term
    return term


def _known(identity: tuple[Any, ...]) -> Any:
    return (held := _TERMS.get(identity)) and held()


def _kept(identity: tuple[Any, ...], term: Any) -> Any:
    _TERMS[identity] = ref(term, MethodType(_drop_term, identity))  # as `partial`, in a quarter of the objects
    return term


def _key(shape: tuple[Any, ...]) -> Key:
    if not (key := (held := _KEYS.get(shape)) and held()):
        _KEYS[shape] = ref(key := frozenset((shape,)), MethodType(_drop_key, shape))
    return key


@final
class Var(Term):
    """A variable. Variables of one name and different types are different variables.

    It equals no other term, but it does equal SymPy's plain symbol of its name, which SymPy looks up in sets.
    """

    __slots__ = ("name",)
    name: str

    def __hash__(self) -> int:
        return self._mhash  # type: ignore[no-any-return]

    def __eq__(self, other: object) -> bool:
        return self is other or isinstance(other, Symbol) and bool(other == Symbol(self.name))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __new__(cls, name: str, kind: Type = REAL) -> Var:
        if type(name) is not str or not name:
            raise TermError(f"{name!r} is not a name")
        return _leaf(cls, name, kind)  # type: ignore[no-any-return]


@final
class Const(Term):
    """A constant. It means something only if an axiom or a decision procedure speaks of it."""

    __slots__ = ("name",)
    name: str

    def __new__(cls, name: str, kind: Type) -> Const:
        if type(name) is not str:
            raise TermError(f"{name!r} is not a name")
        return _leaf(cls, name, kind)  # type: ignore[no-any-return]


@final
class Num(Term):
    """A nonnegative integer or decimal, exact, with its digits as written: `Num("0.10")`."""

    __slots__ = ("digits", "value")
    digits: str
    value: Fraction

    def __new__(cls, written: int | str) -> Num:
        try:
            digits = str(written) if type(written) in (int, str) else ""
            if (known := _known((cls, digits))) is not None:
                return known  # type: ignore[no-any-return]
            value = Fraction(digits) if digits.isascii() and digits.replace(".", "", 1).isdigit() else None
        except ValueError:
            raise TermError("a numeral has too many digits") from None
        if value is None:
            raise TermError(f"{written!r} is not a nonnegative integer or decimal")
        term = _made(cls, NAT if value.denominator == 1 else REAL, None, (), (), _key(value.as_integer_ratio()))
        _set(term, "digits", digits)
        _set(term, "value", value)
        return _kept((cls, digits), term)  # type: ignore[no-any-return]


@final
class Lambda(Term):
    __slots__ = ("body", "var")
    var: Var
    body: Term

    def __new__(cls, var: Var, body: Any) -> Lambda:
        if type(var) is not Var:
            raise TermError(f"only a variable can be bound, not {var}")
        body = as_term(body)
        if (term := _known((cls, var, body))) is None:
            free = tuple([other for other in body.variables if other is not var])
            key = _key((cls, var.type, _key_under(body, (var,), {})))
            term = _made(cls, Function(var.type, body.type), None, (var, body), free, key)
            _set(term, "var", var)
            _set(term, "body", body)
            _kept((cls, var, body), term)
        return term  # type: ignore[no-any-return]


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
        for arg in args:
            if not isinstance(arg, Term):
                return App(self, *args)
        return App(self, *args) if (known := _known((self, *args))) is None else known

    def __repr__(self) -> str:
        return self.name

    def binds(self, place: int) -> bool:
        return place in self.binders and self is not CALL


_DECLARED: WeakSet[Op] = WeakSet()  # the primitives and the definitions


def _primitive(name: str, *signatures: Signature) -> Op:
    """A new operator that terms may apply. It means something only if an axiom or a decision procedure speaks of it."""
    _DECLARED.add(op := Op(name, *signatures))
    return op


# The operators that typing, keys or β-reduction treat specially. `operators` gives their meanings, and all the others.
_T, _U = Space("_T"), Space("_U")
CALL, ITE = _primitive("call", (Function(_T, _U), _T, _U)), _primitive("ite", (PROP, _T, _T, _T))
EQ, NE = (_primitive(name, (_T, _T, PROP)) for name in ("eq", "ne"))
LE, LT, GE, GT = (_primitive(name, (EXT, EXT, PROP)) for name in ("le", "lt", "ge", "gt"))
NOT, NEG = _primitive("not", (PROP, PROP)), _primitive("neg", (INT, INT), (REAL, REAL))
DIV = _primitive("div", (EXT, EXT, EXT))


@final
class App(Term):
    """An application: `App(op, *args)`, or `op(*args)`.

    Where `op` binds, a Python function may stand for a `Lambda`.
    """

    __slots__ = ()
    op: Op

    def __new__(cls, op: Op, *given: Any) -> Term:
        if op not in _DECLARED:
            raise TermError(f"{op} is no operator of pbsym; use a Definition or a function variable")
        return _applied(op, _arguments(op, given))


def _applied(op: Op, args: tuple[Term, ...]) -> Term:
    """The application of a declared operator to arguments as `_arguments` gives them."""
    if (held := _TERMS.get(identity := (op, *args))) and (known := held()) is not None:
        return known  # type: ignore[no-any-return]
    kind = _type_of(op, args)
    if op is CALL and type(args[0]) is Lambda:
        return substitute(args[0].body, {args[0].var: args[1]})
    free: tuple[Var, ...] = ()
    for arg in args:
        free = tuple(dict.fromkeys(free + arg.variables)) if free and arg.variables else free or arg.variables
    return _kept(identity, _made(App, kind, op, args, free, _key(_shape(op, [arg.key for arg in args]))))  # type: ignore[no-any-return]


def _arguments(op: Op, given: Sequence[Any]) -> tuple[Term, ...]:
    signature = op.signatures[-1]
    if len(given) != len(signature) - 1:
        raise TermError(f"{op} takes {len(signature) - 1} arguments, not {len(given)}")
    if not op.binders or op is CALL:
        return tuple([arg if isinstance(arg, Term) else as_term(arg) for arg in given])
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
    return Lambda(var, _as_binder(CALL(function, var), pattern.range, expected.range))


def bind(function: Callable[[Term], Any], domain: Type, named_like: Any = None) -> Lambda:
    """The `Lambda` of a Python function, with its parameter's name unless that would capture."""
    placeholder = Var(f"?{next(_PLACEHOLDERS)}", domain)
    try:
        body = as_term(function(placeholder))
    finally:
        _LEAVES.pop((Var, placeholder.name, domain), None)
    code = (named_like or function).__code__
    var = fresh(code.co_varnames[0] if code.co_argcount else "x", domain, body.variables)
    return Lambda(var, substitute(body, {placeholder: var}))


def _type_of(op: Op, args: tuple[Term, ...]) -> Type:
    types = tuple([arg.type for arg in args])
    if op is EQ or op is NE:
        if not compatible(*types):
            raise TermError(f"{args[0]} is a {types[0]} and {args[1]} a {types[1]}: they cannot be compared")
        return PROP
    if op is ITE and types[0] is PROP:
        return join(types[1], types[2])
    if op is DIV and isinstance(args[1], Num) and args[1].value != 0 and is_subtype(types[0], REAL):
        return REAL
    if op is CALL and not isinstance(types[0], Function):
        raise TermError(f"{args[0]} is a {types[0]}, not a function")
    return result_type(op.name, op.signatures, types)


def fresh(name: str, kind: Type, taken: Sequence[Var]) -> Var:
    names = {var.name for var in taken}
    while name in names:
        name += "'"
    return Var(name, kind)


def substitute(term: Term, images: Mapping[Var, Term], types: Mapping[Type, Type] | None = None) -> Term:
    """Replace free variables, and type variables, all at once. Bound variables are renamed so as not to capture."""
    return _substituted(term, images, types or {}, {})


def _substituted(term: Any, images: Mapping[Var, Term], types: Mapping[Type, Type], done: dict[Term, Term]) -> Term:
    if not types and images.keys().isdisjoint(term.variables):
        return term  # type: ignore[no-any-return]
    if (image := done.get(term)) is not None:
        return image
    if term.op is not None:
        args = tuple([_substituted(arg, images, types, done) for arg in term.args])
        image = term.op(*args) if term.op.binders and term.op is not CALL else _applied(term.op, args)
    elif type(term) is Var:
        image = as_term(images[term]) if term in images else Var(term.name, substitute_type(term.type, types))
    elif type(term) is Lambda:
        inner = {var: images[var] for var in term.variables if var in images}
        taken = [var for free in term.variables for var in _substituted(free, images, types, done).variables]
        var = fresh(term.var.name, substitute_type(term.var.type, types), taken)
        if var is not term.var:
            inner[term.var] = var
        image = Lambda(var, _substituted(term.body, inner, types, {}))
    else:
        image = Const(term.name, substitute_type(term.type, types)) if type(term) is Const else term
    done[term] = image
    return image


def _shape(op: Op, keys: list[Key]) -> tuple[Any, ...]:
    if op is GE or op is GT:
        return (LE if op is GE else LT, *reversed(keys))
    if op is NE:
        return (NOT, _key((EQ, *keys)))
    return (op, *keys)


def _key_under(term: Any, bound: tuple[Var, ...], done: dict[Term, Key]) -> Key:
    """The key with each bound variable, innermost first, replaced by its place."""
    for var in bound:
        if var in term.variables:
            break
    else:
        return term.key
    if term not in done:
        if term.op is not None:
            shape = _shape(term.op, [_key_under(arg, bound, done) for arg in term.args])
        elif type(term) is Lambda:
            shape = (Lambda, term.var.type, _key_under(term.body, (term.var, *bound), {}))
        else:
            shape = ("bound", bound.index(term))
        done[term] = _key(shape)
    return done[term]


def as_term(value: Any) -> Term:
    """A term from a term, an integer, a `Fraction`, a decimal in a string, or an ordinary SymPy expression."""
    if isinstance(value, Term):
        return value
    if type(value) is str:
        return NEG(Num(value[1:])) if value.startswith("-") else Num(value)
    if type(value) in (int, Fraction):
        size = abs(value)
        term = Num(size.numerator) if size.denominator == 1 else DIV(size.numerator, size.denominator)
        return NEG(term) if value < 0 else term
    return Term._from_sympy(value)  # type: ignore[no-any-return]

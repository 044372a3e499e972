"""Terms outside the process: `digest`, and pickling. No rule relies on either.

A pickle holds calls of the ordinary constructors, so loading one checks every type again. Theorems cannot be pickled.
"""

import copyreg
from collections.abc import Callable
from hashlib import sha256
from typing import Any
from weakref import WeakKeyDictionary

from pbsym.terms import operators
from pbsym.terms.core import App, Const, Lambda, Num, Op, Term, Var
from pbsym.terms.definition import Definition
from pbsym.terms.types import Type

_DIGESTS: WeakKeyDictionary[Term | Op | Type, str] = WeakKeyDictionary()


def digest(value: Term | Op | Type) -> str:
    """A SHA-256 hash of a term as written, with its types and definitions. It is the same in every process.

    >>> digest(Var("x") + 1) == digest(Var("x") + 1) != digest(1 + Var("x"))
    True
    """
    if (found := _DIGESTS.get(value)) is None:
        constructor, parts = _constructor_call(value)
        found = _DIGESTS[value] = sha256(ascii((constructor.__name__, _encoded(parts))).encode()).hexdigest()
    return found


def _encoded(parts: tuple[Any, ...]) -> list[Any]:
    return [
        _encoded(part) if type(part) is tuple else {digest(part)} if isinstance(part, Term | Op | Type) else part
        for part in parts
    ]


def _primitive(name: str) -> Op:
    return operators.PRIMITIVES[name]


def _constructor_call(value: Any) -> tuple[Callable[..., Any], tuple[Any, ...]]:
    match value:
        case App():
            return App, (value.op, *value.args)
        case Var() | Const():
            return type(value), (value.name, value.type)
        case Num():
            return Num, (value.digits,)
        case Lambda():
            return Lambda, value.args
        case Definition():
            return Definition, (value.name, value.parameters, value.body, value.notation)
        case Op(name="literal"):
            return operators.literal, tuple(size.value for size in value.signatures[0][-1].parts)
        case Op():
            return _primitive, (value.name,)
    return type(value), value.parts


for _class in (App, Var, Const, Num, Lambda, Definition, Op):
    copyreg.pickle(_class, _constructor_call)

"""`coq_statement`: a proposition of the kernel as a Coq statement over Model.v.

A number is always an `ext`, and a function variable takes every number, as in the kernel. A variable of a narrower type
ranges over just that type. Definitions are unfolded by the kernel's own rule.
"""

import re
from itertools import count
from typing import cast

from pbsym.terms import EXT, INT, NAT, PROP, REAL, App, Const, Definition, Lambda, Num, Term, Type, Var, ops, unfolded
from pbsym.terms.membership import membership
from pbsym.terms.types import (
    Function,
    MatrixType,
    MeasureType,
    Number,
    Pair,
    Seq,
    Size,
    Space,
    type_variables,
    widest,
)

SORTS = {NAT: "nat", INT: "int", REAL: "R", EXT: "(ext R)", PROP: "Prop"}
_AS_NUMBER: dict[Type, str] = {NAT: "(fin ({}%:R : R))", INT: "(fin ({}%:~R : R))", REAL: "(fin {})"}
_INFIX = {ops.and_: "/\\", ops.or_: "\\/", ops.implies: "->", ops.eq: "=", ops.ne: "<>"}
_OF_COQ = {ops.not_: "not", ops.pair: "pair", ops.first: "fst", ops.second: "snd", ops.call: ""}
_CONVERSE = {ops.ge: ops.le, ops.gt: ops.lt}
Names = dict[Var, str]


def coq_statement(claim: Term) -> str:
    """The claim, for all values of its variables, spaces and sizes."""
    kinds = sorted({kind for part in claim.walk() for kind in type_variables(part.type)}, key=str)
    binders = ["(R : realType)", *map(_type_binder, kinds)]
    names: Names = {}
    for var in claim.variables:
        names = _with_name(var, names)
        binders.append(f"({names[var]} : {_carrier(var.type)})")
    guards = [f"{guard} ->" for var in claim.variables for guard in _guards(var, names)]
    return f"forall {' '.join(binders)},\n  {' '.join([*guards, coq_term(claim, names)])}"


def coq_term(term: Term, names: Names) -> str:
    """A term whose free variables have these names."""
    if isinstance(term, Var):
        return _AS_NUMBER.get(term.type, "{}").format(names[term])
    if isinstance(term, Num):
        top, bottom = term.value.numerator, term.value.denominator
        return f"(fin ({top} : R))" if bottom == 1 else f"(fin ({top} / {bottom} : R))"
    if isinstance(term, Const):
        return _constant(term)
    if isinstance(term, Lambda):
        return _binder("fun", term, names)
    op, args = cast(App, term).op, term.args
    if isinstance(op, Definition):
        return coq_term(unfolded(term), names)
    if op is ops.forall or op is ops.exists:
        return _binder(op.name, args[0], names)
    if op in _CONVERSE:
        return coq_term(_CONVERSE[op](*reversed(args)), names)
    parts = [coq_term(arg, names) for arg in args]
    if op in _INFIX:
        return f"({f' {_INFIX[op]} '.join(parts)})"
    if op.name == "literal":
        return f"(xliteral [:: {'; '.join(parts)}] : {_space(term.type)})"
    return f"({' '.join([_OF_COQ.get(op, f'x{op.name}'), *parts]).strip()})"


def _binder(word: str, function: Lambda, names: Names) -> str:
    var, names = function.var, _with_name(function.var, names)
    if _guards(var, names):
        raise NotImplementedError(f"a bound variable of type {var.type}")
    joint = " =>" if word == "fun" else ","
    return f"({word} {names[var]} : {_carrier(var.type)}{joint} {coq_term(function.body, names)})"


def _with_name(var: Var, names: Names) -> Names:
    """The names, with a new one for the variable. It ends in a prime, as no type or operator does."""
    stem = re.sub(r"[^A-Za-z0-9]", "", var.name)
    return names | {var: next(name for n in count(1) if (name := stem + "'" * n) not in names.values())}


def _guards(var: Var, names: Names) -> list[str]:
    """What the variable's type says beyond its Coq type."""
    if isinstance(var.type, Number):
        return []
    wide = Var(var.name, widest(var.type))
    return [coq_term(guard, names | {wide: names[var]}) for guard in membership(wide, var.type)]


def _carrier(kind: Type) -> str:
    """The Coq type of a variable."""
    return SORTS[kind] if isinstance(kind, Number) else _space(widest(kind))


def _space(kind: Type) -> str:
    match kind:
        case Space(name):
            return name
        case Function(domain, image):
            return f"({_space(domain)} -> {_space(image)})"
        case Pair(first, second):
            return f"({_space(first)} * {_space(second)})%type"
        case Seq(item):
            return f"(sequences {_space(item)})"
        case MeasureType(space):
            return f"(meas R {_space(space)})"
        case MatrixType(rows, columns):
            return f"(matrices R {_size(rows)} {_size(columns)})"
    return SORTS[kind]


def _size(size: Size) -> str:
    """One less than the size."""
    return str(size.value - 1) if isinstance(size.value, int) else f"size_{size.value}"


def _type_binder(kind: Type) -> str:
    if isinstance(kind, Size):
        return f"({_size(kind)} : nat)"
    return f"d{_space(kind)} ({_space(kind)} : measurableType d{_space(kind)})"


def _constant(constant: Const) -> str:
    if constant.type is PROP:
        return {"true": "True", "false": "False"}[constant.name]
    if constant.name == "arbitrary" and isinstance(constant.type, Number):
        raise NotImplementedError("an arbitrary number")  # Coq's would be the undefined one
    name = {"arbitrary": "point"}.get(constant.name, f"x{constant.name}")
    if constant.name == "lebesgue" and constant is not ops.lebesgue():
        name = "xmatrix_lebesgue"
    return f"({name} : {_space(widest(constant.type))})"

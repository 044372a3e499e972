"""`encoding_statements`: that what the kernel writes for Z3 means what Model.v says, for each operation.

The text comes from the kernel's own encoder, and is read by Z3's own parser. Each statement says: if the SMT terms of
the arguments stand for their values, then the new constants can be chosen so that the new assertions hold and the SMT
terms of the result stand for its value. So, by induction on a formula, a counterexample to it satisfies the problem
that Z3 gets.
"""

from collections.abc import Iterator
from typing import Any

import z3
from export import SORTS, coq_term

from pbsym.kernel.smt import Extended, _Encoding, _real
from pbsym.terms import EXT, INT, PROP, REAL, Num, Term, Var, ops

_INFIX = {
    z3.Z3_OP_AND: "&&", z3.Z3_OP_OR: "||", z3.Z3_OP_IMPLIES: "==>", z3.Z3_OP_EQ: "==", z3.Z3_OP_LE: "<=",
    z3.Z3_OP_GE: ">=", z3.Z3_OP_LT: "<", z3.Z3_OP_GT: ">", z3.Z3_OP_ADD: "+", z3.Z3_OP_MUL: "*",
    z3.Z3_OP_DIV: "/",
}  # fmt: skip
_FORMS = {
    z3.Z3_OP_TRUE: "true", z3.Z3_OP_FALSE: "false", z3.Z3_OP_NOT: "(~~ {})", z3.Z3_OP_UMINUS: "(- {})",
    z3.Z3_OP_ITE: "(if {} then {} else {})",
}  # fmt: skip


def encoding_statements() -> Iterator[tuple[str, str]]:
    """Each statement, after the name of its case."""
    for kind in SORTS:
        yield f"atom_{str(kind).split()[0]}", _statement(Var("a", kind), ())
    for name, term in _operations():
        yield name, _statement(term, term.variables)


def _operations() -> Iterator[tuple[str, Term]]:
    c, d, e = (Var(name, PROP) for name in "cde")
    yield from {"true": ops.TRUE, "false": ops.FALSE, "infinity": ops.INFINITY, "numeral": Num("0.75")}.items()
    for op in (ops.not_, ops.and_, ops.or_, ops.implies, ops.eq, ops.ne, ops.ite):
        yield f"{op.name}_proposition", op(*(c, d, e)[: len(op.signatures[0]) - 1])
    yield "is_integer", ops.is_integer(Var("a", INT))
    for word, kind in (("extended", EXT), ("real", REAL)):  # the encoder folds the constant flags of a real
        a, b = Var("a", kind), Var("b", kind)
        for op in (
            ops.finite, ops.neg, ops.absolute, ops.add, ops.sub, ops.mul, ops.div, ops.minimum, ops.maximum,
            ops.eq, ops.ne, ops.le, ops.lt, ops.ge, ops.gt,
        ):  # fmt: skip
            yield f"{op.name}_{word}", op(*(a, b)[: len(op.signatures[0]) - 1])
        yield f"ite_{word}", ops.ite(c, a, b)
        yield from ((f"power_{exponent}_{word}", a**exponent) for exponent in range(4))


def _statement(term: Term, arguments: tuple[Var, ...]) -> str:
    encoding = _Encoding()
    for var in arguments:
        if var.type is EXT:
            encoding._known[var.key] = Extended(*map(encoding._declare, ("Bool", "Bool", "Bool", "Real")))
        else:
            is_claim = var.type is PROP
            encoding._known[var.key] = encoding._declare("Bool") if is_claim else _real(encoding._declare("Real"))
    given = len(encoding.lines)
    names = {var: f"{var.name}'" for var in term.variables}
    *premises, conclusion = (_stands_for(encoding, part, coq_term(part, names)) for part in (*arguments, term))
    binders = [f"({name} : {SORTS[var.type]})" for var, name in names.items()] + _constants(encoding.lines[:given])
    choices = "".join(f"exists {constant}, " for constant in _constants(encoding.lines[given:]))
    assertions = "".join(f"{_coq(claim)} /\\ " for claim in z3.parse_smt2_string("\n".join(encoding.lines)))
    supposing = "".join(f"{premise} ->\n  " for premise in premises)
    return f"forall {' '.join(['(R : realType)', *binders])},\n  {supposing}{choices}{assertions}{conclusion}"


def _stands_for(encoding: _Encoding, term: Term, meaning: str) -> str:
    if term.type is PROP:
        return f"({_read(encoding, encoding.truth(term))} <-> {meaning})"
    finite, plus, minus, value = (_read(encoding, part) for part in encoding.number(term))
    return (
        f"[/\\ {finite} <-> xfinite {meaning}, {plus} <-> {meaning} = Def +oo%E, {minus} <-> {meaning} = Def -oo%E"
        f" & {finite} -> {meaning} = fin {value}]"
    )


def _constants(lines: list[str]) -> list[str]:
    declared = (line.strip("()").split()[1:] for line in lines if line.startswith("(declare-const"))
    return [f"({name} : {'bool' if sort == 'Bool' else 'R'})" for name, sort in declared]


def _read(encoding: _Encoding, text: str) -> str:
    *_, equation = z3.parse_smt2_string("\n".join([*encoding.lines, f"(assert (= {text} {text}))"]))
    return _coq(equation.arg(0))


def _coq(formula: Any) -> str:
    kind, parts = formula.decl().kind(), [_coq(child) for child in formula.children()]
    if kind == z3.Z3_OP_UNINTERPRETED:
        return str(formula)
    if kind == z3.Z3_OP_ANUM:
        return f"({formula} : R)"
    return _FORMS[kind].format(*parts) if kind in _FORMS else f"({f' {_INFIX[kind]} '.join(parts)})"

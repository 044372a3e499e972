"""The numbers given to a bound, read exactly and held against its hypotheses."""

import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real

from pbsym.bounds.statements import BoundStatement
from pbsym.errors import InputError
from pbsym.latex.infix_parser import number, parse_arithmetic
from pbsym.latex.write import text
from pbsym.numerics import decide
from pbsym.terms import INT, NAT, Term, Var, as_term, ops

Numeric = str | int | float | Fraction | Decimal | Term


def exact(value: Numeric, name: str = "a number") -> Term:
    """A closed term. A float is taken at exactly its binary value; write "0.1" for one tenth."""
    if isinstance(value, Decimal | Real) and value != value or isinstance(value, bool):
        raise InputError(f"{name} is {value}, which is not a number")
    if isinstance(value, str):
        term = parse_arithmetic(value)
    elif isinstance(value, Decimal):
        term = number(value)
    elif isinstance(value, Integral):
        term = as_term(int(value))
    elif isinstance(value, Real) and not isinstance(value, Fraction):
        term = number(Decimal(float(value))) if math.isinf(value) else _of_float(float(value))
    else:
        term = as_term(value)
    if term.variables:
        raise InputError(f"{name} must be a number such as 0.05, 1/3 or 1e-400, not {value}")
    return term


def _of_float(value: float) -> Term:
    return number(repr(value)) if Decimal(repr(value)) == value else as_term(Fraction(value))


def validate_inputs(bound: BoundStatement, given: Mapping[str, Numeric | None]) -> dict[Var, Term]:
    """The value of each input. Refused unless every hypothesis on them certainly holds."""
    present = {name: value for name, value in given.items() if value is not None}
    if extra := [name for name in present if name not in bound.inputs]:
        raise InputError(f"the {bound.name} bound has no input {extra[0]}; it takes {', '.join(bound.inputs)}")
    if missing := [name for name in bound.inputs if name not in present]:
        new = [name for name in missing if name not in ("risk", "kl") and bound.inputs[name] in bound.meanings]
        notes = "".join(f"; {name} stands for {text(bound.meanings[bound.inputs[name]])}" for name in new)
        raise InputError(f"the {bound.name} bound needs a value for {' and '.join(missing)}{notes}")
    values = {var: exact(present[name], name) for name, var in bound.inputs.items()}
    for var, value in values.items():
        if decide(value <= value) is False:
            raise InputError(f"{var.name} is {text(value)}, which is undefined")
    for hypothesis, words in conditions(bound):
        if (holds := decide(hypothesis, values)) is not True:
            found = " and ".join(f"{var.name} = {_short(values[var])}" for var in hypothesis.variables)
            verdict = "fails" if holds is False else "could not be decided"
            raise InputError(f"the {bound.name} bound assumes {words}, which {verdict} for {found}")
    return values


def conditions(bound: BoundStatement) -> list[tuple[Term, str]]:
    """The hypotheses, and what the types of the inputs say, each with its wording."""
    said = [(claim, text(claim.subs(bound.meanings))) for claim in bound.hypotheses]
    for var in bound.inputs.values():
        if var.type in (NAT, INT):
            claim = ops.is_integer(var) & (var >= 0) if var.type is NAT else ops.is_integer(var)
            said.append((claim, f"that {text(var)} is a whole number"))
        else:
            said.append((ops.finite(var), f"that {text(bound.meanings.get(var, var))} is finite"))
    return said


def _short(value: Term) -> str:
    written = text(value)
    return written if len(written) <= 60 else f"{written[:57]}..."

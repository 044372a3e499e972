"""The statements to prove in Coq: the axioms, what the signatures of the operators promise, and the encoding for Z3."""

from collections.abc import Iterator

from export import coq_statement
from smt_export import encoding_statements

from pbsym.kernel import AXIOMS
from pbsym.terms import INT, NAT, REAL, Term, Type, Var, all_of, ops
from pbsym.terms.types import MeasureType

HEADER = "(* Generated from the kernel's own terms by `confirm.py --update`. Do not edit. *)\n"


def statements() -> dict[str, str]:
    """Each statement, by the name of the theorem that proves it."""
    claims = {f"axiom_{name}": axiom.statement for name, axiom in AXIOMS.items()}
    claims |= {f"signature_{name}": claim for name, claim in _signature_claims()}
    found = {name: coq_statement(claim) for name, claim in claims.items()}
    return found | {f"encoding_{name}": text for name, text in encoding_statements()}


def statements_file(found: dict[str, str]) -> str:
    """The text of Statements.v. The statement of the theorem `axiom_jensen` is `Axiom_jensen`."""
    definitions = "".join(f"\nDefinition {name.capitalize()} : Prop := {text}.\n" for name, text in found.items())
    return f"{HEADER}From Pbsym Require Export Model.\n{definitions}"


def _signature_claims() -> Iterator[tuple[str, Term]]:
    """For each signature whose result is narrower than its Coq type, that the result lies in it."""
    for name, op in sorted(ops.PRIMITIVES.items()):
        for number, (*kinds, result) in enumerate(op.signatures, 1):
            if result in (NAT, INT, REAL) or isinstance(result, MeasureType) and result.probability:
                value = op(*(Var("abcd"[place], kind) for place, kind in enumerate(kinds)))
                yield f"{name}_{number}", _lies_in(value, result)


def _lies_in(value: Term, kind: Type) -> Term:
    if kind is NAT:
        return all_of(ops.is_integer(value), value >= 0)
    return ops.is_integer(value) if kind is INT else ops.finite(value) if kind is REAL else ops.is_probability(value)

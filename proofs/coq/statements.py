"""The text of Statements.v: the axioms, and what the signatures of the operators promise."""

from collections.abc import Iterator

from export import coq_statement

from pbsym.kernel import AXIOMS
from pbsym.terms import INT, NAT, REAL, Term, Var, all_of, ops
from pbsym.terms.types import MeasureType

HEADER = "(* Generated from the kernel's own terms by `confirm.py --update`. Do not edit. *)\n"


def signature_claims() -> Iterator[tuple[str, Term]]:
    """For each signature whose result is narrower than its Coq type, that the result lies in it."""
    for name, op in ops.PRIMITIVES.items():
        for number, (*kinds, result) in enumerate(op.signatures, 1):
            if result in (NAT, INT, REAL) or isinstance(result, MeasureType) and result.probability:
                value = op(*(Var("abcd"[place], kind) for place, kind in enumerate(kinds)))
                yield f"{name}_{number}", _lies_in(value, result)


def _lies_in(value: Term, kind: object) -> Term:
    if kind is NAT:
        return all_of(ops.is_integer(value), value >= 0)
    return ops.is_integer(value) if kind is INT else ops.finite(value) if kind is REAL else ops.is_probability(value)


def statements() -> dict[str, str]:
    """Each Coq statement, by the name of the theorem that proves it."""
    claims = {f"axiom_{name}": axiom.statement for name, axiom in AXIOMS.items()}
    claims |= {f"signature_{name}": claim for name, claim in signature_claims()}
    return {name: coq_statement(claim) for name, claim in claims.items()}


def statements_file(found: dict[str, str]) -> str:
    definitions = "".join(f"\nDefinition {name.capitalize()} : Prop := {text}.\n" for name, text in found.items())
    return f"{HEADER}From Pbsym Require Export Model.\n{definitions}"

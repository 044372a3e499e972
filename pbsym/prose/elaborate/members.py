"""The general member of what a property speaks of, which may be a family."""

from pbsym.latex.read.scope import Meaning
from pbsym.terms import (
    INT,
    Function,
    Number,
    Term,
    Var,
    for_all,
)  # fmt: skip

INDEX = Var("i", INT)


class NotUnderstood(Exception):
    """The property does not fit the sort of its subject."""


def member_of(meaning: Meaning) -> Term:
    return meaning.term(INDEX) if is_family(meaning) else meaning.term


def is_family(meaning: Meaning) -> bool:
    """Its subscript counts. That of an empirical risk is a sample."""
    kind = meaning.term.type
    return meaning.indices == 1 and isinstance(kind, Function) and isinstance(kind.domain, Number)


def for_each(meaning: Meaning, claim: Term) -> Term:
    return for_all(INDEX, claim) if is_family(meaning) else claim

"""The general member of what a property speaks of, which may be a family."""

from pbsym.latex.read.scope import Meaning
from pbsym.prose import syntax
from pbsym.prose.entries import Entry
from pbsym.terms import (
    INT,
    NAT,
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


def at_its_index(parameter: Term, entry: Entry, meaning: Meaning) -> Term:
    """The σ_k of "X_k is σ_k-sub-Gaussian", at the index of the general member."""
    letters = syntax.symbols(*(subject.args[1] for subject in entry.subjects if subject.kind == "sub"))
    indices = [v for v in parameter.variables if v.name in letters and v.type in (INT, NAT) and is_family(meaning)]
    return parameter.subs(dict.fromkeys(indices, INDEX))

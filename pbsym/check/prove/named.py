"""Named distributions. Their code is loaded only for a claim that mentions one."""

from collections.abc import Sequence

from pbsym.kernel import Theorem
from pbsym.steps.context import Context
from pbsym.terms import Definition, MeasureType, Term, ops
from pbsym.terms.vocabulary import KL


def is_named(term: Term) -> bool:
    return isinstance(term.op, Definition) and isinstance(term.type, MeasureType)


def named_value(context: Context, term: Term) -> Theorem | None:
    """A simplifier: the closed form of a divergence or of an expectation."""
    if term.op not in (KL, ops.integral) or not any(is_named(part) for part in term.args[0].walk()):
        return None
    try:
        from pbsym.distributions.simplifier import simplifier
    except ImportError:
        return None
    return simplifier(context, term)


def known_of(context: Context, claims: Sequence[Term]) -> list[Theorem]:
    return []

"""`leaves` and `deep_leaves`: the atoms of a term, which the kernel's arithmetic cannot see into."""

from collections.abc import Iterator
from functools import lru_cache

from pbsym.kernel.rational import whole_exponent
from pbsym.tactics.conv import RELATIONS, ascending
from pbsym.terms import PROP, Definition, Key, Num, Number, Term, ops, unfolded

_TRANSPARENT = {
    *RELATIONS, ops.ne, ops.not_, ops.and_, ops.or_, ops.implies, ops.finite, ops.ite,
    ops.add, ops.sub, ops.mul, ops.div, ops.neg, ops.absolute, ops.minimum, ops.maximum,
}  # fmt: skip
BINDERS = (ops.integral, ops.summation, ops.product)
EXTREMA = (ops.supremum, ops.infimum)


def is_scalar(term: Term) -> bool:
    return term.type is PROP or isinstance(term.type, Number)


def is_transparent(term: Term) -> bool:
    """Whether the kernel's arithmetic sees into the term."""
    return term.op in _TRANSPARENT and all(map(is_scalar, term.args)) or (whole_exponent(term) or 0) > 0


@lru_cache(maxsize=50_000)
def leaves(term: Term) -> tuple[Term, ...]:
    """The parts that the kernel's arithmetic cannot see into."""
    if isinstance(term, Num) or term in (ops.TRUE, ops.FALSE, ops.INFINITY):
        return ()
    if is_transparent(term):
        return tuple({leaf.key: leaf for arg in term.args for leaf in leaves(arg)}.values())
    return (term,)


@lru_cache(maxsize=50_000)
def deep_leaves(term: Term) -> tuple[Term, ...]:
    """The leaves, and those within their arguments and definitions, but not within a sum or an integral."""
    found: dict[Key, Term] = {}
    for leaf in leaves(term):
        arguments = () if leaf.op in BINDERS else leaf.args
        inner = [unfolded(leaf)] if is_abbreviation(leaf) else filter(is_scalar, arguments)
        found |= {part.key: part for part in (leaf, *(deep for arg in inner for deep in deep_leaves(arg)))}
    return tuple(found.values())


def is_abbreviation(term: Term) -> bool:
    """Whether the term applies a definition whose body the arithmetic can use."""
    return (
        isinstance(term.op, Definition)
        and is_scalar(term)
        and (term.type is not PROP or term.op.body.op in _TRANSPARENT)
    )


def orders_in(claim: Term) -> Iterator[tuple[Term, ...]]:
    """The smaller and the larger side of each inequality that the claim may assert."""
    if claim.op is ops.and_ or claim.op is ops.implies:
        for part in claim.args[1:] if claim.op is ops.implies else claim.args:
            yield from orders_in(part)
    elif ascending(claim).op in (ops.le, ops.lt):
        yield ascending(claim).args

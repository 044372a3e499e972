"""A claim made ready for the search, and what one model says of it."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache, reduce
from typing import Any

from flint import arb

from pbsym.numerics import scalars
from pbsym.numerics.models.model import Model
from pbsym.numerics.models.sampling_hints import ORDERS
from pbsym.numerics.scalars import Special
from pbsym.numerics.work import certainly
from pbsym.terms import PROP, Lambda, Number, Space, Term, Type, Var, fresh, ops, vocabulary
from pbsym.terms.types import type_variables


def strip_quantifiers(claim: Term, assumptions: Sequence[Term]) -> tuple[Term, list[Term]]:
    """The claim without its outer quantifiers and premises, and the assumptions with those premises added."""
    premises: list[Term] = []
    discrete = not any(part.op in (ops.law, ops.vector_law) for term in assumptions for part in term.walk())
    while True:
        binder: Any = claim.args[-1] if claim.args else None
        on_atoms = claim.op is ops.almost_everywhere and discrete and isinstance(claim.args[0], Var)
        if claim.op is ops.implies:
            premises.append(claim.args[0])
            claim = claim.args[1]
        elif claim.op is ops.forall or on_atoms and isinstance(binder.var.type, Space):
            taken = [var for term in (claim, *assumptions, *premises) for var in term.variables]
            point = fresh(binder.var.name, binder.var.type, taken)
            if on_atoms:
                other = fresh("x", point.type, [point])
                premises.append(vocabulary.probability(claim.args[0], Lambda(other, other.eq(point))) > 0)
            claim = ops.call(binder, point)
        else:
            return claim, premises


@lru_cache(maxsize=4096)
def _symbols(term: Term) -> frozenset[Var | Type]:
    return frozenset([*term.variables, *(kind for part in term.walk() for kind in type_variables(part.type))])


def components(claim: Term, assumptions: Sequence[Term]) -> Iterator[tuple[Term, ...]]:
    """The assumptions linked to the claim by shared symbols, and then each other linked group."""
    left, symbols = list(dict.fromkeys(assumptions)), set(_symbols(claim))
    group: list[Term] = []
    while True:
        while linked := [term for term in left if symbols & _symbols(term)]:
            group += linked
            symbols.update(*map(_symbols, linked))
            left = [term for term in left if term not in linked]
        yield tuple(sorted(group, key=assumptions.index))
        if not left:
            return
        group, symbols, left = [left[0]], set(_symbols(left[0])), left[1:]


def is_relation(claim: Term) -> bool:
    return claim.op in ORDERS or claim.op is ops.eq or claim.op is ops.ne


def _lenient(claim: Term) -> Term:
    """The claim, excused wherever a side of a relation in it is undefined."""
    last: Any = claim.args[-1] if claim.args else None
    relations = claim.args if claim.op is ops.eq and last.type is PROP else (claim,)
    if all(is_relation(one) and isinstance(one.args[0].type, Number) for one in relations):
        return reduce(ops.or_, (side.eq(ops.div(0, 0)) for one in relations for side in one.args), claim)
    if claim.op is ops.and_ or claim.op is ops.or_:
        return claim.op(*map(_lenient, claim.args))
    if claim.op is ops.implies:
        return ops.implies(claim.args[0], _lenient(last))
    if claim.op in (ops.forall, ops.almost_everywhere, vocabulary.with_probability):
        return claim.op(*claim.args[:-1], Lambda(last.var, _lenient(last.body)))
    return claim


class Observation(Enum):
    HOLDS = auto()
    FAILS = auto()
    UNDEFINED = auto()


def observe(model: Model, claim: Term) -> tuple[Observation, float | None]:
    if not (is_relation(claim) and isinstance(claim.args[0].type, Number)):
        if model(claim) is not False:
            return Observation.HOLDS, None
        return Observation.FAILS if model(_lenient(claim)) is False else Observation.UNDEFINED, None
    left = certainly(model, claim.args[0])
    right = left if claim.args[0].key == claim.args[1].key else certainly(model, claim.args[1])
    order = scalars.compare(left, right)
    if order is None:
        return Observation.UNDEFINED, None
    if claim.op not in ORDERS:
        return Observation.HOLDS if (order == 0) == (claim.op is ops.eq) else Observation.FAILS, None
    flipped, strict = ORDERS[claim.op]
    if order == (-1 if flipped else 1) or strict and order == 0:
        return Observation.FAILS, None
    if order == 0 or type(left) is Special or type(right) is Special:
        return Observation.HOLDS, None
    return Observation.HOLDS, float(arb(abs(left - right) / (abs(left) + abs(right))))

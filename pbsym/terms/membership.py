"""`membership`: what must hold for a value to lie in a narrower type than its own."""

from pbsym.errors import TermError
from pbsym.terms import operators as ops
from pbsym.terms.core import Term, fresh
from pbsym.terms.types import INT, NAT, REAL, Function, MeasureType, Pair, Type, is_subtype
from pbsym.terms.vocabulary import for_all


def membership(value: Term, kind: Type) -> list[Term]:
    """The type of the value must be compatible with `kind`."""
    if is_subtype(value.type, kind):
        return []
    if kind is REAL:
        return [ops.finite(value)]
    if kind is INT:
        return [ops.is_integer(value)]
    if kind is NAT:
        return [*membership(value, INT), value >= 0]
    if isinstance(kind, MeasureType):
        return [ops.is_probability(value)]
    if isinstance(kind, Pair):
        return membership(ops.first(value), kind.first) + membership(ops.second(value), kind.second)
    if isinstance(kind, Function):
        point = fresh("x", kind.domain, value.variables)
        return [for_all(point, claim) for claim in membership(value(point), kind.range)]
    raise TermError(f"{value} is no {kind}")

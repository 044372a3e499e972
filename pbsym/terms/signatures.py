"""Typing an application against signatures. A signature lists the types of the arguments, then that of the result."""

from collections.abc import Sequence
from functools import cache

from pbsym.errors import TermError
from pbsym.terms.types import (
    MatrixType,
    MeasureType,
    Pair,
    Seq,
    Size,
    Type,
    compatible,
    is_subtype,
    is_variable,
    substitute_type,
    widest,
)

Signature = tuple[Type, ...]
_INVARIANT, _BOUND, _ARGUMENT, _COMPONENT = range(4)


def _rank_within(pattern: Type, place: int, rank: int) -> int:
    """A function inside a pair is not η-expanded, so its domain can change, and must not count as bound."""
    if isinstance(pattern, MeasureType | Seq | MatrixType):
        return _INVARIANT
    if rank == _ARGUMENT and isinstance(pattern, Pair):
        return _COMPONENT
    return _BOUND if rank == _ARGUMENT and place == 0 else rank


def bind_types(patterns: Sequence[Type], actuals: Sequence[Type | None]) -> dict[Type, Type]:
    """Solve for type variables: by measures, sequences and matrices first, then by bound domains, then by the rest.

    The first two never change when a variable is replaced by a narrower term, so neither does a binder's range.
    """
    found: list[tuple[int, Type, Type]] = []

    def collect(pattern: Type, actual: Type | None, rank: int) -> None:
        if actual is not None and is_variable(pattern):
            if isinstance(pattern, Size) == isinstance(actual, Size):
                found.append((rank, pattern, actual))
        elif actual is not None and type(pattern) is type(actual):
            for place, (part, actual_part) in enumerate(zip(pattern.parts, actual.parts, strict=True)):
                if isinstance(part, Type):
                    collect(part, actual_part, _rank_within(pattern, place, rank))

    for pattern, actual in zip(patterns, actuals, strict=True):
        collect(pattern, actual, _ARGUMENT)
    images: dict[Type, Type] = {}
    for _, variable, image in sorted(found, key=lambda entry: entry[0]):
        images.setdefault(variable, image)
    return images


@cache
def expected_types(signature: Signature, actuals: tuple[Type | None, ...]) -> Signature:
    images = bind_types(signature[:-1], actuals)
    return tuple(substitute_type(pattern, images) for pattern in signature)


@cache
def result_type(name: str, signatures: tuple[Signature, ...], actuals: tuple[Type, ...]) -> Type:
    """The result of the first signature that fits. Merely compatible arguments give the widest result."""
    for signature in signatures:
        *expected, result = expected_types(signature, actuals)
        if all(map(is_subtype, actuals, expected)):
            return result
    if all(map(compatible, actuals, expected)):
        return widest(result, True)
    raise TermError(f"{name} takes {', '.join(map(str, expected))}; it was given {', '.join(map(str, actuals))}")


def join(one: Type, other: Type) -> Type:
    """A type that holds both."""
    if is_subtype(one, other) or is_subtype(other, one):
        return other if is_subtype(one, other) else one
    if isinstance(one, Pair) and isinstance(other, Pair):
        return Pair(join(one.first, other.first), join(one.second, other.second))
    raise TermError(f"a {one} and a {other} have no common type")

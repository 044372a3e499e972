"""The types of terms. Each denotes a nonempty measurable space. Equal types are the same object.

Numbers nest: NAT in INT in REAL in EXT, which adds +∞, −∞ and one undefined value. Distributions nest in measures.
Two types are *compatible* when they differ only by such nesting. A function is defined on everything compatible
with its domain, but its type promises a value in the range only for arguments in the domain.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import Any

from pbsym.errors import TermError

_TYPES: dict[tuple[Any, ...], Any] = {}


class _Interned(type):
    def __call__(cls, *parts: Any) -> Any:
        if cls.__module__ != __name__:
            raise TermError("new kinds of type cannot be declared; name a Space instead")
        if (cls, *parts) not in _TYPES:
            _TYPES.setdefault((cls, *parts), super().__call__(*parts))
        return _TYPES[cls, *parts]


@dataclass(frozen=True, eq=False)
class Type(metaclass=_Interned):
    def __post_init__(self) -> None:
        for field, part in zip(fields(self), self.parts, strict=True):
            allowed = {"str": (str,), "int": (int,), "bool": (bool,), "Size": (Size,)}.get(str(field.type))
            if not (type(part) in allowed if allowed else isinstance(part, Type) and not isinstance(part, Size)):
                if not (field.type == "int | str" and (type(part) is str or type(part) is int and part >= 1)):
                    raise TermError(f"{part!r} cannot be the {field.name} of a {type(self).__name__}")

    @cached_property
    def parts(self) -> tuple[Any, ...]:
        return tuple(getattr(self, field.name) for field in fields(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.parts


@dataclass(frozen=True, eq=False)
class Number(Type):
    level: int

    def __str__(self) -> str:
        return ("natural", "integer", "real", "extended real")[self.level]


@dataclass(frozen=True, eq=False)
class Proposition(Type):
    def __str__(self) -> str:
        return "proposition"


@dataclass(frozen=True, eq=False)
class Space(Type):
    """Any measurable space: a type variable."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False)
class Size(Type):
    """A dimension of at least 1, for matrix types only. With a name it is a type variable."""

    value: int | str

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, eq=False)
class Function(Type):
    domain: Type
    range: Type

    def __str__(self) -> str:
        return f"({self.domain} → {self.range})"


@dataclass(frozen=True, eq=False)
class Pair(Type):
    first: Type
    second: Type

    def __str__(self) -> str:
        return f"({self.first} × {self.second})"


@dataclass(frozen=True, eq=False)
class Seq(Type):
    """Sequences indexed by the integers, with the product σ-algebra. A sample uses items 1 to n."""

    item: Type

    def __str__(self) -> str:
        return f"sequence in {self.item}"


@dataclass(frozen=True, eq=False)
class MeasureType(Type):
    """The σ-finite measures on a space, or those of total mass 1, with the σ-algebra that μ ↦ μ(A) generate."""

    space: Type
    probability: bool

    def __str__(self) -> str:
        return f"{'distribution' if self.probability else 'measure'} on {self.space}"


@dataclass(frozen=True, eq=False)
class MatrixType(Type):
    """Matrices of real numbers. A vector is one column."""

    rows: Size
    columns: Size

    def __str__(self) -> str:
        return f"{self.rows}×{self.columns} matrix"


NAT, INT, REAL, EXT = Number(0), Number(1), Number(2), Number(3)
PROP = Proposition()


def Measure(space: Type) -> MeasureType:
    return MeasureType(space, False)


def Dist(space: Type) -> MeasureType:
    return MeasureType(space, True)


def Matrix(rows: Size | int | str, columns: Size | int | str = 1) -> MatrixType:
    return MatrixType(*(size if isinstance(size, Size) else Size(size) for size in (rows, columns)))


def Fn(*types: Type) -> Type:
    """`Fn(A, B, C)` takes an A, then a B, and gives a C."""
    return types[0] if len(types) == 1 else Function(types[0], Fn(*types[1:]))


def is_variable(kind: Type) -> bool:
    return isinstance(kind, Space) or isinstance(kind, Size) and isinstance(kind.value, str)


def type_variables(kind: Type) -> Iterator[Type]:
    if is_variable(kind):
        yield kind
    for part in kind.parts:
        if isinstance(part, Type):
            yield from type_variables(part)


def substitute_type(kind: Type, images: Mapping[Type, Type]) -> Type:
    return _substitute_type(kind, tuple(images.items())) if images else kind


@cache
def _substitute_type(kind: Type, images: tuple[tuple[Type, Type], ...]) -> Type:
    if is_variable(kind):
        return dict(images).get(kind, kind)
    return type(kind)(*(_substitute_type(part, images) if isinstance(part, Type) else part for part in kind.parts))


@cache
def widest(kind: Type, strict: bool = False) -> Type:
    """The largest compatible type. What that is for a Space depends on its instance, so `strict` refuses one."""
    match kind:
        case Number():
            return EXT
        case MeasureType(space):
            return Measure(space)
        case Pair(first, second):
            return Pair(widest(first, strict), widest(second, strict))
        case Function(domain, image):
            return Function(domain if strict else widest(domain), widest(image, strict))
        case Space() if strict:
            raise TermError(f"a function into {kind} is applied outside its domain")
    return kind


def compatible(one: Type, other: Type) -> bool:
    return widest(one) is widest(other)


@cache
def is_subtype(small: Type, large: Type) -> bool:
    match small, large:
        case Number(low), Number(high):
            return low <= high
        case MeasureType(space, probability), MeasureType(other, required):
            return space is other and (probability or not required)
        case Pair(a, b), Pair(c, d):
            return is_subtype(a, c) and is_subtype(b, d)
        case Function(a, b), Function(c, d):
            return is_subtype(c, a) and is_subtype(b, d)
    return small is large

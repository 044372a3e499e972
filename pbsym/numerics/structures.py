"""The values that are not numbers, and equality of any two values.

A point of a finite space is an `int`, a pair is a tuple, and a function or a sequence is a Python function.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from pbsym.numerics import expression_graph as graphs
from pbsym.numerics import matrices
from pbsym.numerics.expression_graph import Graph
from pbsym.numerics.matrices import MatrixValue
from pbsym.numerics.scalars import whole
from pbsym.numerics.work import Undecided
from pbsym.terms import Size, Space

WINDOW = range(5)  # the indices at which a sequence may have an item of its own; all the others share one


class World(Protocol):
    """The meaning of the type variables: the sizes of matrices and the points of spaces."""

    def size(self, size: Size) -> int: ...

    def points(self, space: Space) -> Sequence[Any]: ...

    def everywhere(self, space: Space, holds: Callable[[Any], Any]) -> Any: ...


class ProductPoint:
    """A point of a product space. It notes which coordinates are read, and that shows independence."""

    __slots__ = ("items", "read")

    def __init__(self, items: Sequence[Any]) -> None:
        self.items = tuple(items)
        self.read: set[int] = set()

    def __getitem__(self, place: int) -> Any:
        self.read.add(place)
        return self.items[place]

    def whole(self) -> tuple[Any, ...]:
        return tuple(self[place] for place in range(len(self.items)))


class Sample:
    """A sequence of which only the items from 1 to n are specified."""

    __slots__ = ("items",)

    def __init__(self, items: Sequence[Any]) -> None:
        self.items = tuple(items)

    def __call__(self, index: Any) -> Any:
        place = None if type(index) is Graph else whole(index)
        if place is None or not 1 <= place <= len(self.items):
            raise Undecided("it reads outside a sample")
        return self.items[place - 1]


def same(a: Any, b: Any) -> Any:
    if a is b and type(a) is not ProductPoint:
        return True
    if type(a) is int:
        return a == b
    if type(a) is ProductPoint:
        return same(a.whole(), b.whole())
    if type(a) is Sample and type(b) is Sample and len(a.items) == len(b.items):
        return same(a.items, b.items)
    if type(a) is tuple:
        return graphs.every(partial(same, x, y) for x, y in zip(a, b, strict=True))
    if type(a) is MatrixValue:
        return matrices.equal(a, b)
    if hasattr(a, "same_as"):
        return a.same_as(b)
    if type(a) is bool or type(b) is bool:
        truth, other = (a, b) if type(a) is bool else (b, a)
        return other if truth else graphs.negation(other)
    if isinstance(a, Callable) or isinstance(b, Callable):  # type: ignore[arg-type]
        raise Undecided("two functions in it cannot be compared")
    return graphs.apply("eq", a, b)

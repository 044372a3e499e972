r"""The pattern behind `a_1 + \dots + a_n`. Only a count in steps of one is read."""

from collections.abc import Sequence
from typing import NamedTuple

from pbsym.latex.read.elaborate.usage import name_of
from pbsym.latex.read.tree import Node, branch

_HOLE, _ONE = Node("hole"), Node("number", "1")


class Pattern(NamedTuple):
    """The items from place `start` to `end` are `general`, for the symbol `counter` from `low` to `high`."""

    general: Node
    counter: str
    low: Node
    high: Node
    start: int
    end: int


def has_dots(items: Sequence[Node]) -> bool:
    return any(item.kind == "dots" for item in items)


def pattern_of(items: Sequence[Node]) -> Pattern | None:
    """The pattern round the first dots."""
    at = next(at for at, item in enumerate(items) if item.kind == "dots")
    if at == 0 or at + 1 == len(items):
        return None
    ends: list[tuple[Node, Node]] = []
    shape = _common(items[at - 1], items[at + 1], ends)
    if len(set(ends)) != 1 or not _is_end(ends[0][1]) or (low := _whole(ends[0][0])) is None:
        return None
    start, high, end = at - 1, ends[0][1], at + 2
    while start > 0 and (earlier := _filling(shape, items[start - 1])) is not None:
        if _whole(earlier) != low - 1:
            return None
        start, low = start - 1, low - 1
    if start > 0 and low == 1 and _is_unshifted(items[start - 1], shape):
        start, low = start - 1, 0
    if end < len(items) and (later := _filling(shape, items[end])) is not None and _follows(later, high):
        high, end = later, end + 1
    if (last := _whole(high)) is not None and last <= low:
        return None
    counter = f"?{items[at].start}"  # no author's letter, so that it captures none
    return Pattern(_filled(shape, Node("symbol", counter)), counter, Node("number", str(low)), high, start, end)


def _is_unshifted(item: Node, shape: Node) -> bool:
    """The `n` of `n(n - 1)...(n - k + 1)` is of the pattern, so that no factor is left when `k` is 0."""
    inner = shape.args[0] if shape.is_a("group", "()") and shape.args else shape
    if inner.kind != "sum" or len(inner.args) != 2 or inner.args[0] != item:
        return False
    return _HOLE in (inner.args[1], *(inner.args[1].args if inner.args[1].kind == "minus" else ()))


def _whole(node: Node) -> int | None:
    return int(node.text) if node.kind == "number" and node.text.isdigit() else None


def _is_end(node: Node) -> bool:
    """A number, a name, or a name and a number: the last of `2 + ... + 2n` does not tell the step."""
    if node.is_a("group", "()") and node.args:
        return _is_end(node.args[0])
    if node.kind in ("sum", "minus"):
        return all(map(_is_end, node.args))
    return _whole(node) is not None or name_of(node) is not None


def _follows(later: Node, earlier: Node) -> bool:
    earlier = earlier.args[0] if earlier.is_a("group", "()") else earlier
    return earlier == Node("sum", "", (later, Node("minus", "", (Node("number", "1"),))))


def _common(one: Node, other: Node, ends: list[tuple[Node, Node]]) -> Node:
    if one == other:
        return one
    if other.kind == "sup" and one == other.args[0]:
        one = Node("sup", "", (one, Node("number", "1")))
    if (one.kind, one.text, len(one.args)) != (other.kind, other.text, len(other.args)):
        ends.append((one, other))
        return _HOLE
    args = (_common(a, b, ends) for a, b in zip(one.args, other.args, strict=True))
    return branch(one.kind, one.text, *args, span=(other.start, other.end))


def _filling(shape: Node, item: Node) -> Node | None:
    """The part of the item that stands where the shape has its holes."""
    if shape.kind == "sup" and shape.args[1] is _HOLE and item in (shape.args[0], _ONE):
        return _ONE if item != _ONE else Node("number", "0")
    if item == _ONE and shape.kind == "fraction" and shape.args[0] == _ONE:
        return _filling(shape.args[1], item) if shape.args[1] is not _HOLE else _ONE
    if item == _ONE and shape.kind == "sup" and shape.args[0] is _HOLE:
        return _ONE
    ends: list[tuple[Node, Node]] = []
    _common(shape, item, ends)
    return ends[0][1] if len(set(ends)) == 1 and ends[0][0] is _HOLE and _is_end(ends[0][1]) else None


def _filled(shape: Node, counter: Node) -> Node:
    if shape is _HOLE:
        return counter
    if not shape.args:
        return shape
    return branch(shape.kind, shape.text, *(_filled(arg, counter) for arg in shape.args), span=(shape.start, shape.end))

r"""Steps about many variables, such as `X_1, \dots, X_n`, `x_{1:n}`, `x_{<t}` or `X^n`, as steps about a few.

`in_blocks` cuts the ranges at each other's ends, and each block is one variable. That is exact.
`at_small_count` writes out the sums, products and dots for one small `n`, which is only an instance.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from pbsym.latex.read.elaborate import density_notation as notation
from pbsym.latex.read.elaborate.density_notation import MOST_VARIABLES, pairs_in, rewritten, variable_name
from pbsym.latex.read.elaborate.dots import has_dots
from pbsym.latex.read.elaborate.usage import bound_by, mentions, name_of, scripts_of
from pbsym.latex.read.grammar import is_differential
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of, run_of, unscripted

_COUNTS = frozenset("nmNMTKLDd")
_BEFORE = re.compile(r"(<|>|\\leq?|\\geq?) ?([a-zA-Z])")
_ALL_BUT = re.compile(r"(?:-|\\neq?|\\setminus|\\neg|\\backslash) ?([a-z])")


class End(NamedTuple):
    """A symbol, if any, plus a number. Ends are ordered as for a large count, with an index well inside."""

    rank: int
    symbol: str
    offset: int

    def shifted(self, by: int) -> "End":
        return self._replace(offset=self.offset + by)

    def __str__(self) -> str:
        return str(self.offset) if not self.symbol else f"{self.symbol}{self.offset:+}".removesuffix("+0")


FIRST, LAST = End(-1, "first", 0), End(3, "last", 0)


class Span(NamedTuple):
    """The members of a family from `low` to `high`."""

    stem: Node
    low: End
    high: End


def _unread(node: Node) -> ReadError:
    return ReadError("this range of variables is not read", node.start)


def _end(node: Node, values: Mapping[str, int]) -> End | None:
    if node.is_a("group", "()") and node.args:
        return _end(node.args[0], values)
    if node.kind == "number":
        return End(0, "", int(node.text)) if node.text.isdigit() else None
    if node.kind == "sum" and len(node.args) == 2 and (first := _end(node.args[0], values)):
        is_minus = node.args[1].kind == "minus"
        second = _end(node.args[1].args[0] if is_minus else node.args[1], values)
        return first.shifted(-second.offset if is_minus else second.offset) if second and not second.symbol else None
    if node.kind not in ("symbol", "prime") or not re.fullmatch("[a-zA-Z]'?", name := spell(node)):
        return None
    return End(0, "", values[name]) if name in values else End(1 + (name in _COUNTS), name, 0)


def _spans(item: Node, values: Mapping[str, int]) -> list[Span]:
    """The members that one argument names; none if it has no subscript that counts."""
    (lower, upper), stem = scripts_of(item), unscripted(item)
    if stem.kind != "symbol" or not variable_name(stem) or item.kind not in ("sub", "sup"):
        return []
    script = lower or (upper.args[0] if upper and upper.kind == "group" and upper.args else None)
    if upper is not None and upper.is_a("symbol", "c", "C"):  # a complement
        return []
    if upper is not None and upper.kind != "group":
        low, high = _end(lower, values) if lower else End(0, "", 1), _end(upper, values)
        return [Span(stem, low, high)] if low and high and (high.symbol or upper.kind != "number") else []
    if script is None or (lower and upper):
        return []
    if script.is_a("list", ":") and len(script.args) == 2:
        low, high = (_end(end, values) for end in script.args)
        return [Span(stem, low, high)] if low and high else []
    if found := _BEFORE.fullmatch(spell(script)) or _ALL_BUT.fullmatch(spell(script)):
        end, sign = _end(Node("symbol", found.groups()[-1]), values) or FIRST, found[0][:2].strip("\\")[0]
        is_closed = found.re is _BEFORE and sign in "lg"
        before, after = Span(stem, FIRST, end.shifted(is_closed - 1)), Span(stem, end.shifted(1 - is_closed), LAST)
        return [before, after] if found.re is _ALL_BUT else [before] if sign in "<l" else [after]
    place = _end(script, values)
    return [Span(stem, place, place)] if place else []


def _items(items: Sequence[Node], values: Mapping[str, int]) -> Iterator[Node | Span]:
    """The arguments in a list, with those around each row of dots as one span."""
    at = 0
    while at < len(items):
        if items[at].kind == "dots":
            raise _unread(items[at])
        if at + 2 < len(items) and items[at + 1].kind == "dots":
            ends = [span for item in (items[at], items[at + 2]) for span in _spans(item, values)]
            general = [span for item in (items[at], items[at + 2]) for span in _spans(item, {})]
            if len(ends) != 2 or ends[0].stem != ends[1].stem or any(span.low != span.high for span in ends):
                raise _unread(items[at])
            low, high = ends if general[0].low <= general[1].low else ends[::-1]
            yield Span(low.stem, low.low, high.low)
            at += 3
        else:
            yield from _spans(items[at], values) or items[at : at + 1]
            at += 1


def _is_head(head: Node) -> bool:
    return notation.is_law(head) or head.is_a("symbol", *notation.ENTROPIES, *notation.INFORMATIONS)


def _lists(node: Node) -> Iterator[Sequence[Node]]:
    """The lists between the bars and semicolons of a bracket."""
    if node.is_a("list", "mid", ";"):
        yield from (items for part in node.args for items in _lists(part))
    elif node.kind == "run" and all(name_of(part) or part.kind in ("dots", "sup") for part in node.args):
        yield node.args
    else:  # a comma is often left out beside dots
        yield [
            part
            for item in node.items()
            for part in (item.args if item.kind == "run" and has_dots(item.args) else [item])
        ]


def _arguments(trees: Sequence[Node], values: Mapping[str, int]) -> list[list[Node | Span]]:
    groups = (group for head, group in pairs_in(trees) if _is_head(head))
    return [[item for items in _lists(group.args[0]) for item in _items(items, values)] for group in groups]


def has_ranges(trees: Sequence[Node]) -> bool:
    """Whether some variable of the step is a range, or has an index that the step binds."""
    bound = {name for tree in trees for node in tree.walk() for name in bound_by(node)}
    spans = spans_in(trees)
    return any(span.low != span.high or span.low.symbol in bound for span in spans)


def spans_in(trees: Sequence[Node]) -> list[Span]:
    """The members and ranges among the variables of the step."""
    return [item for items in _arguments(trees, {}) for item in items if isinstance(item, Span)]


def in_blocks(trees: Sequence[Node], values: Mapping[str, int] | None = None) -> list[Node]:
    """The trees with each range as a list of blocks. With `values` for all the ends, each member is a block."""
    calls = _arguments(trees, values or {})
    families: dict[str | None, list[Span]] = {}
    for span in (item for items in calls for item in items if isinstance(item, Span)):
        families.setdefault(variable_name(span.stem), []).append(span)
    beside_members = {
        variable_name(item)
        for items in calls
        for item in items
        if not isinstance(item, Span) and any(isinstance(other, Span) and other.stem == item for other in items)
    }

    for whole in (item for items in calls for item in items if not isinstance(item, Span)):
        if (name := variable_name(whole)) in families.keys() - beside_members:
            families[name].append(Span(whole, FIRST, LAST))
    cuts = {name: _cuts(spans, values) for name, spans in families.items()}

    def blocks(item: Node | Span) -> list[Node]:
        if not isinstance(item, Span):
            is_whole = variable_name(item) in cuts.keys() - beside_members
            return blocks(Span(item, FIRST, LAST)) if is_whole else [item]
        if variable_name(item.stem) not in cuts:
            raise _unread(item.stem)
        ends = ((low, high.shifted(-1)) for low, high in pairwise(cuts[variable_name(item.stem)]))
        return [_block(item.stem, low, high) for low, high in ends if item.low <= low and high <= item.high]

    def listing(node: Node) -> Node | None:
        if node.is_a("list", "mid", ";"):
            parts = [listing(part) for part in node.args]
            if None in parts[: 1 if node.text == "mid" else None]:
                raise _unread(node)
            kept = [*filter(None, parts)]
            return branch("list", node.text, *kept) if len(kept) > 1 else kept[0]
        found = dict.fromkeys(block for item in _items(next(_lists(node)), values or {}) for block in blocks(item))
        return branch("list", ",", *found) if len(found) > 1 else next(iter(found), None)

    def rule(node: Node) -> Node:
        if node.is_a("chain", "") and node.args[1].text == "sim":
            return branch("chain", "", listing(node.args[0]) or node.args[0], *node.args[1:])
        if node.kind != "run":
            return node
        factors = [node.args[0]]
        for at, (head, factor) in enumerate(pairwise(node.args)):
            if _is_head(head) and factor.is_a("group", "()", "[]") and factor.args:
                if (inner := listing(factor.args[0])) is None:
                    raise _unread(factor)
                factors.append(branch("group", factor.text, inner))
            elif is_differential(node.args, at) and (listed := listing(factor)):
                factors += [part for block in listed.items() for part in (head, block)][1:]
            else:
                factors.append(over_blocks(factor))
        return run_of([over_blocks(factors[0]), *factors[1:]])

    def over_blocks(factor: Node) -> Node:
        is_sum = factor.kind == "sub" and factor.args[0].is_a("operator", "sum")
        return branch("sub", "", factor.args[0], listing(factor.args[1]) or factor.args[1]) if is_sum else factor

    return [rewritten(tree, rule) for tree in trees]


def _cuts(spans: Sequence[Span], values: Mapping[str, int] | None) -> list[End]:
    """Where each block starts, and the place after the last."""
    ends = {end for span in spans for end in (span.low, span.high.shifted(1)) if end.rank in (0, 1, 2)}
    if any(len({end.symbol for end in ends if end.rank == rank}) > 1 for rank in (1, 2)):
        raise _unread(spans[0].stem)
    if values is not None:
        if any(end.symbol for end in ends):
            raise _unread(spans[0].stem)
        last = max(values.values()) + 1 if any(span.high == LAST for span in spans) else 0
        places = range(min(1, *(end.offset for end in ends)), max(last, *(end.offset for end in ends)) + 1)
        return [End(0, "", place) for place in places]
    if any(span.low == FIRST for span in spans) and min(ends).symbol:
        ends.add(FIRST)
    if any(span.high == LAST for span in spans) and max(ends).rank < 2:
        ends.add(LAST.shifted(1))
    return sorted(ends)


def _block(stem: Node, low: End, high: End) -> Node:
    label = f"<{high.shifted(1)}" if low == FIRST else f">{low.shifted(-1)}" if high == LAST else f"{low}:{high}"
    return branch("sub", "", stem, Node("label", str(low) if low == high else label))


def needs_an_instance(trees: Sequence[Node]) -> bool:
    """Whether the step has dots between its terms, or a sum or a product over the index of a variable."""
    nodes = [node for tree in trees for node in tree.walk()]
    bound = {name for node in nodes for name in bound_by(node)}
    spans = spans_in(trees)
    return any(map(_has_dotted_terms, nodes)) or any(end.symbol in bound for s in spans for end in (s.low, s.high))


def _has_dotted_terms(node: Node) -> bool:
    if node.kind not in ("sum", "run") or not has_dots(node.args):
        return False
    return any(_is_head(head) for head, _ in pairs_in([node]))


def at_small_count(trees: Sequence[Node]) -> tuple[list[Node], dict[str, int]]:
    """The step for the largest counts that keep the variables few, and those counts."""
    nodes = [node for tree in trees for node in tree.walk()]
    bound = {name for node in nodes for name in bound_by(node)}
    spans = spans_in(trees)
    ends = [end for span in spans for end in (span.low, span.high)]
    ends += [end for node in nodes if bound_by(node) for script in _range(node) if script and (end := _end(script, {}))]
    counts = sorted({end.symbol for end in ends if end.rank in (1, 2)} - bound)
    forced = {size for node in nodes if _has_dotted_terms(node) for size in _without_gaps(node, counts)}
    for size in forced if len(forced) == 1 else () if forced else (3, 2):
        values = dict.fromkeys(counts, size) or {"": size}
        written = in_blocks([_written_out(tree, values) for tree in trees], values)
        if len({name for call in notation.calls_in(written) for name in call.variables}) <= MOST_VARIABLES:
            return written, values
    raise _unread(trees[0])


def _without_gaps(node: Node, counts: Sequence[str]) -> Iterator[int]:
    """The count for which no term is left for the dots to stand for."""
    parts = [part for part in node.args if part.kind != "op"]
    width = 1 if node.kind == "sum" else 2
    for at in (at for at, part in enumerate(parts) if part.kind == "dots"):
        sides = (parts[max(at - width, 0) : at], parts[at + 1 : at + 1 + width])
        spans = [
            [s for items in _arguments([run_of(side)], {}) for s in items if isinstance(s, Span)]
            for side in sides
            if side
        ]
        low, high = (
            sorted(max(span.high for span in side) for side in spans)
            if len(spans) == 2 and all(spans)
            else (LAST, LAST)
        )
        if low.symbol or high.symbol not in counts:
            raise _unread(node)
        yield low.offset + 1 - high.offset


def _range(operator: Node) -> tuple[Node | None, Node | None]:
    r"""The ends of `\sum_{i=1}^n`, where they are written."""
    lower, upper = scripts_of(operator)
    is_started = lower is not None and lower.kind == "chain" and len(lower.args) == 3 and lower.args[1].text == "="
    return lower.args[2] if lower and is_started else None, upper


def _written_out(node: Node, values: Mapping[str, int]) -> Node:
    """The tree with numbers for the counts and indices, and with its sums and products over indices written out."""
    if _is_head(node):
        return rewritten(node, partial(_numbered, values))
    if _spans(node, {}):
        return _as_numbers(node, values)
    if node.kind in ("symbol", "prime"):
        return _numbered(values, node)
    args = [part for part in node.args if not (part.kind == "dots" and _has_dotted_terms(node))]
    if node.is_a("list", ",") and has_dots(items := next(_lists(node))):
        found = [_as_numbers(item, values) for item in _items(items, values)]
        return branch("list", ",", *found) if len(found) > 1 else found[0]
    for at, factor in enumerate(args if node.kind == "run" else ()):
        if (places := _places(factor, values)) is not None:
            index = min(bound_by(factor))
            end = _reach(args, at, index)
            body, is_sum = run_of(args[at + 1 : end]), unscripted(factor).text == "sum"
            terms = [branch("group", "()", _written_out(body, {**values, index: place})) for place in places]
            parts = terms if is_sum else [part for term in terms for part in (Node("op", "*"), term)][1:]
            whole = branch("group", "()", branch("sum" if is_sum else "run", "", *parts) if terms[1:] else terms[0])
            before = [*(_written_out(part, values) for part in args[:at])]
            after = factors_of(_written_out(run_of(args[end:]), values)) if args[end:] else ()
            is_multiplied = before and before[-1].is_a("group", "()") and len(before) > 1
            return run_of([*before, *([Node("op", "*")] if is_multiplied else []), whole, *after])
    args = [part for at, part in enumerate(args) if not (at and part.kind == args[at - 1].kind == "op")]
    return branch(node.kind, node.text, *(_written_out(part, values) for part in args)) if args else node


def _numbered(values: Mapping[str, int], node: Node) -> Node:
    is_known = node.kind in ("symbol", "prime") and spell(node) in values
    return Node("number", str(values[spell(node)]), (), node.start, node.end) if is_known else node


def _as_numbers(item: Node | Span, values: Mapping[str, int]) -> Node:
    """A member or a range, with numbers for its ends."""
    spans = [item] if isinstance(item, Span) else _spans(item, values)
    if not spans and not isinstance(item, Span):
        return item
    last, found = End(0, "", max(values.values())), []
    for span in spans:
        low, high = End(0, "", 1) if span.low == FIRST else span.low, last if span.high == LAST else span.high
        ends = [Node("number", str(end)) for end in (low, high)]
        script = ends[0] if low == high else branch("list", ":", *ends)
        found.append(branch("sub", "", span.stem, script))
    return branch("list", ",", *found) if len(found) > 1 else found[0]


def _places(operator: Node, values: Mapping[str, int]) -> range | None:
    """The values of the index of a sum or a product; None if it is no such operator, or is over a variable."""
    names, lower = bound_by(operator), scripts_of(operator)[0]
    if not unscripted(operator).is_a("operator", "sum", "prod") or lower is None:
        return None
    if len(names) != 1 or not re.fullmatch("[ijkltsdmn]'?", min(names)):
        return None
    first, last = _range(operator)
    low = _end(first, values) if first else End(0, "", 1) if name_of(lower) else None
    if lower.kind == "chain" and lower.args[1].text in (">", ">=") and (start := _end(lower.args[2], values)):
        low = start.shifted(lower.args[1].text == ">")
    high = _end(last, values) if last else End(0, "", max(values.values()))
    if low and high and first and last and (_end(first, {}) or LAST) > (_end(last, {}) or LAST) == high:
        low, high = high, low
    if low is None or high is None or low.symbol or high.symbol or not 0 <= high.offset - low.offset < MOST_VARIABLES:
        raise _unread(operator)
    return range(low.offset, high.offset + 1)


def _reach(factors: Sequence[Node], at: int, index: str) -> int:
    """The place after the last factor that shows the index, or after the bracket that belongs to that factor."""
    ends = [end for end in range(at + 1, len(factors)) if index in bound_by(factors[end])]
    shown = [end for end in range(at + 1, min(ends, default=len(factors))) if _shows(factors[end], index)]
    if not shown:
        raise _unread(factors[at])
    end = shown[-1] + 1
    is_called = end < len(factors) and unscripted(factors[end]).kind == "group" and factors[end - 1].kind != "group"
    return end + is_called


def _shows(factor: Node, index: str) -> bool:
    ends = (end for node in factor.walk() for span in _spans(node, {}) for end in (span.low, span.high))
    return mentions([factor], {index}) or any(end.symbol == index for end in ends)

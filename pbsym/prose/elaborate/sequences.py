"""How much of a sequence without a stated length a claim uses."""

from collections.abc import Iterator, Mapping, Sequence

from pbsym.prose.entries import SAYING, WORDS, Entry
from pbsym.terms import NAT, Lambda, Num, Term, Var, ops

_Offset = tuple[Var | None, int]  # n + c, or the numeral c


def last_member(member: Term, claim: Term, entries: Sequence[Entry]) -> Term | None:
    """The greatest index at which the claim takes the family of the member X(i, ω).

    None unless all are numerals from 1, or all are `n + c` for one count that is not 0, apart from a 1.
    """
    if member.op is not ops.call or member.args[0].op is not ops.call:
        return None
    indices = [*_indices(member.args[0].args[0], claim, {})]
    offsets = {index: offset for index in indices if index is not None and (offset := _offset(index))}
    counts = {count for count, shift in offsets.values() if (count, shift) != (None, 1)}
    if (
        len(counts) != 1
        or not all(index in offsets for index in indices)
        or any(_may_be_zero(count, entries) for count in counts)
    ):
        return None
    return max((index for index in offsets if offsets[index][0] in counts), key=lambda index: offsets[index][1])


def _may_be_zero(count: Var | None, entries: Sequence[Entry]) -> bool:
    """Of a count without a sort or a range, a habit of the field says that it is at least 1."""
    said = [
        entry for entry in entries if count is not None and count.name in entry.keys and entry.kind in (*SAYING, *WORDS)
    ]
    return bool(said) and not any(
        entry.words == "count" or (entry.interval and entry.interval[0] >= 1) for entry in said
    )


def _indices(family: Term, term: Term, ends: Mapping[Term, Term | None]) -> Iterator[Term | None]:
    """For a bound index, the end of its sum. None stands for one that may lie below 1."""
    if term is family:
        yield None
    elif term.op is ops.call and term.args[0] is family:
        index = term.args[1]
        offset = _offset(index) if ends.keys().isdisjoint(index.variables) else None
        yield index if offset and offset[1] >= (offset[0] is None) else ends.get(index)
    elif term.op in (ops.summation, ops.product) and isinstance(body := term.args[2], Lambda):
        first, last = term.args[:2]
        is_plain = isinstance(first, Num) and first.value >= 1 and ends.keys().isdisjoint(last.variables)
        yield from _indices(family, body.args[-1], {**ends, body.var: last if is_plain else None})
    elif isinstance(term, Lambda):
        yield from _indices(family, term.args[-1], {**ends, term.var: None})
    else:
        for part in term.args:
            yield from _indices(family, part, ends)


def _offset(index: Term) -> _Offset | None:
    if isinstance(index, Num):
        return None, int(index.value)
    count, shift = index.args if index.op in (ops.add, ops.sub) else (index, Num(0))
    if isinstance(count, Var) and count.type is NAT and count.name in ("n", "N", "m") and isinstance(shift, Num):
        return count, int(-shift.value if index.op is ops.sub else shift.value)
    return None

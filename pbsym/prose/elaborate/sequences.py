"""How much of a sequence without a stated length a claim uses."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

from pbsym.prose.entries import SAYING, WORDS, Entry
from pbsym.terms import INT, NAT, Lambda, Num, Term, Var, is_subtype, ops

_Offset = tuple[Var | None, int]  # n + c, or the numeral c


def last_member(member: Term, claim: Term, entries: Sequence[Entry]) -> Term | None:
    """The greatest index at which the claim takes the family of the member X(i, ω). None if one may lie below 1."""
    if member.op is not ops.call or member.args[0].op is not ops.call:
        return None
    found = [*dict.fromkeys(_indices(member.args[0].args[0], claim, {}, entries))]
    indices = [index for index in found if index is not None and is_subtype(index.type, INT)]
    if not indices or len(indices) < len(found):
        return None
    indices = [index for index in indices if index is not Num(1)] or indices
    offsets = {index: offset for index in indices if (offset := _offset(index))}
    if len(offsets) == len(indices) and len({count for count, _ in offsets.values()}) == 1:
        return max(offsets, key=lambda index: offsets[index][1])
    return reduce(ops.maximum, indices)


def _indices(
    family: Term, term: Term, ends: Mapping[Term, Term | None], entries: Sequence[Entry]
) -> Iterator[Term | None]:
    """For a bound index, the end of its sum. None stands for one that may lie below 1."""
    if term is family:
        yield None
    elif term.op is ops.call and term.args[0] is family:
        index = term.args[1]
        yield index if ends.keys().isdisjoint(index.variables) and _is_positive(index, entries) else ends.get(index)
    elif term.op in (ops.summation, ops.product) and isinstance(body := term.args[2], Lambda):
        first, last = term.args[:2]
        is_plain = ends.keys().isdisjoint((*first.variables, *last.variables)) and _is_positive(first, entries)
        yield from _indices(family, body.args[-1], {**ends, body.var: last if is_plain else None}, entries)
    elif isinstance(term, Lambda):
        yield from _indices(family, term.args[-1], {**ends, term.var: None}, entries)
    else:
        for part in term.args:
            yield from _indices(family, part, ends, entries)


def _is_positive(index: Term, entries: Sequence[Entry]) -> bool:
    """Of an `n` or `m` without a sort or a range, a habit of the field says so."""
    count, shift = _offset(index) or (None, 0)
    if count is None or shift:
        return shift > 0
    said = [entry for entry in entries if count.name in entry.keys and entry.kind in (*SAYING, *WORDS)]
    is_stated = any(entry.words == "count" or (entry.interval and entry.interval[0] >= 1) for entry in said)
    return is_stated or (not said and count.name in ("n", "N", "m"))


def _offset(index: Term) -> _Offset | None:
    if isinstance(index, Num):
        return None, int(index.value)
    count, shift = index.args if index.op in (ops.add, ops.sub) else (index, Num(0))
    if isinstance(count, Var) and count.type is NAT and isinstance(shift, Num):
        return count, int(-shift.value if index.op is ops.sub else shift.value)
    return None

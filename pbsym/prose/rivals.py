"""Pairs of suppositions on the same symbols, where the later may take the place of the earlier.

"Suppose $x > 2$" and then "suppose $x > 1$" set two scenes, while "suppose $x > 0$" and then "suppose $x < 1$" build
one. Where the form does not tell, `check/rivals.py` does.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.context import Located, order_of
from pbsym.prose.entries import Entry, Kind
from pbsym.prose.goals import Rivals

MOST_SUPPOSITIONS = 8


def rivals_among(held: Sequence[Located], claims: Sequence[int]) -> Iterator[Rivals]:
    """`held` are in force, the oldest first. `claims` are the serials of the steps so far."""
    supposed = [one for one in held if _is_supposed(one.entry)][-MOST_SUPPOSITIONS:]
    for old, new in combinations(supposed, 2):
        letters, others = (syntax.unknowns(*one.entry.trees) for one in (old, new))
        is_apart = old.paragraph < new.paragraph or any(old.serial <= at < new.serial for at in claims)
        if (is_apart or new.is_instead and old.serial < new.serial) and not new.is_added and letters & others:
            is_sure = _is_restated(old.entry, new.entry) or (new.is_instead and letters <= others)
            yield Rivals(old.entry, new.entry, is_sure)


def _is_supposed(entry: Entry) -> bool:
    is_a_formula = entry.kind in (Kind.CONDITION, Kind.DEFINITION) and len(entry.trees) == 2
    return is_a_formula and entry.force is Force.ASSUME and not (entry.is_directive or entry.is_index_range)


def _is_restated(old: Entry, new: Entry) -> bool:
    """Whether both give one thing a value, a set of values or an upper bound; or an equation has become a bound.

    A lower bound mostly says that a number is positive, which lasts.
    """
    if old.relation == "=" and order_of(new):
        return {*old.trees} == {*new.trees}
    if order_of(old) and order_of(new):
        return order_of(old)[0] == order_of(new)[0] and not syntax.is_closed(order_of(old)[0])
    are_sets = old.relation == new.relation == "in" and old.trees[1].kind == new.trees[1].kind == "group"
    return old.trees[0] == new.trees[0] and (are_sets or old.relation == new.relation == "=")

"""Pairs of suppositions on the same symbols, where the later may take the place of the earlier.

"Suppose $x > 2$" and then "suppose $x > 1$" set two scenes, while "suppose $x > 0$" and then "suppose $x < 1$" build
one. Where the form does not tell, `check/rivals.py` does.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import inf
from typing import NamedTuple

from pbsym.latex.read import Node
from pbsym.prose import syntax
from pbsym.prose.clauses import Force, Passage, Relation, Unparsed
from pbsym.prose.context import Located, order_of
from pbsym.prose.entries import WITH_A_CONSTANT, Entry, Kind
from pbsym.prose.goals import Rivals

MOST_SUPPOSITIONS = 12
_OPENING = (Force.ASSUME, Force.IF, Force.LET)
_SUPPOSING = (*_OPENING, Force.WITH, Force.SUCH_THAT, Force.CHOOSE)
_MAY_SUPPOSE = (Force.STATE, Force.REQUIRE, Force.ASSUME, Force.CHOOSE, Force.WITH)


def rivals_among(held: Sequence[Located], claims: Sequence[int]) -> Iterator[Rivals]:
    """`held` are in force, the oldest first. `claims` are the serials of the steps so far."""
    supposed = [one for one in held if _is_supposed(one.entry)][-MOST_SUPPOSITIONS:]
    for old, new in combinations(supposed, 2):
        letters, others = (syntax.unknowns(*one.entry.subjects, *one.entry.trees) for one in (old, new))
        is_apart = old.paragraph < new.paragraph or any(old.serial <= at < new.serial for at in claims)
        is_apart = is_apart or (new.is_instead and old.serial < new.serial)
        if is_apart and new.entry.force in _OPENING and not new.is_added and letters & others:
            is_sure = _is_restated(old.entry, new.entry) or (new.is_instead and letters <= others)
            yield Rivals(old.entry, new.entry, is_sure)


def _is_supposed(entry: Entry) -> bool:
    is_a_case = entry.kind is Kind.DEFINITION and entry.force in (Force.ASSUME, Force.CHOOSE)
    is_said = is_a_case or (entry.kind in (Kind.CONDITION, Kind.PROPERTY) and bool(entry.trees))
    return is_said and entry.force in _SUPPOSING and not (entry.is_directive or entry.is_index_range)


def _is_restated(old: Entry, new: Entry) -> bool:
    """Whether both give one thing a value, a constant, a set or an upper bound; or an equation has become a bound.

    A lower bound mostly says that a number is positive, which lasts.
    """
    if old.trees == new.trees and old.relation == new.relation:
        return False
    if Kind.PROPERTY in (old.kind, new.kind):
        return old.words == new.words in WITH_A_CONSTANT and old.keys == new.keys
    if old.relation == "=" and order_of(new):
        return {*old.trees} == {*new.trees}
    are_assumed = old.force is new.force is Force.ASSUME
    if old.relation == new.relation == "=":
        return old.trees[0] == new.trees[0] and (are_assumed or syntax.is_closed(old.trees[1]))
    if not are_assumed:  # a condition may narrow a declared range
        return False
    if order_of(old) and order_of(new):
        return order_of(old)[0] == order_of(new)[0] and not syntax.is_closed(order_of(old)[0])
    are_sets = old.relation == new.relation == "in" and old.trees[1].kind == new.trees[1].kind == "group"
    return are_sets and old.trees[0] == new.trees[0]


def loosely_said(passages: Sequence[Passage]) -> Iterator[Entry]:
    """The relations that stand among words not understood, and are neither concluded nor a passing condition."""
    relations = ((one, bool(passage.of(Unparsed))) for passage in passages for one in passage.of(Relation))
    for relation, has_unknown_words in relations:
        is_loose = relation.embedded or relation.apposed or not relation.whole
        is_inline = not relation.mention.block.display
        if is_inline and relation.force in _MAY_SUPPOSE and (is_loose or has_unknown_words):
            for step in (step for statement in relation.mention.formula.statements for step in statement.steps):
                if step.left.tree and step.right.tree and (is_loose or step.sign.relation != "="):  # else a result
                    yield Entry(Kind.CONDITION, (), (step.left.tree, step.right.tree), step.sign.relation)


def challenges(new: Entry, old: Entry) -> bool:
    """Whether it is the converse of an assumption, or gives the same thing a range that is wider or apart."""
    if order_of(new) and order_of(new) == order_of(old)[::-1]:
        return True
    first, second = _range(old), _range(new)
    if not (first and second) or first.side != second.side:
        return False
    if first.low > second.high or second.low > first.high:
        return True
    is_wider = -inf < second.low[0] and second.low < first.low or second.high[0] < inf and second.high > first.high
    return is_wider and old.relation != "="


class _Range(NamedTuple):
    """Each end has a number, and 1 or −1 if it is just above or below that."""

    side: Node
    low: tuple[Fraction | float, int]
    high: tuple[Fraction | float, int]


def _range(entry: Entry) -> _Range | None:
    """Of a side that is compared with a number."""
    sides, gap = entry.trees if entry.relation == "=" else order_of(entry), int(entry.relation in ("<", ">"))
    if len(sides) != 2 or syntax.is_closed(*sides):
        return None
    if (high := syntax.number(sides[1])) is not None:
        return _Range(sides[0], (high if entry.relation == "=" else -inf, 0), (high, -gap))
    low = syntax.number(sides[0])
    return None if low is None or entry.relation == "=" else _Range(sides[1], (low, gap), (inf, 0))

"""The entries in force at one place of a document, and which of them a later one replaces."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf

from pbsym.document.model import Position
from pbsym.latex.read import Node
from pbsym.prose import syntax
from pbsym.prose.clauses import QUANTIFYING, Force
from pbsym.prose.entries import CONTRARIES, EARLIER_STEP, NUMBER_SORTS, WORDS, Entry, Kind

MOST_RELEVANT = 60
MOST_RIVALS = 24  # entries about one symbol that are compared with each other
_REPLACING = (Kind.SORT, Kind.CONDITION, Kind.DEFINITION, Kind.PROPERTY)
_ASCENDS = {"<": True, "<=": True, "subset": True, ">": False, ">=": False, "supset": False}


@dataclass(eq=False)
class Located:
    """An entry with its place. Those with one `serial` were said together, and do not replace each other."""

    entry: Entry
    position: Position
    serial: int = 0
    paragraph: int = 0
    is_added: bool = False  # to what was said before: "assume also"
    is_instead: bool = False

    def changed(self, **fields: object) -> Located:
        return replace(self, entry=replace(self.entry, **fields))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Context:
    """Oldest first. `recent` entries ended with their sentence, but the text may go on under them.

    Each group of `ended` has gone out of force or is in question: it proves nothing, and may excuse a counterexample.
    """

    firm: tuple[Located, ...] = ()
    recent: tuple[Located, ...] = ()
    ended: tuple[tuple[Located, ...], ...] = ()
    paragraph: int = 0
    log_base: str = ""  # "e" or a number; empty if the text does not say
    log_base_is_said: bool = False  # in so many words, and not by a unit
    result_start: int = -1  # the serial at which the theorem began that is being stated or proved

    def plus(self, entries: Iterable[Located]) -> Context:
        return replace(self, firm=(*self.firm, *entries))

    def without(self, group: Sequence[Located]) -> Context:
        """With a group put in question."""
        firm, recent = (tuple(one for one in some if one not in group) for some in (self.firm, self.recent))
        return replace(self, firm=firm, recent=recent, ended=(*self.ended, tuple(group))) if group else self

    def reviving(self, group: Sequence[Located]) -> Context:
        return replace(self, firm=tuple(sorted(dict.fromkeys((*self.firm, *group)), key=lambda one: one.serial)))

    def about(self, letters: Iterable[str]) -> list[Located]:
        """The entries in force that bear on these letters, directly or through other symbols."""
        wanted, found = set(letters), set[Located]()
        candidates = [one for one in self.firm if one.entry.kind is not Kind.FIGURE]
        wanted |= _restricted_names(candidates, wanted)
        bearing: list[Located] = []
        while len(found) < MOST_RELEVANT:
            count = len(bearing)
            bearing = [one for one in candidates if not (own := one.entry.letters) or not own.isdisjoint(wanted)]
            new = [one for one in in_force(bearing) if one not in found] if len(bearing) > count else []
            if not new:
                break
            found.update(new)
            wanted.update(*(one.entry.symbols for one in new if one.entry.kind not in (*WORDS, Kind.MENTION)))
        return in_force([one for one in candidates if one in found])  # one that was found later may replace another

    def located_on(self, subject: Node) -> list[Located]:
        key = syntax.subject_key(subject)
        return in_force([one for one in self.firm if key in one.entry.keys][-MOST_RIVALS:])

    def on(self, subject: Node) -> list[Entry]:
        return [one.entry for one in self.located_on(subject)]

    def without_defined_subjects(self, one: Located) -> Located:
        """The entry, about its undefined symbols only: "let 0 < a < m" does not renew an m that is defined."""
        if not (one.entry.renews and one.entry.relation in syntax.ORDERS and len(one.entry.subjects) > 1):
            return one
        new = tuple(subject for subject in one.entry.subjects if not any(map(_defines, self.on(subject))))
        return one.changed(subjects=new) if new else one


def _restricted_names(entries: Sequence[Located], letters: set[str]) -> set[str]:
    """The `r` of "let r = a/b and assume r ≤ 1", for a step on `a` or `b`: its condition restricts them too."""
    named, found = set[str](), set[str]()
    for entry in (one.entry for one in entries):
        if entry.kind is Kind.DEFINITION and entry.trees[0].kind == "symbol":
            named = named - entry.letters if letters.isdisjoint(entry.symbols) else named | entry.letters
        elif named and entry.is_stipulated and entry.letters <= named:
            found |= entry.letters
    return found


def _defines(entry: Entry) -> bool:
    return entry.words == "moment" or entry.kind is Kind.DEFINITION


def in_force(entries: Sequence[Located]) -> list[Located]:
    """Without those that a later one replaces."""
    kept = []
    later: dict[Hashable, list[Located]] = {}
    for one in reversed(entries):
        entry = one.entry
        order = order_of(entry)
        if not any(_is_replaced(one, later[key]) for key in entry.keys if key in later):
            kept += [] if order and _is_the_other_case(one, later.get(order[::-1], ())) else [one]
        if entry.kind in _REPLACING or entry.renews or entry.force is Force.DENY:
            for key in (*entry.keys, order) if order else entry.keys:
                later.setdefault(key, []).append(one)
    return kept[::-1]


def _is_replaced(one: Located, rivals: Sequence[Located]) -> bool:
    return any(rival.serial > one.serial and _replaces(rival.entry, one.entry) for rival in rivals[-MOST_RIVALS:])


def order_of(entry: Entry) -> tuple[Node, ...]:
    """The smaller and the larger side of a condition; empty for any other entry."""
    if entry.kind is not Kind.CONDITION or entry.relation not in _ASCENDS or entry.is_directive:
        return ()
    return entry.trees if _ASCENDS[entry.relation] else entry.trees[::-1]


def _is_the_other_case(one: Located, converses: Sequence[Located]) -> bool:
    """Whether a later `a ≥ b` ends this `a ≤ b`. Together they would make `a = b`, and prove too much."""
    return any(other.serial > one.serial and not other.is_added for other in converses)


def excludes(new: Entry, old: Entry, strictly: bool = False) -> bool:
    """Whether two ranges have at most an end in common; or, `strictly`, lie apart."""
    if not (new.interval and old.interval and new.keys & old.keys):
        return False
    low, high = syntax.overlap([new.interval, old.interval])
    return low > high if strictly else low >= high


def _replaces(new: Entry, old: Entry) -> bool:
    if old.is_directive:
        return False
    if new.kind is Kind.DEFINITION:
        if old.kind is Kind.DEFINITION:
            return syntax.arguments(new.trees[0]) == syntax.arguments(old.trees[0])
        is_outdated = old.kind in (Kind.CONDITION, Kind.PROPERTY) and new.source != EARLIER_STEP
        return old.kind in (*WORDS, Kind.UNREAD) or old.relation == "sim" or is_outdated
    if new.is_directive:
        return False
    if new.words in CONTRARIES.get(old.words, ()) and new.trees in (old.trees, ()):  # not if on another set
        return True
    if new.force is Force.DENY and new.kind in WORDS:
        return old.is_named_in(new.words)
    if {new.words, old.words} == {"disjoint", "independent"} and new.keys == old.keys:  # or one would be a null event
        return True
    if (old.is_value and new.interval) or new.relation == old.relation == "sim" or excludes(new, old):
        return True
    if not new.renews:
        return False
    if old.kind is Kind.SORT:
        if new.kind is Kind.SORT:
            return new.words not in ("number", "constant")
        is_new = new.kind is Kind.MENTION or bool(new.interval)
        return new.force is Force.LET and old.words not in NUMBER_SORTS and is_new
    if new.force is Force.FOR and new.interval and old.interval and old.force not in QUANTIFYING:
        # "for x ≥ 1/2" narrows what was declared, and "for x > −1" widens it
        (low, high), (old_low, old_high) = new.interval, old.interval
        return -inf < low < old_low or old_high < high < inf
    return True

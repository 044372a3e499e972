"""What the text has said so far. Entries keep their trees, and get a meaning only when a claim needs them.

So a condition after a formula, or a value given after a definition, is read in the right order.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from pbsym.check.context import shapes
from pbsym.check.context.phrases import Cue
from pbsym.document.model import Position
from pbsym.latex.read import Node

NUMBER_SORTS = ("real", "integer", "natural", "count")
APPEALED_TO = "appealed to"  # the source of what "by independence" assumes
MOST_RELEVANT = 60
MOST_RIVALS = 24  # entries about one symbol that are compared with each other


class Kind(Enum):
    MENTION = auto()  # the text introduces the symbol, and says nothing that we can use
    SORT = auto()  # `words` names a row of `traits.SORTS`
    PROPERTY = auto()  # `words` names a row of `traits.PROPERTIES`
    CONDITION = auto()
    DEFINITION = auto()
    DOUBT = auto()  # words that may restrict the subjects; with `trees`, that may tie them to other symbols
    UNREAD = auto()  # a condition that was seen and not understood
    FIGURE = auto()  # a number that belongs to no symbol, after `words`


@dataclass(frozen=True, eq=False)
class Entry:
    """A condition or definition is `trees[0] relation trees[1]`. Entries with one `serial` were said together."""

    kind: Kind
    position: Position
    subjects: tuple[Node, ...] = ()
    trees: tuple[Node, ...] = ()
    relation: str = ""
    words: str = ""
    cue: Cue = Cue.NONE
    source: str = "stated"
    renews: bool = False  # what was said of the subjects before no longer holds
    binds: tuple[Entry, ...] = ()  # "for all x": the condition holds for each value of their subjects
    rounded: Node | None = None  # the figure that a definition's chain ended in
    almost_surely: bool = False
    of_one_member: bool = False  # a free index does not stand for the whole family
    of_some_outcomes: bool = False  # if it is about a random variable, it is an event and no range
    serial: int = 0
    paragraph: int = 0

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(map(shapes.subject_key, self.subjects))

    @cached_property
    def letters(self) -> frozenset[str]:
        """Those of which it speaks: a claim with none of them does not need it."""
        own = frozenset(map(shapes.subject_letter, self.subjects))
        if self.kind is Kind.CONDITION and self.relation in shapes.ORDERS and not self.binds:
            return own | shapes.unknowns(*(tree for tree in self.trees if not _is_pointwise(tree)))
        return own or shapes.unknowns(*self.trees)

    @cached_property
    def symbols(self) -> frozenset[str]:
        found = shapes.symbols(*self.subjects, *self.trees).union(*(bound.symbols for bound in self.binds))
        if self.kind is Kind.DEFINITION:
            return found - shapes.symbols(*shapes.arguments(self.trees[0]) or ()) | self.letters
        return found

    @cached_property
    def interval(self) -> shapes.Interval | None:
        return shapes.interval(self.trees[0], self.relation, self.trees[1]) if self.kind is Kind.CONDITION else None

    @cached_property
    def is_value(self) -> bool:
        return self.kind is Kind.DEFINITION and shapes.is_name(self.trees[0]) and shapes.is_closed(self.trees[1])

    @property
    def is_index_range(self) -> bool:
        return self.kind is Kind.CONDITION and shapes.is_index_range(self.trees[0], self.relation, self.trees[1])

    @property
    def is_authors_word(self) -> bool:
        return self.source in ("directive", "configuration")


@dataclass(frozen=True)
class Context:
    """Oldest first. `lingering` entries ended with their sentence, `faded` ones with their section or example."""

    entries: tuple[Entry, ...] = ()
    lingering: tuple[Entry, ...] = ()
    faded: tuple[Entry, ...] = ()
    paragraph: int = 0
    log_base: str = ""  # "e" or a number; empty if the text does not say
    log_base_is_said: bool = False  # in so many words, and not by a unit
    decimal_marks: str = ""

    def plus(self, entries: Iterable[Entry]) -> Context:
        return replace(self, entries=(*self.entries, *entries))

    def fading(self, ended: Sequence[Entry]) -> Context:
        if not ended:
            return self
        kept = tuple(entry for entry in self.entries if entry not in ended)
        return replace(self, entries=kept, faded=tuple(dict.fromkeys((*self.faded, *ended))))

    def reviving(self, ended: Sequence[Entry]) -> Context:
        return replace(self, entries=tuple(sorted((*self.entries, *ended), key=lambda entry: entry.serial)))

    def about(self, letters: Iterable[str]) -> list[Entry]:
        """The entries in force that bear on these letters, directly or through other symbols."""
        wanted, found = set(letters), set[Entry]()
        while len(found) < MOST_RELEVANT:
            bearing = [entry for entry in self.entries if entry.letters & wanted or not entry.letters]
            new = [entry for entry in in_force(bearing) if entry not in found]
            if not new:
                break
            found.update(new)
            wanted.update(*(entry.symbols for entry in new if entry.kind not in (Kind.DOUBT, Kind.MENTION)))
        return [entry for entry in self.entries if entry in found]

    def on(self, subject: Node) -> list[Entry]:
        key = shapes.subject_key(subject)
        return in_force([entry for entry in self.entries if key in entry.keys][-MOST_RIVALS:])


def _is_pointwise(tree: Node) -> bool:
    return shapes.arguments(tree) is not None and shapes.head(tree).kind != "operator"


def in_force(entries: Sequence[Entry]) -> list[Entry]:
    """Without those that a later one replaces."""
    kept = []
    later: dict[str, list[Entry]] = {}
    for entry in reversed(entries):
        rivals = [
            other for key in entry.keys for other in later.get(key, [])[-MOST_RIVALS:] if other.serial > entry.serial
        ]
        if not any(_replaces(rival, entry) for rival in rivals):
            kept.append(entry)
        if entry.kind in (Kind.SORT, Kind.CONDITION, Kind.DEFINITION) or entry.renews:
            for key in entry.keys:
                later.setdefault(key, []).append(entry)
    return kept[::-1]


def excludes(new: Entry, old: Entry, strictly: bool = False) -> bool:
    """Two ranges that have at most an end in common; or, `strictly`, that lie apart."""
    if not (new.interval and old.interval and new.keys & old.keys):
        return False
    low, high = shapes.overlap([new.interval, old.interval])
    return low > high if strictly else low >= high


def _replaces(new: Entry, old: Entry) -> bool:
    if old.is_authors_word:
        return False
    if new.kind is Kind.DEFINITION:
        if old.kind is Kind.DEFINITION:
            return shapes.arguments(new.trees[0]) == shapes.arguments(old.trees[0])
        return old.kind in (Kind.DOUBT, Kind.UNREAD) or (old.kind is Kind.CONDITION and old.relation == "sim")
    if new.is_authors_word:
        return False
    if old.is_value and new.interval:
        return True
    if new.relation == old.relation == "sim" or (excludes(new, old) and new.cue is not Cue.SINCE):
        return True
    if not new.renews:
        return False
    if old.kind is Kind.SORT:
        if new.kind is Kind.SORT:
            return True
        return new.cue is Cue.LET and old.words not in NUMBER_SORTS and (new.kind is Kind.MENTION or bool(new.interval))
    if new.cue is Cue.FOR and new.interval and old.interval and old.cue is not Cue.FOR:
        # "for x ≥ 1/2" narrows what was declared, and "for x > −1" widens it
        (low, high), (old_low, old_high) = new.interval, old.interval
        return -float("inf") < low < old_low or old_high < high < float("inf")
    return True

"""Goals: each claim with all that its verdict depends on, as a plain value that holds no position.

So a goal has a digest, and can be cached or sent to another process. The digest covers every field, and the offsets
of each tree within its formula too, since spacing can decide how a number is read.
"""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from enum import Enum
from functools import cached_property
from hashlib import sha256
from typing import Any
from weakref import WeakKeyDictionary

from pbsym.latex.read import Node
from pbsym.latex.read.tree import remembered
from pbsym.prose import syntax
from pbsym.prose.clauses import Chance
from pbsym.prose.entries import Entry

BARE = "bare"  # a qualifier: the words of a criterion or a likely bound name no new thing or setting
PLAIN = "plain"  # a qualifier: the words of the sentence only lead to a value, or name it


@dataclass(frozen=True)
class Modality:
    """How its clause puts a claim forward. `qualifiers` are meanings of the lexicon's table of that name, and

    `existential`, `alternative` (one of several cases), `criterion` (the condition for a claim in words),
    `unit` (a unit follows), `explained` (in words not understood) and `independence elsewhere`.
    """

    concluded: bool = False  # after a word such as "hence"
    display: bool = False
    chance: Chance | None = None
    qualifiers: frozenset[str] = frozenset()
    wording: tuple[str, ...] = ()  # see `Scope`

    def __contains__(self, qualifier: str) -> bool:
        return qualifier in self.qualifiers


@dataclass(frozen=True, eq=False)
class Assertion:
    """The sign at `place` in a stretch of a chain, under the entries that bear on it.

    `distant` are the places in `context` of entries that may no longer be meant, and `remote` those from far back.
    """

    sides: tuple[Node | None, ...]
    signs: tuple[str, ...]
    place: int
    modality: Modality
    context: tuple[Entry, ...]
    log_base: str = ""
    log_base_is_said: bool = False
    decimal_marks: str = ""
    distant: tuple[int, ...] = ()
    remote: tuple[int, ...] = ()

    @property
    def left(self) -> Node:
        return self._side(self.place)

    @property
    def right(self) -> Node:
        return self._side(self.place + 1)

    def _side(self, place: int) -> Node:
        if (side := self.sides[place]) is None:
            raise ValueError("an assertion needs both its sides")
        return side

    @property
    def relation(self) -> str:
        return self.signs[self.place]

    @cached_property
    def symbols(self) -> frozenset[str]:
        return syntax.symbols(self.left, self.right)

    @property
    def is_closed(self) -> bool:
        return syntax.is_closed(self.left, self.right)

    @property
    def size(self) -> int:
        return sum(1 for side in (self.left, self.right) for _ in side.walk())

    def between(self, left: Node, right: Node) -> Assertion:
        """The same sign in the same context, between other sides."""
        return replace(self, sides=(*self.sides[: self.place], left, right, *self.sides[self.place + 2 :]))

    @cached_property
    def digest(self) -> str:
        return _digest(_fields(self))


@dataclass(frozen=True, eq=False)
class Earlier:
    """A step before the goal. One that is not `usable` proves nothing, and may excuse a counterexample.

    Steps with one `event` hold on one event of high probability. `chain` are the links before it, if it ends a chain.
    `chosen` are the values that the text has put in since, which stand in the context of `step`.
    """

    step: Assertion
    usable: bool = True
    event: int = 0
    chain: tuple[Assertion, ...] = ()
    chosen: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Rivals:
    """Two suppositions of a step. The later may have replaced the earlier, and has if that `is_sure`."""

    earlier: Entry
    later: Entry
    is_sure: bool


@dataclass(frozen=True, eq=False)
class Goal:
    """A step, with what else may decide it.

    | Field | Content |
    |---|---|
    | `continued` | The step under the conditions of the sentences just before, too |
    | `ended` | The step under each group of assumptions that is out of force or in question, nearest first |
    | `earlier` | The steps that it may use, oldest first |
    | `chain` | The links of its chain so far |
    | `bypasses` | The equations that leave out one of its sides |
    | `converse` | For an equivalence, the steps of the way back |
    | `theorem`, `values` | A result of which it may be a worked instance, and the numbers that the example gives |
    | `rivals` | The suppositions of the step that a later one may have replaced |
    """

    step: Assertion
    continued: Assertion | None = None
    ended: tuple[Assertion, ...] = ()
    earlier: tuple[Earlier, ...] = ()
    chain: tuple[Assertion, ...] = ()
    bypasses: tuple[Assertion, ...] = ()
    converse: tuple[Goal, ...] = ()
    theorem: Earlier | None = None
    values: tuple[Entry, ...] = ()
    rivals: tuple[Rivals, ...] = ()

    @cached_property
    def sources(self) -> tuple[Entry | Earlier, ...]:
        """All that evidence can cite, which it does by the place here."""
        steps = [self.step, *filter(None, [self.continued]), *self.ended]
        found: list[Entry | Earlier] = [
            *(entry for step in steps for entry in step.context),
            *self.earlier,
            *self.values,
        ]
        found += [source for goal in self.converse for source in goal.sources]
        return tuple(dict.fromkeys([*found, *filter(None, [self.theorem])]))

    @cached_property
    def digest(self) -> str:
        places = {source: place for place, source in enumerate(self.sources)}
        shared = [
            [places[entry] for entry in step.context] for step in (self.step, self.continued, *self.ended) if step
        ]
        return _digest(_fields(self), shared, len(places))


def _plain(value: object) -> object:
    """A value whose `repr` is the same in every process, and differs wherever the two values do."""
    if isinstance(value, Entry):
        return _ENTRY_DIGESTS.get(value) or _ENTRY_DIGESTS.setdefault(value, _digest(_fields(value)))
    if value is None or isinstance(value, (str, int, float, Enum)):
        return value
    if isinstance(value, Node):
        return _tree_digest(value)
    if isinstance(value, (Assertion, Goal)):
        return value.digest
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    if isinstance(value, frozenset):
        return sorted(repr(_plain(member)) for member in value)
    return type(value).__name__, _fields(value)


@remembered
def _tree_digest(tree: Node) -> str:
    return _digest([(node.kind, node.text, len(node.args), node.start, node.end) for node in tree.walk()])


def _fields(value: Any) -> list[object]:
    """Raises `TypeError` for what is no dataclass, so that nothing is left out of a digest unseen."""
    return [_plain(getattr(value, field.name)) for field in fields(value)]


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]


_ENTRY_DIGESTS: WeakKeyDictionary[Entry, str] = WeakKeyDictionary()

"""What gathering hands to the judge: each relation sign, with its role and all that the text says around it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from pbsym.check.context import shapes
from pbsym.check.context.entries import Context
from pbsym.check.context.sentences import Mention
from pbsym.document.model import Position
from pbsym.latex.read import Node, Sign, Statement

STATED = "states a value or a condition"


class Role(Enum):
    GIVEN = auto()
    CLAIM = auto()
    OPEN = auto()  # a claim if it can be proved, else a condition or a stated value


@dataclass(frozen=True)
class Tone:
    """How a sentence asserts its formulas."""

    start: Position | None = None  # of the sentence
    assertive: bool = False  # after "then", or under "for all"
    announced: bool = False  # it stands where a sentence has its point, and not where it has a premise
    loose_prose: Position | None = None  # a sentence nearby that names no symbol, and may yet speak of them
    universal: bool = False
    to_be_shown: bool = False  # so it states no value or condition that later steps may use
    of_one_member: bool = False  # a free index does not stand for the whole family
    weakened: str = ""  # why a counterexample would not be one
    doubts: tuple[str, ...] = ()  # why it may not be meant as it is read
    appeals: tuple[str, ...] = ()  # why context may be missing
    topic: str = ""  # a word in the title of its section that may restrict its symbols
    event: Position | None = None  # where "with probability at least" is said
    confidence: Node | None = None
    on_the_event: bool = False
    disowned: str = ""  # words nearby by which the author may call it false
    conditional: str = ""  # words by which it may be a condition
    hints: frozenset[str] = frozenset()  # rows of `phrases.HINTS` that the prose nearby has
    hints_apart: frozenset[str] = frozenset()  # those in a sentence that names no symbol
    loosely_equal: bool = False
    applies_a_result: bool = False
    imprecise: bool = False
    other_arithmetic: bool = False
    has_unit: bool = False
    rounding_declared: bool = False
    independence_mentioned: bool = False


class Equivalence(NamedTuple):
    """The signs of the two sides of an "if and only if"."""

    assumed: tuple[Claim, ...]
    concluded: tuple[Claim, ...]


@dataclass(eq=False)
class Claim:
    """One sign. `sides` are the trees of its whole chain, and it stands between `place` and the next."""

    mention: Mention
    statement: Statement
    sides: tuple[Node | None, ...]
    place: int
    role: Role
    reason: str = ""  # why it is given, or would be
    tone: Tone = Tone()
    context: Context = field(default=Context(), repr=False)
    earlier: tuple[Claim, ...] = field(default=(), repr=False)  # the claims that it may lean on, oldest first
    results: tuple[Claim, ...] = field(
        default=(), repr=False
    )  # the document's theorems, of which it may be an instance
    before: tuple[Claim, ...] = field(default=(), repr=False)  # the steps of its chain so far
    paragraph: int = 0
    states_result: bool = False
    equivalence: Equivalence | None = field(default=None, repr=False)

    @property
    def sign(self) -> Sign:
        return self.statement.signs[self.place]

    @property
    def left(self) -> Node | None:
        return self.sides[self.place]

    @property
    def right(self) -> Node | None:
        return self.sides[self.place + 1]

    @cached_property
    def position(self) -> Position:
        return self.mention.block.position(self.sign.start)

    @cached_property
    def symbols(self) -> frozenset[str]:
        return shapes.symbols(self.left, self.right)

    @property
    def size(self) -> int:
        return sum(1 for side in (self.left, self.right) if side for _ in side.walk())

    @property
    def is_in_a_calculation(self) -> bool:
        """A link in a chain that is no mere range, as `0 < x < 1` is."""
        return len(self.sides) > 2 and not shapes.ranged(self.statement)

    def between(self, left: Node | None, right: Node | None) -> Claim:
        """The same sign in the same context, between other sides."""
        sides = (*self.sides[: self.place], left, right, *self.sides[self.place + 2 :])
        return replace(self, sides=sides, before=(), equivalence=None)

    def source(self, place: int) -> str:
        side = self.statement.sides[place]
        return self.mention.formula.latex(side)

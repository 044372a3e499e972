"""What layout makes of a formula: statements, each a chain of sides joined by signs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from pbsym.latex.read.tokens import tokenize
from pbsym.latex.read.tree import Node, ReadError

UNREAD_REMARK = "… "  # starts a remark that has symbols in it, or words in italics
_ENVIRONMENT = re.compile(r"\s*\{[^{}]*\}")
_PAIRS = {"{": ("{", "}"), "}": ("{", "}"), r"\left": (r"\left.", r"\right."), r"\right": (r"\left.", r"\right.")}


@dataclass(frozen=True, slots=True)
class Side:
    """One neighbour of a sign: its tree, or else the error that says where and why it has none."""

    start: int
    end: int
    tree: Node | None
    error: ReadError | None = None


@dataclass(frozen=True, slots=True)
class Sign:
    r"""A relation sign at the top level of a formula.

    `relation` is one of `=` `!=` `<` `<=` `>` `>=` `approx` `:=` `=:` `equiv` `in` `ni` `subset` `supset` `sim` `ll`
    `gg` `propto` `lesssim` `gtrsim` `asymp` `to` `down to` `up to` `perp`
    `prec` `preceq` `succ` `succeq`, `:` (in `f: A \to B`),
    `=d` (equal in distribution) or `=c` (equal up to a constant). A struck-out sign is `not >=`, `not in` and so on.
    `annotation` is the source of what stands over or under the sign.
    """

    relation: str
    start: int
    end: int
    annotation: str = ""

    @property
    def questioned(self) -> bool:
        return "?" in self.annotation

    @property
    def demanded(self) -> bool:
        """Whether it is marked with `!`, as an equation to solve."""
        return self.annotation.strip("{} ") == "!"


@dataclass(frozen=True, slots=True)
class Remark:
    """Words in a formula, such as the reason beside a line. The text may hold `$...$`."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Step:
    left: Side
    sign: Sign
    right: Side


@dataclass(eq=False, slots=True)
class Statement:
    r"""A chain: one side more than it has signs. A bare expression has no sign.

    `link` says what ties it to what precedes: nothing (``), `,` (a comma or a wide space), `row`, `implies`,
    `implied`, `iff`, `and`, `or`, or `text` (words that are not understood; they are in `words`).
    `conditions` restrict it; their links are `forall`, `exists`, `if`, `where`, `as` (in "as n grows"), `and`, `or`,
    and `,` for a bare range such as `,\quad x > 0`. `reasons` follow "since" or "by". `label` is the `P` of
    `P: X \sim ...`.
    """

    sides: list[Side] = field(default_factory=list)
    signs: list[Sign] = field(default_factory=list)
    link: str = ""
    words: str = ""
    label: Node | None = None
    conditions: list[Statement] = field(default_factory=list)
    reasons: list[Statement] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    @property
    def start(self) -> int:
        return self.sides[0].start

    @property
    def end(self) -> int:
        return self.sides[-1].end

    @property
    def steps(self) -> list[Step]:
        return [Step(self.sides[at], sign, self.sides[at + 1]) for at, sign in enumerate(self.signs)]

    def with_trees(self, image: Callable[[Node], Node]) -> Statement:
        return replace(
            self,
            sides=[replace(side, tree=side.tree and image(side.tree)) for side in self.sides],
            conditions=[one.with_trees(image) for one in self.conditions],
            reasons=[one.with_trees(image) for one in self.reasons],
        )


@dataclass(frozen=True, slots=True)
class Formula:
    r"""A formula laid out. `labels` are the keys of its `\label`s; `remarks` are all its words."""

    source: str
    statements: tuple[Statement, ...]
    remarks: tuple[Remark, ...] = ()
    labels: tuple[str, ...] = ()

    def latex(self, side: Side) -> str:
        r"""The source of a side, with the braces, `\left`s and environments that reach beyond it closed.

        >>> Formula(r"{\rm P}[A] = 1", ()).latex(Side(1, 10, None))
        '{\\rm P}[A]'
        """
        text = self.source[side.start : side.end].strip()
        before, closers = "", list[str]()
        for token in tokenize(text):
            name = _ENVIRONMENT.match(text, token.end) if token.text in (r"\begin", r"\end") else None
            opener, closer = (rf"\begin{name[0]}", rf"\end{name[0]}") if name else _PAIRS.get(token.text, ("", ""))
            if token.text in ("{", r"\left", r"\begin"):
                closers.append(closer)
            elif closer and closers[-1:] == [closer]:
                closers.pop()
            else:
                before = opener + before
        return before + text + "".join(reversed(closers))

    def with_trees(self, image: Callable[[Node], Node]) -> Formula:
        """A copy, with the image of each side."""
        return replace(self, statements=tuple(statement.with_trees(image) for statement in self.statements))

    def all_statements(self) -> Iterator[Statement]:
        """The statements with their conditions and reasons: between them they hold every top-level sign once."""
        for statement in self.statements:
            yield statement
            yield from statement.conditions
            yield from statement.reasons

"""A scanned document: a flat sequence of blocks in reading order, each of which knows where the author wrote it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple


class Position(NamedTuple):
    """A place in a file. Lines and columns count from 1. In a notebook so do cells, and lines count within the cell."""

    file: str
    line: int
    column: int
    cell: int | None = None

    def __str__(self) -> str:
        cell = "" if self.cell is None else f":cell {self.cell}"
        return f"{self.file}{cell}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Source:
    """A decoded file, or one cell of a notebook. Its line ends are single newlines."""

    file: str
    text: str = field(repr=False)
    cell: int | None = None

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def position(self, offset: int) -> Position:
        line = bisect_right(self._line_starts, offset)
        return Position(self.file, line, offset - self._line_starts[line - 1] + 1, self.cell)

    def line(self, number: int) -> str:
        start = self._line_starts[number - 1]
        end = self.text.find("\n", start)
        return self.text[start:] if end < 0 else self.text[start:end]


@dataclass(frozen=True)
class Block:
    """A piece of a document. `origins[i]` is the offset in `source` of `text[i]`; a macro's body points at its use."""

    text: str
    source: Source = field(repr=False)
    origins: Sequence[int] = field(repr=False)  # never empty, even when the text is
    uncertain: str = field(default="", kw_only=True)  # why TeX may not print this: a condition of unknown truth

    def position(self, offset: int = 0) -> Position:
        return self.source.position(self.origins[min(offset, len(self.origins) - 1)])


@dataclass(frozen=True)
class Prose(Block):
    """Words without markup, in which a newline is a space. Blanks next to a formula are kept.

    A reference reads `(label)`, a citation `[cite]`, a link as its text, and code as `[code]`.
    """


@dataclass(frozen=True)
class Formula(Block):
    """LaTeX without its outer delimiters or comments, with the author's macros expanded.

    Labels, tags, `\\text`, typed Unicode and inner environments such as `aligned` are left as written.
    """

    display: bool = False
    environment: str = ""  # the outer one without its star, such as "align"; empty between dollars or brackets
    problem: str = ""  # why the text is not to be trusted (a runaway macro): its steps are then unchecked


@dataclass(frozen=True)
class Heading(Block):
    """The title of a section. Formulas in it stay in `text`, between dollars."""

    level: int = 1  # smaller is higher: 0 for a chapter, 1 for a section or `#`


@dataclass(frozen=True)
class Begin(Block):
    """The start of a theorem-like environment, a slide or a list. `text` is its title, if it has one."""

    kind: str = ""  # lower case and spelled out: "theorem", "proof", "exercise", "frame", "list", "table", "footnote"


@dataclass(frozen=True)
class End(Block):
    """The end of an environment. Every `Begin` has its `End`, and they nest."""

    kind: str = ""


@dataclass(frozen=True)
class Item(Block):
    """The start of a list item. `text` is its label, such as "1." or "(a)", or empty."""


@dataclass(frozen=True)
class Break(Block):
    """The end of a paragraph, or of a cell or a row of a table. An empty cell has none."""

    ends: Literal["paragraph", "cell", "row"] = "paragraph"


@dataclass(frozen=True)
class Directive(Block):
    """A `pbsym:` comment. `text` is what follows the verb, with macros expanded and without dollars.

    One written inside a formula, or after it on its line, comes before that formula.
    """

    verb: Literal["assume", "ignore", "notation"] = "ignore"


class Severity(Enum):
    """What a notice means for the run."""

    WARNING = auto()
    SKIPPED = auto()  # something was passed over unread, so a strict check fails
    ERROR = auto()  # the run is incomplete, so any check fails


@dataclass(frozen=True)
class Notice:
    """Something the author should know that is no verdict, such as a missing include."""

    position: Position
    message: str
    severity: Severity = Severity.WARNING


@dataclass(frozen=True)
class Document:
    """One file with all that it includes. Struck-out text stands in an environment of kind "struck"."""

    file: str
    blocks: tuple[Block, ...]
    notices: tuple[Notice, ...] = ()
    paths: tuple[Path, ...] = ()  # every file that was read for it
    included: tuple[Path, ...] = ()  # the other files whose text is part of it

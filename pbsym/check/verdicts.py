"""What a check reports. Plain data, so that worker processes can send it; no term or theorem is kept here."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePath

from pbsym.check.codes import Verdict as Verdict
from pbsym.document.model import Document, Notice, Position, Severity, Source

FAILING = frozenset({Verdict.WRONG})
FAILING_WHEN_STRICT = FAILING | {Verdict.TESTED, Verdict.DOUBTFUL, Verdict.UNCHECKED}


@dataclass(frozen=True)
class Assumption:
    statement: str  # readable in a terminal: "0 < δ < 1"
    source: str = ""  # why it holds: "stated", "definition", "earlier step", "taken for granted", "pbsym.toml"
    position: Position | None = None


@dataclass(frozen=True)
class Witness:
    """A counterexample. Closed arithmetic has no `values`, only the two sides."""

    values: tuple[tuple[str, str], ...] = ()  # (("x", "1/2"), ("X", "0 or 1, each with probability 1/2"))
    lhs: str = ""  # the value of the left side there
    rhs: str = ""


@dataclass(frozen=True)
class TextEdit:
    """New text for the source from `start` up to, and without, `end`."""

    start: Position
    end: Position
    text: str


@dataclass(frozen=True)
class Step:
    """One relation sign between its two neighbours."""

    position: Position  # of the sign
    relation: str  # "=", "<=", "<", ">=", ">", "!=", "≈", ...
    lhs: str  # LaTeX, with macros expanded
    rhs: str
    verdict: Verdict
    reason: str
    code: str = ""  # stable, and one for each reason; see `codes.py`
    end: Position | None = None  # just after the sign
    block: int = 0  # the index of the formula in `Document.blocks`
    offset: int = 0  # where the sign starts in the text of that formula
    display: bool = False
    read: bool = True
    reading: str = ""  # the step as it was understood, in plain text
    rule: str = ""  # what proved it
    assumptions: tuple[Assumption, ...] = ()
    witness: Witness | None = None
    suggestion: str = ""  # a small edit that was checked: "write 3.6889 for 3.7889"
    edit: TextEdit | None = None  # the same, for an editor to apply
    condition: str = ""  # an assumption that would mend the step, in LaTeX
    notes: tuple[str, ...] = ()
    same_finding_as: Position | None = None  # on the second of two false steps around one bad line: the first
    document: int = 0  # the index in `Report.documents`


@dataclass(frozen=True)
class Report:
    """The steps of some documents, in reading order."""

    steps: tuple[Step, ...]
    notices: tuple[Notice, ...] = ()
    documents: tuple[Document, ...] = field(default=(), repr=False)
    unreadable: tuple[str, ...] = ()  # files that were left out; each has a notice
    inputs: tuple[Path, ...] = field(default=(), repr=False)  # every file that was read, or found and left out

    @property
    def summary(self) -> dict[Verdict, int]:
        counts = Counter(step.verdict for step in self.steps)
        return {verdict: counts[verdict] for verdict in Verdict}

    @cached_property
    def sources(self) -> dict[tuple[str, int | None], Source]:
        """The text of each file, or cell of a notebook, that has a part in the documents."""
        blocks = (block for document in self.documents for block in document.blocks)
        return {(block.source.file, block.source.cell): block.source for block in blocks}

    def source_line(self, position: Position) -> str:
        source = self.sources.get((position.file, position.cell))
        return source.line(position.line) if source else ""

    @property
    def errors(self) -> tuple[Notice, ...]:
        """Why the run is incomplete, if it is: a file could not be decoded, or work was lost with its process."""
        return tuple(notice for notice in self.notices if notice.severity is Severity.ERROR)

    def passes(self, *, strict: bool = False) -> bool:
        """Whether the run is complete and no step fails. A strict check also fails if anything was skipped."""
        if self.errors or (strict and any(notice.severity is Severity.SKIPPED for notice in self.notices)):
            return False
        return not any(step.verdict in (FAILING_WHEN_STRICT if strict else FAILING) for step in self.steps)

    def on_line(self, line: int, *, file: str | None = None, cell: int | None = None) -> "Report":
        """The steps whose sign is on a line or, if there are none, those of the formula that runs over that line."""

        def is_there(position: Position, last_line: int) -> bool:
            in_file = file is None or PurePath(position.file).match(file) or position.file == file
            return in_file and cell in (None, position.cell) and position.line <= line <= last_line

        def runs_over(step: Step) -> bool:
            formula = self.documents[step.document].blocks[step.block]
            return is_there(formula.position(), formula.position(len(formula.text)).line)

        steps = [step for step in self.steps if is_there(step.position, step.position.line)]
        return replace(self, steps=tuple(steps or filter(runs_over, self.steps)))

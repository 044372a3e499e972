"""What a check reports. Plain data, so that worker processes can send it; no term or theorem is kept here."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from pbsym.check.document.model import Document, Notice, Position


class Verdict(StrEnum):
    PROVED = "proved"
    ROUNDED = "rounded"
    TESTED = "tested"
    WRONG = "wrong"
    DOUBTFUL = "doubtful"
    GIVEN = "given"
    UNCHECKED = "unchecked"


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
class Step:
    """One relation sign between its two neighbours."""

    position: Position  # of the sign
    relation: str  # "=", "<=", "<", ">=", ">", "!=", "≈", ...
    lhs: str  # LaTeX, with macros expanded
    rhs: str
    verdict: Verdict
    reason: str
    block: int = 0  # the index of the formula in `Document.blocks`
    offset: int = 0  # where the sign starts in the text of that formula
    display: bool = False
    read: bool = True
    reading: str = ""  # the step as it was understood, in plain text
    rule: str = ""  # what proved it
    assumptions: tuple[Assumption, ...] = ()
    witness: Witness | None = None
    suggestion: str = ""  # a small edit that was checked: "write 3.6889 for 3.7889"
    notes: tuple[str, ...] = ()
    same_finding_as: Position | None = None  # on the second of two false steps around one bad line: the first


@dataclass(frozen=True)
class Report:
    """The steps of some documents, in reading order."""

    steps: tuple[Step, ...]
    notices: tuple[Notice, ...] = ()
    documents: tuple[Document, ...] = ()

    @property
    def summary(self) -> dict[Verdict, int]:
        counts = Counter(step.verdict for step in self.steps)
        return {verdict: counts[verdict] for verdict in Verdict}

    def passes(self, *, strict: bool = False) -> bool:
        failing = FAILING_WHEN_STRICT if strict else FAILING
        return not any(step.verdict in failing for step in self.steps)

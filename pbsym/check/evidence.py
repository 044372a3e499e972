"""Evidence: what was found out about a goal. It is plain data, and cites a source by its place in `Goal.sources`."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from pbsym.check.codes import Code, Verdict
from pbsym.check.verdicts import Witness
from pbsym.latex.read import Node

HOLDING = (Verdict.PROVED, Verdict.ROUNDED, Verdict.TESTED)


class Premise(NamedTuple):
    statement: str
    source: str
    cited: int | None = None


class Typo(IntEnum):
    """How strongly an edit that mends a step tells of a typo, and not of an assumption that was missed."""

    NO = 0
    POSSIBLE = 1  # one name for another, or a factor too many: the text may have made them equal, or 1
    LIKELY = 2  # a power, a letter, an index or = for ≤, where a special value could do the same: x² = x
    PLAIN = 3  # a sign, a digit, a factor, or the direction of an inequality


@dataclass(frozen=True)
class Edit:
    """The step after one small change, which was checked."""

    words: str
    left: Node
    relation: str
    right: Node
    typo: Typo = Typo.NO


@dataclass(frozen=True)
class Evidence:
    """A proof has a `rule`, and a counterexample a `witness`. `detail` and `cited` fill the message of the code."""

    code: Code
    detail: str = ""
    cited: int | None = None
    reading: str = ""
    rule: str = ""
    premises: tuple[Premise, ...] = ()
    witness: Witness | None = None
    edit: Edit | None = None
    notes: tuple[str, ...] = ()
    condition: str = ""

    @property
    def holds(self) -> bool:
        return self.code.verdict in HOLDING

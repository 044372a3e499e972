"""`Article` and its blocks: mathematical writing before it has a format or a page width. Formulas are terms."""

from __future__ import annotations

from dataclasses import dataclass

from pbsym.terms import Term, Var


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Math:
    """LaTeX of pbsym's own, for what no term expresses."""

    source: str


@dataclass(frozen=True)
class Blank:
    """A gap for a student to fill."""


@dataclass(frozen=True)
class Label:
    """The name of a statement or an equation. LaTeX numbers it by `key`; the other formats print `number`."""

    key: str
    number: str


@dataclass(frozen=True)
class Reference:
    label: Label
    kind: str = ""  # "Lemma" or the like; nothing for an equation


Words = tuple[str | Term | Strong | Code | Math | Blank | Reference, ...]


@dataclass(frozen=True)
class Paragraph:
    words: Words
    new: bool = True  # otherwise it carries on from what came before


@dataclass(frozen=True)
class Display:
    """A formula that carries on a sentence. Its quantifiers and conditions are said in words before it."""

    term: Term
    reason: Words = ()
    end: str = "."
    inline_if_short: bool = False
    hidden: frozenset[Var] = frozenset()  # variables left unwritten, as under an expectation
    label: Label | None = None


@dataclass(frozen=True)
class Row:
    sign: str  # in LaTeX
    term: Term | Blank
    reason: Words = ()


@dataclass(frozen=True)
class AlignedChain:
    first: Term
    rows: tuple[Row, ...]
    end: str = "."
    hidden: frozenset[Var] = frozenset()
    label: Label | None = None


@dataclass(frozen=True)
class SectionTitle:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: tuple[Words, ...]


@dataclass(frozen=True)
class Table:
    header: tuple[Words, ...]
    rows: tuple[tuple[Words, ...], ...]


@dataclass(frozen=True)
class Environment:
    kind: str  # "Lemma", "Theorem", "Corollary" or "Proof"
    title: str
    blocks: tuple[Block, ...]
    label: Label | None = None


@dataclass(frozen=True)
class Listing:
    """Python source, set as it is."""

    text: str


@dataclass(frozen=True)
class PageBreak:
    pass


Block = Paragraph | Display | AlignedChain | SectionTitle | Bullets | Table | Environment | Listing | PageBreak


@dataclass(frozen=True)
class Article:
    title: str
    blocks: tuple[Block, ...]


def join_words(items: list[Words], last: str = " and ") -> Words:
    """The items in prose: a, b and c."""
    joints = [", "] * (len(items) - 2) + [last, ""] if len(items) > 1 else [""] * len(items)
    return tuple(part for item, joint in zip(items, joints, strict=True) for part in (*item, joint))

"""Setting a document for a page of a given width: terms become LaTeX, sentences flow together, long lines break."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pbsym.latex.write import escape, logic, tidy, writer
from pbsym.latex.write.breaking import break_lines
from pbsym.latex.write.characters import unescape
from pbsym.latex.write.markup import phrases
from pbsym.latex.write.metrics import prose_width, width
from pbsym.latex.write.names import Symbols, juxtapose
from pbsym.latex.write.unicode import unicode
from pbsym.latex.write.writer import Box, Level, Style, Writer
from pbsym.render import article as source
from pbsym.terms import PROP, Term, ops, vocabulary

_SHORT_FORMULA = 11  # ems; a claim no wider stays in its sentence


class TextPiece(NamedTuple):
    kind: Literal["words", "math", "strong", "code", "blank", "link"]  # a link is LaTeX, such as \ref{a}
    text: str


Pieces = tuple[TextPiece, ...]


@dataclass(frozen=True)
class TextRun:
    pieces: Pieces
    new: bool


class SetLine(NamedTuple):
    """A line of a display. Lines are aligned where `left` meets `right`."""

    left: str
    right: str
    reason: Pieces = ()
    slide: int = 1  # the overlay of a frame on which it appears


@dataclass(frozen=True)
class Lines:
    lines: tuple[SetLine, ...]
    label: source.Label | None = None


@dataclass(frozen=True)
class Items:
    items: tuple[Pieces, ...]


@dataclass(frozen=True)
class SetTable:
    rows: tuple[tuple[Pieces, ...], ...]  # the first is the header


@dataclass(frozen=True)
class Frame:
    kind: str
    title: str
    parts: tuple[Part, ...]
    label: source.Label | None = None

    @property
    def heading(self) -> str:
        """Such as "Lemma 3 (Pinsker's inequality)"."""
        name = f"{self.kind} {self.label.number if self.label else ''}".strip()
        return f"{name} ({self.title})" if self.title else name


Part = TextRun | Lines | Items | SetTable | Frame | source.SectionTitle | source.Listing | source.PageBreak


@dataclass(frozen=True)
class Page:
    """Lays an article out for a `width` in ems, or in characters on a terminal."""

    width: float
    symbols: Symbols
    terminal: bool = False
    linked: bool = False  # LaTeX gives the numbers of statements and equations

    def set(self, blocks: Iterable[source.Block]) -> list[Part]:
        parts: list[Part] = []
        for part in (part for block in _punctuated(list(blocks)) for part in self._parts(block)):
            if isinstance(part, TextRun) and not part.new and parts and isinstance(last := parts[-1], TextRun):
                parts[-1] = replace(last, pieces=_flowed(last.pieces, part.pieces))
            elif not isinstance(part, TextRun):
                parts.append(part)
            elif part.pieces or part.new:
                parts.append(replace(part, pieces=_flowed((), part.pieces)))
        return [part for part in parts if not isinstance(part, TextRun) or part.pieces]

    def measure(self, formula: str) -> float:
        return columns(unicode(formula)) if self.terminal else width(formula)

    def extent(self, pieces: Pieces) -> float:
        of_words: Callable[[str], float] = columns if self.terminal else prose_width
        sizes: dict[str, Callable[[str], float]] = {
            "math": self.measure,
            "blank": lambda _: 16 if self.terminal else 8,
            "link": lambda text: 1.8 + prose_width(text.partition("\\")[0]),
            "code": lambda text: len(text) * 0.53,
        }
        return sum(sizes.get(kind, of_words)(text) for kind, text in pieces)

    def _writer(self, style: Style, words: bool = False) -> Writer:
        write = writer(Style.TERMINAL if self.terminal else style, self.symbols, words)
        return write if self.terminal else replace(write, room=self.width - 7)

    def _parts(self, block: source.Block) -> Iterator[Part]:
        match block:
            case source.Paragraph(words, new):
                yield TextRun(self.pieces(words), new)
            case source.Display():
                yield from self._display(block)
            case source.AlignedChain():
                yield self._chain(block)
            case source.Bullets(items):
                yield Items(tuple(map(self.pieces, items)))
            case source.Table(header, rows):
                yield SetTable(tuple(tuple(map(self.pieces, row)) for row in (header, *rows)))
            case source.Environment(kind, title, blocks, label):
                yield Frame(kind, title, tuple(self.set(blocks)), label)
            case _:
                yield block

    def pieces(self, words: source.Words) -> Pieces:
        found: list[TextPiece] = []
        for word in words:
            if isinstance(word, Term):
                found += _phrases(self._writer(Style.INLINE, words=True)(word))
            elif isinstance(word, source.Math):
                found.append(TextPiece("math", self.symbols.in_template(word.source)))
            elif isinstance(word, source.Reference):
                found.append(self._reference(word))
            elif isinstance(word, source.Blank):
                found.append(TextPiece("blank", ""))
            elif isinstance(word, source.Strong | source.Code):
                found.append(TextPiece("code" if isinstance(word, source.Code) else "strong", word.text))
            elif word:
                found.append(TextPiece("words", word))
        return _merged(found)

    def _reference(self, reference: source.Reference) -> TextPiece:
        kind, label = reference.kind, reference.label
        if self.linked:  # \eqref would not do: within a tag it calls itself
            return TextPiece("link", rf"{escape(kind)}~\ref{{{label.key}}}" if kind else rf"(\ref{{{label.key}}})")
        return TextPiece("words", f"{kind} {label.number}" if kind else f"({label.number})")

    def _display(self, display: source.Display) -> Iterator[Part]:
        write = replace(self._writer(Style.INLINE, words=True), hidden=display.hidden)
        write, opening, claim = _opening(write, display.term)
        for phrase in opening:
            yield TextRun(_phrases(phrase), new=False)
        claims = logic.displayed_conjuncts(claim)
        inline = write(claim)
        is_wordy = any(_is_wordy(write, part) for part in claims)
        if is_wordy or display.inline_if_short and not display.reason and width(inline.source) <= _SHORT_FORMULA:
            aside = self.pieces((" (", *display.reason, ")")) if display.reason else ()
            yield TextRun(_merged([*_phrases(inline), *aside, TextPiece("words", display.end)]), new=False)
            return
        write = replace(self._writer(Style.DISPLAY), hidden=write.hidden)
        if claim.op in logic.SIGNS and claim.args[0].type is not PROP:
            row = source.Row(logic.SIGNS[claim.op], claim.args[1], display.reason)
            yield self._chain(source.AlignedChain(claim.args[0], (row,), display.end, write.hidden, display.label))
            return
        formula = r" \quad\text{ and }\quad ".join(write(part).source for part in claims) + display.end
        yield Lines(tuple(self._broken("", formula, self.pieces(display.reason), 0)), display.label)

    def _chain(self, chain: source.AlignedChain) -> Lines:
        write = replace(self._writer(Style.DISPLAY), hidden=chain.hidden)
        first = write(chain.first, Level.SUM).source
        blank = "_" * 24 if self.terminal else r"\underline{\qquad\qquad\qquad\qquad\qquad}"
        blank = rf"\text{{{blank}}}" if self.terminal else blank
        sides = [write(row.term, Level.SUM).source if isinstance(row.term, Term) else blank for row in chain.rows]
        sides[-1] += chain.end
        rows = [(f"{row.sign} {side}", self.pieces(row.reason)) for row, side in zip(chain.rows, sides, strict=True)]
        indent, gap = (2, 5) if self.terminal else (1, 1.5)

        def crowding(margin: float) -> int:
            """How many more lines the rows take, when they start this far in."""
            ends = [(margin + self.measure(row), self.extent(reason) + gap if reason else 0) for row, reason in rows]
            return sum((2 if end > self.width else 0) + int(end + reason > self.width) for end, reason in ends)

        margin = self.measure(first) + indent / 2
        is_no_worse = crowding(margin) <= crowding(indent) + (len(rows) == 1)
        if margin < self.width / 10 or is_no_worse and (margin < self.width / 2 or crowding(margin) < 2):
            lines = [line for row, reason in rows for line in self._broken("", row, reason, margin)]
            return Lines((lines[0]._replace(left=tidy(first)), *lines[1:]), chain.label)
        lines = self._broken("", first, (), 0)
        lines += [line for row, reason in rows for line in self._broken(r"\quad ", row, reason, indent)]
        return Lines(tuple(lines), chain.label)

    def _broken(self, indent: str, formula: str, reason: Pieces, margin: float) -> list[SetLine]:
        room = self.width - margin
        first, *rest = map(tidy, break_lines(formula, room, room - (6 if self.terminal else 2.5), self.measure))
        lines = [SetLine("", indent + first), *(SetLine("", juxtapose(indent + r"\qquad ", line)) for line in rest)]
        return [*lines[:-1], lines[-1]._replace(reason=reason)]


def columns(text: str) -> int:
    return len(re.sub("[\u0300-\u036f]", "", text))


def _punctuated(blocks: list[source.Block]) -> Iterator[source.Block]:
    """A formula ends in a comma if the words after it carry on the sentence."""
    for block, after in zip(blocks, [*blocks[1:], None], strict=False):
        opening = after.words[0] if isinstance(after, source.Paragraph) and after.words and not after.new else None
        carries_on = isinstance(opening, str) and opening.lstrip()[:1].islower()
        yield (
            replace(block, end=",") if carries_on and isinstance(block, source.Display | source.AlignedChain) else block
        )


def _is_wordy(write: Writer, claim: Term) -> bool:
    is_comparison = claim.op in logic.SIGNS and claim.args[0].type is not PROP and claim.args[0] is not claim.args[1]
    return not is_comparison and any(is_words for is_words, _ in phrases(write(claim).source))


def _opening(write: Writer, claim: Term) -> tuple[Writer, list[Box], Term]:
    """The phrases that lead up to a formula: "with probability at least 1 − δ over S, for every posterior Q,"."""
    opening: list[Box] = []
    role = ""
    while True:
        if claim.op is vocabulary.with_probability:
            write, phrase, claim = logic.with_probability(write, *claim.args)
            role = "posterior"
        elif claim.op is ops.forall:
            write, phrase, claim = logic.every(write, claim, role)
        elif claim.op is ops.almost_everywhere:
            write, phrase, claim = logic.almost_surely(write, *claim.args)
        elif claim.op is ops.implies:
            conditions, claim = logic.split_conditions(claim)
            phrase = logic.say("whenever ", logic.conditions_in_words(write, conditions))
        else:
            return write, opening, claim
        opening.append(logic.say(phrase, ","))


def _phrases(box: Box) -> Pieces:
    return tuple(
        TextPiece("words", unescape(text)) if is_words else TextPiece("math", tidy(text).strip())
        for is_words, text in phrases(box.source)
    )


def _merged(pieces: Iterable[TextPiece]) -> Pieces:
    """The pieces with neighbouring words joined, and a blank between a word and a formula."""
    found: list[TextPiece] = []
    for piece in pieces:
        if found and found[-1].kind == piece.kind == "words":
            piece = TextPiece("words", found.pop().text + piece.text)
        elif found and found[-1].kind == piece.kind == "math":
            found.append(TextPiece("words", " "))
        elif found and found[-1].kind == "words" and re.search(r"[\w,.:;]$", found[-1].text):
            found[-1] = TextPiece("words", found[-1].text + " ")
        elif found and piece.kind == "words" and piece.text[:1].isalnum():
            piece = TextPiece("words", " " + piece.text)
        found.append(piece)
    return tuple(TextPiece(kind, re.sub(r"\s+", " ", text)) for kind, text in found if text or kind == "blank")


def _flowed(before: Pieces, after: Pieces) -> Pieces:
    """The two runs joined: `after` carries on from `before`, with a capital if it starts a sentence."""
    if not (before and after):
        return before or after
    if after[0].kind == "words" and before[-1].kind == "words" and before[-1].text.rstrip().endswith("."):
        after = (TextPiece("words", after[0].text[:1].upper() + after[0].text[1:]), *after[1:])
    return _merged((*before, TextPiece("words", " "), *after))

"""Assembling blocks, for every format: prose is joined, environments stay balanced, directives are put in place."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Literal

from pbsym.document.formulas import END_OF_TEXT, CollectedFormula, collect, is_cut_at_a_sign, only_signs
from pbsym.document.macros import Macros
from pbsym.document.model import (
    Begin,
    Block,
    Break,
    Directive,
    End,
    Formula,
    Heading,
    Item,
    Notice,
    Prose,
    Severity,
    Source,
)
from pbsym.document.tokens import DIRECTIVE, Stream, Token, spell, tokenize
from pbsym.errors import InputError

MAX_NESTING = 200
MAX_FORMULA = 50_000  # characters
_REACH_OF_A_COMMENT = 200  # blocks, back along its line
_ROW = r" \\ "
_Line = tuple[str, int | None, int]
_VERBS: dict[str, Literal["assume", "ignore", "notation"]] = {
    "assume": "assume",
    "ignore": "ignore",
    "notation": "notation",
}


class Builder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.macros = Macros(source)
        self.blocks: list[Block] = []
        self.notices: list[Notice] = []
        self.muted = False  # in a preamble or a parent file, only definitions count
        self.uncertain = ""  # why TeX may not print what is being read
        self.in_preamble = True  # until `\begin{document}`; a directive there holds for every chapter
        self._open: list[tuple[str, str]] = []  # the name that will close each environment, and its kind
        self._words: list[str] = []
        self._origins = array("i")
        self._uncertain_words = ""
        self._noticed: set[tuple[str, Severity]] = set()
        self._latest: tuple[_Line, int] | None = None  # where the last formula ends, and how many end there
        self._ignoring: tuple[Directive, _Line | None] | None = None  # a comment, and the line below that it covers

    def switch_to(self, source: Source) -> None:
        self._flush()
        self.source = self.macros.source = source

    def finish(self) -> tuple[Block, ...]:
        self.close_all()
        return tuple(self.blocks)

    def close_all(self) -> None:
        self._flush()
        muted, self.muted = self.muted, False
        while self._open:
            self.end(self._open[-1][0], len(self.source.text))
        self.muted = muted

    def notice(self, origin: int, message: str, severity: Severity = Severity.WARNING) -> None:
        self.notices.append(Notice(self.source.position(origin), message, severity))

    def prose(self, text: str, origins: Sequence[int]) -> None:
        if not self.muted:
            self._words.append(text)
            self._origins.extend(origins)
            if self.uncertain and text.strip():
                self._uncertain_words = self.uncertain
                self._notice_once(origins[0], f"{self.uncertain}, so each branch is read", Severity.WARNING)

    def stand_in(self, text: str, origin: int) -> None:
        self.prose(text, [origin] * len(text))

    def paragraph(self, origin: int) -> None:
        self._flush()
        if self.blocks and isinstance(self.blocks[-1], Prose | Formula | End | Directive):
            self._add(Break("", self.source, [origin]))

    def cell(self, origin: int, *, ends_row: bool = False) -> None:
        self._flush()
        last = self.blocks[-1] if self.blocks else None
        if isinstance(last, Prose | Formula | End | Directive):
            self._add(Break("", self.source, [origin], "row" if ends_row else "cell"))
        elif isinstance(last, Break) and last.ends == "cell" and ends_row:
            self.blocks[-1] = replace(last, ends="row")

    def heading(self, title: str, level: int, origin: int) -> None:
        self._add(Heading(" ".join(title.split()), self.source, [origin], level))

    def item(self, label: str, origin: int) -> None:
        self._add(Item(label, self.source, [origin]))

    def begin(self, name: str, kind: str, origin: int, title: str = "") -> None:
        if len(self._open) >= MAX_NESTING:
            raise InputError(
                f"{self.source.position(origin)}: environments nest deeper than the limit of {MAX_NESTING}"
            )
        if not self.muted:
            self._open.append((name, kind))
            self._add(Begin(" ".join(title.split()), self.source, [origin], kind))

    def is_open(self, name: str) -> bool:
        return any(name == opened for opened, _ in self._open)

    def innermost(self) -> str:
        return self._open[-1][1] if self._open else ""

    def end(self, name: str, origin: int) -> None:
        """Close `name`, and whatever was left open inside it."""
        if self.muted or not self.is_open(name):
            return
        closed = None
        while closed != name:
            closed, kind = self._open.pop()
            self._add(End("", self.source, [origin], kind))

    def formula(self, found: CollectedFormula, origin: int, *, display: bool, environment: str = "") -> None:
        for comment in found.directives:
            self.directive(comment.text, comment.origin, inside_formula=True)
        text, origins = spell(found.tokens)
        if found.problem and origins:  # show what was written, not what the macro made of it
            origins = list(range(min(origins), max(origins) + 1))
            text = self.source.text[origins[0] : origins[-1] + 1]
        problem = found.problem or ("" if found.closed else "the formula is never closed")
        if self.muted:
            return
        if len(text) > MAX_FORMULA:
            text, origins = only_signs(text, origins)
            problem = problem or f"the formula is longer than the limit of {MAX_FORMULA:,} characters"
        if problem:
            self.notice(origin, problem)
        if text.strip("{} \t\n"):
            self._go_on_ignoring(self._line(origin))
            uncertain = self.uncertain or found.uncertain
            if self.uncertain:
                self._notice_once(origin, f"{uncertain}, so each branch is read", Severity.WARNING)
            elif uncertain:
                self._notice_once(origin, f"{uncertain}, and only one form of this formula is read", Severity.SKIPPED)
            places = array("i", origins)
            formula = Formula(text, self.source, places, display, environment, problem, uncertain=uncertain)
            if not self._continues(formula):
                self._add(formula)
            line = self._line(found.end)
            self._latest = (line, self._formulas_ending_on(line) + 1)

    def _continues(self, formula: Formula) -> bool:
        """Make a display a further row of the one just above, if a sign stands at the cut between them."""
        self._flush()
        at = len(self.blocks) - 1 - any(isinstance(block, Break) for block in self.blocks[-1:])
        above = self.blocks[at] if at >= 0 else None
        if not isinstance(above, Formula) or above.source is not formula.source or above.uncertain != formula.uncertain:
            return False
        if not (above.display and formula.display) or above.problem or formula.problem:
            return False
        if len(above.text) + len(formula.text) >= MAX_FORMULA - len(_ROW) or not is_cut_at_a_sign(
            above.text, formula.text
        ):
            return False
        origins = array("i", [*above.origins[: len(above.text)], *[formula.origins[0]] * len(_ROW), *formula.origins])
        self.blocks[at:] = [replace(above, text=above.text + _ROW + formula.text, origins=origins)]
        return True

    def collect(self, tokens: Sequence[Token]) -> CollectedFormula:
        """Expand a formula whose extent is already known."""
        return collect(Stream(tokens, self.source.file), self.macros, END_OF_TEXT)

    def directive(self, comment: str, origin: int, *, inside_formula: bool = False) -> None:
        """Take a comment of the author's as a directive, if it is one."""
        prefix = DIRECTIVE.match(comment)
        if prefix is None or (self.muted and not self.in_preamble):
            return
        word, argument = re.findall(r"(?s)\s*(\w*)[\s:]*(.*)", comment[prefix.end() :])[0]
        verb = _VERBS.get(word.lower())
        if verb is None or (verb != "ignore" and not argument.strip()):
            self.notice(origin, "this directive is not understood; write `assume ...`, `notation ...` or `ignore`")
            return
        text, _ = spell(self.collect(list(tokenize(argument))).tokens)
        self._flush()
        directive = Directive(" ".join(text.replace("$", "").split()), self.source, [origin], verb)
        count = 0 if inside_formula else self._formulas_ending_on(self._line(origin))
        nearby = reversed(range(len(self.blocks))[-_REACH_OF_A_COMMENT:])
        backward = (index for index in nearby if isinstance(self.blocks[index], Formula))
        places = list(islice(backward, count)) or [len(self.blocks)]
        for place in places if verb == "ignore" else places[-1:]:
            self.blocks.insert(place, directive)
        if verb == "ignore" and not count and not inside_formula:
            self._ignoring = (directive, None)

    def _notice_once(self, origin: int, message: str, severity: Severity) -> None:
        if (message, severity) not in self._noticed:
            self._noticed.add((message, severity))
            self.notice(origin, message, severity)

    def _line(self, origin: int) -> _Line:
        return self.source.file, self.source.cell, self.source.position(origin).line

    def _formulas_ending_on(self, line: _Line) -> int:
        return self._latest[1] if self._latest and self._latest[0] == line else 0

    def _go_on_ignoring(self, line: _Line) -> None:
        """An `ignore` above a line is repeated before each further formula that starts on that line."""
        if self._ignoring is not None:
            directive, covered = self._ignoring
            if covered == line:
                self._add(directive)
            self._ignoring = (directive, line) if covered in (None, line) else None

    def _add(self, block: Block) -> None:
        self._flush()
        if not self.muted:
            self.blocks.append(block)

    def _flush(self) -> None:
        text = "".join(self._words).replace("\n", " ")
        if text.strip():
            self.blocks.append(Prose(text, self.source, self._origins, uncertain=self._uncertain_words))
        self._words, self._origins, self._uncertain_words = [], array("i"), ""

"""From blocks to sentences, in which each formula is one `$`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pbsym.check.context import phrases
from pbsym.check.document import model
from pbsym.latex.read import Formula, Node, read_formula

_STOP = re.compile(r"[.?!]+[)\"”’]*(?=\s|\Z)")
_LAST_WORD = re.compile(r"[\w.]*\Z")
_FORMULA_STOP = re.compile(
    r"(?<!\\right)(?<!\.)([.?])(?:\s|\\[,;! \\]|\\q?quad|\\(?:end|label|tag)\*?\{[^{}]*\}|\\nonumber|\})*\Z"
)
_GLIMPSE = 200  # characters looked at where only the end of a text matters
_MOST_FORMULAS = 60  # in one sentence


@dataclass(eq=False)
class Mention:
    """A formula in a sentence. `index` is its place in the document's blocks, and `at` that of its `$` in the text."""

    block: model.Formula
    index: int
    at: int
    silenced: bool = False

    @cached_property
    def formula(self) -> Formula:
        return read_formula(self.block.text)

    @property
    def expression(self) -> Node | None:
        """Its tree, if it is a lone expression."""
        statements = self.formula.statements
        return statements[0].sides[0].tree if len(statements) == 1 and not statements[0].signs else None


@dataclass(eq=False)
class Sentence:
    start: model.Position
    text: str = ""  # in lower case, with single blanks
    mentions: list[Mention] = field(default_factory=list)
    opens_paragraph: bool = False
    directives: list[model.Directive] = field(default_factory=list)  # met inside it

    @cached_property
    def is_bare(self) -> bool:
        """Formulas, and at most the label of an item."""
        return not re.search(r"[^\W\d]{2}", self.text)

    def between(self, start: int, end: int) -> list[Mention]:
        return [mention for mention in self.mentions if start <= mention.at < end]


Part = Sentence | model.Heading | model.Begin | model.End | model.Item | model.Directive


def parts_of(blocks: Sequence[model.Block]) -> list[Part]:
    splitter = _Splitter()
    for index, block in enumerate(blocks):
        splitter.take(block, index, blocks[index + 1] if index + 1 < len(blocks) else None)
    splitter.finish()
    return splitter.parts


def is_foreign(text: str) -> bool:
    """Whether prose is in another language than English. A few words cannot tell, and count as English."""
    words = re.findall(r"[^\W\d_]+", text)
    letters = "".join(words)
    if sum(ord(letter) > 0x3FF for letter in letters) > len(letters) / 4:
        return True
    english = sum(word in phrases.ENGLISH for word in words)
    return sum(word in phrases.OTHER_LANGUAGES for word in words) > english or (len(words) >= 8 and not english)


class _Splitter:
    def __init__(self) -> None:
        self.parts: list[Part] = []
        self.open: Sentence | None = None
        self.new_paragraph = True
        self.silence = False

    def take(self, block: model.Block, index: int, following: model.Block | None) -> None:
        if isinstance(block, model.Prose):
            for offset, piece, ends in _pieces(block.text):
                if piece.strip() or self.open:
                    self._write(block.position(offset), piece)
                if ends:
                    self.finish()
        elif isinstance(block, model.Formula):
            self._formula(block, index, following)
        elif isinstance(block, model.Break):
            if not self._goes_on(following):
                self.finish()
                self.new_paragraph = True
        elif isinstance(block, model.Directive):
            if block.verb == "ignore":
                self.silence = True
            elif self.open:
                self.open.directives.append(block)
            else:
                self.parts.append(block)
        elif isinstance(block, model.Heading | model.Begin | model.End | model.Item):
            self.finish()
            self.parts.append(block)
            self.new_paragraph = True

    def finish(self) -> None:
        if self.open:
            self.open.text = self.open.text.rstrip()
            self.parts.append(self.open)
        self.open = None

    def _goes_on(self, following: model.Block | None) -> bool:
        """Markdown sets a display apart by blank lines, in the middle of its sentence."""
        if self.open is None:
            return False
        after_display = self.open.text.rstrip().endswith("$") and self.open.mentions[-1].block.display
        if isinstance(following, model.Formula | model.Directive):
            return (
                isinstance(following, model.Directive)
                or following.display
                or not after_display
                and self.open.text.rstrip().endswith(":")
            )
        return after_display and isinstance(following, model.Prose) and not following.text.lstrip()[:1].isupper()

    def _formula(self, block: model.Formula, index: int, following: model.Block | None) -> None:
        sentence = self._write(block.position(), " " if block.display else "")
        mention = Mention(block, index, len(sentence.text), self.silence)
        if self.silence and any(statement.signs for statement in mention.formula.statements):
            self.silence = False
        sentence.mentions.append(mention)
        sentence.text += "$ " if block.display else "$"
        words = following.text.lstrip() if isinstance(following, model.Prose) else ""
        if stop := _FORMULA_STOP.search(block.text[-_GLIMPSE:]):
            if not words[:1].islower():
                sentence.text = sentence.text.rstrip() + stop[1]
                self.finish()
        elif (block.display and words[:1].isupper()) or len(sentence.mentions) >= _MOST_FORMULAS:
            self.finish()

    def _write(self, position: model.Position, text: str) -> Sentence:
        if self.open is None:
            self.open = Sentence(position, opens_paragraph=self.new_paragraph)
            self.new_paragraph = False
        text = re.sub(r"\s+", " ", text.lower().replace("$", "¤").replace("’", "'"))
        self.open.text += text.lstrip() if self.open.text[-1:] in ("", " ") else text
        return self.open


def _pieces(text: str) -> Iterator[tuple[int, str, bool]]:
    """Stretches of prose: where each starts, its text, and whether a sentence ends with it."""
    start = 0
    for stop in _STOP.finditer(text):
        word = _LAST_WORD.search(text[max(start, stop.start() - 12) : stop.start()])
        following = text[stop.end() : stop.end() + _GLIMPSE].lstrip()
        if (
            word
            and word[0].lower() in phrases.ABBREVIATIONS
            and not following.startswith(("Then", "The ", "We ", "Let ", "For "))
        ):
            continue
        yield start, text[start : stop.end()], True
        start = stop.end()
    if start < len(text):
        yield start, text[start:], False

"""Sentences and their tokens, from the blocks of a document. In the text of a sentence, each formula is one `$`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from pbsym.document import model
from pbsym.latex.read import Formula, Node
from pbsym.prose import lexicon, syntax
from pbsym.prose.finite_laws import Table, tables_in
from pbsym.prose.superscripts import Superscripts

_STOP = re.compile(r"[.?!]+[)\"”’]*(?=\s|\Z)")
_TOKEN = re.compile(r"(?P<reference>\[cite\]|\([\w.-]*[\d:][\w:.-]*\))|\d+(?:\.\d+)?%|-?\w+(?:['.-]\w+)*|\S")
_CAPITALISED = re.compile(r"(?:\(?\w{1,3}\)\s*)?([A-Z][a-z]+)\s")
REFERENCE = "¶"  # the token for a citation, or for the number of an equation
_LAST_WORD = re.compile(r"[\w.]*\Z")
_FORMULA_STOP = re.compile(
    r"(?<!\\right)(?<!\.)([.?])(?:\s|\\[,;! \\]|\\q?quad|\\(?:end|label|tag)\*?\{[^{}]*\}|\\nonumber|\})*\Z"
)
_OF_A_STEP = ("chance", "solving", "sufficiency", "necessity")  # qualifiers
_WITHOUT_CONTENT = (
    "determiner", "definite", "copula", "linker", "filler", "pronoun", "deictic", "wish", "setting", "plain talk",
)  # fmt: skip
_GLIMPSE = 200  # characters looked at where only the end of a text matters
MOST_FORMULAS, MOST_CHARACTERS = 60, 3_000  # of one sentence
TOO_LONG = f"this sentence has more than {MOST_FORMULAS} formulas or {MOST_CHARACTERS} characters, and is read in part"


@dataclass(eq=False)
class Mention:
    """A formula in a sentence. `index` is its place in the document's blocks, and `at` that of its `$` in the text."""

    block: model.Formula
    index: int
    at: int
    silenced: bool = False
    superscripts: Superscripts = Superscripts()

    @cached_property
    def formula(self) -> Formula:
        return self.superscripts.read(self.block.text)

    @property
    def expression(self) -> Node | None:
        """Its tree, if it is a lone expression."""
        statements = self.formula.statements
        return statements[0].sides[0].tree if len(statements) == 1 and not statements[0].signs else None

    def sides(self, *relations: str) -> list[Node] | None:
        """Its two sides, if it is one statement with one of these signs."""
        statements = self.formula.statements
        is_one = len(statements) == 1 and len(statements[0].signs) == 1 and statements[0].signs[0].relation in relations
        return syntax.trees(statements[0]) if is_one else None

    @cached_property
    def is_relation(self) -> bool:
        statements = self.formula.statements
        return any(s.signs for s in self.formula.all_statements()) or any(s.link == "implies" for s in statements)

    @cached_property
    def names(self) -> tuple[Node, ...]:
        """The symbols for which it can stand in a sentence: the `x` of `x`, of `x > 0` and of `x = 2y`."""
        if not self.formula.statements or self.block.display:
            return ()
        first = self.formula.statements[0]
        left = first.sides[0].tree
        if first.signs and first.signs[0].relation in syntax.EQUALITIES:
            right = first.sides[1].tree
            return syntax.subjects(right if left and right and syntax.lists_itself(left, right) else left)
        return syntax.ranged(first) if first.signs else syntax.subjects(left) or syntax.general_member(left)


class Token(NamedTuple):
    """A word, a mark, or `$` with its formula. `at` is its place in the text of the sentence."""

    text: str
    at: int
    mention: Mention | None = None


@dataclass(eq=False)
class Sentence:
    start: model.Position
    text: str = ""  # in lower case, with single blanks
    mentions: list[Mention] = field(default_factory=list)
    opens_paragraph: bool = False
    is_cut: bool = False  # it is a piece of one that is too long
    is_overflow: bool = False  # and not the first, so its formulas are not read
    uncertain: str = ""  # why TeX may skip it
    directives: list[model.Directive] = field(default_factory=list)  # met inside it

    @cached_property
    def is_bare(self) -> bool:
        """Formulas, and at most the label of an item."""
        return not re.search(r"[^\W\d]{2}", self.text)

    @property
    def with_formulas(self) -> str:
        """The text, with each formula written out between dollars."""
        formulas = iter(self.mentions)
        return re.sub(r"\$", lambda _: f"${next(formulas).block.text}$", self.text)

    @cached_property
    def tokens(self) -> list[Token]:
        return tokens_of(self.text, self.mentions)


def tokens_of(text: str, mentions: Sequence[Mention] = ()) -> list[Token]:
    """Of a text in lower case, without the full stop of an abbreviation."""
    formulas, found = {mention.at: mention for mention in mentions}, list[Token]()
    for match in _TOKEN.finditer(text):
        if not (match[0] == "." and found and lexicon.english().has(found[-1].text, "abbreviation")):
            found.append(
                Token(REFERENCE if match["reference"] else match[0], match.start(), formulas.get(match.start()))
            )
    return found


def content_words(tokens: Sequence[Token]) -> frozenset[str]:
    """Those that may name a thing or a setting: no function word, and none that only tells how a step is made."""
    english = lexicon.english()
    known = {at for found in english.search("opener", tokens) for at in range(found.start, found.end)}
    chances = (found for found in english.search("qualifier", tokens) if found.row.means in _OF_A_STEP)
    known |= {at for found in chances for at in range(found.start, found.end)}
    words = (token.text for at, token in enumerate(tokens) if at not in known and token.text[0].isalpha())
    return frozenset(word for word in words if not english.has(word, *_WITHOUT_CONTENT))


def is_attributing(words: Sequence[str]) -> bool:
    """Whether they end as "the support vectors have" does, so that what follows is said of those things alone."""
    return words[-1] in ("has", "have") and bool(content_words([Token(word, 0) for word in words[:-1]]) - {"one"})


def has_phrase(words: Sequence[str], meaning: str) -> bool:
    """Whether a phrase of that class of the lexicon's table `word` stands among them."""
    tokens = [Token(word, 0) for word in words]
    return any(lexicon.english().match("word", tokens, at, meaning) for at in range(len(tokens)))


Part = Sentence | model.Heading | model.Begin | model.End | model.Item | model.Directive | Table


def parts_of(blocks: Sequence[model.Block]) -> list[Part]:
    """A footnote comes after the sentence that it interrupts. A table of probabilities is one part."""
    tables = {at: table for table in tables_in(blocks) for at in table.blocks}
    superscripts = Superscripts.of([block.text for block in blocks if isinstance(block, model.Formula)])
    return _Splitter(tables, superscripts).split(list(enumerate(blocks)))


class _Splitter:
    def __init__(self, tables: dict[int, Table], superscripts: Superscripts) -> None:
        self.tables = tables  # by the place of each of their blocks
        self.superscripts = superscripts
        self.parts: list[Part] = []
        self.open: Sentence | None = None
        self.new_paragraph = True
        self.silence = False
        self.was_cut = False
        self.footnotes: list[Part] = []

    def split(self, blocks: Sequence[tuple[int, model.Block]], nested: bool = False) -> list[Part]:
        at = 0
        while at < len(blocks):
            index, block = blocks[at]
            end = at if nested else _past_footnotes(blocks, at)
            if end > at:
                inner = _Splitter(self.tables, self.superscripts)
                inner.new_paragraph = False
                (self.footnotes if self.open else self.parts).extend(inner.split(blocks[at:end], nested=True))
            else:
                end += 1
                beyond = _past_footnotes(blocks, end) if isinstance(block, model.Formula) else end
                self._take(block, index, blocks[beyond][1] if beyond < len(blocks) else None)
            at = end
        self.finish()
        return self.parts

    def _take(self, block: model.Block, index: int, following: model.Block | None) -> None:
        if table := self.tables.get(index):
            self.finish()
            self.parts += [table] * (index == table.blocks[0])
        elif isinstance(block, model.Prose):
            for offset, piece, ends in _pieces(block.text):
                if piece.strip() or self.open:
                    start = offset + (len(piece) - len(piece.lstrip()) if piece.strip() else 0)
                    self._write(block.position(start), piece).uncertain = block.uncertain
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
            self.new_paragraph = self.new_paragraph or not _is_footnote_mark(block)

    def finish(self) -> None:
        if self.open:
            self.open.text = self.open.text.rstrip()
            self.parts += [self.open, *self.footnotes]
        self.open, self.footnotes, self.was_cut = None, [], False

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
        sentence.uncertain = block.uncertain
        if self.was_cut:
            block = replace(block, problem=f"its sentence has more than {MOST_FORMULAS} formulas, or is too long")
        mention = Mention(block, index, len(sentence.text), self.silence, self.superscripts)
        if self.silence and any(statement.signs for statement in mention.formula.statements):
            self.silence = False
        sentence.mentions.append(mention)
        sentence.text += "$ " if block.display else "$"
        words = following.text.lstrip() if isinstance(following, model.Prose) else ""
        if stop := _FORMULA_STOP.search(block.text[-_GLIMPSE:]):
            if not words[:1].islower():
                sentence.text = sentence.text.rstrip() + stop[1]
                self.finish()
        elif (block.display and words[:1].isupper()) or _opens_sentence(words):
            self.finish()
        elif len(sentence.mentions) >= MOST_FORMULAS or len(sentence.text) > MOST_CHARACTERS:
            self.finish()
            sentence.is_cut = self.was_cut = True

    def _write(self, position: model.Position, text: str) -> Sentence:
        if self.open is None:
            self.open = Sentence(
                position, opens_paragraph=self.new_paragraph, is_cut=self.was_cut, is_overflow=self.was_cut
            )
            self.new_paragraph = False
        if len(self.open.text) + len(text) > MOST_CHARACTERS:  # the words next to a formula matter most
            self.open.is_cut = True
            self.open.text = self.open.text[: max([MOST_CHARACTERS, *(m.at + 2 for m in self.open.mentions[-1:])])]
            text = text if len(text) < 2 * _GLIMPSE else f"{text[:_GLIMPSE]} {text[-_GLIMPSE:]}"
        text = re.sub(r"\s+", " ", text.lower().replace("$", "¤").replace("’", "'"))
        self.open.text += text.lstrip() if self.open.text[-1:] in ("", " ") else text
        return self.open


def _opens_sentence(words: str) -> bool:
    """Whether a sentence starts here though no full stop says so."""
    first = _CAPITALISED.match(words)
    return first is not None and lexicon.english().has(first[1].lower(), "sentence start")


def _is_footnote_mark(block: model.Block) -> bool:
    return isinstance(block, model.Begin | model.End) and block.kind == "footnote"


def _past_footnotes(blocks: Sequence[tuple[int, model.Block]], at: int) -> int:
    """The first place from `at` on that lies in no footnote."""
    depth = 0
    while at < len(blocks) and (depth or (isinstance(blocks[at][1], model.Begin) and _is_footnote_mark(blocks[at][1]))):
        if _is_footnote_mark(block := blocks[at][1]):
            depth += 1 if isinstance(block, model.Begin) else -1
        at += 1
    return at


def _pieces(text: str) -> Iterator[tuple[int, str, bool]]:
    """Stretches of prose: where each starts, its text, and whether a sentence ends with it."""
    start = 0
    for stop in _STOP.finditer(text):
        word = _LAST_WORD.search(text[max(start, stop.start() - 12) : stop.start()])
        following = text[stop.end() : stop.end() + _GLIMPSE].lstrip()
        if word and lexicon.english().has(word[0].lower(), "abbreviation") and not _opens_sentence(following):
            continue
        yield start, text[start : stop.end()], True
        start = stop.end()
    if start < len(text):
        yield start, text[start:], False

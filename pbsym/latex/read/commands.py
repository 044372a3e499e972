"""The parts of reading a command that need no recursion: the cursor over the tokens, scripts, accents, annotations."""

import re

from pbsym.latex.read.brackets import nest
from pbsym.latex.read.grammar import parse, trim
from pbsym.latex.read.numerals import numeral_at
from pbsym.latex.read.tokens import Token, tokenize
from pbsym.latex.read.tree import Node, ReadError, branch, commands_in, unknown_command
from pbsym.latex.read.vocabulary import ANNOTATED_EQUALS, SIGNS

_LENGTH = re.compile(r"\*?\s*\{?\s*(-?[0-9]{0,4}\.?[0-9]{1,6})\s*(em|ex|pt|mu|mm|cm|in)\s*\}?")
_EIGHTEENTHS = {"em": 18, "ex": 8, "pt": 1.8, "mu": 1, "mm": 5, "cm": 51, "in": 130}
_SUPERSCRIPT_MARKS = {"star": "*", "+": "+", "-": "-", "circ": r"\circ", "perp": r"\perp", "count": r"\#"}


class Cursor:
    def __init__(self, source: str) -> None:
        self.source = source
        self.tokens = tokenize(source)
        self.at = 0
        self.decimal_marks: set[str] = set()  # those that the numerals read so far prove

    @property
    def position(self) -> int:
        """The end of what has been read."""
        return self.tokens[self.at - 1].end if self.at else 0

    def peek(self, ahead: int = 0) -> str:
        at = self.at + ahead
        return self.tokens[at].text if 0 <= at < len(self.tokens) else ""

    def take(self) -> Token:
        if self.at >= len(self.tokens):
            return Token("", self.position, self.position)
        self.at += 1
        return self.tokens[self.at - 1]

    def take_single(self) -> Token:
        r"""One token as TeX counts them: `\frac12` takes the digits one at a time."""
        text = self.peek()
        if len(text) > 1 and text[0].isdigit():
            _, start, end = self.tokens[self.at]
            rest = [Token(text[1:], start + 1, end)]
            self.tokens[self.at : self.at + 1] = [Token(text[0], start, start + 1), *rest]
        return self.take()

    def accept(self, text: str) -> bool:
        found = self.peek() == text
        self.at += found
        return found

    def before(self, token: Token) -> str:
        """The text of the token that precedes one already read, alignment and spaces aside."""
        at = self.at - 1
        while at >= 0 and (
            self.tokens[at].start >= token.start or self.tokens[at].text in ("&", r"\,", r"\;", r"\quad")
        ):
            at -= 1
        return self.tokens[at].text if at >= 0 else ""

    def follows_letter(self, token: Token) -> bool:
        previous = self.tokens[self.at - 2] if self.at > 1 else token
        return previous.end == token.start and previous.text.isalpha()

    def skip_to_closing_brace(self) -> None:
        depth = 0
        while (text := self.peek()) and (depth or text != "}"):
            depth += (text == "{") - (text == "}")
            self.at += 1

    def raw_argument(self) -> str:
        """The source of the next argument, unread."""
        if not self.accept("{"):
            token = self.take_single()
            return self.raw_argument() if token.text in (r"\text", r"\mathrm") and self.peek() == "{" else token.text
        start = self.position
        self.skip_to_closing_brace()
        return self.source[start : self.take().start]

    def raw_option(self) -> str:
        """The source of the optional argument, if there is one."""
        start = self.position
        if self.accept("["):
            while self.take().text not in ("]", ""):
                pass
        return self.source[start : self.position]

    def skip_to(self, offset: int) -> None:
        while self.at < len(self.tokens) and self.tokens[self.at].start < offset:
            self.at += 1

    def numeral(self, token: Token, in_list: bool) -> list[Node]:
        """The numeral that starts with a token just read, or else that token: a full stop, or a digit such as ²."""
        found = numeral_at(self.source, token.start, in_list)
        if found is None:
            return [Node("separator" if token.text == "." else "number", token.text, (), token.start, token.end)]
        self.skip_to(found.atoms[-1].end)
        if not (in_list and len(found.atoms[0].text) == 3):  # some write the interval [0, 1] as `[0{,}1]`
            self.decimal_marks.add(found.mark)
        return found.atoms

    def length(self) -> int:
        """A width, in eighteenths of an em."""
        match = _LENGTH.match(self.source, self.position)
        if match is None:
            self.accept("*")
            self.raw_argument()
            return 18
        self.skip_to(match.end())
        return round(float(match[1]) * _EIGHTEENTHS[match[2]])


def script(kind: str, atoms: list[Node], start: int, end: int, source: str) -> Node:
    """A script that is not yet attached. Any subscript can be a label; a superscript only if it is a known mark."""
    atoms = trim(atoms)
    for command in commands_in(*atoms) if kind == "_" or len(atoms) == 1 and atoms[0].kind == "command" else ():
        raise unknown_command(command)  # it may hide an index, or be a transpose
    if atoms and all(atom.is_a("label", r"\prime") for atom in atoms) and kind == "^":
        return Node("'", "'" * len(atoms), (), start, end)
    marks = [atom.text if atom.kind == "label" else _SUPERSCRIPT_MARKS.get(atom.text) for atom in atoms]
    if marks and all(marks):
        tree = Node("label", "".join(mark or "" for mark in marks), (), atoms[0].start, end)
    elif kind == "^" and len(atoms) > 1 and atoms[0].is_a("op", "otimes"):
        tree = parse(atoms[1:])
    elif kind == "^" and len(atoms) > 1 and atoms[-1].is_a("label", r"\top") and atoms[0].is_a("plus", "-"):
        tree = Node("label", r"-\top", (), atoms[0].start, end)
    else:
        is_range = (
            len(atoms) > 1 and atoms[0].is_a("link", "forall") and not _has_colon(atoms)
        )  # as under a sum, which says "for all" itself
        try:
            tree = parse(atoms[is_range:], start)
        except ReadError:
            if kind == "^" or not atoms or any(atom.kind == "bad" for atom in atoms):
                raise
            written = "".join(source[atoms[0].start : atoms[-1].end].split())
            tree = Node("label", written, (), atoms[0].start, end)
    return branch(kind, "", tree, span=(start, end))


def _has_colon(atoms: list[Node]) -> bool:
    return any(atom.is_a("separator", ":") for atom in atoms)


def apply_accent(accent: str, atoms: list[Node], start: int, end: int) -> list[Node]:
    r"""The atoms under an accent. `\hat{R}_S` and `\hat{R_S}` are the same symbol."""
    atoms = trim(atoms)
    if atoms and atoms[0].kind in ("symbol", "operator", "text") and all(atom.kind == "_" for atom in atoms[1:]):
        name = atoms[0].text if atoms[0].kind == "symbol" else rf"\mathrm{{{atoms[0].text}}}"
        return [Node("symbol", rf"\{accent}{{{name}}}", (), start, end), *atoms[1:]]
    return [branch("accent", accent, parse(atoms, start), span=(start, end))]


def annotate_sign(sign: Node, start: int, end: int, source: str) -> Node:
    """The sign with the note that lies between these offsets."""
    letters = re.sub(r"\\(?:text|math|script|tiny|small|rm|oper)[a-z]*|[\\{}.\s]", "", source[start:end])
    relation = ANNOTATED_EQUALS.get(letters, "=") if sign.text == "=" else sign.text
    return Node("sign", relation, (Node("annotation", "", (), start, end),), sign.start, sign.end)


def under_brace(atoms: list[Node], before: str, after: str, start: int) -> list[Node]:
    """The atoms over an underbrace. A sum is read only where it makes no difference whether the brace groups it."""
    if not any(atom.kind == "plus" for atom in nest(atoms)[1:]):
        return atoms
    opens_term = before in ("", "+", "(", "[", "{", "\\\\") or before in SIGNS
    ends_term = (
        after in ("", "+", "-", ")", "]", "}", "\\\\", ".", ",", "&", r"\right", r"\end", r"\quad") or after in SIGNS
    )
    if not (opens_term and ends_term):
        raise ReadError("only a brace, and no bracket, groups this sum", start)
    return atoms

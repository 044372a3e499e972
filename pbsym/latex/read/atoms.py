r"""From tokens to atoms: what TeX would put on the page, in a flat list.

Commands take their arguments here, so a fraction or a script is one atom that holds finished trees. Braces, colours
and sizes leave no trace. What cannot be read becomes a `bad` atom, which spoils only the side that it stands in.
Besides the kinds of the tree, an atom may be punctuation (see `vocabulary.PUNCTUATION`), a `space`, an `aside`
(`\tag`, `\footnote`), a `table`, or a script (`_`, `^`, `'`) that is not yet attached.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from string import digits

from pbsym.latex.read import siunitx
from pbsym.latex.read import vocabulary as known
from pbsym.latex.read.brackets import BLANK, bad, nest
from pbsym.latex.read.cases import cases
from pbsym.latex.read.commands import Cursor, annotate_sign, apply_accent, script, under_brace
from pbsym.latex.read.grammar import link_of, matrix, parse, trim
from pbsym.latex.read.tokens import Token
from pbsym.latex.read.tree import MAX_NESTING, Node, ReadError, branch
from pbsym.latex.read.words import ABBREVIATION, bare_word, in_font, join_atoms, named

_MATH_IN_TEXT = ("$", r"\(", r"\)")
_BEFORE_OPERAND = ("sign", "plus", "op", "open", "separator", "operator", "link", "bar", "left bar", *BLANK)
_FIGURE = re.compile(r"[0-9][0-9.,]*(?:[eE][-+]?)?[0-9]+")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9-]*")


class Scanner(Cursor):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.labels: list[str] = []
        self.depth = 0

    def all_atoms(self) -> list[Node]:
        atoms: list[Node] = []
        while self.peek():
            atoms += self.until_closed()
            stray = self.take()
            if stray.text == "}":
                atoms.append(bad("a brace is never opened", stray.start, stray.end))
            elif stray.text:
                self.raw_argument()
        return join_atoms(atoms)

    def until_closed(self, *ends: str) -> list[Node]:
        r"""The atoms up to the next `}`, `\end` or one of `ends`, which is left unread."""
        atoms: list[Node] = []
        lefts: list[tuple[int, str]] = []
        brackets = int(self.peek(-2) == "_")  # a subscript holds a list as a bracket does
        while (text := self.peek()) and text != "}" and text != r"\end" and text not in ends:
            token, count = self.take(), len(atoms)
            try:
                if text in (r"\left", r"\right", r"\middle") or text in known.SIZES:
                    self._delimiter(token, atoms, lefts)
                elif text in (r"\over", r"\choose"):
                    parts = parse(join_atoms(atoms), token.start), parse(self._nested(self.until_closed), token.end)
                    return [branch("fraction" if text == r"\over" else "binomial", "", *parts)]
                elif text[0] in digits or (text == "." and (not atoms or atoms[-1].kind in _BEFORE_OPERAND)):
                    atoms += self.numeral(token, in_list=brackets != 0)  # below 0 in the French ]0,1[
                elif text in known.ACCENTS and text[0] != "\\" and atoms:
                    atoms[-1:] = apply_accent(known.ACCENTS[text], atoms[-1:], atoms[-1].start, token.end)
                else:
                    atoms += self._atoms_of(token)
            except ReadError as error:
                atoms.append(Node("bad", error.cause, (), error.offset, max(self.position, error.offset)))
            brackets += sum((atom.kind == "open") - (atom.kind == "close") for atom in atoms[count:])
        return atoms

    def _nested(self, read: Callable[[], list[Node]]) -> list[Node]:
        if self.depth >= MAX_NESTING:
            start = self.position
            self.skip_to_closing_brace()
            return [bad("the formula is nested too deeply", start, self.position)]
        self.depth += 1
        try:
            return join_atoms(read())
        finally:
            self.depth -= 1

    def argument(self) -> list[Node]:
        if self.peek() in ("", "}", r"\end", "&", "\\\\"):
            raise ReadError("an argument is missing", self.position)
        if self.peek() == "{":
            return self._rest_of_group(self.take())
        token = self.take_single()
        return self._nested(lambda: self._atoms_of(token, alone=True))

    def _script_argument(self) -> list[Node]:
        """TeX raises only the first bracket of `e^(-x)`, but the author means all of it."""
        if self.peek() != "(":
            return self.argument()
        atoms = self.argument()
        while sum((atom.kind == "open") - (atom.kind == "close") for atom in atoms) > 0:
            atoms += self._nested(lambda: self.until_closed(")"))
            if self.peek() != ")":
                break
            atoms += self.argument()
        return atoms

    def _rest_of_group(self, brace: Token) -> list[Node]:
        atoms = self._nested(self.until_closed)
        if not self.accept("}"):
            return [bad("a brace is never closed", brace.start, brace.end), *atoms]
        return atoms

    def _operands(self, kind: str, count: int, token: Token) -> list[Node]:
        arguments = [self.argument() for _ in range(count)]
        trees = [parse(argument, token.start) for argument in arguments]
        return [branch(kind, "", *trees, span=(token.start, self.position))]

    def _atoms_of(self, token: Token, alone: bool = False) -> list[Node]:
        text, start, end = token
        if len(text) == 1 and text.isascii() and text.isalpha():
            return self._letter(token, alone)
        if text in known.ATOMS:
            return [Node(*known.ATOMS[text], (), start, end)]
        if text in digits:
            return [Node("number", text, (), start, end)]
        if text == "{":
            return self._group(token)
        if text in ("_", "^"):
            atoms = self._script_argument()
            return [script(text, atoms, start, self.position, self.source)] if trim(atoms) else []
        if text == "'":
            return [Node("'", "'", (), start, end)]
        if text in known.SPACES:
            return [Node("space", str(known.SPACES[text]), (), start, end)]
        if text in known.IGNORED:
            return []
        return self._command(token)

    def _letter(self, token: Token, alone: bool) -> list[Node]:
        if not alone and not self.follows_letter(token) and (short := ABBREVIATION.match(self.source, token.start)):
            self.skip_to(short.end())
            return [Node("text", short.group(), (), token.start, self.position)]
        word = None if alone else bare_word(self.source, token.start)
        if word is None:
            return [Node("symbol", token.text, (), token.start, token.end)]
        for _ in word[1:]:
            self.take()
        if word == "sqrt":
            return [Node("operator", word, (), token.start, self.position)]
        return [named(word, "mathrm", token.start, self.position)]

    def _group(self, brace: Token) -> list[Node]:
        atoms = self._rest_of_group(brace)
        if not atoms and self.peek() == "_":  # the prescript of a hypergeometric function
            self.take()
            name = f"{{}}_{{{self.raw_argument()}}}{self.take_single().text}"
            return [Node("symbol", name, (), brace.start, self.position)]
        if self.peek() == "^" and any(atom.kind == "plus" for atom in nest(atoms)[1:]):
            raise ReadError("braces group a sum under a power, but no brackets show it", brace.start)
        return atoms

    def _command(self, token: Token) -> list[Node]:
        text, start, _ = token
        if text in known.FRACTIONS:
            return self._operands("fraction", 2, token)
        if text in known.FONTS:
            self.accept("*")
            return in_font(self.argument(), known.FONTS[text], start, self.position)
        if text in known.ACCENTS:
            return apply_accent(known.ACCENTS[text], self.argument(), start, self.position)
        if text in known.TEXT_COMMANDS:
            return self._text(token)
        if text == r"\sqrt":
            return self._root(token)
        if text in known.BINOMIALS:
            return self._operands("binomial", 2, token)
        if text in known.FONT_SWITCHES:
            return self._switch(token)
        if text == r"\begin":
            return self._environment(token)
        if text in (r"\overset", r"\stackrel", r"\underset"):
            return self._stacked(token)
        if text in (r"\underbrace", r"\overbrace", r"\underbracket", r"\overbracket"):
            before, atoms = self.before(token), self.argument()
            while self.accept("_") or self.accept("^"):
                self.raw_argument()
            return under_brace(atoms, before, self.peek(), start)
        if text in known.USUAL_OPERATORS or text in known.USUAL_BARS:
            return self._usual_macro(token)
        if text in known.USUAL_BEFORE_BRACKET and self.peek() in ("(", "[", r"\left", "_"):
            return [Node("operator", known.USUAL_BEFORE_BRACKET[text], (), start, self.position)]
        if text in known.USUAL_DIFFERENTIALS:
            return [Node("symbol", r"\mathrm{d}", (), start, self.position)]
        if text in siunitx.COMMANDS:
            return siunitx.siunitx_atoms(self, token)
        return self._decoration(token)

    def _switch(self, token: Token) -> list[Node]:
        r"""What follows `\bf` or its kin. A switch that opens no group is meant for the next name alone."""
        font = known.FONT_SWITCHES[token.text]
        if self.peek(-2) == "{":
            atoms = self._nested(self.until_closed)
            is_word = len(atoms) > 1 and all(atom.kind in ("symbol", "space", "separator") for atom in atoms)
            return atoms if token.text == r"\it" and not is_word else in_font(atoms, font, token.start, self.position)
        if font == "mathbf":  # a later x is the same vector as the first
            return in_font(self._nested(self.until_closed), font, token.start, self.position)
        letters: list[Node] = []
        while self.peek().isalpha() and (
            not letters or (font == "mathrm" and self.tokens[self.at].start == self.position)
        ):
            letters.append(Node("symbol", self.take().text, (), self.position - 1, self.position))
        is_plain = not letters or (token.text == r"\it" and len(letters) == 1)
        return letters if is_plain else in_font(letters, font, token.start, self.position)

    def _usual_macro(self, token: Token) -> list[Node]:
        if token.text in known.USUAL_BARS:
            self.accept("*")
            inside = parse(self.argument(), token.start)
            return [branch("group", known.USUAL_BARS[token.text], inside, span=(token.start, self.position))]
        operator = Node("operator", known.USUAL_OPERATORS[token.text], (), token.start, token.end)
        operands: list[Node] = []
        while self.peek() == "{":
            operands.append(parse(self.argument(), token.start))
        if not operands:
            return [operator]
        if len(operands) > 1 + (operator.text in ("KL", "kl", "Cov")) or self.peek() in ("[", "(", r"\left"):
            raise ReadError(f"unknown command {token.text}", token.start)
        inside = operands[0] if len(operands) == 1 else branch("list", ",", *operands)
        return [operator, branch("group", "[]", inside, span=(token.end, self.position))]

    def _decoration(self, token: Token) -> list[Node]:
        text, start, end = token
        if text in known.TRANSPARENT:
            self.raw_option()
            atoms = self.argument()
            if text == r"\substack":
                return [Node("separator", ",", (), a.start, a.end) if a.kind == "break" else a for a in atoms]
            return atoms
        if text in (r"\textcolor", r"\colorbox", r"\cancelto", r"\raisebox", r"\scalebox", r"\class", r"\style"):
            self.raw_option()
            self.raw_argument()
            return self.argument()
        if text in known.IGNORED_WITH_ARGUMENT or text == r"\label":
            self.raw_option()
            key = self.raw_argument()
            self.labels += [key] if text == r"\label" else []
            return []
        if text in known.ASIDE_COMMANDS:
            self.accept("*")
            return [Node("aside", self.raw_argument(), (), start, self.position)]
        if text in (r"\hspace", r"\mspace", r"\kern", r"\mkern", r"\hskip", r"\mskip"):
            width = self.length()
            return [Node("space", str(width), (), start, self.position)] if width > 0 else []
        if text in (r"\xrightarrow", r"\xlongequal"):
            self.raw_option()
            self.raw_argument()
            sign = Node("sign", "to" if text == r"\xrightarrow" else "=", (), start, end)
            return [annotate_sign(sign, end, self.position, self.source)]
        if text == r"\not":
            return [Node("not", "", (), start, end)]
        if text == r"\surd":
            return [Node("operator", "sqrt", (), start, end)]
        if text[0] != "\\":
            raise ReadError(f"unknown character {text!r}", start)
        return self._unknown_command(token)

    def _unknown_command(self, token: Token) -> list[Node]:
        """A sign in its arguments may be no step at all, so the sides of that sign are not read."""
        cause = f"unknown command {token.text}"
        arguments = []
        while self.peek() == "{":
            arguments.append(self.argument())
        if not any(atom.kind == "sign" for atoms in arguments for atom in nest(atoms)):
            with suppress(ReadError):
                return [branch("command", token.text, *map(parse, arguments), span=(token.start, self.position))]
        atoms = [bad(cause, token.start, token.end)]
        for atom in chain(*arguments):
            atoms += [atom, bad(cause, atom.end, atom.end)] if atom.kind == "sign" else [atom]
        return atoms

    def _root(self, token: Token) -> list[Node]:
        degree = []
        if self.accept("["):
            degree = [atoms] if (atoms := trim(self._nested(lambda: self.until_closed("]")))) else []
            self.accept("]")
        trees = [parse(atoms, token.start) for atoms in (self.argument(), *degree)]
        return [branch("root", "", *trees, span=(token.start, self.position))]

    def _stacked(self, token: Token) -> list[Node]:
        first, note_start = self.at, self.position
        self.raw_argument()
        note_end, base = self.position, trim(self.argument())
        if len(base) > 1 and (word := "".join(atom.text for atom in base)) in known.OPERATOR_WORDS:
            base = [named(word, "mathrm", base[0].start, base[-1].end)]
        if len(base) == 1 and base[0].kind == "sign":
            return [annotate_sign(base[0], note_start, note_end, self.source)]
        if base and (base[0].kind == "operator" or (len(base) == 1 and base[0].text in known.TAKE_LIMITS)):
            last, self.at = self.at, first
            try:
                limit = self.argument()
            finally:
                self.at = last
            kind = "_" if token.text == r"\underset" else "^"
            return [*base, script(kind, limit, token.start, note_end, self.source)]
        if len(base) == 1 and base[0].kind == "link":
            return base
        raise ReadError("a mark is stacked on something that is no sign and no operator", token.start)

    def _text(self, token: Token) -> list[Node]:
        first = self.at
        words, start, end = self.raw_argument(), token.start, self.position
        if (is_bold := words.lstrip().startswith(r"\boldmath")) or _FIGURE.fullmatch(words):
            last, self.at = self.at, first
            try:
                return in_font(self.argument(), "mathbf" if is_bold else "mathrm", start, end)
            finally:
                self.at = last
        if _NAME.fullmatch(words) and not link_of(words) and words != "percent":
            is_bold = token.text == r"\textbf" and len(words) == 1 and words not in "EP"
            name = named(words, "mathbf" if is_bold else "mathrm", start, end)
            return [name if name.kind == "operator" or len(words) == 1 else Node("text", words, (), start, end)]
        opening = re.split(r"\$|\\\(", words)[0]
        if opening == words or not (link_of(opening) or not opening.strip()):
            return [Node("text", words, (), start, end)] if words.strip() else [Node("space", "6", (), start, end)]
        last, self.at = self.at, first + 1
        try:
            return self._text_with_formulas(last - 1)
        finally:
            self.at = last

    def _text_with_formulas(self, last: int) -> list[Node]:
        atoms: list[Node] = []
        while self.at < last:
            start = self.position
            while self.at < last and self.peek() not in _MATH_IN_TEXT:
                self.take()
            words = self.source[start : self.position].strip()
            if words.strip("()[]."):
                atoms.append(Node(*known.ATOMS.get(words, ("text", words)), (), start, self.position))
            if self.at < last:
                self.take()
                atoms += self._nested(lambda: self.until_closed(*_MATH_IN_TEXT))
                self.take()
        return atoms

    def _environment(self, token: Token) -> list[Node]:
        name = self.raw_argument().rstrip("*")
        if (
            name in ("aligned", "gathered", "alignedat", "array")
            and self.peek(1) in ("t", "b", "c")
            and self.peek(2) == "]"
        ):
            self.raw_option()
        if name in known.ENVIRONMENTS_WITH_ARGUMENT:
            self.raw_argument()
        atoms = self._nested(self.until_closed)
        if self.accept(r"\end"):
            self.raw_argument()
        table = Node("table", name, tuple(atoms), token.start, self.position)
        if name in known.CASES_ENVIRONMENTS:
            return [table] if _is_system(atoms) else [cases(table)]
        if name == "vmatrix":
            return [branch("group", "abs", matrix(table))]
        if name in known.MATRIX_ENVIRONMENTS - {"matrix"}:
            return [matrix(table)]
        return [table] if name in ("array", "matrix") or self.before(token) in (r"\{", r"\lbrace") else atoms

    def _delimiter(self, size: Token, atoms: list[Node], lefts: list[tuple[int, str]]) -> None:
        r"""A bracket or bar with its size. `\left` and `\right` also tell cases and evaluation bars."""
        text = self.peek()
        opens, closes = size.text[-1] == "l" or size.text == r"\left", size.text[-1] == "r" or size.text == r"\right"
        kind, shape = {"<": ("open", "<"), ">": ("close", ">")}.get(text) or known.ATOMS.get(text, ("", ""))
        if kind not in ("open", "close", "bar", "left bar", "right bar", "op") and text != ".":
            return
        end = self.take().end
        if size.text == r"\left":
            lefts.append((len(atoms), text))
        elif size.text == r"\right" and lefts:
            first, opening = lefts.pop()
            inside = trim(atoms[first + 1 :])
            if opening == "." and shape == "abs" and self.peek() in ("_", "^"):
                atoms[first:] = [branch("evaluated", "", parse(join_atoms(atoms[first:]), size.start))]
                return
            if shape == "abs" and opening != "." and len(inside) == 1 and inside[0].kind == "table":
                atoms[first:] = [branch("group", "abs", matrix(inside[0]))]
                return
            if opening in (r"\{", r"\lbrace") and text == "." and len(inside) == 1 and inside[0].kind == "table":
                atoms[first:] = inside if _is_system(list(inside[0].args)) else [cases(inside[0])]
                return
        if text != ".":
            kind = ("left bar" if opens else "right bar" if closes else kind) if kind == "bar" else kind
            atoms.append(Node(kind, shape, (), size.start, end))


def _is_system(atoms: list[Node]) -> bool:
    """Whether the rows behind a brace are equations, not the values of a function."""
    nested = trim(nest(atoms))
    if nested and nested[0].kind == "sign":  # the rows are alternatives, and no chain
        return False
    for at, atom in enumerate(nested):
        if atom.kind == "cell":
            return at + 1 < len(nested) and nested[at + 1].kind == "sign"
        if atom.kind in ("sign", "text", "separator", "break") or (atom.kind == "space" and int(atom.text) >= 18):
            return atom.kind == "sign"
    return False

"""Collecting the tokens of one formula, with the author's macros expanded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from pbsym.document.macros import Macros
from pbsym.document.tokens import PARAGRAPH, Stream, Token, group, spell, text_of
from pbsym.document.vocabulary import (
    ARGUMENT_COUNTS,
    ENVIRONMENTS_WITH_LAYOUT,
    HEADING_LEVELS,
    OVERLAY_COMMANDS,
    TEXT_COMMANDS,
)

END_OF_TEXT = ""
_MOST_SIGNS = 1000
_SIGN = r"[<>:]?=|[<>≤≥≈≠]|\\(?:[lgn]eq?|[lg]eqslant|approx)(?![A-Za-z])"
_SIGN_OR_BRACKET = re.compile(rf"(?P<sign>{_SIGN})|[{{}}()\[\]]")
_BLANK = r"(?:[\s&~]|\\[,;! \\]|\\q?quad|\\displaystyle|\\(?:begin|end)\{(?:align|split|gather)[a-z*]*\})*+"
_STARTS_WITH_SIGN = re.compile(rf"{_BLANK}(?:{_SIGN})")
_ENDS_IN_SIGN = re.compile(rf"(?:{_SIGN}){_BLANK}\Z")
_FOR_LOOKS = frozenset(r"\pause \qedhere \displaybreak \allowbreak \ensuremath \begingroup \endgroup".split())
_OVERLAYS = OVERLAY_COMMANDS - TEXT_COMMANDS - {"\\textcolor", "\\color"}


@dataclass
class CollectedFormula:
    tokens: list[Token] = field(default_factory=list)
    directives: list[Token] = field(default_factory=list)
    end: int = 0  # the origin of the last token read
    closed: bool = False
    problem: str = ""
    uncertain: str = ""


@dataclass
class _Group:
    is_text: bool = False
    arguments_due: int = 0


def collect(stream: Stream, macros: Macros, closing: str) -> CollectedFormula:
    """Read up to `closing`: `$`, `$$`, `\\)`, `\\]`, `\\end{name}` or the end of the text.

    A formula that is never closed ends with its paragraph, so that it does not spoil what follows.
    """
    macros.conditions.in_formula = True
    try:
        return _Collector(stream, macros, closing).run()
    finally:
        macros.conditions.in_formula = False


def only_signs(text: str, origins: Sequence[int]) -> tuple[str, list[int]]:
    """A formula that cannot be read, with dots for all but its first top-level signs, so that they are reported."""
    tokens, depth = [Token("\\dots ", origins[0], False)], 0
    for match in _SIGN_OR_BRACKET.finditer(text):
        depth += (match[0] in "{([") - (match[0] in "})]")
        if match["sign"] and depth <= 0 and len(tokens) < 2 * _MOST_SIGNS:
            origin = origins[match.start()]
            tokens += [Token(match[0], origin, False), Token(" \\dots ", origin, False)]
    return spell(tokens)


def is_cut_at_a_sign(above: str, below: str) -> bool:
    """Whether the one formula ends in a relation sign, or the next starts with one."""
    return bool(_ENDS_IN_SIGN.search(above[-100:]) or _STARTS_WITH_SIGN.match(below))


def skip_layout(environment: str, stream: Stream) -> None:
    """Drop what follows `\\begin{alignat}` and the like before the mathematics starts."""
    if environment == "empheq":
        stream.optional()
    if environment in ENVIRONMENTS_WITH_LAYOUT:
        stream.argument()


class _Collector:
    def __init__(self, stream: Stream, macros: Macros, closing: str) -> None:
        self.stream, self.macros, self.closing = stream, macros, closing
        self.result = CollectedFormula()
        self.groups = [_Group()]
        self.environments: list[str] = []
        self.only_on: set[str] = set()  # the slides named by each `\only`

    def run(self) -> CollectedFormula:
        while (token := self.stream.next()) is not None:
            self.result.end = token.origin
            self.result.uncertain = self.result.uncertain or token.uncertain
            if self._expand(token):
                continue
            if self._closes(token):
                self.result.closed = True
                return self.result
            if self._interrupts(token):
                self.stream.push([token])
                return self.result
            if token.text in ("\\begin", "\\end"):
                if not self._environment(token):
                    return self.result
            else:
                self._add(token)
        self.result.closed = self.closing == END_OF_TEXT
        return self.result

    def _expand(self, token: Token) -> bool:
        if self.groups[-1].arguments_due and self._needs_braces(token):
            self.stream.push([Token("{", token.origin, False), token, Token("}", token.origin, False)])
            return True
        if self.macros.expand(token, self.stream):
            return True
        if token.text in self.macros.runaways:
            self.result.problem = f"the macro {token.text} never finishes expanding"
        return False

    def _needs_braces(self, token: Token) -> bool:
        macro = self.macros.table.get(token.text) if token.expandable else None
        if macro is None or macro.parameters or not macro.body:
            return False
        return macro.body[-1].text not in ARGUMENT_COUNTS and (len(macro.body) > 1 or macro.body[0].text[0] != "\\")

    def _closes(self, token: Token) -> bool:
        if token.text != "$":
            return token.text == self.closing
        if self.groups[-1].is_text:
            return False
        return self.closing == "$" or (self.closing == "$$" and self.stream.peek() == "$" and self.stream.take("$"))

    def _interrupts(self, token: Token) -> bool:
        if self.closing == END_OF_TEXT:
            return False
        if token.text == PARAGRAPH:
            return not self.environments and not self.closing.startswith("\\end")
        return token.text in HEADING_LEVELS or token.text == "\\item"

    def _environment(self, command: Token) -> bool:
        """Pass an inner `\\begin` or `\\end` on. False if the formula ends here."""
        name_tokens = self.stream.argument()
        name = text_of(name_tokens)
        spelled = f"{command.text}{{{name}}}"
        if self.macros.environment(name):
            self.macros.use_environment(command, name, self.stream)
            return True
        last = name_tokens[-1].origins()[-1] if name_tokens else command.origin
        tokens = [command, Token("{", command.origin, False), *name_tokens, Token("}", last, False)]
        if command.text == "\\begin":
            self.environments.append(name)
        elif spelled.replace("*", "") == self.closing.replace("*", "") and name not in self.environments[-1:]:
            self.result.closed = True
            return False
        elif self.environments:
            self.environments.pop()
        elif self.closing != END_OF_TEXT:
            self.stream.push(tokens)
            return False
        self.result.tokens += tokens
        return True

    def _add(self, token: Token) -> None:
        text, group = token.text, self.groups[-1]
        if text[0] == "%":
            self.result.directives.append(token)
            return
        if text in _OVERLAYS:
            self._overlay(text, text_of(self.stream.optional("<", ">")))
        if text == "\\ensuremath":
            self._ensured(token)
        if text in _FOR_LOOKS or text in _OVERLAYS:
            return
        if text == "{":
            group.arguments_due = max(0, group.arguments_due - 1)
            self.groups.append(_Group(group.is_text or self._follows_text_command()))
        elif text == "}" and len(self.groups) > 1:
            self.groups.pop()
        elif text in ARGUMENT_COUNTS:
            group.arguments_due = ARGUMENT_COUNTS[text]
        elif group.arguments_due:
            group.arguments_due = max(0, group.arguments_due - (1 if text[0] == "\\" else len("".join(text.split()))))
        self.result.tokens.append(Token(" ", token.origin) if text == PARAGRAPH else token)

    def _ensured(self, command: Token) -> None:
        """`\\ensuremath` makes no group in a formula, so a command at its end takes its argument from beyond."""
        tokens = self.stream.argument()
        is_open = bool(tokens) and tokens[-1].text in ARGUMENT_COUNTS
        self.stream.push(tokens if is_open else group(tokens, command.origin))

    def _overlay(self, command: str, slides: str) -> None:
        """Read a beamer overlay.

        Parts that appear one by one and stay make one formula; those that alternate do not.
        """
        if command == "\\only":
            self.only_on.add(slides)
            if len(self.only_on) > 1 and not all(named.endswith("-") for named in self.only_on):
                self.result.problem = self.result.problem or "the formula differs from slide to slide"

    def _follows_text_command(self) -> bool:
        earlier = [token.text for token in self.result.tokens[-2:] if token.text.strip(" *")]
        return bool(earlier) and earlier[-1] in TEXT_COMMANDS

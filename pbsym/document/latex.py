"""Scanning LaTeX: articles, slides, chapters and style files."""

import re
from collections.abc import Callable, Sequence

from pbsym.document import vocabulary
from pbsym.document.builder import Builder
from pbsym.document.formulas import collect, skip_layout
from pbsym.document.tokens import PARAGRAPH, Stream, Token, spell, text_of, tokenize

# Scans the first of some file names that exists; told where it was asked for and whether it may be absent
Include = Callable[[Sequence[str], int, bool], None]

_THEOREM_DECLARATIONS = frozenset({"\\newtheorem", "\\spnewtheorem", "\\newmdtheoremenv", "\\newtcbtheorem"})
_GROUP = "{"  # braces that are no argument: definitions made inside them end with them
_MARKUP = re.compile(r"(\$[^$]*\$)|\\(?:label|footnote|cite\w*|ref)\{[^{}]*\}|\\[A-Za-z@]+\*?|\\.|[{}]")


def _may_take_argument(token: str) -> bool:
    return token != PARAGRAPH and (token[0] == "\\" or token.rstrip()[-1] in "}]>*")


class LatexScanner:
    """Scans one file. `kinds` holds the theorem-like environments that the document has declared."""

    def __init__(self, builder: Builder, include: Include, kinds: dict[str, str]) -> None:
        self.builder, self.include, self.kinds = builder, include, kinds
        self.macros = builder.macros
        self.stream = Stream(tokenize(builder.source.text), builder.source.file)
        self._braces: list[str] = []  # for each open brace, the environment that closes with it, if any
        self._muted_outside = builder.muted
        self._optional: set[str] = set()  # files whose existence the author has asked about
        self._argument_may_follow = False
        self._finished = False

    def scan(self) -> None:
        while not self._finished and (token := self.stream.next()) is not None:
            if token.text[0] != "\\":
                self._character(token)
            elif not self.macros.expand(token, self.stream):
                self._command(token)
            if not token.text.isspace():
                self._argument_may_follow = _may_take_argument(token.text)

    def _character(self, token: Token) -> None:
        text = token.text
        if text == "$":
            double = self.stream.peek() == "$" and self.stream.take("$")
            self._formula(token, "$$" if double else "$", display=double)
        elif text == "{":
            self._braces.append("" if self._argument_may_follow else _GROUP)
            if self._braces[-1]:
                self.macros.open_scope()
        elif text == "}":
            name = self._braces.pop() if self._braces else ""
            if name == _GROUP:
                self.macros.close_scope()
            elif name:
                self.builder.end(name, token.origin)
        elif text == "&":
            self.builder.paragraph(token.origin)
        elif text[0] == "%":
            self.builder.directive(text, token.origin)
        else:
            self.builder.prose(vocabulary.PROSE_SYMBOLS.get(text, text), token.origins())

    def _command(self, token: Token) -> None:
        name, stream, builder = token.text, self.stream, self.builder
        if name in vocabulary.OVERLAY_COMMANDS:
            stream.optional("<", ">")
        if name in ("\\(", "\\["):
            self._formula(token, "\\)" if name == "\\(" else "\\]", display=name == "\\[")
        elif name == "\\ensuremath":
            builder.formula(builder.collect(stream.argument()), token.origin, display=False)
        elif name in ("\\begin", "\\end"):
            self._environment(token)
        elif name == PARAGRAPH:
            builder.paragraph(token.origin)
        elif name == "\\\\":
            self._line_break(token)
        elif name in vocabulary.HEADING_LEVELS:
            self._skip_options()
            builder.heading(self._title(stream.argument()), vocabulary.HEADING_LEVELS[name], token.origin)
        elif name in vocabulary.ITEMS:
            self._item(token)
        elif name in vocabulary.ENCLOSING_COMMANDS:
            self._skip_options()
            if stream.take("{"):
                self._braces.append(name)
                builder.begin(name, vocabulary.ENCLOSING_COMMANDS[name], token.origin)
        elif name in vocabulary.REFERENCES or name in vocabulary.CITATIONS:
            self._skip_options()
            label = text_of(stream.argument())
            builder.stand_in(f"({label})" if name in vocabulary.REFERENCES else "[cite]", token.origin)
        elif name in vocabulary.PROSE_SYMBOLS:
            builder.stand_in(vocabulary.PROSE_SYMBOLS[name], token.origin)
        elif name in vocabulary.SETTINGS:
            self._skip_arguments(vocabulary.SETTINGS[name])
        else:
            self._declaration(token)

    def _declaration(self, token: Token) -> None:
        name, stream = token.text, self.stream
        if name in vocabulary.INCLUDES or name in vocabulary.IMPORTS:
            self._skip_options()
            folder = self._file_name().rstrip("/") + "/" if name in vocabulary.IMPORTS else ""
            file = folder + self._file_name()
            self.include([f"{file}.tex", file], token.origin, name == "\\InputIfFileExists" or file in self._optional)
        elif name == "\\IfFileExists":
            file = self._file_name()
            self._optional |= {file, file.removesuffix(".tex")}
        elif name in vocabulary.PACKAGES:
            self._skip_options()
            self._packages(token)
        elif name in _THEOREM_DECLARATIONS:
            self._skip_options()
            environment = text_of(stream.argument())
            stream.optional()
            title = self._title(stream.argument())
            self.kinds[environment] = (
                vocabulary.kind_named(title) or vocabulary.kind_named(environment) or title.lower()
            )
            stream.optional()
        elif name == "\\begingroup":
            self.macros.open_scope()
        elif name == "\\endgroup":
            self.macros.close_scope()
        elif name == "\\endinput":
            self._finished = True
        elif name in self.macros.runaways and not self.builder.muted:
            self.builder.notice(token.origin, f"the macro {name} never finishes expanding")

    def _packages(self, command: Token) -> None:
        was_muted, self.builder.muted = self.builder.muted, True
        for package in self._file_name().split(","):
            self.include([package.strip() + vocabulary.PACKAGES[command.text]], command.origin, True)
        has_preamble = command.text == "\\documentclass" and "{document}" in self.builder.source.text
        self.builder.muted = was_muted or has_preamble

    def _file_name(self) -> str:
        if self.stream.take("{"):
            return text_of(self.macros.expanded(self.stream.until("}") or [])).strip('"')
        tokens: list[Token] = []
        while (token := self.stream.next()) is not None:
            if token.text[0] in "\\\n{}" or (tokens and token.text[0].isspace()):
                self.stream.push([token])
                break
            tokens.append(token)
        return text_of(tokens).partition(" ")[0]

    def _formula(self, opening: Token, closing: str, *, display: bool, environment: str = "") -> None:
        found = collect(self.stream, self.macros, closing)
        self.builder.formula(found, opening.origin, display=display, environment=environment)

    def _environment(self, command: Token) -> None:
        name = text_of(self.stream.argument())
        base, spelled = name.rstrip("*"), f"{command.text}{{{name}}}"
        kind = self.kinds.get(name) or vocabulary.kind_named(base)
        is_standard = base in vocabulary.DISPLAY_ENVIRONMENTS or base in vocabulary.LIST_ENVIRONMENTS
        if spelled in self.macros.table and not kind and not is_standard:
            self.macros.use(spelled, command.origin, self.stream)
        elif name == "document":
            self._finished = command.text == "\\end"
            self.builder.muted, self.builder.in_preamble = self._muted_outside, False
        elif command.text == "\\end":
            self.macros.close_scope()
            self.builder.end(name, command.origin)
        elif base in vocabulary.DISPLAY_ENVIRONMENTS or base == "math":
            skip_layout(base, self.stream)
            self._formula(command, f"\\end{{{name}}}", display=base != "math", environment=base)
        elif base in vocabulary.SKIPPED_ENVIRONMENTS:
            self._skip_environment(name)
        else:
            self.macros.open_scope()
            self._begin(name, kind, command.origin)

    def _begin(self, name: str, kind: str | None, origin: int) -> None:
        base = name.rstrip("*")
        self.stream.optional("<", ">")
        if base in vocabulary.LAYOUT_ENVIRONMENTS:
            self._skip_arguments(vocabulary.LAYOUT_ENVIRONMENTS[base])
        elif base in vocabulary.TABLE_ENVIRONMENTS:
            self._skip_arguments(vocabulary.TABLE_ENVIRONMENTS[base])
            self.builder.begin(name, "table", origin)
        elif base in vocabulary.LIST_ENVIRONMENTS:
            self._skip_options()
            self.builder.begin(name, "list", origin)
        elif base in vocabulary.TITLED_ENVIRONMENTS:
            self._skip_options()
            title = self._title(self.stream.optional("{", "}"))
            kind = (
                "frame" if base == "frame" else vocabulary.kind_named(title) or vocabulary.kind_named(base) or "block"
            )
            self.builder.begin(name, kind, origin, title)
        else:
            self.builder.begin(name, kind or base.lower(), origin, self._title(self.stream.optional()))

    def _skip_environment(self, name: str) -> None:
        depth = 1
        while depth and (token := self.stream.next()) is not None:
            if token.text in ("\\begin", "\\end") and text_of(self.stream.argument()) == name:
                depth += 1 if token.text == "\\begin" else -1

    def _item(self, command: Token) -> None:
        label = self.stream.optional() or []
        has_formula = any(token.text in ("$", "\\(") for token in label)
        self.builder.item("" if has_formula else self._title(label), command.origin)
        if has_formula:
            self.stream.push(label)

    def _line_break(self, token: Token) -> None:
        if self.stream.peek() == "[":
            self.stream.optional()
        if self.builder.innermost() == "table":
            self.builder.paragraph(token.origin)
        else:
            self.builder.stand_in(" ", token.origin)

    def _title(self, tokens: list[Token] | None) -> str:
        text, _ = spell(self.macros.expanded(tokens or []))
        text = text.replace("\\(", "$").replace("\\)", "$").replace("~", " ")
        return _MARKUP.sub(lambda match: match[1] or "", text).strip()

    def _skip_options(self) -> None:
        self.stream.take("*")
        while self.stream.optional() is not None:
            pass

    def _skip_arguments(self, count: int) -> None:
        self._skip_options()
        for _ in range(count):
            self.stream.argument()

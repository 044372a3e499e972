"""Scanning LaTeX: articles, slides, chapters and style files."""

import re
from collections.abc import Callable, Sequence

from pbsym.document import vocabulary
from pbsym.document.builder import Builder
from pbsym.document.formulas import collect, skip_layout
from pbsym.document.latex_files import Include, LatexFiles, LatexState
from pbsym.document.macro_table import Macro
from pbsym.document.model import Severity
from pbsym.document.tokens import PARAGRAPH, Stream, Token, marked, spell, text_of, tokenize

_THEOREM_DECLARATIONS = frozenset({"\\newtheorem", "\\spnewtheorem", "\\newmdtheoremenv", "\\newtcbtheorem"})
_GROUP = "{"  # braces that are no argument: definitions made inside them end with them
_CHANGES_WHAT_IS_READ = re.compile(  # in the begin code of an environment
    rf"\\[(\[]|\\(?:@skipbody|comment|endgroup|(?:begin\{{|csname\s*|start@)?(?:{'|'.join(vocabulary.DISPLAY_ENVIRONMENTS)}))"
    r"(?![A-Za-z])|\$\$|^[^$]*\$[^$]*$"
)
_MARKUP = re.compile(r"(\$[^$]*\$)|\\(?:label|footnote|cite\w*|ref)\{[^{}]*\}|\\[A-Za-z@]+\*?|\\.|[{}]")


def _may_take_argument(token: str) -> bool:
    return token != PARAGRAPH and (token[0] == "\\" or token.rstrip()[-1] in "}]>*")


def _changes_what_is_read(begin: Macro) -> bool:
    """Whether the begin code of a theorem-like environment does more than set its look: opens a formula, or hides."""
    takes_body = any(parameter.kind == "body" for parameter in begin.parameters)
    return takes_body or _CHANGES_WHAT_IS_READ.search(spell(begin.body)[0]) is not None


class LatexScanner:
    """Scans one file. `exists` says whether any of some file names can be included."""

    def __init__(
        self, builder: Builder, include: Include, exists: Callable[[Sequence[str]], bool], state: LatexState
    ) -> None:
        self.builder, self.kinds = builder, state.kinds
        self.macros, self.table = builder.macros, builder.macros.table
        self._uncertain_outside = uncertain = builder.uncertain
        tokens = tokenize(builder.source.text)
        self.stream = Stream(marked(list(tokens), uncertain) if uncertain else tokens, builder.source.file)
        self.files = LatexFiles(builder, self.stream, include, exists, state)
        self._braces: list[str] = []  # for each open brace, the environment that closes with it, if any
        self._groups: list[str] = []  # for each `\begingroup`, the environment of the author's that it belongs to
        self._muted_outside = builder.muted
        self._argument_may_follow = False
        self._finished = False

    def scan(self) -> None:
        while not self._finished and (token := self.stream.next()) is not None:
            self.builder.uncertain = token.uncertain
            if token.text[0] != "\\":
                self._character(token)
            elif self.macros.expand(token, self.stream):
                self._argument_may_follow = False
                continue
            else:
                self._command(token)
            if not token.text.isspace():
                self._argument_may_follow = _may_take_argument(token.text)
        self.builder.uncertain = self._uncertain_outside

    def _character(self, token: Token) -> None:
        text = token.text
        if text == "$":
            double = self.stream.peek() == "$" and self.stream.take("$")
            self._formula(token, "$$" if double else "$", display=double)
        elif text == "{":
            self._braces.append("" if self._argument_may_follow else _GROUP)
            if self._braces[-1]:
                self.table.open_scope()
        elif text == "}":
            name = self._braces.pop() if self._braces else ""
            if name == _GROUP:
                self.table.close_scope()
            elif name:
                self.builder.end(name, token.origin)
        elif text == "&":
            self.builder.cell(token.origin)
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
        elif not self.files.carry_out(token):
            self._declaration(token)

    def _declaration(self, token: Token) -> None:
        name, stream = token.text, self.stream
        if name in _THEOREM_DECLARATIONS:
            self._skip_options()
            environment = text_of(stream.argument())
            self.macros.counters.volatile.add(text_of(stream.optional()))
            title = self._title(stream.argument())
            self.kinds[environment] = (
                vocabulary.kind_named(title) or vocabulary.kind_named(environment) or title.lower()
            )
            stream.optional()
        elif name == "\\begingroup":
            self._open_group("")
        elif name == "\\endgroup":
            self.table.close_scope()
            self.builder.end(self._groups.pop() if self._groups else "", token.origin)
        elif name in ("\\@skipbody", "\\comment") and not token.written and any(self._groups):
            self._skip_body(next(filter(None, reversed(self._groups))), token, nested=False)
        elif name == "\\endinput":
            self._finish(token)
        elif name in self.macros.runaways and not self.builder.muted:
            self.builder.notice(token.origin, f"the macro {name} never finishes expanding", Severity.SKIPPED)

    def _finish(self, command: Token) -> None:
        self._finished = command.uncertain == self._uncertain_outside  # else TeX may read on

    def _open_group(self, environment: str) -> None:
        self.table.open_scope()
        self._groups.append(environment)

    def _formula(self, opening: Token, closing: str, *, display: bool, environment: str = "") -> None:
        found = collect(self.stream, self.macros, closing)
        self.builder.formula(found, opening.origin, display=display, environment=environment)

    def _environment(self, command: Token) -> None:
        name = text_of(self.stream.argument())
        base = name.rstrip("*")
        kind = self.kinds.get(name) or vocabulary.kind_named(base)
        macro = None if base in vocabulary.LIST_ENVIRONMENTS else self.macros.environment(name)
        if macro and macro.uncertain and command.text == "\\begin":
            self._mark_body(name, macro.uncertain)
        if name == "document":
            if command.text == "\\end":
                self._finish(command)
            self.builder.muted, self.builder.in_preamble = self._muted_outside, False
        elif macro and (not kind or _changes_what_is_read(macro)):
            if command.text == "\\begin":
                self._open_group(name)
                if kind:
                    self.builder.begin(name, kind, command.origin)
            self.macros.use_environment(command, name, self.stream)
        elif command.text == "\\end":
            self.table.close_scope()
            self.builder.end(name, command.origin)
        elif base in vocabulary.DISPLAY_ENVIRONMENTS or base == "math":
            skip_layout(base, self.stream)
            self._formula(command, f"\\end{{{name}}}", display=base != "math", environment=base)
        elif base in vocabulary.SKIPPED_ENVIRONMENTS:
            self.table.open_scope()
            self._skip_body(name, command._replace(uncertain=""), nested=name != "comment")
        else:
            self.table.open_scope()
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

    def _skip_body(self, name: str, command: Token, *, nested: bool) -> None:
        if command.uncertain:
            self._mark_body(name, command.uncertain)
        elif self.stream.environment_body(name, nested=nested) is None:
            self.builder.notice(command.origin, f"the environment {name} is never closed")

    def _mark_body(self, name: str, uncertain: str) -> None:
        self.stream.reread(marked(self.stream.environment_body(name) or [], uncertain))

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
            self.builder.cell(token.origin, ends_row=True)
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

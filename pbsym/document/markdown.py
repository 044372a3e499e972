"""Scanning Markdown in its dialects, and with it HTML and plain text: from its blocks to ours."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from pbsym.document.builder import Builder
from pbsym.document.latex_files import Include
from pbsym.document.markdown_blocks import Dialect, FenceInfo, blocks_of
from pbsym.document.markdown_formulas import is_bare_formula, wordless_end, words_in
from pbsym.document.markdown_inline import InlineScanner, plain_title
from pbsym.document.model import Severity
from pbsym.document.site_macros import Header, read_front_matter
from pbsym.document.vocabulary import kind_named

_HEADING = re.compile(r"(#{1,6})(?:[ \t]+|(?=[A-Z]))(.*)")  # also where CommonMark sees none, as in `#Title`
_RULE = re.compile(r"(?:[-*_=][ \t]*){3,}|\|?(?:[ \t]*:?-+:?[ \t]*\|)+(?:[ \t]*:?-+:?)?")
_NOT_CONTENT = re.compile(r"""import\s.*(?:from\s+["']|["'];?$)|export\s+(?:const|default|function)\s|\([\w:-]+\)=$""")
_CALLOUT = re.compile(r"\[!(\w+)\][-+]?[ \t]*")
_CHECKBOX = re.compile(r"\[[ xX]\][ \t]+")
_BLANK_LINE = re.compile(r"[ \t>]*\n")
_BETWEEN_EQUATIONS = re.compile(r"\n[ \t>]*\n")
_OPTIONS = re.compile(r"(?:[ \t>]*:[\w-]+:.*\n)*(?:[ \t>]*---\n(?s:.*?)\n[ \t>]*---\n)?")
_LIST_TOKENS = ("bullet_list", "ordered_list")
# Directives whose first line is already their text
_UNTITLED = frozenset("note tip hint warning caution danger important attention error seealso".split())


class MarkdownScanner:
    """The parser says where the blocks are. A formula or a comment may still run on over several of them."""

    def __init__(self, builder: Builder, include: Include, header: Header, dialect: Dialect) -> None:
        self.builder, self.include, self.header, self.dialect = builder, include, header, dialect
        self.text = builder.source.text
        self.inline = InlineScanner(builder, include, percent_comments=dialect == "md")
        self._starts = [0, *(match.end() for match in re.finditer("\n", self.text)), len(self.text) + 1]
        self._position = 0  # all before it has been scanned
        self._containers: list[str] = []  # the name of the environment of each; empty if a formula ran over its start
        self._colons: list[str] = []
        self._wordless_until = 0

    def scan(self, layout: str) -> None:
        """Scan the text. `layout` is the text as the parser is to see it."""
        body = read_front_matter(self.text, self.builder, self.header)
        blanked = "\n" * self.text.count("\n", 0, body) + layout[body:]
        tokens = blocks_of(blanked, self.builder.source.file, self.dialect)
        tokens = [token for token in tokens if not token.type.startswith(_LIST_TOKENS)]
        for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
            if token.type in ("paragraph_open", "paragraph_close", "heading_open", "heading_close"):
                continue
            if token.nesting > 0:
                self._open(token, continues_list=_is_item(before, -1))
            elif token.nesting < 0:
                self._close(list_goes_on=_is_item(token, -1) and _is_item(after, 1))
            else:
                self._leaf(token, before)

    def _start(self, token: Token) -> int:
        """The offset of the first character of a block."""
        start = self._starts[_first_line(token)]
        line = self.text[start : self.inline.line_end(start)]
        return start + len(line) - len(line.lstrip())

    def _open(self, token: Token, *, continues_list: bool) -> None:
        start, name = self._start(token), f"container {len(self._containers)}"
        if start < self._position:
            self._containers.append("")
            return
        self._containers.append(name)
        if _is_item(token, 1):
            if not (continues_list and self.builder.is_open(name)):
                self.builder.begin(name, "list", start)
            label = token.info + token.markup
            self.builder.item("" if label in "-*+•" else label, start)
        elif token.type == "directive_open":
            self._begin_directive(name, token)
        elif token.info:
            kind, _, title = token.info.partition(" ")
            kind = kind if kind == "footnote" else kind_named(kind) or "block"
            self.builder.begin(name, kind, start, title.strip('"'))

    def _close(self, *, list_goes_on: bool) -> None:
        self._containers.pop()
        if not list_goes_on:
            self.builder.end(f"container {len(self._containers)}", min(self._position, len(self.text)))

    def _begin_directive(self, name: str, token: Token) -> None:
        info, start = FenceInfo.of(token.info), self._start(token)
        kind = kind_named(re.sub(r"prf:|callout-", "", f"{info.name} {info.options}"))
        is_sentence = "$" in info.argument and (info.argument.endswith(".") or info.name in _UNTITLED)
        self.builder.begin(name, kind or "block", start, "" if is_sentence else plain_title(info.argument))
        if is_sentence:
            self._line(self.text.index(info.argument, start), self.inline.line_end(start))

    def _leaf(self, token: Token, before: Token | None) -> None:
        start = self._start(token)
        if token.type == "inline" and before and before.type == "heading_open" and _is_title(token, before):
            if start >= self._position:
                self.builder.heading(plain_title(token.content.rstrip("# ")), int(before.tag[1]), start)
        elif token.type in ("inline", "html_block"):
            self._paragraph(token)
        elif start < self._position:
            return
        elif token.type == "fence":
            self._fence(token)
        elif token.type == "colons":
            self._colon_line(token)
        elif token.type == "comment":
            self.builder.directive(token.content, start)
        else:
            self.builder.paragraph(start)

    def _lines(self, token: Token) -> Iterator[tuple[int, int]]:
        """The start and end of each line of a block, without the marks of its containers."""
        for number, line in enumerate(token.content.split("\n"), _first_line(token)):
            if line.strip():
                start = self._starts[number]
                end = start + len(self.text[start : self._starts[number + 1] - 1].rstrip())
                yield end - len(line.strip()), end

    def _paragraph(self, token: Token) -> None:
        lines = list(self._lines(token))
        is_raw = self.dialect == "html" or (token.type == "html_block" and "markdown=" not in token.content)
        is_table = any(
            "|" in self.text[start:end] and _RULE.fullmatch(self.text[start:end][:1000]) for start, end in lines
        )
        for start, end in lines:
            if start >= self._position:
                self.inline.code_limit = 0 if is_raw else end if is_table else lines[-1][1]
                self._line(start, end, stands_alone=len(lines) == 1, in_table=is_table)
                if _BLANK_LINE.match(self.text, self._position):
                    self.builder.paragraph(min(self._position, len(self.text)))

    def _line(self, start: int, end: int, *, stands_alone: bool = False, in_table: bool = False) -> None:
        line = self.text[start:end]
        self._position = self.inline.line_end(start) + 1
        if self.dialect == "html":
            self._position = self.inline.scan(start)
        elif (heading := _HEADING.match(line)) and (heading[0][len(heading[1])].isspace() or "$" not in line):
            self.builder.heading(plain_title(heading[2].rstrip("# ")), len(heading[1]), start)
        elif _RULE.fullmatch(line[:1000]):
            self.builder.paragraph(start)
        elif self.dialect == "txt" and stands_alone and _looks_like_a_title(line):
            self.builder.heading(plain_title(line), 1, start)
        elif line.startswith("%") and not line.startswith("%%") and "pbsym" in line:
            self.builder.directive(line, start)
        elif not _NOT_CONTENT.match(line) or ("$" in line and self.dialect != "mdx"):
            self._content(start, in_table=in_table or line.startswith("|"))

    def _content(self, start: int, *, in_table: bool) -> None:
        if self._containers and (callout := _CALLOUT.match(self.text, start)):  # as in Obsidian and on GitHub
            self.builder.end(self._containers[-1], start)
            self.builder.begin(self._containers[-1], kind_named(callout[1]) or "block", start)
            start = callout.end()
        elif self._containers and (checkbox := _CHECKBOX.match(self.text, start)):
            start = checkbox.end()
        if start >= self._wordless_until:
            self._wordless_until = end = wordless_end(self.text, start)
            if is_bare_formula(self.text[start:end], needs_command=self.dialect != "txt"):
                self.inline.formula(start, start, end, display=True)
                start = end
        self._position = self.inline.scan(start, in_table=in_table)

    def _colon_line(self, token: Token) -> None:
        """The start or end of an environment in MyST, Quarto, bookdown or Docusaurus."""
        if token.info:
            self._colons.append(f"colons {len(self._colons)}")
            self._begin_directive(self._colons[-1], token)
        elif self._colons:
            self.builder.end(self._colons.pop(), self._start(token))

    def _fence(self, token: Token) -> None:
        info, start = FenceInfo.of(token.info), self._start(token)
        below = _first_line(token) + 1
        first, end = (
            min(self._starts[below + n], len(self.text)) for n in (0, len(re.findall(r".*\n|.+", token.content)))
        )
        if info.name == "math":
            self._equations(info, start, first, end)
        elif info.name == "include" and not re.search(r":(?:literal|code):", token.content):
            self.include([info.argument], start, False)
        elif child := re.search(r"""child\s*[=:]\s*(?:c\()?((?:["'][^"'\n]+["'][, ]*)+)""", _chunk_options(token)):
            for name in re.findall(r"""["']([^"']+)["']""", child[1]):
                self.include([name], start, False)
        else:
            if not info.is_code and info.name != "include" and re.search(r"\$|\\[(\[]|\\begin|math:", token.content):
                message = f"the mathematics in this {{{info.name}}} block is not read"
                self.builder.notice(start, message, Severity.SKIPPED)
            self.builder.paragraph(start)

    def _equations(self, info: FenceInfo, origin: int, start: int, end: int) -> None:
        """The formulas of a `math` fence. In MyST one may stand on the first line, and blank lines divide them."""
        if info.braced and info.argument:
            first = self.text.index(info.argument, origin)
            self.inline.formula(origin, first, first + len(info.argument), display=True)
        if options := _OPTIONS.match(self.text, start, end):
            start = options.end()
        is_divided = info.braced and "\\begin" not in self.text[start:end]
        for gap in _BETWEEN_EQUATIONS.finditer(self.text, start, end) if is_divided else ():
            self.inline.formula(origin, start, gap.start(), display=True)
            start = gap.end()
        self.inline.formula(origin, start, end, display=True)


def _is_item(token: Token | None, nesting: int) -> bool:
    return token is not None and token.nesting == nesting and token.type.startswith(("list_item", "item"))


def _is_title(content: Token, opening: Token) -> bool:
    """Whether a heading is meant as one. A sentence with a formula above `---` is text before a rule."""
    text = content.content
    is_text = "\n" in text or "$$" in text or (re.search(r"\$|\\[(\[]", text) is not None and text[-1] in ".$]")
    return opening.markup[0] == "#" or not is_text


def _looks_like_a_title(line: str) -> bool:
    """Whether a line of plain text is a title: short, mostly in capitalised words, and ending no sentence."""
    if len(line) > 90 or line[-1] in ".,:;!?" or re.search(r"[$\\=<]", line):
        return False
    words = [word for word in words_in(line) if len(word) > 3]
    labelled = bool(words) and kind_named(" ".join(words[:2])) is not None
    return labelled or (len(words) > 1 and sum(word[0].isupper() for word in words) * 3 > len(words) * 2)


def _first_line(token: Token) -> int:
    return token.map[0] if token.map else 0


def _chunk_options(fence: Token) -> str:
    """The options of a knitr chunk, in the braces or in `#|` lines."""
    return "\n".join([fence.info, *re.findall(r"(?m)^#\|.*", fence.content)]) if fence.info.startswith("{") else ""

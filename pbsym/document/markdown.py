"""Scanning Markdown in its dialects, and with it HTML and plain text: the structure of lines and paragraphs."""

import re
from typing import Literal

from pbsym.document.builder import Builder
from pbsym.document.latex import Include
from pbsym.document.markdown_formulas import is_bare_formula, wordless_end, words_in
from pbsym.document.markdown_inline import InlineScanner, plain_title
from pbsym.document.site_macros import define_site_macros
from pbsym.document.vocabulary import kind_named

Dialect = Literal["md", "txt", "html"]

FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[^\n]*[:=]|#)(.*?)\n(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
_MARGIN = re.compile(r"(?:[ \t]*>(?!=))*[ \t]*")
_FENCE = re.compile(r"(`{3,}(?=[^`]*$)|~{3,}|:{3,})\s*(.*)")
_HEADING = re.compile(r"(#{1,6})(?:[ \t]+|(?=[A-Z]))(.*)")
_UNDERLINE = re.compile(r"(?:={3,}|-{3,})[ \t]*(?:\n|\Z)")
_RULE = re.compile(r"(?:[-*_=][ \t]*){3,}|\|?(?:[ \t]*:?-+:?[ \t]*\|)+(?:[ \t]*:?-+:?)?")
_BULLET = re.compile(r"(?:[-*+•]|(\d{1,3}[.)]|\(?[a-h]\)|\((?:[ivx]{1,4})\)))[ \t]+(?:\[[ xX]\][ \t]+)?")
_NOT_CONTENT = re.compile(
    r"""import\s.*(?:from\s+["']|["'];?$)|export\s+(?:const|default|function)\s|\[[^\]^]+\]:\s|\([\w:-]+\)=$|:[\w-]+:(?:\s|$)"""
)
_CALLOUT = re.compile(r"\[!(\w+)\][-+]?[ \t]*")
_OPTIONS = re.compile(r"(?:[ \t]*:[\w-]+:.*\n)*")
_CODE_OPTIONS = ("code", "literal", "raw", "figure", "image", "toctree", "bibliography")


class MarkdownScanner:
    def __init__(self, builder: Builder, include: Include, dialect: Dialect) -> None:
        self.builder, self.include, self.dialect = builder, include, dialect
        self.text = builder.source.text
        self.inline = InlineScanner(builder, include)
        self._fences: list[str] = []
        self._after_blank = True
        self._in_list = False
        self._wordless_until = 0
        self._may_indent = False  # under a list item, an admonition or an HTML tag, indented text is not code

    def scan(self) -> None:
        position = 0
        if front := FRONT_MATTER.match(self.text):
            define_site_macros(front[2], self.builder.macros)
            position = front.end()
        while position < len(self.text):
            position = self._line(position)

    def _line(self, start: int) -> int:
        """Scan the line at `start`, with all that it opens. Returns where the next line starts."""
        end = self.inline.line_end(start)
        margin = _MARGIN.match(self.text, start, end)
        first = margin.end() if margin else start
        line = self.text[first:end].rstrip()
        if ">" not in self.text[start:first]:
            self.builder.end("callout", start)
        elif callout := _CALLOUT.match(line):  # as in Obsidian and on GitHub
            self.builder.end("callout", start)
            self._end_list(start)
            self.builder.begin("callout", kind_named(callout[1]) or "block", first)
            return self.inline.scan(first + callout.end())
        if not line:
            self.builder.paragraph(start)
            self._after_blank = True
            return end + 1
        indent = len(self.text[start:first].rpartition(">")[2].expandtabs(4))
        if indent >= 4 and self._after_blank and self.dialect == "md" and not (self._may_indent or self._fences):
            return end + 1
        after_blank, self._after_blank = self._after_blank, False
        if indent < 2 and after_blank and not _BULLET.match(line):
            self._end_list(start)
        if indent < 4 and (after_blank or not self._may_indent):
            self._may_indent = self._in_list or line.startswith(("<", "!!!", "???", "[^", "\\begin"))
        if self.dialect == "html":
            return self.inline.scan(first)
        return self._structure(line, first, end, after_blank) or self._content(line, first)

    def _structure(self, line: str, first: int, end: int, after_blank: bool) -> int | None:
        if fence := _FENCE.match(line):
            return self._fence(fence[1], fence[2], first, end)
        if heading := _HEADING.match(line):
            self._heading(heading[2], len(heading[1]), first)
        elif _RULE.fullmatch(line[:1000]):
            self.builder.paragraph(first)
        elif after_blank and (underline := _UNDERLINE.match(self.text, end + 1)) and "$$" not in line:
            self._heading(line, 1 if underline[0][0] == "=" else 2, first)
            return underline.end()
        elif self.dialect == "txt" and after_blank and self._is_title(line, end):
            self._heading(line, 1, first)
        elif line.startswith("%") and "pbsym" in line:
            self.builder.directive(line, first)
        elif not _NOT_CONTENT.match(line):
            return None
        return end + 1

    def _content(self, line: str, first: int) -> int:
        if bullet := _BULLET.match(line):
            if not self._in_list:
                self.builder.begin("list", "list", first)
            self._in_list = self._may_indent = True
            self.builder.item(bullet[1] or "", first)
            first += bullet.end()
            if fence := _FENCE.match(line[bullet.end() :]):
                return self._fence(fence[1], fence[2], first, self.inline.line_end(first))
        if first >= self._wordless_until:
            self._wordless_until = end = wordless_end(self.text, first)
            if is_bare_formula(self.text[first:end], needs_command=self.dialect == "md"):
                self.inline.formula(first, first, end, display=True)
                first = end
        return self.inline.scan(first, in_table=line.startswith("|"))

    def _is_title(self, line: str, end: int) -> bool:
        """In plain text a title is a short line by itself, mostly in capitalised words, that ends no sentence."""
        stands_alone = not self.text[end : self.inline.line_end(end + 1)].strip()
        if not stands_alone or len(line) > 90 or line[-1] in ".,:;!?" or re.search(r"[$\\=<]", line):
            return False
        words = [word for word in words_in(line) if len(word) > 3]
        labelled = bool(words) and kind_named(" ".join(words[:2])) is not None
        return labelled or (len(words) > 1 and sum(word[0].isupper() for word in words) * 3 > len(words) * 2)

    def _heading(self, title: str, level: int, origin: int) -> None:
        self._end_list(origin)
        self.builder.heading(plain_title(title.rstrip("# ")), level, origin)
        self._after_blank = True

    def _end_list(self, origin: int) -> None:
        if self._in_list:
            self.builder.end("list", origin)
        self._in_list = False

    def _fence(self, fence: str, info: str, start: int, end: int) -> int:
        """Code, a formula, or the start or end of an environment in MyST, Quarto, bookdown or Docusaurus."""
        if not info and self._fences and fence.startswith(self._fences[-1]):
            self._end_list(start)
            self.builder.end(self._fences.pop(), start)
            return end + 1
        name = re.findall(r"^\{?\s*([\w:.#=-]*)", info)[0]
        title = plain_title(info.partition("}")[2] if info.startswith("{") else info.partition(" ")[2])
        if name == "include":
            self.include([title], start, False)
        elif name != "math" and not name.startswith(_CODE_OPTIONS) and _holds_prose(fence, info, name):
            self._end_list(start)
            self._fences.append(fence)
            words = info.partition("}")[0] if info.startswith("{") else name
            kind = kind_named(re.sub(r"prf:|callout-", "", words)) or "block"
            self.builder.begin(fence, kind, start, title)
            return end + 1
        closing = re.compile(rf"^[ \t>]*{fence}{fence[0]}*[ \t]*$", re.MULTILINE).search(self.text, end)
        body_end, after = closing.span() if closing else (len(self.text), len(self.text))
        if name == "math":
            options = _OPTIONS.match(self.text, min(end + 1, body_end), body_end)
            self.inline.formula(start, options.end() if options else end, body_end, display=True)
        elif child := re.search(r"""child\s*=\s*["']([^"']+)""", info):
            self.include([child[1]], start, False)
        else:
            self.builder.paragraph(start)
        return after + 1


def _holds_prose(fence: str, info: str, name: str) -> bool:
    if fence[0] == ":":
        return True
    is_directive = info.startswith("{") and not name.endswith("algorithm")
    return is_directive and (name.startswith("prf:") or name in ("dropdown", "margin") or kind_named(name) is not None)

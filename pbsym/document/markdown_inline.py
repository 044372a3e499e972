"""Scanning within a line of Markdown or HTML: formulas, code, comments, tags and emphasis."""

import html
import re
from collections.abc import Callable

from pbsym.document import vocabulary
from pbsym.document.builder import Builder
from pbsym.document.formulas import skip_layout
from pbsym.document.latex_files import Include
from pbsym.document.macro_definitions import DEFINERS
from pbsym.document.markdown_formulas import closing_dollar, formula_tokens, words_in
from pbsym.document.model import Severity
from pbsym.document.site_macros import define_site_macros
from pbsym.document.tokens import CODE, Stream

_DEFINERS = "|".join(map(re.escape, [*DEFINERS, "\\let"]))
_MARK = re.compile(
    rf"""
    (?=[\n!$%&*<\[\\\]_`{{|~]|http|\Z)(?:  # the look ahead only spares plain words the other tests
    (?P<newline>\n|\Z)
  | (?P<comment><!--|%%|\{{/\*|\{{%-?\s*comment\s*-?%\}}|\{{%-?\s*highlight\b)
  | (?P<delimited>\$\$|\$`(?=[^`\n]{{1,2000}}`\$)|\\\\?[(\[]|\{{math\}}`|\{{%\s*(?:katex|math)[^%\n]{{0,30}}%\}})
  | (?P<dollar>\$)
  | (?P<environment>\\(?P<side>begin|end)\s?\{{(?P<name>[A-Za-z]+\*?)\}}(?:\[(?P<title>[^\]\n]{{0,200}})\])?)
  | (?P<definition>(?:{_DEFINERS})(?![A-Za-z]))
  | (?P<code>(?:\{{[\w:]{{1,30}}\}})?`+)
  | (?P<include>\{{(?:\{{<|%)-?\s*include(?:_relative)?\s+["']?(?P<file>[^\s"'>%]+)[^}}\n]{{0,200}}\}}\}}?)
  | (?P<tag><(?P<closing>/?)(?P<element>[A-Za-z][\w-]{{0,30}})
        (?P<attributes>(?:\s+[\w:-]+(?:=(?:"[^"]{{0,2000}}"|'[^']{{0,2000}}'
        |\{{[^\n]{{0,500}}?\}}(?=[\s/>])|[^\s>$]{{1,200}}))?){{0,30}}+)\s*/?>)
  | (?P<strike>~~)
  | (?P<cell>\|)
  | (?P<escape>\\[!-/:-@^_`{{-~]|&\#?\w{{1,10}};)
  | (?P<reference>\\(?:eq|c|C|auto)?ref\{{(?P<label>[^{{}}\n]{{0,100}})\}})
  | (?P<styled>\\(?:text(?:bf|it)|emph)\{{(?P<words>[^{{}}$\n]{{0,200}})\}})
  | (?P<markup>!\[[^\]\n]{{0,500}}\]\([^)\]\n]*+\)|\[(?=[^\[\]\n]{{0,300}}\]\()
      |\]\([^)\s]{{0,500}}(?:\s"[^"\n]{{0,200}}")?\)
      |https?://[^\s<>)]+|\{{[%{{][^\n$]{{0,200}}?[%}}]\}}|\{{[\#:.][^}}\n]{{0,200}}\}}|\[\^\w{{1,30}}\]:?
      |(?<!\s)\*++|\*++(?!\s)|(?<!\w)_++|(?<!_)_++(?!\w))
    )
    """,
    re.VERBOSE,
)
_COMMENT_ENDS = {"<": "-->", "%%": "%%", "{/": "*/}", "comment": "endcomment", "highlight": "endhighlight"}
_CLOSINGS = {"$$": "$$", "$`": "`$", "{math}`": "`", "\\(": "\\)", "\\[": "\\]", "\\\\(": "\\\\)", "\\\\[": "\\\\]"}
_FORMULA_ELEMENTS = {"d-math": False, "inlinemath": False, "blockmath": True, "katex": False, "tex": False}
_CODE_ELEMENTS = frozenset("pre code script style kbd samp tt textarea svg d-code".split())
_STRUCK_ELEMENTS = frozenset({"del", "s", "strike"})
_BREAKING_ELEMENTS = frozenset("p table ul ol blockquote hr details summary section".split())
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")


def plain_title(title: str) -> str:
    return html.unescape(
        re.sub(r"(\$[^$]*\$)|<[^<>]*>|\{[#.:][^{}]*\}|\]\([^()]*\)|[*`\[]", r"\1", title[:500])
    ).strip()


class InlineScanner:
    def __init__(self, builder: Builder, include: Include, *, percent_comments: bool) -> None:
        self.builder, self.include = builder, include
        self.percent_comments = percent_comments  # Obsidian's, between `%%` and `%%`
        self.code_limit = 0  # where the block ends in which a code span must close
        self.text = builder.source.text
        self._next: dict[str, tuple[int, int]] = {}
        self._divisions: list[bool] = []
        self._paragraph_end = -1
        singles = len(re.findall(r"(?<![$\\])\$(?!\$)", self.text))
        self._doubles_are_inline = singles < len(re.findall(r"\w \$\$|\$\$[ ,.]+\w", self.text))  # as in Jekyll
        self._handlers: dict[str, Callable[[re.Match[str]], int | None]] = {
            "comment": self._comment,
            "delimited": self._delimited,
            "dollar": self._dollar,
            "environment": self._environment,
            "definition": self._definition,
            "code": self._code,
            "include": self._include,
            "tag": self._tag,
            "strike": self._strike,
            "escape": lambda match: self._stand_in(html.unescape(match[0].removeprefix("\\")), match),
            "reference": lambda match: self._stand_in(f"({match['label']})", match),
            "styled": lambda match: self._stand_in(match["words"], match),
            "markup": lambda match: match.end(),
        }

    def line_end(self, position: int) -> int:
        end = self._find("\n", position)
        return len(self.text) if end is None else end

    def scan(self, position: int, *, in_table: bool = False) -> int:
        """Scan to the end of the line, or of the line on which a formula or comment ends. Returns the next start."""
        has_cells = False
        while match := _MARK.search(self.text, position):
            self._prose(position, match.start())
            if match.lastgroup == "newline":
                self.builder.stand_in(" ", match.start())
                if has_cells:
                    self.builder.cell(match.start(), ends_row=True)
                return match.start() + 1
            if match.lastgroup == "cell" and in_table:
                self.builder.cell(match.start())
                position, has_cells = match.end(), True
                continue
            handler = self._handlers.get(match.lastgroup or "")
            after = handler(match) if handler else None
            if after is None:
                self._prose(*match.span())
            position = min(after or match.end(), len(self.text))
        return len(self.text)

    def formula(self, origin: int, start: int, end: int, *, display: bool, environment: str = "") -> None:
        tokens = formula_tokens(self.text, start, end, doubled=self.text.startswith("\\\\", origin))
        if environment:
            stream = Stream(tokens, self.builder.source.file)
            skip_layout(environment, stream)
            tokens = list(iter(stream.next, None))
        found = self.builder.collect(tokens)
        found.end = end
        self.builder.formula(found, origin, display=display, environment=environment)

    def _prose(self, start: int, end: int) -> None:
        self.builder.prose(self.text[start:end], range(start, end))

    def _stand_in(self, text: str, match: re.Match[str]) -> int:
        self.builder.stand_in(text, match.start())
        return match.end()

    def _find(self, wanted: str, start: int, limit: int | None = None) -> int | None:
        """Like `str.find`, but a text full of unclosed marks is not searched again for each."""
        searched_from, found = self._next.get(wanted, (start + 1, 0))
        if start < searched_from or 0 <= found < start:
            found = self.text.find(wanted, start)
            self._next[wanted] = (start, found)
        return None if found < 0 or (limit is not None and found >= limit) else found

    def _end_of_paragraph(self, position: int) -> int:
        if position > self._paragraph_end:
            blank = _BLANK_LINE.search(self.text, position)
            self._paragraph_end = blank.start() if blank else len(self.text)
        return self._paragraph_end

    def _comment(self, match: re.Match[str]) -> int | None:
        closing = next(closing for mark, closing in _COMMENT_ENDS.items() if mark in match[0])
        end = self._find(closing, match.end() - 2 if closing == "-->" else match.end())  # `<!-->` is a whole comment
        if end is None or (closing == "%%" and not self._is_percent_comment(match.start(), end)):
            return None
        self.builder.directive(self.text[match.end() : end].strip("-"), match.start())
        return (self._find("%}", end) or end) + 2 if closing.startswith("end") else end + len(closing)

    def _is_percent_comment(self, start: int, end: int) -> bool:
        """A `%%` in the middle of a line may be R's remainder, so its partner must be in the same paragraph."""
        starts_line = not self.text[max(0, start - 80) : start].rpartition("\n")[2].strip("> \t")
        ends_line = not self.text[end + 2 : self.line_end(end)].strip()
        return self.percent_comments and (starts_line or ends_line or end < self._end_of_paragraph(start))

    def _delimited(self, match: re.Match[str]) -> int | None:
        opening, start = match[0], match.end()
        closing = _CLOSINGS.get(opening, "{%")
        display = opening in ("$$", "\\[", "\\\\[") or "display" in opening
        paragraph_end = self._end_of_paragraph(start)
        end = self._find(closing, start, None if display else paragraph_end)
        if end is None or (
            end > paragraph_end and _holds_a_sentence(self.text[paragraph_end : min(end, paragraph_end + 5000)])
        ):
            if opening == "$$":
                self.builder.notice(match.start(), "the formula is never closed", Severity.SKIPPED)
            return None
        content = self.text[start:end]
        if opening.endswith("[") and not re.search(r"[\\=<>^_+≤≥]", content):  # brackets that were only escaped
            return None
        after = end if closing == "{%" else end + len(closing)
        if opening == "$$" and self._doubles_are_inline and "\n" not in content and "\\begin" not in content:
            before = self.text[max(0, match.start() - 80) : match.start()].rpartition("\n")[2]
            display = not re.search(r"[^\W\d]", before + self.text[after : after + 80].partition("\n")[0])
        self.formula(match.start(), start, end, display=display)
        return after

    def _dollar(self, match: re.Match[str]) -> int | None:
        end = closing_dollar(self.text, match.start(), self._end_of_paragraph(match.start()))
        if end is None:
            return None
        self.formula(match.start(), match.end(), end, display=False)
        return end + 1

    def _environment(self, match: re.Match[str]) -> int | None:
        name, base = match["name"], match["name"].rstrip("*")
        if match["side"] == "end":
            self.builder.end(name, match.start())
        elif base in vocabulary.DISPLAY_ENVIRONMENTS or base in (*vocabulary.VERBATIM_ENVIRONMENTS, "comment"):
            closing, start = f"\\end{{{name}}}", match.end("name") + 1
            if (end := self._find(closing, start)) is None:
                self.builder.notice(match.start(), "the formula is never closed", Severity.SKIPPED)
                return None
            if base in vocabulary.DISPLAY_ENVIRONMENTS:
                self.formula(match.start(), start, end, display=True, environment=base)
            return end + len(closing)
        elif kind := vocabulary.kind_named(base):
            self.builder.begin(name, kind, match.start(), match["title"] or "")
        return match.end()

    def _definition(self, match: re.Match[str]) -> int:
        """A definition outside any formula, as Pandoc allows. It takes its line, and further lines to close braces."""
        end = self.line_end(match.start())
        limit = min(self._end_of_paragraph(match.start()), end + 2000)
        while end < limit and self.text.count("{", match.start(), end) > self.text.count("}", match.start(), end):
            end = self.line_end(end + 1)
        self.builder.collect(formula_tokens(self.text, match.start(), end))
        return end

    def _code(self, match: re.Match[str]) -> int | None:
        ticks = match[0][match[0].index("`") :]
        if (end := self._closing_ticks(ticks, match.end())) is None:
            return None
        is_reference = match[0].startswith(("{eq}", "{ref}", "{prf:ref}", "{numref}"))
        self.builder.stand_in(f"({self.text[match.end() : end]})" if is_reference else CODE, match.start())
        return end + len(ticks)

    def _closing_ticks(self, ticks: str, position: int) -> int | None:
        """The start of the next run of just as many backticks."""
        closing = re.compile(f"(?<!`){ticks}(?!`)").search(self.text, position, max(position, self.code_limit))
        return closing.start() if closing else None

    def _include(self, match: re.Match[str]) -> int:
        is_jekyll = match[0].startswith("{%")  # its includes may come from a theme, so their absence is no fault
        self.include([match["file"], f"_includes/{match['file']}"], match.start(), is_jekyll)
        return match.end()

    def _strike(self, match: re.Match[str]) -> int | None:
        if self.builder.is_open("~~"):
            self.builder.end("~~", match.start())
        elif self._find("~~", match.end(), self._end_of_paragraph(match.end())) is not None:
            self.builder.begin("~~", "struck", match.start())
        return match.end()

    def _tag(self, match: re.Match[str]) -> int | None:
        element, origin = match["element"].lower(), match.start()
        if match["closing"]:
            if element == "div" and self._divisions and self._divisions.pop() or element in _STRUCK_ELEMENTS:
                self.builder.end(element, origin)
        elif element in _CODE_ELEMENTS or element in _FORMULA_ELEMENTS or re.fullmatch("h[1-6]", element):
            return self._whole_element(match)
        elif element in _STRUCK_ELEMENTS and self._find(f"</{match['element']}>", origin) is not None:
            self.builder.begin(element, "struck", origin)
        elif element == "div":
            kind = vocabulary.kind_named(" ".join(re.findall(r'class(?:Name)?="([^"]*)"', match["attributes"])))
            self._divisions.append(kind is not None)
            if kind:
                self.builder.begin(element, kind, origin)
        elif element == "li":
            self.builder.item("", origin)
        elif element == "br":
            self.builder.stand_in(" ", origin)
        if element in ("td", "th", "tr"):
            self.builder.cell(origin, ends_row=element == "tr")
        elif element in _BREAKING_ELEMENTS:
            self.builder.paragraph(origin)
        return match.end()

    def _whole_element(self, match: re.Match[str]) -> int:
        element, attributes, closing = match["element"].lower(), match["attributes"], f"</{match['element']}>"
        display = _FORMULA_ELEMENTS.get(element, False) or "block" in attributes or "mode=display" in attributes
        if element in _FORMULA_ELEMENTS and (given := re.search(r'math="([^"]*)"', attributes)):
            offset = match.start("attributes")
            self.formula(match.start(), offset + given.start(1), offset + given.end(1), display=display)
            return match.end()
        if (end := self._find(closing, match.end())) is None:
            return match.end()
        content = self.text[match.end() : end]
        if element in _FORMULA_ELEMENTS or "math/tex" in attributes:
            self.formula(match.start(), match.end(), end, display=display)
        elif element == "script":
            define_site_macros(content, self.builder.macros)
        elif element[0] == "h":
            self.builder.heading(plain_title(content), int(element[1]), match.start())
        elif element != "style":
            self.builder.stand_in(CODE, match.start())
        return end + len(closing)


def _holds_a_sentence(text: str) -> bool:
    """Whether a display that runs over a blank line has met prose, and so was never closed."""
    lines = [line for line in text.splitlines() if not re.search(r"[\\&^_]", re.sub(r"\$[^$]*\$", "", line))]
    return any(len(words_in(line)) > 1 or line.startswith("#") for line in lines)

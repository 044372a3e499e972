"""The block structure of Markdown: CommonMark as markdown-it-py reads it, with the containers that dialects add."""

import re
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence
from markdown_it.rules_block.fence import make_fence_rule
from markdown_it.token import Token

from pbsym.document.project import Format
from pbsym.document.vocabulary import kind_named
from pbsym.errors import InputError

Dialect = Literal["md", "myst", "pandoc", "mdx", "txt", "html"]

MAX_NESTING = 200
MYST_FILES = ("myst.yml", "_toc.yml", "conf.py")
_DIALECTS: dict[str, Dialect] = {".myst": "myst", ".qmd": "pandoc", ".rmd": "pandoc", ".mdx": "mdx"}
_PROSE_DIRECTIVES = frozenset(
    """attention error seealso todo topic sidebar margin aside dropdown toggle card grid grid-item grid-item-card
    card-carousel tab-set tab-item tabs tab tabbed group-tab panels div container compound epigraph highlights
    pull-quote blockquote rubric centered line-block glossary figure figure-md subfigure table list-table csv-table only
    versionadded versionchanged deprecated hlist block block2 asis""".split()
)
_CODE_DIRECTIVES = re.compile(
    r"""code.*|sourcecode|literalinclude|parsed-literal|raw|image|toctree|tableofcontents|contents|bibliography|mermaid
    |graphviz|dot|tikz|iframe|embed|glue.*|jupyter-execute|doctest|test(?:code|output)|.*algorithm
    |[rR]|i?python3?|julia|ojs|bash|sh|sql|stan|js|css|c|cpp|Rcpp|matlab|octave|stata|=html""",
    re.VERBOSE,
)
_MYST_SIGN = re.compile(
    rf"""^(?:```+|:::+)\{{(?:math|code-cell|note|admonition|tip|warning|prf:\w+|{"|".join(_PROSE_DIRECTIVES)})\}}
    |^[ ]+format_name:[ ]myst|^\([\w:-]+\)=$|\{{(?:math|eq|ref|numref|cite)\}}`""",
    re.MULTILINE | re.VERBOSE,
)
_INFO = re.compile(r"\s*+(?:\{\s*+(?P<braced>[\w:.#=-]*+)(?P<options>[^}]*+)\}|(?P<bare>[\w:-]*))\s*")
_NUMBER = r"(?:\d{1,9}|[a-z]|[ivx]{2,5}|[IVX]{2,5}|\#|@[\w-]*)"
# Pandoc's list markers, definitions and footnotes, then the admonitions and tabs of MkDocs
_CONTAINER = re.compile(
    rf"""(?P<item>\((?:{_NUMBER}|[A-Z])\)|(?:{_NUMBER}|[A-Z])\)|(?:{_NUMBER}|[A-Z](?=\.[ ]{{2}}))\.|•)[ \t]+
    |(?P<definition>:)[ \t]+|(?P<footnote>\[\^[^\]\s]+\]:)[ \t]*
    |(?P<admonition>!!!|\?\?\?\+?|===\+?(?=[ ]"))[ ]+(?P<title>\S.*)""",
    re.VERBOSE,
)
_OPTION = re.compile(r":[\w-]+:(?:\s|$)")
_colon_fence = make_fence_rule(markers=(":",))


class FenceInfo(NamedTuple):
    """The text after the opening of a fence, as in `{prf:lemma} Name` or `{r, echo=FALSE}`."""

    name: str
    options: str
    argument: str
    braced: bool

    @classmethod
    def of(cls, text: str) -> "FenceInfo":
        match = _INFO.match(text)
        if match is None or match["braced"] is None:
            return cls(match["bare"] if match else "", "", text[match.end() if match else 0 :].strip(), False)
        return cls(match["braced"], match["options"], text[match.end() :].strip(), True)

    @property
    def is_code(self) -> bool:
        """Whether a fence of backticks or tildes is known to hold code."""
        if not self.braced:
            return self.name != "math" and not self.holds_prose
        return not self.name or self.name[0] in ".#" or _CODE_DIRECTIVES.fullmatch(self.name) is not None

    @property
    def holds_prose(self) -> bool:
        if not self.braced:
            return self.name.startswith("ad-")  # an admonition in Obsidian
        is_known = self.name in _PROSE_DIRECTIVES or self.name.startswith("prf:") or kind_named(self.name) is not None
        return is_known and not self.is_code


def dialect_of(format: Format, name: str, text: str, *, in_myst_site: bool) -> Dialect:
    if format in ("txt", "html"):
        return "txt" if format == "txt" else "html"
    if dialect := _DIALECTS.get(Path(name).suffix.lower()):
        return dialect
    return "myst" if in_myst_site or _MYST_SIGN.search(text) else "md"


def blocks_of(text: str, name: str, dialect: Dialect) -> list[Token]:
    """The block tokens of markdown-it-py, and ours: `item`, `container`, `directive`, `colons` and `comment`."""
    parser = _parser(dialect)
    tokens: list[Token] = []
    parser.block.parse(text, parser, {}, tokens)
    if any(token.level >= MAX_NESTING - 1 for token in tokens):  # the parser would drop the rest
        raise InputError(f"{name}: its lists and quotes nest deeper than the limit of {MAX_NESTING // 2}")
    return tokens


@cache
def _parser(dialect: Dialect) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING, "html": dialect in ("md", "myst")})
    ruler = parser.block.ruler
    if dialect == "html":
        ruler.enableOnly(["paragraph"])
        return parser
    interrupted = ["paragraph", "reference", "blockquote", "list"]
    ruler.before("fence", "directive", _directive, {"alt": interrupted})
    ruler.after("list", "container", _container, {"alt": interrupted[:3]})
    if dialect == "myst":
        ruler.before("blockquote", "comment", _comment, {"alt": interrupted})
    if dialect in ("txt", "mdx"):
        ruler.disable("code")
    if dialect == "txt":
        ruler.disable("reference")
    return parser


def _line(state: StateBlock, number: int) -> str:
    """A line without its indentation and the marks of its containers; empty if it is indented as code."""
    first = state.bMarks[number] + state.tShift[number]
    return "" if state.is_code_block(number) else state.src[first : state.eMarks[number]]


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The block rule for MyST's `% comment`, and its `+++` between cells."""
    line = _line(state, start)
    if not line.startswith(("%", "+++")):
        return False
    if not silent:
        token = state.push("comment", "", 0)
        token.map, token.content, state.line = [start, start + 1], line, start + 1
    return True


def _container(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A marker, and the blocks that are indented under it."""
    marker = _CONTAINER.match(_line(state, start))
    if marker is None or marker[0] == "p. ":
        return False
    if silent:  # a wrapped sentence may end in "x." or "2."
        return state.sCount[start] < state.blkIndent or not re.fullmatch(r"[b-z]\.|\d+[.)]", marker["item"] or "")
    kind = "item" if marker["item"] else "container"
    token = state.push(f"{kind}_open", "", 1)
    token.map, token.markup = [start, start + 1], marker["item"] or ""
    token.info = marker["title"] or ("footnote" if marker["footnote"] else "")
    saved = state.blkIndent, state.tShift[start], state.sCount[start]
    is_fixed = marker.lastgroup not in ("item", "definition") or marker[0].endswith(("\t", " " * 5))
    state.blkIndent = state.sCount[start] = state.sCount[start] + (4 if is_fixed else marker.end())
    state.tShift[start] += marker.end()
    state.md.block.tokenize(state, start, end)
    state.blkIndent, state.tShift[start], state.sCount[start] = saved
    state.line = max(state.line, start + 1)
    state.push(f"{kind}_close", "", -1)
    return True


def _directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A fence that holds prose. Pandoc nests colon fences of one length, so each such line is a token by itself."""
    opening = re.match("`{3,}|~{3,}|:{3,}", line := _line(state, start))
    if opening is None:
        return False
    info = FenceInfo.of(line[opening.end() :])
    if line[0] == ":":
        if info.braced and (info.name in ("math", "include", "eval-rst") or _CODE_DIRECTIVES.fullmatch(info.name)):
            return _colon_fence(state, start, end, silent)
        if not silent:
            token = state.push("colons", "", 0)
            token.map, token.markup, token.info = [start, start + 1], opening[0], line[opening.end() :].strip(" :")
            state.line = _after_options(state, start + 1, end) if info.braced else start + 1
        return True
    if silent or not info.holds_prose or not fence(state, start, end, silent):
        return False
    token, after = state.tokens.pop(), state.line
    is_closed = after - 1 > start and re.fullmatch(rf"{opening[0]}+\s*", _line(state, after - 1))
    last = after - 1 if is_closed else after
    opened = state.push("directive_open", "", 1)
    opened.map, opened.info = token.map, token.info
    saved = state.lineMax
    state.lineMax = last
    state.md.block.tokenize(state, _after_options(state, start + 1, last), last)
    state.lineMax, state.line = saved, after
    state.push("directive_close", "", -1)
    return True


def _after_options(state: StateBlock, start: int, end: int) -> int:
    """The first line after the options of a directive: `:label: one` lines, or YAML between dashes."""
    if start < end and _line(state, start).strip() == "---":
        return next((line + 1 for line in range(start + 1, end) if _line(state, line).strip() == "---"), start)
    while start < end and _OPTION.match(text := _line(state, start)) and "$" not in text:
        start += 1
    return start

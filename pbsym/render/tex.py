"""`as_latex`, `body` and `pieces_as_latex`: a document as a LaTeX article, or as a fragment to put in one."""

from collections.abc import Iterable, Iterator
from functools import partial

from pbsym.latex.write import escape
from pbsym.latex.write.names import Symbols
from pbsym.render.article import Article, Listing, PageBreak, SectionTitle
from pbsym.render.page_layout import Frame, Items, Lines, Page, Part, Pieces, SetTable, TextRun

ARTICLE_WIDTH = 40.5  # ems, of 41.3
FRAGMENT_WIDTH = 32  # fits the standard classes at every size
PACKAGES = "\\usepackage[T1]{fontenc}\n\\usepackage{lmodern}\n\\usepackage{amsmath,amssymb,amsthm,graphicx}"
LINE_BREAKING = (
    "\\clubpenalty=5000 \\widowpenalty=5000\n"
    "\\tolerance=1000 \\emergencystretch=12em \\relpenalty=5000 \\binoppenalty=7000"
)
_SHORT_CHAIN = 6  # lines, which stay on one page
_KINDS = ("Theorem", "Lemma", "Corollary", "Proposition")
_PREAMBLE = rf"""\documentclass[11pt,a4paper]{{article}}
{PACKAGES}
\usepackage[margin=1in]{{geometry}}
\usepackage{{microtype}}
\newtheorem{{theorem}}{{Theorem}}
\newtheorem{{lemma}}[theorem]{{Lemma}}
\newtheorem{{corollary}}[theorem]{{Corollary}}
\newtheorem{{proposition}}[theorem]{{Proposition}}
{LINE_BREAKING}
\begin{{document}}
"""


def as_latex(document: Article, symbols: Symbols, fragment: bool = False) -> str:
    page = Page(FRAGMENT_WIDTH if fragment else ARTICLE_WIDTH, symbols, linked=True)
    parts = page.set(document.blocks)
    text = body(page, parts)
    if not fragment:
        title = f"\\section*{{{escape(document.title)}}}\n\n" if document.title else ""
        return f"{_PREAMBLE}\n{title}{text}\n\n\\end{{document}}\n"
    kinds = dict.fromkeys(_environment(part.kind) for part in parts if isinstance(part, Frame) and part.kind != "Proof")
    declared = "".join(
        f"\\ifcsname {kind}\\endcsname\\else\\newtheorem{{{kind}}}{{{kind.title()}}}\\fi\n" for kind in kinds
    )
    needs = "amsmath, amssymb, amsthm" + (", graphicx" if r"\resizebox" in text else "")
    return f"% Needs {needs}.\n{declared}\\begingroup\n{LINE_BREAKING}\n\n{text}\n\n\\endgroup\n"


def body(page: Page, parts: Iterable[Part], ends_proof: bool = False) -> str:
    parts = list(parts)
    text = ""
    for place, part in enumerate(parts):
        carries_on = isinstance(part, Lines) or isinstance(part, TextRun) and not part.new
        carries_on = carries_on and isinstance(parts[place - 1], TextRun | Lines | Items)
        text += "\n" if carries_on else "\n\n"
        text += "\n".join(_part(page, part, ends_proof and part is parts[-1]))
    return text.lstrip("\n")


def _part(page: Page, part: Part, ends_proof: bool) -> Iterator[str]:
    match part:
        case TextRun(pieces):
            yield pieces_as_latex(pieces)
        case Lines():
            yield _display(page, part, ends_proof)
        case Items(items):
            tight = r"\setlength{\itemsep}{0pt}" if page.linked else ""
            yield from (
                r"\begin{itemize}" + tight,
                *(rf"\item {pieces_as_latex(item)}" for item in items),
                r"\end{itemize}",
            )
        case SetTable():
            yield _table(page, part)
        case Listing(text):
            yield f"\\begin{{verbatim}}\n{text}\\end{{verbatim}}"
        case SectionTitle(text):
            yield rf"\subsection*{{{escape(text)}}}"
        case PageBreak():
            yield r"\clearpage"
        case Frame(kind, title, parts, label):
            name = _environment(kind)
            opening = rf"\begin{{{name}}}" + (f"[{{{escape(title)}}}]" if title else "")
            yield opening + (rf"\label{{{label.key}}}" if label else "") + ("" if kind == "Proof" else r"\samepage")
            yield from (body(page, parts, ends_proof=kind == "Proof"), rf"\end{{{name}}}")


def _environment(kind: str) -> str:
    return kind.lower() if kind in (*_KINDS, "Proof") else "theorem"


def pieces_as_latex(pieces: Pieces) -> str:
    def spell(kind: str, text: str) -> str:
        if kind == "code":
            return rf"\texttt{{{escape(text).replace('--', '-{}-')}}}"
        forms = {
            "link": text,
            "math": f"${text}$",
            "blank": r"\underline{\hspace{8em}}",
            "strong": rf"\textbf{{{escape(text)}}}",
        }
        return forms.get(kind) or escape(text)

    return "".join(spell(*piece) for piece in pieces).strip()


def _display(page: Page, part: Lines, ends_proof: bool) -> str:
    """A display. No page ends just before it, nor within it unless it is long."""
    lines, label, opening = part.lines, part.label, ""
    formula = _fitted(page, f"{lines[0].left} {lines[0].right}".strip())
    if label and page.linked and len(lines) == 1 and not lines[0].reason:
        return f"\\begin{{equation}}\\label{{{label.key}}}\n{formula}\n\\end{{equation}}"
    tags = [_reason(page, line.reason) for line in lines]
    if label:  # the margin holds the reason already, so the number follows that
        opening = f"\\refstepcounter{{equation}}\\label{{{label.key}}}%\n" if page.linked else ""
        number = r"(\theequation)" if page.linked else f"({label.number})"
        tags[-1] = rf"{{{tags[-1]}}}\quad {number}" if tags[-1] else number
    shown = [partial(_from_slide, line.slide) for line in lines]
    tails = [rf" \tag*{{{show(tag)}}}" if tag else "" for show, tag in zip(shown, tags, strict=True)]
    if ends_proof and not tails[-1]:
        tails[-1] = r" \qedhere"
    if len(lines) == 1:
        return f"{opening}\\[\n{formula}{tails[0]}\n\\]"
    rows = (
        f"{line.left} &{show(_fitted(page, line.right), '{}')}{tail}".strip()
        for line, show, tail in zip(lines, shown, tails, strict=True)
    )
    joint = r" \displaybreak[1]\\" if len(lines) > _SHORT_CHAIN else r" \\"
    return opening + "\\begin{align*}\n" + f"{joint}\n".join(rows) + "\n\\end{align*}"


def _from_slide(slide: int, text: str, before: str = "") -> str:
    return rf"\uncover<{slide}->{{{before}{text}}}" if slide > 1 else text


def _reason(page: Page, reason: Pieces) -> str:
    if not reason:
        return ""
    text = rf"\small ({pieces_as_latex(reason)})"
    return rf"\parbox[t]{{0.8\linewidth}}{{\raggedleft {text}}}" if page.extent(reason) > page.width * 0.8 else text


def _fitted(page: Page, formula: str) -> str:
    """The display, scaled down if it could not be broken to fit."""
    if page.measure(formula) <= page.width + 1:
        return formula
    return rf"\resizebox{{0.95\linewidth}}{{!}}{{$\displaystyle {formula}$}}"


def _table(page: Page, grid: SetTable) -> str:
    header, *rows = (" & ".join(map(pieces_as_latex, row)) + r" \\" for row in grid.rows)
    rule = r"\noalign{\smallskip}\hline\noalign{\smallskip}"
    table = "\n".join([rf"\begin{{tabular}}{{{'l' * len(grid.rows[0])}}}", header, rule, *rows, r"\end{tabular}"])
    if sum(max(map(page.extent, column)) + 1.2 for column in zip(*grid.rows, strict=True)) > page.width:
        table = f"\\resizebox{{\\linewidth}}{{!}}{{%\n{table}}}"
    return f"\\begin{{center}}\n{table}\n\\end{{center}}"

"""`as_markdown`: a document as Markdown, with mathematics that MathJax and KaTeX both know."""

import re
from collections.abc import Iterator

from pbsym.latex.write.names import Symbols
from pbsym.render.article import Article, Listing, PageBreak, SectionTitle
from pbsym.render.page_layout import Frame, Items, Lines, Page, Part, Pieces, SetTable, TextRun

WIDTH = 42  # ems


def as_markdown(document: Article, symbols: Symbols, fragment: bool = False) -> str:
    page = Page(WIDTH, symbols)
    title = [f"# {_escape(document.title)}"] if document.title and not fragment else []
    return "\n\n".join([*title, *(text for part in page.set(document.blocks) for text in _part(page, part))]) + "\n"


def _part(page: Page, part: Part) -> Iterator[str]:
    match part:
        case TextRun(pieces):
            yield re.sub(r"^(\d*)([-+.)])(?= )", r"\1\\\2", _spelled(pieces))
        case Lines():
            number = rf" \tag{{{part.label.number}}}" if part.label else ""
            yield f"$$\n{_aligned(page, part)}{number}\n$$"
        case Items(items):
            yield "\n".join(f"- {_spelled(item)}" for item in items)
        case SetTable(rows):
            lines = [[_spelled(cell).replace(r"\,\|\,", r"\,\Vert\,") for cell in row] for row in rows]
            yield "\n".join(f"| {' | '.join(line)} |" for line in (lines[0], ["---"] * len(lines[0]), *lines[1:]))
        case Listing(text):
            yield f"```python\n{text}```"
        case SectionTitle(text):
            yield f"## {_escape(text)}"
        case PageBreak():
            yield "---"
        case Frame(kind, _, parts):
            label = "*Proof.*" if kind == "Proof" else f"**{_escape(part.heading)}.**"
            texts = [text for inner in parts for text in _part(page, inner)]
            has_opening = bool(parts) and isinstance(parts[0], TextRun)
            yield from (f"{label} {texts[0]}", *texts[1:]) if has_opening else (label, *texts)
            if kind == "Proof":
                yield "∎"


def _aligned(page: Page, part: Lines) -> str:
    if len(part.lines) == 1 and not part.lines[0].reason:
        return f"{part.lines[0].left} {part.lines[0].right}".strip()
    taken = max(page.measure(line.left) for line in part.lines) + max(page.measure(line.right) for line in part.lines)
    rows = []
    for left, right, reason, _ in part.lines:
        row = f"{left} &{right}".strip()
        if reason:
            is_beside = taken + page.extent(reason) + 2 <= page.width + 4
            row += f" && {_in_formula(reason)}" if is_beside else f" \\\\\n&\\qquad {_in_formula(reason)}"
        rows.append(row)
    return "\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}"


def _in_formula(reason: Pieces) -> str:
    def spell(kind: str, text: str) -> str:
        if kind in ("math", "blank"):
            return f"}}{text or _BLANK}\\text{{"
        return re.sub(r"[#$%&_{}]", r"\\\g<0>", text.replace("\\", "∖").replace("^", "ˆ").replace("~", "∼"))

    return rf"\text{{({''.join(spell(*piece) for piece in reason)})}}"


_BLANK = r"\underline{\qquad\qquad\qquad\qquad}"


def _spelled(pieces: Pieces) -> str:
    def spell(kind: str, text: str) -> str:
        if kind == "code":
            fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
            return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
        if kind in ("math", "blank"):
            return f"${text or _BLANK}$"
        return f"**{_escape(text)}**" if kind == "strong" else _escape(text)

    return "".join(spell(*piece) for piece in pieces).strip()


def _escape(words: str) -> str:
    # Backslash-bracket would open a formula, so brackets become entities.
    words = re.sub(r"[\\`*_<>#|$&~]", r"\\\g<0>", " ".join(words.splitlines()))
    return re.sub(r"\](?=[(\[:])", "&#93;", words)

"""`as_beamer`: a document as beamer frames. What a frame holds is measured, so that nothing runs off the slide."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from pbsym.latex.write import escape
from pbsym.latex.write.logic import SIGNS
from pbsym.latex.write.metrics import height
from pbsym.latex.write.names import Symbols
from pbsym.render import tex
from pbsym.render.article import Article, PageBreak, SectionTitle
from pbsym.render.page_layout import Frame, Items, Lines, Page, Part, Pieces, SetLine, SetTable, TextPiece, TextRun

WIDTH, HEIGHT = 38.5, 20.5  # ems of a 16:9 slide at 10 points, under its title
FRAGMENT_WIDTH = 29.5  # the same in beamer's default 4:3, where a fragment sets itself \small
_LINE, _AROUND_DISPLAY, _BETWEEN_ROWS, _AROUND_BLOCK = 1.25, 2.0, 0.45, 2.6
_PREAMBLE = rf"""\documentclass[10pt,aspectratio=169]{{beamer}}
{tex.PACKAGES}
\usefonttheme{{professionalfonts}}
\usecolortheme{{rose}}
\setbeamertemplate{{navigation symbols}}{{}}
\begin{{document}}
"""


def as_beamer(document: Article, symbols: Symbols, fragment: bool = False) -> str:
    page = Page(FRAGMENT_WIDTH if fragment else WIDTH, symbols)
    frames = []
    for title, parts in _sections(document.title, page.set(document.blocks)):
        slides = _slides(page, parts, HEIGHT)
        for number, slide in enumerate(slides, 1):
            counter = f" ({number}/{len(slides)})" if len(slides) > 1 else ""
            setup = (r"\small" if fragment else "") + r"\setlength{\parskip}{0.4em}"
            frames.append(
                f"\\begin{{frame}}{{{escape(title)}{counter}}}\n{setup}\n{_content(page, slide)}\n\\end{{frame}}\n"
            )
    text = "\n".join(frames)
    return f"% Frames for the beamer class.\n{text}" if fragment else f"{_PREAMBLE}\n{text}\n\\end{{document}}\n"


def _sections(title: str, parts: Iterable[Part]) -> Iterator[tuple[str, list[Part]]]:
    """Runs of parts under one frame title. A proof, and the run before it, are named after their result."""
    run: list[Part] = []
    proved = title
    for part in parts:
        is_proof = isinstance(part, Frame) and part.kind == "Proof"
        if not (is_proof or isinstance(part, SectionTitle | PageBreak)):
            run.append(part)
            proved = part.title.partition("; ")[0] if isinstance(part, Frame) and part.title else proved
            continue
        if run:
            yield proved if is_proof else title, run
        run = []
        if isinstance(part, SectionTitle):
            title = proved = part.text
        if isinstance(part, Frame):
            yield f"{proved}: proof", list(part.parts)
    if run:
        yield title, run


def _content(page: Page, parts: list[Part]) -> str:
    """The body of a frame. A chain is uncovered step by step, and what follows it comes after its last step."""
    texts: list[str] = []
    plain: list[Part] = []
    slide = 1
    for part in parts:
        if isinstance(part, Frame):
            block = f"\\begin{{block}}{{{escape(part.heading)}}}\n{tex.body(page, part.parts)}\n\\end{{block}}"
            texts, plain = [*texts, tex.body(page, plain), block], []
        elif isinstance(part, Lines) and sum(map(_starts_step, part.lines)) > 1:
            slides = [*accumulate(map(_starts_step, part.lines), initial=slide - 1)][1:]
            lines = tuple(line._replace(slide=number) for line, number in zip(part.lines, slides, strict=True))
            texts, plain, slide = [*texts, tex.body(page, [*plain, replace(part, lines=lines)])], [], slides[-1] + 1
            texts += [] if part is parts[-1] else [rf"\onslide<{slide}->"]
        else:
            plain.append(part)
    return "\n".join(filter(None, [*texts, tex.body(page, plain)]))


def _starts_step(line: SetLine) -> bool:
    return line.right.removeprefix(r"\quad ").startswith(tuple(SIGNS.values())) and not line.right.startswith(r"\left")


def _slides(page: Page, parts: list[Part], room: float) -> list[list[Part]]:
    """A sentence stays with the formula that it leads to."""
    groups: list[list[Part]] = []
    for whole in parts:
        for place, part in enumerate(_divided(page, whole, room)):
            is_led = (
                isinstance(part, Lines | Items | SetTable)
                and not place
                and groups
                and isinstance(groups[-1][-1], TextRun)
            )
            if is_led:
                groups[-1].append(part)
            else:
                groups.append([part])
    slides: list[list[Part]] = [[]]
    for group in groups:
        if slides[-1] and _height(page, _joined([*slides[-1], *group])) > room:
            slides.append([])
        slides[-1] = _joined([*slides[-1], *group])
    return slides


def _joined(parts: list[Part]) -> list[Part]:
    found: list[Part] = []
    for part in parts:
        last = found[-1] if found else None
        if isinstance(part, TextRun) and isinstance(last, TextRun) and not part.new:
            found[-1] = replace(last, pieces=(*last.pieces, TextPiece("words", " "), *part.pieces))
        elif isinstance(part, Items) and isinstance(last, Items):
            found[-1] = Items(last.items + part.items)
        else:
            found.append(part)
    return found


def _divided(page: Page, part: Part, room: float) -> Iterator[Part]:
    """The part, cut where it may move to the next slide."""
    match part:
        case TextRun(pieces, new):
            yield from (TextRun(sentence, new and not place) for place, sentence in enumerate(_sentences(pieces)))
        case Items(items):
            yield from (Items((item,)) for item in items)
        case Lines(lines) if _height(page, [part]) > room - 4 * _LINE and len(lines) > 1:
            middle = min(
                range(1, len(lines)), key=lambda cut: abs(cut - len(lines) / 2) + (0 if lines[cut - 1].reason else 2)
            )
            for half in (Lines(lines[:middle]), replace(part, lines=lines[middle:])):
                yield from _divided(page, half, room)
        case SetTable(rows) if _height(page, [part]) > room and len(rows) > 2:
            for some in (rows[1 : len(rows) // 2 + 1], rows[len(rows) // 2 + 1 :]):
                yield from _divided(page, SetTable((rows[0], *some)), room)
        case Frame(parts=parts):
            for place, slide in enumerate(_slides(page, list(parts), room - _AROUND_BLOCK)):
                yield replace(part, parts=tuple(slide), title="continued" if place else part.title)
        case _:
            yield part


def _sentences(pieces: Pieces) -> Iterator[Pieces]:
    sentence: list[TextPiece] = []
    for kind, text in pieces:
        *ended, rest = text.split(". ") if kind == "words" else [text]
        for words in ended:
            yield (*sentence, TextPiece(kind, words + "."))
            sentence = []
        sentence.append(TextPiece(kind, rest))
    yield tuple(sentence)


def _height(page: Page, parts: Iterable[Part]) -> float:
    total = 0.0
    for part in parts:
        match part:
            case TextRun(pieces):
                total += _prose_height(page, pieces, page.width) + 0.4
            case Items(items):
                total += sum(_prose_height(page, item, page.width - 2.5) + 0.35 for item in items) + 0.7
            case SetTable(rows):
                total += 1.3 * len(rows) + 3
            case Lines(lines):
                margin = max(page.measure(line.left) for line in lines)
                total += sum(_row_height(page, line, margin) for line in lines) + _AROUND_DISPLAY
            case Frame(parts=inner):
                total += _height(page, inner) + _AROUND_BLOCK
    return total


def _prose_height(page: Page, pieces: Pieces, room: float) -> float:
    return _LINE * math.ceil(1.06 * page.extent(pieces) / room)


def _row_height(page: Page, line: SetLine, margin: float) -> float:
    is_crowded = line.reason and margin + page.measure(line.right) + page.extent(line.reason) + 2 > page.width
    below = _prose_height(page, line.reason, 0.8 * page.width) if is_crowded else 0
    return height(line.left + line.right) + _BETWEEN_ROWS + below

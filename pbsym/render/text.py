"""`as_text`, `sentence` and `pieces_as_text`: a document as plain text."""

import textwrap
from collections.abc import Iterator

from pbsym.latex.write.names import Symbols
from pbsym.latex.write.unicode import unicode
from pbsym.render.article import Article, Listing, SectionTitle, Words
from pbsym.render.page_layout import Frame, Items, Lines, Page, Part, Pieces, SetTable, TextRun, columns

WIDTH = 100
_INDENT = "    "
_LONGEST_UNBROKEN = 40


def as_text(document: Article, symbols: Symbols) -> str:
    parts = Page(WIDTH - len(_INDENT), symbols, terminal=True).set(document.blocks)
    title = [f"{document.title}\n{'=' * columns(document.title)}"] if document.title else []
    return "\n\n".join([*title, *(text for part in parts for text in _part(part))]) + "\n"


def sentence(words: Words, symbols: Symbols | None = None) -> str:
    """The words on one line."""
    return pieces_as_text(Page(WIDTH, symbols or Symbols(), terminal=True).pieces(words))


def _part(part: Part) -> Iterator[str]:
    match part:
        case TextRun(pieces):
            yield _wrapped(pieces)
        case Lines():
            yield "\n".join(_lines(part))
        case Items(items):
            yield "\n".join(_wrapped(item, "  - ", _INDENT) for item in items)
        case SetTable(rows):
            yield "\n".join(_grid([[pieces_as_text(cell) for cell in row] for row in rows]))
        case Listing(text):
            yield text.rstrip()
        case SectionTitle(text):
            yield f"{text}\n{'-' * columns(text)}"
        case Frame(kind, _, parts):
            label = f"{part.heading}. "
            has_opening = bool(parts) and isinstance(parts[0], TextRun)
            texts = [_wrapped(parts[0].pieces, label) if has_opening else label.strip()]  # type: ignore[union-attr]
            texts += [text for inner in parts[has_opening:] for text in _part(inner)]
            yield "\n\n".join(texts) + (" ∎" if kind == "Proof" else "")


def pieces_as_text(pieces: Pieces, space: str = " ") -> str:
    def spell(kind: str, text: str) -> str:
        text = unicode(text) if kind == "math" else "_" * 16 if kind == "blank" else text
        return text.replace(" ", space) if kind in ("math", "code") and len(text) <= _LONGEST_UNBROKEN else text

    return "".join(spell(*piece) for piece in pieces).strip()


def _wrapped(pieces: Pieces, first: str = "", rest: str = "") -> str:
    text = textwrap.fill(
        pieces_as_text(pieces, "\xa0"),
        WIDTH,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return text.replace("\xa0", " ")


def _lines(part: Lines) -> Iterator[str]:
    lefts = [unicode(line.left) + (" " if line.left else "") for line in part.lines]
    margin = max(map(columns, lefts))
    texts = [
        _INDENT + " " * (margin - columns(left) + 2 * line.right.count(r"\quad ") + 4 * line.right.count(r"\qquad "))
        + left
        + unicode(line.right.replace(r"\qquad ", "")).strip()
        for left, line in zip(lefts, part.lines, strict=True)
    ]  # fmt: skip
    reasons = [f"[{pieces_as_text(line.reason)}]" if line.reason else "" for line in part.lines]
    if part.label:
        reasons[-1] = f"{reasons[-1]}  ({part.label.number})".lstrip()
    stop = max((columns(text) for text, reason in zip(texts, reasons, strict=True) if reason), default=0) + 3
    for text, reason in zip(texts, reasons, strict=True):
        start = min(stop, WIDTH - columns(reason))
        if not reason:
            yield text
        elif start >= columns(text) + 2:
            yield _padded(text, start) + reason
        else:
            yield text
            yield from (" " * max(start, 12) + line for line in textwrap.wrap(reason, WIDTH - 12))


def _grid(rows: list[list[str]]) -> Iterator[str]:
    sizes = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    for row in (rows[0], ["-" * size for size in sizes], *rows[1:]):
        yield ("  " + "  ".join(map(_padded, row, sizes))).rstrip()


def _padded(text: str, size: int) -> str:
    return text + " " * (size - columns(text))

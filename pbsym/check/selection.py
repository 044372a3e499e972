"""Readers that give only some links of a document, so that no other step is decided. No verdict depends on them."""

from collections.abc import Callable, Iterator

from pbsym.check.judge import Reader
from pbsym.document.model import Document, Formula, Notice, Position
from pbsym.latex.read import read_formula
from pbsym.prose.claims import Link
from pbsym.prose.reader import links_of

Lines = Callable[[Document, Position], bool]  # whether the line of a position is wanted


def on_lines(is_wanted: Lines) -> Reader:
    """The signs on some lines and, of a formula that runs over such a line but has no sign there, all its signs."""

    def read(document: Document) -> Iterator[Link | Notice]:
        left = set(_signs(document, is_wanted))
        links = links_of(document)
        while left and (link := next(links, None)):
            if isinstance(link, Notice):
                yield link
            elif (sign := (link.mention.index, link.sign.start)) in left:
                left.remove(sign)
                yield link

    return read


def _signs(document: Document, is_wanted: Lines) -> Iterator[tuple[int, int]]:
    for index, block in enumerate(document.blocks):
        if isinstance(block, Formula):
            first, last = block.position(), block.position(len(block.text))
            if any(is_wanted(document, first._replace(line=line)) for line in range(first.line, last.line + 1)):
                starts = [sign.start for part in read_formula(block.text).all_statements() for sign in part.signs]
                chosen = [start for start in starts if is_wanted(document, block.position(start))]
                yield from ((index, start) for start in chosen or starts)

"""The LaTeX that the writer produces, taken apart again, to be measured, broken into lines or spelled in Unicode."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from pbsym.latex.write.characters import FONTS
from pbsym.symbols import ACCENTS

JOINT = "\u2062"  # an invisible times: where a line may break inside a product
SIZED = re.compile(r"\\([bB]igg?)[lr]?|\\left|\\right")
FRACTIONS = frozenset((r"\frac", r"\tfrac", r"\dfrac", r"\binom"))
_ONE_ARGUMENT = frozenset((*ACCENTS, *FONTS, r"\sqrt", r"\text", r"\begin", r"\end", "^", "_"))
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)


@dataclass(frozen=True)
class Atom:
    """A character or a command with its arguments, and where it stands. A group has the head "{"."""

    head: str
    arguments: tuple[str, ...]
    start: int
    end: int


@lru_cache(maxsize=4096)
def atoms(source: str) -> tuple[Atom, ...]:
    """An environment is one atom, whose arguments are its name and its content."""
    return tuple(_atoms(source))


def _atoms(source: str) -> Iterator[Atom]:
    place = 0
    while match := _TOKEN.match(source, place):
        head, start, place = match[0], match.start(), match.end()
        arguments = []
        if head == "{":
            content, place = _argument(source, start)
            arguments.append(content)
        for _ in range(2 if head in FRACTIONS else head in _ONE_ARGUMENT):
            content, place = _argument(source, place)
            arguments.append(content)
        if head == r"\begin":
            content, place = _until(source, place, r"\begin", r"\end")
            arguments.append(content)
            place = _argument(source, place)[1]
        yield Atom(head, tuple(arguments), start, place)


def _argument(source: str, place: int) -> tuple[str, int]:
    while source.startswith(" ", place):
        place += 1
    if source.startswith("{", place):
        return _until(source, place + 1, "{", "}")
    match = _TOKEN.match(source, place)
    return (match[0], match.end()) if match else ("", place)


def _until(source: str, place: int, opening: str, closing: str) -> tuple[str, int]:
    depth = 1
    for match in _TOKEN.finditer(source, place):
        depth += (match[0] == opening) - (match[0] == closing)
        if depth == 0:
            return source[place : match.start()], match.end()
    return source[place:], len(source)


def cells(content: str) -> list[list[str]]:
    """The rows of a matrix or of cases."""
    rows = [[""]]
    for atom in atoms(content):
        if atom.head == "\\\\":
            rows.append([""])
        elif atom.head == "&":
            rows[-1].append("")
        else:
            rows[-1][-1] += content[atom.start : atom.end]
    return rows


def phrases(source: str) -> list[tuple[bool, str]]:
    """Stretches of mathematics and of words (marked True), so that prose can flow round the formulas."""
    found: list[tuple[bool, str]] = []
    for atom in atoms(source):
        # A name set as text is a symbol; the writer's own words touch a space or are punctuation.
        is_words = atom.head == r"\text" and atom.arguments[0] != atom.arguments[0].strip(" ,-()")
        piece = atom.arguments[0] if is_words else source[atom.start : atom.end]
        if found and found[-1][0] == is_words:
            piece = found.pop()[1] + piece
        found.append((is_words, piece))
    return found

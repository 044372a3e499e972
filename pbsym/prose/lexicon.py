"""The lexicon: the rows of `lexicon.toml`, and the matching of their phrases against tokens.

A phrase is a row of elements between blanks. `a|b` is either word, `[a|b]` may be left out, `word(s)` is the word with
or without that ending, and `$` is a formula or a numeral.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple, Protocol

NUMBER_WORDS = {
    word: str(value)
    for value, word in enumerate("zero one two three four five six seven eight nine ten eleven twelve".split())
} | {"unity": "1", "sixteen": "16", "twenty": "20", "fifty": "50"}
_NUMERAL = re.compile(r"\d+(?:\.\d+)?%?")


class Word(Protocol):
    @property
    def text(self) -> str: ...


@dataclass(frozen=True, eq=False)
class Row:
    """Phrases with one meaning. The head of `lexicon.toml` explains the tables and the fields."""

    table: str
    phrases: tuple[str, ...]
    example: str = ""
    near_miss: str = ""
    means: str = ""
    position: str = "anywhere"
    sort: str = ""
    property: str = ""
    fact: str = ""


class Match(NamedTuple):
    """`slots` are the places of the tokens that stand for `$`."""

    row: Row
    start: int
    end: int
    slots: tuple[int, ...]


class _Element(NamedTuple):
    words: frozenset[str]
    optional: bool


def is_numeral(word: str) -> bool:
    return word in NUMBER_WORDS or bool(_NUMERAL.fullmatch(word))


class Lexicon:
    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = tuple(rows)
        self._by_first_word: dict[tuple[str, str], list[tuple[Row, tuple[_Element, ...]]]] = {}
        for row in self.rows:
            for elements in map(_elements, row.phrases):
                for word in _first_words(elements):
                    self._by_first_word.setdefault((row.table, word), []).append((row, elements))

    def matches(self, table: str, tokens: Sequence[Word], at: int) -> list[Match]:
        """The phrases of a table that start at a token, the longest first."""
        if not 0 <= at < len(tokens):
            return []
        word = tokens[at].text
        candidates = self._by_first_word.get((table, word), [])
        if is_numeral(word):
            candidates = candidates + self._by_first_word.get((table, "$"), [])
        found = [
            Match(row, at, end, slots) for row, elements in candidates for end, slots in _ends(elements, tokens, at, ())
        ]
        return sorted(found, key=lambda match: -match.end)

    def match(self, table: str, tokens: Sequence[Word], at: int, *means: str) -> Match | None:
        """The longest phrase at a token; if meanings are given, the longest that has one of them."""
        return next((m for m in self.matches(table, tokens, at) if not means or m.row.means in means), None)

    def search(self, table: str, tokens: Sequence[Word]) -> Iterator[Match]:
        """The phrases of a table in some tokens, from left to right and without overlap."""
        at = 0
        while at < len(tokens):
            if found := self.match(table, tokens, at):
                yield found
            at = found.end if found else at + 1

    def has(self, word: str, *means: str) -> bool:
        """Whether a word by itself belongs to one of these classes of the table `word`."""
        rows = self._by_first_word.get(("word", word), ())
        return any(row.means in means and len(elements) == 1 for row, elements in rows)


def _elements(phrase: str) -> tuple[_Element, ...]:
    elements = []
    for part in phrase.split():
        is_optional = part.startswith("[") and len(part) > 2
        words = set()
        for word in (part[1:-1] if is_optional else part).split("|"):
            stem, _, ending = word.partition("(") if len(word) > 1 else (word, "", "")
            words |= {stem, stem + ending.removesuffix(")")}
        elements.append(_Element(frozenset(words), is_optional))
    return tuple(elements)


def _first_words(elements: Sequence[_Element]) -> set[str]:
    first = elements[0]
    return {*first.words, *(_first_words(elements[1:]) if first.optional else ())}


def _ends(
    elements: Sequence[_Element], tokens: Sequence[Word], at: int, slots: tuple[int, ...]
) -> Iterator[tuple[int, tuple[int, ...]]]:
    if not elements:
        yield at, slots
        return
    first, word = elements[0], tokens[at].text if at < len(tokens) else ""
    if "$" in first.words and (word == "$" or is_numeral(word)):
        yield from _ends(elements[1:], tokens, at + 1, (*slots, at))
    elif word in first.words:
        yield from _ends(elements[1:], tokens, at + 1, slots)
    if first.optional:
        yield from _ends(elements[1:], tokens, at, slots)


@cache
def english() -> Lexicon:
    tables = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text(encoding="utf-8"))
    return Lexicon(
        Row(table, **{**row, "phrases": tuple(" ".join(phrase.split()) for phrase in row["phrases"].split(";"))})
        for table, rows in tables.items()
        for row in rows
    )

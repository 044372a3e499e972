"""The lexicon: the rows of `lexicon.toml`, and the matching of their phrases against tokens.

A phrase is a row of elements between blanks. `a|b` is either word, `[a|b]` may be left out, `word(s)` is the word with
or without that ending, and `$` is a formula or a numeral.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple, Protocol

NUMBER_WORDS = {
    word: str(value)
    for value, word in enumerate("zero one two three four five six seven eight nine ten eleven twelve".split())
} | {"unity": "1", "sixteen": "16", "twenty": "20", "fifty": "50"}
_MOST_REMEMBERED = 30_000  # rows of words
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
    exact: bool = False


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
    return word in NUMBER_WORDS or (word[:1].isdigit() and bool(_NUMERAL.fullmatch(word)))


class Lexicon:
    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = tuple(rows)
        self._by_first_word: dict[tuple[str, str], list[tuple[Row, tuple[_Element, ...]]]] = {}
        for row in self.rows:
            for elements in map(_elements, row.phrases):
                for word in _first_words(elements):
                    self._by_first_word.setdefault((row.table, word), []).append((row, elements))
        self._reach = lru_cache(maxsize=_MOST_REMEMBERED)(self._reach)  # type: ignore[method-assign]
        self._phrases_in = lru_cache(maxsize=_MOST_REMEMBERED)(self._phrases_in)  # type: ignore[method-assign]

    def matches(self, table: str, tokens: Sequence[Word], at: int) -> list[Match]:
        """The phrases of a table that start at a token, the longest first."""
        found = self._phrases_at(table, tokens, at)
        return [_moved(match, at) for match in found] if found else []

    def match(self, table: str, tokens: Sequence[Word], at: int, *means: str) -> Match | None:
        """The longest phrase at a token; if meanings are given, the longest that has one of them."""
        for match in self._phrases_at(table, tokens, at):
            if not means or match.row.means in means:
                return _moved(match, at)
        return None

    def search(self, table: str, tokens: Sequence[Word]) -> Iterator[Match]:
        """The phrases of a table in some tokens, from left to right and without overlap."""
        end = 0
        for at, token in enumerate(tokens):
            if at >= end and self._reach(table, token.text) and (found := self._phrases_at(table, tokens, at)):
                yield _moved(found[0], at)
                end = at + found[0].end

    def _phrases_at(self, table: str, tokens: Sequence[Word], at: int) -> Sequence[Match]:
        """With places that count from that token. Only as many words are looked at as a phrase could take."""
        if not 0 <= at < len(tokens):
            return ()
        if (reach := self._reach(table, word := tokens[at].text)) < 2:
            return self._phrases_in(table, word) if reach else ()
        return self._phrases_in(table, *[token.text for token in tokens[at : at + reach]])

    def _starting(self, table: str, word: str) -> list[tuple[Row, tuple[_Element, ...]]]:
        firsts = (word, "$") if is_numeral(word) else (word,)
        return [phrase for first in firsts for phrase in self._by_first_word.get((table, first), ())]

    def _reach(self, table: str, word: str) -> int:
        """The length of the longest phrase that starts with the word."""
        return max((len(elements) for _, elements in self._starting(table, word)), default=0)

    def _phrases_in(self, table: str, *words: str) -> Sequence[Match]:
        candidates = self._starting(table, words[0])
        fillers = {at for at, word in enumerate(words) if word == "$" or is_numeral(word)}
        found = [Match(row, 0, *end) for row, elements in candidates for end in _ends(elements, words, fillers)]
        return tuple(sorted(found, key=lambda match: -match.end))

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


def _ends(elements: Sequence[_Element], words: Sequence[str], fillers: set[int]) -> list[tuple[int, tuple[int, ...]]]:
    """Each way in which a phrase starts the words: its end and its slots. `fillers` are the words that fit a slot."""
    ways: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for choices, is_optional in elements:
        ways, earlier = [], ways
        for at, slots in earlier:
            if at in fillers and "$" in choices:
                ways.append((at + 1, (*slots, at)))
            elif at < len(words) and words[at] in choices:
                ways.append((at + 1, slots))
            if is_optional:
                ways.append((at, slots))
        if not ways:
            break
    return ways


def _moved(match: Match, at: int) -> Match:
    return Match(match.row, at, at + match.end, match.slots and tuple(at + slot for slot in match.slots))


@cache
def english() -> Lexicon:
    tables = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text(encoding="utf-8"))
    return Lexicon(
        Row(table, **{**row, "phrases": tuple(" ".join(phrase.split()) for phrase in row["phrases"].split(";"))})
        for table, rows in tables.items()
        for row in rows
    )

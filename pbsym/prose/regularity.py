"""Regularity conditions: words that only say that something is finite, measurable or defined.

Every finite model meets them, so they take nothing from a counterexample whose sides are finite.
"""

import re
from collections.abc import Sequence

from pbsym.prose import lexicon

REGULARITY = "regularity condition"  # in a mention, which is all that is left of one
_ENDS = ("", ",", ".", ";", ":", "and", "with", "then")
_SMALL_WORDS = ("determiner", "definite", "copula", "linker")
_RELATING = ("of", "on", "in", "over", "for", "below", "above")
_WAIVER = re.compile(
    r"((and|which|that|they|it|is|are|,|\$) )*(not necessarily|need not( be| have)?|not assumed( to be)?|may well)"
    r"( (?!and |but |or |only |$)\S+){1,3}"
)


def length(words: Sequence[str]) -> int:
    """That of the condition with which the words begin, or 0."""
    english, found, is_said = lexicon.english(), 0, False
    for at, word in enumerate(words):
        is_a_space = word in ("same", "common") and "space" in words[at : at + 3]
        names_the_space = word in ("probability", "same") and [*words[at + 1 : at + 2]] == ["space"]
        is_said = is_said or names_the_space or english.has(word, "regularity")
        if english.has(word, "regularity", "regular thing") or word in ("below", "above") or is_a_space:
            found = at + 1 if is_said and [*words[at + 1 : at + 2], ""][0] in _ENDS else found
        elif found or word == "," or not (word in _RELATING or english.has(word, *_SMALL_WORDS)):
            break
    return found


def restricts_nothing(words: Sequence[str]) -> bool:
    """Whether the words of an assumption are such conditions, or say that nothing is assumed."""
    size = length(words)
    relating = [word for word in words if lexicon.english().has(word, "preposition") and word != "of"]
    is_free = [*words[:1]] == ["nothing"] and relating in ([], ["about"], ["on"])
    return is_free or (size > 0 and (size == len(words) or restricts_nothing(words[size:])))


def is_a_waiver(words: Sequence[str]) -> bool:
    """Whether they only say what is not assumed, as "not necessarily symmetric" does."""
    return _WAIVER.fullmatch(" ".join(words)) is not None

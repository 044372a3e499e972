"""Several definitions of one name, of which later words pick one: "for the hinge loss"."""

from collections.abc import Sequence
from itertools import takewhile

from pbsym.prose import lexicon
from pbsym.prose.context import Located, in_force
from pbsym.prose.entries import Kind
from pbsym.prose.scope import Scope
from pbsym.prose.sentences import Token

_FRAMES = ("for", "with", "under", "using", "in")
_MOST_WORDS = 8
_SMALL = ("determiner", "definite", "copula", "linker", "filler", "preposition")  # classes of words


class Alternatives:
    """Remembers the words that led up to each definition."""

    def __init__(self) -> None:
        self.names: dict[Located, frozenset[str]] = {}

    def note(self, tokens: Sequence[Token], scope: Scope, own: range) -> None:
        """`own` are the serials of the sentence."""
        for one in (one for one in scope.top.entries if one.serial in own and one.entry.kind is Kind.DEFINITION):
            at = next(
                (at for at, token in enumerate(tokens) if token.mention and one.entry.is_from([token.mention])), 0
            )
            self.names[one] = _content([*takewhile(lambda token: not token.mention, reversed(tokens[:at]))])

    def recall(self, tokens: Sequence[Token], scope: Scope) -> None:
        """Put back in force each definition that the opening words name, where they name none of its rivals."""
        opening = [*takewhile(lambda token: token.text not in (",", ":", "we") and not token.mention, tokens)]
        if not (opening and opening[0].text in _FRAMES and (said := _content(opening))):
            return
        defining = sorted((one for frame in scope.frames for one in frame.entries if one in self.names), key=_serial)
        for one in (one for one in defining if said & self.names[one]):
            rivals = [other for other in defining if other.entry.trees[0] == one.entry.trees[0]]
            others = [self.names[other] for other in rivals if other.entry is not one.entry]
            is_named = all(words and said & self.names[one] > said & words for words in others)
            if is_named and one.entry not in (other.entry for other in in_force(rivals)):
                scope.add(again := scope.stamped([Located(one.entry, one.position)])[0])
                self.names[again] = self.names[one]


def _serial(one: Located) -> int:
    return one.serial


def _content(tokens: Sequence[Token]) -> frozenset[str]:
    words = (token.text for token in tokens[:_MOST_WORDS] if token.text[0].isalpha() and len(token.text) > 2)
    return frozenset(word for word in words if word not in _FRAMES and not lexicon.english().has(word, *_SMALL))

"""Qualifiers: the words that say in what sense a claim is meant, such as "roughly" or "for large n"."""

from collections.abc import Sequence

from pbsym.prose import lexicon
from pbsym.prose.lexicon import Match
from pbsym.prose.sentences import Token


def qualifiers_in(tokens: Sequence[Token]) -> set[str]:
    """The meanings of the qualifiers among some tokens."""
    return {match.row.means for match in lexicon.english().search("qualifier", tokens) if _reaches(match, tokens)}


def _reaches(qualifier: Match, tokens: Sequence[Token]) -> bool:
    """A modal verb hedges its own clause only: not the formula of "expand as you would for numbers: ..."."""
    if qualifier.row.means != "hedge" or tokens[qualifier.start].text not in ("would", "might", "could"):
        return True
    rest = tokens[qualifier.end :]
    formula = next((at for at, token in enumerate(rest) if token.mention and token.mention.is_relation), 0)
    return formula < 3 or not any(token.text in (":", ",") for token in rest[:formula])

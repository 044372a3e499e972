"""Tests on tokens that the paraphrases share."""

from collections.abc import Sequence
from itertools import takewhile

from pbsym.prose import syntax
from pbsym.prose.sentences import Token

CLAUSE_ENDS = ("", ",", ".", ";", ":", "and")
STOPS = (".", ";", "we", "then")
_STARTS = (",", ";", ":", "suppose", "assume", "if", "then", "that", "let", "provided", "when", "whenever", "where")


def share_a_letter(relation: Token, before: Sequence[Token]) -> bool:
    letters = [{*syntax.letters_in(one.mention.block.text)} for one in (relation, *before) if one.mention]
    return any(letters[0] & others for others in letters[1:])


def last_clause(tokens: Sequence[Token]) -> list[str]:
    return [*takewhile(lambda word: word not in _STARTS, (token.text for token in reversed(tokens)))][::-1]


def states(token: Token) -> bool:
    return token.mention is not None and token.mention.is_relation

"""Rearrangements of a sentence's tokens into the order that the grammar reads."""

from collections.abc import Sequence

from pbsym.prose import lexicon
from pbsym.prose.sentences import Token

_CLAUSE_ENDS = ("", ",", ".", ";", ":", "and")


def without_brackets(tokens: Sequence[Token]) -> list[Token]:
    """A bracket that holds a clause stands between commas. Other words in brackets stay where they are."""
    found, at = list[Token](), 0
    while at < len(tokens):
        end = (
            next((end for end in range(at, len(tokens)) if tokens[end].text == ")"), 0) if tokens[at].text == "(" else 0
        )
        inner = tokens[at + 1 : end]
        if not end:
            found += [tokens[at]] if tokens[at].text not in ("(", ")", '"', "“", "”", "*") else []
        elif any(token.mention for token in inner) or lexicon.english().match("opener", inner, 0):
            found += [Token(",", tokens[at].at), *inner, Token(",", tokens[end].at)]
        elif len(inner) > 1 and inner[0].text not in ("see", "cf") or len("".join(t.text for t in inner)) > 8:
            found += inner if inner[0].text not in ("see", "cf") else []
        at = max(at, end) + 1
    return found


def name_first(tokens: list[Token]) -> list[Token]:
    """With "let $m$ be the mean" for "write $m$ for the mean", "denote by $m$ the mean", "denote the mean by $m$"."""

    def text(at: int) -> str:
        return tokens[at].text if at < len(tokens) else ""

    def is_name(at: int) -> bool:
        mention = tokens[at].mention if at < len(tokens) else None
        return mention is not None and bool(mention.names) and not mention.is_relation

    def is_determiner(at: int) -> bool:
        return lexicon.english().has(text(at), "determiner", "definite")

    for at, verb in enumerate(tokens):
        if verb.text not in ("write", "denote") or (at and text(at - 1) not in ("we", "us", *_CLAUSE_ENDS)):
            continue
        let, be = Token("let", verb.at), Token("be", verb.at)
        if is_name(at + 1) and text(at + 2) == "for" and is_determiner(at + 3):
            tokens = [*tokens[:at], let, tokens[at + 1], be, *tokens[at + 3 :]]
        elif text(at + 1) == "by" and is_name(at + 2) and is_determiner(at + 3):
            tokens = [*tokens[:at], let, tokens[at + 2], be, *tokens[at + 3 :]]
        elif is_determiner(at + 1):
            end = next(end for end in range(at, len(tokens) + 1) if text(end) in _CLAUSE_ENDS)
            if text(end - 2) == "by" and is_name(end - 1):
                tokens = [*tokens[:at], let, tokens[end - 1], be, *tokens[at + 1 : end - 2], *tokens[end:]]
    return tokens


def with_owner(tokens: list[Token]) -> list[Token]:
    """With "the mean of $X$" for "be its mean", where `X` is the only symbol that the sentence has named before."""
    for at, (copula, owner, noun) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        if copula.text in ("be", "is") and owner.text == "its" and noun.text in ("mean", "expectation", "variance"):
            named = [t for t in tokens[: at - 1] if t.mention and t.mention.names and not t.mention.is_relation]
            if len(named) == 1 and named[0].mention and len(named[0].mention.names) == 1:
                phrase = Token("the", owner.at), noun, Token("of", noun.at), named[0]
                return [*tokens[: at + 1], *phrase, *tokens[at + 3 :]]
    return tokens

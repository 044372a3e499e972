"""Paraphrases that put in or take out the commas and brackets between clauses."""

from collections.abc import Sequence
from itertools import takewhile

from pbsym.prose import laws, lexicon, syntax
from pbsym.prose.paraphrases.tokens import STOPS, states
from pbsym.prose.sentences import Token

_MAIN_VERBS = frozenset("is equals gives yields implies shows reads becomes".split())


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
        elif at and len(inner) == 1 and inner[0].mention and laws.lexicon().match("noun", tokens, at - 1):
            found += tokens[at : end + 1]  # "Poisson($r$)"
        elif any(token.mention for token in inner) or lexicon.english().match("opener", inner, 0):
            found += [Token(",", tokens[at].at), *inner, Token(",", tokens[end].at)]
        elif len(inner) > 1 and inner[0].text not in ("see", "cf") or len("".join(t.text for t in inner)) > 8:
            found += inner if inner[0].text not in ("see", "cf") else []
        elif inner and at and _modifies_the_next(inner[0], tokens[end + 1 : end + 2]):
            found.append(Token(f"{inner[0].text}-or-not", inner[0].at))  # a word that is not understood
        at = max(at, end) + 1
    return found


def _modifies_the_next(word: Token, following: Sequence[Token]) -> bool:
    """As in "(semi)definite" and "(pairwise) independent". An abbreviation follows its noun, and no adjective it."""
    is_a_word = word.text.isalpha() and len(word.text) > 1 and bool({*word.text} - {*"ivx"})
    is_described = any(
        table.match(kind, following, 0)
        for table, kind in ((lexicon.english(), "adjective"), (lexicon.english(), "noun"))
    )
    is_attached = any(token.at == word.at + len(word.text) + 1 and token.text.isalpha() for token in following)
    return is_a_word and (is_described or is_attached)


def case_label(tokens: list[Token]) -> list[Token]:
    """With "for $k = 1$," for the "$k = 1$:" before a formula."""
    mention = tokens[0].mention if len(tokens) > 2 and tokens[1].text == ":" and tokens[2].mention else None
    if mention is None or mention.block.display or not mention.is_relation:
        return tokens
    sides = [side.tree for one in mention.formula.statements for side in one.sides]
    others = [side for side in sides if not syntax.is_closed(side)]
    is_a_case = len(others) == 1 < len(sides) and others[0] is not None and syntax.is_name(others[0])
    return [Token("for", tokens[0].at), tokens[0], Token(",", tokens[1].at), *tokens[2:]] if is_a_case else tokens


def with_purpose_set_off(tokens: list[Token]) -> list[Token]:
    """With the comma of "to predict $y$, we sum over $x$", and of "assume $a > 1$, so that the mean exists"."""
    words = [token.text for token in tokens]
    for at, token in enumerate(tokens[:-2] if {"assume", "suppose"} & {*words[:2]} else (), 1):
        if token.mention and token.mention.is_relation and words[at : at + 2] == ["so", "that"]:
            return [*tokens[:at], Token(",", tokens[at].at), *tokens[at:]]
    if words[:1] != ["to"] or "we" not in words or "," in words[: (at := words.index("we"))]:
        return tokens
    return [*tokens[:at], Token(",", tokens[at].at), *tokens[at:]]


def with_condition_set_off(tokens: list[Token]) -> list[Token]:
    """With the comma of "for $X \\sim D$, the mean is" and of "for all $t > 0$, this bound gives"."""
    words = [token.text for token in tokens]
    for at in range(2, len(tokens)) if words[:1] in (["for"], ["if"]) else ():
        if words[at] in (",", *STOPS):
            break
        if words[at] in ("the", "its", "it", "this") and states(tokens[at - 1]):
            clause = [*takewhile(lambda word: word not in (",", *STOPS), words[at + 1 : at + 6])]
            return [*tokens[:at], Token(",", tokens[at].at), *tokens[at:]] if _MAIN_VERBS & {*clause} else tokens
    return tokens


def with_the_rest_of_a_waiver(tokens: list[Token]) -> list[Token]:
    """With no break in "it need not be diagonal, just symmetric", whose last words are what is assumed."""
    words = [token.text for token in tokens]
    for at in range(2, len(tokens) - 1) if {"need", "necessarily"} & {*words} and "not" in words else ():
        is_last = not any(token.mention for token in tokens[at:]) and words.index("not") < at
        if is_last and words[at] in ("only", "just", "merely", "yet", "but"):
            return [*tokens[: at - (words[at - 1] == ",")], Token("only", tokens[at].at), *tokens[at + 1 :]]
    return tokens


def with_aside_last(tokens: list[Token]) -> list[Token]:
    """With "and mean $m$, where $a < b$" for ", where $a < b$, and mean $m$", whose mean is not that of `a`."""
    words = [token.text for token in tokens]
    for at in (at for at in range(1, len(tokens) - 3) if words[at] == ","):
        end = at + 2 + (words[at + 1] in ("where", "with"))
        if states(tokens[end - 1]) and words[end : end + 2] == [",", "and"]:
            found = lexicon.english().match("complement", tokens, end + 2 + (words[end + 2 : end + 3] == ["with"]))
            if found and found.slots and words[found.end : found.end + 1] in ([], ["."], [","]):
                return [*tokens[:at], *tokens[end + 1 : found.end], *tokens[at:end], *tokens[found.end :]]
    return tokens


def with_otherwise_set_off(tokens: list[Token]) -> list[Token]:
    """With the comma of "$y = 0$ if $x < 0$, otherwise $y = 1$"."""
    for at, (before, word, after) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False), 1):
        if before.mention and word.text in ("otherwise", "else") and after.mention and after.mention.is_relation:
            return [*tokens[:at], Token(",", word.at), *tokens[at:]]
    return tokens
